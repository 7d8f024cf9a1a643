"""All that the tool computes once for a pair of columns: fits, scores and warnings."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from polyfit_helpers import Array, Fit, cross_validate, fit_degrees, rmse

from ..reading import Points

MAX_DEGREE = 10
EXTREME = 1e100  # squares of numbers beyond this, or below its inverse, near a float's limits

Rule = Callable[[Array, int], int]
Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Study:
    """Entry n of `fits`, `train` and `held_out` belongs to degree n.

    `held_out` is the leave-one-out RMSE. It ends early if the top degrees need every point.
    Errors up to `rounding` are floating point's, and count as zero.
    """

    points: Points
    fits: list[Fit]
    train: Array
    held_out: Array
    suggested: int
    rounding: float

    @property
    def span(self) -> tuple[float, float]:
        """The smallest and the largest x."""
        return float(self.points.x.min()), float(self.points.x.max())

    def outside(self, x: Array) -> Array:
        """Whether a prediction at each x is an extrapolation."""
        low, high = self.span
        return np.asarray((x < low) | (x > high))


def examine(points: Points, suggest: Rule) -> Study:
    """Fit and score every degree that the points can bear, and let `suggest` pick one."""
    x, y = points.x, points.y
    if x.min() == x.max():
        raise ValueError("A curve needs at least two different x. Choose another column for x.")
    for name, values in ("x", x), ("y", y):
        if (size := np.abs(values).max()) > EXTREME or 0 < size < 1 / EXTREME:
            raise ValueError(
                f"The size of {name}, {size:.3g}, is too extreme to square. "
                "Correct it if it is a typo, or use another unit."
            )
    fits = _as_high_as_works(lambda n: fit_degrees(x, y, n), MAX_DEGREE)
    held_out = _as_high_as_works(lambda n: cross_validate(x, y, n), len(fits) - 1)
    train = np.array([rmse(y, f(x)) for f in fits])
    rounding = float(1e-12 * np.ptp(y) + 1e-14 * np.abs(y).max())
    for errors in train, held_out:
        errors[errors <= rounding] = 0
    return Study(points, fits, train, held_out, int(suggest(held_out, len(x))), rounding)


def _as_high_as_works(compute: Callable[[int], Result], top: int) -> Result:
    """`compute(top)`, or the same for the highest degree that the helper does not refuse."""
    results = {}

    def refused(degree: int) -> bool:
        try:
            results[degree] = compute(degree)
        except ValueError:
            return True
        return False

    if refused(top):
        bisect_left(range(top), True, key=refused)
    return results[max(results)] if results else compute(0)


def remarks(study: Study) -> list[str]:
    """The suggestion in words, and any reason to doubt it."""
    n, x = study.suggested, np.unique(study.points.x)
    said = [f"Cross-validation suggests degree {n}."]
    if (lowest := int(study.held_out.argmin())) != n:
        said.append(f"Degree {lowest} has the lowest score, but by too little to count.")
    if not np.ptp(study.points.y):
        said.append("Every y is the same.")
    elif len(x) < 5:
        said.append(f"With only {len(x)} different x, that is weak evidence.")
    elif n == MAX_DEGREE:
        said.append("That is the highest on offer: a polynomial may be the wrong model.")
    for end, gap in (x[0], x[1] - x[0]), (x[-1], x[-1] - x[-2]):
        if len(x) >= 5 and gap > 0.75 * (x[-1] - x[0]):
            said.append(f"x = {end:.10g} lies far from the rest and sways every fit. A typo?")
    return said
