"""Dense points grouped into cells by k-means, so that a search for neighbours can leave cells out.

This is the inverted file of Sivic and Zisserman (2003). A batch of rows meets one cell at a time, in
products small enough to stay in the processor's cache, and only what beats a row's shortlist is kept.
The products give the *score* ``y.y - 2 x.y`` of a point y for a row x: the squared distance less ``x.x``.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from ...core.threads.stopping import checkpoint
from ...core.types import Array
from .metrics import squared_lengths

_TILE = 2**18  # scores worked on at once: they stay in the processor's cache
_TILE_POINTS = 512  # the side of a square tile
_STRIP = 64  # columns of one call into BLAS, which leaves room for rows under _SMALL_PRODUCT
_SMALL_PRODUCT = 2**18  # multiplications that OpenBLAS does on the calling thread
_TRAINING_ROWS = 32  # for each cell: enough to place its centre roughly
_TRAINING_ROUNDS = 5  # cells need only be compact, and later rounds gain little
_MANY_CELLS = 200  # of fewer, a batch wants most in any order


class Cells:
    """The points, moved to the origin, scaled to at most 1, rounded to ``dtype`` and sorted by cell."""

    def __init__(self, points: Array, n_cells: int, dtype: type, rng: "np.random.Generator") -> None:
        n, width = points.shape
        sample = points[rng.choice(n, min(_TRAINING_ROWS * n_cells, n), replace=False)]
        self._points, self._dtype, self._origin = points, dtype, np.median(sample[:101], axis=0)
        extent = np.maximum(points.max(axis=0) - self._origin, self._origin - points.min(axis=0)).max()
        self._scale = np.ldexp(1.0, -max(int(np.frexp(extent)[1]), -400))
        centers = _like_with_like(self._trained(self._moved(sample), n_cells))
        self._labels = np.empty(n, dtype=np.intp)
        targets = self._as_targets(centers)
        for block in _blocks(n, n_cells):
            self._labels[block] = _products(self._as_queries(self._moved(points[block])), targets).argmin(
                axis=1
            )
        used, self._labels = np.unique(self._labels, return_inverse=True)
        self._centers, self.order = centers[used], self._labels.argsort(kind="stable")
        self._starts = np.append([0], np.bincount(self._labels).cumsum())
        self._targets, self._radii = np.empty((n, width + 1), dtype), np.zeros(len(used))
        for block in _blocks(n, width):
            moved, labels = self._moved(points[self.order[block]]), self._labels[self.order[block]]
            self._targets[block] = self._as_targets(moved)
            np.maximum.at(self._radii, labels, np.sqrt(squared_lengths(moved - self._centers[labels])))

    def __len__(self) -> int:
        return len(self._centers)

    def shortlists(self, rows: Array, size: int, n_probes: int | None = None) -> tuple[Array, Array]:
        """The ``size`` points that seem nearest to each row, itself included; -1 where there are too few.

        A row searches its ``n_probes`` nearest cells, or by default all that could hold such a point. Then
        the second result is a squared distance below which no point is missing, whatever the rounding.
        """
        moved, homes = self._moved(self._points[rows]), self._labels[rows]
        queries, found = self._as_queries(moved), _Shortlists(len(rows), size, self._dtype)
        for cell in np.unique(homes).tolist():
            self._scan(cell, queries, np.flatnonzero(homes == cell), found)
        found.merge()
        if n_probes is None:
            wanted = self._cells_within(moved, self._sure_squares(moved, found.limits))
        else:
            wanted = self._nearest_cells(queries, n_probes)
        wanted[homes, np.arange(len(rows))] = False
        for cell in np.flatnonzero(wanted.any(axis=1)).tolist():
            self._scan(cell, queries, np.flatnonzero(wanted[cell]), found)
        found.merge()
        points = np.where(found.places < 0, -1, self.order[found.places])
        return points, self._sure_squares(moved, found.limits) / self._scale**2

    def probes_needed(self, rows: Array, others: Array) -> Array:
        """For each row and each of its ``others``, how many cells it must search to meet that point."""
        needed, targets = np.empty(others.shape, dtype=np.intp), self._as_targets(self._centers)
        for block in _blocks(len(rows), len(self)):
            scores = _products(self._as_queries(self._moved(self._points[rows[block]])), targets)
            ranks = scores.argsort(axis=1).argsort(axis=1)
            needed[block] = np.take_along_axis(ranks, self._labels[others[block]], 1) + 1
        return needed

    def _scan(self, cell: int, queries: Array, askers: Array, found: "_Shortlists") -> None:
        """Offer the points of a cell to the shortlists of some of the queries."""
        start, stop = self._starts[cell : cell + 2].tolist()
        step = -((start - stop) // -((start - stop) // _TILE_POINTS))  # equal parts
        for block in _blocks(len(askers), step):
            part = queries[block] if len(askers) == len(queries) else queries.take(askers[block], axis=0)
            for first in range(start, stop, step):
                found.offer(
                    _products(self._targets[first : min(first + step, stop)], part), first, askers[block]
                )

    def _nearest_cells(self, queries: Array, n_probes: int) -> Array:
        """A mask of cells by queries."""
        wanted, targets = np.empty((len(self), len(queries)), dtype=bool), self._as_targets(self._centers)
        for block in _blocks(len(queries), len(self)):
            scores = _products(queries[block], targets)
            wanted.T[block] = scores <= np.partition(scores, n_probes - 1, axis=1)[:, [n_probes - 1]]
        return wanted

    def _cells_within(self, moved: Array, squares: Array) -> Array:
        """A mask of cells by rows, false only if all of the cell is beyond a squared distance."""
        wanted, reach = np.empty((len(self), len(moved)), dtype=bool), np.sqrt(squares)
        shrunk = 1 - self._relative_error(np.float64)
        center_squares = shrunk * squared_lengths(self._centers)
        for block in _blocks(len(moved), len(self)):
            apart = _products(-2 * moved[block], self._centers) + center_squares
            apart += shrunk * squared_lengths(moved[block])[:, None]
            wanted.T[block] = shrunk * apart <= (reach[block, None] + self._radii) ** 2
        return wanted

    def _sure_squares(self, moved: Array, limits: Array) -> Array:
        """For each row x, a squared distance within which every point y scores below the row's limit.

        A score is off by at most ``e (|x| + |y|)^2``. At a distance d, ``|y| <= |x| + d``, which makes that
        at most ``e (2|x| + d)^2 <= e (5 x.x + 5 d^2)``.
        """
        squares, error = squared_lengths(moved), 5 * self._relative_error(self._dtype)
        underflow = 8 * (moved.shape[1] + 1) * float(np.finfo(self._dtype).tiny)
        return np.maximum((limits + squares - error * squares - underflow) / (1 + error), 0.0)

    def _relative_error(self, dtype: type) -> float:
        """Twice the bound for rounding two vectors and summing their products in any order."""
        return (self._points.shape[1] + 8) * float(np.finfo(dtype).eps)

    def _trained(self, sample: Array, n_cells: int) -> Array:
        """Centres after a few of Lloyd's rounds. They affect only the speed, so rough ones do."""
        centers, queries, n = sample[:n_cells], self._as_queries(sample), len(sample)
        for _ in range(_TRAINING_ROUNDS):
            targets = self._as_targets(centers)
            labels = np.concatenate(
                [_products(queries[b], targets).argmin(axis=1) for b in _blocks(n, n_cells)]
            )
            _, labels, counts = np.unique(labels, return_inverse=True, return_counts=True)
            centers = csr_array((1 / counts[labels], (labels, np.arange(n)))) @ sample
        return centers

    def _moved(self, points: Array) -> Array:
        return (points - self._origin) * self._scale

    def _as_queries(self, moved: Array) -> Array:
        return np.column_stack([-2 * moved, np.ones(len(moved))]).astype(self._dtype)

    def _as_targets(self, moved: Array) -> Array:
        return np.column_stack([moved, squared_lengths(moved)]).astype(self._dtype)


