"""Lesson 05's numbers and claims, against exact least squares."""

import numpy as np
import pytest

from polyfit_helpers.data import curve_table, noisy_sample, sample, unseen_points

from ..exact import curve, quick_curve, rms
from ..text import assert_says, row

X, Y = curve_table()
X_NEW, Y_NEW = unseen_points()
TRAIN = [rms(Y - curve(X, Y, n, X)) for n in range(10)]
CURVES = [quick_curve(X, Y, n, X_NEW) for n in range(10)]
TEST = [rms(Y_NEW - f) for f in CURVES]
DISTANCE = [rms(np.sin(2 * np.pi * X_NEW) - f) for f in CURVES]


def test_numbers():
    error, gap = 9 * TRAIN[3] ** 2, np.abs(np.hypot(DISTANCE, 0.1) - TEST).max()
    assert_says(
        "05",
        f"$E = {error:.4f}$",
        rf"\sqrt{{{error:.4f}/9}} = {TRAIN[3]:.3f}",
        row("training RMSE", TRAIN),
        row("test RMSE", TEST),
        row("distance", DISTANCE),
        f"**Degree {np.argmin(TEST)} wins**, with a test RMSE of {TEST[5]:.3f}",
        f"Degree 3 has {TEST[3]:.3f}",
        f"last of the three with {TEST[8]:.3f}",
        f"agree to about {gap:.3f}",
    )


def test_claims_about_the_two_errors():
    assert np.all(np.diff(TRAIN) <= 0)
    assert TEST[5] < TEST[3] < TEST[8] and min(TEST) > 0.1
    assert [n for n in range(10) if TEST[n] < TRAIN[n]] == [1, 2]
    assert [n for n in range(1, 7) if TEST[n] < TEST[n - 1] - 1e-4] == [1, 3, 5]
    assert DISTANCE[5] ** 2 < TEST[5] ** 2 / 2
    grid = np.linspace(0, 1, 101)
    assert np.abs(quick_curve(X, Y, 1, grid) - np.sin(2 * np.pi * grid)).argmax() in (0, 100)


def test_the_noisy_sample_overfits_plainly(ran):
    x_new, y_new = unseen_points(0.3)
    wanted = [rms(y_new - quick_curve(*noisy_sample(), n, x_new)) for n in range(10)]
    assert ran("05")[0]["results"]["noisy sample"][2] == pytest.approx(wanted)
    assert wanted[9] > 2 * min(wanted)


def test_degree_five_wins_about_seven_draws_in_ten():
    grid, draws = np.linspace(0, 1, 201), [sample(9, 0.1, seed)[1] for seed in range(1000)]
    fits = [np.vander(grid, n + 1) @ np.polyfit(X, np.transpose(draws), n) for n in range(9)]
    gaps = np.mean((np.array(fits) - np.sin(2 * np.pi * grid)[:, None]) ** 2, axis=1)
    wins = np.bincount(gaps.argmin(axis=0))
    assert round(wins[5] / 100) == 7
    assert_says("05", row("wins", wins, 0), every_decimal=False)
