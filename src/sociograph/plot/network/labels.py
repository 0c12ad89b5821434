"""Names beside the most important nodes, never on top of each other."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.arguments.labels import entries_of, flat, is_collection
from ...core.arguments.node_sets import as_node_set
from ...core.arguments.options import check_integer
from ...core.arrays import top_positions
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.nodes import is_missing
from ...core.types import Array
from ..canvas import LITERAL, paper, short_text
from ..values import named_values

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ALL_UP_TO = 20  # nodes
_USUAL_COUNT = 12
_MOST_TRIED = 2_000  # more than any page holds
_MARGIN = 1.5  # points round each label
_STYLE = {"size": 8.5, "ha": "center", "va": "center", "zorder": 5, "gid": "label", **LITERAL}
_SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])


def chosen_labels(graph: Graph, labels: Any, importance: Array) -> dict[int, str]:
    """Read the ``labels=`` option of ``draw`` as ``{position: text}``, the most important first."""
    texts: Any = graph.nodes
    if isinstance(labels, str):
        texts, labels = named_values(graph, labels, "labels")[0], None
    if labels is None:
        labels = _ALL_UP_TO if graph.n_nodes <= _ALL_UP_TO else _USUAL_COUNT
    if isinstance(labels, bool):
        labels = graph.n_nodes * labels
    if isinstance(labels, int | np.integer):
        chosen = top_positions(importance, min(check_integer("labels", labels), _MOST_TRIED))
    elif are_texts(labels := flat(labels, "labels")):
        texts = named_values(graph, labels, "labels")[0]
        chosen = np.flatnonzero([not is_missing(text) for text in texts])
        chosen = chosen[top_positions(importance[chosen], _MOST_TRIED)]
    elif is_collection(labels):
        chosen = as_node_set(graph.nodes, labels, "labels")[:_MOST_TRIED]
    else:
        raise InputTypeError(
            "labels must be a count, True or False, a list of nodes, a dict of texts by node, or the name "
            f"of a node attribute, not {labels!r}."
        )
    return {node: short_text(texts[node]) for node in chosen.tolist() if not is_missing(texts[node])}


def are_texts(labels: Any) -> bool:
    """Whether ``labels=`` gives texts by name, rather than the nodes to name."""
    if not hasattr(labels, "items"):
        return False
    entries = entries_of(labels, "labels")
    if entries.has_row_numbers and entries.kind != "b":
        raise InputError(
            "labels is a Series whose index may only number its rows. Pass series.tolist() for the nodes "
            "to name, or series.to_dict() for texts by node."
        )
    return entries.kind != "b"


def add_labels(ax: Axes, labels: Mapping[int, str], points: Array, radii: Array, corners: Array) -> list[int]:
    """Put each label where it hides least, and leave it out if every place is taken. Gives the nodes named.

    ``radii`` and the two ``corners`` of the space that labels may use are in points.
    """
    per_pixel = 72 / ax.figure.dpi
    centres = (ax.transData.transform(points) - ax.bbox.min) * per_pixel
    obstacles = top_positions(radii, 500)
    taken = np.zeros((0, 2, 2))  # the middle and the half-size of each label so far
    named = []
    backing = {"boxstyle": "round,pad=0.12", "facecolor": paper(ax), "alpha": 0.7, "linewidth": 0}
    for node, text in labels.items():
        label = ax.text(points[node, 0], points[node, 1], text, **_STYLE)
        half = np.array(label.get_window_extent().size) * per_pixel / 2 + _MARGIN
        offsets = _places(half, radii[node])
        middles = centres[node] + offsets
        free = ((middles - half >= corners[0]) & (middles + half <= corners[1])).all(axis=1)
        free &= ~(np.abs(middles[:, None] - taken[:, 0]) < half + taken[:, 1]).all(axis=2).any(axis=1)
        if not free.any():
            label.remove()
            continue
        others = obstacles[obstacles != node]
        hidden = _hidden_area(middles, half - _MARGIN, centres[others], radii[others])
        best = np.where(free, hidden + np.arange(len(free)), np.inf).argmin()
        label.update({"transform": _shifted(ax, offsets[best]), "bbox": backing, "in_layout": False})
        taken = np.append(taken, [[middles[best], half]], axis=0)
        named.append(node)
    return named


def _places(half: Array, radius: float) -> Array:
    """Offsets from a node's centre to the middle of a label that touches it, on each side and corner."""
    return _SIDES * (half + radius / np.linalg.norm(_SIDES, axis=1, keepdims=True) - _MARGIN / 3)


def _hidden_area(middles: Array, half: Array, centres: Array, radii: Array) -> Array:
    """How much of the nodes, taken as squares, a label at each of ``middles`` would cover."""
    overlap = half + radii[:, None] - np.abs(middles[:, None] - centres)
    return overlap.clip(0, 2 * radii[:, None]).prod(axis=2).sum(axis=1)


def _shifted(ax: Axes, offset: Array) -> Any:
    from matplotlib.transforms import ScaledTranslation

    return ax.transData + ScaledTranslation(offset[0] / 72, offset[1] / 72, ax.figure.dpi_scale_trans)
