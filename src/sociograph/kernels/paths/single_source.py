"""Distances from one source, in steps short enough to heed Ctrl-C.

SciPy's Dijkstra holds the interpreter until it is done, which takes seconds on millions of nodes. There the
nearest of the waiting nodes are relaxed together, round after round, as in the rho-stepping of Dong et al.,
"Efficient stepping algorithms and implementations for parallel shortest paths" (2021). The digits are equal.
"""

import numpy as np
from scipy.sparse import csgraph, csr_array

from ...core.arrays import distinct, row_entries
from ...core.threads.stopping import checkpoint
from ...core.types import Array

_LARGE_COST = 1e8  # by ``dijkstra_cost``; cache misses make that several tenths of a second
_ROUND_NODES = 256, 1 << 16  # in a round: enough to be worth its calls, and few enough to heed Ctrl-C
_FREE_ROUNDS = 500  # before a graph is judged thin, as every search starts with few nodes
_THIN = 50  # nodes a round, below which NumPy's overhead is most of the time
_MOST_VISITS = 10  # to each node, on average, beyond which Dijkstra's single visit is cheaper


def dijkstra_cost(lengths: csr_array) -> float:
    """Roughly the nanoseconds for one source."""
    return 60.0 * lengths.shape[0] + 5.0 * lengths.nnz


def is_large(lengths: csr_array) -> bool:
    """Whether a single call that goes over the whole graph could keep Ctrl-C waiting."""
    return dijkstra_cost(lengths) > _LARGE_COST / 2


def distances_from(lengths: csr_array, sources: Array | int) -> Array:
    """The distance of each node from a source, or from the nearest of several."""
    checkpoint()
    distances = _in_rounds(lengths, np.atleast_1d(sources)) if is_large(lengths) else None
    return csgraph.dijkstra(lengths, indices=sources, min_only=True) if distances is None else distances


def _in_rounds(lengths: csr_array, waiting: Array) -> Array | None:
    """None where rounds do not pay, as on a chain. SciPy is at its quickest there, as its heap is small."""
    n = lengths.shape[0]
    distances, slot = np.full(n, np.inf), np.empty(n, dtype=np.intp)
    distances[waiting] = 0.0
    is_waiting = distances == 0
    rounds = visits = 0
    while len(waiting):
        checkpoint()
        count = min(max(len(waiting) // 3, _ROUND_NODES[0]), _ROUND_NODES[1])
        if count < len(waiting):
            waiting = waiting.take(distances.take(waiting).argpartition(count))
        nearest, waiting = waiting[:count], waiting[count:]
        rounds, visits = rounds + 1, visits + len(nearest)
        if rounds > _FREE_ROUNDS + visits // _THIN or visits > _MOST_VISITS * n:
            return None
        is_waiting[nearest] = False
        entries, degrees = row_entries(lengths.indptr, nearest)
        heads = lengths.indices.take(entries)
        offers = distances.take(nearest).repeat(degrees) + lengths.data.take(entries)
        better = offers < distances.take(heads)
        heads = heads.compress(better)
        np.minimum.at(distances, heads, offers.compress(better))
        new = distinct(heads.compress(~is_waiting.take(heads)), slot)
        is_waiting[new] = True
        waiting = np.concatenate([waiting, new])
    return distances
