"""The ``{'weight': 2}`` that NetworkX writes after each edge, as columns."""

import ast
import re
from dataclasses import replace

from ...core.errors import FileFormatError, LimitError
from ...core.nodes import number_names, object_array
from .cells import as_text
from .sheet import Sheet

MAX_KEYS = 1_000  # each becomes a column as long as the file
_ONE_NUMBER = re.compile(r"\{'(\w+)': ([\d.e+-]+)\}")
_NUMPY_SCALAR = re.compile(r"(?<=[{ ])np\.\w+(?=\()")  # the start of np.float64(0.5)


def with_dict_columns(sheet: Sheet) -> Sheet:
    """The sheet with a column for each key of its last column."""
    if len(sheet.columns) != 3:
        raise FileFormatError(
            f"There are {len(sheet.columns) - 1} fields before the attributes in {sheet.place(0)}, not 2. "
            "If names hold spaces, write and read the file with a delimiter= that they do not hold."
        )
    (codes,), distinct = number_names([as_text(sheet.columns[2])])
    records: list[dict[str, str]] = []
    try:
        records.extend(map(_parse, distinct))
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # the last two: nested too deeply
        place = sheet.place(int((codes == len(records)).argmax()))
        raise FileFormatError(f"The attributes in {place} are not a dict such as {{'weight': 2}}.") from None
    if len(keys := sorted(set().union(*records))) > MAX_KEYS:
        raise LimitError(f"The edges of {sheet.dialect.file} have more than {MAX_KEYS:,} kinds of attribute.")
    columns = [object_array(record.get(key, "") for record in records)[codes] for key in keys]
    return replace(sheet, header=["", "", *keys], columns=[*sheet.columns[:2], *columns])


def _parse(text: str) -> dict[str, str]:
    """The keys and values as text. Nothing is evaluated."""
    if simple := _ONE_NUMBER.fullmatch(text):
        return {simple[1]: simple[2]}
    tree = ast.parse(_NUMPY_SCALAR.sub("", text), mode="eval").body
    if not isinstance(tree, ast.Dict) or None in tree.keys:
        raise ValueError(text)
    nodes = filter(None, [*tree.keys, *tree.values])
    texts = [str(node.value) if isinstance(node, ast.Constant) else ast.unparse(node) for node in nodes]
    return dict(zip(texts, texts[len(tree.keys) :], strict=False))
