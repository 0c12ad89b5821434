"""A random simple graph with given degrees, by double edge swaps: (a, b), (c, d) become (a, d), (c, b).

A swap that would make a loop or repeat an edge is skipped, and still counts as a trial. Each trial is then
as likely as its undoing, so all graphs with these degrees become equally likely.

A round pairs off all edges at random and tries every pair. One sort finds the swaps that touch the same
edge, and these are settled as if they had been tried in turn. Skipping them all would be simpler, but it
freezes the edges among hubs, which some swap proposes in nearly every round.

An edge is one integer here: its source, shifted left by ``bits``, and its target.
"""

from typing import NamedTuple

import numpy as np

from ..core.arrays import run_starts
from ..core.threads.meter import advance, reporting_to
from ..core.threads.stopping import checkpoint
from ..core.types import Array

_FEW_EDGES = 400  # up to here a plain loop costs less than the calls to NumPy
_LEAST_EDGES = 30  # a smaller graph gets the trials of this many edges, as most of its swaps are skipped
_TRIALS_AT_ONCE = 1 << 16  # bounds the memory for their draws, and the wait after Ctrl-C
_WORD_BITS = 63  # of a signed 64-bit integer


class _Room(NamedTuple):
    """Where new edges may go: only on these sorted ``pairs``, or only off them."""

    pairs: Array
    is_on: bool

    def admits(self, edges: Array) -> Array:
        return (self.pairs.take(self.pairs.searchsorted(edges), mode="clip") == edges) == self.is_on


def random_edges(
    source: Array,
    target: Array,
    n: int,
    directed: bool,
    trials_per_edge: int,
    rng: "np.random.Generator",
) -> tuple[Array, Array]:
    """Edges with the same degrees, in random order. The given ones have no loops or repeats.

    Undirected edges come and go with source < target. Directed edges that all lead from one side to
    another still do.
    """
    out, into = np.bincount(source, minlength=n), np.bincount(target, minlength=n)
    bits = n.bit_length()
    edges = source.astype(np.int64) << bits | target
    rows, columns = (out > 0, into > 0) if directed else (out + into > 0,) * 2
    n_possible = (int(rows.sum()) * int(columns.sum()) - int((rows & columns).sum())) // (2 - directed)

    if 2 * len(edges) > n_possible:  # most swaps would be skipped, so move the gaps instead
        u, v = np.flatnonzero(rows)[:, None], np.flatnonzero(columns)
        possible = (u << bits | v)[u != v if directed else u < v]
        gaps = np.setdiff1d(possible, edges, assume_unique=True)
        gaps = _swapped(gaps, bits, directed, trials_per_edge, rng)
        edges = np.setdiff1d(possible, gaps, assume_unique=True)
    else:
        edges = _swapped(edges, bits, directed, trials_per_edge, rng)
    rng.shuffle(edges)
    return _with_equals_exchanged(edges, _degree_keys(source, target, n, directed), bits, directed, rng)


def random_signed_edges(
    source: Array,
    target: Array,
    negative: Array,
    n: int,
    directed: bool,
    trials_per_edge: int,
    rng: "np.random.Generator",
) -> tuple[Array, Array]:
    """As ``random_edges``, with the degrees in the ``negative`` rows and in the others each kept.

    The edges of each sign swap onto free pairs in turn. Then those of the rarer sign change places with
    edges of the other, which is the only move that a complete graph has.
    """
    bits, is_rare = n.bit_length(), negative if 2 * negative.sum() < len(negative) else ~negative
    edges = source.astype(np.int64) << bits | target
    rare, common = edges[is_rare], edges[~is_rare]
    for done in range(trials_per_edge):
        advance(done / trials_per_edge)
        with reporting_to(None):
            common = _swapped(common, bits, directed, 1, rng, _Room(np.sort(rare), False))
            rare = _swapped(rare, bits, directed, 1, rng, _Room(np.sort(common), False))
            linked = np.sort(np.concatenate([rare, common]))
            rare = _swapped(rare, bits, directed, 1, rng, _Room(linked, True))
        common = np.delete(linked, linked.searchsorted(rare))
    edges[is_rare], edges[~is_rare] = rng.permutation(rare), rng.permutation(common)
    first, second = (
        np.unique(_degree_keys(source[rows], target[rows], n, directed), return_inverse=True)[1]
        for rows in (negative, ~negative)
    )
    return _with_equals_exchanged(edges, first * n + second, bits, directed, rng)


def shuffled_within(classes: Array, rng: "np.random.Generator") -> Array:
    """A random permutation that takes each position to one of the same class."""
    shuffled, twin = rng.permutation(len(classes)), np.empty(len(classes), dtype=np.int64)
    twin[classes.argsort(kind="stable")] = shuffled[classes[shuffled].argsort(kind="stable")]
    return twin


def _degree_keys(source: Array, target: Array, n: int, directed: bool) -> Array:
    out, into = np.bincount(source, minlength=n), np.bincount(target, minlength=n)
    return out * n + into if directed else out + into


def _with_equals_exchanged(
    edges: Array, degrees: Array, bits: int, directed: bool, rng: "np.random.Generator"
) -> tuple[Array, Array]:
    """The ends of the edges after a random permutation of the nodes that keeps their degrees.

    It reaches what swaps cannot. Some directed triangles can never be turned round by swaps, but their
    three nodes have the same neighbours, so exchanging two does it. And where no swap is ever skipped,
    the number of trials would fix the parity of the result.
    """
    twin, (source, target) = shuffled_within(degrees, rng), _ends(edges, bits)
    return _ends(_edge(twin[source], twin[target], bits, directed), bits)


