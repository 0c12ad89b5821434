"""The order in which a graph falls apart when edges of highest betweenness are removed.

A split is reported as the nodes that leave their cluster, which are never more than those that stay.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csgraph, csr_array

from ...core.arrays import entry_rows, from_sorted_entries
from ...core.types import Array
from ...kernels.components import directed_components
from ...kernels.paths.brandes.credits import edge_credits
from .dense_betweenness import dense_edge_credits

DENSE_NODES = 400  # beyond, the n^3 of a level seldom beats a sparse search
_MOST_DENSE_LEVELS = 100  # each level keeps a matrix, and depths must fit a byte
_TIE_BITS = 32  # scores that agree in this many binary digits tie


@dataclass(frozen=True)
class Piece:
    """Some nodes, and their edges in the graph's order. ``source < target`` are positions in ``nodes``."""

    nodes: Array
    edges: Array
    source: Array
    target: Array
    too_deep: bool = False  # for the dense kernel

    def without(self, position: int) -> Piece:
        """The piece less one edge."""
        keep = self.edges != self.edges[position]
        return Piece(self.nodes, self.edges[keep], self.source[keep], self.target[keep], self.too_deep)

    def upper(self, values: Array) -> csr_array:
        """A value for each edge as the upper triangle of a matrix."""
        return from_sorted_entries(self.source, self.target, values, (len(self.nodes),) * 2)

    def components(self) -> list[Piece]:
        """The connected pieces."""
        labels = directed_components(self.upper(np.ones(len(self.edges))), "weak")
        count = labels.max(initial=-1) + 1
        node_groups, edge_groups = (positions_by_label(each, count) for each in (labels, labels[self.source]))
        local = np.empty(len(labels), dtype=np.intp)
        for group in node_groups:
            local[group] = np.arange(len(group))
        return [
            Piece(self.nodes[nodes], self.edges[edges], local[self.source[edges]], local[self.target[edges]])
            for nodes, edges in zip(node_groups, edge_groups, strict=True)
        ]

    def has_short_path(self, start: int, end: int) -> bool:
        """A quick test that spares most searches for components."""
        reached = np.zeros(len(self.nodes), dtype=bool)
        reached[start] = True
        for _ in range(3):
            reached[self.target[reached[self.source]]] = True
            reached[self.source[reached[self.target]]] = True
            if reached[end]:
                return True
        return False


@dataclass(frozen=True)
class Scorer:
    """Betweenness by hops over strength. ``strengths`` has one value for each edge of the graph."""

    strengths: Array
    n_samples: int | None
    generator: np.random.Generator
    workers: int | None

    def __call__(self, piece: Piece) -> tuple[Piece, Array]:
        """The piece, with what was learnt about its depth, and numbers that rank its edges by score."""
        n = len(piece.nodes)
        sampled = self.n_samples is not None and self.n_samples < n
        credits = np.ones(1) if n == 2 else None
        if credits is None and n <= DENSE_NODES and not (sampled or piece.too_deep):
            credits = dense_edge_credits(n, piece.source, piece.target, _dense_levels(n, len(piece.edges)))
        if credits is None:
            piece = replace(piece, too_deep=True)
            credits = self._sparse_credits(piece, self.n_samples if sampled else None)
        return piece, _ranks(credits, self.strengths[piece.edges])

    def _sparse_credits(self, piece: Piece, n_samples: int | None) -> Array:
        upper = piece.upper(np.ones(len(piece.edges)))
        matrix = upper + upper.T
        credits = edge_credits(matrix, False, n_samples, self.generator, self.workers)
        return credits[entry_rows(matrix) < matrix.indices]


def recomputed_splits(pieces: list[Piece], score: Scorer, report: Callable[[int], object]) -> Iterator[Array]:
    """Remove the top edge, score its component again, and so on. ``report`` hears of each removal."""
    waiting: list[tuple[float, int, int, Piece]] = []
    changed = pieces
    for removed in range(1, len(score.strengths) + 1):
        for piece in changed:
            if len(piece.edges):
                piece, scores = score(piece)
                top = int(scores.argmax())
                heapq.heappush(waiting, (-scores.item(top), piece.edges.item(top), top, piece))
        *_, top, piece = heapq.heappop(waiting)
        rest = piece.without(top)
        changed = [rest] if rest.has_short_path(piece.source[top], piece.target[top]) else rest.components()
        report(removed)
        if len(changed) == 1:
            changed = [rest]
        else:
            yield min((part.nodes for part in changed), key=len)


def ranked_splits(
    whole: Piece, pieces: list[Piece], score: Scorer, report: Callable[[int], object]
) -> Iterator[Array]:
    """Score every edge once, and remove them in that order."""
    scores = np.zeros(len(whole.edges))
    scored = 0
    for piece in pieces:
        if len(piece.edges):
            scores[piece.edges] = score(piece)[1]
            report(scored := scored + len(piece.edges))
    # Run backwards, the removals are Kruskal's algorithm: only the edges of its forest split anything.
    put_back = np.argsort(-scores, kind="stable")[::-1]
    forest = csgraph.minimum_spanning_tree(whole.upper(put_back.argsort() + 1.0))
    joins = put_back[np.sort(forest.data).astype(np.intp) - 1]
    cluster_of = [[node] for node in range(len(whole.nodes))]
    splits = []
    for source, target in zip(whole.source[joins].tolist(), whole.target[joins].tolist(), strict=True):
        smaller, larger = sorted([cluster_of[source], cluster_of[target]], key=len)
        larger.extend(smaller)
        for node in smaller:
            cluster_of[node] = larger
        splits.append(smaller)
    yield from map(np.array, reversed(splits))


def positions_by_label(labels: Array, count: int) -> list[Array]:
    """Where each label from 0 to ``count - 1`` occurs, rising."""
    return np.split(labels.argsort(kind="stable"), np.bincount(labels, minlength=count).cumsum())[:-1]


def _dense_levels(n_nodes: int, n_edges: int) -> int:
    """About the depth at which the dense kernel, at n^3 a level, gets slower than a sparse search."""
    # In dense multiplications, the search costs a fixed amount and more for each node and edge.
    return min(int((4e7 + 400 * n_nodes * n_edges) / n_nodes**3) + 2, _MOST_DENSE_LEVELS)


def _ranks(credits: Array, strengths: Array) -> Array:
    """Numbers in the order of ``credits / strengths``, which itself may be past the range of floats.

    The last digits, which depend on the order of summing, play no part.
    """
    digits, scales = np.frexp(strengths)
    fractions, exponents = np.frexp(credits / digits)
    # Halves and quarters are common scores, so the step from one value to the next is put elsewhere.
    fractions = np.floor(fractions * 2.0**_TIE_BITS + np.pi / 7) / 2.0**_TIE_BITS
    return np.where(credits > 0, exponents - scales + 2 * fractions, -np.inf)
