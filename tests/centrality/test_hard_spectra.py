"""Tied eigenvalues, long graphs and extreme weights."""

import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import block_diag
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import splu

import sociograph as sg
from sociograph.kernels.linalg import direct
from sociograph.kernels.linalg.operator import MatrixOperator, Operator
from tests.graphs import parse
from tests.waiting import HANG_SECONDS

pytestmark = pytest.mark.filterwarnings("error")


def banded(n, weights):
    """A directed graph in which node i points to i + k with ``weights[k]``."""
    bands = [np.full(n - abs(offset), float(weight)) for offset, weight in weights.items()]
    return sg.from_adjacency(diags_array(bands, offsets=list(weights)).tocsr(), directed=True)


def random_arcs(n, m, seed, sigma=0.0):
    generator = np.random.default_rng(seed)
    return csr_array((generator.lognormal(0, sigma, m), generator.integers(n, size=(2, m))), shape=(n, n))


@pytest.fixture
def products(monkeypatch):
    """A list that grows with each product."""
    calls, multiply = [], MatrixOperator.multiply
    monkeypatch.setattr(MatrixOperator, "multiply", lambda *given: calls.append(1) or multiply(*given))
    return calls


def test_hits_on_stars_is_the_limit_of_the_iteration():
    for n in [*range(50, 5001, 150), 100_000]:
        hubs, authorities = sg.hits(sg.datasets.star(n))
        assert_allclose(hubs.array, 1 / n, rtol=1e-9)
        assert authorities[0] == pytest.approx(0.5, abs=1e-9)


@pytest.mark.parametrize("seed", range(8))
def test_hits_on_two_mode_graphs_is_the_limit_of_the_iteration(seed):
    block = np.random.default_rng(seed).random((5 + seed, 300)) ** 4
    matrix = np.block([[np.zeros((5 + seed,) * 2), block], [block.T, np.zeros((300, 300))]])
    hubs = np.ones(len(matrix))
    for _ in range(200):
        hubs = matrix @ (matrix @ hubs)
        hubs /= hubs.sum()
    assert_allclose(sg.hits(matrix).hubs.array, hubs, atol=1e-10)


def test_unlike_components_that_tie_share_as_in_the_iteration():
    leaves = 1250
    graph = sg.from_edges([(0, i, 1.0) for i in range(1, leaves + 1)] + [(-1, -2, leaves**0.5)])
    scores = sg.eigenvector_centrality(graph)
    assert scores[0] / scores[-1] == pytest.approx((1 + leaves**0.5) / 2)


def test_a_faint_link_between_equal_halves_favours_neither():
    graph = parse("0-1 1-2 0-2 3-4 4-5 3-5 2-3:1e-30")
    assert_allclose(sg.eigenvector_centrality(graph, per_component=True).array, 6**-0.5)


@pytest.mark.parametrize("seed", range(40))
def test_strong_components_that_tie_share_as_in_the_iteration(seed):
    generator = np.random.default_rng(seed)
    kinds = [[[0]], [[2]], [[0, 4], [1, 0]], 1 - np.eye(3), [[0, 1], [1, 0]]]
    blocks = [kinds[kind] for kind in generator.integers(5, size=6)] + [[[2.0]]]
    labels = np.arange(7).repeat(list(map(len, blocks)))
    n = len(labels)
    matrix = block_diag(*blocks) + (labels[:, None] < labels) * (generator.random((n, n)) < 0.08) * 3
    power = matrix.T + np.eye(n)
    for _ in range(26):
        power = power @ power
        power /= power.max()
    expected = power.sum(axis=1) / np.linalg.norm(power.sum(axis=1))
    scores = sg.eigenvector_centrality(sg.from_adjacency(matrix, directed=True))
    assert_allclose(scores.array, expected, atol=1e-5)


def test_uneven_weights_on_a_random_graph_are_never_factored(monkeypatch, products):
    monkeypatch.setattr(direct, "splu", None)
    matrix = random_arcs(30_000, 150_000, 0, sigma=4)
    scores = sg.eigenvector_centrality(sg.from_adjacency(matrix, directed=True)).array
    image = scores @ matrix
    assert_allclose(image / np.linalg.norm(image), scores, rtol=1e-8, atol=1e-200)
    assert len(products) < 2000


def test_a_lattice_that_drifts_needs_no_factoring(monkeypatch):
    monkeypatch.setattr(direct, "_MAX_WORK", 0)
    side, steps = 30, np.arange(30)
    line = np.eye(side, k=1) + 0.2 * np.eye(side, k=-1)
    stage = np.sin((steps + 1) * np.pi / (side + 1)) * np.sqrt(0.2) ** steps[::-1]
    graph = sg.from_adjacency(np.kron(line, np.eye(side)) + np.kron(np.eye(side), line))
    assert_allclose(
        sg.eigenvector_centrality(graph).array, np.kron(stage, stage) / (stage @ stage), atol=1e-9
    )


