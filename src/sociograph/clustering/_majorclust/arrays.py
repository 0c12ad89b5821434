"""Array steps that the MajorClust methods share."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, keep_entries, row_entries, run_starts, without_loops
from ...core.types import Array

MARGIN = 1 + 1e-10  # a sum of weights is greater than another only by this factor: ties survive rounding
_PARTS = 8  # of a sweep, so that most nodes see what the others have just done
_BATCH_ENTRIES = 2**16  # keeps a batch in the processor's cache


def strong_ties(matrix: csr_array, threshold: float = 0.0) -> csr_array:
    """The matrix without self-loops and without the entries under ``threshold``."""
    return without_loops(keep_entries(matrix, matrix.data >= threshold) if threshold else matrix)


def in_turns(nodes: Array, turn: Array, smallest: int) -> Iterator[Array]:
    """The nodes in a few parts, by rising turn. Each part is in matrix order, which reads memory in order."""
    n_parts = min(len(nodes) // smallest + 1, _PARTS)
    return map(np.sort, np.array_split(nodes[turn[nodes].argsort()], n_parts))


def batches(nodes: Array, sizes: Array) -> list[Array]:
    """Split nodes that bring ``sizes`` entries of work each into batches of about equal work."""
    starts = np.flatnonzero(run_starts(sizes.cumsum() // _BATCH_ENTRIES)).tolist()
    return [nodes[start:end] for start, end in pairwise([*starts, len(nodes)])]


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
