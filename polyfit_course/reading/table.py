"""Read a file's table, and take two of its columns as points."""

import re
from dataclasses import dataclass
from datetime import datetime
from itertools import filterfalse, islice
from typing import Any

import numpy as np

from polyfit_course.reading.bulk import find_text_table
from polyfit_course.reading.cells import (
    MOMENT,
    BadCell,
    is_like_value,
    is_missing,
    quote,
)
from polyfit_course.reading.dates import read_dates
from polyfit_course.reading.layout import Layout, NoTable, find_table
from polyfit_course.reading.numeric import decimal_mark, read_numbers
from polyfit_course.reading.source import fetch
from polyfit_course.reading.text import decode
from polyfit_course.reading.workbook import SIGNATURES, read_sheets


@dataclass(frozen=True, eq=False, repr=False)
class Points:
    """The points of a file, in the file's order.

    Attributes
    ----------
    x, y : ndarray
        Finite floats.
    x_name, y_name : str
        The columns' names, with the unit if the file gives one.
    left_out : tuple of int
        Numbers of the lines that were left out for a missing x or y.
    origin : datetime or None
        The moment at which x is 0, if x was dates.
    note : str
        Which sheet was read, and what was skipped below the table.
    """

    x: np.ndarray
    y: np.ndarray
    x_name: str
    y_name: str
    left_out: tuple[int, ...] = ()
    origin: datetime | None = None
    note: str = ""

    def __repr__(self) -> str:
        count, gaps = len(self.x), len(self.left_out)
        lines = ", ".join(map(str, self.left_out[:5])) + ", …" * (gaps > 5)
        left_out = "No rows were left out."
        if gaps:
            s = "s" * (gaps > 1)
            left_out = f"Left out {gaps:,} row{s} with a missing x or y (line{s} {lines})."
        names = f"x is {quote(self.x_name)} and y is {quote(self.y_name)}"
        return f"Read {count:,} point{'s' * (count != 1)}{self.note}: {names}. {left_out}"


class Table:
    """The columns of a file, as `read_table` finds them.

    Attributes
    ----------
    names : tuple of str
        The name of every column: "column 1", "column 2", … where the file gives none.
    usable : tuple of int
        Positions, from 0, of the columns of numbers or dates, with or without typos.
        The first two are the default x and y.
    """

    def __init__(self, layout: Layout, sheet: str = "") -> None:
        names, self._columns, self._lines, self._delimiter, self._place, footer = layout
        self._sheet = f" on sheet {quote(sheet)}" if sheet else ""
        self._note = self._sheet + " with no header" * (not any(names))
        self._note += f", ignoring {self._place} {footer} and below" if footer else ""
        self._columns = list(map(_spell_out_dates, names, self._columns))
        self._kinds = [_kind(cells) for cells in self._columns]
        self._marks = [
            decimal_mark(cells) if kind == "number" else ""
            for cells, kind in zip(self._columns, self._kinds)
        ]
        self.names = tuple(name or f"column {i + 1}" for i, name in enumerate(names))
        usable = [i for i, kind in enumerate(self._kinds) if kind != "text"]
        if len(usable) < 2:
            raise NoTable
        for i in range(1, len(names)):
            if self._kinds[i - 1 : i + 1] == ["date", "time"] and len(usable) > 2:
                self._columns[i - 1] = list(map(_stamp, *self._columns[i - 1 : i + 1]))
                usable.remove(i)
        if len(usable) > 2 and usable[0] == 0 and _is_index(names, self._columns[0]):
            usable.remove(0)
        self.usable = tuple(usable)

    def __repr__(self) -> str:
        return f"A table of {len(self._lines):,} rows{self._note}. {self._listing()}"

    def points(self, x: str | int | None = None, y: str | int | None = None) -> Points:
        """Take two columns as points. `read_points` describes `x` and `y`."""
        chosen = [None if column is None else self._find(column) for column in (x, y)]
        spare = (i for i in self.usable if i not in chosen)
        across, up = [next(spare) if i is None else i for i in chosen]
        (xs, x_name, origin), (ys, y_name, _) = self._read(across), self._read(up)
        gaps = np.isnan(xs) | np.isnan(ys)
        if gaps.all():
            both = f"{quote(x_name)} and {quote(y_name)}"
            raise ValueError(f"No row has both {both}. Choose other columns.")
        left_out = tuple(self._lines[i] for i in np.flatnonzero(gaps))
        return Points(xs[~gaps], ys[~gaps], x_name, y_name, left_out, origin, self._note)

    def _listing(self) -> str:
        names = ", ".join(map(quote, self.names[:30])) + ", …" * (len(self.names) > 30)
        return f"The columns are {names}."

    def _find(self, column: str | int) -> int:
        if isinstance(column, int | np.integer) and -len(self.names) <= column < len(
            self.names
        ):
            return int(column) % len(self.names)
        for spelling in (str, _folded, _bare):
            wanted = str(column) if spelling is str else _folded(str(column))
            found = [i for i, name in enumerate(self.names) if spelling(name) == wanted]
            if len(found) == 1:
                return found[0]
            if found:
                advice = "Choose one by its position, or rename it in the file."
                raise ValueError(
                    f"{len(found)} columns are called {quote(str(column))}. {advice}"
                )
        raise ValueError(
            f"There is no column {quote(str(column))}. {self._listing()} "
            "Choose one of these by name, or by its position counted from 0."
        )

    def _read(self, i: int) -> tuple[np.ndarray, str, datetime | None]:
        cells, name = self._columns[i], self.names[i]
        try:
            if self._kinds[i] in ("date", "time", "stamp"):
                days, earliest, origin = read_dates(cells)
                return days, f"{name} (days since {earliest})", origin
            # A workbook stores its numbers one way in every country, so they prove nothing.
            others = set(self._marks) - {""} if self._delimiter else set()
            mark = self._marks[i] or (others.pop() if len(others) == 1 else "")
            values, unit = read_numbers(cells, mark, self._delimiter)
            named = not unit or f"({unit})" in name
            return values, name if named else f"{name} ({unit})", None
        except BadCell as error:
            row, complaint = error.args
            raise ValueError(
                f"In {self._place} {self._lines[row]}{self._sheet}, {quote(cells[row])} "
                f"under {quote(name)} {complaint}, and load the file again. "
                "Or choose another column."
            ) from None


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())


