"""What Leiden maximises, by the papers' sums over pairs of nodes, on a dense matrix."""

from itertools import product

import numpy as np


def _inside(labels):
    return [(i, j) for i, j in product(range(len(labels)), repeat=2) if labels[i] == labels[j]]


def _signed(parts, labels, resolution):
    """Gomez, Jensen and Arenas: each sign has a null model of its own."""
    score = 0.0
    for sign, part in parts.items():
        if part.any():
            chance = np.outer(part.sum(axis=1), part.sum(axis=0)) / part.sum()
            score += sign * sum(part[pair] - resolution * chance[pair] for pair in _inside(labels))
    return score / (sum(part.sum() for part in parts.values()) or 1)


def modularity(weights, labels, directed, resolution):
    weights = weights if directed else weights + np.diag(weights.diagonal())
    return _signed({sign: (sign * weights).clip(0) for sign in (1, -1)}, labels, resolution)


def barber(weights, labels, directed, resolution, first_side):
    parts = {sign: (sign * weights).clip(0) for sign in (1, -1)}
    block = np.outer(first_side, ~first_side)
    parts = {sign: (part + part.T if directed else part) * block for sign, part in parts.items()}
    return _signed(parts, labels, resolution)


def constant_potts(weights, labels, directed, resolution):
    return sum(weights[i, j] - resolution * (i != j) for i, j in _inside(labels) if directed or i <= j)


def partitions(n):
    """Every partition of n nodes, as labels."""
    found = [[]]
    for _ in range(n):
        found = [[*labels, new] for labels in found for new in range(max(labels, default=-1) + 2)]
    return found
