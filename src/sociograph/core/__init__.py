"""The graph, how it is built, the result types and the errors."""

from .convert import from_adjacency, from_biadjacency
from .cover import Cover
from .errors import (
    ConvergenceError,
    FileFormatError,
    InputError,
    InputTypeError,
    LimitError,
    MissingExtraError,
    SociographError,
    UnknownNodeError,
)
from .graph import Graph
from .hierarchy import Hierarchy
from .join import table
from .networkx import from_networkx, to_networkx
from .partition import Partition
from .scores import Scores
from .tables import from_edges

__all__ = [
    "ConvergenceError",
    "Cover",
    "FileFormatError",
    "Graph",
    "Hierarchy",
    "InputError",
    "InputTypeError",
    "LimitError",
    "MissingExtraError",
    "Partition",
    "Scores",
    "SociographError",
    "UnknownNodeError",
    "from_adjacency",
    "from_biadjacency",
    "from_edges",
    "from_networkx",
    "table",
    "to_networkx",
]
