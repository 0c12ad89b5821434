"""The lines and arrowheads of a network picture. Sizes are in points, and positions are complex."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.types import Array
from ..canvas import MOST_SHAPES, ink
from .edges import Edges
from .marks import add_polygons, on_page

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_CELL = 40  # points; wide enough to hold several lines, so that their ink can be averaged
_LOOP = np.exp(2j * np.pi * np.linspace(0, 1, 17))  # enough corners to look round at a node's size
_ALONG = np.linspace(0, 1, 13)  # enough corners for a shallow bend to look smooth
_MOST_AVOIDED = 300  # edges; among more, a label finds no place that is free of them
_MOST_TRACED = 3_000  # edges; among more, nobody follows a single line


def usual_width(n_edges: int, room: Array) -> float:
    """The width of an ordinary edge: thinner where more must share the page."""
    # The bounds keep a line visible in print, and lighter than the nodes.
    return float(np.clip(0.2 * (room.prod() / max(n_edges, 1)) ** 0.22, 0.25, 1.1))


def add_edges(
    ax: Axes,
    edges: Edges,
    widths: Array,
    points: Array,
    radii: Array,
    node_colors: Array,
    arrows: bool,
    on_circle: bool,
) -> Array:
    """Draw the edges. Those that join the same two nodes bend apart, and those ``on_circle`` bend inwards.

    Gives places along the lines for labels to avoid, if the lines are few.
    """
    from matplotlib.collections import LineCollection

    centres, (source, target) = on_page(ax, points), edges.ends.T
    spans = centres[target] - centres[source]
    shades = _shades(edges, widths, _crowding(centres[source], spans, widths), node_colors)
    rasterized, loops = len(source) > MOST_SHAPES, source == target
    bends = np.zeros(len(source))
    if arrows or len(source) <= _MOST_TRACED:
        bends = _bends(edges.ends, np.abs(spans), widths)
    if on_circle:  # or an edge between near nodes would run through those between them
        start, end = (points[edges.ends] @ [1, 1j]).T
        turns = np.angle(end * start.conj())
        bends += 0.5 * np.sign(turns) * (1 - np.abs(turns) / np.pi) ** 2.5
    stops = np.ones(len(source))
    if arrows and (apart := spans != 0).any():
        heads, stops[apart] = _arrowheads(spans[apart], bends[apart], radii[target[apart]], widths[apart])
        solid = np.column_stack([shades[apart, :3], np.minimum(1.6 * shades[apart, 3], 1)])
        style: dict[str, Any] = {"facecolors": solid, "linewidths": 0, "rasterized": rasterized}
        add_polygons(ax, heads, points[target[apart]], gid="arrows", zorder=2, **style)
    style = {"colors": shades[~loops], "linewidths": widths[~loops], "rasterized": rasterized}
    if len(np.unique(widths)) == 1:  # matplotlib works through a list of widths in Python
        style["linewidths"] = widths[0]
    if edges.dashed[~loops].any():
        style["linestyles"] = np.where(edges.dashed[~loops], "--", "-").tolist()
    lines = _lines(points[edges.ends[~loops]], bends[~loops], stops[~loops])
    ax.add_collection(LineCollection(lines, gid="edges", zorder=1, **style), autolim=False)
    if loops.any():
        nested = 1 + 0.4 * _ranks(source[loops])[0]
        rings = (radii[source[loops]] * nested)[:, None] * (0.95 - 0.95j + 0.8 * _LOOP)
        style = {"facecolors": "none", "edgecolors": shades[loops], "linewidths": widths[loops]}
        add_polygons(ax, rings, points[source[loops]], gid="loops", zorder=1, **style)
    few = slice(None if len(source) <= _MOST_AVOIDED else 0)
    return (
        centres[source[few], None] + spans[few, None] * _curve(np.linspace(0, 1, 30), bends[few, None])
    ).ravel()


def _shades(edges: Edges, widths: Array, crowding: Array, node_colors: Array) -> Array:
    """RGBA rows: fainter where lines crowd, less so for wide ones and where colour has a meaning."""
    from matplotlib.colors import to_rgba

    opacity = np.clip(
        0.22 / np.maximum(crowding**0.6, 0.5 * crowding**0.9), 0.02, np.where(widths < 0.4, 0.75, 0.6)
    )
    if len(widths):
        opacity *= (widths / np.median(widths)) ** 0.4
    if edges.coloring is not None:
        shades = edges.coloring.colors.copy()
        shades[:, 3] *= np.minimum(opacity * (1 + 1.5 * opacity), 0.9)
        return shades
    # An edge within a cluster takes the cluster's colour, where there are several colours to tell apart.
    first, second = node_colors[edges.ends.T]
    inside = (first == second).all(axis=1) & (node_colors != node_colors[:1]).any()
    shades = np.where(inside[:, None], first, to_rgba(ink()))
    shades[:, 3] = np.minimum(opacity, 0.75) * np.where(inside, 1.0, 0.6)
    return shades


def _crowding(starts: Array, spans: Array, widths: Array) -> Array:
    """The ink per unit of area along each edge, so that a single bridge stays dark."""
    samples = starts + spans * np.array([[0.1], [0.3], [0.5], [0.7], [0.9]])
    # Cells wrap round, which bounds the table for any size of figure.
    cells = ((samples.real // _CELL % 256) * 256 + samples.imag // _CELL % 256).astype(np.intp)
    areas = np.bincount(cells.ravel(), np.tile(np.abs(spans) * widths / len(samples), len(samples)))
    return areas[cells].mean(axis=0) / _CELL**2 + 1e-9


def _ranks(keys: Array) -> tuple[Array, Array]:
    """Each row's place among those with its key, and how many have that key."""
    order = keys.argsort(kind="stable")
    _, starts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    ranks, totals = np.empty((2, len(keys)), dtype=int)
    ranks[order], totals[order] = np.arange(len(keys)) - starts.repeat(counts), counts.repeat(counts)
    return ranks, totals


