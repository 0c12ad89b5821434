"""FuzzyMajorClust on arrays: nodes take all the clusters that attract them most, or nearly so."""

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, one_hot, ranges, row_entries, run_starts, with_values
from ...core.errors import LimitError
from ...core.threads.meter import portion
from ...core.types import Array
from ...kernels.components import components, linked
from ...kernels.votes import row_maxima, tally
from .arrays import MARGIN, batches, in_turns, member_links

_MAX_CHANGES = 30  # of a node's clusters: near ties have no quantity that only rises, so they could cycle
_MAX_SWEEPS = 200  # a guard: shares within the same clusters can go on creeping
_ORDERLY_SWEEPS = 10  # later, nodes wait only for others of their batch, or long queues would form
_MAX_MERGES = 20  # a guard: the rounds end once no cluster lies within another
_RESOLUTIONS = (1e-3, 1e-10)  # a share that changes less is at rest: first roughly, then for good
_SPARE_VOTES = 50_000_000  # in one part of a sweep; their arrays take gigabytes
_VOTES_AN_ENTRY = 20  # more for each entry of the matrix, so that size alone is never refused


def shared_memberships(
    matrix: csr_array, labels: Array, tolerance: float, fitness: csr_array | None = None
) -> csr_array:
    """Each node's shares, from a crisp start. The matrix is symmetric and has no diagonal.

    ``fitness`` is added to the attraction of the first labels, which keep their columns. All other
    clusters come out connected.
    """
    n_fixed = 0 if fitness is None else fitness.shape[1]
    shares = one_hot(labels, max(labels.max(initial=-1) + 1, n_fixed))
    vote = _Vote(matrix, tolerance, fitness)
    for _ in range(_MAX_MERGES):
        with portion(0.6):
            settled = vote.settle(shares)
        shares = _merge_nested(_split_pieces(matrix, settled, n_fixed), n_fixed)
        if shares.nnz == settled.nnz:
            break
    return shares


def voted_once(matrix: csr_array, labels: Array, tolerance: float) -> csr_array:
    """Each node's shares after one vote of its neighbours' crisp labels, which cannot spread."""
    vote, shares = _Vote(matrix, tolerance, None), one_hot(labels, labels.max() + 1)
    vote.start(shares)
    voters = np.flatnonzero(vote.voters)
    choices = [(nodes, *vote.choices(nodes)) for nodes in batches(voters, vote.degrees[voters])]
    for nodes, rows, clusters, values in choices:
        vote.rows.put(nodes, np.bincount(rows, minlength=len(nodes)), clusters, values)
    return _merge_nested(_split_pieces(matrix, vote.rows.matrix(shares.shape), 0), 0)


