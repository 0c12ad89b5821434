import gzip
import pickle
from collections import Counter
from itertools import combinations, islice
from unittest import mock

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_array

import sociograph as sg
from sociograph.community.trawling import limits, mining
from tests.graphs import LINKS, graphs
from tests.reference import communities as reference

KINDS = ["all", "closed", "maximal"]
# The usual sizes; batches of one; and sparse steps all the way down.
SETTINGS = [
    {"MOST_WORDS": mining.MOST_WORDS},
    {"PAIRS_A_BATCH": 1, "WORDS_A_BATCH": 1, "ENTRIES_A_BATCH": 1},
    {"MOST_WORDS": 0, "WORDS_AN_ENTRY": 0},
]


@pytest.mark.parametrize("settings", SETTINGS)
@given(st.lists(st.sets(st.integers(0, 6)), max_size=14), st.integers(1, 4), st.sampled_from(KINDS))
def test_itemsets_agree_with_brute_force(settings, baskets, min_support, kind):
    with mock.patch.multiple(mining, **settings):
        found = sg.frequent_itemsets(baskets, min_support, kind=kind)
    expected = reference.itemsets(baskets, min_support, kind)
    assert len(found) == len(expected) and dict(found) == dict(found.items()) == expected


@pytest.mark.parametrize("kind", KINDS)
def test_bitsets_of_several_words(kind):
    table = np.random.default_rng(0).random((700, 9)) < np.linspace(0.05, 0.99, 9)
    baskets = [set(np.flatnonzero(row).tolist()) for row in table]
    assert sg.frequent_itemsets(table, 12, kind=kind) == reference.itemsets(baskets, 12, kind)


@pytest.mark.parametrize("share", [0.07, np.float32(0.07), 7])
def test_a_share_is_not_rounded_past_its_count(share):
    found = sg.frequent_itemsets([{"a", "b"}] * 7 + [{"b"}] * 93, share, kind="all")
    assert found == {frozenset("a"): 7, frozenset("b"): 100, frozenset("ab"): 7}


@pytest.mark.parametrize(
    "baskets",
    [
        [[0, 1, 1], [1], [], (0, 1, 2)],
        {"w": {0, 1}, "x": [1], "y": [], "z": range(3)},
        [iter([0, 1]), {1: 2, 2: 0}, [], [0, 1, 2]],
        pd.Series([[0, 1], [1], [], [0, 1, 2]]),
        pd.DataFrame([[1, 1, 0], [0, 1, 0], [0, 0, 0], [1, 1, 1]]).astype(bool),
        coo_array([[2, 1, 0], [0, 1, 0], [0, 0, 0], [1, 1, 1]]),
        sg.from_adjacency([[1, 1, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0], [1, 1, 1, 0]]),
    ],
)
def test_every_form_of_baskets(baskets):
    assert sg.frequent_itemsets(baskets, 0.5) == {frozenset([1]): 3, frozenset([0, 1]): 2}


@pytest.mark.parametrize(
    ("name", "support", "kind", "count"),
    [("chess", 1918, "closed", 98_392), ("chess", 1918, "all", 254_944), ("retail", 20, "closed", 56_411)],
)
def test_published_counts(data, name, support, kind, count):
    with gzip.open(data / f"itemsets/{name}.dat.gz", "rt") as file:
        assert len(sg.frequent_itemsets(map(str.split, file), support, kind=kind)) == count


def test_itemsets_result():
    found = pickle.loads(pickle.dumps(sg.frequent_itemsets([["<a>", "b"], ["b"]], 1)))
    assert found[["b", "<a>"]] == 1 and {"<a>"} not in found and {"b", "z"} not in found and "b" not in found
    assert found.top(1, min_size=2) == [({"<a>", "b"}, 1)]
    assert found.to_pandas()["support"].tolist() == [1, 0.5]
    assert "<a>" not in found._repr_html_()


