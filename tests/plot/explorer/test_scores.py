"""The page's activation against Python's, for every kind of graph and every setting.

The scripts that compute run in a browser without the picture, which would take most of the time.
"""

from importlib.resources import files
from itertools import product

import numpy as np
import pytest

import sociograph as sg

from .browsing import content_of

SCRIPTS = "".join(
    files("sociograph.plot.explorer").joinpath("page", name).read_text("utf-8")
    for name in ("network.js", "activation.js")
)
SCORES = f"""([content, views]) => {{
    document.getElementById("data").textContent = JSON.stringify(content);
    {SCRIPTS}
    return views.map(({{ hidden, ...view }}) => {{
        const types = hidden.map((name) => edges.types.findIndex((type) => type.name === name));
        Object.assign(state, view, {{ hiddenTypes: new Set(types) }});
        applyFilters();
        activate();
        return [...state.activation.scores];
    }});
}}"""
WEIGHTS = {
    "plain": {},
    "weights": {"weight": "w"},
    "lengths": {"length": "w"},
    "signs": {"weight": "signed", "signed": True},
    "counted": {"duplicates": "count"},
    "summed": {"duplicates": "sum"},
    "plain first": {"duplicates": "first"},
    "summed lengths": {"length": "w", "duplicates": "sum"},
    "counted lengths": {"length": "w", "duplicates": "count"},
    **{rule: {"weight": "w", "duplicates": rule} for rule in ("min", "max", "mean", "first", "last")},
}
TIMES = {"timeless": {}, "instants": {"time": "t"}, "intervals": {"time": "since", "end": "until"}}


@pytest.fixture(scope="module")
def tab(window):
    tab = window.new_page()
    tab.set_content('<script type="application/json" id="data"></script>')
    yield tab
    tab.close()


def table(n_rows=70):
    generator = np.random.default_rng(1)
    source, target, start, duration = generator.integers([7, 7, 10, 3], size=(n_rows, 4)).T
    return {
        "source": source,
        "target": target,
        "w": generator.integers(1, 5, n_rows) / 2,
        "signed": generator.choice([-0.3, 0.1, 0.2, 0.3], n_rows),  # some cancel out
        "kind": generator.choice(["x", "y", "z"], n_rows),
        "t": start,
        "since": np.where(np.arange(n_rows) % 17 == 3, np.nan, start),
        "until": np.where(np.arange(n_rows) % 13 == 5, np.nan, start + duration),
    }


def window(graph, low, high):
    start, end = graph.records().times()
    end = start if end is None else end
    return graph.filter_edges(where=~(start >= high) & (~(end <= low) | (start >= low)))


def assert_same_scores(tab, graph):
    content = content_of(sg.explore(graph, pos=np.zeros((len(graph), 2))))
    periods = {(0, 0): graph}
    if graph.records().times():
        stops = list(map(float, content["edges"]["records"]["times"]["stops"]))
        spans = [(0, 3), (2, 7), (4, 5), (8, 9)]
        periods = {(0, len(stops) - 1): graph} | {(i, j): window(graph, stops[i], stops[j]) for i, j in spans}
    views, expected, foci = [], [], [0, 2]
    directions = ["out", "in", "both"] if graph.directed else ["out"]
    for (first, last), direction, hidden in product(
        periods, directions, [[], ["x"]] if graph.layers else [[]]
    ):
        part = periods[first, last].filter_edges(min_weight=0)
        types = {"edge_types": {"x": 0}} if hidden and "x" in part.layers else {}
        views.append({"from": first, "until": last, "direction": direction, "hidden": hidden, "foci": foci})
        expected.append(
            sg.spread_activation(part, graph.nodes.take(foci), direction=direction, **types).array
        )
    for view, found, scores in zip(views, tab.evaluate(SCORES, [content, views]), expected, strict=True):
        assert found == pytest.approx(scores, rel=1e-9), view


@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize("times", TIMES)
def test_scores_are_those_of_python(tab, weights, times):
    for directed, types in product([True, False], [None, "kind"]):
        options = WEIGHTS[weights] | TIMES[times]
        assert_same_scores(tab, sg.from_edges(table(), directed=directed, edge_type=types, **options))


@pytest.mark.parametrize("weights", ["plain", "weights", "lengths"])
def test_edited_graphs_keep_their_scores_in_time(tab, weights):
    graph = sg.from_edges(table(), directed=True, time="t", **WEIGHTS[weights])
    for edited in (
        graph.to_undirected(),
        graph.reverse(),
        graph.contract({node: node % 4 for node in graph}),
        graph.subgraph(range(5)),
    ):
        assert_same_scores(tab, edited)


def test_opposite_edges_of_different_types_are_one_plain_edge(tab):
    rows = [("a", "b", "x"), ("b", "a", "y"), ("a", "c", "y"), ("c", "d", "x"), ("d", "c", "x")]
    assert_same_scores(tab, sg.from_edges(rows, edge_type=2, directed=True))
