"""Why live figures are fast: a still PNG, drawn once, under a small SVG of what moves."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import StringIO
from typing import Any, NoReturn
from unittest.mock import patch

import matplotlib.pyplot as plt
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.text import Text

from .plots import png


def _no_new_axes(*args: Any, **kwargs: Any) -> NoReturn:
    raise RuntimeError(
        "draw() may not make a figure, axes or colour bar. "
        "Make them once, above draw(), and plot on the axes that it is given."
    )


class Layers:
    """Splits `fig` into what stays still and what `draw` adds."""

    def __init__(self, fig: Figure, draw: Callable[..., Any]) -> None:
        self.fig, self.draw = fig, draw
        self.axes = [ax for ax in fig.axes if ax.get_label() != "<colorbar>"]
        self.still, self._seen = b"", list[Any]()
        fig.set_dpi(72)  # SVG measures in points

    @contextmanager
    def drawn(self, values: dict[str, Any]) -> Iterator[list[Artist]]:
        """Call `draw`, hand over all that moves, and take it away again."""
        fig, before = self.fig, set(self._parts())
        titles = {title: title.get_text() for title in self._titles()}
        legends = {ax: ax.get_legend() for ax in self.axes}

        def added() -> list[Artist]:
            titles = self._titles()  # ax.clear() makes new ones, which must stay
            return [a for a in self._parts() if a not in before and a not in titles]

        try:
            for ax in self.axes:
                ax.set_prop_cycle(None)
            with (  # plt.plot and its kin draw on this figure
                patch.multiple(plt, gcf=lambda: fig, figure=_no_new_axes),
                patch.multiple(fig, add_axes=_no_new_axes, add_subplot=_no_new_axes),
            ):
                self.draw(*self.axes, **values)
            yield added() + self._titles()
        finally:
            for artist in added():
                artist.remove()
            for title, text in titles.items():
                title.set_text(text)
            for ax, legend in legends.items():
                ax.legend_ = legend
                ax.containers.clear()

    def settle(self, values: dict[str, Any]) -> None:
        """Let this frame decide the layout and any limits that were not set, for good."""
        with self.drawn(values):
            self.fig.draw_without_rendering()
        self.fig.set_layout_engine("none")
        plt.setp(self.axes, autoscale_on=False)

    def frame(self, values: dict[str, Any]) -> str:
        """The moving layer as SVG. `still` is drawn again only if `draw` changed it."""
        with self.drawn(values) as moving:
            moving = sorted((a for a in moving if a.get_visible()), key=Artist.get_zorder)
            self._update_still(moving)
            file = StringIO()
            blank = dict.fromkeys(["Creator", "Date", "Format", "Type"])
            renderer = RendererSVG(*self.fig.bbox.size, file, image_dpi=200, metadata=blank)
            for artist in moving:
                if hasattr(artist, "do_3d_projection"):
                    artist.do_3d_projection()
                artist.draw(renderer)
            renderer.finalize()
        # A <style> would apply to the whole page, and slow it. live.css has its one rule.
        return re.sub(r"(?s)^.*?(?=<svg)|<style.*?</style>", "", file.getvalue())

    def _update_still(self, moving: list[Artist]) -> None:
        skip = set(moving)
        still = [a for a in self._parts() if a not in skip]
        edited = any(a.stale for a in still if not isinstance(a, Axis))
        if edited or self._look(still) != self._seen:
            try:
                plt.setp(moving, visible=False)
                self.still = png(self.fig)
            finally:
                plt.setp(moving, visible=True)
            self._seen = self._look(still)
            for artist in still:
                artist.stale = False

    def _look(self, still: list[Artist]) -> list[Any]:
        """What shows of the still part, so that setting a limit to itself costs nothing."""
        return [(ax.viewLim.bounds, ax.axison, ax.get_facecolor()) for ax in self.axes] + [
            (
                a.get_scale(),
                a.get_label_text(),
                a.major.locator,
                a.major.formatter,
                a.get_tick_params(),
            )
            if isinstance(a, Axis)
            else a
            for a in still
        ]

    def _parts(self) -> list[Artist]:
        inside = [a for ax in self.axes for a in ax.get_children() if a is not ax.patch]
        return inside + self.fig.texts + self.fig.legends

    def _titles(self) -> list[Text]:
        texts = [(ax, a) for ax in self.axes for a in ax.get_children() if type(a) is Text]
        return [text for ax, text in texts if text not in ax.texts] + self.fig.texts
