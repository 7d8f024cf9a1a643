"""A fitted polynomial: call it, read its weights, or show its formula."""

import re
from dataclasses import dataclass
from math import ceil, floor, log10

import numpy as np
from numpy.typing import ArrayLike

from .basis import Basis
from .inputs import Array, as_numbers

BLOCK = 16_384  # points evaluated at a time, so that the work stays in the processor's cache


@dataclass(frozen=True, repr=False, eq=False)
class Fit:
    """The curve c₀q₀ + … + cₙqₙ that `fit` returns, for data whose x cover `span`.

    Examples
    --------
    >>> from polyfit_helpers import fit
    >>> fit([2020, 2021, 2022], [5, 3, 5], 2)
    f(x) = 3 + 2 (x - 2021)^2
    """

    basis: Basis
    c: Array
    span: tuple[float, float]

    @property
    def degree(self) -> int:
        """The highest power."""
        return len(self.c) - 1

    @property
    def weights(self) -> Array:
        """w₀ … wₙ in f(x) = w₀ + w₁x + … + wₙxⁿ."""
        return self.weights_about(0)

    def weights_about(self, origin: float) -> Array:
        """The weights of the same curve in powers of x − origin."""
        if self.degree * abs(log10(self.basis.scale)) > 280:
            raise ValueError("The weights are out of a float's range. Give x in other units.")
        return self.c @ self.basis.in_powers(origin, self.degree)

    def __call__(self, x: ArrayLike) -> Array:
        """The curve at `x`, in the shape of `x`."""
        x = as_numbers(x, "x")
        flat, y = x.ravel(), np.empty(x.size)
        for i in range(0, x.size, BLOCK):
            y[i : i + BLOCK] = self.c @ self.basis.at(flat[i : i + BLOCK], self.degree)
        return y.reshape(x.shape)[()]

    def __repr__(self) -> str:
        """The formula, rounded so that it stays within about 1% of the curve's height."""
        low, high = self.span
        width = high - low or 1.0
        # Far from zero or at high degree, raw powers lose their digits: count from the middle.
        far = min(abs(low), abs(high)) > width or self.degree > 12
        origin = round(low + width / 2, (self.degree > 12) - floor(log10(width))) if far else 0
        base = f"(x {'-' if origin > 0 else '+'} {abs(origin):.16g})" if origin else "x"
        reach = max(abs(low - origin), abs(high - origin)) or 1.0
        y = self(np.linspace(low, high, 50))
        height = max(np.ptp(y), 1e-9 * np.abs(y).max()) if self.degree else abs(y[0])
        decimals = 3 - floor(log10(height or 1))
        terms = []
        for j, w in enumerate(self.weights_about(origin).tolist()):
            if w := round(w, decimals + ceil(j * log10(reach))):
                power = ["", f" {base}", f" {base}^{j}"][min(j, 2)]
                terms.append(f"{w:.15g}{power}")
        return "f(x) = " + (" + ".join(terms).replace("+ -", "- ") or "0")

    def _repr_latex_(self) -> str:
        text = re.sub(r"e([+-]\d+)", lambda e: rf" \cdot 10^{int(e[1])}", repr(self))
        return "$" + re.sub(r"\^(-?\d+)", r"^{\1}", text) + "$"
