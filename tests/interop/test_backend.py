import inspect
import os
import random
import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import _sociograph_backend
import sociograph as sg
from sociograph.interop import backend
from sociograph.interop.backend.signatures import VERSION
from tests.centrality.shapes import assert_agrees
from tests.graphs import graphs

OURS = {"backend": "sociograph"}
BY_SEED = "a seed gives our order of visits, not NetworkX's"
MODULES = {
    "centrality.tests": "degree_centrality closeness_centrality harmonic_centrality betweenness_centrality "
    "eigenvector_centrality katz_centrality",
    "link_analysis.tests": "pagerank hits",
    "community.tests": "quality louvain leiden centrality",
    "tests": "cluster core bridges reciprocity structuralholes triads distance_measures",
    "components.tests": "biconnected",
    "assortativity.tests": "correlation",
    "shortest_paths.tests": "generic",
    "bipartite.tests": "project",
}


def run_networkx_tests(folder, fallback):
    modules = [
        f"networkx.algorithms.{area}.test_{name}" for area in MODULES for name in MODULES[area].split()
    ]
    command = [sys.executable, "-m", "pytest", "-q", "-rxf", "--tb=line", "-p", "no:cacheprovider"]
    command += ["--assert=plain"]  # rewriting the asserts takes longer than running them
    # The test left out has hundreds of cases, which only compare two settings that we treat alike.
    command += ["-k", "not test_use_bounds_on_off_consistency", "--pyargs", *modules]
    settings = {"NETWORKX_TEST_BACKEND": "sociograph", "NETWORKX_FALLBACK_TO_NX": fallback, "COLUMNS": "300"}
    settings["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    run = subprocess.run(command, cwd=folder, env=os.environ | settings, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-5000:]
    return int(re.search(r"(\d+) passed", run.stdout)[1]), re.findall(
        r"^XFAIL \S*::(\w+).*? - (.*)", run.stdout, re.M
    )


def test_networkx_own_tests_without_fallback(tmp_path):
    passed, reasons = run_networkx_tests(tmp_path, "")
    assert passed >= 245
    declined = {
        test
        for test, reason in reasons
        if reason != BY_SEED and ("'" not in reason or reason.split("'")[1] in _sociograph_backend.FUNCTIONS)
    }
    expected = {
        "test_threshold",
        "test_most_valuable_edge",
        "test_directed_projection",
        "test_project_multigraph",
    }
    expected |= {
        f"test_{name}_weight_fn"
        for name in ("eccentricity", "diameter", "radius", "bound_diameter", "bound_radius")
    }
    expected |= {f"test_reciprocity_graph_{nodes}" for nodes in ("node", "nodes", "isolated_nodes")}
    expected |= {
        f"test_triadic_census_{case}"
        for case in ("nodelist", "correct_nodelist_values", "four_path_nodelist", "short_path_nodelist")
    }
    expected |= {"test_k5_signed", "test_triangle_and_signed_edge", "test_average_clustering_signed"}
    expected |= {"test_directed_path_collaboration_projected_graph"}
    if VERSION >= (3, 7):  # Leiden's theta and a wrong metric; HITS' max_iter=1 and a wrong method
        expected |= {"test_communities_connected", "test_mispelled_metric"}
        expected |= {"test_hits_not_convergent", "test_hits_invalid_method"}
    assert declined == expected


def test_networkx_own_tests_that_need_its_other_functions(tmp_path):
    passed, reasons = run_networkx_tests(tmp_path, "True")
    assert passed >= 400
    assert {reason for _, reason in reasons} <= {BY_SEED}


def test_importing_networkx_loads_nothing_heavy():
    code = "import sys, networkx; print(sorted({'sociograph', 'numpy', 'scipy'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_advertised_functions_are_the_ones_we_have():
    protocol = {"can_run", "should_run", "convert_from_nx", "convert_to_nx", "on_start_tests"}
    assert set(_sociograph_backend.FUNCTIONS) == set(backend.__all__) - protocol
    page = (Path(__file__).parents[2] / "docs" / "migrating.md").read_text("utf-8")
    assert [name for name in _sociograph_backend.FUNCTIONS if f"`{name}`" not in page] == []


@st.composite
def networkx_graphs(draw):
    G = sg.to_networkx(draw(graphs(min_nodes=1)))
    G = nx.relabel_nodes(G, dict(zip(G, draw(st.permutations([f"n{node}" for node in G])), strict=True)))
    if draw(st.booleans()):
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


@given(networkx_graphs())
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


def outcome(function, *args, **options):
    """The result, or the type of the error."""
    try:
        return function(*args, **options)
    except Exception as error:
        return type(error)


def assert_same_or_declined(function, G, *args, **options):
    ours, theirs = outcome(function, G, *args, **options, **OURS), outcome(function, G, *args, **options)
    if ours is not NotImplementedError:
        assert ours == (theirs if isinstance(theirs, type) else pytest.approx(theirs, abs=1e-7, nan_ok=True))


@pytest.mark.parametrize("name", _sociograph_backend.FUNCTIONS)
def test_a_plain_call_is_never_declined(name):
    G = nx.karate_club_graph()
    nx.set_node_attributes(G, dict(G.degree), "ties")
    if name in ("in_degree_centrality", "out_degree_centrality", "triadic_census") or "reciprocity" in name:
        G = G.to_directed()
    function = getattr(nx, name, None) or getattr(nx.community, name, None) or getattr(nx.bipartite, name)
    second = {"communities": [set(G)], "attribute": "ties", "nodes": [0, 1]}
    parameters = list(inspect.signature(function).parameters.values())[1:2]
    given = [second[p.name] for p in parameters if p.default is p.empty]
    assert function(G, *given, **OURS) is not None


@pytest.mark.parametrize(
    ("default", "passed", "taken"),
    [(None, {}, True), (0.5, {"new": 0.5}, True), (None, {"new": np.ones(2)}, False), ("cpm", {}, False)],
)
def test_a_new_parameter_is_declined_if_it_is_set_or_chooses_a_method(monkeypatch, default, passed, taken):
    def newer(G, u=None, new=default, distance=None, wf_improved=True, *, backend=None, **backend_kwargs): ...

    ours = inspect.signature(backend.closeness_centrality)
    monkeypatch.setattr(backend.signatures, "_signatures", lambda _: (inspect.signature(newer), ours))
    G = nx.path_graph(3)
    assert (backend.can_run("closeness_centrality", (G,), passed) is True) == taken
    if taken:
        assert backend.closeness_centrality(G, 0, default, None, True) == pytest.approx(2 / 3)


@st.composite
def views(draw):
    G = draw(networkx_graphs())
    edges = list(G.edges)
    G.add_edges_from([(*edge, {"weight": draw(st.sampled_from([0, 1, 5]))}) for edge in edges[:2]])
    return draw(
        st.sampled_from(
            [
                G,
                G.edge_subgraph(edges[::2]),
                G.subgraph(list(G)[1:]),
                nx.restricted_view(G, [], edges[::3]),
                G.to_undirected(as_view=True),
                G.to_directed(as_view=True),
                G.to_directed(as_view=True).reverse(copy=False),
            ]
        )
    )


@given(views(), st.sampled_from([None, "weight"]))
def test_views_and_zero_weights(G, weight):
    assert_same_or_declined(nx.degree_centrality, G)
    assert_same_or_declined(nx.betweenness_centrality, G, weight=weight)
    assert_same_or_declined(nx.edge_betweenness_centrality, G, weight=weight)
    assert_same_or_declined(nx.closeness_centrality, G, distance=weight)
    assert_same_or_declined(nx.harmonic_centrality, G, distance=weight)
    assert_same_or_declined(nx.pagerank, G, weight=weight, tol=1e-13, max_iter=5000)
    assert_same_or_declined(nx.katz_centrality, G, 0.01, weight=weight, tol=1e-13)
    assert_same_or_declined(nx.community.modularity, G, [set(list(G)[::2]), set(list(G)[1::2])], weight)


def test_a_multigraph_view_that_hides_an_edge():
    G = nx.MultiGraph([(0, 1), (1, 2), (0, 2)]).edge_subgraph([(0, 1, 0), (1, 2, 0)])
    assert nx.betweenness_centrality(G, **OURS) == {0: 0, 1: 1, 2: 0}


def test_an_undirected_view_with_two_weights_for_an_edge_is_declined():
    G = nx.DiGraph([(0, 1, {"weight": 1}), (1, 0, {"weight": 5}), (1, 2)]).to_undirected(as_view=True)
    with pytest.raises(NotImplementedError):
        nx.pagerank(G, **OURS)
    assert_same(nx.closeness_centrality, G)


@pytest.mark.parametrize("seeded", [int, random.Random, np.random.RandomState, np.random.default_rng])
def test_every_kind_of_seed(seeded):
    G = nx.karate_club_graph()
    for method in (nx.community.louvain_communities, nx.community.leiden_communities):
        groups = method(G, seed=seeded(3), **OURS)
        assert nx.community.is_partition(G, groups)
        assert groups == method(G, seed=seeded(3), **OURS)
    for measure in (nx.betweenness_centrality, nx.edge_betweenness_centrality):
        assert_agrees(measure(G, 5, seed=seeded(3), **OURS), measure(G, 5, seed=seeded(3)), 1e-9)


def test_a_sample_of_edge_betweenness_is_scaled_as_this_networkx_does():
    score = nx.edge_betweenness_centrality(nx.path_graph(4), k=1, seed=0, **OURS)[1, 2]
    assert score == pytest.approx(1 / 6 if VERSION < (3, 6) else 2 / 3)


@pytest.mark.parametrize("n", [1, 2, 4])
@pytest.mark.parametrize("k", [-1, 0, 9])
def test_a_sample_of_no_sources_or_too_many(n, k):
    for measure in (nx.betweenness_centrality, nx.edge_betweenness_centrality):
        assert_same_or_declined(measure, nx.path_graph(n), k)


def test_parallel_edges_share_their_credit_in_girvan_newman():
    G = nx.MultiGraph([(0, 1), (1, 2), (1, 2), (2, 3)])
    assert next(nx.community.girvan_newman(G, **OURS)) == ({0}, {1, 2, 3})


def test_modularity_with_a_foreign_node_or_no_edges():
    with pytest.raises(nx.community.quality.NotAPartition):
        nx.community.modularity(nx.path_graph(3), [{0, 1}, {2, 9}], **OURS)
    score = outcome(nx.community.modularity, nx.empty_graph(2), [{0}, {1}], **OURS)
    assert score == (ZeroDivisionError if VERSION < (3, 7) else 0)


def test_a_bridge_of_weight_zero():
    G = nx.barbell_graph(3, 0)
    G[2][3]["weight"], G[0][1]["weight"] = 0, 2
    with pytest.raises(NotImplementedError):
        nx.eigenvector_centrality_numpy(G, "weight", **OURS)
    assert_same(nx.eigenvector_centrality, G, 1000, 1e-13, weight="weight")


@pytest.mark.parametrize("nstart", [{0: 1}, {0: 1, 1: 1, 2: 1, 9: 1}, {0: -1, 1: 2, 2: -5}])
@pytest.mark.parametrize("measure", [nx.eigenvector_centrality, nx.katz_centrality, nx.hits])
def test_a_start_with_missing_or_foreign_nodes_or_negative_values_is_declined(measure, nstart):
    with pytest.raises(NotImplementedError):
        measure(nx.path_graph(3), nstart=nstart, **OURS)


def test_hits_is_scaled_as_this_networkx_does():
    G = nx.gnp_random_graph(12, 0.4, seed=1, directed=True)
    for ours, theirs in zip(nx.hits(G, normalized=False, **OURS), nx.hits(G, normalized=False), strict=True):
        assert ours == pytest.approx({node: abs(score) for node, score in theirs.items()}, abs=1e-6)


@pytest.mark.skipif(VERSION < (3, 7), reason="NetworkX has no Leiden of its own")
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph])
@pytest.mark.parametrize("resolution", [0.05, 0.3, 1])
def test_leiden_maximises_the_constant_potts_model_by_default(kind, resolution):
    G = kind(nx.les_miserables_graph())
    ours, theirs = (
        nx.community.constant_potts_model(
            G,
            nx.community.leiden_communities(G, resolution=resolution, seed=0, **where),
            resolution=resolution,
        )
        for where in (OURS, {})
    )
    assert ours >= theirs - 0.005 * abs(theirs)
