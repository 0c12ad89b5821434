"""Times as people keep them (numbers, Unix times, datetimes, typed dates), as numbers or NumPy's times."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from decimal import Decimal
from itertools import product, repeat
from numbers import Real
from operator import floordiv, sub
from typing import Any

import numpy as np

from ..data.columns import Column
from ..display import cell
from ..errors import InputError
from ..types import Array

UNITS = {
    "D": 86_400 * 10**6,
    "h": 3_600 * 10**6,
    "m": 60 * 10**6,
    "s": 10**6,
    "ms": 10**3,
    "us": 1,
    "ns": 1e-3,
}
_ORDERS = (("%d", "%m"), ("%m", "%d"))
_DATES = (
    *(mark.join([*order, year]) for mark, order, year in product("/-", _ORDERS, ("%Y", "%y"))),
    *("%d.%m.%Y", "%d.%m.%y", "%Y/%m/%d", "%Y.%m.%d", "%Y-%m-%d"),
    *("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%B %d, %Y", "%b %d %Y", "%B %d %Y"),
)
_CLOCKS = ("%H:%M:%S", "%H:%M", "%H:%M:%S.%f", "%I:%M %p", "%I:%M:%S %p", "%I:%M%p")
_CLOCK_START = re.compile(r",?\s+(?=\d\d?:\d\d)")
_YEARS = np.array(["0001", "10000"], dtype="datetime64[us]").astype(np.int64)  # what Python's times can hold

Place = Callable[[int], str]  # where a row is, for errors


def as_times(column: Column, unit: str | None, format: str | None, place: Place) -> tuple[Column, str | None]:
    """A column as numbers or datetime64, with NaN or NaT for a gap; and the format that its dates had."""
    column = column.compacted()

    def place_of(position: int) -> str:
        return place(position if column.codes is None else int((column.codes == position).argmax()))

    values, zone = column.values, column.zone
    if values.dtype == object or (values.dtype.kind == "i" and format is not None and unit is None):
        values, zone, format = _from_objects(values, unit, format, place_of)
    if values.dtype.kind in "if" and unit is not None:
        values = _since_1970(values, unit, place_of)
    if values.dtype.kind not in "ifM":
        raise InputError(f"The time in {place_of(0)} is {cell(repr(values[0]))}, not a number or a date.")
    if values.dtype.kind == "M":
        is_fine = np.datetime_data(values.dtype)[0] == "ns" and (values.astype("M8[us]") < values).any()
        values = values if is_fine else values.astype("datetime64[us]", copy=False)
    if column.codes is not None:
        if column.codes.min(initial=0) < 0:
            values = np.append(values, [np.datetime64("NaT") if values.dtype.kind == "M" else np.nan])
        values = values[column.codes]
    return Column(values, zone=zone), format


def is_date(text: str) -> bool:
    """Whether a cell is a date in one of the forms that we read."""
    day = _CLOCK_START.split(text, 1)[0]
    return not text.isdecimal() and (_iso(text) is not None or any(_parsed(day, form) for form in _DATES))


def _since_1970(numbers: Array, unit: str, place: Place) -> Array:
    if unit == "ns" and numbers.dtype.kind == "i":
        return numbers.astype("datetime64[ns]")
    microseconds = numbers * float(UNITS[unit])
    if (is_far := (microseconds < _YEARS[0]) | (microseconds >= _YEARS[1])).any():
        raise InputError(
            f"With time_unit={unit!r}, the time {numbers[is_far.argmax()]} in {place(int(is_far.argmax()))} "
            f"is not in the years 1 to 9999. Choose its unit from {', '.join(map(repr, UNITS))}."
        )
    return (numbers * UNITS[unit] if numbers.dtype.kind == "i" else microseconds.round()).astype(
        "datetime64[us]"
    )


def _from_objects(
    values: Array, unit: str | None, format: str | None, place: Place
) -> tuple[Array, tzinfo | None, str | None]:
    items, rows = values.tolist(), np.arange(len(values))
    if (kinds := set(map(type, items))) != {str}:
        rows = np.flatnonzero(~Column(values).gaps())
        items = Column(values[rows]).array.tolist()
        kinds = set(map(type, items))

    def place_of(position: int) -> str:
        return place(int(rows[position]))

    if kinds == {int} and format is not None and unit is None:  # such as 20240131
        items, kinds = list(map(str, items)), {str}
    if kinds == {str} and format is None and (numbers := _numerals(items, unit)) is not None:
        known, zone = numbers, None
    elif all(issubclass(kind, Real | Decimal) and kind is not bool for kind in kinds):
        known, zone = np.array(items, dtype=np.int64 if kinds == {int} else np.float64), None
    else:
        if str in kinds:
            items, format = _with_texts_read(items, format, place_of)
        known, zone = _from_dates(items, place_of)
    if len(rows) == len(values):
        return known, zone, format
    times = (
        np.full(len(values), "NaT", known.dtype) if known.dtype.kind == "M" else np.full(len(values), np.nan)
    )
    times[rows] = known
    return times, zone, format


def _numerals(texts: list[str], unit: str | None) -> Array | None:
    """Texts that are all numbers. Without a unit, one such as "20240131" is a date."""
    if unit is None and len(texts[0]) == len("20240131") and _iso(texts[0]):
        return None
    for kind in (int, float):
        with suppress(ValueError, OverflowError):
            return np.fromiter(map(kind, texts), kind, len(texts))
    return None


def _from_dates(items: list[Any], place: Place) -> tuple[Array, tzinfo | None]:
    """NumPy's times, and the zone that all items share, or else UTC."""
    kinds = set(map(type, items))
    if not all(issubclass(kind, date | np.datetime64) for kind in kinds):
        row = [isinstance(item, date | np.datetime64) for item in items].index(False)
        raise InputError(f"The time in {place(row)} is {cell(repr(items[row]))}, not a date. Correct it.")
    zones = list(map(getattr, items, repeat("tzinfo"), repeat(None)))
    if 0 < zones.count(None) < len(zones):
        row = [(zone is None) == (zones[0] is None) for zone in zones].index(False)
        raise InputError(f"Only some times have a zone: {place(0)} and {place(row)} differ in that.")
    zone = zones[0] if zones.count(zones[0]) == len(zones) else UTC
    if kinds == {datetime}:  # subtracting is several times faster than NumPy's conversion
        since = map(sub, items, repeat(datetime(1970, 1, 1, tzinfo=zone and UTC)))
        ticks = np.fromiter(map(floordiv, since, repeat(timedelta(microseconds=1))), np.int64, len(items))
        return ticks.view("datetime64[us]"), zone
    if zone is not None:
        items = [item.astimezone(UTC).replace(tzinfo=None) for item in items]
    return np.array([np.datetime64(getattr(item, "asm8", item)) for item in items]), zone


