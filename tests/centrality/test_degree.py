import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import sociograph as sg
from tests.centrality.shapes import assert_agrees
from tests.graphs import LINKS, graphs

MEASURES = ["degree", "closeness", "betweenness"]


def test_worked_values():
    assert_allclose(sg.degree_centrality(sg.datasets.star(7)).array[:2], [1, 1 / 6])
    assert_allclose(sg.degree_centrality(sg.datasets.circle(7)).array, 1 / 3)
    assert_allclose(sg.degree_centrality(sg.datasets.chain(7)).array[:2], [1 / 6, 1 / 3])
    assert_allclose(sg.degree_prestige(LINKS).array, [0, 0.6, 0.2, 0.8, 0.4, 0.4])


@given(graphs())
def test_agrees_with_networkx(graph):
    G = sg.to_networkx(graph)
    assert_agrees(sg.degree_centrality(graph), nx.degree_centrality(G))
    assert_agrees(sg.strength(graph), dict(G.degree(weight="weight")))
    if graph.directed:
        assert_agrees(sg.degree_centrality(graph, direction="in"), nx.in_degree_centrality(G))
        assert_agrees(sg.strength(graph, direction="out"), dict(G.out_degree(weight="weight")))


@pytest.mark.parametrize(
    ("shape", "expected"),
    [("star", [1, 1, 1]), ("circle", [0, 0, 0]), ("chain", [0.066667, 0.277015, 0.311111])],
)
def test_centralization(shape, expected):
    graph = getattr(sg.datasets, shape)(7)
    assert_allclose([sg.centralization(graph, measure) for measure in MEASURES], expected, atol=1e-6)


def test_a_directed_star_is_fully_centralized():
    outward = sg.from_edges([(0, leaf) for leaf in range(1, 6)], directed=True)
    assert sg.centralization(outward, "degree", direction="out") == pytest.approx(1)
    assert sg.centralization(outward, "closeness") == pytest.approx(1)
    assert sg.centralization(outward, "degree", direction="in") == pytest.approx(1 / 25)


@given(graphs(), st.sampled_from(MEASURES), st.sampled_from([None, "in", "out", "both"]))
def test_centralization_is_a_share(graph, measure, direction):
    assert 0 <= sg.centralization(graph, measure, direction=direction) <= 1 + 1e-12
