"""Brandes' algorithm on graphs with small separators, such as rings, ladders and power grids.

With A the tight edges of a source, the path counts solve (I - A') x = source, and the credit for each path
that arrives at a node solves (I - A) y = targets / x. Gaussian elimination serves all sources at once: the
nodes are removed in rounds, and leave shortcuts that know their length and their number of paths. A path then
climbs to later rounds and comes down again in just one way, and is a shortest one if its shortcuts are tight.
So the number of steps is that of the rounds, however long the graph is.

Lengths must be whole numbers, whose sums are the same in any order.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import entry_rows, from_sorted_entries, row_entries, run_starts, sorted_with_order
from ....core.threads.stopping import checkpoint
from ....core.types import Array
from ..distances import Distances
from ..elimination import cheap_independent_nodes
from ..padded_rows import inverse
from ..sources import located
from .unweighted import MOST_PATHS
from .weighted import TightSearch

_MOST_EDGES = 16  # for each node, with the shortcuts; more take longer than the other searches
_MOST_ROUNDS = 100  # each costs every batch some calls, and a graph that needs more has large separators
_BATCH_CELLS = 1 << 20  # nodes times sources; more fall out of the cache
_MOST_NODES = 1 << 17  # beyond which even the narrowest batch takes over 100 MB
_WIDTHS = 32, 248  # sources in a batch: enough to be worth fetching a row, and few enough to count in a byte
_STAGE_CELLS = 1 << 17  # edges times sources, to stay near the cache


class _Edges(NamedTuple):
    tails: Array
    heads: Array
    lengths: Array
    counts: Array  # of the paths that each stands for

    def take(self, places: Array | slice) -> "_Edges":
        return _Edges(*(column[places] for column in self))


class Shortcuts(NamedTuple):
    """The round in which each node is removed, and the edges that it has by then."""

    rounds: Array
    edges: _Edges


def find_shortcuts(lengths: csr_array) -> Shortcuts | None:
    """None if sums of lengths may be rounded, or if the nodes, the shortcuts or their paths are too many."""
    n, generator = lengths.shape[0], np.random.default_rng(0)
    if n > _MOST_NODES or (lengths.data % 1).any() or lengths.data.max(initial=0) >= 2**52 / n:
        return None
    nodes, rounds, found, counts = (
        np.arange(n),
        np.empty(n, dtype=np.intp),
        list[_Edges](),
        np.ones(lengths.nnz),
    )
    room = _MOST_EDGES * n  # of which the edges that are left will take about twice their number
    while len(nodes):
        checkpoint()
        if 2 * lengths.nnz > room or len(found) == _MOST_ROUNDS or counts.max(initial=0) > MOST_PATHS**0.5:
            return None
        chosen = cheap_independent_nodes(lengths, lengths.T.tocsr(), generator)
        edges = _Edges(entry_rows(lengths), lengths.indices, lengths.data, counts)
        is_removed = chosen[edges.tails] | chosen[edges.heads]
        removed, into = edges.take(is_removed), edges.take(chosen[edges.heads])
        rounds[nodes[chosen]], room = len(found), room - len(removed.tails)
        found.append(removed._replace(tails=nodes[removed.tails], heads=nodes[removed.heads]))
        onward, degrees = row_entries(lengths.indptr, into.heads)
        into, out = into.take(np.arange(len(degrees)).repeat(degrees)), edges.take(onward)
        through = _Edges(into.tails, out.heads, into.lengths + out.lengths, into.counts * out.counts)
        lengths, counts = _merged(
            _joined([edges.take(~is_removed), through.take(into.tails != out.heads)]), ~chosen
        )
        nodes = nodes[~chosen]
    return Shortcuts(rounds, _joined(found))


def _joined(parts: list[_Edges]) -> _Edges:
    return _Edges(*map(np.concatenate, zip(*parts, strict=True)))


def _merged(edges: _Edges, stays: Array) -> tuple[csr_array, Array]:
    """The lengths among the nodes that stay, of parallel edges the least, and the paths that have them."""
    number, n = stays.cumsum() - 1, int(stays.sum())
    keys, order = sorted_with_order(number[edges.tails] * n + number[edges.heads])
    starts, lengths = np.flatnonzero(run_starts(keys)), edges.lengths[order]
    least = np.minimum.reduceat(lengths, starts)
    is_least = lengths == least.repeat(np.diff(starts, append=len(keys)))
    tails, heads = np.divmod(keys[starts], max(n, 1))
    return from_sorted_entries(tails, heads, least, (n, n)), np.add.reduceat(
        edges.counts[order] * is_least, starts
    )


class ShortcutSearch(TightSearch):
    """Its rows are in order of removal. Sources with too many paths for floats are left to the stages."""

    def __init__(
        self,
        lengths: csr_array,
        component: Array,
        weights: Array,
        distances: Distances,
        on_edges: bool,
        shortcuts: Shortcuts,
    ) -> None:
        super().__init__(lengths, component, weights, distances, on_edges)
        self.width = int(np.clip(_BATCH_CELLS // len(weights), *_WIDTHS))
        self.nodes = shortcuts.rounds.argsort(kind="stable")
        self.row, rounds = inverse(self.nodes).astype(lengths.indices.dtype), shortcuts.rounds[self.nodes]
        tails, heads, steps, counts = shortcuts.edges
        tails, heads, most = self.row[tails], self.row[heads], _STAGE_CELLS // self.width
        forward = _stages(_Edges(tails, heads, steps, counts), rounds, most)
        self.climbs = [stage for stage in forward if stage.tails[0] < stage.heads[0]]
        self.descents = forward[len(self.climbs) :]
        self.backward = _stages(_Edges(heads, tails, -steps, counts), rounds, most)
        self.edges = _Edges(
            self.row[entry_rows(lengths)], self.row[lengths.indices], lengths.data, lengths.data
        )
        self.spare = max(len(stage.tails) for stage in forward + self.backward)

    def credits(self, sources: Array, shares: Array, squares: Array | None = None) -> Array:
        n, (nodes, columns) = len(self.nodes), located(sources)
        distances = self.distances.from_sources(sources).take(self.position[self.nodes], axis=0)
        if distances.dtype.kind == "f":
            np.putmask(distances, distances == np.inf, np.nan)  # which is tight to nothing
        counts = np.zeros((n + self.spare, sources.shape[1]))
        counts[self.row[nodes], columns] = 1.0
        stages = chain(_climbed(self.climbs, self.row[nodes], n), self.descents)
        per_path = np.empty_like(counts)
        with np.errstate(over="ignore", invalid="ignore"):
            counts = _solve(stages, distances, counts)
        if not counts.max() < MOST_PATHS:
            return super().credits(sources, shares, squares)
        earned = np.maximum(counts, 1.0)
        np.divide(self.weights[self.nodes, None], earned, out=earned)
        earned *= shares if len(shares) == 1 else shares.take(self.component[self.nodes], axis=0)
        per_path[:n] = earned
        per_path = _solve(self.backward, distances, per_path)
        if self.on_edges:
            return self._on_edges(distances, counts, per_path, squares)
        flows = np.subtract(per_path, earned, out=per_path)
        flows *= counts
        flows[self.row[nodes], columns] = 0.0
        if squares is not None:
            squares += np.einsum("ij,ij->i", flows, flows)[self.row]
        return np.einsum("ij->i", flows)[self.row]

    def _on_edges(self, distances: Array, counts: Array, per_path: Array, squares: Array | None) -> Array:
        credits, step = np.zeros(self.lengths.nnz), _STAGE_CELLS // self.width
        for start in range(0, len(credits), step):
            edges = self.edges.take(slice(start, start + step))
            is_tight, n_tight = _tight(edges, distances)
            used = np.flatnonzero(n_tight)
            flows = counts.take(edges.tails[used], axis=0)
            flows *= is_tight.take(used, axis=0)
            flows *= per_path.take(edges.heads[used], axis=0)
            credits[start + used] = np.einsum("ij->i", flows)
            if squares is not None:
                squares[start + used] += np.einsum("ij,ij->i", flows, flows)
        return credits


def _stages(edges: _Edges, rounds: Array, most: int) -> list[_Edges]:
    """The edges that climb, then those that come down, in runs whose heads are sorted and of one round."""
    climbs, head_rounds = edges.tails < edges.heads, rounds[edges.heads]
    turn = np.where(climbs, head_rounds, 2 * _MOST_ROUNDS - head_rounds)
    order = np.lexsort((edges.heads, turn))
    turn, edges = turn[order], edges.take(order)
    starts = np.flatnonzero(run_starts(turn) | ((np.arange(len(turn)) - turn.searchsorted(turn)) % most == 0))
    return [edges.take(slice(*bounds)) for bounds in pairwise([*starts, len(turn)])]


def _climbed(climbs: list[_Edges], starts: Array, n: int) -> Iterator[_Edges]:
    """The few edges that can be reached from some rows by climbing."""
    is_reached = np.zeros(n, dtype=bool)
    is_reached[starts] = True
    for edges in climbs:
        edges = edges.take(np.flatnonzero(is_reached.take(edges.tails)))
        is_reached[edges.heads] = True
        yield edges


def _tight(edges: _Edges, distances: Array) -> tuple[Array, Array]:
    """Whether each edge is tight for each source, and for how many."""
    checkpoint()
    offers = distances.take(edges.tails, axis=0)
    offers += edges.lengths.astype(np.int64).astype(distances.dtype)[:, None]
    is_tight = offers == distances.take(edges.heads, axis=0)
    return is_tight, np.einsum("ij->i", is_tight.view(np.uint8))


def _solve(stages: Iterable[_Edges], distances: Array, values: Array) -> Array:
    """Add to each node's values those of its tight edges' tails. ``values`` has spare rows, for a stage."""
    n, width = distances.shape
    for edges in stages:
        is_tight, n_tight = _tight(edges, distances)
        used = np.flatnonzero(n_tight)
        if not len(used):
            continue
        # Nearby sources agree on most edges. The others read a copy with zeros where they are not tight.
        tails, heads = edges.tails[used], edges.heads[used]
        mixed = np.flatnonzero(n_tight[used] < width)
        copies = values[:n].take(tails[mixed], axis=0, out=values[n : n + len(mixed)], mode="clip")
        copies *= is_tight.take(used[mixed], axis=0)
        tails[mixed] = np.arange(n, n + len(mixed))
        first, end = heads[0], heads[-1] + 1
        indptr = heads.searchsorted(np.arange(first, end + 1, dtype=heads.dtype)).astype(heads.dtype)
        values[first:end] += (
            csr_array((edges.counts[used], tails, indptr), (end - first, len(values))) @ values
        )
    return values[:n]
