"""The part of a graph that a page has room for."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from ...core.arrays import with_values
from ...core.display import counted
from ...core.errors import LimitError
from ...core.graph import Graph
from ...core.types import Array
from ...kernels.components import components
from ..classes import has_neighbors
from .fields import Field

MAX_NODES = 20_000  # the browser must draw them all for each new view
MAX_EDGES = 250_000  # an edge of several types counts once for each
LEADING_NODES = 3_000  # of a larger graph: few enough to tell apart on a screen
_THROUGH_LEADER = 0.01  # the cost of a step to a leading node, which takes no extra room; others cost 1
_LEAST_LEADERS = 1 / 3  # of the part. With fewer, as in a road map, it is mostly thin paths between them.


def shown_part(graph: Graph, ranking: Field, foci: Array) -> tuple[Graph, Array, list[str]]:
    """The graph or its leading part, the positions of that part's nodes, and a note on what is left out.

    The part has the foci. What it has of a component is connected, unless foci lie too far apart for that.
    """
    if graph.n_nodes <= MAX_NODES and graph.n_edges <= MAX_EDGES and len(graph.edge_table()) <= MAX_EDGES:
        return graph, np.arange(graph.n_nodes), []
    if len(foci) > LEADING_NODES:
        raise LimitError(
            f"The page of so large a graph shows {LEADING_NODES:,} nodes, which cannot hold "
            f"{len(foci):,} foci. Pass fewer, or explore a subgraph."
        )
    assert ranking.numbers is not None
    ties = with_values(graph.adjacency, np.ones(graph.adjacency.nnz))
    ties = ties.maximum(ties.T).tocsr()
    around = np.zeros(graph.n_nodes)  # the foci lead, then their neighbours, then the others
    around[ties[foci].indices], around[foci] = 1, 2
    ranked = np.lexsort((-ranking.numbers, -around))
    component = components(ties)
    first = np.unique(component[ranked], return_index=True)[1]  # the place of each component's leading node
    linked, leaders = has_neighbors(graph), ranked[:LEADING_NODES]

    def without_strays(chosen: Array) -> Array:
        """Leave out the nodes that would seem to have no neighbours."""
        is_stray = (
            linked[chosen] & ~has_neighbors(graph._induced(np.sort(chosen)))[chosen.argsort().argsort()]
        )
        return chosen[~is_stray | (around[chosen] == 2)]

    chosen = without_strays(_joined(ties, leaders, ranked[first]))
    which = f"the leading nodes by {ranking.title} and those that link them"
    if np.isin(chosen, leaders).sum() < _LEAST_LEADERS * LEADING_NODES or not np.isin(foci, chosen).all():
        hops = dijkstra(ties, indices=np.union1d(ranked[first], foci), unweighted=True, min_only=True)
        turn = np.where(np.isin(component, component[foci]), -1, first[component])
        chosen = ranked[np.lexsort((hops[ranked], turn[ranked]))[:LEADING_NODES]]
        which = "those nearest to the " + ("foci" if len(foci) else f"leading node by {ranking.title}")
    rows = np.union1d(without_strays(_within_edge_limit(graph, chosen)), foci)
    part = graph._induced(rows)
    note = (
        f"This network is too large to show whole. Here are {counted(part.n_nodes, 'node')}: {which}. "
        f"Left out: {counted(graph.n_nodes - part.n_nodes, 'node')} and "
        f"{counted(graph.n_edges - part.n_edges, 'edge')}. Activation and communities cover only the "
        "nodes shown; PageRank and degrees are those of the whole network."
    )
    return part, rows, [note]


def _joined(ties: csr_array, leaders: Array, roots: Array) -> Array:
    """As many leaders as there is room for, each after the nodes on its path from its component's root."""
    costs = np.ones(ties.shape[0])
    costs[leaders] = _THROUGH_LEADER
    parents = dijkstra(
        with_values(ties, costs[ties.indices]), indices=roots, min_only=True, return_predecessors=True
    )[1]
    kept: dict[int, None] = {}
    for node in leaders.tolist():
        path: list[int] = []
        while node >= 0 and node not in kept and len(path) <= LEADING_NODES:
            path.append(node)
            node = int(parents[node])
        if len(kept) + len(path) > LEADING_NODES:
            break
        kept |= dict.fromkeys(reversed(path))
    return np.array(list(kept), dtype=np.intp)


def _within_edge_limit(graph: Graph, chosen: Array) -> Array:
    """As many of the first ``chosen`` nodes as the limit on edges allows."""
    if len(edges := graph._induced(np.sort(chosen)).edge_table()) <= MAX_EDGES:
        return chosen
    places = chosen.argsort()
    joining = np.maximum(places[edges.source], places[edges.target])  # the place of each edge's later end
    return chosen[: np.partition(joining, MAX_EDGES)[MAX_EDGES]]
