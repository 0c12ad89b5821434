"""Recognising survey rows: a row for each respondent, and columns such as friend1, friend2, ..."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...core.display import cell
from ...core.errors import InputError
from ...core.nodes import is_missing, plain
from ..evidence.values import decoded, numbers_in
from ..headings import AMOUNT, NODE_NAMES, end_columns
from ..tables import Table
from .cells import list_separator

_SERIAL = re.compile(r"\d+(st|nd|rd|th)?(?=\D*$)|\b(first|second|third|fourth|fifth)\b|(?<=\w\w )[a-j]$")
# Headings that say that their cells are people, which the cells then need not prove.
_TIES = re.compile("friend|alter|nom(in|$)|choice|contact|advi[cs]|colleague|peer|neighbo|target|tie$")
_NUMBER = re.compile(r"[-+.,\deE]*")
_PUNCTUATION = re.compile("[;,|]")
_RESPONDENTS = ("respondent", "ego", "source", *NODE_NAMES)
_COLUMNS_COMPARED = 50  # bounds the time spent on a very wide table
_MOST_RATINGS = 12  # different values that a scale of ratings has


class Survey(NamedTuple):
    """The position of the respondents' column, and those of the nominees for each question."""

    source: int
    questions: dict[str, list[int]]

    @property
    def targets(self) -> list[int]:
        """All columns of nominees."""
        return [position for question in self.questions.values() for position in question]


def heading_stem(heading: Any) -> str:
    """A heading without its serial number: "friend" for friend1, Friend 2 or 3rd friend."""
    words = re.sub(r"[\W_]+", " ", heading.casefold()).strip() if isinstance(heading, str) else ""
    return " ".join(_SERIAL.sub("", words).split())


def heading_series(headings: Sequence[Any]) -> dict[str, list[int]]:
    """The runs of numbered headings that could hold nominees, so not the two ends of a list of edges."""
    series = defaultdict(list)
    for position, heading in enumerate(headings):
        series[heading_stem(heading)].append(position)
    first_two = [i for i, heading in enumerate(headings) if heading != ""][:2]
    has_respondents = not {"name", "respondent", "ego"}.isdisjoint(series)
    if first_two in [
        run for stem, run in series.items() if stem and not (has_respondents and _TIES.search(stem))
    ]:
        return {}
    # A heading that merely repeats may be a name in a row of data, unless it is a word for nominees.
    found = {
        stem: run
        for stem, run in series.items()
        if stem and len(run) > 1 and (_TIES.search(stem) or len({headings[i] for i in run}) > 1)
    }
    ends = set(end_columns(headings) or ())  # node1 and node2 are ends, unless a node3 follows
    return found if not ends or any(ends < set(run) for run in found.values()) else {}


def find_survey(columns: Table, source: int | None = None) -> Survey | None:
    """The survey that a table plainly is, if any. ``source`` is the respondents' column, if that is known."""
    series = heading_series(columns.names)
    taken = {position for run in series.values() for position in run}
    others = (
        [i for i in columns.order() if i not in taken][:_COLUMNS_COMPARED] if source is None else [source]
    )
    if not series or not others or not len(columns.first_rows(others[0])):
        return None
    nominees = {
        stem: set().union(*(names_in(columns, i) for i in run))
        for stem, run in series.items()
        if _TIES.search(stem) or _could_be_names([columns.first_rows(i) for i in run])
    }
    if not nominees:
        return None
    everyone, names = set().union(*nominees.values()), {i: names_in(columns, i) for i in others}
    is_headed = {i: str(columns.names[i]).strip().casefold() in _RESPONDENTS for i in others}
    source = max(
        others,
        key=lambda i: (is_headed[i] and bool(names[i] & everyone), len(names[i] & everyone), is_headed[i]),
    )
    is_one_a_row = len(names[source]) == len(columns.fetch(source))

    def is_question(stem: str, named: set[Any]) -> bool:
        shared = len(named & names[source])
        if not _TIES.search(stem):
            is_shared = is_one_a_row and 2 * shared >= len(named) > 0
            if not is_shared or _are_text(named):
                return is_shared
            # Ranks and ratings meet the ids too, but only a few of them, and also within a row.
            is_varied = shared > len(series[stem]) and (
                2 * shared > len(names[source]) or shared > _MOST_RATINGS
            )
            return is_varied and _could_be_names([columns.first_rows(i) for i in (source, *series[stem])])
        # Two columns of strangers may be the ends of edges, and numbers under names are a matrix.
        is_alike = _are_text(named) == _are_text(names[source]) and not named <= {0, 1}
        follows_names = is_headed[source] and _are_text(named) and series[stem] != [0, 1]
        return is_alike and (shared > 0 or len(series[stem]) > 2 or follows_names)

    questions = {stem: series[stem] for stem, named in nominees.items() if is_question(stem, named)}
    return Survey(source, questions) if questions else None


def refuse_survey(columns: Table, source: int | None) -> None:
    """Stop at survey rows, of which the usual reading would keep one nominee each."""
    if survey := find_survey(columns, source):
        raise _question(columns, survey.source, survey.targets)


