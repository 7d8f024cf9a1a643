"""Correct digits beside numpy's, against exact fractions."""

import warnings
from collections.abc import Callable

import numpy as np
from numpy.polynomial import Polynomial

from polyfit_helpers import Array, fit
from tests import exact

CASES: dict[str, tuple[np.ndarray, int]] = {
    "nine points in [0, 1], degree 8": (np.linspace(0, 1, 9), 8),
    "40 points in [0, 1], degree 18": (np.linspace(0, 1, 40), 18),
    "years 1990-2024, degree 5": (np.arange(1990.0, 2025), 5),
    "hourly timestamps, degree 3": (1.75e9 + 3600 * np.arange(24), 3),
    "x from 0.01 to 1,000, degree 6": (np.geomspace(0.01, 1000, 30), 6),
}


def fitters(x: Array, y: Array, n: int) -> dict[str, tuple[Callable, np.ndarray]]:
    """Each one's curve and its weights."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        ours, old, new = fit(x, y, n), np.poly1d(np.polyfit(x, y, n)), Polynomial.fit(x, y, n)
    return {
        "fit": (ours, ours.weights),
        "np.polyfit": (old, old.coeffs[::-1]),
        "Polynomial.fit": (new, new.convert().coef),
    }


def main() -> None:
    print("Digits of the curve at the points / of the worst weight; mean of ten random y.")
    for case, (x, n) in CASES.items():
        errors: dict[str, list[tuple[float, float]]] = {}
        for y in np.random.default_rng(0).normal(size=(10, len(x))):
            w = exact.weights(x, y, n)
            curve = (exact.powers(x, n) @ w).astype(float)
            for name, (f, weights) in fitters(x, y, n).items():
                miss = np.abs(f(x) - curve).max() / np.abs(curve).max()
                errors.setdefault(name, []).append(
                    (miss, np.abs(weights / w.astype(float) - 1).max())
                )
        digits = {
            name: np.mean(-np.log10(np.clip(e, 1e-16, 1)), 0) + 0 for name, e in errors.items()
        }
        print(
            f"{case:34}", *(f"{name} {a:4.1f} / {b:4.1f}  " for name, (a, b) in digits.items())
        )
