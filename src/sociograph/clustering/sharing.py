"""FuzzyMajorClust on arrays: nodes take all the clusters that attract them most, or nearly so.

While nodes vote, a node counts equally in each of its clusters, so there are only so many states and
"stable" is exact. The shares that are returned follow the attractions of the last state.
"""

import numpy as np
from scipy.sparse import csr_array

from ..core.arrays import entry_rows, from_sorted_entries, ranges, row_entries, run_starts, with_values
from ..core.errors import LimitError
from ..core.types import Array
from .ties import MARGIN, batches, linked, row_maxima, tally

_MAX_CHANGES = 30  # for each node: near ties have no quantity that only rises, so a cycle is possible
_MAX_SWEEPS = 300
_MAX_MERGES = 20
_SPARE_VOTES = 50_000_000  # in one sweep, over _VOTES_AN_ENTRY for each entry of the matrix
_VOTES_AN_ENTRY = 20


def shared_memberships(
    matrix: csr_array, labels: Array, tolerance: float, fitness: csr_array | None = None
) -> csr_array:
    """Each node's shares, from a crisp start. The matrix is symmetric and has no diagonal.

    ``fitness`` is added to the attraction of the first labels, which keep their columns. All other
    clusters come out connected.
    """
    n_fixed = 0 if fitness is None else fitness.shape[1]
    vote = _Vote(matrix, labels, tolerance, fitness)
    for _ in range(_MAX_MERGES):
        vote.settle()
        members = vote.members()
        merged = _merge_nested(members, n_fixed)
        if merged.nnz == members.nnz:
            break
        vote.restart(merged)
    shares = _split_pieces(matrix, vote.shares(), n_fixed)
    return _merge_nested(shares, n_fixed)


class _Vote:
    """Each node's clusters are a slice of one growing pool, so a change costs only its own size."""

    def __init__(self, matrix: csr_array, labels: Array, tolerance: float, fitness: csr_array | None) -> None:
        self.matrix, self.fitness, self.n = matrix, fitness, len(labels)
        self.n_labels = max(labels.max(initial=-1) + 1, 0 if fitness is None else fitness.shape[1])
        self.near = (1 - tolerance) / MARGIN
        self.voters = np.diff(matrix.indptr) > 0
        if fitness is not None:
            self.voters |= np.diff(fitness.indptr) > 0
        strengths = matrix.sum(axis=1)
        self.turn = np.empty(self.n, dtype=np.int64)
        # Equal strengths go in a scrambled order: in the order of a chain, each would wait for the last.
        scrambled = np.arange(self.n) * 0.6180339887498949 % 1
        rounded = np.round(strengths / (strengths.max(initial=0.0) or 1.0), 12)
        self.turn[np.lexsort((scrambled, -rounded))] = np.arange(self.n)
        self.changing = np.zeros(self.n, dtype=bool)
        self.restart(from_sorted_entries(np.arange(self.n), labels, np.ones(self.n), (self.n, self.n_labels)))

    def restart(self, members: csr_array) -> None:
        self.pool, self.used = members.indices.copy(), members.nnz
        self.starts, self.counts = members.indptr[:-1].astype(np.int64), np.diff(members.indptr)
        self.changes = np.zeros(self.n, dtype=np.int32)
        self.awake = self.voters.copy()

    def members(self) -> csr_array:
        clusters = self.pool.take(ranges(self.starts, self.counts))
        rows = np.arange(self.n).repeat(self.counts)
        return from_sorted_entries(rows, clusters, 1 / self.counts[rows], (self.n, self.n_labels))

    def settle(self) -> None:
        for _ in range(_MAX_SWEEPS):
            queue = np.flatnonzero(self.awake & (self.changes < _MAX_CHANGES))
            if not len(queue):
                break
            queue = queue[self.turn[queue].argsort()]
            for part in batches(queue, np.diff(self.matrix.indptr)[queue], min(len(queue), 16)):
                for nodes in batches(part, self._votes_heard(part), 1):
                    self.awake[nodes] = False
                    self._update(nodes, *self._choices(nodes)[:2])

    def shares(self) -> csr_array:
        """The attraction of each node's clusters, as shares. A node without ties stays where it is."""
        voters, alone = np.flatnonzero(self.voters), np.flatnonzero(~self.voters)
        parts = [(alone, self.pool[self.starts[alone]], np.ones(len(alone)))]
        for nodes in batches(voters, self._votes_heard(voters), 1):
            rows, clusters, pull = self._choices(nodes)
            parts.append((nodes[rows], clusters, pull / np.bincount(rows, pull)[rows]))
        rows, clusters, shares = map(np.concatenate, zip(*parts, strict=True))
        return csr_array((shares, (rows, clusters)), shape=(self.n, self.n_labels))

    def _votes_heard(self, nodes: Array) -> Array:
        entries, counts = row_entries(self.matrix.indptr, nodes)
        running = np.append(0, self.counts.take(self.matrix.indices.take(entries)).cumsum(dtype=np.int64))
        if running[-1] > _SPARE_VOTES + _VOTES_AN_ENTRY * self.matrix.nnz:
            raise LimitError(
                f"A node is in {self.counts.max():,} clusters at once, too many to pass on to its "
                "neighbours. Lower the tolerance, use init='majorclust', or remove the largest hubs."
            )
        return np.diff(running[counts.cumsum()], prepend=0)

    def _choices(self, nodes: Array) -> tuple[Array, Array, Array]:
        """The clusters near the strongest, as positions in ``nodes``, clusters and attractions."""
        entries, degrees = row_entries(self.matrix.indptr, nodes)
        neighbors = self.matrix.indices.take(entries)
        counts = self.counts.take(neighbors)
        rows = np.arange(len(nodes)).repeat(degrees).repeat(counts)
        clusters = self.pool.take(ranges(self.starts.take(neighbors), counts))
        weights = (self.matrix.data.take(entries) / counts).repeat(counts)
        if self.fitness is not None:
            entries, counts = row_entries(self.fitness.indptr, nodes)
            rows = np.append(rows, np.arange(len(nodes)).repeat(counts))
            clusters = np.append(clusters, self.fitness.indices[entries])
            weights = np.append(weights, self.fitness.data[entries])
        rows, clusters, pull = tally(rows, clusters, weights, self.n_labels)
        near = np.flatnonzero(pull >= row_maxima(rows, pull) * self.near)
        return rows.take(near), clusters.take(near), pull.take(near)

    def _update(self, nodes: Array, rows: Array, clusters: Array) -> None:
        counts = np.bincount(rows, minlength=len(nodes))
        changed = counts != self.counts[nodes]
        held = self.pool.take(ranges(self.starts[nodes], counts), mode="clip")
        changed[rows[held != clusters]] = True
        movers = nodes[changed]
        if not len(movers):
            return
        entries, degrees = row_entries(self.matrix.indptr, movers)
        node, neighbors = movers.repeat(degrees), self.matrix.indices.take(entries)
        # Of two neighbours that both want to change, the weaker waits to see what the other does.
        self.changing[movers] = True
        self.changing[node[self.changing[neighbors] & (self.turn[neighbors] < self.turn[node])]] = False
        changed &= self.changing[nodes]
        self.awake[neighbors[self.changing[node]]] = True
        self.awake[movers[~self.changing[movers]]] = True
        self.changing[movers] = False
        self._store(nodes[changed], counts[changed], clusters[changed[rows]])

    def _store(self, nodes: Array, counts: Array, clusters: Array) -> None:
        if self.used + len(clusters) > len(self.pool):
            live = self.pool.take(ranges(self.starts, self.counts))
            self.pool, self.used = np.resize(live, 2 * len(live) + len(clusters)), len(live)
            self.starts = self.counts.cumsum(dtype=np.int64) - self.counts
        self.pool[self.used : self.used + len(clusters)] = clusters
        self.starts[nodes], self.counts[nodes] = self.used + counts.cumsum() - counts, counts
        self.used += len(clusters)
        self.changes[nodes] += 1


