"""Layouts whose distances follow those in the graph, for many small graphs of one size at once.

Classical scaling gives the start, and stress majorization improves it (Gansner, Koren and North,
"Graph drawing by stress majorization", 2004). A position is a complex number.
"""

import numpy as np

from ...core.types import Array


def small_positions(strengths: Array, effort: float, generator: "np.random.Generator") -> Array:
    """Positions for a stack of connected graphs, given as dense symmetric matrices without loops."""
    positions = stress_positions(_edge_lengths(strengths), round(200 * effort), generator)
    return _pushed_apart(positions, strengths > 0, round(30 * effort))


def stress_positions(lengths: Array, n_steps: int, generator: "np.random.Generator") -> Array:
    """Positions for a stack of connected graphs, given as edge lengths with infinity for no edge."""
    distances = _shortest_distances(lengths)
    n = distances.shape[1]
    positions = _classical_scaling(distances)
    # Nodes with the same neighbours start on one spot, which they would never leave.
    positions += 0.05 * jitter(n, generator)
    pulls = np.divide(1, distances, out=np.zeros_like(distances), where=distances > 0)
    weights = pulls**2
    # The constant makes the Laplacian invertible, and changes nothing for centred positions.
    inverse = np.linalg.inv(np.eye(n) * weights.sum(axis=2, keepdims=True) - weights + 1 / n)
    for _ in range(n_steps):
        ratios = pulls / (np.abs(positions[:, :, None] - positions[:, None, :]) + 1e-9)
        positions = _times(inverse, ratios.sum(axis=2) * positions - _times(ratios, positions))
    return positions


def jitter(n: int, generator: "np.random.Generator") -> Array:
    """Random offsets of about unit length: 0.7 is near the root of a half, for each of two axes."""
    return generator.normal(scale=0.7, size=2 * n).view(np.complex128)


def _edge_lengths(strengths: Array) -> Array:
    """Shorter for a strong edge, and for one whose ends share neighbours, which gathers communities."""
    linked = strengths > 0
    shared = strengths @ strengths
    norms = np.sqrt(np.einsum("gii->gi", shared))
    similarity = shared / (norms[:, :, None] * norms[:, None, :])
    # Where communities are that tight, their fringe is drawn in, and their busy members get room.
    # Lattices and trees have no shared neighbours, so their edges stay equal.
    degrees = linked.sum(axis=2)
    tightness = similarity.mean(axis=(1, 2), where=linked, keepdims=True)
    busy = np.minimum(degrees[:, :, None], degrees[:, None, :]) ** (0.7 * tightness)
    lengths = busy * (1 - 0.85 * similarity)
    # The low power keeps weights from ruling the picture.
    return np.divide(lengths, strengths**0.3, out=np.full(linked.shape, np.inf), where=linked)


def _pushed_apart(positions: Array, linked: Array, n_steps: int) -> Array:
    """Separate the nodes that lie much closer than an even spread would put them."""
    room = 1.85 * positions.std(axis=1)[:, None, None] / (positions.shape[1] + 10) ** 0.5
    squares = np.abs(positions[:, :, None] - positions[:, None, :]) ** 2
    room = np.minimum(room, squares.mean(axis=(1, 2), where=linked, keepdims=True) ** 0.5)  # or chains buckle
    for _ in range(n_steps):
        offsets = positions[:, :, None] - positions[:, None, :]
        gaps = np.abs(offsets) + 1e-9
        # Both nodes of a pair move, so each goes under half of the way.
        positions = positions + 0.3 * (offsets * ((room - gaps).clip(min=0) / gaps)).sum(axis=2)
    return positions


def _times(matrices: Array, positions: Array) -> Array:
    """Real matrices times complex vectors, without a complex copy of the matrices."""
    return (matrices @ positions[..., None].view(np.float64)).view(np.complex128)[..., 0]


def _shortest_distances(lengths: Array) -> Array:
    """Floyd and Warshall's method, which runs on the whole stack at once."""
    n = lengths.shape[1]
    distances = np.where(np.eye(n, dtype=bool), 0.0, lengths)
    for via in range(n):
        np.minimum(distances, distances[:, :, via, None] + distances[:, None, via, :], out=distances)
    return distances


def _classical_scaling(distances: Array) -> Array:
    products = -0.5 * distances**2
    products -= products.mean(axis=1, keepdims=True)
    products -= products.mean(axis=2, keepdims=True)
    values, vectors = np.linalg.eigh(products)
    axes = vectors[:, :, -2:] * np.sqrt(values[:, None, -2:].clip(min=0))
    return axes[:, :, 1] + 1j * axes[:, :, 0]
