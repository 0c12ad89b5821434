"""Vectors made ready for a metric, so that distances come from matrix products and keep their digits.

The *cost* of a point to a centre is the squared Euclidean distance, or the cosine or Jaccard distance.
The square root of each of the three obeys the triangle inequality.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, get_args

import numpy as np
from scipy.sparse import csc_array, csr_array, issparse

from ...core.arguments.options import check_choice
from ...core.arrays import entry_rows, row_entries, with_values
from ...core.types import Array
from .rows import Matrix

Metric: TypeAlias = Literal["euclidean", "cosine", "jaccard"]

_BLOCK_CELLS = 2**16  # costs worked on at once: they stay in the processor's cache
_CANCELLED = 1e-7  # a squared distance this far below the squared length has lost half its digits
_SAME_DIRECTION = 1e-29  # the squared distance that rounding alone puts between two unit vectors
_NEAR_ORIGIN = 4  # times the squared spread. Moving points so near would copy them to gain under a digit
_TINY = np.finfo(np.float64).tiny


@dataclass(frozen=True)
class Space:
    """``points`` are the rows ``kept``, times ``2 ** -exponent``, less ``origin``; unit length for cosine.

    A row of zeros has no direction, so only the Euclidean metric keeps it.
    """

    metric: Metric
    points: Matrix
    squares: Array  # the squared length of each point
    kept: Array
    exponent: int
    origin: Array

    @classmethod
    def of(cls, matrix: Matrix, metric: Metric, centers: Array | None = None) -> Space:
        """Prepare rows. With ``centers``, those set the scale, so that no row affects another."""
        check_choice("metric", metric, get_args(Metric))
        kept, exponent, origin = np.arange(matrix.shape[0]), 0, np.zeros(matrix.shape[1])
        if metric != "euclidean":
            largest = _largest_in_rows(matrix)
            if not largest.all():
                kept = np.flatnonzero(largest)
                matrix, largest = matrix[kept], largest[kept]
        if metric == "cosine":
            points = _divide_rows(matrix, largest)  # first, or the squares could overflow
            points = _divide_rows(points, np.sqrt(squared_lengths(points)))
        else:
            exponent = _exponent(matrix if centers is None else centers)
            points = _scaled(matrix, -exponent)
        if metric == "euclidean" and len(kept) and centers is None:
            points, origin = _centered(points)
        return cls(metric, points, squared_lengths(points), kept, exponent, origin)

    def __len__(self) -> int:
        return len(self.squares)

    @property
    def noun(self) -> str:
        """What tells two points apart, for messages."""
        return "direction" if self.metric == "cosine" else "point"

    def take(self, rows: Array | slice) -> Space:
        """Some of the points."""
        if isinstance(rows, slice) and rows.indices(len(self)) == (0, len(self), 1):
            return self
        gather = isinstance(rows, np.ndarray) and not issparse(self.points)
        points = self.points.take(rows, axis=0) if gather else self.points[rows]
        return replace(self, points=points, squares=self.squares[rows], kept=self.kept[rows])

    def dense(self, rows: Array) -> Array:
        """A few points as a new dense array."""
        if not issparse(self.points):
            return self.points[rows]
        entries, counts = row_entries(self.points.indptr, rows)
        dense = np.zeros((len(rows), self.points.shape[1]), order="F")
        dense[np.arange(len(rows)).repeat(counts), self.points.indices[entries]] = self.points.data[entries]
        return dense

    def blocks(
        self, n_centers: int, n_points: int | None = None, cells: int = _BLOCK_CELLS
    ) -> Iterator[slice]:
        """Runs of points whose costs to some centres make one block."""
        # Each product with sparse points copies the centres, so there a block must be worth that.
        least = self.points.shape[1] if issparse(self.points) else 64  # or calls would outweigh work
        size = max(cells // n_centers, least)
        return (
            slice(start, start + size)
            for start in range(0, len(self) if n_points is None else n_points, size)
        )

    def costs(self, centers: Array) -> Array:
        """The cost of each point (a column) to each centre (a row)."""
        return self.costs_from(np.ascontiguousarray((centers * -2.0) @ self.points.T), centers)

    def costs_from(self, squared: Array, centers: Matrix) -> Array:
        """As ``costs``, working in place on minus twice the dot products."""
        center_squares = squared_lengths(centers)[:, None]
        squared += self.squares
        squared += center_squares
        doubtful = squared <= _CANCELLED * self.squares
        if doubtful.any():
            which, points = np.divmod(np.flatnonzero(doubtful), len(self))
            squared[which, points] = self._exact_squares(points, centers, which)
        return self._from_squares(squared, self.squares, center_squares)

    def costs_to_labels(self, centers: Array, labels: Array) -> Array:
        """The cost of each point to the centre that its label names."""
        if not issparse(self.points):
            squared = np.empty(len(self))
            for block in self.blocks(max(self.points.shape[1], 1)):
                differences = centers.take(labels[block], axis=0)
                differences -= self.points[block]
                squared[block] = squared_lengths(differences)
            return self._from_squares(squared, self.squares, squared_lengths(centers)[labels])
        costs = np.empty(len(self))
        for block in self.blocks(len(centers)):
            costs[block] = np.take_along_axis(self.take(block).costs(centers), labels[None, block], 0)[0]
        return costs

    def moves(self, before: Array, after: Array) -> Array:
        """The cost between each centre's old place and its new one."""
        return self._from_squares(*map(squared_lengths, (after - before, before, after)))

    def among(self, centers: Array) -> Array:
        """The cost between each two centres."""
        return replace(self, points=centers, squares=squared_lengths(centers)).costs(centers)

    def sums(self, weights: Matrix) -> Array:
        """A weighted sum of the points for each row of ``weights``."""
        sums = weights @ self.points
        return sums.toarray() if issparse(sums) else sums

    def add_to(self, sums: Array, rows: Array, points: Array, weights: Array) -> None:
        """Add points, in rising order and times their weights, to rows of a contiguous array, in place."""
        if not issparse(self.points):
            starts = points.searchsorted(np.arange(len(self) + 1))
            sums += csc_array((weights, rows, starts), shape=(len(sums), len(self))) @ self.points
            return
        row_step, column_step = np.array(sums.strides) // sums.itemsize
        size = _BLOCK_CELLS // (self.points.nnz // len(self) + 1) + 1
        for start in range(0, len(points), size):
            block = slice(start, start + size)
            entries, counts = row_entries(self.points.indptr, points[block])
            cells = (rows[block] * row_step).repeat(counts) + self.points.indices[entries] * column_step
            values = self.points.data[entries] * weights[block].repeat(counts)
            np.add.at(sums.ravel("K"), cells, values)

    def means(self, sums: Array, totals: Array, before: Array) -> Array:
        """The centres for weighted sums of points. One that these leave undefined stays where it was."""
        divisors = np.sqrt(squared_lengths(sums)) if self.metric == "cosine" else totals
        undefined = divisors <= 0
        centers = sums / np.where(undefined, 1.0, divisors)[:, None]
        centers[undefined] = before[undefined]
        return centers

    def inward(self, centers: Array) -> Array:
        """Centres in the user's units as centres in this space."""
        return np.ldexp(centers, -self.exponent) - self.origin

    def outward(self, centers: Array) -> Array:
        """Centres in this space as centres in the user's units."""
        return np.ldexp(centers + self.origin, self.exponent)

    def outward_cost(self, cost: float) -> float:
        """A cost in the user's units; infinite if a float cannot hold it."""
        with np.errstate(over="ignore"):
            return float(np.ldexp(cost, 2 * self.exponent)) if self.metric == "euclidean" else cost

    def _from_squares(self, squared: Array, squares: Array, center_squares: Array) -> Array:
        if self.metric == "cosine":
            squared *= 0.5
        elif self.metric == "jaccard":  # 1 - x.y / (x.x + y.y - x.y), with no subtraction left in it
            squared /= (squared + squares + center_squares) / 2 + _TINY
        return squared

    def _exact_squares(self, points: Array, centers: Matrix, which: Array) -> Array:
        """The squared distances of some pairs of point and centre, from their differences."""
        width = self.points.shape[1]
        if issparse(self.points):
            centers = csr_array(centers)
            width = int(np.diff(centers.indptr).max(initial=0)) // 16  # sparse calls need larger blocks
        squared = np.empty(len(points))
        size = max(_BLOCK_CELLS // max(width, 1), 1)
        for start in range(0, len(points), size):
            pairs = slice(start, start + size)
            squared[pairs] = squared_lengths(self.points[points[pairs]] - centers[which[pairs]])
        if self.metric == "cosine":
            squared[squared < _SAME_DIRECTION] = 0.0
        return squared


def squared_lengths(matrix: Matrix) -> Array:
    """The sum of squares of each row."""
    if issparse(matrix):
        return with_values(matrix, matrix.data**2) @ np.ones(matrix.shape[1])
    return np.einsum("ij,ij->i", matrix, matrix)


def _largest_in_rows(matrix: Matrix) -> Array:
    if not issparse(matrix):
        return np.abs(matrix).max(axis=1, initial=0.0)
    largest = np.zeros(matrix.shape[0])
    np.maximum.at(largest, entry_rows(matrix), np.abs(matrix.data))
    return largest


def _divide_rows(matrix: Matrix, divisors: Array) -> Matrix:
    if issparse(matrix):
        return with_values(matrix, matrix.data / divisors.repeat(np.diff(matrix.indptr)))
    return matrix / divisors[:, None]


def _exponent(matrix: Matrix) -> int:
    """The power of two to divide by, which changes no digit, so that squares stay in range."""
    values = matrix.data if issparse(matrix) else matrix
    exponent = math.frexp(max(values.max(initial=0.0), -values.min(initial=0.0)))[1]
    return exponent if abs(exponent) > 32 else 0  # up to there, squares fit even float32


def _scaled(matrix: Matrix, exponent: int) -> Matrix:
    if issparse(matrix):
        return with_values(matrix, _scaled(matrix.data, exponent))
    return np.ldexp(matrix, exponent) if exponent else matrix


def _centered(points: Matrix) -> tuple[Matrix, Array]:
    """The points less a typical one, and that one: products of timestamps would cancel to nothing."""
    n, width = points.shape
    sample = points[:: max(n // 101, 1)]  # a rough median does
    if not issparse(points):
        origin = np.median(sample, axis=0)
        if origin @ origin < _NEAR_ORIGIN * np.median(squared_lengths(sample - origin)):
            return points, np.zeros(width)
        return points - origin, origin
    # Only columns that are mostly filled move, so the matrix at most doubles.
    filled = np.flatnonzero(2 * np.bincount(points.indices, minlength=width) > n)
    origin = np.zeros(width)
    if not len(filled):
        return points, origin
    origin[filled] = np.median(sample[:, filled].toarray(), axis=0)
    return points - csr_array(np.ones((n, 1))) @ csr_array(origin[None]), origin