class _Vote:
    def __init__(self, matrix: csr_array, tolerance: float, fitness: csr_array | None) -> None:
        self.matrix, self.tolerance, self.fitness = matrix, tolerance, fitness
        self.n, self.degrees, self.strengths = matrix.shape[0], np.diff(matrix.indptr), matrix.sum(axis=1)
        self.voters = self.degrees > 0 if fitness is None else self.degrees + np.diff(fitness.indptr) > 0
        # Chance is reckoned within a component, unless categories reach across them.
        self.part = components(matrix) if fitness is None else np.zeros(self.n, dtype=np.intp)
        totals = np.bincount(self.part, self.strengths)[self.part]
        self.portions = self.strengths / np.where(totals > 0, totals, 1.0)
        # Equal strengths go in a scrambled order: in the order of a chain, each would wait for the last.
        # Multiples of the golden ratio keep neighbouring numbers far apart.
        scrambled = np.arange(self.n) * 0.6180339887498949 % 1
        self.turn = np.empty(self.n, dtype=np.int64)
        self.turn[np.lexsort((scrambled, -np.round(self.portions, 14)))] = np.arange(self.n)

    def start(self, start: csr_array) -> None:
        """Take some shares as the current ones."""
        self.rows, self.n_labels = _Rows(start), start.shape[1]
        self.volumes = self.portions @ start
        self.stray = self._stray_weight(start)
        self.changes = np.zeros(self.n, dtype=np.int32)
        # A node votes again once its attractions may have changed by more than its choice can bear.
        self.slack = np.where(self.voters, -1.0, np.inf)

    def settle(self, start: csr_array) -> csr_array:
        """Visit the nodes, strongest first, until their shares are stable."""
        self.start(start)
        for resolution in _RESOLUTIONS:
            self.slack[self.rows.counts > 1] = -1.0
            self.changing = np.zeros(self.n, dtype=bool)
            for sweep in range(_MAX_SWEEPS):
                if not self._sweep(resolution, orderly=sweep < _ORDERLY_SWEEPS):
                    break
        return self.rows.matrix(start.shape)

    def _sweep(self, resolution: float, orderly: bool) -> bool:
        queue = np.flatnonzero((self.slack < 0) & (self.changes < _MAX_CHANGES))
        with portion(0.1):
            for part in in_turns(queue, self.turn, 256):  # smaller parts cost mostly calls
                for nodes in batches(part, self._vote_counts(part)):
                    self._update(nodes, *self.choices(nodes), resolution)
                    self.changing[nodes] &= orderly
        return bool(len(queue))

    def _stray_weight(self, shares: csr_array) -> Array:
        """How much of each node's strength falls on clusters by chance, in proportion to their volumes.

        The rate is the weight between clusters, over what it would be if all edges fell at random.
        """
        first, second, weights = member_links(self.matrix, shares)
        inside = 2 * weights * shares.data[first] * shares.data[second]
        totals = np.bincount(self.part, self.strengths)
        between = totals - np.bincount(self.part[entry_rows(shares)[first]], inside, len(totals))
        at_random = np.bincount(self.part, self.strengths * (1 - shares @ self.volumes))
        # Where one cluster holds a whole component, only rounding is left to divide by.
        rate = np.divide(between, at_random, out=np.zeros(len(totals)), where=at_random > totals * 1e-12)
        return rate.clip(0, 1)[self.part] * self.strengths

    def _vote_counts(self, nodes: Array) -> Array:
        entries, counts = row_entries(self.matrix.indptr, nodes)
        running = np.append(
            [0], self.rows.counts.take(self.matrix.indices.take(entries)).cumsum(dtype=np.int64)
        )
        if running[-1] > _SPARE_VOTES + _VOTES_AN_ENTRY * self.matrix.nnz:
            raise LimitError(
                f"A node is in {self.rows.counts.max():,} clusters at once, too many to pass on to its "
                "neighbours. Remove the largest hubs, or use majorclust."
            )
        return np.diff(running[counts.cumsum()], prepend=0)

    def choices(self, nodes: Array) -> tuple[Array, Array, Array]:
        """The clusters near the strongest, as positions in ``nodes``, clusters and shares."""
        entries, degrees = row_entries(self.matrix.indptr, nodes)
        clusters, shares, counts = self.rows.take(self.matrix.indices.take(entries))
        rows = np.arange(len(nodes)).repeat(degrees).repeat(counts)
        weights = self.matrix.data.take(entries).repeat(counts) * shares
        if self.fitness is not None:
            entries, counts = row_entries(self.fitness.indptr, nodes)
            rows = np.append(rows, np.arange(len(nodes)).repeat(counts))
            clusters = np.append(clusters, self.fitness.indices[entries])
            weights = np.append(weights, self.fitness.data[entries])
        rows, clusters, attraction = tally(rows, clusters, weights, len(nodes), self.n_labels)
        best = row_maxima(rows, attraction, len(nodes)).take(rows)
        chance = np.minimum(self.stray.take(nodes).take(rows) * self.volumes.take(clusters), best)
        near = np.flatnonzero(attraction * MARGIN >= best - self.tolerance * (best - chance))
        starts = np.flatnonzero(run_starts(rows))
        runner_up = np.maximum.reduceat(np.where(attraction < best, attraction, 0.0), starts)
        slack = ((1 - self.tolerance) * best.take(starts) / MARGIN**2 - runner_up).clip(min=0) / 2
        self.slack[nodes] = slack * (np.bincount(rows.take(near)) == 1)
        rows = rows.take(near)
        attraction = np.maximum(attraction.take(near), np.finfo(np.float64).smallest_subnormal)
        return rows, clusters.take(near), attraction / np.bincount(rows, attraction).take(rows)

    def _update(self, nodes: Array, rows: Array, clusters: Array, shares: Array, resolution: float) -> None:
        counts = np.bincount(rows, minlength=len(nodes))
        places = ranges(self.rows.starts[nodes], counts)
        moving = counts != self.rows.counts[nodes]
        moving[rows[self.rows.columns.take(places, mode="clip") != clusters]] = True
        shift = np.abs(self.rows.values.take(places, mode="clip") - shares)
        shift = np.where(moving, 1.0, np.maximum.reduceat(shift, counts.cumsum() - counts))
        changed = shift > resolution
        self.changing[nodes] = moving
        if not changed.any():
            return
        entries, degrees = row_entries(self.matrix.indptr, nodes[changed])
        row, neighbors = np.flatnonzero(changed).repeat(degrees), self.matrix.indices.take(entries)
        # Of two neighbours that both want other clusters, the weaker waits to see what the other does.
        both = np.flatnonzero(self.changing.take(neighbors) & moving.take(row))
        rivals, places = neighbors[both], row[both]
        is_weaker = self.turn[rivals] < self.turn[nodes[places]]
        waiting = places[is_weaker]
        changed[waiting] = False
        self.changing[nodes[changed]] = False
        self.slack[nodes[waiting]] = -1.0
        self.changes[nodes[changed & moving]] += 1
        self.rows.put(nodes[changed], counts[changed], clusters[changed[rows]], shares[changed[rows]])
        np.subtract.at(self.slack, neighbors, (shift * changed).take(row) * self.matrix.data.take(entries))


