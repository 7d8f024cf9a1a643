"""Lesson 06's numbers and claims, against exact ridge regression."""

from functools import cache

import numpy as np
import pytest

from polyfit_course import check
from polyfit_helpers.data import curve_table, noisy_sample, unseen_points

from ..exact import curve, rms, weights
from ..text import assert_says, row

X, Y = curve_table()
SOURCES = {"table": (X, Y, 0.1), "noisy sample": (*noisy_sample(), 0.3)}
LN_LAMBDAS = range(-35, 6)
PRICE = 0.00005
X_NEW = unseen_points()[0]
EXACT, TAMED = (weights(X, Y, 9, ridge).astype(float) for ridge in (0, PRICE))


def miss(w, x, y):
    return rms(y - np.polyval(w[::-1], x))


def distance(w):
    return miss(w, X_NEW, np.sin(2 * np.pi * X_NEW))


@cache
def sweep(name):
    """Weights, training RMSE and test RMSE, each by ln λ."""
    x, y, noise = SOURCES[name]
    # A 24-bit λ keeps the fractions short, and is within 1e-7 of the lesson's.
    prices = {ln: float(np.float32(np.exp(ln))) for ln in LN_LAMBDAS}
    path = {ln: weights(x, y, 9, price).astype(float) for ln, price in prices.items()}
    new = unseen_points(noise)
    return path, *({ln: miss(w, *at) for ln, w in path.items()} for at in ((x, y), new))


def test_numbers():
    plain, ridge = {}, {}
    for name, (x, y, _) in SOURCES.items():
        plain[name] = [distance(weights(x, y, n).astype(float)) for n in range(10)]
        ridge[name] = min(map(distance, sweep(name)[0].values()))
    assert_says(
        "06",
        row("$w_j$", EXACT, 0),
        row("nudged", weights(X, Y + 0.1 * (np.arange(9) == 4), 9), 0),
        row("$w_j$", TAMED, 1),
        f"largest weight has size {np.abs(EXACT).max():,.0f}",
        f"Its size is only {np.abs(TAMED).max():.1f}.",
        rf"\ln\lambda \approx {np.log(PRICE):.0f}$",
        row("degree 9, smallest weights", [d[9] for d in plain.values()]),
        row("best degree", map(min, plain.values())),
        row("degree 9, best λ", ridge.values()),
        f"it reaches {ridge['table']:.3f}, and plain degree {np.argmin(plain['table'])} "
        f"does better with {min(plain['table']):.3f}",
        f"about {float(weights(2016 + 8 * X, Y, 3)[0]) / 1e6:.0f} million",
    )
    assert min(plain["table"]) < ridge["table"] < plain["table"][9]
    assert ridge["noisy sample"] == pytest.approx(min(plain["noisy sample"]), rel=0.02)
    assert distance(TAMED) < distance(EXACT) and 0 < miss(TAMED, X, Y) < 0.1


def test_one_weight_keeps_its_share():
    s, slopes = X @ X, np.linspace(-1, 1, 20001)
    penalised = ((Y - slopes[:, None] * X) ** 2).sum(axis=1) + 2 * slopes**2
    assert slopes[penalised.argmin()] == pytest.approx(s / (s + 2) * (X @ Y) / s, abs=1e-4)


def test_every_step_from_the_answer_goes_uphill_by_the_stated_amount():
    powers = np.vander(X, 10, increasing=True)

    def penalised(w):
        return np.sum((Y - powers @ w) ** 2) + PRICE * w @ w

    for d in np.random.default_rng(0).standard_normal((5, 10)):
        rise = np.sum((powers @ d) ** 2) + PRICE * d @ d
        assert penalised(TAMED + d) - penalised(TAMED) == pytest.approx(rise, rel=1e-9)


def test_the_smallest_weights_are_the_limit():
    assert sweep("table")[0][-35] == pytest.approx(EXACT, rel=1e-3)
    assert weights([2], [5], 1, 1e-9).astype(float) == pytest.approx([1, 2])


@pytest.mark.parametrize("ln_lambda", [-5, 0, 4])
def test_the_rings_are_contours_round_the_bottom(ran, ln_lambda):
    trough, _ = ran("06")[1].values()
    with trough.layers.drawn({"ln_lambda": ln_lambda}):
        rings, bottom = (line.get_xydata() for line in trough.layers.axes[1].lines[-2:])
    w = np.vstack([bottom, rings[np.isfinite(rings[:, 0])]])
    height = (5 - w @ [1, 2]) ** 2 + np.exp(ln_lambda) * np.sum(w**2, axis=1)
    assert np.unique((height[1:] - height[0]).round(6)).tolist() == [0.25, 1, 4, 16]


def test_five_axes_are_kept_one_halved_and_three_dropped(ran):
    powers = np.vander(X, 10, increasing=True)
    axes = np.linalg.svd(powers)[2][:9]
    kept = (axes @ TAMED) / (axes @ EXACT)
    assert ran("06")[0]["kept"] == pytest.approx(kept, abs=1e-6)
    assert kept.round(1).tolist() == [1] * 5 + [0.5] + [0] * 3
    huge = axes[6:].T @ axes[6:] @ EXACT
    assert np.linalg.norm(huge) > 0.999 * np.linalg.norm(EXACT)
    assert np.sum((powers @ huge) ** 2) < 0.01 * np.sum(Y**2)


@pytest.mark.parametrize("name", SOURCES)
def test_the_sweep(ran, name):
    path, train, test = (list(by_ln.values()) for by_ln in sweep(name))
    _, shown_train, shown_test = ran("06")[0]["results"][name]
    assert shown_train == pytest.approx(train, abs=1e-6)
    assert shown_test == pytest.approx(test, abs=1e-6)
    assert np.all(np.diff(np.linalg.norm(path, axis=1)) < 0) and np.all(np.diff(train) > 0)
    assert -15 < LN_LAMBDAS[np.argmin(test)] < -5
    assert min(train[35], test[35]) > 1.3 * min(test)  # ln λ = 0 underfits


def test_the_hints_point_at_counterexamples():
    path, _, test = sweep("table")
    assert abs(path[-20][9]) > 10 * abs(path[-22][9])
    assert test[-24] < test[-21] > test[-10]
    forecast = curve([0, 1, 2, 3], [20, 22, 21, 25], 1, [4], ridge=1e12)[0]
    assert check("ridge_limit", forecast)


def test_years_flatten_the_ridge_cubic_alone():
    years, cubic = 2016 + 8 * X, curve(X, Y, 3, X)
    assert curve(years, Y, 3, years) == pytest.approx(cubic)
    assert curve(X, Y, 3, X, 1e-8) == pytest.approx(cubic, abs=1e-4)
    assert curve(years, Y, 3, years, 1e-8) == pytest.approx(curve(X, Y, 1, X), abs=0.01)
