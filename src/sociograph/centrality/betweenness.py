"""Betweenness of nodes and of edges."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ..core.arguments.graphs import as_graph
from ..core.arguments.options import as_generator, check_integer
from ..core.arrays import entry_rows, with_values, without_loops
from ..core.graph import Graph
from ..core.results.labelled import EdgeNames
from ..core.results.scores import Scores
from ..core.types import Direction, GraphLike, Progress, Seed
from ..kernels.paths.brandes.credits import betweenness_credits, edge_credits
from ..kernels.paths.scaling import in_range
from ..kernels.paths.sources import Sample


def betweenness_centrality(
    graph: GraphLike,
    *,
    normalized: bool = True,
    weighted: bool = True,
    n_samples: int | None = None,
    rng: Seed = 0,
    workers: int | None = None,
    executor: Any = None,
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

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.betweenness_centrality(sg.datasets.chain(4), normalized=False).array
    array([0., 2., 2., 0.])
    """
    graph = as_graph(graph)
    n = graph.n_nodes
    credits = betweenness_credits(
        scaled_lengths(graph, "out", weighted)[0],
        graph.directed,
        False,
        sources=sample_of(n, n_samples, rng),
        workers=workers,
        executor=executor,
        progress=progress,
    )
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
    executor: Any = None,
    progress: Progress = None,
) -> Scores:
    """For each edge ``(u, v)``, the sum over pairs of nodes of its share of their shortest paths.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    normalized : bool, default True
        Divide by the number of pairs of nodes.
    weighted, n_samples, rng, workers, executor, progress
        As in ``betweenness_centrality``.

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
