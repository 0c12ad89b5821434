"""Louvain and Leiden from a matrix to labels: the way in for every method that builds on them."""

import numpy as np
from scipy.sparse import csr_array

from ...core.threads.batches import count_workers, thread_map
from ...core.types import Array
from ...kernels.components import connected_pieces
from .cycle import improve
from .level import compact
from .objectives import finest_level


def maximize(
    matrix: csr_array,
    directed: bool,
    generator: "np.random.Generator",
    *,
    objective: str = "modularity",
    resolution: float = 1.0,
    sides: Array | None = None,
    initial: Array | None = None,
    n_iterations: int = 2,
    refining: bool = True,
    workers: int | None = None,
) -> Array:
    """Labels from 0 of connected communities that score high on the ``objective``.

    ``"two-mode"`` needs each node's side as the sign of ``sides``. In ``initial``, a negative label is a node
    that starts alone. Each of the ``n_iterations`` is one pass down and up the levels, and costs least where
    few nodes have to move. Without ``refining`` it is Louvain.
    """
    workers = count_workers(workers, matrix.nnz > 200_000)
    if not matrix.nnz:
        return np.arange(matrix.shape[0])
    level = finest_level(matrix, directed, objective, resolution, sides)
    labels = None if initial is None else _completed(initial)
    with thread_map(workers) as each:
        for _ in range(n_iterations):
            labels = improve(level, labels, refining, generator, each)
    assert labels is not None
    return connected_pieces(level.links, labels).astype(np.intp)


def _completed(initial: Array) -> Array:
    """Labels from 0, with a new one for each node that has none."""
    return compact(np.where(initial < 0, initial.max() + (initial < 0).cumsum(), initial))[0]
