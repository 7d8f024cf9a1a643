"""Lesson 01: the error parabola."""

import numpy as np

from ..checking import Function, Number

EXERCISES = [
    Function(
        "stone_error",
        solution=lambda a, x, y: np.sum((y - a * x**2) ** 2),
        cases=[
            (2.0, [1, 2], [3, 6]),
            (4.9, [0.5, 1, 1.5, 3], [1, 5.2, 11, 45]),
            (-0.5, [-1, 0, 2], [2, 1, 0.5]),
        ],
        why="One number now judges any curve, so finding the best is a matter of calculus.",
        mistakes={
            "You add the residuals without squaring them, so misses above and below cancel.": (
                lambda a, x, y: np.sum(y - a * x**2)
            ),
            "You square after adding, when the misses have already cancelled.": (
                lambda a, x, y: np.sum(y - a * x**2) ** 2
            ),
            "That is the mean of the squares. E does not divide by the number of points.": (
                lambda a, x, y: np.mean((y - a * x**2) ** 2)
            ),
            "That scores the straight line ax. What does the stone's curve predict?": (
                lambda a, x, y: np.sum((y - a * x) ** 2)
            ),
        },
    ),
    Function(
        "column_error",
        solution=lambda a, x, y: np.sum((y[:, 0] - a * x) ** 2),
        cases=[
            (2.0, [1, 2], [[3], [6]]),
            (0.5, [0, 1, 4], [[1], [0], [3]]),
            (-1.0, [1, 2, 3, 5], [[0], [-2.5], [-2], [-7]]),
        ],
        why="numpy raises no error for this slip, so it pays to check the shapes yourself.",
        mistakes={
            "That still compares every y with every prediction: m × m residuals, where we "
            "want m. Give both arrays the same shape.": (
                lambda a, x, y: np.sum((y - a * x) ** 2)
            ),
            "Dividing by m shrinks the result, but it still comes from m × m residuals.": (
                lambda a, x, y: np.sum((y - a * x) ** 2) / len(x)
            ),
            "That uses the first measurement for every point: `y[0]` is the first row.": (
                lambda a, x, y: np.sum((y[0] - a * x) ** 2)
            ),
            "That scores the stone's curve. This exercise is about the line ax.": (
                lambda a, x, y: np.sum((y[:, 0] - a * x**2) ** 2)
            ),
        },
    ),
    Number(
        "best_slope",
        solution=46 / 21,
        decimals=2,
        why="Two sums and one division beat any amount of trying slopes.",
        mistakes={
            "That is Σy / Σx, which makes the residuals cancel. We minimise their squares.": (
                16 / 7
            ),
            "That is the slope when the line may leave the origin. Here it must not.": 13 / 7,
            "That is the error E at the vertex. We asked where the vertex lies.": (
                106 - 46**2 / 21
            ),
            "You divided by (Σx)². Square each x first, then add.": 46 / 49,
        },
        nudge="Write down x·y and x² for each point, then add up each column.",
    ),
]
