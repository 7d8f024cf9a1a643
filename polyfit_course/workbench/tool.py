"""Answer each request from the page: load a file, choose columns, predict, download."""

import csv
from io import StringIO
from pathlib import PurePath
from typing import Any

import numpy as np
from ipywidgets import IntSlider, VBox
from numpy.typing import ArrayLike

from polyfit_helpers.live import LiveFigure
from polyfit_helpers.plots import show

from ..reading import Table, read_table
from . import figure, predictions
from .formula import formula
from .panels import Form, Results, Upload
from .study import Rule, Study, examine, remarks

PREVIEW = 3  # points shown as they were read
NO_CURVE = "There is no curve yet. Load a file and choose two columns."


class Workbench:
    """The tool's state. Each step builds on the one before: table, study, live figure."""

    def __init__(self, suggest: Rule, at: str = "") -> None:
        self.suggest, self.at, self.upload = suggest, at, Upload()
        self.name, self.names, self.columns = "", tuple[str, ...](), list[int]()
        self.table: Table | None = None
        self.study: Study | None = None
        self.live: LiveFigure | None = None
        self.form, self.results, self.frame = Form(), Results(), VBox()
        self.widget = VBox([self.form, self.frame, self.results]).add_class("polyfit-workbench")
        for panel in self.form, self.results:
            panel.on_msg(self.answer)

    def answer(self, _: Any, request: dict[str, Any], buffers: list[Any]) -> None:
        """Do what the page asks. Whatever happens, the page hears of it."""
        problem = ""
        try:
            match request:
                case {"upload": name, "start": start, "size": size}:
                    self._forget(name)
                    if (data := self.upload.add(b"".join(buffers), start, size)) is None:
                        return
                    self._load(data)
                case {"path": path}:
                    self._forget(PurePath(path.strip(' "')).name)
                    self._load(path)
                case {"columns": columns}:
                    self._choose(columns)
                case {"at": at}:
                    self.at = at
                    self._draw(self.live.values()["degree"] if self.live else None)
                case {"download": kind}:
                    return self._download(kind)
        except (ValueError, OSError) as error:
            problem = str(error)
        except Exception as error:  # Jupyter would only write this to its log
            self._show_form(f"The tool failed. {type(error).__name__}: {error}")
            raise
        self._show_form(problem)

    def close(self) -> None:
        """Close the widgets, which ipywidgets would otherwise keep for ever."""
        self._forget("")
        for widget in self.form, self.results, self.frame, self.widget:
            widget.layout.close()
            widget.close()

    def _forget(self, name: str) -> None:
        """Nothing of the last file may stay on show under the name of the next."""
        self.name, self.table, self.study = name, None, None
        self._replace(None)

    def _load(self, source: Any) -> None:
        self.table = table = read_table(source)
        # A mended file, or next week's, keeps the choices that were made for the last.
        if table.names != self.names or not set(self.columns) <= set(table.usable):
            self.at = "" if self.names else self.at
            self.names, self.columns = table.names, list(table.usable[:2])
        self._choose(self.columns)

    def _choose(self, columns: list[int]) -> None:
        if self.table is None:
            raise ValueError("Load a file first.")
        if columns[0] == columns[1]:  # picking the other's column swaps the two
            columns = self.columns[::-1]
        self.at = self.at if columns[0] == self.columns[0] else ""
        self.columns, self.study = columns, None
        self.study = examine(self.table.points(*columns), self.suggest)
        self._draw(None)

    def _draw(self, degree: int | None) -> None:
        if (study := self.study) is None:
            raise ValueError(NO_CURVE)
        self.asked = predictions.read_asked(study, "")
        try:
            self.asked = predictions.read_asked(study, self.at)
        finally:  # a slip in where to predict must not cost the figure
            degree = study.suggested if degree is None else degree
            slider = IntSlider(degree, 0, len(study.fits) - 1, description="Degree n")
            fig, draw = figure.build(study, self.asked.x)
            self._replace(LiveFigure(fig, draw, {"degree": slider}, figure.ALT))
            slider.observe(self._show_results, "value")

    def _replace(self, live: LiveFigure | None) -> None:
        old, self.live = self.live, live
        self.frame.children = [live.widget] if live else []
        self._show_results()
        if old:
            old.close()

    def _show_form(self, problem: str) -> None:
        if self.study is None:
            self._replace(None)
        options = [[i, self.names[i]] for i in self.table.usable] if self.table else []
        read, advice = "", ""
        if self.study:
            points, (low, high) = self.study.points, self.study.span
            first = zip(points.x[:PREVIEW], points.y[:PREVIEW])
            pairs = ", ".join(f"({x:.12g}, {y:.12g})" for x, y in first)
            read = f"{points} They start {pairs}. x runs from {low:.12g} to {high:.12g}."
            advice = " ".join(remarks(self.study))
        self.form.view = {
            "name": self.name,
            "problem": problem,
            "at": self.at,
            "options": options,
            "columns": self.columns,
            "read": read,
            "advice": advice,
            "answers": self.form.view.get("answers", 0) + 1,  # so that a repeat is sent too
        }

    def _show_results(self, change: Any = None) -> None:
        if not (self.study and self.live):
            self.results.view = {}
            return
        degree = self.live.values()["degree"]
        found = formula(self.study, degree, self.asked.x)
        caution = f"Rounding puts this formula off by up to {found.miss:.1g}. Use the CSV."
        self.results.view = {
            "python": "y = " + found.text("x", "**"),
            "sheet": "=" + found.text("A2", "^").replace(" ", ""),
            "caution": caution if found.miss else "",
            "rows": predictions.rows(self.study, degree, self.asked),
        }

    def _download(self, kind: str) -> None:
        """The browser saves the file, and turns the SVG into a PNG in its own fonts."""
        if not (self.study and self.live):
            raise ValueError(NO_CURVE)
        degree = self.live.values()["degree"]
        if kind == "csv":
            data = predictions.as_csv(self.study, degree, self.asked)
        else:
            data = figure.as_svg(self.live)
        name = f"{PurePath(self.name).stem}-degree-{degree}.{kind}"
        self.results.send({"name": name, "kind": kind}, [data])


opened: list[Workbench] = []


def workbench(example: dict[str, ArrayLike], suggest: Rule, at: str = "") -> None:
    """Show the tool. It replaces any that was opened before in this kernel.

    Parameters
    ----------
    example
        The columns that it opens on, by name.
    suggest
        Picks a degree, given the leave-one-out RMSE of degrees 0, 1, 2, … and the number
        of points.
    at
        Where to predict at first, as it would be typed.
    """
    while opened:
        opened.pop().close()
    opened.append(tool := Workbench(suggest, at))
    file = StringIO()
    csv.writer(file).writerows([list(example), *zip(*map(np.asarray, example.values()))])
    data = file.getvalue().encode()
    tool.answer(None, {"upload": "example", "start": 0, "size": len(data)}, [data])
    if tool.live is None:
        raise ValueError(tool.form.view["problem"])
    with tool.live.layers.drawn(tool.live.values()):
        show(tool.live.layers.fig, figure.ALT, tool.widget._repr_mimebundle_())
