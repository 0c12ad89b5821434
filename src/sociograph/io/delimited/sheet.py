"""The table in a text: its header, its columns of cells, and the line of each row."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ...core.errors import FileFormatError, LimitError
from ...core.types import Array
from .digits import number_columns
from .headers import is_plain_header, is_title
from .lines import BLANKS, Dialect, Row, blocks, filled, lines_of, offset_of
from .values import Cells, as_cells, is_number, joined

MAX_COLUMNS = 20_000  # more than a spreadsheet holds
_TITLE_ROWS = 30
_BATCH = 100_000  # cells that exist as separate strings at one time

HeaderTest = Callable[[Row, list[Row], Callable[[str], bool], Dialect], bool]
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
    first, has_header = _table_start(text, sample, dialect, header, min_width)
    model, body = sample[first], sample[first + has_header :]
    names = model.cells if has_header else None
    if names and _has_row_names(text, sample[first:]):
        model = Row(model.line, ["", *names])
    if len(model.cells) < min_width:
        raise _wrong_width(model, None, dialect)
    parts = list(_parts(text, body[0].line, model, names, dialect)) if body else []
    lines = np.concatenate([lines for lines, _ in parts]) if parts else np.zeros(0, dtype=int)
    columns = [joined([columns.pop(0) for _, columns in parts]) for _ in model.cells]
    return Sheet(dialect, model.cells if has_header else None, columns, lines)


def _table_start(
    text: str, sample: list[Row], dialect: Dialect, header: bool | HeaderTest, min_width: int
) -> tuple[int, bool]:
    """Which row of the sample is the first of the table, and whether it is a header."""
    if header is not False and _has_row_names(text, sample):
        return 0, True
    widths = Counter(len(row.cells) for row in sample if filled(row.cells) > 1)
    width = widths.most_common(1)[0][0] if widths else len(sample[0].cells)
    top = list(enumerate(row.cells for row in sample[:_TITLE_ROWS]))
    starts = [
        i
        for i, cells in top
        if _fits(cells, width) and any(cells[1:]) and (sum(map(bool, cells)) > 1 or width == 2)
    ]
    if header is not False and min_width > 1:
        # A longer row with "from" and "to" in it is a sentence.
        starts[:0] = [i for i, cells in top if len(cells) <= width + 1 and is_plain_header(cells)]
    first = starts[0] if starts else 0
    table = sample[first:]

    def recurs(name: str) -> bool:
        return _recurs(name, text, table, dialect)

    has_header = header if isinstance(header, bool) else header(table[0], table[1:], recurs, dialect)
    for row in sample[:first]:
        if is_title(row, table, has_header, recurs):
            continue
        skip = f"skip_lines={table[0].line - 1}"
        if has_header and _fits(row.cells, width):
            raise dialect.error(
                table[0].line,
                f"looks like a header, but line {row.line} above it like a row. Pass header=False if "
                f"both are rows, or {skip} if the table starts at the header.",
            )
        raise _wrong_width(row, table[0], dialect, f" If it is a title, pass {skip}.")
    return first, has_header


def _fits(cells: list[str], width: int) -> bool:
    return filled(cells) <= width <= len(cells)


def _has_row_names(text: str, rows: list[Row]) -> bool:
    """R's write.table starts each row with its quoted number, and gives that column no heading."""
    if len(rows) < 2 or len(rows[1].cells) != len(rows[0].cells) + 1 or len(rows[0].cells) < 2:
        return False
    quoted = all(text.startswith('"', offset_of(text, row.line)) for row in rows[:2])
    return quoted and rows[1].cells[0].isdecimal() and not any(map(is_number, rows[0].cells))


def _recurs(name: str, text: str, table: list[Row], dialect: Dialect) -> bool:
    """Whether a name is a field below the table's first row, other than in copies of that row."""
    if any(name in row.cells and row.cells != table[0].cells for row in table):
        return True
    position = offset_of(text, table[-1].line)
    pattern = re.compile(rf"{re.escape(name)}(?!\w)")
    while name and (found := pattern.search(text, position)):
        position = text.find("\n", found.end()) + 1 or len(text)
        line = text[text.rfind("\n", 0, found.start()) + 1 : position].rstrip("\n")
        if line.count('"') % 2 == 0 and not dialect.comment.match(line):
            cells = dialect.split(line)
            if name in cells and cells != table[0].cells:
                return True
    return False


def _parts(text: str, line: int, model: Row, header: list[str] | None, dialect: Dialect) -> Iterator[Part]:
    """The rows from a line on, a block at a time: on arrays where a block is all numbers."""
    start = offset_of(text, line)
    known: dict[str, str] = {}
    if text.find('"', start) >= 0:  # a quoted field may go on in the next block
        yield from _text_parts(dialect.rows(lines_of(text, start), line), model, header, dialect, known)
        return
    for block in blocks(text, start):
        count = block.count("\n")
        if (columns := number_columns(block, dialect.delimiter, len(model.cells))) is not None:
            yield np.arange(line, line + count, dtype=np.uint32), columns
        else:
            yield from _text_parts(dialect.rows(lines_of(block), line), model, header, dialect, known)
        line += count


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
        raise _wrong_width(row, model, dialect)
    return (cells + [""] * width)[:width]


def _wrong_width(row: Row, model: Row | None, dialect: Dialect, more: str = "") -> FileFormatError:
    count = filled(row.cells)
    found = f"has {count} field{'s' * (count != 1)}"
    wanted = "an edge needs 2" if model is None else f"line {model.line} has {filled(model.cells)}"
    at = "spaces and tabs" if dialect.delimiter == BLANKS else repr(dialect.delimiter)
    if model is not None and count > filled(model.cells):
        mend = f"Put double quotes round a field that holds {at}, or remove the extra fields"
    else:
        mend = "Complete or remove the line"
    return dialect.error(
        row.line,
        f"{found} where {wanted}: {dialect.quote(row.cells)}. {mend}; "
        f"or pass delimiter= if the fields are not parted by {at}.{more}",
    )
