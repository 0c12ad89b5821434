"""Whether a line that starts with # or % is a comment, or a row whose first name is a hashtag."""

import itertools
import re
from collections import Counter

from ...core.errors import FileFormatError
from .headers import names_ends
from .lines import BLANKS, Dialect, Row, filled
from .values import all_numbers, is_number

MARKS = "#%"
_MOST_MARKED = 10_000  # lines looked at


def comment_pattern(in_names: str) -> re.Pattern[str]:
    """What starts a comment. A mark that also starts names does so only before a blank or itself."""
    starts = [rf"{mark}(?![^\s{mark}])" if mark in in_names else mark for mark in MARKS]
    return re.compile(f"[ \t]*(?:{'|'.join(starts)})")


def find_comments(text: str, dialect: Dialect) -> re.Pattern[str]:
    """What starts a comment in this text. Stops at a line that might as well be a row."""
    in_names = ""
    for mark in filter(text.__contains__, MARKS):
        rows, marked = dialect.sample(text), _marked_rows(mark, text, dialect)
        tags = [row for row, is_tag in marked if is_tag]
        _refuse_rows_as_comments([row for row, is_tag in marked if not is_tag], rows, dialect)
        in_names += mark * (bool(tags) and _are_rows(tags, rows, dialect))
    return comment_pattern(in_names)


def _marked_rows(mark: str, text: str, dialect: Dialect) -> list[tuple[Row, bool]]:
    """The lines that start with a mark, and for each whether a name follows with no blank between."""
    rest = rf"[ \t]*({mark}.*)"
    found = itertools.chain([re.match(rest, text)], re.finditer("\n" + rest, text))
    is_comment = comment_pattern(mark).match
    marked, line, offset = [], 1, 0
    for match in itertools.islice(filter(None, found), _MOST_MARKED):
        line, offset = line + text.count("\n", offset, match.start(1)), match.start(1)
        own = match[1] if match[1].count('"') % 2 == 0 else match[1].replace('"', "")
        if not is_comment(own):
            marked.append((Row(line, dialect.split(own, line)), True))
        elif dialect.delimiter != BLANKS and dialect.delimiter + " " not in own:  # else it is prose
            marked.append((Row(line, dialect.split(own, line)), False))
    return marked


def _shaped_like(rows: list[Row], marked: list[Row], dialect: Dialect) -> list[Row]:
    """The marked lines that have as many fields as the rows, and are no header behind a mark."""
    widths = Counter(filled(row.cells) for row in reversed(rows) if filled(row.cells) > 1)
    if widths:
        width = widths.most_common(1)[0][0]
        marked = [row for row in marked if filled(row.cells) <= width <= len(row.cells)]
    elif dialect.delimiter == BLANKS:
        marked = [row for row in marked if all_numbers(row.cells[2:])]
    return [
        row
        for row in marked
        if any(row.cells[1:]) and not names_ends([row.cells[0][1:].strip(), *row.cells[1:]])
    ]


def _refuse_rows_as_comments(comments: list[Row], rows: list[Row], dialect: Dialect) -> None:
    """Among the rows of a CSV file, "# of days,Ann" may be one of them."""
    if rows and not _has_numbers_for_names(rows):
        for row in _shaped_like(rows, comments, dialect):
            if row.line > rows[0].line:
                raise _doubt(row, dialect)


def _are_rows(tags: list[Row], rows: list[Row], dialect: Dialect) -> bool:
    """Whether lines such as "#python,Ann" are rows."""
    mark = tags[0].cells[0][0]
    names = {name for row in rows for name in row.cells[:2]}
    if any(re.match(rf"{mark}\w", name) for name in names):
        return True
    if tags[0].cells[0] == mark and names_ends(tags[0].cells):
        return True  # the heading of a column of row numbers
    tags = _shaped_like(rows, tags, dialect)
    if any(row.cells[1].startswith(mark) for row in tags):
        return True
    if _has_numbers_for_names(rows):  # then both "#1 2" and "#some words" are comments
        tags = [row for row in tags if is_number(row.cells[0][1:]) != is_number(row.cells[1])]
    for row in tags:
        if row.cells[0][1:] in names or " " in row.cells[0]:
            raise _doubt(row, dialect)
    partners = Counter(row.cells[1] for row in tags)
    if tags and dialect.delimiter == BLANKS and names.isdisjoint(partners) and max(partners.values()) == 1:
        raise _doubt(tags[0], dialect)
    return bool(tags)


def _has_numbers_for_names(rows: list[Row]) -> bool:
    return bool(rows) and all(all_numbers(row.cells[:2]) for row in rows[1:] or rows)


def _doubt(row: Row, dialect: Dialect) -> FileFormatError:
    mark = row.cells[0][0]
    return dialect.error(
        row.line,
        f"may be a comment or a row: {dialect.quote(row.cells)}. Pass comments={mark!r} to skip lines that "
        f'start with {mark}, or comments="" to read them as rows.',
    )