@pytest.mark.parametrize(("n", "m"), [(300, 250), (300, 400), (300, 900), (2000, 2200)])
def test_the_bound_on_elimination_holds(n, m, monkeypatch):
    matrix, made = random_arcs(n, m, m), []
    monkeypatch.setattr(direct, "splu", lambda *a, **k: made.append(splu(*a, **k)) or made[-1])
    plan = direct.plan_elimination(matrix)
    x = plan.solve(0.05, np.ones(n))
    assert_allclose(x, 1 + 0.05 * matrix @ x)
    below, beside = np.diff(made[0].L.indptr) - 1, np.diff(made[0].U.tocsr().indptr) - 1
    assert below @ beside <= plan.work


def test_long_chains_take_few_products(products):
    n = 30_000
    chain, places = sg.datasets.chain(n), np.arange(1, n + 1)
    stage = np.sin(places * np.pi / (n + 1))
    assert_allclose(sg.eigenvector_centrality(chain).array, stage / np.linalg.norm(stage), atol=1e-9)
    assert_allclose(sg.hits(chain).hubs.array, stage / stage.sum(), atol=1e-10)
    for share, alpha in [(0.5 / np.cos(np.pi / (n + 1)), None), (0.99999, 0.499995)]:
        root = (1 - np.sqrt(1 - share**2)) / share
        walks = 1 - (root**places + root ** places[::-1]) / (1 + root ** (n + 1))
        assert_allclose(sg.katz_centrality(chain, alpha=alpha).array, walks / np.linalg.norm(walks), 1e-7)
    assert len(products) < 2000


def test_long_acyclic_graphs_take_few_products(products):
    n = 30_000
    chain, places = banded(n, {1: 1}), np.arange(1.0, n + 1)
    assert_allclose(sg.katz_centrality(chain, alpha=1).array, places / np.linalg.norm(places))
    power = sg.bonacich_power(chain, beta=1).array
    assert_allclose(power / power[-2], n - places)
    visits = 1 - 0.9999**places
    assert_allclose(sg.pagerank(chain, damping=0.9999).array, visits / visits.sum())
    ladder = sg.katz_centrality(banded(n, {1: 1, 2: 1})).array
    assert ladder[-1] / ladder[0] == pytest.approx(2)
    assert sg.eigenvector_centrality(banded(n, {0: 1, 1: 1}))[n - 1] == 1
    assert len(products) < 2500


MEASURES = {
    "pagerank": lambda graph: sg.pagerank(graph).array,
    "katz": lambda graph: sg.katz_centrality(graph).array,
    "power": lambda graph: sg.bonacich_power(graph).array,
    "eigenvector": lambda graph: sg.eigenvector_centrality(graph).array,
    "each component": lambda graph: sg.eigenvector_centrality(graph, per_component=True).array,
    "hits": lambda graph: sg.hits(graph).authorities.array,
}


@pytest.mark.parametrize("scale", [8e307, 1e-200, 1e-320])
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("measure", MEASURES)
def test_the_scale_of_the_weights_changes_nothing(measure, directed, scale):
    edges = [(0, 1, 2), (1, 2, 1), (2, 0, 2), (2, 3, 2), (3, 4, 1), (4, 4, 1), (5, 0, 2)]
    plain, scaled = (
        sg.from_edges([(a, b, w * unit) for a, b, w in edges], directed=directed) for unit in (1.0, scale)
    )
    assert_allclose(MEASURES[measure](scaled), MEASURES[measure](plain), atol=1e-9)


def test_each_node_or_component_may_have_its_own_scale():
    mixed = parse("0>1:1e308 0>2:1e308 1>0:1e-320 1>2:1e-320 2>0:3")
    assert_allclose(sg.pagerank(mixed).array, sg.pagerank(mixed, weighted=False).array)
    apart = parse("0-1:1e308 0-2:1e308 3-4:1e-320 3-5:1e-320")
    assert_allclose(sg.pagerank(apart)[0], 18 / 37 / 2)
    assert_allclose(sg.eigenvector_centrality(apart, per_component=True).array ** -2, [2, 4, 4] * 2)
    assert sg.strength(apart)[0] == np.inf


def test_a_given_discount_scales_with_the_weights():
    expected = sg.katz_centrality(parse("0-1 0-2"), alpha=0.5).array
    assert_allclose(sg.katz_centrality(parse("0-1:1e308 0-2:1e308"), alpha=0.5e-308).array, expected)
    with pytest.raises(sg.InputError, match="diverges"):
        sg.katz_centrality(parse("0-1:1e308 0-2:1e308"), alpha=10)


