"""Modularity, and the two methods that maximise it."""

from ..core.arguments.graphs import as_graph
from ..core.arguments.options import as_generator, check_integer, check_number
from ..core.arguments.partitions import as_clusters, as_labels
from ..core.graph import Graph
from ..core.results.partition import Partition
from ..core.types import GraphLike, PartitionLike, Seed
from ..kernels.modularity import modularity_of
from ._leiden.maximize import maximize


def modularity(
    graph: GraphLike, partition: PartitionLike, *, resolution: float = 1.0, weighted: bool = True
) -> float:
    """The share of weight inside communities, less the share that chance would give.

    Q = sum over the communities of w / m - resolution * (K / 2m)^2, where w is the weight inside one, K the
    sum of its members' strengths and m the total weight. An undirected self-loop counts twice in K. On a
    directed graph the last term is resolution * K_out * K_in / m^2.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Directed or undirected.
    partition : Partition, list of sets, dict, Series, labels or str
        A cluster for every node: by name, in node order, or as the name of a node attribute.
    resolution : float, default 1
        The weight given to chance, from 0. Higher values favour smaller communities.
    weighted : bool, default True
        Whether weights count, as strengths.

    Returns
    -------
    float
        At most 1; 0 for a graph without edges.

    References
    ----------
    M. E. J. Newman and M. Girvan, "Finding and evaluating community structure in networks", Physical Review
    E 69 (2004).

    E. A. Leicht and M. E. J. Newman, "Community structure in directed networks", Physical Review Letters 100
    (2008).

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.modularity(sg.from_edges([(0, 1), (2, 3)]), [{0, 1}, {2, 3}])
    0.5
    """
    graph = as_graph(graph)
    resolution = check_number("resolution", resolution, at_least=0)
    return modularity_of(
        graph.matrix("out", weighted), as_labels(partition, graph), graph.directed, resolution
    )


def louvain(
    graph: GraphLike,
    *,
    resolution: float = 1.0,
    weighted: bool = True,
    rng: Seed = 0,
    workers: int | None = None,
) -> Partition:
    """Find communities of high ``modularity`` with the Louvain algorithm.

    Nodes move to the neighbouring community that raises modularity most. Each community then becomes one
    node, and the moves start again. A community that ends up disconnected is split into its pieces.
    ``leiden`` takes longer and usually reaches a higher modularity.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Directed or undirected.
    resolution : float, default 1
        The weight given to chance, from 0. Higher values give smaller communities.
    weighted : bool, default True
        Whether weights count, as strengths.
    rng : int, Generator or None, default 0
        The seed of the random choices.
    workers : int, optional
        The number of threads. By default graphs of over about 100,000 edges use several. It does not change
        the result.

    Returns
    -------
    Partition
        The communities, largest first, with their modularity as the ``objective``. A node without edges is
        a community of its own.

    References
    ----------
    V. D. Blondel, J.-L. Guillaume, R. Lambiotte and E. Lefebvre, "Fast unfolding of communities in large
    networks", Journal of Statistical Mechanics (2008).

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.louvain(sg.datasets.planted_partition(3, 10, 0.9, 0.02)).sizes
    array([10, 10, 10])
    """
    return _communities(as_graph(graph), resolution, weighted, rng, None, False, 1, workers)


def leiden(
    graph: GraphLike,
    *,
    resolution: float = 1.0,
    weighted: bool = True,
    initial: PartitionLike | None = None,
    n_iterations: int = 2,
    rng: Seed = 0,
    workers: int | None = None,
) -> Partition:
    """Find communities of high ``modularity`` with the Leiden algorithm.

    Nodes move to the neighbouring community that raises modularity most. Each community is then refined into
    well-connected pieces, each piece becomes one node, and the moves start again. So, unlike in ``louvain``,
    a piece can leave a community that it joined too early. Every community is connected.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Directed or undirected.
    resolution : float, default 1
        The weight given to chance, from 0. Higher values give smaller communities.
    weighted : bool, default True
        Whether weights count, as strengths.
    initial : Partition, list of sets, dict, Series, labels or str, optional
        The communities to start from, such as those of an earlier snapshot. A node that it lacks starts
        alone.
    n_iterations : int, default 2
        How many times the algorithm runs, each time from the last result. More take longer and may raise
        modularity a little.
    rng : int, Generator or None, default 0
        The seed of the random choices.
    workers : int, optional
        The number of threads. By default graphs of over about 100,000 edges use several. It does not change
        the result.

    Returns
    -------
    Partition
        The communities, largest first, with their modularity as the ``objective``. A node without edges is
        a community of its own.

    References
    ----------
    V. A. Traag, L. Waltman and N. J. van Eck, "From Louvain to Leiden: guaranteeing well-connected
    communities", Scientific Reports 9 (2019).

    Examples
    --------
    >>> import sociograph as sg
    >>> round(sg.leiden(sg.datasets.karate_club()).objective, 4)
    0.4198
    """
    n_iterations = check_integer("n_iterations", n_iterations, 1)
    return _communities(as_graph(graph), resolution, weighted, rng, initial, True, n_iterations, workers)


def _communities(
    graph: Graph,
    resolution: float,
    weighted: bool,
    rng: Seed,
    initial: PartitionLike | None,
    refining: bool,
    n_iterations: int,
    workers: int | None,
) -> Partition:
    resolution = check_number("resolution", resolution, at_least=0)
    matrix = graph.matrix("out", weighted)
    start = None if initial is None else as_clusters(initial, graph, "initial", any_graph=True).labels
    labels = maximize(
        matrix,
        graph.directed,
        as_generator(rng),
        resolution=resolution,
        initial=start,
        n_iterations=n_iterations,
        refining=refining,
        workers=workers,
    )
    objective = modularity_of(matrix, labels, graph.directed, resolution)
    return Partition(graph.nodes, labels, "community", objective=objective)
