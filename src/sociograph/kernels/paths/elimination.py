"""Removing nodes of low degree while keeping all distances among the rest.

Each removed node leaves a shortcut from each of its in-neighbours to each of its out-neighbours, as in
contraction hierarchies (Geisberger et al., 2008). Roads, grids and chains shrink to a small core; social
networks lose their fringe. Shortcuts would multiply, but most are no shorter than a detour and can go.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, from_sorted_entries, keep_entries, row_entries, run_starts
from ...core.threads.stopping import checkpoint
from ...core.types import Array

_MAX_ROUNDS = 120  # each costs every later search some calls, and the last ones remove few nodes
_MAX_SHORTCUTS = 1600  # for one node; one with over 40 neighbours is cheaper to keep
_DETOURS = 8  # tried from each node, by way of its nearest neighbours
_CORE_SWEEPS = 8  # how much dearer an edge is in the core than outside it


@dataclass(frozen=True)
class Round:
    """Nodes removed together, no two of them neighbours, and a row for each with its edges at the time."""

    nodes: Array
    incoming: csr_array
    outgoing: csr_array


def eliminate(
    lengths: csr_array, small_core: int, far: float, thorough: bool
) -> tuple[list[Round], Array, csr_array]:
    """The rounds, the nodes of the core, and the lengths among those.

    It stops at a core of ``small_core`` nodes; or, if shortcuts multiply first, where a search is cheapest.
    No distance is as long as ``far``. To be ``thorough`` and look for detours pays only for many searches.
    """
    generator = np.random.default_rng(0)
    nodes, rounds = np.arange(lengths.shape[0]), list[Round]()
    removed_edges, least_cost, best = 0, _CORE_SWEEPS * lengths.nnz, (0, nodes, lengths)
    while len(nodes) > small_core:
        checkpoint()
        reverse = lengths.T.tocsr()
        chosen = cheap_independent_nodes(lengths, reverse, generator)
        # Give up once a round removes next to nothing, or the edges have doubled since the best core.
        if len(rounds) == _MAX_ROUNDS or 200 * chosen.sum() < len(nodes) or lengths.nnz > 2 * best[2].nnz:
            return rounds[: best[0]], best[1], best[2]
        incoming, outgoing = reverse[np.flatnonzero(chosen)], lengths[np.flatnonzero(chosen)]
        rounds.append(Round(nodes[chosen], _renamed(incoming, nodes), _renamed(outgoing, nodes)))
        nodes, lengths = nodes[~chosen], _bypassed(lengths, chosen, incoming, outgoing, far)
        if thorough and lengths.nnz > 5 * len(nodes):  # a sparser graph has few detours
            lengths = _without_dispensable(lengths)
        removed_edges += incoming.nnz
        if (cost := removed_edges + _CORE_SWEEPS * lengths.nnz) <= least_cost:
            least_cost, best = cost, (len(rounds), nodes, lengths)
    return rounds, nodes, lengths


def cheap_independent_nodes(
    lengths: csr_array, reverse: csr_array, generator: "np.random.Generator"
) -> Array:
    shortcuts = np.diff(lengths.indptr).astype(np.int64) * np.diff(reverse.indptr)
    # The cheapest third, and always those with two neighbours, whose removal adds no edge.
    open_ = shortcuts <= min(
        max(np.partition(shortcuts, len(shortcuts) // 3)[len(shortcuts) // 3], 4), _MAX_SHORTCUTS
    )
    priority = shortcuts + generator.random(len(shortcuts))
    tails, heads = entry_rows(lengths), lengths.indices
    chosen = np.zeros_like(open_)
    for _ in range(3):  # later passes add few nodes
        contested = open_[tails] & open_[heads]
        tails, heads = tails[contested], heads[contested]
        wins = open_.copy()
        wins[np.where(priority[tails] > priority[heads], tails, heads)] = False
        chosen |= wins
        open_ &= ~wins
        open_[heads[wins[tails]]] = open_[tails[wins[heads]]] = False
    return chosen


def _renamed(rows: csr_array, nodes: Array) -> csr_array:
    return csr_array((rows.data, nodes[rows.indices], rows.indptr), shape=(rows.shape[0], nodes[-1] + 1))


def _bypassed(
    lengths: csr_array, chosen: Array, incoming: csr_array, outgoing: csr_array, far: float
) -> csr_array:
    """The lengths among the nodes not chosen, with a shortcut for each way through a chosen one."""
    onward, counts = row_entries(outgoing.indptr, entry_rows(incoming))
    tails = np.append(entry_rows(lengths), incoming.indices.repeat(counts))
    heads = np.append(lengths.indices, outgoing.indices[onward])
    values = np.append(lengths.data, incoming.data.repeat(counts) + outgoing.data[onward])
    kept = ~(chosen[tails] | chosen[heads]) & (tails != heads) & (values < far)
    number, n = (~chosen).cumsum() - 1, int((~chosen).sum())
    keys = number[tails[kept]] * n + number[heads[kept]]
    order = keys.argsort()
    starts = np.flatnonzero(run_starts(keys[order]))
    tails, heads = np.divmod(keys[order[starts]], max(n, 1))
    return from_sorted_entries(tails, heads, np.minimum.reduceat(values[kept][order], starts), (n, n))


def _without_dispensable(lengths: csr_array) -> csr_array:
    """Drop edges that are no shorter than a detour of two shorter edges."""
    n, degrees = lengths.shape[0], np.diff(lengths.indptr)
    tails = entry_rows(lengths).astype(np.int64)
    keys = tails * n + lengths.indices
    by_length = (tails + lengths.data / lengths.data.max() / 2).argsort()
    keep = np.ones(lengths.nnz, dtype=bool)
    for rank in range(_DETOURS):
        checkpoint()
        first = by_length[lengths.indptr[:-1][degrees > max(rank, 1)] + rank]
        # Every neighbour of a hub going through all its edges would take quadratic time.
        first = first[degrees[lengths.indices[first]] <= 4 * degrees[tails[first]]]
        second, counts = row_entries(lengths.indptr, lengths.indices[first])
        wanted = (tails[first] * n).repeat(counts) + lengths.indices.take(second)
        direct = keys[:-1].searchsorted(wanted)
        length = lengths.data.take(direct)
        legs = lengths.data[first].repeat(counts), lengths.data.take(second)
        beaten = (np.add(*legs) <= length) & (np.maximum(*legs) < length)
        keep[direct[beaten & (keys.take(direct) == wanted)]] = False
    return keep_entries(lengths, keep)
