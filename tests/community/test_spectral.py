import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sociograph as sg
from sociograph.community.spectral import eigensolver
from tests.graphs import BAR, LINKS, SEVEN, SIX, graphs, parse

SPLITS = ["sweep", "zero", "median"]
TRIANGLES = parse("0-1 0-2 1-2 3-4 3-5 4-5")


def with_random_weights(peer, decades):
    exponents = np.random.default_rng(0).uniform(-decades, 0, peer.number_of_edges())
    return sg.from_edges(
        [(u, v, 10**exponent) for (u, v), exponent in zip(peer.edges, exponents, strict=True)]
    )


def test_worked_spectra():
    assert sg.spectral_embedding(SIX, 5).eigenvalues == pytest.approx([1, 3, 3, 4, 5])
    assert sg.spectral_embedding(SEVEN, 6).eigenvalues == pytest.approx(
        [0.3983, 2, 3, 3.3399, 4, 5.2618], abs=1e-4
    )
    assert sg.fiedler_vector(SIX).array == pytest.approx(np.array([1, 2, 1, -1, -1, -2]) / 12**0.5)


@pytest.mark.parametrize("split", SPLITS)
def test_worked_splits(split):
    halves = sg.spectral_bisection(SIX, split=split)
    assert (halves.groups(), halves.objective) == ([{1, 2, 3}, {4, 5, 6}], 0.5)
    assert sg.modularity(SIX, halves) == pytest.approx(1 / 4)
    assert sg.spectral_bisection(SEVEN, split=split).objective == pytest.approx(18 / 77)


@pytest.mark.parametrize(
    "halve",
    [
        *(lambda g, split=split: sg.spectral_bisection(g, split=split) for split in SPLITS),
        lambda g: sg.spectral_communities(g, 2),
    ],
)
def test_components_rings_and_long_paths_are_halved(halve):
    assert halve(TRIANGLES).groups() == [{0, 1, 2}, {3, 4, 5}]
    ring = halve(sg.datasets.circle(8))
    assert (ring.sizes.tolist(), ring.objective) == ([4, 4], 0.5)
    assert halve(sg.datasets.chain(2000)).labels.tolist() == [0] * 1000 + [1] * 1000
    for scale in (1e-170, 1e170):
        assert halve(BAR.adjacency * scale).groups() == [{0, 1, 2}, {3, 4, 5}]


def check_embedding(graph, count, normalized):
    embedding = sg.spectral_embedding(graph, count, normalized=normalized)
    matrix, vectors = sg.laplacian(graph, normalized=normalized).toarray(), embedding.array
    np.testing.assert_allclose(embedding.eigenvalues, np.linalg.eigvalsh(matrix)[1 : count + 1], atol=1e-11)
    np.testing.assert_allclose(matrix @ vectors, vectors * embedding.eigenvalues, atol=1e-9)
    np.testing.assert_allclose(vectors.T @ vectors, np.eye(count), atol=1e-11)


@given(graphs(directed=False, min_nodes=2), st.booleans(), st.data())
def test_small_graphs_agree_with_networkx_and_lapack(graph, normalized, data):
    theirs = (nx.normalized_laplacian_matrix if normalized else nx.laplacian_matrix)(sg.to_networkx(graph))
    np.testing.assert_allclose(
        sg.laplacian(graph, normalized=normalized).toarray(), theirs.toarray(), atol=1e-14
    )
    least = max(sg.connected_components(graph).n_clusters - 1, 1)
    check_embedding(graph, data.draw(st.integers(least, graph.n_nodes - 1)), normalized)


def test_dimensions_that_would_only_tell_components_apart_are_refused(data):
    authors = sg.read_edgelist(data / "midsize/ca-GrQc.txt.gz", directed=False)
    with pytest.raises(sg.InputError, match=r"355 components, so only 0 of the 32 .* 4,158 nodes"):
        sg.spectral_embedding(authors, 32)
    assert sg.spectral_embedding(authors.largest_component(), 4).array.std(axis=0).min() > 0.01


def test_a_giant_component_needs_half_of_the_dimensions():
    graph = sg.datasets.karate_club().with_nodes([34, 35])
    for count in (1, 2, 3):
        with pytest.raises(sg.InputError, match=r"largest_component\(\)"):
            sg.spectral_embedding(graph, count)
    check_embedding(graph, 4, False)


LARGE = {
    "ring": lambda: sg.datasets.circle(500),
    "star": lambda: sg.datasets.star(500),
    "complete": lambda: np.ones((420, 420)),
    "hypercube": lambda: nx.hypercube_graph(9),
    "ring of cliques": lambda: nx.ring_of_cliques(60, 8),
    "core with a tail": lambda: nx.lollipop_graph(60, 450),
    "tree": lambda: nx.balanced_tree(2, 8),
    "hubs": lambda: nx.barabasi_albert_graph(500, 3, seed=0),
    "uneven grid": lambda: with_random_weights(nx.grid_2d_graph(22, 22), 8),
    "uneven hubs": lambda: with_random_weights(nx.barabasi_albert_graph(500, 4, seed=0), 30),
}


