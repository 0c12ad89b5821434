"""Folding the leaves of a directed graph: nodes that nothing leads to, with a single edge out.

All paths from a leaf go on as those from its neighbour do, so one search serves both.
"""

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import keep_entries, with_values
from ..distance_sums import distance_totals
from ..sources import Reduction

_LEAST_SHARE = 0.1  # of the sources; fewer leaves do not pay for counting what each neighbour reaches


def fold_leaves(lengths: csr_array, workers: int | None) -> Reduction | None:
    """The graph without its leaves' edges; None if there are too few leaves to gain."""
    n, degrees = lengths.shape[0], np.diff(lengths.indptr)
    is_leaf = (degrees == 1) & (np.bincount(lengths.indices, minlength=n) == 0)
    if is_leaf.sum() <= _LEAST_SHARE * np.count_nonzero(degrees):
        return None
    from_leaf = is_leaf.repeat(degrees)
    rest = keep_entries(lengths, ~from_leaf)
    reach = distance_totals(with_values(rest, np.ones(rest.nnz)), True, [0], workers=workers).sums[0]
    n_leaves = np.bincount(lengths.indices[from_leaf], minlength=n)
    entry_credits = from_leaf * (1 + reach[lengths.indices])
    entries = np.flatnonzero(~from_leaf)
    return Reduction(rest, np.arange(n), 1.0 + n_leaves, np.ones(n), entries, n_leaves * reach, entry_credits)
