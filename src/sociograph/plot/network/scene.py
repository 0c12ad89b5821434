"""What a network picture shows, and how it is arranged on the page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ...core.graph import Graph
from ...core.types import Array
from ..canvas import LITERAL, MOST_SHAPES, add_colorbar, add_legend, size_in_points
from ..colors import Coloring
from .labels import add_labels
from .marks import add_edges, add_nodes, add_pies, add_rings

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FIGURE_SIZE = (8.5, 6.5)
MAX_EDGES_DRAWN = 200_000
_COLORBAR_WIDTH = 70  # points, with its numbers and title
_NOTE_HEIGHT = 12
_CROWD = 100  # nodes


@dataclass(frozen=True)
class Scene:
    """All that a network picture shows, in node order."""

    points: Array
    coloring: Coloring
    sizes: Array | float | None  # from 0 to 1 for each node, or one area in square points, or automatic
    labels: Mapping[int, str]
    notes: Sequence[str]
    ringed: Array | None = None


def render(
    ax: Axes, graph: Graph, scene: Scene, weighted: bool, max_edges: int, generator: np.random.Generator
) -> Axes:
    """Draw a scene. The key and the notes stay inside the axes, so no figure cuts them off."""
    source, target, entries = graph.pairs()
    ends, strengths = np.column_stack([source, target]), graph.matrix("out", weighted).data[entries]
    notes = list(scene.notes)
    if len(ends) > max_edges:
        notes.append(f"{max_edges:,} of {len(ends):,} edges drawn")
        sample = generator.choice(len(ends), max_edges, replace=False)
        ends, strengths = ends[sample], strengths[sample]

    ax.set_axis_off()
    whole = np.array(size_in_points(ax))
    room = np.maximum(whole - [_add_key(ax, scene.coloring, whole[0]), 0], whole / 3)
    if notes:
        ax.text(1, 0, "; ".join(notes), transform=ax.transAxes, ha="right", va="bottom", size=8, **LITERAL)
    corners = np.array([[0, _NOTE_HEIGHT * bool(notes)], room])
    if not graph.n_nodes:
        return ax
    radii = _radii(scene, room)
    _frame(ax, scene.points, whole, corners, radii.max() + 12 * bool(scene.labels) + 3)
    add_edges(ax, ends, strengths, scene.points, radii, scene.coloring.colors, graph.directed)
    add_nodes(ax, scene.points, radii, scene.coloring.colors)
    if scene.coloring.shares is not None:
        add_pies(ax, scene.coloring.shares, scene.points, radii)
    named = add_labels(ax, scene.labels, scene.points, radii, corners)
    if scene.ringed is not None:
        add_rings(ax, scene.points[scene.ringed], radii[scene.ringed], 1.5)
    elif graph.n_nodes > _CROWD:  # or nobody could tell whose name a label is
        add_rings(ax, scene.points[named], radii[named], 0.7)
    return ax


def _add_key(ax: Axes, coloring: Coloring, width: float) -> float:
    """Explain the colours at the right edge, and give the width in points that this takes."""
    if coloring.scale is not None:
        bounds = (1 - (_COLORBAR_WIDTH - 8) / width, 0.25, 8 / width, 0.5)
        add_colorbar(ax, coloring.scale, coloring.title, bounds)
        return _COLORBAR_WIDTH
    if not coloring.entries:
        return 0.0
    legend = add_legend(ax, coloring.entries, coloring.title, inside=True)
    legend.set_in_layout(False)
    return legend.get_window_extent().width * 72 / ax.figure.dpi


def _radii(scene: Scene, room: Array) -> Array:
    """Radii in points that leave the edges visible, whatever the number of nodes and the size of the axes."""
    n = len(scene.points)
    if isinstance(scene.sizes, float):
        return np.full(n, scene.sizes**0.5 / 2)
    spacing = room.min() / n**0.5
    usual = np.clip(0.14 * spacing * (1 + np.log10(n) / 8), 0.3, 5 + 0.015 * room.min())
    usual = min(usual, max(0.38 * _typical_gap(scene.points, room), 1.5))
    if scene.sizes is None or not scene.sizes.any():
        return np.full(n, usual)
    largest = min(usual / scene.sizes.mean() ** 0.5, 3 * usual + 5, 7 + 0.03 * room.min())
    return np.maximum(largest * np.sqrt(scene.sizes), max(min(usual, 1.0), 0.4 * usual))


def _typical_gap(points: Array, room: Array) -> float:
    """Roughly the distance on the page from a node to the nearest other."""
    from scipy.spatial import KDTree

    per_point = (np.ptp(points, axis=0) / room).max()
    if not per_point or len(points) > MOST_SHAPES:
        return np.inf
    return np.median(KDTree(points).query(points, [2])[0]) / per_point


def _frame(ax: Axes, points: Array, whole: Array, corners: Array, margin: float) -> None:
    """Set limits, at one scale for x and y, that centre the points between two corners within the axes."""
    low, high = points.min(axis=0), points.max(axis=0)
    room = corners[1] - corners[0]
    per_point = ((high - low) / np.maximum(room - 2 * margin, np.abs(room) / 2)).max()
    per_point = per_point or max(np.abs(low).max(), 1.0) / whole.max()
    origin = (low + high) / 2 - corners.mean(axis=0) * per_point
    limits = np.array([origin, origin + whole * per_point])
    ax.set(xlim=limits[:, 0], ylim=limits[:, 1], aspect="equal")
