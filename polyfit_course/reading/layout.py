"""Find the table among a file's titles, units, comments and totals."""

import re
from collections import Counter
from itertools import compress, islice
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
    grid = _turned(_keep(grid, list(map(bool, map(str.strip, map("".join, grid.rows))))))
    rows, numeric = grid.rows, _numeric_columns(grid.rows)
    start = _start(rows, numeric)
    end = len(rows)
    while end > start + 1 and _is_footer(grid, end - 1, numeric):
        end -= 1
    body = grid._replace(rows=rows[start:end], lines=grid.lines[start:end])
    if "#" in "".join(map(itemgetter(0), body.rows)):
        body = _keep(body, [not is_comment(row) for row in body.rows])
    lengths = Counter(map(len, body.rows))
    usual = max(lengths, key=lambda length: (lengths[length], -length))
    names = _names(rows[max(start - 3, 0) : start], numeric, usual, grid.delimiter)
    width = len(names) or usual
    if set(lengths) != {width}:
        body = _squared(body, width, numeric)
    columns = [list(map(itemgetter(i), body.rows)) for i in range(width)]
    names = names or [""] * width
    used = [i for i in range(width) if names[i] or any(columns[i])]
    span = slice(used[0], used[-1] + 1)
    footer = grid.lines[end] if end < len(rows) else None
    return Layout(names[span], columns[span], body.lines, grid.place, footer)


def _keep(grid: Grid, wanted: list[bool]) -> Grid:
    if all(wanted):
        return grid
    rows, lines = list(compress(grid.rows, wanted)), list(compress(grid.lines, wanted))
    return grid._replace(rows=rows, lines=lines)


