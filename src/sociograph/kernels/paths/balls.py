"""Counting the nodes within a few steps of each node, at a cost that follows the edges that are met.

The other searches keep a value for every node, which is a waste where each source sees a small part of the
graph. Here a pair (source, node) is one integer, and sets of pairs are sorted arrays.
"""

from bisect import bisect_left, bisect_right

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import ranges, row_entries, run_starts
from ...core.threads.stopping import checkpoint
from ...core.types import Array

_EDGE_COST = 40.0  # roughly the nanoseconds for each edge met
_PROBES = 128  # sources in a trial: enough for a rough mean, and cheap beside all sources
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


class BallSearch:
    """Row i of ``matrix`` holds the steps that leave node i. Only the ``targets``, a mask, are counted."""

    def __init__(self, matrix: csr_array, directed: bool, max_steps: int, targets: Array) -> None:
        self.matrix, self.directed, self.max_steps = matrix, directed, max_steps
        self.targets = None if targets.all() else targets
        self.degrees, self.bits = np.diff(matrix.indptr), matrix.shape[0].bit_length()
        self.width = 1

    def is_cheaper(self, cost: float) -> bool:
        """Whether a trial takes less than ``cost`` nanoseconds a source. It also sets ``width``."""
        probes = np.random.default_rng(0).integers(len(self.degrees), size=_PROBES)
        trial = self._search(probes, _PROBES * cost / _EDGE_COST, np.inf)
        if trial is not None:
            self.width = int(np.clip(_STEP_EDGES * _PROBES / max(trial[1], 1), _PROBES, _STEP_EDGES))
        return trial is not None

    def counts(self, sources: Array) -> Array:
        """How many other nodes each source reaches."""
        found = self._search(sources, np.inf, _MOST_PAIRS if len(sources) > 1 else np.inf)
        if found is None:
            return np.concatenate([self.counts(half) for half in np.array_split(sources, 2)])
        return found[0]

    def _search(self, sources: Array, most_edges: float, most_pairs: float) -> tuple[Array, int] | None:
        """The counts, and the most edges met in a step; None past a limit on work or on memory."""
        frontier = np.arange(len(sources), dtype=np.int64) << self.bits | sources
        seen, counts = [frontier], np.zeros(len(sources), dtype=np.int64)
        met, widest, node_bits = 0, 0, (1 << self.bits) - 1
        for _ in range(self.max_steps):
            checkpoint()
            nodes = frontier & node_bits
            degrees = self.degrees.take(nodes)
            edges = int(degrees.sum())
            met, widest = met + edges, max(widest, edges)
            if met > most_edges or edges + sum(map(len, seen)) > most_pairs:
                return None
            heads = self.matrix.indices.take(ranges(self.matrix.indptr.take(nodes), degrees))
            frontier = np.sort((frontier - nodes).repeat(degrees) + heads)
            frontier = frontier.compress(run_starts(frontier))
            for pairs in seen:
                frontier = frontier.compress(
                    pairs.take(pairs.searchsorted(frontier), mode="clip") != frontier
                )
            if not len(frontier):
                break
            found = frontier if self.targets is None else frontier[self.targets.take(frontier & node_bits)]
            counts += np.bincount(found >> self.bits, minlength=len(sources))
            # Without direction an edge leads back one level at most. With it all levels are kept, merged
            # into runs that double in size.
            seen = [*seen, frontier] if self.directed else [seen[-1], frontier]
            while self.directed and len(seen) > 1 and len(seen[-2]) < 2 * len(seen[-1]):
                seen[-2:] = [np.sort(np.concatenate(seen[-2:]), kind="stable")]
        return counts, widest
