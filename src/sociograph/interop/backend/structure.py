"""NetworkX's measures of structure. Where ours are undefined, most of its own are 0."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ... import structure
from ...core.arrays import entry_rows, with_values
from ...core.graph import Graph
from ...core.types import Array
from ...kernels.triangles import Ties
from .dispatch import by_node, chosen, read
from .signatures import networkx_function, nx


@networkx_function
def triangles(G: Any, nodes: Any = None) -> Any:
    if nodes is not None:
        _refuse_multigraph(G)
    return chosen(G, structure.triangles(read(G)).array.astype(np.int64), nodes)


@networkx_function
def transitivity(G: Any) -> Any:
    _refuse_multigraph(G)
    graph = read(G)
    if not graph.directed:
        share = structure.transitivity(graph)
        return share if share > 0 else 0
    # With direction, NetworkX asks how many pairs of a node's successors are linked.
    ties = Ties(graph.adjacency, True)
    closed = (ties.strengths * ties.two_steps(ties.strengths, ties.strengths, None)).sum()
    degrees = ties.at_nodes(ties.strengths)
    return float(closed / (degrees @ (degrees - 1))) if closed else 0


@networkx_function
def clustering(G: Any, nodes: Any = None, weight: Any = None) -> Any:
    return chosen(G, _clustering(G, weight), nodes)


@networkx_function
def average_clustering(G: Any, nodes: Any = None, weight: Any = None, count_zeros: bool = True) -> Any:
    scores = chosen(G, _clustering(G, weight), nodes).values()
    counted = [score for score in scores if score or count_zeros]
    return sum(counted) / len(counted)


@networkx_function
def core_number(G: Any) -> Any:
    graph = read(G)
    if graph.adjacency.diagonal().any():
        raise nx.NetworkXNotImplemented(
            "Input graph has self loops. Remove them with G.remove_edges_from(nx.selfloop_edges(G))."
        )
    return by_node(G, structure.core_number(graph).array.astype(np.int64))


@networkx_function
def bridges(G: Any, root: Any = None) -> Iterator[Any]:
    graph, names = read(G), list(G)
    found = {(names[u], names[v]) for u, v in structure.bridges(graph)}
    if root is not None:
        if root not in G:
            raise nx.NodeNotFound(f"Root node {root} is not in graph")
        near = by_node(G, np.isfinite(structure.distances(graph, names.index(root)).array))
        found = {(u, v) for u, v in found if near[u]}
    single = {edge for edge in found if G.number_of_edges(*edge) == 1}
    return (edge for edge in list(G.edges()) if edge in single or edge[::-1] in single)


@networkx_function
def articulation_points(G: Any) -> Iterator[Any]:
    names = list(G)
    return (names[node] for node in structure.articulation_points(read(G)))


@networkx_function
def overall_reciprocity(G: Any) -> Any:
    if not G.is_directed() or G.is_multigraph():
        raise NotImplementedError("reciprocity is for a DiGraph")
    links = read(G).adjacency
    if not links.nnz:
        raise nx.NetworkXError("Not defined for empty graphs")
    return int(links.multiply(links.T).nnz - np.count_nonzero(links.diagonal())) / int(links.nnz)


@networkx_function
def reciprocity(G: Any) -> Any:
    return overall_reciprocity(G)


@networkx_function
def degree_assortativity_coefficient(G: Any, x: str = "out", y: str = "in", weight: Any = None) -> Any:
    if not {x, y} <= {"in", "out"}:
        raise NotImplementedError("x and y must each be 'in' or 'out'")
    views = [getattr(G, f"{way}_degree") if G.is_directed() else G.degree for way in (x, y)]
    return _correlation(G, *([degree for _, degree in view(weight=weight)] for view in views))


@networkx_function
def numeric_assortativity_coefficient(G: Any, attribute: Any) -> Any:
    values = [data[attribute] for _, data in G.nodes(data=True)]
    return _correlation(G, values, values)


@networkx_function
def attribute_assortativity_coefficient(G: Any, attribute: Any) -> Any:
    codes: dict[Any, int] = {}
    classes = np.array([codes.setdefault(data.get(attribute), len(codes)) for _, data in G.nodes(data=True)])
    tails, heads, counts = _edge_counts(G)
    tails, heads = classes[tails], classes[heads]
    if len(np.union1d(tails, heads)) == 1:
        return np.nan
    expected = np.bincount(tails, counts, len(codes)) @ np.bincount(heads, counts, len(codes)) / counts.sum()
    return float((counts[tails == heads].sum() - expected) / (counts.sum() - expected))


@networkx_function
def constraint(G: Any, nodes: Any = None, weight: Any = None) -> Any:
    return _for_egos(G, structure.constraint(_for_holes(G, nodes, weight)).array, nodes)


@networkx_function
def effective_size(G: Any, nodes: Any = None, weight: Any = None) -> Any:
    graph = _for_holes(G, nodes, weight)
    if nodes is None and len(np.unique((graph.adjacency + graph.adjacency.T).max(axis=1).data)) > 1:
        raise NotImplementedError("NetworkX departs from Burt's formula where nodes' strongest ties differ")
    return _for_egos(G, structure.effective_size(graph).array, nodes)


@networkx_function
def triadic_census(G: Any) -> Any:
    return dict(structure.triad_census(read(G)))


def _refuse_multigraph(G: Any) -> None:
    if G.is_multigraph():
        raise nx.NetworkXNotImplemented("not implemented for multigraph type")


def _clustering(G: Any, weight: Any) -> Array:
    """With weights a triangle counts by their geometric mean (Onnela), where ours is Barrat's."""
    _refuse_multigraph(G)
    graph = read(G)
    if weight is None or not graph.n_edges:
        return np.nan_to_num(structure.clustering_coefficient(graph).array)
    weights = read(G, weight).adjacency
    if not weights.nnz:
        raise NotImplementedError("no weight is above zero")
    ties = Ties(with_values(weights, np.cbrt(weights.data / weights.data.max())), graph.directed)
    roots = np.broadcast_to(ties.strengths.sum(axis=0), ties.ends.shape)
    closed = ties.at_nodes(roots * ties.two_steps(roots, roots, None))
    every = Ties(graph.adjacency, graph.directed)  # an edge of weight zero still counts in the degree
    n_edges = every.strengths.sum(axis=0)
    possible = 2 * (every.at_nodes(n_edges) ** 2 - every.at_nodes(n_edges**2))
    return closed / np.maximum(possible, 1)


