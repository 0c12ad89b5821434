"""All shortest paths between each of many pairs of nodes, without weights.

A pair is searched from both ends, always on the side whose frontier has fewer edges, until an edge joins the
two (Borassi and Natale, "KADABRA is an adaptive algorithm for betweenness via random approximation", 2016).
In a small world that reads about the square root of the edges. The pairs of a batch step together, and a
table holds a byte for each cell (a node in the search of one pair).

The search only marks cells. Paths are counted afterwards, on the few edges that lead to where the sides met.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from ....core.arrays import index_type, ranges, run_starts, with_values
from ....core.threads.stopping import checkpoint
from ....core.types import Array
from .path_shares import Edges, Paths, path_shares

_UNSEEN, _ON_PATH = 2, 3  # the other marks are the sides: 0 from the source, 1 from the target


class _Step(NamedTuple):
    """The edges out of one frontier of each pair, read as one list, and those that were kept."""

    frontier: Array
    rows: Array  # of the frontier's cells, in the matrix of both sides
    bounds: Array  # of each frontier cell's edges in the list
    kept: Array  # places in the list
    heads: Array  # and the cells that they lead to


class PairSearch:
    """Without direction, an edge may be reported under either of its two entries."""

    most_cells = 1 << 24  # in a table of 16 MB; each search must clear it, and more fall out of the cache
    edge_cost = 25.0  # roughly the nanoseconds for each edge read

    def __init__(self, lengths: csr_array, directed: bool, on_edges: bool) -> None:
        self.n, self.on_edges = lengths.shape[0], on_edges
        both = entries_by_side(lengths, directed)
        self.matrix, self.entries = with_values(both, np.ones(both.nnz, dtype=bool)), both.data
        self.degrees, self.side_rows = np.diff(both.indptr), both.shape[0] - self.n

    def new_table(self, n_pairs: int) -> Array:
        """Scratch space for searches of so many pairs."""
        return np.empty(n_pairs * self.n, dtype=np.uint8)

    def paths(self, sources: Array, targets: Array, table: Array) -> Paths:
        """The paths between distinct nodes."""
        table.fill(_UNSEEN)
        ends = np.stack([sources, targets]) + np.arange(len(sources)) * self.n
        steps, meetings = self._search(ends, table)
        bridge = Edges(*map(np.concatenate, zip(*meetings, strict=True)))
        table[bridge.tails] = table[bridge.heads] = _ON_PATH
        levels = []
        for step in reversed(steps):
            checkpoint()
            if len(useful := np.flatnonzero(table.take(step.heads) == _ON_PATH)):
                levels.append(self._edges(step._replace(kept=step.kept[useful], heads=step.heads[useful])))
                table[levels[-1].tails] = _ON_PATH
        places, shares = path_shares(self.n, ends.ravel(), levels[::-1], bridge, self.on_edges)
        return Paths(places, shares, sum(int(step.bounds[-1]) for step in steps), len(steps))

    def _search(self, ends: Array, table: Array) -> tuple[list[_Step], list[Edges]]:
        """The edges to new cells, step by step, and the edges on which the sides met."""
        table[ends] = [[0], [1]]
        # Each side's frontier is a run in the pool, with repeats. Most are never expanded, so never sorted.
        pool, used = ends.ravel().astype(index_type(len(table))), ends.size
        starts, counts = np.arange(used).reshape(ends.shape), np.ones_like(ends)
        n_edges = self.degrees[ends % self.n + [[0], [self.side_rows]]].astype(np.int64)
        steps, meetings = [], [Edges(*np.empty((3, 0), dtype=np.intp))]
        while len(pairs := np.flatnonzero(n_edges.all(axis=0))):
            checkpoint()
            sides, offsets = (n_edges[1] < n_edges[0])[pairs].view(np.uint8), pairs * self.n
            frontier = np.sort(pool.take(ranges(starts[sides, pairs], counts[sides, pairs])))
            frontier = frontier.compress(run_starts(frontier)).astype(np.intp)
            bounds = np.append(frontier.searchsorted(offsets), len(frontier))
            to_rows = sides * np.intp(self.side_rows) - offsets  # from the cells of each pair
            rows = frontier + to_rows.repeat(np.diff(bounds))
            read = self.matrix[rows]
            bounds = read.indptr[bounds]
            n_read = np.diff(bounds)
            heads = offsets.repeat(n_read)
            heads += read.indices
            marks = table.take(heads)
            is_new = marks == _UNSEEN
            if len(met := np.flatnonzero(marks == (1 - sides).repeat(n_read))):
                meetings.append(self._edges(_Step(frontier, rows, read.indptr, met, heads.take(met))))
                is_new &= (np.diff(met.searchsorted(bounds)) == 0).repeat(n_read)
            kept = np.flatnonzero(is_new)
            heads, bounds = heads.take(kept), kept.searchsorted(bounds)
            n_kept = np.diff(bounds)
            table[heads] = sides.repeat(n_kept)
            steps.append(_Step(frontier, rows, read.indptr, kept, heads))
            if used + len(heads) > len(pool):
                pool = np.concatenate([pool[:used], np.empty(used + 4 * len(heads), dtype=pool.dtype)])
            pool[used : used + len(heads)] = heads
            starts[sides, pairs], counts[sides, pairs] = used + bounds[:-1], n_kept
            used += len(heads)
            # A pair that has met has no new cells, which ends its search just as a dead end does.
            degrees, goes_on = self.degrees.take(heads + to_rows.repeat(n_kept)), n_kept > 0
            ahead = np.zeros(len(pairs), dtype=np.int64)
            ahead[goes_on] = np.add.reduceat(degrees, bounds[:-1][goes_on], dtype=np.int64)
            n_edges[sides, pairs] = ahead
        return steps, meetings

    def _edges(self, step: _Step) -> Edges:
        at = step.bounds.searchsorted(step.kept, side="right") - 1
        places = self.matrix.indptr.take(step.rows.take(at)) + step.kept - step.bounds.take(at)
        return Edges(step.frontier.take(at), step.heads, self.entries.take(places))


def entries_by_side(lengths: csr_array, directed: bool) -> csr_array:
    """The number of each entry. With direction, rows that follow the edges backward come after the others."""
    forward = with_values(lengths, np.arange(lengths.nnz, dtype=lengths.indptr.dtype))
    return vstack([forward, forward.T.tocsr()], format="csr") if directed else forward
