import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sociograph as sg
from tests.graphs import BAR, LINKS, SEVEN, SIX, graphs, parse


def test_worked_values():
    assert sg.cut_size(SIX, {1, 2, 3}) == 2
    assert sg.volume(SIX, {1, 2, 3}) == 8
    assert sg.normalized_cut(SIX, {1, 2, 3}) == 0.5
    assert sg.normalized_cut(SEVEN, set("ABC")) == pytest.approx(18 / 77)
    assert sg.conductance(SEVEN, set("DEFG")) == pytest.approx(1 / 7)


@given(graphs(directed=False, min_nodes=1), st.data())
def test_measures_agree_with_networkx(graph, data):
    group = data.draw(st.sets(st.sampled_from(list(graph.nodes))))
    peer = sg.to_networkx(graph)
    assert sg.cut_size(graph, group) == nx.cut_size(peer, group, weight="weight")
    assert sg.volume(graph, group) == nx.volume(peer, group, weight="weight")
    assert sg.volume(graph, group, weighted=False) == nx.volume(peer, group)
    for ours, theirs in [(sg.conductance, nx.conductance), (sg.normalized_cut, nx.normalized_cut_size)]:
        expected = theirs(peer, group, weight="weight") if sg.cut_size(graph, group) else 0
        assert ours(graph, group) == pytest.approx(expected)


@pytest.mark.parametrize(
    "group",
    [
        [0, 1, 2],
        range(3),
        np.arange(6) < 3,
        pd.Series({5: False, 0: True, 1: True, 2: True}),
        [{0, 1, 2}, {3, 4, 5}],
        [0, 0, 0, 1, 1, 1],
        dict(enumerate("aaabbb")),
        sg.spectral_bisection(BAR),
    ],
)
def test_every_form_of_a_split_gives_the_same_cut(group):
    assert (sg.cut_size(BAR, group), sg.normalized_cut(BAR, group)) == (1, pytest.approx(2 / 7))


def test_names_that_are_tuples_are_not_taken_for_groups():
    graph = sg.from_edges([("a", "x"), ("a", "y"), ("b", "y")], bipartite=True)
    assert sg.cut_size(graph, [(0, "a"), (1, "x")]) == 1


def test_many_clusters_and_two_chosen_groups():
    thirds = [{0, 1}, {2, 3}, {4, 5}]
    assert sg.normalized_cut(BAR, thirds) == pytest.approx(2 / 4 + 4 / 6 + 2 / 4)
    assert sg.conductance(BAR, thirds) == pytest.approx(4 / 6)
    assert sg.cut_size(BAR, {0, 1}, {2, 4}) == 2


def test_a_faint_rest_is_not_lost_in_rounding():
    assert sg.conductance(parse("0-1:1e170 1-2:1 2-3:1"), {0, 1}) == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sg.cut_size(LINKS, {"a"}), "to_undirected"),
        (lambda: sg.cut_size(BAR, {0, 1}, {1}), "both sides"),
        (lambda: sg.cut_size(SEVEN, "AB"), "no node 'AB'"),
        (lambda: sg.conductance(BAR, {9}), "no node 9"),
        (lambda: sg.volume(BAR, [{0, 1, 2}, {3, 4, 5}]), "one set"),
        (lambda: sg.connected_components(BAR, kind="firm"), "kind"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(sg.SociographError, match=message):
        call()


@given(graphs(directed=True))
def test_components_agree_with_networkx(graph):
    for kind, find in [
        ("weak", nx.weakly_connected_components),
        ("strong", nx.strongly_connected_components),
    ]:
        found = sg.connected_components(graph, kind=kind).groups()
        assert sorted(map(sorted, found)) == sorted(map(sorted, find(sg.to_networkx(graph))))


def test_summary_keeps_the_callers_labels():
    summary = sg.community_summary(SEVEN, list("xxx") + ["<y>"] * 4, n_leaders=2)
    assert list(pickle.loads(pickle.dumps(summary))) == [
        ("<y>", 4, 5, 5 / 6, 1 / 7, ("D", "F")),
        ("x", 3, 3, 1.0, 1 / 7, ("A", "B")),
    ]
    assert summary.to_pandas().loc["x", "size"] == 3
    assert "<y>" not in summary._repr_html_()


@given(graphs())
def test_summary_agrees_with_networkx(graph):
    groups = [group for start in range(3) if (group := set(range(start, graph.n_nodes, 3)))]
    peer = sg.to_networkx(graph)
    both_ways = nx.MultiGraph()
    both_ways.add_nodes_from(peer)
    both_ways.add_weighted_edges_from(graph.edges())
    peer.remove_edges_from(list(nx.selfloop_edges(peer)))
    for row, group in zip(sg.community_summary(graph, groups), groups, strict=True):
        inside = peer.subgraph(group)
        ties = inside.degree(weight="weight")
        assert row[1:4] == pytest.approx((len(group), inside.size(), nx.density(inside)))
        assert list(row.leaders) == sorted(group, key=lambda node: (-ties[node], node))[:3]
        cut = nx.cut_size(both_ways, group)
        assert row.conductance == pytest.approx(cut and nx.conductance(both_ways, group, weight="weight"))
