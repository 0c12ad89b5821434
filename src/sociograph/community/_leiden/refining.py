"""Leiden's refinement: each community is rebuilt from single nodes into well-connected pieces.

A node that is still alone joins the piece of its own community that gains most. Both must be *well
connected*: linked to the rest of the community by at least the weight that chance would give. A node that
others join never moves, so every piece is connected.
"""

import numpy as np

from ...core.threads.batches import Map
from ...core.types import Array
from . import sequential
from .level import Level, expected
from .rounds import random_rounds

_PASSES = 2  # the second is for nodes whose choice moved away at the same moment


def refine(level: Level, labels: Array, generator: "np.random.Generator", each: Map) -> Array:
    """For each node, the node that its piece grew from."""
    inside = level.inside(labels, each)
    whole = level.totals(labels, level.n).take(labels, axis=0)
    if inside.is_small:
        return sequential.refine(inside, whole, generator)
    pieces = _Pieces(inside, whole)
    waiting = np.flatnonzero(pieces.well_connected & (inside.degrees > 0))
    for _ in range(_PASSES):
        if len(waiting):
            waiting = np.concatenate(
                [pieces.join(batches, each) for batches in random_rounds(inside, waiting, generator)]
            )
    return pieces.piece


class _Pieces:
    def __init__(self, level: Level, whole: Array) -> None:
        self.level, self.whole = level, whole  # the mass of each node's community
        self.piece, self.totals = np.arange(level.n), level.mass.copy()
        self.alone, self.moving = np.ones(level.n, dtype=bool), np.zeros(level.n, dtype=bool)
        self.outward = level.links @ np.ones(level.n)  # from each piece to the rest of its community
        self.well_connected = self.outward >= expected(self.totals, whole - self.totals)

    def join(self, batches: list[Array], each: Map) -> Array:
        """Let those that are alone join a piece, and give those that must try again."""
        wishes = each(self._wishes, batches)
        nodes, targets, weights = (np.concatenate(parts) for parts in zip(*wishes, strict=True))
        # Of two nodes that would both move, one towards the other, the lower goes first.
        self.moving[nodes] = True
        self.moving[targets.compress(nodes < targets)] = False
        moves = self.moving.take(nodes) & ~self.moving.take(targets)
        self.moving[nodes] = False
        self._apply(nodes.compress(moves), targets.compress(moves), weights.compress(moves))
        return nodes.compress(~moves)

    def _wishes(self, nodes: Array) -> tuple[Array, Array, Array]:
        nodes = nodes.compress(self.alone.take(nodes))
        if not len(nodes):
            return nodes, nodes, np.empty(0)
        votes = self.level.votes(nodes, self.piece, self.level.n)
        chance = expected(
            self.level.mass.take(nodes, axis=0).take(votes.voter, axis=0),
            self.totals.take(votes.label, axis=0),
        )
        allowed = self.well_connected.take(votes.label)
        if self.level.signed:
            allowed &= votes.weight > 0
        gain, choice = votes.best((votes.weight - chance) * allowed, len(nodes))
        joining = np.flatnonzero(gain > 0)
        nodes, choice, gain = nodes.take(joining), choice.take(joining), gain.take(joining)
        return (
            nodes,
            choice,
            gain + expected(self.level.mass.take(nodes, axis=0), self.totals.take(choice, axis=0)),
        )

    def _apply(self, nodes: Array, targets: Array, weights: Array) -> None:
        """Links between nodes that join one piece at the same moment go on counting as outward."""
        self.piece[nodes] = targets
        np.add.at(self.outward, targets, self.outward.take(nodes) - 2 * weights)
        np.add.at(self.totals, targets, self.level.mass.take(nodes, axis=0))
        self.alone[nodes] = self.alone[targets] = False
        totals = self.totals.take(targets, axis=0)
        self.well_connected[targets] = self.outward.take(targets) >= expected(
            totals, self.whole.take(targets, axis=0) - totals
        )
