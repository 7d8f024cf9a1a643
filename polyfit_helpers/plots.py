"""One look for the whole course. Importing this module switches it on.

The colours are Okabe and Ito's, which colour-blind readers can tell apart. Each role also
has its own dash or marker, for greyscale. Use one as in `ax.plot(x, y, **DATA)`.
"""

from io import BytesIO
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .inputs import Array
from .tables import number

Style = dict[str, Any]
DATA: Style = {"color": "black", "marker": "o", "linestyle": "none", "zorder": 3}
TRUTH: Style = {"color": "#009E73", "linestyle": "--"}
FIT: Style = {"color": "#0072B2", "linewidth": 2.5}
RIVAL: Style = {"color": "#CC79A7", "linestyle": "-."}  # a second fit, beside FIT
RESIDUAL: Style = {"color": "#E69F00"}
TRAIN: Style = {"color": "#555555", "marker": "o", "markerfacecolor": "white"}
TEST: Style = {"color": "#D55E00", "marker": "s"}
HELD_OUT: Style = {"color": "#7B3294", "marker": "^", "linestyle": "--"}
SCORE: Style = {"color": "#333333"}  # the error E as a function of a weight
CONTOURS: Style = {"colors": "#777777", "linewidths": 1}
GUIDE: Style = {"color": "#777777", "linestyle": ":", "linewidth": 1.5}
HERE: Style = {
    "color": "#0072B2",
    "marker": "D",
    "markersize": 9,
    "linestyle": "none",
    "zorder": 4,
}

plt.style.use(
    {
        "figure.figsize": (9, 3.6),
        "figure.constrained_layout.use": True,
        "font.size": 13,
        "axes.titlesize": 14,
        "axes.titley": 1.0,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "lines.linewidth": 2,
        "lines.markersize": 7,
        "legend.frameon": False,
        "svg.fonttype": "none",  # the browser sets moving text: faster, and in any script
    }
)


def legend(fig: Figure, entries: dict[str, Style]) -> None:
    """A legend under the figure, where no curve can cross it: `{"data": DATA, …}`."""
    lines = [Line2D([], [], **style) for style in entries.values()]
    fig.legend(lines, entries, loc="outside lower center", ncols=len(entries))


def plot_curve(ax: Axes, x: Array, y: Array, **style: Any) -> None:
    """Plot a curve on axes with set limits. Where it leaves them, say how far it goes."""
    ax.plot(x, y, **style)
    (low, high), box = ax.get_ylim(), {"color": "white", "pad": 1}
    for i, arrow, height in (y.argmax(), "↑", 0.94), (y.argmin(), "↓", 0.06):
        if (y[i] > high) if arrow == "↑" else (y[i] < low):
            side = "left" if x[i] < x.mean() else "right"
            label = f"{arrow} {number(y[i], 1 if abs(y[i]) < 100 else 0)}"
            where: Style = {"transform": ax.get_xaxis_transform(), "ha": side, "va": "center"}
            ax.text(x[i], height, label, color=style.get("color"), bbox=box, **where)


def png(fig: Figure) -> bytes:
    """The figure at twice the size at which it is shown, to be sharp on any screen."""
    file = BytesIO()
    fig.savefig(file, format="png", dpi=200)
    return file.getvalue()


def show(fig: Figure, alt: str, live: dict[str, Any] | None = None) -> None:
    """Like `plt.show()`, with a description for readers who cannot see the picture.

    Where a widget can run, it shows in place of the picture: `live` is its output.
    """
    plt.close(fig)
    data = {**(live or {}), "image/png": png(fig), "text/plain": alt}
    size = {"alt": alt, "width": round(100 * fig.get_figwidth())}
    display(data, metadata={"image/png": size}, raw=True)
