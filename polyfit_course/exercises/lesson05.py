"""Lesson 05: train and test RMSE."""

import numpy as np

from polyfit_helpers import fit, rmse
from polyfit_helpers.data import truth

from ..checking import Function, Number

EXERCISES = [
    Function(
        "rmse",
        solution=lambda y, predicted: rmse(y, predicted),
        cases=[
            ([1, 8], [2, 1]),
            ([0, 1, 2, 3], [0.5, 1, 4, 2]),
            ([-2, 0.3, 5, 1, 9], [1, 0.1, 4.5, 3, 8]),
        ],
        why="It is in the units of y, and it does not grow just because there are more points.",
        mistakes={
            "That is the mean of the squares. One step is missing.": (
                lambda y, p: np.mean((y - p) ** 2)
            ),
            "You take the root before you divide by m. How far does the root sign reach?": (
                lambda y, p: np.sqrt(np.sum((y - p) ** 2)) / len(y)
            ),
            "That is the mean absolute error: a root on each square only undoes it. "
            "Read the name from right to left.": lambda y, p: np.mean(np.abs(y - p)),
            "You square after averaging, when the misses have already cancelled.": (
                lambda y, p: abs(np.mean(y - p))
            ),
        },
    ),
    Function(
        "test_rmse",
        solution=lambda x, y, x_new, y_new, degree: rmse(y_new, fit(x, y, degree)(x_new)),
        cases=[
            ([0, 1, 2], [1, 3, 4], [0.5, 1.5, 3], [2, 2, 7], 1),
            ([0, 1, 2, 3], [1, 0, 2, 6], [0.2, 0.9, 1.6, 2.2, 4], [1, 1, 0, 3, 9], 2),
            ([0.1, 0.3, 0.4, 0.8, 1], [1, 2, 0, -1, 3], [0, 0.2, 0.6, 0.9], [0, 2, -1, 1], 3),
        ],
        why="Testing is just this: one set of points chooses the weights, another judges.",
        mistakes={
            "That fits the new points and then scores on them, so it is a training error in "
            "disguise. Which points may `fit` see?": (
                lambda x, y, u, v, n: rmse(v, fit(u, v, n)(u))
            ),
            "That scores the curve on the points that it was fitted to: the training RMSE.": (
                lambda x, y, u, v, n: rmse(y, fit(x, y, n)(x))
            ),
            "That scores against the noise-free sine, which in real work nobody has. "
            "What was measured at the new x?": (
                lambda x, y, u, v, n: rmse(truth(u), fit(x, y, n)(u))
            ),
            "The two sets have swapped jobs: this fits the new points and scores on the old.": (
                lambda x, y, u, v, n: rmse(y, fit(u, v, n)(x))
            ),
        },
    ),
    Number(
        "distance",
        solution=np.sqrt(0.37**2 - 0.35**2),
        decimals=2,
        why="Near the noise floor, a small gap in RMSE hides a much larger gap to the truth.",
        mistakes={
            "You subtracted the two RMS values. It is their squares that add up.": 0.37 - 0.35,
            "That is the squared distance. One step is missing.": 0.37**2 - 0.35**2,
            "You added the noise. The test error contains it already.": np.hypot(0.37, 0.35),
        },
        nudge="Put the two numbers into test² ≈ distance² + σ², and solve for the distance.",
    ),
]
