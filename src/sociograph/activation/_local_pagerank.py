"""Personalised PageRank by pushing, after Andersen, Chung and Lang (2006).

Each node has a residual: what has reached it and is not yet passed on. In each round, every node whose
residual is above its limit pushes all of it to its neighbours.
"""

import math
from typing import Any

import numpy as np

from ..building.as_graph import as_graph
from ..core.arguments.edge_types import EdgeTypes, as_type_weights, with_type_weights
from ..core.arguments.options import check_direction, check_number
from ..core.arguments.unknown import Unknown
from ..core.arrays import with_values
from ..core.errors import ConvergenceError, InputError
from ..core.graph import Graph
from ..core.nodes import Nodes
from ..core.types import Array, Direction, GraphLike, Sources
from .edges import Walked
from .engine.flow import Flow, Listed
from .engine.links import MatrixLinks, links_of, summable
from .engine.rules import Query, Settings, Spread
from .engine.sources import known_sources, named
from .engine.sparse_vectors import SparseVector, Totals, distinct
from .engine.stopping import MAX_STEPS
from .result import Activation


class LocalPageRank(Activation):
    """An ``Activation`` whose scores are never above personalised PageRank, and ``error`` below in all."""

    def __init__(
        self,
        nodes: Nodes,
        scores: SparseVector,
        query: Query,
        rounds: int,
        walked: Walked,
        given: SparseVector,
        error: float,
        skipped: tuple[Any, ...],
    ) -> None:
        super().__init__(nodes, scores, query, rounds, walked, skipped=skipped)
        self._name, self._given, self._error = "pagerank", given, error

    @property
    def sources(self) -> dict[Any, float]:
        """The amount that each source was given."""
        return named(self._nodes, self._given)

    @property
    def error(self) -> float:
        """The sum over all nodes of how far the score is below the exact one."""
        return self._error

    def _horizon(self) -> int:
        damping = self._query.settings.decay
        # After so many steps, all the activation still to come is lost in rounding.
        return min(math.ceil(math.log(1e-12 * (1 - damping), damping)), MAX_STEPS) if damping else 0


def local_pagerank(
    graph: GraphLike,
    sources: Sources,
    *,
    damping: float = 0.85,
    tol: float = 1e-6,
    edge_types: EdgeTypes | None = None,
    unknown: Unknown = "error",
    direction: Direction = "out",
    weighted: bool = True,
) -> LocalPageRank:
    """Approximate personalised PageRank, at a cost that depends only on the region reached.

    The push method approaches ``pagerank(graph, personalization=sources)`` from below. Without weights it
    visits about ``1 / (tol * (1 - damping))`` edges at most, however large the graph is.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    sources : name, collection of names, mask, mapping or array of floats
        Where the walk restarts: alike at each node named, or in proportion to the amounts given.
    damping : float, default 0.85
        The probability that the walk follows an edge.
    tol : float, default 1e-6
        On an undirected graph no score is short by more than ``tol`` times the node's number of edges. On
        any graph the sum of all shortfalls is at most ``tol / (1 - damping)`` times the number of edges
        out of the nodes reached.
    edge_types : type, list of types or mapping, optional
        The only types of edge to follow, or ``{type: multiplier}``, where other types count once. The walk
        chooses among the edges that remain. The first query with a new value reads the whole graph.
    unknown : {"error", "skip"}, default "error"
        What to do with a source that is no node. Skipped names are listed in the result's ``skipped``.
    direction : {"out", "in", "both"}, default "out"
        Which way to follow directed edges.
    weighted : bool, default True
        Whether edges count by their strength.

    Returns
    -------
    LocalPageRank
        An `Activation` whose ``error`` is exactly the sum of all shortfalls.

    References
    ----------
    R. Andersen, F. Chung and K. Lang, "Local graph partitioning using PageRank vectors", FOCS (2006).

    Examples
    --------
    >>> import sociograph as sg
    >>> ranks = sg.local_pagerank(sg.datasets.chain(100_000), 0)
    >>> round(ranks[1], 4), len(ranks.reached) < 50, ranks.error < 1e-4
    (0.3171, True, True)
    """
    check_direction(graph, direction, usual="out")
    graph = as_graph(graph)
    damping = check_number("damping", damping, at_least=0, below=1)
    tol = check_number("tol", tol, above=0)
    given, skipped = known_sources(graph.nodes, sources, unknown)
    if graph.n_nodes and not given.size:
        raise InputError("local_pagerank needs at least one source: a node with an amount above zero.")
    start = SparseVector(given.nodes, given.values / given.values.max(initial=0.0))
    start = SparseVector(start.nodes, start.values / start.values.sum()).nonzero()
    walked = Walked(graph, direction, None if edge_types is None else as_type_weights(graph, edge_types))
    if walked.type_weights is not None:
        graph, weighted = with_type_weights(graph, walked.type_weights, direction, weighted), True
    links = links_of(graph, direction, weighted, shares=True)
    # A source without edges hands its share to the others, which scales their errors up with their scores.
    tol *= 1 - damping * start.values[links.degrees[start.nodes] == 0].sum()
    pushed, left, rounds = push(links, _limits(graph, links, direction, weighted), start, damping, tol)

    arrived = SparseVector(left.nodes, left.values + pushed)
    # A sink's score restarts at the sources, which only rescales the rest. The most that the residuals
    # can still add goes into the divisor, so that no score is too high.
    to_come = left.values[links.degrees[left.nodes] > 0].sum() * damping / (1 - damping)
    scale = 1 / (arrived.values.sum() + to_come or 1.0)
    # The scores are the limit of spreading in which each node forwards the share that it did push.
    forwarded = Listed(SparseVector(left.nodes, pushed / arrived.values), 0.0)
    query = Query(Spread, Flow(links, (forwarded,), conserves=True), start.times(scale), Settings(damping))
    return LocalPageRank(
        graph.nodes, arrived.times(scale), query, rounds, walked, given, float(to_come * scale), skipped
    )


