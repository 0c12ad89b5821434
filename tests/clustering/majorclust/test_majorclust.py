from itertools import combinations, count

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sociograph as sg
from sociograph.clustering._majorclust import rules, voting
from tests.graphs import BAR, LINKS, SEVEN, bow, graphs, parse

undirected = graphs(directed=False)


def sets(result):
    return sorted(map(sorted, result.groups()))


def assert_at_rest(graph, parts):
    """No node is outvoted, and each cluster is connected."""
    network = sg.to_networkx(graph)
    for node in network:
        pull = {parts[node]: 0.0}
        for other, edge in network[node].items():
            pull[parts[other]] = pull.get(parts[other], 0) + edge.get("weight", 1) * (other != node)
        assert pull[parts[node]] >= max(pull.values()) * (1 - 1e-9)
    assert all(nx.is_connected(network.subgraph(group)) for group in parts.groups())


@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        (parse("0-1"), [[0, 1]]),
        (sg.datasets.star(9), [list(range(9))]),
        (parse("0-1:10 2-3:10 0-2 0-3 1-2 1-3"), [[0, 1], [2, 3]]),
        (parse("0-1 0-0:50 1-1:50"), [[0, 1]]),
        (BAR, [[0, 1, 2], [3, 4, 5]]),
        (SEVEN, [list("ABC"), list("DEFG")]),
    ],
)
def test_known_clusters_for_every_seed(graph, expected):
    for seed in range(10):
        assert sets(sg.majorclust(graph, rng=seed)) == expected


def test_two_sides_do_not_swap_labels_for_ever():
    graph = sg.from_biadjacency(np.ones((30, 30)))
    assert_at_rest(graph, sg.majorclust(graph, n_restarts=1))


@given(undirected, st.integers(0, 99), st.sampled_from([1, 3, None]))
def test_the_result_is_at_rest(graph, seed, n_restarts):
    assert_at_rest(graph, sg.majorclust(graph, rng=seed, n_restarts=n_restarts))


def test_a_graph_of_many_batches_comes_to_rest():
    generator = np.random.default_rng(1)
    graph = sg.from_edges(np.column_stack([generator.integers(4000, size=(9000, 2)), generator.random(9000)]))
    assert_at_rest(graph, sg.majorclust(graph, n_restarts=3))


@pytest.mark.parametrize("scale", [1e-170, 0.1, 1e170, 1e307])
@pytest.mark.parametrize("method", [sg.majorclust, sg.fuzzy_majorclust])
def test_the_scale_of_weights_does_not_matter(method, scale):
    matrix = sg.datasets.karate_club().adjacency
    assert method(matrix * scale).groups() == method(matrix).groups()


def test_tiny_weights_count_beside_huge_ones():
    assert sets(sg.majorclust(parse("0-1:1e170 2-3:1e-170 3-4:1e-170"))) == [[0, 1], [2, 3, 4]]


def test_threshold_keeps_edges_that_reach_it():
    graph = parse("0-1:0.5 1-2:0.3 2-3:0.1")
    assert sets(sg.majorclust(graph, threshold=0.3)) == [[0, 1, 2], [3]]
    assert sg.majorclust(graph, threshold=0.6, weighted=False).n_clusters == 4


def test_weights_can_be_ignored():
    assert sg.majorclust(parse("0-1:10 2-3:10 0-2 0-3 1-2 1-3"), weighted=False).n_clusters == 1


def test_planted_groups_are_found_where_plain_votes_flood():
    graph = sg.datasets.planted_partition(8, 32, 0.3, 0.03)
    parts = sg.majorclust(graph)
    assert sg.adjusted_rand(parts, graph.node_data["group"]) > 0.9
    assert parts.objective == pytest.approx(nx.community.modularity(sg.to_networkx(graph), parts.groups()))
    assert parts == sg.majorclust(graph)


def test_creeping_borders_on_a_long_chain_are_cut_short(monkeypatch):
    calls = []
    original = voting._Vote._move
    monkeypatch.setattr(voting._Vote, "_move", lambda *args: calls.append(original(*args)))
    nodes = np.arange(6000)
    valley = sg.from_edges(np.column_stack([nodes, nodes + 1, 1 + abs(nodes - 3000)]))
    assert sg.majorclust(valley, n_restarts=1).sizes.tolist() == [3001, 3000]
    assert len(calls) < 3000


@given(graphs(directed=False, max_nodes=8))
def test_rules_never_lower_lambda(graph):
    ruled = sg.majorclust(graph, rules=True)
    assert ruled.objective == pytest.approx(sg.cluster_connectivity(graph, ruled))
    assert ruled.objective >= sg.cluster_connectivity(graph, sg.majorclust(graph))


@given(graphs(directed=False, max_nodes=7))
def test_rules_leave_no_small_group_that_would_gain(graph):
    parts, network = sg.majorclust(graph, rules=True), sg.to_networkx(graph)
    for members in parts.groups():
        for group in (group for size in (1, 2, 3) for group in combinations(members, size)):
            if nx.is_connected(network.subgraph(group)):
                for target in {parts[other] for node in group for other in network[node]}:
                    moved = dict(parts) | dict.fromkeys(group, target)
                    assert sg.cluster_connectivity(graph, moved) <= parts.objective + 1e-9


def test_rules_move_a_triple_unless_stopped(monkeypatch):
    monkeypatch.setattr(rules, "monotonic", count().__next__)
    assert sg.majorclust(bow(4), rules=True).objective == 21
    assert sg.majorclust(bow(4), rules=True, max_steps=0).objective == 18
    assert sg.majorclust(bow(4), rules=True, time_limit=0.5).objective == 18
    assert sg.majorclust(SEVEN, rules=True).objective == 14


@pytest.mark.parametrize("method", [sg.majorclust, sg.fuzzy_majorclust, sg.multi_attribute_majorclust])
@pytest.mark.parametrize("n", [0, 1, 3])
def test_nodes_without_edges_stay_alone(method, n):
    assert sets(method(sg.from_edges([], nodes=range(n)))) == [[node] for node in range(n)]


@pytest.mark.parametrize(
    "options", [{"threshold": -1}, {"n_restarts": 0}, {"rules": "R1"}, {"max_steps": 1.5}, {"time_limit": 0}]
)
def test_bad_options_are_named(options):
    with pytest.raises(sg.InputError, match=next(iter(options))):
        sg.majorclust(BAR, **options)


@pytest.mark.parametrize("method", [sg.majorclust, sg.fuzzy_majorclust, sg.minimum_cut])
def test_directed_graphs_are_refused(method):
    with pytest.raises(sg.InputError, match="to_undirected"):
        method(LINKS)


def test_countries_of_lastfm_users(data):
    graph = sg.read_edgelist(data / "midsize/lastfm_asia_edges.csv.gz")
    truth = dict(np.loadtxt(data / "midsize/lastfm_asia_target.csv.gz", int, delimiter=",", skiprows=1))
    assert sg.normalized_mutual_info(sg.majorclust(graph), truth) > 0.62
