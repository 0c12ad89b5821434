"""How cleanly groups of nodes come apart from the rest."""

from collections.abc import Hashable, Iterable, Set
from typing import Any, Literal

import numpy as np
from scipy.sparse import csgraph, csr_array

from ..core.arguments.graphs import as_graph, as_undirected
from ..core.arguments.options import check_choice, check_integer
from ..core.arrays import rescaled
from ..core.errors import InputError, InputTypeError
from ..core.nodes import Nodes, name_array, number_names
from ..core.results.partition import Partition, as_labels, is_groups
from ..core.types import Array, GraphLike, PartitionLike


def cut_size(
    graph: GraphLike, group: PartitionLike, other: Iterable[Hashable] | None = None, *, weighted: bool = True
) -> float:
    """The total weight of the edges between a group of nodes and the rest, or ``other``.

    ``group`` is a collection of names, or a whole partition: then every edge between two clusters counts.

    >>> import sociograph as sg
    >>> ring = sg.datasets.circle(6)
    >>> sg.cut_size(ring, {0, 1}), sg.cut_size(ring, {0, 1}, {2})
    (2.0, 1.0)
    >>> sg.cut_size(ring, [{0, 1}, {2, 3}, {4, 5}])
    3.0
    """
    graph = as_undirected(graph, "cut_size")
    matrix = graph.matrix(weighted=weighted)
    if other is None:
        cuts, _ = cuts_and_volumes(matrix, _sides(group, graph.nodes))
        return float((cuts / 2).sum())
    first, second = _members(group, graph.nodes, "group"), _members(other, graph.nodes, "other")
    if (shared := first & second).any():
        raise InputError(
            f"Node {graph.nodes[shared.argmax()]!r} is on both sides of the cut. Keep it on one."
        )
    return float((matrix @ second)[first].sum())


def volume(graph: GraphLike, group: Iterable[Hashable], *, weighted: bool = True) -> float:
    """The sum of the strengths of some nodes. An edge inside the group, or a self-loop, counts twice.

    >>> import sociograph as sg
    >>> sg.volume(sg.datasets.chain(4), {0, 1})
    3.0
    """
    graph = as_undirected(graph, "volume")
    return float(node_volumes(graph.matrix(weighted=weighted))[_members(group, graph.nodes, "group")].sum())


def normalized_cut(graph: GraphLike, group: PartitionLike, *, weighted: bool = True) -> float:
    """``cut / volume(group) + cut / volume(rest)``; for a partition, that ratio summed over its clusters.

    Lower is cleaner. A side without edges adds 0.

    J. Shi and J. Malik, "Normalized cuts and image segmentation", IEEE TPAMI 22 (2000).

    >>> import sociograph as sg
    >>> sg.normalized_cut(sg.datasets.circle(8), {0, 1, 2, 3})
    0.5
    """
    graph = as_undirected(graph, "normalized_cut")
    return normalized_cut_of(graph.matrix(weighted=weighted), _sides(group, graph.nodes))


def conductance(graph: GraphLike, group: PartitionLike, *, weighted: bool = True) -> float:
    """``cut / min(volume(group), volume(rest))``, from 0 to 1; for a partition, that of its worst cluster.

    Lower is cleaner. It is 0 where no edge is cut. ``community_summary`` gives it for each cluster.

    >>> import sociograph as sg
    >>> sg.conductance(sg.datasets.circle(8), {0, 1})
    0.5
    """
    graph = as_undirected(graph, "conductance")
    totals = cuts_and_volumes(rescaled(graph.matrix(weighted=weighted)), _sides(group, graph.nodes))
    return float(conductances(*totals).max(initial=0.0))


def connected_components(graph: GraphLike, *, kind: Literal["weak", "strong"] = "weak") -> Partition:
    """The pieces of a graph, largest first.

    "weak" ignores direction. In a "strong" component every node reaches every other along the arrows.

    >>> import sociograph as sg
    >>> graph = sg.from_edges([(0, 1), (1, 0), (1, 2), (3, 4)], directed=True)
    >>> sg.connected_components(graph).groups()
    [{0, 1, 2}, {3, 4}]
    >>> sg.connected_components(graph, kind="strong").groups()
    [{0, 1}, {2}, {3}, {4}]
    """
    graph = as_graph(graph)
    check_choice("kind", kind, ("weak", "strong"))
    _, labels = csgraph.connected_components(graph.adjacency, connection=kind if graph.directed else "strong")
    return Partition(graph.nodes, labels, "component")


