"""What is related: spreading activation and recommendations."""

from ..core.exports import publish
from ._local_pagerank import local_pagerank
from ._recommend.queries import pair_scores, recommend, recommend_many
from ._recommend.results import Recommendation, Recommendations
from .markers import Connection, marker_passing
from .records import Explanation
from .result import Activation
from .spreading import diffuse_activation, fire_activation, spread_activation
from .subsumption import subsumption_weights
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
publish(globals())
