"""What ``describe`` samples. That follows from counts of work, so it is the same on any machine."""

import math

import numpy as np

from ...core.arrays import row_search, without_loops
from ...core.graph import Graph
from ...core.threads.meter import portion
from ...core.types import Array
from ...kernels.paths.bit_parallel_bfs import BitSearch
from ...kernels.paths.distances import search_depth
from ...kernels.paths.extent.folding import Folded
from ...kernels.paths.extent.mean_distance import sampled_sums, searches_needed
from ...kernels.paths.single_source import dijkstra_cost
from ...kernels.paths.sources import Sample

_EXACT_COST = 2e9  # roughly the nanoseconds that exact distances may take
_SAMPLE_COST = 4e8  # and a sample of them
_SOURCES = 16, 1024  # the least and the most in a sample: for each group, from two to two words of bits
_GROUPS = 8  # of sources, whose spread gives the error; with 1,024 sources each still fills two words of bits
_BATCH_GAIN = 8  # of searching from all nodes together, over Dijkstra's method from each
_EXACT_PAIRS = 2e8  # of edges at a node that a count of triangles may look at: some seconds
_SAMPLED_PAIRS = 1_000_000  # give a share with a standard error of at most 0.0005


def sampled_triangles(graph: Graph, generator: "np.random.Generator") -> Array | None:
    """For random paths of two edges, the product of their triangle's signs, or 0. None if exact is cheap."""
    if graph.n_edges**1.5 <= _EXACT_PAIRS:  # which bounds the pairs in any graph
        return None
    links = without_loops(graph.matrix("both", False))
    degrees = np.diff(links.indptr).astype(np.int64)
    # The exact count pairs each node's edges to those of no lower degree.
    upward = np.append([0], (degrees.take(links.indices) >= degrees.repeat(degrees)).cumsum())
    kept = np.diff(upward[links.indptr]).astype(np.float64)
    if kept @ kept / 2 <= _EXACT_PAIRS:
        return None
    n_paths = degrees * (degrees - 1.0)
    middle = np.arange(len(degrees)).repeat(generator.multinomial(_SAMPLED_PAIRS, n_paths / n_paths.sum()))
    first = generator.integers(degrees[middle])
    second = (first + generator.integers(1, degrees[middle])) % degrees[middle]
    first, second = first + links.indptr[middle], second + links.indptr[middle]
    third, closed = row_search(links, links.indices[first], links.indices[second])
    return closed * links.data[first] * links.data[second] * links.data.take(third, mode="clip")


def sample_size(folded: Folded, counts_steps: bool) -> int | None:
    """How many searches a sample can afford; None if exact distances are cheap enough."""
    core = folded.core_lengths
    alone = dijkstra_cost(core)
    if core.shape[0] * alone / _BATCH_GAIN <= _EXACT_COST:
        return None
    by_bits = BitSearch.cost(core, search_depth(core, folded.directed)) if counts_steps else math.inf
    if searches_needed(folded) * min(by_bits, alone / _BATCH_GAIN) <= _EXACT_COST:
        return None
    # A sample is searched in the whole graph, whose trees may be far deeper than its core.
    whole = folded.lengths
    if counts_steps and whole is not core:
        by_bits = BitSearch.cost(whole, search_depth(whole, folded.directed))
    affordable = np.clip(_SAMPLE_COST / min(by_bits, dijkstra_cost(whole)), *_SOURCES)
    return 2 ** round(math.log2(affordable))


def sampled_mean_distance(
    folded: Folded, size: int, generator: "np.random.Generator", workers: int | None
) -> tuple[float, float]:
    """The mean distance from ``size`` searches in independent groups, and its standard error.

    A few remote nodes can hold most of the total. A sample mostly misses them, so its groups agree and are
    all too low; but they show in the distances from every node to the sample. Without direction, the pairs
    of chosen targets give a second estimate that remote targets sway twice as much, so that the two can
    cancel that error. This adds noise of its own, and is taken only where it is the lesser.
    """
    k, by_node, groups = size // _GROUPS, np.zeros((2, len(folded.parent))), []
    options = {"workers": workers, "progress": None}
    for done in range(_GROUPS):
        with portion(1 / (_GROUPS - done)):
            sums, chosen, n_targets = sampled_sums(folded, Sample(k, generator), options)
        among_chosen = (np.maximum((n_targets - 1) / (k - 1), 1) * sums[1])[chosen].sum()
        groups.append([*sums.sum(axis=1), among_chosen])
        by_node += sums / _GROUPS
    n_pairs, plain, among_chosen = np.transpose(groups)

    def pooled(totals: Array) -> tuple[float, float]:
        mean = totals.mean() / n_pairs.mean()
        return mean, (totals - mean * n_pairs).std(ddof=1) / n_pairs.mean() / math.sqrt(_GROUPS)

    mean, error = pooled(plain)
    excess = (by_node[1] - mean * by_node[0])[n_targets > k]
    error = max(error, len(excess) * excess.std() / n_pairs.mean() / math.sqrt(size))
    corrected = pooled(2 * plain - among_chosen)
    return corrected if not folded.directed and corrected[1] < error else (mean, error)
