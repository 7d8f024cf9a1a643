"""Cut a text file into cells."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

import chardet

from polyfit_course.reading.cells import Grid, is_like_value, is_value, quote

# Left to choose among all that it knows, the detector takes °C for Thai.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932"]
DELIMITERS = "\t;|, "  # a tie goes to the one that is least often part of a value
NOT_A_TABLE = "This is not a text table or a workbook. Save the data as CSV or .xlsx."


def decode(data: bytes) -> str:
    """The text of a file, with every line ending in \\n."""
    clues = data[:2000]
    if not data.isascii() and b"\0" not in clues:
        # Thousands of lines of digits would drown the few letters that show the encoding.
        clues = b"\n".join(line for line in data.splitlines() if not line.isascii())
    encoding = chardet.detect(clues, include_encodings=ENCODINGS)["encoding"] or "utf-8"
    text = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace").read()
    text = text.lstrip("\ufeff").rstrip("\0\x1a")  # loggers pad their files with these
    if re.search(r"[\x01-\x08]|\A\s{0,9}(%PDF|\[?\s*{|<[?!h])", text[:5000]):
        raise ValueError(NOT_A_TABLE)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"Line {line} holds a zero byte. {NOT_A_TABLE}")
    return text


def split_text(text: str) -> Grid:
    """The cells of a CSV file, a TSV file, or columns of text."""
    lines = io.StringIO(text).readlines()
    if lines and (hint := re.match(r'"?sep=([\t;|, :])', lines[0], re.IGNORECASE)):
        delimiter, lines[0] = hint[1], ""
    else:
        sample = [line[:1000] for line in lines[:: len(lines) // 40 + 1]]
        delimiter = max(DELIMITERS, key=lambda delimiter: _score(sample, delimiter))
    reader = _reader(lines, delimiter)
    try:
        rows = list(map(tuple, reader))
    except csv.Error:
        raise ValueError(
            f"At line {reader.line_num} a cell runs on and on. Look above it for a "
            "quotation mark that is never closed, or save the data again as CSV."
        ) from None
    if len(rows) == len(lines):
        return Grid(rows, list(range(1, len(rows) + 1)), delimiter)
    return Grid(rows, _first_lines(lines, delimiter), delimiter)


def _reader(lines: Iterable[str], delimiter: str) -> Any:
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _score(sample: list[str], delimiter: str) -> tuple[int, int, int]:
    """A good delimiter frees two values on each line, and leaves none half cut."""
    rows = [next(_reader([line], delimiter))[:30] for line in sample]
    values = [sum(map(is_value, row)) for row in rows]
    attempts = sum(is_like_value(cell) for row in rows for cell in row)
    pairs = sum(count > 1 for count in values)
    return pairs, sum(map(bool, values)), sum(values) - attempts


def _first_lines(lines: list[str], delimiter: str) -> list[int]:
    """The line on which each row starts, when quoted cells hold line breaks."""
    reader, starts = _reader(lines, delimiter), [1]
    for _ in reader:
        start = starts[-1]
        for line in lines[start : reader.line_num]:
            if sum(map(is_value, line.replace('"', "").split(delimiter))) > 1:
                raise ValueError(
                    f"On line {start}, {quote(lines[start - 1])}, a quotation mark swallows "
                    "the numbers on the lines below it. Remove it and save the file."
                )
        starts.append(reader.line_num + 1)
    return starts[:-1]
