"""Read a column of dates or times as days since the earliest."""

import re
from collections import Counter
from contextlib import suppress
from datetime import datetime

import numpy as np

from polyfit_course.reading.cells import MOMENT, BadCell, is_missing

DAY = 86400
ORDERS = ["Ymd", "dmY", "mdY", "dmy", "mdy", "ymd", "dbY", "bdY", "Ybd", "dby", "bdy"]
ORDERS += ["Ym", "mY", "bY", "Yb"]
ISO_SHAPE = re.compile(r"0000-00-00([T ]00:00(:00(\.0+)?)?)?")
ZEROS = str.maketrans("123456789", "0" * 9)
AS_ISO = "Write dates as 2024-03-31 and times as 14:05:00"


def read_dates(cells: list[str]) -> tuple[np.ndarray, str, datetime | None]:
    """Days since the earliest (NaN for a gap), the earliest in words, and as a date."""
    days = np.full(len(cells), np.nan)
    shapes = set("\0".join(cells).translate(ZEROS).split("\0"))
    filled = np.arange(len(cells))
    if any(map(is_missing, shapes)):
        filled = np.flatnonzero([not is_missing(cell) for cell in cells])
        cells = [cells[i] for i in filled.tolist()]
    try:
        stamps, zone, dated = _read_iso(cells, shapes) or _read_slowly(cells)
    except BadCell as error:
        raise BadCell(filled[error.args[0]], error.args[1]) from None
    days[filled] = (stamps - stamps.min()) / np.timedelta64(1, "D")
    origin = stamps.min().item()
    if not isinstance(origin, datetime):
        raise BadCell(filled[stamps.argmin()], f"is not a possible date. {AS_ISO}")
    if not dated:
        return days, str(origin - datetime(1970, 1, 1)), None
    return days, f"{str(origin).removesuffix(' 00:00:00')} {zone}".strip(), origin


def _read_iso(cells: list[str], shapes: set[str]) -> tuple[np.ndarray, str, bool] | None:
    """numpy is fast, but would also take "2024" or "now", so the shapes are checked."""
    given = [shape for shape in shapes if not is_missing(shape)]
    utc = all(shape.endswith("Z") for shape in given)
    if all(ISO_SHAPE.fullmatch(shape[:-1] if utc else shape) for shape in given):
        with suppress(ValueError):  # the slow way names the cell at fault
            bare = [cell[:-1] for cell in cells] if utc else cells
            return np.array(bare, dtype="datetime64[us]"), "UTC" * utc, True
    return None


def _read_slowly(cells: list[str]) -> tuple[np.ndarray, str, bool]:
    """The time stamps, their time zone, and whether they come with dates."""
    days, seconds, kinds = [], [], []
    for i, cell in enumerate(cells):
        moment = MOMENT.fullmatch(cell.strip())
        if not moment or not (moment["day"] or moment["hour"]):
            raise BadCell(i, f"is not a date or a time. {AS_ISO}, or delete the row")
        days.append(moment["day"])
        seconds.append(_seconds(i, moment) if moment["hour"] else 0)
        zone = "UTC" if moment["offset"] or moment["zone"] == "Z" else moment["zone"] or ""
        kinds.append((zone, bool(moment["day"])))
    zone, dated = usual = Counter(kinds).most_common(1)[0][0]
    for i, kind in enumerate(kinds):
        if kind != usual:
            raise BadCell(
                i,
                "differs from the others in its time zone, "
                "or in having a date. Write them all alike",
            )
    steps = np.diff(seconds)
    back = np.flatnonzero(steps < 0)
    if not dated and back.size and max(seconds) < DAY and (steps[back] < -DAY / 2).all():
        raise BadCell(
            back[0] + 1,
            "seems to be past midnight. Add the dates, or sort the rows",
        )
    start = _read_days(days) if dated else np.datetime64(0, "us")
    return start + np.round(np.array(seconds) * 1e6).astype("timedelta64[us]"), zone, dated


def _seconds(i: int, moment: re.Match[str]) -> float:
    day, hour, minute, second, fraction, half, _, offset = moment.groups()
    hours, extra = int(hour), float(fraction.replace(",", ".")) if fraction else 0
    if fraction and not second and not day:  # a stopwatch: 1:23.4
        return hours * 60 + int(minute) + extra
    if hours > (12 if half else 24 if day or not second else hours) or (
        fraction and not second
    ):
        raise BadCell(i, "is not a clear time. Give hours, minutes and seconds, as in 0:25:30")
    if half:
        hours = hours % 12 + 12 * (half.lower() == "pm")
    minutes = hours * 60 + int(minute)
    if offset:
        minutes -= int(offset[:3]) * 60 + int(offset[0] + (offset[3:].lstrip(":") or "0"))
    return minutes * 60 + int(second or 0) + extra


def _read_days(days: list[str]) -> np.ndarray:
    """Read every date in the one order of day, month and year that suits them all."""
    fields = {day: " ".join(re.findall(r"\d+|(?<![a-z])[a-z]{3}", day.lower())) for day in days}
    readings = {order: _read_in_order(fields, order) for order in ORDERS}
    furthest = max(map(len, readings.values()))
    if furthest < len(fields):
        bad = days.index(list(fields)[furthest])
        raise BadCell(bad, f"is not a full date in the same form as those above it. {AS_ISO}")
    readings = {order: dates for order, dates in readings.items() if len(dates) == furthest}
    spans = {order: max(dates) - min(dates) for order, dates in readings.items()}
    # 15/03/21 could start with its year. Few do, so doubt only if that packs dates closer.
    if "ymd" in spans and any(spans[order] <= spans["ymd"] for order in spans.keys() - {"ymd"}):
        del readings["ymd"]
    chosen, *rivals = readings.values()
    for rival in rivals:
        for day, one, other in zip(fields, chosen, rival):
            if one != other:
                both = f"{one.day} {one:%B %Y} or {other.day} {other:%B %Y}"
                raise BadCell(days.index(day), f"could be {both}. {AS_ISO}")
    position = {day: i for i, day in enumerate(fields)}
    return np.array(chosen, dtype="datetime64[us]")[[position[day] for day in days]]


def _read_in_order(fields: dict[str, str], order: str) -> list[datetime]:
    """The dates up to the first that this order cannot read."""
    form, dates = " ".join(f"%{letter}" for letter in order), []
    with suppress(ValueError):
        for text in fields.values():
            dates.append(datetime.strptime(text, form))
    return dates
