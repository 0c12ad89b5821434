"""Each node's number of targets and its distance to them, with searches in the core of a graph alone."""

from typing import Any

import numpy as np
from scipy.sparse import block_array, csr_array, diags_array

from ....core.arrays import with_narrow_indices
from ....core.threads.stopping import interruptibly
from ....core.types import Array
from ..distance_sums import MOST_NODES, Totals, distance_totals
from ..single_source import is_large
from ..trees import from_roots, over_subtrees
from ..weak_components import weak_components
from .folding import LEAST_FOLDED, Folded, fold_trees
from .mean_distance import beyond_subtrees, weighted_sums

_MOST_SKEW = 1e3  # of an edge down to its way back; its length is subtracted, which must not drown the rest


def closeness_totals(lengths: csr_array, directed: bool, **options: Any) -> Totals:
    """Exact ``distance_totals`` for the powers 0 and 1, with no search in trees if they hold most nodes."""
    n = lengths.shape[0]
    # Half the nodes of a tree have one or two neighbours, which rules out most graphs at a glance.
    may_fold = n >= LEAST_FOLDED and np.mean(np.diff(lengths.indptr) <= 2) > MOST_NODES / 2
    if may_fold:
        folded = interruptibly(lambda: fold_trees(lengths, directed, MOST_NODES), is_large(lengths))
        if len(folded.core) < n and (folded.down / _MOST_SKEW <= folded.up).all(where=folded.up > 0):
            return Totals(dict(enumerate(folded_sums(folded, **options))), np.ones(n), np.ones(n))
    return distance_totals(lengths, directed, (0, 1), **options)


def folded_sums(folded: Folded, **options: Any) -> tuple[Array, Array]:
    """How many other nodes each reaches, and the sum of its distances to them."""
    core, parent, goes_down = folded.core, folded.parent, folded.down > 0
    within = folded.subtree_sizes(folded.down)
    on_edge = folded.down * within
    to_children = np.bincount(parent[goes_down], on_edge[goes_down], len(parent)).astype(np.float64)
    below = over_subtrees(folded.linked(folded.down), to_children, np.add)
    reached, from_core = _to_other_trees(folded, within[core], below[core], options)
    beyond = beyond_subtrees(folded, within, reached)
    # A step up lengthens the way to all beyond the subtree, and opens the parent's other branches.
    added = folded.up * beyond + (folded.up > 0) * (below[parent] - goes_down * (below + on_edge))
    added[core] = from_core
    return within - 1 + beyond, below + from_roots(folded.linked(folded.up), added)


def _to_other_trees(
    folded: Folded, within: Array, below: Array, options: dict[str, Any]
) -> tuple[Array, Array]:
    """The same two for each node of the core, without its tree. ``within`` and ``below`` are those in it."""
    lengths, n = folded.core_lengths, len(within)
    if folded.directed and (folded.lengths.data != 1).any():
        # Searches take only whole weights. So one more node stands for each tree, at its mean depth.
        depths = diags_array(below / np.maximum(within - 1, 1), format="csr")
        lengths = with_narrow_indices(
            block_array([[lengths, depths], [None, csr_array((n, n))]], format="csr")
        )
        reached, total = weighted_sums(lengths, True, np.append(np.ones(n), within - 1), options)[:, :n]
        return reached - (within - 1), total - below
    reached, to_roots = weighted_sums(lengths, folded.directed, within, options)
    if folded.directed:
        return reached, to_roots + weighted_sums(lengths, True, below, options)[0]
    component = weak_components(lengths, False)
    return reached, to_roots + (np.bincount(component, below)[component] - below)
