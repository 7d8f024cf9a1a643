"""Live figures: controls above a picture that follows them."""

from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from anywidget import AnyWidget
from IPython import get_ipython
from ipywidgets import Box, Layout, ValueWidget, VBox, Widget
from matplotlib.figure import Figure
from traitlets import Bytes, Unicode

from .drag import DraggablePoints
from .layers import Layers
from .plots import show


class Picture(AnyWidget):
    """The two layers, one on top of the other, and under them what `draw` printed."""

    # As text: given a path, anywidget would hold on to every picture for ever.
    _esm = Path(__file__).with_name("picture.js").read_text()
    _css = Path(__file__).with_name("live.css").read_text()
    still = Bytes().tag(sync=True)
    moving = Unicode().tag(sync=True)
    alt = Unicode().tag(sync=True)
    note = Unicode().tag(sync=True)


class LiveFigure:
    """What `explore` shows. `widget` holds it all, and `close` lets go of it."""

    def __init__(
        self, fig: Figure, draw: Callable[..., Any], controls: dict[str, Any], alt: str = ""
    ) -> None:
        plt.close(fig)
        for name, control in controls.items():
            if not isinstance(control, ValueWidget):
                raise TypeError(f"{name} must be a control, such as {name}=IntSlider(3, 0, 8).")
            control.description = getattr(control, "description", "") or name
        self.controls, self.layers = controls, Layers(fig, draw)
        with redirect_stdout(StringIO()):
            self.layers.settle(self.values())
        self.picture = Picture(alt=alt)
        self.handles = [c for c in controls.values() if isinstance(c, DraggablePoints)]
        above = Box([c for c in controls.values() if c not in self.handles])
        self.widget = VBox(
            [above.add_class("polyfit-controls"), Box([self.picture, *self.handles])],
            layout=Layout(max_width=f"{100 * fig.get_figwidth():.0f}px"),
        ).add_class("polyfit-live")
        self.update()
        for control in controls.values():
            control.observe(self.update, "value")

    def values(self) -> dict[str, Any]:
        """Where the controls stand now."""
        return {name: control.value for name, control in self.controls.items()}

    def update(self, change: Any = None) -> None:
        """Draw the frame for the controls' values."""
        printed = StringIO()
        with self.picture.hold_sync():
            try:
                with redirect_stdout(printed):
                    self.picture.moving = self.layers.frame(self.values())
                self.picture.still = self.layers.still
                for handles in self.handles:
                    handles.align()
            except BaseException as error:  # Jupyter would only write this to its log
                printed.write(f"The picture is out of date. {type(error).__name__}: {error}")
                raise
            finally:
                self.picture.note = printed.getvalue()

    def close(self) -> None:
        """Close the widgets, which ipywidgets would otherwise keep for ever."""
        _close(self.widget)


def _close(widget: Widget) -> None:
    owned = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in filter(None, [*getattr(widget, "children", []), *owned]):
        _close(part)
    widget.close()


# Every figure on show, with the cell that made it and which run of that cell.
shown: dict[LiveFigure, tuple[Any, Any]] = {}


def explore(fig: Figure, draw: Callable[..., Any], alt: str = "", **controls: Any) -> None:
    """Show `fig`, and call `draw(*axes, **values)` whenever a control moves.

    `fig` holds all that stays still, and `draw` adds all that moves. Each control is a
    widget, named after the argument that gets its value. `alt` describes the picture.
    """
    request = getattr(get_ipython(), "parent_header", {})
    cell = request.get("metadata", {}).get("cellId", draw)
    run = request.get("header", {}).get("msg_id")
    for old, (old_cell, old_run) in list(shown.items()):
        if old_cell == cell and old_run != run:
            del shown[old]
            old.close()
    live = LiveFigure(fig, draw, controls, alt or "A figure that follows its controls.")
    shown[live] = cell, run
    with redirect_stdout(StringIO()), live.layers.drawn(live.values()):
        show(fig, live.picture.alt, live.widget._repr_mimebundle_())
