"""Handing batches to threads, to other processes or to a Dask cluster, which is known only by its methods."""

from __future__ import annotations

import os
import pickle
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from time import monotonic, perf_counter
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from ..errors import InputError, InputTypeError
from .stopping import result_of, until

Kernel = Callable[[Any, Any], Any]

_TASK_SECONDS = 0.25  # long beside the cost of a task, short beside the wait after an interrupt
_IDLE_SECONDS = 10.0  # that a pool's process keeps shared data: more than the usual pause between tasks
_PIECE_BYTES = 1 << 22  # Dask warns of a task above 10 MB


class Runner:
    """Runs each batch as a task of its own, on threads that see the shared data where it is."""

    def __init__(self, executor: Any, kernel: Kernel, shared: Any, slots: int) -> None:
        self.executor, self.kernel, self.shared = executor, kernel, shared
        self.slots = slots  # how many tasks can run at once
        self.batches_a_task = 1
        self._stop = threading.Event()

    def submit(self, batches: Sequence[Any]) -> Any:
        """Start a task, and give its future."""
        return self.executor.submit(until, self._stop, _run, self.kernel, self.shared, batches)

    def results(self, future: Any) -> list[Any]:
        """Wait for a task, and give the result of each of its batches."""
        return result_of(future).results

    def close(self) -> None:
        """Stop what still runs, and let go of what the workers hold for us."""
        self._stop.set()


class _ProcessRunner(Runner):
    """For other processes, which keep the shared data under a token so that later tasks travel light.

    A pool cannot address a process. So the first tasks carry the data, and so do the next ones after a task
    has met a process without it.
    """

    def __init__(self, executor: Any, kernel: Kernel, shared: Any, slots: int) -> None:
        super().__init__(executor, kernel, shared, slots)
        self._token = os.urandom(16)
        self._batches: dict[Any, Sequence[Any]] = {}
        self._to_supply = 2 * slots

    def submit(self, batches: Sequence[Any]) -> Any:
        future = self._start(batches, self._to_supply > 0)
        self._to_supply -= 1
        self._batches[future] = batches
        return future

    def results(self, future: Any) -> list[Any]:
        done, batches = future.result(), self._batches.pop(future)
        if done is None:  # it met a new process, or one that had let the data go
            self._to_supply = 2 * self.slots
            return self.results(self.submit(batches))
        # Quick batches share a task. Each keeps its own result, so no sum depends on how they are grouped.
        fitting = int(len(batches) * _TASK_SECONDS / max(done.seconds, 1e-6))
        self.batches_a_task = max(min(fitting, 4 * len(batches)), 1)
        return done.results

    def close(self) -> None:
        for future in self._batches:
            future.cancel()

    def _start(self, batches: Sequence[Any], with_data: bool) -> Any:
        shared = self.shared if with_data else None
        return self.executor.submit(_run_in_pool, self.kernel, self._token, shared, batches)


class _DaskRunner(_ProcessRunner):
    """Gives each worker the shared data, and each task to the least busy worker.

    Were the data only a dependency of the tasks, Dask would keep short tasks with its first copy, and
    drop the copy of any worker that is idle for a moment.
    """

    def __init__(self, client: Any, kernel: Kernel, shared: Any) -> None:
        super().__init__(client, kernel, upload(client, shared), 1)
        self._places: dict[Any, str | None] = {}
        self._copies: dict[str | None, Any] = {}
        self._to_supply = 0
        self._look_for_workers()

    def results(self, future: Any) -> list[Any]:
        done, worker = future.result(), self._places.pop(future)
        if done is None:
            self._copies.pop(worker, None)
        return super().results(future)

    def close(self) -> None:
        self.shared.cancel()  # and with it the copies
        super().close()

    def _start(self, batches: Sequence[Any], with_data: bool) -> Any:
        if monotonic() - self._looked > 1:
            self._look_for_workers()
        submit = partial(self.executor.submit, pure=False)
        busy = Counter(worker for future, worker in self._places.items() if not future.done())
        worker = min(self._threads, key=lambda name: busy[name] / self._threads[name], default=None)
        if worker and worker not in self._copies:
            self._copies[worker] = submit(_keep, self._token, self.shared, workers=[worker], priority=1)
        shared = None if worker and self._copies[worker].done() and not with_data else self.shared
        # In a parcel, because Dask would search the batches for its own keys and tasks.
        future = submit(
            _run_on_dask, self.kernel, self._token, shared, Parcel.of(batches), **preferring(worker)
        )
        self._places[future] = worker
        return future

    def _look_for_workers(self) -> None:
        self._threads, self._looked = self.executor.nthreads(), monotonic()
        self._copies = {worker: copy for worker, copy in self._copies.items() if worker in self._threads}
        self.slots = max(sum(self._threads.values()), 1)


