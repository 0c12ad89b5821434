"""What belongs together: communities in one network."""

from .comparison import adjusted_rand, normalized_mutual_info, overlapping_nmi
from .cuts import conductance, connected_components, cut_size, normalized_cut, volume
from .divisive import girvan_newman
from .itemsets import Itemsets, frequent_itemsets
from .modularity import leiden, louvain, modularity
from .spectral import spectral_bisection, spectral_communities
from .spectrum import Embedding, fiedler_vector, laplacian, spectral_embedding
from .summary import Community, CommunitySummary, community_summary
from .trawling import Biclique, trawl

__all__ = [
    "Biclique",
    "Community",
    "CommunitySummary",
    "Embedding",
    "Itemsets",
    "adjusted_rand",
    "community_summary",
    "conductance",
    "connected_components",
    "cut_size",
    "fiedler_vector",
    "frequent_itemsets",
    "girvan_newman",
    "laplacian",
    "leiden",
    "louvain",
    "modularity",
    "normalized_cut",
    "normalized_mutual_info",
    "overlapping_nmi",
    "spectral_bisection",
    "spectral_communities",
    "spectral_embedding",
    "trawl",
    "volume",
]
