from concurrent.futures import ThreadPoolExecutor

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import sociograph as sg
from sociograph.kernels.paths.biconnected import split_blocks
from sociograph.kernels.paths.brandes.credits import betweenness_credits, searched_credits
from sociograph.kernels.paths.brandes.hanging_trees import without_trees
from sociograph.kernels.paths.extent.folding import fold_trees
from tests.centrality.shapes import SHAPES, assert_agrees, shaped, with_lengths
from tests.graphs import SEVEN, graphs, parse
from tests.reference import paths


def raw(graph, **options):
    return sg.betweenness_centrality(graph, normalized=False, **options).array


def by_igraph(graph):
    """The normalized scores of nodes and of edges, for graphs on which NetworkX would take seconds."""
    peer, n = ig.Graph.from_networkx(with_lengths(graph)), graph.n_nodes
    names, lengths = peer.vs["_nx_name"], "length" if graph.weighted else None
    n_pairs = n * (n - 1) / (1 if graph.directed else 2)
    of_nodes = np.divide(peer.betweenness(weights=lengths), n_pairs * (n - 2) / n)
    of_edges = np.divide(peer.edge_betweenness(weights=lengths), n_pairs)
    edges = [(names[u], names[v]) for u, v in peer.get_edgelist()]
    return dict(zip(names, of_nodes, strict=True)), dict(zip(edges, of_edges, strict=True))


def assert_agrees_with_igraph(graph):
    of_nodes, of_edges = by_igraph(graph)
    assert_agrees(sg.betweenness_centrality(graph), of_nodes, 1e-11)
    assert_agrees(sg.edge_betweenness_centrality(graph), of_edges, 1e-11)


def test_star_circle_and_chain():
    assert_allclose(sg.betweenness_centrality(sg.datasets.star(7)).array, [1, 0, 0, 0, 0, 0, 0])
    assert_allclose(sg.betweenness_centrality(sg.datasets.circle(7)).array, 1 / 5)
    assert_allclose(sg.betweenness_centrality(sg.datasets.chain(7)).array[:4], [0, 1 / 3, 8 / 15, 3 / 5])


def test_seven_nodes():
    assert_allclose(raw(SEVEN), [0, 8, 0, 9.5, 0, 0.5, 0])
    expected = {"DB": 12, "AB": 5, "BC": 5, "DE": 4.5, "DG": 4.5, "DF": 4, "EF": 1.5, "FG": 1.5, "AC": 1}
    scores = sg.edge_betweenness_centrality(SEVEN, normalized=False)
    assert_agrees(scores, {tuple(edge): value for edge, value in expected.items()})


@pytest.mark.parametrize(
    ("text", "middle"),
    [
        ("0-1:0.1 1-2:0.2 0-2:0.3", 0.5),
        ("0-1:1e-12 1-2:1e-12 0-2:3e-12", 1),
        ("0-1:1e11 1-2:1e11 0-2:200000000001", 1),
        ("0-1:1e15 1-2:1e15 0-2:2000000000000001", 1),
        ("0-1:1e307 1-2:1e307 0-2:3e307", 1),
    ],
)
def test_ties_survive_rounding_and_none_are_invented(text, middle):
    assert_allclose(raw(parse(text, lengths=True)), [0, middle, 0])


def test_a_strong_tie_is_short():
    graph = parse("0-1:10 1-2:10 0-2:1")
    assert raw(graph).tolist() == [0, 1, 0]
    assert raw(graph, weighted=False).tolist() == [0, 0, 0]


@given(graphs(weighted=False, loops=False, min_nodes=3, max_nodes=7), st.randoms(use_true_random=False))
def test_short_edges_still_count_behind_enormous_ones(graph, random):
    lengths = {(u, v): random.choice([1.0, 2.0, 3.0, 2.0**70, 2.0**-70]) for u, v, _ in graph.edges()}
    rows = [(*edge, length) for edge, length in lengths.items()]
    graph = sg.from_edges(rows, length=2, directed=graph.directed, nodes=graph.nodes)
    assert_allclose(raw(graph), paths.betweenness(graph.n_nodes, lengths, graph.directed), atol=1e-9)


def test_grid_scores_sum_to_the_inner_nodes_of_all_paths():
    assert raw(sg.datasets.lattice(20, 20)).sum() == pytest.approx(984_200)


def test_path_counts_past_the_range_of_floats():
    k = 1030
    rows = [(3 * j + a, 3 * j + b) for j in range(k) for a, b in [(0, 1), (0, 2), (1, 3), (2, 3)]]
    joints = np.arange(k + 1)
    assert_allclose(raw(sg.from_edges(rows, directed=True))[::3], 9 * joints * (k - joints), rtol=1e-9)


