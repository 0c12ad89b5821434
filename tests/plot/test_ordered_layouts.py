"""Circular and two-mode layouts, and coordinates from attributes."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from scipy.spatial.distance import pdist

import sociograph as sg
from tests.graphs import graphs
from tests.plot.looking import ODD_GRAPHS, drawn, labels_of, part, written

WOMEN = sg.datasets.southern_women()


def order_round(points):
    return np.argsort(np.angle(np.asarray(points) @ [1, 1j]))


def crossings(graph, heights):
    ends = heights[np.column_stack(graph.pairs()[:2])]
    return sum(np.prod(first - second) < 0 for first, second in combinations(ends, 2))


@settings(max_examples=25)
@given(graphs(min_nodes=2))
def test_a_circle_is_evenly_filled(graph):
    points = sg.layout(graph, method="circular").array
    assert np.linalg.norm(points, axis=1) == pytest.approx(1)
    assert pdist(points).min() == pytest.approx(2 * np.sin(np.pi / graph.n_nodes))


@pytest.mark.parametrize("closed", [True, False])
def test_a_ring_or_chain_runs_round_the_circle(closed):
    names = np.random.default_rng(0).permutation(30).tolist()
    graph = sg.from_edges(list(zip(names, names[1:] + names[:1] * closed, strict=False)))
    places = np.argsort(order_round(sg.layout(graph, method="circular").array))
    assert {(places[u] - places[v]) % 30 for u, v, _ in graph.edges()} <= {1, 29}


def test_each_colour_has_one_arc_and_edges_bend_inwards():
    graph, groups = sg.datasets.les_miserables(), np.arange(77) % 4
    ax = sg.draw(graph, color=groups, pos="circular")
    round_ = groups[order_round(part(ax, "nodes").get_offsets())]
    assert np.count_nonzero(round_ != np.roll(round_, 1)) == 4
    assert (
        max(
            np.linalg.norm(line[len(line) // 2]) for line in part(ax, "edges").get_segments() if len(line) > 2
        )
        < 0.98
    )
    assert len(labels_of(ax)) == 77


def test_two_mode_columns_have_one_kind_each_and_few_crossings():
    x, y = sg.layout(WOMEN, method="two-mode").array.T
    assert np.array_equal(x < 0, WOMEN.node_data["type"] == "woman")
    assert len(set(x)) == 2
    assert crossings(WOMEN, y) < crossings(WOMEN, np.arange(32))


def test_two_mode_names_stand_outside_the_columns():
    ax = drawn(WOMEN, pos="two-mode")
    left, right = ax.transData.transform([(-0.6, 0), (0.6, 0)])[:, 0]
    boxes = [label.get_window_extent() for label in labels_of(ax)]
    assert len(boxes) == 32
    assert all(ax.bbox.x0 <= box.x0 < box.x1 < left or right < box.x0 for box in boxes)


def test_sides_come_from_the_edges_or_from_groups():
    x = sg.layout(nx.cycle_graph(6), method="two-mode").array[:, 0]
    assert (x > 0).tolist() == [False, True] * 3
    triangle = nx.cycle_graph(3)
    with pytest.raises(sg.InputError, match=r"not two-mode.*groups="):
        sg.draw(triangle, pos="two-mode")
    assert (sg.layout(triangle, method="two-mode", groups=[0, 0, 1]).array[:, 0] > 0).tolist() == [0, 0, 1]
    with pytest.raises(sg.InputError, match="two groups, not 3"):
        sg.layout(triangle, method="two-mode", groups=[0, 1, 2])


@pytest.mark.parametrize("method", ["circular", "two-mode"])
@pytest.mark.parametrize("name", sorted(set(ODD_GRAPHS) - {"extreme"}))
def test_odd_graphs(method, name):
    graph = ODD_GRAPHS[name]
    ax = drawn(graph, pos=method, color=[0] * len(graph), size=np.ones(len(graph)), outline=[0] * len(graph))
    assert set(map(str, graph)) <= set(written(ax))


def test_attributes_give_coordinates():
    peer, points = nx.path_graph(3), [(8.5, 47.4), (2.3, 48.9), (13.4, 52.5)]
    for node, (lon, lat) in enumerate(points):
        peer.add_node(node, lon=lon, lat=str(lat), pos=(lon, lat))
    for pos in (("lon", "lat"), "pos"):
        assert np.array_equal(part(drawn(peer, pos=pos), "nodes").get_offsets(), points)
    with pytest.raises(sg.InputError, match="no node attribute 'long'"):
        sg.draw(peer, pos=("long", "lat"))
