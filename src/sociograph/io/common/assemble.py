"""From the contents of a graph file to a table of edges and what the file declares, for the builder."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from ...building.builder import build
from ...building.exporting import Memo
from ...building.options import Declared, Options
from ...building.tables import Table
from ...core.data.columns import Column
from ...core.data.node_data import NodeData
from ...core.errors import FileFormatError
from ...core.graph import Graph
from ...core.nodes import Nodes, name_array, number_names, object_array
from ...core.types import Array
from ..tables.node_table import node_table_for
from ..tables.options import FileOptions
from ..values import brief, from_literal, integers_or_text, to_float
from .attributes import as_attribute, decoded, graph_attributes, take_names, take_node_data
from .contents import Contents, Repeated, find_key


def assemble(contents: Contents, options: Options, names: str | None = None) -> Graph:
    """The graph that a file describes. ``names`` is the node attribute that names the nodes."""
    columns, hints = dict(contents.node_columns), contents.hints
    nodes = take_names(contents, columns, names)
    if contents.skew and options.weight is not False:
        contents = _with_opposites(contents)
    table, options = _edge_table(contents, nodes), _with_node_file(options, nodes)
    if contents.repeats_weights:
        options = options.for_spells()
    declared = Declared(
        roles={
            role: list(table.names).index(key) for role, key in contents.roles.items() if key in table.names
        },
        directed=None if contents.is_direction_open else contents.directed,
        arcs=None if contents.is_direction_open else contents.arcs,
        ends=(contents.source, contents.target),
        node_data=NodeData(nodes, take_node_data(contents, columns)),
        graph_data=graph_attributes(contents),
        reading={"events": contents.is_multigraph, "signed": hints is not None and hints.signed},
        ones_are_filler=contents.ones_are_filler and hints is None,
        is_matrix=contents.is_matrix,
        remarks=tuple(contents.remarks),
    )
    if hints is not None:
        table, declared = _memo(contents, table).restore(table, declared, options)
    return build(table, options, declared)


def _with_node_file(options: Options, nodes: Nodes) -> Options:
    """The options with a file of node attributes read, and its names spelled as the graph's are."""
    if not (isinstance(options, FileOptions) and options.has_node_file()):
        return options
    return replace(options, node_data=node_table_for(nodes, options))


def _memo(contents: Contents, table: Table) -> Memo:
    """How a file of ours was read. Without a memo, its standard columns are all that the graph had."""
    hints = contents.hints
    assert hints is not None
    if hints.memo:
        return Memo.parse(hints.memo)
    reading = {"weight": hints.values or None, "layer": "edge_type" if hints.types else None}
    if hints.values != "length":
        return Memo(reading)
    reading = {**reading, "is_length": True}  # type: ignore[dict-item]
    return (
        Memo(reading, restated=["weight"]) if "length" in table.names else Memo(reading, {"weight": "length"})
    )


def _edge_table(contents: Contents, nodes: Nodes) -> Table:
    hints, given = contents.hints, contents.edge_columns
    keys, kinds = list(given), hints.edge_kinds if hints else {}
    if hints:  # a column without values leaves no trace in some formats
        written = [*kinds, *(["edge_type"] if hints.types else [])]
        written += [hints.values] if hints.values and not len(contents.source) else []
        is_filler = contents.ones_are_filler and not hints.values
        keys = [key for key in dict.fromkeys([*keys, *written]) if key != "weight" or not is_filler]
    names = [None, None, *keys]

    @cache
    def fetch(position: int) -> Any:
        if position < 2:
            return nodes.array[contents.target if position else contents.source]
        key = keys[position - 2]
        values = given[key] if key in given else [None] * len(contents.source)
        return decoded(values, kinds[key], f"the {brief(key)} value of edge") if key in kinds else values

    def place(row: int) -> str:
        return f"line {contents.edge_line(row)}" if contents.edge_line else ""

    def weights(position: int) -> Any:
        if isinstance(values := fetch(position), np.ndarray):
            return values
        is_usual = contents.missing_weight_is_one and names[position] == find_key(
            given, contents.roles.get("weight", "weight")
        )
        numbers: list[float] = []
        for value in values:
            if type(value) is Repeated and len(set(map(str, value))) == 1:  # the same at all times
                value = value[0]
            try:
                numbers.append((1.0 if is_usual else np.nan) if value is None else to_float(value))
            except ValueError:
                row = len(numbers)
                ends = ", ".join(brief(nodes[end[row]]) for end in (contents.source, contents.target))
                raise FileFormatError(
                    f"the {brief(names[position])} of the edge ({ends}) in {place(row)} is {brief(value)}, "
                    "not a "
                    "number. Correct it, choose another attribute, or pass weight=False and no length=."
                ) from None
        return np.array(
            numbers,
            dtype=np.int64
            if values and set(map(type, values)) == {int} and max(map(abs, numbers)) < 2**53
            else np.float64,
        )

    def types(position: int) -> Column:
        is_ours = hints is not None and names[position] == "edge_type"
        return _types(fetch(position), hints.types if hints and is_ours else {}, names[position] in kinds)

    return Table(names, fetch, place, weights=weights, types=types, kept=lambda i: as_attribute(fetch(i)))


