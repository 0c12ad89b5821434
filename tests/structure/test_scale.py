"""Hubs, long chains and dense graphs take no more work than they must."""

import math
from unittest.mock import patch

import numpy as np
import pytest

import sociograph as sg
from sociograph.kernels import triangles as listing
from sociograph.structure import cores

N = 200_000


def watched(module, name):
    return patch.object(module, name, wraps=getattr(module, name))


@pytest.mark.parametrize("kind", ["undirected", "in and out"])
def test_no_pair_of_a_hubs_ties_is_looked_at(kind):
    rows = np.column_stack([np.full(N, N // 2), np.arange(N) + (np.arange(N) >= N // 2)])
    rows[::2] = rows[::2, ::-1]
    graph = sg.from_edges(rows, directed=kind != "undirected")
    hub, paths = N // 2, (N // 2) ** 2 if graph.directed else N * (N - 1)
    with watched(listing, "_closed_pairs") as blocks:
        assert sg.transitivity(graph) == sg.clustering_coefficient(graph)[hub] == 0
        assert sg.constraint(graph)[hub] == pytest.approx(1 / N)
        assert sg.effective_size(graph)[hub] == N
        assert sg.triad_census(graph)["003"] == math.comb(N, 3)
        assert sg.brokerage(graph, np.arange(N + 1))[hub]["liaison"] == paths
    assert blocks.call_count == 0
    assert set(sg.core_number(graph).array) == {1}


@pytest.mark.parametrize("direction", [None, "both", "in", "out"])
def test_a_long_path_is_peeled_in_a_few_rounds(direction):
    names = np.random.default_rng(0).permutation(N)
    graph = sg.from_edges(np.column_stack([names[:-1], names[1:]]), directed=direction is not None)
    with watched(cores, "row_entries") as rounds, watched(cores, "_with_chains") as searches:
        numbers = sg.core_number(graph, direction=direction or "both")
    assert set(numbers.array) == {0 if direction in ("in", "out") else 1}
    assert rounds.call_count < 5 and searches.call_count == 1


def test_a_strip_that_no_search_shortens_takes_few_rounds_too():
    rows = np.concatenate([np.column_stack([np.arange(N - step), np.arange(step, N)]) for step in (1, 2)])
    with watched(cores, "row_entries") as rounds:
        assert set(sg.core_number(sg.from_edges(rows)).array) == {2}
    assert rounds.call_count < 50


def test_a_long_path_is_all_bridges():
    graph = sg.datasets.chain(N)
    assert (len(sg.bridges(graph)), len(sg.articulation_points(graph))) == (N - 1, N - 2)


def test_triangles_come_in_bounded_blocks_and_stop_when_asked():
    ties = listing.Ties(sg.from_adjacency(np.ones((200, 200))).adjacency, False)
    sizes = [len(block[0]) for block in ties.triangles(1)]
    assert sum(sizes) == math.comb(200, 3) > 5 * max(sizes)
    with (
        patch.object(listing, "_closed_pairs", side_effect=KeyboardInterrupt) as blocks,
        pytest.raises(KeyboardInterrupt),
    ):
        ties.shared_neighbors(2)
    assert blocks.call_count <= 4 < len(sizes)
