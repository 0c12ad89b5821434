"""One pass down through ever coarser levels, and back up."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...core.threads.batches import Map
from ...core.types import Array
from .level import Level, compact
from .moving import move_nodes
from .refining import refine

_MAX_LEVELS = 100  # a guard: each level is a few times smaller than the last
CAUTION = 2.0  # times the resolution; it keeps hubs from gathering strangers, and more would cost sweeps


def sketch(
    level: Level, generator: "np.random.Generator", each: Map, step: Callable[[], object] = lambda: None
) -> Array:
    """A start for ``improve``: its communities of the small groups that nodes form first.

    That spares the dearest refinement, which finds little to mend in groups so small.
    """
    cautious = replace(level, mass=level.mass * np.sqrt(CAUTION))
    groups, n_groups = compact(move_nodes(cautious, None, generator, each))
    step()
    return improve(level.coarsened(groups, n_groups, each), None, True, generator, each, step).take(groups)


def improve(
    level: Level,
    labels: Array | None,
    refining: bool,
    generator: "np.random.Generator",
    each: Map,
    step: Callable[[], object] = lambda: None,
) -> Array:
    """Labels from 0 of higher modularity. With ``refining``, levels coarsen by Leiden's pieces.

    On the way back up nodes move again on each level, as the coarse ones could only move whole groups
    (Rotta and Noack, 2011).
    """
    finer: list[tuple[Level, Array, Array]] = []
    for _ in range(_MAX_LEVELS):
        labels, n_labels = compact(move_nodes(level, labels, generator, each))
        step()
        if n_labels == level.n:
            break
        pieces, n_pieces = compact(refine(level, labels, generator, each)) if refining else (labels, n_labels)
        if n_pieces in (level.n, n_labels):
            pieces, n_pieces = labels, n_labels
        finer.append((level, pieces, labels))
        level = level.coarsened(pieces, n_pieces, each)
        community = np.empty(n_pieces, dtype=np.intp)
        community[pieces] = labels
        labels = community if n_pieces > n_labels else None
    labels = np.arange(level.n) if labels is None else labels
    for level, pieces, before in reversed(finer):
        labels = labels.take(pieces)
        if not np.array_equal(labels, before):
            labels = compact(move_nodes(level, labels, generator, each))[0]
    return labels
