"""Maximal cliques by the Bron-Kerbosch search with pivots, run on many branches at once.

Nodes are ordered by degree, and a clique is found from its first node, the root. The root's later neighbours
are few, so a set of them is a row of 64-bit words. Each neighbour of the root has a row that marks which of
the later ones it is linked to, filled from the triangles. A branch of the search holds the clique so far, the
candidates, and the rows of all nodes that are linked to the whole clique. It is maximal when none is left.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...core.arrays import ranges, run_starts
from ...core.threads.meter import advance, portion
from ...core.types import Array
from ...kernels.triangles import Ties
from ..trawling.bitsets import bit_positions, spans
from ..trawling.limits import SearchLimit

_BATCH_WORDS = 1 << 18  # in one step; they stay in the processor's cache, and the stack stays small
_PAIRS_A_VISIT = 20  # checking so many pairs for a triangle takes about as long as a branch
_WORDS_A_VISIT = 20  # and so does comparing so many words


class _Branches(NamedTuple):
    """Each has a ``root``, its ``clique`` and ``candidates`` as bits, and ``counts`` of the ``rows``.

    ``shares`` says how much of the search comes before these branches, and how much is done after them.
    """

    root: Array
    clique: Array
    candidates: Array
    counts: Array
    rows: Array
    shares: tuple[float, float] = (0.0, 1.0)


def maximal_cliques(ties: Ties, min_size: int, limit: SearchLimit) -> tuple[Array, Array]:
    """The members of the maximal cliques of ``min_size`` or more, one after another, and their sizes."""
    first, second = ties.ends
    n_later = np.bincount(first, minlength=ties.n)
    limit.visit(int(n_later @ n_later) // (2 * _PAIRS_A_VISIT))
    starts = np.zeros(ties.n, dtype=np.intp)  # a root's ties to later nodes stand together
    starts[first[run_starts(first)]] = np.flatnonzero(run_starts(first))
    widths = np.where(n_later > 0, 1 << np.frexp((n_later - 1).clip(0) >> 6)[1], 0)  # words: 1, 2, 4 ...
    with portion(0.2):
        tables = list(_tables(ties, starts, n_later, widths))
    found, words_left = [], sum(table.size for table, _, _ in tables)
    for table, bit, branches in tables:
        with portion(table.size / words_left):
            for root, clique in _search(table, bit, branches, min_size - 1, limit):
                limit.find(len(root))
                found.append((root, clique))
        words_left -= table.size
    alone = np.flatnonzero((ties.degrees() == 0) & (min_size == 1))
    members, sizes = [alone], [np.ones(len(alone), dtype=np.intp)]
    for root, clique in found:
        counts = _sizes(clique)
        others = second.take(starts.take(root).repeat(counts) + bit_positions(clique))
        members.append(np.insert(others, counts.cumsum() - counts, root))
        sizes.append(counts + 1)
    return np.concatenate(members), np.concatenate(sizes)


def _tables(
    ties: Ties, starts: Array, n_later: Array, widths: Array
) -> Iterator[tuple[Array, Array, _Branches]]:
    """For the roots of each width: the rows, the bit of each row's node or -1, and the first branches."""
    m, roots = len(ties), ties.ends.ravel()  # each tie is a row at its first end, and at its second
    bits = np.append(np.arange(m) - starts.take(ties.ends[0]), np.full(m, -1))
    order = np.argsort(widths.take(roots) * np.int64(ties.n) + roots)
    lengths = widths.take(roots.take(order))
    offsets = np.empty(2 * m, dtype=np.intp)
    offsets[order] = lengths.cumsum() - lengths
    words = np.zeros(lengths.sum(), dtype=np.uint64)
    for uv, uw, vw in ties.triangles(1):
        for row, tie in (uv, uw), (uw, uv), (uv + m, vw):
            bit = bits.take(tie)
            np.add.at(words, offsets.take(row) + (bit >> 6), np.uint64(1) << (bit & 63).astype(np.uint64))
    degrees = ties.degrees()
    for width in np.unique(widths[widths > 0]).tolist():
        rows, root = order[lengths == width], np.flatnonzero(widths == width)
        table = words[offsets[rows[0]] :][: len(rows) * width].reshape(-1, width)
        everyone = _lowest_bits(n_later.take(root), width)
        yield (
            table,
            bits.take(rows),
            _Branches(root, everyone * 0, everyone, degrees[root], np.arange(len(rows))),
        )


