"""What a network picture shows, and how it is arranged on the page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from ...core.types import Array
from ..canvas import LITERAL, size_in_points
from ..colors import Coloring
from ..values import round_values
from .edges import Edges
from .key import Key
from .labels import fitting_count
from .lines import add_edges, usual_width
from .marks import add_nodes, add_pies, add_rings, off_page, on_page
from .outlines import PADDING, Outline, add_outline
from .placement import Page, text_width
from .shapes import Shaping
from .spacing import radius_scale, separating_moves

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FIGURE_SIZE = (8.5, 6.5)  # inches: a square for the network, and room beside it for the key
MAX_EDGES_DRAWN = 200_000  # more only darken the picture, and matplotlib makes an object for each
_NOTE_HEIGHT = 12  # points
_CROWD = 100  # nodes; among more, those that are named get a ring
_ROOM_PER_ARROW = 250  # square points; with less, the heads would bury the lines
_ALWAYS_ARROWS = 150  # edges; so few keep their heads even on small axes


@dataclass(frozen=True)
class Scene:
    """All that a network picture shows, in node order."""

    points: Array
    coloring: Coloring
    shaping: Shaping
    sizes: Array | float | None  # from 0 to 1 for each node, or one area in square points, or automatic
    labels: Mapping[int, str]
    edges: Edges
    arrows: bool | None  # None draws them unless they would bury the picture
    movable: bool  # whether nodes may move off each other
    legend: bool = True
    usual_labels: bool = False  # then a small picture has fewer
    sized_by: tuple[Array, str] | None = None  # the numbers behind ``sizes``, and their name
    outward: Array | None = None  # the complex direction of each name, where the nodes stand in a row
    on_circle: bool = False
    outlines: Sequence[Outline] = ()
    notes: Sequence[str] = ()
    ringed: Array | None = None


def render(ax: Axes, scene: Scene, max_edges: int, generator: np.random.Generator) -> Axes:
    """Draw a scene. The key and the notes stay inside the axes, so no figure cuts them off."""
    ax.set_axis_off()
    if not len(scene.points):
        return ax
    whole, edges, notes = np.array(size_in_points(ax)), scene.edges, list(scene.notes)
    if len(edges.ends) > max_edges:
        notes.append(f"{max_edges:,} of {len(edges.ends):,} edges drawn")
        edges = edges.take(generator.choice(len(edges.ends), max_edges, replace=False))
    room, arrows = whole * [0.85, 1], scene.arrows  # until the key is measured
    if arrows is None and not (
        arrows := len(edges.ends) <= max(room.prod() / _ROOM_PER_ARROW, _ALWAYS_ARROWS)
    ):
        notes.append("directed; arrows not drawn")
    if notes:
        ax.text(1, 0, "; ".join(notes), transform=ax.transAxes, ha="right", va="bottom", size=8, **LITERAL)

    key, bottom = Key(ax, whole), _NOTE_HEIGHT if notes else 0
    unit = 1.0 if edges.widths.in_points else usual_width(len(edges.ends), room)
    if scene.legend:
        key.add_nodes(scene.coloring, scene.shaping)
    room[0] = np.clip(whole[0] - max((block.width for block in key.blocks), default=0), whole[0] / 3, room[0])
    radii = _radii(scene, room, key)
    if scene.legend:
        key.add_edges(edges, unit)
    corners = np.array([[0, bottom], [max(whole[0] - key.arrange(bottom), whole[0] / 3), whole[1]]])
    reach = radii * scene.shaping.reach()
    points = _placed(ax, scene, whole, corners, reach)

    widths, colors = unit * edges.widths.values, scene.coloring.colors
    lines = add_edges(ax, edges, widths, points, reach, colors, bool(arrows), scene.on_circle)
    add_nodes(ax, points, radii, colors, scene.shaping.paths())
    add_pies(ax, scene.coloring, points, radii)
    named = _add_names(Page(ax, points, reach, lines, corners), scene)
    if scene.ringed is not None:
        add_rings(ax, points[scene.ringed], radii[scene.ringed], scene.shaping.paths(scene.ringed), 1.5)
    elif len(points) > _CROWD and named:  # or nobody could tell whose name a label is
        add_rings(ax, points[named], radii[named], scene.shaping.paths(named), 0.7)
    return ax


def _radii(scene: Scene, room: Array, key: Key) -> Array:
    """Each node's radius in points. What the sizes mean is added to the key."""
    n, sizes = len(scene.points), scene.sizes
    if isinstance(sizes, float):
        return np.full(n, sizes**0.5 / 2)
    in_row = scene.outward is not None
    scale = radius_scale(scene.points, sizes, room * (0.75 if in_row and scene.labels else 1), in_row)
    radii = scale(np.ones(n) if sizes is None else sizes)
    if scene.legend and scene.sized_by is not None and sizes is not None:
        numbers, title = scene.sized_by
        values, order = (
            round_values(numbers[radii > scale(np.zeros(1))] if np.ptp(radii) else numbers),
            numbers.argsort(),
        )
        key.add_sizes(values, scale(np.interp(values, numbers[order], sizes[order])), title)
    return radii


def _placed(ax: Axes, scene: Scene, whole: Array, corners: Array, radii: Array) -> Array:
    """Fit the axes to the nodes and their names, and give the nodes' final positions."""
    for_names = PADDING + 14 if scene.outlines else 12 if scene.labels else 0  # a line of text
    margin = np.full(2, radii.max() + 3 + for_names)
    if scene.outward is not None:
        extent = np.array([np.abs(scene.outward.real).max(), np.abs(scene.outward.imag).max()])
        margin = np.maximum(margin, radii.max() + 5 + extent * text_width(ax, scene.labels.values()))
    _frame(ax, scene.points, whole, corners, margin)
    if not scene.movable:
        return scene.points
    centres = on_page(ax, scene.points)
    moves = separating_moves(centres, radii, corners)
    return np.where((moves != 0)[:, None], off_page(ax, centres + moves), scene.points)


def _frame(ax: Axes, points: Array, whole: Array, corners: Array, margin: Array) -> None:
    """Set limits, at one scale for x and y, that centre the points between two corners within the axes."""
    low, high = points.min(axis=0), points.max(axis=0)
    room = corners[1] - corners[0]
    per_point = ((high - low) / np.maximum(room - 2 * margin, np.abs(room) / 4)).max()
    per_point = per_point or max(np.abs(low).max(), 1.0) / whole.max()
    origin = (low + high) / 2 - corners.mean(axis=0) * per_point
    limits = np.array([origin, origin + whole * per_point])
    ax.set(xlim=limits[:, 0], ylim=limits[:, 1], aspect="equal")


def _add_names(page: Page, scene: Scene) -> list[int]:
    """Draw the outlines and all names, and give the nodes whose names stand among other nodes."""
    for outline in scene.outlines:
        page.name_outline(
            outline.name, outline.color, add_outline(page.ax, outline, page.centres, page.radii)
        )
    if scene.outward is None:
        count = len(scene.labels)
        if scene.usual_labels:
            count = fitting_count(count, np.diff(page.corners, axis=0).prod())
        return page.name_nodes(dict(islice(scene.labels.items(), count)))
    page.name_outwards(scene.labels, scene.outward)
    return []
