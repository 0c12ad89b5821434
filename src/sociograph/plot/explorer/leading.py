"""The part of a graph that a page has room for."""

import numpy as np
from scipy.sparse.csgraph import dijkstra

from ...core.arrays import top_positions
from ...core.display import counted
from ...core.graph import Graph
from ...core.types import Array
from ..classes import has_neighbors
from .fields import Field

MAX_NODES = 20_000
MAX_EDGES = 250_000  # an edge of several types counts once for each
LEADING_NODES = 3_000
_CENTERS = 30  # the leading nodes whose surroundings are shown, if the leading nodes are seldom linked


def shown_part(graph: Graph, ranking: Field) -> tuple[Graph, Array, list[str]]:
    """The graph or its leading part, the positions of that part's nodes, and a note on what is left out."""
    if graph.n_nodes <= MAX_NODES and graph.n_edges <= MAX_EDGES and len(graph.edge_table()) <= MAX_EDGES:
        return graph, np.arange(graph.n_nodes), []
    assert ranking.numbers is not None
    scores = np.where(np.isnan(ranking.numbers), -np.inf, ranking.numbers)
    leaders = top_positions(scores, LEADING_NODES)
    part, rows = _within_edge_limit(graph, leaders)
    which = f"the {counted(len(rows), 'leading node')} by {ranking.title}"
    if graph.n_edges and has_neighbors(part).mean() < 0.5:  # as in a road map: they would be scattered dots
        centers = leaders[:_CENTERS]
        hops = dijkstra(abs(graph.adjacency), False, centers, unweighted=True, min_only=True)
        part, rows = _within_edge_limit(graph, np.lexsort((-scores, hops))[:LEADING_NODES])
        which = f"the {len(centers)} leading nodes by {ranking.title} and others, nearest first"
    note = (
        f"This network is too large to show whole. Here are {which}. "
        f"Left out: {counted(graph.n_nodes - part.n_nodes, 'node')} and "
        f"{counted(graph.n_edges - part.n_edges, 'edge')}. Search, activation and communities cover only the "
        f"{counted(part.n_nodes, 'node')} shown; PageRank and degrees are those of the whole network."
    )
    return part, rows, [note]


def _within_edge_limit(graph: Graph, ranked: Array) -> tuple[Graph, Array]:
    """The subgraph of as many of the first ``ranked`` nodes as the limit on edges allows, and their rows."""
    rows = np.sort(ranked)
    part = graph._induced(rows)
    if len(edges := part.edge_table()) <= MAX_EDGES:
        return part, rows
    places = ranked.argsort()
    joining = np.maximum(places[edges.source], places[edges.target])  # the place of each edge's later end
    kept = np.flatnonzero(places < np.partition(joining, MAX_EDGES)[MAX_EDGES])
    return part._induced(kept), rows[kept]
