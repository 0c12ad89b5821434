"""Limits on the moves of nodes: a largest size of a community, and a fixed number of them."""

from typing import NamedTuple

import numpy as np

from ...core.arrays import run_starts
from ...core.types import Array


class Limits(NamedTuple):
    """``sizes`` counts the nodes of the graph in each node of a level.

    ``pinned`` marks nodes that never move. With one in each community none can vanish, and none may open.
    """

    sizes: Array
    max_size: int
    pinned: Array | None = None

    def coarsened(self, labels: Array, n_labels: int) -> "Limits":
        """The limits of the level with one node for each label."""
        pinned = None if self.pinned is None else np.bincount(labels, self.pinned, n_labels) > 0
        return Limits(np.bincount(labels, self.sizes, n_labels), self.max_size, pinned)

    def room(self, labels: Array, n_labels: int) -> Array:
        """How many more nodes each label can take."""
        return self.max_size - np.bincount(labels, self.sizes, n_labels)


def admitted(targets: Array, sizes: Array, gains: Array, room: Array) -> Array:
    """A mask of the newcomers that their targets have room for, if those that gain most come first."""
    order = np.lexsort((-gains, targets))
    targets, sizes = targets.take(order), sizes.take(order)
    filled = sizes.cumsum()
    filled -= np.maximum.accumulate(np.where(run_starts(targets), filled - sizes, 0))
    fits = np.empty(len(order), dtype=bool)
    fits[order] = filled <= room.take(targets)
    return fits