def _types(values: Any, written: dict[str, str], are_final: bool) -> Column:
    """An edge without a type has the type "". ``written`` has the type behind each text in a file of ours."""
    if are_final or (isinstance(values, np.ndarray) and values.dtype == object):
        (codes,), types = number_names([object_array("" if value is None else value for value in values)])
        return Column(types.array, codes)
    (codes,), texts = number_names([object_array("" if value is None else str(value) for value in values)])
    if written:
        known = {text: from_literal(value) for text, value in written.items()}
        found = [known.get(text, text) for text in texts]
        types = Nodes(object_array(dict.fromkeys([*known.values(), *found])))
        return Column(types.array, types.positions(found)[codes])
    (order,), types = number_names([name_array(integers_or_text(texts))])
    return Column(types.array, order[codes])


def _with_opposites(contents: Contents) -> Contents:
    """Each entry of a skew-symmetric matrix as two arcs, with opposite weights."""
    rows, line = np.tile(np.arange(len(contents.source)), 2), contents.edge_line
    weights = np.asarray(contents.edge_columns["weight"])
    return replace(
        contents,
        source=np.append(contents.source, contents.target),
        target=np.append(contents.target, contents.source),
        arcs=np.ones(len(rows), dtype=bool),
        edge_line=line and (lambda row: line(int(rows[row]))),
        edge_columns={"weight": np.append(weights, -weights)},
    )


def asks_nothing(options: Options) -> bool:
    """Whether no option asks for another graph than the one in the file."""
    return all(getattr(options, name) is usual for name, usual in vars(Options()).items() if name != "signed")


def reassemble(
    graph: Graph,
    options: Options,
    *,
    is_whole: bool = False,
    lines: Array | None = None,
    remarks: Iterable[str] = (),
) -> Graph:
    """A graph that a file holds as a matrix, or ``is_whole``, under the options.

    ``lines`` has the line of each node's row.
    """
    records, reading = graph.records(), graph.records().reading
    columns = dict(records.columns)
    if "weight" in options.columns().values() or options.weight is True:
        columns.setdefault(
            "weight", Column(records.rows().strengths())
        )  # as in a matrix that holds only ones
    kept = [Column(records.source), Column(records.target), *columns.values()]
    table = Table(
        [None, None, *columns],
        lambda i: kept[i].array,
        lambda row: "" if lines is None else f"line {lines[records.source[row]]}",
        types=kept.__getitem__,
        kept=kept.__getitem__,
    )
    declared = Declared(
        directed=graph.directed,
        arcs=np.full(len(records), graph.directed),
        ends=(records.source, records.target),
        node_data=graph.node_data,
        graph_data=graph.graph_data,
        is_matrix=graph._records is None,
        remarks=tuple(remarks),
    )
    options = _with_node_file(options, graph.nodes)
    if is_whole:
        table, declared = Memo(vars(reading)).restore(table, declared, options)
    return build(table, options, declared)
