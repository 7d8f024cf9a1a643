"""Lesson 07's numbers and claims, against actual refits."""

import numpy as np
import pytest

from polyfit_helpers.data import curve_table, sample, unseen_points

from ..exact import curve, quick_curve, rms
from ..text import assert_says, row

X, Y = curve_table()
GRID = np.linspace(0, 1, 201)


def held_out_errors(x, y, degree, folds):
    return np.concatenate(
        [y[f] - curve(np.delete(x, f), np.delete(y, f), degree, x[f]) for f in folds]
    )


def leverages(degree):
    """By their meaning: how far the curve at a point rises when that point rises by 1."""
    return np.array([curve(X, unit, degree, X) @ unit for unit in np.eye(9)])


def new_point_rmse(x, y, degree):
    x_new, y_new = unseen_points()
    return rms(y_new - quick_curve(x, y, degree, x_new))


ERRORS = np.array([held_out_errors(X, Y, n, np.arange(9)[:, None]) for n in range(8)])
SCORES = [rms(errors) for errors in ERRORS]


def test_numbers():
    test = [new_point_rmse(X, Y, n) for n in range(8)]
    share = np.sum(ERRORS[:, [0, -1]] ** 2, axis=1) / np.sum(ERRORS**2, axis=1)
    h, (x, y) = leverages(5), sample(30, 0.1, 1)
    in_order, shuffled = (
        rms(held_out_errors(x, y, 5, order.reshape(5, 6)))
        for order in (np.arange(30), np.random.default_rng(0).permutation(30))
    )
    assert round(1 / (1 - h[0]), -2) == 100 and h[0] == h[-1]
    assert_says(
        "07",
        f"RMSE of the line: {SCORES[1]:.3f}",
        row("test RMSE", test),
        row("leave-one-out", SCORES),
        f"degree {np.argmin(test)} was the clear winner",
        f"**It chooses {np.argmin(SCORES)}.**",
        f"a score of {SCORES[5]:.3f}, when the test RMSE is {test[5]:.3f}",
        row(r"share of the two ends in $\sum e_i^2$", share, 2),
        f"two points make {share[5]:.0%} of the sum",
        row("$r_i$", Y - curve(X, Y, 5, X), 4),
        row("$h_i$", h, 4),
        row("$r_i / (1 - h_i)$", ERRORS[5], 4),
        row("loop", ERRORS[5], 4),
        f"leverage {h[0]:.2f},",
        f"degree 5 scores {in_order:.3f}. Shuffled, it scores {shuffled:.3f}",
        f"its test RMSE of {new_point_rmse(x, y, 5):.3f}",
    )


@pytest.mark.parametrize("degree", [0, 1, 3, 7])
def test_each_step_of_the_shortcut(degree):
    h, errors = leverages(degree), ERRORS[degree]
    assert np.all((h > 0) & (h < 1))
    for i in range(9):
        moved = np.where(np.arange(9) == i, Y - errors, Y)
        refit = curve(np.delete(X, i), np.delete(Y, i), degree, X)
        assert curve(X, moved, degree, X) == pytest.approx(refit)
    assert curve(X, Y, degree, X) == pytest.approx(Y - errors + h * errors)


def test_the_shortcut_is_zero_over_zero_at_degree_eight():
    assert np.all(leverages(8) == 1) and np.all(curve(X, Y, 8, X) == Y)


def test_the_live_figure_shows_the_ends_ruling(ran):
    assert ran("07")[0]["errors"] == pytest.approx(ERRORS)
    assert set(np.argsort(np.abs(ERRORS[5]))[-2:]) == {0, 8}
    assert abs(ERRORS[7, 0]) > 2.2 and np.abs(ERRORS[:, 4]).max() < 0.2


def test_the_score_worked_by_hand():
    x, y = np.arange(3.0), np.array([1.0, 2, 6])
    score = rms(held_out_errors(x, y, 0, np.arange(3)[:, None]))
    said = f"The score is {score:.2f}, where the training RMSE is only {y.std():.2f}"
    assert_says("07", said, every_decimal=False)


def choices(m):
    """For 1,000 draws: the degree that refitting chooses, and each degree's distance."""
    x, y = np.linspace(0, 1, m), np.transpose([sample(m, 0.1, s)[1] for s in range(1000)])
    scores, gaps = np.zeros((8, 1000)), np.empty((8, 1000))
    for n in range(8):
        powers = np.vander(2 * x - 1, n + 1)
        for i in range(m):
            pull = powers[i] @ np.linalg.pinv(np.delete(powers, i, axis=0))
            scores[n] += (np.insert(-pull, i, 1) @ y) ** 2
        curves = np.vander(2 * GRID - 1, n + 1) @ np.linalg.pinv(powers) @ y
        gaps[n] = np.sqrt(np.mean((curves.T - np.sin(2 * np.pi * GRID)) ** 2, axis=1))
    return scores.argmin(axis=0), gaps


def test_more_points_give_a_good_degree_but_often_not_the_best():
    runs = [choices(m) for m in (9, 30, 100)]
    found = [np.mean(degrees == gaps.argmin(axis=0)) for degrees, gaps in runs]
    chosen = [gaps[degrees, range(1000)].mean() for degrees, gaps in runs]
    best = [gaps.min(axis=0).mean() for _, gaps in runs]
    assert round(10 * (1 - found[2])) == 4 and chosen[2] < 1.1 * best[2]
    degrees, gaps = runs[0]
    assert np.mean(degrees < gaps.argmin(axis=0)) > 0.5, "with few points it leans low"
    assert_says(
        "07",
        " | ".join(f"{share:.0%}" for share in found),
        row("mean distance, chosen", chosen),
        row("mean distance, best", best),
        every_decimal=False,
    )


def test_smoothing_before_the_split_flatters_the_score():
    x, y = sample(200, 0.1, 0)
    smooth = np.convolve(np.pad(y, 1, "edge"), np.ones(3) / 3, "valid")
    locked = [np.random.default_rng(0).permutation(200)[:40]]
    leaky, fair = (rms(held_out_errors(x, values, 5, locked)) for values in (smooth, y))
    assert leaky < 0.75 * fair
