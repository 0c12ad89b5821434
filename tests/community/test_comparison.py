from itertools import combinations
from math import log

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sociograph as sg
from sociograph.core.nodes import Nodes

MEASURES = [sg.normalized_mutual_info, sg.adjusted_rand, sg.overlapping_nmi]
label_pairs = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=2, max_size=25)
covers = st.lists(st.sets(st.integers(1, 30)).map(lambda group: group | {0}), min_size=1, max_size=4)


def entropy(*counts):
    return -sum(count / sum(counts) * log(count / sum(counts)) for count in counts if count)


def plain_overlapping_nmi(a, b):
    nodes = set().union(*a, *b)
    n = len(nodes)

    def own(x):
        return entropy(len(x), n - len(x))

    def left(x, y):
        cells = len(x & y), len(nodes - x - y), len(x - y), len(y - x)
        terms = [-cell / n * log(cell / n) if cell else 0 for cell in cells]
        return sum(terms) - own(y) if terms[0] + terms[1] >= terms[2] + terms[3] else own(x)

    shared = sum(own(x) - min(left(x, y) for y in other) for one, other in [(a, b), (b, a)] for x in one)
    largest = max(sum(map(own, a)), sum(map(own, b)))
    return shared / 2 / largest if largest else 1.0


@given(label_pairs)
def test_nmi_follows_its_definition(pairs):
    a, b = map(list, zip(*pairs, strict=True))
    first, second, both = (entropy(*map(labels.count, set(labels))) for labels in (a, b, pairs))
    expected = 2 * (first + second - both) / (first + second) if first + second else 1
    assert sg.normalized_mutual_info(a, b) == pytest.approx(expected, abs=1e-12)


@given(label_pairs)
def test_adjusted_rand_counts_pairs(pairs):
    together = np.array([(u[0] == v[0], u[1] == v[1]) for u, v in combinations(pairs, 2)])
    first, second = together.sum(axis=0)
    chance = first * second / len(together)
    spread = (first + second) / 2 - chance
    expected = (together.all(axis=1).sum() - chance) / spread if spread else 1
    assert sg.adjusted_rand(*zip(*pairs, strict=True)) == pytest.approx(expected)


@pytest.mark.parametrize(("average", "expected"), [("min", 1), ("max", 2 / 3), ("geometric", (2 / 3) ** 0.5)])
def test_averages(average, expected):
    assert sg.normalized_mutual_info([0, 0, 1, 1], [0, 0, 1, 2], average=average) == pytest.approx(expected)


def test_pair_counts_do_not_overflow():
    nodes = np.arange(400_000)
    assert sg.adjusted_rand(nodes % 2, nodes % 4) == pytest.approx(0.5, abs=1e-5)


@given(covers, covers)
def test_overlapping_nmi_follows_its_definition(a, b):
    assert sg.overlapping_nmi(a, b) == pytest.approx(plain_overlapping_nmi(a, b), abs=1e-12)


def test_a_disjoint_cluster_can_be_the_best_match():
    a, b = [{0}, set(range(1, 100))], [set(range(30, 100)), set(range(0, 100, 2)) - {30}]
    assert sg.overlapping_nmi(a, b) == pytest.approx(plain_overlapping_nmi(a, b), abs=1e-12)


@pytest.mark.parametrize("measure", MEASURES)
def test_every_form_is_matched_by_name(measure):
    found = sg.Partition(Nodes.of(["d", "b", "a", "c", "e"]), np.array([0, 1, 1, 0, 0]))
    truth = {"e": "z", "a": "x", "b": "x", "c": "y", "d": "y"}
    forms = [truth, pd.Series(truth), [{"a", "b"}, {"c", "d"}, {"e"}], list("yxxyz")]
    expected = measure([0, 1, 1, 0, 0], [0, 1, 1, 0, 2])
    assert 0 < expected < 1
    for form in forms:
        assert measure(found, form) == pytest.approx(expected)
        assert measure(form, found) == pytest.approx(expected)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("labels", [[], [5], [1, 1, 1], [1, 2, 3], [1, 1, 2]])
def test_a_clustering_agrees_with_itself(measure, labels):
    assert measure(labels, labels) == 1


def test_several_labels_a_node():
    assert sg.overlapping_nmi({1: {"x"}, 2: ["x", "y"], 3: "y"}, [{1, 2}, {2, 3}]) == 1


def test_a_cover_is_compared_by_its_groups():
    cover = sg.Cover(["b", "a", "c"], [[0.5, 0.5], [1, 0], [0, 1]])
    assert sg.overlapping_nmi(cover, [{"a", "b"}, {"b", "c"}]) == 1
    assert sg.overlapping_nmi([0, 0, 1], cover) == sg.overlapping_nmi([{"a", "b"}, {"c"}], cover) < 1
    with pytest.raises(sg.InputError, match="harden"):
        sg.adjusted_rand([0, 0, 1], cover)


def test_unassigned_nodes_stand_alone():
    assert sg.adjusted_rand(sg.Partition(Nodes.range(4), np.array([0, 0, -1, -1])), [0, 0, 1, 2]) == 1


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        ([0, 1], [0, 1, 1], "3 values for 2 nodes"),
        ([0, None], [0, 1], "has no cluster"),
        ({1: 0, 2: 0}, {"1": 0, "2": 0}, "'1'"),
        ([{"b"}, {"a"}], [0, 1], "order is not known"),
        (3, [0], "must be a result"),
        (np.eye(2), [0, 1], "shape"),
    ],
)
def test_bad_input(measure, a, b, message):
    with pytest.raises(sg.SociographError, match=message):
        measure(a, b)
