import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, count, repeat
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import sociograph as sg
from sociograph.clustering.graphs import common_subgraphs as comparison
from sociograph.clustering.graphs import pattern
from tests.graphs import parse
from tests.reference import clustering as reference


@st.composite
def collections(draw, size=2, max_nodes=5):
    """Small graphs of one make, with repeated atoms, and perhaps loops, types and both kinds of weight."""
    directed, typed, weighted, frequencies = (draw(st.booleans()) for _ in range(4))
    weights, atoms = st.sampled_from([0.1, 1.0, 3.0]), st.sampled_from(draw(st.sampled_from(["C", "CCN"])))
    graphs = []
    for _ in range(size):
        n = max_nodes - draw(st.integers(0, max_nodes - 1))
        node = st.integers(0, n - 1)
        rows = draw(
            st.lists(st.tuples(node, node, weights, st.sampled_from("xy")), min_size=n - 1, max_size=2 * n)
        )
        data = {"atom": [draw(atoms) for _ in range(n)]}
        if frequencies:
            data["frequency"] = [draw(weights) for _ in range(n)]
        columns = {"weight": 2 if weighted else False, "edge_type": 3 if typed else None} if rows else {}
        graphs.append(sg.from_edges(rows, directed=directed, nodes=range(n), node_data=data, **columns))
    return graphs


def size(graph):
    return sum(reference.parts(graph).values())


def random_graphs(count, n=12):
    return [nx.gnm_random_graph(n, n + seed, seed=seed) for seed in range(count)]


@pytest.mark.parametrize(
    ("model", "expected"),
    [("simple", (3 / 8, 1 / 2, 5)), ("absolute", (6 / 11, 8 / 13, 8)), ("n-distance", (1 / 2, 3 / 5, 9))],
)
def test_worked_document_distances(model, expected):
    a, b = (sg.document_graph(text.split(), model=model) for text in ("a b c a b d", "a b c e"))
    assert [sg.graph_distance(a, b, metric=metric) for metric in ("mcs", "wgu", "ugu")] == pytest.approx(
        expected
    )


def test_weights_can_be_ignored():
    a, b = (sg.document_graph(text, model="absolute") for text in ("a b c a b d", "a b c e"))
    assert sg.graph_distance(a, b, weighted=False) == 3 / 8
    assert sg.graph_distance(a, b, node_weight=None) == pytest.approx(4 / 9)


@pytest.mark.parametrize("method", ["exact", "approximate"])
@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (nx.complete_graph(3), nx.path_graph(3), 5),
        (nx.cycle_graph(4), nx.complete_graph(4), 8),
        (nx.path_graph(4), nx.star_graph(3), 6),
        (nx.cycle_graph(5), nx.path_graph(5), 9),
        (nx.empty_graph(0), nx.path_graph(2), 0),
        (nx.empty_graph(3), nx.path_graph(2), 2),
    ],
)
def test_worked_unlabelled_subgraphs(a, b, expected, method):
    common = sg.maximum_common_subgraph(a, b, node_label=False, method=method)
    assert common.n_nodes + common.n_edges == expected


@given(collections(size=3, max_nodes=6))
def test_matching_by_name_agrees_with_sets_of_parts(graphs):
    parts = list(map(reference.parts, graphs))
    common = np.array([[reference.shared_size(a, b) for b in parts] for a in parts])
    sizes = common.diagonal()
    distances = sg.graph_distances(graphs, node_label=True)
    assert_allclose(distances, 1 - common / np.maximum.outer(sizes, sizes), atol=1e-12)
    assert_array_equal(distances, distances.T)
    assert not distances.diagonal().any()
    assert_array_equal(sg.graph_distances(graphs[:1], graphs[1:], node_label=True), distances[:1, 1:])
    assert size(sg.maximum_common_subgraph(*graphs[:2], node_label=True)) == pytest.approx(common[0, 1])


@settings(max_examples=80)
@given(collections())
def test_the_exact_search_agrees_with_brute_force(graphs):
    a, b = graphs
    largest = reference.largest_common_size(a, b, "atom")
    assert sg.graph_distance(a, b, node_label="atom") == pytest.approx(1 - largest / max(size(a), size(b)))
    with pytest.MonkeyPatch.context() as patch:  # with no good match to start from, the search does it all
        patch.setattr(
            comparison,
            "beam_matches",
            lambda first, seconds, _: [pattern.completed(first, other, [-1] * first.n) for other in seconds],
        )
        assert size(sg.maximum_common_subgraph(a, b, node_label="atom")) == pytest.approx(largest)


@given(collections(max_nodes=9))
def test_the_approximate_subgraph_lies_in_both_graphs(graphs):
    a, b = graphs
    options = {"node_label": "atom", "method": "approximate"}
    common = sg.maximum_common_subgraph(a, b, **options)
    partners = common.node_data["match"]
    assert len(set(partners)) == len(partners)
    assert b.node_data["atom"][partners].tolist() == common.node_data["atom"].tolist()
    in_b = reference.parts(common, dict(zip(common.nodes, partners, strict=True)).get)
    assert reference.shared_size(reference.parts(common), reference.parts(a)) == pytest.approx(size(common))
    assert reference.shared_size(in_b, reference.parts(b)) == pytest.approx(size(common))
    distance = sg.graph_distance(a, b, **options)
    assert (
        distance
        == sg.graph_distance(b, a, **options)
        == pytest.approx(1 - size(common) / max(size(a), size(b)))
    )


