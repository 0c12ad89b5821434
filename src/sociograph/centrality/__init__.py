"""Who matters: centrality and prestige."""

from ..core.exports import publish
from ._centralization import centralization
from ._pagerank import pagerank
from .betweenness import betweenness_centrality, edge_betweenness_centrality
from .closeness import closeness_centrality, harmonic_centrality, reach_centrality
from .degree import degree_centrality, strength
from .eigenvector import HubsAndAuthorities, eigenvector_centrality, hits
from .estimated_scores import EstimatedScores
from .katz import bonacich_power, katz_centrality
from .prestige import degree_prestige, proximity_prestige, rank_prestige

__all__ = [
    "EstimatedScores",
    "HubsAndAuthorities",
    "betweenness_centrality",
    "bonacich_power",
    "centralization",
    "closeness_centrality",
    "degree_centrality",
    "degree_prestige",
    "edge_betweenness_centrality",
    "eigenvector_centrality",
    "harmonic_centrality",
    "hits",
    "katz_centrality",
    "pagerank",
    "proximity_prestige",
    "rank_prestige",
    "reach_centrality",
    "strength",
]
publish(globals())
