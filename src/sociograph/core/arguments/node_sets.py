"""Arguments that pick some nodes: names, or a mask."""

from typing import Any

import numpy as np

from ..errors import InputError, InputTypeError
from ..nodes import Nodes, plain
from ..types import Array, NodeSet
from .labels import Entries, entries_of, is_collection, is_result


def as_node_set(nodes: Nodes, names: NodeSet, what: str = "nodes") -> Array:
    """The distinct positions of some nodes, in the order in which they are first named.

    ``names`` is one name, a collection of names, a boolean mask in node order, or a dict or Series of
    booleans by name.
    """
    if (position := one_position(nodes, names, what)) is not None:
        return np.array([position])
    if is_result(names):
        raise InputTypeError(
            f"{what} must pick some nodes, but a result has a value for every node. "
            "Pass a mask such as result > 0 or partition == 0, or a list of names."
        )
    entries = entries_of(names, what)
    if entries.kind == "b":
        return masked(nodes, entries, what)
    if entries.labels is not None and not entries.is_series:
        return entries.positions(nodes, what)
    if entries.is_series and entries.kind in "if" and not (entries.has_row_numbers and entries.are_whole):
        raise InputError(
            f"{what} is a Series of numbers, so its index or its values could be the names. "
            "Pass series.index or series.tolist(), or a mask such as series > 0."
        )
    if (
        entries.kind in "if"
        and len(entries.values) == len(nodes) > 2
        and np.isin(entries.values, (0, 1)).all()
    ):
        raise InputError(
            f"{what} has a 0 or a 1 for each node, which could be a mask or the names 0 and 1. "
            "Pass np.asarray(values, dtype=bool) for a mask, or set(values) for names."
        )
    return named(nodes, entries, what)


def one_position(nodes: Nodes, given: Any, what: str) -> int | None:
    """The position of one name, or None for a collection. A tuple is a name unless it starts with a node."""
    if isinstance(given, np.ndarray) and not given.ndim:
        given = given.item()
    if (position := nodes.find(given)) >= 0:
        return position
    if not is_collection(given):
        raise nodes.unknown(given, what)
    if (
        isinstance(given, tuple)
        and given
        and given[0] not in nodes
        and not isinstance(plain(given[0]), bool | float)
    ):
        raise nodes.unknown(given, what)
    return None


def masked(nodes: Nodes, entries: Entries, what: str) -> Array:
    """The positions, in order, that booleans select: by their labels, or else in node order."""
    if entries.labels is not None:
        return np.sort(entries.positions(nodes, what)[entries.values])
    if not entries.is_ordered or any(isinstance(name, bool) for name in nodes[:2]):
        return np.sort(named(nodes, entries, what))  # True and False are names here
    if len(entries.values) != len(nodes):
        raise InputError(
            f"{what} is a mask of {len(entries.values):,} values for {len(nodes):,} nodes. "
            "Give one a node, in node order, or a list of names."
        )
    return np.flatnonzero(entries.values)


def named(nodes: Nodes, entries: Entries, what: str) -> Array:
    """The distinct positions of the nodes that the values name, in the order in which they first occur."""
    positions = nodes.positions(entries.values, what)
    return positions[np.sort(np.unique(positions, return_index=True)[1])]
