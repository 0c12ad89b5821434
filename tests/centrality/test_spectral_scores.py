"""Eigenvector centrality, PageRank, Katz, Bonacich and HITS."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import sociograph as sg
from tests.centrality.shapes import SHAPES, assert_agrees, shaped
from tests.graphs import LINKS, SEVEN, graphs, parse


def dense_eigenvector(graph):
    values, vectors = np.linalg.eig(graph.adjacency.toarray().T)
    order = values.real.argsort()[::-1]
    return (
        np.abs(vectors[:, order[0]]),
        values[order[0]].real,
        np.abs(values[order[1:]] - values[order[0]]).min(),
    )


@pytest.mark.parametrize("weight", [1, 1e-7, 1000, 1e-170, 1e170])
def test_eigenvector_of_a_star_at_any_scale(weight):
    scores = sg.eigenvector_centrality(sg.from_edges([(0, leaf, weight) for leaf in (1, 2, 3)]))
    assert_allclose(scores.array, np.sqrt([1 / 2, 1 / 6, 1 / 6, 1 / 6]))


@pytest.mark.parametrize("n", [2, 40, 3000])
def test_eigenvector_of_a_path(n):
    expected = np.sqrt(2 / (n + 1)) * np.sin(np.arange(1, n + 1) * np.pi / (n + 1))
    assert_allclose(sg.eigenvector_centrality(sg.datasets.chain(n)).array, expected, atol=1e-9)


@pytest.mark.parametrize("side", [100, 150, 170])
def test_eigenvector_of_a_lattice_stops_where_rounding_does(side, monkeypatch):
    monkeypatch.setattr("sociograph.kernels.linalg.perron._MAX_LANCZOS_STEPS", 4 * side)
    stage = np.sqrt(2 / (side + 1)) * np.sin(np.arange(1, side + 1) * np.pi / (side + 1))
    scores = sg.eigenvector_centrality(sg.datasets.lattice(side, side))
    assert_allclose(scores.array, np.outer(stage, stage).ravel(), atol=1e-10)


def test_eigenvector_on_several_components():
    graph = parse("0-1 1-2 0-2 3-4")
    assert sg.eigenvector_centrality(graph).array[3:].tolist() == [0, 0]
    assert_allclose(sg.eigenvector_centrality(graph, per_component=True).array ** -2, [3, 3, 3, 2, 2])
    assert_allclose(sg.eigenvector_centrality(parse("0-1 1-2 0-2 3-4 4-5 3-5")).array, 6**-0.5)


def test_each_component_gets_its_own_eigenvector():
    graph = shaped("pieces", False, True)
    scores = sg.eigenvector_centrality(graph, per_component=True)
    for piece in nx.connected_components(sg.to_networkx(graph)):
        assert_agrees(
            {node: scores[node] for node in piece},
            dict(sg.eigenvector_centrality(graph.subgraph(piece))),
            1e-8,
        )


def test_an_acyclic_graph_has_no_eigenvector():
    with pytest.raises(sg.InputError, match=r"acyclic.*Katz.*PageRank"):
        sg.eigenvector_centrality(parse("0>1 1>2"))


def test_a_cycle_that_feeds_its_equal_scores_nothing():
    scores = sg.eigenvector_centrality(parse("0>1 1>0 1>2 2>3 3>4 4>3 4>5"))
    assert_allclose(scores.array**2, [0, 0, 0, 1 / 3, 1 / 3, 1 / 3], atol=1e-12)


@pytest.mark.parametrize("n", [7, 400])
def test_eigenvector_of_a_weighted_directed_cycle(n):
    weights = np.random.default_rng(0).uniform(0.8, 1.25, n)
    graph = sg.from_edges([(i, (i + 1) % n, w) for i, w in enumerate(weights)], directed=True)
    expected = np.roll(np.cumprod(weights / np.exp(np.log(weights).mean())), 1)
    assert_allclose(sg.eigenvector_centrality(graph).array, expected / np.linalg.norm(expected), atol=1e-9)


@given(graphs(min_nodes=2))
def test_eigenvector_agrees_with_a_dense_solver(graph):
    expected, value, gap = dense_eigenvector(graph)
    assume(value > 0.1 and gap > 0.05)
    assert_allclose(sg.eigenvector_centrality(graph).array, expected, atol=1e-8)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_solvers_on_every_shape(shape, directed):
    graph = shaped(shape, directed, True)
    expected, value, _ = dense_eigenvector(graph)
    assert_allclose(sg.eigenvector_centrality(graph).array, expected, atol=1e-8)
    G = sg.to_networkx(graph)
    assert_agrees(sg.pagerank(graph), nx.pagerank(G, tol=1e-15, max_iter=1000))
    assert_agrees(sg.katz_centrality(graph), nx.katz_centrality_numpy(G, 0.5 / value, weight="weight"))
    assert_agrees(
        sg.katz_centrality(graph, alpha=0.99 / value),
        nx.katz_centrality_numpy(G, 0.99 / value, weight="weight"),
    )


@pytest.mark.parametrize("name", ["polblogs.gml.gz", "celegansneural.gml", "football.gml", "lesmis.gml"])
def test_real_graphs_agree_with_networkx(data, name):
    graph = sg.read_graph(data / "classic" / name)
    G, exact = sg.to_networkx(graph), {"tol": 1e-15, "max_iter": 5000}
    assert_agrees(sg.pagerank(graph), nx.pagerank(G, **exact))
    assert_agrees(
        sg.eigenvector_centrality(graph), nx.eigenvector_centrality(G, weight="weight", **exact), 1e-8
    )
    assert_agrees(sg.degree_centrality(graph), nx.degree_centrality(G))
    for ours, theirs in zip(sg.hits(graph), nx.hits(G, tol=1e-12, max_iter=5000), strict=True):
        assert_agrees(ours, theirs)


def test_worked_values_on_six_pages():
    assert_allclose(sg.pagerank(LINKS).array, [0.0533, 0.1679, 0.0684, 0.3106, 0.1999, 0.1999], atol=5e-5)
    assert_allclose(sg.rank_prestige(LINKS).array, [0, 0.3630, 0, 0.6370, 0.4809, 0.4809], atol=5e-5)


def test_pagerank_does_not_lose_accuracy_among_many_nodes():
    chain = parse("0>1 1>2")
    assert_allclose(sg.pagerank(chain).array * 2169, [400, 740, 1029])
    assert_allclose(sg.pagerank(chain, personalization={0: 1}).array * 1029, [400, 340, 289])
    many = sg.pagerank(parse("0>1 1>2", nodes=range(3000)))
    assert_allclose(many.array[:3] * 3000, [0.99919, 1.84851, 2.57042], atol=5e-6)


def test_pagerank_on_a_periodic_graph():
    assert_allclose(sg.pagerank(parse("0>1 1>0 2>0"), damping=0.9).array, [28 / 57, 271 / 570, 1 / 30])


@pytest.mark.parametrize("damping", [0, 0.85, 0.999])
def test_pagerank_on_a_long_directed_chain(damping):
    n = 3000
    expected = 1 - damping ** np.arange(1, n + 1)
    scores = sg.pagerank(sg.from_edges([(i, i + 1) for i in range(n - 1)], directed=True), damping=damping)
    assert np.abs(scores.array - expected / expected.sum()).sum() < 1e-9


@given(
    graphs(min_nodes=1), st.sampled_from([0.1, 0.85, 0.95]), st.sampled_from([1, 1e-170, 1e170]), st.data()
)
def test_pagerank_agrees_with_networkx(graph, damping, scale, data):
    restart = data.draw(
        st.none() | st.dictionaries(st.sampled_from(list(graph.nodes)), st.integers(1, 5), min_size=1)
    )
    expected = nx.pagerank(sg.to_networkx(graph), damping, restart, tol=1e-14, max_iter=2000)
    assert_agrees(sg.pagerank(graph.adjacency * scale, damping=damping, personalization=restart), expected)


def test_each_form_of_personalization():
    expected = sg.pagerank(SEVEN, personalization={"B": 2}).array
    for form in ["B", ["B"], {"B"}, np.array([0, 1.0, 0, 0, 0, 0, 0])]:
        assert_array_equal(sg.pagerank(SEVEN, personalization=form).array, expected)


def test_bad_personalization_is_named():
    graph = parse("0>1 1>2")
    with pytest.raises(KeyError, match="'2'"):
        sg.pagerank(graph, personalization={0: 1, "2": 5})
    for bad in [{0: -1}, {0: np.nan}, {0: "1"}, {0: 0}, [], np.ones(2), [1, 0, 0]]:
        with pytest.raises(sg.InputError, match="personalization"):
            sg.pagerank(graph, personalization=bad)


def test_threads_change_no_digit():
    graph = sg.datasets.planted_partition(100, 200, 0.1, 0.0002)
    for function in (sg.pagerank, sg.eigenvector_centrality):
        assert_array_equal(function(graph, workers=1).array, function(graph, workers=3).array)


def test_a_divergent_discount_gets_its_bound():
    complete = nx.complete_graph(12)
    with pytest.raises(sg.InputError, match=r"1/11 = 0\.0909"):
        sg.katz_centrality(complete, alpha=0.1)
    with pytest.raises(sg.InputError, match="1/11"):
        sg.bonacich_power(complete, beta=-1 / 11)


def test_any_discount_works_without_cycles():
    scores = sg.katz_centrality(parse("0>1 1>2"), alpha=10).array
    assert_allclose(scores / scores[0], [1, 11, 111])


def test_defaults_converge_on_a_dense_acyclic_graph():
    order = np.triu(np.ones((400, 400)), 1)
    assert (np.diff(sg.katz_centrality(order).array) > 0).all()
    assert (np.diff(sg.bonacich_power(order).array) < 0).all()


@pytest.mark.parametrize(
    ("beta", "expected"), [(-0.3, [0.9730, 1.3379, 0.4865]), (0.5, [1.2843, 1.1238, 0.6422])]
)
def test_worked_values_of_power(beta, expected):
    assert_allclose(
        sg.bonacich_power(parse("1-2 1-3 2-4 3-5"), beta=beta).array[[0, 1, 3]], expected, atol=5e-5
    )


@given(graphs(min_nodes=2, loops=False), st.sampled_from([-0.9, -0.3, 0.6]))
def test_power_solves_its_equation(graph, share):
    assume(graph.n_edges)
    A, n = graph.adjacency.toarray(), graph.n_nodes
    beta = share / np.linalg.norm(A, 2)
    expected = np.linalg.solve(np.eye(n) - beta * A, A.sum(axis=1))
    scores = sg.bonacich_power(A + np.eye(n), beta=beta)
    assert_allclose(scores.array, expected * np.sqrt(n) / np.linalg.norm(expected), atol=1e-8)


@given(graphs(min_nodes=2))
def test_hits_gives_the_leading_singular_vectors(graph):
    left, values, right = np.linalg.svd(graph.adjacency.toarray())
    assume(values[0] - values[1] > 0.01)
    hubs, authorities = sg.hits(graph)
    assert_allclose(hubs.array, left[:, 0] / left[:, 0].sum(), atol=1e-8)
    assert_allclose(authorities.array, right[0] / right[0].sum(), atol=1e-8)


@pytest.mark.parametrize("back", [0.5, 0.1])
def test_weights_that_drift_one_way_give_no_false_eigenvalue(back):
    """Such a matrix has vectors with a residual below rounding for values far from any eigenvalue."""
    n, steps = 100, np.arange(100)
    graph = sg.from_adjacency(np.eye(n, k=1) + back * np.eye(n, k=-1))
    expected = np.sin((steps + 1) * np.pi / (n + 1)) * np.sqrt(back) ** steps[::-1]
    assert_allclose(sg.eigenvector_centrality(graph).array, expected / np.linalg.norm(expected), atol=1e-9)
    bound = 1 / (2 * np.sqrt(back) * np.cos(np.pi / (n + 1)))
    with pytest.raises(sg.InputError, match=f"= {bound:.6g}"):
        sg.katz_centrality(graph, alpha=2)


@pytest.mark.parametrize("personalization", [None, {0: 1}, {1500: 1, 100: 2}, {2999: 1}])
def test_pagerank_with_many_sinks_and_sources(personalization):
    generator = np.random.default_rng(0)
    ends = generator.integers([0, 1200], [1800, 3000], size=(60_000, 2))
    graph = sg.from_edges(np.column_stack([ends, generator.random(len(ends)) + 0.1]), directed=True)
    expected = nx.pagerank(sg.to_networkx(graph), personalization=personalization, tol=1e-16, max_iter=500)
    assert_agrees(sg.pagerank(graph, personalization=personalization), expected, 1e-9)


@pytest.mark.parametrize("seed", [159, 551, 823, 1702])  # graphs on which Krylov methods alone are off
def test_eigenvector_with_weights_far_above_the_eigenvalue(seed):
    generator = np.random.default_rng(seed)
    n, span = int(generator.integers(10, 70)), generator.choice([6, 12, 20, 30])
    edges = generator.random((n, n)) < generator.uniform(1, 4) / n
    matrix = edges * 10 ** generator.uniform(-span / 2, span / 2, (n, n))
    # Repeated squaring never subtracts. The shift only has to be near the eigenvalue.
    power = matrix.T / np.abs(np.linalg.eigvals(matrix)).max() + np.eye(n)
    for _ in range(60):
        power = power @ power
        power /= power.max()
    expected = power.sum(axis=1) / np.linalg.norm(power.sum(axis=1))
    scores = sg.eigenvector_centrality(sg.from_adjacency(matrix, directed=True))
    assert_allclose(scores.array, expected, atol=1e-9, rtol=0)


def test_hubs_and_authorities_as_plain_values():
    result = sg.hits(sg.from_edges([("a", "b")], directed=True))
    assert isinstance(result, sg.HubsAndAuthorities)
    assert result.to_dict() == {"hubs": {"a": 1, "b": 0}, "authorities": {"a": 0, "b": 1}}
