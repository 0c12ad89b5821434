"""Whatever carries labels is matched by them, or refused with advice that works."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import sociograph as sg
from tests.graphs import parse

NAMES = list("abcdef")
ROWS = pd.DataFrame([[0, 1, 9], [1, 0, 8], [0, 0, 7], [9, 1, 0], [8, 4, 1], [1, 9, 0]], NAMES, list("xyz"))
FITNESS = ROWS / 10
TEXTS = ["p q r", "p q", "p q r s", "u v w", "u v", "u v p"]
DOCUMENTS = dict(zip(NAMES, map(sg.document_graph, TEXTS), strict=True))
GRAPH = sg.from_edges(map(tuple, ["ab", "ac", "bc", "cd", "de", "df", "ef"]))
few = settings(max_examples=10, deadline=None, derandomize=True)
orders = given(st.permutations(range(6)), st.permutations(range(3)))


def mixed_rows(table):
    """A Series for each row, with its columns in an order of its own."""
    return {name: row.iloc[np.roll(range(len(row)), i)] for i, (name, row) in enumerate(table.iterrows())}


@pytest.mark.parametrize("method", [sg.kmeans, sg.fuzzy_cmeans])
@pytest.mark.parametrize("columns", [list("xyz"), [0, 1, 2], [2, 0, 1]])
@few
@given(st.permutations(range(3)))
def test_new_rows_are_matched_by_column(method, columns, order):
    table = ROWS.set_axis(columns, axis=1)
    result, moved = method(table, 3), table.iloc[:, order]
    expected = result.assign(table.to_numpy())
    for rows in (moved, moved.to_dict("records"), mixed_rows(moved), list(mixed_rows(moved).values())):
        assert_array_equal(result.assign(rows), expected)
    assert np.allclose(result.assign(moved.iloc[3]), expected[3:4])
    if columns != [0, 1, 2]:
        assert np.allclose(result.assign(moved.iloc[3].to_dict()), expected[3:4])
        assert np.allclose(result.assign(moved[:3].to_dict("list")), expected[:3])


@few
@orders
def test_rows_keep_their_names(rows, columns):
    moved, expected = ROWS.iloc[rows, columns], sg.kmeans(ROWS, 3)
    assert sg.kmeans(moved, 3, nodes=NAMES) == expected
    assert sg.kmeans(mixed_rows(moved), 3, nodes=NAMES) == expected
    titles = pd.Series(list("ABCDEF"), NAMES)
    assert_array_equal(sg.kmeans(moved, 3, nodes=titles).labels, expected.labels)


@few
@given(st.permutations(range(6)), st.permutations(range(6)))
def test_distances_are_matched_by_label(rows, columns):
    matrix = sg.graph_distances(DOCUMENTS)
    table = pd.DataFrame(matrix, NAMES, NAMES).iloc[rows, columns]
    assert sg.graph_kmeans(DOCUMENTS, 2, distances=table) == sg.graph_kmeans(DOCUMENTS, 2)
    assert sg.fuzzy_graph_cmeans(DOCUMENTS, 2, distances=table) == sg.fuzzy_graph_cmeans(DOCUMENTS, 2)
    listed, numbered = list(DOCUMENTS.values()), pd.DataFrame(matrix).iloc[rows, columns]
    assert sg.median_graph(listed, distances=numbered) is sg.median_graph(listed)


@few
@orders
def test_fitness_is_matched_by_label(rows, columns):
    moved, weights = FITNESS.iloc[rows, columns], pd.Series({"x": 1, "y": 0.9, "z": 0.8})
    best = dict(zip(NAMES, "zzzxxy", strict=True))
    for table in (moved, mixed_rows(moved)):
        assert sg.assign_categories(table, category_weights=weights.iloc[columns]).categories() == best
        assert sg.total_fitness(table, pd.Series(best)) == pytest.approx(500 / 6)
        assert sg.cluster_connectivity(GRAPH, best, fitness=table) == pytest.approx(8 + 5)
    numbered = FITNESS.set_axis(range(3), axis=1).iloc[rows, columns]
    parts = sg.Partition(GRAPH.nodes, np.array([0, 0, 0, 1, 1, 2]))
    assert sg.cluster_connectivity(GRAPH, parts, fitness=numbered) == pytest.approx(8 + 1.5 - 0.9)


@few
@orders
def test_baskets_are_matched_by_item(rows, columns):
    held, expected = (ROWS > 0).iloc[rows, columns], dict(sg.frequent_itemsets(ROWS > 0, 2))
    for baskets in (held, held.to_dict("records"), mixed_rows(held), mixed_rows(held.astype(int))):
        assert dict(sg.frequent_itemsets(baskets, 2)) == expected


def test_documents_and_required_counts_are_matched_by_label():
    pages = pd.DataFrame({"title": ["oil", "corn"], "body": ["corn gas", "oil gas"]}, ["p", "q"])
    topics = {"energy": ["oil", "gas"], "grain": ["corn"]}
    required = pd.DataFrame({"body": [1, 2], "title": [1, 1]}, ["grain", "energy"])
    for documents in (pages, mixed_rows(pages)):
        fitness = sg.category_fitness(documents, topics, required=required)
        assert fitness["p"] == {"energy": 0.75, "grain": 0.5}


def test_numbered_columns_of_documents_all_count():
    assert sg.category_fitness(pd.DataFrame([["oil", "corn"]]), {"energy": ["oil"]})[0] == {"energy": 0.5}


def test_a_mask_picks_the_left_side_by_name():
    left = pd.Series({3: True, 2: True, 1: False, 0: False})
    assert [tuple(core) for core in sg.trawl(parse("0-2 0-3 1-2 1-3"), 2, 2, left=left)] == [({2, 3}, {0, 1})]


def test_advice_on_rows_works():
    ragged = [{"x": 1}, {"x": 1, "y": 1}, {"y": 9}]
    with pytest.raises(sg.InputError, match=r"DataFrame\(rows\).fillna\(0\)"):
        sg.kmeans(ragged, 2)
    assert sg.kmeans(pd.DataFrame(ragged).fillna(0), 2).labels.tolist() == [0, 0, 1]
    names = pd.Series(list("ABCDEF"), list("uvwxyz"))
    with pytest.raises(sg.InputError, match=r"list\(nodes\)"):
        sg.kmeans(ROWS, 2, nodes=names)
    assert sg.kmeans(ROWS, 2, nodes=list(names)).nodes == list("ABCDEF")
    twice = pd.concat([ROWS, ROWS])
    with pytest.raises(sg.InputError, match="reset_index"):
        sg.kmeans(twice, 3)
    assert sg.kmeans(twice.reset_index(drop=True), 3).sizes.tolist() == [6, 4, 2]


def test_advice_on_distances_and_fitness_works():
    table = pd.DataFrame(sg.graph_distances(DOCUMENTS), list("ABCDEF"), list("ABCDEF"))
    with pytest.raises(sg.InputError, match=r"to_numpy\(\)"):
        sg.graph_kmeans(DOCUMENTS, 2, distances=table)
    assert sg.graph_kmeans(DOCUMENTS, 2, distances=table.to_numpy()) == sg.graph_kmeans(DOCUMENTS, 2)
    parts, fitness = sg.majorclust(GRAPH), FITNESS[["z", "x"]]
    with pytest.raises(sg.InputError, match="by cluster number"):
        sg.cluster_connectivity(GRAPH, parts, fitness=fitness)
    numbered = fitness.rename(columns={"z": parts["a"], "x": parts["d"]})
    assert sg.cluster_connectivity(GRAPH, parts, fitness=numbered) == pytest.approx(12 + 4.2)
    for weights in (pd.Series([1, 2, 3, 4], list("xyzx")), {1, 2, 3}):
        with pytest.raises(sg.InputError, match=r"more than once|no order"):
            sg.assign_categories(FITNESS, category_weights=weights)


def test_advice_on_baskets_works():
    columns = {"tea": [True, True], "jam": [True, False]}
    expected = {frozenset(["tea"]): 2, frozenset(["tea", "jam"]): 1}
    with pytest.raises(sg.InputError, match=r"DataFrame\(baskets\)"):
        sg.frequent_itemsets(columns, 1)
    assert dict(sg.frequent_itemsets(pd.DataFrame(columns), 1)) == expected
    amounts = [pd.Series({"tea": 2, "jam": 1}), pd.Series({"tea": 3, "jam": 0})]
    with pytest.raises(sg.InputError, match="basket > 0"):
        sg.frequent_itemsets(amounts, 1)
    assert dict(sg.frequent_itemsets([basket > 0 for basket in amounts], 1)) == expected
    with pytest.raises(sg.InputError, match="Basket 1 has no amount for 'jam'"):
        sg.frequent_itemsets([{"tea": 1}, {"jam": np.nan}], 1)
    purchases = pd.DataFrame({"receipt": [1, 1, 2], "item": ["tea", "jam", "tea"]})
    with pytest.raises(sg.InputError, match="groupby"):
        sg.frequent_itemsets(purchases, 1)
    assert dict(sg.frequent_itemsets(purchases.groupby("receipt")["item"].apply(list), 1)) == expected
