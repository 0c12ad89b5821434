"""One level of a graph that is being coarsened."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, keep_entries, one_hot, rescaled, without_loops
from ...core.types import Array

_PLAIN_ENTRIES = 3000  # below this, a Python loop beats the overhead of NumPy's calls


@dataclass(frozen=True)
class Level:
    """Joining two groups gains the weight of the links between them less ``expected`` of their masses.

    ``links`` is symmetric and has no diagonal. A mass is a strength, scaled for the resolution. On a
    directed graph it is the complex number out + i in, so that one product serves both kinds of graph.
    """

    links: csr_array
    mass: Array

    @classmethod
    def of(cls, matrix: csr_array, directed: bool, resolution: float) -> Level:
        """The finest level of a graph with at least one edge."""
        matrix = rescaled(matrix)
        strength = matrix @ np.ones(matrix.shape[0])
        if directed:
            mass = strength + 1j * matrix.sum(axis=0)
            return cls(without_loops(matrix + matrix.T), mass * np.sqrt(resolution / strength.sum()))
        strength += matrix.diagonal()
        return cls(without_loops(matrix), strength * np.sqrt(resolution / strength.sum()))

    @property
    def n(self) -> int:
        return len(self.mass)

    @property
    def is_small(self) -> bool:
        return self.links.nnz < _PLAIN_ENTRIES

    @cached_property
    def rows(self) -> Array:
        """The row of each entry."""
        return entry_rows(self.links)

    @cached_property
    def degrees(self) -> Array:
        return np.diff(self.links.indptr).astype(np.intp)

    @cached_property
    def is_unit(self) -> bool:
        """Whether all weights are 1, so that counting can replace adding."""
        return bool((self.links.data == 1).all())

    def totals(self, labels: Array, n_labels: int) -> Array:
        """The mass of each label."""
        totals = np.zeros(n_labels, dtype=self.mass.dtype)
        np.add.at(totals, labels, self.mass)
        return totals

    def same_label(self, labels: Array) -> Array:
        """A mask of the entries whose ends have one label."""
        labels = labels.astype(self.links.indices.dtype)
        return labels.repeat(self.degrees) == labels.take(self.links.indices)

    def coarsened(self, labels: Array, n_labels: int) -> Level:
        """The level with one node for each label."""
        narrow = labels.astype(self.links.indices.dtype)
        heads = narrow.take(self.links.indices)
        relabelled = csr_array((self.links.data, heads, self.links.indptr), shape=(self.n, n_labels))
        crossing = keep_entries(relabelled, narrow.repeat(self.degrees) != heads)
        return Level(one_hot(narrow, n_labels).T.tocsr() @ crossing, self.totals(labels, n_labels))


def expected(a: Any, b: Any) -> Any:
    """The weight that chance would put between groups of these masses."""
    product = a * b
    return product.imag if product.dtype.kind == "c" else product


def compact(labels: Array) -> tuple[Array, int]:
    """The labels renumbered from 0 without gaps, and how many there are."""
    used = np.zeros(labels.max() + 1, dtype=bool)
    used[labels] = True
    number = used.cumsum()
    return number.take(labels) - 1, int(number[-1])
