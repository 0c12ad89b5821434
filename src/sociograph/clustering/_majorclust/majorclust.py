"""MajorClust and FuzzyMajorClust: clusters of a graph, without being told their number."""

from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from ...building.as_graph import as_undirected
from ...core.arguments.options import as_generator, check_choice, check_integer, check_number
from ...core.arrays import one_hot, with_values
from ...core.errors import InputError
from ...core.graph import Graph
from ...core.nodes import Nodes, object_array
from ...core.results.cover import Cover
from ...core.results.partition import Partition
from ...core.threads.meter import portion
from ...core.threads.percent import metering
from ...core.types import Array, GraphLike, Progress, Seed
from ...kernels.modularity import modularity_of
from ..categories.assignment import CategoryCover
from ..categories.criteria import FitnessLike, Importances, as_fitness, attribute_shares, fitness_by_node
from ..scaling import safe_exponent, scaled, summable
from .arrays import MARGIN, strong_ties
from .connectivity import connectivity_of
from .flooding import unflooded_memberships
from .fuzzy_voting import shared_memberships
from .rules import apply_rules
from .voting import majority_labels

TOLERANCE = 0.625  # under 2/3, or the far corners of two triangles that share a node would be shared too


def majorclust(
    graph: GraphLike,
    *,
    threshold: float = 0.0,
    weighted: bool = True,
    n_restarts: int | None = None,
    rules: bool = False,
    max_steps: int = 100_000,
    time_limit: float | None = None,
    rng: Seed = 0,
    progress: Progress = None,
) -> Partition:
    """Connected clusters in which no node is tied more strongly to another cluster than to its own.

    MajorClust (Stein and Niggemann, 1999) is weighted label propagation. Self-loops and edges weaker than
    ``threshold`` are dropped. Each node starts alone and takes the label of greatest total weight among its
    neighbours, staying on a tie with its own, so the run always ends. Moves that raise modularity go first,
    and loosely knit fragments join a neighbour whole. Each component keeps the best of ``n_restarts`` runs
    by modularity.

    ``rules=True`` goes on to raise Lambda (``cluster_connectivity``), which is then the ``objective``, by
    moving one to three nodes at a time. That takes minimum cuts, so it suits small graphs.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        An undirected graph.
    threshold : float, default 0.0
        Edges weaker than this are dropped.
    weighted : bool, default True
        Whether weights count.
    n_restarts : int, optional
        The number of runs; by default ten on a small graph, falling to one on a large one.
    rules : bool, default False
        Whether to go on to raise Lambda.
    max_steps : int, default 100,000
        The most moves that the rules try before they return the best so far. It also caps the work of their
        minimum cuts, so large clusters end the search sooner. Both caps are the same on every machine.
    time_limit : float, optional
        A further limit in seconds, which depends on the machine.
    rng : int, Generator or None, default 0
        The seed of the random choices.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Partition
        The ``objective`` is the modularity, or with ``rules`` Lambda.

    References
    ----------
    B. Stein and O. Niggemann, "On the nature of structure and its identification", WG (1999).

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.from_edges(map(tuple, ["ab", "ac", "bc", "cd", "de", "df", "ef"]))
    >>> [sorted(group) for group in sg.majorclust(graph).groups()]
    [['a', 'b', 'c'], ['d', 'e', 'f']]
    """
    graph = as_undirected(graph, "majorclust")
    n_restarts = None if n_restarts is None else check_integer("n_restarts", n_restarts, 1)
    max_steps = check_integer("max_steps", max_steps)
    time_limit = None if time_limit is None else check_number("time_limit", time_limit, above=0)
    ties = _ties(graph.matrix(), threshold, weighted)
    check_choice("rules", rules, (False, True))
    with metering(progress, "MajorClust"):
        with portion(0.1 if rules else 1.0):
            labels = majority_labels(ties, as_generator(rng), n_restarts)
        if rules:
            with portion(0.9):
                labels = apply_rules(summable(ties), labels, max_steps, time_limit)
            objective = connectivity_of(ties, one_hot(labels, labels.max(initial=-1) + 1))
        else:
            objective = modularity_of(summable(graph.matrix(weighted=weighted)), labels, directed=False)
    return Partition(graph.nodes, labels, objective=objective)


