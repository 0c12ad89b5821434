"""Comparing some rows with all rows, in double precision."""

import numpy as np
from scipy.sparse import issparse

from ...core.threads.stopping import checkpoint
from ...core.types import Array
from .metrics import Space

_BLOCK_CELLS = 2**23  # similarities that one thread holds: 64 MB

Nearest = tuple[Array, Array]  # for each row, its neighbours and their closeness


class AllPairs:
    """The *closeness* of two rows is their similarity, or for Euclidean rows minus the squared distance."""

    def __init__(self, space: Space) -> None:
        self.space, self.block_size = space, max(_BLOCK_CELLS // max(len(space), 1), 1)
        self._columns = space.points.T.tocsr() if issparse(space.points) else space.points.T

    def closeness(self, rows: Array) -> Array:
        """The closeness of some rows to all others; minus infinity to themselves."""
        space, part = self.space, self.space.take(rows)
        closeness = part.points @ self._columns
        closeness = closeness.toarray() if issparse(closeness) else closeness
        if space.metric == "jaccard":
            union = space.squares + np.maximum(part.squares, np.finfo(np.float64).tiny)[:, None]
            union -= closeness
            closeness /= union
        elif space.metric == "euclidean":
            closeness *= -2.0
            closeness = space.costs_from(closeness, part.points)
            np.negative(closeness, out=closeness)
        closeness[np.arange(len(rows)), rows] = -np.inf
        return closeness

    def nearest(self, rows: Array, k: int) -> Nearest:
        """The ``k`` closest to each of some rows, in no order."""
        neighbors, closeness = np.empty((len(rows), k), dtype=np.intp), np.empty((len(rows), k))
        for start in range(0, len(rows), self.block_size):
            checkpoint()
            block = slice(start, start + self.block_size)
            neighbors[block], closeness[block] = _largest(self.closeness(rows[block]), k)
        return neighbors, closeness


def _largest(values: Array, k: int) -> tuple[Array, Array]:
    """The columns and values of the ``k`` largest in each row."""
    n_rows, n = values.shape
    depth = int(np.sqrt(n / k) / 2)
    if depth < 2:
        columns = np.argpartition(values, -k, axis=1)[:, -k:]
        return columns, np.take_along_axis(values, columns, 1)
    # Taking maxima is far quicker than selecting, and the k largest lie in the k groups of largest maximum.
    n_groups = n // depth
    maxima = values[:, : depth * n_groups].reshape(n_rows, depth, n_groups).max(axis=1)
    groups = np.argpartition(maxima, -k, axis=1)[:, -k:]
    members = (groups[:, :, None] + n_groups * np.arange(depth)).reshape(n_rows, -1)
    candidates = np.hstack([members, np.tile(np.arange(depth * n_groups, n), (n_rows, 1))])
    places, largest = _largest(np.take_along_axis(values, candidates, 1), k)
    return np.take_along_axis(candidates, places, 1), largest
