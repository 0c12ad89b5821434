"""NetworkX's community functions."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse import csgraph, csr_array

from ... import community
from ...core.extras import require
from ...core.nodes import Nodes, object_array
from ...core.results.partition import Partition
from ...core.types import Array
from ...kernels.modularity import modularity_of
from ...kernels.paths.brandes.credits import edge_credits
from .dispatch import forget_cache, positions, read

nx = require("networkx", "networkx")


def modularity(G: Any, communities: Any, weight: Any = "weight", resolution: float = 1) -> float:
    groups = list(communities)
    label = {node: number for number, group in enumerate(groups) for node in group if node in G}
    if not len(G) == len(label) == sum(node in G for group in groups for node in group):
        raise nx.community.quality.NotAPartition(G, groups)
    graph = read(G, weight)
    if not graph.n_edges:
        raise ZeroDivisionError("division by zero")
    return modularity_of(graph.adjacency, positions(label, G), graph.directed, resolution)


def louvain_communities(
    G: Any,
    weight: Any = "weight",
    resolution: float = 1,
    threshold: float = 1e-7,
    max_level: Any = None,
    seed: Any = None,
) -> list[set[Any]]:
    return _groups(
        G, community.louvain(read(G, weight), resolution=resolution, rng=seed.getrandbits(32)).labels
    )


def leiden_communities(
    G: Any, weight: Any = "weight", resolution: float = 1, max_level: Any = None, seed: Any = None
) -> list[set[Any]]:
    return _groups(
        G, community.leiden(read(G, weight), resolution=resolution, rng=seed.getrandbits(32)).labels
    )


def girvan_newman(G: Any, most_valuable_edge: Any = None) -> Iterator[tuple[set[Any], ...]]:
    """Lazily, with ties going to the first edge in NetworkX's order, which a ``Graph`` does not keep."""
    position = dict(zip(G, range(len(G)), strict=True))
    simple = G.to_undirected() if G.is_directed() else G
    ends = positions(position, (node for edge in dict.fromkeys(simple.edges()) for node in edge)).reshape(
        -1, 2
    )
    forget_cache(G)
    if not len(ends):
        yield tuple({node} for node in G)
    ends = ends[ends[:, 0] != ends[:, 1]]
    credits, stale = np.zeros(len(ends)), np.ones(len(ends), dtype=bool)
    n_pieces, labels = csgraph.connected_components(_links(ends, len(G)))
    while len(ends):
        if stale.any():
            links = _links(ends[stale], len(G))
            links.data = edge_credits(links, False)
            credits[stale] = links[ends[stale, 0], ends[stale, 1]]
        worst = int((credits >= credits.max() * (1 - 1e-12)).argmax())
        piece = labels[ends[worst, 0]]
        ends, credits = np.delete(ends, worst, axis=0), np.delete(credits, worst)
        stale, before = labels[ends[:, 0]] == piece, n_pieces
        n_pieces, labels = csgraph.connected_components(_links(ends, len(G)))
        if n_pieces > before:
            yield tuple(_groups(G, labels))


def _links(ends: Array, n: int) -> csr_array:
    return csr_array((np.ones(ends.size), (ends.ravel(), ends[:, ::-1].ravel())), shape=(n, n))


def _groups(G: Any, labels: Array) -> list[set[Any]]:
    """The groups, in the order of their first nodes."""
    partition = Partition(Nodes(object_array(G)), labels)
    groups = partition.groups()
    return [groups[label] for label in dict.fromkeys(partition.labels.tolist())]
