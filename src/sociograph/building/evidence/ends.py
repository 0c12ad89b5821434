"""Whether the columns that would be taken for the ends hold the ends."""

import math
import re
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any

import numpy as np

from ...core.errors import InputError
from ..headings import AMOUNT, LIKELY_ENDS
from ..tables import Table
from .sides import are_one_kind
from .values import COLUMNS_COMPARED, are_times, decoded, is_number, numbers_in

_MANY_NAMES = 10  # that two columns share; fewer may be chance


@dataclass(frozen=True)
class _Names:
    """A column as the names that it would give: whole numbers, or else text."""

    cells: list[Any]
    distinct: set[Any]
    are_numbers: bool

    @classmethod
    def of(cls, values: Any) -> "_Names":
        numbers = numbers_in(values)
        if numbers is not None:
            is_whole = np.isfinite(numbers).all() and (numbers == np.trunc(numbers)).all()
            cells = numbers.tolist() if is_whole else []
        else:
            cells = [value for value in map(decoded, values) if isinstance(value, str) and value]
        return cls(cells, set(cells), numbers is not None)

    def shared(self, other: "_Names") -> int:
        return len(self.distinct & other.distinct)

    def overlap(self, other: "_Names") -> float:
        shared = self.shared(other)
        return shared / max(len(self.distinct) + len(other.distinct) - shared, 1)


def check_ends(columns: Table, candidates: list[int]) -> None:
    """The two ends of an edge share names. Ask if the first two candidates hardly do, and two others do."""
    if len(candidates := candidates[:COLUMNS_COMPARED]) < 3:
        return
    default = candidates[0], candidates[1]
    headings = {str(columns.names[i]).strip().casefold(): i for i in candidates}
    headed = ((headings[a], headings[b]) for a, b in LIKELY_ENDS if a in headings and b in headings)
    headed = (
        pair for pair in headed if not are_times(columns.first_rows(pair[0]))
    )  # as start and end may be
    pair, reason = next(headed, None), "are headed like the ends of an edge"
    if pair is None and _starts_with_times(columns, candidates):
        pair, reason = (candidates[1], candidates[2]), "follow a column of times"
    if pair is None:
        named = [i for i in candidates if i in default or not AMOUNT.search(str(columns.names[i]))]
        sampled = {i: _Names.of(columns.sample(i)) for i in named}
        rivals = [
            other_pair for other_pair in combinations(named, 2) if _outdoes(sampled, other_pair, default)
        ]
        # A sample understates what the columns of a large table share, so it only picks the rival.
        if rival := max(rivals, key=lambda two: sampled[two[0]].shared(sampled[two[1]]), default=None):
            names = {i: _Names.of(columns.fetch(i)) for i in {*default, *rival}}
            if _outdoes(names, rival, default) and _could_be_ends(names, rival, default):
                pair, reason = rival, "share far more names, as the ends of edges do"
    if pair is None or set(pair) == set(default):
        return
    options = f"source={columns.option(pair[0])}, target={columns.option(pair[1])}"
    between = [i for i in candidates if pair[0] < i < pair[1]]
    if len(between) == 1 and numbers_in(columns.first_rows(between[0])) is None:  # subject, relation, object
        options += f", edge_type={columns.option(between[0])}, directed=True"
    raise InputError(
        f"Which columns are the ends? By position, {columns.place(0)} links {_cells(columns, default)}. "
        f"But columns {columns.option(pair[0])} and {columns.option(pair[1])} {reason}, and would link "
        f"{_cells(columns, pair)}. For those, pass {options}. For the first reading, pass "
        f"source={columns.option(default[0])}, target={columns.option(default[1])}."
    )


def check_no_other_names(columns: Table, candidates: list[int], is_two_mode: bool) -> None:
    """Ask if the first two candidates share no name, and other columns hold names too.

    The sides of a two-mode graph share none anyway, so there it takes two other columns to raise a doubt.
    """
    first, second = candidates[:2]
    if len(candidates) < 3 or are_one_kind(columns.names[first], columns.names[second]):
        return
    others = (i for i in candidates[2:COLUMNS_COMPARED] if _holds_names(columns, i))
    if len(list(islice(others, 2))) <= is_two_mode:
        return
    for part in (columns.sample, columns.fetch):
        if not set(map(decoded, part(first))).isdisjoint(map(decoded, part(second))):
            return
    listed = ", ".join(map(columns.option, candidates[:40])) + (", ..." if len(candidates) > 40 else "")
    raise InputError(
        f"Which columns are the ends? The first two share no name, from {columns.place(0)} on, and others "
        f"hold names too. Choose two with source= and target=, from {listed}."
    )


