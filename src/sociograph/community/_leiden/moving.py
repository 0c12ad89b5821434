"""Moving nodes, a random batch at a time, to the neighbouring community that raises modularity most.

Each node keeps a *margin*: by how much its own community beat the next best. A neighbour's move wears the
margin down by the weight of their link, and the node is looked at again only when none is left. That spares
the hubs, which have most of the links and seldom move.
"""

import numpy as np

from ...core.arrays import ranges
from ...core.threads.batches import Map
from ...core.types import Array
from . import sequential
from .crowding import crowded_out
from .level import Level, expected
from .limits import admitted
from .rounds import random_rounds

_MAX_SWEEPS = 30  # neighbours that move at the same moment can swap places for ever
# A sweep is the last if it gains less modularity than this, or less than this share of what all have gained.
# The next level takes up the rest; at four times that share, modularity begins to suffer.
_STOP, _TAIL = 1e-4, 0.005


def move_nodes(
    level: Level,
    labels: Array | None,
    generator: "np.random.Generator",
    each: Map,
    max_sweeps: int = _MAX_SWEEPS,
) -> Array:
    """Better labels, starting from the given ones (below n) or with every node alone."""
    if level.is_small:
        return sequential.move_nodes(level, labels, generator)
    mover = _Mover(level, labels, each)
    least, gained = _STOP * level.weight / 2, 0.0
    for _ in range(max_sweeps):
        doubtful = np.flatnonzero(mover.margin < 0)
        gain = sum(mover.move(batches) for batches in random_rounds(level, doubtful, generator))
        gained += gain
        if gain <= max(least, _TAIL * gained):
            break
        mover.keeps_margins = True
    return mover.labels


class _Mover:
    def __init__(self, level: Level, labels: Array | None, each: Map) -> None:
        self.level, self.each = level, each
        self.labels = np.arange(level.n) if labels is None else labels.copy()
        self.left = np.empty_like(self.labels)  # the label that a node had before its last move
        self.n_labels = int(self.labels.max()) + 1
        self._count_masses()
        self.keeps_margins = labels is not None  # nearly all leave their own label, and need a second look
        self.margin = level.margins(labels, each)

    def _count_masses(self) -> None:
        level, size = self.level, self.n_labels + self.level.n // 8  # with labels for new communities
        self.totals = level.totals(self.labels, size)
        self.inflow = np.zeros_like(self.totals)
        self.room = level.limits.room(self.labels, size) if level.limits else np.empty(0)

    def move(self, batches: list[Array]) -> float:
        """Move those that gain, and give the sum of their gains."""
        gain, waiting = self._attempt(batches)
        # Those that found their choice full choose again, in numbers that follow how many get through.
        count = len(waiting) // 2 + 1
        while len(waiting):
            more, refused = self._attempt([waiting[:count]])
            done = len(waiting[:count]) - len(refused)
            waiting[done : done + len(refused)] = refused
            gain, waiting, count = gain + more, waiting[done:], 2 * done
        return gain

    def _attempt(self, batches: list[Array]) -> tuple[float, Array]:
        """Make the moves that there is room for. Give their gain, and the nodes that were refused."""
        wishes = self.each(self._wishes, batches)
        nodes, targets, worth, gains = (np.concatenate(parts) for parts in zip(*wishes, strict=True))
        self._open_communities(targets, worth < 0)
        if len(late := crowded_out(self.level, nodes, targets, worth, self.inflow)):
            self.margin[nodes.take(late)] = -np.inf
            nodes, targets, gains = (np.delete(values, late) for values in (nodes, targets, gains))
        current, refused = self.labels.take(nodes), nodes[:0]
        if limits := self.level.limits:
            fits = admitted(targets, limits.sizes.take(nodes), gains, self.room)
            refused = nodes[~fits]
            nodes, current, targets, gains = nodes[fits], current[fits], targets[fits], gains[fits]
            np.add.at(self.room, current, limits.sizes.take(nodes))
            np.subtract.at(self.room, targets, limits.sizes.take(nodes))
        mass = self.level.mass.take(nodes, axis=0)
        self.left[nodes], self.labels[nodes] = current, targets
        np.subtract.at(self.totals, current, mass)
        np.add.at(self.totals, targets, mass)
        if self.keeps_margins and len(nodes):
            parts = np.array_split(nodes, len(batches)) if len(batches) > 1 else [nodes]
            for neighbors, wear in self.each(self._wear, parts):
                np.subtract.at(self.margin, neighbors, wear)
        return float(gains.sum()), refused

    def _wishes(self, nodes: Array) -> tuple[Array, Array, Array, Array]:
        """Renew the margins. Give those that would move, where, what that place is worth, and their gains.

        A node whose best place is worth less than nothing is better off alone.
        """
        level, current = self.level, self.labels.take(nodes)
        mass = level.mass.take(nodes, axis=0)
        votes = level.votes(nodes, self.labels, len(self.totals))
        gains = votes.weight - expected(mass.take(votes.voter, axis=0), self.totals.take(votes.label, axis=0))
        at_home = np.flatnonzero(votes.label == current.take(votes.voter))
        staying = -expected(mass, self.totals.take(current, axis=0) - mass)
        home = votes.weight.take(at_home)
        staying[votes.voter.take(at_home)] += home + level.inertia * np.abs(home) if level.inertia else home
        gains[at_home] = -np.inf
        if level.signed:
            gains[votes.weight <= 0] = -np.inf
        if level.limits:
            gains[level.limits.sizes.take(nodes).take(votes.voter) > self.room.take(votes.label)] = -np.inf
        leaving, choice = votes.best(gains, len(nodes))
        if level.limits and level.limits.pinned is not None:
            advantage = np.where(level.limits.pinned.take(nodes), -np.inf, leaving - staying)
            worth = np.full(len(nodes), np.inf)  # as none may be alone
        else:
            advantage, worth = np.maximum(leaving, 0.0) - staying, leaving
        if self.keeps_margins:
            self.margin[nodes] = np.maximum(-advantage, 0.0)
        movers = np.flatnonzero(advantage > 1e-12 * np.abs(expected(mass, mass)) + 1e-12 * np.abs(staying))
        return nodes.take(movers), choice.take(movers), worth.take(movers), advantage.take(movers)

    def _open_communities(self, targets: Array, alone: Array) -> None:
        """Give a new label to each node that is best off alone."""
        if count := int(np.count_nonzero(alone)):
            targets[alone] = self.n_labels + np.arange(count)
            self.n_labels += count
            if self.n_labels > len(self.totals):
                self._count_masses()

    def _wear(self, movers: Array) -> tuple[Array, Array]:
        """The neighbours of nodes that have just moved, and how much of its margin each may have lost."""
        level, degrees = self.level, self.level.degrees.take(movers)
        entries = ranges(level.links.indptr.take(movers), degrees)
        neighbors = level.links.indices.take(entries).astype(np.intp)
        if level.signed:
            return neighbors, 2 * np.abs(level.links.data.take(entries))
        theirs = self.labels.take(neighbors)
        wear = (theirs != self.labels.take(movers).repeat(degrees)).astype(np.float64)
        wear += theirs == self.left.take(movers).repeat(degrees)
        return neighbors, wear if level.is_unit else wear * level.links.data.take(entries)
