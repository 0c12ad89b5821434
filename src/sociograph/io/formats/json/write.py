"""Writing node-link JSON, as NetworkX and d3 read it."""

import json
import math
from collections.abc import Iterator
from typing import Any

from ...common.contents import Record
from ...common.document import Document
from .dialects import HINTS

_NOT_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}  # as JavaScript's Number() reads them


def node_link_lines(document: Document) -> Iterator[str]:
    """The file, in ASCII, with a node or an edge on each line."""
    columns = document.keyed_columns(str, reserved=("id",))
    document.key_edge_data(str, reserved=("source", "target", "key"))
    ids = document.ids
    graph_data = {key: _finite(column.values[0]) for key, column in document.keyed_graph_data(str).items()}
    nodes = (
        {"id": node} | {key: column.values[i] for key, column in columns.items()}
        for i, node in enumerate(ids)
    )
    edges = (
        {"source": ids[source], "target": ids[target], **record}
        | ({"key": record["edge_type"]} if document.types and not document.has_repeats else {})
        for source, target, record in document.edge_records()
    )
    head = {
        HINTS: document.hints.settings(),
        "directed": document.directed,
        "multigraph": document.is_multigraph,
    }
    yield json.dumps(head | {"graph": graph_data})[:-1] + ","
    yield from _list_lines("nodes", nodes, len(ids), ",")
    yield from _list_lines("edges", edges, len(document.table), "}")


def _list_lines(key: str, records: Iterator[Record], count: int, end: str) -> Iterator[str]:
    yield f'"{key}": ['
    for i, record in enumerate(records, 1):
        present = {key: _finite(value) for key, value in record.items() if value is not None}
        yield f"  {json.dumps(present)}{',' if i < count else ''}"
    yield f"]{end}"


def _finite(value: Any) -> Any:
    """JSON has no numbers for these, and browsers refuse a file that pretends otherwise."""
    return _NOT_FINITE[repr(value)] if isinstance(value, float) and not math.isfinite(value) else value
