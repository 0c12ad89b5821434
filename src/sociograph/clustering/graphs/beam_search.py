"""A good match between two graphs with repeated labels, found quickly.

The first graph's nodes get partners one after another, and only the best partial matches are carried on.
Whatever comes out is a real match, so its size is a lower bound on the maximum.
Small graphs are matched many at a time, each with the result that it would get alone.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse import issparse

from ...core.types import Array
from .pattern import Pattern, completed

_WIDTH = 64  # partial matches carried on, unless the second graph is so large that
_CELLS = 2**16  # their extensions would be more than this
_HINT = 0.3  # of a typical edge: the bonus for partners whose surroundings are alike
_PARTNER_BITS = 13  # hold any node of a graph with repeated labels
_NOBODY = 2**_PARTNER_BITS - 1
_PLACE = _WIDTH * 2**_PARTNER_BITS - 1  # the bits that name a partial match and a partner
# Ties taken in order would fill the beam with near copies of one match. An odd factor shuffles the places.
_SHUFFLE = 324_027
_UNSHUFFLE = pow(_SHUFFLE, -1, _PLACE + 1)


def beam_matches(first: Pattern, seconds: list[Pattern], steps: Iterator[object]) -> list[list[int]]:
    """For each of the second graphs, each node's partner in it, or -1. Takes ``steps`` as it goes."""
    matches: dict[int, list[int]] = {}
    waiting = sorted(range(len(seconds)), key=lambda position: seconds[position].n)
    while waiting:
        size = seconds[waiting[-1]].n + 1
        count = _CELLS // (_WIDTH * size) if size <= _WIDTH else 1
        waiting, batch = waiting[:-count], waiting[-count:]
        matches.update(zip(batch, _beam(first, [seconds[i] for i in batch], size, steps), strict=True))
    return [completed(first, second, matches[i]) for i, second in enumerate(seconds)]


def _beam(first: Pattern, seconds: list[Pattern], size: int, steps: Iterator[object]) -> list[list[int]]:
    """The search itself, on arrays of graph x partial match x partner, with ``size`` partners."""
    nobody = size - 1  # the column for no partner, which any number of nodes may take
    width = max(min(_WIDTH, _CELLS // size), 8)  # but some alternatives are always kept
    unit = (first.graph.weights if first.edges else np.append(first.graph.node_weights, [1.0])).mean()
    hints, worth = _hints(first, seconds, size), _node_worth(first, seconds, size)
    channels = first.layers.keys() & {channel for second in seconds for channel in second.layers}
    layers = {channel: _stacked(seconds, channel, size) for channel in channels}
    graphs = np.arange(len(seconds))[:, None]
    matches = np.full((len(seconds), 1, first.n), nobody, dtype=np.int16)
    barred: Array = np.zeros((len(seconds), 1, size))
    scores: Array = np.zeros((len(seconds), 1))
    places = np.arange(width)[:, None] << _PARTNER_BITS | np.append(np.arange(nobody), [_NOBODY])
    places = places * _SHUFFLE & _PLACE
    placed = set()
    for node in first.order:
        next(steps)
        options: Array = barred + (np.minimum(worth, first.node_weights[node]) + unit * hints[node])[:, None]
        options += scores[:, :, None]
        for other, channel, weight in first.links[node]:
            if channel not in layers:
                continue
            if other in placed:
                options += _rows(layers[channel], graphs * size + matches[:, :, other], weight)
            elif other == node:
                rows = np.arange(len(seconds) * size)
                options += np.minimum(layers[channel][rows, rows % size], weight).reshape(-1, 1, size)
        placed.add(node)
        parents, partners = _best_options(options, places, width)
        parents += graphs * scores.shape[1]
        scores = options.take(parents * size + partners)
        matches = matches.reshape(-1, first.n).take(parents, axis=0)
        barred = barred.reshape(-1, size).take(parents, axis=0)
        matches[:, :, node] = partners
        np.put(barred, np.arange(0, barred.size, size) + partners.ravel(), -np.inf)
        barred[:, :, nobody] = 0.0
    bonuses = hints[np.arange(first.n), graphs[:, :, None], matches].clip(min=0).sum(axis=2)
    best = matches[graphs[:, 0], (scores - unit * bonuses).argmax(axis=1)]
    return np.where(best == nobody, -1, best).tolist()


def _best_options(options: Array, places: Array, width: int) -> tuple[Array, Array]:
    """The partial match and the partner of each graph's best options. Barred ones, if any, come last."""
    # Scores sort as their bits do. With its place in the last bits, no option ties with another, so the
    # choice does not depend on the columns that pad a small graph.
    keys = options.view(np.int64) & ~_PLACE
    keys |= places[: options.shape[1]]
    keys = keys.reshape(len(options), -1)
    keys.partition(-min(width, keys.shape[1]))
    best = (np.sort(keys[:, -width:])[:, ::-1] & _PLACE) * _UNSHUFFLE & _PLACE
    return best >> _PARTNER_BITS, np.minimum(best & _NOBODY, options.shape[2] - 1)


def _stacked(seconds: list[Pattern], channel: int, size: int) -> Any:
    """The graphs' layers for one channel, each padded to ``size``, one below the other."""
    if len(seconds) == 1:
        return seconds[0].layers[channel]
    stack = np.zeros((len(seconds), size, size))
    for block, second in zip(stack, seconds, strict=True):
        if (layer := second.layers.get(channel)) is not None:
            block[: second.n + 1, : second.n + 1] = layer.toarray() if issparse(layer) else layer
    return stack.reshape(-1, size)


def _rows(layer: Any, rows: Array, most: float) -> Array:
    found = layer[rows.ravel()].toarray() if issparse(layer) else layer.take(rows, axis=0)
    return np.minimum(found, most, out=found).reshape(*rows.shape, -1)


def _hints(first: Pattern, seconds: list[Pattern], size: int) -> Array:
    """The bonus for each node, graph and partner, or minus infinity where the labels differ."""
    colors = np.zeros((len(first.colors), len(seconds), size - 1), dtype=np.int64)
    labels = np.full((len(seconds), size - 1), -1)
    for position, second in enumerate(seconds):
        colors[:, position, : second.n], labels[position, : second.n] = second.colors, second.graph.labels
    hints = np.zeros((first.n, len(seconds), size), dtype=np.float32)
    for first_colors, second_colors in zip(first.colors, colors, strict=True):
        hints[:, :, :-1] += first_colors[:, None, None] == second_colors
    hints *= _HINT / len(first.colors)
    hints[:, :, :-1][first.graph.labels[:, None, None] != labels] = -np.inf
    return hints


def _node_worth(first: Pattern, seconds: list[Pattern], size: int) -> Array:
    """The most that each partner adds. Nothing if all nodes weigh the same: those are paired at the end."""
    worth = np.zeros((len(seconds), size))
    for row, second in zip(worth, seconds, strict=True):
        if len({*first.node_weights, *second.node_weights}) > 1:
            row[: second.n] = second.graph.node_weights
    return worth
