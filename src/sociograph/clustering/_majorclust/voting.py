"""MajorClust on arrays: nodes take the label that attracts them most.

A batch of nodes votes at once. Two neighbours spoil each other's gain only if one enters the cluster that
the other leaves, and then the later of them waits. So each batch that moves raises the weight inside
clusters, as do the two steps that join whole clusters: no state comes twice, and the run ends.

Many clusterings are stable. Four choices steer towards a good one:

- Moves that also raise modularity go first. Otherwise the first large cluster would flood the others before
  they have formed.
- A loosely knit cluster joins a larger neighbour if modularity gains and their link is strong enough. The
  members of a small fragment would otherwise hold each other in place.
- Each component keeps the best of several runs, by modularity. Small graphs get more, as they vary most.
- If borders still move after many sweeps, a cluster that is losing nodes joins the one that takes them. On a
  long chain of rising weights, borders would creep one node a sweep.
"""

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, row_entries, side_by_side, with_values
from ...core.threads.meter import portion
from ...core.types import Array
from ...kernels.coarsening import contracted
from ...kernels.components import components, connected_pieces, linked
from ...kernels.votes import best_of_rows, tally
from ..scaling import summable
from .arrays import MARGIN, batches, in_turns

_CAUTIOUS_SWEEPS = 20  # a cap: this phase only gives a start, which the plain sweeps finish
_PATIENCE = 100  # sweeps; networks of millions of edges settle in well under half as many
_JOINING_ROUNDS = 12  # a cap, as each round is a pass over the links between all clusters
_LOOSE = 0.4  # a fragment's link must pass this share of the weight inside it, so a stray edge joins nothing
_SIDE_BY_SIDE = 50_000  # entries: restarts on a smaller graph run at once, as copies of it
_RESTARTS = 10  # at most; on a small graph they run side by side, and so cost few calls


