"""The gate through which every function takes its graph."""

from scipy.sparse import issparse

from .convert import from_adjacency
from .errors import InputError, InputTypeError
from .graph import Graph
from .networkx import from_networkx, is_networkx
from .types import GraphLike


def as_graph(graph: GraphLike) -> Graph:
    """A ``Graph`` from a ``Graph``, a SciPy sparse matrix, a square array or a NetworkX graph."""
    if isinstance(graph, Graph):
        return graph
    if is_networkx(graph):
        return from_networkx(graph)
    # A list of tuples is a list of edges, even where it happens to be square.
    nested_lists = isinstance(graph, list) and bool(graph) and all(isinstance(row, list) for row in graph)
    if issparse(graph) or nested_lists or hasattr(graph, "__array__"):
        return from_adjacency(graph)
    raise InputTypeError(
        f"Expected a Graph, a square matrix or a NetworkX graph, not {type(graph).__name__}. "
        "Build a graph with from_edges(), read_edgelist() or read_graph()."
    )


def as_undirected(graph: GraphLike, method: str) -> Graph:
    """As ``as_graph``, for a method that is defined on undirected graphs only."""
    graph = as_graph(graph)
    if graph.directed:
        raise InputError(f"{method} needs an undirected graph. Pass graph.to_undirected().")
    return graph