def _for_holes(G: Any, nodes: Any, weight: Any) -> Graph:
    graph = read(G, weight)
    if not graph.n_edges or nx.number_of_selfloops(G):
        raise NotImplementedError(
            "NetworkX has rules of its own for self-loops, and where there are no edges"
        )
    if nodes is not None and (G.is_multigraph() or graph.n_edges < G.number_of_edges()):
        raise NotImplementedError("for some nodes NetworkX counts parallel edges and zero weights otherwise")
    return graph


def _for_egos(G: Any, scores: Array, nodes: Any) -> Any:
    """Asked for some nodes, NetworkX takes one without successors as isolated."""
    named = by_node(G, scores)
    return named if nodes is None else {node: named[node] if G[node] else np.nan for node in nodes}


def _edge_counts(G: Any) -> tuple[Array, Array, Array]:
    """The ends of each edge, an undirected one both ways but a self-loop once, and how many join them."""
    counts = read(G).adjacency
    if not counts.nnz:
        raise NotImplementedError("the graph has no edges")
    return entry_rows(counts), counts.indices, counts.data


def _correlation(G: Any, at_tails: list[Any], at_heads: list[Any]) -> float:
    tails, heads, counts = _edge_counts(G)
    values = np.array([at_tails, at_heads])
    if values.ndim != 2 or values.dtype.kind not in "biuf" or not np.isfinite(values).all():
        raise NotImplementedError("the values must be finite numbers")
    ends = np.array([values[0, tails], values[1, heads]], dtype=np.float64)
    if not np.ptp(ends, axis=1).all():
        return np.nan
    covariance = np.cov(ends, aweights=counts, ddof=0)
    return float(covariance[0, 1] / np.sqrt(covariance.diagonal()).prod())
