"""The fit as text to copy, with as many digits as it takes to give the curve back."""

from math import floor, log10
from typing import NamedTuple

import numpy as np
from numpy.polynomial.polynomial import polyval

from polyfit_helpers import Array

from .study import Study

ACCURACY = 1e-6  # of the range of y
RAW_BONUS = 2  # plain powers of x are easier to read, so they may take this many more digits


class Formula(NamedTuple):
    """Rounded weights of the powers of x − origin. `miss` is 0 if they are accurate."""

    weights: list[float]
    origin: float
    digits: int
    miss: float

    def text(self, x: str, power: str) -> str:
        """The right-hand side, in a language that writes x and "to the power" like this.

        Examples
        --------
        >>> Formula([3.0, 0.0, -0.5], 2021.0, 4, 0).text("A2", "^")
        '3 - 0.5*(A2 - 2021)^2'
        """
        if self.origin:
            x = f"({x} {'-' if self.origin > 0 else '+'} {_short(abs(self.origin))})"
        factors = ["", f"*{x}", *(f"*{x}{power}{j}" for j in range(2, len(self.weights)))]
        terms = [_short(w) + factor for w, factor in zip(self.weights, factors) if w]
        return " + ".join(terms).replace("+ -", "- ") or "0"


def formula(study: Study, degree: int, asked: Array) -> Formula:
    """The formula with the fewest digits that is accurate on the data and at `asked`."""
    f, (low, high) = study.fits[degree], study.span
    some = study.points.x[:: len(study.points.x) // 100 + 1]
    x = np.concatenate([np.linspace(low, high, 50), some, asked])
    y, height = f(x), np.ptp(study.points.y)
    # Precise data deserve more digits, and where the curve runs wild fewer will do.
    allowed = max(min(ACCURACY * height, study.train[degree] / 100), study.rounding, 1e-300)
    allowed = allowed + ACCURACY * np.maximum(np.abs(y - study.points.y[0]) - height, 0)

    def about(origin: float) -> Formula:
        exact, t = f.weights_about(origin), x - origin
        largest = np.max(np.abs(t[:, None] ** np.arange(degree + 1)) / allowed[:, None], axis=0)
        exact[np.abs(exact) * largest < 0.05] = 0  # such a term is only rounding
        for digits in range(4, 18):
            weights = [float(f"{w:.{digits}g}") for w in exact]
            gap = np.nan_to_num(np.abs(polyval(t, weights) - y), nan=np.inf)
            if np.all(gap <= allowed):
                return Formula(weights, origin, digits, 0.0)
        return Formula(weights, origin, digits, float(gap.max()))

    # The median serves where one x lies far out, and the middle is far from all the others.
    middle = _round(low / 2 + high / 2, high - low)
    median = _round(float(np.median(some)), float(np.ptp(np.percentile(some, [25, 75]))))
    with np.errstate(all="ignore"):
        found = [about(origin) for origin in (0.0, middle, median)]
    return min(found, key=lambda c: (c.miss, c.digits - RAW_BONUS * (c.origin == 0)))


def _round(centre: float, width: float) -> float:
    """A round number that is close to `centre`, for data of this width."""
    return round(centre, -floor(log10(width / 4))) if width else centre


def _short(value: float) -> str:
    return repr(value).removesuffix(".0")
