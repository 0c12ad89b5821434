"""PageRank."""

from typing import Any

import numpy as np

from ..building.as_graph import as_graph
from ..core.arguments.edge_types import EdgeTypes, as_type_weights, with_type_weights
from ..core.arguments.options import check_choice, check_direction, check_number
from ..core.arguments.sources import as_sources
from ..core.arguments.unknown import Unknown, parse_known, skips
from ..core.arrays import entry_rows, with_values
from ..core.errors import InputError, LimitError
from ..core.nodes import Nodes
from ..core.results.scores import Scores
from ..core.threads.percent import metering
from ..core.types import Array, Direction, GraphLike, Progress, Sources
from ..kernels.linalg.linear_systems import solve
from ..kernels.linalg.operator import (
    ORDINARY,
    WORTH_TRANSPOSING,
    MatrixOperator,
    Operator,
    as_operable,
    operator_of,
)

_AGAINST: dict[Direction, Direction] = {"out": "in", "in": "out", "both": "both"}
_FEW_ENTRIES = 50_000  # are solved in less time than it takes to cut out the inner nodes
_INNER_SHARE = 0.6  # of the nodes; a system with more of them is not enough smaller to pay


def pagerank(
    graph: GraphLike,
    *,
    damping: float = 0.85,
    personalization: Sources | None = None,
    edge_types: EdgeTypes | None = None,
    unknown: Unknown = "error",
    direction: Direction = "out",
    weighted: bool = True,
    tol: float = 1e-9,
    workers: int | None = None,
    progress: Progress = None,
) -> Scores:
    """The share of its time that a random walk spends at each node (Brin and Page, 1998).

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    damping : float, default 0.85
        The probability that the walk follows an edge, chosen by strength. Otherwise, and always from a
        node with no way out, it restarts.
    personalization : name, collection of names, mask, mapping or array of floats, optional
        Where it restarts: by default anywhere. A mapping or Series gives amounts by name, and an array
        gives them in node order.
    edge_types : type, list of types or mapping, optional
        The only types of edge to follow, or ``{type: multiplier}``, where other types count once. The walk
        chooses among the edges that remain.
    unknown : {"error", "skip"}, default "error"
        What to do with a name in ``personalization`` that is no node. Skipped names are listed in the
        result's ``skipped``. At least one must be known.
    direction : {"out", "in", "both"}, default "out"
        Whether the walk follows directed edges forwards, backwards or both ways.
    weighted : bool, default True
        Whether ties count by their strength.
    tol : float, default 1e-9
        A bound on the errors of all scores together.
    workers : int, optional
        The number of threads; by default the available cores.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Scores
        They sum to 1.

    References
    ----------
    S. Brin and L. Page, "The anatomy of a large-scale hypertextual Web search engine", Computer Networks
    and ISDN Systems 30 (1998).

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.pagerank(sg.from_edges([(0, 1), (1, 2)], directed=True)).array.round(4)
    array([0.1844, 0.3412, 0.4744])
    """
    check_direction(graph, direction, usual="out")
    graph = as_operable(graph)
    damping = check_number("damping", damping, at_least=0, below=1)
    tol = check_number("tol", tol, above=0, below=1)
    check_choice("direction", direction, tuple(_AGAINST))
    if edge_types is not None:
        graph = as_graph(graph, "edge_types=")
        graph, weighted = (
            with_type_weights(graph, as_type_weights(graph, edge_types), direction, weighted),
            True,
        )
    restart, skipped = _restart_shares(graph.nodes, personalization, unknown)
    if not graph.n_nodes:
        return Scores(graph.nodes, restart, name="pagerank", skipped=skipped)
    given = operator_of(graph, direction, weighted, workers)
    outward, strength = _in_range(given, workers)
    # A sink's factor meets no edge. Its walkers restart, which the final scaling accounts for.
    factor = damping / np.where(strength > 0, strength, strength.max() or 1.0)
    allowed = max(tol * (1 - damping) / 2, 4e-15)  # rounding allows no less

    def visits_of(inward: Operator, factor: Array, start: Array, elsewhere: float = 0.0) -> Array:
        def excess(visits: Array, residual: Array) -> float:
            return np.abs(residual).sum() / (allowed * (abs(visits.sum()) + elsewhere))

        with metering(progress, "PageRank"):
            return solve(inward, factor, start, excess, "PageRank").clip(min=0)

    if not damping:
        visits = restart
    elif isinstance(outward, MatrixOperator) and (inner := _inner_nodes(outward)) is not None:
        # Nothing returns from the other nodes, so one product before the solver and one after settle them.
        matrix, visits = outward.matrix, restart.copy()
        visits[inner] = 0.0
        start, elsewhere = (restart + (factor * visits) @ matrix)[inner], visits.sum()
        visits[inner] = visits_of(outward.among(inner).transposed(), factor[inner], start, elsewhere)
        visits = restart + (factor * visits) @ matrix
    else:
        is_small = isinstance(outward, MatrixOperator) and outward.matrix.nnz < WORTH_TRANSPOSING
        inward = (
            outward.transposed()
            if is_small or outward is not given
            else operator_of(graph, _AGAINST[direction], weighted, workers)  # the graph keeps this one
        )
        visits = visits_of(inward, factor, restart)
    return Scores(graph.nodes, visits / visits.sum(), name="pagerank", skipped=skipped)


def _in_range(outward: Operator, workers: int | None) -> tuple[Operator, Array]:
    """A matrix of the same walk whose row sums are safe to divide by, and those sums."""
    with np.errstate(over="ignore"):
        strength = outward.row_sums()
    if ((strength == 0) | ((strength > 1 / ORDINARY) & (strength < ORDINARY))).all():
        return outward, strength
    if isinstance(outward, MatrixOperator):
        exponents = np.frexp(strength.clip(max=1e308))[1][entry_rows(outward.matrix)]  # a sum may be infinite
        matrix = with_values(outward.matrix, np.ldexp(outward.matrix.data, -exponents))
        outward = MatrixOperator(matrix, False, workers)
        return outward, outward.row_sums()
    outward = outward.scaled(outward.exponent())
    scaled = outward.row_sums()
    if (scaled[strength > 0] < 1 / ORDINARY**4).any():
        raise LimitError(
            "The strengths of the nodes are too far apart for PageRank on a cluster. "
            "Divide each edge's weight by the largest weight that leaves its source."
        )
    return outward, scaled


def _inner_nodes(outward: MatrixOperator) -> Array | None:
    """The nodes with edges both in and out, if they are so few that iterating on them alone pays."""
    matrix = outward.matrix
    if outward.symmetric or matrix.nnz < _FEW_ENTRIES:
        return None
    entered = np.zeros(outward.n, dtype=bool)
    entered[matrix.indices] = True
    inner = np.flatnonzero(entered & (np.diff(matrix.indptr) > 0))
    return inner if 0 < len(inner) < _INNER_SHARE * outward.n else None


def _restart_shares(
    nodes: Nodes, personalization: Sources | None, unknown: str
) -> tuple[Array, tuple[Any, ...]]:
    if personalization is None:
        skips(unknown)  # refuses a misspelt value here too
        return np.full(len(nodes), 1 / max(len(nodes), 1)), ()
    (positions, amounts), skipped = parse_known(
        as_sources, nodes, personalization, "personalization", unknown
    )
    if not len(positions):
        names = f" These names are no nodes: {Nodes.of(skipped)!r}." if skipped else ""
        raise InputError(f"personalization must give at least one node an amount above 0.{names}")
    shares = np.bincount(positions, amounts / amounts.max(), len(nodes))
    return shares / shares.sum(), skipped
