"""A file with a row for each node, to go with a list of edges."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...core.build.attributes import NAME_COLUMNS
from ...core.build.columns import Columns
from ...core.errors import FileFormatError
from ...core.nodes import first_missing, number_names, object_array
from ...core.types import Array
from ..source import Source, read_text, source_name
from .declarations import read_preamble
from .dialect import find_dialect
from .headers import Top
from .lines import BLANKS
from .sheet import Sheet, read_sheet
from .values import Cells, as_attribute, as_text, is_number


@dataclass(frozen=True)
class NodeTable:
    """A sheet, and which of its columns holds the names."""

    sheet: Sheet
    key: int

    @property
    def cells(self) -> Cells:
        """The names, not yet typed."""
        return self.sheet.columns[self.key]

    def columns(self, names: Array, decimal: str | None, sides: list[Hashable] | None) -> Columns:
        """The table for ``from_edges``. ``sides`` are the two columns of a bipartite edge list."""
        sheet = self.sheet
        self._check(names)
        headings: list[Any] = list(sheet.header or range(len(sheet.columns)))
        if sides is not None:
            if (side := headings[self.key]) not in sides or not sheet.header:
                raise FileFormatError(
                    f"The graph is bipartite, so the names in {sheet.dialect.file} must be headed like the "
                    f"column of edges that they belong to: {sides[0]!r} or {sides[1]!r}."
                )
            names = object_array((side, name) for name in names.tolist())
        # The first column, if nameless, holds the row numbers that pandas and R write.
        others = [i for i in range(len(headings)) if i != self.key and not sheet.is_empty(i)]
        others = [i for i in others if i or headings[i] != ""]
        values = [
            as_attribute(sheet.columns[i], decimal, sheet.dialect.delimiter, sheet.place) for i in others
        ]
        return Columns([None, *(headings[i] or i for i in others)], [names, *values].__getitem__, key=0)

    def _check(self, names: Array) -> None:
        (codes,), distinct = number_names([names])
        if (row := first_missing(distinct, codes)) is not None:
            raise FileFormatError(f"There is no node name in {self.sheet.place(row)}. Fill it in.")
        if len(distinct) < len(names):
            first, second = np.flatnonzero(codes == np.bincount(codes).argmax())[:2]
            raise FileFormatError(
                f"The node {distinct[codes[first]]!r} is in line {self.sheet.lines[first]} and again in "
                f"{self.sheet.place(second)}. Keep one row for each node."
            )


def read_node_table(source: Source, encoding: str, ends: list[Cells]) -> NodeTable | None:
    """Read the table, or give None if it is empty. The names in the edges show which column has its own."""
    file = source_name(source)
    preamble = read_preamble(read_text(source, encoding), file)
    known = set().union(*map(_distinct, ends))

    def is_header(top: Top) -> bool:
        first = top.rows[0]
        name = next(filter(None, first.cells))
        if not first.cells[0] or any(own.casefold() in NAME_COLUMNS for own in first.cells):
            return not (first.cells[0] in known and first.cells[0].casefold() not in NAME_COLUMNS)
        return name not in known and not is_number(name)

    dialect = find_dialect(preamble.text, file, preamble.delimiter, None)
    if dialect.delimiter == BLANKS and [len(row.cells) for row in dialect.sample(preamble.text)[:1]] == [1]:
        dialect = replace(dialect, delimiter=",")  # one column, of names that may hold spaces
    sheet = read_sheet(preamble.text, dialect, is_header, min_width=1)
    if not len(sheet.lines):
        return None
    headings = [own.casefold() for own in sheet.header or []]
    candidates = [headings.index(name) for name in NAME_COLUMNS if name in headings]
    candidates += [i for i in range(len(sheet.columns)) if not sheet.is_empty(i)][
        : 1 + (headings[:1] == [""])
    ]
    matching = (i for i in candidates if not known.isdisjoint(_distinct(sheet.columns[i])))
    return NodeTable(sheet, next(matching, candidates[0]))


def _distinct(cells: Cells) -> set[str]:
    return set(as_text(cells if cells.dtype == object else np.unique(cells)))
