"""Lesson 03: the normal equations."""

import numpy as np

from polyfit_helpers import Array

from ..checking import Function, Number


def entrywise_inverse(x: Array, y: Array) -> Array:
    X = np.vander(np.sqrt(x), 2)
    return 1 / (X.T @ X) @ X.T @ y


EXERCISES = [
    Number(
        "line_by_hand",
        solution=(3 / 2, 7 / 6),
        decimals=2,
        why="Four sums and two equations: that is all that any straight-line fit needs.",
        mistakes={
            "These are the numerators alone. Did you divide by the determinant?": (9, 7),
            "Your slope is not divided by the determinant, and b inherits that.": (9, -19 / 3),
            "You used (Σx)² where Σx² belongs. Square each x first, then add.": (1 / 2, 13 / 6),
            "The two are swapped: the slope comes first.": (7 / 6, 3 / 2),
        },
        nudge="Write out m and the four sums. Then try your a and b in both equations.",
    ),
    Function(
        "pendulum",
        solution=lambda x, y: np.polyfit(np.sqrt(x), y, 1),
        cases=[
            ([1, 4, 9], [2, 4, 7]),
            ([0.2, 0.5, 1, 1.6], [0.9, 1.4, 2.1, 2.5]),
            ([0, 2, 3, 7, 10], [1, 3, 3, 6, 6.5]),
        ],
        why="You have fitted a curve with the equations for a line. Lesson 04 builds on it.",
        mistakes={
            "That is (b, a). The weights come out in the order of the columns of X.": (
                lambda x, y: np.polyfit(np.sqrt(x), y, 1)[::-1]
            ),
            "That is the straight line ax + b. What does a multiply here?": (
                lambda x, y: np.polyfit(x, y, 1)
            ),
            "`1 / A` and `A ** -1` invert each entry, not the matrix. Solve the system.": (
                entrywise_inverse
            ),
            "That fits ax² + b. Look again at the formula for the period.": (
                lambda x, y: np.polyfit(x**2, y, 1)
            ),
        },
    ),
    Number(
        "step_away",
        solution=0.56,
        decimals=2,
        why="The shape of the bowl depends on the x alone. The y only say where it sits.",
        mistakes={
            "That is the increase. The best line had an error of its own.": 0.06,
            "You added ‖d‖², the step in the weights. We need the step in the predictions.": (
                0.55
            ),
            "You added up the changes and then squared. Square each one first.": 0.54,
            "You raised the intercept. Your friend lowers it.": 1.04,
        },
        nudge="How far does the line move at each of the four x? Those numbers are Xd.",
    ),
]
