"""Splitting an undirected graph at its articulation points.

A shortest path crosses each block (biconnected component) on its own, so blocks can be searched apart
once each of their nodes is weighted by how many nodes it stands for. Trees vanish altogether: all their
edges are bridges. The blocks are found as by Tarjan and Vishkin (1985), which needs no depth-first search;
the reduction is that of Sariyuce et al., "Shattering and compressing networks for centrality analysis".
"""

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, from_sorted_entries, run_starts
from ...core.threads.percent import Report, unreported
from ...core.types import Array
from ..components import linked
from .sources import Reduction
from .trees import breadth_first_forest, from_roots, over_subtrees
from .weak_components import weak_components


def split_blocks(lengths: csr_array, report: Report = unreported) -> Reduction:
    """The blocks of a symmetric matrix without a diagonal, bridges aside, as the components of one graph."""
    n = lengths.shape[0]
    rows, columns = entry_rows(lengths), lengths.indices
    component = weak_components(lengths, False)
    parent = breadth_first_forest(lengths, np.unique(component, return_index=True)[1])
    component_size = np.bincount(component)[component]
    size = over_subtrees(parent, np.ones(n, dtype=np.int64), np.add)
    report(0.2)
    block = _tree_edge_blocks(lengths, rows, parent, size)
    report(0.5)

    # Each node belongs to the block of the edge to its parent. The node at a block's top is copied into it.
    child = np.flatnonzero(parent >= 0)
    below_top = child[block[child] != block[parent[child]]]
    top = np.full(block.max() + 1, -1)
    top[block[below_top]] = parent[below_top]
    hanging = np.bincount(block[below_top], size[below_top], len(top))  # nodes below the top of each block
    represented = 1 + np.bincount(parent[below_top], size[below_top], n)
    sides_squared = (component_size - represented) ** 2 + np.bincount(
        top[top >= 0], hanging[top >= 0] ** 2, n
    )
    node_credits = (component_size - 1.0) ** 2 - sides_squared

    # An edge lies in the block of its lower end, or of either if it is no edge of the tree.
    at_rows, at_columns = block.repeat(np.diff(lengths.indptr)), block.take(columns)
    entry_block = np.where(parent.take(columns) == rows, at_columns, at_rows)
    is_bridge = (np.bincount(block) == 1).take(entry_block)
    entries, bridges, entry_credits = (
        np.flatnonzero(~is_bridge),
        np.flatnonzero(is_bridge),
        np.zeros(len(rows)),
    )
    below = hanging[entry_block[bridges]]
    entry_credits[bridges] = below * (component_size[rows[bridges]] - below)
    report(0.7)

    tails, heads = (
        np.where(at_end == entry_block, end, n + entry_block).take(entries)
        for end, at_end in ((rows, at_rows), (columns, at_columns))
    )
    used = np.bincount(tails, minlength=n + len(top)) > 0
    number = used.cumsum() - 1
    order = tails.argsort(kind="stable")
    entries, shape = entries[order], (int(used.sum()),) * 2
    weights = np.append(represented, component_size[top] - hanging)[used]
    return Reduction(
        from_sorted_entries(number[tails[order]], number[heads[order]], lengths.data[entries], shape),
        np.append(np.arange(n), top)[used],
        weights,
        weights,
        entries,
        node_credits,
        entry_credits,
    )


def _tree_edge_blocks(lengths: csr_array, rows: Array, parent: Array, size: Array) -> Array:
    """A label for the block of each node's edge to its parent. A root has a label to itself."""
    n = len(parent)
    first = _preorder(parent, size)
    columns, indptr = lengths.indices, lengths.indptr
    has_edges, neighbors = indptr[1:] > indptr[:-1], first.take(columns)
    lowest, highest = first.copy(), first.copy()
    lowest[has_edges] = np.minimum.reduceat(neighbors, indptr[:-1][has_edges])
    highest[has_edges] = np.maximum.reduceat(neighbors, indptr[:-1][has_edges])
    lowest, highest = over_subtrees(parent, lowest, np.minimum), over_subtrees(parent, highest, np.maximum)
    # Two tree edges share a cycle if an edge across joins their lower ends (in a breadth-first tree it never
    # leads to an ancestor), or if one follows the other and the lower subtree has an edge out of the upper.
    escapes = np.flatnonzero((parent >= 0) & ((lowest < first[parent]) | (highest >= (first + size)[parent])))
    once = np.flatnonzero(rows < columns)
    rows, columns = rows.take(once), columns.take(once)
    across = (parent.take(rows) != columns) & (parent.take(columns) != rows)
    return linked(np.append(rows[across], escapes), np.append(columns[across], parent[escapes]), n)


def _preorder(parent: Array, size: Array) -> Array:
    """Numbers under which each subtree is a run that starts at its root."""
    order = parent.argsort(kind="stable")
    before = size[order].cumsum() - size[order]
    offset = np.empty_like(size)
    offset[order] = before - np.maximum.accumulate(before * run_starts(parent[order]))
    return from_roots(parent, offset + (parent >= 0))
