"""Default limits count work, so that no answer depends on the machine."""

import itertools
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pytest
from numpy.testing import assert_array_equal

import sociograph as sg
from sociograph.clustering._majorclust import rules
from sociograph.clustering.graphs import common_subgraphs, documents
from tests.graphs import bow
from tests.waiting import HANG_SECONDS

GRAPHS = [nx.gnm_random_graph(7, 8 + seed, seed=seed) for seed in range(5)]


def test_a_slow_machine_gives_the_same_answers(monkeypatch):
    distances, hours = sg.graph_distances(GRAPHS, node_label=False), itertools.count(step=3600.0)
    monkeypatch.setattr(rules, "monotonic", hours.__next__)
    monkeypatch.setattr(time, "time", hours.__next__)
    assert sg.majorclust(bow(4), rules=True).objective == 21
    assert_array_equal(sg.graph_distances(GRAPHS, node_label=False), distances)


def test_costly_cuts_use_up_the_rules_work(monkeypatch):
    cuts, original = [], rules.minimum_cuts
    monkeypatch.setattr(rules, "minimum_cuts", lambda *args: cuts.append(1) or original(*args))
    monkeypatch.setattr(rules, "_WORK_PER_STEP", 0)
    monkeypatch.setattr(rules, "_LEAST_WORK", 20 * rules._WORK_PER_CUT)
    sg.majorclust(sg.datasets.les_miserables(), rules=True)
    assert 0 < len(cuts) <= 24


def test_the_step_limit_is_the_same_however_the_work_is_shared(monkeypatch):
    def finishes(max_steps, **options):
        try:
            sg.graph_distances(GRAPHS, node_label=False, max_steps=max_steps, **options)
        except sg.LimitError:
            return False
        return True

    low, high = 1, 2**14
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if finishes(middle) else (middle, high)
    monkeypatch.setattr(common_subgraphs, "_BATCH_PAIRS", 1)
    with ThreadPoolExecutor(2) as pool:
        assert (finishes(low, executor=pool), finishes(high, executor=pool)) == (False, True)


def test_advice_on_limits_works(monkeypatch):
    with pytest.raises(sg.LimitError, match=r'method="approximate".*max_steps=None'):
        sg.graph_distances(GRAPHS, node_label=False, max_steps=10)
    exact = sg.graph_distances(GRAPHS, node_label=False, max_steps=None)
    assert (sg.graph_distances(GRAPHS, node_label=False, max_steps=10, method="approximate") >= exact).all()
    monkeypatch.setattr(documents, "_MOST_PAIRS", 30)
    with pytest.raises(sg.LimitError, match="n=3 or less"):
        sg.document_graph(range(10), model="n-simple", n=9)
    assert sg.document_graph(range(10), model="n-simple", n=3).n_edges == 24


# The search sends the signal itself, at its second step, so that it arrives neither before nor after.
INTERRUPTED = """
import itertools, os, signal
import networkx as nx
import sociograph as sg
from sociograph.clustering._majorclust import rules
from sociograph.clustering.graphs import common_subgraphs

step, steps = {step}, itertools.count(1)

def interrupting(*arguments):
    if next(steps) == 2:
        os.kill(os.getpid(), signal.SIGINT)
    return step(*arguments)

{step} = interrupting
signal.signal(signal.SIGINT, signal.default_int_handler)
a, b = (nx.planted_partition_graph(4, 100, 0.2, 0.01, seed=seed) for seed in (0, 1))
{call}
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize(
    ("call", "step"),
    [
        ("sg.majorclust(a, rules=True, max_steps=10**9)", "rules._Search._check_caps"),
        ("sg.graph_distance(a, b, node_label=False, max_steps=None)", "common_subgraphs._Budget.spend"),
    ],
)
def test_ctrl_c_stops_a_search(call, step):
    command = [sys.executable, "-c", INTERRUPTED.format(call=call, step=step)]
    child = subprocess.run(command, capture_output=True, text=True, timeout=HANG_SECONDS, check=False)
    assert child.returncode == -signal.SIGINT, child.stderr
