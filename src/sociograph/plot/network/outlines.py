"""Outlines round communities."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.results.cover import Cover
from ...core.types import Array
from ..canvas import ink, short_text
from ..classes import has_neighbors, node_classes
from ..colors import Coloring
from ..palettes import PALETTE
from .marks import off_page

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PADDING = 6  # points, so that an outline is seen to pass outside its nodes
_ALL_UP_TO = 30  # members; a larger outline leaves out those that lie far from the rest
_ROUND = np.exp(2j * np.pi * np.arange(24) / 24)  # enough corners to look round


class Outline(NamedTuple):
    """The positions of a community's members, its name and its colour."""

    members: Array
    name: str
    color: Any


def chosen_outlines(
    graph: Graph, given: Any, names: Mapping[Any, str] | None, color: Any, coloring: Coloring
) -> list[Outline]:
    """Read the options ``outline=`` and ``outline_names=`` of ``draw``. A Cover's outlines overlap."""
    if names is not None and not hasattr(names, "items"):
        raise InputTypeError(f"outline_names must be a dict of texts by class, not {type(names).__name__}.")
    if given is False or (given is None and names is None):
        return []
    by_color = given is True or given is None
    source = color if by_color else given
    groups = source.groups() if isinstance(source, Cover) else None
    classes = coloring.classes if by_color else node_classes(graph, given, "outline")
    if classes is None:
        raise InputError("color= gives no classes to outline. Pass a partition as outline=.")
    sizes = np.bincount(classes.labels + 1, minlength=len(classes.names) + 1)[1:]
    largest = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist()
    if names is None:
        least = max(2, graph.n_nodes / 100)  # outlines round smaller classes would only clutter
        prefix = f"{classes.title} " if classes.are_numbered else ""
        texts = {at: f"{prefix}{classes.names[at]}" for at in largest[: len(PALETTE)] if sizes[at] >= least}
    else:
        texts = {at: names[classes.names[at]] for at in largest if classes.names[at] in names}
        if len(names) and largest and not texts:
            raise InputError(
                f"outline_names has texts for {list(names.keys())[:5]}, but the largest classes are "
                f"{[classes.names[at] for at in largest[:5]]}."
            )
    outlines, linked = [], has_neighbors(graph)
    for index, text in texts.items():
        members = np.flatnonzero(classes.labels == index)
        members = members[linked[members]] if linked[members].any() else members  # the rest lie at the side
        colors = coloring.colors[members]
        is_own = (colors == colors[0]).all() and (coloring.colors != colors[0]).any()
        if groups is not None:
            positions = graph.nodes.find_all(groups[classes.names[index]])
            members = np.sort(positions[positions >= 0])
        outlines.append(Outline(members, short_text(text), tuple(colors[0]) if is_own else ink()))
    return outlines


def add_outline(ax: Axes, outline: Outline, centres: Array, radii: Array) -> Array:
    """Draw the rounded convex hull of a community, and give its corners on the page."""
    from matplotlib.colors import to_rgba
    from matplotlib.patches import Polygon
    from scipy.spatial import ConvexHull

    places, radii = centres[outline.members], radii[outline.members]
    if len(places) > _ALL_UP_TO:
        distances = np.abs(places - np.median(places.real) - 1j * np.median(places.imag))
        near = distances <= 1.3 * np.quantile(distances, 0.75)  # keeps at least three quarters
        places, radii = places[near], radii[near]
    # Only the member that reaches farthest in a direction can be on the hull.
    outer = np.unique(
        [((places * turn).real + radii).argmax() for turn in np.exp(1j * np.radians(range(0, 360, 2)))]
    )
    rims = (places[outer, None] + (radii[outer, None] + PADDING) * _ROUND).ravel()
    corners = rims[ConvexHull(rims[:, None].view(np.float64)).vertices]
    style: dict[str, Any] = {
        "facecolor": to_rgba(outline.color, 0.07),
        "edgecolor": to_rgba(outline.color, 0.8),
    }
    ax.add_artist(Polygon(off_page(ax, corners), linewidth=0.9, zorder=0.5, gid="outline", **style))
    return corners
