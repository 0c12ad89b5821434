"""Sets of baskets as rows of 64-bit words."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows
from ...core.types import Array

_WORDS_IN_CACHE = 1 << 15  # 256 kB, which a core's own cache holds


def spans(costs: Array, budget: int) -> Iterator[slice]:
    """Consecutive slices that each cost at most ``budget``, or hold one element."""
    spent = costs.cumsum(dtype=np.int64)
    start = 0
    while start < len(costs):
        end = max(int(spent.searchsorted(spent[start] - costs[start] + budget, side="right")), start + 1)
        yield slice(start, end)
        start = end


def conditional_bits(matrix: csr_array, holders: csr_array, lengths: Array, items: Array) -> Array:
    """For each set and each of its ``lengths`` listed ``items``, which of the set's baskets hold the item.

    Row ``i`` of ``holders`` gives the baskets of set ``i``, as rows of ``matrix``; bit ``b`` is its b-th.
    """
    distinct, codes = np.unique(items, return_inverse=True)
    stride = len(distinct) + 1  # code 0 is any item that no set lists
    code_of = np.zeros(matrix.shape[1], dtype=np.int32)
    code_of[distinct] = np.arange(1, stride)
    row_of = np.zeros(len(lengths) * stride, dtype=np.int32)  # from 1, so that 0 is "not listed"
    row_of[np.arange(len(lengths)).repeat(lengths) * stride + codes + 1] = np.arange(1, len(items) + 1)

    owners = entry_rows(holders)
    contents = matrix[holders.indices]
    sizes = np.diff(contents.indptr)
    rows = row_of.take(code_of.take(contents.indices) + (owners.astype(np.intp) * stride).repeat(sizes))
    hits = np.flatnonzero(rows > 0)
    places = (np.arange(len(owners)) - holders.indptr[owners]).repeat(sizes).take(hits)

    width = (int(np.diff(holders.indptr).max()) + 63) // 64
    table = np.zeros(len(items) * width, dtype=np.uint64)
    words = (rows.take(hits).astype(np.intp) - 1) * width + (places >> 6)
    np.add.at(table, words, np.uint64(1) << (places & 63).astype(np.uint64))  # each bit is added once
    return table.reshape(-1, width)


def common_counts(bits: Array, lengths: Array, table: Array, rows: Array) -> Array:
    """How many bits each row of ``bits`` shares with each of its ``lengths`` many ``rows`` of a table."""
    width = table.shape[1]
    owners = np.arange(len(bits)).repeat(lengths)
    counts = np.empty(len(rows), dtype=np.int32)
    # A product sums short rows several times faster than sum() does, and is exact in this type.
    ones = np.ones(width, dtype=np.float32 if width < 1 << 18 else np.float64)
    step = _WORDS_IN_CACHE // width + 1
    for start in range(0, len(rows), step):
        block = slice(start, start + step)
        shared = table.take(rows[block], axis=0)
        shared &= bits.take(owners[block], axis=0)
        set_bits = np.bitwise_count(shared)
        counts[block] = set_bits[:, 0] if width == 1 else set_bits.astype(ones.dtype) @ ones
    return counts


def bit_positions(bits: Array) -> Array:
    """The set bits of each row, rising, joined into one array."""
    flags = np.unpackbits(bits.astype("<u8", copy=False).view(np.uint8), axis=1, bitorder="little")
    return np.flatnonzero(flags.view(bool)) % flags.shape[1]
