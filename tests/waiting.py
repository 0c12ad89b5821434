"""Waiting for other threads and processes, however busy the machine is."""

import time

HANG_SECONDS = 300  # only ends a test that would never end; no test passes or fails by being quick


def eventually(condition):
    deadline = time.monotonic() + HANG_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
