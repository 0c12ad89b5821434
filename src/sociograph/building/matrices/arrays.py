"""From a matrix to a graph."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from ...core.arrays import entry_rows
from ...core.display import counted
from ...core.edges import ROUNDING, EdgeTable, check_values
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.nodes import Nodes, name_array, object_array
from ...core.types import Array, MatrixLike
from .labelled import LabelledMatrix, labelled_matrix


def from_adjacency(
    matrix: MatrixLike,
    *,
    nodes: Iterable[Hashable] | None = None,
    directed: bool | None = None,
    signed: bool = False,
) -> Graph:
    """Build a graph from a square matrix of strengths, dense or sparse: ``[i, j]`` is the edge i -> j.

    Parameters
    ----------
    matrix : array, sparse matrix or table
        A zero, or a blank cell of a table, is no edge. A table's rows and columns are matched by their
        labels, and the rows' labels may be its first column.
    nodes : iterable, optional
        The names of the rows, by default 0, 1, ... For a labelled table, its labels in the order wanted.
    directed : bool, optional
        By default the graph is directed unless the matrix is symmetric, up to rounding.
    signed : bool, default False
        Allow negative weights, for ties such as distrust or negative correlation.

    Returns
    -------
    Graph

    See Also
    --------
    from_biadjacency, from_edges

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.from_adjacency([[0, 2], [0, 0]], nodes=["a", "b"]).edges()
    [('a', 'b', 2.0)]
    """
    if (table := labelled_matrix(matrix)) is not None:
        matrix, nodes = table.square(nodes)
    numbers = _as_numbers(matrix)
    strengths = _as_csr(numbers)
    n = strengths.shape[0]
    if strengths.shape != (n, n):
        raise InputError(
            f"An adjacency matrix must be square, but this one is {n} x {strengths.shape[1]}. "
            "Use from_edges() for a list of edges, or from_biadjacency() for two kinds of node."
        )
    names = _names(nodes, n, "nodes")
    edges = _checked_edges(strengths, names, 0, signed)
    if not directed:
        rows, columns = (strengths != strengths.T).nonzero()
        if len(rows) and numbers.dtype.kind == "f":
            there, back = strengths[rows, columns], strengths[columns, rows]
            # Narrow floats are allowed a hundred of their own rounding errors.
            beyond = abs(there - back) > max(ROUNDING, 100 * float(np.finfo(numbers.dtype).eps)) * abs(there)
            rows, columns = rows[beyond], columns[beyond]
            if not len(rows):  # they differ by rounding alone
                edges = _checked_edges(strengths.minimum(strengths.T).sorted_indices(), names, 0, signed)
        if len(rows) and directed is not None:
            row, column = rows[0], columns[0]
            raise InputError(
                f"directed=False needs a symmetric matrix, but ({names[row]!r}, {names[column]!r}) is "
                f"{float(strengths[row, column])!r} and its mirror is {float(strengths[column, row])!r}. "
                "Use from_adjacency(matrix).to_undirected() to add the two, or "
                'from_adjacency(matrix).to_undirected(duplicates="max") to keep the larger.'
            )
        directed = len(rows) > 0
    return Graph(
        names,
        edges if directed else edges.take(edges.source <= edges.target),
        directed,
        remarks=_remarks(table),
    )


def from_biadjacency(
    matrix: MatrixLike,
    *,
    rows: Iterable[Hashable] | None = None,
    columns: Iterable[Hashable] | None = None,
    signed: bool = False,
) -> Graph:
    """Build an undirected two-mode graph from a matrix with one kind of node a side.

    The attribute ``type`` is "row" or "column". If the sides share a name, all nodes are kept apart as
    ``("row", name)`` and ``("column", name)``.

    Parameters
    ----------
    matrix : array, sparse matrix or table
        The strengths. A zero, or a blank cell of a table, is no edge.
    rows, columns : iterable, optional
        The names of the nodes, by default their positions. For a labelled table, its labels in the order
        wanted.
    signed : bool, default False
        Allow negative weights, for ties such as distrust or negative correlation.

    Returns
    -------
    Graph

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.from_biadjacency([[1, 0], [1, 1]], rows=["Ann", "Bo"], columns=["golf", "tea"]).neighbors("golf")
    ['Ann', 'Bo']
    """
    if (table := labelled_matrix(matrix, may_be_square=False)) is not None:
        matrix, rows, columns = table.rectangle(rows, columns)
    strengths = _as_csr(_as_numbers(matrix))
    n_rows, n_columns = strengths.shape
    names, sides = two_mode_names(_names(rows, n_rows, "rows"), _names(columns, n_columns, "columns"))
    return Graph(
        names,
        _checked_edges(strengths, names, n_rows, signed),
        False,
        {"type": sides},
        remarks=_remarks(table),
    )


def _remarks(table: LabelledMatrix | None) -> list[str]:
    n_missing = 0 if table is None else table.n_missing()
    return [f"{counted(n_missing, 'missing cell')} taken as no edge"] if n_missing else []


def two_mode_names(rows: Sequence[Any], columns: Sequence[Any]) -> tuple[Nodes, Array]:
    """The nodes of a two-mode matrix, tagged with their side if the sides share a name; and those sides."""
    labels, sides = [*rows, *columns], object_array(["row", "column"]).repeat([len(rows), len(columns)])
    are_apart = len(set(labels)) == len(labels)
    return Nodes(name_array(labels if are_apart else zip(sides, labels, strict=True))), sides


def _as_numbers(matrix: Any) -> Any:
    """A sparse matrix or an array, with two dimensions and real numbers."""
    if not sparse.issparse(matrix):
        try:
            matrix = np.ma.filled(matrix, 0) if np.ma.isMaskedArray(matrix) else np.asarray(matrix)
            matrix = matrix.astype(np.float64) if matrix.dtype in (object, np.float16) else matrix
        except (TypeError, ValueError) as error:
            raise InputTypeError(f"A matrix must be a rectangle of numbers: {error}") from error
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        raise InputTypeError(
            f"A matrix must have two dimensions and real numbers, but this has {matrix.ndim} and "
            f"{matrix.dtype}. For a list of edges, use from_edges()."
        )
    return matrix


def _as_csr(matrix: Any) -> sparse.csr_array:
    """A sorted float64 copy without stored zeros."""
    if not sparse.issparse(matrix):
        strengths = sparse.csr_array(matrix).astype(np.float64)
    elif matrix.format == "coo":
        # Repeated entries must add up as floats: in int8 they would wrap round.
        strengths = sparse.csr_array((matrix.data.astype(np.float64), matrix.coords), shape=matrix.shape)
    else:
        copy = matrix.tocsr(copy=True)
        strengths = sparse.csr_array(
            (copy.data.astype(np.float64), copy.indices, copy.indptr), shape=copy.shape
        )
    strengths.sum_duplicates()
    strengths.eliminate_zeros()
    if matrix.dtype == bool:
        strengths.data[:] = 1.0
    return strengths


def _names(given: Iterable[Hashable] | None, n: int, what: str) -> Nodes:
    names = Nodes.range(n) if given is None else Nodes.of(given, what)
    if given is None:
        names.are_positions = True
    if len(names) != n:
        raise InputError(f"{what} has {len(names):,} names, but the matrix needs {n:,}.")
    return names


def _checked_edges(strengths: sparse.csr_array, names: Nodes, first_column: int, signed: bool) -> EdgeTable:
    source, target = entry_rows(strengths), strengths.indices + first_column
    edges = EdgeTable(source, target, None if (strengths.data == 1).all() else strengths.data)
    check_values(edges, lambda row: f"the edge ({names[source[row]]!r}, {names[target[row]]!r})", signed)
    return edges
