"""`read_points` against `pandas.read_csv`, which is told the file's form."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from polyfit_course import read_points

from .numerics import points
from .timing import race, report


def main() -> None:
    x, y = points(10**5)
    table = pd.DataFrame({"x": x * 1000, "y": y})
    dated = table.assign(x=pd.date_range("2024", periods=len(x), freq="min"))
    german = {"sep": ";", "decimal": ","}
    forms: dict[str, tuple[pd.DataFrame, dict[str, Any], dict[str, Any]]] = {
        "six decimals": (table.round(6), {}, {}),
        "three decimals": (table.round(3), {}, {}),
        "all 17 digits": (table, {}, {}),
        "decimal commas": (table.round(6), german, german),
        "missing values": (table.round(6).mask(table > 999), {}, {}),
        "quoted": (table.round(6), {"quoting": 1}, {}),
        "dates": (dated.round({"y": 6}), {}, {"parse_dates": ["x"]}),
    }
    with TemporaryDirectory() as folder:
        path = Path(folder, "points.csv")
        for name, (frame, writing, reading) in forms.items():
            frame.to_csv(path, index=False, **writing)
            ours, peer = race(partial(read_points, path), partial(pd.read_csv, path, **reading))
            report(f"read_points, 100,000 rows, {name}", ours, peer, 1 / 10)
