"""The lines inside one section of a Pajek file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ....core.errors import FileFormatError
from ....core.threads.meter import paced
from ....core.types import Array
from ...common.contents import Record
from ...common.number_lines import node_positions, not_a_number, read_numbers
from ...values import brief, number_or_text, unescape

SHAPES = ("ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman")
PARAMETERS = (
    *("s_size", "x_fact", "y_fact", "phi", "r", "q", "ic", "bc", "bw"),
    *("lc", "la", "lr", "lphi", "fos", "font", "url"),
)
UNPAIRED = "parameters"  # the attribute for words that are no pairs of key and value
# Quoted text, which ends at a quote before a space; a time interval; or a bare word.
_WORD = re.compile(r'"[^"]*"(?!\S)|"(?:[^"]|"(?=\S))*"|\[[-0-9*, ]*\](?!\S)|".*|\S+')
_TIME = re.compile(r"\[[-0-9*, ]*\]")
_RELATION = re.compile(r"\s*([0-9]{1,18})\s*:")


@dataclass(frozen=True)
class Section:
    """A star line and what follows it. ``body`` starts at the end of that line."""

    keyword: str
    rest: str
    line: int
    body: str


@dataclass(frozen=True)
class Links:
    """The links of a section, between vertex numbers that are not yet checked."""

    source: Array
    target: Array
    lines: Array
    weights: Array | None = None
    records: list[Record] = field(default_factory=list)  # the parameters of each link, if any has some
    relations: dict[int, int] = field(default_factory=dict)  # for the rows that give their own


def vertex_records(section: Section, n: int, typed: bool) -> dict[int, Record]:
    """The label, coordinates and parameters at each listed position. Unless ``typed``, all stay text."""
    numbers, lines, records = [], [], []
    for line, text in _lines(section):
        number, *words = _words(text, line)
        record: Record = {"label": _text(words[0])} if words else {}
        if len(words) > 1:
            record |= _drawing(words, line, typed)
        numbers.append(_number(number, line))
        lines.append(line)
        records.append(record)
    positions = node_positions(np.array(numbers), n, np.array(lines)).tolist()
    placed: dict[int, Record] = {}
    for position, record, line in zip(positions, records, lines, strict=True):
        if placed.setdefault(position, record) is not record:
            raise FileFormatError(
                f"line {line} lists vertex {position + 1} again. Remove it, or add the *Arcs or *Edges line "
                "if links start there."
            )
    return placed


def edge_links(section: Section) -> Links:
    """*Arcs or *Edges: a source, a target and perhaps a weight on each line."""
    try:
        rows = read_numbers(section.body, section.line)
    except FileFormatError:
        return _described_links(section)
    rows.require((rows.counts == 2) | (rows.counts == 3), "a source, a target and at most a weight")
    starts, weighted = rows.starts, rows.counts == 3
    weights = np.where(weighted, rows.values[starts + rows.counts - 1], 1.0) if weighted.any() else None
    return Links(rows.values[starts], rows.values[starts + 1], rows.lines, weights)


def list_links(section: Section) -> Links:
    """*Arcslist or *Edgeslist: a source and all its targets on each line."""
    rows = read_numbers(section.body, section.line)
    starts, n_targets = rows.starts, rows.counts - 1
    source = rows.values[starts].repeat(n_targets)
    return Links(source, np.delete(rows.values, starts), rows.lines.repeat(n_targets))


def matrix_links(section: Section, n: int, n_rows: int) -> Links:
    """*Matrix: square, or in a two-mode network the first mode by the second."""
    rows = read_numbers(section.body, section.line)
    height, width = (n_rows, n - n_rows) if n_rows else (n, n)
    if len(rows.lines) == height:
        rows.require(rows.counts == width, f"a matrix row of {width} numbers")
    if len(rows.values) != height * width:
        raise FileFormatError(
            f"the matrix in line {section.line} needs {height:,} x {width:,} numbers, but has "
            f"{len(rows.values):,}. Correct it, or copy the file again if it was cut off."
        )
    entries = np.flatnonzero(rows.values)
    row, column = np.divmod(entries, max(width, 1))
    return Links(row + 1, column + n_rows + 1, rows.line_of_each()[entries], rows.values[entries])


def _described_links(section: Section) -> Links:
    """Links with more than numbers, such as ``2: 1 3 0.5 c Red [1-4]``."""
    rows, lines, records, relations = [], [], list[Record](), {}
    weighted = False
    for line, text in _lines(section):
        if relation := _RELATION.match(text):
            relations[len(records)] = int(relation[1])
            text = text[relation.end() :]
        words = _words(text, line)
        if len(words) < 2:
            raise FileFormatError(
                f"line {line} should hold a source and a target with a space between, not {brief(text)}."
            )
        n_numbers = 3 if words[2:] and not (words[2].isidentifier() and words[3:]) else 2
        n_numbers -= n_numbers == 3 and bool(_TIME.fullmatch(words[2]))
        weighted |= n_numbers == 3
        rows.append([*(_number(word, line) for word in words[:n_numbers]), 1.0][:3])
        lines.append(line)
        rest = words[n_numbers:]
        if rest and rest[0][0] in "0123456789+-.,":  # more numbers leave the weight in doubt
            raise FileFormatError(
                f"line {line} should hold a source, a target and at most a weight, not {brief(text)}."
            )
        records.append(_parameters(rest, typed=True))
    source, target, weights = np.array(rows).reshape(-1, 3).T
    return Links(source, target, np.array(lines, int), weights if weighted else None, records, relations)


def _drawing(words: list[str], line: int, typed: bool) -> Record:
    """What follows a vertex's label: coordinates, a shape and parameters, each of them optional."""
    label, *rest = words
    record: Record = {}
    for axis in "xyz":
        if rest and not isinstance(number_or_text(rest[0]), str):
            record[axis] = float(rest.pop(0))
    # NetworkX and igraph write shapes that Pajek does not have, igraph in quotes.
    is_odd_word = len(rest) % 2 == 1 and (rest[0][0] == label[0] == '"' or (record and rest[0].isalpha()))
    if is_odd_word or (rest and rest[0].lower() in SHAPES):
        record["shape"] = _text(rest.pop(0))
    # In 1 Mary Ann Lee or 1 Apollo 11, the words after the first are no drawing.
    is_drawing = "y" in record if "x" in record else record or rest[0] in PARAMETERS or rest[0][0] == "["
    parameters = _parameters(rest, typed)
    if label[0] != '"' and not (is_drawing and ("y" in record or UNPAIRED not in parameters)):
        raise FileFormatError(
            f"line {line} ends in {brief(' '.join(words))}. Put double quotes round a label with spaces."
        )
    return record | parameters