def _merge_nested(shares: csr_array, n_fixed: int) -> csr_array:
    """Merge each cluster whose members all lie in another into that one. Fixed clusters stay."""
    n_labels = shares.shape[1]
    sizes = np.bincount(shares.indices, minlength=n_labels)
    counts = np.diff(shares.indptr)
    suspect = np.ones(n_labels, dtype=bool)  # a cluster with a member of its own is inside no other
    suspect[shares.indices[(counts == 1).repeat(counts)]] = False
    suspect[:n_fixed] = False
    members = with_values(shares, np.ones(shares.nnz))
    suspects = np.flatnonzero(suspect)
    common = members[:, suspects].T.tocsr() @ members
    inner, outer = suspects[entry_rows(common)], common.indices
    nested = (common.data == sizes[inner]) & ((sizes[outer] > sizes[inner]) | (outer < inner))
    inner, outer = inner[nested], outer[nested]
    order = np.lexsort((outer, -sizes[outer], inner))  # the largest host is itself inside no other
    first = order[run_starts(inner[order])]
    host = np.arange(n_labels)
    host[inner[first]] = outer[first]
    return csr_array((shares.data, (entry_rows(shares), host[shares.indices])), shape=shares.shape)


def member_links(matrix: csr_array, members: csr_array) -> tuple[Array, Array, Array]:
    """Each edge inside each cluster, once: the places of its ends among ``members.data``, and its weight."""
    source, counts = entry_rows(matrix), np.diff(members.indptr)
    target = matrix.indices
    # Searching from the end with fewer clusters keeps a hub's many clusters from costing their square.
    fewer = (counts[source] < counts[target]) | ((counts[source] == counts[target]) & (source < target))
    first, repeats = row_entries(members.indptr, source[fewer])
    keys = entry_rows(members).astype(np.int64) * members.shape[1] + members.indices
    wanted = target[fewer].astype(np.int64).repeat(repeats) * members.shape[1] + members.indices[first]
    second = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    found = keys[second] == wanted
    return first[found], second[found], matrix.data[fewer].repeat(repeats)[found]


def _split_pieces(matrix: csr_array, shares: csr_array, n_fixed: int) -> csr_array:
    pieces = linked(*member_links(matrix, shares)[:2], shares.nnz) + n_fixed
    columns = np.where(shares.indices < n_fixed, shares.indices, pieces)
    shape = shares.shape[0], pieces.max(initial=n_fixed - 1) + 1
    return csr_array((shares.data, (entry_rows(shares), columns)), shape=shape)
