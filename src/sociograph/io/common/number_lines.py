"""Lines of numbers, as in Pajek, METIS and Matrix Market files, read without a Python object for each."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...core.display import counted
from ...core.errors import FileFormatError
from ...core.threads.meter import advance
from ...core.types import Array
from ..text.lines import line_at
from ..values import brief

_BLOCK = 2**21  # characters at a time, which bounds the memory for their words
_COMMENT = re.compile(r"%.*")
_IS_SPACE = np.isin(np.arange(256), list(b" \t\n\r\v\f"))


@dataclass(frozen=True)
class NumberLines:
    """All numbers in one array; and for each line, how many it has and its number in the file."""

    values: Array
    counts: Array
    lines: Array

    @property
    def starts(self) -> Array:
        """Where in ``values`` each line starts."""
        return self.counts.cumsum() - self.counts

    def select(self, lines: Array | slice) -> NumberLines:
        """Some of the lines. Those left out must be empty."""
        return NumberLines(self.values, self.counts[lines], self.lines[lines])

    def line_of_each(self) -> Array:
        """The line of each value."""
        return self.lines.repeat(self.counts)

    def require(self, sound: Array, expected: str) -> None:
        """Refuse the first line whose count of numbers is not sound."""
        if not sound.all():
            row = int(sound.argmin())
            raise FileFormatError(
                f"line {self.lines[row]} should hold {expected}, but has "
                f"{counted(int(self.counts[row]), 'number')}. Correct it."
            )


def read_numbers(text: str, first_line: int, *, keep_empty: bool = False) -> NumberLines:
    """The numbers of each line that has any, or with ``keep_empty`` of each that is not a % comment."""
    values, counts, comments, line = [], [], [], first_line
    for block in _blocks(text):
        if "%" in block:
            if keep_empty:
                rows = enumerate(block.split("\n"), line)
                comments += [number for number, row in rows if row.lstrip().startswith("%")]
            block = _COMMENT.sub("", block)
        data = block.replace("\xa0", " ").encode(errors="replace")
        counts.append(_words_per_line(data))
        values.append(_floats(data, counts[-1], line))
        line += len(counts[-1])
    numbers = NumberLines(np.concatenate(values), np.concatenate(counts), np.arange(first_line, line))
    return numbers.select(~np.isin(numbers.lines, comments) if keep_empty else numbers.counts > 0)


def node_positions(numbers: Array, n: int, lines: Array) -> Array:
    """Node numbers, which count from 1, as positions."""
    sound = (numbers >= 1) & (numbers <= n) & (numbers == np.floor(numbers))
    if not sound.all():
        row = int(sound.argmin())
        raise FileFormatError(
            f"line {lines[row]} names node {numbers[row]:.15g}, but nodes are numbered from 1 to {n}. "
            "Correct that line or the declared number of nodes."
        )
    return numbers.astype(np.int64) - 1


def header_numbers(words: list[str], allowed: range, line: int, expected: str) -> list[int]:
    """The whole numbers of a header."""
    # The length is checked because int() refuses thousands of digits with an error of its own.
    if len(words) not in allowed or not all(word.isdecimal() and len(word) < 100 for word in words):
        raise FileFormatError(
            f"line {line} should give {expected}, not {brief(' '.join(words))}. Correct it."
        )
    return list(map(int, words))


def split_header(text: str) -> tuple[list[str], int, str]:
    """The words of the first line that is neither empty nor a % comment, its number, and the rest."""
    match = re.search(r"^[^\S\n]*([^%\s][^%\n]*).*\n?", text, re.M)
    if match is None:
        return [], text.count("\n") + 1, ""
    return match[1].split(), line_at(text, match.start()), text[match.end() :]


def whole_if_possible(values: Array) -> Array:
    """The values as integers, if they all are."""
    whole = (np.abs(values) <= 2**53) & (values == np.floor(values))
    return values.astype(np.int64) if whole.all() else values


def _blocks(text: str) -> Iterator[str]:
    """Runs of whole lines, without the line break between two runs."""
    start = 0
    while (end := text.find("\n", start + _BLOCK)) >= 0:
        advance(start / len(text))
        yield text[start:end]
        start = end + 1
    yield text[start:]


def _words_per_line(data: bytes) -> Array:
    characters = np.frombuffer(b" " + data + b"\n", dtype=np.uint8)
    space = _IS_SPACE[characters]
    before_words = np.flatnonzero(space[:-1] & ~space[1:])
    return np.diff(before_words.searchsorted(np.flatnonzero(characters == ord("\n"))), prepend=0)


def _floats(data: bytes, counts: Array, first_line: int) -> Array:
    words = data.split()
    remaining = iter(words)
    try:
        return np.fromiter(map(float, remaining), np.float64, len(words))
    except ValueError:
        position = len(words) - sum(1 for _ in remaining) - 1
        line = first_line + int(counts.cumsum().searchsorted(position, side="right"))
        raise not_a_number(words[position].decode(), line) from None


def not_a_number(word: str, line: int) -> FileFormatError:
    """The error for a word that stands where a number belongs."""
    advice = "Use spaces between numbers, and a point for decimals." if "," in word else "Correct it."
    return FileFormatError(f"line {line} has {brief(word)} where a number belongs. {advice}")
