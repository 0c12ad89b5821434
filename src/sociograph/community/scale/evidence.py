"""The evidence for a partition: by how many nats it shortens the description of the graph.

It is the log-likelihood ratio of a degree-corrected planted partition to the configuration model, less the
cost of saying who is in which community, and of the rates of edges (Newman, 2016; Zhang and Peixoto, 2020).
There is one rate between communities; inside, they share one or each has its own, whichever is shorter. Two
corrections matter on small and dense graphs: no node is expected to link to itself, and a pair has at most
one edge, which narrows the variance of chance by 1 - density.

Weights count as the number of equal edges that would have their variance, (sum w)^2 / sum w^2, so their unit
does not matter. They are capped, because one huge weight is not many observations. Where they only add noise,
the bare edges give more evidence, and that is taken.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, keep_entries, with_values
from ...core.types import Array

_TINY = 1e-12  # above the rounding error of a sum of shares
_CAP = 3.0  # times the mean weight, which few weights pass unless they have a heavy tail


class Fit(NamedTuple):
    """For each part of a graph: its number of communities, their evidence, and the share of weight inside
    them, as it is and as chance would have it."""

    n_clusters: Array
    evidence: Array
    inside: Array
    expected: Array

    def likeliest_resolutions(self) -> Array:
        """The resolution at which modularity is the likelihood of each planted partition; 0 if none is."""
        planted = (self.expected > _TINY) & (self.inside > self.expected + _TINY) & (self.inside < 1 - _TINY)
        inside, expected = self.inside[planted], self.expected[planted]
        within, between = inside / expected, (1 - inside) / (1 - expected)
        resolutions = np.zeros(len(planted))
        resolutions[planted] = (within - between) / np.log(within / between)
        return resolutions


class Judge:
    """Weighs partitions of one graph without self-loops, in each of some ``parts`` that no edge joins.

    In a ``two_mode`` graph all edges lead from one side to the other.
    """

    def __init__(self, matrix: csr_array, directed: bool, two_mode: bool, parts: Array) -> None:
        self.parts, self.sizes = parts, np.bincount(parts)
        ties = _ties(matrix, directed)
        self.source, self.target, self.weights = entry_rows(ties), ties.indices.astype(np.intp), ties.data
        self.part_of_tie = parts.take(self.source)
        self.n_ties = self.sum_by_part(self.part_of_tie)
        n_pairs = self.sizes * (self.sizes - 1) / 2
        if two_mode:
            senders = np.bincount(parts, np.diff(matrix.indptr) > 0)
            n_pairs = senders * (self.sizes - senders)
        mean = self.sum_by_part(self.part_of_tie, self.weights) / np.maximum(self.n_ties, 1)
        cap = _CAP * mean.take(parts).repeat(np.diff(matrix.indptr))
        versions = [np.minimum(matrix.data, cap)]
        if np.ptp(matrix.data):
            versions.append(np.ones(matrix.nnz))
        self._views = [_View(self, with_values(matrix, values), directed, n_pairs) for values in versions]

    def sum_by_part(self, parts: Array, values: Array | None = None) -> Array:
        """The sum of the values in each part, or how often it is named."""
        return np.bincount(parts, values, minlength=len(self.sizes))

    def homes(self, labels: Array) -> Array:
        """The part that each community lies in."""
        homes = np.empty(labels.max() + 1, dtype=np.intp)
        homes[labels] = self.parts
        return homes

    def is_cut(self, labels: Array) -> Array:
        """A mask of the ties between communities."""
        return labels.take(self.source) != labels.take(self.target)

    def fit(self, labels: Array) -> Fit:
        """Judge labels from 0, without gaps, of communities that each lie in one part."""
        from scipy.special import gammaln

        sizes, n = np.bincount(labels), self.sizes
        home = self.homes(labels)
        count, is_inside = self.sum_by_part(home), ~self.is_cut(labels)
        members = gammaln(n + 1) - self.sum_by_part(home, gammaln(sizes + 1)) - gammaln(count + 1)
        sizes_cost = gammaln(n) - gammaln(count) - gammaln(n - count + 1)
        rate_cost = np.log1p(self.n_ties) / 2
        ratios, inside, expected = zip(
            *(view.fit(labels, home, is_inside) for view in self._views), strict=True
        )
        evidence = np.max(ratios, axis=0) - members - sizes_cost - rate_cost
        return Fit(count, np.where(count > 1, evidence, 0.0), inside[0], expected[0])


class _View:
    """The graph with its weights, or without, as shares of each part's total."""

    def __init__(self, judge: Judge, matrix: csr_array, directed: bool, n_pairs: Array) -> None:
        ties = _ties(matrix, directed)
        self.shares = with_values(ties, _shares(ties.data, judge.part_of_tie))
        self.out, self.into = (_shares(matrix.sum(axis=axis), judge.parts) for axis in (1, 0))
        self.loops = self.out * self.into
        self.no_loop = 1 - judge.sum_by_part(judge.parts, self.loops)
        n_edges = 1 / np.maximum(judge.sum_by_part(judge.part_of_tie, self.shares.data**2), _TINY)
        self.n_trials = n_edges / np.maximum(1 - n_edges / np.maximum(n_pairs, 1), 1e-6)

    def fit(self, labels: Array, home: Array, is_inside: Array) -> tuple[Array, Array, Array]:
        """The log-likelihood ratio, and the observed and expected shares inside communities."""
        from scipy.special import rel_entr

        held = np.bincount(
            labels, with_values(self.shares, self.shares.data * is_inside) @ np.ones(len(labels))
        )
        out, into, loops = (np.bincount(labels, values) for values in (self.out, self.into, self.loops))
        chance = ((out * into - loops) / self.no_loop.take(home)).clip(_TINY**2)
        inside, expected = np.bincount(home, held).clip(0, 1), np.bincount(home, chance).clip(0, 1 - _TINY)
        n_trials = self.n_trials.take(home)
        own_rates = np.bincount(home, n_trials * rel_entr(held, chance) - np.log1p(n_trials * held) / 2 - 1)
        ratio = np.maximum(self.n_trials * rel_entr(inside, expected), own_rates)
        ratio += self.n_trials * rel_entr(1 - inside, 1 - expected)
        return np.where(inside > expected + _TINY, ratio, 0.0), inside, expected


def _ties(matrix: csr_array, directed: bool) -> csr_array:
    """Each linked pair once, with the weight of both directions."""
    links = matrix + matrix.T if directed else matrix
    return keep_entries(links, entry_rows(links) < links.indices)


def _shares(values: Array, parts: Array) -> Array:
    return values / np.bincount(parts, values).clip(1e-300).take(parts)
