"""What belongs together: communities in one network."""

from .comparison import adjusted_rand, normalized_mutual_info, overlapping_nmi
from .modularity import leiden, louvain, modularity

__all__ = [
    "adjusted_rand",
    "leiden",
    "louvain",
    "modularity",
    "normalized_mutual_info",
    "overlapping_nmi",
]
