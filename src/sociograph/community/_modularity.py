"""Modularity, and the two methods that maximise it."""

from typing import Any, Literal, get_args

import numpy as np
from scipy.sparse import csr_array

from ..building.as_graph import as_graph
from ..core.arguments.options import as_generator, check_choice, check_integer, check_number
from ..core.arguments.partitions import as_clusters, as_labels, is_groups, listed
from ..core.arrays import without_loops
from ..core.errors import InputError, UnknownNodeError
from ..core.graph import Graph
from ..core.results.partition import Partition
from ..core.sides import sides_of
from ..core.threads.percent import stepping
from ..core.types import Array, GraphLike, PartitionLike, Progress, Seed
from ..kernels.modularity import constant_potts_of, modularity_of
from ._leiden.layers import layer_matrices
from ._leiden.maximize import maximize

Objective = Literal["modularity", "cpm", "two-mode"]
_LEVELS_A_PASS = 5  # about as many as a graph of millions of edges has; it only scales the bar


def modularity(
    graph: GraphLike,
    partition: PartitionLike,
    *,
    objective: Objective = "modularity",
    resolution: float = 1.0,
    weighted: bool = True,
) -> float:
    """The share of weight inside communities, less the share that chance would give.

    Q = sum over the communities of w / m - resolution * (K / 2m)^2, where w is the weight inside one, K the
    sum of its members' strengths and m the total weight. An undirected self-loop counts twice in K. On a
    directed graph the last term is resolution * K_out * K_in / m^2. With negative ties, Q is that of the
    positive ties less that of the negative ones, each times its share of the absolute weight.

    In a graph with layers, chance is worked out in each layer on its own: Q is the mean of the layers'
    modularities, by their shares of the weight. Of more than 20 layers, the lightest count as one. For a
    single null model, pass ``graph.combine_layers()``.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Directed or undirected, and possibly signed or with layers.
    partition : Partition, list of sets, dict, Series, labels or str
        A cluster for every node: by name, in node order, or as the name of a node attribute.
    objective : {"modularity", "cpm", "two-mode"}, default "modularity"
        ``"cpm"``, the constant Potts model, is the sum of w - resolution * p, where p is the number of pairs
        of members (ordered pairs, on a directed graph). ``"two-mode"`` is Barber's modularity, whose last
        term is resolution * K_1 * K_2 / m^2 for the members on each side; it ignores direction and
        self-loops.
    resolution : float, default 1
        The weight given to chance, from 0. Higher values favour smaller communities.
    weighted : bool, default True
        Whether weights count, as strengths.

    Returns
    -------
    float
        Modularity is at most 1, and 0 for a graph without edges. ``"cpm"`` is in units of weight.

    References
    ----------
    M. E. J. Newman and M. Girvan, "Finding and evaluating community structure in networks", Physical Review
    E 69 (2004).

    E. A. Leicht and M. E. J. Newman, "Community structure in directed networks", Physical Review Letters 100
    (2008).

    M. J. Barber, "Modularity and community detection in bipartite networks", Physical Review E 76 (2007).

    S. Gomez, P. Jensen and A. Arenas, "Analysis of community structure in networks of correlated data",
    Physical Review E 80 (2009).

    V. A. Traag, P. Van Dooren and Y. Nesterov, "Narrow scope for resolution-limit-free community detection",
    Physical Review E 84 (2011).

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.modularity(sg.from_edges([(0, 1), (2, 3)]), [{0, 1}, {2, 3}])
    0.5
    """
    graph = as_graph(graph, signed=True)
    resolution = check_number("resolution", resolution, at_least=0)
    (matrix, layers), sides = _ties(graph, objective, weighted), _sides(graph, objective)
    return _score(matrix, as_labels(partition, graph), graph.directed, objective, resolution, sides, layers)


