"""Two ways to draw independent samples whose mean is each node's or entry's share of all pairs' paths.

A sample gives each a value in [0, 1]. A *pair* is cheap in a small world. A *source* averages over all its
targets, so that fewer are needed, and serves where a search between two nodes would cover the graph anyway.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import ranges
from ....core.types import Array
from ..brandes.banded import tight_search
from ..distances import search_depth, useful_entries
from .bidirectional import PairSearch
from .population import Pairs
from .weighted_bidirectional import WeightedPairSearch

_LEAST_WIDTH = 8  # pairs that step together; fewer would spend their time in NumPy's overhead
_MOST_WIDTH = 1024  # more would draw many samples past the last one needed
_EDGES_AT_ONCE = 1 << 20  # read by those pairs; more fall out of the cache
_MOST_GROUPS = 4  # of such pairs in a batch, which share the cost of a new table
_TRIALS, _TRIAL_STEPS = 4, 1000  # enough to tell the cost of a pair within a small factor
_STEP_COST, _CELL_COST = 3e5, 0.05  # roughly the nanoseconds for a step, and for clearing a cell


class Moments(NamedTuple):
    """The values of a batch of samples, and their squares, to be added up by place."""

    places: Array
    sums: Array
    squares: Array


class PairSampler:
    """``size`` is the number of samples in a batch, and ``cost`` roughly the nanoseconds for each."""

    unit = "pair"

    def __init__(self, lengths: csr_array, directed: bool, on_edges: bool, pairs: Pairs) -> None:
        self.pairs = pairs
        self.search: PairSearch | WeightedPairSearch
        if (lengths.data == 1).all():
            self.search = PairSearch(lengths, directed, on_edges)
        else:
            self.search = WeightedPairSearch(lengths, directed, on_edges, pairs.component)
        n, generator = lengths.shape[0], np.random.default_rng(0)
        table = self.search.new_table(_LEAST_WIDTH)
        edges: list[int] = []
        steps: list[int] = []
        while len(edges) < _TRIALS and sum(edges) < 4 * _EDGES_AT_ONCE and sum(steps) < _TRIAL_STEPS:
            sources = pairs.sources(_LEAST_WIDTH, generator)
            trial = self.search.paths(sources, pairs.targets(sources, generator), table)
            edges.append(trial.edges_read)
            steps.append(trial.n_steps)
        edges_read = np.mean(edges) / _LEAST_WIDTH + 1
        self.width = int(
            np.clip(min(self.search.most_cells // n, _EDGES_AT_ONCE // edges_read), _LEAST_WIDTH, _MOST_WIDTH)
        )
        self.size = min(_MOST_GROUPS, _MOST_WIDTH // self.width) * self.width
        overhead = _STEP_COST * np.mean(steps) / self.width + _CELL_COST * n
        self.cost = float(self.search.edge_cost * edges_read + overhead)

    def draw(self, generator: "np.random.Generator") -> Moments:
        """One batch."""
        sources = self.pairs.sources(self.size, generator)
        ends = np.stack([sources, self.pairs.targets(sources, generator)])
        table = self.search.new_table(self.width)
        groups = np.split(ends, self.size // self.width, axis=1)
        found = [self.search.paths(group[0], group[1], table) for group in groups]
        shares = np.concatenate([paths.shares for paths in found])
        return Moments(np.concatenate([paths.places for paths in found]), shares, shares**2)


class SourceSampler:
    """As ``PairSampler``. About ``n_samples`` will be drawn, which decides what preparation pays."""

    unit = "source"

    def __init__(
        self, lengths: csr_array, directed: bool, on_edges: bool, pairs: Pairs, n_samples: int
    ) -> None:
        self.pairs, self.places = pairs, np.arange(lengths.nnz if on_edges else lengths.shape[0])
        by_component = np.bincount(pairs.component, pairs.from_source)
        self.n_components = len(by_component)
        largest = by_component.max() / pairs.total  # sources in different components share a search
        n_searches = int(n_samples * largest) + 1
        if (lengths.data != 1).any():
            entries, lengths = useful_entries(lengths, directed, n_searches)
            self.places = self.places[entries] if on_edges else self.places
        self.search = tight_search(lengths, directed, pairs.component, pairs.weights, n_searches, on_edges)
        self.size = int(max(self.search.width, _LEAST_WIDTH) / largest)
        self.cost = source_cost(lengths) * largest

    def draw(self, generator: "np.random.Generator") -> Moments:
        """One batch."""
        sources = self.pairs.sources(self.size, generator)
        sources = sources[self.pairs.component[sources].argsort(kind="stable")]
        rows = self.pairs.component[sources]
        counts = np.bincount(rows)
        table = np.full((self.n_components, counts.max()), -1)
        table[rows, ranges(np.zeros_like(counts), counts)] = sources
        shares = (table >= 0) / np.maximum(self.pairs.n_targets[table], 1)
        sums, squares = np.zeros((2, len(self.places)))
        for start in range(0, table.shape[1], self.search.width):
            columns = slice(start, start + self.search.width)
            sums += self.search.credits(table[:, columns], shares[:, columns], squares)
        return Moments(self.places, sums, squares)


def trial_cost(lengths: csr_array, directed: bool) -> float:
    """Roughly the nanoseconds for the steps of one search between pairs, which are many in a long graph."""
    return _STEP_COST * search_depth(lengths, directed)


def source_cost(lengths: csr_array) -> float:
    """Roughly the nanoseconds for the paths from one source to all nodes."""
    return 80.0 * lengths.shape[0] + 8.0 * lengths.nnz
