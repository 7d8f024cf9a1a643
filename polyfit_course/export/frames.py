"""Draw a live figure's frames in advance, with the lesson's own `draw`."""

import re
from contextlib import redirect_stdout
from dataclasses import dataclass
from io import StringIO
from itertools import product
from math import prod
from typing import Any

import matplotlib
import numpy as np

from polyfit_helpers.drag import DraggablePoints
from polyfit_helpers.live import LiveFigure
from polyfit_helpers.tables import number

from ..lessons import Refusal

MAX_FRAMES = 640  # for one figure: a few seconds to draw, and well under 1 MB when packed


@dataclass
class Dial:
    """One control on the page: the values that it can take, and where it starts."""

    label: str
    values: list[Any]
    readouts: list[str]
    start: int
    is_slider: bool = True

    def thinned(self, count: int) -> "Dial":
        """The same with `count` evenly spread values, among them the starting one."""
        keep = np.linspace(0, len(self.values) - 1, count).round().astype(int)
        keep[(start := int(np.abs(keep - self.start).argmin()))] = self.start
        values, readouts = ([items[i] for i in keep] for items in (self.values, self.readouts))
        return Dial(self.label, values, readouts, start, self.is_slider)


@dataclass
class Film:
    """A frame (still layer's number, SVG, printed text) for each setting of the dials."""

    dials: list[Dial]
    stills: list[bytes]
    frames: list[tuple[int, str, str]]
    remark: str


def film(figure: LiveFigure) -> Film:
    """All frames of `figure`, in the order in which an odometer would count the dials."""
    full = [dial for control in figure.controls.values() for dial in _dials(control)]
    counts = [len(dial.values) for dial in full]
    while prod(counts) > MAX_FRAMES:
        # The first control is the main one. It may keep four times as many steps.
        counts[int(np.argmax([max(counts[0] / 4, 1), *counts[1:]]))] -= 1
    dials = [dial.thinned(count) for dial, count in zip(full, counts)]

    stills: dict[bytes, int] = {}
    frames = []
    with matplotlib.rc_context({"svg.hashsalt": figure.picture.alt}):  # ids that repeat
        for setting in product(*(dial.values for dial in dials)):
            with redirect_stdout(StringIO()) as printed:
                svg = figure.layers.frame(_values(figure, list(setting)))
            still = stills.setdefault(figure.layers.still, len(stills))
            frames.append((still, _shrink(svg), printed.getvalue()))

    remark = "Frames made in advance."
    if coarse := [old.label for old, count in zip(full, counts) if count < len(old.values)]:
        remark += f" The notebook has finer steps for: {', '.join(coarse)}."
    if any(isinstance(control, DraggablePoints) for control in figure.controls.values()):
        remark += " Here you move one point up or down; in the notebook you drag them all."
    return Film(dials, list(stills), frames, remark)


def _dials(control: Any) -> list[Dial]:
    if isinstance(control, DraggablePoints):
        points = list(range(len(control.value[0])))
        shifts = (np.ptp(control.area["limits"][1]) * np.linspace(-0.2, 0.2, 21)).tolist()
        return [
            Dial("Point", points, [str(i + 1) for i in points], len(points) - 1, False),
            Dial("Move it by", shifts, [number(shift, 2) for shift in shifts], 10),
        ]
    label = control.description
    if isinstance(control.value, bool) and not hasattr(control, "options"):
        return [Dial(label, [False, True], ["off", "on"], int(control.value), False)]
    if hasattr(control, "options"):
        values, readouts = list(control._options_values), list(control._options_labels)
        return [Dial(label, values, readouts, control.index, hasattr(control, "orientation"))]
    if not hasattr(control, "readout_format") or hasattr(control, "base"):
        raise Refusal(
            f"The web edition cannot list the values of a {type(control).__name__}. "
            "Use IntSlider, FloatSlider, Checkbox, or a control with options."
        )
    count = int((control.max - control.min) / control.step + 1e-9) + 1
    steps = control.min + control.step * np.arange(count)
    values = (steps.round(12) + 0).tolist()
    readouts = [format(value, control.readout_format).replace("-", "−") for value in values]
    return [Dial(label, values, readouts, int(np.abs(steps - control.value).argmin()))]


def _values(figure: LiveFigure, setting: list[Any]) -> dict[str, Any]:
    """The arguments of `draw` for one setting of the dials."""
    values = {}
    for name, control in figure.controls.items():
        values[name] = setting.pop(0)
        if isinstance(control, DraggablePoints):
            xs, ys = map(list, control.value)
            ys[values[name]] += setting.pop(0)
            values[name] = [xs, ys]
    return values


def _shrink(svg: str) -> str:
    """Drop the groups' names, and the digits of a path that no screen could show."""
    svg = re.sub(r'<g id="\w+"', "<g", svg)
    return re.sub(r' d="[^"]*"', lambda d: re.sub(r"(\.\d\d)\d+|\n", r"\1", d[0]), svg)
