"""The layout of one large connected graph: springs along the edges, and repulsion between all nodes.

The graph is coarsened until it is small, and the positions of each level start the next finer one, so
lattices come out unfolded (Hu, "Efficient, high-quality force-directed graph drawing", 2005). A spring's
pull hardly grows with its length, which sets communities apart (Noack, "Energy models for graph
clustering", 2007). Repulsion is a convolution on a mesh, so a step takes time in proportion to the edges.
A position is a complex number.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, with_values, without_loops
from ...core.types import Array
from ...kernels.coarsening import contracted, strongest_neighbor_groups
from .stress import jitter, stress_positions

_COARSEST = 100  # nodes; few enough for a layout with dense matrices
_MOST_UNSTACKED = 20_000  # nodes; more are too small to tell apart
_MOMENTUM = 0.85  # carries nodes through shallow dips; below 1, so that swings die down
_STEPS_PER_STIFFNESS = 4  # the springs' stiffness changes slowly, and costs more than a step


@dataclass(frozen=True)
class _Phase:
    n_steps: int
    first_move: float  # the longest move, as a share of the picture's width; it falls to zero
    slack: float  # at length d a spring pulls with d / (1 + d^2)^slack
    decay: float  # at distance d two nodes repel with d / (1 + d^2)^decay
    unit: float  # of d, in mesh cells
    gravity: float  # the pull to the centre, as a share of the pull of all springs


_GATHER = _Phase(n_steps=120, first_move=0.03, slack=0.55, decay=1.75, unit=1.5, gravity=0.35)
# Short moves under short-range repulsion open up the clusters without mixing them.
_SPREAD = _Phase(n_steps=50, first_move=0.0015, slack=0.4, decay=2.3, unit=1.0, gravity=0.05)


def force_positions(
    strengths: csr_array, effort: float, generator: "np.random.Generator", report: Callable[[float], object]
) -> Array:
    """Positions for a connected graph without loops.

    ``effort``, at most 1, scales the number of steps. ``report`` is told the share of the work done.
    """
    # Each node has the same pull to share among its edges, or the hubs would draw all into one knot.
    share = 1 / strengths.sum(axis=1)
    springs = with_values(
        strengths, strengths.data * (share[entry_rows(strengths)] + share[strengths.indices])
    )
    levels: list[tuple[csr_array, Array]] = [(springs, np.ones(len(share)))]
    parents = []
    while len(levels[-1][1]) > _COARSEST:  # each round at least halves the nodes
        springs, masses = levels[-1]
        parents.append(_merge_neighbours(springs, masses, generator))
        levels.append((without_loops(contracted(springs, parents[-1])), np.bincount(parents[-1], masses)))

    # A few cells for each node, in a multiple of 16 for the FFT, whose cost sets the cap.
    n_cells = int(np.clip(16 * round(len(share) ** 0.5 / 6), 48, 128))
    positions = _coarsest_positions(*levels.pop(), generator)
    done, total = 0, sum(len(masses) for _, masses in levels) * _GATHER.n_steps + len(share) * _SPREAD.n_steps
    while levels:
        springs, masses = levels.pop()
        spacing = (positions.std() or 1.0) / len(positions) ** 0.5
        # Nodes that were one start a little apart, but nearer to each other than to the rest.
        positions = positions[parents.pop()] + 0.3 * spacing * jitter(len(masses), generator)
        for phase in [_GATHER] if levels else [_GATHER, _SPREAD]:
            for share_done in _relax(
                springs, masses, positions, phase, n_cells // (2 if levels else 1), effort
            ):
                report((done + share_done * len(masses) * phase.n_steps) / total)
            done += len(masses) * phase.n_steps
    return _unstacked(springs, positions, generator) if len(positions) <= _MOST_UNSTACKED else positions


def _merge_neighbours(springs: csr_array, masses: Array, generator: "np.random.Generator") -> Array:
    """A group for each node, made by joining every node to the neighbour that holds it most tightly."""
    n, rows = len(masses), entry_rows(springs)
    # Ties are broken at random, but alike at both ends of an edge, which keeps the groups small.
    tickets = generator.integers(2**16, size=n, dtype=np.uint16)
    noise = 1 + 0.2 * (tickets[rows] ^ tickets[springs.indices]) / 2**16
    grip = springs.data * noise / (masses[rows] * masses[springs.indices])
    return strongest_neighbor_groups(springs, grip)


def _coarsest_positions(springs: csr_array, masses: Array, generator: "np.random.Generator") -> Array:
    if len(masses) == 1:  # a star merges all at once
        return np.zeros(1, dtype=complex)
    radii = np.sqrt(masses / masses.mean())
    lengths = np.where(springs.toarray() > 0, radii[:, None] + radii, np.inf)
    return stress_positions(lengths[None], 100, generator)[0]


def _relax(
    springs: csr_array, masses: Array, positions: Array, phase: _Phase, n_cells: int, effort: float
) -> Iterator[float]:
    """Move the positions in place along the forces, in ever shorter steps, and give the share done."""
    rows, velocity = entry_rows(springs), np.zeros_like(positions)
    n_steps = round(phase.n_steps * effort)
    for step in range(n_steps):
        positions -= (masses @ positions) / masses.sum()
        width = max(np.ptp(positions.real), np.ptp(positions.imag))
        if step % _STEPS_PER_STIFFNESS == 0:
            in_units = (positions * (n_cells / width / phase.unit)).astype(np.complex64)
            lengths = np.abs(in_units[rows] - in_units[springs.indices])
            stiffness = with_values(springs, springs.data * (1 + lengths**2) ** -phase.slack)
            total_stiffness = stiffness.sum(axis=1)
        force = stiffness @ positions.real + 1j * (stiffness @ positions.imag) - total_stiffness * positions
        force += phase.gravity * _matched(masses * positions, force, positions)
        force -= _matched(_repulsion(positions, masses, width, n_cells, phase), force, positions)
        # A full step to where its springs balance would overshoot, as its neighbours move too.
        velocity = _MOMENTUM * velocity + 0.7 * force / total_stiffness
        longest = width * phase.first_move * (1 - step / n_steps) ** 2
        velocity *= longest / np.maximum(np.abs(velocity), longest)
        positions += velocity
        yield (step + 1) / n_steps


def _unstacked(springs: csr_array, positions: Array, generator: "np.random.Generator") -> Array:
    """Separate the nodes that lie on top of each other. The mesh is too coarse to see them."""
    from scipy.spatial import KDTree

    usual_edge = (positions[entry_rows(springs)] - positions[springs.indices]).std()
    room = 0.8 * min(positions.std() / len(positions) ** 0.5, usual_edge)
    # Nodes on the very same spot need a direction to part in.
    positions = positions + 0.01 * room * jitter(len(positions), generator)
    for _ in range(8):
        points = positions[:, None].view(np.float64)
        gaps, nearest = KDTree(points).query(points, [2, 3, 4])
        pushes = (positions[:, None] - positions[nearest]) * (room - gaps).clip(min=0) / (gaps + 1e-9 * room)
        positions = positions + 0.35 * pushes.sum(axis=1)  # under half, as both nodes of a pair move
    return positions


def _matched(force: Array, other: Array, positions: Array) -> Array:
    """A force, scaled to shrink the whole layout as much as another one does.

    Balancing the forces like this at each step leaves no constant to tune to the graph.
    """
    return force * (np.vdot(positions, other).real / np.vdot(positions, force).real)


def _repulsion(positions: Array, masses: Array, width: float, n_cells: int, phase: _Phase) -> Array:
    """Share each mass among four mesh points, convolve with the force law, and read back the same way."""
    from scipy import fft

    scale = (n_cells - 1.001) / width  # keeps the farthest node inside the last cell
    right, column = np.modf((positions.real - positions.real.min()) * scale)
    up, row = np.modf((positions.imag - positions.imag.min()) * scale)
    corners = (column * n_cells + row).astype(np.intp) + np.array([[0], [1], [n_cells], [n_cells + 1]])
    on_right = masses * right
    on_left = masses - on_right
    shares = np.array([on_left * (1 - up), on_left * up, on_right * (1 - up), on_right * up])
    density = np.bincount(corners.ravel(), shares.ravel(), n_cells**2).astype(np.float32)
    # Twice the size, so that the convolution does not wrap round.
    spectrum = fft.rfft2(density.reshape(n_cells, n_cells), (2 * n_cells, 2 * n_cells))
    x, y = fft.irfft2(spectrum * _force_spectrum(n_cells, phase))[:, :n_cells, :n_cells]
    return ((x + 1j * y).take(corners) * shares).sum(axis=0)


@cache
def _force_spectrum(n_cells: int, phase: _Phase) -> Array:
    from scipy import fft

    steps = fft.fftfreq(2 * n_cells, 1 / (2 * n_cells)) / phase.unit
    offsets = np.array(np.meshgrid(steps, steps, indexing="ij"), dtype=np.float32)
    return fft.rfft2(offsets / (1 + (offsets**2).sum(axis=0)) ** phase.decay)
