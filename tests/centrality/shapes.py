"""Graphs large enough to reach each kernel, and ways to compare their scores with a peer's."""

import networkx as nx
import numpy as np

import sociograph as sg


def _pieces():
    parts = [nx.gnm_random_graph(n, int(1.4 * n), seed=n) for n in (3, 4, 5, 9, 17, 18, 40, 70, 90)]
    return nx.disjoint_union_all([*parts, nx.path_graph(2), nx.cycle_graph(60)])


SHAPES = {
    "social": lambda: nx.powerlaw_cluster_graph(420, 4, 0.4, seed=1),
    "sparse": lambda: nx.gnm_random_graph(400, 470, seed=2),
    "pieces": _pieces,
    "strip": lambda: nx.grid_2d_graph(3, 110),
    "ring": lambda: nx.cycle_graph(300),
    "lollipop": lambda: nx.lollipop_graph(20, 260),
    "cactus": lambda: nx.line_graph(nx.random_labeled_tree(200, seed=3)),
}


def shaped(name, directed, weighted):
    """One of the shapes. Direction drops a tenth of the arcs; lengths are eighths, so that some paths tie."""
    G = nx.convert_node_labels_to_integers(SHAPES[name]())
    rng = np.random.default_rng(0)
    rows = np.array(G.to_directed().edges if directed else G.edges)
    rows = rows[rng.random(len(rows)) < 0.9] if directed else rows
    if weighted:
        rows = np.column_stack([rows, rng.integers(1, 40, len(rows)) / 8])
    return sg.from_edges(rows, directed=directed, length=2 if weighted else None, nodes=range(len(G)))


def with_lengths(graph):
    """The NetworkX graph with the attribute "length" on every edge."""
    G = sg.to_networkx(graph, records=False)
    for _, _, data in G.edges(data=True):
        data.setdefault("length", 1 / data.get("weight", 1))
    return G


def assert_agrees(scores, expected, tolerance=1e-9):
    assert len(scores) == len(expected)
    ours = [scores[name] for name in expected]
    np.testing.assert_allclose(ours, list(expected.values()), rtol=tolerance, atol=tolerance)
