import pickle
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import sociograph as sg
from sociograph.clustering.vectors import seeding as starts
from sociograph.clustering.vectors.lloyd import lloyd
from sociograph.clustering.vectors.metrics import Space
from sociograph.clustering.vectors.trials import Trials
from tests.reference import clustering as reference

METRICS = ["euclidean", "cosine", "jaccard"]
each_metric = pytest.mark.parametrize("metric", METRICS)
each_format = pytest.mark.parametrize("form", [np.array, sparse.csr_array], ids=["dense", "sparse"])
each_method = pytest.mark.parametrize("method", [sg.kmeans, sg.fuzzy_cmeans])


def blobs(n_groups, size, width, spread=1.0, rng=0):
    generator = np.random.default_rng(rng)
    groups = np.arange(n_groups).repeat(size)
    centers = generator.uniform(-10, 10, (n_groups, width))
    return centers[groups] + generator.normal(0, spread, (len(groups), width)), groups


def word_counts(n_topics, size):
    """Sparse rows like text: most words are common to all topics."""
    generator = np.random.default_rng(0)
    topics = np.arange(n_topics).repeat(size)
    rows = np.arange(len(topics)).repeat(60)
    words = generator.integers(150, size=len(rows)) + 150 * (topics[rows] + 1) * (
        generator.random(len(rows)) < 0.4
    )
    return sparse.csr_array((np.ones(len(rows)), (rows, words))), topics


@each_metric
@each_format
def test_kmeans_ends_with_nearest_centers_that_are_means(metric, form):
    rows = np.random.default_rng(1).poisson(0.8, (300, 12)) + np.eye(300, 12)
    result = sg.kmeans(form(rows), 7, metric=metric)
    costs = reference.costs(rows, result.centers, metric)
    assert_allclose(costs[np.arange(300), result.labels], costs.min(axis=1))
    assert_allclose(result.centers, reference.means(rows, np.eye(7)[result.labels], metric), atol=1e-12)
    assert result.objective == pytest.approx(costs.min(axis=1).sum())
    assert_array_equal(result.assign(form(rows)), result.labels)


@given(
    st.lists(st.tuples(*[st.integers(-2, 2)] * 2), min_size=1, max_size=14),
    st.sampled_from(METRICS),
    st.data(),
)
def test_there_are_always_as_many_clusters_as_asked_for(points, metric, data):
    rows = np.array([*points, (1, 1)], dtype=float)
    kept = rows if metric == "euclidean" else rows[rows.any(axis=1)]
    distinct = len(
        np.unique(kept / np.abs(kept).max(axis=1)[:, None] if metric == "cosine" else kept, axis=0)
    )
    k = data.draw(st.integers(1, distinct))
    for form in (np.array, sparse.csr_array):
        assert sg.kmeans(form(rows), k, metric=metric, n_restarts=2).n_clusters == k
        cover = sg.fuzzy_cmeans(form(rows), k, metric=metric, n_restarts=2)
        assert cover.n_clusters == k
        assert cover.sizes.sum() == pytest.approx(len(kept))
        with pytest.raises(sg.InputError, match=f"only {distinct} distinct"):
            sg.kmeans(form(rows), distinct + 1, metric=metric)


def test_an_empty_cluster_takes_the_worst_placed_point():
    space = Space.of(np.array([[0.0], [1.0], [2.0], [9.0]]), "euclidean")
    fit = lloyd(space, space.inward(np.array([[1.0], [500.0]])), 100)
    assert fit.labels.tolist() == [0, 0, 0, 1]


def test_one_start_finds_many_groups():
    rows, groups = blobs(30, 30, 40, spread=4.0)
    assert sg.adjusted_rand(sg.kmeans(rows, 30, n_restarts=1).labels, groups) == 1


