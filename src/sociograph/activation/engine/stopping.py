"""When a run ends: after some steps, at a target, or at its limit."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...core.errors import ConvergenceError
from ...core.threads.meter import Convergence
from ...core.types import Array
from .sparse_vectors import EMPTY, SparseVector, added

MAX_STEPS = 100_000  # ends a run that settles too slowly to wait for
NO_LIMIT = (
    "The activation diverges: it does not fade from step to step, so its sum has no limit. "
    "Give a number of steps, lower decay, or use beta=1 with decay below 1."
)
_WINDOW = 12  # steps; a multiple of the short periods with which activation can swing between nodes
_VANISHED = 1e-300  # below this, rounding can keep an amount from ever shrinking
_ROUNDING = 1e-14  # a relative change this small is some tens of rounding errors


@dataclass(frozen=True)
class Stop:
    """End after ``steps``, or without them within ``tol`` of the limit, or once all of ``until`` is held."""

    steps: int | None
    tol: float = 1e-9
    until: SparseVector | None = None

    def is_met(self, steps: int, scores_at: Callable[[Array], Array]) -> bool:
        """Whether a run that has taken some steps is to take no more."""
        if self.until is not None and (scores_at(self.until.nodes) >= self.until.values).all():
            return True
        if self.steps is None and steps >= MAX_STEPS:
            raise ConvergenceError(
                f"The activation has not settled after {MAX_STEPS:,} steps. Give a number of steps, a "
                "larger tol, or let more of it fade in each step."
            )
        return steps == self.steps


class Series:
    """Says when the vectors p, pM, pM^2, ... add up to their limit, or that they have none."""

    def __init__(self, start: SparseVector, n: int, gain: float) -> None:
        """``gain`` is the most that one step can multiply the total by."""
        self._start, self._n, self._gain = start, n, gain
        self._earlier, self._latest, self._count = EMPTY, EMPTY, 0
        self._convergence = Convergence()

    def is_summed(self, vector: SparseVector, tol: float) -> bool:
        """Whether all that follows this vector is at most ``tol`` times what the sources were given."""
        allowed = self._start.times(tol).values.sum()
        if self._gain < 1:
            return self._is_within(vector.values.sum(), self._gain, allowed)
        if vector.values.sum() < _VANISHED:
            return True
        self._latest, self._count = added(self._latest, vector, self._n), self._count + 1
        if self._count % _WINDOW:
            return False
        earlier, latest = self._earlier, self._latest
        self._earlier, self._latest = latest, EMPTY
        if not earlier.size:
            return False
        # M has no negative entry, so what holds at every node between two windows holds for all later ones.
        if (latest.at(earlier.nodes) >= earlier.values * (1 - _ROUNDING)).all():
            raise ConvergenceError(NO_LIMIT)
        with np.errstate(divide="ignore"):
            gain = (latest.values / earlier.at(latest.nodes)).max()
        return gain < 1 and self._is_within(latest.values.sum(), gain, allowed)

    def _is_within(self, amount: float, gain: float, allowed: float) -> bool:
        """Whether the geometric series that follows an amount sums to no more than is allowed."""
        self._convergence.note(amount * gain, allowed * (1 - gain))
        return amount * gain <= allowed * (1 - gain)


class SteadyState:
    """Says when a state has stopped changing, or that it swings for ever."""

    def __init__(self, given: list[SparseVector], n: int) -> None:
        self._given, self._n = given, n
        self._previous, self._landmark = EMPTY, EMPTY
        self._total, self._change, self._count = 0.0, 0.0, 0
        self._convergence = Convergence()

    def is_reached(self, state: SparseVector, tol: float) -> bool:
        """Whether the changes to come, at the rate at which they shrink, are within ``tol`` of the total."""
        if not self._count:
            self._total = sum(vector.values.sum() for vector in self._given)
        change, before = self._gap(state, self._previous), self._change
        if self._count and change <= _ROUNDING:
            return True
        if self._count > 1 and change < before:
            self._convergence.note(change * before, tol * (before - change))
            if change * before <= tol * (before - change):
                return True
        # A return to the landmark that is far closer than a step is long is a cycle, not a slow approach.
        if self._count and self._gap(state, self._landmark) <= 1e-9 * change:
            raise ConvergenceError(
                "The activation has no steady state: it keeps swinging between the same nodes. "
                "Give a number of steps, or a retention above 0."
            )
        self._previous, self._change, self._count = state, change, self._count + 1
        if self._count.bit_count() == 1:  # Brent's way to find a cycle of any length
            self._landmark = state
        return False

    def _gap(self, one: SparseVector, other: SparseVector) -> float:
        return np.abs(added(one, other.times(-1.0), self._n).values).sum() / (self._total or 1.0)
