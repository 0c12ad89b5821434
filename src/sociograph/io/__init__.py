"""Reading and writing files."""

from .edgelist import read_edgelist
from .read import read_graph
from .tu import GraphCollection, read_tu_collection
from .write import write_graph

__all__ = ["GraphCollection", "read_edgelist", "read_graph", "read_tu_collection", "write_graph"]
