"""How closely a graph holds together, and the edges and nodes that it hangs on."""

import math
from typing import Any

import numpy as np

from ..building.as_graph import as_ties, as_undirected
from ..core.arguments.options import check_direction
from ..core.arrays import entry_rows, without_loops
from ..core.edges import EdgeTable, row_keys
from ..core.threads.meter import advance
from ..core.threads.percent import metering
from ..core.types import GraphLike, Progress
from ..kernels.paths.biconnected import split_blocks


def density(graph: GraphLike) -> float:
    """The share of the pairs of nodes that are linked. Weights, signs and self-loops are ignored.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        If it is directed, pairs are ordered.

    Returns
    -------
    float
        From 0 to 1; NaN with fewer than two nodes.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.density(sg.datasets.star(4))
    0.5
    """
    graph = as_ties(graph)
    n, matrix = graph.n_nodes, graph.adjacency
    return (matrix.nnz - int(np.count_nonzero(matrix.diagonal()))) / (n * (n - 1)) if n > 1 else math.nan


def reciprocity(graph: GraphLike) -> float:
    """The share of the edges whose opposite edge exists too. Weights, signs and self-loops are ignored.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph

    Returns
    -------
    float
        From 0 to 1; 1 on an undirected graph, and NaN without edges.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.reciprocity(sg.from_edges([("a", "b"), ("b", "a"), ("b", "c"), ("c", "d")], directed=True))
    0.5
    """
    check_direction(graph, "in")
    graph = as_ties(graph)
    links = without_loops(graph.matrix(weighted=False))
    if not links.nnz:
        return math.nan
    return int(links.multiply(links.T).nnz) / int(links.nnz) if graph.directed else 1.0


def bridges(graph: GraphLike, *, progress: Progress = None) -> list[tuple[Any, Any]]:
    """The edges whose removal would split a component.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        It must be undirected. A linked pair is one edge, whatever its weight, sign or types; but the
        parallel edges of a multigraph are no bridges.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    list of (node, node)
        In the order of ``graph.edges()``.

    References
    ----------
    Tarjan and Vishkin (1985), "An efficient parallel biconnectivity algorithm".

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.bridges(sg.datasets.karate_club())
    [(0, 11)]
    """
    graph = as_undirected(graph, "bridges", signed=True)
    links = as_ties(graph).lengths(weighted=False)
    rows = entry_rows(links)
    with metering(progress, "bridges"):
        found = rows < links.indices
        if links.nnz:
            found &= split_blocks(links, advance).entry_credits > 0
    if not found.any():
        return []
    listing, n = graph.listing(), graph.n_nodes
    is_bridge = np.isin(
        row_keys(listing.edges, n, False), row_keys(EdgeTable(rows[found], links.indices[found]), n, False)
    )
    if graph.records().reading.events:  # parallel edges stand in for each other
        is_bridge &= listing.sizes() == 1
    source, target = (graph.nodes.take(ends[is_bridge[listing.order]]) for ends in listing.ends())
    return list(zip(source, target, strict=True))


def articulation_points(graph: GraphLike, *, progress: Progress = None) -> list[Any]:
    """The nodes whose removal would split a component, also called cut vertices.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        It must be undirected.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    list of nodes
        In node order.

    References
    ----------
    Tarjan and Vishkin (1985), "An efficient parallel biconnectivity algorithm".

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.articulation_points(sg.datasets.florentine_families())
    ['Medici', 'Albizzi', 'Salviati', 'Guadagni']
    """
    graph = as_undirected(as_ties(graph), "articulation_points")
    links = graph.lengths(weighted=False)
    with metering(progress, "articulation points"):
        if not links.nnz:
            return []
        return graph.nodes.take(np.flatnonzero(split_blocks(links, advance).node_credits > 0))