def _bare(name: str) -> str:
    return _folded(re.split(r"[(\[]", name)[0])


def _kind(cells: list[str]) -> str:
    """What a column is meant to hold, whatever typos it has."""
    spread = cells[:: len(cells) // 50 + 1] + cells
    sample = [
        cell.strip() for cell in islice(filterfalse(is_missing, filter(None, spread)), 50)
    ]
    values = list(filter(is_like_value, sample))
    if not values or 4 * len(values) < len(sample):
        return "text"
    moments = [moment for cell in values if (moment := MOMENT.fullmatch(cell))]
    if 2 * len(moments) < len(values):
        return "number"
    if not any(moment["hour"] for moment in moments):
        return "date"
    return "stamp" if any(moment["day"] for moment in moments) else "time"


def _spell_out_dates(name: str, cells: list[str]) -> list[str]:
    """20240331 is a date if its column's name says so."""
    compact = re.compile(r"([12]\d{3})([01]\d)([0-3]\d)")
    if re.search(r"\bdat(e|um)\b|ymd", name.lower()) and compact.fullmatch(cells[0]):
        return [compact.sub(r"\1-\2-\3", cell) for cell in cells]
    return cells


def _stamp(day: str, time: str) -> str:
    return "" if is_missing(day) or is_missing(time) else f"{day.strip()} {time.strip()}"


def _is_index(names: list[str], cells: list[str]) -> bool:
    """pandas and R save their row numbers as a first column with no name."""
    return names[0] in ("", "Unnamed: 0") and all(names[1:]) and all(map(str.isdigit, cells))


def read_table(source: Any) -> Table:
    """Read a file once, so that columns can be chosen afterwards.

    Parameters
    ----------
    source : str, Path, bytes or ipywidgets.FileUpload
        As for `read_points`. Of a workbook, the first sheet with a table is read.

    Examples
    --------
    >>> table = read_table(b"t,note,v\\n1,ok,2.5\\n2,ok,3.5\\n")
    >>> table.names, table.usable
    (('t', 'note', 'v'), (0, 2))
    """
    data = fetch(source)
    if not data.startswith(SIGNATURES):
        return Table(find_text_table(decode(data)))
    sheets = {name: grid for name, grid in read_sheets(data).items() if grid.rows}
    for name, grid in sheets.items():
        try:
            return Table(find_table(grid), name if len(sheets) > 1 else "")
        except NoTable:
            continue
    raise NoTable


def read_points(source: Any, x: str | int | None = None, y: str | int | None = None) -> Points:
    """Read x and y from a CSV file, columns of text, or a workbook.

    Parameters
    ----------
    source : str, Path, bytes or ipywidgets.FileUpload
        A path, a file's content, an upload, the upload's `value`, or one entry of that.
    x, y : str or int, optional
        A column's name, in any letter case, or its position counted from 0.
        The default is the first two columns that hold numbers or dates.

    Raises
    ------
    ValueError
        If anything could be misread. The message names the line, the value and the fix.
    FileNotFoundError
        If there is no file at the path.

    Examples
    --------
    >>> read_points(b"t;v\\n1;2,5\\n2;\\n3;4,5\\n")
    Read 2 points: x is "t" and y is "v". Left out 1 row with a missing x or y (line 3).
    """
    return read_table(source).points(x, y)
