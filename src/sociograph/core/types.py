"""Type names shared by every package."""

from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Direction: TypeAlias = Literal["out", "in", "both"]
Duplicates: TypeAlias = Literal["sum", "min", "max", "mean", "count", "error"]
Progress: TypeAlias = bool | Callable[[int, int], object] | None
Seed: TypeAlias = "int | np.random.Generator | None"
GraphLike: TypeAlias = Any  # a Graph, a SciPy sparse matrix, a square array or a NetworkX graph
PartitionLike: TypeAlias = Any  # a Partition, a list of sets, a dict, or labels in node order
