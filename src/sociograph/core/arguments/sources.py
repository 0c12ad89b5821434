"""Arguments that say where a walk or a spread starts, and with how much."""

from typing import NamedTuple

import numpy as np

from ..errors import InputError, InputTypeError
from ..nodes import Nodes
from ..types import Array, Sources
from .labels import Entries, as_amounts, entries_of
from .node_sets import masked, named, one_position


class ParsedSources(NamedTuple):
    """Distinct positions in rising order, and their amounts if any were given."""

    positions: Array
    amounts: Array | None = None


def as_sources(nodes: Nodes, sources: Sources, what: str = "sources") -> tuple[Array, Array]:
    """Distinct positions in rising order, and the amount of each, which is above 0. There may be none.

    ``sources`` is one of these:

    - one name, a collection of names or a boolean mask: one unit for each node, however often it is named;
    - a dict, a Series or a result: amounts by name;
    - floats, one for each node: amounts in node order.

    Numbers that could be either names or amounts are an error that shows how to pass each.
    """
    positions, amounts = parse_sources(nodes, sources, what)
    return positions, np.ones(len(positions)) if amounts is None else amounts


def parse_sources(nodes: Nodes, sources: Sources, what: str) -> ParsedSources:
    """As ``as_sources``, with None for the amounts where only nodes were given."""
    if (position := one_position(nodes, sources, what)) is not None:
        return ParsedSources(np.array([position]))
    if hasattr(sources, "n_clusters"):
        raise InputTypeError(f"{what} holds clusters, not amounts. For one cluster pass partition == 0.")
    entries = entries_of(sources, what)
    if entries.kind == "b":
        return ParsedSources(masked(nodes, entries, what))
    if entries.labels is not None and _are_amounts_by_name(entries, what):
        positions = entries.positions(nodes, what)
        order = positions.argsort()
        positions, values = positions[order], entries.values[order]
    elif entries.labels is None and _are_amounts_in_order(nodes, entries, what):
        positions, values = np.arange(len(nodes)), entries.values
    else:
        return ParsedSources(np.sort(named(nodes, entries, what)))
    amounts = as_amounts(values, nodes.subset(positions), what)
    return ParsedSources(positions[amounts > 0], amounts[amounts > 0])


def _are_amounts_by_name(entries: Entries, what: str) -> bool:
    """A Series may instead be a column of names."""
    if not entries.is_series:
        return True
    if entries.kind not in "if" or not len(entries.values):
        return False
    # The index of a result's to_pandas() is called "node".
    if entries.are_whole and entries.labels.dtype.kind in "iu" and entries.labels.name != "node":
        raise InputError(
            f"{what} is a Series of whole numbers with an index of integers, so either could be the names. "
            "Pass set(series.tolist()) for names, or series.to_dict() for amounts by name."
        )
    return True


def _are_amounts_in_order(nodes: Nodes, entries: Entries, what: str) -> bool:
    """Integers are names and floats are amounts, unless the values speak for the other reading."""
    values = entries.values
    if entries.kind not in "if" or not entries.is_ordered:
        return False
    one_a_node, repeats = len(values) == len(nodes), len(np.unique(values)) < len(values)
    if entries.kind == "i":
        if one_a_node and repeats:
            raise _names_or_amounts(what, "has a whole number for each node, and repeats some")
        return False
    if not repeats and (nodes.find_all(values) >= 0).all():
        if one_a_node and nodes.array.dtype != object:
            raise _names_or_amounts(what, "has a float for each node, and each is also the name of one")
        return False
    if not one_a_node:
        raise InputError(
            f"{what} has {len(values):,} amounts for {len(nodes):,} nodes. Give one a node, in node order, "
            "or {name: amount}. If they are names, pass set(values)."
        )
    return True


def _names_or_amounts(what: str, finding: str) -> InputError:
    return InputError(
        f"{what} {finding}, so these could be names or amounts. "
        "Pass set(values) for names, or dict(zip(graph.nodes, values)) for amounts in node order."
    )
