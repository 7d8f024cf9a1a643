"""Lesson 10's numbers and claims, against exact fractions.

Rounding noise differs by processor and numpy version, so claims about it are held as bounds.
"""

import inspect
from fractions import Fraction

import numpy as np
import pytest

from polyfit_course import check
from polyfit_helpers import basis, fitting
from polyfit_helpers.data import curve_table, noisy_sample, unseen_points

from ..exact import curve, fractions, powers, quick_curve, rms, solve, weights
from ..text import assert_says, row

X, Y = curve_table()
YEARS = np.arange(2016.0, 2025.0)
DEGREES = range(1, 9)
TERMS = weights(YEARS, Y, 3) * powers([2021], 3)[0]


def says(*phrases):
    assert_says("10", *phrases, every_decimal=False)


def condition(x, degree):
    """κ(X). The inverse is exact, and a largest stretch is safe to take in floats."""
    gram = powers(x, degree).T @ powers(x, degree)
    inverse = np.array([solve(gram, fractions(unit)) for unit in np.eye(degree + 1)])
    return np.sqrt(np.prod([np.linalg.norm(A.astype(float), 2) for A in (gram, inverse)]))


@pytest.fixture
def lesson(ran):
    return ran("10")[0]


def test_lstsq_loses_the_cubic_on_the_years_and_does_as_well_as_a_parabola(lesson):
    cubic, parabola = (rms(Y - curve(YEARS, Y, n, YEARS)) for n in (3, 2))
    assert np.array_equal(curve(YEARS, Y, 3, YEARS), curve(X, Y, 3, X))
    assert rms(Y - lesson["X_years"] @ lesson["w_years"]) == pytest.approx(parabola, abs=1e-4)
    assert_says(
        "10",
        f"same RMSE of {cubic:.3f}. So {parabola:.3f} is not the least",
        f"training RMSE on the years: {cubic:.3f}",
        f"years: rank 3 of 4, training RMSE {parabola:.3f}",
        f"t: rank 4 of 4, training RMSE {cubic:.3f}",
        f"κ(Q) = 1.000, training RMSE {cubic:.3f}",
        "The same columns as in fit: True",
    )


def test_the_determinant_cancels():
    a, b = 10**8, 10**8 + 1
    terms = 2 * (a**2 + b**2), (a + b) ** 2
    assert len(str(terms[0])) == 17 and float(terms[0]) == float(terms[1])
    says(*(f"{term:,}"[:-1] + f"**{term % 10}**" for term in terms), "whole numbers: 1")


def test_the_terms_of_the_cubic_cancel():
    says(*(f"| {float(value):,.2f} |" for value in [*TERMS, sum(TERMS)]))
    assert int(np.log10(float(max(abs(TERMS)) / abs(sum(TERMS))))) == 9
    assert all(100 < abs(term) / 10**6 < 1000 for term in TERMS)
    # No printed digit is so near a tie that rounding could tip it.
    assert all(abs(100 * v % 1 - Fraction(1, 2)) > 0.01 for v in [*TERMS, sum(TERMS)])


def test_condition_numbers():
    logs = np.log10([condition(X, n) for n in DEGREES])
    assert condition(YEARS, 3) > 1e16
    says(
        row("log₁₀ κ(X)", logs, 1),
        row("log₁₀ κ(XᵀX)", 2 * logs, 1),
        f"condition number is about {condition((YEARS - 2020) / 4, 3):.0f}.",
    )


@pytest.mark.parametrize("shift", [0, 3])
def test_kappa_is_a_contours_length_over_its_width(shift):
    x, angle = np.linspace(-1, 1, 9) + shift, np.linspace(0, np.pi, 10_001)
    radius = 1 / np.linalg.norm(np.cos(angle) + np.outer(x, np.sin(angle)), axis=0)
    assert radius.max() / radius.min() == pytest.approx(condition(x, 1), rel=1e-4)


