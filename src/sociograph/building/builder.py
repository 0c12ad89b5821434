"""The one builder: from a table of edges, the caller's options and what its source declares, to a graph."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..core.data.records import Describe, Records
from ..core.display import counted
from ..core.edges import EdgeTable, merge_remarks
from ..core.errors import InputError
from ..core.graph import Graph
from ..core.nodes import Nodes
from ..core.threads.meter import advance
from ..core.types import Array
from .evidence.sides import check_one_mode
from .evidence.weights import check_rows_are_ties
from .node_tables import nodes_and_data
from .options import Declared, Options
from .roles import Roles, resolve, row_directions
from .rows import numbered_ends, read_records, renumbered, row_describer, side_tags
from .tables import Table

# What a source says of its weights no longer holds once the caller chooses others, or another rule.
_OF_WEIGHTS = ("duplicates", "mirrored", "missing_weight")


def build(table: Table, options: Options, declared: Declared, roles: Roles | None = None) -> Graph:
    """The graph. A reader that must know the ``roles`` to read its cells resolves them first."""
    roles = roles or resolve(table, options, declared)
    tags = side_tags(table, roles) if options.bipartite else None
    if declared.ends is not None and declared.node_data is not None:
        ends, found = list(declared.ends), declared.node_data.nodes
    else:
        ends, found = checked_ends(table, roles, options)
    node_data, node_remarks = nodes_and_data(found, options, declared, tags)
    nodes = node_data.nodes
    ends = renumbered(ends, found, nodes, table)
    is_direction_assumed = False
    directed, arcs = _direction(table, roles, options, declared)
    if directed is None:
        directed, is_direction_assumed = False, not options.bipartite

    if options.signed and roles.value is None and not roles.layers and len(ends[0]):
        raise InputError("signed=True needs a column of weights, with their signs. Pass weight=.")
    advance(0.5)
    options, said = _with_declared(options, declared, roles)
    given = records = read_records(table, roles, ends, nodes, options).read_as(**said)
    advance(0.6)
    describe = row_describer(table, ends, nodes)
    n_skipped = 0
    if len(records) != len(ends[0]) or roles.layers:  # the records are no longer the table's rows
        is_edge = (ends[0] >= 0) & (ends[1] >= 0)
        n_skipped = int(np.count_nonzero(~is_edge))
        describe = row_describer(replace(table, place=lambda _: ""), [records.source, records.target], nodes)
        arcs = None if arcs is None or roles.layers else arcs[is_edge]
    n_undirected = int(np.count_nonzero(~arcs)) if directed and arcs is not None else 0
    if arcs is not None and n_undirected:
        records, describe = _both_ways(records, arcs, len(nodes), describe)
    if "mirrored" in said:
        edges = records.collapse(len(nodes), directed, describe)
    else:
        records, edges = records.settled(len(nodes), directed, describe)
    is_meant = options.chooses_weights or options.weight or options.duplicates
    if declared.ones_are_filler and not is_meant and edges.values is not None and (edges.values == 1).all():
        columns = {name: column for name, column in records.columns.items() if name != records.reading.weight}
        records = replace(records, columns=columns).read_as(weight=None, mirrored=False)
        edges = replace(edges, values=None)
    remarks = [
        *declared.remarks,
        *node_remarks,
        *(end_remarks(table, roles) if declared.node_data is None else ()),
        *_row_remarks(given, records, edges, n_skipped, n_undirected),
    ]
    return Graph(
        nodes,
        edges,
        directed,
        node_data,
        _note_on_values(table, roles, declared, records, edges),
        remarks,
        records=None if declared.is_matrix and not records.further else records,
        graph_data=declared.graph_data,
        is_direction_assumed=is_direction_assumed,
    )


def checked_ends(
    table: Table, roles: Roles, options: Options, *, is_whole: bool = True
) -> tuple[list[Array], Nodes]:
    """The ends of each row as positions among the names that they hold, unless those raise a question."""
    tags = side_tags(table, roles) if options.bipartite else None
    ends, names = numbered_ends(table, roles, tags, options.missing_ends)
    whole = ends if options.missing_ends != "skip" else [end[np.minimum(*ends) >= 0] for end in ends]
    if options.bipartite is None:
        check_one_mode(table, (roles.source, roles.target), whole, names)
    if is_whole and roles.value is None and roles.edge_type is None and not options.chooses_weights:
        check_rows_are_ties(table, whole, roles.unused(table), len(names))
    return ends, names


def _direction(
    table: Table, roles: Roles, options: Options, declared: Declared
) -> tuple[bool | None, Array | None]:
    """Whether the graph is directed, or None if nothing says; and which rows are, where that may differ."""
    directed, arcs = declared.directed, declared.arcs
    if roles.direction is not None and options.directed is not False:
        typed = row_directions(table, roles.direction)
        directed, arcs = False, typed if typed.any() else None
    if arcs is not None and len(arcs):
        directed = bool(arcs.any())
    return (directed if options.directed is None else bool(options.directed)), arcs


def _with_declared(options: Options, declared: Declared, roles: Roles) -> tuple[Options, dict[str, Any]]:
    """The options with what the source says where the caller says nothing, and the rest that still holds."""
    said = dict(declared.reading)
    if options.chooses_weights or options.duplicates is not None:
        said = {name: value for name, value in said.items() if name not in _OF_WEIGHTS}
    if options.directed not in (None, declared.directed):
        said.pop("mirrored", None)
    if roles.time is not None:
        said.pop("events", None)
    for name in ("missing_weight", "time_unit", "time_format"):
        if (value := said.pop(name, None)) is not None and getattr(options, name) is None:
            options = replace(options, **{name: value})
    signed = (said.pop("signed", False) and not roles.is_length) or options.signed
    return replace(options, signed=signed), said


def _both_ways(records: Records, arcs: Array, n: int, describe: Describe) -> tuple[Records, Describe]:
    """The records with each undirected one followed by its mirror image, unless they list those already."""
    if not arcs.any() and records.settled(n, False, describe)[0].reading.mirrored:
        return records, describe
    rows = np.arange(len(records)).repeat(1 + (~arcs & (records.source != records.target)))
    both, is_mirror = replace(records, labels=None).take(rows), np.diff(rows, prepend=-1) == 0
    source, target = (
        np.where(is_mirror, both.target, both.source),
        np.where(is_mirror, both.source, both.target),
    )
    return replace(both, source=source, target=target), lambda row: describe(int(rows[row]))


def _row_remarks(
    given: Records, records: Records, edges: EdgeTable, n_skipped: int, n_undirected: int
) -> list[str]:
    """What the repr says of rows that were skipped, taken both ways or merged."""
    remarks = []
    if n_skipped:
        remarks.append(f"{counted(n_skipped, 'row')} with a missing end skipped")
    if is_mixed := 0 < n_undirected < len(given):
        remarks.append(f"{counted(n_undirected, 'undirected edge')} taken both ways")
    if len(edges) < len(records) and not edges.are_counts:
        if n_undirected and not is_mixed:  # count as the source does, in which each edge stands once
            edges = edges.take(edges.source <= edges.target)
        remarks += merge_remarks((records if is_mixed else given).rows(), edges)
    return remarks


def _note_on_values(
    table: Table, roles: Roles, declared: Declared, records: Records, edges: EdgeTable
) -> str:
    """What the repr says of where the weights or lengths come from."""
    if edges.values is None:
        return ""
    if records.reading.weight is None or records.reading.duplicates == "count":
        return "weights count the rows"
    note = weight_note(table, roles)
    return note if declared.ends is None else note.replace("from column ", "from ")


def weight_note(table: Table, roles: Roles) -> str:
    """What the repr says of the column of weights."""
    return (
        ""
        if roles.value is None
        else f"{'lengths' if roles.is_length else 'weights'} from {table.label(roles.value)}"
    )


def end_remarks(table: Table, roles: Roles) -> list[str]:
    """What the repr says of the ends, unless they are the first two of columns without names."""
    source, target = map(table.option, (roles.source, roles.target))
    return [] if (source, target) == ("0", "1") else [f"ends in columns {source} and {target}"]
