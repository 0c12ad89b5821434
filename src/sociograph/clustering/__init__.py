"""What belongs together: vectors, collections of graphs, MajorClust."""

from .distances import graph_distance, graph_distances, maximum_common_subgraph
from .documents import document_graph
from .graph_clusters import fuzzy_graph_cmeans, graph_kmeans, median_graph
from .major import fuzzy_majorclust, majorclust
from .similarity import similarity_graph
from .vectors import fuzzy_cmeans, kmeans

__all__ = [
    "document_graph",
    "fuzzy_cmeans",
    "fuzzy_graph_cmeans",
    "fuzzy_majorclust",
    "graph_distance",
    "graph_distances",
    "graph_kmeans",
    "kmeans",
    "majorclust",
    "maximum_common_subgraph",
    "median_graph",
    "similarity_graph",
]
