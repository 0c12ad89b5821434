"""Breadth-first search from hundreds of sources at once, one bit for each.

After Then et al., "The more the merrier: efficient multi-source graph traversal" (2014).
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import keep_entries, row_entries
from ...core.threads.stopping import checkpoint
from ...core.types import Array
from .padded_rows import Gatherer, by_falling_degree, inverse, tiles
from .sources import located

_PUSH_COST = 30  # of sending one word along an edge, against fetching it with all the others


class BitSearch:
    """Counts hops from every node to the sources. Row i of ``matrix`` holds the steps that leave node i.

    On a crowded level every node fetches its neighbours' bits; on a thin one the frontier sends its own.
    """

    def __init__(
        self, matrix: csr_array, directed: bool, n_sources: int, max_steps: int | None = None
    ) -> None:
        n = matrix.shape[0]
        # At most 32 MB of bits; rows of over 16 words gain nothing.
        words = int(np.clip((1 << 22) // n, 1, 16))
        self.words = min(words, -(-n_sources // 64))
        self.width = 64 * self.words
        self.max_steps = n if max_steps is None else min(max_steps, n)
        self.reverse = matrix.T.tocsr() if directed else matrix
        # A node with no way out is on the frontier only as a source, and the first level is always sent.
        has_steps = np.diff(matrix.indptr) > 0
        fetched = keep_entries(matrix, has_steps.take(matrix.indices)) if directed else matrix
        order = by_falling_degree(fetched)
        self.order = order[has_steps[order]]
        self.position = inverse(np.append(self.order, np.flatnonzero(~has_steps)))
        self.tiles = tiles(fetched, self.order, self.position, 8 * self.words)
        self.fetch_cost = fetched.nnz * self.words

    @staticmethod
    def cost(matrix: csr_array, depth: int) -> float:
        """Roughly the nanoseconds for each source."""
        return depth * (3 * matrix.nnz + 20 * matrix.shape[0] + 20_000) / 512

    def power_sums(self, sources: Array, powers: Sequence[int]) -> Array:
        """For each power, each node's sum of that power of its distances to the sources it reaches."""
        nodes, words, bits, unseen = self._start(sources)
        frontier = self._send(nodes, words, bits)
        gather = Gatherer(self.tiles, frontier)
        sums = np.zeros((len(powers), len(self.position)))
        for distance in range(1, self.max_steps + 1):
            checkpoint()
            frontier &= unseen
            counts = _bits_in_rows(frontier)
            if not counts.any():
                break
            for total, power in zip(sums, powers, strict=True):
                total[: len(counts)] += counts * float(distance) ** power
            unseen ^= frontier
            if distance < self.max_steps:
                frontier = self._step(frontier, gather)
        return sums[:, self.position]

    def farthest(self, sources: Array, extra: Array, component: Array) -> Array:
        """As ``Distances.farthest``, for whole numbers: each source sets out ``extra`` levels late."""
        nodes, words, bits, unseen = self._start(sources)
        frontier, delays = np.zeros_like(unseen), extra[nodes]
        gather, waiting = Gatherer(self.tiles, frontier), set(delays.tolist())
        farthest, distance = np.full(len(self.position), -np.inf), min(waiting)
        while distance < np.inf:
            checkpoint()
            if distance in waiting:
                waiting.remove(distance)
                due = delays == distance
                frontier |= self._send(nodes[due], words[due], bits[due])
            frontier &= unseen
            if len(arrived := np.flatnonzero(_bits_in_rows(frontier))):
                farthest[arrived] = distance = distance + 1
                unseen ^= frontier
                frontier = self._step(frontier, gather)
            else:
                distance = min(waiting, default=np.inf)
        return farthest[self.position]

    def _start(self, sources: Array) -> tuple[Array, Array, Array, Array]:
        """The sources, the word and the bit of each, and the bits that each row has yet to see."""
        nodes, columns = located(sources)
        words, bits = columns // 64, np.uint64(1) << (columns % 64).astype(np.uint64)
        unseen = np.full((len(self.position), self.words), np.iinfo(np.uint64).max, dtype=np.uint64)
        unseen[self.position[nodes], words] ^= bits
        return nodes, words, bits, unseen[: len(self.order)]

    def _step(self, frontier: Array, gather: Gatherer) -> Array:
        if _PUSH_COST * np.count_nonzero(frontier) < 2 * frontier.size:
            rows, words = np.divmod(np.flatnonzero(frontier != 0), self.words)
            nodes, indptr = self.order.take(rows), self.reverse.indptr
            if _PUSH_COST * (indptr.take(nodes + 1) - indptr.take(nodes)).sum() < self.fetch_cost:
                return self._send(nodes, words, frontier[rows, words])
        arrived = np.zeros_like(frontier)
        for tile in self.tiles:
            np.bitwise_or.reduce(gather(frontier, tile), axis=0, out=arrived[tile.rows])
        return arrived

    def _send(self, nodes: Array, words: Array, bits: Array) -> Array:
        entries, degrees = row_entries(self.reverse.indptr, nodes)
        cells = self.position.take(self.reverse.indices.take(entries)) * self.words + words.repeat(degrees)
        arrived = np.zeros((len(self.order), self.words), dtype=np.uint64)
        np.bitwise_or.at(arrived.ravel(), cells, bits.repeat(degrees))
        return arrived


def _bits_in_rows(words: Array) -> Array:
    return np.einsum("ij->i", np.bitwise_count(words).astype(np.uint16))