def _search(
    table: Array, bit: Array, first: _Branches, least: int, limit: SearchLimit
) -> Iterator[tuple[Array, Array]]:
    """Batches of roots with at least ``least`` other members each. Depth first, to meet a limit early."""
    stack = [iter([first])]
    while stack:
        if (branches := next(stack[-1], None)) is None:
            stack.pop()
            continue
        advance(branches.shares[0])
        limit.visit(len(branches.rows) * table.shape[1] // _WORDS_A_VISIT)
        is_maximal = (branches.counts == 0) & (_sizes(branches.clique) >= least)
        yield branches.root[is_maximal], branches.clique[is_maximal]
        stack.append(_children(table, bit, branches, least))


def _children(table: Array, bit: Array, branches: _Branches, least: int) -> Iterator[_Branches]:
    """The next branches, in batches: one for each candidate that the pivot is not linked to."""
    root, clique, candidates, counts, rows, (start, end) = branches
    width, owner = table.shape[1], np.arange(len(root)).repeat(counts)
    links = table.take(rows, axis=0) & candidates.take(owner, axis=0)
    n_links, n_candidates = _sizes(links), _sizes(candidates)
    places = bit.take(rows)
    is_candidate = _has(candidates, owner, places.clip(0)) & (places >= 0)
    is_open = (n_candidates > 0) & (n_candidates + _sizes(clique) >= least)
    kept = np.flatnonzero((is_candidate | (n_links > 0)) & is_open.take(owner))
    if not len(kept):
        return
    owner, rows, links = owner.take(kept), rows.take(kept), links.take(kept, axis=0)
    n_links, places, is_candidate = n_links.take(kept), places.take(kept), is_candidate.take(kept)
    counts = np.bincount(owner, minlength=len(root))
    starts, open_ones = counts.cumsum() - counts, np.flatnonzero(counts)
    pivots = np.maximum.reduceat(n_links << 32 | np.arange(len(rows)), starts.take(open_ones)) & 0xFFFFFFFF
    tried = np.zeros_like(candidates)
    tried[open_ones] = candidates.take(open_ones, axis=0) & ~links.take(pivots, axis=0)

    # Candidates that are linked to all the others are in every clique here, and join in one step.
    is_sure = is_candidate & (n_links + 1 == n_candidates.take(owner))
    sure = np.zeros_like(candidates)
    np.add.at(sure, owner[is_sure], candidates.take(owner[is_sure], axis=0) ^ links[is_sure])
    has_sure = _sizes(sure) > 0
    at_once = np.flatnonzero(has_sure & (_sizes(tried) > 0))
    singly = np.flatnonzero(is_candidate & ~has_sure.take(owner) & _has(tried, owner, places.clip(0)))
    before, home = _lowest_bits(places.take(singly), width), owner.take(singly)
    parents = np.append(at_once, home)
    joining = np.vstack([sure[at_once], _lowest_bits(places.take(singly) + 1, width) ^ before])
    remaining = np.vstack([candidates[at_once] ^ sure[at_once], links[singly] & ~(tried[home] & before)])

    for batch in spans(counts.take(parents), _BATCH_WORDS // width):
        parent, new = parents[batch], joining[batch]
        lengths = counts.take(parent)
        entries, child = ranges(starts.take(parent), lengths), np.arange(len(parent)).repeat(lengths)
        stays = np.flatnonzero(_sizes(new.take(child, axis=0) & ~links.take(entries, axis=0)) == 0)
        n_rows = np.bincount(child.take(stays), minlength=len(parent))
        grown = clique.take(parent, axis=0) | new
        step = (end - start) / len(parents)
        shares = start + step * batch.start, start + step * batch.stop
        kept_rows = rows.take(entries.take(stays))
        yield _Branches(root.take(parent), grown, remaining[batch], n_rows, kept_rows, shares)


def _sizes(sets: Array) -> Array:
    counts = np.bitwise_count(sets)
    total = counts[:, 0].astype(np.int64)
    for column in counts.T[1:]:  # far faster than sum() along so short an axis
        total += column
    return total


def _has(sets: Array, which: Array, bits: Array) -> Array:
    words = sets.ravel().take(which * sets.shape[1] + (bits >> 6))
    return (words >> (bits & 63).astype(np.uint64)) & np.uint64(1) > 0


def _lowest_bits(counts: Array, width: int) -> Array:
    """Sets of the first ``counts`` bits. NumPy's shift by 64 gives 0, and so a full word here."""
    return (
        np.uint64(1) << (counts[:, None] - 64 * np.arange(width)).clip(0, 64).astype(np.uint64)
    ) - np.uint64(1)
