import pickle
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sociograph as sg
from tests.graphs import BAR, SEVEN, bow, graphs, parse

HALVES = sg.Cover(range(7), [[1, 0]] * 3 + [[0.5, 0.5]] + [[0, 1]] * 3)


def plain_cut(network):
    network = nx.Graph(network)
    network.remove_edges_from(list(nx.selfloop_edges(network)))
    return nx.stoer_wagner(network)[0] if len(network) > 1 and nx.is_connected(network) else 0


def assert_minimum_cut(network):
    cut = sg.minimum_cut(network)
    assert cut.objective == pytest.approx(plain_cut(network))
    assert cut.n_clusters == min(len(network), 2)
    if cut.n_clusters == 2:
        assert nx.cut_size(network, *cut.groups(), weight="weight") == pytest.approx(cut.objective)


@given(graphs(directed=False))
def test_minimum_cut_of_small_graphs(graph):
    assert_minimum_cut(sg.to_networkx(graph))


@pytest.mark.parametrize("seed", range(24))
def test_minimum_cut_that_is_lighter_than_any_node(seed):
    generator = np.random.default_rng(seed)
    network = nx.disjoint_union_all(nx.random_regular_graph(7, 16, seed + part) for part in range(3))
    network.add_edges_from(generator.integers(48, size=(4 + seed // 2, 2)).tolist())
    for *_, edge in network.edges(data=True):
        edge["weight"] = generator.uniform(0.7, 1.3) if seed % 2 else 1
    assert_minimum_cut(network)


def test_minimum_cut_across_scales():
    assert sg.minimum_cut(parse("0-1:1e170 1-2:1e-170 2-3:1e170 0-3:1e-170")).objective == 2e-170


@given(graphs(directed=False), st.lists(st.integers(0, 2), min_size=12, max_size=12))
def test_lambda_cuts_each_cluster(graph, labels):
    labels, network = labels[: len(graph)], sg.to_networkx(graph)
    groups = [[node for node in graph if labels[node] == label] for label in range(3)]
    expected = sum(len(group) * plain_cut(network.subgraph(group)) for group in groups)
    assert sg.cluster_connectivity(graph, labels) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("graph", "clusters", "expected"),
    [
        (nx.complete_graph(5), [range(5)], 20),
        (sg.datasets.star(7), [range(7)], 7),
        (SEVEN, [set("ABC"), set("DEFG")], 14),
        (nx.barbell_graph(4, 0), [range(4), range(4, 8)], 24),
        (nx.ring_of_cliques(8, 5), np.arange(40) // 5, 160),
        (bow(4), [range(7)], 21),
        (bow(4), [range(4), range(4, 7)], 18),
        (bow(4), HALVES, 21),
        (bow(4), [range(4), range(3, 7)], 24),
        (bow(4), sg.Cover(range(6, -1, -1), [[0.9, 0.1]] * 3 + [[0.5, 0.5]] + [[0.1, 0.9]] * 3), 19.2),
    ],
)
def test_worked_lambdas(graph, clusters, expected):
    assert sg.cluster_connectivity(graph, clusters) == pytest.approx(expected)


def test_lambda_adds_the_fitness_of_members():
    assert sg.cluster_connectivity(bow(4), HALVES, fitness=np.full((7, 2), 0.5)) == 25
    with pytest.raises(sg.InputError, match="3 categories for 2 clusters"):
        sg.cluster_connectivity(bow(4), HALVES, fitness=np.ones((7, 3)))


@pytest.mark.parametrize("function", [sg.cluster_connectivity, sg.edge_memberships])
@pytest.mark.parametrize("clusters", [[{0, 1, 2}], [range(7)], [0, 1], sg.majorclust(parse("0-1")), "ab"])
def test_clusters_must_match_the_graph(function, clusters):
    with pytest.raises(sg.SociographError, match="clusters"):
        function(BAR, clusters)


def test_worked_edge_memberships():
    edges = sg.edge_memberships(bow(4), HALVES)
    assert edges[0, 1] == pytest.approx({0: 3 / 4, 1: 1 / 4})
    assert edges[3, 0] == pytest.approx({0: 4 / 7, 1: 3 / 7})
    assert (0, 6) not in edges
    assert edges.to_pandas().loc[0, 1].tolist() == [0.75, 0.25]
    copy = pickle.loads(pickle.dumps(edges))
    assert copy == edges
    assert not copy.memberships.data.flags.writeable


@given(graphs(directed=False), st.integers(0, 99))
def test_edge_memberships_follow_their_definition(graph, seed):
    cover = sg.Cover(graph.nodes, np.random.default_rng(seed).dirichlet([1, 1, 1], len(graph)))
    shares, matrix = np.array(cover), graph.adjacency.toarray()
    np.fill_diagonal(matrix, 0)
    found = np.array(sg.edge_memberships(graph, cover))
    for row, (x, y, _) in zip(found, graph.edges(), strict=True):
        others = matrix[x] + matrix[y]
        others[[x, y]] = 0
        assert row == pytest.approx(
            others @ shares / others.sum() if others.any() else shares[[x, y]].mean(0)
        )


def test_a_heavy_edge_does_not_hide_its_neighbors():
    edges = sg.edge_memberships(parse("0-1:1 1-2:1e170 2-3:3"), [0, 0, 1, 1])
    assert edges[1, 2] == pytest.approx({0: 0.25, 1: 0.75})


def test_names_are_escaped():
    graph = sg.from_edges(combinations(["<i>", "b", "c"], 2))
    assert "<i>" not in sg.edge_memberships(graph, [0, 0, 0])._repr_html_()
