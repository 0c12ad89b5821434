"""Which columns of a sheet hold the edges, and whether it is a list of edges at all."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...core.columns import Columns
from ...core.errors import FileFormatError
from ...core.tables import Roles, column_roles
from .headers import ROW_NUMBERS, is_default_header
from .lines import BLANKS, SAMPLE
from .sheet import Sheet
from .values import all_numbers, as_text, is_number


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
        _refuse_matrix(sheet)
        _refuse_split_names(sheet)
    kept = [i for i in range(width) if i in asked.values() or not (i == used or sheet.is_empty(i))]
    while len(kept) > 2 and kept[0] not in asked.values() and _starts_with_row_numbers(sheet, kept):
        del kept[0]
    sheet = replace(sheet, header=None, columns=[sheet.columns[i] for i in kept])
    names = [names[i] for i in kept]
    chosen = chosen | {role: kept.index(position) for role, position in asked.items()}
    roles = column_roles(Columns(names, sheet.columns.__getitem__), **chosen)
    _refuse_float_names(sheet, roles)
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


def _refuse_matrix(sheet: Sheet) -> None:
    size = len(sheet.lines)
    if sheet.header is not None:
        labels = sheet.header[1:]
        is_square = len(labels) == size > 2 and labels == as_text(sheet.columns[0]).tolist()
        if not is_square or not all(all_numbers(filter(None, as_text(own))) for own in sheet.columns[1:]):
            return
        sign, loader = "the same names across the top and down the side", "pandas.read_csv(path, index_col=0)"
    else:
        diagonal = (as_text(column[i : i + 1])[0] for i, column in enumerate(sheet.columns))
        if not (len(sheet.columns) == size > 3 and all(not own.strip("0.e+") for own in diagonal)):
            return
        sign, loader = "as many rows as columns and zeros on the diagonal", "numpy.loadtxt(path)"
    raise FileFormatError(
        f"There are {sign} in {sheet.dialect.file}, as in a matrix. Use from_adjacency({loader}); "
        "or, if it is a list of edges, choose the columns with source= and target=."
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
