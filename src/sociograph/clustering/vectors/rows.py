"""The gate through which the vector methods take their rows."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
from scipy.sparse import csr_array, issparse, sparray, spmatrix

from ...building.libraries.networkx import is_networkx
from ...building.tables import frame_columns
from ...core.display import counted
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.nodes import Nodes, is_missing
from ...core.types import Array
from ..alignment import is_default_index, is_record, label_order, record_values


class ArrayLike(Protocol):
    """An array, or a pandas, Polars or Arrow table or column."""

    def __array__(self) -> Array: ...


# Rows of numbers: an array, a table, a sparse matrix, nested lists, or {name: row}.
Vectors: TypeAlias = ArrayLike | sparray | spmatrix | Iterable[object]
Matrix = Any  # a float64 array or csr_array


@dataclass(frozen=True)
class Rows:
    """Finite vectors, their names, and the names of their columns if they have any."""

    names: Nodes
    matrix: Matrix  # may be the caller's own array, so it is only read
    columns: list[Any] | None


def as_rows(vectors: Vectors, nodes: Iterable[Hashable] | None = None) -> Rows:
    """Check the vectors and name them. A flat list of numbers is one column."""
    if isinstance(vectors, Graph) or is_networkx(vectors):
        raise InputTypeError(
            "This takes rows of numbers, not a graph. To cluster a graph's nodes, use majorclust() or "
            "leiden(), or pass graph.adjacency."
        )
    if isinstance(vectors, Sequence) and len(vectors) and isinstance(vectors[0], Graph):
        raise InputTypeError(
            "This takes rows of numbers. For graphs, use graph_kmeans() or fuzzy_graph_cmeans()."
        )
    data: Any = vectors
    labels = None
    if hasattr(data, "iloc"):
        labels = list(data.index)
    elif isinstance(data, Mapping) and not issparse(data):
        labels, data = list(data), list(data.values())
    matrix, columns = _numbers(data)
    if nodes is None:
        what = "The table's index (number the rows with reset_index(drop=True))"
        names = _names(labels, matrix.shape[0], what)
    else:
        names = _names(nodes, matrix.shape[0], "nodes")
        if labels is not None:
            matrix = matrix[_row_order(labels, nodes, names, hasattr(vectors, "iloc"))]
    return _finite(Rows(names, matrix, columns))


def _row_order(labels: list[Any], nodes: Any, names: Nodes, is_index: bool) -> list[int] | slice:
    """The labelled row that each name means: by the index of a Series of names, or else by the name."""
    keys = nodes.index if hasattr(nodes, "iloc") else None
    if keys is not None and (order := label_order(labels, keys)) is not None:
        return order
    if is_index and is_default_index(labels):
        return slice(None)
    if (order := label_order(labels, names)) is not None:
        return order
    if keys is not None and not is_default_index(keys):
        raise InputError(
            "The index of nodes differs from the labels of the rows. To name the rows in order, "
            "pass list(nodes)."
        )
    return slice(None)


def as_new_rows(vectors: Any, width: int, columns: list[Any] | None) -> Matrix:
    """More rows of a known width, their columns matched by name. A flat list of that width is one row."""
    columns = None if columns is None or is_default_index(columns) else columns
    wanted = range(width) if columns is None else columns
    if isinstance(vectors, Mapping) and columns is not None and label_order(vectors, columns) is not None:
        vectors = as_rows(vectors, columns).matrix.T  # a dict by column, not by row
    elif hasattr(vectors, "iloc"):
        is_row = vectors.ndim == 1 and len(vectors) == width > 1
        vectors = (vectors.to_frame().T if is_row else vectors).reset_index(drop=True)
    rows = as_rows(vectors)
    matrix, given = rows.matrix, rows.columns
    if matrix.shape == (width, 1) and width > 1 and np.ndim(vectors) == 1:
        matrix = matrix.reshape(1, width)
    if not matrix.shape[0]:
        return np.zeros((0, width))
    if given is not None and (order := label_order(given, wanted)) is not None:
        matrix = matrix[:, order]
    elif given is not None and columns is not None and not is_default_index(given):
        raise InputError(f"The new rows have the columns {given}, but the clusters were found on {columns}.")
    if matrix.shape[1] != width:
        raise InputError(
            f"The new rows have {counted(matrix.shape[1], 'column')}, "
            f"but the clusters were found on {width:,}."
        )
    return csr_array(matrix) if issparse(matrix) else matrix


def in_batches(rows: Array, size: int) -> list[Array]:
    """Runs of at most ``size`` rows."""
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def _names(nodes: Iterable[Hashable] | None, n: int, what: str) -> Nodes:
    """The given names of ``n`` rows, or their positions."""
    names = Nodes.range(n) if nodes is None else Nodes.of(nodes, what)
    if len(names) != n:
        raise InputError(f"{what} has {counted(len(names), 'name')} for {counted(n, 'row')}.")
    return Nodes(names.array.copy())


def _numbers(vectors: Any) -> tuple[Matrix, list[Any] | None]:
    if issparse(vectors):
        if vectors.dtype.kind not in "biuf":
            raise InputTypeError(f"The rows must hold real numbers, not {vectors.dtype}.")
        shaped = vectors.reshape(-1, 1) if vectors.ndim == 1 else vectors
        matrix = csr_array(shaped.astype(np.float64), copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        return matrix, None
    vectors = list(vectors) if isinstance(vectors, Iterator) else vectors
    if isinstance(vectors, list | tuple) and vectors and all(map(is_record, vectors)):
        values, keys = record_values(list(vectors))
        return _floats(values, "the rows"), keys
    table = frame_columns(vectors)
    if table is not None and table.names:
        # Numbered columns are fetched by their number, but the centres keep the order of the table.
        is_numbered = set(table.names) == {None}
        places = list(map(int, vectors.columns)) if is_numbered else range(len(table.names))
        columns = [_floats(table.fetch(i), table.label(i)) for i in places]
        return np.column_stack(columns), list(places if is_numbered else table.names)
    array = _floats(vectors, "the rows")
    if array.ndim not in (1, 2):
        raise InputTypeError(
            f"Expected a row of numbers for each item, but this has {array.ndim} dimensions."
        )
    return np.ascontiguousarray(array[:, None] if array.ndim == 1 else array), None


def _floats(values: Any, what: str) -> Array:
    """Values as float64, with NaN for each missing one."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "USMmc":
            raise TypeError(f"found {array.item(0)!r}" if array.size else f"found {array.dtype}")
        if array.dtype == object:
            array = np.where(np.frompyfunc(is_missing, 1, 1)(array), np.nan, array)
        array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputTypeError(
            f"Expected equally long rows of real numbers, but {what} cannot be read so ({error}). "
            "Leave out names and text, or turn them into numbers; names go in nodes=."
        ) from error
    return np.where(np.ma.getmaskarray(values), np.nan, array) if np.ma.isMaskedArray(values) else array


def _finite(rows: Rows) -> Rows:
    matrix = rows.matrix
    finite = np.isfinite(matrix.data if issparse(matrix) else matrix)
    if finite.all():
        return rows
    first = int(finite.argmin())
    if issparse(matrix):
        row, column = int(matrix.indptr.searchsorted(first, "right")) - 1, int(matrix.indices[first])
    else:
        row, column = divmod(first, matrix.shape[1])
    value = "NaN" if np.isnan(matrix[row, column]) else "an infinite value"
    heading = rows.columns[column] if rows.columns else column
    raise InputError(
        f"Row {rows.names[row]!r} has {value} in column {heading!r}. "
        "Every value must be finite: fill it in, or remove that row."
    )
