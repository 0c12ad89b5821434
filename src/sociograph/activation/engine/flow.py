"""The propagation kernel: one step of activation along the edges, under a query's multipliers.

An edge i -> j carries ``sending[i] * W[i, j] * crossing[entry] * receiving[j]`` of what i sends. Each
multiplier is looked up only where activation is, so that a query never copies the matrix.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np
from scipy.sparse import csr_array

from ...building.as_graph import needs_memory
from ...core.arrays import ranges, row_entries, with_values
from ...core.types import Array
from .links import Links, MatrixLinks
from .sparse_vectors import SparseVector, Totals, ones_at, summed


class Factor(Protocol):
    """A multiplier for each node or entry. An array is one."""

    def __getitem__(self, positions: Array, /) -> Any: ...


@dataclass(frozen=True)
class Listed:
    """Multipliers for a few positions, and one for all others."""

    listed: SparseVector
    others: float

    def __getitem__(self, positions: Array) -> Array:
        return self.listed.at(positions, self.others)


@dataclass(frozen=True)
class ByType:
    """A multiplier for each type of node."""

    codes: Array
    multipliers: Array

    def __getitem__(self, positions: Array) -> Array:
        return self.multipliers[self.codes[positions]]


@dataclass(frozen=True)
class ByEdgeType:
    """A multiplier for each type of edge. Row e of ``mixture`` has the share of each type in entry e."""

    mixture: csr_array
    multipliers: Array

    def __getitem__(self, entries: Array) -> Array:
        if len(self.mixture.data) == self.mixture.shape[0]:
            return self.multipliers[self.mixture.indices[entries]]
        parts, counts = row_entries(self.mixture.indptr, entries)
        weighted = self.mixture.data[parts] * self.multipliers[self.mixture.indices[parts]]
        return np.add.reduceat(weighted, counts.cumsum() - counts)


@dataclass(frozen=True)
class AtMost:
    """One where a count is within a limit, and zero where it is above."""

    counts: Array
    limit: int

    def __getitem__(self, positions: Array) -> Array:
        return self.counts[positions] <= self.limit


@dataclass(frozen=True)
class Power:
    """Each node's out-strength to a power. A node without edges sends nothing, whatever it is given."""

    strengths: Array
    exponent: float

    def __getitem__(self, positions: Array) -> Array:
        strengths = self.strengths[positions]
        return np.where(strengths > 0, strengths, 1.0) ** self.exponent


@dataclass(frozen=True)
class Flow:
    """A matrix and the multipliers of one query."""

    links: Links
    sending: tuple[Factor, ...] = ()
    crossing: tuple[Factor, ...] = ()
    receiving: tuple[Factor, ...] = ()
    relaying: tuple[Factor, ...] = ()  # zero for a node that may send only if it is a source
    max_hops: int | None = None
    conserves: bool = False  # whether it is certain that no more arrives than was sent
    sources: SparseVector | None = None

    @property
    def rows(self) -> MatrixLinks:
        """The links, for work on single edges."""
        if not isinstance(self.links, MatrixLinks):
            raise needs_memory("Following single edges")
        return self.links

    @property
    def type_weights(self) -> Array | None:
        """The multiplier on each edge type, if the query has any."""
        return next((factor.multipliers for factor in self.crossing if isinstance(factor, ByEdgeType)), None)

    def starting_at(self, sources: Array, steps: int | None = None) -> Flow:
        """The flow with the constraints that depend on the sources, for a run of at most ``steps``."""
        if not self.relaying and self.max_hops is None:
            return self
        flow = replace(self, sources=ones_at(sources))
        if self.max_hops is None or (steps is not None and steps <= self.max_hops):
            return flow
        within = Listed(flow.reach(sources, self.max_hops), 0.0)
        return replace(flow, receiving=(*self.receiving, within))

    def send(self, vector: SparseVector) -> SparseVector:
        """What arrives where, when each node of the vector sends its amount."""
        if self.sending or self.relaying:
            vector = vector.times(self._leaving(vector.nodes)).nonzero()
        if self.crossing:
            counts = self.rows.degrees[vector.nodes]
            entries = ranges(self.rows.starts[vector.nodes], counts)
            amounts = vector.values.repeat(counts) * self._weights(entries)
            arrived = summed(self.rows.matrix.indices[entries], amounts, self.links.n)
        else:
            arrived = self.links.carry(vector)
        return arrived.times(_product(self.receiving, arrived.nodes)).nonzero() if self.receiving else arrived

    def stacked(self) -> Callable[[csr_array], csr_array]:
        """``send`` for one vector a row, with the same rounding. No constraint may depend on the sources."""
        matrix = self.rows.matrix
        if self.crossing:
            matrix = with_values(matrix, self._weights(np.arange(matrix.nnz)))

        def send(vectors: csr_array) -> csr_array:
            arrived = with_values(vectors, vectors.data * _product(self.sending, vectors.indices)) @ matrix
            if self.receiving:
                arrived.data *= _product(self.receiving, arrived.indices)
            return arrived

        return send

    def carried(self) -> csr_array:
        """What each edge carries of a unit that is sent. No constraint may depend on the sources."""
        matrix, leaving = self.rows.matrix, _product(self.sending, np.arange(self.links.n))
        shares = np.broadcast_to(leaving, self.links.n).repeat(self.rows.degrees)
        shares *= self._weights(np.arange(matrix.nnz)) if self.crossing else matrix.data
        if self.receiving:
            shares *= _product(self.receiving, np.arange(self.links.n)).take(matrix.indices)
        return with_values(matrix, shares)

    def out_of(self, vector: SparseVector) -> tuple[Array, Array, Array]:
        """``send`` before the sum: the two ends of each edge that carries something, and the amount."""
        counts = self.rows.degrees[vector.nodes]
        entries, targets, amounts = self.rows.along(vector.times(self._leaving(vector.nodes)), counts)
        amounts *= _product(self.crossing, entries) * _product(self.receiving, targets)
        used = amounts != 0
        return vector.nodes.repeat(counts)[used], targets[used], amounts[used]

    def into(self, nodes: Array) -> tuple[Array, Array, Array]:
        """Each edge into some nodes: the place in ``nodes``, the sender, and what arrives of each unit."""
        entries, senders, counts = self.rows.into(nodes)
        places = np.arange(len(nodes)).repeat(counts)
        shares = self.rows.matrix.data[entries]
        if self.sending or self.relaying or self.crossing:
            shares *= self._leaving(senders) * _product(self.crossing, entries)
        if self.receiving:
            shares *= _product(self.receiving, nodes)[places]
        return places, senders, shares

    def relays(self, nodes: Array) -> Any:
        """Whether the constraints let each node send."""
        if not self.relaying:
            return True
        assert self.sources is not None
        return _product(self.relaying, nodes) + self.sources.at(nodes) > 0

    def reach(self, sources: Array, hops: int) -> SparseVector:
        """A one at every node that activation can get to within some steps."""
        frontier = ones_at(sources)
        seen = Totals(self.links.buffers, frontier)
        for _ in range(hops):
            arrived = self.send(frontier).nodes
            frontier = ones_at(arrived[seen.values[arrived] == 0])
            if not frontier.size:
                break
            seen.add(frontier)
        return seen.close()

    def _weights(self, entries: Array) -> Array:
        return self.rows.matrix.data[entries] * _product(self.crossing, entries)

    def _leaving(self, nodes: Array) -> Any:
        return _product(self.sending, nodes) * self.relays(nodes)


def _product(factors: tuple[Factor, ...], positions: Array) -> Any:
    product = 1.0
    for factor in factors:
        product = product * factor[positions]
    return product
