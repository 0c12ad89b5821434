"""The components of a matrix in blocks. Only labels, one a node, reach the client."""

from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from ...core.threads.executors import Parcel
from ...core.types import Array
from ...kernels.components import directed_components
from . import blocks
from .blocks import Block, Rows
from .matrix import ENTRIES_A_BLOCK, BlockMatrix


def connected_components(matrix: BlockMatrix) -> Array:
    """Labels from 0 for a symmetric matrix: each block finds its own components, and these are joined."""
    return np.unique(matrix.merged(_block_roots, _joint_roots), return_inverse=True)[1]


def strong_components(matrix: BlockMatrix) -> Array:
    """Labels from 0, equal for nodes that can each reach the other.

    Nodes are ranked at random, and each learns the least rank that reaches it and the least that it
    reaches. Where the two agree, it is in that node's component. An edge whose ends differ in either lies
    in no component. Rounds of this drop edges until one worker can hold the rest and finish.
    """
    n = matrix.cluster.layout.n
    generator, roots = np.random.default_rng(0), np.arange(n)
    # Each round settles at least one component, and in the end only self-loops are left.
    while matrix.merged(_count_entries, sum) > max(ENTRIES_A_BLOCK, 2 * n):
        ranked = generator.permutation(n)
        matrix = matrix.changed(blocks.without_loops)  # also so that the graph does not keep the transpose
        one_way, other_way = _least_reached(matrix, ranked), _least_reached(matrix.transposed, ranked)
        settled = one_way == other_way
        roots = np.where(settled, ranked[one_way], np.arange(n))[roots]
        groups = np.where(settled, -1 - np.arange(n), one_way * n + other_way)
        matrix = matrix.changed(blocks.within, groups, True)
    with matrix.job() as job:
        labels = job.submit(_strong_labels, job.beside(blocks.entries, matrix.futures), n).result()
    return np.unique(labels[roots], return_inverse=True)[1]


def _least_reached(matrix: BlockMatrix, ranked: Array) -> Array:
    """For each node, the least rank among all that it reaches. ``ranked`` lists the nodes by rank."""
    least = ranked.argsort()
    for _ in range(len(ranked)):
        before, least = least, matrix.by_row(_least_neighbor, least)
        least = least[ranked[least]]  # what the least node reaches is reached too
        if np.array_equal(before, least):
            break
    return least


# What runs on the workers.


def _count_entries(block: Block) -> int:
    return block.matrix.nnz


def _least_neighbor(block: Block, ranks: Parcel) -> Array:
    matrix, least = block.matrix, ranks.value[block.nodes]
    filled = np.flatnonzero(np.diff(matrix.indptr))
    nearby = np.minimum.reduceat(ranks.value[matrix.indices], matrix.indptr[filled])
    least[filled] = np.minimum(least[filled], nearby)
    return least


def _labels(source: Array, target: Array, n: int, connection: Literal["weak", "strong"]) -> Array:
    pattern = csr_array((np.ones(len(source)), (source, target)), shape=(n, n))
    return directed_components(pattern, connection)


def _strong_labels(tables: list[Rows], n: int) -> Array:
    rows = blocks.joined(tables)
    return _labels(rows.source, rows.target, n, "strong")


def _roots(source: Array, target: Array, n: int) -> Array:
    """For each node, the first node of its component."""
    labels = _labels(source, target, n, "weak")
    return np.unique(labels, return_index=True)[1].astype(labels.dtype)[labels]


def _block_roots(block: Block) -> Array:
    rows = blocks.entries(block)
    return _roots(rows.source, rows.target, block.matrix.shape[1])


def _joint_roots(parts: list[Array]) -> Array:
    n = len(parts[0])
    return _roots(np.tile(np.arange(n, dtype=parts[0].dtype), len(parts)), np.concatenate(parts), n)
