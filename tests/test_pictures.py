"""What nbval cannot see: the stored pictures, and what each live figure draws."""

from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from matplotlib import ft2font
from matplotlib.collections import Collection
from matplotlib.lines import Line2D
from matplotlib.text import Text
from PIL import Image

from polyfit_course import lessons
from polyfit_helpers.data import curve_table, line_table, noisy_sample, sample, unseen_points

from .exact import curve, quick_curve, rms, weights

X, Y = curve_table()
GRID = np.linspace(0, 1, 201)


# Lesson 10 draws rounding noise, which differs by processor.
@pytest.mark.parametrize("number", [p.name[:2] for p in lessons.paths() if p.name[:2] != "10"])
def test_stored_pictures_are_what_the_code_draws(ran, number):
    cells = lessons.code_cells(lessons.read(lessons.find(number)))
    data = [output.get("data", {}) for cell in cells for output in cell.outputs]
    stored = [b64decode(output["image/png"]) for output in data if "image/png" in output]
    for k, pair in enumerate(zip(stored, ran(number)[2], strict=True)):
        old, new = (Image.open(BytesIO(png)) for png in pair)
        if (
            old.info["Software"] != new.info["Software"]
            or ft2font.__freetype_build_type__ != "local"
        ):
            pytest.skip("the pictures were stored with another build of matplotlib")
        changed = np.abs(np.asarray(old, int) - np.asarray(new, int)).max(axis=2) > 100
        assert changed.sum() < 100, f"picture {k + 1} is out of date: refresh the lesson"


class Frame:
    """The moving part of a lesson's live figure at one setting."""

    def __init__(self, ran, number, which, **values):
        figure = list(ran(number)[1].values())[which]
        with figure.layers.drawn(values) as moving:
            self.words = " ".join(a.get_text() for a in moving if isinstance(a, Text))
            self.lines = [a.get_xydata() for a in moving if isinstance(a, Line2D)]
            self.areas = [
                a.get_paths()[0].vertices for a in moving if isinstance(a, Collection)
            ]

    def says(self, words):
        return words.replace("-", "−") in self.words.replace("-", "−")

    def passes_through(self, x, y):
        """Whether one of its lines or areas has all these points among its corners."""
        wanted = np.column_stack([np.ravel(x), np.ravel(y)])[:, None]
        shapes = self.lines + self.areas
        return any(np.isclose(wanted, s, atol=1e-6).all(2).any(1).all() for s in shapes)


def error(a, b):
    x, y = line_table()
    return np.sum((y - a * x - b) ** 2)


def test_lesson_00(ran):
    frame = Frame(ran, "00", 0, degree=4)
    assert frame.passes_through(GRID, quick_curve(*noisy_sample(), 4, GRID))


def test_lesson_01(ran):
    frame = Frame(ran, "01", 0, a=1.4)
    assert frame.passes_through(1.4, error(1.4, 0)) and frame.passes_through([0, 1], [0, 1.4])
    assert frame.says(f"{error(1.4, 0):.4f}")


def test_lesson_02(ran):
    frame = Frame(ran, "02", 0, a=1.5, b=0.2)
    assert frame.passes_through([-0.1, 2.1], [error(-0.1, 0.2), error(2.1, 0.2)])
    assert frame.passes_through([-0.8, 0.9], [error(1.5, -0.8), error(1.5, 0.9)])
    assert all(frame.passes_through(knob, error(1.5, 0.2)) for knob in (1.5, 0.2))
    assert frame.passes_through([0, 1], [0.2, 1.7])
    (b, a), (x, y) = weights(*line_table(), 1).astype(float), line_table()
    first = x @ y / (x @ x)
    walk = Frame(ran, "02", 1, rounds=1, centre=False)
    assert walk.passes_through(
        np.array([0, first, first]) - a, [-b, -b, np.mean(y - first * x) - b]
    )
    assert Frame(ran, "02", 1, rounds=1, centre=True).says(f"a = {a:.4f}, b = {y.mean():.4f}")


def test_lesson_04(ran):
    frame = Frame(ran, "04", 0, degree=6)
    assert frame.passes_through(range(7), weights(X, Y, 6).astype(float))
    assert frame.passes_through(GRID, quick_curve(X, Y, 6, GRID))
    y = Y[::-1] ** 2
    frame = Frame(ran, "04", 1, points=[X, y])
    assert all(frame.passes_through(GRID, quick_curve(X, y, n, GRID)) for n in (3, 8))
    assert frame.says(f"E = {9 * rms(y - curve(X, y, 3, X)) ** 2:.3f} at degree 3, 0.000")


