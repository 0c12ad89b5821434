"""Type names shared by every package."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Direction: TypeAlias = Literal["out", "in", "both"]
Duplicates: TypeAlias = Literal["sum", "min", "max", "mean", "count", "first", "last", "error"]
Progress: TypeAlias = bool | Callable[[int, int], object] | None
Seed: TypeAlias = "int | np.random.Generator | None"
GraphLike: TypeAlias = Any  # a Graph, a SciPy sparse matrix, a square array or a NetworkX graph

# A pandas Series and a table of one column are iterables too; they are matched by their index.
NodeSet: TypeAlias = Hashable | Iterable[Hashable]  # one name, names, or a boolean mask
Sources: TypeAlias = NodeSet | Mapping[Any, float]  # also amounts, by name or in node order
NodeValues: TypeAlias = str | Mapping[Any, Any] | Iterable[Any]  # an attribute, by name, or in node order
PartitionLike: TypeAlias = NodeValues | Iterable[Iterable[Hashable]]  # a label a node, or groups of names
