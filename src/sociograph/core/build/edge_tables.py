"""From a table of edges to a graph."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

import numpy as np

from ..arguments.options import check_choice
from ..display import cell
from ..edges import EdgeTable, canonical, check_values, merge_remarks
from ..errors import InputError
from ..graph import Graph
from ..nodes import Nodes, first_missing, name_array, number_names, object_array, plain
from ..types import Array, Duplicates
from .attributes import keyed_lists, node_attributes, node_table, table_attributes
from .columns import Column, Columns, edge_columns
from .evidence import check_one_mode, numbers_in
from .roles import Roles, column_roles


def from_edges(
    edges: Any,
    *,
    directed: bool = False,
    source: Column = None,
    target: Column = None,
    weight: Column | bool = None,
    length: Column = None,
    edge_type: Column = None,
    nodes: Iterable[Hashable] | None = None,
    node_data: Any = None,
    bipartite: bool | None = None,
    duplicates: Duplicates | None = None,
) -> Graph:
    """Build a graph from ``(u, v)`` or ``(u, v, w)`` rows, an array, or a table with named columns.

    Where the table could be read in two ways, the error shows both and the option for each. The graph's
    repr says which columns were taken, and which rows were merged.

    Parameters
    ----------
    edges : rows, array, dict of columns, or pandas, Polars or Arrow table
        One edge a row. The named levels of a pandas index count as columns.
    directed : bool, default False
        Whether each edge leads from its source to its target only.
    source, target : str or int, optional
        The columns of the two ends, by label or else by position. The default is a pair named source and
        target, from and to, or the like, and otherwise the first two.
    weight : str, int or bool, optional
        The column of strengths. The default is the one named weight, or the third of three unnamed
        columns. False takes none.
    length : str or int, optional
        A column of distances, in place of ``weight``.
    edge_type : str or int, optional
        A column that gives each edge a type, such as a relation.
    nodes : iterable, optional
        All nodes in the order wanted, with any that have no edges. By default they are sorted by name.
    node_data : table or mapping, optional
        A table with a row for each node, named by its index or its id, node, name or first column;
        another graph's ``node_data``; ``{attribute: {node: value}}``; or ``{attribute: values}`` in
        node order.
    bipartite : bool, optional
        True keeps the two columns' names apart, as ``(column, name)``, and records the column as the
        attribute ``type``. False says that equal names are one node.
    duplicates : {"sum", "min", "max", "mean", "count", "error"}, optional
        How repeated edges merge. By default they collapse if they have no weights, strengths add up and
        lengths keep the least; an undirected table that lists every edge both ways holds each once.

    Returns
    -------
    Graph

    See Also
    --------
    read_edgelist, from_adjacency, from_networkx

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.from_edges({"from": ["a", "b"], "to": ["b", "c"], "km": [3, 4]}, length="km")
    <Graph: 3 nodes, 2 edges, undirected, lengths from column 'km', ends in columns 'from' and 'to'>
    """
    columns = edge_columns(edges)
    if columns is None:
        columns, roles = Columns([None, None], lambda _: []), Roles(0, 1, None, False, None, "")
    else:
        roles = column_roles(columns, source, target, weight, length, edge_type, bipartite)
    return graph_from_columns(columns, roles, directed, nodes, node_data, bipartite, duplicates)


def graph_from_columns(
    columns: Columns,
    roles: Roles,
    directed: bool,
    nodes: Iterable[Hashable] | None,
    node_data: Any,
    bipartite: bool | None,
    duplicates: Duplicates | None,
) -> Graph:
    """The rest of ``from_edges``, once it is settled which column holds what."""
    check_choice("directed", directed, (True, False, None))  # the text "False" would count as true
    check_choice("bipartite", bipartite, (True, False, None))
    ends, names = numbered_ends(columns, roles, bool(bipartite))
    if bipartite is None:
        check_one_mode(columns, (roles.source, roles.target), ends, names)
    if nodes is not None:
        ends, names = renumbered(ends, names, Nodes.of(nodes), columns)
    listed = node_table(node_data if nodes is not None else keyed_lists(node_data, names), names)
    if nodes is None and listed is not None:
        ends, names = renumbered(ends, names, with_listed(names, listed[0]), columns)

    def describe(row: int) -> str:
        return f"the edge ({names[ends[0][row]]!r}, {names[ends[1][row]]!r}) in {columns.place(row)}"

    values = None if roles.value is None else numeric_column(columns, roles.value, describe)
    rows = EdgeTable(ends[0], ends[1], values, roles.is_length, *numbered_types(columns, roles.edge_type))
    check_values(rows, describe)
    table = canonical(rows, len(names), directed, duplicates, describe)
    attributes = node_attributes(names, node_data) if listed is None else table_attributes(names, *listed)
    if bipartite:
        attributes.setdefault("type", side_of_each(names))
    counted = table.values is not None and (values is None or duplicates == "count")
    note = "weights count the rows" if counted else roles.note
    return Graph(names, table, directed, attributes, note, (*roles.remarks, *merge_remarks(rows, table)))


def side_tags(columns: Columns, roles: Roles) -> list[Hashable]:
    """What keeps the two sides of a bipartite graph apart: their columns' names, or else positions."""
    tags = [i if columns.names[i] is None else columns.names[i] for i in (roles.source, roles.target)]
    if tags[0] == tags[1]:
        raise InputError(f"bipartite=True needs two different column names, but both are {tags[0]!r}.")
    return tags


