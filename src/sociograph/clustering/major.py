"""MajorClust and FuzzyMajorClust: clusters of a graph, without being told their number."""

from ..core.accept import as_undirected
from ..core.checks import as_generator, check_number
from ..core.cover import Cover
from ..core.partition import Partition
from ..core.quality import modularity_of
from ..core.types import GraphLike, Seed
from .sharing import shared_memberships
from .ties import strong_ties, summable
from .voting import majority_labels


def majorclust(
    graph: GraphLike,
    *,
    threshold: float = 0.0,
    weighted: bool = True,
    n_restarts: int | None = None,
    rng: Seed = 0,
) -> Partition:
    """Clusters in which each node is tied to its own cluster at least as strongly as to any other."""
    graph = as_undirected(graph, "majorclust")
    ties = strong_ties(graph.matrix(weighted=weighted), check_number("threshold", threshold, at_least=0))
    labels = majority_labels(ties, as_generator(rng), n_restarts)
    return Partition(
        graph.nodes, labels, objective=modularity_of(graph.matrix(weighted=weighted), labels, False)
    )


def fuzzy_majorclust(
    graph: GraphLike, *, threshold: float = 0.0, tolerance: float = 0.5, weighted: bool = True, rng: Seed = 0
) -> Cover:
    """Overlapping clusters: each node takes all that attract it most, or within ``tolerance`` of that."""
    graph = as_undirected(graph, "fuzzy_majorclust")
    ties = summable(
        strong_ties(graph.matrix(weighted=weighted), check_number("threshold", threshold, at_least=0))
    )
    labels = majority_labels(ties, as_generator(rng), None)
    return Cover(graph.nodes, shared_memberships(ties, labels, tolerance))
