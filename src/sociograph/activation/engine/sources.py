"""Between the sources that a query names and sparse vectors."""

from typing import Any

from ...core.arguments.sources import as_sources
from ...core.nodes import Nodes
from ...core.types import Sources
from .sparse_vectors import Wave


def as_wave(nodes: Nodes, sources: Sources, what: str = "sources") -> Wave:
    """The amount that each source starts with."""
    return Wave(*as_sources(nodes, sources, what))


def named(nodes: Nodes, wave: Wave) -> dict[Any, float]:
    """A wave as ``{name: amount}``."""
    return dict(zip(nodes.take(wave.nodes), wave.values.tolist(), strict=True))
