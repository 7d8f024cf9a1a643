"""How good is a fit? RMSE (lesson 05) and cross-validation (lesson 07)."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .basis import orthogonal_basis
from .fitting import highest_degree
from .inputs import Array, as_pair, as_whole

MIN_SLACK = 1e-6  # a smaller 1 − h is too blurred by rounding to divide by, so we refit


def rmse(y: ArrayLike, predicted: ArrayLike) -> float:
    """The root mean square error, √(E / m).

    Examples
    --------
    >>> rmse([1, 8], [2, 1])
    5.0
    """
    y, predicted = as_pair(y, predicted, ("y", "predicted"))
    return float(_root_mean_square(y - predicted))


def cross_validate(
    x: ArrayLike, y: ArrayLike, max_degree: int, folds: int | None = None
) -> Array:
    """RMSE on held-out points, for each degree 0 … max_degree.

    `folds` groups take turns, after a shuffle with a fixed seed. None is leave-one-out.

    Examples
    --------
    >>> cross_validate([0, 1, 2, 3], [1, 3, 4, 7], 2).round(2)
    array([2.89, 0.86, 2.24])
    """
    (x, y), degree = as_pair(x, y, ("x", "y")), as_whole(max_degree, "max_degree")
    if len(x) < 2:
        raise ValueError("Cross-validation needs at least two points: it holds one out.")
    y = y - y[0]  # every degree has a constant term, so an offset only costs digits
    if folds is None:
        errors = _leave_one_out(x, y, degree)
    else:
        order = np.random.default_rng(0).permutation(len(x))
        groups = np.array_split(order, as_whole(folds, "folds", 2, len(x)))
        _require(degree, min(highest_degree(np.delete(x, g), degree) for g in groups))
        errors = np.hstack([_held_out_errors(x, y, degree, g) for g in groups])
    return _root_mean_square(errors)


def _root_mean_square(errors: Array) -> Array:
    unit = max(errors.max(), -errors.min()) or 1.0  # so that no square overflows
    return unit * np.sqrt(np.mean((errors / unit) ** 2, axis=-1))


def _leave_one_out(x: Array, y: Array, degree: int) -> Array:
    """The shortcut r / (1 − h) of lesson 07: a row for each degree, a column for each point."""
    if highest_degree(x, degree + 1) <= degree:  # no x to spare, unless each is repeated
        counts = np.unique(x, return_counts=True)[1]
        _require(degree, len(counts) - 1 - int(counts.min() == 1))
    _, q = orthogonal_basis(x, degree)
    residuals = y - np.cumsum((q @ y)[:, None] * q, axis=0)
    slack = 1 - np.cumsum(q**2, axis=0)
    errors = residuals / np.maximum(slack, MIN_SLACK)
    for i in np.flatnonzero(slack[-1] < MIN_SLACK):
        errors[:, [i]] = _held_out_errors(x, y, degree, np.array([i]))
    return errors


def _held_out_errors(x: Array, y: Array, degree: int, held: NDArray[np.int_]) -> Array:
    """Errors at the points `held` of the fits to all the others: a row for each degree."""
    basis, q = orthogonal_basis(np.delete(x, held), degree)
    c = q @ np.delete(y, held)
    return y[held] - np.tril(np.tile(c, (len(c), 1))) @ basis.at(x[held], degree)


def _require(degree: int, usable: int) -> None:
    if usable < degree:
        raise ValueError(
            f"With points held out, too few distinct x remain to determine degree {degree}. "
            f"The highest usable degree is {usable}."
        )
