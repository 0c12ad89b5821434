"""Reading JSON that has a list of nodes and a list of edges, in any of the dialects."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from ....core.display import counted
from ....core.errors import FileFormatError, LimitError
from ....core.nodes import name_array
from ....core.threads.meter import advance, portion
from ...common.contents import Contents, Network, Record, RecordColumns, choose_network, find_key
from ...common.hints import parse_hints
from ...limits import MAX_DEPTH, check_attribute_count
from ...text.lines import line_at
from ...values import brief
from .dialects import EDGE_LISTS, ENDS, HINTS, NODE_LISTS, Path, at, direction, find_dialect, unwrapped

_OBJECTS_A_REPORT = 1024  # enough to hide the cost of a report
_ID_KEYS = ("id", "key", "name", "label")
_PAIR = ("source", "target", "weight")  # of an edge that is a list
_NUMBERED = re.compile("n?[0-9]+")
_PUNCTUATION = re.compile(r"[\s,:]*")


def read_node_link(text: str, network: Network) -> Contents:
    """An edge gives its ends by their ids or, as in older versions of d3, by their positions."""
    choose_network([""], network)
    with portion(0.3):
        data = _parsed(text)
    dialect, root = find_dialect(data)
    if root.get("links") and root.get("edges") and root["links"] != root["edges"]:
        raise FileFormatError('it has both "edges" and "links", from line 1 on. Remove one.')
    lists = [key for key in EDGE_LISTS if isinstance(root.get(key), list)]
    edge_key, node_key = (
        max(lists, key=lambda key: len(root[key])),
        next(filter(root.get, NODE_LISTS), "nodes"),
    )
    node_line, edge_line = (partial(_line_of, text, (*dialect.root, key)) for key in (node_key, edge_key))
    nodes = [unwrapped(node, dialect) for node in _node_records(root.get(node_key) or [])]
    id_key = next((key for key in _ID_KEYS if nodes and key in nodes[0]), "id")
    if dialect.is_graphology:  # an id among its attributes is not what the edges refer to
        id_key = "key"
    edges, ends = _edges([unwrapped(edge, dialect) for edge in root[edge_key]], id_key, edge_line)
    advance(0.5)
    is_cytoscape = dialect.root == ("elements",)
    if is_cytoscape:  # its ids are text, and NetworkX writes the ends as they were
        ends = list(map(str, ends))
        nodes = [node | {id_key: str(node[id_key])} if id_key in node else node for node in nodes]
    by_position = bool(nodes) and all(type(end) is int and 0 <= end < len(nodes) for end in ends)

    remarks: list[str] = []
    label_keys: tuple[str, ...]
    if (by_position and id_key in ("name", "label")) or not any(id_key in node for node in nodes):
        position, label_keys = {i: i for i in range(len(nodes))}, ("name", "label")
    else:
        position = _positions(nodes, id_key, node_line)
        label_keys = dialect.labels if all(_NUMBERED.fullmatch(str(node)) for node in position) else ()
    added = [end for end in dict.fromkeys(ends) if end not in position]
    if added and by_position:
        added, remarks = [], ["ends taken as positions"]
    else:
        if added and nodes:
            _check_spelling(added, position, ends, edge_line)
            remarks.append(f"{counted(len(added), 'undeclared node')} added")
        position |= {node: i for i, node in enumerate(added, len(nodes))}
        ends = list(map(position.__getitem__, ends))
    hints = parse_hints(json.dumps(data[HINTS]), 1) if HINTS in data else None
    directed, arcs = direction(data, root, edges, dialect)
    for edge in edges:
        for key in ("key",) if type(edge.get("key")) is int else dialect.edge_ids:
            edge.pop(key, None)
    if dialect.missing_weight_is_one:
        _mark_null_weights(edges, dialect.weight)
    node_columns, edge_columns = RecordColumns(nodes + [{}] * len(added)), RecordColumns(edges)
    check_attribute_count(len(position), len(node_columns), len(text))
    check_attribute_count(len(edges), len(edge_columns), len(text), "edges")
    source, target = np.array(ends, dtype=np.int64).reshape(-1, 2).T
    graph_data = at(data, dialect.graph_data)
    return Contents(
        ids=list(position) if hints and hints.names != "json" else name_array(list(position)),
        source=source,
        target=target,
        arcs=np.array(arcs, dtype=bool),
        edge_line=edge_line,
        directed=bool(directed),
        is_direction_open=directed is None,
        node_columns=node_columns,
        edge_columns=edge_columns,
        graph_data=graph_data if isinstance(graph_data, dict) else {},
        roles={} if dialect.weight == "weight" else {"weight": dialect.weight},
        is_multigraph=data.get("multigraph") is True or at(root, ("options", "multi")) is True,
        missing_weight_is_one=dialect.missing_weight_is_one,
        label_keys=label_keys,
        hints=hints,
        n_added=len(added),
        remarks=remarks,
    )


def _node_records(listed: Any) -> list[Record]:
    """The nodes, from a list of records or of ids, or from an object with a record for each id."""
    if isinstance(listed, dict) and all(isinstance(node, dict) for node in listed.values()):
        return [{"id": key} | node for key, node in listed.items()]
    if not isinstance(listed, list):
        raise FileFormatError(f'its "nodes", from line 1 on, are {brief(listed)}, not a list. Correct them.')
    return [node if isinstance(node, dict) else {"id": node} for node in listed]


def _parsed(text: str) -> Record:
    n_objects, counter, is_reporting = text.count("{"), count(1), False

    def counting(record: Record) -> Record:
        """Without a call back into Python, Ctrl-C would have to wait for the whole text."""
        nonlocal is_reporting
        if not (done := next(counter)) % _OBJECTS_A_REPORT:
            is_reporting = True
            advance(done / n_objects)
            is_reporting = False
        return record

    try:
        data = json.loads(text, object_hook=counting)
    except json.JSONDecodeError as error:
        raise FileFormatError(
            f"line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}. "
            "Correct it, or copy the file again if it was cut off."
        ) from None
    except (RecursionError, ValueError) as error:
        if is_reporting:  # the caller's function for progress raised it
            raise
        raise LimitError(f"it is nested too deeply, or holds too long a number ({error}).") from None
    if not isinstance(data, dict):
        raise FileFormatError(
            'line 1 should start an object with "nodes" and "edges". For a list of edges, pass '
            "json.load(file) to from_edges()."
        )
    return data


def _name(value: Any, depth: int = 0) -> Any:
    """An id as a name: NetworkX writes a tuple as a list. None for what cannot be one."""
    if isinstance(value, list) and depth < MAX_DEPTH:
        return tuple(_name(item, depth + 1) for item in value)
    return None if isinstance(value, dict | list) or value != value else value


def _positions(nodes: list[Record], key: str, line: Callable[[int], int]) -> dict[Any, int]:
    position: dict[Any, int] = {}
    for i, node in enumerate(nodes):
        if (name := _name(node.pop(key, None))) is None:
            raise FileFormatError(f"node {i + 1}, in line {line(i)}, has no usable {key}. Give it one.")
        if position.setdefault(name, i) != i:
            raise FileFormatError(
                f"the node in line {line(i)} repeats the {key} {brief(name)}. Each node needs its own."
            )
    return position


def _edges(listed: list[Any], id_key: str, line: Callable[[int], int]) -> tuple[list[Record], list[Any]]:
    """The edges without their ends, and those, two for each. A d3 simulation leaves whole nodes there."""
    edges = [
        dict(zip(_PAIR, edge, strict=False)) if isinstance(edge, list) and len(edge) <= 3 else edge
        for edge in listed
    ]
    first = edges[0] if edges and isinstance(edges[0], dict) else {}
    pair = next((end for end in ENDS if find_key(first, end[0])), ENDS[0])
    keys, ends = [find_key(first, key) or key for key in pair], []
    for i, edge in enumerate(edges):
        for key in keys:
            end = edge.pop(key, None) if isinstance(edge, dict) else None
            ends.append(_name(end.get(id_key) if isinstance(end, dict) else end))
            if ends[-1] is None:
                raise FileFormatError(f"edge {i + 1}, in line {line(i)}, has no usable {key}. Give it one.")
    return edges, ends


def _mark_null_weights(edges: list[Record], name: str) -> None:
    """A weight that is left out is 1. But null, which JavaScript writes for NaN, is a weight not known."""
    if (key := find_key(RecordColumns(edges), name)) is not None:
        for edge in edges:
            if key in edge and edge[key] is None:
                edge[key] = np.nan


def _check_spelling(
    added: list[Any], position: dict[Any, int], ends: list[Any], line: Callable[[int], int]
) -> None:
    """Refuse ends that were surely meant for listed nodes, and would double them."""
    spelled = set(map(str, position))
    are_positions = len(added) == len(set(ends)) and all(type(end) is int for end in added)
    if are_positions or any(str(end) in spelled for end in added):
        end = max(added) if are_positions else next(name for name in added if str(name) in spelled)
        raise FileFormatError(
            f"the edge in line {line(ends.index(end) // 2)} links {brief(end)}, which is neither the id nor "
            "the position of a node. Write it as in the list of nodes, with or without quotes."
        )


def _line_of(text: str, path: Path, item: int) -> int:
    """The line of an item in the list at a path. Only errors need it, so it parses the text again."""
    decoder, position = json.JSONDecoder(), 0

    def step(position: int) -> tuple[Any, int]:
        value, end = decoder.raw_decode(text, _skipped(text, position))
        return value, _skipped(text, end)

    with suppress(
        ValueError
    ):  # the items are not in a list of their own, so the line is that of their holder
        for key in path:
            name, place = step(_skipped(text, position) + 1)
            while name != key:
                name, place = step(step(place)[1])
            position = place
        place = _skipped(text, position + 1)
        for _ in range(item):
            place = step(place)[1]
        position = place
    return line_at(text, position)


def _skipped(text: str, position: int) -> int:
    return match.end() if (match := _PUNCTUATION.match(text, position)) else position
