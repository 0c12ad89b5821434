"""The order in which nodes are visited: random rounds, each split into batches for the threads."""

from itertools import pairwise

import numpy as np

from ...core.types import Array
from .level import BATCH_ENTRIES, MOST_BATCHES, Level, batch_count

_LEAST_ROUNDS = 4  # so that few neighbours move at the same moment


def random_rounds(level: Level, nodes: Array, generator: "np.random.Generator") -> list[list[Array]]:
    """The nodes in random rounds, and each of those in batches, which decide at the same moment.

    A batch is in ascending order, which is how its rows lie in memory.
    """
    n_entries = int(level.degrees.take(nodes).sum())
    n_rounds = max(int(np.ceil(_LEAST_ROUNDS * np.sqrt(n_entries / level.links.nnz))), 2)
    n_rounds = min(max(n_rounds, n_entries // (MOST_BATCHES * BATCH_ENTRIES)), 2**16)
    turn = generator.integers(n_rounds, size=len(nodes), dtype=np.uint16)
    ordered, bounds = nodes.take(turn.argsort(kind="stable")), np.bincount(turn).cumsum().tolist()
    rounds = [ordered[start:stop] for start, stop in pairwise([0, *bounds]) if stop > start]
    return [_equal_batches(level, members, batch_count(n_entries // n_rounds)) for members in rounds]


def _equal_batches(level: Level, nodes: Array, n_batches: int) -> list[Array]:
    if n_batches == 1:
        return [nodes]
    work = level.degrees.take(nodes).cumsum()
    batches = np.split(nodes, work.searchsorted(np.arange(1, n_batches) * work[-1] // n_batches))
    return [batch for batch in batches if len(batch)]
