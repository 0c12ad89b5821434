"""What belongs together: vectors, collections of graphs, MajorClust."""

from .similarity import similarity_graph
from .vectors import fuzzy_cmeans, kmeans

__all__ = [
    "fuzzy_cmeans",
    "kmeans",
    "similarity_graph",
]
