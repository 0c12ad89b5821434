"""Measures of how near a node is to the others."""

from typing import Any

import numpy as np

from ..core.arguments.graphs import as_graph
from ..core.arguments.options import check_integer
from ..core.arrays import with_values
from ..core.graph import Graph
from ..core.results.scores import Scores
from ..core.types import Array, Direction, GraphLike, Progress, Seed
from ..kernels.paths.distance_sums import Totals, distance_totals
from ..kernels.paths.sources import Sample
from .betweenness import sample_of


def closeness_centrality(
    graph: GraphLike,
    *,
    direction: Direction = "out",
    weighted: bool = True,
    n_samples: int | None = None,
    rng: Seed = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = None,
) -> Scores:
    """One over a node's mean distance to the nodes it reaches, times the share of the others it reaches.

    That is Wasserman and Faust's (1994) form, which suits disconnected graphs; a node that reaches nobody
    scores 0. A strong tie is a short one (length = 1/strength). ``direction="in"`` measures to the node.

    ``n_samples`` estimates it from the distances to that many random nodes of each component (Eppstein and
    Wang, 2001), and ``.standard_error`` of the result gives each estimate's error.

    >>> import sociograph as sg
    >>> sg.closeness_centrality(sg.datasets.chain(4)).array
    array([0.5 , 0.75, 0.75, 0.5 ])
    """
    graph = as_graph(graph)
    sample = sample_of(graph.n_nodes, n_samples, rng, least=2)
    powers = (0, 1) if sample is None else (0, 1, 2)
    totals, unit = _totals(graph, direction, weighted, powers, sample, workers, executor, progress)
    reached, distance = totals.sums[0], np.where(totals.sums[0] > 0, totals.sums[1], 1.0)
    share = reached * (totals.others / totals.tried) / max(graph.n_nodes - 1, 1)
    scores = share * (reached / distance) / unit
    error = np.zeros(len(scores)) if sample is None else scores * _relative_error(totals, 1)
    return Scores(graph.nodes, scores, name="closeness", standard_error=error)


def harmonic_centrality(
    graph: GraphLike,
    *,
    direction: Direction = "out",
    weighted: bool = True,
    normalized: bool = False,
    n_samples: int | None = None,
    rng: Seed = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = None,
) -> Scores:
    """The sum of the reciprocal distances from each node to all others (Marchiori and Latora, 2000).

    A node out of reach adds 0. ``normalized`` divides by the number of other nodes. The other options are
    those of ``closeness_centrality``; the estimate from ``n_samples`` is unbiased.

    >>> import sociograph as sg
    >>> sg.harmonic_centrality(sg.datasets.chain(3)).array
    array([1.5, 2. , 1.5])
    """
    graph = as_graph(graph)
    sample = sample_of(graph.n_nodes, n_samples, rng, least=2)
    powers = (-1,) if sample is None else (-1, -2)
    totals, unit = _totals(graph, direction, weighted, powers, sample, workers, executor, progress)
    scores = totals.sums[-1] * (totals.others / totals.tried) / unit
    if normalized:
        scores /= max(graph.n_nodes - 1, 1)
    error = np.zeros(len(scores)) if sample is None else scores * _relative_error(totals, -1)
    return Scores(graph.nodes, scores, name="harmonic", standard_error=error)


def reach_centrality(
    graph: GraphLike,
    *,
    steps: int | None = 2,
    direction: Direction = "out",
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = None,
) -> Scores:
    """The share of the other nodes that each node reaches within ``steps`` steps, or at all with None.

    Steps are counted, so weights play no part.

    >>> import sociograph as sg
    >>> sg.reach_centrality(sg.datasets.chain(5), steps=2).array
    array([0.5 , 0.75, 1.  , 0.75, 0.5 ])
    """
    graph = as_graph(graph)
    totals = distance_totals(
        graph.lengths(direction, False),
        graph.directed and direction != "both",
        (0,),
        max_steps=None if steps is None else check_integer("steps", steps),
        workers=workers,
        executor=executor,
        progress=progress,
    )
    return Scores(graph.nodes, totals.sums[0] / max(graph.n_nodes - 1, 1), name="reach")


def _totals(
    graph: Graph,
    direction: Direction,
    weighted: bool,
    powers: tuple[int, ...],
    sample: Sample | None,
    workers: int | None,
    executor: Any,
    progress: Progress,
) -> tuple[Totals, float]:
    """The totals in a unit of length that keeps their squares in range, and that unit."""
    lengths, unit = graph.lengths(direction, weighted), 1.0
    if weighted and graph.weighted and lengths.nnz:
        shortest, longest = lengths.data.min(), lengths.data.max()
        unit = (
            shortest
            if shortest == longest
            else 2.0 ** ((np.frexp(shortest)[1] + np.frexp(longest)[1]) // 2 - 1)
        )
        lengths = with_values(lengths, lengths.data / unit)
    totals = distance_totals(
        lengths,
        graph.directed and direction != "both",
        powers,
        sources=sample,
        workers=workers,
        executor=executor,
        progress=progress,
    )
    return totals, unit


def _relative_error(totals: Totals, power: int) -> Array:
    """The standard error of a mean of sampled terms, as a share of it; to first order, also closeness'."""
    tried, total, squares = totals.tried, totals.sums[power], totals.sums[2 * power]
    variation = np.divide(tried * squares, total**2, out=np.ones(len(total)), where=total > 0) - 1
    return np.sqrt(variation.clip(min=0) / np.maximum(tried - 1, 1) * (1 - tried / totals.others))
