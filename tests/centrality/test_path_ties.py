"""Which paths tie, and that the scale of the weights plays no part."""

from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import sociograph as sg
from sociograph.kernels.paths.brandes import weighted
from tests.centrality.shapes import assert_agrees
from tests.graphs import graphs, parse


def assert_as_in_fractions(rows, directed=False):
    """The lengths are text, which the oracle reads without rounding."""
    graph = sg.from_edges([(u, v, float(Fraction(x))) for u, v, x in rows], length=2, directed=directed)
    G = nx.DiGraph() if directed else nx.Graph()
    G.add_weighted_edges_from((u, v, int(Fraction(x) * 3 * 10**300)) for u, v, x in rows)
    assert_agrees(sg.betweenness_centrality(graph), nx.betweenness_centrality(G, weight="weight"))
    assert_agrees(sg.edge_betweenness_centrality(graph), nx.edge_betweenness_centrality(G, weight="weight"))


def grid(side, odd):
    edges = [edge[:2] for edge in sg.datasets.lattice(side, side).edges()]
    lengths = np.random.default_rng(0).choice(["0.1", "0.2", "0.3"], len(edges)).tolist()
    lengths[len(edges) // 2] = odd
    return [(*edge, length) for edge, length in zip(edges, lengths, strict=True)]


@pytest.mark.parametrize("odd", ["1e-8", "1e-12", "1e-16", "1e-300", "1e12", "1e25"])
@pytest.mark.parametrize("ends", ["xy", "sx", "ax"])
def test_an_extreme_edge_elsewhere_breaks_no_tie(ends, odd):
    rows = [("s", "a", "0.1"), ("a", "t", "0.2"), ("s", "t", "0.3"), (*ends, odd)]
    assert_as_in_fractions(rows)
    assert_as_in_fractions(rows, directed=True)


@pytest.mark.parametrize("odd", ["1e-8", "1e-13", "1e-30"])
def test_a_tiny_edge_in_a_grid_breaks_no_tie(odd):
    assert_as_in_fractions(grid(12, odd))


@pytest.mark.parametrize("seed", range(20))
def test_many_edges_below_the_rounding_of_the_others(seed):
    edges = nx.gnm_random_graph(14, 26, seed=seed).edges
    lengths = np.random.default_rng(seed).choice(["0.1", "0.2", "0.3"] * 2 + ["1e-20", "3e-20"], len(edges))
    assert_as_in_fractions([(*edge, x) for edge, x in zip(edges, lengths.tolist(), strict=True)])


def test_a_small_edge_does_not_call_for_exact_arithmetic(monkeypatch):
    monkeypatch.delattr(weighted, "ExactSearch")
    assert sg.betweenness_centrality(sg.from_edges(grid(20, "1e-8"), length=2)).array.max() > 0


@pytest.mark.parametrize("ends", [(0, 3), (3, 4)])
def test_a_fraction_elsewhere_invents_no_tie_of_whole_numbers(ends):
    assert_as_in_fractions([(0, 1, "1e15"), (1, 2, "1e15"), (0, 2, "2000000000000001"), (*ends, "0.1")])


@given(
    graphs(weighted=False, loops=False, min_nodes=4, max_nodes=9),
    st.sampled_from(["1e-7", "1e-13", "1e-15", "1e-40", "1e14", "1e30"]),
    st.randoms(use_true_random=False),
)
def test_ties_are_those_of_the_numbers_as_written(graph, odd, random):
    choices = ["0.1", "0.2", "0.3", "1/3", "2/3", odd]
    if rows := [(u, v, random.choice(choices)) for u, v, _ in graph.edges()]:
        assert_as_in_fractions(rows, graph.directed)


@pytest.mark.parametrize("scale", [2.0**-1070, 1e-320, 1e-300, 1e300, 2.5e307])
@pytest.mark.parametrize("column", ["weight", "length"])
def test_the_scale_of_weights_changes_no_betweenness(column, scale):
    if column == "length" and scale < 1e-308:
        scale = 1e-307  # a length must have a finite strength
    rows = [(0, 1, 3), (1, 2, 6), (0, 2, 2), (2, 3, 1), (3, 4, 2), (2, 4, 3), (4, 5, 6), (5, 0, 1)]
    plain, scaled = (sg.from_edges([(u, v, w * by) for u, v, w in rows], **{column: 2}) for by in (1, scale))
    for function in (sg.betweenness_centrality, sg.edge_betweenness_centrality):
        assert_allclose(function(scaled).array, function(plain).array)
    assert dict(sg.girvan_newman(scaled).best()) == dict(sg.girvan_newman(plain).best())


@pytest.mark.parametrize("strength", [1e-320, 1e308])
def test_closeness_at_the_ends_of_the_range_of_floats(strength):
    scores = sg.closeness_centrality(parse(f"0-1:{strength} 0-2:{strength}"))
    assert_allclose(scores.array / strength, [1, 2 / 3, 2 / 3], rtol=1e-3 if strength < 1 else 1e-12)


def test_a_score_that_cannot_be_a_float_is_an_error():
    graph = parse("0-1:1e308 0-2:1e308")
    with pytest.raises(sg.InputError, match="harmonic centrality of 0 is outside the range"):
        sg.harmonic_centrality(graph)
    assert_allclose(sg.harmonic_centrality(graph, normalized=True).array, [1e308, 0.75e308, 0.75e308])


def test_weights_too_far_apart_for_floats_are_an_error():
    with pytest.raises(sg.InputError, match="too far apart"):
        sg.betweenness_centrality(parse("0-1:1e308 1-2:1e-320"))
    assert sg.betweenness_centrality(parse("0-1:1e300 1-2:1e-300 0-2:1e-301"))[1] == 1


@pytest.mark.parametrize("odd", [1e-320, 1e308])
def test_an_extreme_edge_elsewhere_changes_no_split_of_girvan_newman(odd):
    rows = [(0, 1, 5), (1, 2, 0.5), (2, 3, 5), (3, 4, 5), (4, 5, 5), (6, 7, odd)]
    count = 3 if odd > 1 else 4  # a weak edge goes first
    labels = sg.girvan_newman(sg.from_edges(rows)).cut(count)
    assert labels[0] == labels[1] != labels[2] == labels[5]
