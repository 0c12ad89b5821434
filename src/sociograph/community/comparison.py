"""How far two clusterings agree."""

from typing import Any, Literal

import numpy as np
from scipy.sparse import csr_array

from ..core.arguments.options import check_choice
from ..core.arguments.partitions import as_labels, is_groups
from ..core.errors import InputError
from ..core.nodes import Nodes, name_array, number_names
from ..core.results.cover import Cover
from ..core.results.partition import Partition
from ..core.types import Array, PartitionLike
from ..kernels.coarsening import group_members
from .chance import expected_mutual_info
from .contingency import contingency, is_named, listed_clustering, node_order

_AVERAGES: dict[str, Any] = {
    "arithmetic": lambda a, b: (a + b) / 2,
    "geometric": lambda a, b: np.sqrt(a * b),
    "min": min,
    "max": max,
}


def normalized_mutual_info(
    a: PartitionLike,
    b: PartitionLike,
    *,
    average: Literal["arithmetic", "geometric", "min", "max"] = "arithmetic",
    shared: bool = False,
) -> float:
    """The information that two partitions share, from 0 (none) to 1 (the same clusters).

    It is the mutual information I(a; b) over the mean of the entropies H(a) and H(b). Many small clusters
    score well by chance, which ``adjusted_mutual_info`` corrects for.

    Parameters
    ----------
    a, b : Partition, list of sets, dict, Series or labels
        Two partitions of the same nodes, which are matched by name; bare labels are in node order. A node
        that a Partition leaves unassigned is a cluster of its own.
    average : {"arithmetic", "geometric", "min", "max"}, default "arithmetic"
        The mean of the two entropies. scikit-learn and igraph also use the arithmetic one.
    shared : bool, default False
        Whether to compare only the nodes that both name, as for two snapshots of a network.

    Returns
    -------
    float
        From 0 to 1.

    Examples
    --------
    >>> import sociograph as sg
    >>> round(sg.normalized_mutual_info([0, 0, 1, 1], ["x", "x", "y", "z"]), 4)
    0.8
    """
    mean = _AVERAGES[check_choice("average", average, _AVERAGES)]
    joint, first, second = contingency(a, b, shared)
    if len(joint) == len(first) == len(second):
        return 1.0
    if min(len(first), len(second)) == 1:
        return 0.0
    both, *entropies = (_information(sizes / sizes.sum()).sum() for sizes in (joint, first, second))
    return float(np.clip((sum(entropies) - both) / mean(*entropies), 0, 1))


def adjusted_mutual_info(
    a: PartitionLike,
    b: PartitionLike,
    *,
    average: Literal["arithmetic", "geometric", "min", "max"] = "arithmetic",
    shared: bool = False,
) -> float:
    """The information that two partitions share beyond chance: 1 if they are the same, near 0 by chance.

    It is (I - E) / (mean of the entropies - E), where I is their mutual information and E its exact mean over
    all partitions with the same cluster sizes. So partitions into few and many clusters can be compared.

    Parameters
    ----------
    a, b : Partition, list of sets, dict, Series or labels
        Two partitions of the same nodes, which are matched by name; bare labels are in node order. A node
        that a Partition leaves unassigned is a cluster of its own.
    average : {"arithmetic", "geometric", "min", "max"}, default "arithmetic"
        The mean of the two entropies. scikit-learn also uses the arithmetic one.
    shared : bool, default False
        Whether to compare only the nodes that both name, as for two snapshots of a network.

    Returns
    -------
    float
        At most 1, and negative if they agree less than chance would have it.

    References
    ----------
    N. X. Vinh, J. Epps and J. Bailey, "Information theoretic measures for clusterings comparison", Journal of
    Machine Learning Research 11 (2010).

    Examples
    --------
    >>> import sociograph as sg
    >>> round(sg.adjusted_mutual_info([0, 0, 1, 1], ["x", "x", "y", "z"]), 4)
    0.5714
    """
    mean = _AVERAGES[check_choice("average", average, _AVERAGES)]
    joint, first, second = contingency(a, b, shared)
    if len(joint) == len(first) == len(second):
        return 1.0
    if {len(first), len(second)} & {1, int(joint.sum())}:  # every deal of the nodes scores the same
        return 0.0
    both, *entropies = (_information(sizes / sizes.sum()).sum() for sizes in (joint, first, second))
    chance = expected_mutual_info(first, second)
    return min(float((sum(entropies) - both - chance) / (mean(*entropies) - chance)), 1.0)


