import os
import re
import subprocess
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import _sociograph_backend
import sociograph as sg
from sociograph.interop import backend
from tests.centrality.shapes import assert_agrees
from tests.graphs import graphs

OURS = {"backend": "sociograph"}
MODULES = {
    "centrality": "degree_centrality closeness_centrality harmonic_centrality betweenness_centrality "
    "eigenvector_centrality katz_centrality",
    "link_analysis": "pagerank hits",
    "community": "quality louvain leiden centrality",
}


def run_networkx_tests(folder, fallback):
    modules = [
        f"networkx.algorithms.{area}.tests.test_{name}" for area in MODULES for name in MODULES[area].split()
    ]
    command = [sys.executable, "-m", "pytest", "-q", "-rx", "-p", "no:cacheprovider", "--pyargs", *modules]
    settings = {"NETWORKX_TEST_BACKEND": "sociograph", "NETWORKX_FALLBACK_TO_NX": fallback, "COLUMNS": "300"}
    run = subprocess.run(command, cwd=folder, env=os.environ | settings, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-5000:]
    return int(re.search(r"(\d+) passed", run.stdout)[1]), re.findall(r"^XFAIL .*? - (.*)", run.stdout, re.M)


def test_networkx_own_tests_without_fallback(tmp_path):
    passed, reasons = run_networkx_tests(tmp_path, "")
    not_covered = re.compile(r"'(\w+)' not implemented by sociograph$")
    assert passed >= 170
    assert not {match[1] for match in map(not_covered.match, reasons) if match} & set(
        _sociograph_backend.FUNCTIONS
    )
    assert Counter(reason for reason in reasons if not not_covered.match(reason)) == {
        "'louvain_communities' not implemented by sociograph with the given arguments": 1,
        "'girvan_newman' not implemented by sociograph with the given arguments": 1,
        "a seed gives our order of visits, not NetworkX's": 3,
    }


def test_networkx_own_tests_that_need_its_other_functions(tmp_path):
    passed, reasons = run_networkx_tests(tmp_path, "True")
    assert passed >= 220
    assert len(reasons) <= 4


def test_importing_networkx_loads_nothing_heavy():
    code = "import sys, networkx; print(sorted({'sociograph', 'numpy', 'scipy'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_advertised_functions_are_the_ones_we_have():
    protocol = {"can_run", "should_run", "convert_from_nx", "convert_to_nx", "on_start_tests"}
    assert set(_sociograph_backend.FUNCTIONS) == set(backend.__all__) - protocol
    page = (Path(__file__).parents[2] / "docs" / "migrating.md").read_text("utf-8")
    assert [name for name in _sociograph_backend.FUNCTIONS if f"`{name}`" not in page] == []


@st.composite
def networkx_graphs(draw, multi=True):
    G = sg.to_networkx(draw(graphs(min_nodes=1)))
    G = nx.relabel_nodes(G, dict(zip(G, draw(st.permutations([f"n{node}" for node in G])), strict=True)))
    if multi and draw(st.booleans()):
        G = (nx.MultiDiGraph if G.is_directed() else nx.MultiGraph)(G)
        G.add_edges_from(list(G.edges())[::2], weight=2.0)
    return G


def assert_same(function, G, *args, tolerance=1e-9, **options):
    assert_agrees(function(G, *args, **options, **OURS), function(G, *args, **options), tolerance)


@given(networkx_graphs(), st.sampled_from([None, "weight"]), st.booleans(), st.booleans(), st.data())
def test_path_measures(G, weight, flag, other_flag, data):
    k = data.draw(st.none() | st.integers(1, len(G)))
    some = data.draw(st.none() | st.lists(st.sampled_from(list(G))))
    assert_same(nx.betweenness_centrality, G, k, flag, weight, other_flag, seed=1)
    assert_same(nx.edge_betweenness_centrality, G, k, flag, weight, seed=1)
    assert_same(nx.closeness_centrality, G, distance=weight, wf_improved=flag)
    assert_same(nx.harmonic_centrality, G, distance=weight, sources=some)
    assert_same(nx.harmonic_centrality, G, some, weight)
    assert_same(nx.degree_centrality, G)


@given(networkx_graphs(), st.sampled_from([None, "weight"]), st.data())
def test_walk_measures(G, weight, data):
    amounts = st.none() | st.dictionaries(st.sampled_from(list(G)), st.integers(1, 4), min_size=1)
    exact = {"tol": 1e-13, "max_iter": 5000, "weight": weight}
    assert_same(nx.pagerank, G, personalization=data.draw(amounts), dangling=data.draw(amounts), **exact)
    if not G.is_multigraph():
        assert_same(nx.katz_centrality, G, 0.02, 3.0, normalized=False, **exact)
    if G.number_of_edges():
        groups = [set(list(G)[::2]), set(list(G)[1::2])]
        expected = nx.community.modularity(G, groups, weight)
        assert nx.community.modularity(G, groups, weight, **OURS) == pytest.approx(expected)


@given(networkx_graphs(multi=False))
def test_girvan_newman_makes_the_same_splits_in_the_same_order(G):
    def first_of_the_highest(H):  # NetworkX's own choice among ties is up to rounding
        scores = nx.edge_betweenness_centrality(H)
        return next(edge for edge in scores if scores[edge] >= max(scores.values()) * (1 - 1e-12))

    assume(G.number_of_edges())
    expected = list(islice(nx.community.girvan_newman(G, first_of_the_highest), 4))
    assert list(islice(nx.community.girvan_newman(G, **OURS), 4)) == expected


def test_seeded_louvain_is_repeatable_and_as_good_as_networkx():
    G = nx.karate_club_graph()
    ours = nx.community.louvain_communities(G, weight=None, seed=2, **OURS)
    assert ours == nx.community.louvain_communities(G, weight=None, seed=2, **OURS)
    theirs = nx.community.louvain_communities(G, weight=None, seed=2)
    assert nx.community.modularity(G, ours, None) >= nx.community.modularity(G, theirs, None)


def test_priority_takes_large_graphs_and_leaves_small_ones(monkeypatch):
    sizes, original = [], backend.paths.betweenness_credits
    monkeypatch.setattr(
        backend.paths,
        "betweenness_credits",
        lambda m, *a, **k: sizes.append(m.shape[0]) or original(m, *a, **k),
    )
    with nx.config(backend_priority=["sociograph"]):
        nx.betweenness_centrality(nx.path_graph(5))
        nx.betweenness_centrality(nx.path_graph(400))
    assert sizes == [400]


def test_an_edit_in_place_is_seen_by_the_next_call():
    G = nx.cycle_graph(3)
    assert nx.betweenness_centrality(G, weight="w", **OURS)[1] == 0
    G[0][2]["w"] = 5
    assert nx.betweenness_centrality(G, weight="w", **OURS)[1] == 1


@pytest.mark.parametrize("weight", [0, -1, float("nan"), "3"])
def test_lengths_that_we_cannot_take_are_declined(weight):
    G = nx.Graph([(0, 1, {"w": weight}), (1, 2)])
    with pytest.raises(NotImplementedError):
        nx.betweenness_centrality(G, weight="w", **OURS)