def test_wide_layers_overflow_the_level_kernel_too():
    width, depth = 16, 270
    layer, a, b = np.meshgrid(np.arange(depth - 1), np.arange(width), np.arange(width))
    rows = np.column_stack([(layer * width + a).ravel(), ((layer + 1) * width + b).ravel()])
    scores = raw(sg.from_edges(rows, directed=True), n_samples=200).reshape(depth, width)
    assert np.isfinite(scores).all()
    assert_allclose(scores, scores[:, :1].repeat(width, axis=1), rtol=1e-9)
    assert scores[depth // 2, 0] == pytest.approx(width * (depth // 2) ** 2, rel=0.25)


@given(graphs(), st.booleans())
def test_agrees_with_networkx(graph, normalized):
    G, options = with_lengths(graph), {"normalized": normalized}
    assert_agrees(
        sg.betweenness_centrality(graph, **options), nx.betweenness_centrality(G, weight="length", **options)
    )
    assert_agrees(
        sg.edge_betweenness_centrality(graph, **options),
        nx.edge_betweenness_centrality(G, weight="length", **options),
    )


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_kernel_agrees_with_igraph(shape, directed, weighted):
    assert_agrees_with_igraph(shaped(shape, directed, weighted))


@pytest.mark.parametrize("weighted", [False, True])
def test_folded_leaves_change_nothing(weighted):
    generator = np.random.default_rng(0)
    leaves = np.column_stack([np.arange(150, 300), generator.integers(150, size=150)])
    rows = np.vstack([generator.integers(140, size=(350, 2)), leaves[:100], leaves[50:, ::-1]])
    graph = sg.from_edges(
        np.column_stack([rows, generator.random(550) + 0.1]), directed=True, weight=weighted and 2
    )
    assert_agrees_with_igraph(graph)


@given(graphs(directed=True, loops=False, min_nodes=1))
def test_what_folded_trees_settle_and_what_is_left_add_up(graph):
    folded = without_trees(fold_trees(graph.lengths(), True, least_share=0), 1)
    for on_edges, settled, places in (
        (False, folded.node_credits, folded.original),
        (True, folded.entry_credits, folded.entries),
    ):
        options = {"workers": 1, "executor": None, "progress": False}
        left = searched_credits(folded.lengths, True, on_edges, folded.shares, folded.weights, **options)
        expected = betweenness_credits(graph.lengths(), True, on_edges)  # too small to be folded
        assert_allclose(settled + np.bincount(places, left, len(settled)), expected, atol=1e-9)


def test_a_real_graph_agrees_with_igraph(data):
    assert_agrees_with_igraph(sg.read_edgelist(data / "classic/email-Eu-core.txt.gz", directed=True))


@pytest.mark.parametrize("name", ["formats/foodweb-baydry.konect", "formats/got-edges.csv"])
def test_real_graphs_agree_with_networkx(data, name):
    graph = sg.read_edgelist(data / name, directed="got" not in name)
    G = with_lengths(graph)
    if "got" in name:  # whole strengths: make NetworkX's sums exact, so that it sees the same ties
        nx.set_edge_attributes(G, {(u, v): paths.Fraction(1, int(w)) for u, v, w in graph.edges()}, "length")
    expected = nx.betweenness_centrality(G, weight="length" if graph.weighted else None)
    assert_agrees(sg.betweenness_centrality(graph), expected)


@given(graphs(directed=False, loops=False, min_nodes=1, max_nodes=25))
def test_blocks_are_the_biconnected_components(graph):
    blocks = split_blocks(graph.lengths())
    found = [blocks.original[list(piece)] for piece in nx.connected_components(nx.Graph(blocks.lengths))]
    expected = [block for block in nx.biconnected_components(sg.to_networkx(graph)) if len(block) > 2]
    assert sorted(map(sorted, found)) == sorted(map(sorted, expected))


@given(graphs(weighted=True), st.sampled_from([1e-170, 0.1, 3.0, 1e170]), st.randoms(use_true_random=False))
def test_names_and_the_scale_of_weights_change_nothing(graph, scale, random):
    order = random.sample(list(graph.nodes), graph.n_nodes)
    rows = [(u, v, w * scale) for u, v, w in graph.edges()]
    other = sg.from_edges(rows, directed=graph.directed, nodes=order)
    assert_agrees(sg.betweenness_centrality(other), dict(sg.betweenness_centrality(graph)))


def test_sampling_is_unbiased():
    chain = sg.datasets.chain(3)
    estimates = [raw(chain, n_samples=1, rng=seed)[1] for seed in range(300)]
    assert set(estimates) == {0, 1.5}
    assert np.mean(estimates) == pytest.approx(1, abs=0.12)
    assert raw(chain, n_samples=3).tolist() == [0, 1, 0]


@pytest.mark.parametrize("function", [sg.betweenness_centrality, sg.edge_betweenness_centrality])
@pytest.mark.parametrize("directed", [False, True])
def test_the_mean_of_samples_tends_to_the_exact_scores(function, directed):
    graph = shaped("pieces", directed, directed)
    exact = function(graph).array
    mean = np.mean([function(graph, n_samples=20, rng=seed).array for seed in range(30)], axis=0)
    assert np.abs(mean - exact).sum() < 0.08 * exact.sum()
    assert mean.sum() == pytest.approx(exact.sum(), rel=0.02)


def test_workers_change_no_digit():
    graph = sg.datasets.planted_partition(6, 200, 0.03, 0.001)
    alone = raw(graph, workers=1)
    assert_array_equal(raw(graph, workers=3), alone)
    with ThreadPoolExecutor(2) as executor:
        assert_array_equal(raw(graph, executor=executor), alone)


@pytest.mark.parametrize("n_samples", [0, -1, 0.5, True])
def test_a_bad_sample_size_is_refused(n_samples):
    with pytest.raises(sg.InputError, match="n_samples"):
        raw(SEVEN, n_samples=n_samples)


@pytest.mark.parametrize("function", [sg.betweenness_centrality, sg.edge_betweenness_centrality])
@pytest.mark.parametrize("weighted", [False, True])
def test_a_sample_that_holds_only_sinks(function, weighted):
    graph = sg.from_edges([(0, leaf, leaf) for leaf in range(1, 400)], directed=True)
    assert not function(graph, n_samples=2, weighted=weighted).array.any()
