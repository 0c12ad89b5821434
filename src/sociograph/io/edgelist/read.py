"""Lists of edges in text files: CSV, TSV, SNAP, KONECT, NetworkX and TNTP."""

import os
import re
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from ...core.arguments.options import check_choice, check_integer
from ...core.build.columns import Column
from ...core.build.edge_tables import graph_from_columns
from ...core.build.roles import Roles
from ...core.build.rows import side_tags
from ...core.errors import FileFormatError, InputError
from ...core.graph import Graph
from ...core.types import Array, Duplicates
from ..source import Source, read_text, source_name
from .columns import assign_columns
from .declarations import Preamble, both_ways, is_listed_both_ways, read_preamble, row_directions
from .dialect import find_dialect
from .dicts import with_dict_columns
from .headers import Top, commented_header, is_edge_header, is_odd_edge, names_ends
from .lines import Dialect
from .lookalikes import refuse_counts, refuse_lookalikes
from .nodetable import read_node_table
from .sheet import Sheet, read_sheet
from .values import as_names, as_numbers

_NO_STRENGTH = re.compile("time|date|year|sign|type|label|^ts?$", re.IGNORECASE)
_REPEATS_COUNT = re.compile("positive|multi")  # KONECT's kinds with several edges between two nodes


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

    The layout is worked out from the file, and the graph's repr says what was inferred. Where the file is
    ambiguous, the error names the line and the option that settles it.

    Parameters
    ----------
    path : path or open file
    delimiter : str, optional
        Any text. ``" "`` means any run of spaces and tabs.
    header : bool, optional
        Whether the first row, or a comment just above it, names the columns.
    encoding : str, default "utf-8-sig"
    comments : str, optional
        The characters that start a comment line; ``""`` for none.
    decimal : {".", ","}, optional
    skip_lines : int, default 0
        Lines to pass over at the top.
    directed : bool, optional
        By default as Gephi's Type column or a SNAP, KONECT or TNTP header says, and otherwise False.
    bipartite : bool, optional
        As in ``from_edges``. By default as a KONECT header says.
    node_data : optional
        As in ``from_edges``, or the path of a table with a row for each node.
    source, target, weight, length, edge_type, nodes, duplicates : optional
        As in ``from_edges``. Positions count all the columns of the file, from 0.

    Returns
    -------
    Graph
        Its names are text, unless every one is written as an integer.

    Examples
    --------
    >>> import io, sociograph as sg
    >>> sg.read_edgelist(io.StringIO("From;To;Weight\\nAnn;Bo;0,5\\nBo;Cy;2")).edges()
    [('Ann', 'Bo', 0.5), ('Bo', 'Cy', 2.0)]
    """
    _check_options(delimiter, comments, decimal, header=header, directed=directed, bipartite=bipartite)
    file = source_name(path)
    preamble = read_preamble(read_text(path, encoding), file, check_integer("skip_lines", skip_lines))
    chosen = {"source": source, "target": target, "weight": weight, "length": length, "edge_type": edge_type}
    headings = {_bare(own) for own in chosen.values() if isinstance(own, str)}
    sheet, usual_weight = _edge_sheet(preamble, file, delimiter, comments, header, headings)
    preamble = replace(preamble, text="")  # frees the text before the graph is built
    if preamble.konect_weights is None:
        refuse_lookalikes(sheet, chosen, encoding)
    elif preamble.konect_weights == "dynamic" and weight is None:
        raise FileFormatError(
            f"Line 1 of {file} declares a dynamic network, whose rows add (+1) and remove (-1) edges. "
            "Pass weight=False for every edge that ever existed."
        )
    elif _REPEATS_COUNT.match(preamble.konect_weights) and length is None and weight is not False:
        duplicates = duplicates or "sum"
    if weight is None and length is None and edge_type is None:
        chosen["weight"] = usual_weight
    type_column, arrows = (None if directed is False else row_directions(sheet)) or (None, None)
    bipartite = preamble.bipartite if bipartite is None else bipartite
    sheet, columns, roles = assign_columns(sheet, chosen, type_column, bipartite)
    if arrows is not None and arrows.any():
        sheet, directed = sheet if arrows.all() else both_ways(sheet, roles, ~arrows), True

    values = _typed_values(sheet, roles, decimal)
    columns = replace(columns, fetch=lambda i: values.get(i, sheet.columns[i]), place=sheet.place)
    ends = [sheet.columns[roles.source], sheet.columns[roles.target]]
    table = None
    if isinstance(node_data, str | os.PathLike) or hasattr(node_data, "read"):
        table, node_data = read_node_table(node_data, encoding, ends), None
    values[roles.source], values[roles.target], *listed = as_names([*ends, table.cells] if table else ends)
    if table:
        node_data = table.columns(listed[0], decimal, side_tags(columns, roles) if bipartite else None)
    remarks = sheet.remarks
    if directed is None and preamble.is_snap:
        directed = not is_listed_both_ways(
            values[roles.source], values[roles.target], values.get(roles.value)
        )
        remarks += ("direction from a comment" if directed else "called directed, but listed both ways",)
    directed = preamble.directed if directed is None else directed
    roles = replace(roles, remarks=remarks + roles.remarks)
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

    def is_named(cells: list[str]) -> bool:
        return bool(headings) and headings <= set(map(_bare, cells))

    def is_wanted(cells: list[str]) -> bool:
        return is_named(cells) or names_ends(cells)

    def is_header(top: Top) -> bool:
        first = top.rows[0]
        commented.extend(commented_header(top, is_wanted, bool(header)) or ())
        if header or is_named(first.cells):
            return not commented
        verdict = is_edge_header(top)
        if verdict is None and not commented and is_odd_edge(top):
            raise dialect.error(
                first.line,
                f"may be a header or an edge: {dialect.quote(first.cells)} shares no name with another row. "
                f"Pass header=True or header=False; or, if it is a title, skip_lines={first.line}.",
            )
        if (verdict and not names_ends(first.cells)) or (verdict is None and top.rows[1:] and not commented):
            remarks.append(f"line {first.line} taken as {'the header' if verdict else 'an edge'}")
        return bool(verdict)

    text = preamble.text
    commented: list[str] = []
    remarks: list[str] = []
    delimiter = delimiter or preamble.delimiter
    dialect = find_dialect(text, file, delimiter, comments, lambda cells: bool(header) or is_wanted(cells))
    if preamble.konect_weights is not None and not header:
        return _konect_sheet(text, dialect, preamble.konect_weights)
    sheet = read_sheet(text, dialect, header is not False and is_header, min_width=2)
    sheet = replace(sheet, remarks=(*sheet.remarks, *remarks))
    if dialect.has_dicts and len(sheet.lines):
        return with_dict_columns(sheet), None
    if sheet.header is None and header is None:
        refuse_counts(sheet)
    if sheet.header is None and commented:
        is_weight = (
            len(commented) == 3 and names_ends(commented[:2]) and not _NO_STRENGTH.search(commented[2])
        )
        return replace(sheet, header=commented), 2 if is_weight else None
    return sheet, None


def _konect_sheet(text: str, dialect: Dialect, kind: str) -> tuple[Sheet, Column | bool]:
    """KONECT's rows are a source, a target, a weight that is 1 if left out, and perhaps a time."""
    widest = max((len(row.cells) for row in dialect.sample(text)), default=0)
    sheet = read_sheet(text, replace(dialect, konect_width=3 + (widest > 3)), False, min_width=2)
    if len(sheet.columns) not in (3, 4):
        return sheet, None
    sheet = replace(sheet, header=["", "", "weight", "timestamp"][: len(sheet.columns)])
    if widest == 2 and not _REPEATS_COUNT.match(kind) and np.all(sheet.columns[2] == 1):
        return replace(sheet, header=None, columns=sheet.columns[:2]), None
    return sheet, False if kind == "unweighted" else None


def _bare(heading: str) -> str:
    return heading.lstrip("#%").strip().casefold()


def _typed_values(sheet: Sheet, roles: Roles, decimal: str | None) -> dict[int | None, Array]:
    """The weights and the edge types, by column."""
    values: dict[int | None, Array] = {}
    if roles.value is not None:
        values[roles.value] = as_numbers(
            sheet.columns[roles.value], decimal, sheet.dialect.delimiter, sheet.place
        )
    if roles.edge_type is not None:
        (values[roles.edge_type],) = as_names([sheet.columns[roles.edge_type]])
    return values
