import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sociograph as sg
from sociograph.activation.engine import strongest_paths as paths
from tests.activation.cases import INTRODUCTIONS, queries
from tests.graphs import SEVEN, parse
from tests.reference import activation as reference


@given(
    queries(max_nodes=6), st.sampled_from(["spread", "growing", "accumulate", "diffuse"]), st.integers(1, 6)
)
def test_the_paths_are_the_strongest_of_all(query, rule, k):
    graph, sources, start = query
    weights = graph.adjacency.toarray()
    if rule == "diffuse":
        activation = sg.diffuse_activation(graph, sources, steps=4, retention=0.3)
        keeps = np.where(weights.any(axis=1), 0.3, 1.0)
        amounts = reference.path_amounts(0.7 * reference.transfer(weights), start, 4, keeps)
    else:
        beta, accumulate = int(rule != "growing"), rule == "accumulate"
        activation = sg.spread_activation(graph, sources, steps=4, beta=beta, accumulate=accumulate)
        keeps = np.ones(len(start)) if accumulate else None
        amounts = reference.path_amounts(0.8 * reference.transfer(weights, beta), start, 4, keeps)
    for node in activation.reached[:3]:
        found = activation.explain(node, k=k)
        expected = sorted((amount for path, amount in amounts.items() if path[-1] == node), reverse=True)
        assert [path.amount for path in found] == pytest.approx(expected[:k])
        assert [path.amount for path in found] == pytest.approx([amounts[path.nodes] for path in found])
        assert found.rest == pytest.approx(sum(expected[k:]), abs=1e-12 * found.score)
        assert len({path.nodes for path in found}) == len(found) and found.proven


@pytest.mark.parametrize(
    ("rule", "options"),
    [
        (sg.spread_activation, {"threshold": 0.05, "step_weights": [1, 2, 0.5], "max_fanout": 3}),
        (sg.spread_activation, {"accumulate": True, "threshold": 0.3, "beta": 0.5, "context": 0}),
        (sg.spread_activation, {"max_active": 2, "max_hops": 2, "trust": {0: 0.5}}),
        (sg.fire_activation, {"weighted": False}),
        (sg.fire_activation, {"beta": 1, "threshold": 0.3}),
        (sg.diffuse_activation, {"steps": 3, "loss": 0.1, "threshold": 0.03, "injections": {2: 0}}),
    ],
)
@given(queries(max_nodes=5))
def test_all_paths_add_up_to_the_score(rule, options, query):
    activation = rule(*query[:2], **options)
    for node, score in activation.top(2):
        found = activation.explain(node, k=10_000)
        assert math.fsum(path.amount for path in found) == pytest.approx(score)
        assert math.fsum(path.share for path in found) == pytest.approx(1) and found.rest == 0


def test_each_route_is_listed_with_its_share():
    found = sg.spread_activation(INTRODUCTIONS, "John").explain("Tim")
    assert sorted(path.nodes for path in found) == [("John", f"a{i}", f"b{i}", "Tim") for i in range(3)]
    assert found.to_pandas()["share"].tolist() == pytest.approx([1 / 3] * 3)


def test_a_node_not_reached_has_no_paths():
    found = sg.spread_activation(SEVEN, "A", steps=1).explain("G")
    assert (list(found), found.score, found.rest) == ([], 0, 0)


def test_the_limit_is_explained_by_ever_longer_paths():
    found = sg.spread_activation(parse("0-1"), 0, steps=None, decay=0.5).explain(1, k=3)
    assert [(path.nodes, path.amount) for path in found] == [((0, 1) * i, 2 / 4**i) for i in (1, 2, 3)]


def test_local_pagerank_is_explained_by_what_it_pushed():
    ranks = sg.local_pagerank(parse("0>1 0>2 1>2 2>3 1>4 4>3"), 0, tol=0.2)
    for node, score in ranks.top():
        assert math.fsum(path.amount for path in ranks.explain(node)) == pytest.approx(score)
    assert ranks.error > 0 and ranks.history()[-1].array == pytest.approx(ranks.array)


def test_countless_equal_paths_are_not_all_searched():
    found = sg.spread_activation(sg.datasets.lattice(60, 60), 20 * 61, steps=30).explain(35 * 61, k=3)
    assert [path.amount for path in found] == pytest.approx([0.2**30] * 3, rel=1e-9, abs=0) and found.proven


def test_a_search_that_gives_up_says_so_and_still_gives_true_paths(monkeypatch):
    activation = sg.diffuse_activation(SEVEN, "A", steps=6)
    every = {path.nodes: path.amount for path in activation.explain("G", k=1000)}
    monkeypatch.setattr(paths, "_PATIENCE", 0)
    found = activation.explain("G", k=4)
    assert not found.proven and "stronger" in repr(found)
    assert [every[path.nodes] for path in found] == [path.amount for path in found] and len(found) == 4
