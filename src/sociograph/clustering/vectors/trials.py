"""Rough runs of k-means from many starts, made side by side so that they share each product.

A trial only has to show which start is best, so it may work in float32. For dense points one product then
gives the squared distances themselves, because each point is extended by 1 and its squared length.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csc_array, issparse

from ...core.types import Array
from .lloyd import least_costs, move_points
from .metrics import Space, squared_lengths

ROUGH = 2e-5  # a trial ends when a round gains less than this share of the cost: too little to rank starts
_MOST_ROUNDS = 300  # as in scikit-learn. The winner runs on to its end anyway
_BLOCK_CELLS = 2**17  # costs worked on at once: they stay in the processor's cache
_MOST_CELLS = 2**18  # points and centres' entries of the runs side by side, for the same reason
_BAND_POINTS = 2**12  # sparse points worked on at once, for the same reason
_LEAST_COST = 1e-4  # of the points' squared lengths. Under it, float32 leaves a cost under three digits
_UNDERFLOW = 1e-30  # a point's cost near the end of float32's range


class Trials:
    """Points made ready for rough runs. If ``in_float32``, the metric must not be Jaccard."""

    def __init__(self, space: Space, in_float32: bool) -> None:
        self.space = space
        self._extended: Array | None = None
        self._bands: list[tuple[slice, csc_array]] = []
        if in_float32 and issparse(space.points):
            # By columns, a product reads the centres in order, and writes to a band that stays in the cache.
            self._bands = [
                (band, -2 * space.points[band].astype(np.float32).tocsc())
                for band in space.blocks(1, cells=_BAND_POINTS)
            ]
        elif in_float32:
            self._extended = np.vstack([space.points.T, np.ones(len(space)), space.squares], dtype=np.float32)

    def at_once(self, n_clusters: int) -> int:
        """How many runs to make side by side."""
        return max(_MOST_CELLS // (len(self.space) + n_clusters * self.space.points.shape[1]), 1)

    def is_precise(self, cost: float) -> bool:
        """Whether a total cost in float32 stands well clear of rounding."""
        return bool(cost > _LEAST_COST * self.space.squares.sum() + _UNDERFLOW * len(self.space))

    def costs_to(self, rows: Array) -> Array:
        """The cost of each point (a column) to each of some points (a row)."""
        costs = np.hstack([part for _, part in self._costs(self.space.dense(rows), self.space.squares[rows])])
        return np.abs(costs, out=costs)  # rounding can make a cost of 0 negative

    def run(self, starts: Array) -> tuple[Array, Array]:
        """Lloyd's rounds from each of a stack of centres: each run's total cost, and its last centres."""
        n_runs, n_clusters, width = starts.shape
        totals, results = np.full(n_runs, np.inf), np.empty(starts.shape)
        # By columns, as a sparse product reads them.
        running, centers = np.arange(n_runs), np.asfortranarray(starts.reshape(-1, width))
        labels = np.full((n_runs, len(self.space)), -1, dtype=np.int32)
        sums, sizes = np.zeros_like(centers), np.zeros(len(centers))
        for rounds_left in reversed(range(_MOST_ROUNDS)):
            targets, costs = self._nearest(centers, n_clusters)
            going = (costs < totals[running] * (1 - ROUGH)) & (rounds_left > 0)
            totals[running] = costs
            if not going.all():
                results[running[~going]] = centers.reshape(-1, n_clusters, width)[~going]
                running, labels, targets = running[going], labels[going], targets[going]
                if not len(running):
                    break
                kept = going.repeat(n_clusters)
                centers, sums = (rows.T.compress(kept, axis=1).T for rows in (centers, sums))
                sizes = sizes[kept]
            move_points(self.space, labels, targets, sums, sizes)
            labels, centers = targets, self.space.means(sums, sizes, centers)
        return totals, results

    def _nearest(self, centers: Array, n_clusters: int) -> tuple[Array, Array]:
        """For each run, each point's nearest centre and the total cost."""
        n_runs = len(centers) // n_clusters
        labels, totals = np.empty((n_runs, len(self.space)), dtype=np.int32), np.zeros(n_runs)
        for block, costs in self._costs(centers, squared_lengths(centers)):
            labels[:, block], least = least_costs(costs.reshape(n_runs, n_clusters, -1))
            totals += least.sum(axis=1, dtype=np.float64)
        return labels, totals

    def _costs(self, centers: Array, squares: Array) -> Iterator[tuple[slice, Array]]:
        """Blocks of points, with the cost of each point (a column) to each centre (a row)."""
        squares, blocks = squares[:, None], self.space.blocks(len(centers), cells=_BLOCK_CELLS)
        if self._extended is not None:
            extended = np.hstack([-2 * centers, squares, np.ones_like(squares)], dtype=np.float32)
            for block in blocks:
                yield block, extended @ self._extended[:, block]
        elif self._bands:
            columns, squares = centers.T.astype(np.float32), squares.astype(np.float32)
            for band, points in self._bands:
                costs = np.add((points @ columns).T, squares, order="C")
                costs += self.space.squares[band].astype(np.float32)
                yield band, costs
        else:
            for block in blocks:
                yield block, self.space.take(block).costs(centers)
