"""Modularity and the constant Potts model on arrays, for every method that chooses among partitions."""

import numpy as np
from scipy.sparse import csr_array

from ..core.arrays import from_sorted_entries, keep_entries, rescaled, with_values, without_loops
from ..core.types import Array


def modularity_of(
    matrix: csr_array, labels: Array, directed: bool, resolution: float = 1.0, sides: Array | None = None
) -> float:
    """The modularity of labels from 0; 0 without edges. An undirected self-loop counts twice.

    With ``sides``, whose signs are the two modes, it is Barber's. With negative entries it is that of the
    positive ones less that of the negative ones, each by its share of the weight.
    """
    if sides is not None:
        matrix, directed = across(matrix, directed, sides), True
    if not matrix.nnz:
        return 0.0
    score = weight = 0.0
    for sign, part in by_sign(in_range(matrix)):
        inside = _inside(part, labels)
        if directed:
            leaving, arriving = (np.bincount(labels, part.sum(axis=axis)) for axis in (1, 0))
        else:
            loops = part.diagonal()
            inside += loops.sum()
            leaving = arriving = np.bincount(labels, part.sum(axis=1) + loops)
        total = leaving.sum()
        score += sign * (inside - resolution * np.sum(leaving * (arriving / total)))
        weight += total
    return float(score / weight)


def constant_potts_of(matrix: csr_array, labels: Array, directed: bool, resolution: float) -> float:
    """The weight inside communities, less ``resolution`` for each edge that two members could have."""
    sizes = np.bincount(labels).astype(np.float64)
    inside, pairs = _inside(matrix, labels), float(np.sum(sizes * (sizes - 1)))
    if not directed:
        inside, pairs = (inside + float(matrix.diagonal().sum())) / 2, pairs / 2
    return inside - resolution * pairs


def across(matrix: csr_array, directed: bool, sides: Array) -> csr_array:
    """The edges of a two-mode graph, all leading from the positive side.

    Edges in opposite directions stay two entries, so that a negative one cancels no positive one.
    """
    matrix = without_loops(matrix)
    if not directed:
        return keep_entries(matrix, (sides > 0).repeat(np.diff(matrix.indptr)))
    edges = matrix.tocoo()
    forward = sides[edges.row] > 0
    rows, columns = np.where(forward, edges.row, edges.col), np.where(forward, edges.col, edges.row)
    order = rows.argsort(kind="stable")
    return from_sorted_entries(rows[order], columns[order], edges.data[order], matrix.shape)


def by_sign(matrix: csr_array) -> list[tuple[int, csr_array]]:
    """1 with the positive entries and -1 with the sizes of the negative ones, where there are any."""
    if matrix.data.min(initial=1.0) > 0:
        return [(1, matrix)]
    parts = [(sign, with_values(matrix, sign * matrix.data)) for sign in (1, -1)]
    return [(sign, keep_entries(part, part.data > 0)) for sign, part in parts if (part.data > 0).any()]


def in_range(matrix: csr_array) -> csr_array:
    """As ``rescaled``, for entries of either sign."""
    if matrix.data.min(initial=0.0) >= 0:
        return rescaled(matrix)
    sizes = rescaled(with_values(matrix, np.abs(matrix.data))).data
    return with_values(matrix, np.copysign(sizes, matrix.data))


def _inside(matrix: csr_array, labels: Array) -> float:
    labels = labels.astype(matrix.indices.dtype)
    same = labels.repeat(np.diff(matrix.indptr)) == labels.take(matrix.indices)
    return float(matrix.data.compress(same).sum())
