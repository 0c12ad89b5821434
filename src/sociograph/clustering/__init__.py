"""What belongs together: vectors, collections of graphs, MajorClust."""

from .assignment import Assignment, assign_categories, total_fitness
from .connectivity import cluster_connectivity, edge_memberships, minimum_cut
from .distances import graph_distance, graph_distances, maximum_common_subgraph
from .documents import document_graph
from .fitness import category_fitness
from .grades import EdgeMemberships, Fitness
from .graph_clusters import fuzzy_graph_cmeans, graph_kmeans, median_graph
from .major import fuzzy_majorclust, majorclust, multi_attribute_majorclust
from .similarity import similarity_graph
from .vectors import fuzzy_cmeans, kmeans

__all__ = [
    "Assignment",
    "EdgeMemberships",
    "Fitness",
    "assign_categories",
    "category_fitness",
    "cluster_connectivity",
    "document_graph",
    "edge_memberships",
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
    "minimum_cut",
    "multi_attribute_majorclust",
    "similarity_graph",
    "total_fitness",
]
