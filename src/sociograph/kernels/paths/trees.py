"""Sums along the branches of a forest, by pointer doubling: a tree of depth d takes log d steps."""

import numpy as np
from scipy.sparse import csgraph, csr_array

from ...core.arrays import entry_rows, from_sorted_entries
from ...core.threads.stopping import checkpoint
from ...core.types import Array


def breadth_first_forest(matrix: csr_array, roots: Array) -> Array:
    """Each node's parent in a search from the roots; negative for a root, and for a node not reached."""
    n = matrix.shape[0]
    # One more node, linked to every root, lets a single search cover all components.
    tails, heads = np.append(entry_rows(matrix), np.full(len(roots), n)), np.append(matrix.indices, roots)
    joined = from_sorted_entries(tails, heads, np.ones(len(tails)), (n + 1, n + 1))
    parent = csgraph.breadth_first_order(joined, n)[1][:n].astype(np.intp)
    parent[roots] = -1
    return parent


def from_roots(parent: Array, values: Array) -> Array:
    """The sum of ``values`` over each node and its ancestors. A root has a negative parent."""
    totals, ancestor = values.copy(), parent.copy()
    while len(below := np.flatnonzero(ancestor >= 0)):
        checkpoint()
        above = ancestor[below]
        totals[below] += totals[above]
        ancestor[below] = ancestor[above]
    return totals


def over_subtrees(parent: Array, values: Array, combine: np.ufunc) -> Array:
    """``values`` combined over each node and its descendants."""
    totals, ancestor = values.copy(), parent.copy()
    while len(below := np.flatnonzero(ancestor >= 0)):
        checkpoint()
        above = ancestor[below]
        combine.at(totals, above, totals[below])
        ancestor[below] = ancestor[above]
    return totals


def depths(parent: Array) -> Array:
    """The number of ancestors of each node."""
    return from_roots(parent, (parent >= 0).astype(np.int32))
