"""Counting votes: the weight of each node's links to each label, and the label that wins.

Leiden, Louvain and the MajorClust methods all move a batch of nodes at a time by such a count.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..core.arrays import distinct, ranges, run_starts
from ..core.types import Array

_SORTED_ENTRIES = 30_000  # in a batch, below which SciPy's overhead is more than it saves
_DENSE_CELLS = 4  # for each vote, up to which a full table of voters and labels is the fastest count


class Votes(NamedTuple):
    """One entry for each pair of a voter (its place in the batch) and a label that it hears of."""

    voter: Array
    label: Array
    weight: Array

    def best(self, gains: Array, n_voters: int) -> tuple[Array, Array]:
        """Each voter's highest gain, and the first label that has it."""
        highest, choice = row_maxima(self.voter, gains, n_voters), np.empty(n_voters, dtype=np.intp)
        winners = np.flatnonzero(gains == highest.take(self.voter))[::-1]
        choice[self.voter.take(winners)] = self.label.take(winners)
        return highest, choice


def tally(voters: Array, labels: Array, weights: Array | None, n_voters: int, n_labels: int) -> Votes:
    """Add up single votes, in order of voter and then label. Without ``weights`` each counts 1.

    Sorting one packed integer for each vote brings a voter's votes for one label together.
    """
    label_bits, place_bits = int(n_labels).bit_length(), len(voters).bit_length()
    key_bits = n_voters.bit_length() + label_bits
    keys: Array = voters.astype(np.uint32 if weights is None and key_bits <= 32 else np.int64)
    keys <<= label_bits
    np.bitwise_or(keys, labels, out=keys, dtype=keys.dtype, casting="unsafe")
    totals: Array
    if weights is None:
        keys.sort()
        starts = np.flatnonzero(run_starts(keys))
        pairs, totals = keys.take(starts).astype(np.intp, copy=False), np.empty(len(starts))
        np.subtract(starts[1:], starts[:-1], out=totals[:-1])
        totals[-1:] = len(keys) - starts[-1:]
    else:
        if key_bits + place_bits < 64:  # carrying each vote's place in its key is faster than argsort
            keys <<= place_bits
            keys |= np.arange(len(keys))
            keys.sort()
            order = keys & ((1 << place_bits) - 1)
            keys >>= place_bits
        else:
            order = keys.argsort(kind="stable")
            keys = keys.take(order)
        first = run_starts(keys)
        pairs, totals = keys.compress(first), np.bincount(first.cumsum(), weights.take(order))[1:]
    return Votes(pairs >> label_bits, pairs & ((1 << label_bits) - 1), totals)


def _tally_in_table(
    voters: Array, labels: Array, weights: Array | None, n_voters: int, n_labels: int
) -> Votes:
    """As ``tally``, with a cell for each voter and label. Votes that cancel are left out."""
    table = np.bincount(voters * n_labels + labels, weights, n_voters * n_labels)
    cells = np.flatnonzero(table != 0)
    voter = cells // n_labels
    return Votes(voter, cells - voter * n_labels, table.take(cells).astype(np.float64, copy=False))


def neighbor_votes(
    links: csr_array, nodes: Array, degrees: Array, labels: Array, n_labels: int, weighted: bool
) -> Votes:
    """The weight of the links of ``nodes``, which have these ``degrees``, to each label, in no set order.

    ``weighted=False`` promises that all weights are 1.
    """
    n_votes = degrees.sum()
    is_dense = len(nodes) * n_labels <= _DENSE_CELLS * n_votes
    if is_dense or not weighted or n_votes < _SORTED_ENTRIES:
        entries = ranges(links.indptr.take(nodes), degrees)
        voters, heard = np.arange(len(nodes)).repeat(degrees), labels.take(links.indices.take(entries))
        weights = links.data.take(entries) if weighted else None
        return (_tally_in_table if is_dense else tally)(voters, heard, weights, len(nodes), n_labels)
    # Turning the rows into a column for each label that is heard is a counting sort.
    rows = links[nodes]
    heard, column = labels.take(rows.indices), np.empty(n_labels, dtype=rows.indices.dtype)
    present = distinct(heard, column)
    column[present] = np.arange(len(present))
    table = csr_array((rows.data, column.take(heard), rows.indptr), shape=(len(nodes), len(present))).tocsc()
    table.sum_duplicates()
    return Votes(table.indices.astype(np.intp), present.repeat(np.diff(table.indptr)), table.data)


def row_maxima(rows: Array, values: Array, n_rows: int) -> Array:
    """The greatest value of each row, or minus infinity if it has none."""
    greatest = np.full(n_rows, -np.inf)
    np.maximum.at(greatest, rows, values)
    return greatest


def best_of_rows(rows: Array, values: Array) -> Array:
    """The position of the first greatest value in each row. Each row's values stand together."""
    best = np.flatnonzero(values == row_maxima(rows, values, rows.max(initial=-1) + 1).take(rows))
    return best[run_starts(rows.take(best))]
