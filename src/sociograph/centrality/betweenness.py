"""Betweenness of nodes and of edges."""

from typing import Any

import numpy as np

from ..core.arguments.graphs import as_graph
from ..core.arguments.options import as_generator, check_integer
from ..core.arrays import entry_rows
from ..core.results.labelled import EdgeNames
from ..core.results.scores import Scores
from ..core.types import GraphLike, Progress, Seed
from ..kernels.paths.brandes.credits import betweenness_credits, edge_credits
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

    A strong tie is a short one (length = 1/strength). Paths whose lengths differ only by rounding tie.
    ``normalized`` divides by the number of pairs of other nodes. ``n_samples`` gives an unbiased estimate
    from that many random sources in each component; smaller components are exact.

    Freeman (1977), by the algorithm of Brandes (2001).

    >>> import sociograph as sg
    >>> sg.betweenness_centrality(sg.datasets.chain(4), normalized=False).array
    array([0., 2., 2., 0.])
    """
    graph = as_graph(graph)
    n = graph.n_nodes
    credits = betweenness_credits(
        graph.lengths("out", weighted),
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

    ``normalized`` divides by the number of pairs. A self-loop scores 0. The other options are those of
    ``betweenness_centrality``.

    >>> import sociograph as sg
    >>> sg.edge_betweenness_centrality(sg.datasets.chain(4), normalized=False)[2, 1]
    4.0
    """
    graph = as_graph(graph)
    n = graph.n_nodes
    lengths, edges = graph.lengths("out", weighted), EdgeNames(graph)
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


def sample_of(n: int, n_samples: int | None, rng: Seed, least: int = 1) -> Sample | None:
    """The sample that the options ask for; None if it would take in all ``n`` nodes."""
    if n_samples is None or check_integer("n_samples", n_samples, least) >= n:
        return None
    return Sample(int(n_samples), as_generator(rng))