def scores(x, y, degree, noise, ridge=0):
    x_new, y_new = unseen_points(noise)
    train, test = (quick_curve(x, y, degree, at, ridge) for at in (x, x_new))
    return f"training {rms(y - train):.3f}, test {rms(y_new - test):.3f}"


def test_lesson_05(ran):
    frame = Frame(ran, "05", 0, degree=7, data="noisy sample")
    assert frame.passes_through(GRID, quick_curve(*noisy_sample(), 7, GRID))
    assert frame.says(scores(*noisy_sample(), 7, 0.3))
    frame, points = Frame(ran, "05", 1, degree=4, noise=0.2, m=12, seed=3), sample(12, 0.2, 3)
    assert frame.passes_through(GRID, quick_curve(*points, 4, GRID))
    assert frame.says(scores(*points, 4, 0.2))


def test_lesson_06(ran):
    b, a = weights([2], [5], 1, np.exp(1)).astype(float)
    assert Frame(ran, "06", 0, ln_lambda=1).passes_through(b, a)
    frame = Frame(ran, "06", 1, ln_lambda=-8, data="table")
    assert frame.passes_through(range(10), weights(X, Y, 9, np.exp(-8)).astype(float))
    assert frame.says(scores(X, Y, 9, 0.1, np.exp(-8)))


def test_lesson_07(ran):
    refit = curve(np.delete(X, 2), np.delete(Y, 2), 4, X)[2]
    frame = Frame(ran, "07", 0, point=3, degree=4)
    assert frame.passes_through([X[2]] * 2, [Y[2], refit]) and frame.passes_through(
        3, Y[2] - refit
    )
    x, y = sample(12, 0.1, 5)
    loop = [
        rms([y[i] - quick_curve(np.delete(x, i), np.delete(y, i), n, x[i]) for i in range(12)])
        for n in range(8)
    ]
    frame = Frame(ran, "07", 1, m=12, seed=5)
    assert frame.passes_through(range(8), loop) and frame.says(f"chooses {np.argmin(loop)}")


def test_lesson_08(ran):
    at = (np.arange(200) + 0.5) / 200
    variance = 0.2**2 * sum(rms(quick_curve(X, unit, 4, at)) ** 2 for unit in np.eye(9))
    bias = rms(quick_curve(X, np.sin(2 * np.pi * X), 4, at) - np.sin(2 * np.pi * at))
    frame = Frame(ran, "08", 0, degree=4, noise=0.2)
    assert frame.passes_through(4, variance) and frame.passes_through(
        4, bias**2 + variance + 0.04
    )
    distance = rms(quick_curve(*sample(15, 0.1, 2), 6, at) - np.sin(2 * np.pi * at))
    assert Frame(ran, "08", 1, degree=6, seed=2).passes_through(6, distance)


def test_lesson_09(ran):
    at = np.array([0, 0.5, 1.25])
    A, phi = np.vander(X, 4), np.vander(at, 4)
    sd = np.sqrt(np.diag(phi @ np.linalg.solve(100 * A.T @ A + 0.5 * np.eye(4), phi.T)) + 0.01)
    mean, frame = curve(X, Y, 3, at, 0.005), Frame(ran, "09", 0, seen=9, degree=3, alpha=0.5)
    assert all(frame.passes_through(at, mean + k * sd) for k in (-1.96, 0, 1.96))


def test_lesson_10(ran):
    frame = Frame(ran, "10", 0, first=100, degree=3, method="solve")
    assert frame.passes_through(8 * X, curve(X, Y, 3, X))
    digits = ran("10")[0]["scores"]["solve", 100, 3]  # held to bounds with the lesson's claims
    assert frame.passes_through(digits[0], 0.84) and frame.passes_through(digits[1], 1.16)


def test_lesson_11(ran):
    lesson = ran("11")[0]
    forecast = curve(lesson["year"][:10], lesson["people"][:10], 4, [2020])
    assert Frame(ran, "11", 0, degree=4, last=1990).passes_through(2020, forecast)
