"""Eigenvector centrality, and hubs and authorities."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csgraph, csr_array

from ..core.arguments.graphs import as_graph
from ..core.arguments.options import check_number
from ..core.arrays import entry_rows, run_starts
from ..core.errors import InputError
from ..core.results.scores import Scores
from ..core.types import Array, Direction, GraphLike
from ..kernels.linalg.linear_systems import dot, entrywise, solve
from ..kernels.linalg.operator import MatrixOperator, Operator, as_operable, operator_of
from ..kernels.linalg.perron import lanczos, largest_eigenpair

_POLISHING_STEPS = 1000
_DENSE_NODES = 48  # components up to this size are solved together as a stack of dense matrices


def eigenvector_centrality(
    graph: GraphLike,
    *,
    direction: Direction = "in",
    weighted: bool = True,
    per_component: bool = False,
    tol: float = 1e-10,
    workers: int | None = None,
) -> Scores:
    """Scores of unit length, each in proportion to the sum of its neighbours' scores (Bonacich, 1972).

    On a directed graph a node draws on those that point to it. Only the components with the largest
    eigenvalue, and what they lead to, score above 0; ``per_component=True`` gives each connected component
    its own vector of unit length instead. Without edges all nodes score alike. A directed graph without a
    cycle has no such scores, which is an error.

    >>> import sociograph as sg
    >>> sg.eigenvector_centrality(sg.datasets.star(4)).array.round(4)
    array([0.7071, 0.4082, 0.4082, 0.4082])
    """
    graph = as_graph(graph) if per_component else as_operable(graph)
    tol = check_number("tol", tol, above=0, below=1)
    operator = operator_of(graph, direction, weighted, workers)
    if per_component and isinstance(operator, MatrixOperator):
        return Scores(
            graph.nodes, _each_component(operator.matrix, operator.symmetric, tol), name="eigenvector"
        )
    return Scores(graph.nodes, _dominant_vector(operator, tol), name="eigenvector")


class HubsAndAuthorities(NamedTuple):
    """The two results of ``hits``."""

    hubs: Scores
    authorities: Scores


def hits(
    graph: GraphLike, *, weighted: bool = True, tol: float = 1e-10, workers: int | None = None
) -> HubsAndAuthorities:
    """Kleinberg's (1999) scores: a good hub points to good authorities, which good hubs point to.

    They are the leading singular vectors of the matrix, each scaled to sum to 1. Where several tie, they
    are the limit of Kleinberg's iteration from equal hub scores. Without edges all nodes score alike.

    >>> import sociograph as sg
    >>> hubs, authorities = sg.hits(sg.from_edges([("a", "c"), ("b", "c")], directed=True))
    >>> hubs.array, authorities.array
    (array([0.5, 0.5, 0. ]), array([0., 0., 1.]))
    """
    graph = as_operable(graph)
    outward, inward = (operator_of(graph, way, weighted, workers) for way in ("out", "in"))
    _, hubs, authorities = largest_singular_triple(
        outward, inward, check_number("tol", tol, above=0, below=1)
    )
    return HubsAndAuthorities(
        Scores(graph.nodes, hubs / hubs.sum(), name="hub"),
        Scores(graph.nodes, authorities / authorities.sum(), name="authority"),
    )


def largest_singular_triple(outward: Operator, inward: Operator, tol: float) -> tuple[float, Array, Array]:
    """The largest singular value, and its left and right vectors at some scale."""
    sums = outward.row_sums()
    scale = sums.max(initial=0.0)
    if not scale:
        return 0.0, np.ones(outward.n), np.ones(outward.n)
    square, left = lanczos(
        lambda x: outward.multiply(inward.multiply(x / scale) / scale), 1.0 * (sums > 0), tol
    )
    return np.sqrt(square) * scale, left, inward.multiply(left / scale)


def _dominant_vector(operator: Operator, tol: float) -> Array:
    labels = None if operator.symmetric else operator.strong_components()
    inside = operator if labels is None else operator.within(labels)
    value, vector = largest_eigenpair(inside, tol)
    if not value:
        if operator.row_sums().any():
            raise InputError(
                "This directed graph is acyclic, so it has no eigenvector centrality. "
                "Use Katz (katz_centrality) or PageRank (pagerank), or direction='both'."
            )
        return vector
    labels = operator.strong_components() if labels is None else labels
    # What a component holds is either its own eigenvector for this eigenvalue or the solver's rounding.
    mass = np.bincount(labels, vector**2)
    leading = mass > 1e-12 * mass.max()
    if leading.sum() > 1:
        leading &= np.bincount(labels, vector * inside.multiply(vector / value)) > (1 - 1e-9) * mass
    if not operator.symmetric and leading.sum() > 1:
        leading &= ~_feeding(operator, labels, leading)
    vector = vector * leading[labels]
    if not operator.symmetric and not leading.all():
        inflow = operator.multiply(vector / value) * ~leading[labels]
        vector += solve(
            operator, 1 / value, inflow, entrywise(tol / 100, inflow), "Eigenvector centrality"
        ).clip(0)
    vector /= vector.max()
    if (
        isinstance(operator, MatrixOperator)
        and not operator.symmetric
        and 100 * value < operator.matrix.data.max()
    ):
        vector = _polished(operator, value, vector, tol)
    return vector / np.sqrt(dot(vector, vector))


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


def _feeding(operator: Operator, labels: Array, leading: Array) -> Array:
    """The leading components that pass score to another one. They fade beside it, and must score 0."""
    feeds = np.zeros(len(leading), dtype=bool)
    crossing = operator.transposed().within(labels, inside=False)
    frontier = leading
    while frontier.any():
        frontier = (np.bincount(labels, crossing.multiply(1.0 * frontier[labels])) > 0) & ~feeds
        feeds |= frontier
    return feeds


def _each_component(matrix: csr_array, symmetric: bool, tol: float) -> Array:
    labels = csgraph.connected_components(matrix)[1]
    sizes = np.bincount(labels)[labels]
    order = np.lexsort((labels, sizes))
    matrix, labels, sizes = matrix[order][:, order], labels[order], sizes[order]
    stacked = (sizes <= _DENSE_NODES) & (symmetric | (sizes == 1))
    starts = np.flatnonzero(run_starts(sizes) | (run_starts(labels) & ~stacked))
    scores = np.empty(len(order))
    for start, stop in zip(starts, np.append(starts, len(order))[1:], strict=True):
        block, size = matrix[start:stop, start:stop], sizes[start]
        if stacked[start]:
            stack, rows = np.zeros(((stop - start) // size, size, size)), entry_rows(block)
            stack[rows // size, rows % size, block.indices % size] = block.data
            scores[order[start:stop]] = np.abs(np.linalg.eigh(stack)[1][:, :, -1]).ravel()
        else:
            scores[order[start:stop]] = _dominant_vector(MatrixOperator(block, symmetric), tol)
    return scores
