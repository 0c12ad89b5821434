"""The steps of a path name the edge that each crosses."""

import json
import pickle

import numpy as np
import pytest

import sociograph as sg
from sociograph.core.results.steps import crossed_edges, named_steps, path_text

FACTS = {
    "source": ["Alice", "Bob", "Bob", "Acme"],
    "target": ["Acme", "Acme", "Acme", "Bob"],
    "relation": ["works_at", "founded", "visited", "pays"],
    "weight": [1, 3, 1, 2],
}


def path_steps(graph, path, direction="out", type_weights=None):
    positions = np.asarray(path, dtype=np.int64)
    codes, against = crossed_edges(graph, positions[:-1], positions[1:], direction, type_weights)
    return named_steps(graph.nodes.take(positions), codes, against, tuple(graph.layers), graph.directed)


def text(graph, names, *options):
    return path_text(names[0], path_steps(graph, graph.nodes.positions(names, "path"), *options))


@pytest.mark.parametrize(
    ("names", "direction", "expected"),
    [
        (["Alice", "Acme", "Bob"], "both", "Alice -works_at-> Acme <-founded- Bob"),
        (["Alice", "Acme", "Bob"], "out", "Alice -works_at-> Acme -pays-> Bob"),
        (["Bob", "Acme", "Alice"], "in", "Bob <-pays- Acme <-works_at- Alice"),
        (["Bob"], "both", "Bob"),
    ],
)
def test_a_step_names_the_strongest_edge_that_it_may_cross(names, direction, expected):
    assert text(sg.from_edges(FACTS, edge_type="relation", directed=True), names, direction) == expected


def test_multipliers_on_types_choose_among_parallel_edges():
    graph = sg.from_edges(FACTS, edge_type="relation", directed=True)
    only_visits = np.array([name == "visited" for name in graph.layers], dtype=float)
    assert text(graph, ["Acme", "Bob"], "both", only_visits) == "Acme <-visited- Bob"


def test_undirected_and_untyped_steps():
    assert text(sg.from_edges(FACTS, edge_type="relation"), ["Bob", "Acme"]) == "Bob -founded- Acme"
    pairs = [("a", "b"), ("c", "b")]
    assert text(sg.from_edges(pairs), ["c", "b", "a"]) == "c -- b -- a"
    assert text(sg.from_edges(pairs, directed=True), ["c", "b", "a"], "both") == "c -> b <- a"


def test_a_step_is_a_plain_record():
    (step,) = path_steps(sg.from_edges([(1, 2)], directed=True), [1, 0], "in")
    assert pickle.loads(pickle.dumps(step)) == step == (2, 1, None, "in")
    assert json.dumps(step.to_dict()) == '{"source": 2, "target": 1, "edge_type": null, "direction": "in"}'
