"""Brandes' algorithm on unweighted graphs, a level at a time, for groups of nearby sources.

A node on a level has a row of path counts with a column for each source of the group, and a word with a bit
for each source that has not reached it yet. An edge enters a level's matrix only if some source first
reaches its head by it. Nearby sources agree on most of that, so the matrices are small and each product with
the dense rows serves the whole group. Several groups run side by side, each on its own copy of the graph, so
that the many thin levels of a long graph still give NumPy enough to do.

A *cell* of the rows is live if its node is on this level for its source. Only live cells are kept or read.
The others need no clearing: forward they count walks that are too long, backward they flow to nodes that are
too far, and neither can end in a live cell.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import distinct, entry_rows, index_type
from ....core.threads.stopping import checkpoint
from ....core.types import Array
from ..sources import located

GROUP_SIZES = (8, 16, 32, 64)  # the bits in each of NumPy's unsigned integers
MOST_PATHS = 1e290  # leaves room in a float for one more level, and for a credit divided by it
_EXACT_SINGLE = 2.0**24  # single precision counts exactly below this, and twice as fast
_CHUNK_CELLS = 1 << 16  # gathered at once, to stay in the cache


@dataclass(frozen=True)
class _Level:
    nodes: Array
    cells: Array  # the live ones, in the flattened rows
    n_live: Array  # in each row
    counts: Array  # of shortest paths, for each live cell
    onward: csr_array  # the edges to the nodes of the next level
    entries: Array | None  # where those stand in the graph's matrix


class _Copies:
    """Several copies of a graph, as one. With ``on_edges`` it says which entry each edge is a copy of."""

    def __init__(self, lengths: csr_array, n_copies: int, on_edges: bool) -> None:
        n, degrees, self.on_edges = lengths.shape[0], np.diff(lengths.indptr), on_edges
        heads, indptr = lengths.indices, lengths.indptr
        values = np.arange(lengths.nnz, dtype=indptr.dtype) if on_edges else np.ones(lengths.nnz, dtype=bool)
        # Short rows of one length are fetched several times faster. Loops, which lead nowhere, fill them up.
        # That stops paying where it triples the entries, or rows are longer than a dozen.
        self.degree = int(degrees.max()) if degrees.max() <= min(3 * degrees.mean(), 12) else 0
        if self.degree:
            filled = (np.arange(self.degree) < degrees[:, None]).ravel()
            heads, padded = np.arange(n).repeat(self.degree), np.zeros(len(filled), dtype=values.dtype)
            heads[filled], padded[filled] = lengths.indices, values
            values, indptr = padded, np.arange(n + 1) * self.degree
        if n_copies > 1:
            copies = np.arange(n_copies)[:, None]
            values = np.tile(values, n_copies)
            heads, indptr = (heads + copies * n).ravel(), np.append([0], indptr[1:] + copies * len(heads))
        self.matrix = csr_array((values, heads, indptr), shape=(n * n_copies,) * 2)

    def useful_edges(self, nodes: Array, arrived: Array, unseen: Array) -> tuple[Array, Array, Array | None]:
        """The heads, row bounds and entries of the edges that take a source to a new node."""
        if self.degree:
            heads = self.matrix.indices.reshape(-1, self.degree).take(nodes, axis=0).ravel()
            useful = np.flatnonzero((unseen.take(heads) & arrived.repeat(self.degree)) != 0)
            indptr = np.append([0], np.bincount(useful // self.degree, minlength=len(nodes)).cumsum())
            values = self.matrix.data.reshape(-1, self.degree).take(nodes, axis=0) if self.on_edges else None
        else:
            rows = self.matrix[nodes]
            heads, values = rows.indices, rows.data if self.on_edges else None
            useful = np.flatnonzero((unseen.take(heads) & arrived.repeat(np.diff(rows.indptr))) != 0)
            indptr = useful.searchsorted(rows.indptr)
        entries = None if values is None else values.take(useful)
        return heads.take(useful), indptr.astype(index_type(len(useful))), entries


class LevelSearch:
    """``weights`` says how many nodes each node stands for as a target."""

    def __init__(
        self, lengths: csr_array, component: Array, weights: Array, group: int, n_groups: int, on_edges: bool
    ) -> None:
        self.n, self.n_entries, self.on_edges = len(weights), lengths.nnz, on_edges
        self.group, self.width = group, group * n_groups
        self.copies = _Copies(lengths, n_groups, on_edges)
        copies = np.arange(n_groups)[:, None]
        self.weights = np.tile(weights, n_groups)
        self.first_source = (component * self.width + copies * group).ravel()  # in the table of sources

    def credits(self, sources: Array, shares: Array) -> Array | None:
        """The credit of each node or entry from sources weighted by ``shares``; None if counts overflow."""
        levels = self._count_paths(sources)
        if levels is None:
            return None
        shares = np.pad(shares, ((0, 0), (0, self.width - shares.shape[1])))
        alike = (shares[:, : sources.shape[1]][sources >= 0] == 1).all() and (self.weights == 1).all()
        credits = np.zeros(self.n_entries if self.on_edges else len(self.weights))
        # What a cell's node and everything behind it earn, for each path that arrives there.
        per_path = np.zeros((0, self.group))
        while levels:
            checkpoint()
            level = levels.pop()
            if level.entries is not None:
                products = _edge_products(level.onward, self._rows(level, level.counts), per_path)
                np.add.at(credits, level.entries, products)
            per_path = level.onward @ per_path
            cells = level.cells.astype(np.intp)
            behind = per_path.take(cells)
            if levels and not self.on_edges:
                starts = level.n_live.cumsum(dtype=np.intp) - level.n_live
                credits[level.nodes] += np.add.reduceat(level.counts * behind, starts)
            earned: Array | float = 1.0
            if not alike:
                nodes = level.nodes.take(cells >> (self.group.bit_length() - 1))
                earned = shares.take(self.first_source.take(nodes) + (cells & (self.group - 1)))
                earned *= self.weights.take(nodes)
            behind += np.divide(earned, level.counts, dtype=np.float64)
            if self.on_edges:
                per_path[:] = 0.0  # or a dead cell might overflow, and meet a count of 0
            per_path.ravel()[cells] = behind
        return credits if self.on_edges else credits.reshape(-1, self.n).sum(axis=0)

    def _count_paths(self, sources: Array) -> list[_Level] | None:
        word = np.dtype(f"u{self.group // 8}")
        nodes, columns = located(sources)
        nodes = nodes + columns // self.group * self.n
        walks = np.zeros((len(nodes), self.group), dtype=np.float32)
        walks[np.arange(len(nodes)), columns % self.group] = 1.0
        unseen = np.full(len(self.weights), np.iinfo(word).max, dtype=word)
        slot = np.empty(len(self.weights), dtype=index_type(len(self.weights)))
        levels: list[_Level] = []
        while len(nodes):
            checkpoint()
            arrived = np.packbits(walks > 0).view(word) & unseen.take(nodes)
            cells = np.flatnonzero(np.unpackbits(arrived.view(np.uint8)).view(bool))
            counts = walks.take(cells)
            most = counts.max()
            if walks.dtype == np.float32 and most >= _EXACT_SINGLE:
                walks = levels[-1].onward.T @ self._rows(levels[-1], levels[-1].counts)
                continue
            if float(most) > MOST_PATHS:
                return None
            unseen[nodes] ^= arrived
            heads, indptr, entries = self.copies.useful_edges(nodes, arrived, unseen)
            reached = distinct(heads, slot)
            slot[reached] = np.arange(len(reached))
            ones = np.ones(len(heads), dtype=bool)
            onward = csr_array((ones, slot.take(heads), indptr), shape=(len(nodes), len(reached)))
            cells = cells.astype(index_type(walks.size))
            levels.append(_Level(nodes, cells, np.bitwise_count(arrived), counts, onward, entries))
            nodes, walks = reached, onward.T @ walks
        return levels

    def _rows(self, level: _Level, values: Array) -> Array:
        """Dense rows with values in the live cells and 0 in the others."""
        rows = np.zeros((len(level.nodes), self.group))
        rows.ravel()[level.cells] = values
        return rows


def _edge_products(edges: csr_array, at_tails: Array, at_heads: Array) -> Array:
    tails = entry_rows(edges)
    products = np.empty(len(tails))
    step = _CHUNK_CELLS // at_tails.shape[1]
    for start in range(0, len(tails), step):
        checkpoint()
        chunk = slice(start, start + step)
        left, right = at_tails.take(tails[chunk], axis=0), at_heads.take(edges.indices[chunk], axis=0)
        np.einsum("ij,ij->i", left, right, out=products[chunk])
    return products
