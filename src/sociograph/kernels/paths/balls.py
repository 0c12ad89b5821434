"""Searching the *ball* of each node, which is all that it reaches, at a cost that follows the edges met.

The other searches keep a value for every node, which is a waste where each source sees a small part of the
graph. Here a pair (source, node) is one integer, and sets of pairs are sorted arrays.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import from_sorted_entries, ranges, row_entries, run_starts
from ...core.threads.stopping import checkpoint
from ...core.types import Array
from .single_source import distances_from

LEAST_FOR_BALLS = 2048  # nodes in a directed graph; fewer are searched in full in little more than a trial
_EDGE_COST, _WEIGHTED_EDGE_COST = 40.0, 200.0  # roughly the nanoseconds for each edge met
_PROBES = 128  # sources in a trial: enough for a rough mean, and cheap beside all sources
_TRIALS, _NODES_A_TRIAL = 8, 2048  # so many find the few nodes that reach most; a small graph takes fewer
_FREE_STEPS, _COST_A_STEP = 32, 2e6  # of a trial, whose steps then take a few hundredths of the rival's time
_STEP_EDGES = 1 << 16  # that a batch should meet in a step, to be worth NumPy's overhead
_MOST_PAIRS = 1 << 22  # held at once, unless by a single source, which bounds the memory


def within_steps(matrix: csr_array, sources: Array, max_steps: int) -> Array:
    """Some distinct sources and the nodes within ``max_steps`` of them, in order. The matrix is sorted."""
    if len(sources) == max_steps == 1:  # the usual ego network, which is one row
        source = sources.item()
        row = matrix.indices[matrix.indptr[source] : matrix.indptr[source + 1]]
        before, after = bisect_left(row.data, source), bisect_right(row.data, source)
        return np.concatenate([row[:before], sources, row[after:]])
    is_seen, levels = np.zeros(matrix.shape[0], dtype=bool), [sources]
    while len(levels) <= max_steps and len(levels[-1]):
        is_seen[levels[-1]] = True
        heads = matrix.indices.take(row_entries(matrix.indptr, levels[-1])[0])
        heads = np.sort(heads[~is_seen.take(heads)])
        levels.append(heads[run_starts(heads)])
    return np.sort(np.concatenate(levels))


class Unfolded(NamedTuple):
    """A graph with a copy of each source's ball as a component."""

    lengths: csr_array
    ball: Array  # the number of each copy's source
    nodes: Array  # that are copied
    entries: Array  # likewise
    starts: Array  # the copy of each source in its own ball


class _OverLimitError(Exception):
    """A search would hold too many pairs."""


