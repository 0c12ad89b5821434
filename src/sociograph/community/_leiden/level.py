"""One level of a graph that is being coarsened."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from ...core.arrays import entry_rows, keep_entries, row_bands, with_values
from ...core.threads.batches import Map, in_turn
from ...core.types import Array
from ...kernels.coarsening import members_of, merged_columns
from ...kernels.votes import Votes, neighbor_votes
from .limits import Limits

BATCH_ENTRIES = 120_000  # at most, to stay in cache; with under half, threads only wait for each other
MOST_BATCHES = 8  # at the same moment
_LARGE_GROUPS = 10  # from this mean size, most links lie inside groups, and it pays to drop them first
_PLAIN_ENTRIES = 3000  # below this, a Python loop beats the overhead of NumPy's calls
_NODE_ENTRIES = 10  # what a node costs in that loop


@dataclass(frozen=True)
class Level:
    """Joining two groups gains the weight of the links between them less ``expected`` of their masses.

    ``links`` is symmetric and has no diagonal. A mass is a strength, scaled for the resolution. On a
    directed graph it is the complex number out + i in, so that one product serves both kinds of graph.
    With layers or negative ties it is a row of such numbers, one for each layer and sign.
    """

    links: csr_array
    mass: Array
    signed: bool = False
    limits: Limits | None = None
    inertia: float = (
        0.0  # a node moves only for a gain of more than this share of its weight to its community
    )

    @property
    def n(self) -> int:
        return len(self.mass)

    @property
    def is_small(self) -> bool:
        return self.links.nnz + _NODE_ENTRIES * np.count_nonzero(self.degrees) < _PLAIN_ENTRIES

    @cached_property
    def degrees(self) -> Array:
        return np.diff(self.links.indptr).astype(np.intp)

    @cached_property
    def is_unit(self) -> bool:
        """Whether all weights are 1, so that counting can replace adding."""
        return bool((self.links.data == 1).all())

    @cached_property
    def weight(self) -> float:
        """The absolute weight of the links, counted from both ends."""
        return float((np.abs(self.links.data) if self.signed else self.links.data).sum())

    def totals(self, labels: Array, n_labels: int) -> Array:
        """The mass of each label."""
        return totals_of(self.mass, labels, n_labels)

    def score(self, labels: Array) -> float:
        """The objective but for a constant; for modularity, times ``weight``."""
        totals = self.totals(labels, labels.max() + 1)
        return float(self.loyalties(labels, in_turn).sum() / 2 - expected(totals, totals).sum())

    def votes(self, nodes: Array, labels: Array, n_labels: int) -> Votes:
        """The weight of the links of some nodes to each label."""
        return neighbor_votes(self.links, nodes, self.degrees.take(nodes), labels, n_labels, not self.is_unit)

    def loyalties(self, labels: Array, each: Map) -> Array:
        """For each node, the weight of its links to its own label less that of its other links."""
        ones = np.ones(self.n)

        def of_band(band: csr_array, same: Array) -> Array:
            return with_values(band, band.data * (2 * same.view(np.int8) - 1)) @ ones

        return np.concatenate(self._by_bands(of_band, labels, each))

    def margins(self, labels: Array | None, each: Map) -> Array:
        """At least by how much each node's own community beats the next best."""
        if labels is None or self.signed:
            return np.where(self.degrees > 0, -1e300, 0.0)
        # At worst, all links that leave a node's community lead to one other of no mass.
        others = self.totals(labels, labels.max() + 1).take(labels, axis=0) - self.mass
        return (self.loyalties(labels, each) - expected(self.mass, others)) * (self.degrees > 0)

    def hosts(self, groups: Array | None = None) -> tuple[Array, int] | None:
        """Labels that join each leaf to its neighbour, and their number, if that saves many nodes.

        A leaf belongs there if its link outweighs chance even for a community of all nodes of its group.
        """
        leaves = np.flatnonzero(self.degrees == 1)
        if self.signed or self.mass.ndim > 1 or self.limits or self.is_small or len(leaves) < self.n / 4:
            return None
        entries = self.links.indptr.take(leaves)
        whole = self.mass.sum() if groups is None else self.totals(groups, groups.max() + 1)[groups[leaves]]
        neighbors = self.links.indices.take(entries)
        bound = self.links.data.take(entries) > (1 - 1e-9) * expected(self.mass.take(leaves), whole)
        bound &= (self.degrees.take(neighbors) > 1) | (neighbors < leaves)
        hosts = np.arange(self.n)
        hosts[leaves[bound]] = neighbors[bound]
        return compact(hosts) if bound.any() else None

    def inside(self, labels: Array, each: Map) -> Level:
        """The level with only the links whose ends have one label."""
        return Level(_stacked(self._by_bands(keep_entries, labels, each)), self.mass, self.signed)

    def coarsened(self, labels: Array, n_labels: int, each: Map) -> Level:
        """The level with one node for each label."""
        narrow = labels.astype(self.links.indices.dtype)

        def crossing(band: csr_array, same: Array) -> csr_array:
            return merged_columns(keep_entries(band, ~same), narrow, n_labels)

        def added_up(part: tuple[slice, csr_array]) -> csr_array:
            band = part[1] @ links
            return keep_entries(band, entry_rows(band) + part[0].start != band.indices)

        if n_labels * _LARGE_GROUPS < self.n:
            links = _stacked(self._by_bands(crossing, labels, each))
        else:
            links = merged_columns(self.links, narrow, n_labels)
        return Level(
            _stacked(each(added_up, row_bands(members_of(narrow, n_labels), len(self._bands)))),
            self.totals(labels, n_labels),
            self.signed,
            self.limits and self.limits.coarsened(labels, n_labels),
            self.inertia,
        )

    @cached_property
    def _bands(self) -> list[tuple[slice, csr_array]]:
        return row_bands(self.links, batch_count(self.links.nnz))

    def _by_bands(self, function: Callable[[csr_array, Array], Any], labels: Array, each: Map) -> list[Any]:
        """A function of each band of rows, and of a mask of its entries whose ends have one label."""
        labels, degrees = labels.astype(self.links.indices.dtype), self.degrees

        def on_band(part: tuple[slice, csr_array]) -> Any:
            rows, band = part
            return function(band, labels[rows].repeat(degrees[rows]) == labels.take(band.indices))

        return each(on_band, self._bands)