def _lines(section: Section) -> Iterator[tuple[int, str]]:
    lines = section.body.split("\n")
    for line, text in enumerate(paced(lines, len(lines)), section.line):
        if text.lstrip()[:1] not in ("", "%", "#"):
            yield line, text


def _words(text: str, line: int) -> list[str]:
    words = _WORD.findall(text)
    if "%" in text:  # a comment may follow, but a label may start with % too
        words = words[: next((i for i, word in enumerate(words) if i > 1 and word[0] == "%"), None)]
    if words and words[-1][0] == '"' and not words[-1][1:].endswith('"'):
        raise FileFormatError(
            f"line {line} opens a quote that is never closed. Close it, or copy the file again if it was "
            "cut off."
        )
    return words


def _text(word: str) -> str:
    return unescape(word[1:-1].replace('\\"', '"') if word[0] == '"' else word)


def _number(word: str, line: int) -> float:
    try:
        return float(word)
    except ValueError:
        raise not_a_number(word, line) from None


def _parameters(words: list[str], typed: bool) -> Record:
    """Pairs of key and value, with a time interval anywhere. Words that are no such pairs stay one text."""
    record: Record = {}
    if times := list(filter(_TIME.fullmatch, words)):
        record["time"] = " ".join(times)
        words = [word for word in words if not _TIME.fullmatch(word)]
    if len(words) % 2 or not all(key[0] == '"' or key[0].isalpha() or key[0] == "_" for key in words[0::2]):
        return record | {UNPAIRED: " ".join(words)}
    for key, word in zip(words[0::2], words[1::2], strict=True):
        record[_text(key)] = number_or_text(word) if typed and word[0] != '"' else _text(word)
    return record
