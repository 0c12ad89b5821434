"""The ``{'weight': 2}`` that NetworkX writes after each edge, as columns."""

import ast
import re
from dataclasses import replace
from typing import Any

import numpy as np

from ...core.errors import FileFormatError, LimitError
from ...core.nodes import number_names, object_array
from .sheet import Sheet
from .values import as_text

MAX_KEYS = 1_000
_ONE_NUMBER = re.compile(r"\{'(\w+)': ([\d.e+-]+)\}")


def with_dict_columns(sheet: Sheet) -> Sheet:
    """The sheet with a column for each key of its last column. An edge without a weight has 1."""
    if len(sheet.columns) != 3:
        raise FileFormatError(
            f"There are {len(sheet.columns) - 1} fields before the attributes in {sheet.place(0)}, not 2. "
            "If names hold spaces, write and read the file with a delimiter= that they do not hold."
        )
    (codes,), distinct = number_names([as_text(sheet.columns[2])])
    records = list(map(_parse, distinct))
    if None in records:
        row = int(np.array([record is None for record in records])[codes].argmax())
        raise FileFormatError(
            f"The attributes in {sheet.place(row)} are not a dict such as {{'weight': 2}}. Correct that line."
        )
    keys = sorted({key for record in records for key in record or ()})
    if len(keys) > MAX_KEYS:
        raise LimitError(f"The edges of {sheet.dialect.file} have more than {MAX_KEYS:,} kinds of attribute.")
    columns = sheet.columns[:2]
    for key in keys:
        default = "1" if key.casefold() == "weight" else ""
        columns.append(object_array((record or {}).get(key, default) for record in records)[codes])
    return replace(sheet, header=["", "", *keys], columns=columns)


def _parse(text: str) -> dict[str, str] | None:
    """The keys and values as text. Nothing is evaluated."""
    if simple := _ONE_NUMBER.fullmatch(text):
        return {simple[1]: simple[2]}
    try:
        tree = ast.parse(text, mode="eval").body
        if isinstance(tree, ast.Dict) and None not in tree.keys:
            return dict(zip(map(_as_text, tree.keys), map(_as_text, tree.values), strict=True))
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # the last two: nested too deeply
        pass
    return None


def _as_text(node: Any) -> str:
    if isinstance(node, ast.Call) and len(node.args) == 1 and ast.unparse(node.func).startswith("np."):
        node = node.args[0]  # np.float64(0.5)
    return str(node.value) if isinstance(node, ast.Constant) else ast.unparse(node)
