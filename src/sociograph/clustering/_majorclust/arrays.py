"""Array steps that the MajorClust kernels and the minimum cut share."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import (
    entry_rows,
    keep_entries,
    one_hot,
    row_entries,
    run_starts,
    without_loops,
)
from ...core.types import Array

MARGIN = 1 + 1e-10  # a sum of weights is greater than another only by this factor: ties survive rounding
_PARTS = 8  # of a sweep, so that most nodes see what the others have just done
_BATCH_ENTRIES = 2**16  # keeps a batch in the processor's cache


def strong_ties(matrix: csr_array, threshold: float = 0.0) -> csr_array:
    """The matrix without self-loops and without the entries under ``threshold``."""
    return without_loops(keep_entries(matrix, matrix.data >= threshold) if threshold else matrix)


def contracted(matrix: csr_array, labels: Array) -> csr_array:
    """The weight between each two labels. The diagonal holds twice the weight inside a label."""
    k = labels.max(initial=-1) + 1
    # A row may now name a column twice. The product adds those up.
    renamed = csr_array((matrix.data, labels.take(matrix.indices), matrix.indptr), shape=(len(labels), k))
    return one_hot(labels, k).T.tocsr() @ renamed


def in_turns(nodes: Array, turn: Array, smallest: int) -> Iterator[Array]:
    """The nodes in a few parts, by rising turn. Each part is in matrix order, which reads memory in order."""
    n_parts = min(len(nodes) // smallest + 1, _PARTS)
    return map(np.sort, np.array_split(nodes[turn[nodes].argsort()], n_parts))


def batches(nodes: Array, sizes: Array) -> list[Array]:
    """Split nodes that bring ``sizes`` entries of work each into batches of about equal work."""
    starts = np.flatnonzero(run_starts(sizes.cumsum() // _BATCH_ENTRIES)).tolist()
    return [nodes[start:end] for start, end in pairwise([*starts, len(nodes)])]


def tally(rows: Array, labels: Array, weights: Array | None, n_labels: int) -> tuple[Array, Array, Array]:
    """The distinct pairs of row and label, in order, and the total weight of each. None means ones."""
    bits = int(n_labels).bit_length()
    keys = rows.astype(np.int64, copy=False) << bits | labels
    if weights is None:
        keys.sort()
        starts = np.flatnonzero(run_starts(keys))
        totals = np.diff(starts, append=len(keys)).astype(np.float64)
    else:
        order = keys.argsort()
        keys = keys.take(order)
        starts = np.flatnonzero(run_starts(keys))
        totals = np.add.reduceat(weights.take(order), starts)
    keys = keys.take(starts)
    return keys >> bits, keys & (2**bits - 1), totals


def row_maxima(rows: Array, values: Array) -> Array:
    """For each value, the greatest of its row."""
    greatest = np.full(rows.max(initial=-1) + 1, -np.inf)
    np.maximum.at(greatest, rows, values)
    return greatest.take(rows)


def best_of_rows(rows: Array, values: Array) -> Array:
    """The position of the first greatest value in each row. Each row's values stand together."""
    best = np.flatnonzero(values == row_maxima(rows, values))
    return best[run_starts(rows.take(best))]


def member_links(matrix: csr_array, members: csr_array) -> tuple[Array, Array, Array]:
    """Each edge inside each cluster, once: the places of its ends among ``members.data``, and its weight."""
    source, counts = entry_rows(matrix), np.diff(members.indptr)
    target = matrix.indices
    # Searching from the end with fewer clusters keeps a hub's many clusters from costing their square.
    fewer = (counts[source] < counts[target]) | ((counts[source] == counts[target]) & (source < target))
    first, repeats = row_entries(members.indptr, source[fewer])
    keys = entry_rows(members).astype(np.int64) * members.shape[1] + members.indices
    wanted = target[fewer].astype(np.int64).repeat(repeats) * members.shape[1] + members.indices[first]
    second = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    found = keys[second] == wanted
    return first[found], second[found], matrix.data[fewer].repeat(repeats)[found]