@pytest.mark.parametrize("normalized", [False, True])
@pytest.mark.parametrize("kind", LARGE)
def test_the_sparse_solver_agrees_with_lapack(kind, normalized):
    check_embedding(LARGE[kind](), 5, normalized)


def test_the_fiedler_vector_of_a_long_path_is_a_cosine():
    n = 20_000
    exact = np.cos(np.pi * (np.arange(n) + 0.5) / n) * (2 / n) ** 0.5
    assert np.abs(sg.fiedler_vector(sg.datasets.chain(n)).array - exact).max() < 1e-9


def test_a_random_start_with_a_small_residual_is_not_taken_for_the_answer():
    leaves = np.arange(2, 4002)
    joined_stars = sg.from_edges(np.vstack([[0, 1], np.column_stack([leaves % 2, leaves])]))
    values, _ = eigensolver.lowest_pairs(joined_stars.adjacency, 2, True, tolerance=0.2)
    assert values.tolist() == pytest.approx([0, 1], abs=0.01)


def test_a_solver_that_stops_short_says_so(monkeypatch):
    monkeypatch.setattr(eigensolver, "MAX_ITERATIONS", 2)
    with pytest.raises(sg.ConvergenceError, match="residual"):
        sg.fiedler_vector(sg.datasets.chain(5000))


def with_equal_arms(n_arms):
    """A small world with equal cliques that hang from one node, so that a low eigenvalue repeats."""
    graph = nx.barabasi_albert_graph(600, 4, seed=0)
    for arm in range(n_arms):
        nx.add_path(graph, [0, 600 + 5 * arm])
        graph.add_edges_from(nx.complete_graph(range(600 + 5 * arm, 605 + 5 * arm)).edges)
    return graph


@pytest.mark.parametrize("normalized", [False, True])
@pytest.mark.parametrize("n_arms", [0, 3, 9])
def test_lanczos_alone_finds_every_copy_of_an_eigenvalue(n_arms, normalized, monkeypatch):
    monkeypatch.setattr(eigensolver, "MAX_ITERATIONS", 1)  # which only checks the vectors
    check_embedding(with_equal_arms(n_arms), 12, normalized)


@pytest.mark.parametrize("n_arms", [0, 9])
def test_rough_eigenvectors_meet_their_tolerance(n_arms, monkeypatch):
    monkeypatch.setattr(eigensolver, "MAX_ITERATIONS", 1)
    graph = sg.from_networkx(with_equal_arms(n_arms))
    matrix = sg.laplacian(graph, normalized=True).toarray()
    values, vectors = eigensolver.lowest_pairs(graph.adjacency, 12, True, 1e-4)
    np.testing.assert_allclose(values, np.linalg.eigvalsh(matrix)[1:13], rtol=1e-5)
    assert (np.linalg.norm(matrix @ vectors - vectors * values, axis=0) <= 1e-4 * values).all()


@given(graphs(directed=False, min_nodes=2))
def test_the_sweep_is_no_worse_than_any_split_along_the_vector(graph):
    vector = sg.fiedler_vector(graph).array.round(7)
    best = sg.spectral_bisection(graph)
    assert best.n_clusters == 2
    assert (
        best.objective <= min(sg.normalized_cut(graph, vector > low) for low in np.unique(vector)[:-1]) + 1e-9
    )
    assert sg.spectral_bisection(graph, split="median").sizes[1] == graph.n_nodes // 2


@pytest.mark.parametrize("side", [10, 30])
def test_a_square_grid_is_cut_straight(side):
    grid = sg.datasets.lattice(side, side)
    assert sg.cut_size(grid, sg.spectral_bisection(grid)) == side


@pytest.mark.parametrize("decades", [20, 200])
def test_a_graph_that_is_disconnected_but_for_rounding(decades):
    graph = with_random_weights(nx.grid_2d_graph(40, 40), decades)
    assert sg.spectral_bisection(graph).objective < 1e-9
    assert sg.spectral_communities(graph, 3).objective < 1e-5


def test_very_weak_ties():
    bridge = parse("0-1 0-2 1-2 3-4 3-5 4-5 2-3:1e-170")
    assert sg.spectral_bisection(bridge).groups() == [{0, 1, 2}, {3, 4, 5}]
    outliers = parse("0-1 0-2 1-2 3-4 3-5 4-5 2-3 0-6:1e-60 5-7:1e-60")
    assert sg.spectral_communities(outliers, 2).groups() == [{0, 1, 2, 6}, {3, 4, 5, 7}]