class _Shortlists:
    """For each query, the places of the least scores so far. ``limits`` are the scores to beat."""

    def __init__(self, n: int, size: int, dtype: type) -> None:
        self.places = np.full((n, size), -1)
        self._scores: Array = np.full((n, size), np.inf, dtype)
        self.limits: Array = np.full(n, np.inf, dtype)
        self._waiting: list[tuple[Array, Array, Array]] = []
        self._n_waiting = 0

    def offer(self, scores: Array, first: int, askers: Array) -> None:
        """Take the scores of the points from place ``first`` on (rows) for some queries (columns)."""
        size, hits = self.places.shape[1], np.flatnonzero(scores < self.limits.take(askers))
        if len(hits) > 2 * size * len(askers):
            least = np.argpartition(scores.T, size - 1, axis=1)[:, :size]
            hits = (least * len(askers) + np.arange(len(askers))[:, None]).ravel()
        places, columns = np.divmod(hits, len(askers))
        self._waiting.append((askers.take(columns), places + first, scores[places, columns]))
        self._n_waiting += len(hits)
        if self._n_waiting > 2 * self.places.size:
            self.merge()

    def merge(self) -> None:
        """Bring the shortlists and limits up to date."""
        n, size = self.places.shape
        kept = np.arange(n).repeat(size), self.places.ravel(), self._scores.ravel()
        askers, places, scores = map(np.concatenate, zip(kept, *self._waiting, strict=True))
        order = scores.argsort()
        order = order[askers.astype(np.min_scalar_type(n))[order].argsort(kind="stable")]  # a radix sort
        counts = np.bincount(askers)
        best = order[(counts.cumsum() - counts)[:, None] + np.arange(size)]
        self.places, self._scores, self._waiting, self._n_waiting = places[best], scores[best], [], 0
        self.limits = self._scores[:, -1].copy()


