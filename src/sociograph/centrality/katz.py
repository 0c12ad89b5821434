"""Centralities that count walks of every length, each step discounted: Katz's and Bonacich's."""

import numpy as np

from ..core.arguments.options import check_number
from ..core.errors import InputError
from ..core.results.scores import Scores
from ..core.types import Array, Direction, GraphLike
from ..kernels.linalg.linear_systems import dot, entrywise, solve
from ..kernels.linalg.operator import ORDINARY, Operator, as_operable, operator_of
from ..kernels.linalg.perron import largest_singular_pair, spectral_radius

_DEFAULT_SHARE = 0.5  # of the bound on the discount


def katz_centrality(
    graph: GraphLike,
    *,
    alpha: float | None = None,
    direction: Direction = "in",
    weighted: bool = True,
    tol: float = 1e-10,
    workers: int | None = None,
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
    graph = as_operable(graph)
    alpha = None if alpha is None else check_number("alpha", alpha, at_least=0)
    operator = operator_of(graph, direction, weighted, workers)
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
    graph = as_operable(graph)
    beta = None if beta is None else check_number("beta", beta)
    operator = operator_of(graph, direction, weighted, workers).without_loops()
    walks = walk_sums(operator, "beta", beta, operator.scaled(operator.exponent()).row_sums(), tol)
    return Scores(graph.nodes, _with_length(walks, np.sqrt(graph.n_nodes)), name="power")


def walk_sums(operator: Operator, name: str, discount: float | None, start: Array, tol: float) -> Array:
    """The sum over k of (discount A)^k start, for a start scaled to at most 1. ``name`` is the option's."""
    tol = check_number("tol", tol, above=0, below=1)
    start = start / (np.abs(start).max(initial=0.0) or 1.0)
    with np.errstate(all="ignore"):  # the solver reports values that leave the range
        largest_row = operator.row_sums().max(initial=0.0)
        if not largest_row or discount == 0:
            return start
        if discount is None:
            radius, exponent = spectral_radius(operator)
            if not radius:
                exponent = operator.exponent()
                scaled = operator.scaled(exponent)
                radius = largest_singular_pair(scaled, scaled.transposed(), tol)[0]
            factor, what = _DEFAULT_SHARE / radius, f"The sum over walks with the default {name}"
        else:
            if abs(discount) * largest_row > 0.99:  # no eigenvalue exceeds a row's sum
                _check_bound(name, discount, *spectral_radius(operator))
            exponent = 0 if 1 / ORDINARY < abs(discount) < ORDINARY else -int(np.frexp(discount)[1])
            factor, what = np.ldexp(discount, exponent), f"The sum over walks with {name}={discount:g}"
        return solve(operator.scaled(exponent), factor, start, entrywise(tol, start), what)


def _check_bound(name: str, discount: float, radius: float, exponent: int) -> None:
    if radius and np.ldexp(abs(discount), exponent) * radius > 1 - 1e-9:
        raise InputError(
            f"With {name}={discount:g} the sum over walks diverges: its size must be below "
            f"1/{np.ldexp(radius, exponent):.6g} = {np.ldexp(1 / radius, -exponent):.6g}, one over the "
            f"largest eigenvalue. Leave {name} out for a safe value."
        )


def _with_length(vector: Array, length: float) -> Array:
    if not vector.any():
        return vector
    vector = vector / np.abs(vector).max()
    return vector * (length / np.sqrt(dot(vector, vector)))
