"""Betweenness of nodes and of edges."""

import numpy as np
from scipy.sparse import csr_array

from ..core.arguments.graphs import as_graph, as_undirected
from ..core.arguments.options import as_generator, check_integer
from ..core.arrays import entry_rows, with_values, without_loops
from ..core.graph import Graph
from ..core.results.labelled import EdgeNames
from ..core.results.scores import Scores
from ..core.threads.protocols import Executor
from ..core.two_mode import two_mode_option
from ..core.types import Array, Direction, GraphLike, NodeSet, Progress, Seed
from ..kernels.paths.brandes.credits import betweenness_credits, edge_credits
from ..kernels.paths.scaling import in_range
from ..kernels.paths.sources import Sample


def betweenness_centrality(
    graph: GraphLike,
    *,
    normalized: bool = True,
    weighted: bool = True,
    two_mode: bool | NodeSet = False,
    n_samples: int | None = None,
    rng: Seed = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = None,
) -> Scores:
    """How often each node lies between others: the sum over pairs of its share of their shortest paths.

    Paths whose lengths differ only by rounding tie. The scale of the weights changes nothing.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    normalized : bool, default True
        Divide by the number of pairs of other nodes.
    weighted : bool, default True
        A strong tie is a short one (length = 1/strength). False counts hops.
    two_mode : bool, name of a side, or nodes, default False
        Divide by the highest score that a node of its side can have in an unweighted, undirected graph.
        True takes the sides from the node attribute ``type`` or ``bipartite``; or give one side.
    n_samples : int, optional
        Give an unbiased estimate from that many random sources in each component. Smaller components
        are exact.
    rng : int or numpy.random.Generator, default 0
        Draws the sample.
    workers : int, optional
        The number of threads. By default all cores, if the work is large enough.
    executor : Dask Client or concurrent.futures.Executor, optional
        Where to run the searches. The scores are the same.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Scores

    References
    ----------
    L. C. Freeman, "A set of measures of centrality based on betweenness", Sociometry 40 (1977).
    U. Brandes, "A faster algorithm for betweenness centrality", Journal of Mathematical Sociology 25 (2001).
    S. P. Borgatti and M. G. Everett, "Network analysis of 2-mode data", Social Networks 19 (1997).

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.betweenness_centrality(sg.datasets.chain(4), normalized=False).array
    array([0., 2., 2., 0.])
    """
    graph = as_graph(graph)
    n = graph.n_nodes
    if (side := two_mode_option(graph, two_mode, normalized)) is not None:
        as_undirected(graph, "Two-mode betweenness")
    credits = betweenness_credits(
        scaled_lengths(graph, "out", weighted)[0],
        graph.directed,
        False,
        sources=sample_of(n, n_samples, rng),
        workers=workers,
        executor=executor,
        progress=progress,
    )
    if side is not None:
        return Scores(graph.nodes, credits / _two_mode_maxima(side), name="betweenness")
    scale = max((n - 1) * (n - 2), 1) if normalized else 1 if graph.directed else 2
    return Scores(graph.nodes, credits / scale, name="betweenness")


def edge_betweenness_centrality(
    graph: GraphLike,
    *,
    normalized: bool = True,
    weighted: bool = True,
    n_samples: int | None = None,
    rng: Seed = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = None,
) -> Scores:
    """For each edge ``(u, v)``, the sum over pairs of nodes of its share of their shortest paths.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    normalized : bool, default True
        Divide by the number of pairs of nodes.
    weighted : bool, default True
        A strong tie is a short one (length = 1/strength). False counts hops.
    n_samples : int, optional
        Give an unbiased estimate from that many random sources in each component.
    rng : int or numpy.random.Generator, default 0
        Draws the sample.
    workers : int, optional
        The number of threads. By default all cores, if the work is large enough.
    executor : Dask Client or concurrent.futures.Executor, optional
        Where to run the searches. The scores are the same.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Scores
        By edge. A self-loop scores 0.

    References
    ----------
    U. Brandes, "On variants of shortest-path betweenness centrality and their generic computation",
    Social Networks 30 (2008).

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.edge_betweenness_centrality(sg.datasets.chain(4), normalized=False)[2, 1]
    4.0
    """
    graph = as_graph(graph)
    n = graph.n_nodes
    lengths, edges = scaled_lengths(graph, "out", weighted)[0], EdgeNames(graph)
    credits = edge_credits(
        lengths,
        graph.directed,
        sources=sample_of(n, n_samples, rng),
        workers=workers,
        executor=executor,
        progress=progress,
    )
    scores = np.zeros(len(edges))
    scores[edges.source != edges.target] = credits[graph.directed | (entry_rows(lengths) < lengths.indices)]
    if normalized:
        scores /= max(n * (n - 1) / (1 if graph.directed else 2), 1)
    return Scores(edges, scores, name="edge betweenness")


def _two_mode_maxima(side: Array) -> Array:
    """Borgatti and Everett's largest betweenness for each node, over ordered pairs, and at least 1."""

    def largest(own: int, other: int) -> float:
        s, t = divmod(own - 1, max(other, 1))
        return max(other**2 * (s + 1) ** 2 + other * (s + 1) * (2 * t - s - 1) - t * (2 * s - t + 3), 1.0)

    size = int(side.sum())
    return np.where(side, largest(size, len(side) - size), largest(len(side) - size, size))


def scaled_lengths(graph: Graph, direction: Direction, weighted: bool) -> tuple[csr_array, int]:
    """The lengths of the edges over a power of two that keeps them in range, and its exponent."""
    if not (weighted and graph.weighted):
        return graph.lengths(direction, False), 0
    if graph.has_lengths:
        return in_range(graph.lengths(direction))
    strengths, exponent = in_range(without_loops(graph.matrix(direction)))
    return with_values(strengths, 1 / strengths.data), -exponent


def sample_of(n: int, n_samples: int | None, rng: Seed, least: int = 1) -> Sample | None:
    """The sample that the options ask for; None if it would take in all ``n`` nodes."""
    if n_samples is None or check_integer("n_samples", n_samples, least) >= n:
        return None
    return Sample(int(n_samples), as_generator(rng))
