"""From the names and numbers that a query gives to positions and amounts."""

from collections.abc import Iterable
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from ...core.errors import InputError, InputTypeError
from ...core.nodes import Nodes, plain
from ...core.types import Array
from .sparse_vectors import Wave, ones_at

Sources: TypeAlias = Any  # one name, a list of names, or {name: amount}


def as_wave(nodes: Nodes, sources: Sources, what: str = "sources") -> Wave:
    """One name, a list of names (one unit each) or ``{name: amount}``, without amounts of zero."""
    if (position := nodes.find(sources)) >= 0:
        return Wave(np.array([position]), np.ones(1))
    if has_amounts(sources, what):
        return by_name(nodes, sources, what).nonzero()
    return ones_at(as_positions(nodes, sources, what))


def as_positions(nodes: Nodes, names: Any, what: str) -> Array:
    """The positions of one name or of several. A tuple is one name unless it starts with a node."""
    if (position := nodes.find(names)) >= 0:
        return np.array([position])
    if isinstance(names, tuple) and names and names[0] not in nodes:
        raise nodes.unknown(names, what)
    if isinstance(names, str | bytes) or not isinstance(names, Iterable):
        raise nodes.unknown(names, what)
    if getattr(names, "ndim", 1) != 1:
        raise InputTypeError(f"{what} must be one name or a flat list of names, not a table.")
    return nodes.positions(names, what)


def has_amounts(sources: Sources, what: str) -> bool:
    """Whether names come with amounts. A pandas Series may hold either names or amounts by name."""
    if not hasattr(sources, "iloc"):
        return hasattr(sources, "items")
    if sources.ndim != 1 or sources.dtype.kind not in "iuf":
        return False
    if sources.index.dtype.kind in "iu" and (sources % 1 == 0).all():
        raise InputError(
            f"{what} is a Series of whole numbers with an index of integers, so either could be the names. "
            "Pass series.tolist() for names, or series.to_dict() for amounts by name."
        )
    return True


def by_name(nodes: Nodes, mapping: Any, what: str, at_most: float = np.inf) -> Wave:
    """The numbers of ``{name: number}``, zeros included."""
    names = Nodes.of(list(mapping.keys()), what)
    positions = nodes.positions(names, what)
    values = as_numbers([value for _, value in mapping.items()], names, what, at_most)
    order = positions.argsort()
    return Wave(positions[order], values[order])


def as_numbers(values: Any, names: Any, what: str, at_most: float = np.inf) -> Array:
    """A new array of finite numbers from zero up. ``names[i]`` says, in an error, whose number i is."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "biuf":
        numbers = values.astype(np.float64)
    else:
        values = list(values)
        numbers = np.array([v if isinstance(v, Real | np.bool_) else np.nan for v in values], dtype=float)
    usable = np.isfinite(numbers) & (numbers >= 0) & (numbers <= at_most)
    if not usable.all():
        place = int(usable.argmin())
        rule = "of at least 0" if at_most == np.inf else f"from 0 to {at_most:g}"
        raise InputError(
            f"{what} has {plain(values[place])!r} for {names[place]!r}. Each must be a finite number {rule}."
        )
    return numbers


def named(nodes: Nodes, wave: Wave) -> dict[Any, float]:
    """A wave as ``{name: amount}``."""
    return dict(zip(nodes.take(wave.nodes), wave.values.tolist(), strict=True))