def test_an_approximate_distance_does_not_depend_on_the_rest_of_the_collection():
    graphs = [nx.gnm_random_graph(n, 2 * n, seed=n) for n in (25, 0, 14, 70, 20, 1, 14, 31)]
    options = {"node_label": False, "method": "approximate"}
    alone = np.array([[sg.graph_distance(a, b, **options) for b in graphs] for a in graphs])
    assert_array_equal(sg.graph_distances(graphs, **options), alone)
    assert_array_equal(sg.graph_distances(graphs[:3], graphs[3:], **options), alone[:3, 3:])


@pytest.mark.parametrize("n", [30, 600])
def test_a_renamed_copy_is_at_zero(n):
    graph = nx.barabasi_albert_graph(n, 2, seed=0)
    renamed = sg.from_edges(np.random.default_rng(0).permutation(n)[np.array(graph.edges)])
    assert sg.graph_distance(graph, renamed, node_label=False, method="approximate") == 0


def test_labels_that_do_not_repeat_match_like_names():
    a = parse("0-1 1-2", node_data={"city": ["x", "y", "z"]})
    b = parse("5-6 5-7", node_data={"city": ["z", "y", "x"]})
    assert sg.graph_distance(a, b, node_label="city", metric="ugu") == 2
    assert sg.maximum_common_subgraph(a, b, node_label="city").node_data["match"].tolist() == [7, 6, 5]


@pytest.mark.parametrize("node_label", [None, False])
@pytest.mark.parametrize("scale", [1e-170, 1e170])
def test_extreme_weights(node_label, scale):
    a, b = (parse(f"0-1:{w * scale} 1-2:{scale}", node_data={"frequency": [scale] * 3}) for w in (1, 4))
    assert sg.graph_distance(a, b, node_label=node_label) == pytest.approx(3 / 8)


def test_the_time_limit_names_the_alternative(monkeypatch):
    monkeypatch.setattr(comparison, "time", SimpleNamespace(time=count(step=0.02).__next__))
    hard = [nx.gnm_random_graph(40, 200, seed=seed) for seed in range(2)]
    with pytest.raises(sg.LimitError, match=r'in 0\.05 seconds.*method="approximate"'):
        sg.graph_distances(hard, node_label=False, time_limit=0.05)


def test_batches_threads_and_processes_change_nothing(monkeypatch):
    graphs, calls = random_graphs(6), []
    searched = {"node_label": False, "method": "approximate"}
    by_name, by_search = sg.graph_distances(graphs), sg.graph_distances(graphs, **searched)
    for i, j in combinations(range(6), 2):
        assert by_search[i, j] == by_search[j, i] == sg.graph_distance(graphs[i], graphs[j], **searched)
    monkeypatch.setattr(comparison, "_BLOCK_CELLS", 12)
    monkeypatch.setattr(comparison, "_BATCH_PAIRS", 2)
    assert_array_equal(
        sg.graph_distances(graphs, workers=2, progress=lambda *call: calls.append(call)), by_name
    )
    assert calls == [(1, 3), (2, 3), (3, 3)]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert_array_equal(sg.graph_distances(graphs, executor=pool), by_name)
        assert_array_equal(sg.graph_distances(graphs, executor=pool, **searched), by_search)
        assert_array_equal(
            sg.graph_distances(graphs[:2], graphs[2:], executor=pool, **searched), by_search[:2, 2:]
        )


def test_approximate_distances_on_molecules_are_close_and_never_too_small(data):
    graphs = sg.read_tu_collection(data / "graph-collections/MUTAG")[:10]
    exact, approximate = (
        sg.graph_distances(graphs, node_label="label", method=m) for m in ("exact", "approximate")
    )
    assert (approximate >= exact).all()
    assert (approximate - exact).mean() < 0.01


def test_small_collections():
    assert sg.graph_distances([]).shape == (0, 0)
    assert sg.graph_distances([parse("0-1")], []).shape == (1, 0)
    assert sg.graph_distances([parse("0-1")], node_label=False).tolist() == [[0]]


@pytest.mark.parametrize(
    ("graphs", "options", "message"),
    [
        (parse("0-1"), {}, "list or dict of graphs"),
        (["some text"], {}, "Graph 0 .* document_graph"),
        ({"a": parse("0-1"), "b": parse("0>1")}, {}, "graph 'b' is directed and graph 'a' is not"),
        ([parse("0-1")], {"node_label": "atom"}, "'atom' is not a node attribute of graph 0"),
        ([parse("0-1")], {"node_weight": "mass"}, "'mass' is not a node attribute"),
        (
            [parse("0-1", node_data={"atom": {0: "C"}})],
            {"node_label": "atom"},
            "Node 1 of graph 0 has no 'atom'",
        ),
        ([parse("0-1", node_data={"frequency": [1, -1]})], {}, "Node 1 of graph 0"),
        ([parse("0-1")], {"metric": "cosine"}, "metric must be"),
        ([parse("0-1")], {"method": "fast"}, "method must be"),
        ([parse("0-1")] * 100_000, {}, "100,000 graphs is too large"),
        (repeat(parse("0-1")), {}, "too large"),
        ([sg.from_edges([], nodes=range(6000))], {"node_label": False}, "has 6,000"),
    ],
)
def test_bad_input_is_explained(graphs, options, message):
    with pytest.raises(sg.InputError, match=message):
        sg.graph_distances(graphs, **options)
