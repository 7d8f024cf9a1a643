"""Lesson 08: bias and variance."""

import numpy as np

from ..checking import Choice, Function, Number

BIAS, VARIANCE, SIGMA = 2.4 - 2.0, 0.25, 0.3

EXERCISES = [
    Number(
        "expected_squared_error",
        solution=BIAS**2 + VARIANCE + SIGMA**2,
        decimals=2,
        why="The split says where to look: here the scatter between fits costs the most.",
        mistakes={
            "That is the expected squared distance to the truth. A new measurement brings "
            "something of its own.": BIAS**2 + VARIANCE,
            "You added σ itself. Every part must be in squared units.": (
                BIAS**2 + VARIANCE + SIGMA
            ),
            "That would be right if the fits were correct on average. Compare their mean with "
            "the truth.": VARIANCE + SIGMA**2,
            "You added the bias itself. Every part must be in squared units.": (
                BIAS + VARIANCE + SIGMA**2
            ),
        },
        nudge="Find the bias first. Then ask which of your three numbers is a square already.",
    ),
    Function(
        "variance_of_fits",
        solution=lambda curves: np.var(curves, axis=0).mean(),
        cases=[
            ([[0, 4, 8], [2, 4, 2]],),
            ([[1, 5], [2, 3], [6, 4]],),
            ([[0.1, 1, 0, -1], [0.3, 0.8, 0.1, -1.4], [-0.2, 1.1, 0.4, -0.7]],),
        ],
        why="The truth appears nowhere: variance compares the fits only with each other.",
        mistakes={
            "That measures how each curve varies along x. The mean curve needs one value for "
            "each x: what should it average over?": lambda c: np.var(c, axis=1).mean(),
            "That compares every value with one overall mean. The mean curve has its own "
            "height at each x.": lambda c: np.var(c),
            "That is the variance at each x. Now average it over x.": (
                lambda c: np.var(c, axis=0)
            ),
            "That divides by one less than the number of draws, as statisticians do for a "
            "small sample. Here, take the plain mean.": (
                lambda c: np.var(c, axis=0, ddof=1).mean()
            ),
        },
    ),
    Choice(
        "more_points_at_degree_20",
        solution="D",
        why="The peak lies where weights and points are equal in number. "
        "You can reach it by adding points, as well as by changing the degree.",
        mistakes={
            "Not always. Count the weights of degree 20. How many exact fits are left to "
            "choose from?": "A",
            "Degrees 14 and 20 both met all 15 points, and were far apart. Compare the number "
            "of weights with the new number of points.": "B",
            "Bias is the error of the fit to noise-free data. Would degree 20 have trouble "
            "with 21 exact values of a sine?": "C",
        },
    ),
]
