"""All shortest paths between each of many pairs of nodes, with weights.

Both ends of a pair spread distances. In each step the side that has read fewer edges relaxes the nearest of
its waiting nodes, all at once; a node whose distance falls waits again. A side's *radius* is the distance of
its nearest waiting node, below which all distances are final. Once the radii add up to more than the best
path seen, each shortest path leaves the source's radius by one edge, whose head is inside the target's. From
these edges the paths are traced back to the ends.

The table has a distance for each *label*: 2 * cell + side, where side 0 starts at the source.
"""

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import row_entries
from ....core.threads.stopping import checkpoint
from ....core.types import Array
from ..brandes.exact import ExactSearch
from ..brandes.weighted import SHARP, rounding, topological_stages
from .bidirectional import entries_by_side
from .path_shares import Edges, Paths, path_shares

# A longer stride takes fewer steps, but relaxes more nodes twice.
_STRIDE = 0.05  # of the way from a side's radius to the harmonic mean of its waiting distances


class WeightedPairSearch:
    """As ``PairSearch``. Paths tie as in the exact method, which takes over where rounding blurs a tie."""

    most_cells = 1 << 22  # in a table, which then takes 64 MB
    edge_cost = 60.0  # roughly the nanoseconds for each edge read

    def __init__(self, lengths: csr_array, directed: bool, on_edges: bool, component: Array) -> None:
        self.lengths, self.n, self.on_edges = lengths, lengths.shape[0], on_edges
        self.slack = rounding(lengths, component)[1][component]
        both = entries_by_side(lengths, directed)
        self.indptr, self.heads, self.entries = both.indptr, both.indices, both.data
        self.side_rows = both.shape[0] - self.n
        self.steps = lengths.data[self.entries] if directed else lengths.data

    def new_table(self, n_pairs: int) -> Array:
        """Scratch space for searches of so many pairs, each of which leaves it as it was."""
        return np.full(2 * n_pairs * self.n, np.inf)

    def paths(self, sources: Array, targets: Array, table: Array) -> Paths:
        """The paths between distinct nodes."""
        ends = np.column_stack([sources, targets]) + self.n * np.arange(len(sources))[:, None]
        search = _Search(self, ends, table, 1 + self.slack[sources])
        bridge = self._bridge(search, ends[:, 1])
        edges = self._traced_back(np.append(2 * bridge.tails, 2 * bridge.heads + 1), search)
        for labels in search.touched:
            table[labels] = np.inf
        blurred = self._blurred(bridge, edges, np.nan_to_num(search.best, posinf=0) * self.slack[sources])
        bridge, edges = (_some(some, ~blurred[some.tails // self.n]) for some in (bridge, edges))
        found = [path_shares(self.n, ends.ravel(), _in_order(edges, ends), bridge, self.on_edges)]
        found += [self._exactly(*pair) for pair in (ends[blurred] % self.n).tolist()]
        places, shares = map(np.concatenate, zip(*found, strict=True))
        return Paths(places, shares, int(search.n_read.sum()), search.n_steps)

    def onward(self, labels: Array, back: bool = False) -> tuple[Array, Array, Array]:
        """The edges on from labels, or ``back``: their places, how many each has, and where they lead."""
        nodes = (labels >> 1) % self.n
        places, counts = row_entries(self.indptr, nodes + ((labels & 1) ^ back) * self.side_rows)
        heads = (labels - 2 * nodes).repeat(counts)
        heads += 2 * self.heads.take(places).astype(np.intp)
        return places, counts, heads

    def _bridge(self, search: "_Search", targets: Array) -> Edges:
        """The edges by which shortest paths leave the radius of the source, or else reach the target."""
        table, longest = search.table, search.best * search.tie

        def is_inside(cells: Array) -> Array:
            pairs = cells // self.n
            return (table[2 * cells] < search.radii[2 * pairs]) & (cells != targets[pairs])

        cells = np.unique(np.concatenate(search.met))
        cells = cells[
            ~is_inside(cells) & (table[2 * cells] + table[2 * cells + 1] <= longest[cells // self.n])
        ]
        places, counts, tails = self.onward(2 * cells, back=True)
        heads = cells.repeat(counts)
        is_tight = table[tails] + self.steps[places] + table[2 * heads + 1] <= longest[heads // self.n]
        edges = _some(Edges(tails >> 1, heads, self.entries[places]), is_tight)
        return _some(edges, is_inside(edges.tails))

    def _traced_back(self, labels: Array, search: "_Search") -> Edges:
        """The edges of the shortest paths to some labels from their own ends."""
        table, found = search.table, [Edges(*np.empty((3, 0), dtype=np.intp))]
        labels = seen = np.unique(labels)
        while len(labels):
            checkpoint()
            places, counts, tails = self.onward(labels, back=True)
            limits = table[labels] * search.tie[labels // (2 * self.n)]
            tight = np.flatnonzero(table.take(tails) + self.steps.take(places) <= limits.repeat(counts))
            heads = labels[counts.cumsum().searchsorted(tight, side="right")]
            found.append(Edges(tails[tight] >> 1, heads >> 1, self.entries[places[tight]]))
            labels = np.unique(tails[tight])
            at = seen.searchsorted(labels)
            is_new = seen.take(at, mode="clip") != labels
            labels = labels[is_new]
            seen = np.insert(seen, at[is_new], labels)
        return Edges(*map(np.concatenate, zip(*found, strict=True)))

    def _blurred(self, bridge: Edges, edges: Edges, slack: Array) -> Array:
        """The pairs with a tie, and with an edge on their paths that is not far above their rounding."""
        heads = np.sort(edges.heads)
        has_tie = np.bincount(bridge.heads // self.n, minlength=len(slack)) > 1
        has_tie[heads[1:][heads[1:] == heads[:-1]] // self.n] = True
        shortest = np.full(len(slack), np.inf)
        for some in (bridge, edges):
            np.minimum.at(shortest, some.heads // self.n, self.lengths.data[some.entries])
        return has_tie & (slack > SHARP * shortest)

    def _exactly(self, source: int, target: int) -> tuple[Array, Array]:
        credits = np.zeros(self.lengths.nnz if self.on_edges else self.n)
        search = ExactSearch(self.lengths, self.slack[source])
        search.add_credits(credits, source, np.arange(self.n) == target, self.on_edges)
        return np.flatnonzero(credits), credits[credits != 0]


class _Search:
    """Spreads distances from the ``ends`` until the ``best`` distance of each pair is sure.

    Whatever belongs to one side of a pair is at 2 * pair + side. Paths up to ``tie`` times as long tie.
    """

    def __init__(self, graph: WeightedPairSearch, ends: Array, table: Array, tie: Array) -> None:
        self.graph, self.table, self.tie = graph, table, tie
        self.best, self.radii = np.full(len(ends), np.inf), np.zeros(ends.size)
        self.n_read, self.n_steps = np.zeros(ends.size), 0
        labels = (2 * ends + [0, 1]).ravel()
        table[labels] = 0.0
        self.touched, self.met = [labels], [labels[:0]]
        waiting = self._relax(labels, np.zeros(ends.size), np.arange(ends.size))
        is_open = np.ones(len(ends), dtype=bool)
        while True:
            checkpoint()
            labels, distances, sides = waiting
            radii = np.full(ends.size, np.inf)
            np.minimum.at(radii, sides, distances)
            np.copyto(self.radii, radii, where=is_open.repeat(2))
            reach = radii[::2] + radii[1::2]
            is_open &= (reach <= self.best * tie) & (reach < np.inf)
            if not is_open.any():
                break
            is_taken = distances <= self._limits(distances, sides, is_open).take(sides)
            taken = np.flatnonzero(is_taken)
            taken = taken[table.take(labels.take(taken)) == distances.take(taken)]  # or it has fallen since
            left = np.flatnonzero(~is_taken & is_open.repeat(2).take(sides))
            new = self._relax(labels.take(taken), distances.take(taken), sides.take(taken))
            waiting = tuple(np.append(old.take(left), more) for old, more in zip(waiting, new, strict=True))

    def _limits(self, distances: Array, sides: Array, is_open: Array) -> Array:
        """How far each side goes in this step."""
        radii, other = self.radii, np.arange(len(self.radii)) ^ 1
        with np.errstate(all="ignore"):  # of the pairs that are done
            mean = np.bincount(sides, minlength=len(radii)) / np.bincount(sides, 1 / distances, len(radii))
            next_radii: Array = radii + _STRIDE * (mean - radii)
            enough: Array = self.best.repeat(2) - radii[other]
            limits = np.fmin(next_radii, enough)
        goes = is_open.repeat(2) & (self.n_read <= 2 * self.n_read[other])
        return np.where(goes, np.fmax(limits, radii), -1.0)

    def _relax(self, labels: Array, distances: Array, sides: Array) -> tuple[Array, ...]:
        """Follow the edges of some labels, and give those that come nearer, with distance and side."""
        table = self.table
        places, counts, heads = self.graph.onward(labels)
        self.n_read += np.bincount(sides, counts, len(self.n_read))
        self.n_steps += 1
        offers = distances.repeat(counts) + self.graph.steps.take(places)
        better = np.flatnonzero(offers < table.take(heads))
        heads, offers = heads.take(better), offers.take(better)
        np.minimum.at(table, heads, offers)
        won = np.flatnonzero(offers == table.take(heads))
        table[heads.take(won)] = won  # of equal offers to a label, the one whose number stays there wins
        won = won.compress(table.take(heads.take(won)) == won)
        heads, offers, sides = heads.take(won), offers.take(won), sides.repeat(counts).take(better.take(won))
        table[heads] = offers
        self.touched.append(heads)
        met = np.flatnonzero(table.take(heads ^ 1) < np.inf)
        np.minimum.at(self.best, sides[met] >> 1, offers[met] + table[heads[met] ^ 1])
        self.met.append(heads[met] >> 1)
        return heads, offers, sides


def _some(edges: Edges, keep: Array) -> Edges:
    return Edges(*(column[keep] for column in edges))


def _in_order(edges: Edges, ends: Array) -> list[Edges]:
    cells, numbers = np.unique(np.concatenate([edges.tails, edges.heads, ends.ravel()]), return_inverse=True)
    tails, heads, starts = np.split(numbers, [len(edges.tails), 2 * len(edges.tails)])
    stages = topological_stages(tails, heads, starts, np.bincount(heads, minlength=len(cells)))
    return [_some(edges, stage[0]) for stage in stages]