def _name_column(columns: Columns, position: int) -> Array:
    values = columns.fetch(position)
    # Whole numbers arrive as floats when they share an array with the weights.
    if isinstance(values, np.ndarray) and values.dtype.kind == "f" and (values == np.trunc(values)).all():
        exact = np.abs(values) <= 2.0 ** (np.finfo(values.dtype).nmant + 1)
        if not exact.all():
            row = int(exact.argmin())
            raise InputError(
                f"The name {values[row]} in {columns.place(row)} is too large to be exact as a float, so "
                f"different nodes may have merged. Keep {columns.label(position)} as integers or text."
            )
        values = values.astype(np.int64)
    return name_array(values)


def _numbered(columns: Columns, positions: list[int], what: str) -> tuple[list[Array], Nodes]:
    codes, names = number_names([_name_column(columns, position) for position in positions])
    for position, column in zip(positions, codes, strict=True):
        if (row := first_missing(names, column)) is not None:
            raise InputError(
                f"There is no {what} in {columns.place(row)}, {columns.label(position)}. "
                "Fill it in, or remove that row."
            )
    return codes, names


def numbered_ends(columns: Columns, roles: Roles, bipartite: bool) -> tuple[list[Array], Nodes]:
    """The position of each row's source and target among the sorted names, and those names."""
    positions = [roles.source, roles.target]
    if not bipartite:
        return _numbered(columns, positions, "node name")
    tags = side_tags(columns, roles)
    sides = [_numbered(columns, [i], "node name") for i in positions]
    tagged = [object_array((tag, name) for name in side[1]) for tag, side in zip(tags, sides, strict=True)]
    places, names = number_names(tagged)
    return [place[codes] for place, ((codes,), _) in zip(places, sides, strict=True)], names


def numbered_types(columns: Columns, position: int | None) -> tuple[Array | None, tuple[Hashable, ...]]:
    """The position of each row's edge type among the types, and those types."""
    if position is None:
        return None, ()
    (codes,), types = _numbered(columns, [position], "edge type")
    return codes, tuple(types)


def side_of_each(names: Nodes) -> Array:
    """The column that each node of a bipartite graph came from."""
    for name in names:
        if not (isinstance(name, tuple) and len(name) == 2):
            raise InputError(f"With bipartite=True every node is named (column, name), but {name!r} is not.")
    return object_array(name[0] for name in names)


def with_listed(names: Nodes, listed: Nodes) -> Nodes:
    """The nodes of the edges and those of a node table together."""
    if len(names) and len(listed) and (names.find_all(listed) < 0).all():
        raise InputError(
            f"No name in the node table, {listed!r}, occurs in the edges, {names!r}. "
            "Put the names in a column called id, with the same type as in the edges."
        )
    return number_names([names.array, listed.array])[1]


def renumbered(ends: list[Array], old: Nodes, new: Nodes, columns: Columns) -> tuple[list[Array], Nodes]:
    """The ends as positions among other nodes, which must hold them all."""
    position = new.find_all(old)
    moved = [position[end] for end in ends]
    if (position < 0).any():
        row = int(np.minimum(*moved).argmin())
        end = ends[0] if moved[0][row] < 0 else ends[1]
        raise new.unknown(old[end[row]], f"{columns.place(row)}; nodes= must list every node")
    return moved, new


def numeric_column(columns: Columns, position: int, describe: Callable[[int], str]) -> Array:
    """A column as floats, or an error that names the first row without a number."""
    values = columns.fetch(position)
    if (numbers := numbers_in(values)) is not None:
        return numbers
    row = next((row for row, value in enumerate(values) if not _is_number(value)), 0)
    raise InputError(
        f"The weight of {describe(row)} is {cell(repr(plain(values[row])))}, not a number. Correct it; "
        f"or, if {columns.label(position)} holds no weights, pass weight=False or use it as edge_type=."
        + " For rows of subject, relation and object, pass source=0, target=2, edge_type=1."
        * (list(columns.names) == [None] * 3)
    )


def _is_number(value: Any) -> bool:
    try:
        float(plain(value))
    except (TypeError, ValueError, OverflowError):
        return False
    return True