def louvain(
    graph: GraphLike,
    *,
    resolution: float = 1.0,
    weighted: bool = True,
    rng: Seed = 0,
    workers: int | None = None,
    progress: Progress = None,
) -> Partition:
    """Find communities of high ``modularity`` with the Louvain algorithm.

    Nodes move to the neighbouring community that raises modularity most. Each community then becomes one
    node, and the moves start again. A community that ends up disconnected is split into its pieces.
    ``leiden`` takes longer and usually reaches a higher modularity.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Directed or undirected, and possibly signed or with layers.
    resolution : float, default 1
        The weight given to chance, from 0. Higher values give smaller communities.
    weighted : bool, default True
        Whether weights count, as strengths.
    rng : int, Generator or None, default 0
        The seed of the random choices.
    workers : int, optional
        The number of threads. By default graphs of over about 100,000 edges use several. It does not change
        the result.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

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
    graph = as_graph(graph, signed=True)
    return _communities(
        graph,
        "modularity",
        resolution,
        weighted,
        rng,
        progress,
        refining=False,
        n_iterations=1,
        workers=workers,
    )


def leiden(
    graph: GraphLike,
    *,
    objective: Objective = "modularity",
    resolution: float = 1.0,
    weighted: bool = True,
    initial: PartitionLike | None = None,
    max_size: int | None = None,
    n_clusters: int | None = None,
    n_iterations: int = 2,
    rng: Seed = 0,
    workers: int | None = None,
    progress: Progress = None,
) -> Partition:
    """Find communities of high ``modularity`` with the Leiden algorithm.

    Nodes move to the neighbouring community that raises modularity most. Each community is then refined into
    well-connected pieces, each piece becomes one node, and the moves start again. So, unlike in ``louvain``,
    a piece can leave a community that it joined too early. Every community is connected by positive edges.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Directed or undirected, and possibly signed or with layers.
    objective : {"modularity", "cpm", "two-mode"}, default "modularity"
        What to maximise, as ``modularity`` defines it: also the constant Potts model, or Barber's modularity
        of a two-mode graph.
    resolution : float, default 1
        The weight given to chance, from 0. Higher values give smaller communities. For ``"cpm"`` it is the
        least mean weight of a pair of members, so without weights it must be below 1.
    weighted : bool, default True
        Whether weights count, as strengths.
    initial : Partition, list of sets, dict, Series, labels or str, optional
        The communities to start from, such as those of an earlier snapshot. A node that it lacks starts
        alone, and one that the graph lacks is left out. A start that is nearly as good as the result is
        changed only where that clearly pays.
    max_size : int, optional
        No community has more nodes than this.
    n_clusters : int, optional
        Exactly this many communities: at least one for each component.
    n_iterations : int, default 2
        How many times the algorithm runs, each time from the last result. More take longer and may raise
        modularity a little. On a large graph, the first of several skips its first refinement.
    rng : int, Generator or None, default 0
        The seed of the random choices.
    workers : int, optional
        The number of threads. By default graphs of over about 100,000 edges use several. It does not change
        the result.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Partition
        The communities, largest first, with the value that was maximised as the ``objective``. A node
        without edges is a community of its own.

    Raises
    ------
    InputError
        If no connected communities are found that meet ``n_clusters`` and ``max_size``.

    See Also
    --------
    community_tree : Communities within communities.

    References
    ----------
    V. A. Traag, L. Waltman and N. J. van Eck, "From Louvain to Leiden: guaranteeing well-connected
    communities", Scientific Reports 9 (2019).

    Examples
    --------
    >>> import sociograph as sg
    >>> round(sg.leiden(sg.datasets.karate_club()).objective, 4)
    0.4198
    >>> sg.leiden(sg.datasets.karate_club(), n_clusters=2).sizes
    array([17, 17])
    """
    graph = as_graph(graph, signed=True)
    return _communities(
        graph,
        objective,
        resolution,
        weighted,
        rng,
        progress,
        initial=None if initial is None else _start(graph, initial),
        steady=True,
        max_size=None if max_size is None else check_integer("max_size", max_size, 1),
        n_clusters=None if n_clusters is None else check_integer("n_clusters", n_clusters, 1),
        n_iterations=check_integer("n_iterations", n_iterations, 1),
        workers=workers,
    )


def _communities(
    graph: Graph,
    objective: Objective,
    resolution: float,
    weighted: bool,
    rng: Seed,
    progress: Progress,
    **options: Any,
) -> Partition:
    (matrix, layers), sides = _ties(graph, objective, weighted), _sides(graph, objective)
    resolution = check_number("resolution", resolution, at_least=0)
    with stepping(progress, _LEVELS_A_PASS * options["n_iterations"], "communities") as step:
        labels = maximize(
            matrix,
            graph.directed,
            as_generator(rng),
            objective=objective,
            resolution=resolution,
            sides=sides,
            layers=layers,
            step=step,
            **options,
        )
    score = _score(matrix, labels, graph.directed, objective, resolution, sides, layers)
    return Partition(graph.nodes, labels, "community", objective=score)


def _score(
    matrix: csr_array,
    labels: Array,
    directed: bool,
    objective: Objective,
    resolution: float,
    sides: Array | None,
    layers: list[csr_array],
) -> float:
    if objective == "cpm":
        return constant_potts_of(matrix, labels, directed, resolution)
    return modularity_of(matrix, labels, directed, resolution, sides, layers)


def _ties(graph: Graph, objective: Objective, weighted: bool) -> tuple[csr_array, list[csr_array]]:
    """The graph's matrix, and the layers that add up to it, if several need a null model each."""
    layers = [] if objective == "cpm" else layer_matrices(graph, weighted)
    return sum(layers[1:], layers[0]) if layers else graph.matrix("out", weighted), layers


def _sides(graph: Graph, objective: Objective) -> Array | None:
    """The two modes, if the objective needs them."""
    if check_choice("objective", objective, get_args(Objective)) != "two-mode":
        return None
    if (sides := sides_of(graph)) is not None:
        return sides.signs
    if without_loops(graph.adjacency).nnz:
        raise InputError(
            'objective="two-mode" needs a two-mode graph, in which the node attribute "type" has two values '
            "and every edge joins one of each. Build one with from_biadjacency(), or give the sides with "
            'graph.with_node_data(type=...). For any other graph use objective="modularity".'
        )
    return np.zeros(graph.n_nodes)


def _start(graph: Graph, initial: PartitionLike) -> Array:
    """Each node's label or -1. The partition may name nodes that have left the graph, if it shares some."""
    given = listed(initial)
    try:
        return as_clusters(given, graph, "initial", any_graph=True).labels
    except (InputError, UnknownNodeError):
        if isinstance(given, list) and is_groups(given):
            shared: Any = [group for part in given if (group := list(filter(graph.nodes.__contains__, part)))]
        elif isinstance(given, dict) or (hasattr(given, "iloc") and given.ndim == 1):
            shared = {name: label for name, label in given.items() if name in graph.nodes}
        else:
            raise
        if not shared:
            raise
    return as_clusters(shared, graph, "initial").labels
