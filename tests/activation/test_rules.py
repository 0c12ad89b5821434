import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import sociograph as sg
from sociograph.activation.engine.flow import Flow, Power
from sociograph.activation.engine.links import Links
from sociograph.activation.engine.rules import Query, Settings, Spread
from sociograph.activation.engine.sources import source_vector
from sociograph.activation.engine.stopping import Stop
from tests.activation.cases import DIRECTIONS, padded, queries
from tests.graphs import LINKS, SEVEN, parse
from tests.reference import activation as reference

RULES = [sg.spread_activation, sg.fire_activation, sg.diffuse_activation]
CHAIN, DIAMOND = "0>1:.5 1>2:.5 2>3:.5 3>4:.5", "0>1:.5 0>2:.5 1>3:.5 2>3:.5"


def scaled(graph, factor):
    return sg.from_adjacency(graph.adjacency * factor, nodes=graph.nodes, directed=graph.directed)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [1.352, 0.730667, 0.656, 0.149333, 0.021333]),
        ({"accumulate": True}, [1.885333, 1.850667, 1.669333, 0.362667, 0.021333]),
        ({"accumulate": True, "threshold": 0.2}, [1.885333, 1.829333, 1.669333, 0.256, 0]),
        ({"accumulate": True, "beta": 0}, [5.864, 6.368, 5.856, 2.432, 0.512]),
    ],
)
def test_spread_worked_values(options, expected):
    assert_allclose(
        sg.spread_activation(SEVEN, "A", **options).array, expected + expected[-1:] * 2, atol=1e-6
    )


@pytest.mark.parametrize(("edges", "expected"), [(CHAIN, [8, 4, 2, 1, 0]), (DIAMOND, [8, 4, 4, 4])])
def test_decay_counts_once_an_edge_and_paths_add_up(edges, expected):
    activation = sg.spread_activation(parse(edges), 0, decay=0.5, beta=0, weighted=False)
    assert (activation.array * 8).tolist() == expected


@pytest.mark.parametrize(
    ("graph", "threshold", "expected"),
    [
        (parse(CHAIN), 0, [1, 0.425, 0.180625, 0.076766, 0.032625]),
        (parse(CHAIN), 0.35, [1, 0.425, 0.180625, 0, 0]),
        (parse(CHAIN), 0.425, [1, 0.425, 0, 0, 0]),
        (parse(DIAMOND), 0.1, [1, 0.425, 0.425, 0.36125]),
        (scaled(SEVEN, 0.5), 0.1, [1, 0.682391, 0.605625, 0.180625, 0.076766, 0.076766, 0.076766]),
    ],
)
def test_fire_worked_values(graph, threshold, expected):
    assert_allclose(sg.fire_activation(graph, graph.nodes[0], threshold=threshold).array, expected, atol=1e-6)


def test_diffuse_worked_values():
    history = sg.diffuse_activation(parse("1>2"), {1: 10, 2: 10}, steps=3).history()
    assert history.to_pandas().to_numpy().tolist() == [[10, 10], [5, 15], [2.5, 17.5], [1.25, 18.75]]
    assert_allclose(
        sg.diffuse_activation(parse("0-1:1 0-2:9"), {0: 10}, steps=1, retention=0).array, [0, 1, 9]
    )
    expected = [30.208333, 32.291667, 28.645833, 7.291667, 0.520833, 0.520833, 0.520833]
    assert_allclose(sg.diffuse_activation(SEVEN, {"A": 100}, steps=3).array, expected, atol=1e-6)


@given(
    queries(),
    DIRECTIONS,
    st.booleans(),
    st.sampled_from([0, 0.5, 1, 2]),
    st.sampled_from([0, 0.0713]),
    st.booleans(),
)
def test_spread_equals_the_dense_rule(query, direction, weighted, beta, threshold, accumulate):
    graph, sources, start = query
    matrix = 0.8 * reference.transfer(graph.matrix(direction, weighted).toarray(), beta)
    expected = reference.spread(matrix, start, 4, threshold, accumulate)
    options = {"direction": direction, "weighted": weighted, "beta": beta, "threshold": threshold}
    assert_allclose(
        sg.spread_activation(graph, sources, steps=4, accumulate=accumulate, **options).array, expected
    )


