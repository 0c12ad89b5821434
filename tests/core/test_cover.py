import pickle

import numpy as np
import pytest
from scipy.sparse import csr_array, issparse

import sociograph as sg

NAMES = ["<a>", "b", "c", "d", "e"]
SHARES = [[0, 1, 0], [0, 0.5, 0.5], [0, 0.2, 0.8], [0, 0, 1], [0, 0, 0]]


@pytest.fixture(params=[np.array, csr_array])
def cover(request):
    return pickle.loads(pickle.dumps(sg.Cover(NAMES, request.param(SHARES), centers=np.array([7, 8, 9]))))


def test_clusters_are_numbered_largest_first_as_when_hardened(cover):
    assert dict(cover) == {"<a>": {1: 1}, "b": {0: 0.5, 1: 0.5}, "c": {0: 0.8, 1: 0.2}, "d": {0: 1}, "e": {}}
    assert cover.sizes.tolist() == [2.3, 1.7]
    assert cover.harden().labels.tolist() == [1, 0, 0, 0, -1]
    assert cover.centers.tolist() == cover.harden().centers.tolist() == [9, 8]


def test_a_cluster_that_is_nobodys_strongest_comes_last():
    cover = sg.Cover(["a", "b"], [[0.4, 0.6, 0], [0.4, 0, 0.6]])
    assert cover.memberships.tolist() == [[0.6, 0, 0.4], [0, 0.6, 0.4]]


def test_groups_and_overlaps(cover):
    assert cover.groups(0.5) == [{"b", "c", "d"}, {"<a>", "b"}]
    assert cover.groups(threshold=0) == [{"b", "c", "d"}, {"<a>", "b", "c"}]
    assert cover.overlaps(0.3) == {"b": {0: 0.5, 1: 0.5}}
    assert list(cover.overlaps()) == (["b", "c"] if issparse(cover.memberships) else ["b"])


def test_tables_and_display(cover):
    assert sg.table(topic=cover).loc["c"].to_dict() == {"topic_0": 0.8, "topic_1": 0.2}
    assert "5 in 2 clusters" in repr(cover)
    assert "&lt;a&gt;" in cover._repr_html_()


def test_it_cannot_be_changed(cover):
    with pytest.raises(ValueError, match="read-only"):
        cover.memberships[0, 1] = 0.5


@pytest.mark.parametrize(
    "shares", [[[1.0]], [0.5, 0.5], [[1, 0], [2, -1]], [[1, 0], [np.nan, 1]], [[1, 0], [0.5, 0.2]]]
)
def test_shares_must_fit_the_names_and_add_up(shares):
    with pytest.raises(sg.InputError, match=r"2 names|'b'"):
        sg.Cover(["a", "b"], shares)