def _with_texts_read(items: list[Any], format: str | None, place: Place) -> tuple[list[Any], str | None]:
    """The items with a datetime in place of each text, and the format that the dates had."""
    if format is None:
        with suppress(TypeError, ValueError):
            return list(map(datetime.fromisoformat, items)), None

    def refusal(text: str, problem: str) -> InputError:
        return InputError(f"The time in {place(items.index(text))} is {cell(repr(text))}, {problem}")

    texts = dict.fromkeys(item for item in items if type(item) is str)
    times: dict[str, datetime | None]
    if format is not None and re.search("%[HIzcX]", format):
        times = {text: _parsed(text.strip(), format) or _iso(text) for text in texts}
    elif format is None and _iso(next(iter(texts))):
        times = {text: _iso(text) for text in texts}
    else:
        # A log has few days and, at most, 86,400 readings of the clock, so each is parsed once.
        parts = {text: [*_CLOCK_START.split(text.strip(), 1), ""][:2] for text in texts}
        typed = {day: text for text, (day, _) in reversed(parts.items()) if format or not _iso(text)}
        days, format = _days(typed, format, refusal)
        clocks = {clock: _clock(clock) for clock in {clock for _, clock in parts.values()}}
        times = {}
        for text, (day, clock) in parts.items():
            midnight, since = days.get(day), clocks[clock]
            times[text] = _iso(text) if midnight is None or since is None else midnight + since
    for text in (text for text, time in times.items() if time is None):
        if format is not None:
            raise refusal(text, f"which is no time of the form {format!r}. Correct it.")
        raise refusal(
            text, 'which we cannot read. Correct it, or give its form, as in time_format="%d/%m/%Y".'
        )
    return [times[item] if type(item) is str else item for item in items], format


def _days(
    texts: dict[str, str], format: str | None, refusal: Callable[[str, str], InputError]
) -> tuple[dict[str, datetime | None], str | None]:
    """The dates under the format that reads the most. Two that read all, differently, are a question."""
    probes = [*texts][:3] + [*texts][-3:]
    formats = [format] if format else [form for form in _DATES if any(_parsed(day, form) for day in probes)]
    readings = {form: {day: _parsed(day, form) for day in texts} for form in formats}
    if not readings:
        return dict.fromkeys(texts), None
    best, *others = sorted(readings, key=lambda form: list(readings[form].values()).count(None))
    for other in (form for form in others if None not in readings[form].values()):
        for day in (day for day in reversed(texts) if readings[best][day] != readings[other][day]):
            raise refusal(
                texts[day],
                "and no date shows whether the day or the month comes first. For "
                f"{readings[best][day]:%d %B}, pass "
                f'time_format="{best}". For {readings[other][day]:%d %B}, pass time_format="{other}".',
            )
    is_settled = not any(None not in readings[form].values() for form in others)
    return readings[best], best if is_settled else None


def _clock(text: str) -> timedelta | None:
    if not text:
        return timedelta()
    time = next(filter(None, (_parsed(text, form) for form in _CLOCKS)), None)
    return None if time is None else time - datetime(1900, 1, 1)


def _parsed(text: str, format: str) -> datetime | None:
    try:
        return datetime.strptime(text, format)
    except (ValueError, re.error):
        return None


def _iso(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text.strip().replace(" UTC", "Z"))
    except ValueError:
        return None


def check_spans(start: Column, end: Column | None, place: Place) -> None:
    """Refuse a record without a time, and one that ends before it starts. An interval may be open."""
    if end is None:
        if (gaps := ~np.isfinite(start.values)).any():
            raise InputError(
                f"There is no time in {place(int(gaps.argmax()))}. Fill it in, or remove that row."
            )
        return
    if start.gaps().all() or end.gaps().all():
        return
    if not are_alike(start, end):
        raise InputError(f"The start and the end in {place(0)} are different kinds of time. Give them one.")
    if (is_turned := end.values < start.values).any():
        raise InputError(f"The record in {place(int(is_turned.argmax()))} ends before it starts. Correct it.")


def are_alike(one: Column, other: Column) -> bool:
    """Whether two columns of times can be compared: both numbers, or both dates with a zone or without."""
    return (one.values.dtype.kind == "M", one.zone is None) == (
        other.values.dtype.kind == "M",
        other.zone is None,
    )
