"""The tool's figure: the fit, its residuals, and both errors by degree."""

import warnings
from collections.abc import Callable
from io import BytesIO
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import LogLocator, NullLocator

from polyfit_helpers import Array
from polyfit_helpers.live import LiveFigure
from polyfit_helpers.plots import DATA, FIT, GUIDE, HELD_OUT, HERE, RESIDUAL, TRAIN, Style

from .study import Study

FEW = 200  # more points than this are drawn small, and their residuals are summarised
SLICES = 50
CLOUD: Style = DATA | {"color": "#777777", "markersize": 2, "markeredgewidth": 0, "zorder": 1}
DOTS: Style = DATA | RESIDUAL
BEYOND: Style = {"color": "#E6E6E6", "linewidth": 0, "zorder": 0}
ALT = (
    "The points with the fitted curve, the residuals below them, and beside them the training "
    "and leave-one-out RMSE of each degree. A grey band marks extrapolation."
)

Marks = list[tuple[Array, Array, Style]]


class Name(Text):
    """A column's name. It belongs in the moving layer, where the browser sets the text."""

    def __init__(self, name: str, room: int, x: float, y: float, **style: Any) -> None:
        style |= {"ha": "center", "va": "baseline", "rotation_mode": "anchor"}
        super().__init__(x, y, shorten(name, room), parse_math=False, **style)
        self.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        # matplotlib still measures the text in its own font, and warns of what that lacks.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph |Matplotlib currently does not support")
            super().draw(renderer)


