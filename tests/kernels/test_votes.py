from collections import Counter

import numpy as np
import pytest
from scipy.sparse import csr_array

from sociograph.kernels.votes import best_of_rows, neighbor_votes, tally


@pytest.mark.parametrize("n_votes", [0, 1, 500])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("n_labels", [7, 2**30, 2**55])  # keys of 32 bits, of 64, and with no room to spare
def test_tally_agrees_with_a_counter(n_votes, weighted, n_labels):
    voters, labels, weights = np.random.default_rng(0).integers(1, 7, (3, n_votes))
    labels, expected = n_labels - labels, Counter()
    for voter, label, weight in zip(voters, labels, weights, strict=True):
        expected[voter, label] += weight if weighted else 1
    votes = tally(voters, labels, weights.astype(float) if weighted else None, 7, n_labels)
    assert [((voter, label), total) for voter, label, total in zip(*votes, strict=True)] == sorted(
        expected.items()
    )


@pytest.mark.parametrize("n_nodes", [20, 400])
@pytest.mark.parametrize("n_labels", [3, 5000])
@pytest.mark.parametrize("weighted", [False, True])
def test_every_count_of_neighbours_agrees_with_a_product(n_nodes, n_labels, weighted):
    rng = np.random.default_rng(0)
    weights = rng.integers(4 if weighted else 2, size=(n_nodes, n_nodes)).astype(float)
    nodes, labels = np.arange(1, n_nodes, 2), rng.integers(n_labels, size=n_nodes)
    degrees = np.count_nonzero(weights[nodes], axis=1)
    votes = neighbor_votes(csr_array(weights), nodes, degrees, labels, n_labels, weighted)
    table = np.zeros((len(nodes), n_labels))
    table[votes.voter, votes.label] = votes.weight
    assert np.array_equal(table, csr_array(weights[nodes]) @ (labels[:, None] == np.arange(n_labels)))


def test_the_first_of_equal_values_wins():
    assert best_of_rows(np.array([0, 0, 0, 2, 2]), np.array([1.0, 3.0, 3.0, -2.0, -5.0])).tolist() == [1, 3]
