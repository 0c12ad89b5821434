"""Ctrl-C ends a call and its threads. Each test picks the moment itself, so nothing is timed."""

import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from pkgutil import resolve_name

import numpy as np
import pytest

import sociograph as sg
from sociograph.core.threads import stopping
from tests.waiting import HANG_SECONDS

RNG = np.random.default_rng(0)
GRAPH = sg.from_edges(np.column_stack([RNG.integers(3000, size=(9000, 2)), RNG.integers(1, 9, 9000)]))


@pytest.fixture
def interrupt(monkeypatch):
    """Interrupt a call while its threads are held before a step, which must then give up at once."""

    def run(call, target):
        step, has_begun, has_left, outcomes = resolve_name(target), threading.Event(), threading.Event(), []

        def held(*arguments, **options):
            assert threading.current_thread() is not caller
            has_begun.set()
            has_left.wait(HANG_SECONDS)
            try:
                step(*arguments, **options)
            except CancelledError:
                outcomes.append("gave up")
                raise
            outcomes.append("went on")
            raise CancelledError

        def waiting(*arguments, wait=stopping.wait):
            if has_begun.is_set() and threading.current_thread() is caller:
                raise KeyboardInterrupt
            return wait(*arguments)

        caller, before = threading.current_thread(), set(threading.enumerate())
        monkeypatch.setattr(target, held)
        monkeypatch.setattr(stopping, "wait", waiting)
        monkeypatch.setattr(stopping, "_POLL_SECONDS", 0.001)
        with ThreadPoolExecutor(2) as executor:
            try:
                with pytest.raises(KeyboardInterrupt):
                    call(executor)
            finally:
                has_left.set()
        for thread in set(threading.enumerate()) - before:
            thread.join(HANG_SECONDS)
            assert not thread.is_alive()
        assert set(outcomes) == {"gave up"}

    return run


PATHS = {
    "brandes.unweighted.LevelSearch._count_paths": lambda _: sg.betweenness_centrality(
        GRAPH, weighted=False, workers=2
    ),
    "brandes.weighted.TightSearch._tight_edges": lambda _: sg.edge_betweenness_centrality(GRAPH, workers=2),
    "bit_parallel_bfs.BitSearch.power_sums": lambda on: sg.harmonic_centrality(
        GRAPH, weighted=False, executor=on
    ),
    "single_source._in_rounds": lambda on: sg.closeness_centrality(GRAPH, n_samples=4, executor=on),
    "distance_sums.nearby_order": lambda _: sg.closeness_centrality(GRAPH),
}


@pytest.mark.parametrize("step", PATHS)
def test_searches_on_other_threads_give_up(interrupt, monkeypatch, step):
    if step.startswith(("single_source", "distance_sums")):
        monkeypatch.setattr("sociograph.kernels.paths.single_source._LARGE_COST", 0)
    interrupt(PATHS[step], f"sociograph.kernels.paths.{step}")


def test_rewiring_on_other_threads_gives_up(interrupt):
    interrupt(lambda _: sg.null_test(GRAPH, len, workers=2), "sociograph.kernels.edge_swaps._swap_in_rounds")