def push(
    links: MatrixLinks, limits: Array, start: SparseVector, damping: float, tol: float
) -> tuple[Array, SparseVector, int]:
    """What each node reached has pushed, its residual of at most ``tol * limits``, and the rounds taken."""
    residual, pushed = links.buffers.borrow(), Totals(links.buffers)
    residual[start.nodes] = start.values
    active, rounds = start.nodes, 0
    while len(active):
        if (rounds := rounds + 1) > MAX_STEPS:
            raise ConvergenceError(f"local_pagerank took {MAX_STEPS:,} rounds. Lower damping or raise tol.")
        vector, counts = SparseVector(active, residual[active]), links.degrees[active]
        residual[active] = 0.0
        pushed.add(vector)
        if links.is_large(counts):
            residual += links.product(vector.times(damping).dense(links.n))
            active = (residual > tol * limits).nonzero()[0]
        else:
            _, targets, amounts = links.along(vector.times(damping), counts)
            targets = targets.astype(np.intp)
            np.add.at(residual, targets, amounts)
            active = distinct(targets[residual[targets] > tol * limits[targets]])
    totals = pushed.close()
    touched = distinct(np.concatenate([totals.nodes, links.neighbors(totals.nodes)]))
    left = SparseVector(touched, residual[touched])
    links.buffers.give_back(residual, touched)
    amounts = np.zeros(left.size)
    amounts[touched.searchsorted(totals.nodes)] = totals.values
    reached = amounts + left.values > 0
    return amounts[reached], left.where(reached), rounds


def _limits(graph: Graph, links: MatrixLinks, direction: Direction, weighted: bool) -> Array:
    """The residual that each node may keep, in units of ``tol``: never more than its number of edges."""

    def compute() -> Array:
        degrees = np.maximum(links.degrees, 1)
        if not (weighted and graph.weighted and graph.n_edges) or (graph.directed and direction != "both"):
            return degrees.astype(np.float64)
        # The bound on each node holds for limits in proportion to strength.
        matrix = summable(graph, direction).matrix(direction)
        strengths = with_values(matrix, matrix.data / matrix.data.max()) @ np.ones(links.n)
        # A limit of 0 would never be met.
        return np.maximum(strengths / (strengths / degrees).max(), 1e-20)

    return graph.cached(("push limits", direction, bool(weighted)), compute)