def fuzzy_majorclust(
    graph: GraphLike,
    *,
    threshold: float = 0.0,
    tolerance: float = TOLERANCE,
    init: Literal["majorclust", "singletons"] = "majorclust",
    weighted: bool = True,
    rng: Seed = 0,
    progress: Progress = None,
) -> Cover:
    """Overlapping clusters: each node takes all that attract it most, or nearly so.

    Starting from ``majorclust`` (or with each node alone), nodes are visited by falling strength until
    their shares are stable. The attraction of cluster k is a_k = sum_u w_uv share_uk. The node is shared,
    in proportion to a_k, among the clusters with

        a_k >= a_best - tolerance (a_best - chance_k),

    where chance_k is what stray edges would give a cluster of that size. So ``tolerance=0`` shares on exact
    ties only, and more finds more overlap. A cluster that lies within another is merged into it. Near ties
    could cycle, so a node keeps its clusters after 30 changes, and the sweeps are capped too.

    Where overlaps are dense, one cluster can flood a graph that has groups. The result is then a single vote
    on the clusters from before the flood. ``overlapping_communities`` does far better on such graphs.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        An undirected graph.
    threshold : float, default 0.0
        Edges weaker than this are dropped.
    tolerance : float, default 0.625
        From 0, which shares a node on exact ties only, to below 1. More finds more overlap.
    init : {"majorclust", "singletons"}, default "majorclust"
        Start from the result of ``majorclust``, or with each node alone, which tends to merge groups that
        overlap.
    weighted : bool, default True
        Whether weights count.
    rng : int, Generator or None, default 0
        The seed of the random choices.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Cover
        Each node's shares.

    Raises
    ------
    LimitError
        If a hub falls into thousands of clusters at once.

    References
    ----------
    A. Troussov, course at the Russian Summer School in Information Retrieval (2010).

    Examples
    --------
    >>> import sociograph as sg
    >>> bow = sg.from_edges(map(tuple, ["ab", "ac", "bc", "cd", "ce", "de"]))
    >>> sg.fuzzy_majorclust(bow).overlaps()
    {'c': {0: 0.5, 1: 0.5}}
    """
    graph = as_undirected(graph, "fuzzy_majorclust")
    tolerance = check_number("tolerance", tolerance, at_least=0, below=1)
    ties, generator = summable(_ties(graph.matrix(), threshold, weighted)), as_generator(rng)
    alone = check_choice("init", init, ("majorclust", "singletons")) == "singletons"
    with metering(progress, "FuzzyMajorClust"):
        with portion(0.0 if alone else 0.4):
            labels = np.arange(graph.n_nodes) if alone else majority_labels(ties, generator, None)
        return Cover(graph.nodes, unflooded_memberships(ties, labels, tolerance, generator))


