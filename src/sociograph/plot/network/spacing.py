"""How large the nodes are on the page, and moving them off each other. Lengths are in points."""

from collections.abc import Callable

import numpy as np

from ...core.arrays import top_positions
from ...core.types import Array
from ..canvas import MOST_SHAPES

_MOST_MOVED = 3_000  # the largest nodes; the rest are dots
_ROUNDS, _STEPS = 12, 8  # the search for near pairs is the dear part, so each serves several steps


def radius_scale(points: Array, sizes: Array | None, room: Array, fixed: bool) -> Callable[[Array], Array]:
    """From sizes of 0 to 1 to radii that leave the edges visible, for any number of nodes and any axes.

    If the nodes are ``fixed`` in a row, even the largest must fit between its neighbours.
    """
    n = len(points)
    # A radius is a share of the even spacing, between a visible dot and a modest disc. It shrinks a
    # little further where nodes crowd.
    spacing, gap = room.min() / n**0.5, _typical_gap(points, room)
    usual = np.clip(0.14 * spacing * (1 + np.log10(n) / 8), 0.3, 5 + 0.015 * room.min())
    usual = min(usual, max(0.38 * gap, 1.5))
    if sizes is None or not sizes.any():
        usual *= np.clip((0.25 / _fill(points, np.full(n, usual), room)) ** 0.5, 0.7, 1)
        return lambda shares: np.full(len(shares), usual)
    largest = min(usual / sizes.mean() ** 0.5, 3 * usual + 5, 7 + 0.03 * room.min())
    largest = min(largest, max(0.55 * gap, 4.0)) if fixed else largest
    least = max(min(usual, 1.0), min(0.4 * usual, 0.3 * largest))
    shrink = np.clip((0.45 / _fill(points, np.maximum(largest * np.sqrt(sizes), least), room)) ** 0.5, 0.7, 1)
    return lambda shares: np.maximum(shrink * largest * np.sqrt(shares), max(shrink * least, min(least, 1.0)))


def separating_moves(centres: Array, radii: Array, corners: Array) -> Array:
    """The complex move of each disc that takes it off the others. Small discs make way for large ones."""
    from scipy.spatial import KDTree

    moves, chosen = np.zeros_like(centres), top_positions(radii, _MOST_MOVED)
    places, radii = centres[chosen], radii[chosen]
    if np.pi * (radii**2).sum() > 0.5 * (corners[1] - corners[0]).prod():  # they cannot fit
        return moves
    radii = radii + np.minimum(0.2 * radii, 1.2)
    for _ in range(_ROUNDS):
        tree = KDTree(places[:, None].view(np.float64))
        first, second = tree.query_pairs(2 * radii.max(), output_type="ndarray").T
        overlaps = radii[first] + radii[second] - np.abs(places[first] - places[second])
        if overlaps.max(initial=0) < 0.2:  # too little to see
            break
        near = overlaps > -2 * np.median(radii)
        first, second = np.append(first[near], second[near]), np.append(second[near], first[near])
        shares = radii[second] ** 2 / (radii[first] ** 2 + radii[second] ** 2)
        for _ in range(_STEPS):
            offsets = places[first] - places[second] + 1e-6 * (first - second)  # parts equal places
            pushes = offsets * shares * ((radii[first] + radii[second]) / np.abs(offsets) - 1).clip(min=0)
            x, y = (
                # Short of the whole push, as those of several neighbours add up.
                (along + 0.8 * np.bincount(first, push, len(places))).clip(low + radii, high - radii)
                for along, push, (low, high) in zip(
                    (places.real, places.imag), (pushes.real, pushes.imag), corners.T, strict=True
                )
            )
            places = x + 1j * y
    moves[chosen] = places - centres[chosen]
    return moves


def _typical_gap(points: Array, room: Array) -> float:
    """Roughly the distance on the page from a node to the nearest other."""
    found = _nearest(points, room, 2)
    return np.inf if found is None else np.median(found[0][:, -1])


def _fill(points: Array, radii: Array, room: Array) -> float:
    """The share of the page that nodes would cover where they crowd most."""
    if (found := _nearest(points, room, 20)) is None:
        return 1e-9
    distances, nodes = found
    return np.quantile((radii[nodes] ** 2).sum(axis=1) / (distances[:, -1] ** 2 + 1e-9), 0.9)


def _nearest(points: Array, room: Array, count: int) -> tuple[Array, Array] | None:
    """The distances on the page to each node's nearest, itself included, and which they are."""
    from scipy.spatial import KDTree

    per_point = (np.ptp(points, axis=0) / room).max()
    if not per_point or not count <= len(points) <= MOST_SHAPES:
        return None
    distances, nodes = KDTree(points).query(points, count)
    return distances / per_point, nodes
