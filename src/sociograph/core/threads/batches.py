"""Work that splits into batches, run in order on threads or on the user's executor."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from typing import Any, TypeVar

from ..arguments.options import check_integer
from ..types import Progress
from .executors import Runner, runner_for
from .progress import reporting
from .stopping import checkpoint

Shared = TypeVar("Shared")
Batch = TypeVar("Batch")
Result = TypeVar("Result")
Map = Callable[[Callable[[Any], Any], Sequence[Any]], list[Any]]


def count_workers(workers: int | None, worthwhile: bool = True) -> int:
    """The number of threads for a ``workers=`` option. None means all, if the work is large enough."""
    if workers is not None:
        return check_integer("workers", workers, 1)
    if not worthwhile:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    cap = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return min(cores, int(cap)) if cap.isdecimal() and int(cap) > 0 else cores


def map_batches(
    kernel: Callable[[Shared, Batch], Result],
    shared: Shared,
    batches: Sequence[Batch],
    *,
    workers: int = 1,
    executor: Any = None,
    progress: Progress = False,
    label: str = "",
) -> Iterator[Result]:
    """Yield ``kernel(shared, batch)`` for each batch, in order, so that sums do not depend on the workers.

    For an ``executor`` in other processes, the kernel must be a module's function, and ``shared`` and
    the batches picklable. Two tasks are in flight for each that can run, and leaving early cancels those.
    Those that run on threads of this process end at the kernel's next ``checkpoint``.
    """
    with ExitStack() as stack:
        report = stack.enter_context(reporting(progress, len(batches), label))
        if executor is None and min(workers, len(batches)) > 1:
            executor = ThreadPoolExecutor(workers, thread_name_prefix="sociograph")
            stack.callback(executor.shutdown, wait=False, cancel_futures=True)
        if executor is None:
            results = (kernel(shared, batch) for batch in batches)
        else:
            results = _in_order(runner_for(executor, kernel, shared, workers), list(batches))
        for done, result in enumerate(stack.enter_context(closing(results)), 1):
            checkpoint()
            report(done)
            yield result


def in_turn(function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
    """A ``Map`` on this thread."""
    return list(map(function, items))


@contextmanager
def thread_map(workers: int) -> Iterator[Map]:
    """A ``Map`` on threads that last, for many short rounds of work."""
    if workers == 1:
        yield in_turn
        return

    def on_threads(function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
        return list(pool.map(function, items)) if len(items) > 1 else in_turn(function, items)

    with ThreadPoolExecutor(workers, thread_name_prefix="sociograph") as pool:
        yield on_threads


def _in_order(runner: Runner, batches: list[Any]) -> Generator[Any, None, None]:
    pending: deque[Any] = deque()
    sent = 0
    try:
        while sent < len(batches) or pending:
            while sent < len(batches) and len(pending) < 2 * runner.slots:
                # Tasks shrink towards the end, so that the workers finish together.
                size = max(min(runner.batches_a_task, (len(batches) - sent) // (2 * runner.slots)), 1)
                pending.append(runner.submit(batches[sent : sent + size]))
                sent += size
            results = runner.results(pending[0])
            pending.popleft()
            yield from results
    finally:
        for future in pending:
            future.cancel()
        runner.close()
