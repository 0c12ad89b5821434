"""A matrix on a cluster behind the interface that the solvers use."""

from __future__ import annotations

import numpy as np

from ...core.types import Array
from ...kernels.linalg.operator import Operator
from . import blocks
from .components import connected_components, strong_components
from .matrix import BlockMatrix


class BlockOperator(Operator):
    """A matrix in blocks, or if ``turned`` its transpose, which is built only for a product."""

    def __init__(self, matrix: BlockMatrix, symmetric: bool, turned: bool = False) -> None:
        self.n, self.symmetric = matrix.cluster.layout.n, symmetric
        self._matrix, self._turned = matrix, turned and not symmetric

    def multiply(self, vector: Array) -> Array:
        matrix = self._matrix.transposed if self._turned else self._matrix
        return matrix.by_row(blocks.product, vector)

    def row_sums(self) -> Array:
        if self._turned:
            return np.array(self._matrix.merged(blocks.column_sums, sum))
        return self._matrix.by_row(blocks.row_sums)

    def diagonal(self) -> Array:
        return self._matrix.by_row(blocks.diagonal)

    def without_loops(self) -> Operator:
        return BlockOperator(self._matrix.changed(blocks.without_loops), self.symmetric, self._turned)

    def strong_components(self) -> Array:
        return (connected_components if self.symmetric else strong_components)(self._matrix)

    def within(self, labels: Array, inside: bool = True) -> Operator:
        return BlockOperator(
            self._matrix.changed(blocks.within, labels, inside), self.symmetric, self._turned
        )

    def transposed(self) -> Operator:
        return BlockOperator(self._matrix, self.symmetric, not self._turned)
