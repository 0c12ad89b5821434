"""The edges as the page reads them, and the records behind them where the page needs those."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from ...core.arguments.labels import is_collection
from ...core.data.edge_data import no_such_column
from ...core.data.listing import places_of
from ...core.data.records import Records
from ...core.edges import EdgeTable, canonical, row_keys
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.types import Array
from ..network.edges import Widths, styled_edges
from ..palettes import GREY, NEGATIVE, POSITIVE
from .fields import hex_colors, texts_of
from .steps import time_content

MAX_RECORDS = 500_000  # about 7 MB of the page
_BETWEEN_COMMUNITIES = 10  # edges between each two that are drawn first, so that weak links between them show


def published_columns(graph: Graph, edge_data: bool | Hashable | Iterable[Hashable]) -> list[Any]:
    """Read the ``edge_data=`` option."""
    if edge_data is None or edge_data is False:
        return []
    records = graph.records()
    if edge_data is True:
        return records.further
    names: Any = edge_data if is_collection(edge_data) else [edge_data]
    for name in (names := list(names)):
        if not isinstance(name, Hashable):
            raise InputTypeError(f"edge_data takes the names of edge attributes, not {name!r}.")
        if name not in records.columns:
            raise InputError(no_such_column(name, records, "edge_data"))
    return list(dict.fromkeys(names))


def edge_content(
    graph: Graph, columns: list[Any], communities: Array, generator: "np.random.Generator"
) -> tuple[dict[str, Any], list[str]]:
    """A column for each property of the edges, with a row for each edge of each type; and any notes."""
    table, records, notes = graph.edge_table(), graph.records(), []
    if len(records) > MAX_RECORDS and (columns or records.times()):
        notes = [f"With over {MAX_RECORDS:,} records, the page has no time slider and no edge attributes."]
    times = None if notes else time_content(records)
    style = styled_edges(graph, True, "type" if len(graph.layers) > 1 else None)

    def keys(rows: EdgeTable) -> Array:
        return row_keys(rows, graph.n_nodes, graph.directed)

    ties, strengths, weights = table, table.strengths(), None
    if times:  # records whose weights cancel out are an edge for some of the time
        ties, weights = canonical(records.ties(), graph.n_nodes, graph.directed), records.weights()
        strengths = np.append(strengths, [0.0])[places_of(keys(ties), keys(table))]
    order = _drawing_order(ties, strengths, communities, generator)
    is_signed = graph.signed or (weights is not None and weights.min() < 0)
    has_values = table.values is not None and graph.weighted
    content = {
        "directed": graph.directed,
        "source": ties.source[order].tolist(),
        "target": ties.target[order].tolist(),
        "strength": strengths[order].tolist() if has_values else None,
        "lengths": table.is_length,
        "weight": _weight_title(table, records) if has_values else None,
        "widths": _width_scale(np.abs(table.strengths()), style.widths),
        "signs": [POSITIVE, NEGATIVE] if is_signed else None,
    }
    if ties.type_codes is not None and table.type_codes is not None:
        used, codes = np.unique(ties.type_codes, return_inverse=True)
        if len(graph.layers) > 1 and style.coloring is not None:
            present, first = np.unique(table.type_codes, return_index=True)
            colors = dict(zip(present, hex_colors(style.coloring.colors[first]), strict=True))
            content["type"] = codes[order].tolist()
            content["types"] = [{"name": str(ties.types[at]), "color": colors.get(at, GREY)} for at in used]
        elif len(used):
            content["only_type"] = str(ties.types[used[0]])
    if times or (columns and not notes):
        content["records"] = {
            "edge": np.append(order.argsort(), [-1])[places_of(keys(records.ties()), keys(ties))].tolist(),
            "times": times and times | _rule(records),
            "columns": [
                {"title": str(name), "texts": texts_of(records.columns[name].array)} for name in columns
            ],
        }
    return content, notes


def _rule(records: Records) -> dict[str, Any]:
    """What the records of an edge come to, as in ``Records.collapse``, and the values that this takes."""
    rule, weights = records.reading.rule, records.weights()
    if rule is None and records.reading.events:
        return {"rule": "events"}
    if rule == "count" or (rule == "sum" and weights is None):
        return {"rule": "sum"}
    return {
        "rule": "first" if rule in (None, "error") else rule,
        "values": weights if weights is None else weights.tolist(),
    }


def _weight_title(table: EdgeTable, records: Records) -> str:
    if records.reading.weight is None or records.reading.rule == "count":
        return "records"
    if isinstance(records.reading.weight, str):
        return records.reading.weight
    return "length" if table.is_length else "weight"


def _width_scale(strengths: Array, widths: Widths) -> dict[str, Any] | None:
    """The strengths and widths between which one is a power of the other, and some for the key."""
    if not widths.entries:
        return None
    thin, thick = widths.values.min(), widths.values.max()
    return {
        "strengths": [strengths[widths.values == thin].max(), strengths.max()],
        "ends": [thin, thick],
        "key": [{"name": text, "width": width} for width, text in widths.entries],
    }


def _drawing_order(
    table: EdgeTable, strengths: Array, communities: Array, generator: "np.random.Generator"
) -> Array:
    """A crowded view draws only the first edges, so those that hold the picture together come first.

    They are each node's strongest edge, and the strongest between each two communities. Stronger edges
    precede weaker ones, and equal ones are shuffled.
    """
    order = np.lexsort((generator.random(len(table)), -np.abs(strengths)))
    ends = np.column_stack([table.source[order], table.target[order]])
    pairs = np.sort(communities[ends], axis=1).astype(np.int64) @ [len(communities), 1]
    by_pair = pairs.argsort(kind="stable")
    early = np.zeros(len(order), dtype=bool)
    early[by_pair] = (
        np.arange(len(order)) - pairs[by_pair].searchsorted(pairs[by_pair]) < _BETWEEN_COMMUNITIES
    )
    early[np.unique(ends, return_index=True)[1] // 2] = True
    return np.append(order[early], order[~early])
