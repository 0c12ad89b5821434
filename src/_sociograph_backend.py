"""What NetworkX reads about our backend whenever it is imported.

This stands outside the package so that ``import networkx`` loads neither sociograph, NumPy nor SciPy.
"""

FUNCTIONS = (
    "articulation_points",
    "attribute_assortativity_coefficient",
    "average_clustering",
    "average_shortest_path_length",
    "betweenness_centrality",
    "bridges",
    "closeness_centrality",
    "clustering",
    "collaboration_weighted_projected_graph",
    "constraint",
    "core_number",
    "degree_assortativity_coefficient",
    "degree_centrality",
    "diameter",
    "eccentricity",
    "edge_betweenness_centrality",
    "effective_size",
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
    "numeric_assortativity_coefficient",
    "out_degree_centrality",
    "overall_reciprocity",
    "pagerank",
    "projected_graph",
    "radius",
    "reciprocity",
    "transitivity",
    "triadic_census",
    "triangles",
    "weighted_projected_graph",
)


def get_info() -> dict[str, object]:
    """The description that NetworkX adds to its own documentation."""
    return {
        "backend_name": "sociograph",
        "project": "sociograph",
        "package": "sociograph",
        "short_summary": "Centrality, structure and communities on NumPy and SciPy array kernels.",
        "functions": {name: {} for name in FUNCTIONS},
    }
