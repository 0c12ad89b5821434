"""Lists of edges in text files: CSV, TSV, SNAP, KONECT, NetworkX and TNTP."""

import os
import re
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from ..core.checks import check_choice, check_integer
from ..core.columns import Columns
from ..core.errors import FileFormatError, InputError
from ..core.graph import Graph
from ..core.nodes import number_names
from ..core.tables import Column, Roles, column_roles, graph_from_columns, side_tags
from ..core.types import Array, Duplicates
from .delimited.dialect import find_dialect
from .delimited.dicts import with_dict_columns
from .delimited.headers import is_default_header, is_edge_header, names_ends
from .delimited.lines import BLANKS
from .delimited.nodetable import read_node_table
from .delimited.preamble import Preamble, comment_above, read_preamble
from .delimited.sheet import Sheet, read_sheet
from .delimited.values import as_names, as_numbers, as_text, is_number
from .source import Source, read_text, source_name

_ROW_NUMBERS = re.compile(r"|#|index|Unnamed: 0(\.\d)?|\.\.\.1")  # headings, as pandas and R write them
_NO_STRENGTH = re.compile("time|date|year|sign|type|label|^ts?$", re.IGNORECASE)
_GEPHI_TYPES = {"directed": True, "undirected": False, "mutual": False}


def read_edgelist(
    path: Source,
    *,
    delimiter: str | None = None,
    header: bool | None = None,
    encoding: str = "utf-8-sig",
    comments: str | None = None,
    decimal: str | None = None,
    skip_lines: int = 0,
    directed: bool | None = None,
    source: Column = None,
    target: Column = None,
    weight: Column | bool = None,
    length: Column = None,
    edge_type: Column = None,
    nodes: Iterable[Hashable] | None = None,
    node_data: Any = None,
    bipartite: bool | None = None,
    duplicates: Duplicates | None = None,
) -> Graph:
    """Read a graph from a text file with one edge a row: a path or an open file, gzipped or not.

    The layout is worked out from the file; where it is ambiguous, the error names the line and the option
    that settles it. ``delimiter=" "`` means any run of spaces and tabs. ``header`` says whether the first
    row names the columns. ``comments`` lists the characters that start a comment line ("" for none).
    ``decimal`` is "." or ",". ``skip_lines`` passes over lines at the top.

    ``directed=None`` follows Gephi's Type column or a KONECT or TNTP header, and is otherwise undirected;
    ``bipartite=None`` follows a KONECT header. Names stay text unless every one is written as an integer.
    ``node_data`` may also be the path of a table with a row for each node. The other options are those of
    ``from_edges``.

    >>> import io, sociograph as sg
    >>> sg.read_edgelist(io.StringIO("From;To;Weight\\nAnn;Bo;0,5\\nBo;Cy;2")).edges()
    [('Ann', 'Bo', 0.5), ('Bo', 'Cy', 2.0)]
    """
    _check_options(delimiter, comments, decimal, header=header, directed=directed, bipartite=bipartite)
    file = source_name(path)
    preamble = read_preamble(read_text(path, encoding), file, check_integer("skip_lines", skip_lines))
    sheet, usual_weight = _edge_sheet(preamble, file, delimiter, header, comments)
    preamble = replace(preamble, text="")  # frees the text before the graph is built
    chosen = {"source": source, "target": target, "weight": weight, "length": length, "edge_type": edge_type}
    if weight is None and length is None and edge_type is None:
        chosen["weight"] = usual_weight
    type_column, arrows = (None if directed is False else _row_directions(sheet)) or (None, None)
    sheet, names, roles = _assign_columns(sheet, chosen, type_column)
    if arrows is not None and arrows.any():
        sheet, directed = sheet if arrows.all() else _both_ways(sheet, roles, ~arrows), True
    bipartite = preamble.bipartite if bipartite is None else bipartite

    values = _typed_values(sheet, roles, decimal)
    columns = Columns(names, values.__getitem__, sheet.place)
    ends = [sheet.columns[roles.source], sheet.columns[roles.target]]
    table = None
    if isinstance(node_data, str | os.PathLike) or hasattr(node_data, "read"):
        table, node_data = read_node_table(node_data, encoding, ends), None
    values[roles.source], values[roles.target], *listed = as_names([*ends, table.cells] if table else ends)
    if table:
        node_data = table.columns(listed[0], decimal, side_tags(columns, roles) if bipartite else None)
    directed = preamble.directed if directed is None else directed
    return graph_from_columns(columns, roles, directed, nodes, node_data, bipartite, duplicates)


def _check_options(delimiter: Any, comments: Any, decimal: Any, **flags: Any) -> None:
    if delimiter is not None and not (isinstance(delimiter, str) and re.fullmatch('[^"\r\n]+', delimiter)):
        raise InputError(f'delimiter must be text such as "," or " " (spaces and tabs), not {delimiter!r}.')
    if comments is not None and not isinstance(comments, str):
        raise InputError(f'comments must be the characters that start one, such as "#", not {comments!r}.')
    check_choice("decimal", decimal, (None, ".", ","))
    for name, flag in flags.items():
        # header=0 means to pandas what header=True means here.
        if flag is not None and not isinstance(flag, bool | np.bool_):
            raise InputError(f"{name} must be True, False or None, not {flag!r}.")


