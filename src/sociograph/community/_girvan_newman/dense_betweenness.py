"""Edge betweenness of a small connected graph, from all sources at once, by dense matrix products.

At this size the cost of a search lies in the number of NumPy calls, so each level is one product.
"""

import numpy as np

from ...core.types import Array


def dense_edge_credits(n: int, source: Array, target: Array, max_depth: int) -> Array | None:
    """The betweenness of each undirected edge, by hops; None if the diameter is above ``max_depth``."""
    adjacency = np.zeros((n, n))
    adjacency[source, target] = adjacency[target, source] = 1.0
    # Each matrix has a row for each node and a column for each origin of a search.
    paths = adjacency.copy()
    paths.flat[:: n + 1] = 1.0
    unseen = paths == 0
    depths = (adjacency > 0).view(np.uint8) + 2 * unseen.view(np.uint8)
    frontiers = [adjacency]  # the number of shortest paths to the nodes at depth 1, 2, ...
    while unseen.any():
        if len(frontiers) == max_depth:
            return None
        frontier = adjacency @ frontiers[-1]
        frontier *= unseen
        paths += frontier
        np.equal(paths, 0, out=unseen)
        depths += unseen
        frontiers.append(frontier)

    # What a node passes up to its parents for each path that reaches it: (1 + its dependency) / paths.
    shares = np.reciprocal(paths)
    for depth in range(len(frontiers), 1, -1):
        from_children = adjacency @ (shares * (depths == depth))
        from_children *= depths == depth - 1
        shares += from_children

    # Of the two searches from the ends of a path, exactly one crosses an edge from source to target.
    flows = shares.take(target, axis=0)
    flows *= depths.take(target, axis=0) > depths.take(source, axis=0)
    return np.einsum("ij,ij->i", flows, paths.take(source, axis=0))
