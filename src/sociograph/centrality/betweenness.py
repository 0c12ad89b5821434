"""Betweenness of nodes and of edges."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ..building.as_graph import as_graph, as_undirected
from ..core.arguments.options import as_generator, check_integer, check_number
from ..core.arrays import entry_rows, with_values, without_loops
from ..core.errors import InputError
from ..core.graph import Graph
from ..core.results.labelled import EdgeNames
from ..core.results.scores import Scores
from ..core.sides import two_mode_option
from ..core.threads.protocols import Executor
from ..core.types import Array, Direction, GraphLike, NodeSet, Progress, Seed
from ..kernels.paths.adaptive.estimate import estimate_credits
from ..kernels.paths.brandes.credits import betweenness_credits, edge_credits
from ..kernels.paths.scaling import in_range
from ..kernels.paths.sources import Sample
from .estimated_scores import EstimatedScores


def betweenness_centrality(
    graph: GraphLike,
    *,
    normalized: bool = True,
    weighted: bool = True,
    two_mode: bool | NodeSet = False,
    error: float | None = None,
    confidence: float = 0.9,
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
    error : float, optional
        Estimate: sample until every *normalised* score is within this of its exact value, whether or not
        the result is normalised. 0.01 suits a large graph. What is cheaper to compute exactly is exact.
    confidence : float, default 0.9
        The least probability that all scores at once are within ``error``.
    n_samples : int, optional
        In place of ``error``, give an unbiased estimate with no stated error from that many random sources
        in each component. Smaller components are exact.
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
        With ``error``, `EstimatedScores`, which say what is guaranteed and how many samples it took.

    Notes
    -----
    Paths tie if their lengths differ by less than n * 2.2e-16 of their length, in a component of n nodes (at
    least 8), and never by more than 1e-12 of it. Whole lengths are compared exactly while their sums stay
    below 2^53. Where an edge could be lost in rounding, that source is searched again in integers, and paths
    are compared by the edges in which they differ. In components of 4,096 nodes or more, this happens once
    tied paths are 7e10 times as long as the shortest edge, or a million times as long as their last edges.
    In smaller components the bounds are higher.

    With ``error``, a score with the share p of the risk needs about
    ``ln(20 / (p * (1 - confidence))) * (2 V / error**2 + 1 / error)`` samples. V is its variance over the
    samples, which is at most about the score. Half of the risk is divided among all scores. The other half
    goes to the 16 that vary most in the first samples, and only later samples count for those. That
    saving stops at about ``1 / error**2`` samples, which the order of the lower scores needs.

    References
    ----------
    L. C. Freeman, "A set of measures of centrality based on betweenness", Sociometry 40 (1977).
    U. Brandes, "A faster algorithm for betweenness centrality", Journal of Mathematical Sociology 25 (2001).
    S. P. Borgatti and M. G. Everett, "Network analysis of 2-mode data", Social Networks 19 (1997).
    M. Borassi and E. Natale, "KADABRA is an adaptive algorithm for betweenness via random approximation",
    European Symposium on Algorithms (2016).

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
    error, confidence = _check_guarantee(error, confidence, n_samples)
    lengths = scaled_lengths(graph, "out", weighted)[0]
    options: dict[str, Any] = {"workers": workers, "executor": executor, "progress": progress}
    n_pairs = max((n - 1) * (n - 2), 1)
    highest = n_pairs if side is None else _two_mode_maxima(side)
    scale = highest if normalized else 1 if graph.directed else 2
    if error is None:
        sources = sample_of(n, n_samples, rng)
        credits = betweenness_credits(lengths, graph.directed, False, sources=sources, **options)
        return Scores(graph.nodes, credits / scale, name="betweenness")
    tolerance = error * np.min(highest, initial=n_pairs)
    credits, n_drawn, unit = estimate_credits(
        lengths, graph.directed, False, tolerance, 1 - confidence, as_generator(rng), **options
    )
    scores = credits.clip(max=n_pairs) / scale
    return EstimatedScores(graph.nodes, scores, "betweenness", error, confidence, n_drawn, unit)


def edge_betweenness_centrality(
    graph: GraphLike,
    *,
    normalized: bool = True,
    weighted: bool = True,
    error: float | None = None,
    confidence: float = 0.9,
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
    error : float, optional
        Estimate: sample until every *normalised* score is within this of its exact value, whether or not
        the result is normalised. 0.01 suits a large graph. What is cheaper to compute exactly is exact.
    confidence : float, default 0.9
        The least probability that all scores at once are within ``error``.
    n_samples : int, optional
        In place of ``error``, give an unbiased estimate with no stated error from that many random sources
        in each component.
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
        By edge. A self-loop scores 0. With ``error``, `EstimatedScores`, which say what is guaranteed and
        how many samples it took.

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
    error, confidence = _check_guarantee(error, confidence, n_samples)
    lengths, edges = scaled_lengths(graph, "out", weighted)[0], EdgeNames(graph)
    options: dict[str, Any] = {"workers": workers, "executor": executor, "progress": progress}
    n_pairs, both_ways = max(n * (n - 1), 1), 1 if graph.directed else 2

    def by_edge(credits: Array) -> Array:
        source, target, _ = graph.pairs()
        scores = np.zeros(len(edges))
        scores[source != target] = credits[graph.directed | (entry_rows(lengths) < lengths.indices)]
        scores = scores[graph.listing().order]
        return scores / (n_pairs / both_ways) if normalized else scores

    if error is None:
        credits = edge_credits(lengths, graph.directed, sources=sample_of(n, n_samples, rng), **options)
        return Scores(edges, by_edge(credits), name="edge betweenness")
    credits, n_drawn, unit = estimate_credits(
        lengths, graph.directed, True, error * n_pairs, 1 - confidence, as_generator(rng), **options
    )
    scores = by_edge(credits / both_ways)
    return EstimatedScores(edges, scores, "edge betweenness", error, confidence, n_drawn, unit)


def _check_guarantee(
    error: float | None, confidence: float, n_samples: int | None
) -> tuple[float | None, float]:
    if error is not None and n_samples is not None:
        raise InputError("Pass error or n_samples, not both: error decides how many samples are drawn.")
    return (
        None if error is None else check_number("error", error, above=0, below=1),
        check_number("confidence", confidence, above=0, below=1),
    )


def _two_mode_maxima(side: Array) -> Array:
    """Borgatti and Everett's largest betweenness for each node, over ordered pairs, and at least 1."""

    def largest(same: int, other: int) -> float:
        s, t = divmod(same - 1, max(other, 1))
        return max(other**2 * (s + 1) ** 2 + other * (s + 1) * (2 * t - s - 1) - t * (2 * s - t + 3), 1.0)

    size = int(side.sum())
    return np.where(side, largest(size, len(side) - size), largest(len(side) - size, size))


def scaled_lengths(graph: Graph, direction: Direction, weighted: bool) -> tuple[csr_array, int]:
    """The lengths of the edges over a power of two that keeps them in range, and its exponent."""
    if not (weighted and graph.weighs_paths):
        return graph.lengths(direction, False), 0
    if graph.has_lengths:
        return in_range(graph.lengths(direction))
    strengths, exponent = in_range(without_loops(graph.path_strengths(direction)))
    return with_values(strengths, 1 / strengths.data), -exponent


def sample_of(n: int, n_samples: int | None, rng: Seed, least: int = 1) -> Sample | None:
    """The sample that the options ask for; None if it would take in all ``n`` nodes."""
    if n_samples is None or check_integer("n_samples", n_samples, least) >= n:
        return None
    return Sample(int(n_samples), as_generator(rng))
