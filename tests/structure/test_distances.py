import json
import math
import pickle
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import block_diag, csgraph

import sociograph as sg
from sociograph.kernels.paths import distance_sums
from sociograph.kernels.paths.extent import bounding, folding
from tests.graphs import graphs, parse

DIRECTIONS = st.sampled_from(["out", "in", "both"])


def assert_matches_all_pairs(graph, direction="out", weighted=True):
    options = {"direction": direction, "weighted": weighted}
    table = csgraph.dijkstra(graph.lengths(**options))
    joined = np.isfinite(table) & (table > 0)
    farthest = table.max(axis=1, where=joined, initial=0)
    np.testing.assert_allclose(sg.eccentricity(graph, **options).array, farthest, rtol=1e-12)
    assert sg.diameter(graph, **options) == pytest.approx(farthest.max(), rel=1e-12)
    mean = table[joined].mean() if joined.any() else math.nan
    assert sg.mean_distance(graph, **options) == pytest.approx(mean, rel=1e-12, nan_ok=True)


def with_trees(seed, n, n_more, directed, lengths):
    """A random forest with some more edges. With direction, each edge goes one way or both."""
    rng = np.random.default_rng(seed)
    child = np.flatnonzero(rng.random(n) < 0.97)
    parent = np.maximum(child - rng.geometric(rng.choice([0.02, 0.3, 0.9]), len(child)), 0)
    pairs = np.vstack([np.column_stack([child, parent]), rng.integers(n // 2 + 1, size=(n_more, 2))])
    if directed:
        pairs = np.vstack([pairs, pairs[:, ::-1]])
        pairs = pairs[rng.random(len(pairs)) < rng.choice([0.5, 0.8, 0.95])]
    source, target = rng.permutation(n)[pairs.T]
    table, options = {"source": source, "target": target}, {"directed": directed, "nodes": range(n)}
    if not lengths:
        return sg.from_edges(table, **options)
    values = rng.random(len(pairs)) + 0.01 if lengths == "any" else rng.choice([1.0] * 9 + [2.5], len(pairs))
    return sg.from_edges(table | {"km": values}, length="km", **options)


def test_only_connected_pairs_count():
    apart = parse("0-1 1-2 3-4")
    assert (sg.diameter(apart), sg.mean_distance(apart)) == (2, 5 / 4)
    assert sg.eccentricity(apart.with_nodes([5])).array.tolist() == [2, 1, 2, 1, 1, 0]


def test_the_diameter_may_lie_in_a_smaller_component():
    assert sg.diameter(parse("0-1 0-2 0-3 1-2 1-3 2-3 4-5 5-6")) == 2


def test_strong_ties_are_short_and_declared_lengths_are_kept():
    text = "0-1:10 1-2:10 0-2:1"
    assert sg.diameter(parse(text)) == pytest.approx(1 / 5)
    assert sg.diameter(parse(text, lengths=True)) == 10
    assert sg.diameter(parse(text), weighted=False) == 1
    assert sg.shortest_path(parse(text), 0, 2).nodes == [0, 1, 2]
    assert sg.shortest_path(parse(text), 0, 2, weighted=False).nodes == [0, 2]


@given(graphs(min_nodes=1), DIRECTIONS, st.booleans())
def test_small_graphs_match_all_pairs(graph, direction, weighted):
    assert_matches_all_pairs(graph, direction, weighted)


@settings(max_examples=120)
@given(
    st.integers(0, 10**6),
    st.sampled_from([3, 8, 30, 200]),
    st.sampled_from([0, 0.05, 0.3, 2]),
    st.booleans(),
    st.sampled_from([None, "any", "mostly one"]),
    st.booleans(),
)
def test_folding_and_bounds_match_all_pairs(seed, n, more, directed, lengths, fold):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bounding, "_LEAST_NODES", 3)
        patch.setattr(bounding, "_FIRST_BATCH", 1)
        patch.setattr(bounding, "_CENTERS", 1 + seed % 3)
        patch.setattr(folding, "_LEAST_SHARE", 0 if fold else 1)
        assert_matches_all_pairs(with_trees(seed, n, math.ceil(more * n), directed, lengths))


@pytest.mark.parametrize("lengths", [None, "any", "mostly one"])
@pytest.mark.parametrize("directed", [False, True])
def test_many_components_are_searched_side_by_side(directed, lengths):
    pieces = [with_trees(seed, 10 + seed, 4, directed, lengths).lengths() for seed in range(25)]
    whole = block_diag(pieces, format="csr")
    whole.data = 1 / whole.data
    assert_matches_all_pairs(sg.from_adjacency(whole, directed=directed))


@pytest.mark.parametrize("name", ["polblogs.gml.gz", "netscience.gml.gz", "celegansneural.gml"])
def test_real_graphs_match_all_pairs(data, name):
    assert_matches_all_pairs(sg.read_graph(data / "classic" / name))


@given(graphs(min_nodes=1), DIRECTIONS, st.data())
def test_paths_and_distances_match_networkx(graph, direction, data):
    sources = data.draw(st.lists(st.sampled_from(list(graph)), min_size=1, max_size=3))
    peer = nx.from_scipy_sparse_array(graph.lengths(direction), create_using=nx.DiGraph)
    expected = dict.fromkeys(graph, math.inf) | nx.multi_source_dijkstra_path_length(peer, sources)
    assert dict(sg.distances(graph, sources, direction=direction)) == pytest.approx(expected)
    for target, length in nx.single_source_dijkstra_path_length(peer, sources[0]).items():
        path = sg.shortest_path(graph, sources[0], target, direction=direction)
        assert (path.nodes[0], path.nodes[-1]) == (sources[0], target)
        assert path.length == pytest.approx(length) == nx.path_weight(peer, path.nodes, "weight")
        assert [step[:2] for step in path.steps] == list(pairwise(path.nodes))


@pytest.mark.parametrize("scale", [1e-300, 0.1, 1e300])
def test_distances_scale_with_the_weights(scale):
    for graph in (sg.datasets.les_miserables(), sg.datasets.karate_club()):
        scaled = sg.from_adjacency(graph.adjacency * scale)
        for measure in (sg.diameter, sg.mean_distance):
            assert measure(scaled) * scale == pytest.approx(measure(graph))


def test_a_distance_past_the_range_of_floats_is_not_taken_for_no_path():
    with pytest.raises(sg.InputError, match="too long"):
        sg.distances(parse("0-1:1e308 1-2:1.5e308", lengths=True), 0)


def test_a_path_tells_each_edge_as_records_and_as_text():
    facts = [("Ann", "Acme", "works_at"), ("<b>", "Acme", "founded")]
    path = sg.shortest_path(sg.from_edges(facts, edge_type=2, directed=True), "Ann", "<b>", direction="both")
    assert path.steps == (("Ann", "Acme", "works_at", "out"), ("Acme", "<b>", "founded", "in"))
    assert path.edge_types == path.to_pandas()["edge_type"].tolist() == ["works_at", "founded"]
    assert str(path) == "Ann -works_at-> Acme <-founded- <b>"
    assert "&lt;b&gt;" in path._repr_html_()
    assert json.loads(json.dumps(path.to_dict()))["steps"][1]["direction"] == "in"
    assert pickle.loads(pickle.dumps(path)) == path


def test_an_unknown_node_and_no_path_are_explained():
    graph = sg.from_edges([("Ann", "Bo"), ("Cy", "Di")], directed=True)
    with pytest.raises(sg.UnknownNodeError, match="Ann"):
        sg.shortest_path(graph, "Bo", "Anne")
    with pytest.raises(sg.UnknownNodeError, match="Ann"):
        sg.distances(graph, "Anne")
    with pytest.raises(sg.InputError, match=r"no path from 'Ann' to 'Di'.*different components"):
        sg.shortest_path(graph, "Ann", "Di")
    with pytest.raises(sg.InputError, match="direction='both'"):
        sg.shortest_path(graph, "Bo", "Ann")
    assert sg.shortest_path(graph, "Bo", "Ann", direction="both").length == 1


@pytest.mark.parametrize("directed", [False, True])
def test_a_sample_weighs_components_by_their_pairs(directed):
    ring = [(i, (i + 1) % 200) for i in range(200)]
    graph = sg.from_edges(ring + [(i, i + 1) for i in range(200, 20_000, 2)], directed=directed)
    assert sg.mean_distance(graph, n_samples=3) == pytest.approx(sg.mean_distance(graph))


def test_a_sample_is_close_and_repeatable():
    graph = sg.datasets.lattice(30, 30)
    first, again, other = (sg.mean_distance(graph, n_samples=100, rng=rng) for rng in (0, 0, 1))
    assert first == again != other
    assert [first, other] == pytest.approx([20, 20], rel=0.05)
    with pytest.raises(sg.InputError, match="n_samples"):
        sg.mean_distance(graph, n_samples=0)


@pytest.fixture
def searches(monkeypatch):
    """The number of sources of each search, a batch or a pivot."""
    counts, plan, single = [], distance_sums._plan, bounding.distances_from
    monkeypatch.setattr(
        distance_sums, "_plan", lambda part, *rest: counts.append(part.sources.size) or plan(part, *rest)
    )
    monkeypatch.setattr(bounding, "distances_from", lambda *given: counts.append(1) or single(*given))
    return counts


@pytest.mark.parametrize("directed", [False, True])
def test_stars_and_chains_need_no_search(searches, directed):
    n = 50_000
    others = np.arange(1, n)
    chain, star = (
        sg.from_edges(np.column_stack([first, others]), directed=directed)
        for first in (others - 1, 0 * others)
    )
    assert (sg.diameter(chain), sg.mean_distance(chain)) == (n - 1, pytest.approx((n + 1) / 3))
    assert sg.eccentricity(chain)[n - 2] == (1 if directed else n - 2)
    assert sg.diameter(star) == sg.eccentricity(star).array.max() == (1 if directed else 2)
    assert sg.mean_distance(star) == pytest.approx(1 if directed else 2 - 2 / n)
    assert len(repr(sg.shortest_path(chain, 0, n - 1))) < 200
    assert searches == []
    assert sg.diameter(chain.with_edges([(n - 1, n - 3)])) == (n - 1 if directed else n - 2)
    assert sum(searches) <= 3


def test_bounds_spare_most_searches(searches, data):
    assert sg.diameter(sg.datasets.lattice(60, 60)) == 118
    assert sg.diameter(sg.read_graph(data / "midsize" / "lastfm_asia_edges.csv.gz")) == 15
    assert sum(searches) < 200
