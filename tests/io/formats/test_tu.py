import gzip
import pickle

import numpy as np
import pytest

import sociograph as sg

TOY = {
    "A": "1, 3\n3, 1\n3, 4\n4, 3\n2, 5\n5, 2",
    "graph_indicator": "1\n2\n1\n1\n2\n3",
    "graph_labels": "1\n-1\n1",
    "node_labels": "10\n20\n30\n40\n50\n60",
    "edge_labels": "7\n7\n8\n8\n7\n7",
}


def read(folder, **changes):
    for part, text in (TOY | changes).items():
        if text is not None:
            (folder / f"TOY_{part}.txt.gz").write_bytes(gzip.compress(text.encode()))
    return sg.read_tu_collection(folder)


def test_graphs_labels_and_edge_types(tmp_path):
    graphs = read(tmp_path)
    assert [graph.edges() for graph in graphs] == [[(0, 1, 1), (1, 2, 1)], [(0, 1, 1)], []]
    assert [graph.node_data["label"].tolist() for graph in graphs] == [[10, 30, 40], [20, 50], [60]]
    assert graphs[0].layers[8].toarray().tolist() == [[0, 0, 0], [0, 0, 1], [0, 1, 0]]
    assert not graphs[0].directed
    assert graphs.to_pandas()["label"].tolist() == [1, -1, 1]
    assert repr(graphs) == "<GraphCollection: TOY, 3 graphs, classes [-1, 1]>"
    assert "<td>-1</td>" in graphs._repr_html_()


def test_selections_and_pickles_keep_their_classes(tmp_path):
    graphs = pickle.loads(pickle.dumps(read(tmp_path)))
    assert graphs[1:].labels.tolist() == [-1, 1]
    assert [graph.n_nodes for graph in graphs[graphs.labels == 1]] == [3, 1]
    assert not graphs.labels.flags.writeable


def test_labels_with_several_components_are_tuples(tmp_path):
    graphs = read(tmp_path, node_labels="1, 2\n3, 4\n" * 3, edge_labels="0, 1\n" * 4 + "2, 3\n" * 2)
    assert graphs[1].node_data["label"].tolist() == [(3, 4), (1, 2)]
    assert (list(graphs[1].layers), graphs[1].layers[2, 3].nnz) == ([(0, 1), (2, 3)], 2)


def test_edges_without_a_mirror_are_directed(tmp_path):
    graphs = read(tmp_path, A="3, 1", edge_labels=None, graph_labels=None, node_labels=None)
    assert (graphs[0].directed, graphs[0].edges(), graphs.labels) == (True, [(1, 0, 1)], None)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"A": "1, 3\n1, 7"}, "Line 2 .* outside 1 to 6"),
        ({"A": "1, 2"}, "Line 1 .* different graphs"),
        ({"A": "1, 3\n1, x"}, "Line 2 .* whole numbers"),
        ({"graph_indicator": "0\n1"}, "Line 1 .* count from 1"),
        ({"node_labels": "1\n2"}, "2 labels for 6 nodes"),
        ({"node_labels": "1,2\n1\n1\n1\n1\n1\n1"}, "Line [12] "),
        ({"graph_indicator": None}, "lacks TOY_graph_indicator"),
        ({"A": None}, "NAME_A.txt"),
    ],
)
def test_broken_collections(tmp_path, change, message):
    with pytest.raises(sg.FileFormatError, match=message):
        read(tmp_path, **change)


@pytest.mark.parametrize(
    ("name", "n_nodes", "n_edges", "node_labels", "edge_types", "classes"),
    [("MUTAG", 3_371, 3_721, 7, 4, [63, 125]), ("AIDS", 31_385, 32_390, 38, 3, [400, 1_600])],
)
def test_real_collections(data, name, n_nodes, n_edges, node_labels, edge_types, classes):
    graphs = sg.read_tu_collection(data / "graph-collections" / name)
    assert graphs.to_pandas()[["n_nodes", "n_edges"]].sum().tolist() == [n_nodes, n_edges]
    assert len({label for graph in graphs for label in graph.node_data["label"]}) == node_labels
    assert len(graphs[0].layers) == edge_types
    assert np.unique(graphs.labels, return_counts=True)[1].tolist() == classes
