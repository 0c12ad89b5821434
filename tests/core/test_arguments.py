"""Sources, sets of nodes, node values and partitions are read in one way, with labels before position."""

import operator

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sociograph as sg
from sociograph.core.arguments.node_sets import as_node_set
from sociograph.core.arguments.node_values import as_node_values
from sociograph.core.arguments.partitions import as_labels
from sociograph.core.arguments.sources import as_sources
from sociograph.core.nodes import Nodes
from tests.graphs import parse

CHAIN = parse("0-1 1-2 2-3", node_data={"team": ["x", "x", "y", "y"]})
NAMED = sg.from_edges([("a", "b"), ("b", "c"), ("c", "d")])
HALVES = sg.Partition(CHAIN.nodes, [0, 0, 1, 1])


def sources(given, graph=CHAIN):
    positions, amounts = as_sources(graph.nodes, given)
    return dict(zip(graph.nodes.take(positions), amounts.tolist(), strict=True))


def members(given, graph=CHAIN):
    return graph.nodes.take(as_node_set(graph.nodes, given))


def values(given, graph=CHAIN):
    return as_node_values(graph, given).tolist()


def labels(given, graph=CHAIN):
    return as_labels(given, graph).tolist()


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        (2, {2: 1}),
        ([0, 0, 3], {0: 1, 3: 1}),
        (np.array([0, 1, 2, 3]), {0: 1, 1: 1, 2: 1, 3: 1}),
        (np.array([1.0, 0, 0, 0]), {0: 1}),
        ([0, 0.5, 0, 2], {1: 0.5, 3: 2}),
        (np.array([3.0, 2.0]), {2: 1, 3: 1}),
        ([False, False, True, True], {2: 1, 3: 1}),
        (pd.Series([True, False], index=[3, 0]), {3: 1}),
        (pd.Series([0.5, 2], index=[3, 0]), {0: 2, 3: 0.5}),
        (pd.DataFrame({"amount": [0.5, 2]}, index=[3, 0]), {0: 2, 3: 0.5}),
        (sg.strength(CHAIN).to_pandas().nlargest(2), {1: 2, 2: 2}),
        (sg.Scores(Nodes.of([3, 0]), [1, 4]), {0: 4, 3: 1}),
    ],
)
def test_sources_have_one_reading(form, expected):
    assert sources(form) == sg.local_pagerank(CHAIN, form).sources == expected
    assert sg.spread_activation(CHAIN, form).sources == expected


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        (3, [3]),
        ((3, 1, 3), [3, 1]),
        (iter([3, 1]), [3, 1]),
        (pd.Series([3, 1], index=[7, 9]), [3, 1]),
        (pd.Index([3, 1]), [3, 1]),
        (HALVES == 1, [2, 3]),
        ([True, False, False, True], [0, 3]),
        (pd.Series([True, False, True], index=[3, 0, 2]), [2, 3]),
        ({3: True, 0: False}, [3]),
        ([], []),
    ],
)
def test_forms_of_a_set_of_nodes(form, expected):
    assert members(form) == expected


def test_columns_of_polars_and_arrow_are_read_as_lists():
    polars, arrow = pytest.importorskip("polars"), pytest.importorskip("pyarrow")
    for make in (
        polars.Series,
        arrow.array,
        lambda x: polars.DataFrame({"x": x}),
        lambda x: arrow.table({"x": x}),
    ):
        assert members(make([3, 1])) == [3, 1]
        assert members(make([False, True, False, False])) == [1]
        assert labels(make(["q", "q", "p", "q"])) == [1, 1, 0, 1]


def test_a_node_without_a_value_has_none():
    assert values({2: 1.5}) == [None, None, 1.5, None]
    assert values("team") == ["x", "x", "y", "y"]


def test_a_partition_may_be_an_attribute_or_masks():
    for form in ("team", [HALVES == 0, HALVES == 1], [pd.Index([1, 0]), pd.Index([2, 3])]):
        assert sg.modularity(CHAIN, form) == pytest.approx(1 / 6)
        assert (sg.cut_size(CHAIN, form), sg.conductance(CHAIN, form)) == (1, pytest.approx(1 / 3))
    assert [row.cluster for row in sg.community_summary(CHAIN, "team")] == ["x", "y"]


def test_a_group_may_be_one_name_or_a_column_of_names():
    assert sg.cut_size(NAMED, "b") == sg.volume(NAMED, "b") == 2
    assert sg.volume(NAMED, pd.Series(["a", "b"])) == sg.volume(CHAIN, pd.Series([0, 1])) == 3