def _like_with_like(centers: Array) -> Array:
    """The centres with near ones together, so that the rows of a batch want the same cells."""
    if len(centers) < _MANY_CELLS:
        return centers
    from scipy.cluster.hierarchy import leaves_list, ward
    from scipy.spatial.distance import pdist

    return centers[leaves_list(ward(pdist(centers)))]


def _products(left: Array, right: Array) -> Array:
    """``left @ right.T``, as a stack of products too small for BLAS to share among threads of its own.

    Those would wait for each other at every tile, which took seven times the CPU time on a busy machine.
    Wide rows are left to BLAS: their pieces would be too thin, and their tiles are worth the wait.
    """
    (n, width), n_strips = left.shape, -(len(right) // -_STRIP)
    tallest = _SMALL_PRODUCT // (_STRIP * width) // 4 * 4  # BLAS takes four rows at a time
    if tallest < _STRIP // 4:
        return left @ right.T
    n_bands = -(n // -tallest)
    height = -(n // -(4 * n_bands)) * 4
    bands = _padded(left, n_bands * height).reshape(n_bands, 1, height, width)
    strips = _padded(right, n_strips * _STRIP).reshape(n_strips, _STRIP, width)
    products = np.empty((n_bands, height, n_strips, _STRIP), left.dtype)
    np.matmul(bands, strips.swapaxes(1, 2), out=products.swapaxes(1, 2))
    return products.reshape(n_bands * height, -1)[:n, : len(right)]


def _padded(rows: Array, n: int) -> Array:
    return (
        rows
        if len(rows) == n
        else np.concatenate([rows, np.zeros((n - len(rows), rows.shape[1]), rows.dtype)])
    )


def _blocks(n: int, width: int) -> Iterator[slice]:
    """Runs of ``n`` rows of a width that make one tile each."""
    size = max(_TILE // width // _STRIP, 2) * _STRIP
    for start in range(0, n, size):
        checkpoint()
        yield slice(start, start + size)