def _holds_names(columns: Table, position: int) -> bool:
    """Whether a column holds short texts or ids, and not numbers, times, answers such as yes, or prose."""
    cells = [
        cell for cell in map(decoded, columns.sample(position)) if isinstance(cell, str | int) and cell != ""
    ]
    if len(distinct := set(cells)) < 3:
        return False
    words = [
        cell for cell in distinct if isinstance(cell, str) and not cell[:1].isdigit() and not is_number(cell)
    ]
    if 2 * len(words) <= len(distinct):  # ids that only number the rows name no node
        return bool(re.search(r"[\W_]id$|[a-z]I[dD]$", str(columns.names[position]))) and len(distinct) < len(
            cells
        )
    return sum(word.count(" ") for word in words) < 3 * len(words)


def _starts_with_times(columns: Table, candidates: list[int]) -> bool:
    """Whether the first column holds times, and the next two hold names of one type that are no times."""
    first, *others = (columns.first_rows(i) for i in candidates[:3])
    one, other = map(_Names.of, others)
    is_pair = bool(one.cells and other.cells) and one.are_numbers == other.are_numbers
    if is_pair and are_times(first) and not any(map(are_times, others)):
        return True
    is_bare = all(columns.names[i] is None for i in candidates[:3])
    return is_bare and is_pair and one.are_numbers and _is_clock(_Names.of(first), one, other)


def _is_clock(first: _Names, one: _Names, other: _Names) -> bool:
    """Whether a column of whole numbers only rises and is unlike the next two, which are like each other."""
    times, ids = first.cells, one.cells + other.cells
    if not first.are_numbers or len(times) < 2 or times != sorted(times) or first.shared(one):
        return False
    near = 1.5  # ids of one kind lie within such a factor of each other, even where a few rows share none
    are_alike = min(one.cells) <= near * max(other.cells) and min(other.cells) <= near * max(one.cells)
    if not are_alike or any(a == b for a, b in zip(one.cells, other.cells, strict=True)):
        return False
    # A clock is read at a fixed interval, such as 20 seconds. Or its numbers lie far outside the ids.
    ticks = len(first.distinct) > 1 and math.gcd(*map(int, times)) >= 10 and not first.shared(other)
    return ticks or times[0] > 2 * max(ids) or (len(first.distinct) > 1 and 5 * times[-1] < min(ids))


def check_targets_are_names(columns: Table, source: int, others: list[int]) -> None:
    """Ask if each source has one row and the other columns hold one kind of number, as in a matrix."""
    sources = [decoded(cell) for cell in columns.first_rows(source)]
    if len(sources) < 3 or len(others) > 3 or len(set(map(str, sources))) < len(sources):
        return
    cells = [
        numbers_in([cell if decoded(cell) != "" else 0 for cell in columns.first_rows(i)]) for i in others
    ]
    if any(cell is None for cell in cells):
        return
    values = np.nan_to_num(np.array(cells))
    are_marks = np.isin(values, (0, 1)).all() and (np.ptp(values, axis=1) > 0).all()
    if numbers_in(sources) is not None:
        is_matrix = are_marks and len(others) > 1
    else:
        are_alike = len(others) > 1 and values.min(axis=1).max() <= values.max(axis=1).min()
        is_matrix = are_marks or are_alike
    if is_matrix and len(set(map(str, sample := columns.sample(source)))) == len(sample):
        raise InputError(
            f"Is this a matrix? Each name in {columns.label(source)} has one row, from {columns.place(0)} "
            "on, and "
            "the other columns hold numbers of one kind. If so, use read_graph(path, matrix=True), or "
            "from_biadjacency "
            f"for a table in memory. If each row is an edge, pass source={columns.option(source)}, "
            f"target={columns.option(others[0])}."
        )


def _outdoes(names: dict[int, _Names], pair: tuple[int, int], default: tuple[int, int]) -> bool:
    return names[pair[0]].overlap(names[pair[1]]) > 4 * names[default[0]].overlap(names[default[1]])


def _could_be_ends(names: dict[int, _Names], pair: tuple[int, int], default: tuple[int, int]) -> bool:
    one, other = names[pair[0]], names[pair[1]]
    fewest = min(len(names[i].distinct) for i in default)
    loops = sum(a == b for a, b in zip(one.cells, other.cells, strict=False))
    if not one.are_numbers:  # columns that mostly repeat each other, as genus and species may, are no ends
        return one.shared(other) >= min(_MANY_NAMES, fewest / 2) and 2 * loops < len(one.cells)
    # Small counts and ratings meet ids by chance, but then they also meet them within a row.
    least = 3 if default[0] in pair else 2  # weights are less like the targets than like the first ids
    # Two columns of ids share a good part of their numbers, and few of their rows are loops.
    is_many = one.shared(other) >= max(least, min(_MANY_NAMES, fewest / 2)) and one.overlap(other) >= 0.4
    return is_many and fewest >= 3 and loops <= 0.05 * len(one.cells)


def _cells(columns: Table, pair: tuple[int, int]) -> str:
    cells = (repr(decoded(cell)) for i in pair for cell in columns.first_rows(i)[:1])
    return " to ".join(cells) or "the first two"
