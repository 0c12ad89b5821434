"""Centralities that count walks of every length, each step discounted: Katz's and Bonacich's."""

import numpy as np

from ..core.arguments.options import check_direction, check_number
from ..core.results.scores import Scores
from ..core.threads.percent import metering
from ..core.types import Array, Direction, GraphLike, Progress
from ..kernels.linalg.linear_systems import dot
from ..kernels.linalg.operator import as_operable, operator_of
from ..kernels.linalg.walks import walk_sums


def katz_centrality(
    graph: GraphLike,
    *,
    alpha: float | None = None,
    direction: Direction = "in",
    weighted: bool = True,
    tol: float = 1e-10,
    workers: int | None = None,
    progress: Progress = None,
) -> Scores:
    """The walks that arrive at each node, each step counting ``alpha`` times: x = alpha A^T x + 1.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    alpha : float, optional
        Must be below one over the largest eigenvalue, and defaults to half of that. On a graph without
        cycles any value works that keeps the sums finite, and the default uses the largest singular value.
    direction : {"in", "out", "both"}, default "in"
        By default the walks that arrive at a node count.
    weighted : bool, default True
        Whether ties count by their strength.
    tol : float, default 1e-10
        A bound on the residual of each node's equation.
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
    L. Katz, "A new status index derived from sociometric analysis", Psychometrika 18 (1953).

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.katz_centrality(sg.from_edges([(0, 1), (1, 2)], directed=True), alpha=0.5).array.round(3)
    array([0.398, 0.597, 0.697])
    """
    check_direction(graph, direction, usual="in")
    graph = as_operable(graph)
    alpha = None if alpha is None else check_number("alpha", alpha, at_least=0)
    operator = operator_of(graph, direction, weighted, workers)
    with metering(progress, "Katz"):
        walks = walk_sums(operator, "alpha", alpha, np.ones(graph.n_nodes), tol)
    return Scores(graph.nodes, _with_length(walks, 1.0), name="katz")


def bonacich_power(
    graph: GraphLike,
    *,
    beta: float | None = None,
    direction: Direction = "out",
    weighted: bool = True,
    tol: float = 1e-10,
    workers: int | None = None,
    progress: Progress = None,
) -> Scores:
    """Bonacich's (1987) power, x = (I - beta A)^-1 A 1, scaled so that the squares sum to n.

    Self-loops are ignored, and without other edges every score is 0.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    beta : float, optional
        If positive, powerful neighbours make a node powerful; if negative, as in bargaining, weak ones do.
        Its size has the bound and the default of Katz's ``alpha``.
    direction : {"in", "out", "both"}, default "out"
        By default a node's power comes from those it points to.
    weighted : bool, default True
        Whether ties count by their strength.
    tol : float, default 1e-10
        A bound on the residual of each node's equation.
    workers : int, optional
        The number of threads; by default the available cores.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Scores

    References
    ----------
    P. Bonacich, "Power and centrality: a family of measures", American Journal of Sociology 92 (1987).

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.from_edges([(1, 2), (1, 3), (2, 4), (3, 5)])
    >>> sg.bonacich_power(graph, beta=-0.3).array.round(4)
    array([0.973 , 1.3379, 1.3379, 0.4865, 0.4865])
    """
    check_direction(graph, direction, usual="out")
    graph = as_operable(graph)
    beta = None if beta is None else check_number("beta", beta)
    operator = operator_of(graph, direction, weighted, workers).without_loops()
    with metering(progress, "Bonacich"):
        walks = walk_sums(operator, "beta", beta, operator.scaled(operator.exponent()).row_sums(), tol)
    return Scores(graph.nodes, _with_length(walks, np.sqrt(graph.n_nodes)), name="power")


def _with_length(vector: Array, length: float) -> Array:
    if not vector.any():
        return vector
    vector = vector / np.abs(vector).max()
    return vector * (length / np.sqrt(dot(vector, vector)))
