"""Fuzzy c-means on arrays (Bezdek), and the choice of a fuzziness that does not collapse.

The plain rounds converge slowly, so after every two the centres leap ahead along their path, as in
Varadhan and Roland's SQUAREM. A leap that raises the cost is taken back.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...core.arguments.options import check_number
from ...core.errors import ConvergenceError
from ...core.threads.percent import Report
from ...core.types import Array
from .lloyd import Fit
from .metrics import Space

# Each step takes about a third off the excess over 1, which is what the shares depend on.
FUZZINESS_LADDER = (2.0, 1.7, 1.5, 1.3, 1.2, 1.15, 1.1, 1.07, 1.05, 1.03, 1.02, 1.01, 1.005, 1.002, 1.001)
_LEAST_CRISPNESS = 1 / 3  # of the way from equal shares to crisp ones. Less tells little of a row's cluster
_LEAST_SEPARATION = 1 / 9  # of the cost between the two closest crisp centres: a third of their distance
_LONG_RUN = 1_000  # rounds. Most fits settle in a tenth of them
_NOISE = 1e-13  # changes in shares and costs below this are rounding


class _Round(NamedTuple):
    shares: Array  # for the centres that the round began with, a row a cluster
    cost: float  # likewise
    centers: Array  # the next ones


def check_fuzziness(fuzziness: float | None) -> float | None:
    """Return a ``fuzziness=`` option if it is usable."""
    return None if fuzziness is None else check_number("fuzziness", fuzziness, above=1, at_most=100)


def shares_from(costs: Array, fuzziness: float) -> Array:
    """Shares in proportion to ``cost ** (-1 / (fuzziness - 1))``, a row a cluster and a column an item.

    An item at no cost from some centres shares itself among those.
    """
    least = costs.min(axis=0)
    # Ratios to the least cost lie in [0, 1], so no power of them overflows.
    shares = (
        least / costs if least.all() else np.divide(least, costs, out=np.ones_like(costs), where=costs > 0)
    )
    if fuzziness != 2:
        shares **= 1 / (fuzziness - 1)
    shares /= shares.sum(axis=0)
    return shares


def all_shares(space: Space, centers: Array, fuzziness: float) -> Array:
    """The share of each point (a column) in each cluster (a row)."""
    shares = np.empty((len(centers), len(space)))
    for block in space.blocks(len(centers)):
        shares[:, block] = shares_from(space.take(block).costs(centers), fuzziness)
    return shares


def is_flat(shares: Array) -> bool:
    """Whether the typical item's greatest share is too near an equal share to say much."""
    equal = 1 / len(shares)
    return bool(np.median(shares.max(axis=0)) < equal + _LEAST_CRISPNESS * (1 - equal))


def softest_fit(space: Space, crisp: Array, tol: float, max_iter: int, report: Report) -> tuple[Fit, float]:
    """The fit at the highest fuzziness that keeps the crisp centres apart and the shares uneven."""
    least = _LEAST_SEPARATION * _separation(space, crisp)

    def collapsed(state: _Round) -> bool:
        return is_flat(state.shares) or _separation(space, state.centers) < least

    for fuzziness in FUZZINESS_LADDER[:-1]:
        if (fit := _iterate(space, crisp, fuzziness, tol, max_iter, collapsed, report)) is not None:
            return fit, fuzziness
    return fuzzy_fit(space, crisp, FUZZINESS_LADDER[-1], tol, max_iter, report), FUZZINESS_LADDER[-1]


def fuzzy_fit(
    space: Space, centers: Array, fuzziness: float, tol: float, max_iter: int, report: Report
) -> Fit:
    """The fixed point that the rounds reach from some centres. Its ``labels`` are shares."""
    fit = _iterate(space, centers, fuzziness, tol, max_iter, lambda state: False, report)
    assert fit is not None
    return fit


def _iterate(
    space: Space,
    centers: Array,
    fuzziness: float,
    tol: float,
    max_iter: int,
    give_up: Callable[[_Round], bool],
    report: Report,
) -> Fit | None:
    first = _round(space, centers, fuzziness)
    longest, slowness = 4.0, 1.0  # leaps start short, and may grow fourfold after each that holds
    for rounds in range(0, max_iter, 3):
        if give_up(first):
            return None
        second = _round(space, first.centers, fuzziness)
        step = first.centers - centers
        bend = second.centers - first.centers - step
        # Steps that shrink by a factor r add up to 1 / (1 - r) of the first, and this ratio estimates that.
        reach = max(float(np.linalg.norm(step) / (np.linalg.norm(bend) or np.inf)), 1.0)
        slowness = max(slowness, reach)
        change = np.abs(second.shares - first.shares).max()
        report(np.log(max(change, _NOISE)) / np.log(min(tol, 0.1)))  # the share of the digits that are right
        # Symmetric data has a valley of equally good centres, along which the rounds would creep for ever.
        is_creeping = rounds >= _LONG_RUN and change <= _LONG_RUN * tol
        if change * slowness <= tol or is_creeping or change <= _NOISE / min(fuzziness - 1, 1):
            return Fit(second.shares, first.centers, second.cost)
        leap = min(reach, longest)
        centers = centers + 2 * leap * step + leap**2 * bend
        centers = space.means(centers, np.ones(len(centers)), second.centers)
        first = _round(space, centers, fuzziness)
        if _is_worse(space, first, centers, second, step):
            centers, longest = second.centers, max(leap / 4, 1.0)
            first = _round(space, centers, fuzziness)
        elif leap == longest:
            longest *= 4
    raise ConvergenceError(
        f"Fuzzy c-means did not settle to within {tol:g} in {max_iter:,} rounds. Raise max_iter or tol."
    )


def _is_worse(space: Space, landed: _Round, centers: Array, plain: _Round, step: Array) -> bool:
    if space.metric == "jaccard":  # means do not minimise this cost, so judge by the step that is left
        return bool(np.linalg.norm(landed.centers - centers) > 2 * np.linalg.norm(step))
    return landed.cost > plain.cost * (1 + _NOISE)


def _round(space: Space, centers: Array, fuzziness: float) -> _Round:
    shares = np.empty((len(centers), len(space)))
    sums, totals, cost = np.zeros_like(centers), np.zeros(len(centers)), 0.0
    for block in space.blocks(len(centers)):
        part = space.take(block)
        costs = part.costs(centers)
        shares[:, block] = shares_from(costs, fuzziness)
        weights = shares[:, block] ** fuzziness
        sums += part.sums(weights)
        totals += weights.sum(axis=1)
        cost += float(np.vdot(weights, costs))
    return _Round(shares, cost, space.means(sums, totals, centers))


def _separation(space: Space, centers: Array) -> float:
    costs = space.among(centers)
    np.fill_diagonal(costs, np.inf)
    return float(costs.min())
