"""The rules R1-R5, which move nodes of a MajorClust result so as to raise Lambda."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from math import fsum, inf
from time import monotonic

import numpy as np
from scipy.sparse import csr_array

from ...core.threads.meter import advance, reporting_to
from ...core.types import Array
from ...kernels.components import connected_pieces
from .arrays import MARGIN
from .minimum_cut import minimum_cuts

Group = frozenset[int]

# A move costs more among large clusters and hubs, so work is capped too. Its unit is one edge read.
_WORK_PER_STEP = 8_000
_LEAST_WORK = 800_000_000  # that of the default steps, so that fewer steps still allow a large cut
_WORK_PER_CUT = 16_000  # and as much again for each thousand entries of the cluster


class _CapReachedError(Exception):
    """R5: the search has used its steps, its work or its time."""


def apply_rules(matrix: csr_array, labels: Array, max_steps: int, time_limit: float | None) -> Array:
    """Labels whose Lambda is at least that of ``labels``. A step is one move tried.

    Each move raises Lambda, or keeps it and raises the weight inside clusters, so no state comes twice.
    """
    search = _Search(matrix, labels, max_steps, time_limit)
    try:
        while search.sweep():
            pass
    except _CapReachedError:
        pass
    return connected_pieces(matrix, np.array(search.labels, dtype=np.int64))


class _Search:
    def __init__(self, matrix: csr_array, labels: Array, max_steps: int, time_limit: float | None) -> None:
        self.matrix, self.labels, self.steps_left = matrix, labels.tolist(), max_steps
        self.work_left = max(max_steps * _WORK_PER_STEP, _LEAST_WORK)
        self.max_steps, self.max_work = max(max_steps, 1), self.work_left
        self.deadline = inf if time_limit is None else monotonic() + time_limit
        order, ends = labels.argsort().tolist(), [0, *np.bincount(labels).cumsum().tolist()]
        self.members = [frozenset(order[start:end]) for start, end in pairwise(ends)]
        self.pending: set[int] = set()  # nodes that may have a majority move; the start has none
        self.ties = lru_cache(maxsize=None)(self._ties)
        self.value = lru_cache(maxsize=2048)(self._value)  # bounded, as each key holds a whole cluster

    def sweep(self) -> bool:
        """R4: try each small group once, following each move with R1-R3. Say whether any moved."""
        moved = False
        for group in self._groups():
            for target in self._targets(group):
                if self._gain(group, target, strict=True) > 0:
                    self._move(group, target)
                    self._majority_moves()
                    moved = True
                    break
        return moved

    def _majority_moves(self) -> None:
        """R1: the strongest attraction first. R2: among equals, the best gain. R3: never a loss."""
        while True:
            moves = [
                (attraction, node, target)
                for node in self.pending
                for attraction, target in self._stronger_clusters(node)
            ]
            self.pending = {node for _, node, _ in moves}
            allowed = [
                (float(f"{attraction:.11e}"), gain, -node, target)
                for attraction, node, target in moves
                if (gain := self._gain(frozenset([node]), target, strict=False)) >= 0
            ]
            if not allowed:
                return
            *_, node, target = max(allowed)
            self._move(frozenset([-node]), target)

    def _stronger_clusters(self, node: int) -> list[tuple[float, int]]:
        """The clusters of greatest attraction, if that is more than the node's own has."""
        attractions: defaultdict[int, float] = defaultdict(float)
        for other, weight in self._read(node).items():
            attractions[self.labels[other]] += weight
        least = max(max(attractions.values()) / MARGIN, attractions[self.labels[node]] * MARGIN)
        return [(attraction, label) for label, attraction in attractions.items() if attraction > least]

    def _groups(self) -> Iterator[Group]:
        """Single nodes, then linked pairs, then connected triples, each within one cluster."""
        for size in range(3):
            for node in range(len(self.labels)):
                advance(1 - min(self.steps_left / self.max_steps, self.work_left / self.max_work))
                neighbors = [other for other in self.ties(node) if self.labels[other] == self.labels[node]]
                for others in combinations(neighbors, size):
                    self.work_left -= 32  # making a group costs time even if it is not tried
                    self._check_caps()
                    clique = size < 2 or others[1] in self.ties(others[0])
                    if not clique or all(node < other for other in others):  # each group once
                        yield frozenset([node, *others])

    def _targets(self, group: Group) -> list[int]:
        homes = {self.labels[node] for node in group}
        near = {self.labels[other] for node in group for other in self._read(node)}
        return sorted(near - homes) if len(homes) == 1 else []

    def _gain(self, group: Group, target: int, strict: bool) -> float:
        """The change in Lambda if the group moves: 0 within rounding, and -1 if it is sure to be too low."""
        self.steps_left -= 1
        self._check_caps()
        source, host = self.members[self.labels[min(group)]], self.members[target]
        self.work_left -= len(source) + len(host)
        before = self.value(source) + self.value(host)
        left, joined = source - group, host | group
        # No cut is above the ties of one node, or of the group: that rules out most moves without a cut.
        at_most = len(joined) * min(
            fsum(self._weight(node, host) for node in group), *(self._weight(node, joined) for node in group)
        )
        boundary = {other for node in group for other in self._read(node)} & left
        left_at_most = len(left) * min((self._weight(node, left) for node in boundary), default=0.0)
        needed = before * MARGIN if strict else before / MARGIN
        if at_most + left_at_most < needed or at_most + self.value(left) < needed:
            return -1.0
        after = self.value(left) + self.value(joined)
        return 0.0 if before / MARGIN <= after <= before * MARGIN else after - before

    def _move(self, group: Group, target: int) -> None:
        self.members[self.labels[min(group)]] -= group
        self.members[target] |= group
        for node in group:
            self.labels[node] = target
            self.pending.update([node], self.ties(node))

    def _check_caps(self) -> None:
        if self.steps_left < 0 or self.work_left < 0 or monotonic() > self.deadline:
            raise _CapReachedError

    def _weight(self, node: int, cluster: Group) -> float:
        return sum(weight for other, weight in self._read(node).items() if other in cluster)

    def _read(self, node: int) -> dict[int, float]:
        """A node's ties, counted as work."""
        ties = self.ties(node)
        self.work_left -= len(ties)
        return ties

    def _ties(self, node: int) -> dict[int, float]:
        entries = slice(*self.matrix.indptr[node : node + 2])
        return dict(
            zip(self.matrix.indices[entries].tolist(), self.matrix.data[entries].tolist(), strict=True)
        )

    def _value(self, cluster: Group) -> float:
        """A cluster's part of Lambda."""
        if len(cluster) < 4:  # every cut splits off one node
            return len(cluster) * min((self._weight(node, cluster) for node in cluster), default=0.0)
        nodes = np.array(sorted(cluster))
        inside = self.matrix[nodes][:, nodes]
        self.work_left -= _WORK_PER_CUT * (1000 + inside.nnz) // 1000
        with reporting_to(None):  # progress is the share of the caps that is used
            return len(nodes) * minimum_cuts(inside, np.zeros_like(nodes), 1)[0].item()
