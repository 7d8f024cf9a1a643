"""Lesson 07: cross-validation."""

import numpy as np

from ..checking import Choice, Function, Number

Y = np.array([1, 2, 6])
HELD_OUT_ERRORS = Y - (Y.sum() - Y) / 2

EXERCISES = [
    Number(
        "leave_one_out_by_hand",
        solution=np.sqrt(np.mean(HELD_OUT_ERRORS**2)),
        decimals=2,
        why="Each point met a fit that had not seen it, so none could hide its own miss.",
        mistakes={
            "That is the training RMSE: each point met the mean of all three, itself included. "
            "Refit for each point.": np.std(Y),
            "That is the mean of the absolute errors. The three errors are right: now take "
            "their root mean square.": np.mean(np.abs(HELD_OUT_ERRORS)),
            "That is the mean of the squared errors. One step is missing.": (
                np.mean(HELD_OUT_ERRORS**2)
            ),
            "You divided by 2. Each refit has two points, but how many errors are there?": (
                np.sqrt(np.sum(HELD_OUT_ERRORS**2) / 2)
            ),
        },
        nudge="Hide the 1. What constant do the other two give, and how far is it from 1? "
        "Do the same for the 2 and the 6, then take the root mean square.",
    ),
    Function(
        "held_out_predictions",
        solution=lambda y, fitted, h: y - (y - fitted) / (1 - h),
        cases=[
            ([1, 3], [2, 2], [0.5, 0.5]),
            ([1, 0, 2, 6], [-0.3, 1.4, 3.1, 4.8], [0.7, 0.3, 0.3, 0.7]),
            ([2, 1, 5, 4, 9], [1, 2.6, 4.2, 5.8, 7.4], [0.6, 0.3, 0.2, 0.3, 0.6]),
        ],
        why="One fit has told you what each of the m refits would predict.",
        mistakes={
            "Those are the held-out errors. What prediction misses `y` by that much?": (
                lambda y, f, h: (y - f) / (1 - h)
            ),
            "The sign of the error is the wrong way round. An error is the measured value "
            "minus the prediction.": lambda y, f, h: y + (y - f) / (1 - h),
            "You multiplied by 1 − h. Should a held-out error be smaller than the residual, "
            "or larger?": lambda y, f, h: y - (y - f) * (1 - h),
            "You took the held-out error away from `fitted`. From which value is that error "
            "measured?": lambda y, f, h: f - (y - f) / (1 - h),
        },
    ),
    Choice(
        "which_step_leaks",
        solution="B",
        why="The locked values are mixed into their neighbours, which the curve is fitted to. "
        "Any step that learns from y belongs after the split.",
        mistakes={
            "That touches every point, but with a fixed factor. No point learns anything about "
            "another.": "A",
            "Locking points away is what makes a test possible. But are their values still "
            "unknown to the other 160?": "C",
            "The choice and the fit use only the 160, so reusing those is fine. Look at what "
            "went into the 160.": "D",
            "The 40 are used once, after every choice is made, as they should be. The harm was "
            "done earlier.": "E",
        },
    ),
]
