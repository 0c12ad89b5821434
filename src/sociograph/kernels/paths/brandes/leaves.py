"""Folding the leaves of a directed graph: nodes with one neighbour, to which or from which an edge leads.

No path passes through a leaf, and those that start or end there go on as its neighbour's do. So the
neighbour stands for it as a source, as a target, or as both.
"""

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import entry_rows, keep_entries, with_values
from ....core.types import Array
from ..extent.reach import reach_counts
from ..sources import Reduction

_LEAST_SHARE = 0.05  # of the sources; fewer leaves do not pay for counting what each neighbour reaches


def fold_leaves(lengths: csr_array, workers: int | None) -> Reduction | None:
    """The graph without its leaves' edges; None if there are too few leaves to gain."""
    n, tails, heads = lengths.shape[0], entry_rows(lengths), lengths.indices
    n_out, n_in = np.diff(lengths.indptr), np.bincount(heads, minlength=n)
    both_ways = (n_out == 1) & (n_in == 1) & (np.bincount(tails, heads, n) == np.bincount(heads, tails, n))
    is_leaf = both_ways | (n_out + n_in == 1)
    # Two leaves that are each other's neighbour stay as they are.
    from_leaf, to_leaf = is_leaf[tails] & ~is_leaf[heads], is_leaf[heads] & ~is_leaf[tails]
    if from_leaf.sum() <= _LEAST_SHARE * np.count_nonzero(n_out):
        return None

    def reach(matrix: csr_array) -> Array:
        return reach_counts(with_values(matrix, np.ones(matrix.nnz)), True, None, workers=workers)

    after, before = reach(lengths), reach(lengths.T.tocsr())
    senders = np.bincount(heads[from_leaf], minlength=n)
    receivers = np.bincount(tails[to_leaf], minlength=n)
    round_trips = np.bincount(heads[from_leaf & both_ways[tails]], minlength=n)
    node_credits = senders * after - round_trips + receivers * (before - senders)
    entry_credits = from_leaf * after[tails] + to_leaf * before[heads]
    stays = ~(from_leaf | to_leaf)
    rest, entries = keep_entries(lengths, stays), np.flatnonzero(stays)
    return Reduction(rest, np.arange(n), 1.0 + senders, 1.0 + receivers, entries, node_credits, entry_credits)
