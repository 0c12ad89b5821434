"""Letting a kernel reuse its memory.

Until glibc has adapted to large arrays, each temporary array is mapped afresh and faulted in page by page,
which can double the time of a search. Dask starts its workers with ``MALLOC_TRIM_THRESHOLD_`` set, which
stops glibc from ever adapting. See mallopt(3).
"""

import ctypes
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # from malloc.h
_ADAPTED = {_TRIM_THRESHOLD: 64 << 20, _MMAP_THRESHOLD: 32 << 20}  # as far as glibc goes by itself
_DEFAULT_MMAP_THRESHOLD = 128 << 10

_lock = threading.Lock()
_users = 0


def expect_large_arrays() -> None:
    """glibc adapts to the largest block that it has seen freed. This one is never touched, so it is free."""
    np.empty(_ADAPTED[_MMAP_THRESHOLD] - (1 << 16), dtype=np.uint8)


@contextmanager
def reusing_memory() -> Iterator[None]:
    """Give glibc its usual thresholds for a while, and then the worker's own again."""
    import multiprocessing

    trim = os.environ.get("MALLOC_TRIM_THRESHOLD_", "")
    is_pinned = sys.platform == "linux" and trim.isdecimal() and "MALLOC_MMAP_THRESHOLD_" not in os.environ
    # In the process that starts a cluster, Dask sets the variable too late for it to have had an effect.
    is_pinned = is_pinned and multiprocessing.parent_process() is not None
    mallopt = getattr(ctypes.CDLL(None), "mallopt", None) if is_pinned else None
    if mallopt is None:
        yield
        return

    def count(change: int) -> None:
        global _users
        own = {_TRIM_THRESHOLD: int(trim), _MMAP_THRESHOLD: _DEFAULT_MMAP_THRESHOLD}
        with _lock:
            _users += change
            for option, value in (_ADAPTED if _users else own).items():
                mallopt(option, value)

    count(1)
    try:
        yield
    finally:
        count(-1)
