"""A cluster for each node."""

from collections.abc import Iterable, Set
from typing import Any

import numpy as np

from ..arrays import read_only
from ..build.attributes import node_values
from ..display import ROWS_SHOWN, cell, html_table
from ..errors import InputError, InputTypeError
from ..nodes import Nodes, first_missing, name_array, number_names
from ..types import Array, PartitionLike
from .labelled import Labelled


class Partition(Labelled[int]):
    """A read-only mapping from each name to its cluster. Clusters are numbered from 0, largest first.

    The few methods that can leave a member unassigned give it -1.

    >>> import sociograph as sg
    >>> parts = sg.leiden(sg.from_edges([("a", "b"), ("c", "d"), ("d", "e")]))
    >>> parts["a"], parts.sizes.tolist(), sorted(parts.groups()[0])
    (1, [3, 2], ['c', 'd', 'e'])
    """

    def __init__(
        self,
        nodes: Nodes,
        labels: Array,
        name: str = "cluster",
        *,
        centers: Any = None,
        objective: float | None = None,
    ) -> None:
        """``labels`` are small whole numbers; row ``k`` of the array ``centers`` belongs to label ``k``."""
        labels = np.asarray(labels, dtype=np.int64)
        order, sizes = largest_first(labels)
        number = np.full(labels.max(initial=-1) + 2, -1)  # the spare last place keeps -1 as -1
        number[order] = np.arange(len(order))
        super().__init__(nodes, number[labels], name)
        self._sizes = read_only(sizes)
        self._centers = None if centers is None else centers[order]
        if isinstance(self._centers, np.ndarray):
            read_only(self._centers)
        self._objective = None if objective is None else float(objective)

    @property
    def labels(self) -> Array:
        """The cluster of each node, as a read-only array in node order."""
        return self._values

    @property
    def n_clusters(self) -> int:
        """The number of clusters."""
        return len(self._sizes)

    @property
    def sizes(self) -> Array:
        """The number of members of each cluster."""
        return self._sizes

    @property
    def centers(self) -> Any:
        """The centre of each cluster, or None if the method has none."""
        return self._centers

    @property
    def objective(self) -> float | None:
        """The value of what the method optimised, such as modularity, or None."""
        return self._objective

    def groups(self) -> list[set[Any]]:
        """The members of each cluster, largest first."""
        names = self._nodes.take(np.argsort(self._values, kind="stable"))
        ends = (self._sizes.cumsum() + len(self) - self._sizes.sum()).tolist()
        return [set(names[end - size : end]) for end, size in zip(ends, self._sizes.tolist(), strict=True)]

    def _title(self) -> str:
        objective = "" if self._objective is None else f", objective {self._objective:.4g}"
        clusters = f"{self.n_clusters:,} cluster{'s' * (self.n_clusters != 1)}"
        return f"{type(self).__name__}: {self._name}, {len(self):,} in {clusters}{objective}"

    def __repr__(self) -> str:
        return f"<{self._title()}; sizes {Nodes(self._sizes)!r}>"

    def _repr_html_(self) -> str:
        rows = []
        for cluster, size in enumerate(self._sizes[:ROWS_SHOWN].tolist()):
            members = self._nodes.take(np.flatnonzero(self._values == cluster)[:5])
            rows.append((cluster, size, ", ".join(map(cell, members)) + ", ..." * (size > 5)))
        return html_table(self._title(), ["cluster", "size", "members"], rows, self.n_clusters)


def largest_first(labels: Array) -> tuple[Array, Array]:
    """The labels in use and their sizes, by falling size and then by first member. -1 is no label."""
    members = np.flatnonzero(labels >= 0)
    sizes = np.bincount(labels[members])
    first_member = np.full(len(sizes), len(labels))
    np.minimum.at(first_member, labels[members], members)
    order = np.lexsort((first_member, -sizes))[: np.count_nonzero(sizes)]
    return order, sizes[order]


def as_labels(partition: PartitionLike, nodes: Nodes, what: str = "the partition") -> Array:
    """Labels from 0, in node order, from a Partition, a list of sets, a dict, or labels in node order.

    Every node must be in exactly one cluster. A Partition keeps its numbers, and sets their order.
    """
    if isinstance(partition, Partition):
        labels = partition.labels
        if partition.nodes != nodes:
            labels = np.full(len(nodes), -1)
            labels[nodes.positions(partition.nodes, what)] = partition.labels
        return _complete(labels, nodes, what)
    if isinstance(partition, str) or not isinstance(partition, Iterable):
        raise InputTypeError(
            f"Expected a Partition, a list of sets, a dict or one label a node as {what}, not {partition!r}."
        )
    if not hasattr(partition, "items") and not isinstance(partition, np.ndarray):
        partition = list(partition)
        if is_groups(partition):
            return _group_labels(partition, nodes, what)
    (labels,), distinct = number_names([name_array(node_values(nodes, partition, what))])
    if (missing := first_missing(distinct, labels)) is not None:
        labels[missing] = -1
    return _complete(labels.astype(np.int64), nodes, what)


def is_groups(partition: list[Any]) -> bool:
    """Whether a list holds groups of names rather than one label a node."""
    return bool(partition) and all(
        isinstance(part, Set | list | tuple | range | np.ndarray) for part in partition
    )


def _group_labels(groups: list[Any], nodes: Nodes, what: str) -> Array:
    groups = [group for group in groups if len(group)]
    members = nodes.positions([name for group in groups for name in group], what)
    repeated = np.bincount(members, minlength=len(nodes)) > 1
    if repeated.any():
        raise InputError(
            f"Node {nodes[repeated.argmax()]!r} occurs twice in {what}. Clusters may not overlap."
        )
    labels = np.full(len(nodes), -1)
    labels[members] = np.arange(len(groups)).repeat(list(map(len, groups)))
    return _complete(labels, nodes, what)


def _complete(labels: Array, nodes: Nodes, what: str) -> Array:
    if (labels < 0).any():
        raise InputError(f"Node {nodes[labels.argmin()]!r} has no cluster in {what}. Every node needs one.")
    return labels
