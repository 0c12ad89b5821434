"""Progress of work that has stages, or no count of steps that is known beforehand."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from ..types import Progress
from .meter import Meter, reporting_to
from .progress import reporting

Report = Callable[[float], object]  # takes the share of the work that is done, from 0 to 1


@contextmanager
def reporting_percent(progress: Progress, label: str) -> Iterator[Report]:
    """Give a ``Report`` for a ``progress=`` option. What it shows only rises, and is 100 only at the end."""
    with reporting(progress, 100, label) as show:
        shown = 0

        def report(share: float) -> None:
            nonlocal shown
            if (percent := min(int(100 * share), 99)) > shown:
                show(shown := percent)

        yield report
        show(100)


@contextmanager
def metering(progress: Progress, label: str) -> Iterator[None]:
    """Show, for a ``progress=`` option, what the code inside tells ``advance``."""
    with reporting_percent(progress, label) as report, reporting_to(Meter(report)):
        yield


@contextmanager
def stepping(progress: Progress, expected: int, label: str) -> Iterator[Callable[[], object]]:
    """Give a function to call after each step, of which about ``expected`` will come."""
    with reporting_percent(progress, label) as report:
        steps = count(1)
        yield lambda: report(next(steps) / expected)


def stage(report: Report, start: float, end: float) -> Report:
    """The ``Report`` for a part of the work, which runs from one share of the whole to another."""
    return lambda share: report(start + share * (end - start))


def unreported(share: float) -> None:
    """The ``Report`` of a caller who wants none."""
