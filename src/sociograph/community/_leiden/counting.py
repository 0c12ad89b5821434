"""An exact number of connected communities.

Too few become enough at a higher resolution. Too many are merged, neighbour with neighbour, where that costs
least. Nodes then move again, among a fixed set of communities.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csgraph, csr_array

from ...core.arrays import entry_rows, keep_entries, with_narrow_indices, without_loops
from ...core.display import counted
from ...core.errors import InputError
from ...core.threads.batches import Map
from ...core.types import Array
from ...kernels.coarsening import contracted
from ...kernels.components import components, connected_pieces
from ...kernels.votes import best_of_rows, tally
from .cycle import improve
from .level import Level, compact, expected, totals_of
from .limits import Limits, admitted

_MERGED_SHARE = 8  # one merge in so many of those still needed is made in a round
_PATIENCE = 25  # rounds of balancing that bring nothing
_BALANCING_ENTRIES = 50_000_000  # bounds the rounds that do


def check_count(ties: csr_array, n_clusters: int, max_size: int | None) -> None:
    """Refuse limits that no connected communities can meet, as far as counting tells."""
    n = ties.shape[0]
    if n_clusters > n:
        raise InputError(f"n_clusters={n_clusters} is more than the graph's {counted(n, 'node')}.")
    sizes = np.bincount(component := components(ties))
    if n_clusters < len(sizes):
        raise InputError(
            f"n_clusters={n_clusters} is fewer than the graph's {len(sizes):,} components, and a community "
            f"is always connected by positive edges. Ask for at least {len(sizes)}, or leave out the small "
            "components: graph.filter_edges(min_weight=0).largest_component()."
        )
    if max_size is None:
        return
    # Leaves that do not fit in with their neighbour can only stay alone.
    leaves = np.bincount(ties.indices[ties.indptr[:-1][np.diff(ties.indptr) == 1]], minlength=n)
    alone = np.bincount(component, np.maximum(leaves + 1 - max_size, 0)) if max_size > 1 else sizes
    if n_clusters < (least := int((alone + np.ceil((sizes - alone) / max_size)).sum())):
        raise InputError(
            f"n_clusters={n_clusters} connected communities of max_size={max_size} cannot hold the graph's "
            f"{n:,} nodes. That takes at least {least}: raise n_clusters or max_size."
        )


@dataclass(frozen=True)
class Counter:
    """``ties`` are the links that hold a community together, and ``level_at`` takes a resolution."""

    level_at: Callable[[float], Level]
    ties: csr_array
    n_clusters: int
    generator: "np.random.Generator"
    each: Map

    def coarser(self, labels: Array, resolution: float) -> tuple[Array, float]:
        """At most a few times too many communities, and the lower resolution that gives them."""
        for _ in range(20):
            if labels.max() < 4 * self.n_clusters or not resolution:
                break
            if (found := self._found(self.level_at(resolution / 2))).max() + 1 < self.n_clusters:
                break
            labels, resolution = found, resolution / 2
        return labels, resolution

    def exactly(self, labels: Array, resolution: float) -> Array:
        """``n_clusters`` communities, from the connected ones that were found at this resolution."""
        if labels.max() + 1 == self.n_clusters:
            return labels
        if labels.max() + 1 < self.n_clusters:
            labels, resolution = self._finer(resolution)
        level = self.level_at(resolution)
        # A small graph can afford more attempts, and has fewer ways to meet a tight size.
        best, n_attempts = None, int(np.clip(20_000 // (self.ties.nnz + 1), 1, 20))
        for attempt in range(max(n_attempts, 3)):
            if attempt:
                labels = self._found(self.level_at(resolution * 2 ** self.generator.uniform(-1, 3)))
            if labels.max() + 1 >= self.n_clusters and (fitted := self._fitted(level, labels)) is not None:
                fitted = self._polished(level, fitted)
                best = fitted if best is None else max(best, fitted, key=level.score)
            if best is not None and attempt + 1 >= min(n_attempts, 5):
                return best
        if best is None:
            assert level.limits is not None
            raise InputError(
                f"Found no n_clusters={self.n_clusters} connected communities within max_size="
                f"{level.limits.max_size}. There may be none, as where many nodes hang on one hub. Raise "
                "n_clusters or max_size, or pass only one of them."
            )
        return best

    def _found(self, level: Level) -> Array:
        return connected_pieces(self.ties, improve(level, None, True, self.generator, self.each))

    def _finer(self, resolution: float) -> tuple[Array, float]:
        """Enough communities, and about the lowest resolution that gives them."""
        low, factor = resolution or 1e-3, 2.0
        while (labels := self._found(self.level_at(high := low * factor))).max() + 1 < self.n_clusters:
            low, factor = high, factor * factor
            if factor > 1e40 or high > 1e200:  # common enemies hold a group together at any resolution
                return np.arange(len(labels)), resolution
        while labels.max() + 1 > self.n_clusters and high > 1.05 * low:
            middle = low * (high / low) ** 0.5
            if (found := self._found(self.level_at(middle))).max() + 1 < self.n_clusters:
                low = middle
            else:
                labels, high = found, middle
        return labels, high

    def _polished(self, level: Level, labels: Array) -> Array:
        """The labels after moves that keep their number, if that makes them better."""
        limits = level.limits or Limits(np.ones(level.n), level.n)
        for _ in range(2):
            order, pinned = labels.argsort(kind="stable"), np.zeros(level.n, dtype=bool)
            pinned[order[best_of_rows(labels[order], level.loyalties(labels, self.each)[order])]] = True
            held = replace(level, limits=limits._replace(pinned=pinned))
            moved = self._fitted(level, improve(held, labels, True, self.generator, self.each))
            labels = labels if moved is None else max(labels, moved, key=level.score)
        return labels

    def _fitted(self, level: Level, labels: Array) -> Array | None:
        """Enough communities made into just as many, connected and within the size; or None."""
        least, idle = np.inf, 0
        for _ in range(100 + _BALANCING_ENTRIES // (self.ties.nnz + 10_000)):
            labels = self._merged(level, connected_pieces(self.ties, labels))
            if level.limits is None or (room := level.limits.room(labels, self.n_clusters)).min() >= 0:
                return labels
            excess = -room[room < 0].sum()
            least, idle = min(least, excess), 0 if excess < least else idle + 1
            if idle > _PATIENCE:
                break
            labels = self._relieved(labels, room)
        return None

    def _merged(self, level: Level, labels: Array) -> Array:
        """Merge neighbours until the number is right. Merges past the largest size come last."""
        if labels.max() + 1 == self.n_clusters:
            return labels
        # The imaginary part tells which are neighbours, even where the weights between them cancel.
        links = without_loops(contracted(level.links + 1j * self.ties.sign(), labels))
        while (n := links.shape[0]) > self.n_clusters:
            mass, sizes = totals_of(level.mass, labels, n), np.bincount(labels)
            room = (level.n if level.limits is None else level.limits.max_size) - sizes
            touching = keep_entries(links, links.data.imag > 0)
            rows, columns = entry_rows(touching), touching.indices
            gains = touching.data.real - expected(mass[rows], mass[columns])
            if not (fits := sizes[rows] <= room[columns]).any():
                gains = -1.0 * (sizes[rows] * level.n + sizes[columns])  # the least to put right afterwards
            else:
                rows, columns, gains = rows[fits], columns[fits], gains[fits]
            best = self.generator.permutation(best_of_rows(rows, gains))
            best = best[
                np.argsort(-gains[best], kind="stable")[: (n - self.n_clusters) // _MERGED_SHARE or 1]
            ]
            best = best[_apart(rows[best], columns[best], n, self.generator)]
            if fits.any():
                best = best[admitted(columns[best], sizes[rows[best]], gains[best], room)]
            merged = np.arange(n)
            merged[rows[best]] = columns[best]
            merged = compact(merged)[0]
            labels, links = merged[labels], without_loops(contracted(links, merged))
        return labels

    def _relieved(self, labels: Array, room: Array) -> Array:
        """Each community that is too large hands border nodes to neighbours that are nearer to free room."""
        neighbors = contracted(self.ties, labels)
        neighbors.data = self.generator.uniform(1, 4, neighbors.nnz)  # so that a blocked way is not the only
        neighbors = with_narrow_indices(neighbors)
        distance = csgraph.dijkstra(neighbors, indices=np.flatnonzero(room > 0), min_only=True)
        crowded = np.flatnonzero(room[labels] < 0)
        heard = self.ties[crowded]
        votes = tally(entry_rows(heard), labels[heard.indices], heard.data, len(crowded), len(room))
        current = labels[crowded[votes.voter]]
        share = votes.weight / heard.sum(axis=1)[votes.voter] * self.generator.uniform(0.3, 1, len(current))
        ease, targets = votes.best(
            np.where(distance[votes.label] < distance[current], share, -1.0), len(crowded)
        )
        nodes, targets, ease = crowded[ease > 0], targets[ease > 0], ease[ease > 0]
        leaving = admitted(labels[nodes], np.ones(len(nodes)), ease, -room)
        labels = labels.copy()
        labels[nodes[leaving]] = targets[leaving]
        return labels


def _apart(movers: Array, targets: Array, n: int, generator: "np.random.Generator") -> Array:
    """A mask of some of the moves, at least one, such that no target moves."""
    turn = generator.permutation(len(movers))
    moves, is_joined = np.full((2, n), len(movers))
    moves[movers] = turn
    np.minimum.at(is_joined, targets, turn)
    return (turn < moves[targets]) & (turn < is_joined[movers])
