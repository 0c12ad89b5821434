"""Prestige: prominence by the ties that a node receives (Wasserman and Faust, 1994, chapter 5)."""

from typing import Any

from ..core.results.scores import Scores
from ..core.types import Direction, GraphLike, Progress, Seed
from ..kernels.linalg.operator import as_operable, operator_of
from .closeness import closeness_centrality
from .eigenvector import eigenvector_centrality


def degree_prestige(graph: GraphLike, *, direction: Direction = "in", normalized: bool = True) -> Scores:
    """The share of the other nodes that choose each node, or their number. Choosing oneself is no prestige.

    >>> import sociograph as sg
    >>> sg.degree_prestige(sg.from_edges([("a", "c"), ("b", "c"), ("c", "a")], directed=True)).array
    array([0.5, 0. , 1. ])
    """
    graph = as_operable(graph)
    choosers = operator_of(graph, direction, False, 1).without_loops().row_sums()
    return Scores(
        graph.nodes, choosers / (max(graph.n_nodes - 1, 1) if normalized else 1), name="degree prestige"
    )


def proximity_prestige(
    graph: GraphLike,
    *,
    direction: Direction = "in",
    weighted: bool = True,
    n_samples: int | None = None,
    rng: Seed = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = None,
) -> Scores:
    """The share of the others that can reach a node, over their mean distance to it: inward closeness.

    >>> import sociograph as sg
    >>> sg.proximity_prestige(sg.from_edges([(0, 1), (1, 2)], directed=True)).array.round(3)
    array([0.   , 0.5  , 0.667])
    """
    scores = closeness_centrality(
        graph,
        direction=direction,
        weighted=weighted,
        n_samples=n_samples,
        rng=rng,
        workers=workers,
        executor=executor,
        progress=progress,
    )
    return Scores(scores.nodes, scores.array, name="proximity prestige", standard_error=scores.standard_error)


def rank_prestige(
    graph: GraphLike,
    *,
    direction: Direction = "in",
    weighted: bool = True,
    tol: float = 1e-10,
    workers: int | None = None,
) -> Scores:
    """Prestige in proportion to that of one's choosers: inward eigenvector centrality.

    >>> import sociograph as sg
    >>> sg.rank_prestige(sg.from_edges([(0, 1), (1, 2), (2, 1)], directed=True)).array.round(3)
    array([0.   , 0.707, 0.707])
    """
    scores = eigenvector_centrality(graph, direction=direction, weighted=weighted, tol=tol, workers=workers)
    return Scores(scores.nodes, scores.array, name="rank prestige")