@each_format
def test_groups_too_close_for_float32_are_found(form):
    rows, groups = blobs(12, 20, 3, spread=0.1)
    rows[groups < 6] += 1e7
    assert sg.adjusted_rand(sg.kmeans(form(rows), 12).labels, groups) == 1


@each_metric
@each_format
@pytest.mark.parametrize("in_float32", [False, True])
def test_trials_side_by_side_end_where_single_runs_do(metric, form, in_float32):
    space = Space.of(form(np.abs(blobs(4, 25, 5)[0])), metric)
    centers = space.dense(np.random.default_rng(0).permutation(100)[:12]).reshape(3, 4, -1)
    _, found = Trials(space, in_float32 and metric != "jaccard").run(centers)
    assert_allclose(found, [lloyd(space, start, 100).centers for start in centers], atol=1e-9)


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_sparse_rows_in_small_blocks_give_the_clusters_of_dense_ones(metric, monkeypatch):
    monkeypatch.setattr("sociograph.clustering.vectors.trials._BAND_POINTS", 70)
    monkeypatch.setattr("sociograph.clustering.vectors.metrics._BLOCK_CELLS", 500)
    rows = blobs(6, 50, 20, spread=6.0)[0].clip(min=0)
    found, expected = (sg.kmeans(form(rows), 9, metric=metric) for form in (sparse.csr_array, np.array))
    assert_array_equal(found.labels, expected.labels)
    assert_allclose(found.centers, expected.centers, atol=1e-12)


def test_progress_is_told_while_the_first_starts_are_chosen():
    shown = []
    sg.kmeans(blobs(20, 10, 3)[0], 20, progress=lambda done, total: shown.append(done))
    assert shown == sorted(shown) and shown[-1] == 100
    assert len([done for done in shown if 0 < done <= 10]) >= 5


def test_trials_on_a_sample_lose_no_small_far_group(monkeypatch):
    monkeypatch.setattr(starts, "_SAMPLE", 100)
    monkeypatch.setattr(starts, "_SAMPLE_PER_CLUSTER", 10)
    rows, groups = blobs(2, 2000, 10)
    assert sg.adjusted_rand(sg.kmeans(rows, 2).labels, groups) == 1
    assert sg.kmeans(np.vstack([rows, np.full((1, 10), 100)]), 3).sizes.tolist() == [2000, 2000, 1]
    assert sg.kmeans([0] * 3000 + [1], 2).sizes.tolist() == [3000, 1]


@each_format
def test_timestamps_keep_their_small_differences(form):
    times = 1.7e9 + np.array([[0], [1], [10], [11]])
    result = sg.kmeans(form(times), 2)
    assert (result.labels.tolist(), result.objective) == ([0, 0, 1, 1], 1)
    assert result.assign(form(times + 2)).tolist() == [0, 0, 1, 1]
    both = sg.kmeans(form(np.vstack([times, times - 1.7e9])), 4)
    assert (both.labels.tolist(), both.objective) == ([0, 0, 1, 1, 2, 2, 3, 3], 2)


@each_metric
@each_format
@pytest.mark.parametrize("scale", [1e-170, 1e-18, 1e170])
def test_scale_changes_nothing(metric, form, scale):
    rows, _ = blobs(3, 20, 4, spread=3.0)
    for method in (sg.kmeans, sg.fuzzy_cmeans):
        plain, scaled = (method(form(rows * factor), 3, metric=metric, n_restarts=2) for factor in (1, scale))
        assert_allclose(np.asarray(scaled), np.asarray(plain), atol=1e-7)
        assert_allclose(scaled.assign(rows * scale), np.asarray(plain), atol=1e-7)


