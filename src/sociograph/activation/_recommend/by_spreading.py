"""Recommending by a few plain steps of spreading, and tracing each score back to its reasons."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, from_sorted_entries, with_values
from ...core.graph import Graph
from ...core.types import Array, Direction
from ..engine.constraints import Constraints, build_flow
from ..engine.flow import Flow
from ..engine.links import GATHER_COST
from ..engine.options import build_settings, check_steps
from ..engine.rules import Settings, Spread, finite
from ..engine.sparse_vectors import EMPTY, SparseVector, added, summed
from .ranking import Ranking, Request, Selection

# A sparse product has a cost of its own that grows with the graph, and enough queries must share it.
_LEAST_STACK = 8
_GRAPH_SIZE_A_QUERY = 50_000  # so a larger graph needs one query more for each so much of its size
_TRACED_AT_ONCE = 32  # suggestions; tracing to the first hop can visit the whole region for each


@dataclass(frozen=True)
class Spreader:
    """How to spread, for one query or many."""

    flow: Flow
    settings: Settings
    steps: int

    @property
    def work(self) -> int:
        """The most edges that one query visits."""
        return self.flow.rows.matrix.nnz * self.steps

    @property
    def is_linear(self) -> bool:
        """Whether every step of every query is a product with the same matrix."""
        return not (self.flow.relaying or self.flow.max_hops is not None or self.settings.prunes)

    def spread(
        self, start: SparseVector, steps: int | None = None
    ) -> tuple[Flow, list[SparseVector], SparseVector]:
        """The flow from these sources, what arrived in each step from step 0 on, and the scores.

        ``steps`` ends the run early.
        """
        flow = self.flow.starting_at(start.nodes, self.steps)
        run, arrivals = Spread(flow, start, self.settings), [start]
        with np.errstate(over="ignore", invalid="ignore"):
            while run.steps < (self.steps if steps is None else steps) and run.can_move():
                run.advance()
                arrivals.append(run.held())
        return flow, arrivals, finite(run.close())

    def score_all(self, batch: list[tuple[int, Array]]) -> Array:
        """The scores of each source's targets, joined."""
        return np.concatenate([self._score(source, targets) for source, targets in batch])

    def _score(self, source: int, targets: Array) -> Array:
        start = SparseVector(np.array([source]), np.ones(1))
        if not self._is_cheaper_backwards(targets):
            return self.spread(start)[2].at(targets)
        flow, arrivals, _ = self.spread(start, self.steps - 1)
        with np.errstate(over="ignore", invalid="ignore"):
            places, senders, shares = flow.into(targets)
            shares *= sum(held.at(senders) * self.settings.factor(k) for k, held in enumerate(arrivals, 1))
        return finite(
            SparseVector(targets, np.bincount(places, shares, len(targets)) + start.at(targets))
        ).values

    def _is_cheaper_backwards(self, targets: Array) -> bool:
        """Whether to take the last step, which reaches the most nodes, only along the targets' edges."""
        if self.settings.prunes or not self.steps:
            return False
        links = self.flow.rows
        return 0 < links.in_degrees[targets].sum() <= links.matrix.nnz / GATHER_COST

    def can_stack(self, n_queries: int) -> bool:
        """Whether so many queries are best spread as the rows of one sparse matrix."""
        size = self.flow.links.n + (self.flow.rows.matrix.nnz if self.flow.crossing else 0)
        return self.is_linear and n_queries >= max(_LEAST_STACK, size / _GRAPH_SIZE_A_QUERY)

    def spread_stacked(self, starts: list[SparseVector]) -> tuple[list[SparseVector], csr_array]:
        """What was sent on in each step, at ``query * n + node``, and the scores, a row a query."""
        n, arrivals = self.flow.links.n, []
        queries = np.arange(len(starts)).repeat([start.size for start in starts])
        nodes, amounts = map(np.concatenate, zip(*starts, strict=True))
        scores = vector = from_sorted_entries(queries, nodes, amounts, (len(starts), n))
        with np.errstate(over="ignore", invalid="ignore"):
            send = self.flow.stacked()
            for step in range(1, self.steps + 1):
                vector.sort_indices()  # so that amounts are added in the order of a single query
                arrivals.append(
                    SparseVector(entry_rows(vector).astype(np.int64) * n + vector.indices, vector.data)
                )
                vector = send(with_values(vector, vector.data * self.settings.factor(step)))
                scores = scores + vector
        finite(SparseVector(scores.indices, scores.data))
        return [*arrivals, EMPTY], scores

    def last_hops(
        self, flow: Flow, arrivals: list[SparseVector], targets: Array
    ) -> tuple[Array, Array, Array]:
        """What each neighbour handed to each target: the target's place, the neighbour and the amount.

        The arrivals and targets may be of many queries, with positions ``query * n + node``.
        """
        nodes = targets % flow.links.n
        places, senders, shares = flow.into(nodes)
        positions, sent = senders + (targets - nodes)[places], np.zeros(len(senders))
        for step in range(2, len(arrivals)):  # nothing that is suggested is reached in step 1
            amounts = arrivals[step - 1].at(positions) * self.settings.factor(step)
            sent += amounts * (arrivals[step].at(targets) > 0)[places] if self.settings.prunes else amounts
        used = (sent > 0) & (shares > 0)
        return places[used], senders[used], sent[used] * shares[used]

    def first_hops(
        self, flow: Flow, arrivals: list[SparseVector], targets: Array
    ) -> tuple[Array, Array, Array]:
        """As ``last_hops``, for the neighbours of the sources by which the activation set out."""
        n, traced = flow.links.n, [EMPTY]
        for first in range(0, len(targets), _TRACED_AT_ONCE):
            group = targets[first : first + _TRACED_AT_ONCE]
            target_keys, size = (first + np.arange(len(group))) * n + group, len(targets) * n
            worth = EMPTY  # at place * n + node: the score that comes of a unit at the node in this step
            for step in range(len(arrivals) - 1, 1, -1):
                worth = added(
                    worth, SparseVector(target_keys, 1.0 * (arrivals[step].at(group) > 0)).nonzero(), size
                )
                places, senders, shares = flow.into(worth.nodes % n)
                active = arrivals[step - 1].at(senders) > 0
                places, senders = places[active], senders[active]
                amounts = worth.values[places] * shares[active] * self.settings.factor(step)
                worth = summed(worth.nodes[places] // n * n + senders, amounts, size)
            traced.append(worth.times(arrivals[1].at(worth.nodes % n)))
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

    def spreader(
        self, graph: Graph, direction: Direction, weighted: bool, constraints: Constraints
    ) -> Spreader:
        """Check the options, and set up the spreading that they describe."""
        steps = check_steps(self.steps)
        settings = build_settings(self.decay, self.threshold, self.max_active, self.step_weights, steps)
        return Spreader(build_flow(graph, direction, weighted, self.beta, constraints), settings, steps)


@dataclass(frozen=True)
class SpreadRanker:
    """All that the queries of one call share."""

    spreader: Spreader
    selection: Selection
    by_first: bool

    @property
    def work(self) -> int:
        """The most edges that one query visits."""
        return self.spreader.work

    def rank_all(self, requests: list[Request]) -> list[Ranking]:
        """The suggestions for each query."""
        with np.errstate(over="ignore", invalid="ignore"):
            if self.by_first or not self.spreader.can_stack(len(requests)):
                return list(map(self._rank, requests))
            return self._rank_stacked(requests)

    def _best(self, request: Request, scores: SparseVector) -> SparseVector:
        return self.selection.best(request, scores, self.selection.links.neighbors(request.start.nodes))

    def _rank(self, request: Request) -> Ranking:
        flow, arrivals, scores = self.spreader.spread(request.start)
        best = self._best(request, scores)
        trace = self.spreader.first_hops if self.by_first else self.spreader.last_hops
        return self.selection.ranking(best, *trace(flow, arrivals, best.nodes))

    def _rank_stacked(self, requests: list[Request]) -> list[Ranking]:
        arrivals, scores = self.spreader.spread_stacked([request.start for request in requests])
        rows = (SparseVector(scores.indices[i:j], scores.data[i:j]) for i, j in pairwise(scores.indptr))
        chosen, flow = list(map(self._best, requests, rows)), self.spreader.flow
        targets = [query * flow.links.n + best.nodes.astype(np.int64) for query, best in enumerate(chosen)]
        places, via_nodes, amounts = self.spreader.last_hops(flow, arrivals, np.concatenate(targets))
        firsts = np.cumsum([0, *(best.size for best in chosen)])
        parts = (slice(*ends) for ends in pairwise(places.searchsorted(firsts)))
        return [
            self.selection.ranking(best, places[part] - first, via_nodes[part], amounts[part])
            for best, first, part in zip(chosen, firsts[:-1], parts, strict=True)
        ]
