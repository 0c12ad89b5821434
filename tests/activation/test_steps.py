"""Paths name their edges, and an activation gives the subgraph that carried it."""

import json
import pickle
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import sociograph as sg
from tests.activation.cases import DIRECTIONS, FILMS

TRIPLES = [
    ("Alice", "Acme", "works_at"),
    ("Bob", "Acme", "founded"),
    ("Bob", "Acme", "visited"),
    ("Bob", "Oslo", "lives_in"),
    ("Oslo", "Norway", "part_of"),
]
FACTS = sg.from_edges(TRIPLES, edge_type=2, directed=True)
TO_BOB = "Alice -works_at-> Acme <-founded- Bob"
ENDS = st.integers(0, 5)
TYPED_ROWS = st.lists(
    st.tuples(ENDS, ENDS, st.sampled_from([0.5, 1.0, 3.0]), st.sampled_from("ab")),
    unique_by=lambda r: (*r[:2], r[3]),
).map(lambda rows: [*rows, (6, 0, 1.0, "a"), (6, 1, 2.0, "b")])


def typed(rows, directed):
    return sg.from_edges(rows, weight=2, edge_type=3, directed=directed, nodes=range(7), duplicates="sum")


def is_edge(graph, step):
    u, v = (step.target, step.source) if step.direction == "in" else step[:2]
    return graph.layers[step.edge_type][u, v] > 0 and (step.direction == "both") != graph.directed


@pytest.mark.parametrize("rule", [sg.spread_activation, sg.local_pagerank])
def test_an_explanation_names_its_relations(rule):
    activation = pickle.loads(pickle.dumps(rule(FACTS, "Alice", direction="both")))
    found = pickle.loads(pickle.dumps(activation.explain("Bob")))
    assert found[0].text == str(found[0]) == TO_BOB and TO_BOB in repr(found)
    assert found[0].steps == (("Alice", "Acme", "works_at", "out"), ("Acme", "Bob", "founded", "in"))
    assert found.to_dict()["paths"][0]["steps"][1]["edge_type"] == "founded"
    visits = rule(FACTS, "Alice", direction="both", edge_types={"founded": 0}).explain("Bob")
    assert visits[0].text == "Alice -works_at-> Acme <-visited- Bob"


@pytest.mark.parametrize("direction", ["out", "both"])
def test_marker_paths_name_their_relations(direction):
    found = pickle.loads(pickle.dumps(sg.marker_passing(FACTS, ["Alice", "Bob"], direction=direction)))
    assert [str(path) for path in found.paths] == [TO_BOB] == [found.to_dict()["paths"][0]["text"]]
    assert found[0].routes["Bob"].text == "Bob -founded-> Acme"


@given(TYPED_ROWS, st.booleans(), DIRECTIONS, st.sampled_from(["a", ["a", "b"]]))
def test_every_step_is_an_edge_that_the_query_could_follow(rows, directed, direction, types):
    graph, options = typed(rows, directed), {"direction": direction, "edge_types": types}
    activation = sg.spread_activation(graph, 0, **options)
    explained = [path.nodes for node in graph for path in activation.explain(node)]
    connection = sg.marker_passing(graph, [0, 1, 2], **options)
    marked = [route for meeting in connection for route in meeting.routes.values()]
    for route in explained + marked + connection.paths:
        assert [step[:2] for step in route.steps] == list(pairwise(route))
        assert all(is_edge(graph, step) and step.edge_type in types for step in route.steps)
    if directed and direction != "both":
        assert {step.direction for route in explained + marked for step in route.steps} <= {direction}


@given(TYPED_ROWS, st.booleans(), DIRECTIONS, st.integers(0, 3))
def test_the_subgraph_is_the_edges_of_all_paths(rows, directed, direction, steps):
    graph = typed(rows, directed)
    activation = sg.spread_activation(graph, 0, steps=steps, direction=direction, edge_types="a")
    moves = {step[:2] for node in graph for path in activation.explain(node, k=9999) for step in path.steps}
    turned = {move[::-1] for move in moves}
    allowed = {"out": moves, "in": turned, "both": moves | turned}[direction if directed else "both"]
    rows = graph.to_pandas().itertuples(index=False, name=None)
    part = activation.subgraph()
    assert list(part.to_pandas().itertuples(index=False, name=None)) == [
        row for row in rows if row[:2] in allowed and row[3] == "a"
    ]
    assert dict(zip(part, part.node_data["activation"], strict=True)) == activation.to_dict()


