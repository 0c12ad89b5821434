"""Solving x = b + A (factor * x) by elimination, where that is known beforehand to be cheap.

Iterations need about as many products as the graph is long, but long graphs are the ones that factor with
little fill. The nodes are put in an order whose fill can be bounded, and SuperLU is held to that order.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy.sparse import csgraph, csr_array, eye_array
from scipy.sparse.linalg import splu

from ...core.arrays import entry_rows, keep_entries, with_values
from ...core.types import Array

Result = TypeVar("Result")

_MAX_WORK = 4e9  # multiplications: a few seconds
_MAX_FILL = 3e7  # entries of the factors, beyond four for each of the matrix
_CHEAP_WORK = 300  # multiplications for each entry of the matrix
_SMALL = 1e6  # work that needs no thread of its own


def interruptibly(job: Callable[[], Result]) -> Result:
    """Wait for one long call into compiled code, so that Ctrl-C is heard. The call itself runs to its end."""
    pool = ThreadPoolExecutor(1)
    try:
        future = pool.submit(job)
        while True:
            try:
                return future.result(0.2)
            except TimeoutError:
                continue
    finally:
        pool.shutdown(wait=False)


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
        solution[self.order] = interruptibly(job) if self.work + 10 * system.nnz > _SMALL else job()
        return solution


def plan_elimination(matrix: csr_array) -> Elimination | None:
    """The cheaper of two orders, or None if both would take too much time or memory.

    One takes the strong components in turn, which suits graphs with few cycles; the other ignores direction.
    """
    plans: list[tuple[float, Array]] = []
    for connection in ("strong", "weak"):
        labels = csgraph.connected_components(matrix, connection=connection)[1]
        order, work, fill = _by_blocks(matrix, labels)
        if work <= _MAX_WORK and fill <= _MAX_FILL + 4 * matrix.nnz:
            plans.append((work, order))
        if work <= _CHEAP_WORK * matrix.nnz or not labels.any():
            break
    if not plans:
        return None
    work, order = min(plans, key=lambda plan: plan[0])
    return Elimination(matrix[order][:, order], order, work)


def _by_blocks(matrix: csr_array, labels: Array) -> tuple[Array, float, float]:
    """An order by label and then by breadth-first search, with bounds on its work and its fill."""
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
    indptr = np.append(links.indptr, len(indices)).astype(indices.dtype)
    rooted = csr_array((np.ones(len(indices)), indices, indptr), shape=(n + 1, n + 1))
    found = csgraph.breadth_first_order(rooted, n, return_predecessors=False)[:0:-1]
    return found[labels[found].argsort(kind="stable")]
