"""What ``explore`` writes into its page. These need no browser."""

import json
import pickle
import re
import sys
from datetime import date

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

import sociograph as sg
from sociograph.plot.colors import node_coloring
from sociograph.plot.explorer import leading

CLUB = sg.datasets.karate_club()


def content(graph, **options):
    page = sg.explore(graph, **options).to_html()
    return json.loads(re.search(r'id="data">(.*?)</script>', page, re.S)[1])


def fields(data):
    return {field["title"]: field for field in data["fields"]}


def test_by_default_colour_is_community_and_size_is_pagerank():
    data = content(CLUB)
    color, size = (data["fields"][data[role]] for role in ("color", "size"))
    assert list(fields(data)) == ["community", "PageRank", "club", "degree"] + ["strength"] * CLUB.weighted
    assert color["group"] == sg.leiden(CLUB).labels.tolist()
    assert list(map(float, size["texts"])) == pytest.approx(sg.pagerank(CLUB).array, rel=1e-5)
    assert np.argmax(size["radii"]) == size["ranked"][0] == 33


@pytest.mark.parametrize(
    "color",
    [
        "club",
        "teal",
        sg.louvain(CLUB),
        sg.fuzzy_majorclust(CLUB),
        sg.closeness_centrality(CLUB),
        [{0, 1}, {2, 3}],
        {0: "a", 5: "b"},
        ["red", "blue"] * 17,
        pd.Series(["low", "high"] * 17, dtype="category"),
    ],
)
def test_colours_are_those_of_draw(color):
    data = content(CLUB, color=color)
    assert data["fields"][data["color"]]["colors"] == list(map(to_hex, node_coloring(CLUB, color).colors))


def test_a_result_is_offered_once_and_namesakes_stay_apart():
    same = content(CLUB, color=sg.leiden(CLUB), size=sg.pagerank(CLUB))
    assert len(same["fields"]) == len(content(CLUB)["fields"])
    other = fields(content(CLUB.with_node_data(degree=["BA", "PhD"] * 17)))
    assert (other["degree"]["texts"][0], other["degree (2)"]["texts"][0]) == ("BA", "16")


def test_undefined_and_infinite_scores_are_grey():
    scores = [1.0, np.nan, np.inf, 4.0]
    data = content(sg.datasets.chain(4), color=scores, size=scores)
    color, size = (data["fields"][data[role]] for role in ("color", "size"))
    assert (size["texts"], size["ranked"]) == (["1", None, "inf", "4"], [2, 3, 0])
    assert size["radii"][1] == min(size["radii"]) > 0
    assert color["colors"] == ["#440154", "#bbbbbb", "#bbbbbb", "#fde725"]


def test_attributes_of_any_kind_show_as_text():
    columns = {
        "id": ([2**70, 2**70 + 1, 10**400], ["1180591620717411303424", "1180591620717411303425"]),
        "tags": ([["a", "b"], [], None], ["['a', 'b']", "[]"]),
        "born": ([date(2000, 1, 2), None, date(2001, 1, 1)], ["2000-01-02", None]),
        "seen": (np.array(["2020-01-01", "NaT", "2021-01-01"], dtype="datetime64[D]"), ["2020-01-01", None]),
        "paid": ([True, False, True], ["True", "False"]),
        "mixed": ([1, "x", 2.5], ["1", "x"]),
        "nothing": ([np.nan] * 3, [None, None]),
        "broken": (["\ud800", "x" * 1000, ""], ["\ud800", "x" * 297 + "..."]),
    }
    graph = sg.datasets.chain(3).with_node_data(
        **{name: dict(enumerate(values)) for name, (values, _) in columns.items()}
    )
    shown = fields(content(graph))
    assert {name: shown[name]["texts"][:2] for name in columns} == {
        name: two for name, (_, two) in columns.items()
    }


def test_attributes_past_the_limit_are_noted_and_one_asked_for_is_kept():
    graph = sg.datasets.chain(3).with_node_data(**{f"x{at}": [at, 0.5, 1] for at in range(60)})
    data = content(graph, size="x59")
    assert data["fields"][data["size"]]["title"] == "x59" and "x50" not in fields(data)
    assert data["notes"] == ["Left out: the last 9 node attributes."]


def test_isolated_nodes_share_one_checkbox():
    groups = fields(content(CLUB.with_nodes(range(100, 140))))["community"]["groups"]
    assert [group["name"] for group in groups] == ["0", "1", "2", "3", "isolated nodes"]


def test_the_edges_that_hold_a_picture_together_come_first():
    cliques = [(u + start, v + start, 5) for start in (0, 30) for u in range(30) for v in range(u)]
    edges = content(sg.from_edges([*cliques, (0, 30, 1), (1, 60, 1)]))["edges"]
    assert {(0, 30), (1, 60)} < set(zip(edges["source"][:90], edges["target"][:90], strict=True))


def test_positions_may_be_given_or_named():
    given = content(sg.datasets.chain(3), pos=[(10, 0), (20, 0), (30, 10)])
    assert (given["x"], given["y"]) == ([-380, 0, 380], [-190, -190, 190])
    assert len(set(content(sg.datasets.southern_women(), pos="two-mode")["x"])) == 2


@pytest.fixture
def small_limits(monkeypatch):
    for name, limit in {"MAX_NODES": 40, "MAX_EDGES": 60, "LEADING_NODES": 35, "_CENTERS": 2}.items():
        monkeypatch.setattr(leading, name, limit)


def test_a_large_graph_keeps_as_many_leading_nodes_as_fit(small_limits):
    graph = sg.datasets.les_miserables()
    scores = sg.betweenness_centrality(graph)
    data = content(graph, size=scores, color={name: name[0] for name in graph})
    count, ranked = len(data["names"]), [name for name, _ in scores.top(77)]
    assert set(data["names"]) == set(ranked[:count])
    assert len(data["edges"]["source"]) == graph.subgraph(ranked[:count]).n_edges <= 60
    assert graph.subgraph(ranked[: count + 1]).n_edges > 60
    assert f"Left out: {77 - count} nodes and {254 - len(data['edges']['source'])} edges" in data["notes"][0]
    assert data["fields"][data["color"]]["texts"] == [name[0] for name in data["names"]]
    assert fields(data)["degree"]["texts"] == [str(len(graph.neighbors(name))) for name in data["names"]]


def test_leading_nodes_that_are_not_linked_come_with_their_surroundings(small_limits):
    data = content(sg.datasets.chain(1000), size=[float(node % 10 == 0) * node for node in range(1000)])
    assert {"990", "980"} < set(data["names"]) and len(data["edges"]["source"]) == 34
    assert "nearest first" in data["notes"][0]


def test_a_saved_file_is_the_same_each_time(tmp_path):
    explorer = sg.explore(CLUB)
    explorer.save(tmp_path / "a.html")
    pickle.loads(pickle.dumps(sg.explore(CLUB))).save(str(tmp_path / "b.html"))
    assert (
        (tmp_path / "a.html").read_bytes()
        == (tmp_path / "b.html").read_bytes()
        == explorer.to_html().encode()
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"color": "colb"}, "neither a colour nor a node attribute"),
        ({"size": "club"}, "size needs numbers, but node 0 has 'Mr. Hi'"),
        ({"size": [1, 2]}, "34"),
        ({"color": {"nobody": 1}}, "nobody"),
        ({"pos": {0: (1, 2)}}, "node 1"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(sg.SociographError, match=message):
        sg.explore(CLUB, **options)


def test_without_bokeh_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "bokeh", None)
    with pytest.raises(ImportError, match=r"sociograph\[explore\]"):
        sg.explore(CLUB)
