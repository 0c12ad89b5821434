"""Breadth-first search from hundreds of sources at once, one bit for each.

After Then et al., "The more the merrier: efficient multi-source graph traversal" (2014).
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from ...core.types import Array
from .parts import located
from .slabs import by_falling_degree, inverse, slabs


class BitSearch:
    """Counts hops from every node to the sources. Row i of ``matrix`` holds the steps that leave node i."""

    def __init__(self, matrix: csr_array, n_sources: int, max_steps: int | None = None) -> None:
        n = matrix.shape[0]
        words = int(np.clip((1 << 22) // n, 1, 4 if n > 1 << 13 else 16))
        self.width = 64 * min(words, -(-n_sources // 64))
        self.max_steps = n if max_steps is None else min(max_steps, n)
        order = by_falling_degree(matrix)
        self.position = inverse(order)
        self.slabs = slabs(matrix, order, self.position, self.width // 8)

    @staticmethod
    def cost(matrix: csr_array, depth: int) -> float:
        """Roughly the nanoseconds for each source."""
        return depth * (3 * matrix.nnz + 20 * matrix.shape[0] + 20_000) / 512

    def power_sums(self, sources: Array, powers: Sequence[int]) -> Array:
        """For each power, each node's sum of that power of its distances to the sources it reaches."""
        nodes, columns = located(sources)
        frontier = np.zeros((len(self.position), self.width // 64), dtype=np.uint64)
        frontier[self.position[nodes], columns // 64] = np.uint64(1) << (columns % 64).astype(np.uint64)
        unseen, arrived = ~frontier, np.zeros_like(frontier)
        sums = np.zeros((len(powers), len(frontier)))
        for distance in range(1, self.max_steps + 1):
            for slab in self.slabs:
                np.bitwise_or.reduce(frontier.take(slab.neighbors, axis=0), axis=0, out=arrived[slab.rows])
            arrived &= unseen
            counts = np.einsum("ij->i", np.bitwise_count(arrived).astype(np.uint16))
            if not counts.any():
                break
            for total, power in zip(sums, powers, strict=True):
                total += counts * float(distance) ** power
            unseen ^= arrived
            frontier, arrived = arrived, frontier
        return sums[:, self.position]