def _swapped(
    edges: Array,
    bits: int,
    directed: bool,
    trials_per_edge: int,
    rng: "np.random.Generator",
    room: _Room | None = None,
) -> Array:
    swap = _swap_in_turn if len(edges) <= _FEW_EDGES else _swap_in_rounds
    n_trials = trials_per_edge * max(len(edges), _LEAST_EDGES)
    return swap(edges, bits, directed, n_trials, rng, room) if len(edges) > 1 else edges


def _ends(edges: Array, bits: int) -> tuple[Array, Array]:
    return edges >> bits, edges & ((1 << bits) - 1)


def _edge(u: Array, v: Array, bits: int, directed: bool) -> Array:
    return u << bits | v if directed else np.minimum(u, v) << bits | np.maximum(u, v)


def _swap_in_turn(
    edges: Array, bits: int, directed: bool, n_trials: int, rng: "np.random.Generator", room: _Room | None
) -> Array:
    m = len(edges)
    pairs = list(zip(*(end.tolist() for end in _ends(edges, bits)), strict=True))
    present, listed = set(pairs), set() if room is None else set(room.pairs.tolist())
    for done in range(0, n_trials, _TRIALS_AT_ONCE):
        checkpoint()
        advance(done / n_trials)
        draws = rng.integers(2 * m, size=(2, min(n_trials - done, _TRIALS_AT_ONCE)))
        for i, j, turn in zip(*(draws >> 1).tolist(), (draws[0] & (not directed)).tolist(), strict=True):
            a, b = pairs[i]
            c, d = pairs[j][::-1] if turn else pairs[j]
            first = (a, d) if directed or a < d else (d, a)
            second = (c, b) if directed or c < b else (b, c)
            if a != d and c != b and first not in present and second not in present:
                if room and any((u << bits | v in listed) != room.is_on for u, v in (first, second)):
                    continue
                present.remove(pairs[i])
                present.remove(pairs[j])
                present.add(first)
                present.add(second)
                pairs[i], pairs[j] = first, second
    return np.array([u << bits | v for u, v in pairs], dtype=np.int64)


def _swap_in_rounds(
    edges: Array, bits: int, directed: bool, n_trials: int, rng: "np.random.Generator", room: _Room | None
) -> Array:
    half = len(edges) // 2
    for done in range(0, n_trials, half):
        checkpoint()
        advance(done / n_trials)
        rng.shuffle(edges)
        first, second = edges[:half], edges[half : 2 * half]
        (a, b), (c, d) = _ends(first, bits), _ends(second, bits)
        if not directed:
            turn = (c ^ d) * rng.integers(2, size=half, dtype=bool)
            c, d = c ^ turn, d ^ turn
        new = _edge(a, d, bits, directed), _edge(c, b, bits, directed)
        touched = np.empty(2 * half + len(edges), dtype=np.int64)
        for place, column in enumerate((first, second, *new)):
            touched[place : 4 * half : 4] = column
        touched[4 * half :] = edges[2 * half :]
        allowed = (a != d) & (c != b) & (a != c) & (b != d)
        if room:
            allowed &= room.admits(new[0]) & room.admits(new[1])
        made = swaps_made(touched, allowed, 2 * bits)
        first += (new[0] - first) * made
        second += (new[1] - second) * made
    return edges


def swaps_made(touched: Array, allowed: Array, edge_bits: int) -> Array:
    """Which of the ``allowed`` swaps repeat no edge, if they are tried in turn.

    ``touched`` lists each swap's two old edges and its two new ones, and then any edge that is in no swap.
    """
    edges, places = _sorted_with_places(touched, edge_bits)
    first = run_starts(edges)
    shared = ~first
    shared[:-1] |= shared[1:]
    shared = np.flatnonzero(shared)
    first, places = first[shared], places[shared]
    swap, is_new = places >> 2, (places & 2) > 0
    starts, group = np.flatnonzero(first), first.cumsum() - 1
    was_there = np.zeros(len(starts), dtype=bool)
    was_there[group[~is_new]] = True
    new = np.flatnonzero(is_new)
    group = group[new]
    start, was_there, proposer = starts[group], was_there[group], swap[new]
    step = 2 * is_new.astype(np.int8) - 1

    # A swap depends only on earlier ones, so repeating this settles them all, in a few passes.
    allowed = np.append(allowed, False)
    made, added = allowed, np.zeros(len(swap) + 1, dtype=np.int64)
    while True:
        np.cumsum(step * made.take(swap), out=added[1:])
        before, made = made, allowed.copy()
        made[proposer.compress(added.take(new) + was_there > added.take(start))] = False
        if np.array_equal(made, before):
            return made[:-1]


def _sorted_with_places(values: Array, value_bits: int) -> tuple[Array, Array]:
    """A stable sort and its order. Sorting words that hold both is several times faster than argsort."""
    bits = len(values).bit_length()
    if value_bits + bits > _WORD_BITS:
        order = values.argsort(kind="stable")
        return values[order], order
    words = values << bits
    words |= np.arange(len(values))
    words.sort()
    return _ends(words, bits)
