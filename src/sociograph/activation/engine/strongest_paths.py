"""The strongest paths by which activation came to a node.

Once a run has been recorded, every rule is linear: in each step a node sends one share of what it holds
and keeps another, and a third share of what it then has gets past the threshold or the ceiling. So each
path has a definite amount, and the amounts add up to the score. A pass forwards bounds the strongest path
into every node; a best-first search backwards from the target then follows only those that can win.
"""

from __future__ import annotations

import heapq
import itertools
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ...core.arrays import ranges
from ...core.errors import LimitError
from ...core.types import Array
from .flow import Flow
from .rules import Query, Spread
from .sparse_vectors import EMPTY, SparseVector, added, distinct

MAX_RECORDED = 20_000_000  # pairs of a node and a step; each array of them then takes 160 MB
_PATIENCE = 5_000  # path ends to try, beyond those of the paths found, before the search turns greedy


class Timeline:
    """One vector for each step, stored by node."""

    def __init__(self, vectors: list[SparseVector]) -> None:
        nodes = np.concatenate([vector.nodes for vector in vectors])
        order = nodes.argsort()
        self._nodes, self._length = nodes[order], len(vectors)
        self._steps = np.arange(len(vectors), dtype=np.int32).repeat([vector.size for vector in vectors])[
            order
        ]
        self._values = np.concatenate([vector.values for vector in vectors])[order]

    def rows(self, nodes: Array) -> Array:
        """A row for each node, with its value at each step."""
        starts = self._nodes.searchsorted(nodes)
        counts = self._nodes.searchsorted(nodes, side="right") - starts
        places, table = ranges(starts, counts), np.zeros((len(nodes), self._length))
        table[np.arange(len(nodes)).repeat(counts), self._steps[places]] = self._values[places]
        return table

    def row(self, node: int) -> Array:
        """One node's value at each step."""
        places, row = slice(*self._nodes.searchsorted([node, node + 1])), np.zeros(self._length)
        row[self._steps[places]] = self._values[places]
        return row


@dataclass(frozen=True)
class Record:
    """A run as shares. Column t is about the move from step t to t + 1; for ``injected``, about step t."""

    injected: Timeline
    sent: Timeline  # the share of its holding that a node sent
    kept: Timeline
    passed: Timeline  # the share that was left of all that a node kept and received
    offered: Timeline  # no single path made a node send more than this


@dataclass(frozen=True)
class Branches:
    """The ways to extend the end of a path one node backwards, most promising first."""

    tail: tuple[int, ...]
    worth: Array  # for each step, the score that comes of a unit sent straight to the tail's first node
    senders: Array
    shares: Array
    bounds: Array


def strongest_paths(
    query: Query, steps: int, target: int, k: int
) -> tuple[list[tuple[tuple[int, ...], float]], bool]:
    """Up to ``k`` paths with their amounts, and whether it is proven that no other is stronger."""
    with np.errstate(over="ignore", invalid="ignore"):
        record, steps = _record(query, steps, target, k)
        return _Search(query, record).run(target, steps, k)


def _record(query: Query, steps: int, target: int, k: int) -> tuple[Record, int]:
    run, flow, settings = query.begin(), query.flow, query.settings
    vectors: dict[str, list[SparseVector]] = defaultdict(list, injected=[query.start])
    best, size = query.start, 0
    # Where paths only weaken, one that is already behind k finished ones need not be followed.
    fading = run.counts_arrivals and flow.conserves and max(settings.step_weights or [1]) <= 1
    # Where nothing is pruned, a node's shares do not depend on its amount, so only `best` needs to be run.
    linear = isinstance(run, Spread) and not settings.prunes
    finished = [0.0] * max(k, 1)  # a heap of the strongest path into the target at each step
    while run.steps < steps and run.can_move() and (best.size or not fading):
        if linear:
            run.hold(best)
        before = run.held()
        run.advance()
        kept = run.kept(before)
        sent_share, kept_share = _ratio(run.sent, before, best.nodes), _ratio(kept, before, best.nodes)
        offered = sent_share.times(best.at(sent_share.nodes))
        arrived, stayed = _largest_arrivals(flow, offered), kept_share.times(best.at(kept_share.nodes))
        best = _joined(arrived, stayed, run.path_has_one_timing, flow.links.n)
        unpruned = run.passed() if linear else added(kept, flow.send(run.sent), flow.links.n)
        passed = _ratio(run.passed(), unpruned, best.nodes)
        best = added(passed.times(best.at(passed.nodes)), run.injected, flow.links.n)
        if fading:
            heapq.heappushpop(finished, best.at(np.array([target])).item())
            best = best.where(best.values >= finished[0] * (1 - 1e-9))  # ties survive rounding
        shares = {"sent": sent_share, "kept": kept_share, "passed": passed, "offered": offered}
        for name, vector in {**shares, "injected": run.injected}.items():
            vectors[name].append(vector)
        if (size := size + passed.size) > MAX_RECORDED:
            raise LimitError(
                f"Explaining this run means recording more than {MAX_RECORDED:,} pairs of a node and a "
                "step. Run it with fewer steps, a threshold or max_active."
            )
    for name in ("sent", "kept", "passed", "offered"):
        vectors[name].append(EMPTY)
    run.close()
    return Record(**{name: Timeline(series) for name, series in vectors.items()}), run.steps