def test_the_referee_is_exact(lesson):
    for x, degree in (X, 8), (YEARS, 3), (YEARS, 8):
        wanted = weights(x, Y, degree).astype(float)
        assert np.array_equal(lesson["exact_weights"](x, Y, degree), wanted)
    for n in DEGREES:
        wanted = curve(X, Y, n, lesson["grid"])
        assert np.linalg.norm(lesson["exact_curves"][n] - wanted) < 1e-14 * np.linalg.norm(
            wanted
        )


def test_correct_digits(lesson):
    count, exact = lesson["correct_digits"], np.array([3.0, -4.0])
    assert [count(exact * k, exact) for k in (1, 1.001, 50)] == pytest.approx([16, 3, 0])


def test_the_methods_keep_to_the_rule(lesson):
    digits = {name: np.array(values) for name, values in lesson["digits"].items()}
    lost = lesson["at_risk"]
    assert np.all(digits["lstsq"] > 16 - lost - 1)
    for name in "inverse", "solve":
        assert np.all(digits[name] > 16 - 2 * lost - 1)
        assert digits["lstsq"][-1] > digits[name][-1] + 3
    assert abs(np.mean(digits["solve"] - digits["inverse"])) < 1
    assert digits["fit"].min() > 14


def test_the_things_to_try(lesson):
    scores = lesson["scores"]
    cubic = [scores["solve", first, 3][1] for first in lesson["firsts"]]
    assert np.all(np.diff(cubic) < 0) and cubic[0] > 14 and cubic[-1] < 1
    for name in "inverse", "solve", "lstsq":
        assert all(scores[name, 2016, n][0] < 1 for n in range(3, 9))
    in_weights, in_curve = scores["lstsq", 100, 4]
    assert in_weights < 0.1 and in_curve > 0.6
    assert min(min(score) for key, score in scores.items() if key[0] == "fit") > 12


def test_the_columns_of_the_years_coincide_and_those_of_t_are_alike(lesson):
    def cosines(A):
        unit = A / np.linalg.norm(A, axis=0)
        return unit.T @ unit

    of_years, of_t, of_q = map(cosines, lesson["columns"].values())
    assert of_years.min() > 0.9999 and of_t[1, 3] > 0.9
    assert of_q == pytest.approx(np.eye(4), abs=1e-14)


def test_rounded_weights_give_nonsense_at_degree_six():
    rounded = fractions(weights(YEARS, Y, 6).astype(float))
    assert rms((powers(YEARS, 6) @ rounded).astype(float) - Y) > 10
    assert fitting.fit(YEARS, Y, 6)(YEARS) == pytest.approx(curve(YEARS, Y, 6, YEARS))


def test_the_source_holds_what_the_student_is_sent_to_find(lesson):
    assert lesson["orthogonal_basis"] is basis.orthogonal_basis
    assert "c = q.dot(y)" in inspect.getsource(fitting)
    assert "need X itself" in inspect.getsource(fitting)
    assert "second pass" in inspect.getsource(basis.orthogonal_basis)


def test_overfitting_is_not_rounding():
    grid, _ = unseen_points()
    distance = rms(quick_curve(*noisy_sample(), 9, grid) - np.sin(2 * np.pi * grid))
    says(f"exact weights: {distance:.3f}", f"fit: {distance:.3f}")


def test_the_code_of_exercise_two_gets_its_hint(lesson):
    body = [
        "t = (x - x.mean()) / x.std()",
        "w = lstsq(polynomial_matrix(t, degree), y)",
        "t_new = (x_new - x_new.mean()) / x_new.std()",
        "return polynomial_matrix(t_new, degree) @ w",
    ]
    says(" ".join(body))
    variables = dict(lesson)
    exec("def buggy(x, y, x_new, degree): " + "; ".join(body), variables)
    assert variables["buggy"](YEARS, Y, YEARS, 3) == pytest.approx(curve(YEARS, Y, 3, YEARS))
    assert "their own mean" in check("centred_forecast", variables["buggy"]).message
