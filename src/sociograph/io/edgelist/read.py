"""Lists of edges in text files: CSV, TSV, SNAP, KONECT, NetworkX and TNTP."""

import os
import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from ...core.arguments.options import check_choice, check_integer
from ...core.build.columns import Columns
from ...core.build.edge_tables import Column, Roles, graph_from_columns, side_tags
from ...core.errors import InputError
from ...core.graph import Graph
from ...core.types import Array, Duplicates
from ..source import Source, read_text, source_name
from .dialect import find_dialect
from .dicts import with_dict_columns
from .gephi import both_ways, row_directions
from .headers import is_edge_header, names_ends
from .lines import Dialect, Row
from .nodetable import read_node_table
from .preamble import Preamble, comment_above, read_preamble
from .roles import assign_columns, refuse_counts
from .sheet import Sheet, read_sheet
from .values import as_names, as_numbers

_NO_STRENGTH = re.compile("time|date|year|sign|type|label|^ts?$", re.IGNORECASE)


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
    headings = {
        own.strip().casefold() for own in (source, target, weight, length, edge_type) if isinstance(own, str)
    }
    sheet, usual_weight = _edge_sheet(preamble, file, delimiter, comments, header, headings)
    preamble = replace(preamble, text="")  # frees the text before the graph is built
    chosen = {"source": source, "target": target, "weight": weight, "length": length, "edge_type": edge_type}
    if weight is None and length is None and edge_type is None:
        chosen["weight"] = usual_weight
    type_column, arrows = (None if directed is False else row_directions(sheet)) or (None, None)
    sheet, names, roles = assign_columns(sheet, chosen, type_column)
    if arrows is not None and arrows.any():
        sheet, directed = sheet if arrows.all() else both_ways(sheet, roles, ~arrows), True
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
    preamble: Preamble,
    file: str,
    delimiter: str | None,
    comments: str | None,
    header: bool | None,
    headings: set[str],
) -> tuple[Sheet, Column | bool]:
    """The table with the best names for its columns, and the ``weight=`` that the file itself implies.

    ``headings`` are the columns that the options name: a first row with those in it is a header.
    """

    def is_header(first: Row, body: list[Row], recurs: Callable[[str], bool], dialect: Dialect) -> bool:
        is_named = bool(headings) and headings <= {own.casefold() for own in first.cells}
        return is_named or is_edge_header(first, body, recurs, dialect)

    text = preamble.text
    dialect = find_dialect(text, file, delimiter or preamble.delimiter, comments)
    sheet = read_sheet(text, dialect, is_header if header is None else bool(header), min_width=2)
    width = len(sheet.columns)
    if not len(sheet.lines):
        return sheet, None
    if dialect.has_dicts:
        return with_dict_columns(sheet), None
    if sheet.header is not None:
        return sheet, None
    if header is None:
        refuse_counts(sheet)
    if preamble.konect_weights is not None and width in (3, 4):
        named = replace(sheet, header=["", "", "weight", "timestamp"][:width])
        return named, False if preamble.konect_weights == "unweighted" else None
    comment = comment_above(text, int(sheet.lines[0])).replace('"', "")
    for names in (dialect.split(comment), comment.replace(",", " ").split()):
        if header is None and len(names) == width and names_ends(names):
            is_weight = width == 3 and names_ends(names[:2]) and not _NO_STRENGTH.search(names[2])
            return replace(sheet, header=names), 2 if is_weight else None
    return sheet, None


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
