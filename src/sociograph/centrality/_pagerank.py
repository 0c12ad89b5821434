"""PageRank."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..core.arguments.options import check_number
from ..core.errors import InputError
from ..core.nodes import Nodes, plain
from ..core.results.scores import Scores
from ..core.types import Array, GraphLike
from ..kernels.linalg.linear_systems import solve
from ..kernels.linalg.operator import MatrixOperator, Operator, as_operable, operator_of

_FEW_ENTRIES = 50_000
_INNER_SHARE = 0.6


def pagerank(
    graph: GraphLike,
    *,
    damping: float = 0.85,
    personalization: Any = None,
    weighted: bool = True,
    tol: float = 1e-9,
    workers: int | None = None,
) -> Scores:
    """The share of its time that a random walk spends at each node (Brin and Page, 1998).

    With probability ``damping`` the walk follows an edge, chosen by strength; otherwise, and always from
    a node with no way out, it restarts. It restarts anywhere, or by ``personalization``: one name, a list
    of names, ``{name: amount}``, or a NumPy array of amounts in node order. The errors of all scores
    together are at most ``tol``.

    >>> import sociograph as sg
    >>> sg.pagerank(sg.from_edges([(0, 1), (1, 2)], directed=True)).array.round(4)
    array([0.1844, 0.3412, 0.4744])
    """
    graph = as_operable(graph)
    damping = check_number("damping", damping, at_least=0, below=1)
    tol = check_number("tol", tol, above=0, below=1)
    restart = _restart_shares(graph.nodes, personalization)
    if not graph.n_nodes:
        return Scores(graph.nodes, restart, name="pagerank")
    outward = operator_of(graph, "out", weighted, workers)
    strength = outward.row_sums()
    # A sink's factor meets no edge. Its walkers restart, which the final scaling accounts for.
    factor = damping / np.where(strength > 0, strength, strength.max() or 1.0)
    allowed = max(tol * (1 - damping) / 2, 4e-15)

    def visits_of(inward: Operator, factor: Array, start: Array, elsewhere: float = 0.0) -> Array:
        def excess(visits: Array, residual: Array) -> float:
            return np.abs(residual).sum() / (allowed * (abs(visits.sum()) + elsewhere))

        return solve(inward, factor, start, excess, "PageRank").clip(min=0)

    if not damping:
        visits = restart
    elif isinstance(outward, MatrixOperator) and (inner := _inner_nodes(outward)) is not None:
        # Nothing returns from the other nodes, so one product before the solver and one after settle them.
        matrix, visits = outward.matrix, restart.copy()
        visits[inner] = 0.0
        start, elsewhere = (restart + (factor * visits) @ matrix)[inner], visits.sum()
        inward = MatrixOperator(matrix[inner][:, inner].T.tocsr(), False, workers)
        visits[inner] = visits_of(inward, factor[inner], start, elsewhere)
        visits = restart + (factor * visits) @ matrix
    else:
        visits = visits_of(operator_of(graph, "in", weighted, workers), factor, restart)
    return Scores(graph.nodes, visits / visits.sum(), name="pagerank")


def _inner_nodes(outward: MatrixOperator) -> Array | None:
    """The nodes with edges both in and out, if they are so few that iterating on them alone pays."""
    matrix = outward.matrix
    if outward.symmetric or matrix.nnz < _FEW_ENTRIES:
        return None
    entered = np.zeros(outward.n, dtype=bool)
    entered[matrix.indices] = True
    inner = np.flatnonzero(entered & (np.diff(matrix.indptr) > 0))
    return inner if 0 < len(inner) < _INNER_SHARE * outward.n else None


def _restart_shares(nodes: Nodes, personalization: Any) -> Array:
    if personalization is None:
        return np.full(len(nodes), 1 / max(len(nodes), 1))
    names: Any
    if hasattr(personalization, "items"):
        names, amounts = list(personalization.keys()), [amount for _, amount in personalization.items()]
    elif isinstance(personalization, np.ndarray) and personalization.dtype.kind in "fb":
        if personalization.shape != (len(nodes),):
            raise InputError(
                f"personalization has {personalization.size:,} amounts for {len(nodes):,} nodes."
            )
        names, amounts = nodes, (1.0 * personalization).tolist()
    else:
        is_one = personalization in nodes or isinstance(personalization, str)
        names = (
            [personalization]
            if is_one or not isinstance(personalization, Iterable)
            else list(personalization)
        )
        if len(names) == len(nodes) and len(set(names)) < len(names):
            raise InputError(
                "personalization repeats a name. Give amounts as {name: amount} or as a float array."
            )
        amounts = [1.0] * len(names)
    positions = nodes.positions(names, "personalization")
    values = np.array(amounts) if set(map(type, amounts)) <= {float} else np.full(len(amounts), np.nan)
    for doubtful in np.flatnonzero(~((values >= 0) & (values < np.inf))):
        name = f"The personalization of {nodes[positions[doubtful]]!r}"
        values[doubtful] = check_number(name, plain(amounts[doubtful]), at_least=0)
    if not values.any():
        raise InputError("personalization must give at least one node an amount above 0.")
    shares = np.bincount(positions, values / values.max(), len(nodes))
    return shares / shares.sum()
