"""How much the rows of a sparse matrix have in common: its product with its transpose, in blocks of rows.

A column with d entries links d (d - 1) / 2 pairs of rows, so the whole product may be far larger than the
matrix. Each block is thinned as soon as it is made.

Most pairs under a hub share nothing else, and it is known beforehand which of those can pass the bound or be
among a row's largest. The other rows' entries in the hub are left out of the product, and added afterwards
to the pairs that other columns found. A row can defer only one column in this way.
"""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from ..core.arrays import entry_rows, keep_entries, row_entries, row_search, with_values
from ..core.types import Array

_BLOCK = 1 << 21  # multiplications, which bound a block's entries to some tens of megabytes
_HUB_SHARE = 0.8  # of a row's work; above a half, so that a row has at most one hub
_LONG_ROW = 128  # from here a row is cheaper to select from by itself than to sort with the others
_ROUNDING = 1 - 1e-12  # six times 1/6 reaches a bound of 1


class Overlaps:
    """The entries of ``left @ right.T`` off the diagonal, which must be symmetric and positive.

    Only those of at least ``least`` are kept. With ``top``, each row gives its largest; without, each pair
    comes once. ``jaccard`` divides a count of shared columns by the count of those in either row.
    """

    def __init__(
        self, left: csr_array, right: csr_array, jaccard: bool, least: float | None, top: int | None
    ) -> None:
        self._sizes = np.diff(left.indptr)
        self._jaccard, self._top = jaccard, top
        self._least = None if least is None else least * _ROUNDING
        deferred = self._deferrable(left, right)
        self._hubs = keep_entries(right, deferred)
        self._left, self._right = left, keep_entries(right, ~deferred).T.tocsr()
        costs = np.diff(self._right.indptr).astype(np.float64)[left.indices]
        self.work = np.bincount(entry_rows(left), costs, minlength=left.shape[0])

    def _deferrable(self, left: csr_array, right: csr_array) -> Array:
        """Which entries of ``right`` are most of their row's work, and alone give no kept pair."""
        if not right.nnz or (self._top is None and self._least is None):
            return np.zeros(right.nnz, dtype=bool)
        rows, members = entry_rows(right), np.bincount(right.indices)[right.indices]
        is_hub = members > _HUB_SHARE * np.bincount(rows, members)[rows]
        worth = 1 / self._sizes[rows] if self._jaccard else right.data
        by_hub = keep_entries(with_values(right, worth), is_hub).T.tocsr()
        needed = np.ones(by_hub.nnz, dtype=bool) if self._top is None else _largest(by_hub, self._top + 1)
        if self._least is not None:
            needed &= by_hub.data * row_maxima(left.T.tocsr())[entry_rows(by_hub)] >= self._least
        defers = np.zeros(right.shape[0], dtype=bool)
        defers[by_hub.indices[~needed]] = True
        return is_hub & defers[rows]

    def blocks(self) -> list[slice]:
        """Runs of rows of about equal work. SciPy sets up a slot for each row in every product."""
        n = len(self.work)
        cuts = np.flatnonzero(np.diff(self.work.cumsum() // max(_BLOCK, n))) + 1
        return [slice(*ends) for ends in pairwise([0, *cuts.tolist(), n])]

    def entries(self, rows: slice) -> tuple[Array, Array, Array]:
        """The rows, columns and values that are kept in one block, row by row."""
        block = self._left[rows] @ self._right
        source = entry_rows(block) + rows.start
        if self._hubs.nnz:
            owed = np.flatnonzero(self._hubs.indptr[1:][block.indices] > self._hubs.indptr[block.indices])
            hub = self._hubs.indptr[block.indices[owed]]
            places, shared = row_search(self._left, source[owed], self._hubs.indices[hub])
            block.data[owed[shared]] += self._left.data[places[shared]] * self._hubs.data[hub[shared]]
        if self._jaccard:
            either = self._sizes[source] + self._sizes[block.indices] - block.data
            block = with_values(block, block.data / either)
        keep = source < block.indices if self._top is None else source != block.indices
        if self._least is not None:
            keep &= block.data >= self._least
        block = keep_entries(block, keep)
        if self._top is not None:
            block = keep_entries(block, _largest(block, self._top))
        block.sort_indices()
        return entry_rows(block) + rows.start, block.indices, block.data


def row_maxima(matrix: csr_array) -> Array:
    """The largest entry of each row, or 0."""
    return matrix.max(axis=1).toarray().ravel() if matrix.nnz else np.zeros(matrix.shape[0])


def _largest(matrix: csr_array, k: int) -> Array:
    """A mask of the ``k`` largest entries of each row; of equal ones, those in the first columns."""
    sizes = np.diff(matrix.indptr)
    keep = (sizes <= k).repeat(sizes)
    entries, counts = row_entries(matrix.indptr, np.flatnonzero((sizes > k) & (sizes < _LONG_ROW)))
    starts = (counts.cumsum() - counts).repeat(counts)
    order = np.lexsort((matrix.indices[entries], -matrix.data[entries], starts))
    keep[entries[order[np.arange(len(order)) - starts < k]]] = True
    for row in np.flatnonzero((sizes > k) & (sizes >= _LONG_ROW)).tolist():
        span = slice(matrix.indptr[row], matrix.indptr[row + 1])
        values, columns = matrix.data[span], matrix.indices[span]
        bound = np.sort(values)[-k]
        above, tied = values > bound, values == bound
        last = np.sort(columns[tied])[k - np.count_nonzero(above) - 1]
        keep[span] = above | (tied & (columns <= last))
    return keep
