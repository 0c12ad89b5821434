"""Tables of any make (rows, arrays, dicts, pandas, Polars, Arrow) behind one small interface."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any

import numpy as np
from scipy.sparse import issparse

from ..core.coded import Coded
from ..core.data.columns import Column
from ..core.data.foreign import as_column, cells_of, coded_text, kept_column
from ..core.display import cell
from ..core.errors import InputError, InputTypeError
from ..core.nodes import plain
from ..core.types import Array

_SAMPLE = 5_000  # rows on which the evidence for a role is first weighed
_FIRST_ROWS = 20  # a cheap look, which shows what kind of values a column holds
_EDGES = "(source, target) or (source, target, weight) rows, an array of them, or a table with named columns"


@dataclass(frozen=True)
class Table:
    """A table whose columns are fetched only when used.

    ``names`` has None for a column without a name. ``place(row)`` says where a row is, for errors.
    In a table of nodes, ``key`` is the position of their names, if that is known. The last ``n_index``
    columns are a pandas index. ``origin`` has each column's position in the user's file, if some were
    dropped. ``part(rows)`` is the table of a slice of the ``n_rows`` rows, where that is cheap to make.
    ``coded(position)`` is a column of text as the table's own library numbers it, where it can.

    A source whose cells need reading, as a file's do, says how in ``weights``, ``types`` and ``kept``.
    ``labels`` is a pandas index of integers other than 0, 1, 2, ...
    """

    names: Sequence[Any]
    fetch: Callable[[int], Any]
    place: Callable[[int], str] = "row {}".format
    key: int | None = None
    n_index: int = 0
    origin: Sequence[int] | None = None
    n_rows: int = 0
    part: Callable[[slice], Table] | None = None
    coded: Callable[[int], Coded | None] = lambda position: None
    weights: Callable[[int], Any] | None = None
    types: Callable[[int], Any] | None = None
    kept: Callable[[int], Column] | None = None
    labels: Array | None = None
    may_be_turned: bool = False  # whether its few, long rows may really be columns

    def column(self, position: int) -> Column:
        """A column as a graph keeps it."""
        return self.kept(position) if self.kept else as_column(self.fetch(position))

    def first_rows(self, position: int) -> Any:
        """The top of a column."""
        return self._some(position, slice(_FIRST_ROWS))

    def sample(self, position: int) -> Any:
        """Some thousands of evenly spaced values of a column."""
        n_rows = self.n_rows if self.part else len(self.fetch(position))
        return self._some(position, slice(None, None, n_rows // _SAMPLE + 1))

    def _some(self, position: int, rows: slice) -> Any:
        return self.part(rows).fetch(position) if self.part else self.fetch(position)[rows]

    def order(self) -> list[int]:
        """All positions, the likeliest ends first: an index of pairs goes before columns of numbers."""
        n_own = len(self.names) - self.n_index
        plain_columns, index = list(range(n_own)), list(range(n_own, len(self.names)))
        if index and (n_own < 2 or (len(index) > 1 and sum(map(self._has_text, plain_columns)) < 2)):
            return index + plain_columns
        return plain_columns + index

    def _has_text(self, position: int) -> bool:
        return any(isinstance(value, str) for value in self.first_rows(position))

    def named(self, *wanted: str) -> int | None:
        """The position of the column with one of these lower-case names, in any letter case."""
        for name in wanted:
            found = [i for i, heading in enumerate(self.names) if str(heading).strip().casefold() == name]
            if len(found) > 1:
                raise InputError(
                    f"Columns {found[0]} and {found[1]} are both named {name!r}. "
                    "Rename one, or choose one by its position."
                )
            if found:
                return found[0]
        return None

    def position(self, column: Any, option: str) -> int:
        """The position of the column that an option gives by name or position."""
        names = list(self.names)
        n_own = len(names) - self.n_index
        if isinstance(column, bool) or not isinstance(column, str | int | np.integer | tuple):
            raise InputTypeError(f"{option}= takes a column's name or position, not {column!r}.")
        if names.count(column) == 1:
            return names.index(column)
        if isinstance(column, str) and (found := self.named(column.strip().casefold())) is not None:
            return found
        are_labels = all(isinstance(name, int) for name in names[:n_own])
        if isinstance(column, int | np.integer) and not are_labels and -n_own <= column < n_own:
            return int(column) % n_own
        if any(name is not None for name in names):
            raise InputError(f"{option}={column!r} is not a column. The columns are {names}.")
        raise InputError(
            f"{option}={column!r} is not a column. There are {len(names)} columns without names: "
            "give a position, counting from 0."
        )

    def option(self, position: int) -> str:
        """What to write after ``source=`` or the like to choose a column."""
        name = self.names[position]
        if name is not None and list(self.names).count(name) == 1:
            return cell(repr(name))
        return str(position if self.origin is None else self.origin[position])

    def label(self, position: int) -> str:
        """A column in words."""
        if self.names[position] is not None:
            return f"column {cell(repr(self.names[position]))}"
        position = position if self.origin is None else self.origin[position]
        return "the third column" if position == 2 and len(self.names) == 3 else f"column {position}"


def frame_columns(data: Any) -> Table | None:
    """The columns of a pandas, Polars or Arrow table or a structured array; None for anything else."""
    if hasattr(data, "dask"):
        raise InputTypeError("This is a Dask table: use from_dask(), or load it with .compute() first.")
    if hasattr(data, "iloc") and hasattr(data, "columns"):
        labels = list(map(plain, data.columns))
        if set(labels) == set(range(len(labels))):  # pandas' own numbering, in whatever order
            return _frame([None] * len(labels), lambda frame, i: frame.iloc[:, labels.index(i)], data)
        return _frame(labels, lambda frame, i: frame.iloc[:, i], data)
    if hasattr(data, "column_names"):
        return _frame(data.column_names, lambda table, i: table.column(i), data)
    if hasattr(data, "to_series") and hasattr(data, "columns"):
        return _frame(data.columns, lambda frame, i: frame.to_series(i), data)
    if isinstance(data, np.ndarray) and data.dtype.names:
        return Table(data.dtype.names, lambda i: data[data.dtype.names[i]])
    return None


def _frame(names: Sequence[Any], column: Callable[[Any, int], Any], data: Any) -> Table:
    return Table(
        names,
        lambda i: cells_of(column(data, i)),
        n_rows=len(data),
        part=lambda rows: _frame(names, column, data.iloc[rows] if hasattr(data, "iloc") else data[rows]),
        coded=lambda i: coded_text(column(data, i)),
        kept=lambda i: kept_column(column(data, i)),
    )


def _with_index(frame: Any) -> Table:
    """A DataFrame's columns, and then the levels of its index that hold data rather than row numbers."""
    given = frame_columns(frame)
    assert given is not None
    names, n_own = list(frame.index.names), len(given.names)
    if len(names) == 2 and n_own < 2 and not any(names):  # as from matrix.stack()
        names = ["source", "target"]
    levels = [i for i, name in enumerate(names) if name is not None and name not in given.names]
    labels = np.array(frame.index) if frame.index.nlevels == 1 and frame.index.dtype.kind in "iu" else None

    def fetch(i: int) -> Any:
        return given.fetch(i) if i < n_own else cells_of(frame.index.get_level_values(levels[i - n_own]))

    return replace(
        given,
        names=[*given.names, *(names[i] for i in levels)],
        fetch=fetch,
        n_index=len(levels),
        part=lambda rows: _with_index(frame.iloc[rows]),
        coded=lambda i: given.coded(i) if i < n_own else None,
        kept=lambda i: (
            given.column(i) if i < n_own else as_column(frame.index.get_level_values(levels[i - n_own]))
        ),
        labels=labels if labels is not None and not np.array_equal(labels, np.arange(len(labels))) else None,
    )