@each_metric
@each_format
@pytest.mark.parametrize("fuzziness", [1.3, 2])
def test_fuzzy_shares_are_the_limit_of_the_plain_rounds(metric, form, fuzziness):
    rows = np.abs(blobs(3, 10, 3, spread=3.0)[0])
    cover = sg.fuzzy_cmeans(form(rows), 3, metric=metric, fuzziness=fuzziness)
    assert_allclose(
        reference.fuzzy_rounds(rows, cover.memberships, fuzziness, metric, 60), cover.memberships, atol=1e-8
    )
    costs = reference.costs(rows, cover.centers, metric)
    assert cover.objective == pytest.approx((cover.memberships**fuzziness * costs).sum())
    assert_allclose(cover.assign(form(rows)), cover.memberships, atol=1e-12)
    assert cover.fuzziness == fuzziness


def test_a_grid_settles_although_its_centers_could_turn():
    grid = np.indices((12, 12)).reshape(2, -1).T
    shares = sg.fuzzy_cmeans(grid, 3, n_restarts=1).memberships
    assert_allclose(reference.fuzzy_rounds(grid, shares, 2, "euclidean", 1), shares, atol=1e-5)


@pytest.mark.parametrize("spread", [1.0, 7.0])
def test_groups_in_many_dimensions_do_not_collapse(spread):
    rows, groups = blobs(10, 30, 100, spread)
    cover = sg.fuzzy_cmeans(rows, 10)
    assert sg.adjusted_rand(cover.harden().labels, groups) == 1
    assert np.median(cover.memberships.max(axis=1)) > 0.4
    assert (cover.fuzziness == 2) == (spread == 1)
    assert_allclose(sg.fuzzy_cmeans(rows * 1e-18, 10).memberships, cover.memberships, atol=1e-7)


@each_metric
def test_the_default_fuzziness_does_not_collapse_on_text(metric):
    rows, topics = word_counts(4, 40)
    assert sg.fuzzy_cmeans(rows, 4, metric=metric, fuzziness=2).memberships.max() < 0.3
    cover = sg.fuzzy_cmeans(rows, 4, metric=metric)
    assert np.median(cover.memberships.max(axis=1)) >= 0.5
    assert sg.adjusted_rand(cover.harden().labels, topics) > 0.95


