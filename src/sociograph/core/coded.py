"""Columns of text as codes into a list of names, so that a name is a string once and not once a cell.

``number_text`` makes such a column from bytes. It reads the cells as rows of 64-bit words and looks them up
in a hash table, many at a time. Each is compared with the name in its slot, so the result is exact: cells
that find another name there go on to a new table with another hash function.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import index_type, run_starts
from .types import Array

_BATCH = 2**16  # words looked up at a time, so that they stay in the cache
_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], dtype="<u8")  # masks for a word


@dataclass(frozen=True, eq=False)
class Coded:
    """The column ``names[codes]``, which reads like that array. Each name is used, and may repeat."""

    codes: Array
    names: Array

    @property
    def dtype(self) -> np.dtype[Any]:
        """That of the names."""
        return self.names.dtype

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Any) -> Any:
        return self.names[self.codes[rows]]

    def __iter__(self) -> Iterator[Any]:
        return map(self.names.item, self.codes)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return self.astype(self.dtype if dtype is None else dtype)

    def astype(self, dtype: Any) -> Array:
        """The column as an array of some type."""
        return self.names.astype(dtype, copy=False).take(self.codes)

    def tolist(self) -> list[Any]:
        """The column as a list."""
        return self[:].tolist()


def names_of(column: Coded | Array) -> Array:
    """All that occurs in a column, with as few repeats as come free."""
    return column.names if isinstance(column, Coded) else column


def with_names(column: Coded | Array, names: Array) -> Coded | Array:
    """The column with something else in place of each of ``names_of(column)``."""
    if not isinstance(column, Coded):
        return names
    return Coded(column.codes, names) if names.dtype == object else names.take(column.codes)


def byte_windows(data: bytes | bytearray, starts: Array, size: int) -> Array:
    """The ``size`` bytes from each start, as an array of byte strings."""
    return np.ndarray(max(len(data) - size + 1, 0), f"S{size}", data, strides=(1,))[starts]


def joined_text(parts: list[Array], data: bytes | bytearray) -> Coded:
    """One column from arrays of strings, and from pairs of rows: starts and lengths for ``number_text``."""
    column = number_text(data, *np.concatenate([part for part in parts if part.ndim == 2], axis=1))
    if not (strings := [cell for part in parts if part.ndim == 1 for cell in part.tolist()]):
        return column
    more = {name: code for code, name in enumerate(dict.fromkeys(strings), len(column.names))}
    in_data = np.repeat([part.ndim == 2 for part in parts], [part.shape[-1] for part in parts])
    codes = np.empty(len(in_data), dtype=np.intp)
    codes[in_data], codes[~in_data] = column.codes, list(map(more.__getitem__, strings))
    return Coded(codes, np.append(column.names, np.fromiter(more, dtype=object)))


def number_text(data: bytes | bytearray, starts: Array, lengths: Array) -> Coded:
    """The column whose cells lie in UTF-8 data. They hold no zero byte, and eight bytes follow the last."""
    codes = np.empty(len(starts), dtype=index_type(len(starts)))
    names: list[str] = []
    # Cells go with those of as many words, so that a long one does not widen the others.
    widths = np.maximum((lengths + 7) >> 3, 1)
    widths = widths.astype(np.min_scalar_type(widths.max(initial=0)))
    order = widths.argsort(kind="stable")
    for rows in np.split(order, np.flatnonzero(run_starts(widths[order]))[1:]):
        while len(rows):
            found, rows = _look_up(data, starts, lengths, rows, int(widths[rows[0]]), codes, len(names))
            names += b"\0".join(found.tolist()).decode(errors="surrogatepass").split("\0")
    return Coded(codes, np.fromiter(names, dtype=object, count=len(names)))


def _look_up(
    data: bytes | bytearray, starts: Array, lengths: Array, rows: Array, width: int, codes: Array, first: int
) -> tuple[Array, Array]:
    """Fill in ``codes``, from ``first`` on, through one table. Returns its names and the rows that failed."""
    bits, factors = len(rows).bit_length(), _hash_factors(width)
    table = np.full(2**bits, -1, dtype=codes.dtype)
    known, n_known, failed = np.empty((len(rows), width), dtype="<u8"), 0, []
    for batch in np.array_split(rows, min(len(rows) * width // _BATCH + 1, len(rows))):
        words = byte_windows(data, starts.take(batch), 8 * width).view("<u8").reshape(-1, width)
        words[:, -1] &= _FIRST_BYTES.take(lengths.take(batch) - 8 * (width - 1))
        # A product carries bits only upwards, so the high half of each word is folded down first.
        slots = (((words >> 32) ^ words) @ factors >> (64 - bits)).view(np.int64)
        found = table.take(slots)
        new = np.flatnonzero(found < 0)
        empty = slots.take(new)
        table[empty] = new  # one of the cells that want a slot gets it
        winners = new[table.take(empty) == new]
        table[slots.take(winners)] = np.arange(n_known, n_known + len(winners))
        known[n_known : n_known + len(winners)] = words.take(winners, axis=0)
        n_known += len(winners)
        found[new] = table.take(empty)
        codes[batch] = found + first
        differing = np.flatnonzero(words != known.take(found, axis=0)) // width
        failed.append(batch[differing[run_starts(differing)]])
    return known[:n_known].view(f"S{8 * width}").ravel(), np.concatenate(failed)


def _hash_factors(width: int) -> Array:
    """A new hash function. It decides only the order of the names, and no text collides under all."""
    return np.random.default_rng().integers(2**64, size=width, dtype=np.uint64)
