"""Brandes' algorithm from known distances, for weighted graphs.

An edge is *tight* for a source if it lies on a shortest path from it. The tight edges of a whole batch form
one acyclic graph on (node, source) states, which is taken in topological waves: forward to count paths,
backward to share out credit.
"""

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import distinct, entry_rows, row_entries
from ....core.types import Array
from ..distances import Distances
from ..sources import located
from .exact import exact_credits

_CHUNK_CELLS = 1 << 16
_SHARP = 1e-6  # a tie is trusted if its slack is below this share of the shortest edge


class TightSearch:
    """``weights`` says how many nodes each node stands for as a target."""

    def __init__(
        self, lengths: csr_array, component: Array, weights: Array, distances: Distances, on_edges: bool
    ) -> None:
        self.on_edges = on_edges
        self.lengths, self.component, self.weights, self.distances = lengths, component, weights, distances
        self.width, self.position = distances.width, distances.position
        self.tails, self.heads = self.position[entry_rows(lengths)], self.position[lengths.indices]
        self.node_at = self.position.argsort()
        self.slack = _rounding_slack(lengths)

    def credits(self, sources: Array, shares: Array) -> Array:
        """The credit of each node or entry, from sources weighted by ``shares``."""
        width, on_edges = sources.shape[1], self.on_edges
        distances = self.distances.from_sources(sources)
        unreached = distances >= self.distances.far
        distances = distances.astype(np.float64, copy=False)
        distances[unreached] = np.nan  # which is tight to nothing
        entries, columns = self._tight_edges(distances)
        tails, heads = self.tails.take(entries) * width + columns, self.heads.take(entries) * width + columns
        waiting = np.bincount(heads, minlength=distances.size)
        blurred = self._blurred_columns(distances, waiting)
        nodes, source_columns = located(np.where(blurred, -1, sources))
        starts = self.position[nodes] * width + source_columns
        waves = _waves(tails, heads, starts, waiting)
        earned = (
            shares.take(self.component[self.node_at], axis=0) * self.weights[self.node_at, None]
        ).ravel()
        behind = np.zeros(distances.size)
        credits = np.zeros(self.lengths.nnz if on_edges else 0)
        for (edges, wave_tails, wave_heads), share in zip(
            waves[::-1], _path_shares(waves, starts, distances.size)[::-1], strict=True
        ):
            share *= earned.take(wave_heads) + behind.take(wave_heads)
            np.add.at(behind, wave_tails, share)
            if on_edges:
                np.add.at(credits, entries.take(edges), share)
        if not on_edges:
            behind[starts] = 0.0
            credits = np.einsum("ij->i", behind.reshape(-1, width))[self.position]
        if (redo := blurred & (sources >= 0)).any():
            credits += exact_credits(self.lengths, self.weights, sources[redo], shares[redo], on_edges)
        return credits

    def _tight_edges(self, distances: Array) -> tuple[Array, Array]:
        width = distances.shape[1]
        limits = distances * (1 + self.slack) if self.slack else distances
        tight = np.empty((len(self.tails), width), dtype=bool)
        step = max(_CHUNK_CELLS // width, 1)
        for start in range(0, len(self.tails), step):
            chunk = slice(start, start + step)
            offers = distances.take(self.tails[chunk], axis=0)
            offers += self.lengths.data[chunk, None]
            np.less_equal(offers, limits.take(self.heads[chunk], axis=0), out=tight[chunk])
        cells = np.flatnonzero(tight)
        entries = cells // width
        return entries, cells - entries * width

    def _blurred_columns(self, distances: Array, n_tight: Array) -> Array:
        """Columns with a tie so far from the source that short edges are lost in the rounding."""
        horizon = _SHARP * self.lengths.data.min() / self.slack if self.slack else np.inf
        if not np.nanmax(distances) > horizon:
            return np.zeros(distances.shape[1], dtype=bool)
        return np.logical_or.reduce((distances > horizon) & (n_tight.reshape(distances.shape) > 1))


def _rounding_slack(lengths: csr_array) -> float:
    """The share by which rounding can part two equal path lengths: none if all sums are exact."""
    grain = np.ldexp(1.0, np.frexp(lengths.data.max() * lengths.shape[0])[1] - 53)
    if not np.fmod(lengths.data, grain).any():
        return 0.0
    return float(np.finfo(np.float64).eps * np.clip(lengths.shape[0], 8, 4096))


def _waves(tails: Array, heads: Array, starts: Array, waiting: Array) -> list[tuple[Array, Array, Array]]:
    """The edges, with their tails and heads, in waves that leave a state only after all that enter it."""
    edges = np.arange(len(tails), dtype=np.int32)
    by_tail = csr_array((heads, (tails.astype(np.int32), edges)), shape=(len(waiting), max(len(tails), 1)))
    slot = np.empty(len(waiting), dtype=np.int32)
    waves, ready = [], starts
    while len(ready):
        places, degrees = row_entries(by_tail.indptr, ready)
        reached = by_tail.data.take(places)
        waves.append((by_tail.indices.take(places), ready.repeat(degrees), reached))
        np.subtract.at(waiting, reached, 1)
        ready = distinct(reached.compress(waiting.take(reached) == 0), slot)
    return waves


def _path_shares(waves: list[tuple[Array, Array, Array]], starts: Array, n_states: int) -> list[Array]:
    """For each edge, the share of the shortest paths to its head that take it."""
    counts = np.zeros(n_states)
    counts[starts] = 1.0
    carried = []
    with np.errstate(over="ignore"):
        for _, tails, heads in waves:
            carried.append(counts.take(tails))
            np.add.at(counts, heads, carried[-1])
    if counts.max() < np.inf:
        return [paths / counts.take(heads) for paths, (_, _, heads) in zip(carried, waves, strict=True)]
    logarithms = np.full(n_states, -np.inf)
    logarithms[starts] = 0.0
    for _, tails, heads in waves:
        np.logaddexp2.at(logarithms, heads, logarithms[tails])
    return [np.exp2(logarithms[tails] - logarithms[heads]) for _, tails, heads in waves]
