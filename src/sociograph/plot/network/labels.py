"""Which nodes are named, and with what text."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core.arguments.labels import entries_of, flat, is_collection
from ...core.arguments.node_sets import as_node_set
from ...core.arguments.options import check_integer
from ...core.arrays import top_positions
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.nodes import is_missing
from ...core.types import Array
from ..canvas import short_text
from ..values import named_values

_ALL_UP_TO = 40  # nodes; so few can all be named without hiding the picture
_ALWAYS_ALL = 20  # nodes that are named even on small axes, where a choice would look arbitrary
_ROOM_PER_LABEL = 3_000  # square points, several times what a name covers
_USUAL_COUNT = 12  # enough to find one's way by, and few enough to leave the picture clear
_MOST_TRIED = 2_000  # more than any page holds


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


def fitting_count(count: int, area: float) -> int:
    """How many of the default labels suit a picture of ``area`` square points."""
    return count if count <= max(_ALWAYS_ALL, area / _ROOM_PER_LABEL) else _USUAL_COUNT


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
