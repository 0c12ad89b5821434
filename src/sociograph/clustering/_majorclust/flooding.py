"""Keeping one cluster from swallowing a graph that has groups, as happens where overlaps are dense."""

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, one_hot
from ...core.threads.meter import portion
from ...core.types import Array
from .fuzzy_voting import shared_memberships, voted_once
from .voting import cautious_labels

_FLOOD = 0.8  # of the graph's weight in one cluster, which leaves too little for the others to be groups


def unflooded_memberships(
    matrix: csr_array, labels: Array, tolerance: float, generator: "np.random.Generator"
) -> csr_array:
    """``shared_memberships``, or after a flood one vote on the last clusters that beat a random graph."""
    with portion(0.9):
        shares = shared_memberships(matrix, labels, tolerance)
    if not _is_flooded(matrix, shares):
        return shares
    if _is_flooded(matrix, one_hot(labels, labels.max() + 1)) or labels.max() + 1 == len(labels):
        labels = cautious_labels(matrix, generator)
    return voted_once(matrix, labels, tolerance) if _beats_chance(matrix, labels) else shares


def _is_flooded(matrix: csr_array, shares: csr_array) -> bool:
    volumes = matrix.sum(axis=1) @ shares
    return bool(volumes.max(initial=0) > _FLOOD * volumes.sum())


def _beats_chance(matrix: csr_array, labels: Array) -> bool:
    """Whether the edges inside clusters save more nats than it takes to name each node's cluster."""
    from scipy.special import entr, rel_entr

    rows, weights = entry_rows(matrix), matrix.data / matrix.data.sum()
    inside = min(weights @ (labels[rows] == labels[matrix.indices]), 1.0)
    expected = min((np.bincount(labels[rows], weights) ** 2).sum(), 1.0)
    n_edges = 1 / (2 * weights @ weights)  # of equal weight, with the same variance
    sizes = np.bincount(labels[np.diff(matrix.indptr) > 0])
    saving = n_edges * (rel_entr(inside, expected) + rel_entr(1 - inside, 1 - expected))
    return bool(inside > expected and saving > sizes.sum() * entr(sizes / sizes.sum()).sum())
