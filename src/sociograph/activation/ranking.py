"""The kernel of recommending: spread, leave out what is linked, rank, and trace each score back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..core.arrays import top_positions
from ..core.types import Array
from .flow import Factor, Flow
from .rules import Settings, Spread, finite
from .waves import NOTHING, Wave, added, distinct, summed

_TRACED_AT_ONCE = 32  # suggestions; tracing to the first hop can visit the whole region for each


class Ranking(NamedTuple):
    """Suggestions, best first. Part ``via_ends[i]`` of the ``via`` arrays is the first after suggestion i."""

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
    excluded: Wave = NOTHING

    def spread(self, start: Wave) -> tuple[Flow, list[Wave], Wave]:
        """The flow from these sources, what arrived in each step from step 0 on, and the scores."""
        flow = self.flow.starting_at(start.nodes, self.steps)
        run, waves = Spread(flow, start, self.settings), [start]
        with np.errstate(over="ignore", invalid="ignore"):
            while run.steps < self.steps and run.can_move():
                run.advance()
                waves.append(run.held())
        return flow, waves, finite(run.close())

    def rank(self, start: Wave) -> Ranking:
        """The best nodes that are neither sources nor their neighbours."""
        flow, waves, scores = self.spread(start)
        if self.returned is not None:
            scores = scores.where(self.returned[scores.nodes] > 0)
        if self.excluded.size:
            scores = scores.where(self.excluded.at(scores.nodes) == 0)
        linked = distinct(np.concatenate([start.nodes, flow.rows.neighbors(start.nodes)]))
        # Only the best k + len(linked) can be among the best k that are not linked.
        best = top_positions(scores.values, self.k + len(linked))
        places = linked.searchsorted(scores.nodes[best])
        best = best[linked.take(places, mode="clip") != scores.nodes[best]][: self.k] if len(best) else best
        nodes = scores.nodes[best]
        with np.errstate(over="ignore", invalid="ignore"):
            parts = (
                self._first_hops(flow, waves, nodes)
                if self.first_hop
                else self._last_hops(flow, waves, nodes)
            )
        places, via_nodes, amounts = parts
        return Ranking(
            nodes, scores.values[best], places.searchsorted(np.arange(len(nodes)) + 1), via_nodes, amounts
        )

    def _last_hops(self, flow: Flow, waves: list[Wave], targets: Array) -> tuple[Array, Array, Array]:
        """What each neighbour handed to each target: the target's place, the neighbour and the amount."""
        places, senders, shares = flow.into(targets)
        sent = np.zeros(len(senders))
        for step in range(2, len(waves)):  # nothing that is suggested is reached in step 1
            accepted = self.settings.factor(step) * (waves[step].at(targets) > 0)
            sent += waves[step - 1].at(senders) * accepted[places]
        used = (sent > 0) & (shares > 0)
        return places[used], senders[used], sent[used] * shares[used]

    def _first_hops(self, flow: Flow, waves: list[Wave], targets: Array) -> tuple[Array, Array, Array]:
        """As ``_last_hops``, for the neighbours of the sources by which the activation set out."""
        n, traced = flow.links.n, [NOTHING]
        for first in range(0, len(targets), _TRACED_AT_ONCE):
            group = targets[first : first + _TRACED_AT_ONCE]
            own_keys, size = (first + np.arange(len(group))) * n + group, len(targets) * n
            worth = NOTHING  # at place * n + node: the score that comes of a unit at the node in this step
            for step in range(len(waves) - 1, 1, -1):
                worth = added(worth, Wave(own_keys, 1.0 * (waves[step].at(group) > 0)).nonzero(), size)
                places, senders, shares = flow.into(worth.nodes % n)
                active = waves[step - 1].at(senders) > 0
                places, senders = places[active], senders[active]
                amounts = worth.values[places] * shares[active] * self.settings.factor(step)
                worth = summed(worth.nodes[places] // n * n + senders, amounts, size)
            traced.append(worth.times(waves[1].at(worth.nodes % n)))
        keys, amounts = map(np.concatenate, zip(*traced, strict=True))
        return keys // n, keys % n, amounts


def rank_batch(ranker: Ranker, starts: list[Wave]) -> list[Ranking]:
    """The suggestions for each query of a batch."""
    return [ranker.rank(start) for start in starts]


def score_batch(ranker: Ranker, batch: list[tuple[int, Array]]) -> Array:
    """The scores of each source's targets, joined."""
    return np.concatenate(
        [ranker.spread(Wave(np.array([source]), np.ones(1)))[2].at(targets) for source, targets in batch]
    )
