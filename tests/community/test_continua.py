"""Graphs in which every region looks like a community, and real communities that look like those."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest

import sociograph as sg


def positive_correlations(rows):
    return sg.from_adjacency(np.corrcoef(rows).clip(0)).without_loops()


def noise(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape)


CONTINUA = {
    "neighbours": lambda seed: sg.similarity_graph(noise(seed, 500, 30)),
    "correlations": lambda seed: positive_correlations(noise(seed, 150, 30)),
    "geometric": lambda seed: nx.random_geometric_graph(600, 0.06, seed=seed),
    "torus": lambda seed: nx.grid_2d_graph(25, 25, periodic=True),
}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", CONTINUA)
def test_a_continuum_is_not_significant(kind, seed):
    assert not sg.find_communities(CONTINUA[kind](seed), rng=seed).significant


def test_groups_in_correlations_are_found():
    found = sg.find_communities(
        positive_correlations(noise(0, 120, 60) + 0.6 * noise(1, 4, 60).repeat(30, 0))
    )
    assert sg.adjusted_mutual_info(found, np.arange(120) // 30) > 0.9


@pytest.mark.parametrize("seed", range(4))
def test_cliques_that_share_nodes_are_no_continuum(seed):
    pairs = {pair for start in range(0, 80, 16) for pair in combinations(range(start, start + 20), 2)}
    assert sg.find_communities(sg.from_edges(sorted(pairs)), rng=seed).n_clusters == 5


@pytest.mark.parametrize(("size", "width"), [(50, 2), (100, 2), (100, 10)])
@pytest.mark.parametrize("copies", [1, 5])
def test_far_blobs_stay_whole_with_repeated_rows(size, width, copies):
    rows = noise(0, 3 * size, width) + np.repeat([[0], [20], [40]], size, axis=0)
    graph = sg.similarity_graph(rows.repeat(copies, axis=0), metric="euclidean")
    assert sg.find_communities(graph).sizes.tolist() == [size * copies] * 3


@pytest.mark.parametrize("method", [sg.find_communities, sg.overlapping_communities])
@pytest.mark.parametrize(("every", "copies"), [(1, 1), (5, 4), (1, 4)])
def test_repeated_rows_change_no_community(method, every, copies):
    rows = noise(0, 300, 30) + np.repeat([[0], [20], [40]], 100, axis=0)
    taken = np.append(np.arange(300), np.arange(0, 300, every).repeat(copies))
    plain, found = (method(sg.similarity_graph(each, metric="euclidean")) for each in (rows, rows[taken]))
    expected = [set(np.flatnonzero(np.isin(taken, list(group))).tolist()) for group in plain.groups()]
    assert sorted(found.groups(), key=min) == sorted(expected, key=min) and found.n_clusters == 3
    assert found.evidence == pytest.approx(plain.evidence)


@pytest.mark.parametrize("values", [[None] * 34, list(range(34)), [np.nan] * 34])
def test_only_equal_values_mark_copies(values):
    graph = sg.datasets.karate_club()
    assert sg.find_communities(graph.with_node_data({"distinct_row": values})) == sg.find_communities(graph)


def test_digits_with_some_rows_ten_times():
    rows, digit = pytest.importorskip("sklearn.datasets").load_digits(return_X_y=True)
    taken = np.append(np.arange(len(rows)), np.arange(0, len(rows), 20).repeat(9))
    found = sg.find_communities(sg.similarity_graph(rows[taken]))
    assert found.n_clusters < 20
    assert sg.adjusted_mutual_info(found.labels, digit[taken]) > 0.85
