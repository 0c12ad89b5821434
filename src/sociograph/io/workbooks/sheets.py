"""Which sheet of a workbook holds the network, and which its nodes."""

import re
from dataclasses import dataclass
from typing import Any

from ...building.headings import NODE_NAMES
from ...building.surveys.recognition import heading_series
from ...core.errors import FileFormatError, InputError
from ..text.headers import TITLE_ROWS, names_ends
from ..values import brief
from .excel import Worksheet

_OF_NODES = re.compile(r"\b(node|vertex|vertice|attribute|actor|people|person)s?(list)?\b", re.I)
_OF_EDGES = re.compile(r"\b(edge|link|tie|arc|matrix|adjacency)s?(list)?\b", re.I)


@dataclass(frozen=True)
class _Table:
    """A sheet from its first full row on, without empty rows and columns."""

    sheet: Worksheet
    head: list[str]
    body: list[list[str]]

    @classmethod
    def of(cls, sheet: Worksheet) -> "_Table":
        rows = [row for row in sheet.top if row]
        counts = [sum(map(bool, row)) for row in rows[:TITLE_ROWS]]
        least = max(min(2, max(counts, default=0)), max(counts, default=0) - 1)
        rows = rows[next((i for i, count in enumerate(counts) if count >= least), 0) :] or [[]]
        margin = min(next((i for i, cell in enumerate(row) if cell), 0) for row in rows)
        return cls(sheet, rows[0][margin:], [row[margin:] for row in rows[1:]])

    def column(self, position: int) -> list[str]:
        return [row[position] for row in self.body if position < len(row) and row[position]]

    def is_titled(self, pattern: re.Pattern[str]) -> bool:
        return pattern.search(self.sheet.title.replace("_", " ")) is not None

    def is_network(self) -> bool:
        """Whether its title or headings say so: as edges, survey rows, or a matrix."""
        first = set(self.column(0))
        is_matrix = len(self.head) > 2 and (not self.head[0] or set(self.head[1:]) <= first)
        is_survey = any(first & set(self.column(run[0])) for run in heading_series(self.head).values())
        is_shaped = is_survey or (is_matrix and not self.is_titled(_OF_NODES))
        return self.is_titled(_OF_EDGES) or names_ends(self.head) or is_shaped

    def is_node_table(self) -> bool:
        is_headed = bool(self.head) and self.head[0].casefold() in NODE_NAMES and self.is_keyed()
        return not self.is_network() and (
            self.is_titled(_OF_NODES) or (is_headed and not self.links(set(self.column(0))))
        )

    def is_keyed(self) -> bool:
        return len(set(self.column(0))) == len(self.body)

    def shares(self, position: int, names: set[str]) -> bool:
        """Whether a column holds mostly these names."""
        cells = set(self.column(position))
        return 2 * len(cells & names) > len(cells)

    def links(self, names: set[str]) -> bool:
        """Whether its first two columns hold such names. Small numbers, such as ages, meet ids by chance."""
        is_text = not all(map(str.isdecimal, self.column(1)))
        return self.shares(0, names) and self.shares(1, names) and (is_text or not self.is_keyed())


def choose_sheets(
    sheets: list[Worksheet], wanted: str | int | None, node_data: Any
) -> tuple[Worksheet, Any, tuple[str, ...]]:
    """The sheet of the network; ``node_data``, which may have become a sheet; and remarks for the repr."""
    by_title = {sheet.title: sheet for sheet in sheets}
    of_nodes = by_title.get(node_data) if isinstance(node_data, str) else None
    tables = [
        _Table.of(sheet)
        for sheet in sheets
        if any(sheet.top) and not sheet.is_hidden and sheet is not of_nodes
    ]
    main = _main_table(tables, sheets) if wanted is None else _Table.of(find_sheet(sheets, wanted))
    others = [table for table in tables if table.sheet is not main.sheet]
    names = {cell for row in main.sheet.rows for cell in row}
    if wanted is None and (
        rivals := [other for other in others if not other.is_node_table() and other.links(names)]
    ):
        raise _which(sheets, [main, *rivals])
    if node_data is None:
        found = [
            other.sheet
            for other in others
            if (
                other.is_node_table()
                and (other.is_titled(_OF_NODES) or not names.isdisjoint(other.column(0)))
            )
            or (
                other.is_keyed()
                and other.shares(0, names)
                and not other.is_network()
                and not other.links(names)
            )
        ]
        if len(found) > 1:
            raise InputError(
                f"{main.sheet.file} has several sheets of nodes. Pass node_data= with one of "
                f"{brief([candidate.title for candidate in found])}, or node_data=False."
            )
        of_nodes = found[0] if found else None
    remarks = [f"from sheet {main.sheet.title!r}"] if len(sheets) > 1 else []
    remarks += [f"nodes from sheet {of_nodes.title!r}"] if of_nodes else []
    unread = [
        sheet.title
        for sheet in sheets
        if any(sheet.top) and sheet is not main.sheet and sheet is not of_nodes
    ]
    remarks += [f"sheets not read: {brief(unread)}"] if unread else []
    return (
        main.sheet,
        of_nodes.as_text() if of_nodes else None if node_data is False else node_data,
        tuple(remarks),
    )


def node_sheet(sheets: list[Worksheet]) -> Worksheet:
    """The table of nodes in a workbook that was given as ``node_data``."""
    tables = [_Table.of(sheet) for sheet in sheets if any(sheet.top) and not sheet.is_hidden]
    found = tables if len(tables) == 1 else [table for table in tables if table.is_node_table()]
    if len(found) != 1:
        raise InputError(
            f"Which sheet of {sheets[0].file} lists the nodes? Call that one, and no other, Nodes."
        )
    return found[0].sheet


def find_sheet(sheets: list[Worksheet], wanted: str | int) -> Worksheet:
    """A sheet by its title, in any letter case, or by its position."""
    titles = [sheet.title.strip().casefold() for sheet in sheets]
    if isinstance(wanted, str) and wanted.strip().casefold() in titles:
        return sheets[titles.index(wanted.strip().casefold())]
    if type(wanted) is int and -len(sheets) <= wanted < len(sheets):
        return sheets[wanted]
    raise InputError(f"sheet={wanted!r} is not in the workbook. It has {[sheet.title for sheet in sheets]}.")


def _main_table(tables: list[_Table], sheets: list[Worksheet]) -> _Table:
    """The only sheet that says it is a network, or else the only table that is not one of nodes."""
    others = [table for table in tables if len(table.head) > 1 and not table.is_node_table()]
    found = [table for table in tables if table.is_network()] or others or tables
    if not found:
        raise FileFormatError("The workbook has no visible sheet with cells. For a hidden one, pass sheet=.")
    if len(found) > 1:
        raise _which(sheets, found)
    return found[0]


def _which(sheets: list[Worksheet], found: list[_Table]) -> InputError:
    options = " or ".join(f"sheet={candidate.sheet.title!r}" for candidate in found[:20])
    return InputError(f"Several sheets of {sheets[0].file} could hold the network. Pass {options}.")
