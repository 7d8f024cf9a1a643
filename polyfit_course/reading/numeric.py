"""Read a column of numbers, with a decimal point or a decimal comma."""

import re
from collections import Counter
from itertools import filterfalse, islice

import numpy as np

from polyfit_course.reading.cells import NUMBER, BadCell, is_missing

_GROUPS = r"(?:\d*|[1-9]\d{{0,2}}(?:[{0}'’ \xa0\u202f\u2009]\d{{3}})+|[1-9]\d?(?:{0}\d\d)+{0}\d{{3}})"
DIGITS = {
    ".": re.compile(_GROUPS.format(",") + r"(?:\.\d*)?"),
    ",": re.compile(_GROUPS.format(r"\.") + r"(?:,\d*)?"),
}
EITHER = re.compile(r"[^\d.,]*[1-9]\d{0,2}[.,]\d{3}[^\d.,]*")
NO_CLUE = re.compile(rf"{EITHER.pattern}|[^.,]*")


def decimal_mark(cells: list[str]) -> str:
    """The mark that the column's own numbers prove, or "" if they prove none."""
    text = "".join(cells)
    if "." not in text and "," not in text:
        return ""
    votes: Counter[str] = Counter()
    for cell in islice(filterfalse(NO_CLUE.fullmatch, cells), 51):
        if number := NUMBER.fullmatch(cell.strip()):
            marks = [mark for mark in DIGITS if DIGITS[mark].fullmatch(number["digits"])]
            votes.update(["." if "." in cell else ","] if len(marks) == 2 else marks)
    return max(votes, key=votes.__getitem__, default="")


def read_numbers(cells: list[str], mark: str, delimiter: str) -> tuple[np.ndarray, str]:
    """The values, NaN where one is missing, and the unit that all of them carry."""
    text = "\0".join(cells)
    _refuse_doubtful(cells, text, mark, delimiter)
    mark = mark or "."
    # float() reads nearly every cell. Spoil those that it would get wrong, 1_0 or 1.234,5.
    plain = text.replace("_", "!")
    if mark == ",":
        plain = plain.replace(".", "!").replace(",", ".")
    values = _floats(cells if plain == text else plain.split("\0"))
    units = np.full(len(cells), "", dtype=object)
    for i in np.flatnonzero(~np.isfinite(values)).tolist():
        if not is_missing(cells[i]):
            values[i], units[i] = _dressed_number(cells[i].strip(), mark)
            if not np.isfinite(values[i]):
                like = f"is not a number like 12{mark}5"
                raise BadCell(i, f"{like}. Correct it, empty the cell or delete the row")
    if not units.any():
        return values, ""
    filled = ~np.isnan(values)
    unit = Counter(units[filled]).most_common(1)[0][0]
    for i in np.flatnonzero(filled & (units != unit)).tolist():
        others = f"are in {unit}" if unit else "are plain numbers"
        raise BadCell(i, f"does not match the others, which {others}. Write it as they are")
    return values, unit


def _floats(cells: list[str]) -> np.ndarray:
    values: list[float] = []
    rest = map(float, cells)
    while len(values) < len(cells):
        try:
            values.extend(rest)  # keeps what came before an error, and resumes after it
        except ValueError:
            values.append(np.nan)
    return np.array(values)


def _dressed_number(cell: str, mark: str) -> tuple[float, str]:
    """A number with grouped digits, a typeset minus, a currency or a unit."""
    number = NUMBER.fullmatch(cell)
    if not number or not DIGITS[mark].fullmatch(number["digits"]):
        return np.nan, ""
    digits = re.sub(rf"[^\d{mark}]", "", number["digits"]).replace(",", ".")
    sign = "-" if number["sign"].strip("+") or number["late_sign"] else ""
    power = (number["power"] or "0").replace("−", "-")
    return float(f"{sign}{digits}e{power}"), number["currency"] + number["unit"]


def _refuse_doubtful(cells: list[str], text: str, mark: str, delimiter: str) -> None:
    """Stop at a value such as 1,234 unless the file settles what it means."""
    if not mark and "," not in text:
        # A point is a decimal point, except in the company of semicolons, or in 998, 1.002.
        doubt = "." in text and (
            delimiter == ";" or re.search(r"\0-?\d{3}\0", f"\0{text}\0")
        )
        suspect = "." if doubt else ""
    elif not mark:
        suspect = ","
    else:
        # Among 1.125 and 2.250, or in a workbook's text cell, 3,375 may well be a slip.
        other = "," if mark == "." else "."
        mixed = other in text and (
            not delimiter
            or re.search(rf"[{mark}]\d{{3}}", text)
            and not re.search(rf"[{other}]\d{{3}}[{mark}]", text)
        )
        suspect = other if mixed else ""
    for i, cell in enumerate(cells if suspect else []):
        if suspect in cell and EITHER.fullmatch(cell):
            whole, part = re.findall(r"\d+", cell)
            raise BadCell(
                i,
                f"could mean {whole}{part}, or {whole} and {part} thousandths. Save the "
                "numbers without thousands separators, or with four decimal places",
            )