TWICE = sg.from_edges([("a", "b"), ("b", "c")], node_data={"b": [0, 0, 1]})
SHUFFLED = pd.Series([1, 0, 1, 0], index=[3, 0, 2, 1])
# The call, what it is given, and for each piece of advice: its words, what it makes of that, and the answer.
ADVICE = [
    (
        sources,
        pd.Series([2, 3]),
        [
            ("set(series.tolist())", lambda s: set(s.tolist()), {2: 1, 3: 1}),
            ("series.to_dict()", pd.Series.to_dict, {0: 2, 1: 3}),
        ],
    ),
    (
        sources,
        [2, 0, 0, 0],
        [
            ("set(values)", set, {0: 1, 2: 1}),
            ("dict(zip(graph.nodes, values))", lambda v: dict(zip(CHAIN.nodes, v, strict=True)), {0: 2}),
        ],
    ),
    (sources, np.arange(4.0), [("set(values)", set, {0: 1, 1: 1, 2: 1, 3: 1})]),
    (lambda given: sg.cut_size(CHAIN, given), [0, 0, 1, 1, 1], [("set(values)", set, 1)]),
    (
        labels,
        pd.Series([{0, 1}, {2, 3}]),
        [("list(dict(groups).values())", lambda g: list(dict(g).values()), [0, 0, 1, 1])],
    ),
    (sources, np.ones(2), [("set(values)", set, {1: 1})]),
    (sources, HALVES, [("partition == 0", lambda p: p == 0, {0: 1, 1: 1})]),
    (members, sg.spread_activation(CHAIN, 0, steps=1), [("result > 0", lambda r: r > 0, [0, 1])]),
    (
        members,
        [0, 0, 1, 1],
        [
            ("np.asarray(values, dtype=bool)", lambda v: np.asarray(v, dtype=bool), [2, 3]),
            ("set(values)", set, [0, 1]),
        ],
    ),
    (
        members,
        pd.Series([3, 3, 0]).value_counts().rename_axis("id"),
        [
            ("series.index", lambda s: s.index, [3, 0]),
            ("series.tolist()", pd.Series.tolist, [2, 1]),
            ("series > 0", lambda s: s > 0, [0, 3]),
        ],
    ),
    (
        lambda given: values(given, NAMED),
        pd.Series([5, 6, 7, 8]),
        [
            ("series.to_numpy()", pd.Series.to_numpy, [5, 6, 7, 8]),
            (
                "set_index(column)",
                lambda s: s.to_frame().assign(id=list("dcba")).set_index("id"),
                [8, 7, 6, 5],
            ),
        ],
    ),
    (values, pd.DataFrame({"x": [1, 2, 3, 4], "y": 0}), [("one column", lambda t: t["x"], [1, 2, 3, 4])]),
    (
        labels,
        {"x": [0, 1], "y": [2, 3]},
        [("list(dict(groups).values())", lambda g: list(dict(g).values()), [0, 0, 1, 1])],
    ),
    (labels, sg.Cover(range(4), np.eye(2).repeat(2, 0)), [("cover.harden()", sg.Cover.harden, [0, 0, 1, 1])]),
    (
        lambda given: sg.cut_size(TWICE, given),
        "b",
        [("['b']", lambda b: [b], 2), ("graph.node_data['b']", lambda b: TWICE.node_data[b], 1)],
    ),
    (
        lambda given: sg.adjusted_rand(given, [1, 0, 1, 0]),
        SHUFFLED,
        [("series.to_numpy()", pd.Series.to_numpy, 1)],
    ),
    (
        lambda given: sg.adjusted_rand(SHUFFLED, given),
        [0, 0, 1, 1],
        [("dict(zip(graph.nodes, labels))", lambda v: dict(zip(CHAIN.nodes, v, strict=True)), 1)],
    ),
]


@pytest.mark.parametrize(("call", "form", "advice"), ADVICE)
def test_the_advice_of_each_error_works(call, form, advice):
    with pytest.raises(sg.InputError) as refusal:
        call(form)
    for words, follow, expected in advice:
        assert words in str(refusal.value)
        assert call(follow(form)) == expected


