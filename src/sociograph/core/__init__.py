"""The graph, how it is built, the result types and the errors."""

from .build.edge_tables import from_edges
from .build.matrices import from_adjacency, from_biadjacency
from .build.networkx import from_networkx, to_networkx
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
from .results._table import table
from .results.cover import Cover
from .results.hierarchy import Hierarchy
from .results.partition import Partition
from .results.scores import Scores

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
