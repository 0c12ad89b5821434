"""The NetworkX backend. Here, and only here, NetworkX's conventions, return types and exceptions hold."""

from .communities import girvan_newman, leiden_communities, louvain_communities, modularity
from .dispatch import can_run, convert_from_nx, convert_to_nx, on_start_tests, should_run
from .paths import (
    betweenness_centrality,
    closeness_centrality,
    edge_betweenness_centrality,
    harmonic_centrality,
)
from .walks import (
    degree_centrality,
    eigenvector_centrality,
    eigenvector_centrality_numpy,
    hits,
    in_degree_centrality,
    katz_centrality,
    katz_centrality_numpy,
    out_degree_centrality,
    pagerank,
)

__all__ = [
    "betweenness_centrality",
    "can_run",
    "closeness_centrality",
    "convert_from_nx",
    "convert_to_nx",
    "degree_centrality",
    "edge_betweenness_centrality",
    "eigenvector_centrality",
    "eigenvector_centrality_numpy",
    "girvan_newman",
    "harmonic_centrality",
    "hits",
    "in_degree_centrality",
    "katz_centrality",
    "katz_centrality_numpy",
    "leiden_communities",
    "louvain_communities",
    "modularity",
    "on_start_tests",
    "out_degree_centrality",
    "pagerank",
    "should_run",
]
