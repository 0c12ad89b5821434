"""Sums of powers of the distances from each node, which closeness is made of, and the greatest of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, sorted_with_order
from ...core.threads.batches import count_workers, map_batches
from ...core.threads.stopping import interruptibly
from ...core.types import Array, Progress
from .balls import LEAST_FOR_BALLS, BallSearch
from .bit_parallel_bfs import BitSearch
from .distances import Distances, hop_type, plan_distances, search_depth, useful_entries
from .single_source import is_large
from .sources import SMALL, Part, Sources, landmark_distances, located, nearby_order, split_parts

_DEEP = 40  # levels from a hub, below which nothing beats the bit search
_THREADED = 2e7  # edges times sources, below which threads cost more than they save
_LEAST_TWINS = 4096  # fewer leaves are searched in a few milliseconds
MOST_NODES = 0.75  # the share that must go unsearched to pay for several rounds of searches

_Method = BallSearch | BitSearch | Distances


@dataclass(frozen=True)
class Totals:
    """``sums[p][i]`` is over the nodes that node i reaches among the ``tried[i]`` it was measured to.

    Those are a uniform sample of ``others[i]`` nodes, which hold all that it can reach.
    """

    sums: dict[int, Array]
    tried: Array
    others: Array


def distance_totals(
    lengths: csr_array,
    directed: bool,
    powers: Sequence[int],
    *,
    max_steps: int | None = None,
    sources: Sources = None,
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = False,
) -> Totals:
    """Row i of ``lengths`` holds the steps that leave node i. ``max_steps`` is only for counting: it needs
    lengths of 1, the power 0 alone, and no sample.
    """
    n = lengths.shape[0]
    if sources is None and (twins := _twins(lengths)) is not None:
        options = {"max_steps": max_steps, "workers": workers, "executor": executor, "progress": progress}
        return _with_twins(lengths, directed, powers, *twins, **options)
    sums, tried, others = np.zeros((len(powers), n)), np.ones(n), np.ones(n)
    parts, methods, batches, work = _prepare(lengths, directed, sources, max_steps)
    results = map_batches(
        _search,
        (methods, powers),
        batches,
        workers=count_workers(workers, work > _THREADED),
        executor=executor,
        progress=progress,
        label="distances",
    )
    part_sums = [np.zeros((len(powers), part.n)) for part in parts]
    for result, (index, table) in zip(results, batches, strict=True):
        part_sums[index][:, _scored(methods[index], table)] += result
    for part, part_sum in zip(parts, part_sums, strict=True):
        n_sources, sizes = part.sample_sizes()
        sums[:, part.nodes] = part_sum
        tried[part.nodes], others[part.nodes] = n_sources[part.component], sizes[part.component] - 1
        tried[part.nodes[part.sources[part.sources >= 0]]] -= 1
    return Totals(dict(zip(powers, sums, strict=True)), tried, others)


def _twins(lengths: csr_array) -> tuple[Array, Array] | None:
    """The nodes with at most one edge each way, if most nodes are twins of that kind and all lengths are 1.

    Twins have the same neighbours. They come in runs, and the second array says where each one's run starts.
    """
    n, is_leaf = lengths.shape[0], np.diff(lengths.indptr) <= 1
    if np.count_nonzero(is_leaf) < max(_LEAST_TWINS, MOST_NODES * n) or (lengths.data != 1).any():
        return None
    tails, heads = entry_rows(lengths), lengths.indices
    leaves = np.flatnonzero(is_leaf & (np.bincount(heads, minlength=n) <= 1))
    after, before = np.full((2, n), n, dtype=np.int64)
    after[tails], before[heads] = heads, tails
    neighbors, order = sorted_with_order((after * (n + 1) + before)[leaves])
    if np.count_nonzero(neighbors[2:] == neighbors[:-2]) <= MOST_NODES * n:
        return None
    return leaves[order], neighbors.searchsorted(neighbors)


def _with_twins(
    lengths: csr_array, directed: bool, powers: Sequence[int], leaves: Array, first: Array, **options: Any
) -> Totals:
    """Of each run of twins two are kept: the first lends the rest its sums, the second stands for them.

    A search counts each target once, so there is a round for each binary digit of their number.
    """
    n, is_spared = lengths.shape[0], np.arange(len(leaves)) > first + 1
    model = np.arange(n)
    model[leaves] = leaves[first]
    kept = np.delete(np.arange(n), leaves[is_spared])
    weights = 1 + np.bincount(leaves[first[is_spared] + 1], minlength=n)[kept]
    lengths, sums = lengths[kept][:, kept], np.zeros((len(powers), len(kept)))
    for digit in range(int(weights.max()).bit_length()):
        found = distance_totals(lengths, directed, powers, sources=(weights >> digit) % 2 == 1, **options)
        sums += np.ldexp(list(found.sums.values()), digit)
    return Totals(dict(zip(powers, sums[:, kept.searchsorted(model)], strict=True)), np.ones(n), np.ones(n))


def farthest_sources(
    lengths: csr_array,
    directed: bool,
    sources: Array,
    extra: Array,
    *,
    workers: int | None = None,
    progress: Progress = False,
) -> Array:
    """Each node's greatest distance to another node of a mask, plus that one's ``extra``; -inf if none."""
    parts, methods, batches, work = _prepare(lengths, directed, sources, None, not (extra % 1).any())
    results = map_batches(
        _search_farthest,
        [(method, extra[part.nodes], part.component) for method, part in zip(methods, parts, strict=True)],
        batches,
        workers=count_workers(workers, work > _THREADED),
        progress=progress,
        label="distances",
    )
    farthest = np.full(lengths.shape[0], -np.inf)
    for result, (index, table) in zip(results, batches, strict=True):
        nodes = parts[index].nodes[_scored(methods[index], table)]
        farthest[nodes] = np.maximum(farthest[nodes], result)
    return farthest


def _prepare(
    lengths: csr_array, directed: bool, sources: Sources, max_steps: int | None, by_levels: bool = True
) -> tuple[list[Part], list[_Method], list[tuple[int, Array]], int]:
    """The parts, the method for each, the batches with the number of their part, and the work in all."""
    parts = interruptibly(lambda: list(split_parts(lengths, directed, sources)), is_large(lengths))
    plans = interruptibly(
        lambda: [_plan(part, directed, max_steps, by_levels) for part in parts], is_large(lengths)
    )
    batches = [
        (index, table[:, start : start + method.width])
        for index, (method, table) in enumerate(plans)
        for start in range(0, table.shape[1], method.width)
    ]
    work = sum(part.lengths.nnz * part.sources.shape[1] for part in parts)
    return parts, [method for method, _ in plans], batches, work


def _search_farthest(shared: list[tuple[_Method, Array, Array]], batch: tuple[int, Array]) -> Array:
    (method, extra, component), sources = shared[batch[0]], batch[1]
    if isinstance(method, BallSearch):
        return method.farthest(sources[0], extra)
    return method.farthest(sources, extra, component)


def _search(shared: tuple[list[_Method], Sequence[int]], batch: tuple[int, Array]) -> Array:
    method, sources = shared[0][batch[0]], batch[1]
    return method.power_sums(sources[0] if isinstance(method, BallSearch) else sources, shared[1])


def _scored(method: _Method, table: Array) -> Array | slice:
    """The nodes that a batch gives values for. Balls start from those; other searches lead to the table."""
    return table[0] if isinstance(method, BallSearch) else slice(None)


def _plan(part: Part, directed: bool, max_steps: int | None, by_levels: bool) -> tuple[_Method, Array]:
    """The cheapest method for a part, and its sources in the order that suits it."""
    lengths, sources = part.lengths, part.sources
    connected = len(sources) == 1
    if connected and directed:  # no path leads to the others
        sources = sources[:, np.bincount(lengths.indices, minlength=part.n)[sources[0]] > 0]
    n_sources = max(sources.shape[1], 1)
    unit = by_levels and bool((lengths.data == 1).all())
    depth = search_depth(lengths, directed) if unit else 0
    if max_steps is not None:
        max_steps = min(max_steps, part.n - 1)  # no path is longer
        depth = min(depth, max_steps)
    if part.n > SMALL and (max_steps is not None or (directed and connected and part.n >= LEAST_FOR_BALLS)):
        # The other methods cost at least a pass over the nodes for each source, a word or a bit at a time.
        # These are their nanoseconds, roughly.
        rival = min(BitSearch.cost(lengths, depth), 3.0 * lengths.nnz) if unit else 2.0 * part.n
        is_chosen = np.bincount(located(part.sources)[0], minlength=part.n) > 0
        balls = BallSearch(lengths, directed, part.n if max_steps is None else max_steps, is_chosen)
        if balls.is_cheaper(rival * n_sources / part.n):
            return balls, np.arange(part.n)[None]
    if unit and depth < _DEEP:
        return BitSearch(lengths, directed, n_sources, max_steps), sources
    if not unit:
        lengths = useful_entries(lengths, directed, n_sources)[1]
    # Distances to the sources are distances from them along reversed edges.
    dtype = hop_type(part.n) if unit else np.float64
    method = plan_distances(lengths.T.tocsr() if directed else lengths, n_sources, connected, dtype)
    if unit and BitSearch.cost(lengths, depth) < method.cost:
        return BitSearch(lengths, directed, n_sources, max_steps), sources
    method.max_steps = max_steps
    if connected and n_sources > 8 * SMALL:  # fewer do not pay for the landmarks
        sources = sources[:, nearby_order(landmark_distances(lengths, directed)[sources[0]], method.width)]
    return method, sources
