"""The edges of the graph, and the rate at which they would arise outside all groups.

That rate is b_i b_j / sum(b), where b_i is the number of stray edges of node i. It is learnt as a share of
the degree, for each class of degrees: in some graphs stray edges grow with the degree, and in others the
nodes of low degree have no other kind.

A weight is a mark on its edge. Edges are classed by the rank of their weight, and each class has its own odds
of lying in a group. So weights that are noise cost nothing, and neither their unit nor an outlier matters.
"""

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows
from ...core.types import Array

_CLASSES_AN_OCTAVE = 2  # of degrees
# The ranks that divide the weights. They are finer at the top, as few edges of a dense graph are in groups.
_WEIGHT_RANKS = (0, 0.2, 0.4, 0.6, 0.75, 0.85, 0.92, 0.96, 0.98)
_SHRINKAGE = 20  # edges' worth of the overall mean in the estimate for each class
_TRUST = 0.9  # that an edge inside a cluster of the first guess is in a group
_ROOMY = 0.3  # the share of stray edges at which groups grew best in planted graphs
_LEAST_STRAY = 0.08  # share of a degree; with less, a few odd edges would force a membership


class Background:
    """The edges of a symmetric matrix with no diagonal and no empty row. ``ends`` has each edge once."""

    def __init__(self, links: csr_array, labels: Array) -> None:
        """``labels`` is a first guess at the groups, from which the rates start."""
        self.n_nodes, degrees = links.shape[0], np.diff(links.indptr)
        rows = entry_rows(links)
        upper = np.flatnonzero(rows < links.indices)
        self.ends = np.stack([rows.take(upper), links.indices.take(upper)]).astype(np.intp)
        self.degrees = degrees.astype(np.float32)
        self.degree_class = (np.log2(degrees) * _CLASSES_AN_OCTAVE).astype(np.intp)
        weights = links.data.take(upper)
        cuts = np.unique(np.quantile(weights, _WEIGHT_RANKS, method="lower"))
        self._weight_class = cuts.searchsorted(weights)
        self._class_sizes = np.bincount(self._weight_class)
        numbers = csr_array((np.arange(1, len(upper) + 1), tuple(self.ends)), shape=links.shape)
        self._numbers = numbers + numbers.T
        self._numbers.data -= 1
        self._null = float(degrees @ np.log(degrees) - len(upper) * (np.log(links.nnz) + 1))
        inside = np.equal(*labels.take(self.ends)) * _TRUST
        if len(self._class_sizes) > 1:
            inside = inside * self._beyond_chance(inside, labels) if inside.any() else self._by_rank()
        self.learn(1 - inside)
        self.weigh_edges()

    def _beyond_chance(self, inside: Array, labels: Array) -> Array:
        """For each edge, how much of its weight class's share inside clusters is more than chance."""
        chance = _TRUST * ((np.bincount(labels, self.degrees) / self.degrees.sum()) ** 2).sum()
        rates = np.bincount(self._weight_class, inside) / self._class_sizes.clip(1)
        return (1 - chance / rates.clip(1e-9)).clip(0).take(self._weight_class)

    def _by_rank(self) -> Array:
        """Without clusters, the best guess is that the heaviest tenth or so of the edges are in groups."""
        # The power leaves little to all ranks but that top tenth, and the heaviest edge gets even odds.
        return ((self._class_sizes.cumsum() / self._class_sizes.sum()) ** 8 / 2).take(self._weight_class)

    def at_nodes(self, values: Array) -> Array:
        """The sum at each node of a value for each edge."""
        first, second = (np.bincount(end, values, self.n_nodes) for end in self.ends)
        return (first + second).astype(np.float32)

    def matrix(self, values: Array) -> csr_array:
        """The symmetric matrix of a value for each edge."""
        numbers = self._numbers
        return csr_array((values.take(numbers.data), numbers.indices, numbers.indptr), shape=numbers.shape)

    def learn(self, stray: Array) -> None:
        """Set the rates from the probability that each edge is in no group."""
        self.stray, mean = stray, float(stray.mean())
        counts = np.bincount(self.degree_class, self.at_nodes(stray)) + _SHRINKAGE * mean
        shares = counts / (np.bincount(self.degree_class, self.degrees) + _SHRINKAGE)
        self.n_stray = shares.clip(_LEAST_STRAY).astype(np.float32).take(self.degree_class) * self.degrees
        mean = min(max(mean, _LEAST_STRAY), 1 - _LEAST_STRAY)
        first, second = (self.n_stray / self.n_stray.sum() ** 0.5).take(self.ends)
        self.rates, self._inside, self._marks = first * second, np.ones(1), 0.0
        if len(self._class_sizes) > 1:
            sizes = self._class_sizes
            outside = (np.bincount(self._weight_class, stray) + _SHRINKAGE * mean) / (sizes + _SHRINKAGE)
            outside = outside.clip(1e-3, 1 - 1e-3)  # no weight alone settles where an edge belongs
            self._inside = 1 - outside
            # How much more common each class is among stray edges, and in groups, than among all edges.
            outside, inside = (part * sizes.sum() / (part @ sizes) for part in (outside, self._inside))
            self.rates *= (outside / inside).astype(np.float32).take(self._weight_class)
            self._marks = sizes @ np.log(inside) - np.log1p(sizes[1:]).sum() / 2

    def weigh_edges(self) -> None:
        """Set how much each edge ``counts`` in proposals, by how far its weight lets it be in a group.

        The sum at a node is its ``reach``, which its groups take shares of.
        """
        self.counts = (self._inside / self._inside.max()).astype(np.float32).take(self._weight_class)
        self.reach = self.at_nodes(self.counts)

    def expected_stray(self) -> Array:
        """``n_stray``, with each edge as much as it counts."""
        return self.n_stray * float((self.stray * self.counts).sum() / self.stray.sum())

    def make_room(self, factor: float | None = None) -> None:
        """Lower the rates until they are next learnt: high ones hold on to edges that groups need to grow."""
        mean = float(np.average(self.stray, weights=self.counts))
        factor = factor or min(max(_ROOMY / mean, 0.5), 1.0)
        scale = 1 - (1 - factor) * self.counts
        self.stray, self.rates = self.stray * scale, self.rates * scale
        self.n_stray = self.n_stray * float(scale.mean())

    def evidence(self) -> float:
        """The terms of the log-likelihood ratio to the configuration model that do not depend on groups."""
        return float(self._marks - self.n_stray.sum(dtype=np.float64) / 2 - self._null)
