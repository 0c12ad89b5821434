"""Reading and writing files."""

from .edgelist import read_edgelist
from .tu import GraphCollection, read_tu_collection

__all__ = ["GraphCollection", "read_edgelist", "read_tu_collection"]