def edge_columns(edges: Any) -> Table | None:
    """The columns of anything that holds edges; None if it has neither rows nor columns."""
    if isinstance(edges, Table):
        return edges
    if hasattr(edges, "iloc") and edges.ndim == 1 and not hasattr(edges, "dask") and edges.index.nlevels > 1:
        edges = edges.to_frame("weight")  # a number for each pair, as from groupby().size()
    if (columns := frame_columns(edges)) is not None:
        columns = _with_index(edges) if hasattr(edges, "iloc") else columns
        return columns if columns.names else None
    if isinstance(edges, str | bytes) or hasattr(edges, "__fspath__") or hasattr(edges, "read"):
        raise InputTypeError(f"edges must be {_EDGES}. To open a file, use read_edgelist() or read_graph().")
    if issparse(edges):
        raise InputTypeError(f"edges must be {_EDGES}. For a matrix, use from_adjacency().")
    if hasattr(edges, "nodes") and hasattr(edges, "edges"):  # it would give its nodes, which may be pairs
        raise InputTypeError(f"edges must be {_EDGES}. For a NetworkX graph, use from_networkx().")
    if not isinstance(edges, Iterable):
        raise InputTypeError(f"edges must be {_EDGES}, not {type(edges).__name__}.")
    if isinstance(edges, np.ndarray) and edges.ndim == 2:
        return _array_columns(edges)
    # NetworkX's edge view is a Mapping too, but its keys are the rows.
    if isinstance(edges, Mapping) and not hasattr(edges, "isdisjoint"):
        return dict_columns(edges)
    rows = list(edges)
    if 2 <= len(rows) <= 3 and all(hasattr(row, "__array__") and np.ndim(row) == 1 for row in rows):
        is_turned = isinstance(edges, tuple) or not isinstance(rows[0], np.ndarray)  # as from A.nonzero()
        rows = [list(cells_of(row)) for row in rows]
    else:
        is_turned = False
    if (columns := _row_columns(rows)) is not None and (is_turned or _are_long(rows)):
        columns = replace(columns, may_be_turned=True)
    has_keys = "MultiEdge" in type(edges).__name__ and getattr(edges, "keys", False)
    if columns and has_keys:
        return replace(columns, names=[None, None, "key", *columns.names[3:]])
    return columns


