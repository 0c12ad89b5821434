"""For a batch of nodes, the weight of their links to each label, and the label that gains most."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import distinct, ranges, run_starts
from ...core.types import Array
from .level import BATCH_ENTRIES, MOST_BATCHES, Level, batch_count

_SORTED_ENTRIES = 30_000  # in a batch, below which SciPy's overhead is more than it saves
_LEAST_ROUNDS = 4  # so that few neighbours move at the same moment


@dataclass(frozen=True)
class Votes:
    """One entry for each pair of a node (its place in the batch) and a label among its neighbours."""

    voter: Array
    label: Array
    weight: Array

    def best(self, gains: Array, n_voters: int) -> tuple[Array, Array]:
        """Each voter's highest gain, and a label that has it."""
        highest, choice = np.full(n_voters, -np.inf), np.empty(n_voters, dtype=np.intp)
        np.maximum.at(highest, self.voter, gains)
        winners = np.flatnonzero(gains == highest.take(self.voter))[::-1]
        choice[self.voter.take(winners)] = self.label.take(winners)
        return highest, choice


def count_votes(level: Level, nodes: Array, labels: Array, n_labels: int) -> Votes:
    """The votes of nodes that all have links."""
    degrees = level.degrees.take(nodes)
    if degrees.sum() < _SORTED_ENTRIES:
        return _by_sorting(level, nodes, degrees, labels, n_labels)
    # Turning the rows into a column for each label that is heard is a counting sort.
    rows = level.links[nodes]
    heard, column = labels.take(rows.indices), np.empty(n_labels, dtype=rows.indices.dtype)
    present = distinct(heard, column)
    column[present] = np.arange(len(present))
    tally = csr_array((rows.data, column.take(heard), rows.indptr), shape=(len(nodes), len(present))).tocsc()
    tally.sum_duplicates()
    return Votes(tally.indices.astype(np.intp), present.repeat(np.diff(tally.indptr)), tally.data)


def _by_sorting(level: Level, nodes: Array, degrees: Array, labels: Array, n_labels: int) -> Votes:
    """Sorting one packed integer for each link brings a node's links to one label together."""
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
