import multiprocessing
import os
import pickle
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from itertools import count

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import sociograph as sg
from sociograph.core.threads import executors
from sociograph.core.threads.batches import map_batches
from tests.waiting import HANG_SECONDS, eventually

from .kernels import Counted, copy_used, fail_at, keep_the_data, nap


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), keep_the_data) as pool:
        yield pool


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """An executor is taken to be as large as the machine."""
    monkeypatch.setattr(os, "cpu_count", lambda: 1)


class Inline(Executor):
    """Runs each task at once, and notes how many bytes it would have sent."""

    def __init__(self):
        self.sizes = []

    def submit(self, function, *arguments):
        self.sizes.append(len(pickle.dumps(arguments)))
        future = Future()
        future.set_result(function(*arguments))
        return future


def test_a_process_pool_gives_the_same_digits(pool):
    graph = sg.from_edges(np.random.default_rng(0).integers(1_000, size=(5_000, 2)))
    for function in (sg.betweenness_centrality, sg.edge_betweenness_centrality, sg.harmonic_centrality):
        assert_array_equal(function(graph, executor=pool).array, function(graph).array)


def test_each_process_unpacks_the_shared_data_once(pool):
    used = set(map_batches(copy_used, Counted(0), range(500), executor=pool))
    assert len(used) == len({process for process, _ in used})


def test_a_task_that_fails_raises_its_own_error(pool):
    with pytest.raises(ZeroDivisionError, match="batch 70"):
        list(map_batches(fail_at, 70, range(100), executor=pool))


def test_an_interrupt_cancels_what_is_pending_and_leaves_the_pool_open(pool, tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(map_batches(nap, tmp_path, range(1_000), executor=pool, progress=interrupt))
    assert pool.submit(abs, -1).result() == 1
    assert len(list(tmp_path.iterdir())) <= 4


def test_quick_batches_share_tasks_and_few_tasks_carry_the_data(monkeypatch):
    monkeypatch.setattr(executors, "perf_counter", count(step=0.001).__next__)
    monkeypatch.setattr(executors, "_IDLE_SECONDS", HANG_SECONDS)
    executor = Inline()
    assert (
        len(list(map_batches(copy_used, Counted(bytes(100_000)), range(2_000), executor=executor))) == 2_000
    )
    assert len(executor.sizes) < 200
    assert sum(size > 100_000 for size in executor.sizes) == 2


@pytest.mark.parametrize(("workers", "in_flight"), [(1, 2), (5, 10)])
def test_workers_say_how_large_an_executor_is(workers, in_flight):
    executor = Inline()
    next(map_batches(pow, 2, range(100), executor=executor, workers=workers))
    assert len(executor.sizes) == in_flight


def test_slow_batches_get_a_task_each(monkeypatch):
    monkeypatch.setattr(executors, "_TASK_SECONDS", 0.0)
    executor = Inline()
    assert list(map_batches(pow, 2, range(20), executor=executor)) == [2**i for i in range(20)]
    assert len(executor.sizes) == 20


def test_a_process_that_lost_the_data_gets_it_again():
    results = map_batches(pow, 2, range(50), executor=Inline(), progress=lambda *_: executors._kept.clear())
    assert list(results) == [2**i for i in range(50)]


def test_an_idle_process_lets_the_data_go(monkeypatch):
    monkeypatch.setattr(executors, "_IDLE_SECONDS", 0.01)
    assert list(map_batches(pow, 2, [3], executor=Inline())) == [8]
    eventually(lambda: not executors._kept)


@pytest.mark.parametrize("executor", [4, "dask", ProcessPoolExecutor])
def test_what_is_no_executor(executor):
    with pytest.raises(sg.InputTypeError, match="executor must be"):
        sg.closeness_centrality(sg.datasets.chain(3), executor=executor)
