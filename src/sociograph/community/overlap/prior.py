"""What a node's memberships are likely to be before its edges are seen, as learnt from all nodes.

A membership takes one of a few shares of the node's degree. Nodes come in kinds: one kind is in no group, and
each other has its own mean number of groups (a Poisson number, but at least one) and its own mix of shares.
How common each kind is depends on the degree. So two edges to a group count for nothing at a node that has
most of its edges in another, and for much at one that is spread thin. Groups draw members by their size.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from ...core.types import Array

SHARES = np.geomspace(0.08, 1, 8, dtype=np.float32)  # finer or smaller ones gained nothing on planted graphs
_TYPICAL_SHARES = np.geomspace(0.8, 0.12, 4)[:, None]  # of the kinds at the start: in one group, to in seven
_SHRINKAGE = 4  # nodes' worth of the starting values in each estimate
_LARGEST_LOG = 40.0  # float32 holds its exponential, times any rate


class Posterior(NamedTuple):
    """For each membership its log-odds, and the mean and relative variance of its share if it holds; and the
    log of the normalising constants of all nodes."""

    log_odds: Array
    share: Array
    spread: Array
    evidence: float


class Prior:
    """The prior for nodes in classes of degree. Each ``update`` is a step of expectation-maximisation."""

    def __init__(self, degree_class: Array) -> None:
        self._class, n_kinds = degree_class, len(_TYPICAL_SHARES) + 1
        # A bell round each kind's typical share, on a floor that rules no share out.
        near = np.exp(-2 * np.log(SHARES / _TYPICAL_SHARES) ** 2) + 0.003
        self._start = near / near.sum(axis=1, keepdims=True) * 0.85 / _TYPICAL_SHARES
        self._rates = _poisson_rates(self._start)
        self._kinds = np.full((n_kinds, degree_class.max() + 1), 1 / n_kinds)
        self._by_class = summing(degree_class, self._kinds.shape[1])

    def update(self, log_likelihoods: Array, node: Array, by_node: csc_array) -> Posterior:
        """The posterior, from a row for each share and a column for each membership; the array is used up.

        The values are relative to not being a member, and include the group's share of all members.
        """
        top = log_likelihoods.max(axis=0)
        excess = (top - _LARGEST_LOG).clip(0)
        log_likelihoods -= excess
        likelihoods = np.exp(log_likelihoods.clip(-_LARGEST_LOG, out=log_likelihoods), out=log_likelihoods)
        odds = self._rates @ likelihoods  # a row for each kind, if memberships were independent
        gains = np.log1p(odds)
        # The small terms here and below keep divisions and logarithms finite in float32.
        totals = np.stack([by_node @ row for row in gains]) + np.float32(1e-25)
        in_some = -np.expm1(-totals)
        kinds = np.log(self._kinds, dtype=np.float32).take(self._class, axis=1)
        kinds[:-1] += totals + np.log(in_some / np.expm1(self._rates.sum(axis=1, keepdims=True)))
        top = kinds.max(axis=0)
        kinds = np.exp((kinds - top).clip(-_LARGEST_LOG))
        norm = kinds.sum(axis=0)
        kinds /= norm

        scale = (kinds[:-1] / in_some).take(node, axis=1) / (1 + odds)
        by_share = (self._rates.T @ scale) * likelihoods
        member = by_share.sum(axis=0) + np.float32(1e-35)
        # One minus that would lose the odds of a sure member to rounding.
        in_others = -np.expm1((gains - totals.take(node, axis=1)).clip(max=0))
        outsider = kinds[-1].take(node) + (scale * in_others).sum(axis=0)
        share = (SHARES @ by_share / member).clip(SHARES[0])
        spread = (SHARES**2 @ by_share / member / share**2 - 1).clip(0)
        self._learn(kinds, self._rates * (scale @ likelihoods.T))
        evidence = (top + np.log(norm)).sum(dtype=np.float64) + excess.sum(dtype=np.float64)
        return Posterior(np.log(member) - np.log(outsider) + excess, share, spread, float(evidence))

    def _learn(self, kinds: Array, memberships: Array) -> None:
        counts = np.stack([self._by_class @ row for row in kinds])
        overall = counts.sum(axis=1, keepdims=True)
        self._rates = _poisson_rates((memberships + _SHRINKAGE * self._start) / (overall[:-1] + _SHRINKAGE))
        counts += _SHRINKAGE * (overall + 1) / (overall + 1).sum()
        self._kinds = counts / counts.sum(axis=0)


def summing(labels: Array, n_labels: int) -> csc_array:
    """The matrix whose product adds up values by label. It is faster than ``bincount`` on float32."""
    n = len(labels)
    return csc_array((np.ones(n, dtype=np.float32), labels, np.arange(n + 1)), shape=(n_labels, n))


def _poisson_rates(means: Array) -> Array:
    """The rates that give about these mean counts in a row, given that the row's total is not 0."""
    totals = means.sum(axis=1, keepdims=True)
    wanted = totals.clip(1.01)  # at 1 the rate would be 0, and could never grow
    return (means / totals * (wanted - 1 / wanted)).astype(np.float32)
