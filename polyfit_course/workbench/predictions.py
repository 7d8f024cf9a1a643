"""Predictions: the x that the user types, the table in the page, and the CSV file."""

import csv
import re
from contextlib import suppress
from datetime import datetime, timedelta
from io import StringIO
from math import floor, isfinite, log10
from typing import NamedTuple

import numpy as np

from polyfit_helpers import Array

from ..reading.cells import quote
from .study import Study

MAX_ASKED = 200
MAX_REACH = 1e6  # widths of the data; further out the powers of x approach overflow
KINDS = {False: "interpolation", True: "extrapolation"}


class Asked(NamedTuple):
    """Where to predict: as it was typed, and as numbers."""

    words: list[str]
    x: Array


def read_asked(study: Study, text: str) -> Asked:
    """Numbers, or dates if x was dates, with spaces or semicolons between them."""
    text = re.sub(r"(\d{4}-\d\d-\d\d) +(?=\d\d:)", r"\1T", text.replace("−", "-"))
    words = [word.rstrip(",") for word in text.replace(";", " ").split() if word.strip(",")]
    if len(words) > MAX_ASKED:
        raise ValueError(f"Ask for at most {MAX_ASKED} predictions, or use the formula.")
    x = np.array([_read_word(word, study.points.origin) for word in words])
    low, high = study.span
    for word, value in zip(words, x.tolist()):
        if abs(value - low) > MAX_REACH * (high - low):
            raise ValueError(f"{quote(word)} is too far from the data to predict. A typo?")
    return Asked(words, x)


def _read_word(word: str, origin: datetime | None) -> float:
    with suppress(ValueError):
        if isfinite(float(word)):
            return float(word)
    with suppress(ValueError, TypeError):  # TypeError: the word names a time zone
        if origin:
            return (datetime.fromisoformat(word) - origin) / timedelta(days=1)
    dates = ", or dates such as 2024-03-31 14:05" if origin else ""
    raise ValueError(
        f"Cannot predict at {quote(word)}. Give numbers such as 2.5 or 1200{dates}, "
        "with spaces between them."
    )


def rows(study: Study, degree: int, asked: Asked) -> list[list[str]]:
    """For the page: x as typed, the prediction to three digits of the RMSE, and its kind."""
    error, found = study.train[degree], []
    predicted, outside = study.fits[degree](asked.x), study.outside(asked.x)
    for word, y, beyond in zip(asked.words, predicted.tolist(), outside.tolist()):
        y = round(y, 2 - floor(log10(error or 1000 * study.rounding or 1))) + 0.0
        found.append([word, f"{y:.15g}", KINDS[beyond]])
    return found


def as_csv(study: Study, degree: int, asked: Asked) -> bytes:
    """A row for each x that was asked for, then one for each point with its residual."""
    points, f, file = study.points, study.fits[degree], StringIO()
    names = [_as_text(f"x: {points.x_name}"), _as_text(f"y: {points.y_name}")]
    writer = csv.writer(file)
    writer.writerow([*names, f"prediction (degree {degree})", "residual", "kind"])
    for x, y, beyond in zip(asked.x.tolist(), f(asked.x).tolist(), study.outside(asked.x)):
        writer.writerow([x, "", f"{y:.15g}", "", KINDS[bool(beyond)]])
    predicted = f(points.x)
    columns = [c.tolist() for c in (points.x, points.y, predicted, points.y - predicted)]
    file.writelines(map("{!r},{!r},{:.15g},{:.6g},data\r\n".format, *columns))
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads UTF-8


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts with = + - or @, and some start one at a ;."""
    return re.sub(r"""(?<=;)(?=[ "]*[=+\-@])""", "'", " ".join(name.split()))