def _turned(grid: Grid) -> Grid:
    """Exactly two long rows are a row of x and a row of y."""
    rows = grid.rows
    if len(rows) != 2 or any(
        len(list(islice(filter(is_value, r), LONG_ROW))) < LONG_ROW for r in rows
    ):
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
    sample = [
        row for row in rows[:: len(rows) // 60 + 1] + rows[-3:] if not is_comment(row)
    ]
    found = [
        [i for i, cell in enumerate(row[:300]) if is_like_value(cell)] for row in sample
    ]
    # Settings above the table have one value to a line; let them vote only as a last resort.
    counts = Counter(i for row in [r for r in found if len(r) > 1] or found for i in row)
    if not counts:
        raise NoTable
    return sorted(i for i in counts if 3 * counts[i] >= max(counts.values()))


def _at(row: Row, positions: list[int]) -> list[str]:
    return [row[i].strip() if i < len(row) else "" for i in positions]


def _has_data(row: Row, numeric: list[int]) -> bool:
    cells = _at(row, numeric)
    return not is_comment(row) and (
        any(map(is_like_value, cells)) or (any(cells) and all(map(is_missing, cells)))
    )


def _start(rows: list[Row], numeric: list[int]) -> int:
    """The first row of data, even if it has a gap or a typo."""
    for clean, row in enumerate(rows):  # noqa: B007
        cells = _at(row, numeric)
        enough = sum(map(is_value, cells)) >= min(2, len(numeric))
        if enough and not is_comment(row) and not is_word(cells[0]):
            break
    else:
        clean = next((i for i, r in enumerate(rows) if _is_attempt(r, numeric)), -1)
        if clean < 0:
            raise NoTable
    if _is_numbered_header(rows[clean : clean + 3]):
        return clean + 1
    top = clean
    while top and _has_data(rows[top - 1], numeric):
        top -= 1
    if top and _is_header(rows[top - 1], numeric):
        return top
    # With no row of words above, a row such as "time, 10, 20" is the header.
    worded = [i for i in range(top, clean) if is_word(_at(rows[i], numeric)[0])]
    return worded[-1] + 1 if worded else top


def _is_attempt(row: Row, numeric: list[int]) -> bool:
    return not is_comment(row) and is_like_value(_at(row, numeric)[0])


def _is_numbered_header(rows: list[Row]) -> bool:
    """pandas heads unnamed columns 0, 1, …, after an empty cell above its index."""
    counting = ("", *map(str, range(len(rows[0]) - 1)))
    return rows[0] == counting and len(rows) > 1 and rows[1][0] == "0"


def _is_header(row: Row, numeric: list[int]) -> bool:
    """An index or a date, which come first, often have no name; the others do."""
    cells = _at(row, numeric)
    return (
        all(cells[1:])
        if len(cells) <= 2
        else sum(map(bool, cells)) >= max(2, len(cells) - 1) or bool(cells[0] and cells[-1])
    )


def _is_footer(grid: Grid, index: int, numeric: list[int]) -> bool:
    row = grid.rows[index]
    label = next(cell.strip() for cell in row if cell.strip())
    # A label among labels, such as Max in a column of names, may belong to a point.
    above = _at(grid.rows[index - 1], [list(map(str.strip, row)).index(label)])[0]
    first = _at(row, numeric)[0]
    apart = grid.lines[index] > grid.lines[index - 1] + 1
    if not _has_data(row, numeric) or (is_word(first) and (apart or first.endswith(":"))):
        return True
    named = (
        is_word(above)
        and not SUMMARY.match(above)
        and label.lower() in ("max", "min", "sd")
    )
    return bool(SUMMARY.match(label)) and not named


def _names(above: list[Row], numeric: list[int], width: int, delimiter: str) -> list[str]:
    """The row above the data, or the one above that with the units added."""
    headers = []
    for row in above:
        row = (row[0].lstrip("#% ") if row[0][:1] == "#" else row[0], *row[1:])
        if delimiter == " ":
            row = _spaced_names(row, width)
        headers.append(
            [" ".join(cell.split()) for cell in row] if _is_header(row, numeric) else []
        )
    while headers and not headers[-1] and is_comment(above[len(headers) - 1]):
        headers.pop()
    names, units = ([[], []] + headers)[-2:]
    given = [unit for unit in _at(tuple(units), numeric) if not is_missing(unit)]
    are_units = given and 2 * sum(bool(UNIT.fullmatch(unit)) for unit in given) > len(given)
    if (
        not names
        or len(names) < len(units)
        or ":" in names[0]
        or not (are_units or not units)
    ):
        return units
    units = [unit.strip("()[]-") for unit in units] + [""] * len(names)
    return [
        f"{name} ({unit})".strip() if unit else name for name, unit in zip(names, units)
    ]


def _spaced_names(row: Row, width: int) -> Row:
    """Spaces also part a name from its unit, and the words of a title."""
    row = tuple(cell for cell in row if cell not in ("", "%"))
    if len(row) != width:
        row = tuple(re.findall(r"\S+(?: [(\[][^()\[\]]*[)\]])?", " ".join(row)))
    return row if len(row) == width else ()


def _squared(body: Grid, width: int, numeric: list[int]) -> Grid:
    """Pad short rows and cut long ones, unless a value may be in the wrong column."""
    if width * len(body.rows) > MAX_CELLS:
        raise ValueError("The table has over 25 million cells. Save fewer rows or columns.")
    spare = min(width, numeric[-1] + 1)
    for i, row in enumerate(body.rows):
        if len(row) == width:
            continue
        too_long = len(row) > width and any(map(is_like_value, filter(None, row[spare:])))
        shifted = (
            body.delimiter == " "
            and len(row) > 1
            and (len(row) < spare or is_value(row[-1]))
        )
        if too_long or shifted:
            raise ValueError(
                f"Line {body.lines[i]}, {quote(body.delimiter.join(row))}, has {len(row)} "
                f"cells, but the table has {width} columns. Give every column a name, write "
                "decimals with a point, and write NA for a missing value."
            )
        body.rows[i] = (row + ("",) * width)[:width]
    return body
