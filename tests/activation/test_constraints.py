import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import sociograph as sg
from tests.activation.cases import DIRECTIONS, FILMS, queries
from tests.graphs import SEVEN, parse
from tests.reference import activation as reference

RULES = [sg.spread_activation, sg.fire_activation, sg.diffuse_activation]
ANIMALS = sg.from_edges(
    [
        ("poodle", "dog", "is a"),
        ("dog", "animal", "is a"),
        ("cat", "animal", "is a"),
        ("dog", "bone", "likes"),
    ],
    directed=True,
    edge_type=2,
)


@given(queries(), DIRECTIONS, st.randoms())
def test_all_weights_multiply_into_the_matrix(query, direction, random):
    graph, sources, start = query
    n, weights = graph.n_nodes, graph.matrix(direction).toarray()
    importance, trust = (
        np.array([random.choice(values) for _ in graph]) for values in ([0, 1, 3], [0, 0.5, 1])
    )
    edges = {
        (u, v): random.choice([0, 0.5, 2])
        for u, v, _ in graph.to_undirected().edges()[::2]
        if graph.adjacency[u, v]
    }
    crossing = np.ones((n, n))
    for (u, v), value in edges.items():
        crossing[u, v] = value if direction != "in" or not graph.directed or u == v else 1
        crossing[v, u] = value if direction != "out" or not graph.directed or u == v else 1
    sends = ((weights > 0).sum(axis=1) <= 2) | (start > 0)
    matrix = reference.transfer(weights) * crossing * (trust * sends)[:, None] * importance
    matrix *= np.where(np.arange(n) == 0, 1, 0.25)
    options = {
        "node_weights": importance,
        "trust": dict(enumerate(trust)),
        "edge_weights": edges,
        "max_fanout": 2,
    }
    found = sg.spread_activation(graph, sources, direction=direction, context=0, off_context=0.25, **options)
    assert_allclose(found.array, reference.spread(0.8 * matrix, start, 3))


@given(
    st.lists(
        st.tuples(st.integers(0, 4), st.integers(0, 4), st.integers(1, 3), st.sampled_from("xyz")), min_size=1
    ),
    st.booleans(),
    DIRECTIONS,
    st.booleans(),
)
def test_edge_types_scale_their_layers(rows, directed, direction, weighted):
    graph = sg.from_edges(rows, weight=2, edge_type=3, directed=directed, nodes=range(5))
    walked = {"out": graph, "in": graph.reverse(), "both": graph.to_undirected()}[direction]
    layers = {
        name: layer.toarray() if weighted else layer.toarray() > 0 for name, layer in walked.layers.items()
    }
    multipliers = dict(zip(layers, [0.0, 3.0], strict=False))
    total = sum(layers.values())
    mixed = sum(multipliers.get(name, 1) * layer for name, layer in layers.items()) / np.where(
        total, total, 1
    )
    matrix = 0.8 * reference.transfer(total if weighted else 1.0 * (total > 0)) * mixed
    found = sg.spread_activation(
        graph, range(5), edge_types=multipliers, direction=direction, weighted=weighted
    )
    assert_allclose(found.array, reference.spread(matrix, np.ones(5), 3))


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    ("options", "reached"),
    [
        ({}, "Alien Ann Bo Heat Solaris space"),
        ({"max_hops": 1}, "Alien Ann Bo"),
        ({"max_hops": 0}, "Ann"),
        ({"max_hops": 2, "edge_types": "likes"}, "Alien Ann Bo"),
        ({"max_fanout": 1}, "Alien Ann Bo"),
        ({"edge_types": ["likes", "knows"]}, "Alien Ann Bo Heat"),
        ({"edge_types": {"likes": 0}}, "Ann Bo"),
        ({"relay_types": "film"}, "Alien Ann Bo space"),
        ({"node_types": ["film", "tag"]}, "Alien Heat Solaris space"),
        ({"trust": {"Bo": 0}}, "Alien Ann Bo Solaris space"),
        ({"context": ["Ann", "Bo", "Heat"], "off_context": 0}, "Ann Bo Heat"),
    ],
)
def test_every_rule_obeys_the_constraints(rule, options, reached):
    assert sorted(rule(FILMS, "Ann", steps=5, weighted=False, **options).reached) == reached.split()


def test_max_active_keeps_the_strongest_of_each_step():
    graph = parse("0>1:1 0>2:3 1>3:1 2>4:1")
    assert sg.spread_activation(graph, 0, max_active=1).reached == [0, 2, 4]
    assert sg.fire_activation(graph, 0, beta=1, max_active=1).reached == [0, 2, 4]


def test_step_weights_multiply_along_the_path():
    activation = sg.spread_activation(parse("0>1 1>2 2>3"), 0, decay=1, step_weights=[1, 0.5, 0.25])
    assert activation.array.tolist() == [1, 1, 0.5, 0.125]


def test_a_node_that_may_not_relay_keeps_what_diffuses_to_it():
    assert sg.diffuse_activation(SEVEN, "A", steps=None, max_fanout=3)["D"] == pytest.approx(1)


def test_attributes_give_weights_and_types():
    graph = sg.from_edges([(0, 1), (0, 2)], node_data={"size": {1: 3}, "kind": ["a", "b", "b"]})
    options = {"node_weights": "size", "node_types": "b", "type_attribute": "kind"}
    assert sg.spread_activation(graph, 0, steps=1, decay=1, **options).top() == [(1, 1.5), (2, 0.5)]


def test_subsumption_is_depth_over_height():
    weights = sg.subsumption_weights(ANIMALS, edge_type="is a")
    assert dict(weights) == {"animal": 1 / 3, "dog": 2 / 3, "cat": 2 / 3, "poodle": 1, "bone": 1}
    assert sg.subsumption_weights(ANIMALS.reverse(), edge_type="is a", direction="in") == weights
    activation = sg.spread_activation(ANIMALS, "dog", subsumption="is a")
    assert activation["animal"] == pytest.approx(activation["bone"] / 3)
    assert activation == sg.spread_activation(ANIMALS, "dog", node_weights=weights)


@pytest.mark.parametrize(
    ("graph", "options", "message"),
    [
        (FILMS, {"edge_types": "like"}, "no edge type 'like'.*likes"),
        (FILMS, {"edge_types": {"likes": -1}}, "-1 for 'likes'"),
        (SEVEN, {"edge_types": "likes"}, "edge_type="),
        (FILMS, {"node_types": "movie"}, "'movie'.*film"),
        (SEVEN, {"relay_types": "film"}, "no node attribute 'type'"),
        (FILMS, {"node_weights": "type"}, "'film' for 'Alien'"),
        (SEVEN, {"node_weights": [1, 2]}, "2 values for 7 nodes"),
        (SEVEN, {"trust": {"B": 1.5}}, "from 0 to 1"),
        (SEVEN, {"edge_weights": {("A", "G"): 1}}, r"no edge \('A', 'G'\)"),
        (SEVEN, {"edge_weights": {"AB": 1}}, "pairs"),
        (SEVEN, {"subsumption": True}, "directed=True"),
        (parse("0>1 1>0"), {"subsumption": True}, "cycle"),
    ],
)
def test_bad_constraints(graph, options, message):
    with pytest.raises(sg.InputError, match=message):
        sg.spread_activation(graph, graph.nodes[0], **options)