def check_further_targets(columns: Table, source: int, target: int, unused: list[int]) -> None:
    """Ask if the target, taken for its position, is one of several columns like it."""
    stem = heading_stem(columns.names[target])
    further = [i for i in unused if stem and heading_stem(columns.names[i]) == stem]
    if stem == heading_stem(columns.names[source]):
        further = further if numbers_in(columns.first_rows(source)) is None else []
    further = further or _columns_of_respondents(columns, source, target, unused)
    further = further or _columns_of_ids(columns, source, target, unused)
    if further and len(columns.first_rows(source)):
        raise _question(columns, source, [target, *further])


def check_listed_targets(columns: Table, source: int, target: int) -> None:
    """Ask if cells of the target's column list several names, each of which would become one node."""
    if not any(isinstance(cell, str) and _PUNCTUATION.search(cell) for cell in columns.first_rows(target)):
        return
    if separator := list_separator(columns.sample(source), targets := columns.sample(target)):
        start, column = f"source={columns.option(source)}", columns.option(target)
        example = cell(repr(plain(next(target for target in targets if separator in str(target)))))
        raise InputError(
            f"Does a cell such as {example} in {columns.label(target)} name several nodes? If so, pass "
            f"{start}, target=[{column}]. If it is one name, pass {start}, target={column}."
        )


def _columns_of_respondents(columns: Table, source: int, target: int, unused: list[int]) -> list[int]:
    """If no source repeats and the targets are mostly sources, the other columns of which that is true."""
    texts = [i for i in unused[:_COLUMNS_COMPARED] if _are_text(_distinct(columns.first_rows(i)))]
    if not texts or not 2 < len(sample := columns.sample(source)) == len(_distinct(sample)):
        return []
    respondents = names_in(columns, source)
    shares = {
        i: 2 * len((named := names_in(columns, i)) & respondents) > len(named) for i in [target, *texts]
    }
    found = [i for i in texts if shares[i] and shares[target]]
    # One heading may stand above all the nominees, of whom the last may have no rows.
    return [i for i in texts if i in found or (found and columns.names[i] is None and i > target)]


def _columns_of_ids(columns: Table, source: int, target: int, unused: list[int]) -> list[int]:
    """As ``_columns_of_respondents``, for numbers.

    Counts and ratings meet the ids too, but only the lowest, and now and then twice in one row.
    """
    headed = [
        i for i in unused[:_COLUMNS_COMPARED] if columns.names[i] and not AMOUNT.search(str(columns.names[i]))
    ]
    tops = {i: list(map(_name, columns.first_rows(i))) for i in (source, target, *headed)} if headed else {}
    if not headed or not 2 < len(tops[source]) == len(set(tops[source])) or _are_text(set(tops[source])):
        return []
    if len(respondents := names_in(columns, source)) < len(columns.fetch(source)):
        return []

    def names_others(position: int, before: list[int]) -> bool:
        if any(
            tops[position][row] in [tops[i][row] for i in before]
            for row in range(len(tops[source]))
            if tops[position][row] is not None
        ):
            return False
        shared = len((named := names_in(columns, position)) & respondents)
        return 2 * shared > len(named) and shared > min(len(respondents) / 3, _MOST_RATINGS)

    return [i for i in headed if names_others(i, [source, target])] if names_others(target, [source]) else []


def _question(columns: Table, source: int, targets: list[int]) -> InputError:
    start, (first, second, *_) = f"source={columns.option(source)}", map(columns.option, targets)
    listed = ", ".join(map(columns.option, targets))
    between = f" If each row is one edge between those two, pass source={first}, target={second}."
    return InputError(
        f"Does each row name several others? Columns {first} and {second} look alike, starting in "
        f"{columns.place(0)}. To link each row to all that it names, build the graph with {start}, "
        f"target=[{listed}]. For the first only, pass {start}, target={first}.{between * (len(targets) == 2)}"
    )


def _name(value: Any) -> Any:
    """A cell as a name to compare, whether the table gives numbers or their text. None if it is blank."""
    if isinstance(value := decoded(value), str):
        text = value.strip().removesuffix(".0")
        return int(text) if text.isdecimal() and len(text) < 20 else text or None  # no 64-bit id is longer
    return value if isinstance(value, int | float) and not is_missing(value) else None


def names_in(columns: Table, position: int) -> set[Any]:
    """The distinct names in a column, for comparing it with others."""
    return _distinct(columns.fetch(position))


def _distinct(values: Any) -> set[Any]:
    return set(map(_name, values)) - {None}


def _could_be_names(tops: list[Any]) -> bool:
    """Whether some columns hold text; or whole numbers that seldom repeat in a row, other than pairs."""
    rows = [[name for name in map(_name, row) if name is not None] for row in zip(*tops, strict=True)]
    cells = [cell for row in rows for cell in row]
    if _are_text(set(cells)):
        return True
    are_whole = all(not isinstance(cell, str) and cell % 1 == 0 for cell in cells)
    are_pairs = len(tops) == 2 and len(cells) == 2 * len(rows)
    # A respondent seldom names one person twice, while ratings repeat within a row.
    return are_whole and not are_pairs and sum(len(set(row)) for row in rows) >= 0.9 * len(cells)


def _are_text(names: set[Any]) -> bool:
    """Whether most names are words rather than numbers."""
    return 2 * sum(isinstance(name, str) and not _NUMBER.fullmatch(name) for name in names) > len(names)
