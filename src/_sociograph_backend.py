"""What NetworkX reads about our backend whenever it is imported.

This stands outside the package so that ``import networkx`` loads neither sociograph, NumPy nor SciPy.
"""

FUNCTIONS = (
    "betweenness_centrality",
    "closeness_centrality",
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
    "out_degree_centrality",
    "pagerank",
)


def get_info() -> dict[str, object]:
    """The description that NetworkX adds to its own documentation."""
    return {
        "backend_name": "sociograph",
        "project": "sociograph",
        "package": "sociograph",
        "short_summary": "Centrality and communities on NumPy and SciPy array kernels.",
        "functions": {name: {} for name in FUNCTIONS},
    }
