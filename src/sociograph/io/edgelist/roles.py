"""Which columns of a sheet hold the edges, and whether it is a list of edges at all."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from ...core.build.columns import Columns
from ...core.build.edge_tables import Roles, column_roles
from ...core.errors import FileFormatError
from .headers import ROW_NUMBERS, is_default_header, names_ends
from .lines import BLANKS, SAMPLE
from .sheet import Sheet
from .values import Cells, all_numbers, as_text, is_number

_LINK = re.compile("<?[-=\u2013\u2014]+>?|[<>\u2190\u2192\u2194]")
_OPEN_BRACKET = re.compile(r"[(\[{][^)\]}]*")
_ROUNDED = re.compile(r"[1-9]([.,]\d{1,5})?E\+(1[1-9]|[2-9]\d)")  # Excel's form for 12 digits or more
_CORNER = 10  # rows and columns of a square table that are looked at
_FEWEST_COUNTED = 5  # among fewer rows, an edge may look like their count by chance


def assign_columns(
    sheet: Sheet, chosen: dict[str, Any], used: int | None
) -> tuple[Sheet, list[str | None], Roles]:
    """Drop empty columns, row numbers and a ``used`` one, and settle which of the rest holds what.

    ``chosen`` has the options of ``column_roles``. Positions in it count all the columns of the file.
    """
    width = len(sheet.columns)
    if not width:
        nothing = np.zeros(0, dtype=np.int64)
        return replace(sheet, columns=[nothing] * 2), [None, None], Roles(0, 1, None, False, None, "")
    header = sheet.header or [""] * width
    names = [None] * width if is_default_header(header) else [own or None for own in header]
    everything = Columns(names, sheet.columns.__getitem__)
    asked = {
        role: everything.position(column, role)
        for role, column in chosen.items()
        if column is not None and not isinstance(column, bool)
    }
    if not asked:
        _refuse_node_table(sheet)
        _refuse_matrix(sheet)
        _refuse_notation(sheet)
        _refuse_split_names(sheet)
    kept = [i for i in range(width) if i in asked.values() or not (i == used or sheet.is_empty(i))]
    while len(kept) > 2 and kept[0] not in asked.values() and _starts_with_row_numbers(sheet, kept):
        del kept[0]
    sheet = replace(sheet, header=None, columns=[sheet.columns[i] for i in kept])
    names = [names[i] for i in kept]
    chosen = chosen | {role: kept.index(position) for role, position in asked.items()}
    roles = column_roles(Columns(names, sheet.columns.__getitem__), **chosen)
    _refuse_float_names(sheet, roles)
    _refuse_rounded_names(sheet, roles)
    return sheet, names, roles


def _starts_with_row_numbers(sheet: Sheet, kept: list[int]) -> bool:
    if sheet.header is None:
        return False
    first, *others = [sheet.header[i] for i in kept]
    others = [own for own in others if own.casefold() != "weight"]
    if len(others) < 2 or not all(others[:2]):
        return False
    if ROW_NUMBERS.fullmatch(first):
        return True
    # A column "id" numbers the rows if the next two share names with each other and none with it.
    ids, left, right = (set(as_text(sheet.columns[i][:SAMPLE])) for i in kept[:3])
    return first.casefold() in ("id", "no", "no.") and ids.isdisjoint(left | right) and bool(left & right)


def refuse_counts(sheet: Sheet) -> None:
    """Many files start with the numbers of nodes and edges, "n m" or "n n m", which looks like an edge."""
    n_edges, ends = len(sheet.lines) - 1, sheet.columns[:2]
    if n_edges < _FEWEST_COUNTED or any(column.dtype.kind != "i" for column in ends):
        return
    first = [as_text(column[:1])[0] for column in sheet.columns]
    if first not in ([first[0], str(n_edges)], [first[0], first[0], str(n_edges)]):
        return
    n_nodes, highest = int(first[0]), max(column[1:].max() for column in ends)
    if highest <= n_nodes and (len(first) == 3 or (highest < n_edges and n_nodes <= n_edges)):
        raise sheet.dialect.error(
            int(sheet.lines[0]),
            f"may be an edge, or count the nodes and edges below it: {sheet.dialect.quote(first)}. "
            f"Pass skip_lines={sheet.lines[0]} if it counts them, or header=False if it is an edge.",
        )


def _refuse_node_table(sheet: Sheet) -> None:
    header = [own.casefold() for own in sheet.header or []]
    if header[:2] in (["id", "label"], ["id", "name"]) and not names_ends(header):
        raise FileFormatError(
            f"The columns of {sheet.dialect.file} start with id and {header[1]}, as in a table of nodes. "
            "Read the file of edges, and pass this one as node_data=; "
            "or choose the columns with source= and target=."
        )


def _refuse_matrix(sheet: Sheet) -> None:
    if (sign := _sign_of_matrix(sheet)) is None:
        return
    if sheet.header is None:
        loader = "numpy.loadtxt(path)"
    elif len(sheet.columns) == len(sheet.lines) and all_numbers(as_text(sheet.columns[0][:SAMPLE])):
        loader = "pandas.read_csv(path).to_numpy()"
    else:
        loader = "pandas.read_csv(path, index_col=0)"
    raise FileFormatError(
        f"There are {sign} in {sheet.dialect.file}, as in a matrix. Use from_adjacency({loader}), or "
        "from_biadjacency if rows and columns are different things; or, if it is a list of edges, choose "
        "the columns with source= and target=."
    )


def _sign_of_matrix(sheet: Sheet) -> str | None:
    size, columns, header = len(sheet.lines), sheet.columns, sheet.header or []
    if len(header) - 1 == size > 2 and header[1:] == as_text(columns[0]).tolist():
        is_matrix = all(all_numbers(filter(None, as_text(own))) for own in columns[1:])
        return "the same names across the top and down the side" if is_matrix else None
    if len(columns) < 4 or size < 3 or names_ends(header) or "weight" in map(str.casefold, header):
        return None
    if len(columns) == size:
        if all(not as_text(own[i : i + 1])[0].strip("0.e+") for i, own in enumerate(columns)):
            return "as many rows as columns and zeros on the diagonal"
        corner = np.array([as_text(own[:_CORNER]) for own in columns[:_CORNER]])
        if (corner == corner.T).all() and all_numbers(corner.flat):
            return "the same numbers in each row as in its column"
    if all(map(_is_ticks, columns[1:])) and len(set(as_text(columns[1]))) > 1:
        return "only zeros and ones after the first column"
    return None


def _is_ticks(column: Cells) -> bool:
    ticks = {"", "0", "1", "0.0", "1.0"}
    return ticks.issuperset(as_text(column[:SAMPLE])) and ticks.issuperset(as_text(column))


def _refuse_notation(sheet: Sheet) -> None:
    """In "1 -> 2" and "(1, 2)", the arrow and the brackets would become names or parts of them."""
    if sheet.header is not None or not len(sheet.lines):
        return
    line, first = int(sheet.lines[0]), [as_text(column[:1])[0] for column in sheet.columns]
    if len(first) > 2 and all(map(_LINK.fullmatch, as_text(sheet.columns[1][:SAMPLE]))):
        raise sheet.dialect.error(
            line,
            f"has {first[1]!r} between the names: {sheet.dialect.quote(first)}. Pass source=0 and target=2"
            f"{', weight=3 if that field is the weight' * (len(first) > 3)}, and directed=True for arrows.",
        )
    is_closed = any(own.endswith((")", "]", "}")) for own in first[1:])
    if is_closed and all(map(_OPEN_BRACKET.fullmatch, as_text(sheet.columns[0][:SAMPLE]))):
        raise sheet.dialect.error(
            line,
            f"has brackets round several fields: {sheet.dialect.quote(first)}. Remove the brackets; "
            "or, if they belong to a name, put double quotes round it.",
        )


def _refuse_split_names(sheet: Sheet) -> None:
    """In "Ann Lee Bo Ray", the first two fields are hardly the edge."""
    if sheet.header is None and sheet.dialect.delimiter == BLANKS and len(sheet.columns) > 3:
        first = [as_text(column[:1])[0] for column in sheet.columns[:4]]
        if not any(own[:1].isdigit() or is_number(own) for own in first):
            raise sheet.dialect.error(
                int(sheet.lines[0]),
                f"has {len(sheet.columns)} fields parted by spaces: {sheet.dialect.quote(first)}. Put double "
                "quotes round names that hold spaces, or choose the columns with source= and target=.",
            )


def _refuse_float_names(sheet: Sheet, roles: Roles) -> None:
    """pandas writes 7 as 7.0 in a column that once had a gap, which would make two nodes of each."""
    integers, others = sorted(
        (sheet.columns[i] for i in (roles.source, roles.target)), key=lambda own: own.dtype.kind != "i"
    )
    if integers.dtype.kind != "i" or others.dtype.kind == "i" or len(others) < 3:
        return
    floats = as_text(others[:SAMPLE])
    if all(own.endswith(".0") for own in floats):
        twins = np.isin([own[:-2] for own in floats], np.unique(integers).astype(str))
        if twins.any():
            row = int(twins.argmax())
            raise FileFormatError(
                f"The name {floats[row]} in {sheet.place(row)} is written {floats[row][:-2]} in the other "
                "column, and would be another node. Save both columns as integers."
            )


def _refuse_rounded_names(sheet: Sheet, roles: Roles) -> None:
    """Excel saves a long id as 1.23457E+17, which merges the nodes whose ids start alike."""
    for column in (sheet.columns[roles.source], sheet.columns[roles.target]):
        if column.dtype.kind != "i" and all_numbers(as_text(column[:SAMPLE])):
            names = as_text(column).tolist()
            if name := next(filter(_ROUNDED.fullmatch, dict.fromkeys(names)), None):
                raise FileFormatError(
                    f"The name {name} in {sheet.place(names.index(name))} is a long number that a "
                    "spreadsheet has rounded, so different nodes may have merged. Use the original file, "
                    "or import its columns into the spreadsheet as text."
                )
