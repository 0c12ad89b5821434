"""A rough inverse of a graph Laplacian, in time and memory that grow with the edges.

The graph is shrunk level by level. Where many nodes have few ties, as in trees, chains and roads, some are
eliminated exactly. Elsewhere nodes merge with their strongest neighbour, and a Jacobi step on each side
smooths the error that this leaves. The scheme follows Livne and Brandt's lean algebraic multigrid,
much simplified.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array

from ...core.arrays import entry_rows, one_hot, without_loops
from ...core.types import Array
from ...kernels.coarsening import contracted, strongest_neighbor_groups

_COARSEST = 150  # nodes, whose dense inverse costs less than further levels
_FEW_TIES = 3  # eliminating a node with no more than this adds no edges
_WORTH_ELIMINATING = 0.1  # of the nodes. A level that removes fewer would shrink the graph too slowly
_LEAK = 1e-13  # of each diagonal entry, added to make the matrix invertible
_DAMPING = 0.7  # near 2/3, at which a Jacobi step best removes rough errors
_OVERSHOOT = 1.3  # a merged graph is stiffer than the true one, so its corrections come out too small


@dataclass(frozen=True)
class _Level:
    expand: csr_array  # from the next level to this one
    step: Array  # the share of a node's own residual that goes into its value
    matrix: csr_array | None  # None if the level is exact


class Multigrid:
    """Built from the loop-free weights of a connected graph. ``solve`` is symmetric and positive."""

    def __init__(self, weights: csr_array, generator: "np.random.Generator") -> None:
        self._levels: list[_Level] = []
        # Weights and leaks are kept apart, so that no step subtracts and weak ties keep their digits.
        leaks = _LEAK * weights.sum(axis=1)
        while len(leaks) > _COARSEST:  # each level loses a fixed share of the nodes
            eliminated = _independent_few(weights, generator)
            if eliminated.mean() >= _WORTH_ELIMINATING:
                level, weights, leaks = _eliminate(weights, leaks, eliminated)
            else:
                level, weights, leaks = _merge(weights, leaks, generator)
            self._levels.append(level)
        scale = (weights.sum(axis=1) + leaks) ** -0.5
        balanced = np.eye(len(leaks)) * (1 + _LEAK) - scale[:, None] * weights.toarray() * scale
        self._inverse = scale[:, None] * np.linalg.inv(balanced) * scale

    def solve(self, block: Array) -> Array:
        """One V-cycle on each column."""
        descent = []
        for level in self._levels:
            guess = level.step * block
            descent.append((level, block, guess))
            block = level.expand.T @ (block if level.matrix is None else block - level.matrix @ guess)
        solution = self._inverse @ block
        for level, block, guess in reversed(descent):
            solution = level.expand @ solution
            solution += guess
            if level.matrix is not None:
                solution += level.step * (block - level.matrix @ solution)
        return solution


def _independent_few(weights: csr_array, generator: "np.random.Generator") -> Array:
    """A mask of nodes with few ties, no two of them linked."""
    ties = np.diff(weights.indptr)
    rank = np.where(ties <= _FEW_TIES, ties + generator.random(len(ties)), np.inf)
    rows = entry_rows(weights)
    chosen = ties <= _FEW_TIES
    chosen[rows[rank[weights.indices] <= rank[rows]]] = False
    return chosen


def _eliminate(weights: csr_array, leaks: Array, gone: Array) -> tuple[_Level, csr_array, Array]:
    """The Schur complement: each node that goes links its neighbours to each other."""
    step = gone / (weights.sum(axis=1) + leaks)
    kept = np.flatnonzero(~gone)
    expand = (diags_array(step) @ weights + diags_array(1.0 - gone)).tocsr()[:, kept]
    return _Level(expand, step[:, None], None), without_loops(weights[kept] @ expand), expand.T @ leaks


def _merge(
    weights: csr_array, leaks: Array, generator: "np.random.Generator"
) -> tuple[_Level, csr_array, Array]:
    """Merge each node with the neighbour it is most strongly tied to."""
    n = len(leaks)
    diagonal = weights.sum(axis=1) + leaks
    rows, noise = entry_rows(weights), generator.random(n)
    # The same noise at both ends of an edge breaks ties without making long chains.
    pull = weights.data * (1 + 0.01 * ((noise[rows] + noise[weights.indices]) % 1))
    labels = strongest_neighbor_groups(weights, pull)
    groups = one_hot(labels, labels.max() + 1)
    level = _Level(groups, (_DAMPING / diagonal)[:, None], (diags_array(diagonal) - weights).tocsr())
    return level, without_loops(contracted(weights, labels)) / _OVERSHOOT, groups.T @ leaks
