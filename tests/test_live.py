"""Live figures under the edits that students make to `draw`."""

import gc
import re
import weakref
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pytest
from ipywidgets import IntSlider
from ipywidgets.widgets.widget import _instances

from polyfit_helpers import explore, live
from polyfit_helpers.plots import plot_curve
from polyfit_helpers.tables import matrix, table

plt.switch_backend("agg")


def figure(draw):
    fig, ax = plt.subplots(figsize=(3, 2))
    ax.plot([0, 1], [0, 1], label="still")
    ax.legend()
    return live.LiveFigure(fig, draw, {"n": IntSlider(1, 0, 9)})


def move(figure, n):
    figure.controls["n"].value = n
    return figure.picture


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, n: ax.plot([0, n]),
        lambda ax, n: plt.plot([0, n]),
        lambda ax, n: ax.bar([0.5], [n / 9]),
        lambda ax, n: ax.scatter([0.5], [n / 9]),
        lambda ax, n: ax.fill_between([0, 1], 0, n / 9),
        lambda ax, n: ax.set_title(f"n = {n}", loc="left"),
        lambda ax, n: plt.suptitle(f"n = {n}"),
        lambda ax, n: (ax.plot([0, 1], label=f"n = {n}"), ax.legend()),
        lambda ax, n: (ax.plot([0, n]), ax.set(ylim=(0, 3), xlabel="x"), ax.grid(True)),
    ],
)
def test_only_the_moving_layer_changes_and_nothing_piles_up(draw):
    shown = figure(draw)
    (ax,), still = shown.layers.axes, shown.picture.still
    parts = len(ax.get_children())
    frames = [re.sub(r'(id="|#[a-z])\w+', "", move(shown, n).moving) for n in (2, 5, 2)]
    assert frames[0] == frames[2] != frames[1]
    assert shown.picture.still is still
    assert len(ax.get_children()) == parts and not ax.containers and not plt.get_fignums()


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, n: ax.set_ylim(0, n),
        lambda ax, n: plt.xlabel(f"x{n}"),
        lambda ax, n: ax.set_xticks([0, n / 9]),
        lambda ax, n: ax.grid(n > 3),
        lambda ax, n: ax.set_yscale("symlog" if n > 3 else "linear"),
        lambda ax, n: ax.lines[0].set_ydata([0, n / 9]),
        lambda ax, n: (ax.clear(), ax.plot([0, n])),
    ],
)
def test_a_change_to_the_still_part_is_drawn(draw):
    shown = figure(draw)
    assert move(shown, 2).still != move(shown, 5).still


def test_limits_come_from_the_first_frame_and_then_stay():
    shown = figure(lambda ax, n: ax.plot([0, 10 * n]))
    move(shown, 9)
    assert 10 <= shown.layers.axes[0].get_ylim()[1] < 11


def test_a_title_set_only_sometimes_goes_away_again():
    shown = figure(lambda ax, n: n == 9 and ax.set_title("<b>nine</b>"))
    assert "&lt;b&gt;nine" in move(shown, 9).moving and "nine" not in move(shown, 8).moving


def test_print_shows_under_the_figure():
    assert move(figure(lambda ax, n: print("n is", n)), 4).note == "n is 4\n"


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_an_error_shows_and_is_raised_and_the_figure_recovers(error):
    def draw(ax, n):
        ax.plot([0, n])
        if n == 0:
            raise error("oops")

    shown = figure(draw)
    with pytest.raises(error):
        move(shown, 0)
    assert f"{error.__name__}: oops" in shown.picture.note
    assert move(shown, 3).note == "" and len(shown.layers.axes[0].lines) == 1


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, n: plt.subplots(),
        lambda ax, n: ax.twinx(),
        lambda ax, n: plt.colorbar(ax.imshow([[n]])),
    ],
)
def test_new_axes_get_a_clear_message(draw):
    with pytest.raises(RuntimeError, match="Make them once, above draw"):
        figure(draw)


def test_a_plain_value_is_no_control():
    with pytest.raises(TypeError, match="n=IntSlider"):
        explore(plt.figure(), print, n=(0, 8))


def test_running_a_cell_again_lets_go_of_its_figures_and_of_no_others(monkeypatch):
    def run(cell, run, figures=1):
        request = {"metadata": {"cellId": cell}, "header": {"msg_id": run}}
        monkeypatch.setattr(live, "get_ipython", lambda: SimpleNamespace(parent_header=request))
        for _ in range(figures):
            fig, _ = plt.subplots(figsize=(2, 1))
            explore(fig, lambda ax, n: ax.plot([n]), n=IntSlider())
        return weakref.ref(fig)

    monkeypatch.setattr(live, "shown", {})
    other, first = run("a", 1), run("b", 2, figures=2)
    gc.collect()
    widgets = len(_instances)
    assert len(live.shown) == 3
    run("b", 3, figures=2)
    gc.collect()
    assert other() and not first() and len(_instances) == widgets


def test_a_curve_that_leaves_its_axes_says_how_far_it_goes():
    ax = plt.Figure().add_subplot(ylim=(-1, 1))
    plot_curve(ax, np.arange(3), np.array([0.9, 0, -0.9]))
    plot_curve(ax, np.arange(3), np.array([12345.6, 0, -3.21]))
    assert [text.get_text() for text in ax.texts] == ["↑ 12,346", "↓ −3.2"]


def test_tables_and_matrices():
    rows = {"n": [1, 2], "E": [-1e-9, 1234.5]}
    assert table(rows, 1).data.splitlines()[::2] == ["| n | 1 | 2 |", "| E | 0.0 | 1,234.5 |"]
    assert table(rows, 1, down=True).data.splitlines()[::3] == ["| n | E |", "| 2 | 1,234.5 |"]
    assert matrix([[1, -2], [3, 4]]) == r"\begin{pmatrix} 1 & -2 \\ 3 & 4 \end{pmatrix}"
