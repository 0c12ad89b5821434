"""The option ``edge_types``: which types of edge to follow, and how much each counts."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeAlias

from ..edges import EdgeTable, canonical
from ..errors import InputError
from ..graph import Graph
from ..types import Array, Direction
from .labels import as_amounts

Types: TypeAlias = Hashable | Iterable[Hashable]  # one type of node or edge, or several
EdgeTypes: TypeAlias = Types | Mapping[Any, float]

_GRAPHS_KEPT = 4  # enough to go to and fro between a few weightings; each holds a copy of the edges


def as_type_weights(graph: Graph, given: EdgeTypes) -> Array:
    """A multiplier for each of ``graph.layers``.

    ``given`` is the only types to follow, or ``{type: number}``, where other types count once.
    """
    is_mapping = hasattr(given, "items")
    pairs = (
        list(given.items()) if hasattr(given, "items") else [(t, 1) for t in one_or_many(given, graph.layers)]
    )
    types = list(graph.layers)
    for name in [name for name, _ in pairs] or types[:1] or [None]:
        check_edge_type(graph, name, "edge_types")
    listed = dict(pairs)
    return as_amounts([listed.get(name, float(is_mapping)) for name in types], types, "edge_types")


def with_type_weights(graph: Graph, type_weights: Array, direction: Direction, weighted: bool) -> Graph:
    """The graph that a walk sees: no types, and strengths in proportion to each edge's times its type's.

    Without ``weighted``, a pair counts as much as the largest multiplier among its edges. The graphs of the
    last few settings are kept, so that repeated queries do not rebuild them.
    """
    both_ways = graph.directed and direction == "both"
    key = type_weights.tobytes(), both_ways, bool(weighted)
    kept: dict[Hashable, Graph] = graph.cached("with type weights", dict)
    if (walked := kept.get(key)) is None:
        typed = graph.to_undirected(duplicates=None if weighted else "max") if both_ways else graph
        edges = typed.edge_table()
        values = (type_weights / (type_weights.max() or 1.0))[edges.type_codes]
        rows = EdgeTable(edges.source, edges.target, values * edges.strengths() if weighted else values)
        merged = canonical(rows, graph.n_nodes, typed.directed, "sum" if weighted else "max")
        if len(kept) >= _GRAPHS_KEPT:
            kept.clear()
        walked = kept[key] = Graph(graph.nodes, merged, typed.directed)
    return walked


def check_edge_type(graph: Graph, edge_type: Hashable, what: str) -> None:
    """Refuse an edge type that the graph does not have."""
    if not graph.layers:
        raise InputError(f"{what} needs edges with types. Build the graph with edge_type=.")
    if not isinstance(edge_type, Hashable) or edge_type not in graph.layers:
        raise InputError(f"There is no edge type {edge_type!r} (in {what}). The types are {graph.layers!r}.")


def one_or_many(given: Any, known: Any) -> list[Any]:
    """One type, or several, as a list. A tuple is one type if it is among those ``known``."""
    is_one = isinstance(given, str) or not isinstance(given, Iterable)
    return [given] if is_one or (isinstance(given, tuple) and given in known) else list(given)
