"""Many queries at once: their vectors are the rows of a sparse matrix, and a step is one product."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, from_sorted_entries, with_values
from ...core.types import Array
from ..engine.rules import finite
from ..engine.sparse_vectors import EMPTY, SparseVector
from .ranking import Ranker, Ranking, Request, ranking

# A sparse product has a cost of its own that grows with the graph, and enough queries must share it.
_LEAST_STACK = 8
_GRAPH_SIZE_A_QUERY = 50_000


def rank_batch(ranker: Ranker, requests: list[Request]) -> list[Ranking]:
    """The suggestions for each query of a batch."""
    if ranker.first_hop or not _can_stack(ranker, len(requests)):
        return [ranker.rank(request) for request in requests]
    vectors, scores = _spread_stacked(ranker, [request.start for request in requests])
    rows = (
        SparseVector(scores.indices[low:high], scores.data[low:high]) for low, high in pairwise(scores.indptr)
    )
    chosen = list(map(ranker.best, requests, rows))
    n = ranker.flow.links.n
    targets = np.concatenate([query * n + best.nodes.astype(np.int64) for query, best in enumerate(chosen)])
    with np.errstate(over="ignore", invalid="ignore"):
        places, via_nodes, amounts = ranker.last_hops(ranker.flow, vectors, targets)
    firsts = np.cumsum([0, *(best.size for best in chosen)])
    parts = (slice(*ends) for ends in pairwise(places.searchsorted(firsts)))
    return [
        ranking(best, places[part] - first, via_nodes[part], amounts[part])
        for best, first, part in zip(chosen, firsts[:-1], parts, strict=True)
    ]


def score_batch(ranker: Ranker, batch: list[tuple[int, Array]]) -> Array:
    """The scores of each source's targets, joined."""
    starts = [SparseVector(np.array([source]), np.ones(1)) for source, _ in batch]
    wanted = [targets for _, targets in batch]
    if not _can_stack(ranker, len(starts)):
        pairs = zip(starts, wanted, strict=True)
        return np.concatenate([ranker.spread(start)[2].at(targets) for start, targets in pairs])
    queries = np.arange(len(batch)).repeat(list(map(len, wanted)))
    return _spread_stacked(ranker, starts)[1][queries, np.concatenate(wanted)]


def _can_stack(ranker: Ranker, n_queries: int) -> bool:
    flow = ranker.flow
    if flow.relaying or flow.max_hops is not None or ranker.settings.prunes:
        return False
    size = flow.links.n + (flow.rows.matrix.nnz if flow.crossing else 0)
    return n_queries >= max(_LEAST_STACK, size / _GRAPH_SIZE_A_QUERY)


def _spread_stacked(ranker: Ranker, starts: list[SparseVector]) -> tuple[list[SparseVector], csr_array]:
    """The vectors that were sent on, at positions ``query * n + node``, and the scores, a row a query."""
    n, vectors = ranker.flow.links.n, []
    queries = np.arange(len(starts)).repeat([start.size for start in starts])
    nodes, amounts = map(np.concatenate, zip(*starts, strict=True))
    scores = vector = from_sorted_entries(queries, nodes, amounts, (len(starts), n))
    with np.errstate(over="ignore", invalid="ignore"):
        send = ranker.flow.stacked()
        for step in range(1, ranker.steps + 1):
            vector.sort_indices()  # so that amounts are added in the order of a single query
            vectors.append(
                SparseVector(entry_rows(vector).astype(np.int64) * n + vector.indices, vector.data)
            )
            vector = send(with_values(vector, vector.data * ranker.settings.factor(step)))
            scores = scores + vector
    finite(SparseVector(scores.indices, scores.data))
    return [*vectors, EMPTY], scores
