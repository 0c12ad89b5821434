"""The rows of a sparse matrix as dense tiles, so that a reduction over neighbours is one NumPy call.

``ufunc.reduceat`` is slow on many columns. Rows of like length, padded by repeating their last entry
(which changes no minimum and no bitwise or), reduce along the first axis at the speed of memory instead.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ...core.types import Array

_TILE_BYTES = 1 << 20  # of gathered rows, to stay in cache
_SMALL_BYTES = 1 << 16  # below this, padding costs less than another call


@dataclass(frozen=True)
class Tile:
    """``neighbors[k, i]`` is the k-th neighbour of row ``rows.start + i``, at ``lengths[k, i, 0]``."""

    rows: slice
    neighbors: Array
    lengths: Array


class Gatherer:
    """Fetches the rows of each tile's neighbours into one buffer, as fresh memory has to be faulted in."""

    def __init__(self, tiles: list[Tile], like: Array) -> None:
        most = max((tile.neighbors.size for tile in tiles), default=0)
        self.buffer = np.empty((most, like.shape[1]), dtype=like.dtype)

    def __call__(self, values: Array, tile: Tile) -> Array:
        """``values[tile.neighbors]``, until the next call."""
        out = self.buffer[: tile.neighbors.size].reshape(*tile.neighbors.shape, -1)
        return values.take(tile.neighbors, axis=0, out=out, mode="clip")  # "raise" would copy


def by_falling_degree(matrix: csr_array) -> Array:
    """The order of rows that ``tiles`` needs."""
    return (-np.diff(matrix.indptr)).argsort(kind="stable")


def inverse(order: Array) -> Array:
    """The position of each number in a permutation."""
    position = np.empty(len(order), dtype=np.intp)
    position[order] = np.arange(len(order))
    return position


def tiles(
    matrix: csr_array,
    order: Array,
    position: Array,
    row_bytes: int,
    dtype: type | None = None,
    first: int = 0,
) -> list[Tile]:
    """The rows ``order``, numbered from ``first``, with each column renamed to its ``position``.

    Rows without entries are left out, and so are lengths without a ``dtype``.
    """
    starts = matrix.indptr[order]
    degrees = matrix.indptr[order + 1] - starts
    rising, n_filled = -degrees, int(np.count_nonzero(degrees))
    result, start = [], 0
    while start < n_filled:
        degree = int(degrees[start])
        # Padding fills at most a fifth of a large tile.
        alike = int(rising.searchsorted(-int(np.ceil(0.8 * degree)), side="right")) - start
        count = min(max(alike, _SMALL_BYTES // (degree * row_bytes)), _TILE_BYTES // (degree * row_bytes))
        rows = slice(start, min(start + max(count, 1), n_filled))
        entries = starts[rows] + np.minimum(np.arange(degree)[:, None], degrees[rows] - 1)
        lengths = np.empty(0) if dtype is None else matrix.data[entries].astype(dtype)[:, :, None]
        result.append(
            Tile(slice(first + start, first + rows.stop), position[matrix.indices[entries]], lengths)
        )
        start = rows.stop
    return result
