"""Snapshots as matrices on common node numbers, each with the ties of its neighbours in time beside it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import block_diag, csr_array

from ...building.matrices.arrays import from_adjacency
from ...community import leiden
from ...core.arrays import entry_rows, with_values, without_loops
from ...core.graph import Graph
from ...core.types import Array

# These four were tuned on the planted snapshots in benchmarks/evolving.py.
_REACH = 5  # snapshots on either side
_NEAR, _WIDE = (
    0.5,
    0.8,
)  # how much of a tie's weight is left one step away: to see events, and to see through noise
_POWER = 3  # ties add up by this norm, since one that merely persists is little new evidence
_BATCH_ENTRIES = 500_000  # small snapshots are divided in one call, because each call has a fixed cost


class Layer(NamedTuple):
    """The nodes that have ties in a snapshot, those ties, and two sums of them with the neighbours' ties."""

    nodes: Array
    ties: csr_array
    near: csr_array
    wide: csr_array

    @property
    def unit(self) -> float:
        """The weight that is as much evidence as one tie."""
        return float(self.ties.data @ self.ties.data / self.ties.data.sum())


def layers_of(graphs: Sequence[Graph], positions: Sequence[Array], n: int, weighted: bool) -> list[Layer]:
    """A layer for each graph, all of which have ties. ``positions`` places their nodes among ``n``."""
    matrices = [without_loops(graph.matrix("both", weighted)) for graph in graphs]
    typical = np.median(np.concatenate([matrix.data for matrix in matrices]))
    plain = []
    for matrix, places in zip(matrices, positions, strict=True):
        tied = np.flatnonzero(np.diff(matrix.indptr))
        # A pair with a hundred contacts is not a hundred times the evidence of a pair with one.
        weights = np.log1p((matrix.data / typical).clip(1e-9, 1e9))
        plain.append((places[tied], with_values(matrix, weights)[tied][:, tied]))
    layers, place = [], np.full(n, -1, dtype=np.int32)
    for step, (nodes, ties) in enumerate(plain):
        place[nodes] = np.arange(len(nodes))
        parts = []
        for other in range(max(step - _REACH, 0), min(step + _REACH + 1, len(plain))):
            here, matrix = place[plain[other][0]], plain[other][1]
            rows, columns = here[entry_rows(matrix)], here[matrix.indices]
            kept = np.flatnonzero((rows >= 0) & (columns >= 0))
            parts.append(
                (matrix.data[kept], np.full(len(kept), abs(other - step)), rows[kept], columns[kept])
            )
        weights, gaps, rows, columns = map(np.concatenate, zip(*parts, strict=True))
        near, wide = (
            csr_array(((weights * decay**gaps) ** _POWER, (rows, columns)), ties.shape).power(1 / _POWER)
            for decay in (_NEAR, _WIDE)
        )
        layers.append(Layer(nodes, ties, near, wide))
        place[nodes] = -1
    return layers


def divided(
    matrices: Sequence[csr_array], resolution: float, generator: "np.random.Generator"
) -> Iterator[Array]:
    """Labels from 0 for each matrix, by the Leiden algorithm."""
    batches = np.cumsum([matrix.nnz for matrix in matrices]) // _BATCH_ENTRIES
    for batch in np.unique(batches):
        blocks = [matrices[i] / matrices[i].sum() for i in np.flatnonzero(batches == batch).tolist()]
        # In k blocks of equal weight, k times the resolution gives each its own modularity.
        graph = from_adjacency(block_diag(blocks, format="csr"), directed=False)
        labels = leiden(graph, resolution=resolution * len(blocks), rng=generator, progress=False).labels
        for part in np.split(labels, np.cumsum([block.shape[0] for block in blocks])[:-1]):
            yield compact(part)


def compact(labels: Array) -> Array:
    """The same clusters, numbered from 0 without gaps."""
    return np.unique(labels, return_inverse=True)[1]
