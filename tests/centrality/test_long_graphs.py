"""Chains, stars, ladders and deep trees: the shortcuts for them agree with plain searches."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csgraph

import sociograph as sg
from sociograph.kernels.paths import distance_sums
from sociograph.kernels.paths.bit_parallel_bfs import BitSearch
from sociograph.kernels.paths.brandes import banded
from sociograph.kernels.paths.brandes.weighted import TightSearch
from sociograph.kernels.paths.distances import Distances
from sociograph.kernels.paths.extent import long_paths
from sociograph.kernels.paths.extent.folding import fold_trees
from sociograph.kernels.paths.extent.tree_sums import folded_sums
from tests.centrality.shapes import assert_agrees, shaped, with_lengths
from tests.graphs import graphs

N = 100_000


def to_others(lengths):
    distances = csgraph.dijkstra(lengths)
    np.fill_diagonal(distances, np.inf)
    return distances


def ladder(length, directed=False):
    nodes = np.arange(2 * length)
    rows = np.vstack([np.column_stack([nodes[:-2], nodes[2:]]), nodes.reshape(-1, 2)])
    return sg.from_edges(rows, directed=directed, nodes=range(2 * length))


@pytest.fixture
def no_batched_search(monkeypatch):
    for search, method in (BitSearch, "power_sums"), (Distances, "power_sums"), (TightSearch, "credits"):
        monkeypatch.delattr(search, method)


@pytest.fixture
def always_banded(monkeypatch):
    monkeypatch.setattr(banded, "is_thin", lambda *_: True)
    monkeypatch.setattr(banded, "find_shortcuts", lambda _: None)


@pytest.mark.usefixtures("no_batched_search")
def test_a_directed_chain_needs_no_search():
    before = np.arange(N, dtype=float)
    after, graph = before[::-1], sg.from_edges(np.column_stack([range(N - 1), range(1, N)]), directed=True)
    assert_allclose(sg.reach_centrality(graph, steps=None).array, after / (N - 1))
    assert_allclose(sg.closeness_centrality(graph).array, after / (N - 1) * 2 / (after + 1))
    for error in None, 0.01:
        assert_allclose(sg.betweenness_centrality(graph, normalized=False, error=error).array, before * after)


@pytest.mark.usefixtures("no_batched_search")
def test_reach_on_a_directed_ladder_needs_no_batched_search():
    rungs_ahead = np.arange(N // 2, 0, -1)
    expected = np.column_stack([2 * rungs_ahead - 1, rungs_ahead - 1]).ravel()
    assert_allclose(sg.reach_centrality(ladder(N // 2, True), steps=None).array * (N - 1), expected)


def test_closeness_of_a_directed_chain_with_lengths_searches_only_its_root(monkeypatch):
    sizes, plan = [], distance_sums._plan
    monkeypatch.setattr(distance_sums, "_plan", lambda part, *rest: sizes.append(part.n) or plan(part, *rest))
    rows = np.column_stack([range(N - 1), range(1, N), np.random.default_rng(0).random(N - 1) + 0.5])
    after = np.arange(N - 1.0, 0, -1)
    total = (rows[:, 2] * after)[::-1].cumsum()[::-1]
    closeness = sg.closeness_centrality(sg.from_edges(rows, directed=True, length=2)).array
    assert_allclose(closeness, [*after**2 / total / (N - 1), 0])
    assert set(sizes) <= {2}


def test_a_long_way_down_a_tree_does_not_drown_the_way_up():
    leaves = np.arange(2, 1100)
    rows = [(0, 1, 1e20), (1, 0, 1), *((0, leaf, 0.5) for leaf in leaves)]
    closeness = sg.closeness_centrality(sg.from_edges(rows, directed=True, length=2))
    assert closeness[1] == pytest.approx(1099 / (1 + 1.5 * len(leaves)))


def test_a_large_star():
    star = sg.datasets.star(N)
    assert_allclose(sg.harmonic_centrality(star).array, [N - 1] + [N / 2] * (N - 1))
    assert_allclose(sg.closeness_centrality(star).array, [1] + [(N - 1) / (2 * N - 3)] * (N - 1))
    assert_allclose(sg.reach_centrality(star, steps=1).array, [1] + [1 / (N - 1)] * (N - 1))


@given(graphs(min_nodes=1, max_nodes=14))
def test_folded_sums_agree_with_plain_search(graph):
    lengths = graph.lengths()
    distances = to_others(lengths)
    reached, total = folded_sums(fold_trees(lengths, graph.directed, least_share=0))
    assert_array_equal(reached, np.isfinite(distances).sum(axis=1))
    assert_allclose(total, distances.sum(axis=1, where=np.isfinite(distances)))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
def test_closeness_of_deep_trees_on_a_small_core(directed, weighted):
    generator, nodes = np.random.default_rng(0), np.arange(40, 1200)
    tree = np.column_stack([nodes, nodes - generator.integers(1, 40, len(nodes))])
    rows = np.vstack([generator.integers(40, size=(90, 2)), tree, tree[:, ::-1]])
    rows = np.column_stack([rows, generator.random(len(rows)) + 0.1])[generator.random(len(rows)) < 0.9]
    graph = sg.from_edges(rows, directed=directed, weight=weighted and 2)
    distances = to_others(graph.lengths())
    reached, total = np.isfinite(distances).sum(axis=1), distances.sum(axis=1, where=np.isfinite(distances))
    expected = reached**2 / np.where(reached, total, 1) / (graph.n_nodes - 1)
    assert_allclose(sg.closeness_centrality(graph).array, expected)


@given(graphs(directed=True, min_nodes=2, max_nodes=20), st.integers(1, 4))
def test_reach_by_long_paths_agrees_with_plain_search(graph, least):
    expected = np.isfinite(to_others(graph.lengths(weighted=False))).sum(axis=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(long_paths, "_LEAST_NODES", least)
        assert_allclose(sg.reach_centrality(graph, steps=None).array * (graph.n_nodes - 1), expected)


@settings(max_examples=20)
@given(graphs(min_nodes=2, max_nodes=5), st.integers(0, 99), st.integers(1, 4))
def test_twins_share_their_sums(core, seed, steps):
    generator, n, leaves = np.random.default_rng(seed), core.n_nodes, np.arange(5, 500)
    after, before = generator.integers(n, size=(2, len(leaves)))
    before = before if core.directed else after
    rows = np.vstack([np.column_stack([leaves, after])[:400], np.column_stack([before, leaves])[100:]])
    rows = np.vstack([np.column_stack(core.pairs()[:2]), rows])
    graph = sg.from_edges(rows, directed=core.directed, nodes=range(510))
    distances = to_others(graph.lengths())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(distance_sums, "_LEAST_TWINS", 1)
        assert distance_sums._twins(graph.lengths()) is not None
        assert_allclose(sg.harmonic_centrality(graph).array, (1 / distances).sum(axis=1))
        assert_allclose(sg.reach_centrality(graph, steps=steps).array * 509, (distances <= steps).sum(axis=1))


@pytest.mark.usefixtures("always_banded")
@pytest.mark.parametrize(("shape", "directed"), [("strip", False), ("pieces", True), ("sparse", False)])
def test_bands_agree_with_networkx(shape, directed):
    graph = shaped(shape, directed, True)
    G = with_lengths(graph)
    assert_agrees(sg.betweenness_centrality(graph), nx.betweenness_centrality(G, weight="length"))
    assert_agrees(sg.edge_betweenness_centrality(graph), nx.edge_betweenness_centrality(G, weight="length"))


@pytest.mark.parametrize("directed", [False, True])
def test_shortcuts_bands_and_stages_agree_on_a_ladder(directed, monkeypatch):
    monkeypatch.setattr(banded, "_LEAST_DEPTH", 100)
    graph = ladder(400, directed)
    assert banded.is_thin(graph.lengths(), directed)
    by_shortcuts = sg.betweenness_centrality(graph).array
    monkeypatch.setattr(banded, "find_shortcuts", lambda _: None)
    by_bands = sg.betweenness_centrality(graph).array
    assert_allclose(by_shortcuts, by_bands)
    monkeypatch.setattr(banded, "_WIDEST_BAND", 0)
    assert_allclose(by_bands, sg.betweenness_centrality(graph).array)


def test_an_estimate_on_a_ladder_keeps_its_guarantee():
    graph = ladder(1500)
    estimate = sg.betweenness_centrality(graph, error=0.1)
    assert estimate.sample_unit == "source"
    assert abs(estimate.array - sg.betweenness_centrality(graph).array).max() < 0.1


def test_eigenvectors_by_component_report_progress():
    calls = []
    graph = sg.from_edges([(0, 1), (1, 0), (2, 3), (3, 4), (4, 2)], directed=True)
    sg.eigenvector_centrality(graph, per_component=True, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls) and (40, 100) in calls and calls[-1] == (100, 100)
