"""The search for frequent itemsets, on arrays.

Items are ordered by rising support, and a set grows only by later items, so that it is met once. Each set
keeps the list of items that are still frequent beside it. An item that is in all of the set's baskets
joins it at once if it is later; if it is earlier, the closed set is met elsewhere and the branch ends
(the prefix-preserving closure of Uno, Kiyomi and Arimura's LCM).

The search is depth-first over whole batches of sets. The first item of a set is counted by sparse
products. From there on, baskets are bits, numbered among those that hold the first item, which keeps the
bitsets short on sparse data.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import from_sorted_entries, keep_entries, ranges, row_entries
from ...core.threads.meter import advance
from ...core.threads.percent import Report
from ...core.types import Array
from .bitsets import bit_positions, common_counts, conditional_bits, spans

PAIRS_A_BATCH = 1 << 18  # of a set and an item to try beside it. Each level of the search holds one batch,
WORDS_A_BATCH = 1 << 19  # of bitsets, so batches are kept to some megabytes
ENTRIES_A_BATCH = 1 << 20  # of baskets read by a sparse step
MOST_WORDS = 1 << 22  # a first item whose bitsets would take more gets another sparse step,
WORDS_AN_ENTRY = 1  # unless the baskets are as large themselves


@dataclass(frozen=True)
class Goal:
    """What to look for. Item ``i`` stands for ``weights[i]`` items when sizes are compared."""

    min_support: int
    closed: bool
    weights: Array
    min_size: int = 1


@dataclass(frozen=True)
class Found:
    """A batch of itemsets, one a row of ``members``.

    Bit ``b`` of set ``i`` is the basket ``baskets[offsets[i] + b]``. Without ``bits``, all of the set's
    ``supports[i]`` baskets stand there in a row. ``maximal`` is known only in a search for closed sets.
    """

    members: csr_array
    supports: Array
    maximal: Array
    baskets: Array
    offsets: Array
    bits: Array | None = None

    def baskets_of(self, sets: Array) -> Array:
        """The baskets of some sets, joined into one array."""
        if self.bits is None:
            return self.baskets[ranges(self.offsets[sets], self.supports[sets])]
        return self.baskets[self.offsets[sets].repeat(self.supports[sets]) + bit_positions(self.bits[sets])]


@dataclass(frozen=True)
class _Lists:
    """For each set of a batch, the items that are frequent beside it. The ``later`` ones may extend it."""

    indptr: Array
    items: Array
    supports: Array
    later: Array


# Each step has what it found, the steps that follow from it, and its share of those beside it.
Steps = Iterator[tuple[Found | None, "Steps | None", float]]


def search(matrix: csr_array, goal: Goal, report: Report = advance) -> Iterator[Found]:
    """Batches of all frequent sets, or all closed ones, of a sorted int32 matrix of baskets by items.

    Every set of at least ``goal.min_size`` is among them, and so are the smaller ones on the way there.
    """
    nothing = csr_array((1, matrix.shape[1]), dtype=bool)
    first = _sparse_steps(matrix, np.arange(matrix.shape[0], dtype=matrix.indices.dtype), nothing, 0, goal)
    stack = [(first, 0.0, 1.0)]  # with the share of the search before the next step, and that of all these
    while stack:
        steps, done, size = stack.pop()
        if (step := next(steps, None)) is None:
            continue
        report(done)
        found, deeper, share = step
        stack.append((steps, done + share * size, size))
        if found is not None:
            yield found
        if deeper is not None:
            stack.append((deeper, done, share * size))


def _sparse_steps(matrix: csr_array, baskets: Array, prefix: csr_array, first_item: int, goal: Goal) -> Steps:
    """Extend one set, whose ``baskets`` are the rows of ``matrix``, by each item from ``first_item`` on."""
    by_item = matrix.T.tocsr()
    supports = np.diff(by_item.indptr)
    items = np.flatnonzero(supports[first_item:] >= goal.min_support) + first_item
    items = items[np.argsort(supports[items], kind="stable")]  # so that a batch has bitsets of one length
    costs = (by_item @ np.diff(matrix.indptr).astype(np.int64))[items]
    # The least cost keeps a batch to about a thousand items.
    for span in spans(np.maximum(costs, ENTRIES_A_BATCH >> 10), ENTRIES_A_BATCH):
        chosen = items[span]
        holders = by_item[chosen]
        counts = holders @ matrix
        counts = keep_entries(counts, counts.data >= goal.min_support)
        counts.sort_indices()
        kept, added, lists = _close_sets(
            counts.indptr, counts.indices, counts.data, chosen, supports[chosen], goal
        )
        holders = holders[kept]
        found = Found(
            prefix[np.zeros(len(kept), dtype=np.intp)] + added,
            supports[chosen[kept]],
            np.diff(lists.indptr) == 0,
            baskets[holders.indices],
            holders.indptr[:-1],
        )
        yield found, _first_bit_steps(matrix, holders, found, lists, goal), len(chosen) / len(items)


def _first_bit_steps(matrix: csr_array, holders: csr_array, found: Found, lists: _Lists, goal: Goal) -> Steps:
    """Turn to bitsets for the sets of a sparse step that can still grow."""
    lengths = np.diff(lists.indptr)
    growing = np.unique(_extensions(found, lists, goal)[0])
    words = lengths * (found.supports.astype(np.int64) // 64 + 1)
    too_wide = (words > MOST_WORDS) & (words > WORDS_AN_ENTRY * matrix.nnz)
    share = 1 / max(len(growing), 1)
    for row in growing[too_wide[growing]]:
        entries = np.arange(*lists.indptr[row : row + 2])
        part = matrix[holders[[row]].indices]
        part = keep_entries(part, np.isin(part.indices, lists.items[entries]))
        first_item = lists.items[entries][lists.later[entries]][0]
        steps = _sparse_steps(part, found.baskets_of(row[None]), found.members[[row]], first_item, goal)
        yield None, steps, share
    growing = growing[~too_wide[growing]]
    width_classes = np.frexp(found.supports[growing] // 64)[1]
    for width_class in np.unique(width_classes):
        alike = growing[width_classes == width_class]
        for span in spans(words[alike], WORDS_A_BATCH):
            sets = alike[span]
            entries, counts = row_entries(lists.indptr, sets)
            chosen_lists = _Lists(
                np.append([0], counts.cumsum()),
                lists.items[entries],
                lists.supports[entries],
                lists.later[entries],
            )
            table = conditional_bits(matrix, holders[sets], counts, chosen_lists.items)
            every_basket = np.broadcast_to(~np.uint64(0), (len(sets), table.shape[1]))
            parents = replace(
                found, members=found.members[sets], offsets=found.offsets[sets], bits=every_basket
            )
            steps = _bit_steps(parents, chosen_lists, np.arange(len(table), dtype=np.int32), table, goal)
            yield None, steps, share * len(sets)


def _bit_steps(parents: Found, lists: _Lists, rows: Array, table: Array, goal: Goal) -> Steps:
    """Extend a batch of sets. The bitset of list entry ``e`` is ``table[rows[e]]``."""
    owners, entries = _extensions(parents, lists, goal)
    starts = lists.indptr[owners] if goal.closed else entries
    lengths = lists.indptr[owners + 1] - starts
    least_cost = table.shape[1] * PAIRS_A_BATCH // WORDS_A_BATCH

    def extend(span: slice) -> tuple[Found, Steps | None, float]:
        assert parents.bits is not None
        owner, entry = owners[span], entries[span]
        bits = parents.bits.take(owner, axis=0) & table.take(rows[entry], axis=0)
        tried = ranges(starts[span], lengths[span])
        counts = common_counts(bits, lengths[span], table, rows.take(tried))
        indptr = np.append([0], lengths[span].cumsum())
        kept, added, new_lists = _close_sets(
            indptr, tried, counts, entry, lists.supports[entry], goal, item_names=lists.items
        )
        found = Found(
            parents.members[owner[kept]] + added,
            lists.supports[entry[kept]],
            np.diff(new_lists.indptr) == 0,
            parents.baskets,
            parents.offsets[owner[kept]],
            bits[kept],
        )
        share = len(entry) / len(entries)
        if not new_lists.later.any():
            return found, None, share
        named = replace(new_lists, items=lists.items[new_lists.items])
        return found, _bit_steps(found, named, rows[new_lists.items], table, goal), share

    return map(extend, spans(np.maximum(lengths, least_cost), PAIRS_A_BATCH))


def _extensions(found: Found, lists: _Lists, goal: Goal) -> tuple[Array, Array]:
    """The set and the list entry of each extension that can still reach the least size."""
    entries = np.flatnonzero(lists.later)
    owners = lists.indptr.searchsorted(entries, side="right") - 1
    if goal.min_size <= 2:
        return owners, entries
    weight_before = np.append([0], goal.weights[lists.items].cumsum())
    left = weight_before[lists.indptr[owners + 1]] - weight_before[entries]
    enough = (found.members @ goal.weights)[owners] + left >= goal.min_size
    return owners[enough], entries[enough]


def _close_sets(
    indptr: Array,
    tried: Array,
    counts: Array,
    newest: Array,
    supports: Array,
    goal: Goal,
    item_names: Array | None = None,
) -> tuple[Array, csr_array, _Lists]:
    """Which new sets stay, the items that each of those gains, and their lists.

    Set ``i`` has just taken ``newest[i]``. Its row of ``tried`` rises and includes that item, and ``counts``
    says how many of its ``supports[i]`` baskets hold each. With ``item_names``, ``tried`` and ``newest``
    are positions in that array, and so are the items of the lists returned.
    """
    lengths = np.diff(indptr)
    owners = np.arange(len(lengths), dtype=np.int32).repeat(lengths)
    new_item = newest.repeat(lengths)
    listed = counts >= goal.min_support
    stays = np.ones(len(lengths), dtype=bool)
    if goal.closed:
        joining = np.flatnonzero(counts == supports.repeat(lengths))
        stays[owners[joining[tried[joining] < new_item[joining]]]] = False
        listed[joining] = False
        listed &= stays.repeat(lengths)
        joining = joining[stays[owners[joining]]]
    else:
        joining = np.flatnonzero(tried == new_item)
        listed &= tried > new_item
    kept, entries = np.flatnonzero(stays), np.flatnonzero(listed)
    gained = tried[joining] if item_names is None else item_names[tried[joining]]
    added = from_sorted_entries(
        (stays.cumsum() - 1)[owners[joining]],
        gained,
        np.ones(len(joining), dtype=bool),
        (len(kept), len(goal.weights)),
    )
    items = tried[entries]
    starts = np.append(entries.searchsorted(indptr[kept]), [len(entries)])
    return kept, added, _Lists(starts, items, counts[entries], items > new_item[entries])


def ordered_items(matrix: csr_array, min_support: int, merge_twins: bool) -> tuple[csr_array, csr_array]:
    """The baskets on frequent items only, renumbered by rising support, and the old columns of each new one.

    Twins are items in exactly the same baskets. No closed set separates them, so they can be searched as one.
    """
    by_item = matrix.T.tocsr()
    supports = np.diff(by_item.indptr)
    items = np.flatnonzero(supports >= min_support)
    salts = np.random.default_rng(0).integers(1 << 62, size=matrix.shape[0])
    items = items[np.lexsort(((by_item @ salts)[items], supports[items]))]  # which puts twins side by side
    is_new = np.ones(len(items), dtype=bool)
    if merge_twins and len(items):
        is_new[1:] = np.diff((by_item[items[1:]] != by_item[items[:-1]]).indptr) > 0
    shape = int(is_new.sum()), matrix.shape[1]
    originals = from_sorted_entries(is_new.cumsum() - 1, items, np.ones(len(items), dtype=bool), shape)
    return by_item[items[is_new]].T.tocsr(), originals
