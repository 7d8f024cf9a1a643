"""Find the table among a file's titles, units, comments and totals."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, compress, filterfalse
from operator import itemgetter
from typing import NamedTuple

from polyfit_course.reading.cells import (
    Grid,
    Row,
    is_comment,
    is_like_value,
    is_missing,
    is_value,
    is_word,
    quote,
)

LONG_ROW = 4
RULES = " \t\n\xa0-=_+"  # a row of nothing else is blank, or a ruled line
MAX_COLUMNS = 16_384
MAX_CELLS = 25_000_000
SUMMARY = re.compile(
    r"(grand |sub)?(totals?|sum|summe|gesamt|mean|average|avg|mittelwert|moyenne|median"
    r"|std|st\.? ?dev|sd|min|max|minimum|maximum|count|合計|平均)\b",
    re.IGNORECASE,
)
UNIT = re.compile(
    r"[(\[].*[)\]]|[kMGcmµμun]?(s|m|g|V|A|W|J|N|K|Hz|Pa|L|mol|Ω)([/^²³].*)?|1/\w+"
    r"|(°|deg).*|%|(sec|second|min|minute|hour|day|volt|met(er|re))s?|h|rad|ppm|dB|a\.u\."
)


class Layout(NamedTuple):
    """A table's columns, their names (empty if there is none), and its line numbers."""

    names: list[str]
    columns: list[list[str]]
    lines: list[int]
    delimiter: str
    place: str
    footer: int | None  # the line on which notes or totals start


class NoTable(ValueError):
    def __init__(self) -> None:
        super().__init__(
            "Found no two columns of numbers or dates. Put x and y side by side, "
            "one point to a row, and save the file as CSV or .xlsx."
        )


def find_table(grid: Grid) -> Layout:
    """Split the rows into what comes before the data, the data, and what comes after."""
    grid = _turned(_keep(grid, [bool("".join(r).strip(RULES)) for r in grid.rows]))
    rows, numeric = grid.rows, _numeric_columns(grid.rows)
    start = _start(rows, numeric)
    end = _end(grid, start, numeric)
    body = grid._replace(rows=rows[start:end], lines=grid.lines[start:end])
    if "#" in "".join(map(itemgetter(0), body.rows)):
        body = _keep(body, [not is_comment(row) for row in body.rows])
    lengths = Counter(map(len, body.rows))
    usual = max(lengths, key=lambda length: (lengths[length], -length))
    names = _names(rows[max(start - 3, 0) : start], numeric, usual, grid.delimiter)
    if not names and start and _is_one_column(rows[start - 1], body):
        names = list(rows[start - 1])
    width = len(names) or usual
    if width > MAX_COLUMNS or width * len(body.rows) > MAX_CELLS:
        raise ValueError(
            "The table has over 16,384 columns or 25 million cells. Save a part of it."
        )
    if set(lengths) != {width}:
        body = _squared(body, width, numeric)
    columns = [list(map(itemgetter(i), body.rows)) for i in range(width)]
    names = names or [""] * width
    used = [i for i in range(width) if names[i] or any(columns[i])]
    span = slice(used[0], used[-1] + 1)
    footer = grid.lines[end] if end < len(rows) else None
    return Layout(names[span], columns[span], body.lines, grid.delimiter, grid.place, footer)


def _keep(grid: Grid, wanted: list[bool]) -> Grid:
    if all(wanted):
        return grid
    rows, lines = list(compress(grid.rows, wanted)), list(compress(grid.lines, wanted))
    return grid._replace(rows=rows, lines=lines)


def _turned(grid: Grid) -> Grid:
    """Exactly two long rows are a row of x and a row of y."""
    rows = grid.rows
    if len(rows) != 2 or min(sum(map(is_value, row[:99])) for row in rows) < LONG_ROW:
        return grid
    if len(rows[0]) != len(rows[1]):
        raise ValueError(
            f"Line {grid.lines[0]} has {len(rows[0])} cells and line {grid.lines[1]} has "
            f"{len(rows[1])}. Give every x a y, writing NA where one is missing."
        )
    pairs = enumerate(zip(*rows), start=1)
    filled = {number: pair for number, pair in pairs if any(pair)}
    return Grid(list(filled.values()), list(filled), grid.delimiter, "column")


