"""Which columns of a sheet hold the edges, and names that a program has garbled."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np

from ...building.edge_tables import without_rows
from ...building.options import Declared, Options
from ...building.roles import Roles, resolve
from ...building.tables import Table
from ...core.errors import FileFormatError
from ..text.cells import Cells, all_numbers, as_cells, as_text
from ..text.headers import ROW_NUMBERS, is_default_header
from ..text.lines import SAMPLE, Row
from ..text.sheet import Sheet

_EXPONENT = re.compile(r"-?(\d(?:[.,]\d{1,30})?)([eE])\+(\d\d)")


def assign_columns(sheet: Sheet, options: Options, declared: Declared) -> tuple[Sheet, Table, Roles]:
    """Drop empty columns and row numbers, and settle which of the rest holds what.

    Positions in the options count all the columns of the file.
    """
    if not (width := len(sheet.columns)):
        table, options = without_rows(options)
        sheet = replace(sheet, columns=[np.zeros(0, dtype=np.int64)] * len(table.names))
        return sheet, table, resolve(table, options, declared)
    header = sheet.header or [""] * width
    names = [heading or None for heading in ([""] * width if is_default_header(header) else header)]
    names[0] = names[0] and _unmarked(header[0])
    everything = Table(names, sheet.columns.__getitem__)

    def position(column: Any, option: str) -> int:
        return (
            0
            if isinstance(column, str) and _unmarked(column) == names[0]
            else everything.position(column, option)
        )

    asked = {
        role: [position(label, role) for label in (column if isinstance(column, list) else [column])]
        for role, column in options.columns().items()
    }
    chosen = {i for positions in asked.values() for i in positions}
    kept = sorted({*sheet.used(), *chosen})
    if len(ends := [i for i in kept if header[i].casefold() != "weight" or i in chosen]) < 2:
        cells = sheet.header or sheet.row(0)
        raise sheet.dialect.wrong_width(Row(sheet.start, [cells[i] for i in ends] or [""]), None)
    remarks = sheet.remarks
    while kept[0] not in chosen and _starts_with_row_numbers(sheet, kept):
        kept, remarks = kept[1:], (*sheet.remarks, "row numbers skipped")
    columns, names = [sheet.columns[i] for i in kept], [names[i] for i in kept]
    sheet = replace(sheet, header=None, columns=columns, remarks=remarks)
    moved: dict[str, Any] = {role: [kept.index(i) for i in positions] for role, positions in asked.items()}
    moved = {
        role: positions if isinstance(getattr(options, role), list) else positions[0]
        for role, positions in moved.items()
    }
    table = Table(names, columns.__getitem__, sheet.place, origin=kept)
    roles = resolve(table, replace(options, **moved), declared)
    for end in (roles.source, roles.target):
        columns[end] = exact_names(columns[end], sheet)
    _refuse_float_names(columns[roles.source], columns[roles.target], sheet)
    return sheet, table, roles


def _unmarked(heading: str) -> str:
    return heading.lstrip("#% ") or heading  # a comment mark is no part of a heading


def _starts_with_row_numbers(sheet: Sheet, kept: list[int]) -> bool:
    first, *others = [sheet.header[i] if sheet.header else "" for i in kept]
    others = [other for other in others if other.casefold() != "weight"]
    if len(others) < 2 or not all(others[:2]):
        return False
    # A column "id" numbers the rows if the next two share names with each other and none with it.
    ids, left, right = (set(as_text(sheet.columns[i][:SAMPLE])) for i in kept[:3])
    is_id = first.casefold() in ("id", "no", "no.") and ids.isdisjoint(left | right) and bool(left & right)
    return is_id or bool(ROW_NUMBERS.fullmatch(first))


def exact_names(column: Cells, sheet: Sheet) -> Cells:
    """R writes 100000 as 1e+05, which is exact. Excel writes a long id as 1.23457E+17, which is not."""
    if column.dtype.kind == "i" or not all_numbers(as_text(column[:SAMPLE])):
        return column
    names, exact = as_text(column).tolist(), {}
    for match in filter(None, map(_EXPONENT.fullmatch, dict.fromkeys(names))):
        number, power = Decimal(match[0].replace(",", ".")), int(match[3])
        digits = len(number.as_tuple().digits)
        # Spreadsheets write an id of 12 digits or more with an E. Other programs write e, and keep more.
        if digits <= power and (power >= 11 if match[2] == "E" else digits >= 6 or power >= 15):
            raise FileFormatError(
                f"The name {match[0]} in {sheet.place(names.index(match[0]))} has been rounded, so nodes may "
                "have merged. Use the original file, or import its columns into the spreadsheet as text."
            )
        if match[2] == "e" and number == int(number):
            exact[match[0]] = str(int(number))
    return as_cells(list(map(exact.get, names, names)), {}) if exact else column


def _refuse_float_names(source: Cells, target: Cells, sheet: Sheet) -> None:
    """pandas writes 7 as 7.0 in a column that once had a gap, which would make two nodes of each."""
    integers, others = (source, target) if source.dtype.kind == "i" else (target, source)
    floats = as_text(others[:SAMPLE])
    if integers.dtype.kind == "i" and len(floats) > 2 and all(text.endswith(".0") for text in floats):
        twins = np.isin([text[:-2] for text in floats], np.unique(integers).astype(str))
        if twins[row := int(twins.argmax())]:
            raise FileFormatError(
                f"The name {floats[row]} in {sheet.place(row)} is written {floats[row][:-2]} in the other "
                "column, and would be another node. Save both columns as integers."
            )
