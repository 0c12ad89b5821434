"""Sums along the branches of a forest, by pointer doubling: a tree of depth d takes log d steps."""

import numpy as np

from ...core.threads.stopping import checkpoint
from ...core.types import Array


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
