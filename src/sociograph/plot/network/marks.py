"""The lines, discs, arrowheads and pies of a network picture. Radii and outlines are in points."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, keep_entries
from ...core.types import Array
from ..canvas import MOST_SHAPES, ink, paper
from ..colors import cluster_colors

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_CELL = 40  # points
_LOOP = np.exp(2j * np.pi * np.linspace(0, 1, 17))


def add_edges(
    ax: Axes, ends: Array, strengths: Array, points: Array, radii: Array, colors: Array, directed: bool
) -> None:
    """Draw the edges, given as rows (source, target), wider for more strength and fainter for more ink."""
    from matplotlib.collections import LineCollection
    from matplotlib.colors import to_rgba

    per_pixel = 72 / ax.figure.dpi
    centres = ax.transData.transform(points) @ [per_pixel, per_pixel * 1j]
    source, target = ends.T
    spans = centres[target] - centres[source]
    crowding = _crowding(centres[source], spans)
    widths = np.clip(0.45 / crowding**0.35, 0.2, 1.0) * _relative_widths(strengths)
    # An edge within a cluster takes the cluster's colour, where there are several colours to tell apart.
    inside = (colors[source] == colors[target]).all(axis=1) & (colors != colors[:1]).any()
    shades = np.where(inside[:, None], colors[source], to_rgba(ink()))
    shades[:, 3] = np.clip(0.3 / crowding**0.6, 0.03, 0.6) * np.where(inside, 1.0, 0.6)

    loops = source == target
    lines: Any = points[ends[~loops]]
    style: dict[str, Any] = {
        "linewidths": widths[~loops],
        "zorder": 1,
        "rasterized": len(ends) > MOST_SHAPES,
    }
    ax.add_collection(LineCollection(lines, colors=shades[~loops], gid="edges", **style), autolim=False)
    if loops.any():
        rings = radii[source[loops], None] * (0.95 - 0.95j + 0.8 * _LOOP)
        style = {"facecolors": "none", "edgecolors": shades[loops], "linewidths": widths[loops]}
        _add_shapes(ax, rings, points[source[loops]], gid="loops", zorder=1, **style)
    if directed and (apart := spans != 0).any():
        heads = _arrowheads(spans[apart], radii[target[apart]], widths[apart])
        shades[:, 3] = np.minimum(1.8 * shades[:, 3], 1)
        style = {"facecolors": shades[apart], "linewidths": 0, "rasterized": len(ends) > MOST_SHAPES}
        _add_shapes(ax, heads, points[target[apart]], gid="arrows", zorder=2, **style)


def add_nodes(ax: Axes, points: Array, radii: Array, colors: Array) -> None:
    """Draw a disc for each node, in node order, with a rim that separates it from its neighbours."""
    ax.scatter(
        points[:, 0],
        points[:, 1],
        s=(2 * radii) ** 2,
        facecolors=colors,
        edgecolors=[paper(ax)],
        linewidths=np.clip(0.2 * (radii - 1), 0, 0.8),
        zorder=3,
        gid="nodes",
        rasterized=len(points) > MOST_SHAPES,
    )


def add_pies(ax: Axes, shares: csr_array, points: Array, radii: Array) -> None:
    """Cover each node that has several shares with a slice for each, clockwise from the top."""
    shares = keep_entries(shares, (np.diff(shares.indptr) > 1)[entry_rows(shares)])
    if not shares.nnz:
        return
    rows, before = entry_rows(shares), np.append(0, shares.data.cumsum())
    starts = before[:-1] - before[shares.indptr[rows]]
    arcs = 1j * np.exp(-2j * np.pi * (starts[:, None] + shares.data[:, None] * np.linspace(0, 1, 24)))
    slices = np.pad(arcs, ((0, 0), (1, 0))) * radii[rows, None]
    style = {
        "facecolors": cluster_colors(shares.indices),
        "linewidths": 0,
        "rasterized": len(rows) > MOST_SHAPES,
    }
    _add_shapes(ax, slices, points[rows], gid="pies", zorder=4, **style)


def add_rings(ax: Axes, points: Array, radii: Array, width: float) -> None:
    """Single out some nodes."""
    style: dict[str, Any] = {"facecolors": "none", "edgecolors": ink(), "linewidths": width}
    ax.scatter(points[:, 0], points[:, 1], s=(2 * radii) ** 2, zorder=4, gid="rings", **style)


def _crowding(starts: Array, spans: Array) -> Array:
    """The length of line per unit of area along each edge, so that a single bridge stays dark."""
    samples = starts + spans * np.array([[0.1], [0.3], [0.5], [0.7], [0.9]])
    # Cells wrap round, which bounds the table for any size of figure.
    cells = ((samples.real // _CELL % 256) * 256 + samples.imag // _CELL % 256).astype(np.intp)
    lengths = np.bincount(cells.ravel(), np.tile(np.abs(spans) / len(samples), len(samples)))
    return lengths[cells].mean(axis=0) / _CELL**2 + 1e-9


def _relative_widths(strengths: Array) -> Array:
    logs = np.log(strengths)
    return np.exp(0.5 * (logs - np.median(logs)).clip(-1.5, 2.5)) if len(logs) else logs


def _arrowheads(spans: Array, radii: Array, widths: Array) -> Array:
    """Triangles that point along ``spans`` and touch the rims of their targets."""
    lengths = np.minimum(2 + 5 * widths**0.8, np.minimum(0.35 * np.abs(spans), 2 + 1.2 * np.median(radii)))
    corners = lengths[:, None] * np.array([0, -1 + 0.35j, -1 - 0.35j]) - radii[:, None]
    return corners * (spans / np.abs(spans))[:, None]


def _add_shapes(ax: Axes, outlines: Array, anchors: Array, **style: Any) -> None:
    """Polygons in points, given as complex corners, which keep their size when the view is zoomed."""
    from matplotlib.collections import PolyCollection
    from matplotlib.transforms import IdentityTransform

    corners: Any = np.stack([outlines.real, outlines.imag], axis=-1)
    shapes = PolyCollection(corners, sizes=[1], offsets=anchors, offset_transform=ax.transData, **style)
    shapes.set_transform(IdentityTransform())
    ax.add_collection(shapes, autolim=False)
