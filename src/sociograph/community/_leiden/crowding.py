"""Nodes that join one community at the same moment, each as if it were the only one.

All the leaves of a hub would do so, however few of them it pays to join.
"""

import numpy as np

from ...core.arrays import row_entries, run_starts
from ...core.types import Array
from .level import Level, expected


def crowded_out(level: Level, nodes: Array, targets: Array, worth: Array, inflow: Array) -> Array:
    """The positions of the movers that would rather be alone once the keener ones have joined their target.

    ``worth`` is what each gains there over being alone. ``inflow`` is scratch space: a zero for each label.
    """
    mass = level.mass.take(nodes, axis=0)
    np.add.at(inflow, targets, mass)
    loss = expected(mass, inflow.take(targets, axis=0) - mass)
    inflow[targets] = 0
    worth = worth.clip(min=0)
    if not len(doubtful := np.flatnonzero(loss > worth)):
        return doubtful
    worth[doubtful] += _among_newcomers(level, nodes, targets, doubtful)
    if not (loss > worth).any():
        return doubtful[:0]
    order = np.lexsort((-worth, targets))
    mass, is_first = mass.take(order, axis=0), run_starts(targets.take(order))
    ahead = mass.cumsum(axis=0) - mass
    ahead -= ahead[is_first].take(is_first.cumsum() - 1, axis=0)
    return order[~is_first & (expected(mass, ahead) > worth.take(order))]


def _among_newcomers(level: Level, nodes: Array, targets: Array, some: Array) -> Array:
    """For some of the movers, the weight of their links to others with the same target."""
    heading = np.zeros(level.n, dtype=targets.dtype)
    heading[nodes] = targets + 1
    entries, counts = row_entries(level.links.indptr, nodes.take(some))
    is_fellow = heading.take(level.links.indices.take(entries)) == targets.take(some).repeat(counts) + 1
    weights = level.links.data.take(entries) * is_fellow
    return np.bincount(np.arange(len(some)).repeat(counts), weights, len(some))