@given(queries(), st.sampled_from(RULES))
def test_small_and_large_frontiers_give_the_same_scores(query, rule):
    graph, sources = scaled(query[0], 0.25), query[1]
    assert_allclose(
        rule(padded(graph), sources).array[: graph.n_nodes], rule(graph, sources).array, rtol=1e-13
    )


@given(queries(), st.sampled_from([0, 0.1, 0.4]))
def test_fire_equals_the_dense_rule(query, threshold):
    graph, sources, start = query
    expected = reference.fire(graph.adjacency.toarray() / 4, start, threshold, 0.85)
    assert_allclose(sg.fire_activation(scaled(graph, 0.25), sources, threshold=threshold).array, expected)


@given(queries(), st.sampled_from([0, 0.3]), st.sampled_from([0, 0.0713]))
def test_diffuse_equals_the_dense_rule(query, loss, threshold):
    graph, sources, start = query
    retention = np.linspace(0, 1, graph.n_nodes)
    injected = {2: 3.0 * (np.arange(graph.n_nodes) == 0), 5: start}
    expected = reference.diffuse(graph.adjacency.toarray(), start, 5, retention, loss, threshold, injected)
    options = {"retention": retention, "loss": loss, "threshold": threshold}
    found = sg.diffuse_activation(graph, sources, steps=5, injections={2: {0: 3}, 5: sources}, **options)
    assert_allclose(found.array, expected)


def test_diffusion_can_start_from_an_injection():
    history = sg.diffuse_activation(
        parse("0>1"), [], steps=3, injections={2: 0}, retention={0: 0.25}
    ).history()
    assert [state.array.tolist() for state in history] == [[0, 0], [0, 0], [1, 0], [0.25, 0.75]]


@given(queries(), st.sampled_from([0.3, 0.85]))
def test_the_limit_is_personalised_pagerank(query, decay):
    graph, sources, start = query
    limit = sg.spread_activation(graph, sources, steps=None, decay=decay).array
    expected = reference.personalised_pagerank(graph.adjacency.toarray(), start, decay)
    assert_allclose(limit / limit.sum(), expected, atol=1e-8)
    if graph.adjacency.sum(axis=1).all():
        assert np.abs((1 - decay) * limit / start.sum() - expected).sum() < 1e-9


@given(queries(), st.sampled_from([0.5, 0.8]))
def test_the_limit_without_normalising_is_the_geometric_series(query, radius):
    graph, sources, start = query
    weights = graph.adjacency.toarray()
    decay = radius / max(np.abs(np.linalg.eigvals(weights)).max(), 1)
    expected = np.linalg.solve(np.eye(len(start)) - decay * weights.T, start)
    found = sg.spread_activation(graph, sources, steps=None, decay=decay, beta=0).array
    assert np.abs(found - expected).sum() <= 1.01e-9 * start.sum()


@pytest.mark.parametrize(
    ("graph", "options"),
    [
        (SEVEN, {"steps": None, "beta": 0}),
        (SEVEN, {"steps": None, "decay": 1}),
        (parse("0>1 1>0 1>2 2>0"), {"steps": None, "decay": 1}),
        (SEVEN, {"steps": None, "node_weights": [2] * 7}),
        (SEVEN, {"steps": 5000, "accumulate": True}),
        (scaled(SEVEN, 1e170), {"beta": 0}),
    ],
)
def test_a_diverging_spread_is_an_error_and_spoils_no_later_query(graph, options):
    source = graph.nodes[0]
    before = sg.spread_activation(graph, source, beta=options.get("beta", 1), steps=1)
    with pytest.raises(sg.ConvergenceError, match="diverges"):
        sg.spread_activation(graph, source, **options)
    assert sg.spread_activation(graph, source, beta=options.get("beta", 1), steps=1) == before


