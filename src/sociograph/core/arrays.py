"""Small array operations that many kernels share. They know nothing of node names."""

from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from .types import Array


def read_only(array: Array) -> Array:
    """Lock an array that we own, and return it."""
    array.flags.writeable = False
    return array


def index_type(largest: int) -> type[np.signedinteger[Any]]:
    """The narrowest index type of SciPy that holds ``largest``."""
    return np.int32 if largest < 2**31 else np.int64


def entry_rows(matrix: csr_array) -> Array:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=matrix.indices.dtype), np.diff(matrix.indptr))


def ranges(starts: Array, counts: Array) -> Array:
    """``arange(start, start + count)`` for each pair, joined into one array."""
    ends = counts.cumsum()
    joined = (starts - ends + counts).repeat(counts)
    joined += np.arange(len(joined))
    return joined


def row_entries(indptr: Array, rows: Array) -> tuple[Array, Array]:
    """Where the entries of some CSR rows are stored, and how many each row has."""
    starts = indptr[rows]
    counts = indptr[rows + 1] - starts
    return ranges(starts, counts), counts


def run_starts(values: Array) -> Array:
    """A mask of the first element in each run of equal values."""
    first = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=first[1:])
    return first


def sorted_with_order(keys: Array) -> tuple[Array, Array]:
    """Keys from 0 up, sorted, and the position that each had. Equal keys keep their order."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = keys.argsort(kind="stable")
        return keys[order], order
    # With its position in its low bits, a key is sorted several times faster than argsort manages.
    packed = keys.astype(np.int64) << bits
    packed |= np.arange(len(keys))
    packed.sort()
    order = packed & (2**bits - 1)
    packed >>= bits
    return packed, order


def distinct(values: Array, slot: Array) -> Array:
    """The distinct values, without sorting. ``slot`` is scratch space with a place for each value."""
    places = np.arange(len(values), dtype=slot.dtype)
    slot[values] = places
    return values.compress(slot.take(values) == places)


def from_sorted_entries(rows: Array, columns: Array, values: Array, shape: tuple[int, int]) -> csr_array:
    """A CSR matrix from entries that are already in row order."""
    dtype = index_type(max(*shape, len(rows)))
    indptr = np.zeros(shape[0] + 1, dtype=dtype)
    indptr[1:] = np.bincount(rows, minlength=shape[0]).cumsum()
    return csr_array((values, columns.astype(dtype, copy=False), indptr), shape=shape)


def with_values(matrix: csr_array, values: Array) -> csr_array:
    """The same pattern of entries with other values. The index arrays are shared."""
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def with_narrow_indices(matrix: csr_array) -> csr_array:
    """The matrix with 32-bit indices where they fit: the searches of SciPy 1.14 take no others."""
    dtype = index_type(max(*matrix.shape, matrix.nnz))
    return csr_array((matrix.data, matrix.indices.astype(dtype), matrix.indptr.astype(dtype)), matrix.shape)


def keep_entries(matrix: csr_array, keep: Array) -> csr_array:
    """The matrix with only the stored entries that a mask selects."""
    kept = np.flatnonzero(keep)
    before = np.zeros(len(keep) + 1, dtype=matrix.indptr.dtype)
    np.cumsum(keep, dtype=before.dtype, out=before[1:])
    indptr = before.take(matrix.indptr)
    return csr_array((matrix.data.take(kept), matrix.indices.take(kept), indptr), shape=matrix.shape)


def row_search(matrix: csr_array, rows: Array, columns: Array) -> tuple[Array, Array]:
    """Where entries are stored in a sorted matrix, or would go, and whether they are there."""
    low, end = (matrix.indptr.take(at, mode="clip").astype(np.int64) for at in (rows, rows + 1))
    high = end
    while (low < high).any():
        middle = (low + high) // 2
        is_before = (matrix.indices.take(middle, mode="clip") < columns) & (low < high)
        low, high = np.where(is_before, middle + 1, low), np.where(is_before, high, middle)
    return low, (low < end) & (matrix.indices.take(low, mode="clip") == columns)


def entries_at(matrix: csr_array, rows: Array, columns: Array) -> Array:
    """Some entries of a sorted matrix, each found by bisection."""
    if not matrix.nnz:
        return np.zeros(len(rows))
    if len(rows) > matrix.nnz // 10:  # for fewer, SciPy would go through whole rows
        return matrix[rows, columns]
    places, found = row_search(matrix, rows, columns)
    return np.where(found, matrix.data.take(places, mode="clip"), 0.0)


def with_entries(matrix: csr_array, few: csr_array, all_ones: bool = False) -> csr_array:
    """A copy of a sorted matrix in which a few entries are set. It takes the shape of ``few``.

    ``all_ones`` says that neither holds another value, so that none need be copied.
    """
    rows = entry_rows(few)
    places, found = row_search(matrix, rows, few.indices)
    cuts = places[~found].tolist()
    dtype = index_type(max(*few.shape, matrix.nnz + len(cuts)))
    moved = places + (~found).cumsum() - ~found

    def spliced(old: Array, new: Array, dtype: Any) -> Array:
        # Copying the runs between the new entries is several times faster than numpy.insert.
        joined = np.empty(len(old) + len(cuts), dtype)
        for shift, (start, stop) in enumerate(pairwise([0, *cuts, len(old)])):
            joined[start + shift : stop + shift] = old[start:stop]
        joined[moved] = new
        return joined

    indptr = np.pad(matrix.indptr.astype(dtype), (0, few.shape[0] - matrix.shape[0]), mode="edge")
    indptr += np.arange(len(cuts) + 1, dtype=dtype).repeat(np.diff([-1, *rows[~found], few.shape[0]]))
    indices = spliced(matrix.indices, few.indices, dtype)
    data = np.ones(len(indices)) if all_ones else spliced(matrix.data, few.data, np.float64)
    return csr_array((data, indices, indptr), shape=few.shape)


def side_by_side(matrix: csr_array, count: int) -> csr_array:
    """Copies of a square matrix along the diagonal."""
    if count == 1:
        return matrix
    n = matrix.shape[0]
    copy = np.arange(count, dtype=index_type(count * max(n, matrix.nnz)))[:, None]
    indptr = np.concatenate([matrix.indptr[:1], (matrix.indptr[1:] + copy * matrix.nnz).ravel()])
    entries = np.tile(matrix.data, count), (matrix.indices + copy * n).ravel(), indptr
    return csr_array(entries, shape=(count * n, count * n))


def row_bands(matrix: csr_array, n_bands: int) -> list[tuple[slice, csr_array]]:
    """Runs of rows of about equal work, each with a view of that part of the matrix."""
    if n_bands == 1:
        return [(slice(0, matrix.shape[0]), matrix)]
    # A row costs about as much as four entries.
    work = matrix.indptr + 4 * np.arange(len(matrix.indptr))
    bands = []
    for top, bottom in pairwise(work.searchsorted(np.linspace(0, work[-1], n_bands + 1))):
        # SciPy's constructor would copy slices of a much larger array; set afterwards, they stay views.
        band, entries = csr_array((bottom - top, matrix.shape[1])), slice(*matrix.indptr[[top, bottom]])
        band.data, band.indices = matrix.data[entries], matrix.indices[entries]
        band.indptr = matrix.indptr[top : bottom + 1] - matrix.indptr[top]
        bands.append((slice(top, bottom), band))
    return bands


def without_loops(matrix: csr_array) -> csr_array:
    """The matrix without its diagonal: the same object if it has none."""
    if not matrix.diagonal().any():
        return matrix
    return keep_entries(matrix, entry_rows(matrix) != matrix.indices)


def rescaled(matrix: csr_array) -> csr_array:
    """The matrix times the power of two that brings its largest entry into [1, 2).

    That changes no digit, and keeps sums and products of extreme weights in range.
    """
    exponent = np.frexp(matrix.data.max(initial=0.0))[1] - 1
    return with_values(matrix, np.ldexp(matrix.data, -exponent)) if exponent else matrix


def one_hot(labels: Array, n_labels: int) -> csr_array:
    """The matrix with a one at ``[i, labels[i]]``."""
    n = len(labels)
    dtype = index_type(max(n, n_labels))
    return csr_array(
        (np.ones(n), labels.astype(dtype, copy=False), np.arange(n + 1, dtype=dtype)), shape=(n, n_labels)
    )


def top_positions(values: Array, k: int) -> Array:
    """The positions of the ``k`` largest values, largest first; equal values keep their order."""
    if 0 < k < len(values):
        candidates = np.flatnonzero(values >= np.partition(values, -k)[-k])
    else:
        candidates = np.arange(len(values))
    return candidates[np.argsort(-values[candidates], kind="stable")[:k]]
