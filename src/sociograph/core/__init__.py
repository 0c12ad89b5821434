"""The graph, how it is built, the result types and the errors."""

from .build.edge_tables import from_edges
from .build.igraph import from_igraph, to_igraph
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
from .exports import publish
from .graph import Graph
from .node_data import NodeData
from .nodes import Nodes
from .results._table import table
from .results.cover import Cover
from .results.hierarchy import Hierarchy
from .results.labelled import EdgeNames
from .results.partition import Partition
from .results.scores import Scores
from .results.steps import Step
from .types import GraphLike, NodeSet, NodeValues, PartitionLike, Sources

__all__ = [
    "ConvergenceError",
    "Cover",
    "EdgeNames",
    "FileFormatError",
    "Graph",
    "GraphLike",
    "Hierarchy",
    "InputError",
    "InputTypeError",
    "LimitError",
    "MissingExtraError",
    "NodeData",
    "NodeSet",
    "NodeValues",
    "Nodes",
    "Partition",
    "PartitionLike",
    "Scores",
    "SociographError",
    "Sources",
    "Step",
    "UnknownNodeError",
    "from_adjacency",
    "from_biadjacency",
    "from_edges",
    "from_igraph",
    "from_networkx",
    "table",
    "to_igraph",
    "to_networkx",
]
publish(globals())