def _ratio(part: SparseVector, whole: SparseVector, nodes: Array) -> SparseVector:
    """``part / whole`` at those of the nodes where the part is not zero."""
    part = SparseVector(nodes, part.at(nodes)).nonzero()
    return SparseVector(part.nodes, part.values / whole.at(part.nodes, np.inf))


def _largest_arrivals(flow: Flow, vector: SparseVector) -> SparseVector:
    _, targets, amounts = flow.out_of(vector)
    largest = flow.links.buffers.borrow()
    np.maximum.at(largest, targets, amounts)
    nodes = distinct(targets)
    arrivals = SparseVector(nodes, largest[nodes])
    flow.links.buffers.give_back(largest, nodes)
    return arrivals


def _joined(arrived: SparseVector, stayed: SparseVector, one_timing: bool, n: int) -> SparseVector:
    """The bound on one path: what has just arrived and what stayed may be the same path at two timings."""
    both = added(arrived, stayed, n)
    if one_timing and stayed.size:
        return SparseVector(both.nodes, np.maximum(arrived.at(both.nodes), stayed.at(both.nodes)))
    return both


class _Search:
    """Best-first search over the ends of paths. The heap holds finished paths and untried branches."""

    def __init__(self, query: Query, record: Record) -> None:
        self._flow, self._rule, self._record = query.flow, query.rule, record
        self._heap: list[tuple[float, int, int, tuple[int, ...] | Branches, float]] = []
        self._order = itertools.count()

    def run(self, target: int, steps: int, k: int) -> tuple[list[tuple[tuple[int, ...], float]], bool]:
        counted = np.ones(steps + 1) if self._rule.counts_arrivals else 1.0 * (np.arange(steps + 1) == steps)
        self._open((target,), counted, greedy=False)
        found: list[tuple[tuple[int, ...], float]] = []
        patience = _PATIENCE
        while self._heap and len(found) < k:
            *_, item, value = heapq.heappop(self._heap)
            if isinstance(item, Branches):
                patience -= 1
                self._follow(item, int(value), greedy=patience < 0)
            else:
                found.append((item, value))
                patience += len(item) if patience >= 0 else 0
        return sorted(found, key=lambda path: -path[1]), patience >= 0 or not self._heap

    def _follow(self, branches: Branches, place: int, greedy: bool) -> None:
        if place + 1 < len(branches.senders):
            self._push(branches.bounds[place + 1], len(branches.tail), branches, place + 1)
        sender = int(branches.senders[place])
        leaving = self._record.sent.row(sender) * branches.shares[place] * branches.worth
        self._open((sender, *branches.tail), leaving, greedy)

    def _open(self, path: tuple[int, ...], worth: Array, greedy: bool) -> None:
        """Go on from a path's first node. A unit that it holds at step t yields ``worth[t]`` if it leaves."""
        record, node = self._record, path[0]
        passed = record.passed.row(node)
        stays = record.kept.row(node) * passed
        for step in stays.nonzero()[0][::-1].tolist():
            worth[step] += stays[step] * worth[step + 1]
        amount = float(record.injected.row(node) @ worth)
        passed[:-1] *= worth[1:]
        _, senders, shares = self._flow.into(np.array([node]))
        by_step = record.offered.rows(senders) * passed
        bounds = shares * (by_step.max(axis=1) if self._rule.path_has_one_timing else by_step.sum(axis=1))
        order = np.argsort(-bounds, kind="stable")[: np.count_nonzero(bounds > 0)]
        # A greedy search finishes the path in hand before it looks at any other.
        finish_now = not len(order) or amount >= bounds[order[0]]
        if amount > 0:
            self._push(np.inf if greedy and finish_now else amount, len(path), path, amount)
        if len(order):
            branches = Branches(path, passed, senders[order], shares[order], bounds[order])
            self._push(np.inf if greedy and not finish_now else branches.bounds[0], len(path), branches, 0)

    def _push(self, bound: float, depth: int, item: tuple[int, ...] | Branches, value: float) -> None:
        # Bounds that differ only by rounding count as equal, and then the longest path goes first:
        # otherwise a lattice's countless equal paths would all be grown side by side.
        heapq.heappush(self._heap, (-float(f"{bound:.9e}"), -depth, next(self._order), item, value))
