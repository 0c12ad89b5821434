"""The largest eigenvalue by bounds that close on it, for matrices on which Krylov methods alone fail.

For a positive vector v, the eigenvalue of a strong component lies between the least and the largest of
(A v) / v on it (Collatz and Wielandt). When those meet, every entry is right in proportion to itself, however
unevenly the weights are spread. The vector is improved by Noda's inverse iteration where the matrix is cheap
to factor. Elsewhere Arnoldi's method runs on the matrix rescaled by v, whose eigenvector is nearly even.
"""

import numpy as np

from ...core.errors import ConvergenceError
from ...core.types import Array
from .arnoldi import ROUNDING, arnoldi
from .direct import Elimination
from .operator import Operator

_TIE = 1e-10  # bounds as near as this have met, once they come no nearer
_FLOOR = 1e-290  # of an entry, beside the largest of its component
_JUDGED = 1e-250  # smaller entries feel the floor, and bound nothing
_PRODUCTS = 40  # before each run of Arnoldi's method
_RESTARTS = 30
_ROUNDS_BEFORE_FACTORING = 8  # where that is possible, but not cheap
_MAX_ROUNDS = 500


def bracketed_eigenpair(operator: Operator, elimination: Elimination | None) -> tuple[float, Array]:
    """For a matrix without entries between strong components. Those that lead peak at 1, the rest are 0."""
    labels = operator.strong_components()
    vector, previous = np.ones(operator.n), np.inf
    with np.errstate(all="ignore"):  # a breakdown shows as bounds that are not finite
        for count in range(_MAX_ROUNDS):
            ratios, judged = operator.multiply(vector) / vector, vector > _JUDGED
            low = -_largest(labels, np.where(judged, -ratios, -np.inf))
            high = _largest(labels, np.where(judged, ratios, 0.0))
            leading = high >= (1 - _TIE) * low.max()
            widths = np.where(leading, 1 - low / high, 0.0)
            width = np.nanmax(widths, initial=0.0)
            if not 0 < high.max() < np.inf:
                break
            if width <= ROUNDING or previous / 2 < width <= _TIE:
                return float(high.max()), vector * (leading[labels] & judged)
            previous, unsettled = width, (widths > width / 1000)[labels]
            if elimination and (elimination.is_cheap or count >= _ROUNDS_BEFORE_FACTORING):
                vector = elimination.solve(leading[labels] / (high[labels] * (1 + 1e-13) + _FLOOR), vector)
            else:
                vector = _krylov_round(operator, labels, vector, unsettled)
            vector = _levelled(labels, vector)
    raise no_convergence()


def _krylov_round(operator: Operator, labels: Array, vector: Array, unsettled: Array) -> Array:
    """Products never subtract, so they correct the small entries; Arnoldi's method then does the rest."""
    for _ in range(_PRODUCTS):
        image = operator.multiply(vector)
        # The mean logarithm is near that of the eigenvalue long before the bounds are.
        growth = np.exp(np.bincount(labels, np.log((image / vector).clip(min=_FLOOR))) / np.bincount(labels))
        vector = _levelled(labels, vector + image / growth[labels] * 4)
    size = (operator.multiply(vector) / vector)[unsettled].max()
    pair = arnoldi(lambda x: operator.multiply(vector * x) / (vector * size), 1.0 * unsettled, 0.0, _RESTARTS)
    if pair is None or not np.isfinite(pair[1]).all():
        return vector
    found = (_largest(labels, pair[1]) > 1e-3 * pair[1].max())[labels]
    return np.where(found, vector * pair[1].clip(min=ROUNDING * pair[1].max()), vector)


def _levelled(labels: Array, vector: Array) -> Array:
    vector = np.abs(vector)
    return (vector / _largest(labels, vector)[labels]).clip(min=_FLOOR)


def _largest(labels: Array, values: Array) -> Array:
    largest = np.full(labels.max() + 1, -np.inf)
    np.maximum.at(largest, labels, values)
    return largest


def no_convergence() -> ConvergenceError:
    """The error for an eigenvector that was not found."""
    return ConvergenceError(
        "The largest eigenvalue is too close to the next ones, or the weights too far apart, for its "
        "eigenvector to be found. Use pagerank, which always converges."
    )
