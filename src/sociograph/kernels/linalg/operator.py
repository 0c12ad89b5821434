"""A matrix known by its products, so that one set of solvers serves graphs in memory and on a cluster."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np
from scipy.sparse import csgraph, csr_array

from ...building.as_graph import as_graph
from ...core.arrays import keep_entries, row_bands, with_values, without_loops
from ...core.data.node_data import NodeData
from ...core.graph import Graph
from ...core.network import Value
from ...core.nodes import Nodes
from ...core.threads.batches import count_workers
from ...core.types import Array, Direction, GraphLike
from ..components import components, directed_components
from .direct import Elimination, plan_elimination

ORDINARY = 1e30  # sums of weights within this factor of 1 need no scaling
_ENTRIES_A_THREAD = 150_000  # with fewer, handing over a band costs more than it saves
WORTH_TRANSPOSING = 3 * _ENTRIES_A_THREAD  # entries from which threads repay it


class Operator(ABC):
    """A square matrix of strengths, ``n`` on a side."""

    n: int
    symmetric: bool

    @abstractmethod
    def multiply(self, vector: Array) -> Array:
        """The matrix times a vector, as a new array."""

    @abstractmethod
    def diagonal(self) -> Array:
        """The strength of each node's self-loop."""

    @abstractmethod
    def without_loops(self) -> Operator:
        """The matrix without its diagonal."""

    @abstractmethod
    def strong_components(self) -> Array:
        """Labels from 0, equal for nodes that can each reach the other."""

    @abstractmethod
    def within(self, labels: Array, inside: bool = True) -> Operator:
        """The matrix with only the entries whose row and column have the same label, or only the others."""

    @abstractmethod
    def transposed(self) -> Operator:
        """The matrix with every edge turned round."""

    def row_sums(self) -> Array:
        """The sum of each row."""
        return self.multiply(np.ones(self.n))

    def exponent(self) -> int:
        """The power of two to divide by so that products stay in range; 0 for ordinary weights."""
        with np.errstate(over="ignore"):
            largest = self.row_sums().max(initial=0.0)
        if largest == np.inf:
            return 1024  # the exponent at which floats end
        return 0 if 1 / ORDINARY < largest < ORDINARY else int(np.frexp(largest)[1])

    def scaled(self, exponent: int) -> Operator:
        """The matrix over ``2 ** exponent``, which changes no digit."""
        return _Scaled(self, exponent) if exponent else self

    def reached(self, sources: Array) -> Array:
        """A mask of the nodes to which repeated products carry anything from a mask of sources."""
        reached, frontier = sources.copy(), sources
        while frontier.any():
            frontier = (self.multiply(1.0 * frontier) > 0) & ~reached
            reached |= frontier
        return reached

    def elimination(self) -> Elimination | None:
        """A way to solve systems directly, if the matrix is in memory and has little fill."""
        return None


class _Scaled(Operator):
    """Half of the scaling comes before each product and half after, so that neither leaves the range."""

    def __init__(self, inner: Operator, exponent: int) -> None:
        self.n, self.symmetric, self._inner, self._exponent = inner.n, inner.symmetric, inner, exponent

    def multiply(self, vector: Array) -> Array:
        half = self._exponent // 2
        return np.ldexp(self._inner.multiply(np.ldexp(vector, -half)), half - self._exponent)

    def diagonal(self) -> Array:
        return np.ldexp(self._inner.diagonal(), -self._exponent)

    def without_loops(self) -> Operator:
        return _Scaled(self._inner.without_loops(), self._exponent)

    def strong_components(self) -> Array:
        return self._inner.strong_components()

    def within(self, labels: Array, inside: bool = True) -> Operator:
        return _Scaled(self._inner.within(labels, inside), self._exponent)

    def transposed(self) -> Operator:
        return _Scaled(self._inner.transposed(), self._exponent)


