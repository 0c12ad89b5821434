"""The scale of the weights changes no answer that depends only on their proportions."""

import pytest
from numpy.testing import assert_allclose

import sociograph as sg

EDGES = [(0, 1, 1), (1, 0, 1), (0, 2, 1), (1, 2, 0.5), (2, 3, 0.25), (3, 4, 1), (4, 5, 1), (3, 5, 0.5)]
CALLS = {
    "spread": lambda g, **way: sg.spread_activation(g, 0, steps=None, **way).array,
    "types": lambda g, **way: sg.spread_activation(g, 0, edge_types={"a": 0.5}, **way).array,
    "fire": lambda g, **way: sg.fire_activation(g, 0, beta=1, **way).array,
    "diffuse": lambda g, **way: sg.diffuse_activation(g, 0, **way).array,
    "local_pagerank": lambda g, **way: sg.local_pagerank(g, 0, **way).array,
    "recommend": lambda g, **way: [row.score for row in sg.recommend(g, 0, **way)],
    "markers": lambda g, **way: sg.marker_passing(g, [0, 5], **way).paths,
    "ego": lambda g, **way: list(sg.ego_network(g, 0, **way)),
    "ambient": lambda g, **way: sg.ambient_view(g, 0, **way).node_data["activation"],
    "layout": lambda g, **_: sg.layout(g).array,
    "leiden": lambda g, **_: sg.leiden(g).objective,
    "summary": lambda g, **_: [row.conductance for row in sg.community_summary(g, [0, 0, 0, 1, 1, 1])],
}


def scaled(scale):
    rows = [(u, v, weight * scale, "ab"[(u + v) % 2]) for u, v, weight in EDGES]
    return sg.from_edges(rows, weight=2, edge_type=3, directed=True)


@pytest.mark.parametrize("scale", [1e308, 2.0**-1064])
@pytest.mark.parametrize("direction", ["out", "both"])
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_extreme_weights_change_nothing(call, direction, scale):
    assert_allclose(call(scaled(scale), direction=direction), call(scaled(1), direction=direction), atol=1e-6)
