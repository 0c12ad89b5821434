"""Sparse vectors of activation, so that a query pays only for the nodes it reaches."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ...core.arrays import read_only, run_starts, top_positions
from ...core.types import Array


class SparseVector(NamedTuple):
    """Amounts at distinct node positions, which are in rising order."""

    nodes: Array
    values: Array

    @classmethod
    def of(cls, vector: Array) -> SparseVector:
        """The entries of a whole vector that are not zero."""
        nodes = (vector != 0).nonzero()[0]
        return cls(nodes, vector[nodes])

    @property
    def size(self) -> int:
        """The number of nodes."""
        return len(self.nodes)

    def at(self, positions: Array, default: float = 0.0) -> Array:
        """The amount at each position."""
        if not self.size:
            return np.full(len(positions), default)
        places = self.nodes.searchsorted(positions)
        found = self.nodes.take(places, mode="clip") == positions
        return np.where(found, self.values.take(places, mode="clip"), default)

    def where(self, keep: Array) -> SparseVector:
        """The entries that a mask, or rising places, select."""
        return SparseVector(self.nodes[keep], self.values[keep])

    def times(self, factor: Any) -> SparseVector:
        """The amounts times one factor, or one for each entry."""
        return SparseVector(self.nodes, self.values * factor)

    def nonzero(self) -> SparseVector:
        """The vector without its zeros."""
        return self if self.values.all() else self.where(self.values != 0)

    def strongest(self, k: int) -> SparseVector:
        """The ``k`` largest entries; of equal ones, the first."""
        return self if self.size <= k else self.where(np.sort(top_positions(self.values, k)))

    def dense(self, n: int) -> Array:
        """The whole vector."""
        vector = np.zeros(n)
        vector[self.nodes] = self.values
        return vector


EMPTY = SparseVector(read_only(np.zeros(0, dtype=np.intp)), read_only(np.zeros(0)))


def ones_at(positions: Array) -> SparseVector:
    """One unit at each of the positions, however often it is listed."""
    nodes = distinct(positions)
    return SparseVector(nodes, np.ones(len(nodes)))


def distinct(positions: Array) -> Array:
    """The positions in rising order, each once."""
    positions = np.sort(positions)
    return positions[run_starts(positions)].astype(np.intp, copy=False)


def summed(positions: Array, amounts: Array, n: int) -> SparseVector:
    """The total at each position below ``n``. Amounts are added in the order given, on every route."""
    count = len(positions)
    if not count:
        return EMPTY
    if 4 * count > n:
        return SparseVector.of(np.bincount(positions, amounts, n))
    bits = count.bit_length()
    if int(n).bit_length() + bits < 63:
        # A plain sort of position and place, packed in one word, is several times quicker than argsort.
        packed = positions.astype(np.int64) << bits
        packed |= np.arange(count)
        packed.sort()
        order = packed & ((1 << bits) - 1)
    else:
        order = positions.argsort(kind="stable")
    positions = positions[order]
    first = run_starts(positions)
    totals = np.bincount(first.cumsum(), amounts[order])[1:]
    return SparseVector(positions[first].astype(np.intp, copy=False), totals).nonzero()


def added(one: SparseVector, other: SparseVector, n: int) -> SparseVector:
    """The sum of two vectors."""
    if not (one.size and other.size):
        return one if one.size else other
    return summed(np.concatenate([one.nodes, other.nodes]), np.concatenate([one.values, other.values]), n)


class BufferPool:
    """Zeroed vectors that queries borrow and give back, so that none of them allocates or clears n values.

    Each borrower has a vector to itself, also across threads. One that fails never gives its vector back.
    """

    def __init__(self, n: int) -> None:
        self._n = n
        self._free: list[Array] = []

    def borrow(self) -> Array:
        """A vector of zeros."""
        try:
            return self._free.pop()
        except IndexError:
            return np.zeros(self._n)

    def give_back(self, vector: Array, touched: Array) -> None:
        """Return a vector that is zero everywhere but at ``touched``."""
        vector[touched] = 0.0
        self._free.append(vector)


class Totals:
    """Running totals by node, with no cost for the nodes that have none."""

    def __init__(self, buffers: BufferPool, start: SparseVector = EMPTY) -> None:
        self._buffers, self.values = buffers, buffers.borrow()
        self._entered = [EMPTY.nodes]
        self.add(start)

    def add(self, vector: SparseVector) -> None:
        """Add amounts that are above zero."""
        before = self.values[vector.nodes]
        self._entered.append(vector.nodes[before == 0])
        self.values[vector.nodes] = before + vector.values

    def sparse(self) -> SparseVector:
        """The totals so far."""
        nodes = np.sort(np.concatenate(self._entered))
        return SparseVector(nodes, self.values[nodes])

    def close(self) -> SparseVector:
        """The final totals. Nothing can be added afterwards."""
        totals = self.sparse()
        self._buffers.give_back(self.__dict__.pop("values"), totals.nodes)
        return totals
