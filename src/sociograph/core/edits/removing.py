"""Edits that keep some of the nodes or edges."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from scipy.sparse.csgraph import connected_components

from ..arguments.node_sets import as_node_set
from ..arguments.options import check_choice, check_number
from ..edges import EdgeTable, canonical, row_keys, to_matrix
from ..errors import InputError, InputTypeError, UnknownNodeError
from ..nodes import Nodes, object_array
from ..types import Array, NodeSet
from .given_edges import given_pairs

if TYPE_CHECKING:
    from ..graph import Graph

EdgeTest = Callable[[Any, Any, float], object] | Mapping[Any, bool] | Iterable[bool]


def subgraph(self: Graph, /, nodes: NodeSet) -> Graph:
    """Keep some nodes, in this graph's order, with their attributes and the edges among them.

    Parameters
    ----------
    nodes : names or mask
        A mask is one truth value a node in node order, such as ``partition == 0``, or a Series of them.

    Returns
    -------
    Graph

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.datasets.karate_club()
    >>> graph.subgraph(graph.node_data["club"] == "Officer").n_nodes
    17
    """
    return self._induced(np.sort(as_node_set(self.nodes, nodes, "nodes")))


def without_nodes(self: Graph, /, names: NodeSet) -> Graph:
    """Remove some nodes and their edges.

    Parameters
    ----------
    names : name, names or mask
        The nodes to remove. An unknown name is an error.

    Returns
    -------
    Graph

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.from_edges([("a", "b"), ("b", "c")]).without_nodes("b").nodes
    ['a', 'c']
    """
    return self._induced(np.delete(np.arange(self.n_nodes), as_node_set(self.nodes, names, "names")))


def largest_component(self: Graph, /, *, kind: Literal["weak", "strong"] = "weak") -> Graph:
    """Keep the connected component with the most nodes; of equal ones, that of the earliest node.

    Parameters
    ----------
    kind : {"weak", "strong"}, default "weak"
        Whether paths may run against the direction of edges ("weak") or not.

    Returns
    -------
    Graph

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.from_edges([("a", "b"), ("c", "d"), ("d", "e")]).largest_component().nodes
    ['c', 'd', 'e']
    """
    check_choice("kind", kind, ("weak", "strong"))
    links = self.adjacency
    if self.signed and self.layers:  # edges of two types link their nodes even if their signs cancel
        edges = self.edge_table()
        pairs = canonical(EdgeTable(edges.source, edges.target), self.n_nodes, self.directed)
        links = to_matrix(pairs, pairs.strengths(), self.n_nodes, self.directed)
    # In a symmetric matrix both kinds are the same, and the strong search needs no transpose.
    count, labels = connected_components(links, connection=kind if self.directed else "strong")
    if count <= 1:
        return self
    return self._induced(np.flatnonzero(labels == labels[np.bincount(labels)[labels].argmax()]))


def without_loops(self: Graph, /) -> Graph:
    """Remove the edges from a node to itself. All nodes stay.

    Returns
    -------
    Graph

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.from_edges([("a", "a"), ("a", "b")]).without_loops().edges()
    [('a', 'b', 1.0)]
    """
    edges = self.edge_table()
    return self._with_edge_table(edges.take(edges.source != edges.target))


def without_edges(self: Graph, /, pairs: Iterable[Any]) -> Graph:
    """Remove some edges. All nodes stay.

    Parameters
    ----------
    pairs : rows, table or Graph
        One ``(source, target)`` for each edge, in either order if it is undirected. Edges of all types go,
        unless a third field or a column ``edge_type`` names one. An edge that is not there is an error.

    Returns
    -------
    Graph

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.from_edges([("a", "b"), ("b", "c")]).without_edges([("b", "a")]).edges()
    [('b', 'c', 1.0)]
    """
    edges = self.edge_table()
    return self._with_edge_table(edges.take(~_listed(self, edges, given_pairs(self, pairs))))


def filter_edges(
    self: Graph,
    /,
    *,
    min_weight: float | None = None,
    max_weight: float | None = None,
    min_length: float | None = None,
    max_length: float | None = None,
    types: Hashable | Iterable[Hashable] | None = None,
    where: EdgeTest | None = None,
) -> Graph:
    """Keep the edges that meet every condition. All nodes stay.

    Where two nodes are linked by edges of several types, each edge is judged by its own weight.

    Parameters
    ----------
    min_weight, max_weight : float, optional
        Inclusive bounds on the strength.
    min_length, max_length : float, optional
        Inclusive bounds on the length, which is 1 / strength unless it was declared.
    types : edge type or several, optional
        The types to keep.
    where : mask, mapping or function, optional
        One truth value for each row of ``to_pandas()`` or of ``edges()``; truth values by
        ``(source, target)``; or a function of ``source, target, strength``.

    Returns
    -------
    Graph

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.from_edges([("a", "b", 1), ("b", "c", 5)]).filter_edges(min_weight=5).edges()
    [('b', 'c', 5.0)]
    """
    edges = self.edge_table()
    keep = np.ones(len(edges), dtype=bool) if where is None else _passing(self, edges, where)
    for name, bound, values, compare in (
        ("min_weight", min_weight, edges.strengths, np.greater_equal),
        ("max_weight", max_weight, edges.strengths, np.less_equal),
        ("min_length", min_length, edges.lengths, np.greater_equal),
        ("max_length", max_length, edges.lengths, np.less_equal),
    ):
        if bound is not None:
            keep &= compare(values(), bound if bound in (np.inf, -np.inf) else check_number(name, bound))
    if types is None:
        return self._with_edge_table(edges.take(keep))
    wanted = _type_codes(edges, types)
    assert edges.type_codes is not None
    kept = tuple(edges.types[code] for code in wanted)
    renumbered = replace(edges, type_codes=wanted.searchsorted(edges.type_codes), types=kept)
    return self._with_edge_table(renumbered.take(keep & np.isin(edges.type_codes, wanted)))


def _type_codes(edges: EdgeTable, types: Any) -> Array:
    if edges.type_codes is None:
        raise InputError("types= needs edges that have types. Build the graph with edge_type=.")
    known = Nodes(object_array(edges.types))
    names = (
        [types]
        if types in known or isinstance(types, str) or not isinstance(types, Iterable)
        else list(types)
    )
    codes = known.find_all(names)
    if (codes < 0).any():
        raise UnknownNodeError(f"There is no edge type {names[codes.argmin()]!r}. The types are {known!r}.")
    return np.unique(codes)


def _listed(graph: Graph, edges: EdgeTable, given: EdgeTable) -> Array:
    """A mask of the rows that are among the given edges, all of which must be there."""
    if given.type_codes is None:
        edges = EdgeTable(edges.source, edges.target)
    own, wanted = (row_keys(table, graph.n_nodes, graph.directed) for table in (edges, given))
    mask = np.isin(own, wanted)
    if not (found := np.isin(wanted, own[mask])).all():
        row = found.argmin()
        kind = "" if given.type_codes is None else f" of type {given.types[given.type_codes[row]]!r}"
        ends = graph.nodes[given.source[row]], graph.nodes[given.target[row]]
        raise UnknownNodeError(f"There is no edge {ends!r}{kind}.")
    return mask


def _passing(graph: Graph, edges: EdgeTable, where: Any) -> Array:
    """The rows that ``where`` keeps."""
    if callable(where):
        ends = graph.nodes.take(edges.source), graph.nodes.take(edges.target)
        return np.fromiter(map(where, *ends, edges.strengths().tolist()), dtype=bool, count=len(edges))
    labels = list(where.keys()) if hasattr(where, "items") else None
    mask = np.asarray(where if labels is None else [value for _, value in where.items()])
    if mask.ndim != 1 or (mask.dtype != bool and len(mask)):
        raise InputTypeError(
            "where must hold one truth value an edge, such as scores > 0.1, or be a function of "
            "source, target and strength."
        )
    mask = mask.astype(bool)
    if labels and isinstance(labels[0], tuple):
        return _listed(graph, edges, given_pairs(graph, labels).take(mask))
    if labels is not None:  # the row numbers of to_pandas(), in any order
        if set(labels) != set(range(len(edges))) or len(labels) != len(edges):
            raise InputError(
                "The index of where must be that of graph.to_pandas(), or (source, target) pairs."
            )
        return mask[np.argsort(labels)]
    readings = [mask] if len(mask) == len(edges) else []
    if edges.type_codes is not None and len(mask) == graph.n_edges:
        source, target, _ = graph.pairs()
        readings.append(_listed(graph, edges, EdgeTable(source, target).take(mask)))
    if not readings:
        raise InputError(f"where has {len(mask):,} values for {len(edges):,} edges.")
    if not np.array_equal(readings[0], readings[-1]):
        raise InputError(
            "With edge types, to_pandas() and edges() list the edges in different orders. For the first, "
            "pass where=pandas.Series(mask). For the second, pass where=dict(zip(graph.edges(), mask))."
        )
    return readings[0]
