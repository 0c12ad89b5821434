"""Small graphs with known answers, the arguments, and the results."""

import datetime
import json
import pickle
from decimal import Decimal
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import sociograph as sg
from tests.graphs import BAR, parse

PAW = "0-1 0-2 1-2 2-3"
PATH = parse("0-1 1-2 2-3")
ON_CLASSES = [sg.assortativity, sg.mixing_matrix, sg.ei_index, sg.brokerage]


@pytest.mark.parametrize("text", [PAW, f"{PAW} 2-2", f"{PAW} 3-3"])
def test_a_loop_makes_no_triangle_and_a_leaf_has_no_clustering(text):
    graph = parse(text)
    assert_allclose(sg.clustering_coefficient(graph), [1, 1, 1 / 3, np.nan])
    assert sg.transitivity(graph) == 3 / 5
    assert sg.triangles(graph).array.tolist() == [1, 1, 1, 0]
    assert sg.density(graph) == 4 / 6


def test_clustering_is_barrats_with_weights_and_fagiolos_with_direction():
    heavy = parse(f"{PAW}:8")
    assert_allclose(sg.clustering_coefficient(heavy), [1, 1, 1 / 10, np.nan])
    assert_allclose(sg.clustering_coefficient(heavy, weighted=False), [1, 1, 1 / 3, np.nan])
    assert_allclose(sg.clustering_coefficient(parse("0>1 0>2 1>2")), [1 / 2] * 3)


def test_a_mutual_tie_counts_twice_in_cores_and_a_loop_never():
    graph = parse("0>1 1>0 1>2 2>1")
    assert list(sg.core_number(graph).values()) == [2, 2, 2]
    for direction in ("in", "out"):
        assert list(sg.core_number(graph, direction=direction).values()) == [1, 1, 1]
    assert list(sg.core_number(parse("0-1 1-1 2-2")).values()) == [1, 1, 0]
    with pytest.raises(sg.InputError, match="direction must be one of"):
        sg.core_number(BAR, direction="all")


def test_values_that_do_not_vary_have_no_assortativity():
    assert np.isnan(sg.assortativity(BAR, [7.001] * 6))
    assert np.isnan(sg.assortativity(BAR, ["a"] * 6))
    assert np.isnan(sg.assortativity(parse("0-1 1-2", nodes=range(4)), [7.001] * 3 + [1]))


@pytest.mark.parametrize(
    "value",
    [
        lambda i: 1.7e9 + i,
        lambda i: 2**62 + i,
        lambda i: 10**30 + i,
        lambda i: (2 * i - 3) * 2**61,
        lambda i: (i - 1.5) * 1e308,
        lambda i: i * 1e-320,
        lambda i: Decimal(i) / 10,
        lambda i: datetime.date(2024, 1, 1 + i),
        lambda i: pd.Timestamp(2024, 1, 1 + i),
    ],
)
def test_assortativity_loses_nothing_to_the_offset_or_scale_of_values(value):
    assert sg.assortativity(PATH, [value(i) for i in range(4)]) == pytest.approx(5 / 11, rel=1e-12)


@pytest.mark.parametrize("values", [[0, 0, 1, 1], list("aabb")])
def test_weights_count_in_assortativity(values):
    graph = parse("0-1:1 1-2:8 2-3:1")
    assert sg.assortativity(graph, values) == pytest.approx(-3 / 5)
    assert sg.assortativity(graph, values, weighted=False) == pytest.approx(1 / 3)


def test_classes_with_a_tiny_share_of_the_weight_keep_their_digits():
    assert sg.assortativity(parse("0-1:1 1-2:1e-20 2-3:1e-20"), list("aabb")) == pytest.approx(2 / 3)


def test_what_declares_itself_as_classes_is_not_correlated():
    codes = [0, 0, 1, 1, 2, 2]
    expected = sg.assortativity(BAR, list("aabbcc"))
    assert sg.assortativity(BAR, codes) != pytest.approx(expected)
    assert sg.assortativity(BAR, codes, categorical=True) == pytest.approx(expected)
    partition = sg.Partition(BAR.nodes, np.array(codes))
    for classes in (partition, pd.Series(codes, dtype="category"), [{0, 1}, {2, 3}, {4, 5}]):
        assert sg.assortativity(BAR, classes) == pytest.approx(expected)
    assert sg.assortativity(BAR, partition, categorical=False) == sg.assortativity(BAR, codes)
    directed = parse("0>1 0>2 0>3 1>0 2>3")
    assert sg.assortativity(directed, [True, True, False, False]) == sg.assortativity(directed, list("bbaa"))


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([1, 2, "n/a", 4], "Node 2 has the value 'n/a'"),
        ([1, 2, np.inf, 4], "Node 2 has the value inf"),
        ([1, 2, np.nan, 4], "Node 2 has no value"),
        ({0: 1, 1: 2, 3: 4}, "Node 2 has no value"),
        ([1, 2, datetime.date(2024, 1, 1), 4], "of one kind"),
    ],
)
def test_numbers_with_a_gap_are_not_taken_for_classes(values, message):
    with pytest.raises(sg.InputError, match=message):
        sg.assortativity(PATH, values)


