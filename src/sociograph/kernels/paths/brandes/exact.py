"""Brandes' algorithm in unbounded integers, for the rare source whose distances floats cannot tell apart.

That takes lengths many orders of magnitude apart: behind an edge of length 1e20, all paths of ordinary
edges look alike. This is slow, and nothing else comes here.
"""

import heapq

import numpy as np
from scipy.sparse import csr_array

from ....core.types import Array

_TIE_BITS = 30  # paths tie if they differ by under 2^-30 of the shortest edge


def exact_credits(lengths: csr_array, weights: Array, sources: Array, shares: Array, on_edges: bool) -> Array:
    """The credit of each node or entry, from sources weighted by ``shares`` to targets by ``weights``."""
    mantissas, exponents = np.frexp(lengths.data)
    whole = (
        np.ldexp(mantissas, 53).astype(np.int64).astype(object) << (exponents - exponents.min())
    ).tolist()
    indptr, indices, slack = lengths.indptr.tolist(), lengths.indices.tolist(), min(whole) >> _TIE_BITS
    credits = np.zeros(lengths.nnz if on_edges else lengths.shape[0])
    for source, share in zip(sources.tolist(), shares.tolist(), strict=True):
        distance: dict[int, int] = {}  # in order of distance
        queue = [(0, source)]
        while queue:
            reach, node = heapq.heappop(queue)
            if node not in distance:
                distance[node] = reach
                for entry in range(indptr[node], indptr[node + 1]):
                    if indices[entry] not in distance:
                        heapq.heappush(queue, (reach + whole[entry], indices[entry]))
        tight = [
            (entry, node, indices[entry])
            for node, reach in distance.items()
            for entry in range(indptr[node], indptr[node + 1])
            if reach + whole[entry] <= distance[indices[entry]] + slack
        ]
        paths, behind = dict.fromkeys(distance, 0) | {source: 1}, dict.fromkeys(distance, 0.0)
        for _, tail, head in tight:
            paths[head] += paths[tail]
        for entry, tail, head in reversed(tight):
            flow = paths[tail] / paths[head] * (share * weights[head] + behind[head])
            behind[tail] += flow
            if on_edges or tail != source:
                credits[entry if on_edges else tail] += flow
    return credits
