"""Lesson 03's numbers and claims, in exact fractions."""

import numpy as np

from polyfit_helpers.data import line_table

from ..exact import curve, weights
from ..text import assert_says, row

X, Y = line_table()
B, A = weights(X, Y, 1).astype(float)


def test_numbers():
    sx, sy, sxx, sxy = (f"{v:g}" for v in (X.sum(), Y.sum(), X @ X, X @ Y))
    determinant, line = 9 * X @ X - X.sum() ** 2, curve(X, Y, 1, X)
    typo = float(weights(X, [*Y[:-1], 10.5], 1)[1])
    assert_says(
        "03",
        rf"D = 9 \cdot {sxx} - {sx}^2 = {determinant:g}",
        rf"\frac{{9 \cdot {sxy} - {sx} \cdot {sy}}}{{{determinant:g}}} = {A:.3f}",
        rf"\frac{{{sy} - {sx}a}}{{9}} = {B:.3f}",
        f"a = {A:.3f}, b = {B:.3f}, E = {np.sum((Y - line) ** 2):.4f}",
        f"The error is {np.sum((Y - line) ** 2):.4f}",
        f"below the {Y @ Y - (X @ Y) ** 2 / (X @ X):.4f} of",
        row("$f(x)$", line),
        f"Prediction at x = 0.7: {A * 0.7 + B:.3f}",
        f"The last $y$ is {Y[-1]:.3f}",
        f"The slope leaps to {typo:.2f}",
    )


def test_the_middle_point_does_not_turn_the_line():
    slopes = [weights(X, Y + np.eye(9)[i], 1)[1] for i in (4, 8)]
    assert slopes[0] == weights(X, Y, 1)[1] < slopes[1]


def test_the_two_lines_cross_at_the_exact_solution(ran):
    (figure,) = ran("03")[1].values()
    x, y = [0, 0.2, 0.9, 1], [1, 0.4, 0.3, -0.5]
    b, a = weights(x, y, 1).astype(float)
    with figure.layers.drawn({"points": [x, y]}):
        lines = [line.get_data() for line in figure.layers.axes[1].lines]
    assert np.allclose(np.ravel(lines[2]), [a, b])
    assert np.allclose([np.polyval(np.polyfit(*line, 1), a) for line in lines[:2]], b)
