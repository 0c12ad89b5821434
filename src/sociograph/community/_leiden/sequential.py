"""Moving and refining one node at a time, for levels so small that NumPy's overhead would dominate."""

from collections import deque

import numpy as np

from ...core.types import Array
from .level import Level, expected

Links = list[tuple[int, float]]

_MAX_VISITS = 100  # for each node


def move_nodes(level: Level, start: Array | None, generator: "np.random.Generator") -> Array:
    """As ``moving.move_nodes``, with a queue of the nodes whose neighbours have moved."""
    start = np.arange(level.n) if start is None else start
    labels, masses, totals = start.tolist(), _complex(level.mass), _complex(level.totals(start, level.n))
    links = _links(level)
    queue = deque(generator.permutation(list(links)).tolist())
    queued = set(queue)
    for _ in range(_MAX_VISITS * len(links)):
        if not queue:
            break
        node = queue.popleft()
        queued.remove(node)
        own, mass, votes = labels[node], masses[node], _votes(links[node], labels)
        totals[own] -= mass
        best, highest = own, votes.get(own, 0.0) - (mass * totals[own]).imag
        highest += 1e-12 * (abs(highest) + (mass * mass).imag)
        if highest < 0:
            best, highest = len(totals), 0.0
            totals.append(0j)
        for label, weight in votes.items():
            if (gain := weight - (mass * totals[label]).imag) > highest:
                best, highest = label, gain
        totals[best] += mass
        if best != own:
            labels[node] = best
            woken = [other for other, _ in links[node] if labels[other] != best and other not in queued]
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
            if well_connected[label] and (gain := weight - (totals[node] * totals[label]).imag) > highest:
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


def _complex(masses: Array) -> list[complex]:
    """Masses whose product has ``expected`` as its imaginary part, on either kind of graph."""
    return (masses if masses.dtype.kind == "c" else masses * np.sqrt(1j)).tolist()
