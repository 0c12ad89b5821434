"""What belongs together: vectors, collections of graphs, MajorClust."""

from .major import fuzzy_majorclust, majorclust
from .similarity import similarity_graph
from .vectors import fuzzy_cmeans, kmeans

__all__ = [
    "fuzzy_cmeans",
    "fuzzy_majorclust",
    "kmeans",
    "majorclust",
    "similarity_graph",
]
