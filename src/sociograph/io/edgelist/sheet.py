"""The table in a text: its header, its columns of cells, and the line of each row."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ...core.errors import LimitError
from ...core.types import Array
from .digits import number_columns
from .lines import Dialect, Row, blocks, filled, lines_of, offset_of
from .start import HeaderTest, has_row_names, table_start, wrong_width
from .values import Cells, as_cells, is_number, joined

MAX_COLUMNS = 20_000  # more than a spreadsheet holds
_BATCH = 100_000  # cells that exist as separate strings at one time
_RULE = re.compile(r"(:?[-=]{2}[-=+]*:?)?")  # a cell of the line under a header, as in Markdown

Part = tuple[Array, list[Cells]]  # the lines and the columns of some rows


@dataclass(frozen=True)
class Sheet:
    """A table. ``header`` is None if it has none, and has "" for a column without a name."""

    dialect: Dialect
    header: list[str] | None
    columns: list[Cells]
    lines: Array

    def place(self, row: int) -> str:
        """Where a row is, for a message."""
        return f"line {self.lines[row]} of {self.dialect.file}"

    def is_empty(self, position: int) -> bool:
        """Whether a column has neither a name nor a value."""
        column = self.columns[position]
        return not (self.header and self.header[position]) and column.dtype == object and not any(column)


def read_sheet(text: str, dialect: Dialect, header: bool | HeaderTest, min_width: int) -> Sheet:
    """Read the table. ``header`` says if its first row names the columns, or is a function to tell."""
    sample = dialect.sample(text)
    if not sample:
        return Sheet(dialect, None, [], np.zeros(0, dtype=int))
    if too_wide := next((row for row in sample if len(row.cells) > MAX_COLUMNS), None):
        raise LimitError(f"Line {too_wide.line} of {dialect.file} has more than {MAX_COLUMNS:,} fields.")
    first, has_header = table_start(text, sample, dialect, header, min_width)
    model, body = sample[first], sample[first + has_header :]
    names = model.cells if has_header else None
    if names and body and all(map(_RULE.fullmatch, body[0].cells)):
        body = body[1:]
    if names and has_row_names(text, sample[first:]):
        model = Row(model.line, ["", *names])
    if len(model.cells) < min_width:
        raise wrong_width(model, None, dialect)
    parts = list(_parts(text, body[0].line, model, names, dialect)) if body else []
    lines = np.concatenate([lines for lines, _ in parts]) if parts else np.zeros(0, dtype=int)
    columns = [joined([columns.pop(0) for _, columns in parts]) for _ in model.cells]
    return Sheet(dialect, model.cells if has_header else None, columns, lines)


def _parts(text: str, line: int, model: Row, header: list[str] | None, dialect: Dialect) -> Iterator[Part]:
    """The rows from a line on, a block at a time, each in the quickest way that suits it."""
    start, width = offset_of(text, line), len(model.cells)
    known: dict[str, str] = {}
    for block in blocks(text, start):
        columns = number_columns(block, dialect.delimiter, width)
        lines = [] if columns else block[:-1].split("\n")
        if '"' in block and any(own.count('"') % 2 for own in lines):  # a field may go on in the next block
            yield from _text_parts(dialect.rows(lines_of(text, start), line), model, header, dialect, known)
            return
        if not columns and (flat := dialect.split_block(lines, width)):
            heads = flat[::width]
            if all(heads) and not (header and header[0] in heads):  # no empty row, no repeated header
                columns = [as_cells(flat[i::width], known) for i in range(width)]
        if columns:
            yield np.arange(line, line + len(columns[0]), dtype=np.uint32), columns
        else:
            yield from _text_parts(dialect.rows(lines, line), model, header, dialect, known)
        start, line = start + len(block), line + block.count("\n")


def _text_parts(
    rows: Iterable[tuple[int, list[str]]],
    model: Row,
    header: list[str] | None,
    dialect: Dialect,
    known: dict[str, str],
) -> Iterator[Part]:
    width = len(model.cells)
    rows = (row for row in rows if row[1] != header)  # files joined end to end repeat their header
    while True:
        lines, flat = [], []
        for line, cells in itertools.islice(rows, max(_BATCH // width, 100)):
            lines.append(line)
            flat += cells if len(cells) == width else _fitted(Row(line, cells), model, dialect)
        if not lines:
            return
        yield np.array(lines, dtype=np.uint32), [as_cells(flat[i::width], known) for i in range(width)]


def _fitted(row: Row, model: Row, dialect: Dialect) -> list[str]:
    """A row of another width than the model, if it differs only in empty fields at its end."""
    cells, width = row.cells, len(model.cells)
    if dialect.delimiter == "\t" and len(cells) < width and all(cells):
        numbers = " ".join(cells).split()  # between numbers, a space does for a tab
        cells = numbers if len(numbers) == width and all(map(is_number, numbers)) else cells
    if len(cells) < filled(model.cells) or filled(cells) > width:
        raise wrong_width(row, model, dialect)
    return (cells + [""] * width)[:width]
