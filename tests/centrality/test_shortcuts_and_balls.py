"""The searches for graphs with small separators, and for nodes that reach few others."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.sparse import csgraph

import sociograph as sg
from sociograph.core.arrays import with_values
from sociograph.kernels.paths import balls
from sociograph.kernels.paths.bit_parallel_bfs import BitSearch
from sociograph.kernels.paths.brandes import banded, shortcuts
from sociograph.kernels.paths.brandes.unfolded import UnfoldedSearch
from sociograph.kernels.paths.brandes.unweighted import LevelSearch
from sociograph.kernels.paths.brandes.weighted import TightSearch
from sociograph.kernels.paths.distances import Dijkstra, Distances
from tests.centrality.shapes import assert_agrees, with_lengths
from tests.graphs import graphs, parse


def assert_credits_as_in_stages(search, lengths, weights, on_edges, squares=()):
    n = len(weights)
    plain = TightSearch(lengths, np.zeros(n, dtype=int), weights, Dijkstra(lengths), on_edges)
    sources = np.flatnonzero(np.diff(lengths.indptr))[None]
    shares = sources % 3 + 1.0
    assert_allclose(
        search.credits(sources, shares, *squares[:1]), plain.credits(sources, shares, *squares[1:]), atol=1e-9
    )


def whole_lengths(graph, longest):
    lengths = graph.lengths(weighted=False)
    return with_values(lengths, np.random.default_rng(0).integers(1, longest + 1, lengths.nnz).astype(float))


@given(graphs(min_nodes=2, max_nodes=12), st.sampled_from([1, 3]), st.booleans(), st.sampled_from([3, 999]))
def test_shortcuts_agree_with_stages(graph, longest, on_edges, stage_edges):
    lengths, n = whole_lengths(graph, longest), graph.n_nodes
    if not lengths.nnz:
        return
    weights, squares = np.arange(n) % 4 + 1.0, np.zeros((2, lengths.nnz if on_edges else n))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shortcuts, "_MOST_EDGES", 100)
        patch.setattr(shortcuts, "_STAGE_CELLS", stage_edges * shortcuts._WIDTHS[1])
        search = banded.tight_search(lengths, True, np.zeros(n, dtype=int), weights, 10**6, on_edges)
        assert isinstance(search, shortcuts.ShortcutSearch)
        assert_credits_as_in_stages(search, lengths, weights, on_edges, squares)
    assert_allclose(*squares, atol=1e-9)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("scale", [1, 100, 10**6])  # each with its own type for distances
def test_shortcuts_agree_with_networkx_on_a_ring_with_chords(monkeypatch, directed, scale):
    monkeypatch.setattr(banded, "_SHORTCUT_SOURCES", 0)
    monkeypatch.delattr(TightSearch, "credits")
    generator, nodes = np.random.default_rng(0), np.arange(270)
    rows = np.vstack(
        [np.column_stack([nodes, np.roll(nodes, -1)]), np.column_stack([nodes[:-3], nodes[3:]])[::2]]
    )
    rows = np.column_stack([rows, scale * generator.integers(1, 4, len(rows))])
    graph = sg.from_edges(
        rows[:-1] if scale == 1 else np.delete(rows, 269, axis=0), directed=directed, length=2
    )
    expected = nx.edge_betweenness_centrality(with_lengths(graph), weight="length")
    assert_agrees(sg.edge_betweenness_centrality(graph), expected)


@pytest.mark.parametrize("text", ["0-1:0.1 1-2:0.2 0-2:0.3", "0-1:1 1-2:1e16 0-2:1e16"])
def test_rounded_lengths_get_no_shortcuts(text):
    assert shortcuts.find_shortcuts(parse(text, lengths=True).lengths()) is None


@pytest.mark.parametrize("n_stages", [550, 1100])
def test_shortcuts_on_more_paths_than_a_float_holds(n_stages):
    """A ring of stages that each quadruple the paths."""
    n, top = 5 * n_stages, 5 * np.arange(n_stages)
    rows = [np.column_stack(ends) for k in range(1, 5) for ends in ((top, top + k), (top + k, (top + 5) % n))]
    lengths = sg.from_edges(np.concatenate(rows), directed=True).lengths()
    search = banded.tight_search(lengths, True, np.zeros(n, dtype=int), np.ones(n), 10**6, False)
    credits = search.credits(np.array([[0]]), np.ones((1, 1)))
    assert_allclose(credits[top[1:]], n - 1 - top[1:])


@given(graphs(directed=True, min_nodes=2, max_nodes=12), st.booleans(), st.sampled_from([30, 10**6]))
def test_balls_agree_with_plain_searches(graph, on_edges, most_pairs):
    lengths, n = graph.lengths(), graph.n_nodes
    if not lengths.nnz:
        return
    nodes, distances = np.arange(n), csgraph.dijkstra(lengths)
    is_counted = np.isfinite(distances) & (distances > 0) & (nodes % 3 > 0)
    search = balls.BallSearch(lengths, True, n, nodes % 3 > 0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(balls, "_MOST_PAIRS", most_pairs)
        expected = [(np.where(is_counted, distances, 1) ** p * is_counted).sum(axis=1) for p in (0, 1, -1)]
        assert_allclose(search.power_sums(nodes, (0, 1, -1)), expected)
        farthest = (distances + nodes / 2).max(axis=1, where=is_counted, initial=-np.inf)
        assert_allclose(search.farthest(nodes, nodes / 2), farthest)
        assert_credits_as_in_stages(
            UnfoldedSearch(search, nodes + 1.0, on_edges), lengths, nodes + 1.0, on_edges
        )


@pytest.mark.parametrize("weighted", [False, True])
def test_a_shallow_hierarchy_takes_no_pass_over_all_nodes_for_each_source(monkeypatch, weighted):
    """Each node of the top layer leads by two of the middle layer to one of the bottom layer."""
    for search, method in (BitSearch, "power_sums"), (Distances, "power_sums"), (LevelSearch, "credits"):
        monkeypatch.delattr(search, method)
    k = 5_000
    top, middle, bottom = np.arange(3 * k).reshape(3, k)
    ends = (top, middle), (top, np.roll(middle, 1)), (middle, bottom), (np.roll(middle, 1), bottom)
    rows = np.vstack(
        [np.column_stack([*pair, np.full(k, 1 + weighted * (i > 1))]) for i, pair in enumerate(ends)]
    )
    graph, last = sg.from_edges(rows, directed=True, length=2), 1 + weighted
    assert_allclose(sg.harmonic_centrality(graph).array, np.repeat([2 + 3 / (1 + last), 2 / last, 0], k))
    assert_allclose(sg.betweenness_centrality(graph, normalized=False).array, np.repeat([0, 3, 0], k))
    assert_allclose(
        sg.betweenness_centrality(graph, normalized=False, n_samples=3000).array[middle].mean(), 3, rtol=0.1
    )
    assert_allclose(sg.eccentricity(graph).array, np.repeat([1 + last, last, 0], k))
