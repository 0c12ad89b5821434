"""Raw betweenness on arrays: reduce the graph, choose a kernel for each part, and add up the batches."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import with_values
from ....core.threads.batches import count_workers, map_batches
from ....core.threads.stopping import interruptibly
from ....core.types import Array, Progress
from ..biconnected import split_blocks
from ..distances import Dijkstra, search_depth, useful_entries
from ..extent.folding import fold_trees
from ..scaling import in_range
from ..single_source import is_large
from ..sources import SMALL, Part, Reduction, Sample, Sources, landmark_distances, nearby_order, split_parts
from .banded import tight_search
from .hanging_trees import without_trees
from .unfolded import UnfoldedSearch, unfolded_search
from .unweighted import GROUP_SIZES, LevelSearch
from .weighted import TightSearch

_MOST_CELLS = 1 << 23  # nodes times sources in a group, which bounds the memory of a thread
_BATCH_CELLS = 6 << 20  # likewise in a batch of several groups
_FEW_CELLS = 1 << 18  # in a batch that is not worth splitting
_LEVEL_CELLS = 1 << 19  # on one level, to make each NumPy call worth its overhead
_CACHED_SOURCES = 256  # in a batch; the levels of more fall out of the cache, unless the graph is long
_THREADED = 5e6  # edges times sources, below which threads cost more than they save
_LEAST_SPARED = 0.05  # of the sources; fewer do not pay for counting what each node reaches


@dataclass(frozen=True)
class _Plan:
    search: LevelSearch | TightSearch | UnfoldedSearch
    part: Part
    weights: Array
    sources: Array
    shares: Array  # how many nodes each source stands for
    entries: Array | slice  # of the part's matrix, that the search uses


def betweenness_credits(
    lengths: csr_array,
    directed: bool,
    on_edges: bool,
    *,
    sources: Sources = None,
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = False,
) -> Array:
    """For each node, or each entry of ``lengths``, its share of the shortest paths over all *ordered* pairs.

    An entry counts the paths that take it in its own direction. A sample of ``sources`` gives an unbiased
    estimate; a mask gives the sum over the pairs that start at those nodes.
    """
    n, lengths = lengths.shape[0], comparable_lengths(lengths)
    options: dict[str, Any] = {"workers": workers, "executor": executor, "progress": progress}
    reduced = None
    if sources is None and n > SMALL:
        reduced = interruptibly(lambda: _reduce(lengths, directed, workers), is_large(lengths))
    if reduced is None:
        return searched_credits(lengths, directed, on_edges, np.ones(n), np.ones(n), sources, **options)
    searched = searched_credits(
        reduced.lengths, directed, on_edges, reduced.shares, reduced.weights, **options
    )
    credits = reduced.entry_credits if on_edges else reduced.node_credits
    places = reduced.entries if on_edges else reduced.original
    return np.add(credits, np.bincount(places, searched, len(credits)), dtype=np.float64)


def _reduce(lengths: csr_array, directed: bool, workers: int | None) -> Reduction | None:
    if not directed:
        return split_blocks(lengths)
    folded, is_source = fold_trees(lengths, True, least_share=0), np.diff(lengths.indptr) > 0
    n_spared = np.count_nonzero(is_source & (folded.parent >= 0))
    return without_trees(folded, workers) if n_spared > _LEAST_SPARED * is_source.sum() else None


def comparable_lengths(lengths: csr_array) -> csr_array:
    """Lengths with the same shortest paths: 1 if all are equal, and else in a range where sums are safe."""
    if lengths.data.min(initial=np.inf) < lengths.data.max(initial=0.0):
        return in_range(lengths)[0]
    return with_values(lengths, np.ones(lengths.nnz)) if lengths.nnz and lengths.data[0] != 1 else lengths


def searched_credits(
    lengths: csr_array,
    directed: bool,
    on_edges: bool,
    shares: Array,
    weights: Array,
    sources: Sources = None,
    *,
    workers: int | None,
    executor: Any,
    progress: Progress,
) -> Array:
    """The credits in a graph whose nodes each stand for ``shares`` sources and ``weights`` targets."""
    sampled = isinstance(sources, Sample)
    plans = interruptibly(
        lambda: [
            _plan(part, shares[part.nodes], weights[part.nodes], directed, sampled, on_edges)
            for part in split_parts(lengths, directed, sources)
        ],
        is_large(lengths),
    )
    batches = [
        (index, slice(start, start + plan.search.width))
        for index, plan in enumerate(plans)
        for start in range(0, plan.sources.shape[1], plan.search.width)
    ]
    work = sum(plan.part.lengths.nnz * plan.sources.shape[1] for plan in plans)
    results = map_batches(
        _search,
        plans,
        batches,
        workers=count_workers(workers, work > _THREADED),
        executor=executor,
        progress=progress,
        label="betweenness",
    )
    sums: list[Any] = [0.0] * len(plans)
    for result, (index, _) in zip(results, batches, strict=True):
        sums[index] += result
    searched = np.zeros(lengths.nnz if on_edges else lengths.shape[0])
    for plan, total in zip(plans, sums, strict=True):
        if on_edges:
            in_part = np.zeros(plan.part.lengths.nnz)
            in_part[plan.entries] = total
            searched[plan.part.entries] = in_part
        else:
            searched[plan.part.nodes] = total
    return searched


def edge_credits(
    lengths: csr_array,
    directed: bool,
    n_samples: int | None = None,
    generator: "np.random.Generator | None" = None,
    workers: int | None = None,
    **options: Any,
) -> Array:
    """Raw edge betweenness, aligned with ``lengths.data``. The matrix is sorted and has no diagonal."""
    if n_samples is not None:
        options["sources"] = Sample(n_samples, generator or np.random.default_rng(0))
    credits = betweenness_credits(lengths, directed, True, workers=workers, **options)
    return credits if directed else (credits + with_values(lengths, credits).T.tocsr().data) / 2


def _search(plans: list[_Plan], batch: tuple[int, slice]) -> Array:
    plan = plans[batch[0]]
    sources, shares = plan.sources[:, batch[1]], plan.shares[:, batch[1]]
    credits = plan.search.credits(sources, shares)
    if credits is None:  # too many paths to count in floats, which the other kernel can take in logarithms
        part = plan.part
        search = TightSearch(
            part.lengths, part.component, plan.weights, Dijkstra(part.lengths), plan.search.on_edges
        )
        return search.credits(sources, shares)
    return credits


def _plan(part: Part, shares: Array, weights: Array, directed: bool, sampled: bool, on_edges: bool) -> _Plan:
    lengths, sources = part.lengths, part.sources
    n_sources, sizes = part.sample_sizes()
    connected, unit = len(sources) == 1, bool((lengths.data == 1).all())
    if connected:
        sources = sources[:, np.diff(lengths.indptr)[sources[0]] > 0]
    shares = shares * (sizes / n_sources)[part.component] if sampled else shares
    if connected and directed and (unfolded := unfolded_search(lengths, weights, on_edges)):
        return _Plan(unfolded, part, weights, sources, shares[sources], slice(None))
    spread = None
    # Few sources do not pay for the landmarks, and a sparse sample has no close groups.
    if connected and sources.shape[1] > 4 * SMALL and sources.shape[1] * 16 > part.n:
        places = landmark_distances(lengths, directed)[sources[0]]
        order = nearby_order(_sides_apart(places) if unit else places, GROUP_SIZES[0])
        sources, spread = sources[:, order], places[order]
    entries: Array | slice = slice(None)
    search: LevelSearch | TightSearch
    depth = search_depth(lengths, directed) + 1 if unit else 0
    # Several times deeper than a square lattice, nearby sources share too few levels.
    if unit and depth**2 < 50 * part.n + 400:
        group = _group_size(lengths, sources.shape[1], spread, depth)
        n_groups = _group_count(part.n, sources.shape[1], group, depth)
        search = LevelSearch(lengths, part.component, weights, group, n_groups, on_edges)
    else:
        if not unit:
            entries, lengths = useful_entries(lengths, directed, sources.shape[1])
        search = tight_search(lengths, directed, part.component, weights, sources.shape[1], on_edges)
    return _Plan(search, part, weights, sources, (sources >= 0) * shares[sources], entries)


def _sides_apart(hops: Array) -> Array:
    """Sources on opposite sides of a bipartite graph never share a level, so they count as far apart."""
    side = (hops - hops[0]) % 2
    return np.column_stack([hops, 4 * hops.max() * side[:, 0]]) if (side == side[:, :1]).all() else hops


def _group_count(n: int, n_sources: int, group: int, depth: int) -> int:
    """Enough groups in a batch to fill its levels, while memory allows and threads have batches to share."""
    # A dozen batches keep the threads evenly busy.
    wanted = max(min(n_sources // 12, max(_CACHED_SOURCES, 2 * depth)), _FEW_CELLS // n)
    most_sources = min(_LEVEL_CELLS * depth // (4 * n), _BATCH_CELLS // n, wanted)
    return int(np.clip(most_sources // group, 1, max(-(-n_sources // group), 1)))


def _group_size(lengths: csr_array, n_sources: int, places: Array | None, depth: int) -> int:
    """The cheapest group, from how many levels each size would spread a node over."""
    n = lengths.shape[0]

    def cost(group: int) -> float:
        levels = min(group, 1 + depth / 2)
        if places is not None:
            grouped = np.sort(
                places[: len(places) // group * group].reshape(-1, group, places.shape[1]), axis=1
            )
            levels = 1 + (np.diff(grouped, axis=1) > 0).sum(axis=1).mean()
        # Relative times on each level: for a node, for its edges, and for its row of the group.
        return levels * (40 + 12 * lengths.nnz / n + 1.5 * group) / min(group, max(n_sources, 1))

    # Scattered sources gain little from a wide group, which takes memory in proportion.
    most_cells = _MOST_CELLS if places is not None else _MOST_CELLS // 8
    return min((size for size in GROUP_SIZES if size * n <= max(most_cells, GROUP_SIZES[0] * n)), key=cost)
