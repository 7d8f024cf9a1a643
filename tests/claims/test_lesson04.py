"""Lesson 04's numbers and claims, in exact fractions."""

import re

import numpy as np
import pytest

from polyfit_course import lessons
from polyfit_helpers.data import curve_table

from ..exact import curve, weights
from ..text import assert_says, row

X, Y = curve_table()
ERRORS = [np.sum((Y - curve(X, Y, n, X)) ** 2) for n in range(10)]
WEIGHTS = [weights(X, Y, n).astype(float) for n in range(10)]


def test_numbers():
    largest = [np.abs(w).max() for w in WEIGHTS]
    assert_says(
        "04",
        *(f"both errors round to {ERRORS[n]:.3f}" for n in (1, 2)),
        f"the error drops to {ERRORS[3]:.3f}",
        f"smaller than {np.ceil(10 * np.abs(Y).max()) / 10} in size",
        f"{largest[5]:.0f} at degree 5, and {largest[8]:,.0f} at degree 8",
        row("8", WEIGHTS[8], 0),
        row("9", WEIGHTS[9], 0),
    )
    assert ERRORS[7] > 0 and ERRORS[8] == ERRORS[9] == 0


def test_the_perfect_fits_meet_the_points_and_differ_between_them(ran):
    perfect_fit = ran("04")[0]["perfect_fit"]
    for c in -60_000, 60_000:
        assert perfect_fit(c, X) == pytest.approx(Y)
    assert perfect_fit(-60_000, np.array(0.95)) > 1 > perfect_fit(0, np.array(0.95))


def test_lifting_the_middle_point_moves_degree_eight_most_near_the_ends():
    grid = np.linspace(0, 1, 101)
    assert abs(grid[np.abs(curve(X, np.eye(9)[4], 8, grid)).argmax()] - 0.5) > 0.4


@pytest.mark.parametrize("number", ["00", "04"])
def test_the_source_stays_secret(number):
    words = " ".join(cell.source for cell in lessons.read(lessons.find(number)).cells)
    assert not {"sine", "sin"} & set(re.findall(r"[a-z]+", words.lower()))