def _are_long(rows: Any) -> bool:
    """Whether two or three rows each hold many values of one type, as the columns of a table do."""
    if not 2 <= len(rows) <= 3 or not isinstance(rows[0], list | tuple | range | np.ndarray):
        return False
    fewest = 5 if isinstance(rows[0], tuple) else 4  # a tuple of four is a usual row
    is_plain = len(rows[0]) >= fewest and not hasattr(rows[0], "_fields")
    return is_plain and all(len(set(map(type, row))) == 1 for row in rows)


def _array_columns(array: Any) -> Table:
    n_rows, width = array.shape
    if n_rows == 2 and width > 4:
        raise InputError(
            f"An array of edges has a row for each edge, but this one is 2 x {width}. "
            "If its rows are the sources and the targets, pass array.T."
        )
    array = array if np.ma.isMaskedArray(array) else np.asarray(array)
    return Table(
        [None] * width, lambda i: cells_of(array[:, i]), may_be_turned=width > 4 and _are_long(array)
    )


def dict_columns(table: Mapping[Any, Any]) -> Table | None:
    """The columns of a dict of equally long lists; None if it is empty."""
    for name, column in table.items():
        if isinstance(column, str | Mapping | set | frozenset) or not isinstance(column, Iterable):
            raise InputTypeError(
                f"A dict of edges maps column names to lists, as in {{'source': [...], 'target': [...]}}, "
                f"but {name!r} maps to a {type(column).__name__}."
            )
    given = [column if hasattr(column, "__len__") else list(column) for column in table.values()]
    values = list(map(cells_of, given))
    if len(set(map(len, values))) > 1:
        first, *others = zip(table, map(len, values), strict=True)
        other = next(column for column in others if column[1] != first[1])
        raise InputError(
            f"The columns must have equally many rows, but {first[0]!r} has {first[1]:,} and "
            f"{other[0]!r} has {other[1]:,}. "
            "For lists of neighbours, pass [(u, v) for u in lists for v in lists[u]]."
        )
    return Table(list(table), values.__getitem__, kept=lambda i: kept_column(given[i])) if values else None


def _row_columns(rows: list[Any]) -> Table | None:
    if not rows:
        return None
    kinds = set(map(type, rows))
    if all(issubclass(kind, Mapping) for kind in kinds):
        return _record_columns(rows)
    if any(issubclass(kind, set | frozenset) for kind in kinds):
        rows = [tuple(row) if isinstance(row, set | frozenset) else row for row in rows]
        kinds = set(map(type, rows))
    odd = {
        kind for kind in kinds if issubclass(kind, str | bytes) or not issubclass(kind, Sequence | np.ndarray)
    }
    if odd:
        row = next(i for i, fields in enumerate(rows) if type(fields) in odd)
        raise InputTypeError(f"Row {row} is {rows[row]!r}, but edges must be {_EDGES}.")
    width = len(rows[0])
    if len(set(map(len, rows))) > 1:
        row = next(i for i, fields in enumerate(rows) if len(fields) != width)
        raise InputError(
            f"Row {row}, {rows[row]!r}, has {len(rows[row])} fields where row 0 has {width}. "
            "Give every edge the same fields."
        )
    if width in (3, 4) and all(isinstance(fields[-1], Mapping) for fields in rows):  # G.edges(data=True)
        data, n_own = _record_columns(list(map(itemgetter(-1), rows))), width - 1
        return Table(
            [*[None, None, "key"][:n_own], *data.names],
            lambda i: list(map(itemgetter(i), rows)) if i < n_own else data.fetch(i - n_own),
        )
    return _frame(
        getattr(rows[0], "_fields", [None] * width), lambda records, i: map(itemgetter(i), records), rows
    )


def _record_columns(records: list[Mapping[Any, Any]]) -> Table:
    names = list({name: None for record in records for name in record})
    return Table(names, lambda i: [record.get(names[i]) for record in records])
