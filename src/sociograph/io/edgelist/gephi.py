"""The Type column in which Gephi gives the direction of each edge."""

from dataclasses import replace

import numpy as np

from ...core.build.edge_tables import Roles
from ...core.errors import FileFormatError
from ...core.nodes import number_names
from ...core.types import Array
from .sheet import Sheet
from .values import as_text

_GEPHI_TYPES = {"directed": True, "undirected": False, "mutual": False}


def row_directions(sheet: Sheet) -> tuple[int, Array] | None:
    """The position of Gephi's Type column, if there is one, and whether each row is directed."""
    headings = [own.casefold() for own in sheet.header or []]
    if "type" not in headings:
        return None
    position = headings.index("type")
    (codes,), types = number_names([as_text(sheet.columns[position])])
    meanings = [_GEPHI_TYPES.get(own.casefold()) for own in types]
    unknown = np.array([meaning is None for meaning in meanings], dtype=bool)[codes]
    if 2 * unknown.sum() > len(codes) or not len(codes):
        return None  # kinds of tie, not directions
    if unknown.any():
        row = int(unknown.argmax())
        raise FileFormatError(
            f"The Type in {sheet.place(row)} is {types[codes[row]]!r}, where other rows have Directed or "
            "Undirected. Correct it, or pass directed=False."
        )
    return position, np.array(meanings)[codes]


def both_ways(sheet: Sheet, roles: Roles, undirected: Array) -> Sheet:
    """The sheet with each undirected row repeated from target to source."""
    source, target = as_text(sheet.columns[roles.source]), as_text(sheet.columns[roles.target])
    rows = np.flatnonzero(undirected & (source != target))
    columns = [np.append(column, column[rows]) for column in sheet.columns]
    columns[roles.source], columns[roles.target] = (
        np.append(source, target[rows]),
        np.append(target, source[rows]),
    )
    return replace(sheet, columns=columns, lines=np.append(sheet.lines, sheet.lines[rows]))
