"""Lesson 01's numbers and claims, in exact fractions."""

import pytest

from polyfit_helpers.data import line_table

from ..exact import fractions
from ..text import assert_says, row

X, Y = map(fractions, line_table())
BEST = X @ Y / (X @ X)


def error(a):
    return float((Y - a * X) @ (Y - a * X))


def test_numbers():
    assert_says(
        "01",
        row("residual", Y - X),
        f"E(1) = {error(1):.4f}",
        f"E(a) = {float(X @ X):.4f} a² − 2 · {float(X @ Y):.5f} a + {float(Y @ Y):.6f}",
        f"The best slope is {float(BEST):.4f}, with $E = {error(BEST):.4f}$",
        f"against the truth's {error(1):.4f}",
        f"the point at $x = {float(X[abs(Y - X).argmax()])}$ costs",
    )


def test_claims():
    assert sum(Y - sum(Y) / len(Y)) == 0
    assert all(Y[-3:] > X[-3:]) and BEST > 1
    assert X[:-3] @ Y[:-3] / (X[:-3] @ X[:-3]) < 1  # without the last three, no lift
    assert X[0] == 0  # the square that never changes


def test_the_squares_add_up_to_the_error(ran):
    (figure,) = ran("01")[1].values()
    with figure.layers.drawn({"a": 0.6}):
        squares = figure.layers.axes[0].patches
        assert sum(s.get_width() * s.get_height() for s in squares) == pytest.approx(error(0.6))