def adjusted_rand(a: PartitionLike, b: PartitionLike, *, shared: bool = False) -> float:
    """The agreement of two partitions on pairs of nodes: 1 if they are the same, near 0 by chance.

    It is (pairs together in both - expected) / (mean of the pairs together in each - expected).

    Parameters
    ----------
    a, b : Partition, list of sets, dict, Series or labels
        Two partitions of the same nodes, which are matched by name; bare labels are in node order. A node
        that a Partition leaves unassigned is a cluster of its own.
    shared : bool, default False
        Whether to compare only the nodes that both name, as for two snapshots of a network.

    Returns
    -------
    float
        At most 1, and negative if they agree less than chance would have it.

    References
    ----------
    L. Hubert and P. Arabie, "Comparing partitions", Journal of Classification 2 (1985).

    Examples
    --------
    >>> import sociograph as sg
    >>> round(sg.adjusted_rand([{"a", "b"}, {"c", "d"}], {"a": 0, "b": 0, "c": 1, "d": 2}), 4)
    0.5714
    """
    table = contingency(a, b, shared)
    # Python integers, because the products pass 2^63 from about 80,000 nodes.
    both, first, second = (int(np.sum(sizes * (sizes - 1) // 2)) for sizes in table)
    n = int(table[0].sum())
    pairs = n * (n - 1) // 2
    if both == first == second:
        return 1.0
    return 2 * (both * pairs - first * second) / ((first + second) * pairs - 2 * first * second)


def overlapping_nmi(a: PartitionLike, b: PartitionLike, *, shared: bool = False) -> float:
    """Normalized mutual information for clusters that may overlap, from 0 to 1 (the same clusters).

    Each cluster is a yes-or-no variable on the nodes, explained by its best match on the other side. The
    shared information is divided by the larger total entropy. On partitions it is mostly lower than
    ``normalized_mutual_info``.

    Parameters
    ----------
    a, b : list of sets, Cover, Partition, dict or labels
        A Cover counts as its ``groups()``. A dict gives each name a label or a set of labels. A node that
        only one side names is in no cluster of the other.
    shared : bool, default False
        Whether to compare only the nodes that both name, as for two snapshots of a network.

    Returns
    -------
    float
        From 0 to 1.

    References
    ----------
    A. F. McDaid, D. Greene and N. Hurley, "Normalized mutual information to evaluate overlapping community
    finding algorithms", arXiv:1110.2515 (2011).

    Examples
    --------
    >>> import sociograph as sg
    >>> round(sg.overlapping_nmi([{1, 2, 3}, {3, 4, 5}], [{1, 2, 3}, {4, 5}]), 4)
    0.7163
    """
    a, b = listed_clustering(a, "a"), listed_clustering(b, "b")
    sides = [_named_groups(a, b, "a"), _named_groups(b, a, "b")]
    columns = [name_array([name for group in groups for name in group]) for groups, _ in sides]
    codes, nodes = number_names([*columns, *(name_array(names) for _, names in sides)])
    if all(len(column) for column in columns) and not np.isin(codes[2], codes[3]).any():
        raise InputError(
            f"a and b name different nodes, such as {sides[0][1][0]!r} and {sides[1][1][0]!r}, "
            "and none in common. Use the same names in both."
        )
    first, second = (
        group_members(code, groups, len(nodes)) for code, (groups, _) in zip(codes, sides, strict=False)
    )
    if shared:
        common = np.intersect1d(codes[2], codes[3])
        first, second = first[:, common], second[:, common]
    return _overlap_information(first, second)


def _information(shares: Array) -> Array:
    return -shares * np.log(np.where(shares > 0, shares, 1.0))


def _named_groups(clustering: Any, other: Any, what: str) -> tuple[list[Any], Any]:
    """The clusters as collections of names, and every name that the clustering knows."""
    if isinstance(clustering, Partition | Cover):
        return clustering.groups(), clustering.nodes
    if isinstance(clustering, list) and (is_groups(clustering) or not clustering):
        return clustering, [name for group in clustering for name in group]
    if hasattr(clustering, "items") and any(is_groups([value]) for _, value in clustering.items()):
        groups: dict[Any, list[Any]] = {}
        for name, labels in clustering.items():
            for label in labels if is_groups([labels]) else [labels]:
                groups.setdefault(label, []).append(name)
        return list(groups.values()), list(clustering.keys())
    nodes = Nodes.of(clustering.keys()) if is_named(clustering) else node_order(clustering, other)
    if not (is_named(clustering) or is_named(other)):
        nodes = Nodes.range(min(len(clustering), len(other)))  # so that unequal lengths are an error
    return Partition(nodes, as_labels(clustering, nodes, f"clustering {what}")).groups(), nodes


def _overlap_information(first: csr_array, second: csr_array) -> float:
    n = max(first.shape[1], 1)
    sizes = [np.diff(side.indptr) for side in (first, second)]
    entropies = [_information(size / n) + _information(1 - size / n) for size in sizes]
    largest = max(entropy.sum() for entropy in entropies)
    if largest == 0:  # every cluster holds all nodes or none
        return float(bool(first.nnz) == bool(second.nnz))
    rows, columns, shared = _possible_matches(first, second)
    only_first, only_second = sizes[0][rows] - shared, sizes[1][columns] - shared
    agree = _information(shared / n) + _information((n - shared - only_first - only_second) / n)
    differ = _information(only_first / n) + _information(only_second / n)
    # A cluster predicts its own complement perfectly, but is no match for it.
    mutual = np.where(agree >= differ, entropies[0][rows] + entropies[1][columns] - agree - differ, 0)
    total = 0.0
    for clusters, size in zip((rows, columns), sizes, strict=True):
        best = np.zeros(len(size))
        np.maximum.at(best, clusters, mutual)
        total += best.sum()
    return min(round(float(total / 2 / largest), 14), 1.0)  # so that equal covers give exactly 1


def _possible_matches(first: csr_array, second: csr_array) -> tuple[Array, Array, Array]:
    """Pairs of clusters that could match, and how many nodes each pair shares.

    Two disjoint clusters pass the test for a match only if they hold half the nodes between them.
    """
    shared = first @ second.T
    large = [4 * np.diff(side.indptr)[:, None] >= side.shape[1] for side in (first, second)]
    every = [csr_array(np.ones(mask.shape)) for mask in large]
    with_large = csr_array(large[0]) @ every[1].T + every[0] @ csr_array(large[1]).T
    table = (shared + with_large / 4).tocoo()  # the fraction only keeps a place for an empty intersection
    return table.row, table.col, np.floor(table.data)
