"""From a table of edges to a graph."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arguments.options import check_choice
from ..display import cell
from ..edges import EdgeTable, canonical, check_values
from ..errors import InputError
from ..graph import Graph
from ..nodes import Nodes, first_missing, name_array, number_names, object_array, plain
from ..types import Array, Duplicates
from .attributes import keyed_lists, node_attributes, node_table, table_attributes
from .columns import Columns, edge_columns, end_columns

Column = str | int | None


@dataclass(frozen=True)
class Roles:
    """Which column holds what, by position, and the words for that in the graph's repr."""

    source: int
    target: int
    value: int | None
    is_length: bool
    edge_type: int | None
    note: str
    remarks: tuple[str, ...] = ()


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
    bipartite: bool = False,
    duplicates: Duplicates | None = None,
) -> Graph:
    """Build a graph from ``(u, v)`` or ``(u, v, w)`` rows, an array, or a table with named columns.

    ``source``, ``target``, ``weight``, ``length`` and ``edge_type`` take a column's name or position.
    The ends default to columns named source and target (or from and to, or the like), else to the
    first two. A weight is a strength: the column named weight, or the third of three unnamed columns;
    ``weight=False`` takes none, and ``length`` declares distances instead.

    Nodes are sorted by name, unless ``nodes`` lists them all in another order, with any that have no
    edges. ``node_data`` is ``{attribute: {node: value}}``, ``{attribute: values in node order}``, or a
    table with a row for each node, named by its index or its id, node, name or first column.
    ``bipartite=True`` names nodes ``(column, name)`` and records the column as the attribute ``type``.

    Repeated edges collapse if they have no weights; strengths add up and lengths keep the least, except
    that an undirected table that lists every edge both ways holds each once. ``duplicates`` sets another
    rule: "sum", "min", "max", "mean", "count" or "error".

    >>> import sociograph as sg
    >>> sg.from_edges({"from": ["a", "b"], "to": ["b", "c"], "km": [3, 4]}, length="km")
    <Graph: 3 nodes, 2 edges, undirected, lengths from column 'km'>
    """
    columns = edge_columns(edges)
    if columns is None:
        columns, roles = Columns([None, None], lambda _: []), Roles(0, 1, None, False, None, "")
    else:
        roles = column_roles(columns, source, target, weight, length, edge_type)
    return graph_from_columns(columns, roles, directed, nodes, node_data, bipartite, duplicates)


def graph_from_columns(
    columns: Columns,
    roles: Roles,
    directed: bool,
    nodes: Iterable[Hashable] | None,
    node_data: Any,
    bipartite: bool,
    duplicates: Duplicates | None,
) -> Graph:
    """The rest of ``from_edges``, once it is settled which column holds what."""
    check_choice("directed", directed, (True, False, None))  # the text "False" would count as true
    ends, names = numbered_ends(columns, roles, bipartite)
    listed = node_table(node_data if nodes is not None else keyed_lists(node_data, names))
    if nodes is not None:
        ends, names = renumbered(ends, names, Nodes.of(nodes), columns)
    elif listed is not None:
        ends, names = renumbered(ends, names, with_listed(names, listed[0]), columns)

    def describe(row: int) -> str:
        return f"the edge ({names[ends[0][row]]!r}, {names[ends[1][row]]!r}) in {columns.place(row)}"

    values = None if roles.value is None else numeric_column(columns, roles.value, describe)
    table = EdgeTable(ends[0], ends[1], values, roles.is_length, *numbered_types(columns, roles.edge_type))
    check_values(table, describe)
    table = canonical(table, len(names), directed, duplicates, describe)
    attributes = node_attributes(names, node_data) if listed is None else table_attributes(names, *listed)
    if bipartite:
        attributes.setdefault("type", side_of_each(names))
    counted = table.values is not None and (values is None or duplicates == "count")
    note = "weights count the rows" if counted else roles.note
    return Graph(names, table, directed, attributes, note, roles.remarks)


def column_roles(
    columns: Columns, source: Column, target: Column, weight: Column | bool, length: Column, edge_type: Column
) -> Roles:
    """Settle which column holds what, from ``from_edges``' options and the columns' names."""
    if length is not None and weight is not None and weight is not False:
        raise InputError("Give weight= (strengths) or length= (distances), not both.")
    options = {"source": source, "target": target, "length": length, "edge_type": edge_type}
    options["weight"] = None if isinstance(weight, bool) else weight
    taken: dict[str, int] = {}
    for role, column in options.items():
        if column is not None:
            position = columns.position(column, role)
            if position in taken.values():
                raise InputError(f"{role}={column!r} names a column that another option already uses.")
            taken[role] = position

    def claim(role: str, position: int | None) -> None:
        if role not in taken and position is not None and position not in taken.values():
            taken[role] = position

    def free() -> list[int]:
        return [i for i in range(len(columns.names)) if i not in taken.values()]

    wants_weight = weight is not False and length is None and "weight" not in taken
    if (source is None or target is None) and (pair := end_columns(columns.names)):
        for role, position in zip(("source", "target"), pair, strict=True):
            claim(role, columns.named(str(columns.names[position]).strip().casefold()))  # not if it repeats
        for role, position in zip(("target", "source"), pair, strict=True):
            claim(role, position)  # source="to" turns the edges round
    if wants_weight:
        claim("weight", columns.named("weight"))
    for role in ("source", "target"):
        claim(role, next((i for i in free() if str(columns.names[i]).casefold() != "weight"), None))
        if role not in taken:
            raise InputError(f"An edge needs a source and a target, but no column is left for the {role}.")
    if wants_weight and list(columns.names) == [None] * 3:
        claim("weight", 2)
    if weight is True and "weight" not in taken:
        raise InputError("weight=True, but no column is named 'weight'. Give the column's name or position.")

    value = taken.get("length", taken.get("weight"))
    if value is not None:
        note = f"{'lengths' if length is not None else 'weights'} from {columns.label(value)}"
    elif unused := free():
        note = (
            f"unweighted (not used: {', '.join(map(columns.label, unused[:3]))}{', ...' * (len(unused) > 3)})"
        )
    else:
        note = ""
    return Roles(taken["source"], taken["target"], value, length is not None, taken.get("edge_type"), note)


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
    if not (isinstance(values, np.ndarray) and values.dtype.kind in "cmM"):
        try:
            if (numbers := np.asarray(values, dtype=np.float64)).ndim == 1:
                return numbers
        except (TypeError, ValueError, OverflowError):
            pass
    row = next((row for row, value in enumerate(values) if not _is_number(value)), 0)
    raise InputError(
        f"The weight of {describe(row)} is {cell(repr(plain(values[row])))}, not a number. Correct it; "
        f"or, if {columns.label(position)} holds no weights, pass weight=False or use it as edge_type=."
    )


def _is_number(value: Any) -> bool:
    try:
        float(plain(value))
    except (TypeError, ValueError, OverflowError):
        return False
    return True
