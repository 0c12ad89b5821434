"""Eigenvector centrality, and hubs and authorities."""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..building.as_graph import as_graph
from ..core.arguments.options import check_direction, check_number
from ..core.arrays import entry_rows, run_starts
from ..core.errors import InputError
from ..core.results.base import json_ready
from ..core.results.scores import Scores
from ..core.threads.meter import portion
from ..core.threads.percent import metering
from ..core.types import Array, Direction, GraphLike, Progress
from ..kernels.components import directed_components
from ..kernels.linalg.linear_systems import dot, entrywise, in_range, solve
from ..kernels.linalg.operator import MatrixOperator, Operator, as_operable, operator_of
from ..kernels.linalg.perron import largest_eigenpair, largest_singular_pair

_POLISHING_STEPS = 1000  # a cap, as plain products converge slowly where the next eigenvalue is near
_DENSE_NODES = 48  # up to this size, a stack of dense components beats a solver for each


def eigenvector_centrality(
    graph: GraphLike,
    *,
    direction: Direction = "in",
    weighted: bool = True,
    per_component: bool = False,
    tol: float = 1e-10,
    workers: int | None = None,
    progress: Progress = None,
) -> Scores:
    """Scores of unit length, each in proportion to the sum of its neighbours' scores (Bonacich, 1972).

    They solve ``A^T x = lambda x`` for the largest eigenvalue, and are the limit of repeated multiplication
    from equal scores. So only the components with that eigenvalue, and what they lead to, score above 0.
    Without edges all nodes score alike. A directed graph without a cycle has no such scores, which is an
    error.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    direction : {"in", "out", "both"}, default "in"
        By default a node draws on those that point to it.
    weighted : bool, default True
        Whether ties count by their strength.
    per_component : bool, default False
        Give each connected component its own vector of unit length.
    tol : float, default 1e-10
        A bound on the estimated error of the vector.
    workers : int, optional
        The number of threads; by default the available cores.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Scores

    Notes
    -----
    ``tol`` bounds the solver's estimate of the error in length: the residual over the gap to the next
    eigenvalue. An undirected graph is solved by Lanczos' method, or by inverse iteration if it is long and
    thin. A directed one is solved by Arnoldi's method and checked against the left eigenvector, as a small
    residual alone proves little. If that fails, bounds on the eigenvalue are narrowed until they meet, by
    inverse iteration or by Arnoldi's method on the rescaled matrix. Where a weight is far above the
    eigenvalue, power iteration refines the small scores.

    References
    ----------
    P. Bonacich, "Factoring and weighting approaches to status scores and clique identification", Journal
    of Mathematical Sociology 2 (1972).

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.eigenvector_centrality(sg.datasets.star(4)).array.round(4)
    array([0.7071, 0.4082, 0.4082, 0.4082])
    """
    check_direction(graph, direction, usual="in")
    graph = as_graph(graph) if per_component else as_operable(graph)
    tol = check_number("tol", tol, above=0, below=1)
    operator = operator_of(graph, direction, weighted, workers)
    with metering(progress, "eigenvector"):
        if per_component and isinstance(operator, MatrixOperator):
            scores = _each_component(operator.matrix, operator.symmetric, tol)
        else:
            scores = _dominant_vector(operator, tol)
    return Scores(graph.nodes, scores, name="eigenvector")


class HubsAndAuthorities(NamedTuple):
    """The two results of ``hits``, as a named tuple."""

    hubs: Scores
    authorities: Scores

    def to_dict(self) -> dict[str, Any]:
        """Give both scores as plain values that ``json.dumps`` takes.

        Returns
        -------
        dict
            With ``hubs`` and ``authorities``.
        """
        return json_ready(self)


def hits(
    graph: GraphLike,
    *,
    weighted: bool = True,
    tol: float = 1e-10,
    workers: int | None = None,
    progress: Progress = None,
) -> HubsAndAuthorities:
    """Kleinberg's (1999) scores: a good hub points to good authorities, which good hubs point to.

    They are the leading singular vectors of the matrix, each scaled to sum to 1. Where several tie, they
    are the limit of Kleinberg's iteration from equal hub scores. Without edges all nodes score alike.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    weighted : bool, default True
        Whether ties count by their strength.
    tol : float, default 1e-10
        A bound on the estimated error of the vectors.
    workers : int, optional
        The number of threads; by default the available cores.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    HubsAndAuthorities
        The named tuple ``(hubs, authorities)``, both ``Scores``.

    References
    ----------
    J. Kleinberg, "Authoritative sources in a hyperlinked environment", Journal of the ACM 46 (1999).

    Examples
    --------
    >>> import sociograph as sg
    >>> hubs, authorities = sg.hits(sg.from_edges([("a", "c"), ("b", "c")], directed=True))
    >>> hubs.array, authorities.array
    (array([0.5, 0.5, 0. ]), array([0., 0., 1.]))
    """
    graph = as_operable(graph)
    tol = check_number("tol", tol, above=0, below=1)
    outward, inward = (operator_of(graph, way, weighted, workers) for way in ("out", "in"))
    exponent = outward.exponent()
    outward, inward = outward.scaled(exponent), inward.scaled(exponent)
    hubs = authorities = np.ones(graph.n_nodes)
    with metering(progress, "HITS"):
        if outward.row_sums().any():
            hubs = largest_singular_pair(outward, inward, tol)[1]
            authorities = inward.multiply(hubs)
    return HubsAndAuthorities(
        Scores(graph.nodes, hubs / hubs.sum(), name="hub"),
        Scores(graph.nodes, authorities / authorities.sum(), name="authority"),
    )


