"""Modularity, and the two methods that maximise it."""

import numpy as np

from ..core.arguments.graphs import as_graph
from ..core.arguments.options import as_generator, check_integer, check_number
from ..core.arguments.partitions import as_labels
from ..core.graph import Graph
from ..core.results.partition import Partition
from ..core.threads.batches import count_workers, thread_map
from ..core.types import GraphLike, PartitionLike, Seed
from ..kernels.components import connected_pieces
from ..kernels.modularity import modularity_of
from ._leiden.cycle import improve
from ._leiden.level import Level


def modularity(
    graph: GraphLike, partition: PartitionLike, *, resolution: float = 1.0, weighted: bool = True
) -> float:
    """The share of weight inside communities, less ``resolution`` times the share that chance would give.

    Newman and Girvan (2004); on a directed graph, Leicht and Newman (2008). An undirected self-loop counts
    twice. A graph without edges has modularity 0. ``partition`` is a Partition, a list of sets, a dict or
    Series by name, labels in node order, or the name of a node attribute.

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
    """Communities of high modularity, by moving nodes and merging communities (Blondel et al., 2008).

    Every community is connected. A higher ``resolution`` gives smaller ones. ``.objective`` of the result
    is its modularity. ``leiden`` takes longer and usually finds more.

    >>> import sociograph as sg
    >>> sg.louvain(sg.datasets.planted_partition(3, 10, 0.9, 0.02)).sizes
    array([10, 10, 10])
    """
    return _maximize(as_graph(graph), resolution, weighted, rng, False, 1, workers)


def leiden(
    graph: GraphLike,
    *,
    resolution: float = 1.0,
    weighted: bool = True,
    n_iterations: int = 2,
    rng: Seed = 0,
    workers: int | None = None,
) -> Partition:
    """As ``louvain``, but refining each community into well-connected pieces before merging.

    The pieces can then leave a community that they joined too early (Traag, Waltman and van Eck, 2019).

    >>> import sociograph as sg
    >>> round(sg.leiden(sg.datasets.karate_club()).objective, 4)
    0.4198
    """
    return _maximize(
        as_graph(graph),
        resolution,
        weighted,
        rng,
        True,
        check_integer("n_iterations", n_iterations, 1),
        workers,
    )


def _maximize(
    graph: Graph,
    resolution: float,
    weighted: bool,
    rng: Seed,
    refining: bool,
    n_iterations: int,
    workers: int | None,
) -> Partition:
    resolution, generator = check_number("resolution", resolution, at_least=0), as_generator(rng)
    matrix = graph.matrix("out", weighted)
    workers = count_workers(workers, matrix.nnz > 200_000)
    if matrix.nnz:
        level = Level.of(matrix, graph.directed, resolution)
        with thread_map(workers) as each:
            labels = improve(level, None, refining, generator, each)
            for _ in range(n_iterations - 1):
                labels = improve(level, labels, refining, generator, each)
        labels = connected_pieces(level.links, labels)
    else:
        labels = np.arange(graph.n_nodes)
    objective = modularity_of(matrix, labels, graph.directed, resolution)
    return Partition(graph.nodes, labels, "community", objective=objective)
