"""Stopping work on other threads, which Ctrl-C does not reach.

Python raises KeyboardInterrupt only on the main thread, and only between calls into compiled code. So the
thread that waits sets an event when it leaves, and long loops on the others call ``checkpoint``.
"""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from contextvars import ContextVar
from typing import Any, TypeVar

Result = TypeVar("Result")

_POLL_SECONDS = 0.1  # too short to notice after Ctrl-C, too long to cost anything
_stop: ContextVar[threading.Event | None] = ContextVar("stop", default=None)


def checkpoint() -> None:
    """Give up if nobody waits for this thread's work any more."""
    if (stop := _stop.get()) is not None and stop.is_set():
        raise CancelledError


def until(stop: threading.Event, function: Callable[..., Result], *arguments: Any) -> Result:
    """Call a function, which ends at its next ``checkpoint`` once ``stop`` is set."""
    token = _stop.set(stop)
    try:
        return function(*arguments)
    finally:
        _stop.reset(token)


def result_of(future: "Future[Result]") -> Result:
    """Wait for a future in short spells: on Windows, Ctrl-C does not end a wait."""
    while not wait([future], _POLL_SECONDS).done:
        checkpoint()
    return future.result()


def interruptibly(function: Callable[[], Result], is_long: bool) -> Result:
    """Call a function; if it ``is_long``, on another thread, so that Ctrl-C need not wait for a sort."""
    if not is_long:
        return function()
    stop, future = threading.Event(), Future[Result]()

    def run() -> None:
        try:
            future.set_result(until(stop, function))
        except BaseException as error:
            future.set_exception(error)

    try:
        threading.Thread(target=run, name="sociograph", daemon=True).start()
        return result_of(future)
    finally:
        stop.set()