def test_diffusion_settles_in_proportion_to_strength():
    assert_allclose(
        sg.diffuse_activation(SEVEN, {"A": 18}, steps=None).array, [2, 3, 2, 4, 2, 3, 2], atol=1e-7
    )
    with pytest.raises(sg.ConvergenceError, match="swinging"):
        sg.diffuse_activation(sg.datasets.circle(6), 0, steps=None, retention=0)


@pytest.mark.parametrize("rule", RULES)
def test_a_run_ends_when_its_targets_are_reached(rule):
    activation = rule(sg.datasets.chain(9), 0, steps=None, until=[2, 4])
    assert (activation.steps, sorted(activation.reached)) == (4, [0, 1, 2, 3, 4])


def test_a_target_may_ask_for_an_amount():
    history = sg.spread_activation(SEVEN, "A", steps=None, until={"G": 0.05}).history()
    assert history[-2]["G"] < 0.05 <= history[-1]["G"]


@pytest.mark.parametrize("rule", RULES)
def test_history_holds_the_result_of_each_shorter_run(rule):
    graph = scaled(LINKS, 0.5)
    history = rule(graph, "a", steps=3).history()
    assert list(history) == [rule(graph, "a", steps=steps) for steps in range(4)]


@pytest.mark.parametrize("factor", [1e-170, 1e170, 1e308])
@pytest.mark.parametrize("rule", [sg.spread_activation, sg.diffuse_activation, sg.local_pagerank])
def test_the_scale_of_the_weights_changes_nothing(rule, factor):
    assert_allclose(rule(scaled(SEVEN, factor), "A").array, rule(SEVEN, "A").array)


@given(queries(), st.sampled_from(RULES), st.randoms())
def test_node_order_changes_nothing(query, rule, random):
    graph, sources = scaled(query[0], 0.25), query[1]
    shuffled = sg.from_edges(
        graph.edges(), directed=graph.directed, nodes=random.sample(list(graph), len(graph))
    )
    assert dict(rule(shuffled, sources)) == pytest.approx(dict(rule(graph, sources)))


@pytest.mark.parametrize("rule", [*RULES, sg.local_pagerank])
def test_odd_graphs(rule):
    assert dict(rule(sg.from_edges([]), [])) == {}
    assert dict(rule(np.zeros((2, 2)), 1)) == {0: 0, 1: 1}
    assert rule(parse("0-0 1-2"), 0).reached == [0]


@pytest.mark.parametrize(
    "sources",
    [
        ["A", "B", "A"],
        ("A", "B"),
        {"A", "B"},
        iter("AB"),
        np.array(["A", "B"]),
        pd.Series(["A", "B"]),
        {"B": 1, "A": 1, "C": 0},
        pd.Series({"A": 1, "B": 1}),
    ],
)
def test_forms_of_sources(sources):
    assert sg.spread_activation(SEVEN, sources).sources == {"A": 1, "B": 1}


def test_a_tuple_is_a_name_where_nodes_are_tuples():
    graph = sg.from_edges({"user": [1], "film": [1]}, bipartite=True)
    assert sg.spread_activation(graph, ("user", 1)).sources == {("user", 1): 1}
    with pytest.raises(sg.UnknownNodeError, match=r"\('user', 2\)"):
        sg.spread_activation(graph, ("user", 2))


@pytest.mark.parametrize(
    "rule", [*RULES, sg.local_pagerank, sg.recommend, sg.marker_passing, sg.ego_network, sg.ambient_view]
)
def test_an_unknown_source_is_named(rule):
    with pytest.raises(sg.UnknownNodeError, match=r"no node '2' .*Did you mean 2"):
        rule(parse("0-1 1-2"), {0: 1, "2": 5})