def _dominant_vector(operator: Operator, tol: float) -> Array:
    labels = operator.strong_components()
    inside = operator if operator.symmetric else operator.within(labels)
    exponent = inside.exponent()
    inside = inside.scaled(exponent)
    with portion(1.0 if operator.symmetric else 0.8):
        value, vector = largest_eigenpair(inside, tol)
    if not value:
        if operator.row_sums().any():
            raise InputError(
                "This directed graph is acyclic, so it has no eigenvector centrality. "
                "Use Katz (katz_centrality) or PageRank (pagerank), or direction='both'."
            )
        return vector
    # What a component holds is either its own eigenvector for this eigenvalue or the solver's rounding.
    mass = np.bincount(labels, vector**2)
    leading = mass > 1e-12 * mass.max()  # the solver's error, squared, is far less
    if leading.sum() > 1:
        # Its own eigenvalue must be the largest, to within the solver's error.
        leading &= np.bincount(labels, vector * inside.multiply(vector / value)) > (1 - 1e-9) * mass
    vector = vector * leading[labels]
    if operator.symmetric or len(leading) == 1:
        operator = inside
    else:
        with np.errstate(all="ignore"):  # the solver reports values that leave the range
            operator = operator.scaled(exponent)
            vector = _passed_on(operator, inside, labels, leading[labels], value, vector, tol)
    vector /= vector.max()
    if (
        isinstance(operator, MatrixOperator)
        and not operator.symmetric
        and 100 * value < operator.matrix.data.max()  # which would magnify the rounding by two digits
    ):
        vector = _polished(operator, value, vector, tol)
    return vector / np.sqrt(dot(vector, vector))


def _passed_on(
    operator: Operator, inside: Operator, labels: Array, leads: Array, value: float, right: Array, tol: float
) -> Array:
    """The limit of repeated multiplication from equal scores, given the leading components' own vectors.

    Each such component keeps what flows into it, as weighed by its left eigenvector. One that is fed by
    another outgrows it, so only those at the end of the longest such chains keep a score.
    """
    crossing = operator.within(labels, inside=False)
    others = operator.within(1 * leads)

    def sent(scores: Array) -> Array:
        return in_range(crossing.multiply(scores / value), "Eigenvector centrality")

    def with_followers(scores: Array, base: float = 0.0) -> Array:
        inflow = np.where(leads, 0.0, base + sent(scores))
        if not inflow.any():
            return scores
        excess = entrywise(tol / 100, inflow)  # leaves most of tol to the eigensolver
        return scores + solve(others, ~leads / value, inflow, excess, "Eigenvector centrality").clip(0)

    def count(mask: Array) -> int:
        return int(np.count_nonzero(np.bincount(labels, mask)))

    last = leads
    if count(leads) > 1:
        backward = operator.transposed()
        feeds = backward.within(labels, inside=False).multiply(1.0 * backward.reached(leads)) > 0
        last = leads & (np.bincount(labels, feeds) == 0)[labels]
    if count(last) == 1:
        return with_followers(right * last)
    left = largest_eigenpair(inside.transposed(), tol)[1] * leads
    overlaps = np.bincount(labels, left * right).clip(min=1e-300)  # 0 where a component does not lead
    inflow = 1 + sent(with_followers(np.zeros(len(leads)), 1.0))
    scores = right
    while (kept := right * (np.bincount(labels, left * (inflow / (inflow.max() or 1.0))) / overlaps)[labels])[
        last
    ].any():
        scores = kept / kept.max()
        inflow = sent(with_followers(scores))
    return with_followers(scores * last)


def _polished(operator: Operator, value: float, vector: Array, tol: float) -> Array:
    """A weight far above the eigenvalue magnifies the solver's rounding in small scores.

    Plain products never subtract, so they make each score right in proportion to itself.
    """
    for _ in range(_POLISHING_STEPS):
        previous, vector = vector, vector + operator.multiply(vector / value)
        vector /= vector.max()
        if (np.abs(vector - previous) <= tol * vector).all():
            break
    return vector


def _each_component(matrix: csr_array, symmetric: bool, tol: float) -> Array:
    labels = directed_components(matrix, "weak")
    sizes = np.bincount(labels)[labels]
    order = np.lexsort((labels, sizes))
    matrix, labels, sizes = matrix[order][:, order], labels[order], sizes[order]
    stacked = (sizes <= _DENSE_NODES) & (symmetric | (sizes == 1))
    starts = np.flatnonzero(run_starts(sizes) | (run_starts(labels) & ~stacked))
    scores = np.empty(len(order))
    for start, stop in zip(starts, np.append(starts, [len(order)])[1:], strict=True):
        block, size = matrix[start:stop, start:stop], sizes[start]
        with portion((stop - start) / (len(order) - start)):
            if stacked[start]:
                stack, rows = np.zeros(((stop - start) // size, size, size)), entry_rows(block)
                stack[rows // size, rows % size, block.indices % size] = block.data
                scores[order[start:stop]] = _dense_vectors(stack).ravel()
            else:
                scores[order[start:stop]] = _dominant_vector(MatrixOperator(block, symmetric), tol)
    return scores


def _dense_vectors(stack: Array) -> Array:
    """For each symmetric matrix, the part of the vector of ones in its top eigenspace, at unit length."""
    exponents = np.frexp(stack.max(axis=(1, 2), keepdims=True))[1]
    values, vectors = np.linalg.eigh(np.ldexp(stack, -exponents))
    # The same margin for a tie as in Lanczos' method, so that both give one answer.
    shares = vectors.sum(axis=1) * (values >= (1 - 1e-11) * values[:, -1:])
    scores = np.abs(np.einsum("kij,kj->ki", vectors, shares))
    return scores / np.linalg.norm(scores, axis=1, keepdims=True)
