import pickle
import sys
import tracemalloc

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import sociograph as sg
from sociograph.core.arguments.partitions import as_labels
from sociograph.core.results.labelled import EdgeNames

GRAPH = sg.from_edges([("a", "b"), ("b", "c")])
SCORES = sg.Scores(GRAPH.nodes, [1.0, 3.0, 1.0], "score")
PARTS = sg.Partition(GRAPH.nodes, [7, 2, 2])
any_result = pytest.mark.parametrize("result", [SCORES, PARTS], ids=["scores", "partition"])


def test_scores_are_a_mapping_of_plain_values():
    assert SCORES == {"a": 1.0, "b": 3.0, "c": 1.0}
    assert (type(SCORES["a"]), SCORES.get("x"), max(SCORES, key=SCORES.get)) == (float, None, "b")
    assert SCORES.top(2) == [("b", 3.0), ("a", 1.0)]
    assert (SCORES.top(0), len(SCORES.top(99))) == ([], 3)


def test_scores_leave_the_callers_array_alone():
    values = np.ones(3)
    scores = sg.Scores(GRAPH.nodes, values)
    values[0] = 5
    assert scores["a"] == 1


def test_an_undirected_edge_is_found_in_either_order():
    scores = sg.Scores(EdgeNames(GRAPH), [1.0, 2.0])
    assert scores["c", "b"] == scores["b", "c"] == scores.to_pandas()["b", "c"] == 2
    with pytest.raises(sg.UnknownNodeError, match="no edge"):
        scores["a", "c"]
    assert ("b", "a") not in sg.Scores(EdgeNames(sg.from_edges([("a", "b")], directed=True)), [1.0])


def test_clusters_are_numbered_largest_first():
    assert (dict(PARTS), PARTS.sizes.tolist()) == ({"a": 1, "b": 0, "c": 0}, [2, 1])
    assert PARTS.groups() == [{"b", "c"}, {"a"}]
    partial = sg.Partition(GRAPH.nodes, [1, -1, 0], centers=np.array([[10], [20]]))
    assert (partial.groups(), partial["b"], partial.centers.tolist()) == ([{"a"}, {"c"}], -1, [[20], [10]])


@pytest.mark.parametrize(
    "partition",
    [
        PARTS,
        [{"b", "c"}, {"a"}],
        {"c": "x", "b": "x", "a": "y"},
        [5, 4, 4],
        pd.Series([0, 0, 1], list("cba")),
    ],
)
def test_every_form_of_a_partition(partition):
    assert as_labels(partition, GRAPH.nodes).tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    ("partition", "message"),
    [([{"a", "b"}], "'c' has no cluster"), ([{"a", "b"}, {"b", "c"}], "twice"), ([0, None, 1], "'b' has no")],
)
def test_an_incomplete_partition_names_the_node(partition, message):
    with pytest.raises(sg.InputError, match=message):
        as_labels(partition, GRAPH.nodes)


@any_result
def test_results_stay_read_only_through_a_pickle(result):
    for own in (result, pickle.loads(pickle.dumps(result))):
        assert own == result
        assert not np.asarray(own).flags.writeable
    series = result.to_pandas()
    series.iloc[0] = 99
    assert result["a"] == 1


@any_result
def test_results_line_up_by_name_in_pandas_and_networkx(result):
    expected = [result[name] for name in "bca"]
    frame = pd.DataFrame({"name": list("bca")}, index=list("bca"))
    frame["value"] = result
    assert frame["value"].tolist() == frame["name"].map(result).tolist() == expected
    assert pd.Series(result).to_dict() == dict(result)
    assert pd.DataFrame({"value": result})["value"].tolist() == list(result.values())
    peer = nx.Graph(["bc", "ca"])
    nx.set_node_attributes(peer, result, "value")
    assert [value for _, value in peer.nodes(data="value")] == expected


def test_table_joins_by_name():
    frame = sg.table(score=SCORES, group=PARTS, age={"c": 30, "z": 40})
    assert frame.loc["c"].tolist() == [1, 0, 30]
    assert frame.loc["z"].isna().tolist() == [True, True, False]
    with pytest.raises(sg.InputError, match="nodes and for edges"):
        sg.table(nodes=SCORES, edges=sg.Scores(EdgeNames(GRAPH), [1, 2]))


def test_table_keeps_pairs_as_names():
    graph = sg.from_edges([(1, 1)], bipartite=True)
    frame = sg.table(score=sg.Scores(graph.nodes, [5, 6]), other={(1, 1): 7})
    assert frame.index.tolist() == [(0, 1), (1, 1)]
    assert frame.iloc[1].tolist() == [6, 7]


def shown(graph):
    labels = np.arange(graph.n_nodes)
    return [graph, sg.Scores(graph.nodes, labels), sg.Partition(graph.nodes, labels)]


def test_names_stay_short_text_in_reprs():
    hostile = "<script>\x1b\n" + "x" * 10_000
    graph = sg.from_edges(
        {"u": [hostile], "v": ["&"], hostile: [2]}, weight=hostile, node_data={hostile: [hostile, 1]}
    )
    for own in shown(graph):
        assert "<script" not in own._repr_html_() and "&lt;script" in own._repr_html_()
        assert repr(own).isprintable() and len(repr(own)) < 300


@pytest.mark.parametrize("n", [0, 1, 1_000_000])
def test_reprs_make_no_object_for_each_node(n):
    results = shown(sg.datasets.chain(n))
    tracemalloc.start()
    sizes = [(len(repr(own)), len(own._repr_html_())) for own in results]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert all(text < 200 and html < 2_000 for text, html in sizes)
    assert peak < 20 * n + 100_000


@pytest.mark.parametrize(
    ("module", "call"),
    [("pandas", SCORES.to_pandas), ("pandas", sg.table), ("networkx", lambda: sg.to_networkx(GRAPH))],
)
def test_a_missing_extra_is_named(monkeypatch, module, call):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=rf"sociograph\[{module}\]"):
        call()
