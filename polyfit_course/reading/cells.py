"""Tell what a single cell looks like: a number, a date, a gap or a word."""

import re
from typing import NamedTuple

Row = tuple[str, ...]


class Grid(NamedTuple):
    """Rows of cells, each with the number that an editor or spreadsheet shows for it."""

    rows: list[Row]
    lines: list[int]
    delimiter: str = ""  # a workbook has none
    place: str = "line"


class BadCell(ValueError):
    """Raised with a cell's position in its column, and the rest of a sentence about it."""


MISSING = re.compile(
    r"|[-–—*?._]+|#{3,}|#?n[/.]?[ad]\.?|[-+]?nan|nat|<na>|null|none|missing"
    r"|#(div/0|value|ref|name|num|null|nv|wert|zahl)[!?]?|err:\d+",
    re.IGNORECASE,
)
_LETTER = r"[^\W\d_²³¹¼-¾⁰-⁹]"
NUMBER = re.compile(
    r"(?P<sign>[-+−–]?)(?P<currency>[$€£¥₹]?|USD|EUR|GBP|CHF)"
    r"\s*(?P<late_sign>(?<=[^-+−–])[-−])?"
    r"(?P<digits>[.,]?\d+(?:[.,]\d+|['’ \xa0\u202f\u2009]\d{3})*\.?)"
    r"(?:[eEdD](?P<power>[-+−]?\d+))?"
    r"\s*(?P<unit>[%‰$€£¥₹°]?"
    rf"(?:(?:{_LETTER}{{1,4}}|(?<=\s){_LETTER}{{5,10}})(?:/{_LETTER}{{1,3}})?[23²³]?)?)"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
MOMENT = re.compile(
    r"(?=.)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(?P<day>\d{1,4}[-/.年] ?\d\d?[-/.月] ?\d{1,4}日?|\d{4}[-/]\d\d?|\d\d?/\d{4}"
    rf"|(?:\d{{1,4}}(?:st|nd|rd|th)?[-/. ]*)?{_MONTH}"
    r"[-/ ]*(?:\d\d?[a-z]{0,2},? )?\d{1,4}"
    rf"|\d\d?[-/. ]*{_MONTH})?"
    r"(?:(?:^|[T ,_]+)(?P<hour>\d{1,6}):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?"
    r"(?P<fraction>[.,]\d+)?\s?(?P<half>[ap]m)?"
    r" ?(?P<zone>Z|[A-Z]{2,3}T|UTC)? ?(?P<offset>[-+][01]\d(?::?[0-5]\d)?)?)?",
    re.IGNORECASE,
)
# Digits with at most one stray letter, but not a name such as 1/T, O2 or =1+1.
ATTEMPT = re.compile(r"(?!1/\D|[#=@])\W*\d[^A-Za-z]*.?[^A-Za-z]*|.\d*[.,]\d+")


def is_missing(cell: str) -> bool:
    return bool(MISSING.fullmatch(cell.strip()))


def is_value(cell: str) -> bool:
    """Is this a number, a date or a time, under any country's conventions?"""
    cell = cell.strip()
    return len(cell) < 100 and bool(NUMBER.fullmatch(cell) or MOMENT.fullmatch(cell))


def is_like_value(cell: str) -> bool:
    """Is this a value, or a likely attempt at one, such as 4.O, l2.5 or <0.1?"""
    return bool(ATTEMPT.fullmatch(cell.strip()[:40])) or is_value(cell)


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_like_value(cell)


def is_comment(row: Row) -> bool:
    """Does the row start with a # that is neither a spreadsheet error nor a label, #3?"""
    first = row[0].strip() if row else ""
    return first[:1] == "#" and not first[1:].isdigit() and not is_missing(first)


def quote(cell: str) -> str:
    """A cell as a message shows it: on one line, and not too long."""
    cell = " ".join(cell.split())
    return f'"{cell[:60]}…"' if len(cell) > 60 else f'"{cell}"'
