"""Layouts that put the nodes in a row: round a circle, or down two columns.

The order starts from the force layout. Each sweep then moves every node to the mean place of its
neighbours (the barycentre heuristic), and the order with the shortest edges is kept.
"""

import numpy as np
from scipy.sparse import block_array, csr_array

from ...core.arrays import entry_rows
from ...core.errors import InputError
from ...core.graph import Graph
from ...core.sides import sides_of
from ...core.types import Array
from ...kernels.components import components
from ..classes import node_classes

_SWEEPS = 12  # a fixed number, as sorting by the neighbours' places need not come to rest
_COLUMN = 0.6  # the distance of each column from the middle, where its length is 2


def circular_positions(strengths: csr_array, start: Array, groups: Array) -> Array:
    """Complex positions on the unit circle, with each group on one arc and a gap after it."""
    rows, n = entry_rows(strengths), len(start)
    groups = np.unique(groups, return_inverse=True)[1]
    # A gap is wide enough to see, but all together get at most a fifth of the room that the nodes do.
    gap = min(max(1.0, n / 80), 0.2 * n / (groups.max() + 1)) * (groups.max() > 0)

    def spaced(wanted: Array) -> Array:
        middles = np.bincount(groups, wanted.real) + 1j * np.bincount(groups, wanted.imag)
        turns = np.angle(wanted * middles[groups].conj()) if gap else np.angle(wanted)
        order = np.lexsort((turns, groups, np.angle(middles)[groups]))
        steps = 1 + gap * (groups[order] != np.roll(groups[order], 1))
        places = np.empty(n, dtype=complex)
        places[order] = -np.exp(2j * np.pi * (steps.cumsum() - steps[0]) / steps.sum())
        return places

    def total_length(places: Array) -> float:
        return strengths.data @ np.abs(places[rows] - places[strengths.indices])

    best = []
    for wanted in (start - start.mean(), np.exp(3j * start.real)):  # the second suits a long, thin graph
        places = shortest = spaced(wanted)
        for _ in range(_SWEEPS):
            places = spaced(places + strengths @ places)
            shortest = min(shortest, places, key=total_length)
        best.append(shortest)
    return min(best, key=total_length)


def two_mode_positions(strengths: csr_array, start: Array, on_right: Array) -> Array:
    """Complex positions in two columns, ordered so that few edges cross."""
    heights, totals = start.real.copy(), strengths.sum(axis=1)
    for side in [~on_right, on_right] * _SWEEPS:
        means = np.divide(strengths @ heights, totals, out=np.full(len(start), -2.0), where=totals > 0)
        members = np.flatnonzero(side)[np.lexsort((heights[side], means[side]))]
        heights[members] = np.linspace(-1, 1, len(members)) if len(members) > 1 else 0
    return np.where(on_right, _COLUMN, -_COLUMN) + 1j * heights


def side_attribute(graph: Graph) -> str | None:
    """The node attribute that names the two kinds of node, if the graph is two-mode."""
    if (sides := sides_of(graph)) is not None:
        for name in ("type", "bipartite"):
            if name in graph.node_data:
                labels = node_classes(graph, name, name).labels
                left, right = (np.unique(labels[sides.signs == sign]) for sign in (1, -1))
                if len(left) == len(right) == 1 and left != right:
                    return name
    return None


def right_side(graph: Graph, groups: Array | None) -> Array:
    """Which nodes stand opposite the first: by ``groups``, by declared kind, or as the edges demand."""
    if groups is not None:
        if len(np.unique(groups)) > 2:
            raise InputError(f"A two-mode layout needs two groups, not {len(np.unique(groups)):,}.")
    elif (attribute := side_attribute(graph)) is not None:
        groups = node_classes(graph, attribute, attribute).labels
    elif (sides := sides_of(graph)) is not None:
        groups = sides.signs < 0
    else:
        groups = _alternating(graph)
    return groups != groups[0]


def _alternating(graph: Graph) -> Array:
    """Two sides such that every edge joins them. With two copies of each node, a path alternates copies."""
    source, target, _ = graph.pairs()
    source, target, n = source[source != target], target[source != target], graph.n_nodes
    links = csr_array((np.ones(len(source)), (source, target)), shape=(n, n))
    links = links + links.T
    first, second = components(block_array([[None, links], [links, None]], format="csr")).reshape(2, n)
    if (first == second).any():
        raise InputError(
            "The graph is not two-mode: it has a cycle of odd length. To put two groups side by side all "
            'the same, pass pos=layout(graph, method="two-mode", groups=...).'
        )
    return first > second
