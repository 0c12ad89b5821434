import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import sociograph as sg
from sociograph.core.threads import progress
from sociograph.core.threads.batches import count_workers, map_batches
from tests.waiting import HANG_SECONDS


def run(option):
    return list(map_batches(pow, 2, range(3), progress=option, label="powers"))


def test_a_function_hears_of_each_batch():
    calls = []
    assert run(lambda *call: calls.append(call)) == [1, 2, 4]
    assert calls == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize(
    ("option", "is_slow", "is_terminal", "shows"),
    [
        (True, False, False, True),
        (False, True, True, False),
        (None, True, True, True),
        (None, False, True, False),
        (None, True, False, False),
    ],
)
def test_when_a_bar_shows(monkeypatch, capsys, option, is_slow, is_terminal, shows):
    monkeypatch.setattr(progress, "_DELAY", -1 if is_slow else 1e9)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    run(option)
    printed = capsys.readouterr()
    assert (printed.out, "powers" in printed.err, bool(printed.err)) == ("", shows, shows)


def test_only_a_bar_that_was_asked_for_needs_tqdm(monkeypatch):
    monkeypatch.setitem(sys.modules, "tqdm", None)
    monkeypatch.setattr(progress, "_DELAY", -1)
    monkeypatch.setattr(progress, "_is_watched", lambda: True)
    assert run(None) == [1, 2, 4]
    with pytest.raises(ImportError, match=r"sociograph\[progress\]"):
        run(True)
    with pytest.raises(sg.InputError, match="progress must be"):
        run("yes")


def test_results_keep_their_order_when_a_later_batch_ends_first():
    def kernel(second_done, batch):
        second_done.set() if batch else second_done.wait(HANG_SECONDS)
        return batch, second_done.is_set()

    assert list(map_batches(kernel, threading.Event(), [0, 1], workers=2)) == [(0, True), (1, True)]


def test_an_error_stops_the_rest_and_leaves_the_users_executor_open(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    started = []

    def kernel(_, batch):
        started.append(batch)
        raise ZeroDivisionError

    with ThreadPoolExecutor(2) as executor:
        with pytest.raises(ZeroDivisionError):
            list(map_batches(kernel, None, range(1_000), workers=2, executor=executor))
        assert executor.submit(abs, -1).result() == 1
    assert len(started) <= 4


def test_workers_follow_the_environment_unless_given(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert (count_workers(None), count_workers(3)) == (1, 3)
    monkeypatch.delenv("OMP_NUM_THREADS")
    assert count_workers(None, worthwhile=False) == 1
    with pytest.raises(sg.InputError, match="workers must be"):
        count_workers(0)


@pytest.mark.parametrize(
    "name", ["leiden", "louvain", "find_communities", "consensus_communities", "community_tree", "describe"]
)
def test_searches_report_steps_and_end_at_the_total(name):
    calls = []
    getattr(sg, name)(sg.datasets.les_miserables(), progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert 0 < calls[0][0] < calls[-1][0] == calls[-1][1]
