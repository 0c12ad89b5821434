"""From the cells of a column to names, numbers and attributes."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeAlias, cast

import numpy as np

from ...building.evidence.values import is_number as is_number
from ...building.evidence.values import marks_of_nobody
from ...core.coded import Coded, names_of, with_names
from ...core.data.columns import Column
from ...core.errors import FileFormatError
from ...core.nodes import name_array, number_names, object_array
from ...core.types import Array
from ..values import integers_or_text

# An array of int64 where every cell is an integer as Python writes it; else of bytes or of str objects.
# Text may also be Coded, which reads like an array of str; as_text makes a true one.
Cells: TypeAlias = Array
Place: TypeAlias = Callable[[int], str]  # where a row is, for a message

MISSING = frozenset({"", "-", "?", "na", "n/a", "#n/a", "<na>", "nan", "none", "null", "\\n"})
# Among words, only these mark a gap: None and ? may be answers.
_GAPS_IN_TEXT = frozenset({"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "\\N"})
_CODE = re.compile(
    r"\+|-?0\d{2}"
)  # telephone numbers, postcodes and ids such as 007, whose zeros are a part of them
_MOST_STRAY = 3  # different words, such as unknown and refused, in a column that is still one of numbers
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,' \xa0\u202f\u2019]\d{3})+(\.\d*)?")
_SWAP_MARKS = str.maketrans(".,", ",.")
_UNSEEN = str.maketrans("\xa0\u202f", "  ", "\u200b\ufeff")


def all_numbers(texts: Iterable[str]) -> bool:
    """Whether all of some cells look like numbers."""
    return all(map(is_number, texts))


def as_cells(texts: Sequence[str], known: dict[str, str]) -> Array:
    """Text as a column. Through ``known``, a name that occurs a million times is stored once."""
    # A look at the first few spares a column of text the full test.
    if all_numbers(texts[:9]) and (integers := name_array(integers_or_text(texts))).dtype != object:
        return integers
    return object_array(map(known.setdefault, texts, texts))


def as_text(cells: Cells) -> Array:
    """The cells as an array of str objects."""
    if cells.dtype == object:
        return np.asarray(cells)
    distinct, codes = np.unique(cells, return_inverse=True)
    return distinct.astype(str).astype(object)[codes]


def as_names(columns: Sequence[Cells], *, has_gaps: bool = False) -> list[Array]:
    """Columns of names: integers if every name in all of them is written as one, otherwise text.

    An empty name becomes None, and with ``has_gaps`` so does a mark such as NA. Spellings that only a
    no-break space, a zero-width space or the Unicode form of an accent tells apart become one.
    """
    if all(column.dtype.kind == "i" for column in columns):
        return list(columns)
    names = _as_names([as_text(names_of(column)) for column in columns], has_gaps)
    return cast("list[Array]", list(map(with_names, columns, names)))


def _as_names(texts: list[Array], has_gaps: bool) -> list[Array]:
    names = set().union(*texts)
    gaps = (names & {""}) | (marks_of_nobody(names) if has_gaps else set())
    names -= gaps
    if all_numbers(itertools.islice(names, 9)) and names.isdisjoint(integers_or_text(names)):
        return [name_array([None if name in gaps else int(name) for name in column]) for column in texts]
    changed: dict[str, str | None] = dict.fromkeys(gaps)
    for name in itertools.filterfalse(str.isascii, names):
        usual = unicodedata.normalize("NFC", name.translate(_UNSEEN)).strip()
        if usual != name and usual in names:
            changed[name] = usual or None
    return [object_array(map(changed.get, column, column)) for column in texts] if changed else texts


def as_numbers(cells: Cells, decimal: str | None, delimiter: str, place: Place) -> Array:
    """The cells as floats. Any that is no number stays as text, for the caller to report.

    Without ``decimal``, the mark is the one that makes more cells numbers, as 0,5 tells and 1,500 does not.
    """
    usual, other = ",." if delimiter == ";" else ".,"
    if cells.dtype.kind == "i" or (decimal or usual) == ".":
        with suppress(ValueError):
            return cells.astype(np.float64)
    texts = as_text(cells).tolist()
    readings = {mark: dict(_numbers(set(texts), mark)) for mark in decimal or usual + other}
    numbers = max(readings.values(), key=len)
    if not decimal and readings["."].keys() == readings[","].keys():
        text = next((text for text in texts if text in numbers and (usual in text or other in text)), usual)
        if usual not in text:
            raise FileFormatError(
                f"The number {text} in {place(texts.index(text))} may be {readings['.'][text]:g} or "
                f'{readings[","][text]:g}. Name the decimal mark: decimal="." or decimal=",".'
            )
    return object_array(map(numbers.get, texts, texts))


def _numbers(texts: Iterable[str], mark: str) -> Iterator[tuple[str, float]]:
    for text in texts:
        pointed = text if mark == "." else text.translate(_SWAP_MARKS)
        with suppress(ValueError):
            yield text, float(re.sub(r"[^\d.+-]", "", pointed) if _GROUPED.fullmatch(pointed) else pointed)


def as_weights(cells: Cells, decimal: str | None, delimiter: str, place: Place) -> Array:
    """As ``as_numbers``, but integers stay integers, and a mark for a gap becomes NaN."""
    numbers = cells if cells.dtype.kind == "i" else as_numbers(cells, decimal, delimiter, place)
    if numbers.dtype != object:
        return numbers
    return object_array(
        np.nan if str(number).casefold() in MISSING else number for number in numbers.tolist()
    )


def as_attribute(cells: Cells, decimal: str | None, delimiter: str, place: Place | None) -> Column:
    """Integers, floats or truth values if the cells are that, otherwise text.

    Numbers with a few stray words stay numbers. Without a ``place`` for an error, those whose decimal mark is
    in doubt stay text.
    """
    if cells.dtype.kind == "i":
        return Column(cells)
    if (
        cells.dtype.kind == "S"
        and (decimal or ("," if delimiter == ";" else ".")) == "."
        and b"." in cells[0]
    ):
        with suppress(ValueError):
            return Column(cells.astype(np.float64))
    (codes,), distinct = number_names([cells if isinstance(cells, Coded) else as_text(cells)])
    texts = distinct.array
    is_gap = np.fromiter((text.casefold() in MISSING for text in texts), dtype=bool, count=len(texts))
    is_numeric = np.fromiter(map(is_number, texts), dtype=bool, count=len(texts))
    words, values = texts[~is_gap & ~is_numeric], np.full(len(texts), None)
    counts = np.bincount(codes, minlength=len(texts))
    are_numbers = len(words) <= _MOST_STRAY and 2 * counts[is_numeric].sum() > counts[~is_gap].sum()
    if len(words) and not is_numeric.any() and {word.casefold() for word in words} <= {"true", "false"}:
        values[~is_gap] = [word.casefold() == "true" for word in words]
    elif are_numbers and (
        numbers := _typed_numbers(texts[is_numeric], codes, is_numeric, decimal, delimiter, place)
    ):
        values[is_numeric], values[~is_gap & ~is_numeric] = numbers, words
    else:
        is_code = len(words) > 0 and all(
            len(word) == 2 and word.isupper() for word in words
        )  # as NA is Namibia's
        values[:] = [
            None if text in _GAPS_IN_TEXT and not (is_code and text == "NA") else text for text in texts
        ]
    return Column(values, codes)


def _typed_numbers(
    texts: Array, codes: Array, is_numeric: Array, decimal: str | None, delimiter: str, place: Place | None
) -> list[Any] | None:
    """Distinct cells that look like numbers, as numbers; None if they are codes, dates or the like."""
    if any(map(_CODE.match, texts)):
        return None
    if all(text.lstrip("-").isdecimal() and len(text) < 600 for text in texts):  # Python refuses longer ones
        return list(map(int, texts))

    def first_place(position: int) -> str:
        return place(int((codes == np.flatnonzero(is_numeric)[position]).argmax())) if place else ""

    try:
        numbers = as_numbers(texts, decimal, delimiter, first_place).tolist()
    except FileFormatError:
        if place is not None:
            raise
        return None
    return None if str in map(type, numbers) else numbers
