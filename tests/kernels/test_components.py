"""Components found from a sample of the edges are those that a full search finds."""

import numpy as np
import pytest
from scipy.sparse import csgraph

import sociograph as sg
from sociograph.core.arrays import entry_rows, keep_entries
from sociograph.kernels import components


@pytest.mark.parametrize("seed", range(12))
def test_sampling_finds_the_same_pieces(seed, monkeypatch):
    monkeypatch.setattr(components, "_SAMPLED_ENTRIES", 0)
    generator = np.random.default_rng(seed)
    groups = sg.datasets.planted_partition(40, 15, 0.9, 0.0002, rng=seed)
    order = generator.permutation(groups.n_nodes + 20)
    matrix = sg.from_edges(order[np.column_stack(groups.pairs()[:2])], nodes=range(len(order))).adjacency
    expected = csgraph.connected_components(matrix)[1]
    assert 20 < expected.max() < 59
    assert sg.adjusted_rand(components.components(matrix), expected) == 1

    labels = 1 * (generator.random(len(order)) < 0.1)
    inside = keep_entries(matrix, labels[entry_rows(matrix)] == labels[matrix.indices])
    pieces = components.connected_pieces(matrix, labels)
    assert sg.adjusted_rand(pieces, csgraph.connected_components(inside)[1]) == 1
    assert np.bincount(pieces).all()