@pytest.mark.parametrize(
    ("rule", "sources", "options", "message"),
    [
        (sg.spread_activation, 0, {"decay": 1.2}, "decay must"),
        (sg.spread_activation, 0, {"decay": np.nan}, "decay must"),
        (sg.spread_activation, 0, {"steps": -1}, "steps must"),
        (sg.spread_activation, 0, {"steps": 10**9}, "at most 100,000"),
        (sg.spread_activation, 0, {"steps": None, "accumulate": True}, "no limit"),
        (sg.spread_activation, 0, {"step_weights": [1, 1]}, "for each step"),
        (sg.spread_activation, 0, {"max_hop": 1}, "Did you mean max_hops"),
        (sg.spread_activation, 0, {"direction": "up"}, "direction must"),
        (sg.spread_activation, {1: -1}, {}, "-1 for 1"),
        (sg.spread_activation, {1: "3"}, {}, "'3' for 1"),
        (sg.spread_activation, pd.Series([1, 2]), {}, "tolist"),
        (sg.spread_activation, pd.Series([1.0, 2.0]), {}, "tolist"),
        (sg.spread_activation, 0, {"history": True}, r"\.history\(\)"),
        (sg.fire_activation, 0, {}, r"edge \(1, 2\) has 3.*beta=1"),
        (sg.fire_activation, {0: 2}, {"beta": 1}, "from 0 to 1"),
        (sg.diffuse_activation, 0, {"retention": {1: 2}}, "retention has 2 for 1"),
        (sg.diffuse_activation, 0, {"injections": {11: 0}}, "step 11"),
        (sg.local_pagerank, 0, {"damping": 1}, "damping must"),
        (sg.local_pagerank, {0: 0}, {}, "at least one source"),
    ],
)
def test_bad_input(rule, sources, options, message):
    with pytest.raises(sg.InputError, match=message):
        rule(parse("0-1:1 1-2:3"), sources, **options)


@pytest.mark.parametrize("rule", [*RULES, sg.local_pagerank])
def test_a_result_is_read_only_scores_that_pickle(rule):
    result = rule(sg.from_edges([("<b>", "x"), ("y", "z")]), "<b>")
    copy = pickle.loads(pickle.dumps(result))
    assert isinstance(copy, sg.Scores) and copy == result and copy.explain("x") == result.explain("x")
    assert not copy.array.flags.writeable and len(copy.top(9)) == 2
    assert sg.table(a=copy)["a"].tolist() == result.array.tolist()
    assert all(
        "<b><" not in shown._repr_html_() and "&lt;b&gt;" in shown._repr_html_()
        for shown in (copy, copy.explain("x"))
    )


@pytest.mark.parametrize("function", [*RULES, sg.local_pagerank, sg.recommend])
def test_a_query_allocates_nothing_the_size_of_the_graph(function):
    graph = sg.datasets.chain(200_000)
    options = (
        {}
        if function is sg.local_pagerank
        else {"max_fanout": 5, "context": [7], "edge_weights": {(8, 9): 0.5}}
    )
    function(graph, 50, **options)
    tracemalloc.start()
    repr(function(graph, 7, **options))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < graph.n_nodes / 2


def test_threads_can_share_a_graph():
    graph = sg.datasets.lattice(12, 12)

    def both(node):
        return (
            sg.spread_activation(graph, node, steps=8).array + sg.local_pagerank(graph, node, tol=1e-3).array
        )

    with ThreadPoolExecutor(4) as pool:
        assert np.array_equal(list(pool.map(both, graph)), list(map(both, graph)))


def test_a_product_and_strengths_are_all_that_a_rule_needs():
    class Remote(Links):
        def product(self, vector):
            return vector @ LINKS.adjacency

    links = Remote(LINKS.adjacency.sum(axis=1))
    query = Query(
        Spread, Flow(links, (Power(links.strengths, -1.0),)), source_vector(LINKS.nodes, "a"), Settings(0.8)
    )
    assert_allclose(query.begin().finish(Stop(3)).dense(links.n), sg.spread_activation(LINKS, "a").array)
