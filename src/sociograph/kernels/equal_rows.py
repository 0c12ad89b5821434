"""The nodes of a similarity graph that stand for equal rows. Apart, they would pass for a community."""

import numpy as np

from ..core.graph import Graph
from ..core.types import Array
from .components import linked

DISTINCT_ROW = "distinct_row"  # the node attribute that they share


def merged_copies(graph: Graph) -> tuple[Graph, Array]:
    """The graph of the distinct rows of a similarity graph, and each node's position in it."""
    if DISTINCT_ROW in graph.node_data:
        rows, (source, target, _) = graph.node_data[DISTINCT_ROW], graph.pairs()
        is_marked = np.not_equal(rows, np.array(None))
        is_copy = (source != target) & (rows[source] == rows[target]) & is_marked[source]
        if is_copy.any():
            places = linked(source[is_copy], target[is_copy], graph.n_nodes)
            return graph.contract(places, duplicates="max"), places  # a copy's ties repeat its first's
    return graph, np.arange(graph.n_nodes)