@each_method
@each_metric
def test_sparse_rows_stay_sparse(method, metric):
    rows, _ = word_counts(2, 500)
    rows.resize(1000, 50_000)  # 400 MB if dense
    tracemalloc.start()
    method(rows, 2, metric=metric, n_restarts=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6


@each_format
@pytest.mark.parametrize("metric", ["cosine", "jaccard"])
def test_a_row_of_zeros_is_unassigned(form, metric):
    rows = form([[1, 0], [0, 0], [2, 0], [0, 3]])
    result, cover = sg.kmeans(rows, 2, metric=metric), sg.fuzzy_cmeans(rows, 2, metric=metric)
    assert result.labels.tolist() == result.assign(rows).tolist() == [0, -1, 0, 1]
    assert cover[1] == {}
    assert cover.assign([0, 0]).tolist() == [[0, 0]]


def test_tables_give_names_and_new_columns_are_matched_by_name():
    frame = pd.DataFrame({"x": [0, 1, 9], "y": [9.0, 9.0, 0.0]}, index=["a", "b", "c"])
    result = pickle.loads(pickle.dumps(sg.kmeans(frame, 2)))
    assert (
        dict(result)
        == dict(sg.kmeans({"a": [0, 9], "b": [1, 9], "c": [9, 0]}, 2))
        == {"a": 0, "b": 0, "c": 1}
    )
    assert result.assign(frame[["y", "x"]]).tolist() == [0, 0, 1]
    assert result.assign(frame.loc["c", ["y", "x"]]).tolist() == result.assign([9, 0]).tolist() == [1]
    assert result.assign([]).tolist() == []
    assert sg.kmeans(pl.DataFrame(frame.to_dict("list")), 2).labels.tolist() == [0, 0, 1]
    with pytest.raises(sg.InputError, match="columns"):
        result.assign(frame.rename(columns={"y": "z"}))
    with pytest.raises(sg.InputError, match="3 columns"):
        result.assign([[1, 2, 3]])
    with pytest.raises(sg.InputError, match="New row 0"):
        result.assign([[1e200, 0]])


@each_method
@each_metric
def test_the_input_is_left_alone(method, metric):
    rows = sparse.csr_matrix(([3.0, 0.0, 1.0, 2.0, 2.0], [1, 0, 0, 1, 1], [0, 2, 3, 5]))
    dense, names = rows.toarray(), np.array([7, 8, 9])
    before = pickle.dumps((rows, dense, names))
    assert_allclose(method(rows, 2, metric=metric), method(dense, 2, metric=metric, nodes=names), atol=1e-8)
    assert pickle.dumps((rows, dense, names)) == before


@each_method
@pytest.mark.parametrize(
    ("rows", "k", "options", "message"),
    [
        ([0, 0, 1, 1], 3, {}, "only 2 distinct points"),
        ([0.0, -0.0], 2, {}, "only 1 distinct point"),
        ([[0.1, 0.7], [0.3, 2.1]], 2, {"metric": "cosine"}, "only 1 distinct direction"),
        ([[0, 1], [np.nan, 2]], 1, {}, "Row 1 has NaN in column 0"),
        ([[0, None]], 1, {}, "Row 0 has NaN in column 1"),
        (np.ma.masked_equal([[0, 9]], 9), 1, {}, "Row 0 has NaN in column 1"),
        (sparse.csr_array([[0, 0], [0, np.inf]]), 1, {}, "Row 1 has an infinite value in column 1"),
        (
            pd.DataFrame({"age": pd.array([1, None])}, index=["a", "b"]),
            1,
            {},
            "Row 'b' has NaN in column 'age'",
        ),
        (pd.DataFrame({"name": ["Ann"], "age": [3]}), 1, {}, "column 'name'"),
        (pd.DataFrame({"age": [3, 4]}, index=[0, 0]), 1, {}, "reset_index"),
        ([[1, 2], [3]], 1, {}, "equally long"),
        (["some text"], 1, {}, "real numbers"),
        (np.zeros((2, 2, 2)), 1, {}, "3 dimensions"),
        (sg.from_edges([(0, 1)]), 1, {}, "not a graph"),
        ([sg.from_edges([(0, 1)])], 1, {}, "graph_kmeans"),
        ([], 1, {}, "no rows"),
        ([[0, 0]], 1, {"metric": "cosine"}, "not all zeros"),
        ([1, 2], 0, {}, "n_clusters"),
        ([1, 2], 1, {"metric": "manhattan"}, "metric must be"),
        ([1, 2], 1, {"nodes": ["a"]}, "1 name for 2 rows"),
    ],
)
def test_bad_input_is_explained(method, rows, k, options, message):
    with pytest.raises(sg.InputError, match=message):
        method(rows, k, **options)


@pytest.mark.parametrize("fuzziness", [1, 0.5, np.nan, "2"])
def test_fuzziness_must_exceed_one(fuzziness):
    with pytest.raises(sg.InputError, match="fuzziness"):
        sg.fuzzy_cmeans([0, 1, 2], 2, fuzziness=fuzziness)


def test_limits():
    with pytest.raises(sg.LimitError, match="memberships"):
        sg.fuzzy_cmeans(np.arange(30_000), 20_000)
    with pytest.raises(sg.ConvergenceError, match="max_iter"):
        sg.fuzzy_cmeans(blobs(1, 50, 2)[0], 3, max_iter=2)


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
@pytest.mark.parametrize("rank", [2, 30])
def test_many_rows_without_groups_all_end_at_their_nearest_mean(metric, rank):
    generator = np.random.default_rng(0)
    rows = generator.normal(size=(12_000, rank)) @ generator.normal(size=(rank, 30))
    clusters = sg.kmeans(rows, 5, metric=metric, n_restarts=1)
    assert (clusters.assign(rows) == clusters.labels).all()
