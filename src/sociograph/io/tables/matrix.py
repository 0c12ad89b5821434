"""Matrices in text files and sheets, with labels across the top and down the side."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from ...building.headings import NODE_NAMES
from ...building.matrices.arrays import from_adjacency, from_biadjacency
from ...building.matrices.labelled import are_named_by_r
from ...building.node_tables import keyed_lists, node_table
from ...core.display import counted
from ...core.errors import FileFormatError, InputError
from ...core.graph import Graph
from ...core.nodes import Nodes, name_array, number_names, object_array
from ...core.types import Array
from ..common.assemble import reassemble
from ..source import Text, naming, read_text, source_name
from ..text.cells import MISSING, all_numbers, as_cells, as_numbers, as_text, is_number
from ..text.headers import is_default_header, names_ends
from ..text.lines import SAMPLE
from ..text.sheet import Sheet
from ..values import brief
from .matrix_layout import MARKS, matrix_layout
from .node_table import named_ends
from .options import FileOptions

_TOTAL = re.compile(r"(grand |row |column )?(totals?|sum)|all", re.I)


def is_labelled_matrix(sheet: Sheet, options: FileOptions) -> bool:
    """Whether the labels, or the labels and the cells, leave no doubt. A bare grid needs ``matrix=True``."""
    header = [heading.casefold() for heading in sheet.header or []]
    is_chosen = any(column != "weight" for column in options.columns().values())
    if is_chosen or not header or names_ends(header) or "weight" in header or not len(sheet.lines):
        return False
    if _mirrored_column(sheet) is not None:
        return True
    first, *others = sheet.used()
    side = as_text(sheet.columns[first])
    if (layout := matrix_layout(sheet)) is None:
        return len(others) > 1 and not any(map(is_number, side[:SAMPLE])) and _is_flawed_matrix(sheet)
    if not layout.has_labels:
        return layout.is_one_mode and not is_default_header(header) and len(others) > 2 and any(side)
    is_binary = all(set(as_text(sheet.columns[i])) <= {"0", "1", ""} for i in others)
    return layout.is_mirrored or not header[first] or is_binary or not all_numbers(side)


def _mirrored_column(sheet: Sheet) -> int | None:
    """The column whose cells are the headings of all the others."""
    used, header = sheet.used(), sheet.header or []
    for i in used if header and 2 < len(sheet.lines) == len(used) - 1 else ():
        column = sheet.columns[i]
        if i == used[0] or (column.dtype == object and not all_numbers(column)):
            top = {header[j].casefold() for j in used if j != i}
            if top == {cell.casefold() for cell in as_text(column)}:
                return i
    return None


def _is_flawed_matrix(sheet: Sheet) -> bool:
    """Whether it is a matrix but for a typing error or a column of notes, which must not make it a list."""
    assert sheet.header is not None
    first, *others = sheet.used()[:SAMPLE]
    cleaned = {first: as_text(sheet.columns[first][:SAMPLE])}
    for i in others:
        cells = as_text(sheet.columns[i][:SAMPLE])
        is_value = np.array([is_number(cell) or cell.casefold() in MARKS for cell in cells])
        if is_value.mean() > 0.6:  # mostly values, so the rest are flaws and not names
            cleaned[i] = np.where(is_value, cells, "0")
    if others[0] not in cleaned or len(cleaned) < 3:
        return False
    header, lines = [sheet.header[i] for i in cleaned], sheet.lines[:SAMPLE]
    cleaned_sheet = replace(sheet, header=header, columns=list(cleaned.values()), lines=lines)
    return not header[0] or matrix_layout(cleaned_sheet) is not None


def read_matrix(sheet: Sheet, options: FileOptions) -> Graph:
    """The graph: one-mode if rows and columns have the same labels, and otherwise two-mode."""
    if options.source is not None or options.target is not None:
        raise InputError(f"source= and target= do not apply to {sheet.dialect.file}, a matrix.")
    if not len(sheet.lines):
        raise FileFormatError(f"{sheet.dialect.file} has no rows, so it is no matrix.")
    if options.header is None and not options.bipartite:
        sheet = _with_ids_on_top(sheet)
    used, height = sheet.used(), len(sheet.lines)
    if (mirrored := _mirrored_column(sheet)) is not None:
        used.sort(key=lambda i: i != mirrored)
    layout, side = matrix_layout(sheet), as_text(sheet.columns[used[0]]).tolist()
    is_named = not all_numbers({label for label in side if label.casefold() not in MARKS})
    has_labels = layout.has_labels if layout else is_named or (bool(sheet.header) and len(used) != height)
    is_headed = bool(sheet.header) and (sheet.header or [""])[used[0]].casefold() in NODE_NAMES
    has_labels = has_labels or is_headed or mirrored is not None
    cells = used[has_labels:]
    top = [sheet.header[i] for i in cells] if sheet.header else []
    is_bare = not has_labels and len(cells) == height and (not top or is_default_header(top))
    if not has_labels:
        side = top if len(top) == height else list(map(str, range(height)))
    top = top or (side if len(cells) == height else list(map(str, range(len(cells)))))
    _check_labels(sheet, side, top)
    spelling = {label.casefold(): label for label in side}
    if len(spelling) == len(side) and sorted(spelling) == sorted(label.casefold() for label in top):
        top = [spelling[label.casefold()] for label in top]
    if not options.bipartite and are_named_by_r(side, top):
        top = side
    is_two_mode = _is_two_mode(sheet, side, top, options.bipartite)
    values, n_missing = _values(sheet, cells, side, top, options.decimal)

    if options.has_node_file():  # it may be read twice
        options = replace(
            options,
            node_data=Text(
                source_name(options.node_data), text := read_text(options.node_data, options.encoding)
            ),
        )
    given = _given_names(options, height) if is_bare and not is_two_mode else None
    if options.has_node_file():
        options.node_data.text = text
    labels = [as_cells(labels if given is None else list(map(str, given)), {}) for labels in (side, top)]
    (rows, columns), node_data = named_ends(labels, options, None)
    if given is not None and not options.has_node_file():
        rows = columns = name_array(given)
    if is_two_mode and not options.has_node_file():  # each side's names are typed by themselves
        (rows,), (columns,) = (named_ends([label], options, None)[0] for label in labels)
    with naming(sheet.dialect.file):
        if is_two_mode:
            graph = from_biadjacency(values, rows=rows, columns=columns, signed=True)
        else:
            graph = _one_mode(values, rows.tolist(), columns.tolist())
        kind = f"{height:,} x {len(cells):,} {'two-mode ' if is_two_mode else ''}matrix"
        remarks = [f"read as a {kind}", *(remark for remark in sheet.remarks if "header" not in remark)]
        if (
            graph.directed
            and options.directed is None
            and not (sparse.tril(graph.adjacency, -1).nnz and sparse.triu(graph.adjacency, 1).nnz)
        ):
            remarks.append("one half is empty (for undirected ties, pass directed=False)")
        if n_missing:
            remarks.append(f"{counted(n_missing, 'missing cell')} taken as no edge")
        return reassemble(graph, replace(options, node_data=node_data), lines=sheet.lines, remarks=remarks)


def _check_labels(sheet: Sheet, side: list[str], top: list[str]) -> None:
    for what, labels in (("row", side), ("column", top)):
        seen: set[str] = set()
        for i, label in enumerate(labels):
            line = sheet.lines[i] if what == "row" else sheet.start
            if not label or label in seen:
                problem = f"repeats the {what} label {brief(label)}" if label else f"lacks a {what} label"
                raise sheet.dialect.error(line, f"{problem}. Give each {what} of the matrix its own.")
            seen.add(label)
        if _TOTAL.fullmatch(labels[-1]):
            raise sheet.dialect.error(
                line,
                f"has a last {what} called {labels[-1]!r}. Remove it if it adds up the others, or rename it.",
            )


def _is_two_mode(sheet: Sheet, side: list[str], top: list[str], bipartite: bool | None) -> bool:
    """Labels that are partly the same may be a typing error, or people who did not answer."""
    if bipartite is not None or set(side) == set(top):
        return bool(bipartite)
    shared = {label.casefold() for label in side} & {label.casefold() for label in top}
    if 2 * len(shared) < min(len(side), len(top)) or (len(side) != len(top) and all_numbers([*side, *top])):
        return True
    raise sheet.dialect.error(
        sheet.start,
        f"starts a matrix whose rows and columns share labels, but {brief(min(set(side) ^ set(top)))} "
        "is on one side only. Correct it; or pass bipartite=False if both are one kind of node, or "
        "bipartite=True if not.",
    )


def _values(
    sheet: Sheet, cells: list[int], side: list[str], top: list[str], decimal: str | None
) -> tuple[Array, int]:
    """A blank is no edge, and an x is 1; but an x that only crosses out the diagonal is a blank.

    Also gives the number of cells off the diagonal that say that their value is missing.
    """
    columns = [sheet.columns[i] for i in cells]
    if all(column.dtype.kind == "i" for column in columns):
        return np.stack(columns, axis=1), 0
    (codes,), texts = number_names([np.stack(list(map(as_text, columns)), axis=1).ravel()])
    codes = codes.reshape(len(side), len(top))

    def place(code: int) -> str:
        row, column = np.argwhere(codes == code)[0].tolist()
        return f"{sheet.place(row)}, column {brief(top[column])}"

    spelled = object_array(
        f"{MARKS[text.casefold()]:g}" if text.casefold() in MARKS else text for text in texts
    )
    numbers = as_numbers(spelled, decimal, sheet.dialect.delimiter, place)
    for code in (
        code for code, number in enumerate(numbers) if isinstance(number, str) or not np.isfinite(number)
    ):
        raise FileFormatError(
            f"The cell in {place(code)} is {brief(texts[code])}, not a number. "
            "Correct it; or, if this is a list of edges, choose the columns with source= and target=."
        )
    values = numbers.astype(np.float64)[codes]
    crossed = np.array([text.casefold() == "x" for text in texts])[codes]
    if all(side[row] == top[column] for row, column in zip(*crossed.nonzero(), strict=True)):
        values[crossed] = 0
    is_missing = np.array([text.casefold() in MISSING - {"", "-"} for text in texts])[codes]
    return values, sum(side[row] != top[column] for row, column in zip(*is_missing.nonzero(), strict=True))


def _one_mode(values: Array, rows: list[Any], columns: list[Any]) -> Graph:
    """The graph of all labels, matched by name. The rows come first, in their order."""
    position = {name: i for i, name in enumerate(dict.fromkeys([*rows, *columns]))}
    row, column = values.nonzero()
    entries = values[row, column], (row, np.array([position[name] for name in columns])[column])
    matrix = sparse.coo_array(entries, shape=(len(position), len(position)))
    return from_adjacency(matrix, nodes=list(position), signed=True)


def _with_ids_on_top(sheet: Sheet) -> Sheet:
    """A first row of distinct numbers above a square is its header, though nothing in the cells shows it."""
    if sheet.header is not None or len(sheet.lines) != len(used := sheet.used()) + 1:
        return sheet
    top = sheet.row(0)
    ids, below = {top[i] for i in used}, {cell for i in used for cell in as_text(sheet.columns[i][1:SAMPLE])}
    is_counting = [top[i] for i in used] in ([str(i + first) for i in range(len(used))] for first in (0, 1))
    if (
        len(ids) < len(used)
        or not all(map(str.isdecimal, ids))
        or not (is_counting or 2 * len(ids & below) < len(ids))
    ):
        return sheet
    return replace(sheet, header=top, columns=[column[1:] for column in sheet.columns], lines=sheet.lines[1:])


def _given_names(options: FileOptions, n: int) -> list[Any] | None:
    """The names of the rows of a matrix without labels: ``nodes``, or those of a node table with n rows."""
    if options.nodes is not None:
        if len(names := Nodes.of(options.nodes)) != n:
            raise InputError(f"nodes has {len(names):,} names, but the matrix needs {n:,}.")
        return list(names)
    _, given = named_ends([np.arange(n)], options, None)
    listed, _ = node_table(keyed_lists(given, Nodes.range(n)), Nodes.range(n))
    if listed is None or (Nodes.range(n).find_all(listed.nodes) >= 0).all():
        return None
    if len(listed.nodes) != n:
        raise InputError(
            f"The matrix has {n:,} rows without labels, and the node table has {len(listed.nodes):,} rows, "
            "so nothing tells which is which. List the names of the matrix's rows in nodes=."
        )
    return list(listed.nodes)
