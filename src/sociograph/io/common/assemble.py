"""From the contents of a file to a graph: which names, which weights, which direction."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ...core.display import counted
from ...core.edges import EdgeTable, canonical, check_values, merge_remarks
from ...core.errors import InputError
from ...core.graph import Graph
from ...core.nodes import object_array
from ...core.types import Array, Duplicates
from ..values import brief
from .contents import Choices, Contents
from .edge_columns import Describe, choose_key, choose_values, edge_note, edge_types, edge_values
from .node_columns import take_names, take_node_data


def assemble(contents: Contents, choices: Choices) -> Graph:
    """The graph that a file describes."""
    columns = dict(contents.node_columns)
    nodes = take_names(contents, columns, choices.names)

    def describe_row(row: int) -> str:
        source, target = nodes[contents.source[row]], nodes[contents.target[row]]
        place = f" in line {contents.edge_line(row)}" if contents.edge_line else ""
        return f"the edge ({brief(source)}, {brief(target)}){place}"

    describe: Describe = describe_row
    value_key, is_length = choose_values(contents, choices)
    type_key = choose_key(contents, "edge_type", choices.edge_type, contents.type_key)
    values = edge_values(contents, value_key, is_length, describe)
    types = (None, ()) if choices.edge_type is False else edge_types(contents, type_key)
    edges = EdgeTable(contents.source, contents.target, values, is_length, *types)
    is_marked = contents.hints is not None and contents.hints.signed and not is_length
    if (
        choices.signed
        and value_key is None
        and choices.weight is None
        and set(contents.edge_columns) - {type_key}
    ):
        raise InputError(
            f"signed=True needs weights. Choose weight= from {brief(list(contents.edge_columns))}."
        )
    if contents.skew and values is not None:
        edges, rows = _both_ways(edges, ~contents.arcs)
        edges = replace(edges, values=np.concatenate([values, -values[rows[len(values) :]]]))
        contents.arcs, describe = np.ones(len(edges), dtype=bool), partial(_describe_copy, describe, rows)
    check_values(edges, describe, choices.signed or is_marked)
    directed = choices.directed
    if directed is None:
        directed = bool(contents.arcs.any()) if len(edges) else contents.directed
    if directed and contents.arcs.any() and (n_undirected := int((~contents.arcs).sum())):
        contents.remarks.append(f"{counted(n_undirected, 'undirected edge')} taken both ways")
    edges, merges = _merged(edges, contents.arcs, len(nodes), directed, choices.duplicates, describe)
    meant = is_length or choices.weight or choices.duplicates or (contents.hints and contents.hints.values)
    if contents.ones_are_filler and not meant and edges.values is not None and (edges.values == 1).all():
        edges = replace(edges, values=None)
    note = edge_note(contents, edges, None if choices.duplicates == "count" else value_key, type_key)
    remarks = [*contents.remarks, *merges]
    return Graph(nodes, edges, directed, take_node_data(contents, columns), note, remarks)


def reassemble(
    graph: Graph,
    choices: Choices,
    *,
    signed: bool = False,
    lines: Array | None = None,
    remarks: Iterable[str] = (),
) -> Graph:
    """A graph that a file holds whole, under the options. ``lines`` has the line of each node's row."""
    edges = graph.edge_table()
    columns: dict[str, Any] = {}
    if edges.values is not None:
        columns = {"weight": edges.strengths()} | ({"length": edges.values} if edges.is_length else {})
    elif choices.length or choices.weight:
        columns = {"weight": edges.strengths()}  # a matrix that happens to hold only ones
    if edges.type_codes is not None:
        columns["edge_type"] = object_array(edges.types)[edges.type_codes]
    if edges.is_length and choices.weight is None and choices.length is None:
        choices = replace(choices, length="length")
        del columns["weight"]
    contents = Contents(
        ids=graph.nodes.array,
        source=edges.source,
        target=edges.target,
        arcs=np.full(len(edges), graph.directed),
        edge_line=None if lines is None else lambda row: lines[edges.source[row]],
        directed=graph.directed,
        node_columns=graph.node_data,
        edge_columns=columns,
        remarks=list(remarks),
    )
    return assemble(contents, replace(choices, signed=choices.signed or (signed and not choices.length)))


def _describe_copy(describe: Describe, rows: Array, row: int) -> str:
    return describe(rows[row])


def _merged(
    edges: EdgeTable, arcs: Array, n: int, directed: bool, duplicates: Duplicates | None, describe: Describe
) -> tuple[EdgeTable, tuple[str, ...]]:
    """The canonical table, and remarks on it. In a directed graph an undirected edge leads both ways."""
    if not directed or arcs.all() or not arcs.any():
        # Undirected edges are merged before they are mirrored, since the file may list each both ways.
        merged = canonical(edges, n, directed and bool(arcs.all()), duplicates, describe)
        remarks = merge_remarks(edges, merged)
        if directed and not arcs.all():
            merged = canonical(_both_ways(merged, np.ones(len(merged), dtype=bool))[0], n, True)
        return merged, remarks
    both, rows = _both_ways(edges, ~arcs)
    merged = canonical(both, n, True, duplicates, partial(_describe_copy, describe, rows))
    return merged, merge_remarks(both, merged)


def _both_ways(edges: EdgeTable, undirected: Array) -> tuple[EdgeTable, Array]:
    """The table with the mirror image of some rows added, and the row that each came from."""
    mirrored = np.flatnonzero(undirected & (edges.source != edges.target))
    rows = np.concatenate([np.arange(len(edges)), mirrored])
    both = replace(
        edges.take(rows),
        source=np.concatenate([edges.source, edges.target[mirrored]]),
        target=np.concatenate([edges.target, edges.source[mirrored]]),
    )
    return both, rows
