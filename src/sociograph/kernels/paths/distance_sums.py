"""Sums of powers of the distances from each node: what closeness and its kin are made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ...core.threads.batches import count_workers, map_batches
from ...core.types import Array, Progress
from .bit_parallel_bfs import BitSearch
from .distances import Distances, hop_type, plan_distances, search_depth, useful_entries
from .sources import SMALL, Part, Sources, landmark_distances, nearby_order, split_parts

_DEEP = 40  # levels from a hub, below which nothing beats the bit search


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
    """Row i of ``lengths`` holds the steps that leave node i. ``max_steps`` needs lengths of 1."""
    n = lengths.shape[0]
    sums, tried, others = np.zeros((len(powers), n)), np.ones(n), np.ones(n)
    parts = list(split_parts(lengths, directed, sources))
    plans = [_plan(part, directed, max_steps) for part in parts]
    batches = [
        (index, table[:, start : start + method.width])
        for index, (method, table) in enumerate(plans)
        for start in range(0, table.shape[1], method.width)
    ]
    work = sum(part.lengths.nnz * part.sources.shape[1] for part in parts)
    results = map_batches(
        _search,
        ([method for method, _ in plans], powers),
        batches,
        workers=count_workers(workers, work > 2e7),
        executor=executor,
        progress=progress,
        label="distances",
    )
    part_sums = [np.zeros((len(powers), part.n)) for part in parts]
    for result, (index, _) in zip(results, batches, strict=True):
        part_sums[index] += result
    for part, part_sum in zip(parts, part_sums, strict=True):
        n_sources, sizes = part.sample_sizes()
        sums[:, part.nodes] = part_sum
        tried[part.nodes], others[part.nodes] = n_sources[part.component], sizes[part.component] - 1
        tried[part.nodes[part.sources[part.sources >= 0]]] -= 1
    return Totals(dict(zip(powers, sums, strict=True)), tried, others)


def _search(shared: tuple[list[BitSearch | Distances], Sequence[int]], batch: tuple[int, Array]) -> Array:
    return shared[0][batch[0]].power_sums(batch[1], shared[1])


def _plan(part: Part, directed: bool, max_steps: int | None) -> tuple[BitSearch | Distances, Array]:
    """The cheapest method for a part, and its sources in the order that suits it."""
    lengths, sources = part.lengths, part.sources
    connected = len(sources) == 1
    if connected and directed:  # no path leads to the others
        sources = sources[:, np.bincount(lengths.indices, minlength=part.n)[sources[0]] > 0]
    n_sources = max(sources.shape[1], 1)
    unit = bool((lengths.data == 1).all())
    if max_steps is not None and max_steps >= part.n - 1:  # no path is longer
        max_steps = None
    depth = search_depth(lengths, directed) if unit and max_steps is None else 0
    if unit and depth < _DEEP:
        return BitSearch(lengths, directed, n_sources, max_steps), sources
    if not unit:
        lengths = useful_entries(lengths, directed, n_sources)[1]
    # Distances to the sources are distances from them along reversed edges.
    dtype = hop_type(part.n) if unit else np.float64
    method = plan_distances(lengths.T.tocsr() if directed else lengths, n_sources, connected, dtype)
    if unit and BitSearch.cost(lengths, depth) < method.cost:
        return BitSearch(lengths, directed, n_sources), sources
    if connected and n_sources > 8 * SMALL:
        sources = sources[
            :, nearby_order(landmark_distances(lengths, directed, True)[sources[0]], method.width)
        ]
    return method, sources