def check_n_clusters(n_clusters: int, n_nodes: int) -> int:
    """Return ``n_clusters`` if that many can be made."""
    if check_integer("n_clusters", n_clusters, 1) > n_nodes:
        raise InputError(
            f"n_clusters is {n_clusters:,}, but there are only {n_nodes:,} nodes. Ask for fewer."
        )
    return int(n_clusters)


def node_volumes(matrix: csr_array) -> Array:
    """The strength of each node of a symmetric matrix. A self-loop counts twice."""
    return matrix @ np.ones(matrix.shape[0]) + matrix.diagonal()


def cuts_and_volumes(matrix: csr_array, labels: Array) -> tuple[Array, Array]:
    """The weight that leaves each label, and its volume."""
    volumes = np.bincount(labels, node_volumes(matrix)).astype(np.float64)
    source_labels = labels.repeat(np.diff(matrix.indptr))
    crossing = source_labels != labels.take(matrix.indices)
    cuts = np.bincount(source_labels[crossing], matrix.data[crossing], len(volumes))
    return cuts.astype(np.float64), volumes


def normalized_cut_of(matrix: csr_array, labels: Array) -> float:
    """The sum over the labels of cut over volume."""
    return float(share(*cuts_and_volumes(rescaled(matrix), labels)).sum())


def conductances(cuts: Array, volumes: Array) -> Array:
    """The conductance of each cluster of a partition."""
    smaller = volumes.copy()
    if len(volumes):
        # Only the largest can outweigh the rest. Adding the rest up keeps digits that a difference loses.
        largest = volumes.argmax()
        smaller[largest] = min(volumes[largest], np.delete(volumes, largest).sum())
    return np.minimum(share(cuts, smaller), 1.0)


def share(parts: Array, wholes: Array) -> Array:
    """Each part over its whole, with 0 for 0 / 0."""
    return np.divide(parts, wholes, out=np.zeros(len(parts)), where=wholes > 0)


def _sides(group: PartitionLike, nodes: Nodes) -> Array:
    """Labels for a partition, or for a group and the rest."""
    group = _listed(group, "group")
    if _is_partition(group, nodes):
        return as_labels(group, nodes)
    return _members(group, nodes, "group").astype(np.intp)


def _members(group: Any, nodes: Nodes, what: str) -> Array:
    """A mask of the nodes in a group."""
    group = _listed(group, what)
    if _is_mask(group, nodes):
        return np.array(group, dtype=bool)
    if _is_partition(group, nodes):
        raise InputTypeError(f"{what} must be one set of node names here, such as partition.groups()[0].")
    members = np.zeros(len(nodes), dtype=bool)
    members[nodes.positions(group, what)] = True
    return members


def _listed(group: Any, what: str) -> Any:
    if hasattr(group, "iloc") and group.ndim == 1 and group.dtype == bool:
        return list(group.index[group])
    if isinstance(group, str) or not isinstance(group, Iterable):
        raise InputTypeError(f"{what} must be a collection of node names, such as [{group!r}].")
    return group if hasattr(group, "items") or isinstance(group, Set) else list(group)


def _is_mask(group: Any, nodes: Nodes) -> bool:
    return isinstance(group, list) and len(group) == len(nodes) and set(map(type, group)) <= {bool, np.bool_}


def _is_partition(group: Any, nodes: Nodes) -> bool:
    if not isinstance(group, list):
        return hasattr(group, "items")
    if is_groups(group):
        return not any(part in nodes for part in group)  # tuples can be names too
    # One entry for every node, with repeats, can only be labels.
    return len(group) == len(nodes) and len(number_names([name_array(group)])[1]) < len(nodes)
