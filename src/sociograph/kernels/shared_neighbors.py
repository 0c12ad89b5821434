"""Sums over the columns that given pairs of rows share, without the product of the whole matrices.

Most pairs in a sparse graph share nothing. Each row gets a mask of bits, one for each of its columns modulo
the number of bits, and a pair whose masks are disjoint is done. For the others, each column of the shorter
row is looked up in the longer, so a hub costs only the logarithm of its degree.

Where the pairs would take more look-ups than the whole product takes multiplications, as when most pairs of
a small, dense graph are asked for, bands of the product are made and read instead.
"""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from ..core.arrays import entries_at, entry_rows, with_values
from ..core.threads.meter import advance, portion
from ..core.threads.stopping import checkpoint
from ..core.types import Array

_MASK_WORDS = 4  # 256 bits pass about one in eight random pairs of a sparse social graph
_BLOCK_LOOKUPS = 1 << 17  # so that a block's arrays stay in the processor's cache
_BAND_CELLS = 1 << 18  # likewise
_LOOKUP_COST = 4  # in multiplications of a sparse product
_CELLS_A_MULTIPLICATION = 8  # clearing a cell of a band costs this much less


def shared_sums(left: csr_array, right: csr_array, worth: Array, first: Array, second: Array) -> Array:
    """For each pair, the sum of ``worth`` over the columns of both ``left[first]`` and ``right[second]``.

    The matrices are square and sorted, and hold only ones.
    """
    sums, n = np.zeros(len(first)), left.shape[0]
    if len(first) > left.nnz // 10:  # for fewer, the masks cost more than they save
        open_pairs = np.flatnonzero(_may_share(left, right, first, second))
        first, second = first.take(open_pairs), second.take(open_pairs)
    else:
        open_pairs = np.arange(len(first))
    left_sizes, right_sizes = np.diff(left.indptr).take(first), np.diff(right.indptr).take(second)
    multiplications = np.bincount(left.indices, minlength=n) @ np.bincount(right.indices, minlength=n)
    lookups = np.minimum(left_sizes, right_sizes).sum()
    if _LOOKUP_COST * lookups > multiplications + n * n / _CELLS_A_MULTIPLICATION:
        sums[open_pairs] = _from_product(
            with_values(left, worth[left.indices]), right.T.tocsr(), first, second
        )
        return sums
    by_left, by_right = np.flatnonzero(left_sizes <= right_sizes), np.flatnonzero(left_sizes > right_sizes)
    with portion(0.5):
        sums[open_pairs[by_left]] = _looked_up(left, right, worth, first[by_left], second[by_left])
    sums[open_pairs[by_right]] = _looked_up(right, left, worth, second[by_right], first[by_right])
    return sums


def _may_share(left: csr_array, right: csr_array, first: Array, second: Array) -> Array:
    left_masks = _masks(left)
    right_masks = left_masks if right is left else _masks(right)
    meet = np.zeros(len(first), dtype=bool)
    for start in range(0, len(first), _BLOCK_LOOKUPS // _MASK_WORDS):
        block = slice(start, start + _BLOCK_LOOKUPS // _MASK_WORDS)
        common = left_masks.take(first[block], axis=0) & right_masks.take(second[block], axis=0)
        # The four truth values of a pair, read as one number.
        meet[block] = (common != 0).view(np.uint32).ravel() != 0
    return meet


def _masks(matrix: csr_array) -> Array:
    masks, columns = np.zeros(matrix.shape[0] * _MASK_WORDS, dtype=np.uint64), matrix.indices
    words = entry_rows(matrix).astype(np.intp) * _MASK_WORDS + columns % _MASK_WORDS
    np.bitwise_or.at(masks, words, np.uint64(1) << (columns // _MASK_WORDS % 64).astype(np.uint64))
    return masks.reshape(-1, _MASK_WORDS)


def _looked_up(listed: csr_array, searched: csr_array, worth: Array, rows: Array, others: Array) -> Array:
    """The sums, by a search in ``searched[others]`` for each column of ``listed[rows]``."""
    sums, ends = np.zeros(len(rows)), np.diff(listed.indptr).take(rows).cumsum()
    size = max(_BLOCK_LOOKUPS, searched.nnz // 6)  # enough for the quicker search of entries_at
    cuts = ends.searchsorted(np.arange(0, ends.max(initial=0), size), "right")
    for start, stop in pairwise([*cuts, len(rows)]):
        checkpoint()
        advance(start / len(rows))
        block = listed[rows[start:stop]]
        owners = others[start:stop].repeat(np.diff(block.indptr))
        block.data = entries_at(searched, owners, block.indices)
        sums[start:stop] = block @ worth
    return sums


def _from_product(left: csr_array, right: csr_array, rows: Array, columns: Array) -> Array:
    """Some entries of ``left @ right``."""
    n, sums = left.shape[0], np.zeros(len(rows))
    height = max(_BAND_CELLS // n, 1)
    bands = (rows // height).astype(np.min_scalar_type(n // height))  # narrow integers sort in linear time
    order = bands.argsort(kind="stable")
    for band, pairs in enumerate(np.split(order, np.bincount(bands).cumsum()[:-1])):
        checkpoint()
        top = band * height
        advance(top / n)
        table = (left[top : top + height] @ right).toarray()
        sums[pairs] = table.take((rows.take(pairs) - top) * n + columns.take(pairs))
    return sums