def majority_labels(matrix: csr_array, generator: "np.random.Generator", n_restarts: int | None) -> Array:
    """Connected clusters that no node wants to leave: for each component, the best run by modularity.

    The matrix is symmetric and has no diagonal.
    """
    n = matrix.shape[0]
    if not matrix.nnz:
        return np.arange(n)
    matrix = summable(matrix)
    component = components(matrix)
    totals = np.bincount(component, matrix.sum(axis=1))
    totals[totals == 0] = 1.0
    at_once = max(_SIDE_BY_SIDE // (matrix.nnz + n), 1)
    n_restarts = n_restarts or min(at_once, _RESTARTS)
    best, best_quality = np.arange(n), np.full(len(totals), -np.inf)
    for done in range(0, n_restarts, at_once):
        copies = min(at_once, n_restarts - done)
        stacked = side_by_side(matrix, copies)
        with portion(copies / (n_restarts - done)):
            runs = _run(stacked, np.tile(totals[component], copies), generator)
        if n_restarts == 1:
            return runs
        for labels in runs.reshape(copies, n):
            quality = _modularities(matrix, labels, component, totals)
            better = quality > best_quality + 1e-12  # rounding must not choose the run
            best_quality[better] = quality[better]
            best = np.where(better[component], labels, best)
    return connected_pieces(matrix, best)


def cautious_labels(matrix: csr_array, generator: "np.random.Generator") -> Array:
    """The clusters of the first phase alone, in which moves must raise modularity and none can flood."""
    component = components(matrix)
    # A node without ties has a component of volume 0.
    vote = _Vote(matrix, np.bincount(component, matrix.sum(axis=1)).clip(1e-300)[component], generator)
    vote.settle(np.arange(matrix.shape[0]), _CAUTIOUS_SWEEPS, cautious=True)
    return connected_pieces(matrix, vote.labels)


def _run(matrix: csr_array, totals: Array, generator: "np.random.Generator") -> Array:
    """One run from single nodes. ``totals`` is the volume of each node's component."""
    vote = _Vote(matrix, totals, generator)
    with portion(0.7):
        vote.settle(np.arange(matrix.shape[0]), _CAUTIOUS_SWEEPS, cautious=True)
    labels = _join_fragments(matrix, connected_pieces(matrix, vote.labels), vote.shares)
    for _ in range(matrix.shape[0]):  # each turn but the last leaves fewer clusters
        if vote.settle(labels, _PATIENCE):
            break
        labels = connected_pieces(matrix, vote.labels)
        if vote.settle(labels, 1):
            break
        labels = _follow_movers(labels, vote.labels)
    return connected_pieces(matrix, vote.labels)


class _Vote:
    def __init__(self, matrix: csr_array, totals: Array, generator: "np.random.Generator") -> None:
        self.n = matrix.shape[0]
        self.indptr, self.indices, self.generator = matrix.indptr, matrix.indices, generator
        # Equal weights are counted, which needs a plain sort only.
        self.weights = None if matrix.data.min() == matrix.data.max() else matrix.data
        self.degrees = np.diff(matrix.indptr)
        strengths = matrix.sum(axis=1)
        self.strengths = self.degrees.astype(np.float64) if self.weights is None else strengths
        self.shares = strengths / totals
        self.turn = generator.random(self.n) - self.degrees  # hubs first, equal degrees at random
        self.target = np.full(self.n, -1, dtype=matrix.indices.dtype)

    def settle(self, labels: Array, max_sweeps: int, cautious: bool = False) -> bool:
        """Move nodes from a start, and say whether they came to rest.

        A cautious node takes the more attractive cluster that raises modularity most, and stays if none
        does. That keeps the first large cluster from flooding the rest before they have formed.
        """
        self.labels = labels.astype(self.indices.dtype)
        self.volumes = np.bincount(labels, self.strengths) if cautious else None
        self.active = self.degrees > 0
        for _ in range(max_sweeps):
            queue = np.flatnonzero(self.active)
            if not len(queue):
                break
            with portion(0.2):
                for part in in_turns(queue, self.turn, 4):
                    for nodes in batches(part, self.degrees[part]):
                        self.active[nodes] = False
                        self._move(*self._best_moves(nodes))
        return not self.active.any()

    def _best_moves(self, nodes: Array) -> tuple[Array, Array]:
        """The nodes that another cluster attracts more than their own, and where they want to go."""
        entries, counts = row_entries(self.indptr, nodes)
        homes, neighbor_labels = self.labels.take(nodes), self.labels.take(self.indices.take(entries))
        weights = None if self.weights is None else self.weights.take(entries)
        at_home = neighbor_labels == homes.repeat(counts)
        home_votes = at_home if weights is None else weights * at_home
        home_weight = np.add.reduceat(home_votes, counts.cumsum() - counts)
        # A node with half its weight at home cannot be outvoted.
        open_votes = np.flatnonzero((2 * home_weight < self.strengths.take(nodes)).repeat(counts) & ~at_home)
        rows, targets, attraction = tally(
            np.arange(len(nodes)).repeat(counts).take(open_votes),
            neighbor_labels.take(open_votes),
            None if weights is None else weights.take(open_votes),
            len(nodes),
            self.n,
        )
        stronger = np.flatnonzero(attraction > (home_weight * MARGIN).take(rows))
        rows, targets, attraction = rows.take(stronger), targets.take(stronger), attraction.take(stronger)
        jitter = 1 - 1e-11 * (1 + self.generator.random(len(attraction)))  # breaks ties at random
        gain = attraction * jitter - home_weight.take(rows)
        if self.volumes is not None:
            left_behind = self.volumes.take(homes) - self.strengths.take(nodes)
            gain -= self.shares.take(nodes).take(rows) * (self.volumes.take(targets) - left_behind.take(rows))
        best = best_of_rows(rows, gain)
        best = best[gain.take(best) > 0]
        return nodes.take(rows.take(best)), targets.take(best)

    def _move(self, movers: Array, targets: Array) -> None:
        if not len(movers):
            return
        entries, counts = row_entries(self.indptr, movers)
        neighbors = self.indices.take(entries)
        self.target[movers] = targets
        both = np.flatnonzero(self.target.take(neighbors) >= 0)
        node, other = movers.take(counts.cumsum().searchsorted(both, side="right")), neighbors.take(both)
        clash = (self.target[node] == self.labels[other]) | (self.target[other] == self.labels[node])
        later = (self.turn[node] > self.turn[other]) | (
            (self.turn[node] == self.turn[other]) & (node > other)
        )
        waiting = node[clash & later]
        self.target[waiting] = -1
        self.active[waiting] = True
        free = self.target.take(movers) >= 0
        self.target[movers] = -1
        moved = movers[free]
        if self.volumes is not None:
            np.subtract.at(self.volumes, self.labels[moved], self.strengths[moved])
            np.add.at(self.volumes, targets[free], self.strengths[moved])
        self.labels[moved] = targets[free]
        affected = free.repeat(counts) & (self.labels.take(neighbors) != targets.repeat(counts))
        self.active[neighbors.compress(affected)] = True


def _join_fragments(matrix: csr_array, labels: Array, node_shares: Array) -> Array:
    """Let each loosely knit cluster join a larger neighbour that it is well linked to, if modularity gains.

    Single moves leave such fragments, because their few members hold each other in place. The link must
    pass the weight inside the cluster times its density, so cliques that share a node stay apart.
    """
    links = contracted(matrix, labels)
    counts = links
    if not (matrix.data == 1).all():
        counts = contracted(with_values(matrix, np.ones(matrix.nnz)), labels)
    for _ in range(_JOINING_ROUNDS):
        sizes, volumes = np.bincount(labels), links.sum(axis=1)
        shares = np.bincount(labels, node_shares)
        density = counts.diagonal() / np.maximum(sizes * (sizes - 1), 1)
        needed = links.diagonal() / 2 * np.maximum(density, _LOOSE) * MARGIN
        source = entry_rows(links)
        strong = np.flatnonzero(links.data > needed.take(source))
        source, target = source.take(strong), links.indices.take(strong)
        gain = links.data.take(strong) / MARGIN - shares[source] * volumes[target]
        upward = (sizes[target] > sizes[source]) | ((sizes[target] == sizes[source]) & (target > source))
        allowed = np.flatnonzero(upward & (gain > 0))
        if not len(allowed):
            break
        gain = np.round(gain[allowed] / volumes[source[allowed]], 10)  # so that rounding breaks no tie
        best = allowed[best_of_rows(source[allowed], gain)]
        best = best[~np.isin(target[best], source[best], kind="table")]  # nobody joins a cluster that leaves
        joined = linked(source[best], target[best], len(sizes))
        same = counts is links
        labels, links = joined[labels], contracted(links, joined)
        counts = links if same else contracted(counts, joined)
    return labels


def _follow_movers(before: Array, after: Array) -> Array:
    """Join each cluster that has just lost a node to one cluster that took it.

    Where weights rise steadily along a long graph, borders creep one node a sweep until the heavy end has
    swallowed everything. This goes there at once.
    """
    movers = np.flatnonzero(before != after)
    losers, first = np.unique(before[movers], return_index=True)
    return linked(losers, after[movers[first]], before.max() + 1)[before]


def _modularities(matrix: csr_array, labels: Array, component: Array, totals: Array) -> Array:
    """The modularity of each component, as a graph of its own."""
    rows = entry_rows(matrix)
    inside = np.bincount(rows, matrix.data * (labels[rows] == labels[matrix.indices]), len(labels))
    shares = matrix.sum(axis=1) / totals[component]
    return np.bincount(component, inside / totals[component] - shares * np.bincount(labels, shares)[labels])
