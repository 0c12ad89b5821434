"""Blocks of regular lines, split and read with array operations: no field becomes a Python string."""

import re

import numpy as np

from ...core.arrays import index_type
from ...core.coded import byte_windows
from ...core.types import Array
from .lines import BLANKS, TRAILING_COMMENT, Dialect

_MOST_COLUMNS = 100  # with more, a block has too few rows for arrays to pay
_LONGEST_NUMBER = 40  # characters: a float needs 24, and each cell is padded to the longest
_LONGEST_INTEGER = 19  # digits that are sure to fit an unsigned 64-bit integer
_MOST_BLANKS = 40  # on one side of a field; each costs a pass over the block
_IN_NUMBERS = b"0123456789+-.eE\0"
_OTHER_SPACES = [character for character in map(chr, range(0x80, 0x3001)) if character.isspace()]


def array_columns(block: str, dialect: Dialect, width: int, text: bytearray, heading: str) -> list[Array]:
    """The columns of a block whose every line is a plain row of ``width`` fields; none for another block.

    A column is int64 if each field is an integer as Python writes it, and bytes if all are numbers. Else it
    has two rows, the start and the length of each field in ``text``, to which the block is added. A row
    that starts with ``heading`` may repeat the header, and is not plain.
    """
    if width > _MOST_COLUMNS or dialect.has_dicts or len(dialect.delimiter.encode()) > 1:
        return []
    raw = block.encode(errors="surrogatepass") + bytes(_LONGEST_NUMBER)
    characters = np.frombuffer(raw, dtype=np.uint8)[:-_LONGEST_NUMBER]
    if (bounds := _field_bounds(block, characters, dialect, width)) is None:
        return []
    columns = [_numbers(raw, characters, starts, ends) for starts, ends in zip(*bounds, strict=True)]
    starts, lengths = bounds[0], bounds[1] - bounds[0]
    if any(column is None for column in columns):
        odd = heading.encode(errors="surrogatepass")
        alike = starts[0, lengths[0] == len(odd)]
        if not lengths[0].all() or (len(alike) and (byte_windows(raw, alike, len(odd)) == odd).any()):
            return []
        starts += len(text)
        text += raw
    kind = index_type(len(text))
    return [
        np.array([starts[i], lengths[i]], kind) if column is None else column
        for i, column in enumerate(columns)
    ]


def _field_bounds(block: str, characters: Array, dialect: Dialect, width: int) -> Array | None:
    """Where the fields start and where they end, a row of each for each column, if all lines are alike."""
    is_break = characters == ord("\n")
    n_lines = np.count_nonzero(is_break)
    n_tabs = np.count_nonzero(characters == ord("\t")) if "\t" in block else 0
    if np.count_nonzero(characters < ord(" ")) > n_lines + n_tabs:
        return None
    if not block.isascii() and any(space in block for space in _OTHER_SPACES):
        return None
    if dialect.delimiter == BLANKS:
        edges = np.flatnonzero(np.diff(characters > ord(" "), prepend=False))
        if len(edges) != 2 * width * n_lines or ("#" in block and TRAILING_COMMENT.search(block)):
            return None
        bounds, breaks = edges.reshape(-1, width, 2).T.copy(), np.flatnonzero(is_break)
        if (bounds[1, -1] > breaks).any() or (bounds[0, 0, 1:] < breaks[:-1]).any():
            return None
    else:
        edges = np.flatnonzero(is_break | (characters == ord(dialect.delimiter)))
        if len(edges) != width * n_lines or not is_break[edges[width - 1 :: width]].all():
            return None
        bounds = np.array(
            [offsets.reshape(-1, width).T for offsets in (np.append([0], edges[:-1] + 1), edges)]
        )
    firsts = np.flatnonzero(np.bincount(characters.take(bounds[0, 0]))).tolist()
    may_be_comment = any(not 32 < first < 128 or dialect.comment.match(chr(first)) for first in firsts)
    if may_be_comment and re.search(f"\n(?:{dialect.comment.pattern})", "\n" + block):
        return None
    if '"' in block and not _unquote(characters, *bounds):
        return None
    has_blanks = dialect.delimiter != BLANKS and (" " in block or (n_tabs and dialect.delimiter != "\t"))
    return None if has_blanks and not _strip(characters, *bounds) else bounds


def _unquote(characters: Array, starts: Array, ends: Array) -> bool:
    """Move the bounds inside the quotation marks round whole fields. False if there are any others."""
    is_quote = characters == ord('"')
    is_quoted = is_quote.take(starts) & is_quote.take(ends - 1) & (ends - starts > 1)
    starts += is_quoted
    ends -= is_quoted
    return bool(np.count_nonzero(is_quote) == 2 * np.count_nonzero(is_quoted))


def _strip(characters: Array, starts: Array, ends: Array) -> bool:
    """Move the bounds past the blanks round the fields. False if there are too many."""
    for _ in range(_MOST_BLANKS):
        starts += (before := (characters.take(starts) <= ord(" ")) & (starts < ends))
        ends -= (after := (characters.take(ends - 1) <= ord(" ")) & (starts < ends))
        if not (before.any() or after.any()):
            return True
    return False


def _numbers(raw: bytes, characters: Array, starts: Array, ends: Array) -> Array | None:
    lengths = ends - starts
    if raw[starts[0] : ends[0]].strip(_IN_NUMBERS) or not lengths.all() or lengths.max() > _LONGEST_NUMBER:
        return None
    if (integers := _integers(characters, starts, ends)) is not None:
        return integers
    fields = byte_windows(raw, starts, longest := int(lengths.max()))
    fields.view(np.uint8).reshape(-1, longest)[:] *= np.arange(longest) < lengths[:, None]
    return None if fields.tobytes().translate(None, _IN_NUMBERS) else fields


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
