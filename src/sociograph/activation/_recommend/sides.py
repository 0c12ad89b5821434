"""The two sides of a two-mode graph."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np

from ...core.errors import InputTypeError
from ...core.graph import Graph
from ...core.nodes import is_missing, name_array, number_names, object_array
from ...core.types import Array
from ..engine.flow import ByType, Factor


class Sides(NamedTuple):
    """Each node's side as 1 or -1, or 0 if it has no edges; and whether all edges point to one side."""

    signs: Array
    one_way: bool


def sides_of(graph: Graph, attribute: Hashable) -> Sides | None:
    """The sides, if the graph declares two kinds of node and every edge joins one of each."""
    return graph.cached(("two-mode sides", attribute), lambda: _find(graph, attribute))


def sides_of_types(
    graph: Graph, attribute: Hashable, sides: Sides, types: Factor | None
) -> frozenset[int] | None:
    """The sides that have nodes of the types that a ``node_types=`` option selects; None without one."""
    if not isinstance(types, ByType):
        return None
    codes, chosen = types.codes, types.multipliers
    counts = graph.cached(
        ("types by side", attribute),
        lambda: {side: np.bincount(codes[sides.signs == side], minlength=len(chosen)) for side in (1, -1)},
    )
    return frozenset(side for side, count in counts.items() if count @ chosen)


def _find(graph: Graph, attribute: Hashable) -> Sides | None:
    for kinds in _declared_kinds(graph, attribute):
        try:
            (codes,), names = number_names([name_array(kinds)])
        except InputTypeError:  # values such as lists are no kinds
            continue
        source, target, _ = graph.pairs()
        source, target = source[source != target], target[source != target]
        if not len(source) or (codes[source] == codes[target]).any():
            continue
        linked = np.zeros(graph.n_nodes, dtype=bool)
        linked[source] = linked[target] = True
        used = np.unique(codes[linked])
        if len(used) == 2 and used[0] >= 0 and not any(map(is_missing, names.take(used))):
            signs = np.where(codes == used[0], 1, -1).astype(np.int8) * linked
            return Sides(signs, graph.directed and bool((signs[source] == signs[source[0]]).all()))
    return None


def _declared_kinds(graph: Graph, attribute: Hashable) -> Iterator[Array]:
    """The type attribute, NetworkX's attribute, and the first halves of names ``(column, name)``."""
    for name in dict.fromkeys([attribute, "type", "bipartite"]):
        if name in graph.node_data:
            yield graph.node_data[name]
    if graph.nodes.array.dtype == object and all(
        isinstance(name, tuple) and len(name) == 2 and isinstance(name[0], str) for name in graph.nodes
    ):
        yield object_array(tag for tag, _ in graph.nodes)
