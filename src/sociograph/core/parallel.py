"""Work that splits into batches, run in order on threads or on the user's executor."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any, TypeVar

from .checks import check_integer
from .progress import reporting
from .types import Progress

Shared = TypeVar("Shared")
Batch = TypeVar("Batch")
Result = TypeVar("Result")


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
    the batches picklable. Only a few batches are in flight, and leaving early cancels those.
    """
    with ExitStack() as stack:
        report = stack.enter_context(reporting(progress, len(batches), label))
        if executor is None and min(workers, len(batches)) > 1:
            executor = ThreadPoolExecutor(workers, thread_name_prefix="sociograph")
            stack.callback(executor.shutdown, wait=False, cancel_futures=True)
        if executor is None:
            results: Iterator[Result] = (kernel(shared, batch) for batch in batches)
        else:
            pending: deque[Any] = deque()
            stack.callback(lambda: [future.cancel() for future in pending])
            results = _in_order(
                lambda batch: executor.submit(kernel, shared, batch), batches, pending, 2 * workers
            )
        for done, result in enumerate(results, 1):
            report(done)
            yield result


def _in_order(
    submit: Callable[[Batch], Any], batches: Sequence[Batch], pending: deque[Any], limit: int
) -> Iterator[Any]:
    waiting = deque(batches)
    while waiting or pending:
        while waiting and len(pending) < limit:
            pending.append(submit(waiting.popleft()))
        result = pending[0].result()
        pending.popleft()
        yield result
