"""Lesson 06: ridge."""

import numpy as np
from numpy.typing import ArrayLike

from polyfit_helpers import Array, fit

from ..checking import Choice, Function, Number

HOURS, TEMPERATURES = [0, 1, 2, 3], [20, 22, 21, 25]


def _ridge(X: Array, y: Array, price: float) -> ArrayLike:
    return np.linalg.solve(X.T @ X + price * np.eye(X.shape[1]), X.T @ y)


EXERCISES = [
    Number(
        "ridge_limit",
        solution=0,
        decimals=1,
        why="Ridge pulls towards zero, wherever the data are. If zero is no sensible guess "
        "for y, subtract the mean first.",
        mistakes={
            "That is the mean temperature, which you would get if only the slope had to pay. "
            "Which weights are in ‖w‖²?": np.mean(TEMPERATURES),
            "That is the least-squares forecast, where λ is 0. Which term of E + λ‖w‖² "
            "rules when λ is huge?": fit(HOURS, TEMPERATURES, 1)(4),
        },
        nudge="No long calculation is needed. Which weights can a huge price still afford?",
    ),
    Function(
        "ridge_weights",
        solution=lambda X, y, ln_lambda: _ridge(X, y, np.exp(ln_lambda)),
        cases=[
            ([[1, 0], [1, 1], [1, 2]], [1, 3, 4], 1),
            ([[1, -1, 1], [1, 0, 0], [1, 1, 1], [1, 2, 4]], [2, 0, 1, 5], -2.5),
            ([[1, 0, 0], [1, 1, 1], [1, 3, 9]], [4, -1, 2], 0.5),
        ],
        why="One extra term in the normal equations is all that ridge needs.",
        mistakes={
            "That adds λ to every entry of XᵀX. Which entries does λI change?": (
                lambda X, y, ln: np.linalg.solve(X.T @ X + np.exp(ln), X.T @ y)
            ),
            "That undoes a logarithm to base 10. What is the base of ln?": (
                lambda X, y, ln: _ridge(X, y, 10.0**ln)
            ),
            "That uses ln λ as the price, and ln λ can be negative. Recover λ first.": _ridge,
            "Those are the least-squares weights: the penalty has no effect yet.": (
                lambda X, y, ln: _ridge(X, y, 0)
            ),
        },
    ),
    Choice(
        "ridge_guarantee",
        solution="c",
        why="The penalty sees only the total, so one weight may grow while the others shrink.",
        mistakes={
            "On the table, watch the last weight, w₉, as ln λ goes from −22 to −20. "
            "Does the penalty limit each weight by itself?": "a",
            "Follow the training curve to the right. A higher price gives up fit in return "
            "for something else. What?": "b",
            "On the table, read the test RMSE at ln λ = −24, −21 and −10.": "d",
        },
    ),
]
