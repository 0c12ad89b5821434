"""Brandes' algorithm on long, thin graphs, where each stage of a search would hold only a few edges.

With the nodes in order of their distance from the source, the tight edges form a triangular matrix A with a
narrow band. The path counts solve (I - A') x = source, and the credit for each path that arrives at a node
solves (I - A) y = targets / x. BLAS does both in one pass each, however long the graph is.
"""

from functools import cached_property

import numpy as np
from scipy.linalg.blas import dtbsv
from scipy.sparse import csr_array

from ....core.threads.stopping import checkpoint
from ....core.types import Array
from ..distances import hop_type, plan_distances, search_depth
from .shortcuts import ShortcutSearch, find_shortcuts
from .unweighted import MOST_PATHS
from .weighted import TightSearch

_SHORTCUT_SOURCES = 512  # fewer do not pay for finding shortcuts, or for trying in vain
_LEAST_DEPTH = 512  # hops; the stages of a shorter graph cost less than taking the sources one by one
_THIN = 16  # nodes at each distance, above which the band is mostly zeros
_WIDEST_BAND = 8 * _THIN  # a search runs both ways along the graph, and an edge spans up to two levels


class BandSearch(TightSearch):
    """Takes one source at a time, and leaves those that no band suits to the search in stages."""

    def credits(self, sources: Array, shares: Array, squares: Array | None = None) -> Array:
        distances = np.ascontiguousarray(self.distances.from_sources(sources).T)
        component, weights = self.component[self.node_at], self.weights[self.node_at]
        sums, squared = np.zeros((2, len(self.tails) if self.on_edges else len(weights)))
        left = []
        for column, row in enumerate(distances):
            checkpoint()
            found = self._from_source(row, shares[:, column].take(component) * weights)
            if found is None:
                left.append(column)
            else:
                sums += found
                squared += found**2
        places = slice(None) if self.on_edges else self.position
        if squares is not None:
            squares += squared[places]
        return sums[places] + (super().credits(sources[:, left], shares[:, left], squares) if left else 0.0)

    @cached_property
    def counts_hops(self) -> bool:
        return bool((self.lengths.data == 1).all())

    def _from_source(self, distances: Array, earned: Array) -> Array | None:
        """The credit of each entry or row; None if the band is wide, counts overflow or ties are blurred."""
        n, reached = len(distances), distances < self.distances.far
        keys = distances
        if self.counts_hops:  # NumPy sorts integers of 16 bits in linear time
            beyond = int(distances.max(where=reached, initial=0)) + 1
            keys = np.minimum(distances, beyond).astype(np.min_scalar_type(beyond))
        order = keys.argsort(kind="stable")[: np.count_nonzero(reached)]
        distances = np.where(reached, distances, np.float64("nan"))
        if len(order) < 2:
            return np.zeros(len(self.tails) if self.on_edges else n)
        limits = distances * (1 + self.slack[:, 0])
        entries = np.flatnonzero(distances.take(self.tails) + self.lengths.data <= limits.take(self.heads))
        tails, heads = self.tails.take(entries), self.heads.take(entries)
        if (
            self.slack.any()
            and self.blurred_columns(
                distances[:, None], np.bincount(heads, minlength=n), entries, heads
            ).any()
        ):
            return None
        rank = np.empty(n, dtype=np.intp)
        rank[order] = np.arange(len(order))
        first, second = rank.take(tails), rank.take(heads)
        spans = second - first
        width = int(spans.max(initial=1))
        if width > _WIDEST_BAND or spans.min(initial=1) < 1:
            return None
        band = np.zeros((len(order), width + 1))
        band.ravel()[first * width + second] = -1.0
        counts = dtbsv(width, band.T, distances.take(order) == 0, lower=1, diag=1)
        if not counts.max() < MOST_PATHS:
            return None
        per_path = dtbsv(width, band.T, earned.take(order) / counts, lower=1, trans=1, diag=1)
        flows = counts.take(first) * per_path.take(second)
        if self.on_edges:
            return np.bincount(entries, flows, len(self.tails))
        return np.bincount(tails, flows, n) * (distances > 0)


def tight_search(
    lengths: csr_array, directed: bool, component: Array, weights: Array, n_sources: int, on_edges: bool
) -> TightSearch:
    """The search that suits the shape of the graph, for so many sources in a component."""
    connected = not component.any()
    if n_sources >= _SHORTCUT_SOURCES and (shortcuts := find_shortcuts(lengths)) is not None:
        dtype = hop_type(int(lengths.data.max()) * lengths.shape[0])
        distances = plan_distances(lengths, n_sources, connected, dtype)
        return ShortcutSearch(lengths, component, weights, distances, on_edges, shortcuts)
    search = BandSearch if is_thin(lengths, directed) else TightSearch
    return search(lengths, component, weights, plan_distances(lengths, n_sources, connected), on_edges)


def is_thin(lengths: csr_array, directed: bool) -> bool:
    """Whether the graph is long, with few nodes at each distance from a source."""
    least_depth = max(_LEAST_DEPTH, lengths.shape[0] / _THIN)
    return lengths.shape[0] > least_depth and search_depth(lengths, directed) > least_depth
