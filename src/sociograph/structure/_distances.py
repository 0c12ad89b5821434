"""How far apart the nodes are: distances, eccentricity, the diameter and the mean distance."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ..building.as_graph import as_graph
from ..core.arguments.node_sets import as_node_set
from ..core.arguments.options import as_generator, check_direction, check_integer
from ..core.arrays import with_values
from ..core.errors import InputError
from ..core.graph import Graph
from ..core.results.scores import Scores
from ..core.threads.batches import count_workers
from ..core.threads.percent import metering
from ..core.types import Array, Direction, GraphLike, NodeSet, Progress, Seed
from ..kernels.paths.extent.eccentricities import eccentricities, longest_distance
from ..kernels.paths.extent.folding import fold_trees
from ..kernels.paths.extent.mean_distance import mean_over_pairs
from ..kernels.paths.scaling import in_range
from ..kernels.paths.single_source import distances_from
from ..kernels.paths.sources import Sample


def distances(
    graph: GraphLike, sources: NodeSet, *, direction: Direction = "out", weighted: bool = True
) -> Scores:
    """The distance of every node from a source, or from the nearest of several.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    sources : name, collection of names or mask
    direction : {"out", "in", "both"}, default "out"
        Which way edges are followed from the sources. "in" gives the distances to them.
    weighted : bool, default True
        An edge's length is 1/strength, or its declared length. False counts steps.

    Returns
    -------
    Scores
        0 for a source, and inf for a node that no path leads to.

    See Also
    --------
    shortest_path : The path to one node.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.distances(sg.from_edges([("a", "b", 2), ("b", "c", 1), ("d", "e", 1)]), "a").array
    array([0. , 0.5, 1.5, inf, inf])
    """
    check_direction(graph, direction, usual="out")
    graph = as_graph(graph)
    starts, lengths = as_node_set(graph.nodes, sources, "sources"), Lengths(graph, direction, weighted)
    found = distances_from(lengths.matrix, starts) if len(starts) else np.full(graph.n_nodes, np.inf)
    return Scores(graph.nodes, lengths.true(found), name="distance")


def eccentricity(
    graph: GraphLike,
    *,
    direction: Direction = "out",
    weighted: bool = True,
    workers: int | None = None,
    progress: Progress = None,
) -> Scores:
    """The distance from each node to the farthest one that it reaches.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    direction : {"out", "in", "both"}, default "out"
        Which way edges are followed from each node.
    weighted : bool, default True
        An edge's length is 1/strength, or its declared length. False counts steps.
    workers : int, optional
        The number of threads.
    progress : bool or callable, optional
        Whether to show a bar, or a function ``(done, total)``. It starts again with each round of searches.

    Returns
    -------
    Scores
        0 for a node that reaches no other. On a connected graph the least is the radius.

    References
    ----------
    Takes and Kosters (2013), "Computing the eccentricity distribution of large graphs".

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.eccentricity(sg.datasets.chain(5)).array
    array([4., 3., 2., 3., 4.])
    """
    check_direction(graph, direction, usual="out")
    graph = as_graph(graph)
    lengths = Lengths(graph, direction, weighted)
    with metering(progress, "eccentricity"):
        found = eccentricities(fold_trees(lengths.matrix, lengths.directed), **_options(workers))
    return Scores(graph.nodes, lengths.true(found), name="eccentricity")


def diameter(
    graph: GraphLike,
    *,
    direction: Direction = "out",
    weighted: bool = True,
    workers: int | None = None,
    progress: Progress = None,
) -> float:
    """The greatest distance between two nodes that a path joins.

    It is exact. Bounds spare most of the searches on real networks, but few on a ring or a random graph.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    direction : {"out", "in", "both"}, default "out"
        "both" ignores the direction of edges. The other two give the same answer.
    weighted : bool, default True
        An edge's length is 1/strength, or its declared length. False counts steps.
    workers : int, optional
        The number of threads.
    progress : bool or callable, optional
        Whether to show a bar, or a function ``(done, total)``. It starts again with each round of searches.

    Returns
    -------
    float
        The greatest over all components; 0 if no two nodes are joined.

    References
    ----------
    Crescenzi, Grossi, Habib, Lanzi and Marino (2013), "On computing the diameter of real-world undirected
    graphs".

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.diameter(sg.datasets.karate_club())
    5.0
    """
    check_direction(graph, direction, usual="out")
    lengths = Lengths(as_graph(graph), direction, weighted)
    folded = fold_trees(lengths.matrix, lengths.directed)
    with metering(progress, "diameter"):
        return float(lengths.true(longest_distance(folded, **_options(workers))[0]))


def mean_distance(
    graph: GraphLike,
    *,
    n_samples: int | None = None,
    direction: Direction = "out",
    weighted: bool = True,
    rng: Seed = 0,
    workers: int | None = None,
    progress: Progress = None,
) -> float:
    """The average length of a shortest path, over the pairs of distinct nodes that a path joins.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    n_samples : int, optional
        Estimate it from the paths of so many random nodes in each component. The answer stays exact if that
        takes no more searches, as on a tree.
    direction : {"out", "in", "both"}, default "out"
        "both" ignores the direction of edges. The other two give the same exact answer.
    weighted : bool, default True
        An edge's length is 1/strength, or its declared length. False counts steps.
    rng : int, Generator or None, default 0
        The seed of the sample.
    workers : int, optional
        The number of threads.
    progress : bool or callable, optional
        Whether to show a bar, or a function ``(done, total)``. It starts again with each round of searches.

    Returns
    -------
    float
        NaN if no two nodes are joined.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.mean_distance(sg.from_edges([("a", "b"), ("b", "c"), ("d", "e")]))
    1.25
    """
    check_direction(graph, direction, usual="out")
    lengths, generator = Lengths(as_graph(graph), direction, weighted), as_generator(rng)
    sample = None if n_samples is None else Sample(check_integer("n_samples", n_samples, 1), generator)
    folded = fold_trees(lengths.matrix, lengths.directed)
    with metering(progress, "mean distance"):
        return float(lengths.true(mean_over_pairs(folded, sample, **_options(workers))[0]))


class Lengths:
    """The lengths of the edges in a unit that keeps sums in range. Equal ones become 1, to count steps."""

    def __init__(self, graph: Graph, direction: Direction, weighted: bool) -> None:
        self.directed = graph.directed and direction != "both"
        matrix, self._exponent = in_range(graph.lengths(direction, weighted))
        longest = matrix.data.max(initial=0.0)
        self.all_equal = not matrix.nnz or longest == matrix.data.min()
        self._factor = longest if matrix.nnz and self.all_equal else 1.0
        self.matrix: csr_array = matrix if self._factor == 1 else with_values(matrix, np.ones(matrix.nnz))

    def true(self, distances: Array | float) -> Array:
        """Distances in the graph's own unit."""
        with np.errstate(over="ignore"):
            true = np.ldexp(distances * self._factor, self._exponent)
        if (np.isinf(true) & np.isfinite(distances)).any():
            raise InputError(
                "Some distances are too long to be floats. Bring the weights nearer to 1, "
                "or pass weighted=False."
            )
        return np.asarray(true)


def _options(workers: int | None) -> dict[str, Any]:
    count_workers(workers)  # a bad option is an error even where nothing needs searching
    return {"workers": workers, "progress": None}  # so the searches report to the caller's meter