def batch_count(n_entries: int) -> int:
    """Into how many batches to split work, whatever the threads, so that no result depends on them."""
    return min(1 << (2 * n_entries // BATCH_ENTRIES).bit_length() >> 1, MOST_BATCHES) or 1


def _stacked(bands: list[csr_array]) -> csr_array:
    return bands[0] if len(bands) == 1 else vstack(bands, format="csr")


def expected(a: Any, b: Any) -> Any:
    """The weight that chance would put between groups of these masses."""
    product = a * b
    if product.dtype.kind != "c":
        return product
    return product.imag if product.ndim == 1 else np.einsum("ij->i", product.imag)


def as_complex(masses: Array) -> Array:
    """Masses whose product has ``expected`` as its imaginary part, on either kind of graph."""
    return masses if masses.dtype.kind == "c" else masses * np.sqrt(1j)


def totals_of(masses: Array, labels: Array, n_labels: int) -> Array:
    """The sum of the masses of each label."""
    totals = np.zeros((n_labels, *masses.shape[1:]), dtype=masses.dtype)
    np.add.at(totals, labels, masses)
    return totals


def compact(labels: Array) -> tuple[Array, int]:
    """The labels renumbered from 0 without gaps, and how many there are."""
    used = np.zeros(labels.max(initial=0) + 1, dtype=bool)
    used[labels] = True
    number = used.cumsum()
    return number.take(labels) - 1, int(number[-1])
