"""Brandes' algorithm in unbounded integers, for the rare source whose distances floats cannot tell apart.

That takes lengths many orders of magnitude apart: behind an edge of length 1e20, all paths of ordinary
edges look alike. Two paths that are nearly as long are compared by the edges in which they differ, so no
other edge makes or breaks a tie. This is slow, and nothing else comes here.
"""

import heapq

import numpy as np
from scipy.sparse import csr_array

from ....core.threads.stopping import checkpoint
from ....core.types import Array

# Bits between two sizes of length, in the keys that order the search. Rounding lies at least 40 bits down.
_WIDEST_GAP = 36
_Step = tuple[int, int]  # an entry of the matrix, and its tail


class ExactSearch:
    """``slack`` is the share of a length that may be rounding. Whole numbers below 2^53 have none."""

    def __init__(self, lengths: csr_array, slack: float) -> None:
        mantissas, exponents = np.frexp(lengths.data)
        self.digits, self.shifts = np.ldexp(mantissas, 53).astype(np.int64), exponents - exponents.min()
        self.is_rounded = (lengths.data % 1 != 0) | (exponents > 53)
        self.key_shifts = _gaps_narrowed(self.shifts, self.shifts[self.is_rounded].max(initial=0))
        self.matrix, self.slack_bits = lengths, int(-np.log2(slack))
        self.lengths: dict[int, int] = {}  # of entries, filled as they are met
        self.rows: dict[int, list[tuple[int, int, int, int]]] = {}

    def add_credits(self, credits: Array, source: int, earned: Array, on_edges: bool) -> None:
        """Credit each node or entry for the paths from a source. A path is worth what its end ``earned``."""
        steps = self._last_steps(source)
        paths, behind = {source: 1}, dict.fromkeys([source, *steps], 0.0)
        for head, into in steps.items():
            paths[head] = sum(paths[tail] for _, tail in into)
        for head, into in reversed(steps.items()):
            checkpoint()
            if not on_edges:
                credits[head] += behind[head]
            for entry, tail in into:
                flow = paths[tail] / paths[head] * (earned.item(head) + behind[head])
                behind[tail] += flow
                if on_edges:
                    credits[entry] += flow

    def _row(self, node: int) -> list[tuple[int, int, int, int]]:
        """The entry, head, length and key of each edge from a node."""
        if node not in self.rows:
            entries = range(*self.matrix.indptr[node : node + 2].tolist())
            self.lengths.update((at, self.digits.item(at) << self.shifts.item(at)) for at in entries)
            self.rows[node] = [
                (
                    at,
                    self.matrix.indices.item(at),
                    self.lengths[at],
                    self.digits.item(at) << self.key_shifts.item(at),
                )
                for at in entries
            ]
        return self.rows[node]

    def _last_steps(self, source: int) -> dict[int, list[_Step]]:
        """For each other node, in order of distance, the last step of each shortest path to it."""
        steps: dict[int, list[_Step]] = {}
        rank: dict[int, int] = {}
        offers: dict[int, list[tuple[int, _Step]]] = {}
        queue, least = [(0, source)], {source: 0}
        while queue:
            key, node = heapq.heappop(queue)
            if node in rank:
                continue
            checkpoint()
            rank[node], distance = len(rank), 0
            if node != source:
                distance = min(offers[node])[0]
                limit = distance + (distance >> self.slack_bits)
                best, *rivals = (step for offer, step in offers.pop(node) if offer <= limit)
                steps[node] = [best]
                for rival in rivals:
                    excess = self._excess(rival, steps[node][0], steps, rank)
                    if excess <= 0:
                        steps[node] = [rival] if excess else [*steps[node], rival]
            for entry, head, length, onward in self._row(node):
                if head not in rank:
                    offers.setdefault(head, []).append((distance + length, (entry, node)))
                    if head not in least or key + onward < least[head]:
                        least[head] = key + onward
                        heapq.heappush(queue, (key + onward, head))
        return steps

    def _excess(self, one: _Step, other: _Step, steps: dict[int, list[_Step]], rank: dict[int, int]) -> int:
        """How much longer the path that ends in one step is than that which ends in the other.

        The edges since they diverged are added from the longest down. Whenever those so far cancel but for
        rounding they are forgotten, so that their rounding does not drown the shorter ones.
        """
        edges = [(self.lengths[one[0]], 1, one[0]), (self.lengths[other[0]], -1, other[0])]
        ends = {1: one[1], -1: other[1]}
        while ends[1] != ends[-1]:
            sign = 1 if rank[ends[1]] > rank[ends[-1]] else -1
            entry, ends[sign] = steps[ends[sign]][0]
            edges.append((self.lengths[entry], sign, entry))
        excess = rounded = 0
        for length, sign, entry in sorted(edges, reverse=True):
            excess += sign * length
            rounded += length * self.is_rounded.item(entry)
            if abs(excess) <= rounded >> (self.slack_bits + 1):
                excess = rounded = 0
        return excess


def _gaps_narrowed(exponents: Array, highest_rounded: int) -> Array:
    """Exponents under which tiny edges outweigh the rounding of the long ones, but little else.

    Of two nodes that are equally far but for tiny edges, the search then takes the nearer first.
    """
    sizes, which = np.unique(exponents, return_inverse=True)
    spare = (np.diff(sizes, prepend=0) - _WIDEST_GAP).clip(min=0) * (sizes <= highest_rounded)
    return (sizes - spare.cumsum())[which]
