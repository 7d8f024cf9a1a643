"""Least squares: the weights that make E = Σ(yᵢ − f(xᵢ))² smallest."""

from math import inf, sqrt

import numpy as np
from numpy.typing import ArrayLike

from .basis import EPS, Basis, orthogonal_basis
from .curve import Fit
from .inputs import Array, Real, as_column, as_pair, as_whole

MAX_CONDITION = 1e12  # beyond this, fewer than four of a float's sixteen digits survive


def polynomial_matrix(x: ArrayLike, degree: int) -> Array:
    """The matrix X of lesson 04, with columns 1, x, x², …

    Examples
    --------
    >>> polynomial_matrix([2, 3], 2)
    array([[1., 2., 4.],
           [1., 3., 9.]])
    """
    return np.vander(as_column(x, "x"), as_whole(degree, "degree") + 1, increasing=True)


def fit(
    x: ArrayLike, y: ArrayLike, degree: int, ridge: float = 0.0, min_norm: bool = False
) -> Fit:
    """The polynomial that minimises Σ(yᵢ − f(xᵢ))² + ridge·‖w‖².

    It needs degree + 1 distinct x values, unless `ridge` (the λ of lesson 06) is positive
    or `min_norm` asks for the best fit with the smallest weights.

    Examples
    --------
    >>> fit([0, 1, 2], [1, 3, 4], 1)
    f(x) = 1.167 + 1.5 x
    """
    (x, y), degree = as_pair(x, y, ("x", "y")), as_whole(degree, "degree")
    if ridge is True or not (isinstance(ridge, Real) and 0 <= ridge < inf):
        raise ValueError(f"ridge must be 0 or more, not {ridge!r}. For ln λ, pass exp(ln λ).")
    if ridge or _unique_up_to(x, degree, min_norm) < degree:
        return _smallest_weights(x, y, degree, ridge)
    return _least_squares(x, y, degree)


def fit_degrees(
    x: ArrayLike, y: ArrayLike, max_degree: int, min_norm: bool = False
) -> list[Fit]:
    """The fits of degree 0 … max_degree, for the price of the last one.

    Examples
    --------
    >>> fit_degrees([0, 1, 2], [1, 3, 4], 1)
    [f(x) = 2.667, f(x) = 1.167 + 1.5 x]
    """
    (x, y), max_degree = as_pair(x, y, ("x", "y")), as_whole(max_degree, "max_degree")
    top = _least_squares(x, y, _unique_up_to(x, max_degree, min_norm))
    # With orthogonal columns, dropping the last one leaves the other weights as they are.
    fits = [Fit(top.basis, top.c[: n + 1], top.span) for n in range(top.degree + 1)]
    return fits + [_smallest_weights(x, y, n, 0.0) for n in range(len(fits), max_degree + 1)]


def highest_degree(x: Array, wanted: int) -> int:
    """`wanted`, or the highest degree that `x` determines if that is lower."""
    if len(set(x[: 2 * wanted + 2].tolist())) > wanted:  # mostly the first few settle it
        return wanted
    return min(len(np.unique(x)) - 1, wanted)


def _unique_up_to(x: Array, degree: int, min_norm: bool) -> int:
    highest = highest_degree(x, degree)
    if highest < degree and not min_norm:
        raise ValueError(
            f"Degree {degree} needs {degree + 1} distinct x values and there are only "
            f"{highest + 1}, so many curves fit equally well. Use degree {highest} or lower, "
            "or pass min_norm=True for the curve with the smallest weights."
        )
    return highest


def _least_squares(x: Array, y: Array, degree: int) -> Fit:
    """The normal equations on orthonormal columns Q, where QᵀQc = Qᵀy is just c = Qᵀy."""
    basis, q = orthogonal_basis(x, degree)
    c = q.dot(y)
    c += q.dot(y - c.dot(q))  # fitting the residuals recovers the last digits
    return Fit(basis, c, (basis.centre - basis.scale, basis.centre + basis.scale))


def _smallest_weights(x: Array, y: Array, degree: int, ridge: float) -> Fit:
    """Ridge, or its limit as λ → 0. Both measure the raw weights, so both need X itself."""
    span, root = (float(x.min()), float(x.max())), np.ones(len(x))
    if highest_degree(x, degree) < degree:
        # Points that share an x act as one heavier point at their mean.
        x, group, count = np.unique(x, return_inverse=True, return_counts=True)
        y, root = np.bincount(group, y) / count, np.sqrt(count)
    with np.errstate(over="ignore", invalid="ignore"):
        X, y = root[:, None] * polynomial_matrix(x, degree), root * y
        if ridge:  # λ‖w‖² is the squared residual of the extra equations √λ·wⱼ = 0
            X = np.vstack([X, sqrt(ridge) * np.eye(degree + 1)])
            y = np.append(y, np.zeros(degree + 1))
        # Rescaling keeps the answer: columns for least squares, rows for an exact fit.
        rows = np.ones(len(X)) if ridge else np.linalg.norm(X, axis=1)
        columns = np.linalg.norm(X, axis=0) if ridge else np.ones(degree + 1)
    if np.isfinite(rows).all() and np.isfinite(columns).all():
        X /= np.outer(rows, columns)
        w, _, rank, _ = np.linalg.lstsq(X, y / rows, rcond=1 / MAX_CONDITION)
        blur = EPS * (rows * (np.abs(X) @ np.abs(w))).max()  # where huge terms cancel
        if rank == min(X.shape) and blur <= 1e-5 * np.abs(y).max():
            raw_powers = Basis(0.0, 1.0, 1.0, np.eye(degree, degree + 1, 1))
            return Fit(raw_powers, w / columns, span)
    raise ValueError(
        f"Ridge and min_norm work on the raw powers of x, and at degree {degree} floating "
        "point cannot tell these apart. Check x for a typo, shift and scale x to about "
        "−1 … 1, lower the degree, or use a larger ridge (min_norm=True is λ → 0)."
    )
