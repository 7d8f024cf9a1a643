"""Lesson 02's numbers and claims, in exact fractions."""

from itertools import count

import numpy as np
import pytest

from polyfit_helpers.data import line_table

from ..exact import fractions, weights
from ..text import assert_says

X, Y = map(fractions, line_table())


def rounds_needed(x):
    (best_b, best_a), b = weights(x, Y, 1), 0
    for rounds in count(1):
        a = x @ (Y - b) / (x @ x)
        b = sum(Y - a * x) / len(x)
        if max(abs(a - best_a), abs(b - best_b)) < 0.001:
            return rounds


def test_numbers():
    assert_says(
        "02",
        f"the best b is {float(sum(Y - X) / 9):.3f}",
        f"Rounds needed: {rounds_needed(X)} ",
        f"It takes {rounds_needed(X)} rounds",
        f"after centring: {rounds_needed(X - sum(X) / 9)}",
    )


def test_the_walk_never_climbs_and_centring_keeps_the_slope(ran):
    lesson = ran("02")[0]
    stops = lesson["walk"](lesson["x"], 15)
    errors = [float(sum((Y - a * X - b) ** 2)) for a, b in stops]
    assert np.all(np.diff(errors) < 0)
    assert [lesson["error"](a, b) for a, b in stops] == pytest.approx(errors)
    wanted = [float(weights(X, Y, 1)[1]), float(sum(Y) / 9)]
    assert lesson["walk"](lesson["centred"], 1)[-1] == pytest.approx(wanted)


def test_the_sliders_can_get_the_error_below_a_tenth(ran):
    a, b = next(iter(ran("02")[1].values())).controls.values()
    stops = [np.arange(c.min, c.max, c.step) for c in (a, b)]
    assert min(sum((Y - u * X - v) ** 2) for u in stops[0] for v in stops[1]) < 0.1


def test_the_three_shapes_are_what_their_titles_say(ran):
    for ax in ran("02")[0]["shapes"]:
        k, name = ax.get_title().removeprefix("k = ").split(": ")
        lowest = np.linalg.eigvalsh([[2, float(k)], [float(k), 2]])[0].round(9)
        assert name == {1: "bowl", 0: "trough", -1: "saddle"}[np.sign(lowest)]
