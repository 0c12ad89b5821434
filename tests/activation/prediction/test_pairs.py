"""Scores for given pairs."""

import pickle
from itertools import product

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

import sociograph as sg
from benchmarks.suites import predicting as suite
from sociograph.activation._recommend import by_spreading
from sociograph.activation.prediction import meeting
from sociograph.kernels import shared_neighbors
from tests.activation.cases import INTRODUCTIONS, OPTIONS, padded
from tests.graphs import SEVEN, graphs, parse

METHODS = ["activation", *suite.CLASSIC]


@given(graphs(min_nodes=8), OPTIONS, st.sampled_from([1e-9, 1e9]), st.booleans())
def test_scores_are_activation_on_a_common_scale(graph, options, gather_cost, stacked):
    options, nodes = {"direction": "out", **options}, list(graph.nodes)[: None if stacked else 3]
    matrix = graph.matrix(options["direction"]).toarray()
    strengths = matrix.sum(axis=1) / (matrix[matrix > 0].mean() if matrix.any() else 1)
    lesser = np.minimum.outer((matrix > 0).sum(axis=1), (matrix > 0).sum(axis=0)).clip(min=1)
    factors = strengths[:, None] ** options.get("beta", 1) / lesser**0.4
    expected = (
        np.array([sg.spread_activation(graph, node, **options).array for node in nodes]) * factors[nodes]
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(by_spreading, "GATHER_COST", gather_cost)  # the last step backwards, or forwards
        patch.setattr(meeting, "_LOOKUP_COST", gather_cost)
        found = sg.pair_scores(graph, [(u, v) for v in graph for u in nodes], **options)
    np.testing.assert_allclose(found.array, expected.T.ravel(), rtol=1e-12)


@given(graphs(min_nodes=1), st.sampled_from(METHODS), st.sampled_from([1e-200, 3, 1e200]))
def test_order_names_and_the_unit_of_weight_change_no_score(graph, method, scale):
    pairs = list(product(graph, repeat=2))
    other = sg.from_adjacency(graph.adjacency[::-1, ::-1] * scale, directed=graph.directed)
    graph, last = sg.from_adjacency(graph.adjacency * 2, directed=graph.directed), graph.n_nodes - 1
    found = sg.pair_scores(other, [(last - v, last - u) for u, v in pairs], method=method)
    assert found.array == pytest.approx(sg.pair_scores(graph, pairs, method=method).array)


@given(
    graphs(min_nodes=2),
    st.sampled_from([{"steps": steps} for steps in range(6)] + [{"step_weights": [2, 0, 3], "beta": 0}]),
    st.sampled_from([0, 0.3, 1e9]),
    st.sampled_from([0, 1, 1e30]),
    st.data(),
)
def test_meeting_gives_what_spreading_from_each_source_does(graph, options, lookup_cost, gain, data):
    pairs = data.draw(st.lists(st.tuples(*[st.sampled_from(list(graph))] * 2), min_size=1, max_size=30))
    graph, options = padded(graph), {"direction": "out", "node_weights": {0: 0.5}, **options}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(meeting, "_LEAST_SOURCES", np.inf)
        expected = sg.pair_scores(graph, pairs, **options)
        patch.setattr(meeting, "_LEAST_SOURCES", -np.inf)
        patch.setattr(meeting, "_LOOKUP_COST", lookup_cost)  # all are hubs, some, or none
        patch.setattr(meeting, "_TURNING_GAIN", gain)  # all are turned round, some, or none
        patch.setattr(meeting, "_BATCH_WORK", 5 - 4 * graph.n_nodes)
        found = sg.pair_scores(graph, pairs, **options)
    np.testing.assert_allclose(found.array, expected.array, rtol=1e-12)


@pytest.mark.parametrize("to_hub", [False, True])
def test_a_hub_does_not_send_to_all_its_neighbors_for_each_pair(to_hub, monkeypatch):
    n, sizes, multiply = 5000, [], csr_array.__matmul__
    star = sg.from_edges([(0, leaf) for leaf in range(1, n + 1)])

    def counted(left, right):
        sizes.append((found := multiply(left, right)).size)
        return found

    monkeypatch.setattr(csr_array, "__matmul__", counted)
    found = sg.pair_scores(star, [(leaf, 0 if to_hub else leaf + 1) for leaf in range(1, n)])
    assert found.array == pytest.approx(0.8 + 0.8**3 if to_hub else 0.8**2 / n)
    assert len(sizes) < 50 and sum(sizes) < 20 * n


def test_many_steps_on_a_long_chain_take_no_product_with_all_of_it(monkeypatch):
    graph, pairs = sg.datasets.chain(60_000), [(u, u + 22) for u in range(100, 4100, 100)]
    sg.pair_scores(graph, pairs[:1])
    monkeypatch.setattr(csr_array, "__matmul__", None)
    assert sg.pair_scores(graph, pairs, steps=22).array == pytest.approx(
        0.4**22 * 2 / 2**0.4, abs=0, rel=1e-9
    )


def test_a_meeting_that_overflows_says_so():
    graph = sg.from_adjacency(sg.datasets.chain(30).adjacency * 1e200)
    with pytest.raises(sg.ConvergenceError, match="diverges"):
        sg.pair_scores(graph, [(u, u + 2) for u in range(28)], beta=0)


def test_five_common_neighbors_beat_one():
    edges = [("x", "hub"), ("y", "hub")]
    edges += [(end, f"shared {i}") for end in "uv" for i in range(5)]
    edges += [(end, f"{end} {i}") for end in "uv" for i in range(5)]
    found = sg.pair_scores(sg.from_edges(edges), [("x", "y"), ("u", "v")])
    assert found.array == pytest.approx([0.32, 5 * 0.32 / 10**0.4])


@pytest.mark.parametrize("method", suite.CLASSIC)
@given(graph=graphs(min_nodes=2), lookup_cost=st.sampled_from([0, 1e9]), is_large=st.booleans())
def test_classic_scores_are_those_of_networkx(method, graph, lookup_cost, is_large):
    pairs = [(u, v) for u in graph for v in graph if u != v][: 20 if is_large else None]
    peer = nx.Graph(sg.to_networkx(graph.without_loops()))
    expected = [score for _, _, score in getattr(nx, suite.CLASSIC[method][0])(peer, pairs)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shared_neighbors, "_LOOKUP_COST", lookup_cost)
        patch.setattr(shared_neighbors, "_BLOCK_LOOKUPS", 8)
        patch.setattr(shared_neighbors, "_BAND_CELLS", 30)
        found = sg.pair_scores(padded(graph) if is_large else graph, pairs, method=method)
    assert found.array == pytest.approx(expected) and found.name == method


def test_every_bit_of_the_masks_counts():
    graph = sg.datasets.chain(600)
    found = sg.pair_scores(
        graph, [(u, u + gap) for u in range(590) for gap in (2, 3)], method="resource_allocation"
    )
    assert found.array.tolist() == [0.5, 0] * 590


@pytest.mark.parametrize("method", METHODS)
def test_a_direction_counts_only_paths_along_the_arrows(method):
    graph, pairs = parse("0>1 1>2 3>1"), [(0, 2), (2, 0), (0, 3)]
    both, out, back, mutual = (
        sg.pair_scores(graph, pairs, method=method, **options).array
        for options in ({}, {"direction": "out"}, {"direction": "in"}, {"direction": "out", "mutual": True})
    )
    assert [(scores > 0).tolist() for scores in (both, out, back)] == [[1, 1, 1], [1, 0, 0], [0, 1, 0]]
    assert mutual == pytest.approx([out[0] / 2, out[0] / 2, 0])


def test_every_form_of_pairs_gives_one_answer():
    pairs = [("John", "Tim"), ("Tim", "John"), ("John", "Derek"), ("John", "Tim")]
    turned = pd.DataFrame(pairs, columns=["source", "target"])[["target", "source"]]
    for form in (pairs, iter(pairs), pd.DataFrame(pairs), np.array(pairs), turned):
        found = sg.pair_scores(INTRODUCTIONS, form)
        assert found.array == pytest.approx([0.384 / 3**0.4, 0.384 / 3**0.4, 0.128, 0.384 / 3**0.4])
        assert list(pickle.loads(pickle.dumps(found))) == pairs
    assert len(sg.pair_scores(SEVEN, [], mutual=True)) == 0


@pytest.mark.parametrize("method", METHODS)
def test_a_pair_with_an_unknown_name_scores_nothing_if_asked(method):
    pairs = [("A", "Z"), ("A", "D"), ("Y", "Z")]
    found = sg.pair_scores(SEVEN, pairs, method=method, unknown="skip", mutual=True)
    assert (found.array > 0).tolist() == [False, True, False] and found.skipped == ["Y", "Z"]
    with pytest.raises(sg.UnknownNodeError, match="in pairs"):
        sg.pair_scores(SEVEN, pairs, method=method)


@pytest.mark.parametrize(
    ("pairs", "options", "message"),
    [
        (("A", "B"), {}, "must hold pairs"),
        ([("A", "B", "C")], {}, "must hold pairs"),
        (pd.DataFrame([("A", "B", "C")]), {}, "two columns"),
        ([("A", "B"), ("A", None)], {"unknown": "skip"}, "row 1"),
        ([], {"method": "katz"}, "method must"),
        ([], {"method": "jaccard", "steps": 2}, "steps= is an option"),
        ([], {"method": "jaccard", "edge_types": "knows"}, "edge_types= is an option"),
    ],
)
def test_bad_input(pairs, options, message):
    with pytest.raises(sg.InputError, match=message):
        sg.pair_scores(SEVEN, pairs, **options)


@pytest.mark.parametrize("name", ["LastFM", "facebook_combined", "ca-GrQc"])
def test_hidden_edges_are_found_as_well_as_by_the_classic_scores(data, name):
    ours, *theirs = (suite.link_quality(name, method, range(2)) for method in METHODS[:3])
    assert (ours >= np.max(theirs, axis=0) - 0.005).all()