def test_too_much_output_is_an_error(monkeypatch):
    each_lacks_one = list(combinations(range(6), 5))
    assert len(sg.frequent_itemsets(each_lacks_one, 1, limit=62)) == 62
    with pytest.raises(sg.LimitError, match="more than 61 closed"):
        sg.frequent_itemsets(each_lacks_one, 1, limit=61)
    with pytest.raises(sg.LimitError, match="kind='closed'"):
        sg.frequent_itemsets([range(200)], 1, kind="all")
    monkeypatch.setattr(limits, "_LEAST_EFFORT", 1000)
    with pytest.raises(sg.LimitError, match="unfinished"):
        sg.frequent_itemsets(list(combinations(range(40), 39)), 1, kind="maximal", limit=40)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sg.frequent_itemsets(["tea milk"], 1), "Basket 0"),
        (lambda: sg.frequent_itemsets([["a"], ["b", None]], 1), "Basket 1 holds a missing"),
        (lambda: sg.frequent_itemsets(pd.DataFrame({"order": [1, 2], "item": ["a", "b"]}), 1), "groupby"),
        (lambda: sg.frequent_itemsets([["a"]], 0), "min_support"),
        (lambda: sg.frequent_itemsets([["a"]], 5.5), "min_support"),
        (lambda: sg.trawl(LINKS, 0, 2), "s must be"),
        (lambda: sg.trawl(sg.datasets.southern_women(), 2, 2, left="man"), "woman"),
        (lambda: sg.trawl(LINKS, 2, 2, left="a"), "no attribute"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(sg.InputError, match=message):
        call()


def test_worked_bicliques():
    found = {("".join(sorted(left)), "".join(sorted(right))) for left, right in sg.trawl(LINKS, 2, 2)}
    assert found == {("ace", "bd"), ("cd", "ef")}


@pytest.mark.parametrize("settings", SETTINGS)
@given(graphs(max_nodes=9), st.integers(1, 3), st.integers(1, 3))
def test_bicliques_agree_with_brute_force(settings, graph, s, t):
    with mock.patch.multiple(mining, **settings):
        found = list(map(tuple, sg.trawl(graph, s, t)))
    expected = reference.bicliques(graph, s, t)
    identity = tuple if graph.directed else frozenset
    assert set(found) <= expected
    assert Counter(map(identity, found)) == Counter(set(map(identity, expected)))


@pytest.mark.parametrize(("s", "t"), [(3, 3), (2, 5), (6, 3)])
def test_bicliques_of_a_dense_graph(s, t):
    graph = sg.from_adjacency(np.random.default_rng(1).random((13, 13)) < 0.7)
    assert Counter(map(tuple, sg.trawl(graph, s, t))) == Counter(reference.bicliques(graph, s, t))


def test_a_two_mode_graph_keeps_each_kind_on_its_side():
    graph = sg.datasets.southern_women()
    women = {name for name, kind in zip(graph.nodes, graph.node_data["type"], strict=True) if kind == "woman"}
    found = set(sg.trawl(graph, 3, 4))
    assert found and all(
        each.left <= women and len(each.left) >= 3 and len(each.right) >= 4 for each in found
    )
    assert found == set(sg.trawl(graph, 3, 4, left=women))
    assert {(right, left) for left, right in sg.trawl(graph, 4, 3, left="event")} == set(map(tuple, found))


@pytest.mark.parametrize("columns", [("user", "item"), ("buyer", "item")])
def test_the_names_of_two_columns_hide_no_biclique(columns):
    graph = sg.from_edges(
        dict(zip(columns, [[1, 1, 1, 2, 2, 2], list("abcabc")], strict=True)), bipartite=True
    )
    (core,) = sg.trawl(graph, 2, 3)
    assert core.left == {(columns[0], 1), (columns[0], 2)}


def test_networkx_two_mode_graphs_keep_their_sides():
    assert set(sg.trawl(nx.davis_southern_women_graph(), 3, 4)) == set(
        sg.trawl(sg.datasets.southern_women(), 3, 4)
    )


def test_bicliques_come_lazily_and_never_end_in_silence():
    clique = np.ones((60, 60))  # each of its 2^59 splits is a maximal biclique
    assert {sum(each.shape) for each in islice(sg.trawl(clique, 4, 4), 100)} == {60}
    with pytest.raises(sg.LimitError, match="more than 500 bicliques"):
        list(sg.trawl(clique, 4, 4, limit=500))


def test_a_huge_core_of_twins_is_one_step():
    (core,) = sg.trawl(sg.from_biadjacency(np.ones((4, 30_000))), 4, 4)
    assert core.shape == (4, 30_000)


def test_biclique_result():
    (found,) = sg.trawl(sg.from_edges([("<a>", "b"), ("<a>", "c")], directed=True), 1, 2)
    assert pickle.loads(pickle.dumps(found)) == found
    assert found.to_pandas().to_dict() == {"<a>": "left", "b": "right", "c": "right"}
    assert "<a>" not in found._repr_html_()
