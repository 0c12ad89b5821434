import json

import pytest

import sociograph as sg

PAIR = sg.from_edges([("a", "b")])
ROW = {"cluster": 0, "size": 2, "n_edges": 1, "density": 1.0, "conductance": 0.0, "leaders": ["a", "b"]}


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: next(sg.trawl(PAIR, 1, 1, left=["b"])), {"left": ["b"], "right": ["a"]}),
        (lambda: sg.frequent_itemsets([["b", "a"], ["a"]], 1), {'["a"]': 2, '["a", "b"]': 1}),
        (lambda: sg.community_summary(PAIR, [0, 0]), {0: ROW}),
        (lambda: sg.community_summary(PAIR, [0, 0])[0], ROW),
        (lambda: sg.edge_memberships(PAIR, [0, 1]), {'["a", "b"]': {0: 0.5, 1: 0.5}}),
        (lambda: sg.category_fitness({"p": "oil"}, {"x": ["oil"], "y": ["a"]}), {"p": {"x": 1.0, "y": 0.0}}),
        (
            lambda: sg.spectral_embedding(PAIR, 1),
            {"a": [pytest.approx(0.5**0.5)], "b": [pytest.approx(-(0.5**0.5))]},
        ),
    ],
)
def test_results_as_plain_values(make, expected):
    plain = make().to_dict()
    assert plain == expected
    json.dumps(plain, allow_nan=False)


def test_connectivity_takes_the_name_of_an_attribute():
    graph = PAIR.with_node_data(side=["x", "x"])
    assert sg.cluster_connectivity(graph, "side") == 2
    assert sg.cluster_connectivity(graph, "side", fitness={"a": {"w": 1, "x": 0.5}}) == 2.5
    assert sg.edge_memberships(graph, "side")["a", "b"] == {0: 1.0}
