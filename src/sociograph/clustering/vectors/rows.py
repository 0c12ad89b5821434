"""The gate through which the vector methods take their rows."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from ...core.build.columns import frame_columns
from ...core.build.networkx import is_networkx
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.nodes import Nodes, is_missing
from ...core.types import Array

Vectors = Any  # rows of numbers: an array, nested lists, a sparse matrix, a table, or {name: row}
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
    what = "nodes"
    if nodes is None and hasattr(vectors, "iloc"):
        nodes, what = list(vectors.index), "The table's index (number the rows with reset_index(drop=True))"
    if isinstance(vectors, Mapping) and not issparse(vectors):
        nodes, vectors = list(vectors) if nodes is None else nodes, list(vectors.values())
    matrix, columns = _numbers(vectors)
    names = names_for(nodes, matrix.shape[0], "rows", what)
    rows = Rows(names, matrix, columns)
    _check_finite(rows)
    return rows


def as_new_rows(vectors: Vectors, width: int, columns: list[Any] | None) -> Matrix:
    """More rows of a known width, their columns matched by name. A flat list of that width is one row."""
    is_table = hasattr(vectors, "iloc")
    rows = as_rows(vectors, range(len(vectors)) if is_table else None)
    matrix, own = rows.matrix, rows.columns
    if matrix.shape == (width, 1) and width > 1 and np.ndim(vectors) == 1:
        matrix, own = matrix.reshape(1, width), list(vectors.index) if is_table else None
    if not matrix.shape[0]:
        return np.zeros((0, width))
    if own is not None and columns is not None and own != columns:
        if len(own) != width or set(own) != set(columns) or len(set(own)) < width:
            raise InputError(
                f"The new rows have the columns {own}, but the clusters were found on {columns}."
            )
        matrix = matrix[:, [own.index(column) for column in columns]]
    if matrix.shape[1] != width:
        raise InputError(
            f"The new rows have {matrix.shape[1]:,} columns, but the clusters were found on {width:,}."
        )
    return csr_array(matrix) if issparse(matrix) else matrix


def names_for(nodes: Iterable[Hashable] | None, n: int, things: str, what: str = "nodes") -> Nodes:
    """The given names of ``n`` things, or their positions."""
    names = Nodes.range(n) if nodes is None else Nodes.of(nodes, what)
    if len(names) != n:
        raise InputError(f"{what} has {len(names):,} names for {n:,} {things}.")
    return Nodes(names.array.copy())


def _numbers(vectors: Vectors) -> tuple[Matrix, list[Any] | None]:
    if issparse(vectors):
        if vectors.dtype.kind not in "biuf":
            raise InputTypeError(f"The rows must hold real numbers, not {vectors.dtype}.")
        shaped = vectors.reshape(-1, 1) if vectors.ndim == 1 else vectors
        matrix = csr_array(shaped.astype(np.float64), copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        return matrix, None
    table = frame_columns(vectors)
    if table is not None and table.names:
        columns = [_floats(table.fetch(i), table.label(i)) for i in range(len(table.names))]
        return np.column_stack(columns), None if None in table.names else list(table.names)
    array = _floats(vectors, "the rows")
    if array.ndim not in (1, 2):
        raise InputTypeError(
            f"Expected a row of numbers for each item, but this has {array.ndim} dimensions."
        )
    return np.ascontiguousarray(array[:, None] if array.ndim == 1 else array), None


def _floats(values: Any, what: str) -> Array:
    """Values as float64, with NaN for each missing one."""
    try:
        array = np.asarray(list(values) if hasattr(values, "__next__") else values)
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


def _check_finite(rows: Rows) -> None:
    matrix = rows.matrix
    finite = np.isfinite(matrix.data if issparse(matrix) else matrix)
    if finite.all():
        return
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
