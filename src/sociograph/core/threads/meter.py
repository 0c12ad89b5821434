"""The progress of the call that is running, which its kernels report without being handed anything.

A public function opens ``metering``. Inside it a loop calls ``advance``, and a function with several parts
gives each a ``portion``. Outside it, and on other threads, these do nothing.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")

_ITEMS_A_REPORT = 1024  # enough to hide the cost of a report, even beside the quickest loop in Python


@dataclass(slots=True)
class Meter:
    """The part that is running, from ``start`` to ``end``, and what is ``done``, as shares of the call."""

    report: Callable[[float], object]
    start: float = 0.0
    end: float = 1.0
    done: float = 0.0

    def advance(self, share: float) -> None:
        """As the function of this name."""
        if (done := self.start + min(share, 1.0) * (self.end - self.start)) > self.done:
            self.done = done
            self.report(done)


current_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)


def advance(share: float) -> None:
    """Say that a share of the running part is done. A share below an earlier one changes nothing."""
    if (meter := current_meter.get()) is not None:
        meter.advance(share)


@contextmanager
def portion(share: float) -> Iterator[None]:
    """Make the code inside a part that takes a share of what is left. What follows it has the rest.

    A share is a rough guess at the time taken. It sets the pace of a bar, and nothing else.
    """
    if (meter := current_meter.get()) is None:
        yield
        return
    end = meter.end
    meter.start, meter.end = meter.done, meter.done + share * (end - meter.done)
    try:
        yield
        meter.advance(1.0)
    finally:
        meter.start, meter.end = meter.done, end


@contextmanager
def reporting_to(meter: Meter | None) -> Iterator[None]:
    """Give the code inside a meter of its own, or none."""
    token = current_meter.set(meter)
    try:
        yield
    finally:
        current_meter.reset(token)


def paced(items: Iterable[Item], expected: int) -> Iterator[Item]:
    """The items, of which about ``expected`` will come, with an ``advance`` now and then."""
    remaining = iter(items)

    def runs() -> Iterator[Iterator[Item]]:
        for done in range(0, expected, _ITEMS_A_REPORT):
            advance(done / expected)
            yield islice(remaining, _ITEMS_A_REPORT)
        yield remaining

    return chain.from_iterable(runs())


class Convergence:
    """Reports the share of the wanted digits that an iteration has gained. Each takes about as long."""

    def __init__(self) -> None:
        self._digits = 0.0

    def note(self, error: float, allowed: float = 1.0) -> None:
        """Take the latest error. The first one sets the number of digits to gain."""
        if 0 < allowed < error < math.inf and (missing := math.log(error) - math.log(allowed)):
            self._digits = self._digits or missing
            advance(1 - missing / self._digits)
