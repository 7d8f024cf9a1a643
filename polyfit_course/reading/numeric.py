"""Read a column of numbers, with a decimal point or a decimal comma."""

import re
from collections import Counter
from itertools import filterfalse, islice

import numpy as np
from pydantic_core import SchemaValidator, core_schema

from polyfit_course.reading.cells import NUMBER, BadCell, is_missing

_GROUPS = (
    r"(?:\d*|[1-9]\d{{0,2}}(?:[{0}'’ \xa0\u202f\u2009]\d{{3}})+"
    r"|[1-9]\d?(?:{0}\d\d)+{0}\d{{3}})"  # India's 12,34,567
)
DIGITS = {
    ".": re.compile(_GROUPS.format(",") + r"(?:\.\d*)?"),
    ",": re.compile(_GROUPS.format(r"\.") + r"(?:,\d*)?"),
}
EITHER = re.compile(r"[^\d.,]*[1-9]\d{0,2}[.,]\d{3}[^\d.,]*")
NO_CLUE = re.compile(rf"{EITHER.pattern}|[^.,]*")
# A quick test of a whole column: is there a mark that does not sit as in 1.234?
CLUE = re.compile(r"\.(?:(?!\d{3}[^\d.eE])|(?<=\d{4}.)|(?<![1-9].)(?<![1-9]0.)(?<![1-9]00.))")
# Texts to floats, with NaN for what is none. It is faster than float(), to the same digits.
_FLOAT = core_schema.float_schema()
FLOATS = SchemaValidator(
    core_schema.list_schema(
        core_schema.with_default_schema(_FLOAT, default=np.nan, on_error="default")
    )
)
FULL_WIDTH = str.maketrans("．－＋", ".-+")


def decimal_mark(cells: list[str]) -> str:
    """The mark that the column's own numbers prove, or "" if they prove none."""
    texts = ("\0".join(part).replace(",", ".") + "\0" for part in (cells[:50], cells))
    if not any(map(CLUE.search, texts)):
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
    _refuse_doubtful(cells, _doubtful_mark(text, mark, delimiter))
    mark = mark or "."
    # FLOATS reads nearly every cell. Spoil those that it would get wrong, 1_0 or 1.234,5.
    plain = text.replace("_", "!")
    if mark == ",":
        plain = plain.replace(".", "!").replace(",", ".")
    values = np.array(
        FLOATS.validate_python(cells if plain == text else plain.split("\0")), float
    )
    units = {}
    for i in np.flatnonzero(~np.isfinite(values)).tolist():
        if not is_missing(cells[i]):
            values[i], units[i] = _dressed_number(cells[i], mark)
            if not np.isfinite(values[i]):
                raise BadCell(i, _complaint(mark, ""))
    if not any(units.values()):
        return values, ""
    given = {i: units.get(i, "") for i in np.flatnonzero(~np.isnan(values)).tolist()}
    counts = Counter(given.values())
    usual = max(counts, key=lambda unit: (counts[unit], not unit))
    for i, unit in given.items():
        if unit != usual:
            raise BadCell(i, _complaint(mark, usual))
    return values, usual


def _complaint(mark: str, unit: str) -> str:
    like = f"in {unit}, as the others are" if unit else f"like 12{mark}5"
    return f"is not a number {like}. Correct it, empty the cell or delete the row"


def _dressed_number(cell: str, mark: str) -> tuple[float, str]:
    """A number with grouped digits, a typeset minus, a currency or a unit."""
    number = NUMBER.fullmatch(cell.strip().translate(FULL_WIDTH))
    if not number or not DIGITS[mark].fullmatch(number["digits"]):
        return np.nan, ""
    digits = re.sub(rf"[^\d{mark}]", "", number["digits"]).replace(",", ".")
    sign = "-" if number["sign"].strip("+") or number["late_sign"] else ""
    power = (number["power"] or "0").replace("−", "-")
    return float(f"{sign}{digits}e{power}"), number["currency"] + number["unit"]


def _doubtful_mark(text: str, mark: str, delimiter: str) -> str:
    """The mark that leaves a value such as 1,234 in this column unsettled, if any."""
    other = "." if mark == "," else ","
    if other in text:
        # Among 1.125 and 2.250, or in a workbook's text cell, 3,375 may well be a slip.
        proven = re.search(rf"[{other}]\d{{3}}[.,]", text)
        alike = re.search(rf"[{mark or '.'}]\d{{3}}\b", text)
        return other if not mark or (not proven and (alike or not delimiter)) else ""
    # A point is a decimal point, except in the company of semicolons, or in 998, 1.002.
    if not mark and "." in text:
        return "." if delimiter == ";" or re.search(r"\0-?\d{3}\0", f"\0{text}\0") else ""
    return ""


def _refuse_doubtful(cells: list[str], suspect: str) -> None:
    for i, cell in enumerate(cells if suspect else []):
        if suspect in cell and EITHER.fullmatch(cell):
            whole, part = re.findall(r"\d+", cell)
            raise BadCell(
                i,
                f"could mean {whole}{part}, or {whole} and {part} thousandths. Save the "
                "numbers without thousands separators, or with four decimal places",
            )
