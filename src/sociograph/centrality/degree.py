"""Counting ties, and summing their weights."""

from typing import get_args

import numpy as np

from ..core.arguments.options import check_choice
from ..core.graph import Graph
from ..core.results.scores import Scores
from ..core.types import Array, Direction, GraphLike
from ..kernels.linalg.operator import RemoteGraph, as_operable, operator_of


def degree_centrality(graph: GraphLike, *, direction: Direction = "both", normalized: bool = True) -> Scores:
    """The number of ties of each node, whatever their weights; ``normalized`` divides by n - 1.

    ``direction="both"`` adds incoming and outgoing ties. An undirected self-loop counts twice. The only
    node of a graph has the normalised score 1, as in NetworkX.

    >>> import sociograph as sg
    >>> sg.degree_centrality(sg.datasets.star(5)).array
    array([1.  , 0.25, 0.25, 0.25, 0.25])
    """
    graph = as_operable(graph)
    ties = _tie_sums(graph, direction, False)
    if normalized:
        ties = ties / (graph.n_nodes - 1) if graph.n_nodes > 1 else np.ones(graph.n_nodes)
    return Scores(graph.nodes, ties, name="degree")


def strength(graph: GraphLike, *, direction: Direction = "both", weighted: bool = True) -> Scores:
    """The sum of the strengths of each node's ties, counted as in ``degree_centrality``.

    A sum beyond the range of floating point is infinite.

    >>> import sociograph as sg
    >>> sg.strength(sg.from_edges([("a", "b", 2), ("b", "c", 0.5)]))["b"]
    2.5
    """
    graph = as_operable(graph)
    with np.errstate(over="ignore"):
        return Scores(graph.nodes, _tie_sums(graph, direction, weighted), name="strength")


def _tie_sums(graph: Graph | RemoteGraph, direction: Direction, weighted: bool) -> Array:
    check_choice("direction", direction, get_args(Direction))
    if not graph.directed:
        operator = operator_of(graph, "out", weighted, 1)
        return operator.row_sums() + operator.diagonal()
    if direction == "both":
        return _tie_sums(graph, "out", weighted) + _tie_sums(graph, "in", weighted)
    return operator_of(graph, direction, weighted, 1).row_sums()