@pytest.mark.parametrize(
    ("read", "form", "message"),
    [
        (sources, {0: 10**400, 1: 0.5}, "finite number"),
        (members, [True, False], "mask of 2 values for 4 nodes"),
        (members, pd.Series([True], index=["x"]), "no node 'x'"),
        (values, pd.Series([1, 2], index=[0, 0]), "0 more than once"),
        (values, {"p", "q", "r", "s"}, "not set"),
        (values, "age", r"no node attribute 'age'.*\['team'\]"),
        (values, sg.edge_betweenness_centrality(CHAIN), "one for each edge"),
        (values, sg.strength(parse("0-9")), "no node 9"),
        (labels, sg.leiden(parse("0-1 1-2")), "3 has no cluster"),
        (labels, [0, 1, np.nan, np.nan], "2 has no cluster"),
    ],
)
def test_what_cannot_be_matched_is_refused(read, form, message):
    with pytest.raises(sg.SociographError, match=message):
        read(form)


def as_result(series):
    nodes = Nodes.of(series.index)
    return sg.Partition(nodes, series.to_numpy()) if series.dtype.kind == "i" else sg.Scores(nodes, series)


USES = {
    "amounts": [
        lambda g, x: sg.spread_activation(g, x),
        lambda g, x: sg.local_pagerank(g, x),
        lambda g, x: list(sg.recommend(g, g.nodes[0], node_weights=x)),
        lambda g, x: sg.spread_activation(g, g.nodes[0], trust=x, until=x),
        lambda g, x: sg.diffuse_activation(g, g.nodes[0], retention=x, injections={1: x}),
        lambda g, x: (sg.pagerank(g) > x).tolist(),
    ],
    "labels": [
        sg.modularity,
        sg.cut_size,
        lambda g, x: sorted(row[1:] for row in sg.community_summary(g, x)),
        lambda g, x: sg.adjusted_rand(sg.leiden(g), x),
        lambda g, x: round(sg.overlapping_nmi(x, sg.leiden(g)), 12),
    ],
    "mask": [
        sg.volume,
        lambda g, x: list(sg.ego_network(g, x, radius=0)),
        lambda g, x: sg.recommend(g, g.nodes[0], exclude=x).nodes,
        lambda g, x: sg.recommend_many(g, x, exclude=x).to_pandas().to_numpy().tolist(),
        lambda g, x: sg.spread_activation(g, g.nodes[0], context=x),
    ],
}
COLUMNS = {
    "amounts": [0.5, 0.125, 0.25, 0.75, 0.0625],
    "labels": [0, 0, 1, 1, 2],
    "mask": [True, False, True, False, False],
}


@pytest.mark.parametrize("kind", USES)
@settings(max_examples=15)
@given(names=st.sampled_from([range(5), range(1, 6), "abcde"]), order=st.permutations(range(5)))
def test_the_order_of_a_labelled_argument_changes_no_result(kind, names, order):
    graph = sg.from_edges([(names[u], names[v]) for u, v in [(0, 1), (1, 2), (2, 3), (3, 4), (1, 3)]])
    series = pd.Series(COLUMNS[kind], index=list(names)).iloc[order]
    forms = [series, series.to_dict(), series.to_frame()] + ([] if kind == "mask" else [as_result(series)])
    for use in USES[kind]:
        expected = use(graph, np.array(COLUMNS[kind]))
        assert [use(graph, form) for form in forms] == [expected] * len(forms)


@pytest.mark.parametrize("name", ["eq", "ne", "lt", "le", "gt", "ge"])
def test_comparing_a_result_with_numbers_gives_a_mask(name):
    relation = getattr(operator, name)
    for result in (
        HALVES,
        sg.strength(CHAIN),
        sg.spread_activation(CHAIN, 0),
        sg.edge_betweenness_centrality(CHAIN),
    ):
        array = np.asarray(result)
        for number in (1, np.float64(array[0])):
            assert relation(result, number).tolist() == relation(array, number).tolist()
            assert relation(number, result).tolist() == relation(number, array).tolist()
        for same in (array.tolist(), result.to_pandas()[::-1]):
            assert relation(result, same).tolist() == relation(array, array).tolist()


def test_a_cluster_selects_rows_and_mappings_still_compare_whole():
    assert np.arange(10, 14)[HALVES == 0].tolist() == [10, 11]
    assert (HALVES == {3: 1, 2: 1, 1: 0, 0: 0}) is (HALVES != {0: 0}) is True
    assert (sg.leiden(CHAIN) != HALVES) is (HALVES in [None]) is False


def test_a_comparison_without_a_meaning_is_an_error():
    cover = sg.Cover(range(4), np.eye(2).repeat(2, 0))
    pairs = [(HALVES, "0"), (HALVES, [0, 1]), (HALVES, HALVES.groups()), (cover, 0), (sg.layout(CHAIN), 0)]
    for result, other in pairs:
        for relation in (operator.eq, operator.ne):
            with pytest.raises(sg.InputError):
                relation(result, other)