class BallSearch:
    """Row i of ``lengths`` holds the steps that leave node i. Only the ``targets``, a mask, are counted."""

    def __init__(self, lengths: csr_array, directed: bool, max_steps: int, targets: Array) -> None:
        self.lengths, self.directed, self.max_steps, self.targets = lengths, directed, max_steps, targets
        self.degrees, self.bits = np.diff(lengths.indptr), lengths.shape[0].bit_length()
        self.node_bits, self.counts_hops = (1 << self.bits) - 1, bool((lengths.data == 1).all())
        self.counts_all, self.width = bool(targets.all()), 1

    def is_cheaper(self, cost: float) -> bool:
        """Whether trials take less than ``cost`` nanoseconds a source. It also sets ``width``."""
        n, generator = len(self.degrees), np.random.default_rng(0)
        budget, widest = 0.0, np.ones(np.clip(n // _NODES_A_TRIAL, 1, _TRIALS))
        for trial in range(len(widest)):
            budget += _PROBES * cost / (_EDGE_COST if self.counts_hops else _WEIGHTED_EDGE_COST)
            for step, (_, edges) in enumerate(self._levels(generator.integers(n, size=_PROBES), np.inf)):
                budget, widest[trial] = budget - edges, max(widest[trial], edges)
                if budget < 0 or step > _FREE_STEPS + n * cost / _COST_A_STEP:
                    return False
        self.width = int(np.clip(_STEP_EDGES * _PROBES / widest.mean(), _PROBES, _STEP_EDGES))
        return True

    def power_sums(self, sources: Array, powers: Sequence[int]) -> Array:
        """For each power, each source's sum of that power of its distances to the other nodes."""

        def sums(sources: Array) -> Array:
            totals = np.zeros((len(powers), len(sources)))
            for pairs, distances in self._distances(sources):
                ball = pairs >> self.bits
                for total, power in zip(totals, powers, strict=True):
                    if self.counts_hops:
                        total += np.bincount(ball, minlength=len(sources)) * distances**power
                    else:
                        total += np.bincount(ball, distances**power, len(sources))
            return totals

        return np.hstack(in_runs(sums, sources))

    def farthest(self, sources: Array, extra: Array) -> Array:
        """Each source's greatest distance to another node, plus that node's ``extra``; -inf if none."""

        def most(sources: Array) -> Array:
            found = np.full(len(sources), -np.inf)
            for pairs, distances in self._distances(sources):
                np.maximum.at(found, pairs >> self.bits, distances + extra.take(pairs & self.node_bits))
            return found

        return np.hstack(in_runs(most, sources))

    def unfolded(self, sources: Array) -> Unfolded:
        """The balls, which ``max_steps`` must not cut short. Call it by way of ``in_runs``."""
        levels = [level for level, _ in self._levels(sources)]
        pairs = np.sort(np.concatenate(levels))
        nodes = pairs & self.node_bits
        entries, degrees = row_entries(self.lengths.indptr, nodes)
        tails = np.arange(len(pairs)).repeat(degrees)
        heads = pairs.searchsorted((pairs - nodes).repeat(degrees) + self.lengths.indices.take(entries))
        lengths = from_sorted_entries(tails, heads, self.lengths.data.take(entries), (len(pairs),) * 2)
        return Unfolded(lengths, pairs >> self.bits, nodes, entries, pairs.searchsorted(levels[0]))

    def _distances(self, sources: Array) -> Iterator[tuple[Array, Array | float]]:
        """In parts, the pairs of a source and another target, with their distances or their one distance."""
        if self.counts_hops:
            for hops, (pairs, _) in islice(enumerate(self._levels(sources)), 1, None):
                if not self.counts_all:
                    pairs = pairs.compress(self.targets.take(pairs & self.node_bits))
                yield pairs, float(hops)
        else:
            balls = self.unfolded(sources)
            distances = distances_from(balls.lengths, balls.starts)
            counted = self.targets.take(balls.nodes) & (distances > 0)
            yield (balls.ball << self.bits | balls.nodes)[counted], distances[counted]

    def _levels(self, sources: Array, most_pairs: float | None = None) -> Iterator[tuple[Array, int]]:
        """The pairs at each number of steps from 0, with the edges that are about to be met from them."""
        frontier = np.arange(len(sources), dtype=np.int64) << self.bits | sources
        seen, most_pairs = [frontier], most_pairs or (_MOST_PAIRS if len(sources) > 1 else np.inf)
        for _ in range(self.max_steps):
            checkpoint()
            nodes = frontier & self.node_bits
            degrees = self.degrees.take(nodes)
            edges = int(degrees.sum())
            yield frontier, edges
            if edges + sum(map(len, seen)) > most_pairs:
                raise _OverLimitError
            heads = self.lengths.indices.take(ranges(self.lengths.indptr.take(nodes), degrees))
            frontier = np.sort((frontier - nodes).repeat(degrees) + heads)
            frontier = frontier.compress(run_starts(frontier))
            for pairs in seen:
                frontier = frontier.compress(
                    pairs.take(pairs.searchsorted(frontier), mode="clip") != frontier
                )
            if not len(frontier):
                return
            # Without direction an edge leads back one level at most. With it all levels are kept, merged
            # into runs that double in size.
            seen = [*seen, frontier] if self.directed else [seen[-1], frontier]
            while self.directed and len(seen) > 1 and len(seen[-2]) < 2 * len(seen[-1]):
                seen[-2:] = [np.sort(np.concatenate(seen[-2:]), kind="stable")]
        yield frontier, 0


def in_runs(search: Callable[[Array], Array], items: Array) -> list[Array]:
    """The results of a search of balls for some items, or for runs of them if it holds too many pairs."""
    try:
        return [search(items)]
    except _OverLimitError:
        return [found for half in np.array_split(items, 2) for found in in_runs(search, half)]
