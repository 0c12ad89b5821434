"""Which side of a two-mode graph a new node is on, where its name does not tell."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..edges import EdgeTable
from ..nodes import Nodes, is_missing, object_array
from ..types import Array

if TYPE_CHECKING:
    from ..graph import Graph


def sides_of_new_nodes(graph: Graph, names: Nodes, rows: EdgeTable, headings: list[Any]) -> dict[Any, Array]:
    """The attribute that declares the sides, for the ``names`` of new edges; None where nothing tells.

    A new node is on the side that heads its column, or else opposite its neighbours.
    """
    attribute = "bipartite" if "bipartite" in graph.node_data else "type"
    if attribute not in graph.node_data or (old := graph.nodes.find_all(names)).min(initial=0) >= 0:
        return {}
    values = graph.node_data[attribute]
    try:
        sides = [own for own in dict.fromkeys(values.tolist()) if not is_missing(own)]
    except TypeError:  # values such as lists are no sides
        return {}
    if len(sides) != 2:
        return {}
    signs = np.where(old < 0, 0, (values[old] == sides[0]).astype(int) - (values[old] == sides[1]))
    if headings in (sides, sides[::-1]):
        votes = _votes(rows, np.full(len(rows), 1 if headings == sides else -1), len(names))
    elif attribute == "bipartite" or sides in (["row", "column"], ["column", "row"]) or _are_flags(sides):
        # Other types, such as person and firm, may well have edges among their own kind.
        source_signs = np.sign(signs[rows.source] - signs[rows.target])
        if abs(total := source_signs.sum()) == np.count_nonzero(source_signs):  # each column is one side
            source_signs[:] = np.sign(total)
        votes = _votes(rows, source_signs, len(names))
    else:
        return {}
    return {attribute: object_array([None, *sides])[np.where(old < 0, votes, 0)]}


def _are_flags(sides: list[Any]) -> bool:
    return all(isinstance(own, bool) for own in sides)  # as igraph's are


def _votes(rows: EdgeTable, source_signs: Array, n: int) -> Array:
    """1 or -1 for each node that all its rows put on that side, and otherwise 0."""
    ends, signs = np.concatenate([rows.source, rows.target]), np.concatenate([source_signs, -source_signs])
    return np.isin(np.arange(n), ends[signs > 0]).astype(int) - np.isin(np.arange(n), ends[signs < 0])
