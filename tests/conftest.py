import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.waiting import HANG_SECONDS

os.environ.setdefault("MPLBACKEND", "Agg")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and slow the other test process
gc.set_threshold(50_000)  # at the usual 700, the search for cycles takes a twentieth of the run

# For the clusters of the tests and the manual. A busy machine must not be taken for a dead one, and
# idle workers need not watch themselves many times a second.
os.environ |= {
    "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": f"{HANG_SECONDS}s",
    "DASK_DISTRIBUTED__COMM__TIMEOUTS__TCP": f"{HANG_SECONDS}s",
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__WORKER__MEMORY__MONITOR_INTERVAL": "5s",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__INTERVAL": "5s",
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "1s",
}

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


def pytest_collection_finish():
    """The modules and the tests live to the end, so later searches for cycles can pass over them."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def data():
    """The folder of real data. Tests that use it skip where there is none."""
    folder = os.environ.get("SOCIOGRAPH_DATA")
    if not folder:
        pytest.skip("SOCIOGRAPH_DATA is not set")
    return Path(folder)
