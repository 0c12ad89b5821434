"""The searches by cells, against comparing all pairs."""

import re
import threading
from concurrent.futures import CancelledError

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist

import sociograph as sg
from sociograph.clustering.vectors import cells, neighbors
from sociograph.clustering.vectors.all_pairs import AllPairs
from sociograph.core.threads.stopping import until

N, K = 900, 4
RANDOM = np.random.default_rng(0)
NOISE = RANDOM.normal(size=(N, 12))
GROUPS = RANDOM.normal(size=(9, 12)).repeat(N // 9, axis=0)
SURFACE = np.tanh(RANDOM.normal(size=(N, 3)) @ RANDOM.normal(size=(3, 12)) / 2)
DISTINCT = {
    "noise": NOISE,
    "groups": 10 * GROUPS + NOISE,
    "surface": SURFACE,
    "wide": SURFACE @ RANDOM.normal(size=(12, 300)),
    "offset": NOISE + 1e3,
    "groups too far apart for float32": 1e4 * GROUPS + NOISE,
    "groups that float32 blurs": 150 * GROUPS + NOISE,
    "lengths of all sizes": NOISE * np.exp(2 * RANDOM.normal(size=(N, 1))),
    "near copies": NOISE[: N // 9].repeat(9, axis=0) + 1e-3 * NOISE,
}
AWKWARD = {
    "copies": NOISE[RANDOM.integers(5 * N, size=N) % (N - 1)],
    "many copies": np.vstack([NOISE[:600], np.ones((300, 12))]),
    "whole numbers": np.round(8 * NOISE),
    "bits": 1.0 * (NOISE > 0),
    "timestamps": NOISE + 1.7e9,
    "huge": NOISE * 1e300,
    "tiny": NOISE * 1e-300,
    "an outlier": np.vstack([NOISE[1:], np.full(12, 1e22)]),
    "zeros": NOISE * (RANDOM.random((N, 1)) > 0.1),
    "all equal": np.ones((N, 12)),
}
ROWS = DISTINCT | AWKWARD
each_metric = pytest.mark.parametrize("metric", ["cosine", "euclidean"])


@pytest.fixture(autouse=True)
def small_cells(monkeypatch):
    monkeypatch.setattr(neighbors, "_ROWS_A_NEIGHBOR", 10)
    monkeypatch.setattr(neighbors, "_CELL_ROWS", 20)
    monkeypatch.setattr(neighbors, "_BATCH_NEIGHBORS", 3000)
    monkeypatch.setattr(cells, "_MANY_CELLS", 20)
    monkeypatch.setattr(cells, "_TILE", 2**12)
    monkeypatch.setattr(cells, "_TILE_POINTS", 50)


def graph_of(rows, metric="euclidean", **options):
    return sg.similarity_graph(rows, metric=metric, **{"n_neighbors": K} | options)


def true_choices(rows, metric):
    distances = cdist(rows, rows, metric)
    np.fill_diagonal(distances, np.inf)
    return distances <= np.sort(distances)[:, [K - 1]], distances


def count_scores(monkeypatch):
    sizes, offer = [], cells._Shortlists.offer
    monkeypatch.setattr(cells._Shortlists, "offer", lambda *a: sizes.append(a[1].size) or offer(*a))
    return sizes


@each_metric
@pytest.mark.parametrize("kind", DISTINCT)
def test_exact_against_plain_distances(kind, metric):
    chosen, distances = true_choices(ROWS[kind], metric)
    alike = np.maximum(1 / (1 + distances) if metric == "euclidean" else 1 - distances, 0)
    for mutual, linked in {False: chosen | chosen.T, True: chosen & chosen.T}.items():
        assert_allclose(graph_of(ROWS[kind], metric, mutual=mutual).adjacency.toarray(), alike * linked, 1e-7)


@each_metric
@pytest.mark.parametrize("kind", AWKWARD)
def test_screening_changes_no_edge(kind, metric, monkeypatch):
    screened = graph_of(ROWS[kind], metric).adjacency
    monkeypatch.setattr(neighbors, "_ROWS_A_NEIGHBOR", N)
    assert_allclose(screened.toarray(), graph_of(ROWS[kind], metric).adjacency.toarray(), 1e-12)


@pytest.mark.parametrize("spread", [1, 1e2, 1e3, 1e4, 1e21, 1e30])
def test_no_point_within_the_sure_distance_is_missing(spread):
    rows = NOISE + spread * GROUPS * (np.arange(N) < 400)[:, None]
    found, squares = cells.Cells(rows, 20, np.float32, np.random.default_rng(0)).shortlists(np.arange(N), 6)
    distances = cdist(rows, rows, "sqeuclidean")
    np.put_along_axis(distances, found, np.inf, 1)
    assert (distances.min(axis=1) >= squares).all()
    assert spread > 1e4 or (squares[400:] > 0).all()


def test_screening_settles_ordinary_rows_and_skips_far_groups(monkeypatch):
    sizes = count_scores(monkeypatch)
    monkeypatch.setattr(AllPairs, "closeness", None)
    graph_of(ROWS["groups"])
    assert 0 < sum(sizes) < N * N / 2


@each_metric
@pytest.mark.parametrize("kind", DISTINCT)
def test_approximate_recall(kind, metric):
    chosen, distances = true_choices(ROWS[kind], metric)
    graph = graph_of(ROWS[kind], metric, method="approximate")
    weights = graph.adjacency.toarray()
    alike = 1 / (1 + distances) if metric == "euclidean" else 1 - distances
    assert (weights > 0)[chosen].mean() >= 0.95
    assert_allclose(weights[weights > 0], alike[weights > 0], 1e-7)


@each_metric
@pytest.mark.parametrize("kind", AWKWARD)
def test_approximate_gives_each_row_as_many_neighbours(kind, metric):
    exact, rough = (graph_of(ROWS[kind], metric, method=m).adjacency for m in ("exact", "approximate"))
    assert not rough.diagonal().any()
    assert_array_equal(np.diff(rough.indptr).clip(max=K), np.diff(exact.indptr).clip(max=K))
    best_exact, best_rough = (np.sort(matrix.toarray())[:, -K:] for matrix in (exact, rough))
    assert (best_rough >= best_exact[:, :1] * (1 - 1e-9)).mean() >= 0.95


def test_the_stated_recall_is_that_of_the_rows_own_choices():
    space = neighbors.Space.of(SURFACE, "euclidean")
    plan = neighbors.approximate_plan(space, K, np.random.default_rng(0))
    found = np.take_along_axis(true_choices(SURFACE, "euclidean")[0], plan.nearest(np.arange(N))[0], 1)
    assert 0.95 <= found.mean() < 1
    stated = re.search(r"approximate .* recall of ([\d.]+)", repr(graph_of(SURFACE, method="approximate")))
    assert float(stated[1]) == pytest.approx(found.mean(), abs=5e-4)


@pytest.mark.parametrize("kind", ["surface", "groups too far apart for float32"])
def test_approximate_compares_few_pairs(kind, monkeypatch):
    sizes = count_scores(monkeypatch)
    plan = neighbors.approximate_plan(
        neighbors.Space.of(ROWS[kind], "euclidean"), K, np.random.default_rng(0)
    )
    sizes.clear()
    plan.nearest(np.arange(N))
    assert 0 < sum(sizes) < N * N / 4


def test_the_seed_decides_and_the_workers_do_not():
    first, threaded, other = (
        graph_of(SURFACE, method="approximate", **options).edges()
        for options in ({"workers": 1}, {"workers": 3}, {"rng": 1})
    )
    assert first == threaded != other


@pytest.mark.parametrize("rows", [NOISE[:50], NOISE[:, :3], RANDOM.normal(size=(N, 200))])
def test_approximate_is_exact_where_it_would_save_nothing(rows):
    rough, exact = graph_of(rows, method="approximate"), graph_of(rows)
    assert (repr(rough), rough.edges()) == (repr(exact), exact.edges())


def test_approximate_refuses_what_it_cannot_do():
    for rows, options in [
        (sparse.csr_array(NOISE), {}),
        (NOISE, {"metric": "jaccard"}),
        (NOISE, {"threshold": 0.5}),
    ]:
        with pytest.raises(sg.InputError, match='use method="exact"'):
            sg.similarity_graph(rows, method="approximate", **options)
    with pytest.raises(sg.InputError, match="method"):
        sg.similarity_graph(NOISE, method="fast")


def test_a_batch_stops_when_nobody_waits():
    plan, stop = neighbors.exact_plan(neighbors.Space.of(NOISE, "cosine"), K), threading.Event()
    stop.set()
    with pytest.raises(CancelledError):
        until(stop, plan.nearest, plan.batches[0])
