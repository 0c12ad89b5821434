"""What a service needs of recommendations: candidates, unknown names, similar nodes and evaluation."""

import json
import math
import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sociograph as sg
from benchmarks.suites import recommending as suite
from tests.activation.cases import DIRECTIONS, FILMS
from tests.graphs import SEVEN, graphs

SHOP = suite.two_mode(*suite.generated(40, 60, 400))
USER, NEW = ("user", 30), ("user", "new")
METHODS = pytest.mark.parametrize("options", [{}, {"steps": 3}], ids=["inhibition", "plain"])


@METHODS
def test_candidates_filter_and_change_no_score(options):
    every = sg.recommend(SHOP, USER, k=99, **options)
    offered = [*every.nodes[5::3], SHOP.neighbors(USER)[0], ("user", 1)]
    assert sg.recommend(SHOP, USER, k=4, candidates=offered, **options) == every[5::3][:4]
    assert sg.recommend(SHOP, USER, candidates=[], **options) == []
    queries = dict.fromkeys(range(20), USER)
    many = sg.recommend_many(
        SHOP, queries, k=1, candidates={0: offered, 1: offered}, exclude={1: offered[:1]}, **options
    )
    assert [many[label][0] for label in range(3)] == [every[5], every[8], every[0]]


@METHODS
def test_the_discount_divides_by_a_power_of_the_degree(options):
    plain = sg.recommend(SHOP, USER, k=99, **options)
    expected = {row.node: row.score / len(SHOP.neighbors(row.node)) ** 0.7 for row in plain}
    found = sg.recommend(SHOP, USER, k=99, popularity_discount=0.7, **options)
    assert {row.node: row.score for row in found} == pytest.approx(expected)
    assert found.nodes != plain.nodes and sorted(found, key=lambda row: -row.score) == list(found)
    assert [sum(row.via.values()) for row in found] == pytest.approx([row.score for row in found])


@pytest.mark.parametrize(
    "form",
    [
        list,
        set,
        tuple,
        iter,
        np.array,
        pd.Series,
        lambda n: dict.fromkeys(n, 1.0),
        lambda n: pd.Series(1.0, n),
    ],
)
def test_unknown_sources_are_skipped_in_any_form_and_listed(form):
    found = pickle.loads(pickle.dumps(sg.recommend(SEVEN, form(["Z", "A"]), unknown="skip")))
    assert found == sg.recommend(SEVEN, "A") and found.skipped == found.to_dict()["skipped"] == ["Z"]
    assert "1 unknown name skipped" in repr(found)
    with pytest.raises(sg.UnknownNodeError):
        sg.recommend(SEVEN, form(["Z", "A"]))


def test_one_new_user_or_item_does_not_abort_a_batch():
    best, gone = sg.recommend(SHOP, USER).nodes[0], ("item", -1)
    exclude = {USER: [best, gone], NEW: [gone], ("user", "other"): [best]}
    found = sg.recommend_many(SHOP, [USER, NEW, [USER, gone]], exclude=exclude, unknown="skip")
    assert found == {
        USER: sg.recommend(SHOP, USER, exclude=best),
        NEW: [],
        (USER, gone): sg.recommend(SHOP, USER),
    }
    assert found.skipped == {USER: [gone], NEW: [NEW, gone], (USER, gone): [gone]}
    assert sg.recommend(SHOP, USER, candidates=[gone, best], unknown="skip").nodes == [best]
    assert sg.recommend(SHOP, USER, candidates=[gone], unknown="skip") == []


