"""Whether the boundaries of communities are gaps in the graph, or lines drawn through a continuum.

Any region of a cloud of points has more edges inside than chance would give it, so the evidence alone would
cut the neighbour graph of one cloud into tiles. But the ends of an edge between two tiles share about 0.6
times as many neighbours as those of an edge inside one, in any dimension, where between the communities
of social networks they share under 0.3 times as many.
"""

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import with_values
from ...core.types import Array
from .evidence import Judge

_SAMPLE = 2000  # ties of each part inside communities, and as many between them
_FEW_SHARED = 0.25  # neighbours of a tie's ends; fewer, as on roads, tell nothing


class Boundaries:
    """Measures the boundaries of partitions of one graph. ``links`` is its symmetric matrix."""

    def __init__(self, links: csr_array, judge: Judge, generator: "np.random.Generator") -> None:
        self.links, self.judge = with_values(links, np.ones(links.nnz, dtype=np.int8)), judge
        degrees, n = np.diff(links.indptr).astype(np.float64), judge.sizes
        self.degrees, self.others = degrees, degrees - 1
        # The chance that two more edges of a tie's ends meet in one node.
        self.chance = (
            np.bincount(judge.parts, degrees**2) * n / np.maximum(4.0 * judge.n_ties**2 * (n - 2), 1)
        )
        self.lots = generator.random(len(judge.source))
        self.shared = np.full(len(judge.source), -1.0)  # filled as ties are drawn

    def blur(self, labels: Array, wanted: Array, beyond_chance: Array) -> Array:
        """For each ``wanted`` part, how strong a tie between communities is, as a share of one inside.

        It is the lesser of two shares: by weight, and by the neighbours that the ends share. In the parts
        marked ``beyond_chance``, those that a planted partition would have them share do not count.
        """
        judge = self.judge
        kinds = 2 * judge.part_of_tie + judge.is_cut(labels)
        counts = np.bincount(kinds, minlength=2 * len(wanted))
        chance = self._chance_between(labels, counts[1::2]) * beyond_chance
        drawn = np.flatnonzero(self.lots < (wanted.repeat(2) * _SAMPLE / np.maximum(counts, 1)).take(kinds))
        n_tries = self.others.take(judge.source.take(drawn)) * self.others.take(judge.target.take(drawn))
        drawn, n_tries = drawn[n_tries > 0], n_tries[n_tries > 0]
        kinds = kinds.take(drawn)
        counts = np.maximum(np.bincount(kinds, minlength=len(counts)), 1)

        def means(values: Array) -> Array:
            return (np.bincount(kinds, values, len(counts)) / counts).reshape(-1, 2).T

        inside, between = means(self._shared(drawn) / n_tries) - chance
        least = np.maximum(chance, _FEW_SHARED / np.maximum(means(n_tries)[0], 1))
        weight_inside, weight_between = means(judge.weights.take(drawn))
        by_weight = weight_between / np.maximum(weight_inside, weight_between).clip(1e-300)
        return np.minimum(between / np.maximum(inside, least), by_weight).clip(0)

    def _chance_between(self, labels: Array, n_cut: Array) -> Array:
        """That chance for a tie between communities, if the graph is a planted partition."""
        parts, n_ties = self.judge.parts, np.maximum(self.judge.n_ties, 1)
        volumes = np.bincount(labels, self.degrees).take(labels)
        together = np.bincount(parts, self.degrees * volumes) / (4.0 * n_ties**2)
        rate = n_cut / n_ties / (1 - together).clip(1e-12)
        # The shared neighbour is in the community of one end, or in a third.
        return self.chance * (2 * (1 - n_cut / n_ties) * rate + (1 - 2 * together).clip(0) * rate**2)

    def _shared(self, ties: Array) -> Array:
        new = ties[self.shared.take(ties) < 0]
        if len(new):
            both = self.links[self.judge.source.take(new)].multiply(self.links[self.judge.target.take(new)])
            self.shared[new] = np.diff(both.indptr)
        return self.shared.take(ties)