def _numeric_columns(rows: list[Row]) -> list[int]:
    """Positions at which a fair share of the rows have a value."""
    sample = filterfalse(is_comment, rows[:: len(rows) // 40 + 1] + rows[-3:])
    found = [[i for i, c in enumerate(row[:300]) if is_like_value(c)] for row in sample]
    # Settings above the table have one value to a line: they vote only as a last resort.
    counts = Counter(i for row in [r for r in found if len(r) > 1] or found for i in row)
    if not counts:
        raise NoTable
    return sorted(i for i in counts if 3 * counts[i] >= max(counts.values()))


def _at(row: Row, positions: list[int]) -> list[str]:
    return [row[i].strip() if i < len(row) else "" for i in positions]


def _has_data(row: Row, numeric: list[int]) -> bool:
    """Beside a word it takes a clear value: "2θ, counts" is a header, "2, abc" a typo."""
    cells = _at(row, numeric)
    if any(map(is_word, cells)):
        cells = [c for c in cells if is_like_value(c) and ("." in c or c[-1].isdigit())]
    return any(cells) and not is_comment(row)


def _start(rows: list[Row], numeric: list[int]) -> int:
    """The first row of data, even if it has a gap or a typo."""

    def starts(needed: int) -> Iterator[int]:
        for i, row in enumerate(rows):
            cells = _at(row, numeric)
            enough = sum(map(is_value, cells)) >= needed
            if enough and not is_word(cells[0]) and _has_data(row, numeric):
                yield i

    top = clean = next(chain(starts(min(2, len(numeric))), starts(1)), -1)
    if clean < 0:
        raise NoTable
    while top and _has_data(rows[top - 1], numeric):
        top -= 1
    if top and _is_header(rows[top - 1], numeric):
        return top
    if _is_numbered_header(rows[clean : clean + 2], numeric):
        return clean + 1
    # With no row of words above, a row such as "time, 10, 20" is the header.
    worded = [i for i in range(top, clean) if is_word(_at(rows[i], numeric)[0])]
    return worded[-1] + 1 if worded else top


def _is_numbered_header(rows: list[Row], numeric: list[int]) -> bool:
    """Is the first row "country, 2019, 2020", or the ", 0, 1" that pandas writes?"""
    first, second = rows[0], rows[-1]
    years = [all(re.fullmatch(r"(19|20)\d\d", c) for c in _at(r, numeric)) for r in rows]
    if years == [True, False] and any(map(is_word, first)):
        return True
    return first == ("", *map(str, range(len(first) - 1))) and second[0] == "0"


def _is_header(row: Row, numeric: list[int]) -> bool:
    """An index or a date, which come first, often have no name; the others do."""
    cells = _at(row, numeric)
    return all(cells[1:]) or sum(map(bool, cells)) > 1


def _is_one_column(title: Row, body: Grid) -> bool:
    """Under a single name, 1,5 and 2,5 may be decimals rather than pairs."""
    lone = body.delimiter == "," and len(title) == 1 and not is_comment(title)
    return lone and all(re.fullmatch(r"-?\d+(,\d+)?", ",".join(row)) for row in body.rows)


def _end(grid: Grid, start: int, numeric: list[int]) -> int:
    """The first row of the notes and totals below the data."""
    rows, end = grid.rows, len(grid.rows)
    sample_names = SUMMARY.match(" ".join(rows[start]).strip())  # SD-1, SD-2, …
    for i in range(end - 1, start, -1):
        first = _at(rows[i], numeric)[0]
        summary = SUMMARY.match(" ".join(rows[i]).strip()) and not sample_names
        note = summary or not _has_data(rows[i], numeric)
        if not note and not is_word(first):
            break
        # "Slope, 3" is a note after a blank line. Right under the data, it may be a typo.
        if grid.lines[i] > grid.lines[i - 1] + 1 or (end == i + 1 and (note or ":" in first)):
            end = i
    return end


def _names(above: list[Row], numeric: list[int], width: int, delimiter: str) -> list[str]:
    """The row above the data or, if that holds units, the one above it with them added."""
    headers: list[Row] = [(), ()]
    for row in above:
        cells = (row[0].lstrip("#") if is_comment(row) else row[0], *row[1:])
        cells = _spaced_names(cells, width) if delimiter == " " else cells
        if _is_header(cells, numeric):
            headers.append(tuple(" ".join(cell.split()) for cell in cells))
        elif not is_comment(row):
            headers.append(())
    names, last = headers[-2:]
    given = list(filterfalse(is_missing, _at(last, numeric)))
    are_units = not given or 2 * sum(bool(UNIT.fullmatch(c)) for c in given) > len(given)
    if not are_units or len(names) < max(len(last), 1) or ":" in names[0]:
        return list(last)
    units = [cell.strip("()[]-") for cell in last] + [""] * len(names)
    return [f"{n} ({unit})".strip() if unit else n for n, unit in zip(names, units)]


def _spaced_names(row: Row, width: int) -> Row:
    """Spaces also part a name from its unit, and the words of a title."""
    row = tuple(cell for cell in row if cell not in ("", "%"))
    if len(row) != width:
        row = tuple(re.findall(r"\S+(?: [(\[][^()\[\]]*[)\]])?", " ".join(row)))
    # One name too few, as R writes, must not pass for a title: _squared refuses it.
    one_short = len(row) == width - 1 and all(map(is_word, row))
    return row if len(row) == width or one_short else ()


def _squared(body: Grid, width: int, numeric: list[int]) -> Grid:
    """Pad short rows and cut long ones, unless a value may be in the wrong column."""
    spare = min(width, numeric[-1] + 1)
    for i, row in enumerate(body.rows):
        if len(row) == width:
            continue
        too_long = len(row) > width and any(map(is_like_value, filter(None, row[spare:])))
        # Spaces cannot show which cell of a short row is the empty one.
        too_short = body.delimiter == " " and 1 < len(row) < spare
        if too_long or too_short:
            raise ValueError(
                f"Line {body.lines[i]}, {quote(body.delimiter.join(row))}, has {len(row)} "
                f"cells, but the table is {width} wide. Give every column a name, "
                "write decimals with a point, and write NA for a missing value."
            )
        body.rows[i] = (row + ("",) * width)[:width]
    return body
