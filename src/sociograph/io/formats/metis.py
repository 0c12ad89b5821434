"""METIS graph files (Karypis and Kumar): a header, then the neighbours of each node on a line of its own."""

import numpy as np

from ...core.errors import FileFormatError
from ...core.types import Array
from ..common.contents import Contents, Network, choose_network, cut_off
from ..common.number_lines import (
    NumberLines,
    header_numbers,
    node_positions,
    read_numbers,
    split_header,
    whole_if_possible,
)
from ..limits import check_attribute_count, check_declared_nodes

_HEADER = "the numbers of nodes and edges, and at most a format code and a number of node weights"


def read_metis(text: str, network: Network) -> Contents:
    """Nodes are numbered from 1. Their sizes and weights become attributes."""
    choose_network([""], network)
    words, line, body = split_header(text)
    n, n_edges, code, n_weights = [*header_numbers(words, range(2, 5), line, _HEADER), 0, 0][:4]
    check_declared_nodes(n, len(text), line)
    # Each weight is a column, which has a cost even in a graph of few nodes.
    check_attribute_count(max(n, 1000), n_weights, len(text))
    if code not in (0, 1, 10, 11, 100, 101, 110, 111):
        raise FileFormatError(
            f"line {line} has the format code {code}, which is not three digits of 0 or 1. "
            'If this is an edge list, pass format="edgelist".'
        )
    weight_keys = ["weight"] if n_weights <= 1 else [f"weight_{i + 1}" for i in range(n_weights)]
    has_sizes, has_node_weights = code // 100, code // 10 % 10
    keys = (["size"] if has_sizes else []) + (weight_keys if has_node_weights else [])
    step = 1 + code % 10

    rows = _node_lines(read_numbers(body, line + 1, keep_empty=True), n, text)
    listed = rows.counts - len(keys)
    neighbours = "pairs of neighbour and weight" if step == 2 else "neighbours"
    rows.require((listed >= 0) & (listed % step == 0), f"{len(keys)} node values and then {neighbours}")
    places = rows.starts[:, None] + np.arange(len(keys))
    entries = np.delete(rows.values, places.ravel())
    source = np.arange(n).repeat(listed // step)
    target = node_positions(entries[::step], n, rows.lines[source])
    weights = entries[1::2] if step == 2 else np.ones(len(source))
    _check_mirrored(source, target, weights, rows.lines)
    once = source <= target
    if n_edges not in (once.sum(), len(source) / 2):
        raise FileFormatError(
            f"line {line} declares {n_edges:,} edges, but the file lists {once.sum():,}. Correct the header."
        )
    source = source[once]
    return Contents(
        ids=np.arange(1, n + 1),
        source=source,
        target=target[once],
        arcs=np.zeros(len(source), dtype=bool),
        edge_line=lambda row: rows.lines[source[row]],
        node_columns={key: whole_if_possible(rows.values[places[:, i]]) for i, key in enumerate(keys)},
        edge_columns={"weight": weights[once]} if step == 2 else {},
        is_matrix=True,
    )


def _node_lines(rows: NumberLines, n: int, text: str) -> NumberLines:
    """Exactly one line for each node. An empty one is a node without edges."""
    if len(rows.lines) < n:
        raise cut_off(text, f"the header declares {n:,} nodes, and each needs a line")
    if rows.counts[n:].any():
        raise FileFormatError(
            f"line {rows.lines[n + rows.counts[n:].nonzero()[0][0]]} comes after the last of the {n:,} "
            "declared nodes. Correct the header, or remove empty lines: each counts as a node. "
            'If this is an edge list, pass format="edgelist".'
        )
    return rows.select(slice(n))


def _check_mirrored(source: Array, target: Array, weights: Array, lines: Array) -> None:
    """Each edge must stand in the lines of both its nodes, with one weight."""
    forward, backward = source * len(lines) + target, target * len(lines) + source
    order, mirror = np.lexsort((weights, forward)), np.lexsort((weights, backward))
    differs = (forward[order] != backward[mirror]) | (weights[order] != weights[mirror])
    if differs.any():
        one, other = order[differs.argmax()], mirror[differs.argmax()]
        row = one if forward[one] <= backward[other] else other
        raise FileFormatError(
            f"line {lines[source[row]]} links node {source[row] + 1} to {target[row] + 1}, but line "
            f"{lines[target[row]]} does not link back in the same way. METIS lists each edge at both ends: "
            "correct the file, or copy it again if it was cut off."
        )
