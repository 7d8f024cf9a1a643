"""Lesson 09's numbers and claims, by a route that never forms the weights' posterior.

Under the model, any values of y are jointly Gaussian with mean 0 and covariance
XXᵀ/α + I/β. Predictions and evidence follow from that matrix alone.
"""

import numpy as np
import pytest

from polyfit_helpers.data import curve_table, sample, unseen_points

from ..exact import curve, quick_curve, rms, weights
from ..text import assert_says, row

X, Y = curve_table()
X_NEW, Y_NEW = unseen_points()
ALPHA, BETA = 0.005, 100
ASSUMPTIONS = {"ours": (ALPHA, BETA), "more noise": (ALPHA, 11.1), "vaguer prior": (1e-6, BETA)}


def joint(degree, alpha, beta):
    powers = np.vander(X, degree + 1)
    return powers @ powers.T / alpha + np.eye(len(X)) / beta


def predictive(degree, at, alpha=ALPHA):
    new = np.vander(at, degree + 1)
    shared = np.vander(X, degree + 1) @ new.T / alpha
    gain = np.linalg.solve(joint(degree, alpha, BETA), shared)
    variance = np.sum(new**2, axis=1) / alpha - np.sum(gain * shared, axis=0) + 1 / BETA
    return Y @ gain, np.sqrt(variance)


def coverage(degree, alpha=ALPHA):
    mean, sd = predictive(degree, X_NEW, alpha)
    return np.mean(np.abs(Y_NEW - mean) < 1.96 * sd)


def ln_evidence(degree, alpha, beta):
    covariance = joint(degree, alpha, beta)
    volume = np.linalg.slogdet(2 * np.pi * covariance)[1]
    return -(volume + Y @ np.linalg.solve(covariance, Y)) / 2


EVIDENCE = {
    name: np.exp([ln_evidence(n, *pair) for n in range(10)])
    for name, pair in ASSUMPTIONS.items()
}


def test_numbers():
    mean, sd = predictive(9, [0, 0.5, 1, 1.1, 1.25])
    ours, noisier, vaguer = (evidence.argmax() for evidence in EVIDENCE.values())
    test = [rms(Y_NEW - quick_curve(X, Y, n, X_NEW)) for n in range(10)]
    assert np.argmin(test) not in (ours, noisier, vaguer)
    assert_says(
        "09",
        rf"$\sigma = {BETA**-0.5:.1f}$, so $\beta = {BETA}$",
        f"a weight of {float(max(abs(weights(X, Y, 9)))):,.0f}",
        rf"\approx {ALPHA**-0.5:.0f}$ in size",
        rf"gives $\lambda = {ALPHA / BETA:.5f}$",
        row("mean", mean),
        row("sd", sd),
        f"the sd is {sd[1]:.3f}",
        f"the mean is {mean[4]:.1f} where the truth is {np.sin(2.5 * np.pi):.0f}, "
        f"but the sd is {sd[4]:.1f}",
        f"the band holds {coverage(9):.0%}",
        f"Only {coverage(1):.0%}",
        f"Ours picks degree {ours}, by a hair",
        rf"$\sigma = {11.1**-0.5:.1f}$, it is {noisier}",
        f"and picks {vaguer}. None picks {np.argmin(test)}",
    )


def test_the_eighth_point_surprises_the_cubic():
    heights = np.exp(-BETA / 2 * (Y - curve(X, Y, 3, X)) ** 2)
    assert np.flatnonzero(heights < 0.1).tolist() == [7]


def test_the_mean_is_the_ridge_curve_and_its_band_misses_the_sine_far_out():
    at = np.array([0.3, 1.1, 1.25])
    mean, sd = predictive(9, at)
    assert mean == pytest.approx(curve(X, Y, 9, at, ALPHA / BETA))
    assert (np.abs(np.sin(2 * np.pi * at) - mean) > 1.96 * sd).tolist() == [False, True, True]


def test_the_outline_and_the_band_hold_95_percent():
    z = np.random.default_rng(0).standard_normal((2, 100_000))
    assert np.mean(np.hypot(*z) < 2.45) == pytest.approx(0.95, abs=0.003)
    assert np.mean(np.abs(z) < 1.96) == pytest.approx(0.95, abs=0.003)


def test_the_lines_band_is_narrower_everywhere():
    assert np.all(predictive(1, X_NEW)[1] < predictive(9, X_NEW)[1])


@pytest.mark.parametrize("alpha", [0.00005, ALPHA, 0.5])
def test_the_live_figure_shows_the_right_coverage(ran, alpha):
    [figure] = ran("09")[1].values()
    for degree in range(10):
        with figure.layers.drawn({"seen": 9, "degree": degree, "alpha": alpha}):
            assert figure.layers.axes[0].get_title().endswith(f" {coverage(degree, alpha):.0%}")


def test_what_there_is_to_try():
    assert [n for n in range(10) if coverage(n) < 0.8] == [0, 1, 2]
    assert np.all(predictive(9, X_NEW, 0.5)[1] < predictive(9, X_NEW)[1])
    assert coverage(9, 0.5) < 0.8


def test_a_million_points_narrow_the_lines_band_a_little(ran):
    lesson, (x, y) = ran("09")[0], sample(10**6)
    w, S = lesson["posterior"](np.vander(x, 2, increasing=True), y, ALPHA, BETA)
    mean, sd = lesson["predict"](w, S, BETA, X_NEW)
    assert sd == pytest.approx(0.1, rel=1e-4) and lesson["coverage"](mean, sd) < 0.5
    assert np.all((sd < predictive(1, X_NEW)[1]) & (predictive(1, X_NEW)[1] < 1.2 * sd))


def test_evidence(ran):
    for name, evidence in EVIDENCE.items():
        shown = ran("09")[0]["evidence"][name]
        assert np.log(shown) == pytest.approx(np.log(evidence), abs=1e-3)
        assert evidence[1] < 0.01 * evidence.max()
    assert EVIDENCE["ours"][8] > 0.98 * EVIDENCE["ours"][9]
