"""Lesson 10: floating point."""

import numpy as np

from polyfit_helpers import Array, fit, polynomial_matrix

from ..checking import Choice, Function, Number


def _predict(t: Array, y: Array, t_new: Array, degree: int) -> Array:
    """By `lstsq`, as the student does it, so that a mistake loses the same digits."""
    w = np.linalg.lstsq(polynomial_matrix(t, degree), y, rcond=None)[0]
    return polynomial_matrix(t_new, degree) @ w


def _standard(x: Array) -> Array:
    return (x - x.mean()) / x.std()


EXERCISES = [
    Number(
        "squared_condition",
        solution=[1e5**2, 16 - np.log10(1e5**2)],
        decimals=0,
        why="Working on X itself would have put only five digits at risk.",
        mistakes={
            "You doubled κ. It is the digits at risk that double: what does that do to κ?": [
                2e5,
                11,
            ],
            "That is κ(X) again. XᵀX stretches each of its directions twice over.": [1e5, 11],
            "The condition number is right, but those are the digits at risk. "
            "How many are left?": [1e10, 10],
            "The condition number is right, but you counted the digits with κ(X). "
            "Which matrix do the normal equations solve with?": [1e10, 11],
        },
        nudge="Find κ(XᵀX) first, then put it into the rule for correct digits. "
        "In Python a power is `**`, not `^`.",
    ),
    Function(
        "centred_forecast",
        solution=lambda x, y, x_new, degree: fit(x, y, degree)(x_new),
        cases=[
            ([2019, 2020, 2021], [1, 3, 5], [2022, 2023], 1),
            ([2001, 2002, 2004, 2007], [1, 0, 2, 6], [2003, 2008, 2009], 2),
            ([2016, 2017, 2018, 2020, 2023], [1, 2, 0, -1, 3], [2024, 2025, 2026], 3),
        ],
        why="The weights belong to one particular t, so every new x must become that t.",
        mistakes={
            "The new x are centred on their own mean, so the middle one lands on t = 0 "
            "whichever year it is. What did t = 0 mean when the weights were found?": (
                lambda x, y, new, n: _predict(_standard(x), y, _standard(new), n)
            ),
            "The centre is right now, but one year is still a different step in `t_new` "
            "than in `t`.": (
                lambda x, y, new, n: _predict(_standard(x), y, (new - x.mean()) / new.std(), n)
            ),
            "The weights were found for t, and you give them raw years.": (
                lambda x, y, new, n: _predict(_standard(x), y, new, n)
            ),
            "That fits the raw years, where `lstsq` loses the cubic. Keep the centring.": (
                _predict
            ),
        },
    ),
    Choice(
        "rising_training_error",
        solution="c",
        why="Training error cannot rise with the degree, so a rise always means trouble.",
        mistakes={
            "Count the distinct x. How many does degree 4 need?": "a",
            "An overfitted curve does badly on new points. How does it do on its own?": "b",
            "Every cubic is also a curve of degree 4. "
            "Can the best curve of degree 4 score worse than it?": "d",
        },
    ),
]
