"""Lines that hold nothing but numbers, split and read with array operations."""

import numpy as np

from ...core.types import Array
from .lines import BLANKS

_MOST_COLUMNS = 100  # with more, a block has too few rows for arrays to pay
_LONGEST_NUMBER = 40
_LONGEST_INTEGER = 19  # digits that are sure to fit an unsigned 64-bit integer


def number_columns(block: str, delimiter: str, width: int) -> list[Array] | None:
    """The columns of a block whose every line has ``width`` numbers; None for any other block.

    A column is int64 if each field is an integer as Python writes it, and otherwise keeps its bytes.
    """
    if width > _MOST_COLUMNS or not block.isascii() or delimiter not in (BLANKS, "\t", ",", ";", "|"):
        return None
    raw = block.encode()
    if raw.translate(None, b"0123456789+-.eE \t\n" + delimiter.encode()):
        return None
    characters = np.frombuffer(raw, dtype=np.uint8)
    if (bounds := _field_bounds(characters, delimiter, width)) is None:
        return None
    columns = []
    for starts, ends in zip(*bounds, strict=True):
        if (ends - starts).max() > _LONGEST_NUMBER:
            return None
        integers = _integers(characters, starts, ends)
        columns.append(_fields(characters, starts, ends) if integers is None else integers)
    return columns


def _field_bounds(characters: Array, delimiter: str, width: int) -> tuple[Array, Array] | None:
    """Where the fields start and end, a row of the result for each column, if all lines are alike."""
    in_field = np.zeros(len(characters) + 1, dtype=bool)
    in_field[1:] = (characters > ord(" ")) & (characters != ord(delimiter))
    changes = np.flatnonzero(in_field[1:] != in_field[:-1])
    breaks = np.flatnonzero(characters == ord("\n"))
    if len(changes) != 2 * width * len(breaks):
        return None
    starts, ends = changes.reshape(-1, width, 2).T.copy()
    if (ends[-1] > breaks).any() or (starts[0, 1:] < breaks[:-1]).any():
        return None
    if delimiter != BLANKS:
        between: Array = np.flatnonzero(characters == ord(delimiter))
        if len(between) != (width - 1) * len(breaks):
            return None
        between = between.reshape(len(breaks), width - 1).T
        if (between < ends[:-1]).any() or (between >= starts[1:]).any():
            return None
    return starts, ends


def _integers(characters: Array, starts: Array, ends: Array) -> Array | None:
    negative = characters.take(starts) == ord("-")
    starts = starts + negative
    lengths = (ends - starts).astype(np.uint8)
    padded = (characters.take(starts) == ord("0")) & ((lengths > 1) | negative)  # 007 and -0 are text
    if padded.any() or lengths.min() == 0 or lengths.max() > _LONGEST_INTEGER:
        return None
    values: Array = np.zeros(len(starts), dtype=np.uint32 if lengths.max() <= 9 else np.uint64)
    for place in range(int(lengths.max()), 0, -1):
        digits = characters.take(ends - place, mode="clip") - np.uint8(ord("0"))
        digits *= lengths >= place
        if digits.max() > 9:
            return None
        values *= 10
        values += digits
    if int(values.max()) >= 2**63:
        return None
    signed = values.astype(np.int64)
    return np.negative(signed, out=signed, where=negative)


def _fields(characters: Array, starts: Array, ends: Array) -> Array:
    longest = int((ends - starts).max())
    places = starts[:, None] + np.arange(longest)
    return (characters.take(places, mode="clip") * (places < ends[:, None])).view(f"S{longest}").ravel()
