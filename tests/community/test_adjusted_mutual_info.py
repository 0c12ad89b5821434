from itertools import permutations

import numpy as np
import pytest

import sociograph as sg

COMPARISONS = [sg.adjusted_mutual_info, sg.adjusted_rand, sg.normalized_mutual_info, sg.overlapping_nmi]


def test_it_is_zero_on_average_over_all_ways_to_deal_the_nodes():
    first, deals = [0, 0, 0, 1, 1, 2], set(permutations([0, 0, 1, 1, 1, 1]))
    assert np.mean([sg.adjusted_mutual_info(first, list(deal)) for deal in deals]) == pytest.approx(
        0, abs=1e-14
    )


@pytest.mark.parametrize("average", ["arithmetic", "geometric", "min", "max"])
@pytest.mark.parametrize(("n", "n_clusters"), [(12, 3), (300, 100), (5000, 2), (3000, 40)])
def test_it_agrees_with_scikit_learn(n, n_clusters, average):
    metrics, generator = pytest.importorskip("sklearn.metrics"), np.random.default_rng(0)
    a, noise = (generator.random((2, n)) ** 2 * n_clusters).astype(int)
    b = np.where(generator.random(n) < 0.5, a, noise)
    expected = metrics.adjusted_mutual_info_score(a, b, average_method=average)
    assert sg.adjusted_mutual_info(a, b, average=average) == pytest.approx(expected, abs=1e-10)


def test_the_extremes():
    assert [sg.adjusted_mutual_info(same, same) for same in ([], [0], [0, 0], [0, 1, 2])] == [1] * 4
    assert sg.adjusted_mutual_info([0, 0, 0], [0, 0, 1]) == 0
    assert sg.adjusted_mutual_info([0, 1, 2], [0, 0, 1], average="min") == 0


def test_very_many_clusters():
    a, b = np.random.default_rng(0).integers(50_000, size=(2, 200_000))
    assert abs(sg.adjusted_mutual_info(a, b)) < 1e-4 < 0.8 < sg.normalized_mutual_info(a, b)


@pytest.mark.parametrize("compare", COMPARISONS)
def test_comparing_the_nodes_that_both_have(compare):
    a, b = [{"a", "b", "x"}, {"c", "d", "e"}, {"w"}], {"y": 0, "e": 2, "d": 1, "c": 1, "b": 0, "a": 0}
    assert compare(a, b, shared=True) == pytest.approx(compare([0, 0, 1, 1, 1], [0, 0, 1, 1, 2]))
    with pytest.raises(sg.InputError, match="in common"):
        compare(a, {"p": 0}, shared=True)


@pytest.mark.parametrize("other", [{"a": 0}, {"a": 0, "b": 0, "c": 1}])
def test_other_nodes_are_an_error_that_names_the_option(other):
    with pytest.raises(sg.SociographError, match="shared=True"):
        sg.adjusted_mutual_info({"a": 0, "b": 1}, other)