def test_scores_beyond_floating_point_are_a_clear_error():
    with pytest.raises(sg.ConvergenceError, match="range"):
        sg.katz_centrality(banded(2000, {1: 1}), alpha=2)
    with pytest.raises(sg.ConvergenceError, match="range"):
        sg.eigenvector_centrality(parse("0>0:1e-320 0>1:1e308"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_is_heard_while_the_matrix_is_factored():
    """The stand-in is deaf to signals, as compiled code is, until the interrupt has been caught."""
    script = """
import os, signal, threading
import sociograph as sg
from sociograph.kernels.linalg import direct

caught = threading.Event()

def deaf(*given, **options):
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    os.kill(os.getpid(), signal.SIGINT)
    caught.wait()
    os._exit(0)

direct.splu = deaf
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    sg.katz_centrality(sg.datasets.chain(50_000))
except KeyboardInterrupt:
    caught.set()
else:
    os._exit(2)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False, timeout=HANG_SECONDS).returncode == 0


def test_an_eigenvector_may_span_more_than_floating_point():
    n, steps = 1000, np.arange(1000)
    expected = np.sin((steps + 1) * np.pi / (n + 1)) * np.sqrt(0.1) ** steps[::-1]
    scores = sg.eigenvector_centrality(banded(n, {1: 1, -1: 0.1}))
    assert_allclose(scores.array, expected / np.linalg.norm(expected), atol=1e-10)


def test_long_paths_between_junctions_are_cheap_to_eliminate():
    ring = banded(10_000, {1: 1, -9999: 1}).adjacency
    assert direct.plan_elimination(ring + random_arcs(10_000, 300, 0)).is_cheap
    assert direct.plan_elimination(random_arcs(20_000, 100_000, 0)) is None


def test_products_alone_serve_extreme_weights():
    """An operator on a cluster cannot rescale its entries, and has only the base class's methods."""
    for weight in (1e308, 1e-320):
        operator = MatrixOperator(parse(f"0>1:{weight} 0>2:{weight} 2>3:{weight}").adjacency, False)
        scaled = Operator.scaled(operator, operator.exponent())
        sums = scaled.row_sums()
        assert 0.1 < sums[2] < 2
        assert_allclose(sums / sums[2], [2, 0, 1, 0])
        assert_allclose(scaled.transposed().row_sums() / sums[2], [0, 1, 1, 1])
        assert scaled.reached(np.arange(4) == 3).tolist() == [True, False, True, True]


@pytest.mark.parametrize("n", [1, 2, 40])
def test_a_transpose_multiplies_alike_however_it_is_stored(n, monkeypatch):
    matrix, vector = random_arcs(n, 5 * n, 0, 1.0), np.random.default_rng(1).random(n)
    for entries in (0, 1000):
        monkeypatch.setattr("sociograph.kernels.linalg.operator.WORTH_TRANSPOSING", entries)
        turned = MatrixOperator(matrix, False).transposed()
        assert turned.multiply(vector).shape == (n,)
        assert_allclose(turned.multiply(vector), matrix.toarray().T @ vector, 1e-14)
        assert_allclose(turned.transposed().multiply(vector), matrix.toarray() @ vector, 1e-14)


def test_a_graph_with_few_edges_back_needs_no_elimination(monkeypatch):
    """As among citations, the left and right eigenvectors overlap little, but enough to be trusted."""
    arcs = random_arcs(300, 6000, 0).toarray()
    matrix = block_diag(np.triu(arcs, 1) + 1e-4 * np.tril(arcs, -1), np.zeros((400, 400)))
    pairs = [np.linalg.eig(side) for side in (matrix[:300, :300].T, matrix[:300, :300])]
    right, left = (np.abs(vectors[:, values.real.argmax()]) for values, vectors in pairs)
    assert 1e-4 < right @ left < 1e-2
    monkeypatch.setattr(MatrixOperator, "elimination", None)
    scores = sg.eigenvector_centrality(sg.from_adjacency(csr_array(matrix), directed=True)).array
    assert_allclose(scores, np.append(right, np.zeros(400)), atol=1e-10)


def test_no_elimination_is_planned_while_lanczos_gains_quickly(monkeypatch, products):
    monkeypatch.setattr(MatrixOperator, "elimination", None)
    wave = np.sin(np.pi * np.arange(1, 121) / 121)
    scores = sg.eigenvector_centrality(sg.datasets.lattice(120, 120)).array
    assert len(products) > 200
    assert_allclose(scores, np.outer(wave, wave).ravel() / (wave @ wave), atol=1e-10)
