"""Modularity on arrays, for every method that chooses among partitions."""

import numpy as np
from scipy.sparse import csr_array

from ..core.arrays import rescaled
from ..core.types import Array


def modularity_of(matrix: csr_array, labels: Array, directed: bool, resolution: float = 1.0) -> float:
    """The modularity of labels from 0; 0 without edges. An undirected self-loop counts twice."""
    if not matrix.nnz:
        return 0.0
    matrix = rescaled(matrix)
    source_labels = labels.repeat(np.diff(matrix.indptr))
    inside = float(np.sum(matrix.data, where=source_labels == labels.take(matrix.indices)))
    if directed:
        leaving, arriving = (np.bincount(labels, matrix.sum(axis=axis)) for axis in (1, 0))
    else:
        loops = matrix.diagonal()
        inside += loops.sum()
        leaving = arriving = np.bincount(labels, matrix.sum(axis=1) + loops)
    total = leaving.sum()
    return float(inside / total - resolution * np.sum((leaving / total) * (arriving / total)))
