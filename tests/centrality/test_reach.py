import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csgraph

import sociograph as sg
from sociograph.kernels.paths import balls
from sociograph.kernels.paths.bit_parallel_bfs import BitSearch
from sociograph.kernels.paths.distances import Distances
from tests.centrality.shapes import SHAPES, shaped
from tests.graphs import graphs


def within(graph, steps):
    return (csgraph.dijkstra(graph.lengths("out", False)) <= steps).sum(axis=1) - 1


@given(graphs(min_nodes=1, max_nodes=30), st.integers(0, 8), st.sampled_from([10, 10**6]))
def test_balls_agree_with_plain_search(graph, steps, most_pairs):
    search = balls.BallSearch(
        graph.lengths("out", False), graph.directed, steps, np.ones(graph.n_nodes, bool)
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(balls, "_MOST_PAIRS", most_pairs)
        assert_array_equal(search.power_sums(np.arange(graph.n_nodes), [0])[0], within(graph, steps))


@given(graphs(min_nodes=2, max_nodes=20))
def test_reach_without_a_limit_agrees_with_plain_search(graph):
    n = graph.n_nodes
    assert_allclose(sg.reach_centrality(graph, steps=None).array * (n - 1), within(graph, n))


@pytest.mark.parametrize("steps", [0, 1, 7, 60])
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_method_keeps_to_the_limit(shape, directed, steps):
    graph = shaped(shape, directed, False)
    assert_allclose(sg.reach_centrality(graph, steps=steps).array * (graph.n_nodes - 1), within(graph, steps))


@pytest.mark.parametrize(("n", "steps"), [(100_000, 2), (100_000, 20), (100_000, None)])
def test_few_steps_on_a_long_chain_take_no_pass_over_all_nodes_for_each_batch(n, steps, monkeypatch):
    monkeypatch.delattr(BitSearch, "power_sums")
    monkeypatch.delattr(Distances, "power_sums")
    side = np.minimum(np.arange(n), steps or n)
    assert_allclose(sg.reach_centrality(sg.datasets.chain(n), steps=steps).array * (n - 1), side + side[::-1])


def test_many_steps_on_a_chain_are_not_taken_level_by_level(monkeypatch):
    monkeypatch.delattr(BitSearch, "power_sums")
    side = np.minimum(np.arange(3000), 1000)
    assert_allclose(sg.reach_centrality(sg.datasets.chain(3000), steps=1000).array * 2999, side + side[::-1])
