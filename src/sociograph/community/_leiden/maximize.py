"""Louvain and Leiden from a matrix to labels: the way in for every method that builds on them."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from ...core.threads.batches import Map, count_workers, thread_map
from ...core.types import Array
from ...kernels.components import connected_pieces
from .counting import Counter, check_count
from .cycle import CAUTION, improve, sketch
from .level import Level, compact
from .limits import Limits
from .moving import move_nodes
from .objectives import finest_level, positive_ties

_INERTIA = 0.25  # enough to stop most moves between partitions that are about as good
_POOR_START = 0.02  # one that gains more modularity than this is not worth keeping to
_SKETCHED_ENTRIES = 30_000  # a smaller graph takes milliseconds, and one misplaced group weighs more in it
_FIRST_SWEEPS = 2  # these look at every link; after more, groups can outgrow a high resolution
_THREADED_ENTRIES = 200_000  # with fewer, threads wait for each other longer than they work


def maximize(
    matrix: csr_array,
    directed: bool,
    generator: "np.random.Generator",
    *,
    objective: str = "modularity",
    resolution: float = 1.0,
    sides: Array | None = None,
    groups: Array | None = None,
    layers: Sequence[csr_array] = (),
    initial: Array | None = None,
    steady: bool = False,
    max_size: int | None = None,
    n_clusters: int | None = None,
    n_iterations: int = 2,
    refining: bool = True,
    workers: int | None = None,
    step: Callable[[], object] = lambda: None,
) -> Array:
    """Labels from 0 of communities, connected by positive entries, that score high on the ``objective``.

    ``"two-mode"`` needs each node's side as the sign of ``sides``. ``groups`` labels parts that no entry
    joins, to be divided as if each were the whole graph. In ``initial``, a negative label is a node that
    starts alone; with ``steady``, a good start changes only where that clearly pays. ``layers``, which
    add up to the matrix, each have a null model of their own.

    Each of the ``n_iterations`` is one pass down and up the levels, and costs least where few nodes have
    to move. The first of several is only a ``sketch``, if the graph is large and has no start. Without
    ``refining`` it is Louvain. ``step`` is called after each level.
    """
    n, threads = matrix.shape[0], _threads(matrix, workers)
    if n_clusters is not None:
        check_count(positive_ties(matrix, directed), n_clusters, max_size)
    if not matrix.nnz or n_clusters == n:
        return np.arange(n)

    def level_at(resolution: float) -> Level:
        level = finest_level(matrix, directed, objective, resolution, sides, groups, layers)
        return (
            level
            if max_size is None or max_size >= n
            else replace(level, limits=Limits(np.ones(n), max_size))
        )

    level = level_at(resolution)
    ties = positive_ties(matrix, directed) if level.signed else level.links
    # One community of all nodes says nothing, and no single move may lead out of it.
    start = None if initial is None else _start(initial, min(max_size or n, n - 1))
    n_parts = 1 if groups is None else groups.max() + 1
    with threads as each:

        def passes(level: Level, labels: Array | None) -> Array:
            for _ in range(n_iterations - 1):
                if labels is None and refining and level.links.nnz > n_parts * _SKETCHED_ENTRIES:
                    labels = sketch(level, generator, each, step)
                else:
                    labels = improve(level, labels, refining, generator, each, step)
            return improve(level, labels, refining, generator, each, step)

        if start is None and (hosts := level.hosts(groups)) is not None:
            labels = passes(level.coarsened(*hosts, each), None).take(hosts[0])
        elif start is None or not steady:
            labels = passes(level, start)
        else:
            labels = passes(replace(level, inertia=_INERTIA), start)
            if level.score(labels) - level.score(start) > _POOR_START * level.weight:
                labels = passes(level, labels)
        labels = connected_pieces(ties, labels)
        if n_clusters is not None:
            counter = Counter(level_at, ties, n_clusters, generator, each)
            if objective == "cpm":  # its resolution is a weight, and may be far from the scale of that number
                labels, resolution = counter.coarser(
                    labels, min(resolution, float(np.abs(matrix.data).max()))
                )
            labels = counter.exactly(labels, resolution)
    return labels.astype(np.intp)


def first_groups(
    matrix: csr_array,
    directed: bool,
    generator: "np.random.Generator",
    groups: Array,
    layers: Sequence[csr_array],
    workers: int | None,
) -> Array:
    """Labels from 0 of the small groups that nodes form first, as a start for any resolution.

    The first sweeps cost the most, and chance weighs so little in them that they hardly depend on it.
    """
    level = finest_level(matrix, directed, "modularity", CAUTION, None, groups, layers)
    with _threads(matrix, workers) as each:
        return compact(move_nodes(level, None, generator, each, _FIRST_SWEEPS))[0]


def _threads(matrix: csr_array, workers: int | None) -> AbstractContextManager[Map]:
    return thread_map(count_workers(workers, matrix.nnz > _THREADED_ENTRIES))


def _start(initial: Array, max_size: int) -> Array:
    """Labels from 0, with one of its own for each node that has none or is in too large a community."""
    alone = (initial < 0) | (np.bincount(initial + 1).take(initial + 1) > max_size)
    return compact(np.where(alone, initial.max() + alone.cumsum(), initial))[0]
