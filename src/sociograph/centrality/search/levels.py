"""Brandes' algorithm on unweighted graphs, a level at a time, for groups of nearby sources.

A *state* is a node as one group sees it. It has a row of path counts with a column for each source of the
group, and a word with a bit for each source that has not reached it yet. An edge enters a level's matrix
only if some source first reaches its head by it. Nearby sources agree on most of that, so the matrices are
small and each product with the dense rows serves the whole group. Several groups run side by side, so that
the many thin levels of a long graph still give NumPy enough to do.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import row_entries
from ...core.types import Array
from .parts import located

GROUP_SIZES = (8, 16, 32, 64)
_MOST_PATHS = 1e290
_CHUNK_CELLS = 1 << 16


@dataclass(frozen=True)
class _Level:
    nodes: Array
    groups: Array
    counts: Array  # of shortest paths; 0 for a source to which the node is not on this level
    present: Array  # counts > 0
    onward: csr_array  # the edges to the states of the next level
    entries: Array  # where those stand in the graph's matrix


class LevelSearch:
    """``weights`` says how many nodes each node stands for as a target."""

    def __init__(
        self, lengths: csr_array, component: Array, weights: Array, group: int, n_groups: int
    ) -> None:
        self.indptr, self.indices = lengths.indptr.astype(np.intp), lengths.indices.astype(np.intp)
        self.component, self.weights = component, weights
        self.group, self.width = group, group * n_groups

    def credits(self, sources: Array, shares: Array, on_edges: bool) -> Array | None:
        """The credit of each node or entry from sources weighted by ``shares``; None if counts overflow."""
        n_groups = -(-sources.shape[1] // self.group)
        levels = self._count_paths(sources, n_groups)
        if levels is None:
            return None
        padded = np.pad(shares, ((0, 0), (0, n_groups * self.group - shares.shape[1]))).reshape(
            -1, self.group
        )
        credits = np.zeros(len(self.indices) if on_edges else len(self.weights))
        # What a state's node and everything behind it earn, for each path that arrives there.
        per_path = np.zeros((0, self.group))
        while levels:
            level = levels.pop()
            behind = level.onward @ per_path
            if on_edges:
                np.add.at(credits, level.entries, _edge_products(level.onward, level.counts, per_path))
            elif levels:
                np.add.at(credits, level.nodes, np.einsum("ij,ij->i", level.counts, behind))
            per_path = np.maximum(level.counts, 1.0, out=level.counts)
            np.divide(self.weights[level.nodes][:, None], per_path, out=per_path)
            if len(padded) == 1:
                per_path *= padded
            else:
                per_path *= padded.take(self.component[level.nodes] * n_groups + level.groups, axis=0)
            per_path += behind
            per_path *= level.present
        return credits

    def _count_paths(self, sources: Array, n_groups: int) -> list[_Level] | None:
        n, word = len(self.weights), np.dtype(f"u{self.group // 8}")
        nodes, columns = located(sources)
        groups, bits = np.divmod(columns, self.group)
        counts = np.zeros((len(nodes), self.group))
        counts[np.arange(len(nodes)), bits] = 1.0
        unseen = np.full(n * n_groups, np.iinfo(word).max, dtype=word)
        slot = np.empty(n * n_groups, dtype=np.int32)
        states = groups * n + nodes
        levels = []
        while len(states):
            present = counts > 0
            arrived = np.packbits(present).view(word)
            unseen[states] ^= arrived
            entries, degrees = row_entries(self.indptr, nodes)
            heads = self.indices.take(entries)
            if n_groups > 1:
                heads += (groups * n).repeat(degrees)
            useful = np.flatnonzero((unseen.take(heads) & arrived.repeat(degrees)) != 0)
            heads = heads.take(useful)
            states = distinct(heads, slot)
            slot[states] = np.arange(len(states))
            indptr = useful.searchsorted(np.append(0, degrees.cumsum())).astype(np.int32)
            onward = csr_array(
                (np.ones(len(useful)), slot.take(heads), indptr), shape=(len(nodes), len(states))
            )
            levels.append(_Level(nodes, groups, counts, present, onward, entries.take(useful)))
            counts = onward.T @ counts
            counts *= np.unpackbits(unseen.take(states).view(np.uint8)).reshape(counts.shape)
            # Counts grow by at most a degree a level, so the first levels cannot overflow.
            if len(levels) > 24 and counts.max(initial=0.0) > _MOST_PATHS:
                return None
            groups = states // n
            nodes = states - groups * n
        return levels


def distinct(values: Array, slot: Array) -> Array:
    """The distinct values, without sorting. ``slot`` is scratch space with a place for each value."""
    places = np.arange(len(values), dtype=slot.dtype)
    slot[values] = places
    return values.compress(slot.take(values) == places)


def _edge_products(edges: csr_array, at_tails: Array, at_heads: Array) -> Array:
    tails = np.arange(edges.shape[0]).repeat(np.diff(edges.indptr))
    products = np.empty(len(tails))
    step = _CHUNK_CELLS // at_tails.shape[1]
    for start in range(0, len(tails), step):
        chunk = slice(start, start + step)
        left, right = at_tails.take(tails[chunk], axis=0), at_heads.take(edges.indices[chunk], axis=0)
        np.einsum("ij,ij->i", left, right, out=products[chunk])
    return products
