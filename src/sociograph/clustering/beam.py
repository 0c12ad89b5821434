"""A good match between two graphs with repeated labels, found quickly.

The first graph's nodes get partners one after another, and only the best partial matches are carried on.
Whatever comes out is a real match, so its size is a lower bound on the maximum.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..core.types import Array
from .pattern import Pattern, completed

_WIDTH = 64  # partial matches carried on, unless the second graph is so large that
_CELLS = 2**16  # their extensions would be more than this
_HINT = 0.3  # of a typical edge: the bonus for partners whose surroundings are alike


def beam_match(first: Pattern, second: Pattern, steps: Iterator[object]) -> list[int]:
    """Each node's partner in the second graph, or -1. Takes one of ``steps`` for each node."""
    nobody = second.n  # the column for no partner, which any number of nodes may take
    width = max(min(_WIDTH, _CELLS // (nobody + 1)), 8)
    unit = (first.graph.weights if first.edges else np.append(first.graph.node_weights, 1.0)).mean()
    hints, worth = _hints(first, second), _node_worth(first, second)
    matches = np.full((1, first.n), nobody)
    barred: Array = np.zeros((1, nobody + 1))
    scores: Array = np.zeros(1)
    placed = set()
    for node in first.order:
        next(steps)
        options: Array = barred + (worth(node) + unit * hints[node])
        options += scores[:, None]
        for other, channel, weight in first.links[node]:
            if (layer := second.layers.get(channel)) is None:
                continue
            if other in placed:
                options += np.minimum(_rows(layer, matches[:, other]), weight)
            elif other == node:
                options += np.minimum(layer.diagonal(), weight)
        placed.add(node)
        flat: Array = options.ravel()
        best = flat.argpartition(-width)[-width:] if len(flat) > width else np.arange(len(flat))
        best = best[flat[best] > -np.inf]
        parents, partners = np.divmod(best, nobody + 1)
        scores, matches, barred = flat[best], matches.take(parents, axis=0), barred.take(parents, axis=0)
        matches[:, node] = partners
        barred[np.arange(len(best)), partners] = -np.inf
        barred[:, nobody] = 0.0
    match = matches[(scores - unit * hints[np.arange(first.n), matches].sum(axis=1)).argmax()]
    return completed(first, second, np.where(match == nobody, -1, match).tolist())


def _rows(layer: Any, rows: Array) -> Array:
    return layer.take(rows, axis=0) if isinstance(layer, np.ndarray) else layer[rows].toarray()


def _hints(first: Pattern, second: Pattern) -> Array:
    """The bonus for each pair of nodes, or minus infinity where their labels differ."""
    hints = np.zeros((first.n, second.n + 1), dtype=np.float32)
    for own, other in zip(first.colors, second.colors, strict=True):
        hints[:, :-1] += own[:, None] == other
    hints *= _HINT / len(first.colors)
    hints[:, :-1][first.graph.labels[:, None] != second.graph.labels] = -np.inf
    return hints


def _node_worth(first: Pattern, second: Pattern) -> Callable[[int], Any]:
    """What a node gains with each partner. Nothing if all weigh the same: those are paired at the end."""
    if len({*first.node_weights, *second.node_weights}) <= 1:
        return lambda node: 0.0
    weights = np.append(second.graph.node_weights, 0.0)
    return lambda node: np.minimum(weights, first.node_weights[node])
