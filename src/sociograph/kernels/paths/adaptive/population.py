"""The ordered pairs of distinct nodes that share a component, and random draws from them."""

import numpy as np

from ....core.types import Array


class Pairs:
    """A node counts ``shares`` times as a source and ``weights`` times as a target, both whole numbers."""

    def __init__(self, component: Array, shares: Array, weights: Array) -> None:
        self.component, self.weights = component, weights.astype(np.int64)
        totals = np.bincount(component, weights).astype(np.int64)
        self.n_targets = totals[component] - self.weights  # of each source
        self.from_source = shares.astype(np.int64) * self.n_targets
        self.total = int(self.from_source.sum())
        self._source_ends = self.from_source.cumsum()
        # The targets lie on a line, a component after another, each as long as its weight.
        self._order = component.argsort(kind="stable")
        self._target_ends = self.weights[self._order].cumsum()
        self._component_starts = totals.cumsum() - totals

    def sources(self, size: int, generator: "np.random.Generator") -> Array:
        """The first nodes of independent, uniform pairs."""
        return self._source_ends.searchsorted(generator.integers(self.total, size=size), side="right")

    def targets(self, sources: Array, generator: "np.random.Generator") -> Array:
        """A second node for each."""
        places = self._component_starts[self.component[sources]] + generator.integers(self.n_targets[sources])
        is_past_source = self._target_at(places) >= sources
        return self._target_at(places + is_past_source * self.weights[sources])

    def _target_at(self, places: Array) -> Array:
        return self._order[self._target_ends.searchsorted(places, side="right")]
