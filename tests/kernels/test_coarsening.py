import numpy as np
from scipy.sparse import csr_array

from sociograph.kernels.coarsening import coarse_graph, contracted, strongest_neighbor_groups

CHAIN = csr_array(np.diag([3.0, 1, 2, 5], 1) + np.diag([3.0, 1, 2, 5], -1))


def test_contracting_adds_up_the_weights():
    assert contracted(CHAIN, np.array([1, 1, 0, 0, 1])).toarray().tolist() == [[4, 6], [6, 6]]


def test_a_coarse_graph_counts_each_edge_inside_a_label_once():
    looped, labels = CHAIN + csr_array(np.diag([7.0, 0, 0, 0, 0])), np.array([1, 1, 0, 0, 1])
    assert coarse_graph(looped, labels, directed=False).toarray().tolist() == [[2, 6], [6, 10]]
    assert coarse_graph(looped, labels, directed=True).toarray().tolist() == [[4, 6], [6, 13]]


def test_each_node_joins_its_strongest_neighbor():
    assert strongest_neighbor_groups(CHAIN, CHAIN.data).tolist() == [0, 0, 1, 1, 1]