class RemoteGraph(ABC):
    """A graph whose edges are not in this process. Only what works through an ``Operator`` takes one."""

    is_remote = True
    nodes: Nodes
    node_data: NodeData
    n_nodes: int
    directed: bool
    weighted: bool

    @abstractmethod
    def operator(self, direction: Direction, weighted: bool) -> Operator:
        """The matrix that ``Graph.matrix`` would give."""

    @abstractmethod
    def largest_weight(self, direction: Direction) -> float:
        """The largest entry of that matrix, or 0."""

    @abstractmethod
    def cached(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """As ``Graph.cached``."""


class MatrixOperator(Operator):
    """A matrix in memory. Threads take bands of rows, which changes no digit of a product."""

    def __init__(self, matrix: csr_array, symmetric: bool, workers: int | None = None) -> None:
        self.matrix, self.n, self.symmetric, self._workers = matrix, matrix.shape[0], symmetric, workers
        n_bands = max(min(count_workers(workers), matrix.nnz // _ENTRIES_A_THREAD), 1)
        self._bands = [band for _, band in row_bands(matrix, n_bands)]
        self._pool = ThreadPoolExecutor(n_bands - 1) if n_bands > 1 else None  # ends when we are collected

    def multiply(self, vector: Array) -> Array:
        if self._pool is None:
            return self._bands[0] @ vector
        others = [self._pool.submit(band.__matmul__, vector) for band in self._bands[1:]]
        return np.concatenate([self._bands[0] @ vector, *(other.result() for other in others)])

    def diagonal(self) -> Array:
        return self.matrix.diagonal()

    def without_loops(self) -> Operator:
        return MatrixOperator(without_loops(self.matrix), self.symmetric, self._workers)

    def strong_components(self) -> Array:
        if self.symmetric:
            return components(self.matrix)
        return directed_components(self.matrix, "strong")

    def within(self, labels: Array, inside: bool = True) -> Operator:
        same = labels.repeat(np.diff(self.matrix.indptr)) == labels.take(self.matrix.indices)
        return MatrixOperator(keep_entries(self.matrix, same == inside), self.symmetric, self._workers)

    def transposed(self) -> Operator:
        if self.symmetric or self.n < 2:
            return self
        if self.matrix.nnz < WORTH_TRANSPOSING:
            return _Transposed(self.matrix, self._workers)
        return MatrixOperator(self.matrix.T.tocsr(), False, self._workers)

    def scaled(self, exponent: int) -> Operator:
        if not exponent:
            return self
        values = np.ldexp(self.matrix.data, -exponent)
        return MatrixOperator(with_values(self.matrix, values), self.symmetric, self._workers)

    def reached(self, sources: Array) -> Array:
        steps = with_values(self.matrix, np.ones(self.matrix.nnz)).T
        return np.isfinite(csgraph.dijkstra(steps, indices=np.flatnonzero(sources), min_only=True))

    def elimination(self) -> Elimination | None:
        return plan_elimination(self.matrix)

    def among(self, nodes: Array) -> MatrixOperator:
        """The rows and columns of some nodes."""
        return MatrixOperator(self.matrix[nodes][:, nodes], self.symmetric, self._workers)


class _Transposed(MatrixOperator):
    """The transpose of a matrix, multiplied from a list of its entries.

    That needs no sorting, and has no ends of rows for the processor to mispredict, but takes only one thread.
    """

    def __init__(self, matrix: csr_array, workers: int | None) -> None:
        self.n, self.symmetric, self._workers = matrix.shape[0], False, workers
        self._bands, self._pool = [matrix.T.tocoo(copy=False)], None

    @cached_property
    def matrix(self) -> csr_array:
        return self._bands[0].tocsr()


def as_operable(graph: GraphLike) -> Graph | RemoteGraph:
    """As ``as_graph``, for a function that needs only products with the matrix."""
    return graph if isinstance(graph, RemoteGraph) else as_graph(graph)


def operator_of(
    graph: Graph | RemoteGraph, direction: Direction, weighted: bool, workers: int | None = None
) -> Operator:
    """The operator whose product gives each node the sum over its neighbours in a direction."""
    if isinstance(graph, RemoteGraph):
        return graph.operator(direction, weighted)
    return MatrixOperator(
        graph.matrix(direction, weighted), not graph.directed or direction == "both", workers
    )