def multi_attribute_majorclust(
    graph: GraphLike,
    attribute_weights: Importances | None = None,
    *,
    fitness: FitnessLike | None = None,
    fitness_weight: float = 1.0,
    threshold: float = 0.0,
    tolerance: float = TOLERANCE,
    weighted: bool = True,
    rng: Seed = 0,
    progress: Progress = None,
) -> Cover:
    """``fuzzy_majorclust`` on sum_m w_m layer_m, for a graph with an edge type for each attribute.

    With ``fitness``, nodes start in the category that they fit best, and ``fitness_weight`` times the
    fitness is added to its attraction. The result's ``centers`` then name each cluster's category: None for
    a cluster that fits none.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        An undirected graph.
    attribute_weights : dict or list, optional
        A weight for each attribute: a number, or a word from "very weak" to "very strong". They are scaled
        to add up to 1; by default equal.
    fitness : Fitness, table, dict of dicts or array, optional
        Numbers from 0 to 1, with a row for each document or node and a column for each category.
    fitness_weight : float, default 1.0
        What a fitness of 1 adds to a category's attraction.
    threshold : float, default 0.0
        Edges weaker than this in the weighted sum are dropped.
    tolerance : float, default 0.625
        From 0, which shares a node on exact ties only, to below 1. More finds more overlap.
    weighted : bool, default True
        Whether weights count.
    rng : int, Generator or None, default 0
        The seed of the random choices.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Cover
        Each node's shares; with ``fitness``, a ``CategoryCover``.

    References
    ----------
    A. Troussov, course at the Russian Summer School in Information Retrieval (2010).

    Examples
    --------
    >>> import sociograph as sg
    >>> rows = [("a", "b", "title"), ("c", "d", "title"), ("a", "c", "author"), ("b", "d", "author")]
    >>> graph = sg.from_edges(rows, edge_type=2)
    >>> cover = sg.multi_attribute_majorclust(graph, {"title": "very weak", "author": "very strong"})
    >>> [sorted(group) for group in cover.groups()]
    [['a', 'c'], ['b', 'd']]
    """
    graph = as_undirected(graph, "multi_attribute_majorclust")
    tolerance = check_number("tolerance", tolerance, at_least=0, below=1)
    # With a larger weight, sums of attractions could overflow.
    fitness_weight = check_number("fitness_weight", fitness_weight, above=0, at_most=1e280)
    table = None if fitness is None else as_fitness(fitness, graph.nodes)
    threshold = check_number("threshold", threshold, at_least=0) / MARGIN  # the blend is rounded
    strengths = graph.edge_table().strengths() if weighted else np.ones(len(graph.edge_table()))
    exponent = safe_exponent(strengths.max(initial=0.0 if table is None else fitness_weight))
    threshold, fitness_weight = scaled(np.array([threshold, fitness_weight]), exponent)
    ties = strong_ties(_blend(graph, attribute_weights, scaled(strengths, exponent)), threshold)
    generator = as_generator(rng)
    with metering(progress, "FuzzyMajorClust"):
        with portion(0.4):
            labels = majority_labels(ties, generator, None)
        if table is None:
            return Cover(graph.nodes, unflooded_memberships(ties, labels, tolerance, generator))
        values = fitness_by_node(table, graph.nodes)
        shares = shared_memberships(
            ties, _category_start(labels, values), tolerance, csr_array(values * fitness_weight)
        )
    names = object_array([*table.categories, *[None] * (shares.shape[1] - len(table.categories))])
    return CategoryCover(graph.nodes, shares, "category", centers=names)


def _ties(matrix: csr_array, threshold: float, weighted: bool) -> csr_array:
    """The edges that vote. The threshold reads their strengths even where those are then ignored."""
    ties = strong_ties(matrix, check_number("threshold", threshold, at_least=0))
    return ties if weighted else with_values(ties, np.ones(ties.nnz))


def _blend(graph: Graph, attribute_weights: Importances | None, values: Array) -> csr_array:
    """The weighted sum of the layers, from a value for each row of the graph's edge table."""
    edges = graph.edge_table()
    if graph.layers:
        values = attribute_shares(attribute_weights, Nodes.of(graph.layers))[edges.type_codes] * values
    elif attribute_weights is not None and graph.n_edges:
        raise InputError("attribute_weights needs edge types. Build the graph with edge_type=.")
    half = csr_array((values, (edges.source, edges.target)), shape=(graph.n_nodes, graph.n_nodes))
    return csr_array(half + half.T)  # a sum of sparse matrices keeps no zeros


def _category_start(labels: Array, fitness: Array) -> Array:
    """Each node's best category; if it fits none, its cluster's best; if that fits none, its cluster."""
    if not fitness.size:
        return labels
    pooled = (one_hot(labels, labels.max() + 1).T @ fitness)[labels]
    # Among equally good categories, the cluster's favourite wins.
    favoured = np.where(fitness == fitness.max(axis=1, keepdims=True), pooled, -1.0).argmax(axis=1)
    return np.where(pooled.any(axis=1), favoured, labels + fitness.shape[1])