@given(graphs(directed=False, min_nodes=1), st.data())
def test_there_are_as_many_communities_as_asked(graph, data):
    n_clusters = data.draw(st.integers(1, graph.n_nodes))
    found, n_components = (
        sg.spectral_communities(graph, n_clusters),
        sg.connected_components(graph).n_clusters,
    )
    assert found.n_clusters == n_clusters
    assert (found.objective == 0) == (n_clusters <= n_components)
    assert sg.spectral_communities(graph).n_clusters >= n_components


@pytest.mark.parametrize("n_groups", [1, 2, 5, 24])
def test_the_eigengap_finds_the_number_of_planted_groups(n_groups):
    graph = sg.datasets.planted_partition(n_groups, 40, 0.4, 0.1 / n_groups)
    assert sg.adjusted_rand(sg.spectral_communities(graph), graph.node_data["group"]) == 1


def test_football_conferences(data):
    graph = sg.read_graph(data / "classic/football.gml")
    assert sg.normalized_mutual_info(sg.spectral_communities(graph, 12), graph.node_data["value"]) >= 0.92


@pytest.mark.parametrize("n", [0, 1, 3])
def test_graphs_without_edges(n):
    graph = sg.from_edges([], nodes=range(n))
    assert sg.laplacian(graph, normalized=True).toarray().tolist() == np.zeros((n, n)).tolist()
    assert np.linalg.norm(sg.fiedler_vector(graph).array) == pytest.approx(float(n > 1))
    assert sg.spectral_communities(graph).n_clusters == n
    assert {sg.spectral_bisection(graph, split=split).n_clusters for split in SPLITS} == {min(n, 2)}


def test_an_embedding_is_a_mapping_and_an_array():
    embedding = pickle.loads(pickle.dumps(sg.spectral_embedding(sg.from_edges([("<a>", "b"), ("b", "c")]))))
    assert embedding["b"] == pytest.approx((0, -2 / 6**0.5))
    assert dict(embedding.items())["c"] == embedding["c"] == tuple(embedding.to_pandas().loc["c"])
    assert not embedding.array.flags.writeable and "<a>" not in embedding._repr_html_()
    assert sg.kmeans(sg.spectral_embedding(SEVEN, 1), 2).groups() == [set("DEFG"), set("ABC")]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sg.laplacian(LINKS), "to_undirected"),
        (lambda: sg.spectral_bisection(BAR, split="mean"), "split"),
        (lambda: sg.spectral_communities(BAR, 7), "only 6 nodes"),
        (lambda: sg.spectral_embedding(BAR, 6), "less than the number of nodes"),
        (lambda: sg.spectral_embedding(sg.datasets.chain(5000), 600), "limit is 500"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(sg.InputError, match=message):
        call()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scales", [(8e307, 8e307), (1e-320, 1e-320), (8e307, 1e-320)])
def test_each_component_may_have_its_own_scale_of_weights(scales):
    def paths(units):
        rows = [(0, 1, 2), (1, 2, 2), (2, 3, 2), (3, 4, 0.125), (4, 5, 2)]
        return sg.from_edges(
            [(a + 6 * i, b + 6 * i, w * unit) for i, unit in enumerate(units) for a, b, w in rows]
        )

    plain, scaled = paths((1.0, 1.0)), paths(scales)
    expected = sg.laplacian(plain, normalized=True).toarray()
    assert np.allclose(sg.laplacian(scaled, normalized=True).toarray(), expected, atol=1e-3)
    assert sg.spectral_communities(scaled, 4).groups() == sg.spectral_communities(plain, 4).groups()
    assert np.isfinite(sg.spectral_embedding(scaled, 11).array).all()
    assert sg.laplacian(scaled)[0, 1] == -2 * scales[0]


def test_products_in_bands_give_the_same_eigenvalues(monkeypatch):
    monkeypatch.setattr("sociograph.community.spectral.bands._WORK_A_CALL", 2000)
    expected = 2 - 2 * np.cos(np.pi * np.arange(1, 4) / 600)
    assert np.allclose(sg.spectral_embedding(sg.datasets.chain(600), 3).eigenvalues, expected, atol=0)


def test_components_of_one_shape_are_divided_alike_and_by_their_own_weights():
    lengths = [(1, 0.1, 1, 1, 1), (1, 1, 1, 0.1, 1)] * 20
    edges = [
        ((part, i), (part, i + 1), weight) for part, row in enumerate(lengths) for i, weight in enumerate(row)
    ]
    graph = sg.from_edges(edges, weight=2)
    found = sg.spectral_communities(graph, max_clusters=2)
    cut = [edge for edge in edges if found[edge[0]] != found[edge[1]]]
    assert cut == [edge for edge in edges if edge[2] < 1] and found.n_clusters == 80
