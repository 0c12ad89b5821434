"""The simple interaction format of Cytoscape: a source, an interaction and its targets on each line."""

import re
from collections.abc import Iterator

import numpy as np

from ...core.display import counted
from ...core.errors import FileFormatError
from ...core.threads.meter import paced
from ..common.contents import Contents, Network, choose_network
from ..values import brief, number_or_text


def read_sif(text: str, network: Network) -> Contents:
    """Edges are directed. Interactions are their types, or their weights if they are numbers."""
    choose_network([""], network)
    position: dict[str, int] = {}
    edges: dict[tuple[int, int, str], int] = {}  # with the line of each; the format ignores repeats
    n_listed = 0
    for line, (source, *rest) in _rows(text):
        start = position.setdefault(source, len(position))
        for target in rest[1:]:
            edges.setdefault((start, position.setdefault(target, len(position)), rest[0]), line)
            n_listed += 1
    ends = [np.array([edge[i] for edge in edges], dtype=np.int64) for i in range(2)]
    lines, kinds = list(edges.values()), [edge[2] for edge in edges]
    contents = Contents(list(position), ends[0], ends[1], np.ones(len(edges), bool), lines.__getitem__, True)
    contents.edge_columns = {"interaction": kinds} if edges else {}
    # A stray word among numbers is a flaw in a weight, which must not turn the others into types.
    is_number = {kind: _is_number(kind) for kind in set(kinds)}
    are_weights = 2 * sum(map(is_number.__getitem__, kinds)) > len(kinds)
    contents.roles = {"weight" if are_weights else "edge_type": "interaction"}
    if n_listed > len(edges):
        contents.remarks.append(f"{counted(n_listed - len(edges), 'repeated edge')} ignored")
    return contents


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """In a file with tabs between its fields, spaces are part of the names."""
    lines = text.split("\n")
    delimiter = "\t" if any("\t" in line.strip() for line in lines) else None
    rows = [[_unquoted(field.strip()) for field in line.strip().split(delimiter)] for line in lines]
    kinds = {fields[1] for fields in rows if len(fields) > 2}
    for number, (line, fields) in enumerate(zip(lines, paced(rows, len(rows)), strict=True), 1):
        if len(fields) == 2 or (len(fields) > 2 and not all(fields[:2])):
            raise FileFormatError(
                f"line {number} has {brief(line)}, but needs a source, an interaction and a target, or one "
                'node alone. Complete it; or, if this is an edge list, pass format="edgelist".'
            )
        # A row with the wrong separator would pass for an isolated node.
        words = re.split("[ ,;|]+", fields[0]) if len(fields) == 1 and "\t" not in line else []
        if len(words) > 2 and (words[1] in kinds or not kinds or all(map(_is_number, [words[1], *kinds]))):
            raise FileFormatError(
                f"line {number} has {brief(line)} as one field. Separate the fields of every line with "
                "tabs; or, if this is one node's name, end the line with a tab."
            )
        if any(fields):
            yield number, [field for field in fields if field]


def _unquoted(field: str) -> str:
    """R and spreadsheets put quotes round text."""
    return field[1:-1] if len(field) > 1 and field[0] == field[-1] == '"' else field


def _is_number(word: str) -> bool:
    return not isinstance(number_or_text(word.replace(",", ".")), str)
