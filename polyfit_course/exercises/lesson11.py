"""Lesson 11: your own data."""

import numpy as np
from numpy.typing import NDArray

from polyfit_helpers import Array, fit, rmse

from ..checking import Choice, Function, Number


def _score(t: Array, y: Array, degree: int, fitted: NDArray, scored: NDArray) -> float:
    return rmse(y[scored], fit(t[fitted], y[fitted], degree)(t[scored]))


def _hold_out_last(t: Array, y: Array, degree: int, order: NDArray) -> float:
    return _score(t, y, degree, order[:-3], order[-3:])


def _level(x: float) -> float:
    return 80 - 1.5 * (x - 15) + 0.04 * (x - 15) ** 2


EXERCISES = [
    Choice(
        "error_to_report",
        solution="c",
        why="Only those 20 points played no part in the fit or in the choice.",
        mistakes={
            "That is the training error. The weights were tuned to those very points.": "a",
            "That score chose the degree. The lowest of eleven scores is partly the luckiest, "
            "so it tends to flatter.": "b",
            "Once degree 6 is picked for its score on the 20 points, they have made a choice, "
            "and no longer test it.": "d",
        },
    ),
    Function(
        "forecast_rmse",
        solution=lambda t, y, degree: _hold_out_last(t, y, degree, np.argsort(t)),
        cases=[
            ([3, 0, 5, 1, 4, 2], [4, 1, 9, 3, 8, 2], 1),
            ([7, 6, 5, 4, 3, 2, 1, 0], [20, 14, 13, 8, 7, 3, 2, 2], 2),
            ([1, 2, 9, 3, 4, 12, 5, 6, 7], [5, 4, 1, 6, 3, -2, 4, 2, 3], 1),
        ],
        why="Like a real forecast, the fit knows the past alone and has to extrapolate.",
        mistakes={
            "The rows are still shuffled, so the fit sees points from after those that it has "
            "to predict. Which order does a forecast need?": lambda t, y, n: _hold_out_last(
                t, y, n, np.random.default_rng(0).permutation(len(t))
            ),
            "That holds out the last three rows, and the rows are not in order of time. "
            "Look up `np.argsort`.": (
                lambda t, y, n: _hold_out_last(t, y, n, np.arange(len(t)))
            ),
            "You sorted t and left y as it was, so the values no longer match their times.": (
                lambda t, y, n: _hold_out_last(np.sort(t), y, n, np.arange(len(t)))
            ),
            "You score the right points, but the fit has seen them too.": (
                lambda t, y, n: _score(t, y, n, np.arange(len(t)), np.argsort(t)[-3:])
            ),
        },
    ),
    Number(
        "formula_at_a_date",
        solution=_level(20),
        decimals=1,
        why="A formula is of use only together with what its x means. Report both.",
        mistakes={
            "You took the day of the month for x. What is x on 1 March itself?": _level(21),
            "That uses x where the formula has x − 15.": _level(20 + 15),
            "That squares the weight too. The power belongs to the bracket alone.": (
                80 - 1.5 * 5 + (0.04 * 5) ** 2
            ),
        },
        nudge="First turn the date into x. Then work out the bracket.",
    ),
]
