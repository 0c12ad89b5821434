"""What the cells of a column are: numbers, times, or marks of a gap."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np

from ...core.nodes import is_missing, plain
from ...core.types import Array

COLUMNS_COMPARED = 12  # each pair of them is compared, and the ends are hardly ever further right
FEW_ROWS = 6  # in fewer, numbers rise by chance
_NUMBER = re.compile(r"[+-]?(\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)?")
_SPREADSHEET_ERRORS = frozenset(
    {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"}
)
_NOT_AVAILABLE = frozenset({"NA", "N/A", "<NA>"})
_NO_NUMBER = _NOT_AVAILABLE | {"na", "n/a", "NaN", "nan", "NULL", "null", "None", "\\N", "-", "?", "."}
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}")
_TIMES = {
    "years": (1900, 2100, 1),
    "dates": (1900_00_00, 2100_00_00, 1),
    "Unix times": (5e8, 2.2e9, 1),
    "Unix times in milliseconds": (5e8, 2.2e9, 1e3),
    "Unix times in microseconds": (5e8, 2.2e9, 1e6),
    "Unix times in nanoseconds": (5e8, 2.2e9, 1e9),
}


def numbers_in(values: Any) -> Array | None:
    """A column as floats, or None if it holds anything else."""
    if len(values) and isinstance(values[0], np.complexfloating | np.datetime64 | np.timedelta64):
        return None  # NumPy would cast these
    try:
        numbers = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        return None
    return numbers if numbers.ndim == 1 else None


def decoded(value: Any) -> Any:
    """A cell as a plain value. A file's columns of digits and signs, such as dates, come as bytes."""
    return value.decode("latin-1") if isinstance(value, bytes) else plain(value)


def is_number(text: str) -> bool:
    """Whether a cell looks like a number, with either decimal mark."""
    return _NUMBER.fullmatch(text) is not None


def holds_a_number(values: Any) -> bool:
    """Whether some of these cells are numbers, or look like them."""
    return any(is_number(str(decoded(value))) for value in values)


def marks_of_nobody(names: Collection[Any]) -> set[str]:
    """The names that only mark a gap: a spreadsheet's errors, and NA or the like among names unlike it."""
    found = set(filter((_SPREADSHEET_ERRORS | _NO_NUMBER).__contains__, names))
    if not found - _SPREADSHEET_ERRORS:
        return found
    others = [str(name) for name in names if name not in found and not is_missing(name) and name != ""]
    if others and all(name.lstrip("-").isdecimal() for name in others):
        return found
    are_words = len(others) > 2 and all(name[0].isalpha() and not name.isupper() for name in others)
    is_odd = are_words and found <= _NOT_AVAILABLE | _SPREADSHEET_ERRORS
    return found if is_odd else found & _SPREADSHEET_ERRORS  # NA among other codes is Namibia


def are_times(values: Any) -> bool:
    if (numbers := numbers_in(values)) is not None:
        return kind_of_times(numbers) not in (None, "years")  # ids of four digits are too common
    return all(_DATE.match(str(decoded(value))) for value in values)


def kind_of_times(numbers: Array | None) -> str | None:
    """The kind of time that all these numbers could be. Round numbers are no times."""
    if numbers is None:
        return None
    low, high = numbers.min(), numbers.max()
    for kind, (earliest, latest, unit) in _TIMES.items():
        if earliest * unit <= low <= high <= latest * unit:
            # Amounts come in round fifties or millions. Unix times may have fractions, but lie close.
            is_round = not (numbers / unit % (1_000_000 if earliest > 10_000 else 50)).any()
            is_whole = not (numbers % 1).any() or (earliest > 1e8 and high < 1.2 * low)
            return kind if is_whole and not is_round else None
    return None
