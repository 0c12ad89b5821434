"""Bringing an earlier tree of communities up to date, with as few changes as keep it good.

From the top down, a community that has the same members with the same edges keeps its parts. In any other,
the members whose edges did not change are merged into one node for each part, and Leiden places the others
among these. The community is also divided from scratch, and takes that result only if it is clearly better.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array

from ..core.arrays import entry_rows, with_values
from ..core.results.partition import Partition
from ..core.types import Array
from ..kernels.coarsening import contracted
from ..kernels.components import connected_pieces
from .tree_division import Groups, divided, sizes_of, without_singles

_CLEARLY_BETTER = 0.02  # in modularity; a smaller gain does not repay changing the user's communities
_LUCK = 0.5  # two runs from scratch on n nodes seldom differ by more than this over the root of n
_ROUNDING = 1e-13  # relative; sums in another order differ by less


def edge_marks(matrix: csr_array, places: Array) -> Array:
    """A number for each node that changes when one of its edges does. ``places`` identifies the nodes."""
    draws = 1 + np.random.default_rng(0).random((places.max(initial=0) + 1, 2))[places]
    logs = with_values(matrix, np.log(matrix.data) + 1000)  # positive and in range, whatever the weights
    return logs @ draws[:, 0] + draws[:, 1] @ logs


@dataclass(frozen=True)
class Update:
    """An earlier tree's labels for today's nodes, with -1 for a new one, and whose edges changed."""

    levels: list[Array]
    changed: Array
    directed: bool
    resolution: float
    run: Callable[..., Array]

    def divided(self, matrix: csr_array, labels: Array, chosen: Array, depth: int) -> Array:
        """The labels of a level, from those of the level before. Only the ``chosen`` nodes' change."""
        last = len(self.levels) - 1
        parts = self.levels[min(depth, last)]
        parents = self.levels[min(depth - 1, last)] if depth else np.zeros_like(parts)
        origins, kept = _both(labels, parents), restricted(parts, labels)
        largest = np.zeros(labels.max() + 1, dtype=np.intp)
        np.maximum.at(largest, labels, sizes_of(origins))
        free = self.changed | (sizes_of(origins) < largest[labels])  # newcomers to the community too
        is_other = free | (sizes_of(parents + 1) != sizes_of(labels))
        if depth:
            is_other |= sizes_of(kept + 1) == sizes_of(labels)  # it was a leaf
        touched = chosen & (np.bincount(labels, is_other)[labels] > 0)
        labels = _both(labels, np.where(chosen & ~touched, parts, -1))
        return divided(
            matrix,
            labels,
            touched,
            lambda groups: self._revised(groups, kept[groups.members], free[groups.members]),
        )

    def _revised(self, groups: Groups, kept: Array, free: Array) -> Array:
        # With its loops doubled, an undirected graph has the same modularity as a directed one.
        arcs = groups.matrix if self.directed else groups.matrix + diags_array(groups.matrix.diagonal())
        blocks = connected_pieces(groups.ties, np.where(free, kept.max() + free.cumsum(), kept))
        first = np.unique(blocks, return_index=True)[1]
        careful = self.run(
            contracted(arcs, blocks).sorted_indices(),
            directed=True,
            groups=groups.labels[first],
            initial=kept[first],
            steady=True,
        )[blocks]
        # Parts that no change concerns stay apart, even where merging them would gain a little.
        concerned = np.bincount(careful, free | (sizes_of(blocks) < sizes_of(kept + 1)))[careful] > 0
        careful = np.where(concerned, careful, careful.max() + 1 + blocks)
        fresh = self.run(groups.matrix, groups=groups.labels)
        careful, fresh = (without_singles(groups.ties, parts) for parts in (careful, fresh))
        before, after = (self._modularities(arcs, groups.labels, parts) for parts in (careful, fresh))
        sizes = sizes_of(groups.labels)
        is_better = (after - before)[groups.labels] > _CLEARLY_BETTER + _LUCK / np.sqrt(sizes)
        return np.where(is_better | (sizes_of(careful) == sizes), careful.max() + 1 + fresh, careful)

    def _modularities(self, arcs: csr_array, groups: Array, parts: Array) -> Array:
        """The modularity of each group's parts, as if the group were the whole graph."""
        leaving = arcs.sum(axis=1)
        totals = np.bincount(groups, leaving).clip(min=np.finfo(float).tiny)
        inside = with_values(arcs, arcs.data * (parts[entry_rows(arcs)] == parts[arcs.indices])).sum(axis=1)
        expected = leaving * (np.bincount(parts, arcs.sum(axis=0))[parts] / totals[groups])
        return np.bincount(groups, inside - self.resolution * expected) / totals


def earlier_state(
    matrix: csr_array, rows: Array, levels: Sequence[Partition], marks: Array | None
) -> tuple[list[Array], Array]:
    """The ``levels`` and ``changed`` of an ``Update``. ``rows`` has each node's earlier position, or -1."""
    changed = rows < 0
    if marks is not None:
        now = edge_marks(matrix, np.where(changed, len(marks), rows))
        changed = changed | ~np.isclose(now, marks[rows], rtol=_ROUNDING, atol=0)
    return [np.where(rows < 0, -1, level.labels[rows]) for level in levels], changed


def restricted(earlier: Array, groups: Array) -> Array:
    """Earlier labels, split so that none is in two groups. -1 stays."""
    return np.where(earlier < 0, -1, _both(groups, earlier))


def _both(labels: Array, others: Array) -> Array:
    """Labels from 0 that are equal where both given ones are. ``others`` may be -1."""
    return np.unique(labels.astype(np.int64) * (others.max() + 2) + others, return_inverse=True)[1]
