"""Lesson 02: the error surface."""

import numpy as np

from polyfit_helpers import Array

from ..checking import Choice, Function, Number


def slope(x: Array, y: Array) -> float:
    return np.polyfit(x, y, 1)[0]


EXERCISES = [
    Number(
        "taxi_fee",
        solution=4.5,
        why="The best intercept always makes the residuals average to zero.",
        mistakes={
            "That is the sum of what the slope leaves over. There are four rides.": 18,
            "That is the fee when the slope is fitted too. Here the slope is known.": 2.7,
            "That is the mean fare. Part of each fare pays for the kilometres.": 10.5,
            "The sign is the wrong way round: take the prediction from the fare.": -4.5,
        },
        nudge="For each ride, how much of the fare do the kilometres leave unexplained?",
    ),
    Choice(
        "surface_shape",
        solution="saddle",
        why="Upward parabolas along both axes say nothing about the directions between them.",
        mistakes={
            "It does rise along both axes, and along b = −a. Have you tried every "
            "direction?": "bowl",
            "A trough never goes below its level floor. Compare the values at (0, 0), "
            "(1, 1) and (2, 2).": "trough",
        },
    ),
    Function(
        "one_round",
        solution=lambda x, y: np.polyfit(x, y, 1),
        cases=[
            ([1, 3], [2, 6.5]),
            ([0, 1, 2, 5], [1, 0, 4, 7]),
            ([10, 11, 13], [5, 4.5, 1]),
        ],
        why="Centring moves the origin and not the line, so it is easy to undo.",
        mistakes={
            "That b is still the line's height at the mean of x. We want it at x = 0.": (
                lambda x, y: (slope(x, y), y.mean())
            ),
            "You move b the wrong way. From the mean of x, in which direction is x = 0?": (
                lambda x, y: (slope(x, y), y.mean() + slope(x, y) * x.mean())
            ),
            "You shift b by the mean of x itself. How much does the line fall over that "
            "stretch?": lambda x, y: (slope(x, y), y.mean() - x.mean()),
            "Without centring, one round does not reach the bottom. Keep the old slope.": (
                lambda x, y: (x @ y / (x @ x), np.mean(y - x @ y / (x @ x) * x))
            ),
        },
    ),
]
