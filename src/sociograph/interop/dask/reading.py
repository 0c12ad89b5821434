"""From the partitions of a Dask table to rows of node positions, by the rules of ``from_edges``."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ...core.arrays import index_type
from ...core.build.columns import Columns, frame_columns
from ...core.build.edge_tables import Roles, numbered_ends, numbered_types, numeric_column, renumbered
from ...core.edges import EdgeTable, check_values
from ...core.errors import UnknownNodeError
from ...core.extras import require
from ...core.nodes import Nodes, number_names, object_array
from ...core.threads.executors import Parcel
from .blocks import Rows
from .job import Future, Job

_BYTES_A_NAME = 64  # about what a short Python string takes


@dataclass(frozen=True, repr=False)
class Piece:
    """One partition, with its nodes and edge types numbered among its own."""

    number: int
    rows: Rows
    nodes: Nodes

    def __sizeof__(self) -> int:
        names = self.nodes.array
        return self.rows.__sizeof__() + names.nbytes + _BYTES_A_NAME * len(names) * (names.dtype == object)


@dataclass(frozen=True, repr=False)
class Census:
    """What some partitions hold between them."""

    n_rows: int
    nodes: Nodes
    types: Nodes


def table_columns(table: Any) -> Columns:
    """The columns of a Dask table, without their rows."""
    columns = frame_columns(require("pandas", "dask").DataFrame(columns=table.columns))
    assert columns is not None
    return columns


def read_pieces(job: Job, table: Any, roles: Roles, bipartite: bool) -> list[Future]:
    """Start to read and check each partition. Only the columns that have a role are loaded."""
    used = sorted({roles.source, roles.target, roles.value, roles.edge_type} - {None})  # type: ignore[type-var]
    read = partial(_read, list(table_columns(table).names), used, roles, bipartite)
    task = require("dask", "dask").delayed(read, name="read-edges", pure=False)
    partitions = table.iloc[:, used].to_delayed()
    return job.own(job.client.compute([task(frame, number) for number, frame in enumerate(partitions)]))


def take_census(job: Job, pieces: list[Future]) -> Census:
    """The number of rows, and the sorted names of the nodes and the edge types."""
    return job.merged(_joint_census, job.map(_census, pieces))


def renumber(piece: Piece, nodes: Parcel, types: Parcel) -> Rows:
    """A partition's rows, numbered among the nodes and the edge types of the whole graph."""
    rows, where = piece.rows, Columns([], lambda _: [], partial(_place, piece.number))
    try:
        ends, _ = renumbered([rows.source, rows.target], piece.nodes, nodes.value, where)
    except UnknownNodeError as error:
        ends, message = [], str(error)
    if not ends:  # raised out here, as Dask would send the first error along, and all the nodes in it
        raise UnknownNodeError(message)
    source, target = (end.astype(index_type(len(nodes.value))) for end in ends)
    codes = rows.type_codes
    if codes is not None:
        codes = types.value.find_all(rows.types).astype(index_type(len(types.value)))[codes]
    return replace(rows, source=source, target=target, type_codes=codes, types=tuple(types.value))


def _place(number: int, row: int) -> str:
    return f"row {row} of partition {number}"


def _read(names: list[Any], used: list[Any], roles: Roles, bipartite: bool, frame: Any, number: int) -> Piece:
    loaded = frame_columns(frame)
    assert loaded is not None
    columns = Columns(names, lambda position: loaded.fetch(used.index(position)), partial(_place, number))
    (source, target), nodes = numbered_ends(columns, roles, bipartite)

    def describe(row: int) -> str:
        return f"the edge ({nodes[source[row]]!r}, {nodes[target[row]]!r}) in {columns.place(row)}"

    values = None if roles.value is None else numeric_column(columns, roles.value, describe).copy()
    rows = EdgeTable(source, target, values, roles.is_length, *numbered_types(columns, roles.edge_type))
    check_values(rows, describe)
    return Piece(number, Rows.of(rows), nodes)


def _census(piece: Piece) -> Census:
    return Census(len(piece.rows), piece.nodes, Nodes(object_array(piece.rows.types)))


def _joint_census(parts: list[Census]) -> Census:
    return Census(
        sum(part.n_rows for part in parts),
        number_names([part.nodes.array for part in parts])[1],
        number_names([part.types.array for part in parts])[1],
    )
