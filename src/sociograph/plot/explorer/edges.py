"""The edges as the page reads them."""

from typing import Any

import numpy as np

from ...core.edges import EdgeTable
from ...core.graph import Graph
from ...core.types import Array
from ..network.edges import styled_edges
from ..palettes import NEGATIVE, POSITIVE
from .fields import hex_colors

_BETWEEN_COMMUNITIES = 10  # edges between each two that are drawn before the rest


def edge_content(graph: Graph, communities: Array, generator: "np.random.Generator") -> dict[str, Any]:
    """A column for each property of the edges, with a row for each edge of each type."""
    table, typed = graph.edge_table(), len(graph.layers) > 1
    style = styled_edges(graph, True, "type" if typed else None)
    order = _drawing_order(table, communities, generator)
    content = {
        "directed": graph.directed,
        "source": table.source[order].tolist(),
        "target": table.target[order].tolist(),
        "strength": None if table.values is None else table.strengths()[order].tolist(),
        "width": style.widths.values[order].round(2).tolist() if graph.weighted else None,
        "signs": [POSITIVE, NEGATIVE] if graph.signed else None,
    }
    if typed and table.type_codes is not None and style.coloring is not None:
        used, first, codes = np.unique(table.type_codes, return_index=True, return_inverse=True)
        colors = hex_colors(style.coloring.colors[first])
        types = [
            {"name": str(table.types[at]), "color": color} for at, color in zip(used, colors, strict=True)
        ]
        content |= {"types": types, "type": codes[order].tolist()}
    return content


def _drawing_order(table: EdgeTable, communities: Array, generator: "np.random.Generator") -> Array:
    """A crowded view draws only the first edges, so those that hold the picture together come first.

    They are each node's strongest edge, and the strongest between each two communities. Stronger edges
    precede weaker ones, and equal ones are shuffled.
    """
    order = np.lexsort((generator.random(len(table)), -np.abs(table.strengths())))
    ends = np.column_stack([table.source[order], table.target[order]])
    pairs = np.sort(communities[ends], axis=1).astype(np.int64) @ [len(communities), 1]
    by_pair = pairs.argsort(kind="stable")
    early = np.zeros(len(order), dtype=bool)
    early[by_pair] = (
        np.arange(len(order)) - pairs[by_pair].searchsorted(pairs[by_pair]) < _BETWEEN_COMMUNITIES
    )
    early[np.unique(ends, return_index=True)[1] // 2] = True
    return np.append(order[early], order[~early])
