"""For a batch of nodes, the weight of their links to each label, and the label that gains most."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...core.arrays import ranges, run_starts
from ...core.types import Array
from .level import Level

_BATCH_ENTRIES = 1 << 16  # so that a batch stays in cache
_LEAST_BATCHES = 8  # so that few neighbours move at the same moment


@dataclass(frozen=True)
class Votes:
    """One entry for each pair of a node (its place in the batch) and a label among its neighbours."""

    voter: Array
    label: Array
    weight: Array

    def best(self, gains: Array, n_voters: int) -> tuple[Array, Array]:
        """Each voter's highest gain, and the entry that has it."""
        highest = np.full(n_voters, -np.inf)
        np.maximum.at(highest, self.voter, gains)
        winners = np.flatnonzero(gains == highest.take(self.voter))
        return highest, winners.compress(run_starts(self.voter.take(winners)))


def count_votes(level: Level, nodes: Array, labels: Array, n_labels: int) -> Votes:
    """Sorting one packed integer for each link brings a node's links to one label together."""
    degrees = level.degrees.take(nodes)
    entries = ranges(level.links.indptr.take(nodes), degrees)
    label_bits = n_labels.bit_length()
    keys = (np.arange(len(nodes)) << label_bits).repeat(degrees)
    keys |= labels.take(level.links.indices.take(entries))
    weight: Array
    if level.is_unit:
        if len(nodes).bit_length() + label_bits <= 32:
            keys = keys.astype(np.uint32)
        keys.sort()
        starts = np.flatnonzero(run_starts(keys))
        pairs, weight = keys.take(starts).astype(np.intp, copy=False), np.empty(len(starts))
        np.subtract(starts[1:], starts[:-1], out=weight[:-1])
        weight[-1] = len(keys) - starts[-1]
    else:
        place_bits = len(keys).bit_length()
        keys <<= place_bits
        keys |= np.arange(len(keys))
        keys.sort()
        weights = level.links.data.take(entries).take(keys & ((1 << place_bits) - 1))
        keys >>= place_bits
        first = run_starts(keys)
        pairs, weight = keys.compress(first), np.bincount(first.cumsum(), weights)[1:]
    return Votes(pairs >> label_bits, pairs & ((1 << label_bits) - 1), weight)


def random_batches(level: Level, nodes: Array, generator: "np.random.Generator") -> Iterator[Array]:
    """The nodes in random batches, each in ascending order, which is how their rows lie in memory."""
    n_entries = int(level.degrees.take(nodes).sum())
    crowding = int(np.ceil(_LEAST_BATCHES * np.sqrt(n_entries / level.links.nnz)))
    n_batches = int(np.clip(n_entries // _BATCH_ENTRIES, max(crowding, 2), 2**16 - 1))
    batch = generator.integers(n_batches, size=len(nodes), dtype=np.uint16)
    ordered, start = nodes.take(batch.argsort(kind="stable")), 0
    for stop in np.bincount(batch).cumsum().tolist():
        if stop > start:
            yield ordered[start:stop]
        start = stop
