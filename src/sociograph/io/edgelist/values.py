"""From the cells of a column to names, numbers and attributes."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from ...core.errors import FileFormatError
from ...core.nodes import name_array, object_array
from ...core.types import Array

# An array of int64 where every cell is an integer as Python writes it; else of bytes or of str objects.
Cells: TypeAlias = Array

MISSING = frozenset({"", "-", "?", "na", "n/a", "#n/a", "<na>", "nan", "none", "null", "\\n"})
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,600}")  # Python may be set to refuse longer ones
_NUMBER = re.compile(r"[+-]?(\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)?")
_PADDED = re.compile(r"\+|-?0\d")
_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}([,' \xa0\u202f\u2019]\d{3})+(\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}([.' \xa0\u202f\u2019]\d{3})+(,\d*)?"),
}
_UNSEEN = str.maketrans("\xa0\u202f", "  ", "\u200b\ufeff")
_OTHER_MARK = {".": ",", ",": "."}


def is_number(text: str) -> bool:
    """Whether a cell looks like a number, with either decimal mark."""
    return _NUMBER.fullmatch(text) is not None


def all_numbers(texts: Iterable[str]) -> bool:
    """Whether all of some cells look like numbers."""
    return all(map(is_number, texts))


def as_cells(texts: Sequence[str], known: dict[str, str]) -> Cells:
    """Text as a column. Through ``known``, a name that occurs a million times is stored once."""
    if all(map(_INTEGER.fullmatch, texts)):
        integers = name_array(list(map(int, texts)))
        if integers.dtype != object:
            return integers
    return object_array(map(known.setdefault, texts, texts))


def as_text(cells: Cells) -> Array:
    """The cells as an array of str objects."""
    if cells.dtype == object:
        return cells
    distinct, codes = np.unique(cells, return_inverse=True)
    return distinct.astype(str).astype(object)[codes]


def joined(parts: Sequence[Cells]) -> Cells:
    """One column from its parts."""
    kinds = {part.dtype.kind for part in parts}
    if "O" in kinds:
        parts = list(map(as_text, parts))
    elif "S" in kinds:
        parts = [part.astype("S") for part in parts]
    return np.concatenate(parts) if parts else np.zeros(0, dtype=np.int64)


def as_names(columns: Sequence[Cells]) -> list[Array]:
    """Columns of names: integers if every name in all of them is written as one, otherwise text.

    An empty name becomes None. Spellings that only a no-break space, a zero-width space or the Unicode form
    of an accent tells apart become one.
    """
    if all(column.dtype.kind == "i" for column in columns):
        return list(columns)
    texts = list(map(as_text, columns))
    names = set().union(*texts)
    if all(map(_INTEGER.fullmatch, names)):
        return [name_array(list(map(int, column))) for column in texts]
    changed: dict[str, str | None] = {"": None} if "" in names else {}
    for name in itertools.filterfalse(str.isascii, names):
        usual = unicodedata.normalize("NFC", name.translate(_UNSEEN)).strip()
        if usual != name and usual in names:
            changed[name] = usual or None
    return [object_array(map(changed.get, column, column)) for column in texts] if changed else texts


def as_numbers(cells: Cells, decimal: str | None, delimiter: str, place: Callable[[int], str]) -> Array:
    """The cells as floats. Any that is no number stays as text, for the caller to report."""
    if cells.dtype.kind == "i":
        return cells.astype(np.float64)
    if decimal == "." or (decimal is None and delimiter != ";"):
        try:
            return cells.astype(np.float64)
        except ValueError:
            pass
    texts = as_text(cells).tolist()
    mark = decimal or _decimal_mark(texts, delimiter, place)
    numbers = {text: _number(text, mark) for text in set(texts)}
    return object_array(text if numbers[text] is None else numbers[text] for text in texts)


def as_attribute(cells: Cells, decimal: str | None, delimiter: str, place: Callable[[int], str]) -> Any:
    """Integers, floats or truth values if all cells are that, otherwise text. None where one is empty."""
    if cells.dtype.kind == "i":
        return cells
    texts = as_text(cells).tolist()
    present = {text for text in texts if text.casefold() not in MISSING}
    values: dict[str, Any]
    if present and all(map(_INTEGER.fullmatch, present)):
        values = {text: int(text) for text in present}
    elif present and {text.casefold() for text in present} <= {"true", "false"}:
        values = {text: text.casefold() == "true" for text in present}
    elif present and all(is_number(text) and not _PADDED.match(text) for text in present):
        mark = decimal or _decimal_mark(texts, delimiter, place)
        values = {text: _number(text, mark) for text in present}
    else:
        values = {}
    if not values or None in values.values():
        return [text or None for text in texts]
    return list(map(values.get, texts))


def _number(text: str, mark: str) -> float | None:
    if _GROUPED[mark].fullmatch(text):
        text = re.sub(rf"[^\d{mark}+-]", "", text)
    try:
        return None if _OTHER_MARK[mark] in text else float(text.replace(mark, "."))
    except ValueError:
        return None


def _decimal_mark(texts: list[str], delimiter: str, place: Callable[[int], str]) -> str:
    """The decimal mark that some number in a column gives away, as 0,5 does and 1,500 does not."""
    doubtful = None
    for row, text in enumerate(texts):
        if "," in text or "." in text:
            marks = [mark for mark in ".," if _number(text, mark) is not None]
            if len(marks) == 1:
                return marks[0]
            if marks and doubtful is None:
                doubtful = row
    if doubtful is None:
        return "."
    text, usual = texts[doubtful], "," if delimiter == ";" else "."
    if usual in text:
        return usual
    raise FileFormatError(
        f"The number {text} in {place(doubtful)} may be {_number(text, '.'):g} or {_number(text, ','):g}. "
        'Name the decimal mark: decimal="." or decimal=",".'
    )
