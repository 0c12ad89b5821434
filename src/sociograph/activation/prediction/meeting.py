"""The activation between many given pairs of nodes, by spreading from one end to meet the other's edges.

The last step would reach the most nodes, so it is taken only along the edges into the far end. In the step
before it, a hub sends nothing: its few edges that lead on to the far end are looked up. Each pair starts from
the end at which that is cheaper. So in three steps a hub costs only the logarithm of its degree.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import (
    distinct,
    entries_at,
    entry_rows,
    keep_entries,
    one_hot,
    run_starts,
    sorted_with_order,
    with_values,
)
from ...core.threads.batches import count_workers, map_batches
from ...core.threads.protocols import Executor
from ...core.threads.stopping import checkpoint
from ...core.types import Array, Progress
from .._recommend.by_spreading import Spreader
from ..engine.rules import finite
from ..engine.sparse_vectors import SparseVector

_LOOKUP_COST = 8  # in multiplications of a sparse product, as all work here is counted
_BATCH_WORK = 1 << 21  # tens of milliseconds, and of megabytes
_TURNING_GAIN = 2  # a pair that is turned round no longer shares its source's work, so it must gain this much
# Setting up takes as long as spreading from so many sources one by one, and one more for so much graph.
_LEAST_SOURCES, _SIZE_A_SOURCE = 8, 10_000
# With more walks from a source, Python's share of a single query is small. Or else, as on a lattice, they far
# outnumber the nodes that they reach, and batches that are sized by them would be too small.
_MOST_WALKS = 100_000


class _Walk(NamedTuple):
    """Spreading in one direction: what each edge carries of a unit, its transpose, and each step's factor."""

    ahead: csr_array
    back: csr_array
    factors: list[float]  # at least two

    def scores(self, starts: Array, ends: Array) -> Array:
        """For pairs in the order of their starts."""
        is_new = run_starts(starts)
        held = units = one_hot(starts[is_new], self.ahead.shape[0])
        rows = is_new.cumsum() - 1
        for factor in self.factors[:1:-1]:  # Horner's rule
            checkpoint()
            held = units + (held * factor) @ self.ahead
        held = held * self.factors[1]
        if _LOOKUP_COST * np.diff(self.back.indptr).take(ends).sum() > units.nnz * self.ahead.nnz:
            arrived = ((units + held @ self.ahead) * self.factors[0]) @ self.ahead
            return entries_at(arrived.T.tocsr(), ends, rows) + (starts == ends)
        last = self.back[ends]
        last.data *= self.factors[0] * self._sampled(held, units, rows.take(entry_rows(last)), last.indices)
        return last.sum(axis=1) + (starts == ends)

    def _sampled(self, held: csr_array, units: csr_array, rows: Array, nodes: Array) -> Array:
        """Some entries of ``units + held @ ahead``."""
        n_asked = np.bincount(rows, minlength=held.shape[0]).repeat(np.diff(held.indptr))
        is_hub = np.diff(self.ahead.indptr).take(held.indices) > _LOOKUP_COST * n_asked
        sent = units + keep_entries(held, ~is_hub) @ self.ahead
        hubs = keep_entries(held, is_hub)[rows]
        hubs.data *= entries_at(self.back, nodes.repeat(np.diff(hubs.indptr)), hubs.indices)
        return entries_at(sent.T.tocsr(), nodes, rows) + hubs.sum(axis=1)  # a transpose comes out sorted


def is_worth_meeting(spreader: Spreader, sources: Array) -> bool:
    """Whether `meeting_scores` can do the job, and beats spreading from each source in turn."""
    links = spreader.flow.rows
    nnz, n_sources = links.matrix.nnz, len(distinct(sources, np.empty(links.n, dtype=np.intp)))
    if not spreader.is_linear or n_sources < _LEAST_SOURCES + (links.n + nnz) / _SIZE_A_SOURCE:
        return False
    if nnz <= _MOST_WALKS:
        return True
    return (spreader.steps - 1) * math.log(nnz / np.count_nonzero(links.degrees)) <= math.log(_MOST_WALKS)


def meeting_scores(
    spreader: Spreader,
    first: Array,
    second: Array,
    workers: int | None,
    progress: Progress,
    executor: Executor | None,
) -> Array:
    """What arrives at the second node of each pair from a unit at the first."""
    n = spreader.flow.links.n
    keys, order = sorted_with_order(first.astype(np.int64) * n + second)
    is_new = run_starts(keys)
    first, second = np.divmod(keys[is_new], n)
    with np.errstate(over="ignore", invalid="ignore"):
        ahead = spreader.flow.carried()
    factors = [spreader.settings.factor(step + 1) for step in range(spreader.steps)]
    forward = _Walk(ahead, ahead.T.tocsr(), factors + [0.0] * (2 - len(factors)))
    backward = _Walk(forward.back, ahead, forward.factors)
    walks, prices = (forward, backward), (_pricing(forward), _pricing(backward))
    is_turned = _TURNING_GAIN * prices[1](second, first) < prices[0](first, second)
    kept, turned = np.flatnonzero(~is_turned), np.flatnonzero(is_turned)
    turned = turned.take(sorted_with_order(second.take(turned))[1])
    ways = (first.take(kept), second.take(kept)), (second.take(turned), first.take(turned))
    batches = [
        (way, starts[run], ends[run])
        for way, (starts, ends) in enumerate(ways)
        for run in _runs(starts, prices[way](starts, ends), n)
    ]
    threads = count_workers(workers)
    found = map_batches(
        _score, walks, batches, workers=threads, executor=executor, progress=progress, label="pairs"
    )
    once, scores = np.empty(len(first)), np.empty(len(order))
    once[np.concatenate([kept, turned])] = np.concatenate(list(found))
    scores[order] = finite(SparseVector(second, once)).values.take(is_new.cumsum() - 1)
    return scores


def _pricing(walk: _Walk) -> Callable[[Array, Array], Array]:
    """A function for about the most that each pair costs, if those with one start share its spreading."""
    nnz, in_degrees = walk.ahead.nnz, np.diff(walk.back.indptr)
    edges, sent = with_values(walk.ahead, np.ones(nnz)), np.diff(walk.ahead.indptr)
    held = early = np.ones(len(sent))
    for _ in walk.factors[2:]:
        held = 1.0 + sent
        early, sent = early + held, (edges @ held).clip(max=nnz)

    def work(starts: Array, ends: Array) -> Array:
        sharing, lookups = np.bincount(starts).take(starts), float(_LOOKUP_COST) * in_degrees.take(ends)
        middle = np.minimum(sent.take(starts) / sharing, held.take(starts) * lookups)
        return early.take(starts) / sharing + middle + np.minimum(lookups, nnz / sharing)

    return work


def _runs(starts: Array, work: Array, n: int) -> list[slice]:
    """Runs of pairs of about equal work. Those with the same start stay together."""
    firsts = np.flatnonzero(run_starts(starts))
    size = _BATCH_WORK + 4 * n  # each product also makes some passes over all nodes
    cuts = firsts[run_starts((work.cumsum() - work).take(firsts) // size)]
    return [slice(top, bottom) for top, bottom in pairwise([*cuts, len(starts)])]


def _score(walks: tuple[_Walk, _Walk], batch: tuple[int, Array, Array]) -> Array:
    way, starts, ends = batch
    with np.errstate(over="ignore", invalid="ignore"):
        return walks[way].scores(starts, ends)
