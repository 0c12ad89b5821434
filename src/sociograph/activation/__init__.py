"""What is related: spreading activation and recommendations."""

from .hierarchy import subsumption_weights
from .local import local_pagerank
from .markers import Connection, marker_passing
from .recommendations import Recommendation, Recommendations
from .recommending import pair_scores, recommend, recommend_many
from .records import Explanation
from .result import Activation
from .spreading import diffuse_activation, fire_activation, spread_activation
from .views import ambient_view, ego_network

__all__ = [
    "Activation",
    "Connection",
    "Explanation",
    "Recommendation",
    "Recommendations",
    "ambient_view",
    "diffuse_activation",
    "ego_network",
    "fire_activation",
    "local_pagerank",
    "marker_passing",
    "pair_scores",
    "recommend",
    "recommend_many",
    "spread_activation",
    "subsumption_weights",
]
