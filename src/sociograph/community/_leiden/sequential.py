"""Moving and refining one node at a time, for levels so small that NumPy's overhead would dominate."""

from collections import deque
from operator import add, mul, sub
from typing import Any

import numpy as np

from ...core.threads.batches import in_turn
from ...core.types import Array
from .level import Level, as_complex, expected
from .limits import Limits

Links = list[tuple[int, float]]

_MAX_VISITS = 100  # for each node


def move_nodes(level: Level, start: Array | None, generator: "np.random.Generator") -> Array:
    """As ``moving.move_nodes``, with a queue of the nodes whose neighbours have moved."""
    doubtful = np.flatnonzero(level.margins(start, in_turn) < 0)
    start = np.arange(level.n) if start is None else start
    labels, masses, totals = start.tolist(), _complex(level.mass), _complex(level.totals(start, level.n))
    links, limits = _links(level), level.limits or Limits(np.zeros(level.n), 0)
    sizes, room = limits.sizes.tolist(), limits.room(start, level.n).tolist()
    pinned = set() if limits.pinned is None else set(np.flatnonzero(limits.pinned).tolist())
    queue = deque(generator.permutation([node for node in doubtful.tolist() if node not in pinned]).tolist())
    queued = pinned.union(queue)
    for _ in range(_MAX_VISITS * len(links)):
        if not queue:
            break
        node = queue.popleft()
        queued.remove(node)
        current, mass, votes = labels[node], masses[node], _votes(links[node], labels)
        totals[current] -= mass
        best, highest = current, votes.get(current, 0.0) - (mass * totals[current]).imag
        highest += level.inertia * abs(votes.get(current, 0.0)) + 1e-12 * (
            abs(highest) + abs((mass * mass).imag)
        )
        if highest < 0 and not pinned:
            best, highest = len(totals), 0.0
            totals.append(mass - mass)
            room.append(limits.max_size)
        for label, weight in votes.items():
            if (
                (gain := weight - (mass * totals[label]).imag) > highest
                and weight > 0
                and sizes[node] <= room[label]
            ):
                best, highest = label, gain
        totals[best] += mass
        if best != current:
            labels[node] = best
            room[current] += sizes[node]
            room[best] -= sizes[node]
            woken = [
                other
                for other, weight in links[node]
                if other not in queued and (labels[other] != best or weight < 0)
            ]
            queue.extend(woken)
            queued.update(woken)
    return np.array(labels)


def refine(inside: Level, community_mass: Array, generator: "np.random.Generator") -> Array:
    """As ``refining.refine``, on the links inside communities."""
    strength = inside.links @ np.ones(inside.n)
    well_connected = (strength >= expected(inside.mass, community_mass - inside.mass)).tolist()
    outward, totals, whole = strength.tolist(), _complex(inside.mass), _complex(community_mass)
    links, piece, joined = _links(inside), list(range(inside.n)), set()
    for node in generator.permutation(list(links)).tolist():
        if node in joined or not well_connected[node]:
            continue
        votes = _votes(links[node], piece)
        best, highest = node, 0.0
        for label, weight in votes.items():
            if (
                weight > 0
                and well_connected[label]
                and (gain := weight - (totals[node] * totals[label]).imag) > highest
            ):
                best, highest = label, gain
        if best != node:
            piece[node] = best
            joined.add(best)
            totals[best] += totals[node]
            outward[best] += outward[node] - 2 * votes[best]
            well_connected[best] = outward[best] >= (totals[best] * (whole[best] - totals[best])).imag
    return np.array(piece)


def _links(level: Level) -> dict[int, Links]:
    """The neighbours and weights of each node that has any."""
    pairs = list(zip(level.links.indices.tolist(), level.links.data.tolist(), strict=True))
    nodes = np.flatnonzero(level.degrees)
    bounds = zip(level.links.indptr[nodes].tolist(), level.links.indptr[nodes + 1].tolist(), strict=True)
    return {node: pairs[start:stop] for node, (start, stop) in zip(nodes.tolist(), bounds, strict=True)}


def _votes(links: Links, labels: list[int]) -> dict[int, float]:
    votes: dict[int, float] = {}
    for other, weight in links:
        label = labels[other]
        votes[label] = votes.get(label, 0.0) + weight
    return votes


def _complex(masses: Array) -> list[Any]:
    """Masses whose product has ``expected`` as its imaginary part."""
    return as_complex(masses).tolist() if masses.ndim == 1 else list(map(_Masses, masses.tolist()))


class _Masses:
    """A node's masses in each layer and sign, to be used as one number."""

    def __init__(self, parts: list[complex]) -> None:
        self.parts = parts

    def __add__(self, other: "_Masses") -> "_Masses":
        return _Masses(list(map(add, self.parts, other.parts)))

    def __sub__(self, other: "_Masses") -> "_Masses":
        return _Masses(list(map(sub, self.parts, other.parts)))

    def __mul__(self, other: "_Masses") -> complex:
        return sum(map(mul, self.parts, other.parts))
