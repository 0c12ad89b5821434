"""How firmly a graph and its clusters hold together, and which clusters an edge serves."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from ...building.as_graph import as_undirected
from ...core.arguments.node_values import as_node_values
from ...core.arguments.partitions import as_labels, is_groups, listed
from ...core.arrays import entry_rows, keep_entries, one_hot, with_values, without_loops
from ...core.display import counted
from ...core.errors import InputError, LimitError
from ...core.graph import Graph
from ...core.nodes import Nodes
from ...core.results.cover import Cover
from ...core.results.labelled import EdgeNames
from ...core.results.partition import Partition
from ...core.threads.meter import advance, portion
from ...core.threads.percent import metering
from ...core.types import Array, GraphLike, PartitionLike, Progress
from ...kernels.coarsening import group_members
from ...kernels.votes import best_of_rows
from ..alignment import is_default_index, label_order
from ..categories.criteria import (
    FitnessLike,
    as_fitness,
    category_columns,
    cluster_categories,
    fitness_by_node,
)
from ..scaling import summable
from ..score_tables import EdgeMemberships, Fitness
from .arrays import member_links
from .minimum_cut import minimum_cuts

MAX_EDGE_SHARES = 100_000_000  # over a gigabyte, and several while they are summed


def minimum_cut(graph: GraphLike, *, weighted: bool = True, progress: Progress = None) -> Partition:
    """The two sides of the lightest cut of an undirected graph; its weight is the ``objective``.

    That is the edge connectivity: the least total strength whose removal disconnects the graph. It is 0 for
    a disconnected graph, and for fewer than two nodes, which have no two sides. Self-loops play no part.
    The result is exact.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        An undirected graph.
    weighted : bool, default True
        Whether weights count.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Partition
        The two sides, with the cut's weight as the ``objective``.

    References
    ----------
    M. Padberg and G. Rinaldi, "An efficient algorithm for the minimum capacity cut problem", Mathematical
    Programming 47 (1990).

    Examples
    --------
    >>> import sociograph as sg
    >>> cut = sg.minimum_cut(sg.from_edges([("a", "b", 3), ("b", "c", 1), ("c", "d", 2)]))
    >>> cut.objective, cut["a"] == cut["b"] != cut["c"]
    (1.0, True)
    """
    graph = as_undirected(graph, "minimum_cut")
    matrix = without_loops(graph.matrix(weighted=weighted))
    with metering(progress, "minimum cut"):
        cuts, side = minimum_cuts(matrix, np.zeros(graph.n_nodes, dtype=np.intp), 1)
    return Partition(graph.nodes, side, "side", objective=cuts[0])


def cluster_connectivity(
    graph: GraphLike,
    clusters: Cover | PartitionLike,
    *,
    fitness: FitnessLike | None = None,
    weighted: bool = True,
    progress: Progress = None,
) -> float:
    """Lambda, the sum over clusters of size times minimum cut (Stein and Niggemann, 1999).

    A single node or a disconnected cluster adds 0. ``clusters`` is any form of partition; a Cover, where a
    cluster is one of its ``groups()`` and its size the sum of their shares; or sets that overlap, where a
    shared node counts whole in each.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        An undirected graph.
    clusters : Cover, Partition, list of sets, dict, labels or str
        The clusters of the nodes, or the name of a node attribute. Sets may overlap.
    fitness : Fitness, table, dict of dicts or array, optional
        Each member adds its fitness for its cluster. A cluster's column is the one with its label, its
        category in ``centers``, or its number. A list of sets takes named columns in order.
    weighted : bool, default True
        Whether weights count.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    float
        Lambda.

    References
    ----------
    B. Stein and O. Niggemann, "On the nature of structure and its identification", WG (1999).

    Examples
    --------
    >>> import sociograph as sg
    >>> bow = sg.from_edges(map(tuple, ["ab", "ac", "bc", "cd", "ce", "de"]))
    >>> sg.cluster_connectivity(bow, [set("abc"), set("de")])
    8.0
    >>> sg.cluster_connectivity(bow, sg.fuzzy_majorclust(bow))
    10.0
    """
    graph = as_undirected(graph, "cluster_connectivity")
    clusters = listed(clusters)
    shares = _as_shares(clusters, graph)
    if isinstance(clusters, Cover) and isinstance(clusters.memberships, np.ndarray):
        shares = shares.multiply(_group_members(clusters.groups(), graph.nodes)).tocsr().sorted_indices()
    with metering(progress, "connectivity"):
        total = connectivity_of(without_loops(graph.matrix(weighted=weighted)), shares)
    return total if fitness is None else total + _member_fitness(fitness, clusters, shares, graph)


def connectivity_of(matrix: csr_array, shares: csr_array) -> float:
    """Lambda on arrays. Each cluster gets its own copy of a shared node, so that all are cut at once."""
    first, second, weights = member_links(matrix, shares)
    inside = csr_array((weights, (first, second)), shape=(shares.nnz, shares.nnz))
    cuts, _ = minimum_cuts(inside + inside.T, shares.indices, shares.shape[1])
    with np.errstate(over="ignore"):
        return float(cuts @ shares.sum(axis=0))


def edge_memberships(
    graph: GraphLike, clusters: Cover | PartitionLike, *, weighted: bool = True, progress: Progress = None
) -> EdgeMemberships:
    """The share of each edge in each cluster, judged by the edges beside it.

    For the edge (x, y) and cluster k: the weight of the other edges at x and y, each times its far end's
    share in k, over their total weight. An edge with no other takes the mean of its ends' shares, and
    self-loops are never among the others. ``clusters`` is a Cover, any form of partition, or sets that
    overlap, among which a node is shared equally. Clusters keep their numbers.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        An undirected graph.
    clusters : Cover, Partition, list of sets, dict, labels or str
        The clusters of the nodes, or the name of a node attribute. Sets may overlap.
    weighted : bool, default True
        Whether weights count.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    EdgeMemberships
        ``{(u, v): {cluster: share}}``.

    Raises
    ------
    LimitError
        If there would be more than 100 million shares.

    References
    ----------
    A. Troussov, course at the Russian Summer School in Information Retrieval (2010).

    Examples
    --------
    >>> import sociograph as sg
    >>> bow = sg.from_edges(map(tuple, ["ab", "ac", "bc", "cd", "ce", "de"]))
    >>> sg.edge_memberships(bow, [set("abc"), set("cde")])["c", "a"]
    {0: 0.5, 1: 0.5}
    """
    graph = as_undirected(graph, "edge_memberships")
    shares = _normalized(_covering(_as_shares(listed(clusters), graph), graph.nodes))
    edges = EdgeNames(graph)
    matrix = summable(graph.matrix(weighted=weighted))
    weights = np.where(
        edges.source == edges.target, 0.0, matrix.data[graph.pairs()[2]][graph.listing().order]
    )
    with metering(progress, "edge memberships"):
        with portion(0.7):
            beside = _weight_beside(without_loops(matrix), shares, edges.source, edges.target, weights)
        alone = (np.diff(beside.indptr) == 0).astype(np.float64)[:, None]
        beside = beside + (shares[edges.source] + shares[edges.target]).multiply(alone)
        return EdgeMemberships(edges, Nodes.range(shares.shape[1]), _normalized(csr_array(beside)))


def _weight_beside(
    matrix: csr_array, shares: csr_array, source: Array, target: Array, weights: Array
) -> csr_array:
    """For each edge and cluster, the attraction of its two ends without the edge itself."""
    n, rows = matrix.shape[0], entry_rows(matrix)
    # Taking a node's heaviest edge away again could cancel all others, so its sum without it is kept too.
    heaviest = best_of_rows(rows, matrix.data)
    partner, others = np.full(n, -1), np.ones(matrix.nnz, dtype=bool)
    partner[rows[heaviest]], others[heaviest] = matrix.indices[heaviest], False
    attractions = vstack([matrix @ shares, keep_entries(matrix, others) @ shares], format="csr")
    counts = np.diff(attractions.indptr)
    if (size := int(counts[source].sum() + counts[target].sum())) > MAX_EDGE_SHARES:
        raise LimitError(
            f"The edges would hold about {size:,} shares, and the limit is {MAX_EDGE_SHARES:,}. "
            "Use fewer clusters, or a subgraph."
        )
    total = csr_array((len(source), shares.shape[1]))
    for done, (near, far) in enumerate([(source, target), (target, source)], 1):
        advance(done / 3)
        is_heaviest = partner[near] == far
        itself = shares[far].multiply(np.where(is_heaviest, 0.0, weights)[:, None])
        total = total + (attractions[near + n * is_heaviest] - itself)
    return keep_entries(total, total.data > 0)


def _normalized(matrix: csr_array) -> csr_array:
    return with_values(matrix, matrix.data / matrix.sum(axis=1).repeat(np.diff(matrix.indptr)))


def _are_sets(clusters: Any) -> bool:
    return isinstance(clusters, list) and is_groups(clusters)


def _as_shares(clusters: Any, graph: Graph) -> csr_array:
    """A row for each node and a column for each cluster. Sets give a one for each member."""
    nodes = graph.nodes
    if isinstance(clusters, Cover | Partition):
        if isinstance(clusters, Cover):
            shares = csr_array(clusters.memberships)
        else:
            members = one_hot(clusters.labels.clip(0), len(clusters.sizes))
            shares = keep_entries(members, clusters.labels >= 0)
        if clusters.nodes == nodes:
            return shares
        return shares[
            as_labels(dict(zip(clusters.nodes, range(len(clusters)), strict=True)), nodes, "clusters")
        ]
    if _are_sets(clusters):
        return _covering(_group_members(clusters, nodes), nodes)
    if getattr(clusters, "ndim", 1) == 2:
        raise InputError("clusters is a table. Pass shares as Cover(graph.nodes, shares).")
    labels = as_labels(clusters, graph, "clusters")
    return one_hot(labels, labels.max(initial=-1) + 1)


def _covering(shares: csr_array, nodes: Nodes) -> csr_array:
    if not (counts := np.diff(shares.indptr)).all():
        raise InputError(f"Node {nodes[counts.argmin()]!r} is in none of the clusters. Every node needs one.")
    return shares


def _group_members(groups: list[Any], nodes: Nodes) -> csr_array:
    rows = nodes.positions([name for group in groups for name in group], "clusters")
    return group_members(rows, groups, len(nodes)).T.tocsr()


def _member_fitness(fitness: FitnessLike, clusters: Any, shares: csr_array, graph: Graph) -> float:
    table = as_fitness(fitness, graph.nodes)
    columns = _cluster_columns(table, clusters, shares, graph)[shares.indices]
    return float(fitness_by_node(table, graph.nodes)[entry_rows(shares), columns].sum(where=columns >= 0))


def _cluster_columns(table: Fitness, clusters: Any, shares: csr_array, graph: Graph) -> Array:
    """Each cluster's column of the fitness. Only clusters without names go by position."""
    if (names := cluster_categories(clusters)) is not None:
        return category_columns(table, names)
    columns, is_result = np.arange(shares.shape[1]), isinstance(clusters, Cover | Partition)
    if not is_result and not _are_sets(clusters):
        labels = as_node_values(graph, clusters, "clusters").tolist()
        if not is_default_index(table.categories) or all(label in table.categories for label in labels):
            columns[shares.indices] = category_columns(table, labels)
            return columns
    if len(table.categories) != len(columns):
        raise InputError(
            f"fitness has {len(table.categories):,} categories for {counted(len(columns), 'cluster')}. "
            "Give one for each cluster, in the order of their numbers."
        )
    if (order := label_order(table.categories, columns.tolist())) is not None:
        return np.array(order, dtype=np.intp)
    if is_result:
        raise InputError(
            f"The clusters are numbered, but the categories are {table.categories!r}. Pass "
            "{node: category} as the clusters, or name the columns of fitness by cluster number."
        )
    return columns