def _edge_sheet(
    preamble: Preamble, file: str, delimiter: str | None, header: bool | None, comments: str | None
) -> tuple[Sheet, Column | bool]:
    """The table with the best names for its columns, and the ``weight=`` that the file itself implies."""
    text = preamble.text
    dialect = find_dialect(text, file, delimiter or preamble.delimiter, comments)
    sheet = read_sheet(text, dialect, is_edge_header if header is None else bool(header), min_width=2)
    width = len(sheet.columns)
    if not len(sheet.lines):
        return sheet, None
    if dialect.has_dicts:
        return with_dict_columns(sheet), None
    if sheet.header is not None:
        _refuse_matrix(sheet)
        return sheet, None
    if preamble.konect_weights is not None and width in (3, 4):
        named = replace(sheet, header=["", "", "weight", "timestamp"][:width])
        return named, False if preamble.konect_weights == "unweighted" else None
    comment = comment_above(text, int(sheet.lines[0])).replace('"', "")
    for names in (dialect.split(comment), comment.replace(",", " ").split()):
        if header is None and len(names) == width and names_ends(names):
            is_weight = width == 3 and names_ends(names[:2]) and not _NO_STRENGTH.search(names[2])
            return replace(sheet, header=names), 2 if is_weight else None
    return sheet, None


def _refuse_matrix(sheet: Sheet) -> None:
    assert sheet.header is not None
    labels = sheet.header[1:]
    if len(labels) == len(sheet.lines) > 1 and labels == as_text(sheet.columns[0]).tolist():
        cells = [own for column in sheet.columns[1:] for own in as_text(column)]
        if all(is_number(own) for own in cells if own) and (len(labels) > 3 or not is_default_header(labels)):
            raise FileFormatError(
                f"{sheet.dialect.file} has the same names across the top and down the side, so it is a "
                "matrix and not a list of edges. Use from_adjacency(pandas.read_csv(path, index_col=0))."
            )


def _row_directions(sheet: Sheet) -> tuple[int, Array] | None:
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


def _both_ways(sheet: Sheet, roles: Roles, undirected: Array) -> Sheet:
    """The sheet with each undirected row repeated from target to source."""
    source, target = as_text(sheet.columns[roles.source]), as_text(sheet.columns[roles.target])
    rows = np.flatnonzero(undirected & (source != target))
    columns = [np.append(column, column[rows]) for column in sheet.columns]
    columns[roles.source], columns[roles.target] = (
        np.append(source, target[rows]),
        np.append(target, source[rows]),
    )
    return replace(sheet, columns=columns, lines=np.append(sheet.lines, sheet.lines[rows]))


def _assign_columns(
    sheet: Sheet, chosen: dict[str, Any], used: int | None
) -> tuple[Sheet, list[str | None], Roles]:
    """Drop empty columns, row numbers and a ``used`` one, and settle which of the rest holds what."""
    width = len(sheet.columns)
    if not width:
        nothing = np.zeros(0, dtype=np.int64)
        return replace(sheet, columns=[nothing] * 2), [None, None], Roles(0, 1, None, False, None, "")
    header = sheet.header or [""] * width
    nameless = is_default_header(header)
    names = [None if nameless else own or None for own in header]
    everything = Columns(names, sheet.columns.__getitem__)
    asked = {
        role: everything.position(column, role)
        for role, column in chosen.items()
        if column is not None and not isinstance(column, bool)
    }
    kept = [i for i in range(width) if i in asked.values() or not (i == used or sheet.is_empty(i))]
    while sheet.header and not sheet.dialect.has_dicts and _starts_with_row_numbers(header, kept, asked):
        del kept[0]
    chosen = chosen | {role: kept.index(position) for role, position in asked.items()}
    sheet = replace(sheet, header=None, columns=[sheet.columns[i] for i in kept])
    names = [names[i] for i in kept]
    if not asked and not any(names):
        _refuse_split_names(sheet)
    return sheet, names, column_roles(Columns(names, sheet.columns.__getitem__), **chosen)


def _starts_with_row_numbers(header: list[str], kept: list[int], asked: dict[str, int]) -> bool:
    others = [header[i] for i in kept[1:] if header[i].casefold() != "weight"]
    is_spare = kept[0] not in asked.values() and len(others) >= 2 and all(others[:2])
    return is_spare and _ROW_NUMBERS.fullmatch(header[kept[0]]) is not None


def _refuse_split_names(sheet: Sheet) -> None:
    """In "Ann Lee Bo Ray", the first two fields are hardly the edge."""
    if sheet.dialect.delimiter == BLANKS and len(sheet.columns) > 3:
        first = [as_text(column[:1])[0] for column in sheet.columns[:4]]
        if not any(own[:1].isdigit() or is_number(own) for own in first):
            raise sheet.dialect.error(
                int(sheet.lines[0]),
                f"has {len(sheet.columns)} fields parted by spaces: {sheet.dialect.quote(first)}. Put double "
                "quotes round names that hold spaces, or choose the columns with source= and target=.",
            )


def _typed_values(sheet: Sheet, roles: Roles, decimal: str | None) -> dict[int, Array]:
    """The weights and the edge types, by column."""
    values = {}
    if roles.value is not None:
        values[roles.value] = as_numbers(
            sheet.columns[roles.value], decimal, sheet.dialect.delimiter, sheet.place
        )
    if roles.edge_type is not None:
        (values[roles.edge_type],) = as_names([sheet.columns[roles.edge_type]])
    return values
