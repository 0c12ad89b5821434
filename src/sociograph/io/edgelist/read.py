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
from ...core.build.rows import side_tags
from ...core.errors import InputError
from ...core.graph import Graph
from ...core.types import Duplicates, NodeTable
from ..source import Source, read_text, source_name
from .columns import assign_columns
from .declarations import Preamble, both_ways, is_listed_both_ways, read_preamble, row_directions
from .dialect import find_dialect
from .dicts import with_dict_columns
from .headers import Top, commented_header, is_edge_header, is_odd_edge, names_ends
from .lines import Dialect
from .lookalikes import refuse_counts, refuse_lookalikes, refuse_unused_signs
from .nodetable import with_node_table
from .sheet import Sheet, read_sheet
from .values import as_names, as_numbers

_NO_WEIGHT = re.compile("time|date|year|type|label|^ts?$", re.IGNORECASE)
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
    node_data: "NodeTable | Source | None" = None,
    bipartite: bool | None = None,
    duplicates: Duplicates | None = None,
    signed: bool = False,
) -> Graph:
    """Read a graph from a text file with one edge a row.

    The layout is worked out from the file, and the graph's repr says what was inferred. Where the file is
    ambiguous, the error names the line and the option that settles it.

    Parameters
    ----------
    path : path or open file
        The file. It may be gzipped.
    delimiter : str, optional
        Any text. ``" "`` means any run of spaces and tabs.
    header : bool, optional
        Whether the first row, or a comment just above it, names the columns.
    encoding : str, default "utf-8-sig"
        The encoding of the text. It is never guessed.
    comments : str, optional
        The characters that start a comment line; ``""`` for none.
    decimal : {".", ","}, optional
        The decimal mark.
    skip_lines : int, default 0
        Lines to pass over at the top.
    directed : bool, optional
        By default as Gephi's Type column or a SNAP, KONECT or TNTP header says, and otherwise False.
    source, target : str or int, optional
        The columns of the ends, by name or by position in the file, from 0. Defaults as in ``from_edges``.
    weight : str, int or bool, optional
        The column of strengths: by default weight, or the third of three unnamed columns. False takes none.
    length, edge_type : str or int, optional
        A column of distances, in place of ``weight``, and a column that gives each edge a type.
    nodes : iterable, optional
        All nodes in the order wanted, with any that have no edges.
    node_data : table, mapping, path or open file, optional
        Attributes as in ``from_edges``, or a file with a row for each node.
    bipartite : bool, optional
        True keeps the two columns' names apart, as ``(column, name)``. By default as a KONECT header says.
    duplicates : {"sum", "min", "max", "mean", "count", "first", "last", "error"}, optional
        How repeated edges merge, as in ``from_edges``.
    signed : bool, default False
        Allow negative weights, for ties such as distrust.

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
        problem = "declares a dynamic network, whose rows add (+1) and remove (-1) edges"
        raise sheet.dialect.error(1, f"{problem}. Pass weight=False for every edge that ever existed.")
    elif _REPEATS_COUNT.match(preamble.konect_weights) and length is None and weight is not False:
        duplicates = duplicates or "sum"
    chosen["weight"] = usual_weight if (weight, length, edge_type) == (None, None, None) else weight
    type_column, arrows = (None if directed is False else row_directions(sheet)) or (None, None)
    bipartite = preamble.bipartite if bipartite is None else bipartite
    sheet, columns, roles = assign_columns(sheet, chosen, type_column, bipartite)
    if arrows is not None and arrows.any():
        sheet, directed = sheet if arrows.all() else both_ways(sheet, roles, ~arrows), True

    values = dict(enumerate(sheet.columns))
    if roles.value is not None:
        values[roles.value] = as_numbers(values[roles.value], decimal, sheet.dialect.delimiter, sheet.place)
    elif weight is None:
        refuse_unused_signs(sheet, columns, roles)
    if roles.edge_type is not None:
        (values[roles.edge_type],) = as_names([values[roles.edge_type]])
    columns = replace(columns, fetch=values.__getitem__, place=sheet.place)
    ends = [values[roles.source], values[roles.target]]
    table: Any = node_data
    if isinstance(table, str | os.PathLike) or hasattr(table, "read"):
        sides = side_tags(columns, roles) if bipartite else None
        ends, table = with_node_table(ends, table, encoding, decimal, sides)
    else:
        ends = as_names(ends)
    values[roles.source], values[roles.target] = ends
    if directed is None and preamble.is_snap:
        directed = not is_listed_both_ways(ends, None if roles.value is None else values[roles.value])
        remark = "direction from a comment" if directed else "called directed, but listed both ways"
        sheet = replace(sheet, remarks=(*sheet.remarks, remark))
    directed = preamble.directed if directed is None else directed
    roles = replace(roles, remarks=sheet.remarks + roles.remarks)
    return graph_from_columns(columns, roles, directed, nodes, table, bipartite, duplicates, signed)


def _check_options(delimiter: Any, comments: Any, decimal: Any, **flags: Any) -> None:
    if delimiter is not None and not (isinstance(delimiter, str) and re.fullmatch('[^"\r\n]+', delimiter)):
        raise InputError(f'delimiter must be text such as "," or " " (spaces and tabs), not {delimiter!r}.')
    if comments is not None and not isinstance(comments, str):
        raise InputError(f'comments must be the characters that start one, such as "#", not {comments!r}.')
    check_choice("decimal", decimal, (None, ".", ","))
    for name, flag in flags.items():
        if not isinstance(flag, bool | np.bool_ | None):  # to pandas, header=0 means header=True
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

    def is_header(top: Top) -> bool:
        first = top.rows[0]
        commented.extend(commented_header(top, is_named, bool(header)))
        if header or is_named(first.cells):
            return not commented
        if (verdict := is_edge_header(top)) is None and not commented and is_odd_edge(top):
            raise dialect.error(
                first.line,
                f"may be a header or an edge: {dialect.quote(first.cells)} shares no name with another row. "
                f"Pass header=True or header=False; or, if it is a title, skip_lines={first.line}.",
            )
        if (verdict and not names_ends(first.cells)) or (verdict is None and top.rows[1:] and not commented):
            remarks.append(f"line {first.line} taken as {'the header' if verdict else 'an edge'}")
        return bool(verdict)

    commented: list[str] = []
    remarks: list[str] = []
    text, delimiter = preamble.text, delimiter or preamble.delimiter
    dialect = find_dialect(text, file, delimiter, comments, lambda cells: bool(header) or is_named(cells))
    if preamble.konect_weights is not None and not header:
        return _konect_sheet(text, dialect, preamble.konect_weights)
    sheet = read_sheet(text, dialect, header is not False and is_header, min_width=2)
    sheet = replace(sheet, remarks=(*sheet.remarks, *remarks))
    if dialect.has_dicts and len(sheet.lines):
        return with_dict_columns(sheet), None
    if sheet.header is None and header is None:
        refuse_counts(sheet)
    if sheet.header or not commented:
        return sheet, None
    is_weight = len(commented) == 3 and names_ends(commented[:2]) and not _NO_WEIGHT.search(commented[2])
    return replace(sheet, header=commented), 2 if is_weight else None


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
