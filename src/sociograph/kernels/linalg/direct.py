"""Solving x = b + A (factor * x) by elimination, where that is known beforehand to be cheap.

Iterations need about as many products as the graph is long, but long graphs are the ones that factor with
little fill. The nodes are put in an order whose fill can be bounded, and SuperLU is held to that order.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import csgraph, csr_array, eye_array
from scipy.sparse.linalg import splu

from ...core.arrays import entry_rows, keep_entries, with_values, without_loops
from ...core.threads.stopping import interruptibly
from ...core.types import Array
from ..components import directed_components

Plan = tuple[Array, float, float]  # an order, and bounds on its work and its fill

_MAX_WORK = 4e9  # multiplications: a few seconds
_MAX_FILL = 3e7  # entries of the factors, beyond four for each of the matrix: about 360 MB
_CHEAP_WORK = 300  # multiplications for each entry of the matrix: no more than a slow iteration takes
_FEW_TIES = 2  # edges that a node may add for each that goes with it, so the graph stays sparse
_WORTH_A_ROUND = 0.03  # as a share of the nodes; each round copies the whole matrix
_SMALL = 1e6  # work of milliseconds, which needs no thread of its own


@dataclass(frozen=True)
class Elimination:
    """A matrix with its nodes in the order of elimination, and a bound on the multiplications needed."""

    matrix: csr_array
    order: Array
    work: float

    @property
    def is_cheap(self) -> bool:
        """Whether it costs no more than a few hundred products."""
        return self.work <= max(_CHEAP_WORK * self.matrix.nnz, _SMALL)

    def row_sums(self) -> Array:
        """The sum of each row, in the caller's order of nodes."""
        sums = np.empty(len(self.order))
        sums[self.order] = self.matrix @ np.ones(len(sums))
        return sums

    def balanced(self, vector: Array) -> "Elimination":
        """The same plan for D^-1 A D, where D is the diagonal matrix of a positive vector."""
        vector = vector[self.order]
        ratios = vector.take(self.matrix.indices) / vector.repeat(np.diff(self.matrix.indptr))
        return Elimination(with_values(self.matrix, self.matrix.data * ratios), self.order, self.work)

    def solve(self, factor: Array | float, start: Array) -> Array:
        """The solution for b = ``start``; not finite if there is none in the range of floating point."""
        n = len(start)
        factors = np.broadcast_to(factor, n)[self.order].take(self.matrix.indices)
        system = (eye_array(n, format="csr") - with_values(self.matrix, self.matrix.data * factors)).tocsc()

        def job() -> Array:
            try:  # a convergent series needs no pivoting, which would void the bound
                return splu(system, "NATURAL", 0.0, relax=1, panel_size=4).solve(start[self.order])
            except RuntimeError:
                return np.full(n, np.nan)

        solution = np.empty(n)
        # Setting up costs SuperLU something for each entry, even where there is no fill.
        solution[self.order] = interruptibly(job, self.work + 10 * system.nnz > _SMALL)
        return solution


def plan_elimination(matrix: csr_array) -> Elimination | None:
    """The cheaper of two orders, or None if both would take too much time or memory.

    One takes the strong components in turn, which suits graphs with few cycles. The other starts with the
    nodes that have few ties, which suits trees and graphs with long paths between their junctions.
    """
    plans = [_by_blocks(matrix, "strong")]
    if plans[0][1] > _CHEAP_WORK * matrix.nnz:
        plans.append(_few_ties_first(matrix))
    plans = [plan for plan in plans if plan[1] <= _MAX_WORK and plan[2] <= _MAX_FILL + 4 * matrix.nnz]
    if not plans:
        return None
    order, work, _ = min(plans, key=lambda plan: plan[1])
    return Elimination(matrix[order][:, order], order, work)


def _few_ties_first(matrix: csr_array) -> Plan:
    """Rounds of unlinked nodes, each of which leaves edges from those before it to those after it."""
    links, nodes = without_loops(with_values(matrix, np.ones(matrix.nnz, bool))), np.arange(matrix.shape[0])
    generator, rounds, work, fill = np.random.default_rng(0), [], 0.0, 0.0
    while links.nnz:
        outs, ins = np.diff(links.indptr), np.bincount(links.indices, minlength=len(nodes))
        costs = outs * ins
        rank, rows = costs + generator.random(len(nodes)), entry_rows(links)
        gone = costs <= _FEW_TIES * (outs + ins)
        gone[np.where(rank[rows] > rank[links.indices], rows, links.indices)] = False
        if gone.mean() < _WORTH_A_ROUND:
            break
        work, fill = work + costs[gone].sum(), fill + (outs + ins)[gone].sum()
        rounds.append(nodes[gone])
        kept, nodes = links[~gone], nodes[~gone]
        links = without_loops((kept + kept[:, gone] @ links[gone])[:, ~gone])
    order, more_work, more_fill = _by_blocks(links, "weak")
    return np.concatenate([*rounds, nodes[order]]), work + more_work, fill + more_fill


def _by_blocks(matrix: csr_array, connection: Literal["weak", "strong"]) -> Plan:
    """An order by component, and within each by breadth-first search."""
    labels = directed_components(matrix, connection)
    n, row_labels, column_labels = len(labels), labels[entry_rows(matrix)], labels[matrix.indices]
    if (row_labels < column_labels).any():  # SciPy numbers strong components so that this never holds
        return np.arange(n), np.inf, np.inf
    inside = keep_entries(with_values(matrix, np.ones(matrix.nnz)), row_labels == column_labels)
    links = (inside + inside.T).tocsr()
    order = np.arange(n)
    for _ in range(2):  # the second search starts from the far end of the first
        order = _reversed_search(links, labels, order)
    rank = np.empty(n, dtype=np.intp)
    rank[order] = np.arange(n)
    first = rank.copy()
    np.minimum.at(first, entry_rows(links), rank[links.indices])
    # Eliminating a node touches only the later ones that have a neighbour at or before it.
    front = (np.bincount(first, minlength=n) - 1.0).cumsum()
    # An entry between blocks can spread along the whole block of its column.
    envelope = np.bincount(labels[order], front)
    spread = envelope[column_labels[row_labels != column_labels]].sum()
    return order, (front**2).sum() + spread, 2 * front.sum() + spread


def _reversed_search(links: csr_array, labels: Array, order: Array) -> Array:
    """The nodes by label, each label's in reverse order of a search from its first node in ``order``."""
    n, seeds = len(labels), order[np.unique(labels[order], return_index=True)[1]]
    indices = np.append(links.indices, seeds).astype(links.indices.dtype)
    indptr = np.append(links.indptr, [len(indices)]).astype(indices.dtype)
    rooted = csr_array((np.ones(len(indices)), indices, indptr), shape=(n + 1, n + 1))
    found = csgraph.breadth_first_order(rooted, n, return_predecessors=False)[:0:-1]
    return found[labels[found].argsort(kind="stable")]
