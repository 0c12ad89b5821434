"""Edits of the direction of edges."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..edges import canonical, one_way, row_keys
from ..types import Duplicates

if TYPE_CHECKING:
    from ..graph import Graph


def to_undirected(self: Graph, /, *, duplicates: Duplicates | None = None, mutual: bool = False) -> Graph:
    """Drop the direction of edges.

    Parameters
    ----------
    duplicates : {"sum", "min", "max", "mean", "count", "error"}, optional
        How opposite edges merge. By default unweighted ones collapse, strengths add up, and lengths keep
        the least.
    mutual : bool, default False
        Keep only the edges that are returned by an edge of the same type, and self-loops.

    Returns
    -------
    Graph

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.from_edges([("a", "b"), ("b", "a"), ("b", "c")], directed=True)
    >>> graph.to_undirected(mutual=True).edges()
    [('a', 'b', 1.0)]
    """
    if not self.directed:
        return self
    edges, n = self.edge_table(), self.n_nodes
    if mutual:
        turned = replace(edges, source=edges.target, target=edges.source)
        edges = edges.take(np.isin(row_keys(edges, n, True), row_keys(turned, n, True), assume_unique=True))

    def describe(row: int) -> str:
        return f"the edge ({self.nodes[edges.source[row]]!r}, {self.nodes[edges.target[row]]!r})"

    merged = canonical(edges if edges.values is None else one_way(edges), n, False, duplicates, describe)
    return self._with_edge_table(merged, directed=False, note=duplicates is None)


def reverse(self: Graph, /) -> Graph:
    """Turn every edge round.

    Returns
    -------
    Graph

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.from_edges([("a", "b")], directed=True).reverse().edges()
    [('b', 'a', 1.0)]
    """
    if not self.directed:
        return self
    edges = self.edge_table()
    turned = replace(edges, source=edges.target, target=edges.source)
    return self._with_edge_table(canonical(turned, self.n_nodes, True))