class _Rows:
    """Sparse rows as slices of one growing pool, so that replacing a row costs only its own size."""

    def __init__(self, matrix: csr_array) -> None:
        self.columns, self.values, self.used = matrix.indices.copy(), matrix.data.copy(), matrix.nnz
        self.starts, self.counts = matrix.indptr[:-1].astype(np.int64), np.diff(matrix.indptr)

    def take(self, rows: Array) -> tuple[Array, Array, Array]:
        counts = self.counts.take(rows)
        places = ranges(self.starts.take(rows), counts)
        return self.columns.take(places), self.values.take(places), counts

    def put(self, rows: Array, counts: Array, columns: Array, values: Array) -> None:
        if self.used + len(columns) > len(self.columns):
            *live, lengths = self.take(np.arange(len(self.counts)))
            self.used, self.starts = len(live[0]), lengths.cumsum(dtype=np.int64) - lengths
            self.columns, self.values = (np.resize(pool, 2 * self.used + len(columns)) for pool in live)
        end = self.used + len(columns)
        self.columns[self.used : end], self.values[self.used : end] = columns, values
        self.starts[rows], self.counts[rows] = self.used + counts.cumsum() - counts, counts
        self.used = end

    def matrix(self, shape: tuple[int, int]) -> csr_array:
        columns, values, counts = self.take(np.arange(shape[0]))
        return csr_array((values, columns, np.append([0], counts.cumsum())), shape=shape)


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


def _split_pieces(matrix: csr_array, shares: csr_array, n_fixed: int) -> csr_array:
    pieces = linked(*member_links(matrix, shares)[:2], shares.nnz) + n_fixed
    columns = np.where(shares.indices < n_fixed, shares.indices, pieces)
    shape = shares.shape[0], pieces.max(initial=n_fixed - 1) + 1
    return csr_array((shares.data, (entry_rows(shares), columns)), shape=shape)
