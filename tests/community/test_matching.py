import inspect
import json
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sociograph as sg


def spans(*pairs):
    return [set(range(*pair)) for pair in pairs]


def test_births_splits_merges_and_ends():
    before = spans((0, 10), (10, 16), (16, 20), (20, 24), (24, 27))
    now = sg.match_communities(before, spans((30, 45), (10, 20), (6, 10), (0, 6), (24, 28)))
    assert [now[node] for node in (0, 6, 10, 16, 24, 30)] == [0, 6, 1, 1, 4, 5]
    assert (now.born, now.split, now.merged, now.ended) == ((5,), {0: (0, 6)}, {1: (1, 2)}, (3,))
    assert repr(now).endswith("1 born, 1 split, 1 merged, 1 ended>")
    copy = pickle.loads(pickle.dumps(now))
    assert (copy, copy.split, copy.sizes.tolist()) == (now, now.split, [6, 10, 0, 0, 4, 15, 4])
    assert json.loads(json.dumps(now.to_dict()))["30"] == 5


def test_numbers_stay_when_sizes_change_places_and_a_stray_node_is_no_event():
    now = sg.match_communities(spans((0, 6), (6, 11)), spans((0, 5), (5, 11)))
    assert (now[0], now[10], now.born, now.split, now.merged, now.ended) == (0, 1, (), {}, {}, ())


def test_a_community_lives_on_when_most_of_its_members_are_replaced():
    assert sg.match_communities(spans((50, 70), (0, 10)), spans((7, 20)))[7] == 1


def test_a_chain_never_gives_out_a_number_twice():
    now = sg.match_communities(spans((0, 5), (5, 9)), spans((0, 5)))
    now = pickle.loads(pickle.dumps(sg.match_communities(now, spans((0, 5)))))
    assert sg.match_communities(now, spans((0, 5), (20, 25))).born == (2,)


def test_labels_that_are_numbers_are_kept():
    assert sg.match_communities({"a": 7, "b": 3, "c": -1}, {"b": "x", "a": "y", "c": "z"}) == {
        "a": 7,
        "b": 3,
        "c": 8,
    }
    assert sg.match_communities(["q", "q", "p"], [5, 5, 9]).labels.tolist() == [1, 1, 0]
    with pytest.raises(sg.InputError, match="list of sets"):
        sg.match_communities({"a": 10**12}, {"a": 0})


SNAPSHOT = st.dictionaries(st.integers(0, 14), st.integers(0, 4))


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.lists(SNAPSHOT, min_size=2, max_size=5))
def test_any_chain_keeps_the_clusters_and_accounts_for_every_number(snapshots):
    last, used = snapshots[0], set(snapshots[0].values())
    for snapshot in snapshots[1:]:
        now = sg.match_communities(last, snapshot)
        old, new = set(last.values()), set(now.values())
        assert sg.adjusted_rand(now, snapshot) == 1
        assert now.n_clusters == len(new)
        assert all(node in now.groups()[number] for node, number in now.items())
        assert not (new - old) & used
        assert set(now.born) <= new - old
        assert set(now.ended) <= old - new
        assert sg.match_communities(now, snapshot) == now
        last, used = now, used | new


GRAPH = sg.datasets.planted_partition(3, 5, 1.0, 0.1)
GAPS = sg.match_communities([9] * 5 + [2] * 5 + [5] * 5, np.arange(15) // 5)
PUBLIC = {name: getattr(sg, name) for name in sg.__all__ if inspect.isfunction(getattr(sg, name))}


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, function in PUBLIC.items()
        if list(inspect.signature(function).parameters)[1:2]
        in (["partition"], ["classes"], ["clusters"], ["group"])
        and name not in ("volume", "edge_memberships")
    ],
)
def test_functions_take_gaps_as_they_take_any_labels(name):
    with_gaps, plain = PUBLIC[name](GRAPH, GAPS), PUBLIC[name](GRAPH, dict(GAPS))
    plt.close("all")
    assert repr(with_gaps) == repr(plain)


def test_edits_tables_and_pictures_take_gaps():
    assert sorted(GRAPH.contract(GAPS).nodes) == [2, 5, 9]
    assert sg.leiden(GRAPH, initial=GAPS).n_clusters == 3
    assert sg.overlapping_nmi(GAPS, np.arange(15) // 5) == 1
    assert GAPS._repr_html_().count("<tr") == 4
    assert [text.get_text() for text in sg.draw(GRAPH, color=GAPS).get_legend().get_texts()] == [
        "2",
        "5",
        "9",
    ]
    plt.close("all")
