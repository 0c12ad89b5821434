"""Distances from a batch of sources to all nodes, as a matrix with a row a node and a column a source.

``Sweeps`` relaxes whole rows at a time, so that NumPy works along the sources. It climbs from the sources
through the eliminated nodes, settles the core, and comes down again, as PHAST does (Delling et al., 2011).
``Dijkstra`` serves where the preparation would not pay.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csgraph, csr_array

from ...core.arrays import entry_rows, keep_entries, run_starts
from ...core.threads.stopping import checkpoint
from ...core.types import Array
from .elimination import Round, eliminate
from .padded_rows import Gatherer, Tile, by_falling_degree, inverse, tiles
from .single_source import dijkstra_cost, distances_from, is_large
from .sources import SMALL, located
from .trees import depths

_FEW_SOURCES = 48  # are searched in less time than an elimination takes
_THOROUGH_BYTES = 8000  # of distances to one node, from which a better elimination pays
_TABLE_NODES = 2560  # the largest core whose distances are all kept, in 50 MB
_BATCH_BYTES = 1 << 23  # of distances in a batch, to stay near the cache
_PRUNING_HUBS = 24  # each costs a search, and later ones find few more edges to drop
_PROBES = 3  # random starts, of which one is likely to lie far from the end of a long graph


class Distances(ABC):
    """``position`` gives each node's row. ``far`` marks a node that is not reached."""

    position: Array
    width: int  # columns in a batch
    cost: float  # roughly the nanoseconds for each source
    far: Any = np.inf
    max_steps: int | None = None  # beyond which ``power_sums`` counts nothing

    @abstractmethod
    def from_sources(self, sources: Array) -> Array:
        """The distances from a table of sources, which has a row for each component."""

    def power_sums(self, sources: Array, powers: Sequence[int]) -> Array:
        """For each power, each node's sum of that power of its distances from the sources that reach it."""
        distances = self._from_others(sources)
        sums = np.empty((len(powers), len(distances)))
        step = max((1 << 17) // distances.shape[1], 1)  # rows that stay in the cache
        for start in range(0, len(distances), step):
            chunk = distances[start : start + step]
            reached = chunk < (self.far if self.max_steps is None else self.max_steps + 1)
            for total, power in zip(sums, powers, strict=True):
                total[start : start + step] = _row_power_sums(chunk, reached, power)
        return sums[:, self.position]

    def farthest(self, sources: Array, extra: Array, component: Array) -> Array:
        """Each node's greatest distance from another source, plus that source's ``extra``; -inf if none."""
        distances = self._from_others(sources)
        rows = component[inverse(self.position)] if len(sources) > 1 else 0
        if extra[sources].any():
            distances = np.where(distances < self.far, distances + extra[sources][rows], 0.0)
        else:  # in the narrow type
            np.putmask(distances, distances >= self.far, 0)
        farthest = distances.max(axis=1)[self.position]
        return np.where(farthest > 0, farthest, -np.inf).astype(np.float64)

    def _from_others(self, sources: Array) -> Array:
        distances = self.from_sources(sources)
        nodes, columns = located(sources)
        distances[self.position[nodes], columns] = self.far
        return distances


def _row_power_sums(distances: Array, reached: Array, power: int) -> Array:
    if power == 0:
        return np.einsum("ij->i", reached.astype(np.uint16))
    if power < 0:
        terms = np.divide(reached, distances, dtype=np.float64)
    elif distances.dtype.kind == "f":
        terms = np.where(reached, distances, np.float64(0))
    else:
        terms = (distances * reached).astype(np.float64)
    return np.einsum("ij->i", terms) if abs(power) == 1 else np.einsum("ij,ij->i", terms, terms)


class Dijkstra(Distances):
    """One source after another."""

    def __init__(self, lengths: csr_array) -> None:
        n = lengths.shape[0]
        self.lengths, self.position = lengths, np.arange(n)
        self.cost = dijkstra_cost(lengths)
        # SciPy's search of a batch cannot be interrupted, so it takes at most a tenth of a second.
        self.width = int(np.clip(min(1e8 // self.cost, _BATCH_BYTES // (8 * n)), 1, 512))

    def from_sources(self, sources: Array) -> Array:
        if len(sources) == 1 and not is_large(self.lengths):
            return np.ascontiguousarray(csgraph.dijkstra(self.lengths, indices=sources[0]).T)
        return np.column_stack([distances_from(self.lengths, nodes[nodes >= 0]) for nodes in sources.T])


class Sweeps(Distances):
    """Rows are ordered with the core first, then the rounds of elimination from last to first."""

    def __init__(self, lengths: csr_array, n_sources: int, connected: bool, dtype: Any) -> None:
        n = lengths.shape[0]
        self.dtype, self.far = dtype, 2**15 - 1 if dtype == np.uint16 else np.inf
        size = np.dtype(self.dtype).itemsize
        # Whole cache lines: at least two, as each fetch has its overhead.
        row_bytes = int(np.clip(_BATCH_BYTES // n, 128, 1024)) // 64 * 64
        self.width = min(row_bytes // size, n_sources)
        # A table of the core pays only if the core is a small part of the graph, and of the sources.
        table_nodes = min(n // 8, n_sources // 4, _TABLE_NODES) if connected else 0
        rounds, core_nodes, core = eliminate(
            lengths, table_nodes, self.far, n_sources * size > _THOROUGH_BYTES
        )
        incoming = core.T.tocsr()
        core_order = by_falling_degree(incoming)
        orders = [by_falling_degree(removed.incoming) for removed in rounds[::-1]]
        outside = [removed.nodes[order] for removed, order in zip(rounds[::-1], orders, strict=True)]
        self.position = inverse(np.concatenate([core_nodes[core_order], *outside]))
        self.n_core = first = len(core_nodes)
        self.core = tiles(incoming, core_order, self.position[core_nodes], row_bytes, self.dtype)
        self.descent: list[Tile] = []
        for removed, order in zip(rounds[::-1], orders, strict=True):
            self.descent += tiles(removed.incoming, order, self.position, row_bytes, self.dtype, first)
            first += len(order)
        self.ascent = [self._upward_edges(removed) for removed in rounds]
        self.table = None
        if 0 < self.n_core <= table_nodes:
            self.table = self._core_table(core, core_order)
            core_work = 50.0 * self.n_core  # some tens of rows of the table for each source
        else:
            # A sweep settles more than one hop.
            core_work = 0.6 * search_depth(core, directed=True, weighted=True) * core.nnz
        self.cost = size / 8 * (core_work + sum(tile.neighbors.size for tile in self.descent) + 2 * n)

    def from_sources(self, sources: Array) -> Array:
        nodes, columns = located(sources)
        distances = np.full((len(self.position), sources.shape[1]), self.far, dtype=self.dtype)
        distances[self.position[nodes], columns] = 0
        self._ascend(distances, self.position[nodes])
        gather = Gatherer(self.core + self.descent, distances)
        if self.table is None:
            self._settle_core(distances, gather)
        else:
            self._look_up_core(distances[: self.n_core], self.table)
        _relax(distances, self.descent, gather)
        return distances

    def _upward_edges(self, removed: Round) -> tuple[Array, Array, Array]:
        tails = self.position[removed.nodes[entry_rows(removed.outgoing)]]
        heads = self.position[removed.outgoing.indices]
        order = heads.argsort()
        return tails[order], heads[order], removed.outgoing.data[order].astype(self.dtype)[:, None]

    def _ascend(self, distances: Array, start: Array) -> None:
        touched = np.zeros(len(distances), dtype=bool)
        touched[start] = True
        for tails, heads, lengths in self.ascent:
            used = np.flatnonzero(touched[tails])
            # Each pass takes one edge into every head, so that no row is written twice at once.
            rank = np.arange(len(used))
            rank -= np.maximum.accumulate(rank * run_starts(heads[used]))
            for turn in np.split(used[rank.argsort()], np.bincount(rank).cumsum()[:-1]):
                rows = heads[turn]
                distances[rows] = np.minimum(distances[rows], distances[tails[turn]] + lengths[turn])
            touched[heads[used]] = True

    def _settle_core(self, distances: Array, gather: Gatherer) -> None:
        """Bellman and Ford's method; each tile already sees what the earlier ones found."""
        before = np.empty_like(distances[: self.n_core])
        for _ in range(self.n_core):
            before[:] = distances[: self.n_core]
            _relax(distances, self.core, gather)
            if np.array_equal(before, distances[: self.n_core]):
                break

    def _core_table(self, core: csr_array, order: Array) -> Array:
        """The distances among the core's nodes, in the order of their rows, by the same means again."""
        method = plan_distances(core, len(order), True, self.dtype)
        table = np.empty((len(order), len(order)), dtype=self.dtype)
        for start in range(0, len(order), method.width):
            distances = method.from_sources(order[None, start : start + method.width])
            table[start : start + method.width] = np.minimum(distances[method.position[order]], self.far).T
        return table

    def _look_up_core(self, core: Array, table: Array) -> None:
        """A source enters the core at a few nodes, whose distances to the rest are in the table."""
        gates = np.flatnonzero(core.min(axis=1) < self.far)
        climbed, best = core[gates].T.copy(), np.full(core.T.shape, self.far, dtype=self.dtype)
        while (climbed < self.far).any():
            offers = table.take(gates[climbed.argmin(axis=1)], axis=0)
            offers += climbed.min(axis=1, keepdims=True)
            np.minimum(best, offers, out=best)
            # A gate that is reached as soon by way of a nearer one has nothing to add.
            np.putmask(climbed, climbed >= best.take(gates, axis=1), self.far)
        core[:] = best.T


def _relax(distances: Array, tiles: list[Tile], gather: Gatherer) -> None:
    for tile in tiles:
        checkpoint()
        offers = gather(distances, tile)
        offers += tile.lengths
        best = offers[0] if len(offers) == 1 else np.minimum.reduce(offers, axis=0)
        np.minimum(distances[tile.rows], best, out=distances[tile.rows])


def plan_distances(lengths: csr_array, n_sources: int, connected: bool, dtype: Any = np.float64) -> Distances:
    """The cheaper of the two methods. ``dtype`` must hold any distance exactly."""
    plain = Dijkstra(lengths)
    if connected and (lengths.shape[0] <= 2 * SMALL or n_sources <= _FEW_SOURCES):
        return plain
    return min(plain, Sweeps(lengths, n_sources, connected, dtype), key=lambda method: method.cost)


def hop_type(n: int) -> Any:
    """The narrowest type for the number of hops among n nodes, and for the sum of two."""
    return np.uint16 if n < 2**15 else np.float32 if n < 2**24 else np.float64


def search_depth(lengths: csr_array, directed: bool, weighted: bool = False) -> int:
    """Roughly the most hops on a shortest path: those from the node of highest degree.

    Without direction no node has more than twice as many. With it, the hub may lie at the very end of a long
    graph, so a few other nodes are tried as well.
    """
    if not lengths.nnz:
        return 0

    def depth_from(node: int) -> int:
        if weighted and not is_large(lengths):
            return int(depths(csgraph.dijkstra(lengths, indices=node, return_predecessors=True)[1]).max())
        if weighted:
            tails, distances = entry_rows(lengths), distances_from(lengths, node)
            offers, parent = distances[tails], np.full(len(distances), -1)
            ends = distances[lengths.indices]
            on_path = (offers < ends) & (offers + lengths.data == ends)
            parent[lengths.indices[on_path]] = tails[on_path]
            return int(depths(parent).max())
        return int(depths(csgraph.breadth_first_order(lengths, node)[1]).max())

    degrees = np.diff(lengths.indptr)
    depth = depth_from(int(degrees.argmax()))
    if not directed or len(degrees) <= 2 * SMALL:
        return depth
    deepest = max(map(depth_from, np.random.default_rng(0).choice(np.flatnonzero(degrees), _PROBES).tolist()))
    return deepest if deepest > 2 * depth else depth


def useful_entries(lengths: csr_array, directed: bool, n_sources: int) -> tuple[Array | slice, csr_array]:
    """Drop edges that are longer than a detour through a hub: no shortest path takes them."""
    # The hubs must be few beside the sources, and a sparse graph has few edges to drop.
    if n_sources < 16 * _PRUNING_HUBS or lengths.nnz < 5 * lengths.shape[0]:
        return slice(None), lengths
    degrees = np.diff(lengths.indptr)
    tails, reverse = entry_rows(lengths), lengths.T.tocsr() if directed else None
    useful = np.ones(lengths.nnz, dtype=bool)
    for hub in np.unique(
        np.random.default_rng(0).choice(len(degrees), _PRUNING_HUBS, p=degrees / lengths.nnz)
    ).tolist():
        onward = distances_from(lengths, hub)
        inward = onward if reverse is None else distances_from(reverse, hub)
        # The margin is far above rounding, so no tie is lost.
        useful &= lengths.data <= (inward[tails] + onward[lengths.indices]) * (1 + 1e-9)
    return np.flatnonzero(useful), keep_entries(lengths, useful)
