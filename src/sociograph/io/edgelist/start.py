"""Where the table starts, below any title."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial

from ...core.errors import FileFormatError
from .headers import has_usual_headings, is_plain_header, is_sentence, is_title
from .lines import BLANKS, Dialect, Row, filled, offset_of
from .values import all_numbers, is_number

_TITLE_ROWS = 30
_SHORT_TITLE = 4  # further down, a row such as "parent,child" is taken for an edge

HeaderTest = Callable[[Row, list[Row], Callable[[str], bool], Dialect], bool]


def table_start(
    text: str, sample: list[Row], dialect: Dialect, header: bool | HeaderTest, min_width: int
) -> tuple[int, bool]:
    """Which row of the sample is the first of the table, and whether it is a header."""
    if header is not False and has_row_names(text, sample):
        return 0, True
    widths = Counter(len(row.cells) for row in sample if filled(row.cells) > 1)
    width = widths.most_common(1)[0][0] if widths else len(sample[0].cells)
    first = _first_row(text, sample, width, dialect, header is not False and min_width > 1)
    table = sample[first:]
    recurs = partial(_recurs, text=text, table=table, dialect=dialect)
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
        raise wrong_width(row, table[0], dialect, f" If it is a title, pass {skip}.")
    return first, has_header


def _first_row(text: str, sample: list[Row], width: int, dialect: Dialect, seek_header: bool) -> int:
    """The position of a header that is known by its words, or else of the first full row."""
    top = list(enumerate(row.cells for row in sample[:_TITLE_ROWS]))
    for i, cells in top if seek_header else ():
        if len(cells) <= width + 1 and is_plain_header(cells):  # a longer row with "from" and "to" is prose
            return i
        if i < _SHORT_TITLE and _fits(cells, width) and has_usual_headings(cells):
            above = {own for row in sample[:i] for own in row.cells}
            if not any(own in above or _recurs(own, text, sample[i:], dialect) for own in cells[:2]):
                return i
    if seek_header and dialect.delimiter == BLANKS and all_numbers(sample[-1].cells):
        top = [(i, cells) for i, cells in top if not is_sentence(cells)]
    full = (i for i, cells in top if _fits(cells, width) and any(cells[1:]))
    return next((i for i in full if width == 2 or sum(map(bool, sample[i].cells)) > 1), 0)


def _fits(cells: list[str], width: int) -> bool:
    return filled(cells) <= width <= len(cells)


def has_row_names(text: str, rows: list[Row]) -> bool:
    """R's write.table starts each row with its number, and gives that column no heading."""
    if len(rows) < 2 or len(rows[1].cells) != len(rows[0].cells) + 1 or len(rows[0].cells) < 2:
        return False
    if not rows[1].cells[0].isdecimal() or any(map(is_number, rows[0].cells)):
        return False
    if all(text.startswith('"', offset_of(text, row.line)) for row in rows[:2]):
        return True
    # Without quotes, "1 2 5" may be an edge with one field too many; "1 Ann Bo" above "2 Bo Cy" is not.
    body = [row.cells for row in rows[1:] if len(row.cells) > 2]
    counts_rows = [cells[0] for cells in body] == [str(i) for i in range(1, len(rows))]
    shared = {cells[1] for cells in body} & {cells[2] for cells in body}
    return counts_rows and is_plain_header(rows[0].cells) and not all_numbers(shared)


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


def wrong_width(row: Row, model: Row | None, dialect: Dialect, more: str = "") -> FileFormatError:
    count = filled(row.cells)
    found = f"has {count} field{'s' * (count != 1)}"
    wanted = "an edge needs 2" if model is None else f"line {model.line} has {filled(model.cells)}"
    at = "spaces and tabs" if dialect.delimiter == BLANKS else repr(dialect.delimiter)
    if model is not None and count > filled(model.cells):
        mend = f"Put double quotes round a field that holds {at}, or remove the extra fields"
    elif model is None and re.search("[,;]", row.cells[0]):
        mend = "Remove any quotes round the whole line, as a spreadsheet adds if the table is in one column"
    else:
        mend = "Complete or remove the line"
    return dialect.error(
        row.line,
        f"{found} where {wanted}: {dialect.quote(row.cells)}. {mend}; "
        f"or pass delimiter= if the fields are not parted by {at}.{more}",
    )
