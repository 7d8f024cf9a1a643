"""The fit as text to copy, with as many digits as it takes to give the curve back."""

from decimal import Decimal
from math import floor, log10
from typing import NamedTuple

import numpy as np
from numpy.polynomial.polynomial import polyval

from polyfit_helpers import Array

from .study import Study

ACCURACY = 1e-6  # of the range of y
RAW_BONUS = 2.5  # plain powers of x are easier to read, so they may take this many more digits


class Formula(NamedTuple):
    """Rounded weights of the powers of x − origin. `miss` is 0 if they are accurate."""

    weights: list[float]
    origin: float
    miss: float

    def text(self, x: str, power: str) -> str:
        """The right-hand side, in a language that writes x and "to the power" like this.

        Examples
        --------
        >>> Formula([3.0, 0.0, -0.5], 2021.0, 0).text("A2", "^")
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
        t = x - origin
        # Rounding a weight to its step moves the curve by its share of what is allowed.
        powers = np.abs(t[:, None]) ** np.arange(degree + 1)
        steps = np.min(allowed[:, None] / powers, axis=0) / (degree + 1)
        weights = list(map(_round, f.weights_about(origin).tolist(), steps.tolist()))
        gap = np.nan_to_num(np.abs(polyval(t, weights) - y), nan=np.inf)
        return Formula(weights, origin, 0.0 if np.all(gap <= allowed) else float(gap.max()))

    def cost(found: Formula) -> tuple[float, float]:
        digits = [len(Decimal(repr(w)).normalize().as_tuple().digits) for w in found.weights]
        return found.miss, sum(digits) / len(digits) - RAW_BONUS * (found.origin == 0)

    # The median serves where one x lies far out, and the middle is far from all the others.
    middle = _round(low / 2 + high / 2, (high - low) / 4)
    first, median, third = np.percentile(some, [25, 50, 75]).tolist()
    with np.errstate(all="ignore"):
        return min(map(about, [0.0, middle, _round(median, (third - first) / 4)]), key=cost)


def _round(value: float, step: float) -> float:
    """To the largest power of ten that is at most `step`."""
    return round(value, -floor(log10(step))) if 0 < step < np.inf else value


def _short(value: float) -> str:
    return repr(value).removesuffix(".0")