def runner_for(executor: Any, kernel: Kernel, shared: Any, workers: int) -> Runner:
    """The way to run a kernel on an executor. A pool is taken to have ``workers`` or this machine's cores."""
    if is_dask_client(executor):
        return _DaskRunner(check_client(executor), kernel, shared)
    if isinstance(executor, type) or not callable(getattr(executor, "submit", None)):
        raise InputTypeError(
            "executor must be a Dask Client or a concurrent.futures executor, such as "
            f"Client(cluster) or ProcessPoolExecutor(), not {executor!r}."
        )
    slots = max(workers, os.cpu_count() or 1)
    if isinstance(executor, ThreadPoolExecutor):
        return Runner(executor, kernel, shared, slots)
    return _ProcessRunner(executor, kernel, Parcel.of(shared), slots)


def is_dask_client(executor: Any) -> bool:
    """Whether this is a ``distributed.Client``."""
    return all(hasattr(type(executor), method) for method in ("submit", "scatter", "nthreads"))


def check_client(client: Any) -> Any:
    """Return a Dask client if it can take work."""
    if client.asynchronous:
        raise InputError("This Dask client is asynchronous. Connect a plain one: Client(address).")
    if client.status != "running":
        raise InputError(
            f"The Dask client is {client.status}. Connect a new one, and build any graph from from_dask() "
            "again: its edges went with the old client."
        )
    return client


def preferring(worker: str | None) -> dict[str, Any]:
    """Dask's options for a task that should run on a worker, but must not wait for one that is gone."""
    return {"workers": [worker], "allow_other_workers": True} if worker else {}


class Parcel:
    """A value that travels as its pickle, and is unpacked once wherever it is used."""

    def __init__(self, *pieces: bytes) -> None:
        self.pickled = b"".join(pieces)

    @classmethod
    def of(cls, value: Any) -> Parcel:
        """Pack a value."""
        return cls(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))

    @cached_property
    def value(self) -> Any:
        """What was packed."""
        return pickle.loads(self.pickled)

    def __reduce__(self) -> tuple[Any, ...]:
        return Parcel, (self.pickled,)

    def __sizeof__(self) -> int:
        return 2 * len(self.pickled)  # Dask places and spills data by this figure


def upload(client: Any, value: Any) -> Any:
    """A Dask future of the value's ``Parcel``.

    It goes inside tasks, which the scheduler keeps and can run again. Scattered data dies with its worker.
    """
    pickled = Parcel.of(value).pickled
    pieces = [pickled[start : start + _PIECE_BYTES] for start in range(0, len(pickled), _PIECE_BYTES)]
    if len(pieces) > 1:
        pieces = [client.submit(bytes, piece, pure=False) for piece in pieces]
    return client.submit(Parcel, *pieces, pure=False)


# What runs on the workers.


class Done(NamedTuple):
    """The results of a task's batches, and the time that they took."""

    results: list[Any]
    seconds: float


# Data stays here while something else holds it: on Dask the result of a task, in a pool a timer.
_kept: WeakValueDictionary[bytes, Parcel] = WeakValueDictionary()
_timers: list[threading.Timer] = []


def _keep(token: bytes, shared: Parcel) -> Parcel:
    return _kept.setdefault(token, shared)


def _found(token: bytes, shared: Parcel | None) -> Parcel | None:
    return _kept.get(token) if shared is None else _keep(token, shared)


def _run(kernel: Kernel, shared: Any, batches: Sequence[Any]) -> Done:
    started = perf_counter()
    results = [kernel(shared, batch) for batch in batches]
    return Done(results, perf_counter() - started)


def _run_on_dask(kernel: Kernel, token: bytes, shared: Parcel | None, batches: Parcel) -> Done | None:
    shared = _found(token, shared)
    return None if shared is None else _run(kernel, shared.value, batches.value)


def _run_in_pool(kernel: Kernel, token: bytes, shared: Parcel | None, batches: Sequence[Any]) -> Done | None:
    if (shared := _found(token, shared)) is None:
        return None
    try:
        return _run(kernel, shared.value, batches)
    finally:
        _hold_for_a_while(shared)


def _hold_for_a_while(shared: Parcel) -> None:
    """No task can be sent to a chosen process to free its data, so it goes when the latest timer ends."""
    timer = threading.Timer(_IDLE_SECONDS, list.clear, ([shared],))
    timer.daemon = True
    earlier, _timers[:] = _timers[:], [timer]
    timer.start()
    for other in earlier:
        other.cancel()
