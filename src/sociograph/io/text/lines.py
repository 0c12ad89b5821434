"""From text to rows of fields."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...core.display import cell, counted
from ...core.errors import FileFormatError

BLANKS = " "  # as a delimiter: any run of spaces and tabs
BLOCK = 2**18  # characters worked on at a time, so that the arrays for them stay in the cache
SAMPLE = 300  # rows from which the layout is judged: enough to show a pattern, and quick in Python
DICT_START = re.compile(r"[ \t,;|]\{(?=['\"}\d])")
TRAILING_COMMENT = re.compile(r"[ \t]#[ \t]")
_STAND_IN = "\x1f"  # the csv module takes a delimiter of one character only


class Row(NamedTuple):
    """The fields of a row, and the line it starts on, counted from 1."""

    line: int
    cells: list[str]


@dataclass(frozen=True)
class Dialect:
    """How the lines of a file split into fields."""

    file: str
    delimiter: str
    comment: re.Pattern[str]
    has_dicts: bool = False  # each line ends in NetworkX's {'weight': 2}
    has_lone_names: bool = False  # whether a row may end after its first field
    konect_width: int = 0  # KONECT's rows may leave out the weight and the time, and are made this wide

    def error(self, line: int, problem: str) -> FileFormatError:
        """The error for a problem with a line."""
        return FileFormatError(f"Line {line} of {self.file} {problem}")

    def quote(self, cells: list[str]) -> str:
        """A row in short, for a message."""
        return repr(cell(self.delimiter.join(cells)))

    def wrong_width(self, row: Row, model: Row | None, more: str = "") -> FileFormatError:
        """The error for a row with other fields than a model row, or too few for an edge."""
        count = filled(row.cells)
        wanted = "an edge needs 2" if model is None else f"line {model.line} has {filled(model.cells)}"
        at = "spaces and tabs" if self.delimiter == BLANKS else repr(self.delimiter)
        advice = "Complete or remove the line"
        if model is not None and count > filled(model.cells):
            advice = f"Put double quotes round a field that holds {at}, or remove the extra fields"
        elif count == 1 and re.search("[,;|\t]" if model else "[,;|\t ]", row.cells[0]):
            advice = "Remove any quotes round the whole line, which a spreadsheet adds to rows in one cell"
        elif count == 1 and model is not None:
            more += ' If it is a node without edges, pass missing_ends="skip".'
        return self.error(
            row.line,
            f"has {counted(count, 'field')} where {wanted}: {self.quote(row.cells)}. {advice}; "
            f"or pass delimiter= if the fields are not separated by {at}.{more}",
        )

    def rows(self, lines: Iterable[str], first_line: int = 1) -> Iterator[tuple[int, list[str]]]:
        """The line number and fields of each row that is neither empty nor a comment."""
        numbered = enumerate(lines, first_line)
        for number, line in numbered:
            if not self.comment.match(line) and any(cells := self.split(line, number, numbered)):
                yield number, cells

    def sample(self, text: str) -> list[Row]:
        """The first rows of a text."""
        return [Row(*row) for row in itertools.islice(self.rows(lines_of(text)), SAMPLE)]

    def split(self, line: str, number: int = 0, following: Iterable[tuple[int, str]] = ()) -> list[str]:
        """The fields of a line, without blanks around them. A quoted one may go on in ``following``."""
        if self.has_dicts and (start := DICT_START.search(line)):
            return [*self._fields(line[: start.start()], number, ()), line[start.start() + 1 :].rstrip()]
        cells = self._fields(line, number, following)
        if self.konect_width and 2 <= len(cells) <= 4:
            return [*cells, *["1", ""][len(cells) - 2 :]][: self.konect_width]
        return cells

    def split_block(self, lines: list[str], width: int) -> list[str] | None:
        """The fields of many lines in one list, if each is a row of this width that needs no special care.

        It gives what ``split`` would, without a Python call for each line, where quotes hold delimiters.
        """
        is_csv = self.delimiter != BLANKS and len(self.delimiter) == 1 and not self.has_dicts
        if not is_csv or any(map(self.comment.match, lines)):
            return None
        try:
            rows = list(map(tuple, csv.reader([*lines, ""], delimiter=self.delimiter, skipinitialspace=True)))
        except csv.Error:
            return None
        is_regular = list(map(len, rows)) == [width] * len(lines) + [0]  # an open quote takes the last line
        return list(map(str.strip, itertools.chain.from_iterable(rows))) if is_regular else None

    def _fields(self, line: str, number: int, following: Iterable[tuple[int, str]]) -> list[str]:
        if self.delimiter == BLANKS and "#" in line and (comment := TRAILING_COMMENT.search(line)):
            before = line[: comment.start()]
            line = before if before.count('"') % 2 == 0 and len(before.split()) > 1 else line
        if '"' in line:
            cells = self._quoted_fields(line, number, following)
        elif self.delimiter != BLANKS:
            cells = line.split(self.delimiter)
        elif line.isascii():
            return line.split()
        else:  # a no-break space is part of a name
            cells = re.split("[ \t]+", line.strip())
        return list(map(str.strip, cells))

    def _quoted_fields(self, line: str, number: int, following: Iterable[tuple[int, str]]) -> list[str]:
        delimiter = self.delimiter if len(self.delimiter) == 1 else _STAND_IN
        is_open = line.count('"') % 2 == 1
        if self.delimiter == BLANKS:
            line = line.strip().replace("\t", " ")
        more = ("\n" + text for _, text in following) if is_open else ()
        lines = (text.replace(self.delimiter, delimiter) for text in itertools.chain([line], more))
        try:
            cells = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=is_open))
        except csv.Error as error:
            raise self.error(
                number,
                f"has a quotation mark that is not closed properly ({error}). "
                'Close it; inside a quoted name, write a quotation mark twice: "6"" nail".',
            ) from error
        return cells if delimiter == self.delimiter else [c.replace(delimiter, self.delimiter) for c in cells]


def blocks(text: str, start: int = 0) -> Iterator[str]:
    """The text from an offset on, in pieces of whole lines that each end in a line break."""
    while start < len(text):
        end = text.find("\n", start + BLOCK) + 1 or len(text)
        block = text[start:end]
        yield block if block.endswith("\n") else block + "\n"
        start = end


def lines_of(text: str, start: int = 0) -> Iterator[str]:
    """The lines from an offset on, never all in memory at once."""
    return itertools.chain.from_iterable(block[:-1].split("\n") for block in blocks(text, start))


def offset_of(text: str, line: int) -> int:
    """Where a line starts, or the end of the text if there is no such line."""
    offset = 0
    for _ in range(min(line - 1, len(text))):
        offset = text.find("\n", offset) + 1 or len(text)
    return offset


def line_at(text: str, offset: int) -> int:
    """The line that holds an offset."""
    return text.count("\n", 0, offset) + 1


def blanked(text: str, end: int) -> str:
    """The text with only its line breaks left before an offset, so that every line keeps its number."""
    return "\n" * text.count("\n", 0, end) + text[end:]


def filled(cells: list[str]) -> int:
    """The number of fields up to the last that is not empty."""
    return next((count for count in range(len(cells), 0, -1) if cells[count - 1]), 0)
