"""The kernel of recommending: spread, leave out what is linked, rank, and trace each score back."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...core.graph import Graph
from ...core.types import Array, Direction
from ..engine.constraints import Constraints, build_flow
from ..engine.flow import Factor, Flow
from ..engine.options import build_settings, check_steps
from ..engine.rules import Settings, Spread, finite
from ..engine.sparse_vectors import EMPTY, SparseVector, added, summed

_TRACED_AT_ONCE = 32  # suggestions; tracing to the first hop can visit the whole region for each


class Request(NamedTuple):
    """One query: its sources, and the positions that may not be suggested."""

    start: SparseVector
    excluded: Array


class Ranking(NamedTuple):
    """Suggestions, best first. The intermediaries of suggestion i end at ``via_ends[i]``."""

    nodes: Array
    scores: Array
    via_ends: Array
    via_nodes: Array
    via_amounts: Array


@dataclass(frozen=True)
class Ranker:
    """All that the queries of one call share."""

    flow: Flow
    settings: Settings
    steps: int
    k: int = 0
    first_hop: bool = False
    returned: Factor | None = None
    sides: Array | None = None  # 1 or -1 for each node with edges, to suggest only the other side

    def spread(self, start: SparseVector) -> tuple[Flow, list[SparseVector], SparseVector]:
        """The flow from these sources, what arrived in each step from step 0 on, and the scores."""
        flow = self.flow.starting_at(start.nodes, self.steps)
        run, vectors = Spread(flow, start, self.settings), [start]
        with np.errstate(over="ignore", invalid="ignore"):
            while run.steps < self.steps and run.can_move():
                run.advance()
                vectors.append(run.held())
        return flow, vectors, finite(run.close())

    def rank(self, request: Request) -> Ranking:
        """The best nodes that are neither sources nor their neighbours."""
        flow, vectors, scores = self.spread(request.start)
        best = self.best(request, scores)
        with np.errstate(over="ignore", invalid="ignore"):
            trace = self._first_hops if self.first_hop else self.last_hops
            return ranking(best, *trace(flow, vectors, best.nodes))

    def best(self, request: Request, scores: SparseVector) -> SparseVector:
        """The ``k`` best of some scores, best first and equal ones in node order. Any order goes in."""
        start, excluded = request
        if self.sides is not None and len(own := np.setdiff1d(self.sides[start.nodes], 0)) == 1:
            scores = scores.where(self.sides[scores.nodes] != own[0])
        if self.returned is not None:
            scores = scores.where(self.returned[scores.nodes] > 0)
        barred = np.concatenate([start.nodes, self.flow.rows.neighbors(start.nodes), excluded])
        marks = self.flow.links.buffers.borrow()
        marks[barred] = 1.0
        scores = scores.where(marks[scores.nodes] == 0)
        self.flow.links.buffers.give_back(marks, barred)
        if 0 < self.k < scores.size:
            scores = scores.where(scores.values >= np.partition(scores.values, -self.k)[-self.k])
        return scores.where(np.lexsort((scores.nodes, -scores.values))[: self.k])

    def last_hops(
        self, flow: Flow, vectors: list[SparseVector], targets: Array
    ) -> tuple[Array, Array, Array]:
        """What each neighbour handed to each target: the target's place, the neighbour and the amount.

        The vectors and targets may be of many queries, with positions ``query * n + node``.
        """
        nodes = targets % flow.links.n
        places, senders, shares = flow.into(nodes)
        positions, sent = senders + (targets - nodes)[places], np.zeros(len(senders))
        for step in range(2, len(vectors)):  # nothing that is suggested is reached in step 1
            amounts = vectors[step - 1].at(positions) * self.settings.factor(step)
            sent += amounts * (vectors[step].at(targets) > 0)[places] if self.settings.prunes else amounts
        used = (sent > 0) & (shares > 0)
        return places[used], senders[used], sent[used] * shares[used]

    def _first_hops(
        self, flow: Flow, vectors: list[SparseVector], targets: Array
    ) -> tuple[Array, Array, Array]:
        """As ``last_hops``, for the neighbours of the sources by which the activation set out."""
        n, traced = flow.links.n, [EMPTY]
        for first in range(0, len(targets), _TRACED_AT_ONCE):
            group = targets[first : first + _TRACED_AT_ONCE]
            own_keys, size = (first + np.arange(len(group))) * n + group, len(targets) * n
            worth = EMPTY  # at place * n + node: the score that comes of a unit at the node in this step
            for step in range(len(vectors) - 1, 1, -1):
                worth = added(
                    worth, SparseVector(own_keys, 1.0 * (vectors[step].at(group) > 0)).nonzero(), size
                )
                places, senders, shares = flow.into(worth.nodes % n)
                active = vectors[step - 1].at(senders) > 0
                places, senders = places[active], senders[active]
                amounts = worth.values[places] * shares[active] * self.settings.factor(step)
                worth = summed(worth.nodes[places] // n * n + senders, amounts, size)
            traced.append(worth.times(vectors[1].at(worth.nodes % n)))
        keys, amounts = map(np.concatenate, zip(*traced, strict=True))
        return keys // n, keys % n, amounts


class Spreading(NamedTuple):
    """The options that say how to spread, as a caller gave them."""

    steps: int = 3
    decay: float = 0.8
    beta: float = 1.0
    threshold: float = 0.0
    step_weights: Iterable[float] | None = None
    max_active: int | None = None

    def ranker(self, graph: Graph, direction: Direction, weighted: bool, constraints: Constraints) -> Ranker:
        """Check the options, and set up the spreading that they describe."""
        steps = check_steps(self.steps)
        settings = build_settings(self.decay, self.threshold, self.max_active, self.step_weights, steps)
        return Ranker(build_flow(graph, direction, weighted, self.beta, constraints), settings, steps)


def ranking(best: SparseVector, places: Array, via_nodes: Array, via_amounts: Array) -> Ranking:
    """Suggestions with their intermediaries, whose ``places`` in ``best`` are in rising order."""
    return Ranking(*best, places.searchsorted(np.arange(best.size), side="right"), via_nodes, via_amounts)
