"""The matrix that activation flows through, and what is worked out about it once for each graph."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cached_property
from typing import Any, get_args

import numpy as np
from scipy.sparse import csr_array

from ...core.arguments.options import check_choice
from ...core.arrays import ranges, row_entries, row_search, with_values
from ...core.graph import Graph
from ...core.types import Array, Direction
from .sparse_vectors import BufferPool, SparseVector, summed

# Picking out an edge costs about as much as this many edges do in a product with the whole matrix.
GATHER_COST = 8


class Links(ABC):
    """A matrix W known only by its row sums and its product with a vector. It may live anywhere."""

    def __init__(self, strengths: Array) -> None:
        self.strengths = strengths  # the out-strength of each node
        self.n = len(strengths)
        self.buffers = BufferPool(self.n)

    @abstractmethod
    def product(self, dense: Array) -> Array:
        """``dense @ W``: the one operation on the whole graph that the rules need."""

    def carry(self, vector: SparseVector) -> SparseVector:
        """``vector @ W``."""
        return SparseVector.of(self.product(vector.dense(self.n)))


class MatrixLinks(Links):
    """A matrix in memory, whose rows can be picked out. ``strengths`` are those before any division."""

    def __init__(self, matrix: csr_array, strengths: Array) -> None:
        super().__init__(strengths)
        self.matrix, self._transposed = matrix, matrix.T
        self.starts = matrix.indptr[:-1].astype(np.intp)
        self.degrees = np.diff(matrix.indptr).astype(np.intp)

    def __reduce__(self) -> tuple[Any, ...]:
        return MatrixLinks, (self.matrix, self.strengths)

    def product(self, dense: Array) -> Array:
        return self._transposed @ dense

    def carry(self, vector: SparseVector) -> SparseVector:
        counts = self.degrees[vector.nodes]
        if self.is_large(counts):
            return super().carry(vector)
        return summed(*self.along(vector, counts)[1:], self.n)

    def is_large(self, counts: Array) -> bool:
        """Whether rows with these numbers of entries are better served by ``product``."""
        return GATHER_COST * int(counts.sum()) > len(self.matrix.data) + 2 * self.n

    def along(self, vector: SparseVector, counts: Array) -> tuple[Array, Array, Array]:
        """Each edge out of the vector's nodes: its entry, its far end and the amount it carries."""
        entries = ranges(self.starts[vector.nodes], counts)
        amounts = vector.values.repeat(counts)
        amounts *= self.matrix.data[entries]
        return entries, self.matrix.indices[entries], amounts

    def neighbors(self, nodes: Array) -> Array:
        """The far end of each edge out of some nodes."""
        return self.matrix.indices[ranges(self.starts[nodes], self.degrees[nodes])]

    def into(self, nodes: Array) -> tuple[Array, Array, Array]:
        """Each edge into some nodes: its entry and its near end; and how many each node has."""
        places, counts = row_entries(self._incoming.indptr, nodes)
        return self._incoming.data[places], self._incoming.indices[places], counts

    def entries(self, sources: Array, targets: Array) -> Array:
        """The entry of each edge, or -1 where there is none."""
        if not self.matrix.nnz:
            return np.full(len(sources), -1)
        places, found = row_search(self.matrix, sources, targets)
        return np.where(found, places, -1)

    @cached_property
    def in_degrees(self) -> Array:
        """The number of edges into each node."""
        return np.bincount(self.matrix.indices, minlength=self.n)

    @cached_property
    def _incoming(self) -> csr_array:
        return with_values(self.matrix, np.arange(self.matrix.nnz, dtype=self.matrix.indptr.dtype)).T.tocsr()


def links_of(graph: Graph, direction: Direction, weighted: bool, *, shares: bool) -> MatrixLinks:
    """A graph's weights, or with ``shares`` each weight as a share of its node's out-strength."""
    check_choice("direction", direction, get_args(Direction))
    direction, weighted = direction if graph.directed else "out", bool(weighted) and graph.weighted

    def build() -> MatrixLinks:
        walked = summable(graph, direction) if shares or not weighted else graph
        matrix = walked.matrix(direction, weighted)
        unit = 2.0 if weighted and walked is not graph else 1.0
        with np.errstate(over="ignore"):
            return MatrixLinks(
                row_shares(matrix) if shares else matrix, matrix @ np.full(graph.n_nodes, unit)
            )

    return graph.cached(("activation links", direction, weighted, shares), build)


def summable(graph: Graph, direction: Direction) -> Graph:
    """The graph; or, where opposite edges could add up to infinity, one with half its weights."""

    def halved() -> Graph | None:
        if graph.adjacency.data.max(initial=0.0) <= np.finfo(np.float64).max / 2:
            return None
        if (edges := graph.edge_table()).is_length:  # of two lengths the least is kept
            return None
        halves = np.maximum(edges.strengths() / 2, np.finfo(np.float64).smallest_subnormal)
        return Graph(graph.nodes, replace(edges, values=halves), True, dict(graph.node_data))

    other = graph.cached("halved", halved) if graph.directed and direction == "both" else None
    return graph if other is None else other


def row_shares(matrix: csr_array) -> csr_array:
    """Each entry over its row's sum."""
    counts = np.diff(matrix.indptr)
    starts, counts = matrix.indptr[:-1][counts > 0], counts[counts > 0]
    # Dividing by the row's largest entry first keeps the sum finite at any scale.
    shares = matrix.data / np.maximum.reduceat(matrix.data, starts).repeat(counts)
    shares /= np.add.reduceat(shares, starts).repeat(counts)
    return with_values(matrix, shares)
