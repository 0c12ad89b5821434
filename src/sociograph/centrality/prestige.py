"""Prestige: prominence by the ties that a node receives (Wasserman and Faust, 1994, chapter 5)."""

from ..core.arguments.options import check_direction
from ..core.results.scores import Scores
from ..core.threads.protocols import Executor
from ..core.types import Direction, GraphLike, Progress, Seed
from ..kernels.linalg.operator import as_operable, operator_of
from .closeness import closeness_centrality
from .eigenvector import eigenvector_centrality


def degree_prestige(graph: GraphLike, *, direction: Direction = "in", normalized: bool = True) -> Scores:
    """Give the share of the other nodes that choose each node: ``in-degree / (n - 1)``.

    Weights and self-loops play no part.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    direction : {"in", "out", "both"}, default "in"
        "out" counts the choices that a node makes, and "both" the nodes linked to it either way.
    normalized : bool, default True
        Divide by the number of other nodes. False gives the counts.

    Returns
    -------
    Scores

    References
    ----------
    S. Wasserman and K. Faust, "Social Network Analysis" (1994), chapter 5.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.degree_prestige(sg.from_edges([("a", "c"), ("b", "c"), ("c", "a")], directed=True)).array
    array([0.5, 0. , 1. ])
    """
    check_direction(graph, direction)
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
    executor: Executor | None = None,
    progress: Progress = None,
) -> Scores:
    """Give the share of the others that can reach a node, over their mean distance to it.

    This is ``closeness_centrality`` along the incoming paths.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    direction : {"in", "out", "both"}, default "in"
        Measure to the node, from it, or without regard to direction.
    weighted : bool, default True
        A strong tie is a short one (length = 1/strength). False counts hops.
    n_samples : int, optional
        Estimate the scores from the distances of that many random nodes of each component, at least 2.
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
        Its ``.standard_error`` gives the error of each estimate, which is 0 only for an exact score.

    References
    ----------
    S. Wasserman and K. Faust, "Social Network Analysis" (1994), chapter 5.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.proximity_prestige(sg.from_edges([(0, 1), (1, 2)], directed=True)).array.round(3)
    array([0.   , 0.5  , 0.667])
    """
    check_direction(graph, direction)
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
    progress: Progress = None,
) -> Scores:
    """Give each node prestige in proportion to that of its choosers: ``A^T x = lambda x``.

    This is ``eigenvector_centrality`` along the incoming ties.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    direction : {"in", "out", "both"}, default "in"
        By default a node draws on those that point to it.
    weighted : bool, default True
        Whether ties count by their strength.
    tol : float, default 1e-10
        A bound on the estimated error of the vector.
    workers : int, optional
        The number of threads; by default the available cores.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Scores
        Of unit length.

    References
    ----------
    S. Wasserman and K. Faust, "Social Network Analysis" (1994), chapter 5.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.rank_prestige(sg.from_edges([(0, 1), (1, 2), (2, 1)], directed=True)).array.round(3)
    array([0.   , 0.707, 0.707])
    """
    check_direction(graph, direction)
    scores = eigenvector_centrality(
        graph, direction=direction, weighted=weighted, tol=tol, workers=workers, progress=progress
    )
    return Scores(scores.nodes, scores.array, name="rank prestige")
