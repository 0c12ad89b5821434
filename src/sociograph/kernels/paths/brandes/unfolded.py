"""Brandes' algorithm on directed graphs whose nodes reach few others, such as hierarchies.

The other searches keep a value for every node and source. Here each source gets a copy of what it reaches,
and the copies are searched side by side, as the components of one graph.
"""

import numpy as np
from scipy.sparse import csr_array

from ....core.types import Array
from ..balls import LEAST_FOR_BALLS, BallSearch, in_runs
from ..distances import Dijkstra
from .weighted import TightSearch, rounding

_RIVAL_COST = 3.0, 0.1  # on the scale of ``BallSearch``, for a node and a source: with weights, and without


class UnfoldedSearch:
    """For a connected graph. ``weights`` says how many nodes each node stands for as a target."""

    def __init__(self, balls: BallSearch, weights: Array, on_edges: bool) -> None:
        self.balls, self.weights, self.on_edges, self.width = balls, weights, on_edges, balls.width
        self.slack = rounding(balls.lengths, np.zeros(len(weights), dtype=np.intp))[1].item()

    def credits(self, sources: Array, shares: Array) -> Array:
        """The credit of each node or entry, from sources weighted by ``shares``."""

        def from_columns(columns: Array) -> Array:
            lengths, ball, nodes, entries, starts = self.balls.unfolded(sources[0, columns])
            search = TightSearch(lengths, ball, self.weights[nodes], Dijkstra(lengths), self.on_edges)
            search.slack[:] = self.slack  # paths tie as in the whole graph
            found = search.credits(starts[:, None], shares[0, columns, None])
            if self.on_edges:
                return np.bincount(entries, found, self.balls.lengths.nnz)
            return np.bincount(nodes, found, len(self.weights))

        return np.sum(in_runs(from_columns, np.arange(sources.shape[1])), axis=0)


def unfolded_search(lengths: csr_array, weights: Array, on_edges: bool) -> UnfoldedSearch | None:
    """The search for a connected, directed graph, if it is the cheapest."""
    n = lengths.shape[0]
    if n < LEAST_FOR_BALLS:
        return None
    balls = BallSearch(lengths, True, n, np.ones(n, dtype=bool))
    return (
        UnfoldedSearch(balls, weights, on_edges)
        if balls.is_cheaper(_RIVAL_COST[balls.counts_hops] * n)
        else None
    )
