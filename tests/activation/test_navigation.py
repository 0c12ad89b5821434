import itertools
import pickle

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sociograph as sg
from tests.activation.cases import DIRECTIONS, FILMS, INTRODUCTIONS, queries
from tests.graphs import SEVEN, graphs, parse

STRONG = "strong connectivity"


def walked(graph, direction):
    return nx.from_scipy_sparse_array(graph.matrix(direction), create_using=nx.DiGraph)


def strong_edges(view):
    edges = view.to_pandas()
    return {(row.source, row.target): row.weight for row in edges[edges.edge_type == STRONG].itertuples()}


@given(graphs(min_nodes=3), DIRECTIONS, st.integers(2, 3))
def test_markers_meet_where_two_searches_first_overlap(graph, direction, n_origins):
    peer = walked(graph, direction)
    hops = {origin: nx.single_source_shortest_path_length(peer, origin) for origin in range(n_origins)}
    expected = {}
    for steps in range(graph.n_nodes):
        held = {node: {o for o in hops if hops[o].get(node, 99) <= steps} for node in graph}
        if expected := {node: markers for node, markers in held.items() if len(markers) > 1}:
            break
    found = sg.marker_passing(graph, range(n_origins), direction=direction)
    assert {meeting.node: set(meeting.routes) for meeting in found} == expected
    for node, routes in found:
        for origin, route in routes.items():
            assert (route[0], route[-1], len(route) - 1) == (origin, node, hops[origin][node])
            assert all(peer.has_edge(*edge) for edge in itertools.pairwise(route))


def test_markers_give_each_path_once():
    found = pickle.loads(pickle.dumps(sg.marker_passing(SEVEN, ["A", "G"])))
    assert (found.nodes, found.paths, found.steps) == (["B", "D"], [("A", "B", "D", "G")], 2)
    assert sg.marker_passing(SEVEN, ["A", "B"]).paths == [("A", "B"), ("A", "C", "B")]


def test_markers_take_the_strongest_of_equal_routes():
    graph = parse("0-1:1 0-2:5 1-3:2 2-3:1 3-4:1 4-5:1")
    assert sg.marker_passing(graph, [0, 5]).paths == [(0, 2, 3, 4, 5)]


def test_markers_obey_constraints():
    assert sg.marker_passing(FILMS, ["Ann", "Heat"], edge_types="likes").paths == [
        ("Ann", "Alien", "Bo", "Heat")
    ]
    assert not sg.marker_passing(SEVEN, ["A", "G"], max_hops=1)
    with pytest.raises(sg.InputError, match="two different"):
        sg.marker_passing(SEVEN, ["A", "A"])


@given(queries(), DIRECTIONS, st.integers(0, 3), st.booleans())
def test_ego_networks_equal_those_of_networkx(query, direction, radius, center):
    graph, sources, _ = query
    members = {node for ego in sources for node in nx.ego_graph(walked(graph, direction), ego, radius)}
    members -= set() if center else set(sources)
    ego = sg.ego_network(graph, list(sources), radius=radius, center=center, direction=direction)
    assert set(ego) == members
    assert ego.edges() == [edge for edge in graph.edges() if members >= set(edge[:2])]


def test_a_view_links_the_focus_to_strongly_connected_strangers_only():
    view = sg.ambient_view(INTRODUCTIONS, "John", strong=0.9)
    assert strong_edges(view) == {("John", "Tim"): pytest.approx(0.096)}
    assert view.n_edges == INTRODUCTIONS.n_edges + 1 and list(view.layers) == ["link", STRONG]
    assert "Derek" not in sg.ambient_view(INTRODUCTIONS, "John", k=9)


def test_a_view_keeps_types_and_can_be_viewed_again():
    view = sg.ambient_view(FILMS, ["Ann", "Solaris"], node_types="film", strong=0)
    assert list(view) == ["Alien", "Ann", "Heat", "Solaris"]
    assert view.node_data["focus"].tolist() == [False, True, False, True]
    assert view.node_data["activation"][2] == sg.spread_activation(FILMS, ["Ann", "Solaris"])["Heat"]
    assert set(strong_edges(view)) == {("Ann", "Heat"), ("Ann", "Solaris"), ("Alien", "Solaris")}
    assert list(sg.ambient_view(view, "Heat").layers) == [*FILMS.layers, STRONG]


def test_strong_edges_point_the_way_of_the_paths():
    graph = parse("0>1 1>2")
    assert set(strong_edges(sg.ambient_view(graph, 2, direction="in"))) == {(0, 2)}
    assert list(sg.ambient_view(graph, 2)) == [2] and sg.ambient_view(graph, []).n_nodes == 0
