"""Between the sources that a query names and sparse vectors."""

from typing import Any

from ...core.arguments.sources import as_sources
from ...core.nodes import Nodes
from ...core.types import Sources
from .sparse_vectors import SparseVector


def source_vector(nodes: Nodes, sources: Sources, what: str = "sources") -> SparseVector:
    """The amount that each source starts with."""
    return SparseVector(*as_sources(nodes, sources, what))


def named(nodes: Nodes, vector: SparseVector) -> dict[Any, float]:
    """A vector as ``{name: amount}``."""
    return dict(zip(nodes.take(vector.nodes), vector.values.tolist(), strict=True))
