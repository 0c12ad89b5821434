import numpy as np
import pytest
from numpy.testing import assert_allclose

import sociograph as sg

TEXTS = ["a b c d", "a b c e", "a b c", "x y z w", "x y z v", "x y z", "a b x y"]
GRAPHS = [sg.document_graph(text) for text in TEXTS]
each_method = pytest.mark.parametrize("method", [sg.graph_kmeans, sg.fuzzy_graph_cmeans])


@pytest.fixture(scope="module")
def stories():
    """Four topics of 25 documents, which share few words even within a topic."""
    generator = np.random.default_rng(0)
    return [sg.document_graph(generator.integers(100, size=30) + 90 * (i // 25)) for i in range(100)]


def test_the_median_lies_between_the_topics():
    assert sg.median_graph(GRAPHS) is GRAPHS[-1]
    assert sg.median_graph(dict(zip(TEXTS[:3], GRAPHS, strict=False))) is GRAPHS[0]
    with pytest.raises(sg.InputError, match="empty"):
        sg.median_graph([])


@pytest.mark.parametrize("options", [{}, {"fuzziness": 2}, {"median_exponent": 1}])
@pytest.mark.parametrize("rng", range(3))
def test_worked_shares(options, rng):
    cover = sg.fuzzy_graph_cmeans(GRAPHS, 2, rng=rng, **options)
    assert (cover.centers.tolist(), cover.fuzziness) == ([0, 3], 2)
    assert_allclose(cover.memberships[:, 0], [1, 7 / 9, 7 / 9, 0, 2 / 9, 2 / 9, 1 / 2])


def test_no_swap_of_a_median_helps(stories):
    distances = sg.graph_distances(stories)
    result = sg.graph_kmeans(stories, 4, n_restarts=1)
    to_medians = distances[result.centers]
    assert_allclose(to_medians[result.labels, np.arange(100)], to_medians.min(axis=0))
    assert result.objective == pytest.approx(to_medians.min(axis=0).sum())
    for cluster in range(4):
        rest = np.delete(to_medians, cluster, axis=0).min(axis=0)
        assert np.minimum(distances, rest).sum(axis=1).min() >= result.objective - 1e-9
    assert sg.adjusted_rand(result.labels, np.arange(100) // 25) > 0.9
    assert sg.graph_kmeans(stories, 4, n_restarts=1, distances=distances) == result


@pytest.mark.parametrize("exponent", [None, 1])
def test_fuzzy_medians_minimise_the_weighted_distance(exponent):
    points = np.random.default_rng(0).normal(size=(300, 2))
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    graphs = GRAPHS[:1] * 300
    cover = sg.fuzzy_graph_cmeans(graphs, 3, distances=distances, fuzziness=2, median_exponent=exponent)
    assert (cover.memberships.T ** (exponent or 2) @ distances).argmin(
        axis=1
    ).tolist() == cover.centers.tolist()
    assert set(cover.centers) != set(sg.graph_kmeans(graphs, 3, distances=distances).centers)


def test_the_default_fuzziness_does_not_collapse_on_documents(stories):
    assert np.median(sg.fuzzy_graph_cmeans(stories, 4, fuzziness=2).memberships.max(axis=1)) < 0.3
    cover = sg.fuzzy_graph_cmeans(stories, 4)
    assert np.median(cover.memberships.max(axis=1)) >= 0.5
    assert sg.adjusted_rand(cover.harden().labels, np.arange(100) // 25) > 0.9


@each_method
def test_every_number_of_clusters(method):
    assert [method(GRAPHS * 2, k).n_clusters for k in range(1, 8)] == list(range(1, 8))
    for k in (8, 15):
        with pytest.raises(sg.InputError, match="only 7 distinct graphs" if k == 8 else "only 14 graphs"):
            method(GRAPHS * 2, k)


@each_method
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"distances": np.zeros((3, 3))}, "2 graphs"),
        ({"distances": [[0, np.nan], [np.nan, 0]]}, r"\[0, 1\] is nan"),
        ({"distances": [[0, 1], [2, 0]]}, "symmetric"),
        ({"distances": [[1, 0], [0, 1]]}, "diagonal"),
        ({"distances": [[0, 1], [1, 0]], "metric": "wgu"}, "no effect"),
        ({"metric": "cosine"}, "metric must be"),
    ],
)
def test_bad_input_is_explained(method, options, message):
    with pytest.raises(sg.InputError, match=message):
        method(GRAPHS[:2], 2, **options)