@pytest.mark.parametrize("function", ON_CLASSES)
def test_classes_are_matched_by_name_and_must_be_there(function):
    graph = parse("0>1 1>2 2>3 0>2", node_data={"team": list("aabc")})
    by_name = {3: "c", 2: "b", 1: "a", 0: "a"}
    for classes in (by_name, pd.Series(by_name), list("aabc"), iter("aabc")):
        assert function(graph, classes) == function(graph, "team")
    with pytest.raises(sg.InputError, match=r"no node attribute 'tean'.*\['team'\]"):
        function(graph, "tean")
    with pytest.raises(sg.InputError, match="Node 1 has no"):
        function(graph, ["a", None, "b", "b"])


def test_constraint():
    assert_allclose(sg.constraint(parse("0-1 1-2 0-2")), [9 / 8] * 3)
    assert_allclose(sg.constraint(parse(PAW)), [145 / 144, 145 / 144, 11 / 18, 1])
    assert_allclose(sg.constraint(parse("0>1 1>2 3>3")), [1, 1 / 2, 1, np.nan])


def test_effective_size():
    assert_allclose(sg.effective_size(parse(PAW)), [1, 1, 7 / 3, 1])
    assert_allclose(sg.effective_size(parse("0-1:1 0-2:2 1-2:3 2-3:4")), [13 / 12, 9 / 8, 149 / 54, 1])


@pytest.mark.parametrize("function", [sg.constraint, sg.effective_size, sg.clustering_coefficient])
@pytest.mark.parametrize("link", "->")
def test_a_component_is_not_lost_beside_a_far_heavier_one(function, link):
    pairs = [*combinations(range(3), 2), (2, 3), (4, 5), (4, 6), (5, 6), (6, 7)]
    text = " ".join(f"{u}{link}{v}:{1e308 if u < 4 else 1e-320}" for u, v in pairs)
    assert_allclose(function(parse(text)), function(parse(text), weighted=False))


def test_triad_counts_are_exact_past_what_floats_and_int64_hold():
    census = sg.triad_census(parse("0>1", nodes=range(400_001)))
    assert (census["003"], census["012"]) == (10_666_666_666_200_001, 399_999)
    assert {type(count) for count in census.values()} == {int}
    n = 4_000_000
    assert sg.triad_census(sg.from_edges([], nodes=range(n)))["003"] == n * (n - 1) * (n - 2) // 6


def test_a_loop_is_in_no_triad():
    assert {kind: n for kind, n in sg.triad_census(parse("0>0 0>1 1>2")).items() if n} == {"021C": 1}


@pytest.mark.parametrize("function", [sg.bridges, sg.articulation_points])
def test_the_advice_for_a_directed_graph_works(function):
    graph = parse("0>1 1>0 1>2")
    with pytest.raises(sg.InputError, match=r"to_undirected\(\)"):
        function(graph)
    assert function(graph.to_undirected()) == function(parse("0-1 1-2")) != []


def test_the_mixing_matrix_leads_from_rows_to_columns():
    mixing = sg.mixing_matrix(parse("0>1:3 1>2:1 2>2:9"), ["<x>", "y", "y"])
    expected = {"<x>": {"<x>": 0, "y": 0.75}, "y": {"<x>": 0, "y": 0.25}}
    assert json.loads(json.dumps(mixing.to_dict())) == mixing.to_pandas().to_dict("index") == expected
    assert (mixing["<x>", "y"], mixing.classes) == (0.75, ["<x>", "y"])
    assert "<x>" in repr(mixing) and "<x>" not in mixing._repr_html_()
    assert not pickle.loads(pickle.dumps(mixing)).array.flags.writeable
    assert "y" not in mixing
    with pytest.raises(sg.UnknownNodeError, match="The classes are"):
        mixing["y", "z"]


def test_very_many_classes_are_refused_by_the_matrix_alone():
    graph = sg.datasets.chain(6000)
    with pytest.raises(sg.LimitError, match="6,000 classes"):
        sg.mixing_matrix(graph, range(6000))
    assert sg.ei_index(graph, range(6000)) == 1
    assert -0.001 < sg.assortativity(graph, range(6000), categorical=True) < 0
    assert len(repr(sg.mixing_matrix(graph, np.arange(6000) % 500))) < 2000


def test_brokerage_as_a_table():
    graph = sg.from_edges([(("a", 1), "<b>"), ("<b>", "c")], directed=True)
    roles = sg.brokerage(graph, {("a", 1): 0, "<b>": 1, "c": 2})
    assert roles.to_pandas().loc["<b>"].to_dict() == roles["<b>"] == roles.to_dict()["<b>"]
    assert roles.scores().top(1) == roles.scores("liaison").top(1) == [("<b>", 1)]
    assert len(json.loads(json.dumps(roles.to_dict()))) == 3
    assert repr(roles).endswith("consultant 0, liaison 1>")
    assert "&lt;b&gt;" in roles._repr_html_()
    assert sg.table(as_=roles).shape == (3, 5)
    with pytest.raises(sg.InputError, match="role must be one of"):
        roles.scores("boss")


def test_undefined_scores_are_not_ranked_and_equal_each_other():
    scores = sg.clustering_coefficient(parse("0-3 1-2 1-3 2-3 4-4"))
    assert scores.top(1) == [(1, 1)]
    assert scores.top(9) == [(1, 1), (2, 1), (3, 1 / 3)]
    assert repr(scores) == "<Scores: clustering of 5 nodes; top 1 1, 2 1, 3 0.3333>"
    assert "nan" not in scores._repr_html_()
    assert scores == pickle.loads(pickle.dumps(scores)) == dict(scores)
    assert scores != {**scores, 0: 0.0}
    assert scores.to_dict()[0] is None
    assert repr(sg.constraint(parse("0-0"))) == "<Scores: constraint of 1 node>"
