"""The three rules of spreading, each a synchronous step around ``Flow.send``."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...core.errors import ConvergenceError
from ...core.threads import meter
from ...core.types import Array
from .flow import Factor, Flow
from .sparse_vectors import EMPTY, SparseVector, Totals, added
from .stopping import Series, SteadyState, Stop


@dataclass(frozen=True)
class Settings:
    """The numbers of a rule. Each rule reads those that it has."""

    decay: float = 1.0
    threshold: float = 0.0
    max_active: int | None = None
    step_weights: tuple[float, ...] | None = None
    retention: Factor | None = None
    injections: Mapping[int, SparseVector] | None = None

    @property
    def prunes(self) -> bool:
        """Whether anything that arrives may be dropped."""
        return self.threshold > 0 or self.max_active is not None

    def factor(self, step: int) -> float:
        """The multiplier on what is sent in a step, counted from 1."""
        return self.decay * self.step_weights[step - 1] if self.step_weights else self.decay

    def pruned(self, vector: SparseVector) -> SparseVector:
        """The vector without entries under the threshold or past ``max_active``."""
        vector = finite(vector)
        if self.threshold:
            vector = vector.where(vector.values >= self.threshold)
        return vector if self.max_active is None else vector.strongest(self.max_active)


class Run:
    """Activation on its way. After each step it can say what moved, for an explanation."""

    counts_arrivals = False  # whether a score is all that ever arrived, rather than what is held at the end
    path_has_one_timing = False  # false if activation can wait at a node and leave it in several steps

    def __init__(self, flow: Flow, start: SparseVector, settings: Settings) -> None:
        self.flow, self.settings, self.steps = flow, settings, 0
        self.sent, self.injected = EMPTY, start
        self._held = self._passed = start

    def finish(self, stop: Stop) -> SparseVector:
        """Take steps until ``stop`` says so or nothing can move, and give the scores."""
        with np.errstate(over="ignore", invalid="ignore"):
            while self.can_move() and not stop.is_met(self.steps, self.scores_at):
                self.advance()
                if stop.steps is not None:
                    meter.advance(self.steps / stop.steps)
                elif self.is_settled(stop.tol):
                    break
        return finite(self.close())

    def advance(self) -> None:
        """Take one step."""
        self.steps += 1
        self.injected = EMPTY
        self._move()

    def can_move(self) -> bool:
        """Whether another step could change anything."""
        return self._held.size > 0

    def is_settled(self, tol: float) -> bool:
        """Whether the limit is reached. Asked after every step of a run that has no number of steps."""
        return False

    def held(self) -> SparseVector:
        """What the next step starts from."""
        return self._held

    def hold(self, vector: SparseVector) -> None:
        """Start the next step from this instead."""
        self._held = vector

    def kept(self, before: SparseVector) -> SparseVector:
        """What stayed in place in the last step, of what was held before it."""
        return before

    def passed(self) -> SparseVector:
        """What the last step left of all that stayed and arrived."""
        return self.held()

    def scores(self) -> SparseVector:
        """The scores so far."""
        return self.held()

    def scores_at(self, nodes: Array) -> Array:
        """The scores of some nodes so far."""
        return self._held.at(nodes)

    def close(self) -> SparseVector:
        """The final scores."""
        return self.scores()

    def _move(self) -> None:
        raise NotImplementedError


class Tallied(Run):
    """A run whose scores are running totals, so that a step costs no more than its frontier."""

    path_has_one_timing = True

    def __init__(self, flow: Flow, start: SparseVector, settings: Settings) -> None:
        super().__init__(flow, start, settings)
        self._totals = Totals(flow.links.buffers, start)

    def scores(self) -> SparseVector:
        return self._totals.sparse()

    def scores_at(self, nodes: Array) -> Array:
        return self._totals.values[nodes]

    def close(self) -> SparseVector:
        return self._totals.close()


class Spread(Tallied):
    """Each step forwards only what has just arrived: p <- pM, a <- a + p."""

    counts_arrivals = True

    def __init__(self, flow: Flow, start: SparseVector, settings: Settings) -> None:
        super().__init__(flow, start, settings)
        self._series = Series(start, flow.links.n, settings.decay if flow.conserves else np.inf)

    def is_settled(self, tol: float) -> bool:
        return self._series.is_summed(self._held, tol)

    def kept(self, before: SparseVector) -> SparseVector:
        return EMPTY

    def _move(self) -> None:
        self.sent = self._held.times(self.settings.factor(self.steps))
        self._held = self.settings.pruned(self.flow.send(self.sent))
        self._totals.add(self._held)


class Accumulate(Run):
    """Each step forwards all that a node has, and the node keeps it too: a <- a + aM."""

    def _move(self) -> None:
        self.sent = self._held.times(self.settings.factor(self.steps))
        self._held = self.settings.pruned(added(self._held, self.flow.send(self.sent), self.flow.links.n))


class Fire(Tallied):
    """Each node fires once, in the round after it passes the threshold. Values stop at 1."""

    def __init__(self, flow: Flow, start: SparseVector, settings: Settings) -> None:
        super().__init__(flow, start, settings)
        self._ready = start.nodes[start.values > settings.threshold]

    def can_move(self) -> bool:
        return len(self._ready) > 0

    def held(self) -> SparseVector:
        return self.scores()

    def _move(self) -> None:
        levels, threshold = self._totals.values, self.settings.threshold
        self.sent = SparseVector(self._ready, levels[self._ready] * self.settings.decay)
        arrived = finite(self.flow.send(self.sent))
        if self.settings.max_active is not None:
            arrived = arrived.strongest(self.settings.max_active)
        # Levels never fall, so a node that was already over the threshold has fired.
        unfired = arrived.nodes[levels[arrived.nodes] <= threshold]
        self._totals.add(arrived)
        levels[arrived.nodes] = np.minimum(levels[arrived.nodes], 1.0)
        self._ready = unfired[levels[unfired] > threshold]


class Diffuse(Run):
    """Each node keeps a share and divides the rest among its neighbours. ``decay`` is one minus the loss."""

    def __init__(self, flow: Flow, start: SparseVector, settings: Settings) -> None:
        super().__init__(flow, start, settings)
        self._injections = settings.injections or {}
        self._last_injection = max(self._injections, default=0)
        self._steady = SteadyState([start, *self._injections.values()], flow.links.n)
        self._kept = EMPTY

    def can_move(self) -> bool:
        return self._held.size > 0 or self.steps < self._last_injection

    def is_settled(self, tol: float) -> bool:
        return self.steps >= self._last_injection and self._steady.is_reached(self._held, tol)

    def kept(self, before: SparseVector) -> SparseVector:
        return self._kept

    def passed(self) -> SparseVector:
        return self._passed

    def _move(self) -> None:
        assert self.settings.retention is not None
        nodes, n = self._held.nodes, self.flow.links.n
        sends = (self.flow.links.strengths[nodes] > 0) & self.flow.relays(nodes)
        retention = np.where(sends, self.settings.retention[nodes], 1.0)
        self._kept = self._held.times(retention * self.settings.decay).nonzero()
        self.sent = self._held.times((1 - retention) * self.settings.decay)
        self._passed = self.settings.pruned(added(self._kept, self.flow.send(self.sent), n))
        self.injected = self._injections.get(self.steps, EMPTY)
        self._held = added(self._passed, self.injected, n)


@dataclass(frozen=True)
class Query:
    """All that is needed to run a rule, or to run it again for its history or an explanation."""

    rule: type[Run]
    flow: Flow
    start: SparseVector
    settings: Settings

    def begin(self) -> Run:
        """A run that has taken no step."""
        return self.rule(self.flow, self.start, self.settings)


def finite(vector: SparseVector) -> SparseVector:
    """The vector, if no amount has overflowed."""
    if not np.isfinite(vector.values).all():
        raise ConvergenceError(
            "The activation diverges: it grew past the largest number. Take fewer steps, lower decay, the "
            "weights or the amounts, or use beta=1, with which a node passes on no more than it has."
        )
    return vector