def test_a_small_subgraph_keeps_the_way_to_the_best_nodes():
    activation = sg.spread_activation(FILMS, "Ann", node_types="film", edge_types={"likes": 0.01})
    assert list(activation.subgraph(0)) == ["Ann"]
    assert list(activation.subgraph(2)) == ["Alien", "Ann", "Bo", "Heat"]
    assert "space" in activation.subgraph() and "type" in activation.subgraph().node_data
    assert list(sg.spread_activation(FACTS, "Bob", threshold=0.3).subgraph()) == ["Acme", "Bob"]


@given(TYPED_ROWS, st.booleans(), DIRECTIONS, st.booleans())
def test_pagerank_along_some_types_is_pagerank_of_those_edges(rows, directed, direction, weighted):
    graph, options = typed(rows, directed), {"direction": direction, "weighted": weighted}
    cases = [("a", [row for row in rows if row[3] == "a"])]
    if weighted:
        cases.append(({"b": 4}, [(u, v, w * (4 if kind == "b" else 1), kind) for u, v, w, kind in rows]))
    for types, kept in cases:
        walked = sg.from_adjacency(typed(kept, directed).matrix(direction, weighted), directed=True)
        expected = sg.pagerank(walked, personalization=0).array
        local = sg.local_pagerank(graph, 0, edge_types=types, tol=1e-10, **options)
        assert_allclose(local.array, expected, atol=1e-7)
        whole = sg.pagerank(graph, personalization=0, edge_types=types, **options)
        assert_allclose(whole.array, expected, atol=1e-8)


@given(TYPED_ROWS)
def test_pagerank_in_another_direction_is_pagerank_of_the_turned_graph(rows):
    graph = typed(rows, True)
    for direction, turned in {"in": graph.reverse(), "both": graph.to_undirected()}.items():
        assert_allclose(sg.pagerank(graph, direction=direction).array, sg.pagerank(turned).array, atol=1e-8)


def test_types_that_the_graph_lacks_are_refused():
    with pytest.raises(sg.InputError, match="no edge type 'owns'"):
        sg.local_pagerank(FACTS, "Bob", edge_types=["owns"])
    with pytest.raises(sg.InputError, match="needs edges with types"):
        sg.local_pagerank(np.ones((2, 2)), 0, edge_types="a")


def test_every_result_is_ready_for_json():
    graph = sg.from_edges({"user": [1, 2, 2], "film": [1, 1, 2]}, bipartite=True)
    user, film = ("user", 1), ("film", 2)
    activation, found = sg.spread_activation(graph, user), sg.recommend(graph, user)
    connection, explanation = sg.marker_passing(graph, [user, film]), activation.explain(film)
    results = [activation, activation.history(), explanation, explanation[0], connection, connection[0]]
    results += [
        connection.paths[0],
        found,
        found[0],
        sg.recommend_many(graph),
        sg.local_pagerank(graph, user),
    ]
    for result in [*results, sg.pair_scores(graph, [(user, film)])]:
        assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict() != {}
    assert found.to_dict()["recommendations"][0]["node"] == ["film", 2]


def test_results_pickled_without_their_graph_still_show_their_paths():
    folder = Path(__file__).parents[1] / "stored" / "version1"
    activation, explanation, connection = (
        pickle.loads(pickle.dumps(pickle.loads((folder / f"{name}.pickle").read_bytes())))
        for name in ("activation", "explanation", "connection")
    )
    assert explanation[0].text == activation.explain("Zoë")[0].text == "Cy > Zoë"
    assert connection.to_dict()["paths"][0]["text"] == "7 > Zoë > Cy > Ann"
    with pytest.raises(sg.InputError, match=r"graph.subgraph\(result.reached\)"):
        activation.subgraph()
