"""From the contents of a file to a graph: which names, which weights, which direction."""

from dataclasses import replace

import numpy as np

from ...core.display import counted
from ...core.edges import EdgeTable, canonical, check_values, merge_remarks
from ...core.graph import Graph
from ...core.types import Array, Duplicates
from ..values import brief
from .contents import Choices, Contents
from .edge_columns import Describe, choose_key, choose_values, edge_note, edge_types, edge_values
from .node_columns import take_names, take_node_data


def assemble(contents: Contents, choices: Choices) -> Graph:
    """The graph that a file describes."""
    columns = dict(contents.node_columns)
    nodes = take_names(contents, columns, choices.names)

    def describe(row: int) -> str:
        source, target = nodes[contents.source[row]], nodes[contents.target[row]]
        return f"the edge ({brief(source)}, {brief(target)}) in line {contents.edge_line(row)}"

    value_key, is_length = choose_values(contents, choices)
    type_key = choose_key(contents, "edge_type", choices.edge_type, contents.type_key)
    values = edge_values(contents, value_key, is_length, describe)
    types = (None, ()) if choices.edge_type is False else edge_types(contents, type_key)
    edges = EdgeTable(contents.source, contents.target, values, is_length, *types)
    check_values(edges, describe)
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
    merged = canonical(both, n, True, duplicates, lambda row: describe(rows[row]))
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