@pytest.mark.parametrize("form", [list, np.array, pd.Series])
def test_unknown_numbers_among_the_queries(form):
    found = sg.recommend_many(sg.datasets.chain(4), form([9, 0]), unknown="skip")
    assert {query: rows.nodes for query, rows in found.items()} == {9: [], 0: [2, 3]}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"unknown": "ignore"}, "unknown must"),
        ({"popularity_discount": -1}, "popularity_discount must"),
        ({"candidates": {"A": ["B"]}}, r"candidates\[query\]"),
        ({"direction": "up"}, "direction must"),
        ({"exclude": [["Z"]], "unknown": "skip"}, "flat"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(sg.InputError, match=message):
        sg.recommend(SEVEN, "A", **options)


@given(graphs(min_nodes=1), DIRECTIONS, st.booleans())
def test_similarity_is_the_cosine_of_the_neighbourhoods(graph, direction, weighted):
    rows = graph.matrix(direction, weighted).toarray()
    np.fill_diagonal(rows, 0)
    unit = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-99)
    found = sg.similar(graph, 0, k=99, direction=direction, weighted=weighted)
    expected = {node: cosine for node, cosine in enumerate(unit @ unit[0]) if node and cosine}
    assert {row.node: row.score for row in found} == pytest.approx(expected)
    for node, _, via in found:
        assert via == pytest.approx({other: part for other, part in enumerate(unit[0] * unit[node]) if part})


def test_similar_takes_the_filters_of_recommend():
    assert sg.similar(FILMS, "Alien", node_types="film", weighted=False).nodes == ["Heat", "Solaris"]
    for options in (
        {"edge_types": "tagged"},
        {"candidates": ["Solaris"]},
        {"exclude": "Heat", "node_types": "film"},
    ):
        assert sg.similar(FILMS, "Alien", **options).nodes == ["Solaris"]
    assert sg.similar(FILMS, "Jaws", unknown="skip").skipped == ["Jaws"]
    with pytest.raises(sg.UnknownNodeError, match="Did you mean 'Alien'"):
        sg.similar(FILMS, "Aliens")
    with pytest.raises(sg.InputError, match="one node"):
        sg.similar(FILMS, ["Alien", "Heat"])


def test_no_film_is_similar_to_everything(data):
    most, n_films = suite.most_often_similar()
    assert most <= n_films / 10


def test_the_measures_on_a_worked_case():
    graph = sg.from_edges([(0, 1), (0, 2), (0, 3), (0, 4), (5, 1), (5, 6), (7, 6)])

    def fixed(rest, queries, k):
        assert (queries, k, rest.n_edges) == ([0, 5], 2, 2)
        return {0: [6, 6, 2, 3], 5: [6]}

    hide = [(0, 2), (0, 3), (0, 4), (5, 6), (7, 6)]
    found = sg.evaluate_recommender(graph, fixed, queries=[0, 5, 7], hide=hide, k=2)
    second = 1 / math.log2(3)
    expected = {"recall": (1 / 3 + 1) / 2, "ndcg": (second / (1 + second) + 1) / 2, "coverage": 2 / 8}
    assert json.loads(json.dumps(found.to_dict())) == pytest.approx(
        expected | {"n_suggested": 2, "n_queries": 2, "k": 2}
    )


def test_a_share_of_the_pairs_is_hidden_and_an_oracle_finds_them_all():
    seen = []

    def oracle(rest, queries, k):
        seen.append(rest.edges())
        return [
            [node for node in SHOP.neighbors(query) if node not in rest.neighbors(query)] for query in queries
        ]

    score = partial(sg.evaluate_recommender, SHOP, oracle, queries=SHOP.node_data["type"] == "user", k=60)
    assert (score().recall, score(n_queries=5).n_queries, score(rng=1).ndcg) == (1, 5, pytest.approx(1))
    assert seen[0] == seen[1] != seen[2] and len(seen[0]) == SHOP.n_edges - round(0.2 * SHOP.n_edges)


def test_evaluation_refuses_what_it_cannot_score():
    with pytest.raises(sg.InputError, match="two sides"):
        sg.evaluate_recommender(SHOP)
    for recommender in (lambda *_, k: [], lambda *_, k: {}, lambda *_, k: None, "recommend"):
        with pytest.raises(sg.InputError, match="recommender must"):
            sg.evaluate_recommender(SEVEN, recommender)
    with pytest.raises(sg.InputError, match="hide must"):
        sg.evaluate_recommender(SEVEN, hide=1.5)
