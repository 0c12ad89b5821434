"""Listing the triangles of a graph in blocks, and sums over them.

Each tie is kept at its end of lower degree. A triangle is then a pair of ties kept at one node whose far ends
are tied, and no node keeps more than sqrt(2m), so a hub costs nothing (Chiba and Nishizeki 1985; Schank and
Wagner, "Finding, counting and listing all triangles in large graphs", 2005).
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, permutations

import numpy as np
from scipy.sparse import csr_array

from ..core.arrays import entry_rows, ranges, with_values
from ..core.threads.batches import count_workers, map_batches
from ..core.types import Array

_BLOCK_PAIRS = 1 << 17
_THREADED_PAIRS = 500_000


class Ties:
    """The linked pairs of distinct nodes, whatever the direction of their edges.

    A value for each way along each tie is an array of shape (2, m). ``[0]`` leads from ``ends[0]`` to
    ``ends[1]``, and ``[1]`` back.
    """

    def __init__(self, matrix: csr_array, directed: bool) -> None:
        self.n = n = matrix.shape[0]
        # The imaginary part carries the opposite edge, so one sparse sum lines the two up.
        self._both = both = matrix + 1j * matrix.T.tocsr() if directed else matrix
        self._directed, degrees = directed, np.diff(both.indptr)
        self._order = degrees.astype(np.min_scalar_type(degrees.max(initial=0))).argsort(kind="stable")
        rank = np.empty(n, dtype=both.indices.dtype)
        rank[self._order] = np.arange(n)
        rows, columns = rank.repeat(degrees), rank.take(both.indices)
        kept = np.flatnonzero(rows < columns)
        upper = csr_array((kept, (rows.take(kept), columns.take(kept))), shape=(n, n))
        upper.sort_indices()
        self._entries = upper.data
        self._numbers = with_values(upper, np.arange(1, len(kept) + 1, dtype=upper.indptr.dtype))
        self.ends = self._order.take([entry_rows(upper), upper.indices])

    def __len__(self) -> int:
        return len(self._entries)

    @cached_property
    def strengths(self) -> Array:
        """The strength of the edge each way, or 0."""
        values = self._both.data.take(self._entries)
        return np.stack([values.real, values.imag] if self._directed else [values, values])

    def degrees(self) -> Array:
        """The number of ties of each node."""
        return np.bincount(self.ends.ravel(), minlength=self.n)

    def at_nodes(self, values: Array) -> Array:
        """The sum of the values that lead away from each node. A flat array counts at both ends."""
        return np.bincount(self.ends.ravel(), np.broadcast_to(values, self.ends.shape).ravel(), self.n)

    def relative_strengths(self) -> Array:
        """The strength of each tie, both ways added, over that of the strongest at the node it leaves."""
        forward, back = self.strengths
        if not self._directed:
            return forward / self._largest(forward)
        scale = self._largest(np.maximum(forward, back))  # first, or the sum could overflow
        both = forward / scale + back / scale
        return both / self._largest(both)

    def triangles(self, workers: int | None) -> Iterator[tuple[Array, Array, Array]]:
        """Blocks of triangles u, v, w, as the numbers of the ties (u, v), (u, w) and (v, w)."""
        numbers = self._numbers
        later = numbers.indptr[1:].repeat(np.diff(numbers.indptr)) - numbers.data
        pairs = later.cumsum(dtype=np.int64)
        total = int(pairs[-1]) if len(pairs) else 0
        workers = count_workers(workers, total > _THREADED_PAIRS)
        # SciPy looks entries up by bisection only if it is asked for more than a tenth as many as there are.
        size = max(_BLOCK_PAIRS, len(self) // 6)
        blocks = list(pairwise([*pairs.searchsorted(np.arange(0, total, size), "right"), len(self)]))
        return map_batches(_closed_pairs, (numbers, later), blocks, workers=workers)

    def shared_neighbors(self, workers: int | None) -> Array:
        """The number of triangles on each tie."""
        counts = np.zeros(len(self), dtype=np.int64)
        for block in self.triangles(workers):
            for side in block:
                np.add.at(counts, side, 1)
        return counts

    def two_steps(self, first: Array, second: Array, workers: int | None) -> Array:
        """For each way i to j along a tie, the sum of first[i to q] * second[q to j] over all q."""
        sums = np.zeros(self.ends.shape)
        for block in self.triangles(workers):
            steps = triangle_steps(*block)
            firsts = {step: first[way].take(tie) for step, (way, tie) in steps.items()}
            seconds = firsts if second is first else {s: second[w].take(t) for s, (w, t) in steps.items()}
            for i, q, j in permutations("uvw"):
                way, tie = steps[i, j]
                np.add.at(sums[way], tie, firsts[i, q] * seconds[q, j])
        return sums

    def _largest(self, values: Array) -> Array:
        """For each way along each tie, the largest of the values that leave the same node."""
        largest = np.zeros(self.n)
        np.maximum.at(largest, self.ends.ravel(), np.broadcast_to(values, self.ends.shape).ravel())
        return largest.take(self.ends)


def triangle_steps(uv: Array, uw: Array, vw: Array) -> dict[tuple[str, str], tuple[int, Array]]:
    """The way and the ties that lead from each corner of a block of triangles to each other."""
    sides = {("u", "v"): uv, ("u", "w"): uw, ("v", "w"): vw}
    return {step: (way, tie) for (i, j), tie in sides.items() for way, step in enumerate([(i, j), (j, i)])}


def _closed_pairs(shared: tuple[csr_array, Array], block: tuple[int, int]) -> tuple[Array, Array, Array]:
    """Pair each tie of a block with the later ones of its row, and keep the pairs that a third tie closes."""
    numbers, later = shared
    ties, counts = np.arange(*block), later[slice(*block)]
    first, second = ties.repeat(counts), ranges(ties + 1, counts)
    if not len(first):
        return first, first, first
    third = numbers[numbers.indices.take(first), numbers.indices.take(second)]
    closed = np.flatnonzero(third > 0)
    return first.take(closed), second.take(closed), third.take(closed).astype(np.intp) - 1
