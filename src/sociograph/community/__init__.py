"""What belongs together: communities in one network."""

from .comparison import adjusted_rand, normalized_mutual_info, overlapping_nmi

__all__ = [
    "adjusted_rand",
    "normalized_mutual_info",
    "overlapping_nmi",
]
