"""Read a long text file quickly, by splitting its regular middle in one step."""

from bisect import bisect
from contextlib import suppress

from polyfit_course.reading.layout import Layout, find_table
from polyfit_course.reading.text import split_text

END = 10_000  # characters at each end, where titles and totals are


def find_text_table(text: str) -> Layout:
    """The same as `find_table(split_text(text))`, without a tuple for every row."""
    with suppress(ValueError):  # the slow way gives the message, with the right line
        if len(text) > 4 * END and (layout := _splice(text)):
            return layout
    return find_table(split_text(text))


def _splice(text: str) -> Layout | None:
    """Find the table in the two ends, and put the middle's cells into its columns."""
    cut, resume = text.index("\n", END) + 1, text.rindex("\n", 0, -END) + 1
    middle = text[cut:resume]
    grid = split_text(text[:cut] + text[resume:])
    ends, delimiter = find_table(grid), grid.delimiter
    above, count = text.count("\n", 0, cut), middle.count("\n")
    seam = bisect(ends.lines, above)
    if not (count and 0 < seam < len(ends.lines) and ends.lines[seam] == above + 1):
        return None
    width = len(grid.rows[grid.lines.index(above + 1)])
    marked = f"\n{middle}".replace("\n", f"{delimiter}\0{delimiter}")
    cells = marked.strip(delimiter).split(None if delimiter == " " else delimiter)
    blank = f"\0{delimiter * (width + 1)}\0"
    regular = (
        cells[:: width + 1] == ["\0"] * (count + 1)
        and width == len(ends.columns)
        and not ('"' in middle or "#" in middle or blank in marked)
        and (delimiter != " " or middle.isascii())  # a non-breaking space groups digits
    )
    if not regular:
        return None
    for i, column in enumerate(ends.columns):
        column[seam:seam] = cells[i + 1 :: width + 1]
    lines = [*ends.lines[:seam], *range(above + 1, above + count + 1)]
    lines += [line + count for line in ends.lines[seam:]]
    return ends._replace(lines=lines, footer=ends.footer and ends.footer + count)
