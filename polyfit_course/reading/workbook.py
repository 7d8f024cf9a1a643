"""Cut the sheets of a workbook into cells, written as a text file would hold them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from polyfit_course.reading.cells import Grid

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
MAX_UNPACKED = 200_000_000
MAX_CELLS = 10_000_000


def read_sheets(data: bytes) -> dict[str, Grid]:
    """The cells of each visible sheet, by the sheet's name."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        problem = _size_problem(data) if data.startswith(b"PK") else ""
        if not problem:
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            shown = [s for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            return {sheet.name: _grid(book, sheet.name) for sheet in shown}
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # a panic in the library's Rust is not an Exception
        raise ValueError(
            "This file is damaged, has a password, or is not a workbook. "
            "Open it in the program that made it, and save the data as CSV or .xlsx."
        ) from error
    raise ValueError(f"{problem} Copy just the table to a new workbook, or save it as CSV.")


def _grid(book: Any, name: str) -> Grid:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # about merged cells: unused
        sheet = book.get_sheet_by_name(name)
    rows = [tuple(map(_as_text, row)) for row in sheet.to_python()]
    first = sheet.start[0] + 1 if rows else 1
    return Grid(rows, list(range(first, first + len(rows))), place="row")


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." else text  # 1.2340 cannot be taken for 1234
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}"
    return str(cell).replace("\0", "")


def _size_problem(data: bytes) -> str:
    """The library makes room for a sheet's whole rectangle, and aborts Python if it can't."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            return "The workbook unpacks to over 200 MB."
        if "xl/workbook.bin" in archive.namelist():
            return "Binary workbooks (.xlsb) are not read."
        total = 0
        for part in parts:
            with archive.open(part) as file:
                xml = file.read(part.file_size)
            extents = _ods_extents if part.filename == "content.xml" else _xlsx_extents
            for rows, columns in extents(xml):
                total += rows * columns
                if total > MAX_CELLS:
                    where = f"a sheet reaches row {rows} and column {columns}"
                    return f"The workbook spans over 10 million cells: {where}."
    return ""


def _xlsx_extents(xml: bytes) -> Iterator[tuple[int, int]]:
    # A cell that ends in "/>" is only formatted, and takes no room.
    filled = re.findall(rb"""[<:]c [^<>]*?\br=["']([A-Z]{1,9})(\d{1,12})[^<>]*(?<!/)>""", xml)
    if filled:
        last = max({letters for letters, _ in filled}, key=lambda text: (len(text), text))
        width = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(last)))
        yield max(int(row) for _, row in filled), width


def _ods_extents(xml: bytes) -> Iterator[tuple[int, int]]:
    def count(xml: bytes, tag: bytes, repeat: bytes) -> int:
        end = xml.rfind(b"office:value-type")  # empty cells after the last value are free
        xml = xml[: xml.find(b">", end)] if end >= 0 else b""
        repeats = re.findall(repeat + rb"""-repeated=["'](\d+)""", xml)
        return xml.count(tag) + sum(int(times) - 1 for times in repeats)

    for sheet in xml.split(b"<table:table "):
        rows = sheet.split(b"<table:table-row")
        width = max(count(row, b"<table:table-cell", b"columns") for row in rows)
        yield count(sheet, b"<table:table-row", b"rows"), width
