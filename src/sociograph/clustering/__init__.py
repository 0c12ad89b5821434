"""What belongs together: vectors, collections of graphs, MajorClust."""

from ..core.exports import publish
from ._majorclust.connectivity import cluster_connectivity, edge_memberships, minimum_cut
from ._majorclust.majorclust import fuzzy_majorclust, majorclust, multi_attribute_majorclust
from .categories.assignment import Assignment, CategoryCover, assign_categories, total_fitness
from .categories.fitness import category_fitness
from .graphs.distances import graph_distance, graph_distances, maximum_common_subgraph
from .graphs.documents import document_graph
from .graphs.kmeans import fuzzy_graph_cmeans, graph_kmeans, median_graph
from .score_tables import EdgeMemberships, Fitness
from .vectors.kmeans import fuzzy_cmeans, kmeans
from .vectors.results import VectorCover, VectorPartition
from .vectors.similarity import similarity_graph

__all__ = [
    "Assignment",
    "CategoryCover",
    "EdgeMemberships",
    "Fitness",
    "VectorCover",
    "VectorPartition",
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
publish(globals())
