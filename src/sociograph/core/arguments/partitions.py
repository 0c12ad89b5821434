"""Arguments that put the nodes into clusters: a label for each node, or groups of names."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError, InputTypeError
from ..nodes import Nodes, is_missing, name_array, number_names
from ..types import Array, PartitionLike
from .labels import is_collection, is_result
from .node_sets import as_node_set
from .node_values import HasNodeData, given_values, nodes_of


class Clusters(NamedTuple):
    """Each node's cluster number or -1, the caller's name for each number, and what they are clusters of."""

    labels: Array
    names: Sequence[Any]
    title: str

    def complete(self, nodes: Nodes, what: str) -> Array:
        """The labels, if every node has one."""
        if (self.labels < 0).any():
            raise InputError(
                f"Node {nodes[self.labels.argmin()]!r} has no cluster in {what}. Every node needs one."
            )
        return self.labels


def as_labels(partition: PartitionLike, graph: HasNodeData | Nodes, what: str = "the partition") -> Array:
    """Labels from 0, in node order, from a Partition, a list of sets, or any form of node values.

    Every node must be in exactly one cluster. A Partition keeps its numbers, and sets their order. The
    name of an attribute needs the graph; otherwise its nodes are enough.
    """
    return as_clusters(partition, graph, what).complete(nodes_of(graph), what)


def as_clusters(
    partition: PartitionLike, graph: HasNodeData | Nodes, what: str, *, any_graph: bool = False
) -> Clusters:
    """As ``as_labels``, but a node may be in no cluster. ``any_graph`` is as for ``given_values``."""
    nodes, given = nodes_of(graph), listed(partition)
    if hasattr(given, "memberships"):
        raise InputTypeError(f"A Cover has clusters that overlap. Pass cover.harden() as {what}.")
    if not is_collection(given) and (isinstance(graph, Nodes) or not isinstance(given, str)):
        raise InputTypeError(
            f"Expected a Partition, a list of sets, a dict or one label a node as {what}, not {given!r}."
        )
    if isinstance(given, list) and is_groups(given):
        return _from_groups(given, nodes, what)
    if hasattr(given, "items") and any(isinstance(part, set | list) for _, part in _first_item(given)):
        raise InputTypeError(
            f"{what} must give one label a node. For groups, pass list(dict(groups).values())."
        )
    found = given_values(graph, given, what, any_graph=any_graph)
    if is_result(given) and hasattr(given, "n_clusters"):
        return Clusters(found.spread(len(nodes), -1), range(len(given.sizes)), found.title)
    (codes,), names = number_names([name_array(found.spread(len(nodes)))])
    if names.array.dtype == object:
        present = ~np.fromiter(map(is_missing, [*names, None]), dtype=bool)
        codes, names = np.where(present, present.cumsum() - 1, -1)[codes], names.subset(present[:-1])
    return Clusters(codes.astype(np.int64), names, found.title)


def listed(given: Any) -> Any:
    """A plain iterable as a list, so that it can be read twice. Anything else comes back as it is."""
    is_plain = is_collection(given) and not any(hasattr(given, mark) for mark in ("items", "__array__"))
    if not is_plain:
        return given
    items = list(given)
    return given if isinstance(given, set | frozenset) and not is_groups(items) else items


def is_groups(partition: list[Any]) -> bool:
    """Whether a list holds groups of names rather than one label a node."""
    return bool(partition) and all(
        isinstance(part, Collection) and not isinstance(part, str | bytes | Mapping) for part in partition
    )


def _first_item(mapping: Any) -> list[tuple[Any, Any]]:
    return [] if is_result(mapping) else list(islice(mapping.items(), 1))


def _from_groups(groups: list[Any], nodes: Nodes, what: str) -> Clusters:
    members = [name for group in groups for name in group]
    if {bool, np.bool_} & set(map(type, members)):  # some groups are masks
        groups = [nodes.take(as_node_set(nodes, group, what)) for group in groups]
        members = [name for group in groups for name in group]
    positions, sizes = nodes.positions(members, what), np.array(list(map(len, groups)))
    repeated = np.bincount(positions, minlength=len(nodes)) > 1
    if repeated.any():
        raise InputError(
            f"Node {nodes[repeated.argmax()]!r} occurs twice in {what}. Clusters may not overlap."
        )
    labels, filled = np.full(len(nodes), -1), np.flatnonzero(sizes)
    labels[positions] = np.arange(len(filled)).repeat(sizes[filled])
    return Clusters(labels, filled.tolist(), "cluster")
