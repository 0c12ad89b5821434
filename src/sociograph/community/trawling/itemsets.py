"""Items that occur together in many baskets."""

import math
from collections.abc import Hashable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from functools import cached_property
from itertools import pairwise
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from scipy.sparse import csr_array, vstack

from ...core.arguments.options import check_choice, check_integer
from ...core.display import ROWS_SHOWN, cell, counted
from ...core.errors import InputError, UnknownNodeError
from ...core.extras import require
from ...core.nodes import Nodes, sorted_names
from ...core.results.base import Preview, Result
from ...core.threads.percent import metering
from ...core.types import Array, GraphLike, Progress
from .baskets import as_baskets
from .limits import SearchLimit
from .mining import Goal, ordered_items, search

if TYPE_CHECKING:
    import pandas

_SETS_AT_ONCE = 4096  # made into Python objects; a loop that stops early pays for no more


class Itemsets(Result, Mapping[frozenset[Any], int]):
    """A read-only mapping from each itemset to the number of baskets that hold it, commonest first.

    Keys are frozensets; a set, list or tuple finds them too.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.frequent_itemsets([["tea", "jam"], ["tea"]], 1)[{"jam", "tea"}]
    1
    """

    def __init__(self, items: Nodes, members: csr_array, counts: Array, kind: str, n_baskets: int) -> None:
        self._items, self._members, self._counts = items, members, counts
        self._kind, self._n_baskets = kind, n_baskets

    @property
    def n_baskets(self) -> int:
        """The number of baskets searched, empty ones included."""
        return self._n_baskets

    def __len__(self) -> int:
        return len(self._counts)

    def __iter__(self) -> Iterator[frozenset[Any]]:
        for start in range(0, len(self), _SETS_AT_ONCE):
            yield from self._sets(self._order[start : start + _SETS_AT_ONCE])

    def __getitem__(self, itemset: Iterable[Hashable]) -> int:
        if isinstance(itemset, Iterable) and not isinstance(itemset, str):
            wanted = set(map(self._item_positions.get, itemset))
            salts, keys, rows = self._index
            key = sum(salts[item] for item in wanted if item is not None)
            indptr, indices = self._members.indptr, self._members.indices
            for place in range(keys.searchsorted(key), len(keys)):
                if keys[place] != key:
                    break
                row = rows[place]
                if set(indices[indptr[row] : indptr[row + 1]].tolist()) == wanted:
                    return self._counts.item(row)
        hint = "" if self._kind == "frequent" else " kind='all' lists every frequent set."
        raise UnknownNodeError(f"{itemset!r} is not among the {self._kind} itemsets.{hint}")

    def values(self) -> ValuesView[int]:
        """The counts, highest first.

        Returns
        -------
        view of int
        """
        return _Counts(self)

    def items(self) -> ItemsView[frozenset[Any], int]:
        """The pairs of itemset and count, commonest first.

        Returns
        -------
        view of (frozenset, int)
        """
        return _Pairs(self)

    def top(self, k: int = 10, *, min_size: int = 1) -> list[tuple[frozenset[Any], int]]:
        """The ``k`` commonest sets of at least ``min_size`` items, as ``(itemset, count)``.

        Parameters
        ----------
        k : int, default 10
            How many sets to give.
        min_size : int, default 1
            The fewest items in a set.

        Returns
        -------
        list of (frozenset, int)
            Commonest first.
        """
        large = np.diff(self._members.indptr)[self._order] >= check_integer("min_size", min_size)
        rows = self._order[large][: check_integer("k", k)]
        return list(zip(self._sets(rows), self._counts[rows].tolist(), strict=True))

    def to_pandas(self) -> "pandas.DataFrame":
        """A DataFrame with each set's ``itemset``, ``size``, ``count`` and ``support`` (its share).

        Returns
        -------
        DataFrame
            A row for each set, commonest first.
        """
        counts = self._counts[self._order].astype(np.int64)
        sizes = np.diff(self._members.indptr)[self._order].astype(np.int64)
        columns = {"itemset": list(self), "size": sizes, "count": counts, "support": counts / self._n_baskets}
        return require("pandas", "pandas").DataFrame(columns)

    def _sets(self, rows: Array) -> list[frozenset[Any]]:
        members = self._members[rows]
        names = self._items.take(members.indices)
        return [frozenset(names[start:end]) for start, end in pairwise(members.indptr.tolist())]

    @cached_property
    def _order(self) -> Array:
        return np.lexsort((np.diff(self._members.indptr), -self._counts))

    @cached_property
    def _item_positions(self) -> dict[Any, int]:
        return {name: position for position, name in enumerate(self._items)}

    @cached_property
    def _index(self) -> tuple[list[int], Array, Array]:
        """A random number for each item, their sorted sums over each set, and the set of each sum.

        That finds one set among millions without making a Python object for each.
        """
        salts = np.random.default_rng(0).integers(2**62 // (len(self._items) + 1), size=len(self._items))
        keys = self._members @ salts
        rows = keys.argsort()
        return salts.tolist(), keys[rows], rows

    def _title(self) -> str:
        return f"Itemsets: {len(self):,} {self._kind} in {counted(self._n_baskets, 'basket')}"

    def _first_rows(self, k: int) -> list[tuple[str, int]]:
        return [(cell(f"{{{repr(sorted_names(list(names)))[1:-1]}}}"), count) for names, count in self.top(k)]

    def _detail(self) -> str:
        commonest = ", ".join(f"{names} {count:,}" for names, count in self._first_rows(3))
        return commonest and f"top {commonest}"

    def _preview(self) -> Preview:
        return Preview(["itemset", "count"], self._first_rows(ROWS_SHOWN), len(self))


class _Counts(ValuesView[int]):
    _mapping: Itemsets

    def __iter__(self) -> Iterator[int]:
        return iter(self._mapping._counts[self._mapping._order].tolist())


class _Pairs(ItemsView[frozenset[Any], int]):
    _mapping: Itemsets

    def __iter__(self) -> Iterator[tuple[frozenset[Any], int]]:
        return zip(self._mapping, _Counts(self._mapping), strict=True)


def frequent_itemsets(
    baskets: "Iterable[object] | GraphLike",
    min_support: float,
    *,
    kind: Literal["closed", "all", "maximal"] = "closed",
    limit: int | None = 5_000_000,
    progress: Progress = None,
) -> Itemsets:
    """The sets of items that at least ``min_support`` baskets hold, each with its count.

    Parameters
    ----------
    baskets : list, dict, table, matrix or graph
        A list or dict of baskets, a table or matrix of True and False with a column for each item, or a
        graph, where a node's out-neighbours are its basket. An item counts once in a basket. A basket may
        also be a dict of amounts, or a Series of True and False by item. A missing amount is an error.
    min_support : int or float
        A whole number is a count, and a float a share of the baskets: 1 is one, 1.0 is all.
    kind : {"closed", "all", "maximal"}, default "closed"
        A closed set has no superset with the same count, so the closed sets give every count without loss.
        A maximal one has no frequent superset. Those are picked from the closed ones, so they take as long.
    limit : int or None, default 5,000,000
        More results than this raise ``LimitError``. So does a search that tries 25 times as many sets (at
        least 25 million), or stores that many items. None lifts these caps.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Itemsets
        ``{frozenset: count}``, commonest first. The empty set is never listed.

    References
    ----------
    T. Uno, M. Kiyomi and H. Arimura, "LCM ver. 2", FIMI workshop (2004).

    Examples
    --------
    >>> import sociograph as sg
    >>> found = sg.frequent_itemsets([["tea", "milk"], ["tea", "milk", "jam"], ["tea"]], 2)
    >>> found
    <Itemsets: 2 closed in 3 baskets; top {'tea'} 3, {'milk', 'tea'} 2>
    >>> found[{"tea", "milk"}]
    2
    """
    check_choice("kind", kind, ("closed", "all", "maximal"))
    name = "frequent" if kind == "all" else kind
    advice = "Raise min_support, use kind='closed'" if kind == "all" else "Raise min_support"
    budget = SearchLimit(limit, f"{name} itemsets", advice)
    matrix, items = as_baskets(baskets)
    with metering(progress, "itemsets"):
        members, counts = _mine(matrix, _least_count(min_support, matrix.shape[0]), kind, budget)
    return Itemsets(items, members, counts, name, matrix.shape[0])


def _least_count(min_support: Any, n_baskets: int) -> int:
    if isinstance(min_support, Real) and not isinstance(min_support, bool) and float(min_support) > 0:
        if isinstance(min_support, Integral):
            return min(int(min_support), n_baskets + 1)
        if min_support <= 1:
            share = float(str(min_support) if isinstance(min_support, np.floating) else min_support)
            # In floating point 0.07 * 100 is a hair above 7, which must not round up to 8.
            return max(math.ceil(share * n_baskets * (1 - 1e-14)), 1)
    raise InputError(
        "min_support must be a whole number of baskets, from 1, or a share above 0 and at most 1.0 "
        f"(0.05 for 5%), not {min_support!r}."
    )


def _mine(matrix: csr_array, min_support: int, kind: str, budget: SearchLimit) -> tuple[csr_array, Array]:
    """The itemsets as rows on the columns of the matrix, and their counts."""
    matrix, originals = ordered_items(matrix, min_support, merge_twins=kind != "all")
    goal = Goal(min_support, kind != "all", np.diff(originals.indptr))
    members, counts = [csr_array((0, matrix.shape[1]), dtype=bool)], [np.zeros(0, dtype=np.int32)]
    stored = 0
    for found in search(matrix, goal):
        wanted = found.maximal if kind == "maximal" else slice(None)
        members.append(found.members[wanted])
        counts.append(found.supports[wanted])
        budget.visit(len(found.supports))
        budget.find(len(counts[-1]))
        sizes = members[-1] @ goal.weights
        if kind == "all":
            budget.expect(2 ** int(sizes.max(initial=0)) - 1)  # every subset is frequent too
        if (stored := stored + int(sizes.sum())) > budget.effort:
            raise budget.error(f"The itemsets hold more than {budget.effort:,} items in all")
    return vstack(members, format="csr") @ originals, np.concatenate(counts)
