"""Leiden from a start, within a size, and to a number of communities."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sociograph as sg
from sociograph.community._leiden.level import Level
from tests.community.test_leiden_objectives import KINDS, TRIANGLES, held_by_positive_ties, random_graph
from tests.graphs import BAR, parse

CLUB = sg.datasets.karate_club()
RING = sg.from_edges([(i, (i + 1) % 9) for i in range(9)])


def test_a_start_decides_between_equally_good_answers(kernel):
    for shift in range(3):
        start = sg.Partition(RING.nodes, (np.arange(9) + shift) % 9 // 3)
        assert sg.leiden(RING, initial=start) == start


@pytest.mark.parametrize("form", [lambda p: p, dict, lambda p: p.groups(), lambda p: p.to_pandas()])
def test_a_start_may_come_from_another_snapshot(form):
    pytest.importorskip("pandas")
    groups = [{8, 0, 1}, {2, 3, 4}, {5, 6, 7}]
    before = sg.Partition(
        sg.from_edges([], nodes=[0, 1, 2, 4, 5, 6, 7, 8, 20]).nodes, [0, 0, 1, 1, 2, 2, 2, 0, 3]
    )
    assert sg.leiden(RING, initial=form(before)).groups() == groups


@pytest.mark.parametrize("start", [{"a": 0}, [{"a", "b"}], sg.leiden(sg.from_edges([("a", "b")])), [0, 1]])
def test_a_start_for_other_nodes_is_refused(start):
    with pytest.raises((sg.InputError, sg.UnknownNodeError), match="initial"):
        sg.leiden(BAR, initial=start)


@pytest.mark.parametrize("start", [[0] * 6, [0, 1] * 3, range(6), {0: "a"}])
def test_a_poor_start_is_left_behind(start, kernel):
    assert sg.leiden(BAR, initial=start).groups() == TRIANGLES


def test_a_start_gives_way_to_a_small_real_change():
    before = nx.ring_of_cliques(40, 30)
    after = nx.union(before, nx.complete_graph(range(2000, 2012)))
    after.remove_edges_from([(u, v) for u in range(15) for v in range(15, 30)])
    found = sg.leiden(after, initial=sg.leiden(before))
    assert set(range(2000, 2012)) in found.groups()
    assert found[5] != found[20]


@pytest.mark.parametrize("name", ["ca-CondMat.csv.gz", "ca-GrQc.txt.gz"])
def test_a_small_change_keeps_the_communities(data, name):
    graph, rng = sg.read_edgelist(data / "midsize" / name), np.random.default_rng(0)
    before, rows = sg.leiden(graph), rng.permutation(np.column_stack(graph.pairs()[:2]))
    rows[: len(rows) // 1000, 1] = rng.integers(graph.n_nodes, size=len(rows) // 1000)
    changed = sg.from_edges(rows, nodes=range(graph.n_nodes))
    after = sg.leiden(changed, initial=before.labels, rng=1)
    assert sg.adjusted_rand(before.labels, after.labels) > 0.9
    assert after.objective > 0.99 * sg.leiden(changed).objective


@pytest.mark.parametrize("initial", [None, [0] * 6])
def test_a_size_splits_a_clique_and_a_star(initial, kernel):
    for seed in range(5):
        options = {"max_size": 3, "initial": initial, "rng": seed}
        assert sg.leiden(nx.complete_graph(6), **options).sizes.tolist() == [3, 3]
        assert sg.leiden(nx.star_graph(5), **options).sizes.tolist() == [3, 1, 1, 1]


def test_a_crowd_that_wants_one_community_spreads_out_in_few_steps(monkeypatch):
    asked, votes = [], Level.votes
    monkeypatch.setattr(
        Level, "votes", lambda self, nodes, *rest: asked.append(len(nodes)) or votes(self, nodes, *rest)
    )
    assert sg.leiden(1 - np.eye(600), max_size=10).sizes.tolist() == [10] * 60
    assert sum(asked) < 20 * 600


@given(st.integers(0, 10**6), st.sampled_from([5, 20, 130]), KINDS, st.integers(1, 9), st.booleans())
def test_communities_stay_within_the_size_and_connected(seed, n, kind, max_size, warm):
    graph, start = random_graph(seed, n, *kind), np.arange(n) // 4 if warm else None
    found = sg.leiden(graph, objective=kind[0], resolution=0.3, max_size=max_size, initial=start)
    assert found.sizes[0] <= max_size
    assert held_by_positive_ties(graph, found)


@given(st.integers(0, 10**6), st.sampled_from([5, 14, 130]), KINDS, st.sampled_from([0, 1]), st.data())
def test_any_number_from_the_components_to_the_nodes_is_met(seed, n, kind, resolution, data):
    graph = random_graph(seed, n, *kind, 0.3)
    n_clusters = data.draw(
        st.integers(sg.connected_components(graph.filter_edges(min_weight=0)).n_clusters, n)
    )
    options = {"objective": kind[0], "resolution": resolution}
    found = sg.leiden(graph, n_clusters=n_clusters, **options)
    assert found.n_clusters == n_clusters
    assert held_by_positive_ties(graph, found)
    assert found.objective == pytest.approx(sg.modularity(graph, found, **options))


def test_a_number_finds_the_groups_of_that_scale(kernel):
    assert sg.leiden(CLUB, n_clusters=2).objective == pytest.approx(0.3718, abs=1e-4)
    planted = sg.datasets.planted_partition(4, 30, 0.4, 0.01)
    assert (
        sg.adjusted_rand(sg.leiden(planted, objective="cpm", n_clusters=4), planted.node_data["group"]) == 1
    )
    ring = nx.ring_of_cliques(30, 4)
    assert sg.leiden(ring).n_clusters < 30
    assert sg.leiden(ring, n_clusters=30).labels.tolist() == (np.arange(120) // 4).tolist()


@pytest.mark.parametrize(
    ("graph", "n_clusters", "max_size"),
    [(CLUB, 2, 17), (CLUB, 4, 9), (sg.datasets.chain(60), 10, 6), (sg.datasets.lattice(40, 40), 8, 200)],
)
def test_a_number_and_a_size_that_leave_no_room(graph, n_clusters, max_size):
    found = sg.leiden(graph, n_clusters=n_clusters, max_size=max_size)
    assert (found.n_clusters, found.sizes[0]) == (n_clusters, max_size)
    assert held_by_positive_ties(graph, found)


@pytest.mark.parametrize(
    ("graph", "limits", "message"),
    [
        (BAR, {"n_clusters": 7}, "more than the graph's 6 nodes"),
        (parse("0-1 2-3", nodes=range(5)), {"n_clusters": 2}, "fewer than the graph's 3 components"),
        (parse("0-1:1 1-2:-1", signed=True), {"n_clusters": 1}, "fewer than the graph's 2 components"),
        (BAR, {"n_clusters": 2, "max_size": 2}, "takes at least 3"),
        (parse("0-1 1-2 3-4 4-5"), {"n_clusters": 3, "max_size": 2}, "takes at least 4"),
        (nx.star_graph(5), {"n_clusters": 2, "max_size": 3}, "takes at least 4"),
        (parse("0-1 1-2 0-3 3-4 0-5 5-6 0-7 7-8"), {"n_clusters": 2, "max_size": 5}, "Found no"),
        (BAR, {"n_clusters": 0}, "n_clusters must be"),
        (BAR, {"max_size": 2.5}, "max_size must be"),
    ],
)
def test_limits_that_cannot_be_met(graph, limits, message):
    with pytest.raises(sg.InputError, match=message):
        sg.leiden(graph, **limits)