def _bends(ends: Array, lengths: Array, widths: Array) -> Array:
    """How far the middle of each line lies to its left, as a share of its length."""
    ranks, totals = _ranks(ends.min(axis=1).astype(np.int64) * (ends.max(initial=0) + 1) + ends.max(axis=1))
    apart = np.minimum((7 + 1.5 * widths + 0.06 * lengths) / (lengths + 1e-9), 0.7 / totals)
    return (ranks - (totals - 1) / 2) * apart * np.where(ends[:, 0] < ends[:, 1], 1, -1)


def _curve(shares: Array, bends: Array) -> Array:
    """Points on a parabola from 0 to 1."""
    return shares + 4j * bends * shares * (1 - shares)


def _lines(ends: Array, bends: Array, stops: Array) -> Any:
    """The corners of each line, which runs for the share ``stops`` of the way between its ends."""
    starts, spans, short = ends[:, 0] @ [1, 1j], (ends[:, 1] - ends[:, 0]) @ [1, 1j], stops < 1
    ends[short, 1] = (starts + spans * stops)[short, None].view(np.float64)
    if not len(bent := np.flatnonzero(bends)):
        return ends
    curves = starts[bent, None] + spans[bent, None] * _curve(stops[bent, None] * _ALONG, bends[bent, None])
    lines = list(ends)
    for row, curve in zip(bent.tolist(), curves[..., None].view(np.float64), strict=True):
        lines[row] = curve
    return lines


def _arrowheads(spans: Array, bends: Array, radii: Array, widths: Array) -> tuple[Array, Array]:
    """Triangles that touch the rims of their targets, and where each line stops so as not to blunt one."""
    distances = np.abs(spans)
    lengths = np.minimum(1.5 + 4.5 * widths**0.7 + 0.35 * radii.clip(max=10), 0.35 * distances)
    stops = (1 - (radii + 0.9 * lengths) / (distances * np.abs(1 + 3j * bends))).clip(0.3, 1)
    towards = spans * (1 - _curve(stops, bends))
    corners = lengths[:, None] * np.array([0, -1 + 0.36j, -1 - 0.36j]) - radii[:, None]
    return corners * (towards / np.abs(towards))[:, None], stops
