"""A graph's node attributes, which remember their nodes so that another graph can match them by name."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from .arrays import read_only
from .nodes import Nodes
from .types import Array


class NodeData(Mapping[Any, Array]):
    """A read-only mapping from each attribute to its values, in the order of ``nodes``."""

    def __init__(self, nodes: Nodes, columns: Mapping[Any, Array]) -> None:
        self.nodes = nodes
        self._columns = {name: _column_of(nodes, values) for name, values in columns.items()}

    def __getitem__(self, name: Any) -> Array:
        return self._columns[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def subset(self, nodes: Nodes, kept: Array) -> "NodeData":
        """The rows ``kept``, for those ``nodes``. Each column remembers what it was cut from.

        :meta private:
        """
        return NodeData(
            nodes, {name: _column_of(nodes, column[kept], whole_of(column)) for name, column in self.items()}
        )

    def __or__(self, other: Mapping[Any, Any]) -> dict[Any, Any]:
        return {**self, **other}

    def __reduce__(self) -> tuple[Any, ...]:
        return NodeData, (self.nodes, self._columns)

    def __repr__(self) -> str:
        return repr(self._columns)


class _Storage(np.ndarray):
    """The memory behind a column. Users get a plain array, whose ``base`` this is."""

    nodes: Nodes
    whole: Array | None


def _column_of(nodes: Nodes, values: Array, whole: Array | None = None) -> Array:
    if owner_of(values) is nodes:
        return values
    storage = _Storage(values.shape, values.dtype)
    storage[...], storage.nodes = values, nodes
    storage.whole = whole if owner_of(values) is None else whole_of(values)
    return read_only(storage).view(np.ndarray)


def whole_of(column: Array) -> Array:
    """A column of ``node_data`` before any subgraph was taken. Pictures colour its classes by that."""
    assert isinstance(column.base, _Storage)
    return column if column.base.whole is None else column.base.whole


def owner_of(values: object) -> Nodes | None:
    """The nodes of an array from ``graph.node_data``; None for any other, even a slice or copy of one."""
    return values.base.nodes if isinstance(values, np.ndarray) and type(values.base) is _Storage else None