def shorten(name: str, room: int) -> str:
    """One line about `room` letters wide. The middle goes, as the end often holds the unit.

    Examples
    --------
    >>> shorten("temperature of the bath (K)", 16)
    'temperat…ath (K)'
    """
    name = "".join(c for c in " ".join(name.split()) if c >= " " and c not in "\ufffe\uffff")
    width = sum(1 + (east_asian_width(c) in "WF") for c in name)
    if width <= room:
        return name
    half = max(room * len(name) // width // 2, 2)
    return f"{name[:half]}…{name[1 - half :]}"


def build(study: Study, asked: Array) -> tuple[Figure, Callable[..., None]]:
    """The still part, and the function that draws what moves with the degree."""
    fig = Figure(figsize=(9, 4))
    cells = fig.add_gridspec(2, 2, height_ratios=[2, 1], width_ratios=[5, 3])
    top, below, side = map(fig.add_subplot, [cells[0, 0], cells[1, 0], cells[:, 1]])
    order = np.argsort(study.points.x)
    x, y = study.points.x[order], study.points.y[order]
    marks = [
        _residual_marks(x, (y - f(x)) / (error or np.inf))
        for f, error in zip(study.fits, study.train)
    ]
    _still_points(top, study, asked)
    _still_residuals(below, marks, many=len(x) > FEW)
    _still_errors(side, study)
    for ax in top, below:
        _mark_extrapolation(ax, study, asked)
    grid = np.union1d(np.linspace(*top.get_xlim(), 150), x[:: len(x) // 30 + 1])

    def draw(top: Axes, below: Axes, side: Axes, degree: int) -> None:
        f, scored = study.fits[degree], degree < len(study.held_out)
        top.plot(grid, f(grid), **FIT)
        if len(asked):
            top.plot(asked, f(asked), **HERE)
        top.set_title(f"degree {degree}, training RMSE {study.train[degree]:.3g}")
        for xs, ys, style in marks[degree]:
            below.plot(xs, ys, **style)
        side.plot([degree, degree], [0, 0.87], **GUIDE, transform=side.get_xaxis_transform())
        side.set_title(f"leave-one-out {study.held_out[degree]:.3g}" if scored else "no score")
        across, up = top.get_position().get_points().mean(axis=0)
        for name in (
            Name(study.points.x_name, 50, across, 0.02),
            Name(study.points.y_name, 26, 0.025, up, rotation=90),
        ):
            name.set(transform=fig.transFigure, clip_on=False)
            top.add_artist(name)

    return fig, draw


def as_svg(live: LiveFigure) -> bytes:
    """The figure as it stands now. Its text stays text, for the viewer to set."""
    file = BytesIO()
    with live.layers.drawn(live.values()):
        live.layers.fig.savefig(file, format="svg", dpi=300, metadata={"Date": None})
    return file.getvalue()


def _still_points(ax: Axes, study: Study, asked: Array) -> None:
    x, y = study.points.x, study.points.y
    if len(x) <= FEW:
        ax.plot(x, y, **DATA, markersize=6 if len(x) < 50 else 4)
    else:
        # Points that would land on the same spot are drawn once.
        column, row = ((300 * (v - v.min()) / (np.ptp(v) or 1)).astype(int) for v in (x, y))
        shown = np.unique(301 * column + row, return_index=True)[1]
        ax.plot(x[shown], y[shown], **CLOUD, rasterized=True)
    ax.set_ylim(_limits(y, study.fits[study.suggested](np.append(asked, study.span)), 0.1))
    ax.ticklabel_format(axis="y", useOffset=False, scilimits=(-5, 9))
    ax.set_ylabel(" ", labelpad=12)  # keeps room for the name
    ax.tick_params(labelbottom=False)
    ax.xaxis.offsetText.set_visible(False)


def _still_residuals(ax: Axes, marks: list[Marks], many: bool) -> None:
    """In units of each fit's own RMSE, one axis serves every degree."""
    reach = 1.2 * max(2, *(np.nanmax(np.abs(y)) for lines in marks for _, y, _ in lines))
    ax.axhline(0, **GUIDE)
    ax.set(ylim=(-reach, reach), xlabel=" ", ylabel="residual\n÷ RMSE")
    if many:
        ax.set_title("range and mean of the residuals in each slice", fontsize=11)


def _still_errors(ax: Axes, study: Study) -> None:
    """A log scale, from the best score to a little above that of a constant."""
    scores = np.append(study.held_out, study.train[: len(study.held_out)])
    if scores.any():
        low, high = scores[scores > 0].min() / 2, study.held_out[0]
        high *= max((high / low) ** 0.2, 2)  # room for the legend
        ax.set(yscale="log", ylim=(low, high))
        ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 200 * low else (1,)))
        ax.yaxis.set_major_formatter("{x:g}")
        ax.yaxis.set_minor_locator(NullLocator())
    else:
        ax.set_ylim(0, 1)
    floor = ax.get_ylim()[0] / 1000  # a log scale has no zero: the line leaves at the bottom
    ax.plot(np.maximum(study.train, floor), **TRAIN, label="training")
    ax.plot(np.maximum(study.held_out, floor), **HELD_OUT, label="leave-one-out")
    ax.set(xlabel="degree", ylabel="RMSE", xticks=range(len(study.fits)))
    ax.legend(loc="upper center", ncols=2, fontsize=11, columnspacing=0.8, handlelength=1.2)


def _mark_extrapolation(ax: Axes, study: Study, asked: Array) -> None:
    (low, high), (left, right) = study.span, _limits(study.points.x, asked, 0.05)
    ax.axvspan(left, low, **BEYOND)
    ax.axvspan(high, right, **BEYOND)
    ax.set_xlim(left, right)
    ax.locator_params(axis="x", nbins=5)


def _limits(data: Array, extra: Array, margin: float) -> tuple[float, float]:
    """Room for the data, and for `extra` as long as the data keep a third of the axis."""
    low, high = data.min(), data.max()
    width = max(high - low, 1e-11 * abs(high)) if high > low else abs(high) or 1.0
    ends = np.append(np.clip(extra, low - width, high + width), [low, high])
    room = margin * max(np.ptp(ends), width)
    return ends.min() - room, ends.max() + room


def _residual_marks(x: Array, r: Array) -> Marks:
    """Each residual, or for many their range and mean in slices of the sorted `x`."""
    if len(x) <= FEW:
        return [(x, r, DOTS | {"markersize": 6 if len(x) < 50 else 4})]
    starts = np.unique(np.searchsorted(x, np.linspace(x[0], x[-1], SLICES + 1)[:-1]))
    counts = np.diff(starts, append=len(x))
    middles, means = (np.add.reduceat(v, starts) / counts for v in (x, r))
    ranges = [np.minimum.reduceat(r, starts), np.maximum.reduceat(r, starts), np.nan * means]
    bars = np.repeat(middles, 3), np.column_stack(ranges).ravel(), RESIDUAL
    return [bars, (middles, means, DATA | {"markersize": 3})]
