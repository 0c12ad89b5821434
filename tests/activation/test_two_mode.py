"""Whom recommendations are drawn from: the sides of a two-mode graph, and what each query leaves out."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import sociograph as sg

ROWS = [("u", "a"), ("v", "a"), ("v", "b"), ("w", "a"), ("w", "c"), ("w", "b")]
TABLE = pd.DataFrame(ROWS, columns=["user", "film"])
PLAIN = sg.from_edges(ROWS)
TAGGED = sg.from_edges(TABLE, bipartite=True)


def from_networkx(_):
    peer = nx.Graph(ROWS)
    nx.set_node_attributes(peer, {name: int(name in "abc") for name in peer}, "bipartite")
    return peer


def from_pajek(folder):
    vertices = "".join(f'{number} "{name}"\n' for number, name in enumerate("uvwabc", 1))
    (folder / "seen.net").write_text(f"*Vertices 6 3\n{vertices}*Edges\n1 4\n2 4\n2 5\n3 4\n3 6\n3 5\n")
    return sg.read_graph(folder / "seen.net")


def with_own_types(_):
    return sg.from_edges(TABLE, bipartite=True, node_data={"type": {("film", "a"): "comedy"}})


BUILDERS = {
    "columns": lambda _: TAGGED,
    "directed": lambda _: sg.from_edges(TABLE, bipartite=True, directed=True),
    "matrix": lambda _: sg.from_biadjacency(pd.crosstab(TABLE["user"], TABLE["film"])),
    "networkx": from_networkx,
    "pajek": from_pajek,
    "own types": with_own_types,
}


def bare(found):
    return [name[1] if isinstance(name, tuple) else name for name in found.nodes]


@pytest.mark.parametrize("build", BUILDERS.values(), ids=BUILDERS)
def test_suggestions_come_from_the_other_side(build, tmp_path):
    graph = build(tmp_path)
    user, film = ("u", "c") if "u" in graph else (("user", "u"), ("film", "c"))
    assert bare(sg.recommend(graph, user)) == ["b", "c"]
    assert bare(sg.recommend(graph, film)) == ["v", "u"]
    many = sg.recommend_many(graph, {label: [user, film][label % 2] for label in range(20)})
    assert [bare(found) for found in many.values()] == [["b", "c"], ["v", "u"]] * 10


def test_types_or_mixed_sources_ask_for_other_suggestions():
    assert bare(sg.recommend(TAGGED, ("user", "u"), node_types="user")) == ["v", "w"]
    assert bare(sg.recommend(from_networkx(None), "u", node_types=0)) == ["v", "w"]
    assert sorted(bare(sg.recommend(TAGGED, [("user", "u"), ("film", "c")]))) == ["b"]  # a basket


def test_two_types_that_mix_are_not_two_modes():
    types = {name: "film" if name in "abc" else "user" for name in "uvwabc"}
    graph = sg.from_edges([*ROWS, ("v", "w")], node_data={"type": types})
    assert sorted(sg.recommend(graph, "u").nodes) == ["b", "c", "v", "w"]


def test_two_steps_cannot_reach_the_other_side():
    with pytest.raises(sg.InputError, match=r"steps=3, or node_types="):
        sg.recommend(TAGGED, ("user", "u"), steps=2)
    assert bare(sg.recommend(TAGGED, ("user", "u"), steps=3)) == ["b", "c"]
    assert bare(sg.recommend(TAGGED, ("user", "u"), steps=2, node_types="user")) == ["v", "w"]


@pytest.mark.parametrize("exclude", [{"u": ["b"]}, {"u": "b", "w": []}, pd.Series({"u": ["b"]})])
@pytest.mark.parametrize("n_others", [1, 20], ids=["one by one", "stacked"])
def test_each_query_has_its_own_exclusions(exclude, n_others):
    found = sg.recommend_many(PLAIN, {"u": "u"} | dict.fromkeys(range(n_others), "u"), exclude=exclude)
    assert (found["u"].nodes, found[0].nodes) == (["v", "w", "c"], ["v", "w", "b", "c"])


def test_exclusions_that_fit_no_query_are_refused():
    for exclude in ({"x": ["b"]}, {"u": ["x"]}, [["b"]], [("u", "b")], TABLE, sg.pagerank(PLAIN)):
        with pytest.raises(sg.SociographError, match="exclude"):
            sg.recommend_many(PLAIN, ["u"], exclude=exclude)


def test_the_advice_on_exclusions_works():
    by_query, series = {"u": ["b"]}, pd.Series(["b", "c"], index=["u", "u"])
    with pytest.raises(sg.InputError, match=r"list\(exclude.keys\(\)\).*exclude\[query\]"):
        sg.recommend(PLAIN, "u", exclude=by_query)
    assert sg.recommend(PLAIN, "u", exclude=by_query["u"]).nodes == ["v", "w", "c"]
    with pytest.raises(sg.InputError, match=r"series.tolist\(\).*series.groupby\(level=0\).agg\(list\)"):
        sg.recommend_many(PLAIN, ["u", "v"], exclude=series)
    for exclude, for_v in [(series.tolist(), False), (series.groupby(level=0).agg(list), True)]:
        found = sg.recommend_many(PLAIN, ["u", "v"], exclude=exclude)
        assert (found["u"].nodes, "c" in found["v"].nodes) == (["v", "w"], for_v)


def test_a_series_indexed_by_the_queries_is_not_taken_for_one_list():
    with pytest.raises(sg.InputError, match="could label the queries"):
        sg.recommend_many(sg.datasets.chain(5), [0, 1], exclude=pd.Series({0: 2, 1: 3}))


def test_queries_may_be_a_mask_or_a_series_of_lists():
    assert list(sg.recommend_many(sg.datasets.chain(4), np.array([False, False, True, True]))) == [2, 3]
    liked = TABLE.groupby("user")["film"].agg(list)
    assert sg.recommend_many(PLAIN, liked)["v"] == sg.recommend(PLAIN, ["a", "b"])


def test_the_columns_of_pairs_are_taken_by_name():
    pairs = pd.DataFrame({"target": ["b"], "source": ["u"]})
    assert sg.pair_scores(PLAIN, pairs) == sg.pair_scores(PLAIN, [("u", "b")])
