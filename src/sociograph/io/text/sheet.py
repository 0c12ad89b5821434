"""The table in a text: its header, its columns of cells, and the line of each row."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...core.coded import joined_text, names_of
from ...core.display import counted
from ...core.errors import FileFormatError, LimitError
from ...core.threads.meter import advance, portion
from ...core.types import Array
from .cells import Cells, as_cells, as_text, is_number
from .fields import array_columns
from .headers import Top, lacks_corner, table_start
from .lines import BLANKS, Dialect, Row, blocks, filled, lines_of, offset_of

MAX_COLUMNS = 20_000  # more than a spreadsheet holds
_BATCH = 100_000  # cells that exist as separate strings at one time, which is some megabytes
_RULE = re.compile(r"(:?[-=]{2}[-=+]*:?)?")  # a cell of the line under a header, as in Markdown


@dataclass(frozen=True)
class Sheet:
    """A table. ``header`` is None if it has none, and has "" for a column without a name."""

    dialect: Dialect
    header: list[str] | None
    columns: list[Cells]
    lines: Array
    start: int = 0  # the line of the header, or else of the first row
    remarks: tuple[str, ...] = ()  # on what was left out, for the graph's repr

    def error(self, row: int, problem: str, advice: str) -> FileFormatError:
        """The error for a problem with a row."""
        cells = self.dialect.quote(self.row(row))
        return self.dialect.error(self.lines[row], f"{problem}: {cells}. {advice}")

    def row(self, row: int) -> list[str]:
        """The cells of a row."""
        return [as_text(column[row : row + 1])[0] for column in self.columns]

    def place(self, row: int) -> str:
        """Where a row is, for a message."""
        return f"line {self.lines[row]} of {self.dialect.file}"

    def used(self) -> list[int]:
        """The positions of the columns that have a name or a value."""
        names = self.header or [""] * len(self.columns)
        columns = map(names_of, self.columns)
        return [i for i, column in enumerate(columns) if names[i] or column.dtype != object or any(column)]


def read_sheet(text: str, dialect: Dialect, header: bool | Callable[[Top], bool], min_width: int) -> Sheet:
    """Read the table. ``header`` says if its first row names the columns, or is a function to tell."""
    sample = dialect.sample(text)
    if not sample:
        return Sheet(dialect, None, [], np.zeros(0, dtype=int))
    if too_wide := next((row for row in sample if len(row.cells) > MAX_COLUMNS), None):
        raise LimitError(f"Line {too_wide.line} of {dialect.file} has more than {MAX_COLUMNS:,} fields.")
    top, has_header = table_start(Top(text, dialect, sample), header, header is not False and min_width > 1)
    model, body = top.rows[0], top.rows[has_header:]
    names = model.cells if has_header else None
    if names and body and all(map(_RULE.fullmatch, body[0].cells)):
        body = body[1:]
    if names and lacks_corner(top):
        model = Row(model.line, ["", *names])
    if len(model.cells) < min_width:
        raise dialect.wrong_width(model, None)
    repeats: list[int] = []
    data = bytearray()
    with portion(0.5):
        parts = list(_parts(text, body[0].line, model, names, dialect, repeats, data)) if body else []
    lines = np.concatenate([np.zeros(0, dtype=np.uint32), *(part.pop(0) for part in parts)])
    columns = [_joined([part.pop(0) for part in parts], data) for _ in model.cells]
    remarks = [f"title above line {model.line} skipped"] if model.line > sample[0].line else []
    remarks += [f"{counted(len(repeats), 'repeated header')} skipped"] if repeats else []
    return Sheet(dialect, model.cells if has_header else None, columns, lines, model.line, tuple(remarks))


def _parts(
    text: str,
    line: int,
    model: Row,
    header: list[str] | None,
    dialect: Dialect,
    repeats: list[int],
    data: bytearray,
) -> Iterator[list[Array]]:
    """The line numbers and the columns from a line on, a block at a time, each read the quickest way.

    Files joined end to end repeat their header: the lines that do are added to ``repeats``. ``data`` takes
    the bytes of the columns that ``array_columns`` leaves as text.
    """
    start, width = offset_of(text, line), len(model.cells)
    known: dict[str, str] = {}
    heading = header[0] if header else ""
    odd = {"", heading}  # how an empty row or a repeated header starts

    def part(lines: Array | list[int], flat: list[str]) -> list[Array]:
        return [np.asarray(lines, dtype=np.uint32), *(as_cells(flat[i::width], known) for i in range(width))]

    for block in blocks(text, start):
        advance(start / len(text))
        numbers = np.arange(line, line + block.count("\n"), dtype=np.uint32)
        columns = array_columns(block, dialect, width, data, heading)
        if not columns and dialect.konect_width == 3:
            ends = array_columns(block, replace(dialect, delimiter=BLANKS), 2, bytearray(), "")
            columns = [*ends, np.ones(len(numbers), np.int64)] if [end.ndim for end in ends] == [1, 1] else []
        lines = [] if columns else block[:-1].split("\n")
        if columns:
            yield [numbers, *columns]
        elif (flat := dialect.split_block(lines, width)) and odd.isdisjoint(flat[::width]):
            yield part(numbers, flat)
        else:
            is_open = any(line.count('"') % 2 for line in lines)  # a field may go on in the next block
            kept: list[int] = []
            flat = []
            for number, cells in dialect.rows(lines_of(text, start) if is_open else lines, line):
                (repeats if cells == header else kept).append(number)
                flat += () if cells == header else _fitted(number, cells, model, dialect)
                if len(flat) >= max(_BATCH, 100 * width):  # a part costs calls for each column
                    yield part(kept, flat)
                    kept, flat = [], []
            yield part(kept, flat)
            if is_open:
                return
        start, line = start + len(block), line + len(numbers)


def _joined(parts: list[Array], data: bytearray) -> Any:
    """The ``Cells`` of a column from its parts. Those with two rows say where their cells lie in ``data``."""
    if any(part.ndim == 2 for part in parts):
        return joined_text([part if part.ndim == 2 else as_text(part) for part in parts], data)
    parts = list(map(as_text, parts)) if any(part.dtype == object for part in parts) else parts
    return np.concatenate(parts) if parts else np.zeros(0, dtype=np.int64)


def _fitted(line: int, cells: list[str], model: Row, dialect: Dialect) -> list[str]:
    """A row as wide as the model, from which it may differ only in empty fields at its end."""
    if len(cells) == (width := len(model.cells)):
        return cells
    if dialect.delimiter == "\t" and len(cells) < width and all(cells):
        numbers = " ".join(cells).split()  # between numbers, a space does for a tab
        cells = numbers if len(numbers) == width and all(map(is_number, numbers)) else cells
    is_lone = dialect.has_lone_names and len(cells) == 1
    if (len(cells) < filled(model.cells) and not is_lone) or filled(cells) > width:
        raise dialect.wrong_width(Row(line, cells), model)
    return (cells + [""] * width)[:width]
