"""Each node's community as a Markov chain, found by the forward-backward algorithm.

A node's ties say where it is at each step, given where its neighbours probably are. How nodes move between
communities is learnt for each step from all of them, so a chain follows a merge or a split at no cost. A node
has only a few candidates at each step, and so the work does not grow with the number of communities.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, one_hot
from ...core.types import Array
from .layers import Layer, compact
from .model import Fit, fit

_CANDIDATES = 4  # a node's own, the one that it left or will join, and two to spare
_ROUNDS = 4  # later ones change next to no label
_PRIOR_MOVES = 1.0  # imagined for each community, so that no move is impossible


class _Step(NamedTuple):
    """``moves[i, a, b]`` is the chance that node i goes to its candidate b from its last candidate a."""

    candidates: Array
    moves: Array


def refined(
    layers: Sequence[Layer], labels: Sequence[Array], numbers: Sequence[Array], n: int
) -> list[Array]:
    """The likeliest label of each node in each layer. ``numbers`` has the lasting number of each label."""
    steps = _steps(layers, labels, numbers, n)
    beliefs = [
        (step.candidates == clusters[:, None]) * 1.0 for step, clusters in zip(steps, labels, strict=True)
    ]
    fits = [fit(layer, clusters, clusters.max() + 1) for layer, clusters in zip(layers, labels, strict=True)]
    for _ in range(_ROUNDS):
        likelihoods = list(map(_likelihoods, layers, fits, steps, beliefs))
        forward, message = [], np.ones((n, _CANDIDATES))
        for layer, step, likelihood in zip(layers, steps, likelihoods, strict=True):
            forward.append(_shares(np.einsum("ia,iab->ib", message[layer.nodes], step.moves) * likelihood))
            message[layer.nodes] = forward[-1]
        message[:] = 1
        for t in reversed(range(len(layers))):
            later = message[layers[t].nodes]
            # Half a step, or two neighbours could swap their labels for ever.
            beliefs[t] = (beliefs[t] + _shares(forward[t] * later)) / 2
            message[layers[t].nodes] = _shares(
                np.einsum("iab,ib->ia", steps[t].moves, later * likelihoods[t])
            )
    return [
        compact(np.take_along_axis(step.candidates, belief.argmax(axis=1)[:, None], axis=1)[:, 0])
        for step, belief in zip(steps, beliefs, strict=True)
    ]


def _shares(weights: Array) -> Array:
    return weights / weights.sum(axis=1, keepdims=True)


def _candidates(layer: Layer, labels: Array) -> Array:
    """Each node's label and those that it has most ties to around that time, with -1 for none."""
    votes = layer.near @ one_hot(labels, labels.max() + 1)
    rows = entry_rows(votes)
    others = np.flatnonzero(votes.indices != labels[rows])
    others = others[np.lexsort((-votes.data[others], rows[others]))]
    ranks = 1 + np.arange(len(others)) - rows[others].searchsorted(rows[others])
    others, ranks = others[ranks < _CANDIDATES], ranks[ranks < _CANDIDATES]
    candidates = np.full((len(labels), _CANDIDATES), -1)
    candidates[:, 0], candidates[rows[others], ranks] = labels, votes.indices[others]
    return candidates


def _steps(layers: Sequence[Layer], labels: Sequence[Array], numbers: Sequence[Array], n: int) -> list[_Step]:
    steps, last = [], np.full((n, _CANDIDATES), -1)  # each node's last candidates, by lasting number
    for layer, clusters, lasting in zip(layers, labels, numbers, strict=True):
        candidates, earlier = _candidates(layer, clusters), last[layer.nodes]
        origins, earlier = np.unique(earlier, return_inverse=True)
        earlier = earlier.reshape(candidates.shape)
        counts = one_hot(earlier[:, 0], len(origins)).T @ one_hot(clusters, len(lasting))
        shape = (len(clusters), _CANDIDATES, _CANDIDATES)
        rows, columns = (
            np.broadcast_to(earlier[:, :, None], shape),
            np.broadcast_to(candidates[:, None], shape),
        )
        moves = csr_array(counts)[rows.ravel(), columns.ravel()].reshape(shape)
        totals = np.bincount(earlier[:, 0], minlength=len(origins))[earlier].astype(np.float64)
        moves[:, 0, 0] -= 1  # a node is no evidence for its own move
        totals[:, 0] -= 1
        stays = origins[rows] == lasting[columns]
        anywhere = (np.bincount(clusters) / len(clusters))[columns]
        moves = (moves + _PRIOR_MOVES * (stays + anywhere)) / (totals[:, :, None] + 2 * _PRIOR_MOVES)
        steps.append(_Step(candidates, moves))
        last[layer.nodes] = np.where(candidates < 0, -1, lasting[candidates])
    return steps


def _likelihoods(layer: Layer, counts: Fit, step: _Step, beliefs: Array) -> Array:
    """How likely each node's ties are if it is in each of its candidates."""
    candidates, is_real = step.candidates, step.candidates >= 0
    rows, columns = np.nonzero(is_real)[0], candidates[is_real]
    members = csr_array((beliefs[is_real], (rows, columns)), (len(beliefs), len(counts.volumes)))
    degrees = layer.ties.sum(axis=1) / layer.unit
    inside = (layer.ties @ members)[rows, columns] / layer.unit
    others = (degrees @ members)[columns] - degrees[rows] * beliefs[is_real]
    between = counts.between
    densities = counts.densities(between)[columns]
    logs = np.full(candidates.shape, -np.inf)
    logs[is_real] = (
        inside * np.log(densities / between) - (densities - between) * degrees[rows] * others / degrees.sum()
    )
    return np.exp(logs - logs.max(axis=1, keepdims=True))
