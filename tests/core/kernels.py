"""Kernels that other processes can import, and that show how they were run."""

import os
import time
import uuid

from sociograph.core.threads import executors
from tests.waiting import HANG_SECONDS


class Counted:
    """Data that gets a new mark each time it is unpickled."""

    def __init__(self, data):
        self.data, self.mark = data, uuid.uuid4()

    def __reduce__(self):
        return Counted, (self.data,)


def keep_the_data():
    """Let no process of a pool take a stall of the machine for the end of a call."""
    executors._IDLE_SECONDS = HANG_SECONDS


def copy_used(shared, batch):
    return os.getpid(), shared.mark


def fail_at(failing, batch):
    if batch == failing:
        raise ZeroDivisionError(f"batch {batch}")
    return batch


def nap(folder, batch):
    (folder / str(batch)).touch()
    time.sleep(0.05)
