"""Least squares on the pairs, from sums of products alone.

A permutation changes only the sums between the permuted terms and the fixed ones. The pairs that are missing
before or after it are then taken out of all sums.
"""

import numpy as np

from ...core.errors import InputError
from ...core.types import Array
from .design import Design
from .partialling import NEGLIGIBLE, partials_of
from .terms import Relation, products, values_at


def observed_sums(design: Design) -> tuple[Array, Array]:
    """Sums of products of the terms and, last, the outcome: over all ordered pairs, and the observed ones."""
    terms = [*design.terms, design.outcome.term]
    whole, left_out = products(terms, terms), values_at(terms, design.missing.source, design.missing.target)
    sums = whole - left_out @ left_out.T
    is_empty = sums.diagonal() <= NEGLIGIBLE * whole.diagonal()
    sums[is_empty] = sums[:, is_empty] = 0
    if sums[-1, -1] - sums[0, -1] ** 2 / sums[0, 0] <= NEGLIGIBLE * sums[-1, -1]:
        raise InputError("Every pair has the same value in the graph, so there is nothing to explain.")
    return whole, sums


class Linear:
    """The fitted model, with the t value of each coefficient as its ``statistics``."""

    def __init__(self, design: Design) -> None:
        self.design, p = design, len(design.predictors)
        self._fixed = [*design.terms, design.outcome.term]
        self._whole, sums = observed_sums(design)
        partials = partials_of(design, sums[:p, :p])
        fitted = partials.basis @ sums[:p, p]
        self.coefficients = partials.to_user @ fitted
        self.r_squared = 1 - (sums[p, p] - fitted @ fitted) / (sums[p, p] - sums[0, p] ** 2 / sums[0, 0])
        if self.r_squared > 1 - 1e3 * NEGLIGIBLE:  # residuals so near to rounding give no standard errors
            raise InputError(
                "The predictors give the graph exactly, so nothing is left to chance. Is the graph itself, "
                "or each of its layers, among them?"
            )
        # For each predictor: the others, its permuted residual and the outcome, in the order of ``permuted``.
        self._models = np.zeros((p, p + 1, 2 * p + 1))
        self._models[:, : p - 1, p:-1], self._models[:, p - 1, :p] = partials.others, partials.residuals
        self._models[:, p, -1] = 1
        self.statistics = self.permuted(np.arange(design.n))
        listed = [term for term in (design.missing, *self._fixed) if isinstance(term, Relation)]
        self.size = design.n + sum(len(term.values) for term in listed)

    def permuted(self, order: Array) -> Array:
        """The t value of each predictor's residual with its nodes in another order; NaN if it has none."""
        design, moved = self.design, [term.moved(order) for term in self.design.terms]
        crossed = products(moved, self._fixed)
        sums = np.block([[self._whole[:-1, :-1], crossed], [crossed.T, self._whole]])
        if len(design.missing.values):
            missing, now = design.missing, design.missing.moved(order)
            is_new = missing.at(now.source, now.target) == 0
            for i, j in ((missing.source, missing.target), (now.source[is_new], now.target[is_new])):
                left_out = values_at([*moved, *self._fixed], i, j)
                sums -= left_out @ left_out.T
        freedom = sums[0, 0] / (1 if design.directed else 2) - len(moved)
        models = self._models @ sums @ self._models.transpose(0, 2, 1)
        explained = np.linalg.pinv(models[:, :-2, :-2], NEGLIGIBLE, hermitian=True) @ models[:, :-2, -2:]
        left = models[:, -2:, -2:] - models[:, -2:, :-2] @ explained
        xx, xy, yy = left[:, 0, 0], left[:, 0, 1], left[:, 1, 1]
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(xx > NEGLIGIBLE, xy * np.sqrt(freedom / (xx * yy - xy**2).clip(0)), np.nan)
