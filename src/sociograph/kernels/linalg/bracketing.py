"""The largest eigenvalue by bounds that close on it, for matrices on which Krylov methods alone fail.

For a positive vector v, the eigenvalue of a strong component lies between the least and the largest of
(A v) / v on it (Collatz and Wielandt). When those meet, every entry is right in proportion to itself, however
unevenly the weights are spread. The vector is improved by Noda's inverse iteration where the matrix is cheap
to factor. Elsewhere Arnoldi's method runs on the matrix rescaled by v, whose eigenvector is nearly even.
"""

import numpy as np

from ...core.errors import ConvergenceError
from ...core.threads.meter import Convergence, portion
from ...core.types import Array
from .arnoldi import ROUNDING, arnoldi
from .direct import Elimination
from .operator import Operator

_TIE = 1e-10  # bounds as near as this have met, once they come no nearer
_FLOOR = 1e-290  # of an entry, beside the largest of its component; a little lower, floats lose digits
_JUDGED = 1e-250  # smaller entries are not waited for, once they are shown not to matter
_PRODUCTS = 40  # before each run of Arnoldi's method, which cannot correct entries far below the largest
_RESTARTS = 30  # of Arnoldi's method. If it needs more, rescaling helps more than going on
_ROUNDS_BEFORE_FACTORING = 8  # where that is possible but not cheap, products get a short try first
_MAX_ROUNDS = 200  # a guard only: each round gains digits
_MAX_FACTORINGS = 1000  # likewise, though the first ones gain little on very uneven weights

Pair = tuple[float, Array]


def bracketed_eigenpair(operator: Operator, elimination: Elimination | None) -> Pair:
    """For a matrix without entries between strong components. Those that lead peak at 1, the rest are 0."""
    labels, pair = operator.strong_components(), None
    with np.errstate(all="ignore"):  # a breakdown shows as bounds that are not finite
        if elimination is None or not elimination.is_cheap:
            rounds = _MAX_ROUNDS if elimination is None else _ROUNDS_BEFORE_FACTORING
            pair = _by_products(operator, labels, rounds)
            if pair and (pair[1] == _FLOOR).any():
                # The floor did no harm if the left vector gives those entries no weight beside the others.
                left = _by_products(operator.transposed(), labels, rounds)
                pair = pair if left and (left[1] * pair[1]).max() > 1e30 * _JUDGED else None
        if pair is None and elimination is not None:
            pair = _by_elimination(elimination, labels)
    if pair is None:
        raise no_convergence()
    return pair[0], pair[1] * (pair[1] > _JUDGED)


class _Bounds:
    """Each component's upper bound, whether it may lead, and how far its lower bound is behind."""

    def __init__(self, labels: Array, ratios: Array, judged: Array) -> None:
        low = -_largest(labels, np.where(judged, -ratios, -np.inf))
        self.high = _largest(labels, ratios)
        self.value = float(self.high.max())
        self.leading = self.high >= (1 - _TIE) * low.max()
        self.widths = np.where(self.leading & (self.high > 0), 1 - low / self.high, 0.0)
        self.width = self.widths.max()

    def have_met(self, previous_width: float) -> bool:
        return self.width <= ROUNDING or previous_width / 2 < self.width <= _TIE


def _by_elimination(elimination: Elimination, labels: Array) -> Pair | None:
    """Each step's vector is folded into the matrix and kept as logarithms, so no entry underflows."""
    ones, logs, previous = np.ones(len(labels)), np.zeros(len(labels)), np.inf
    convergence = Convergence()
    for _ in range(_MAX_FACTORINGS):
        bounds = _Bounds(labels, elimination.row_sums(), logs > np.log(_JUDGED))
        if not 0 < bounds.value < np.inf:
            break
        convergence.note(bounds.width, _TIE)
        met, previous = bounds.have_met(previous), bounds.width
        # Just above the upper bound, so that the system is not singular.
        factor = (bounds.leading / (bounds.high * (1 + 1e-13) + _FLOOR))[labels]
        # Only below the eigenvalue does the series diverge, and leave a solution that is not positive.
        if met and not (elimination.solve(factor * (1 + 10 * _TIE), ones) > 0).all():
            return bounds.value, np.exp(logs) * bounds.leading[labels]
        step = np.abs(elimination.solve(factor, ones))
        elimination, logs = elimination.balanced(step), logs + np.log(step)
        logs -= _largest(labels, logs)[labels]
    return None


def _by_products(operator: Operator, labels: Array, rounds: int) -> Pair | None:
    vector, previous = np.ones(operator.n), np.inf
    for _ in range(rounds):
        judged = vector > _JUDGED
        bounds = _Bounds(labels, judged * operator.multiply(vector) / vector, judged)
        if not 0 < bounds.value < np.inf:
            break
        if bounds.have_met(previous):
            return bounds.value, vector * bounds.leading[labels]
        # Components that are three digits ahead of the worst sit this round out.
        previous, unsettled = bounds.width, (bounds.widths > bounds.width / 1000)[labels]
        with portion(0.2):
            vector = _levelled(labels, _krylov_round(operator, labels, vector, unsettled))
    return None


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
    # Where Arnoldi's vector is faint, it is mostly the solver's error.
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
