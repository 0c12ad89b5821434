"""Coarsening: merging groups of nodes into single nodes, and adding up the weights between them."""

from collections.abc import Sequence, Sized

import numpy as np
from scipy.sparse import csr_array

from ..core.arrays import entry_rows, one_hot, with_values
from ..core.types import Array
from .components import directed_components
from .votes import best_of_rows


def contracted(matrix: csr_array, labels: Array) -> csr_array:
    """The weight between each two labels. The diagonal is the sum of the entries inside a label."""
    n_labels = labels.max(initial=-1) + 1
    return members_of(labels, n_labels) @ merged_columns(matrix, labels, n_labels)


def coarse_graph(matrix: csr_array, labels: Array, directed: bool) -> csr_array:
    """The matrix of the graph with a node for each label, whose self-loop weighs as the edges inside it."""
    merged = contracted(matrix, labels)
    if directed:
        return merged
    # An edge inside a label was added from both ends, and a self-loop once.
    rows, loops = entry_rows(merged), np.bincount(labels, matrix.diagonal())
    inside = (merged.data + loops.take(rows)) / 2
    return with_values(merged, np.where(rows == merged.indices, inside, merged.data))


def members_of(labels: Array, n_labels: int) -> csr_array:
    """A row for each label, with a one for each member. A product with it adds up their rows."""
    return one_hot(labels, n_labels).T.tocsr()


def group_members(members: Array, groups: Sequence[Sized], n: int) -> csr_array:
    """As ``members_of``, for groups that may overlap. ``members`` holds their positions, group by group."""
    rows = np.arange(len(groups)).repeat(np.fromiter(map(len, groups), dtype=np.intp))
    matrix = csr_array((np.ones(len(rows)), (rows, members)), shape=(len(groups), n))
    return with_values(matrix, np.ones(matrix.nnz))


def merged_columns(matrix: csr_array, labels: Array, n_labels: int) -> csr_array:
    """The matrix with each column renamed to its label. A row may name one twice: a product adds those up."""
    columns = labels.take(matrix.indices)
    return csr_array((matrix.data, columns, matrix.indptr), shape=(matrix.shape[0], n_labels))


def strongest_neighbor_groups(matrix: csr_array, pull: Array) -> Array:
    """Labels from 0 that join each node to the neighbour of greatest ``pull``, a value for each entry.

    Every node has a neighbour. Among equals the first wins.
    """
    chosen = matrix.indices[best_of_rows(entry_rows(matrix), pull)]
    return directed_components(one_hot(chosen, matrix.shape[0]), "weak")
