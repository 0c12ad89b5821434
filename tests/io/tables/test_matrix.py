"""Matrices in text files, which read_graph opens."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import sociograph as sg

from ..edgelist.test_matrices import LAYOUTS, MATRICES
from ..samples import attributes, read

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


@pytest.mark.parametrize("corner", [None, "", "name"])
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("kind", MATRICES)
def test_every_layout_gives_the_graph(kind, layout, corner):
    matrix = np.array(MATRICES[kind])
    height, width = matrix.shape
    rows, side, top = [[f"{own:g}" for own in row] for row in matrix], None, None
    if corner is not None:
        side, top = NAMES[:height], NAMES[:width] if height == width else [f"E{i}" for i in range(width)]
        rows = [[corner, *top], *([name, *row] for name, row in zip(side, rows, strict=True))]
    graph = read("\n".join(LAYOUTS[layout](rows)), "csv", matrix=corner is None or None)
    if height == width:
        assert graph.edges() == sg.from_adjacency(matrix, nodes=side).edges()
    else:
        assert graph.edges() == sg.from_biadjacency(matrix, rows=side, columns=top).edges()


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    arrays(float, (4, 4), elements=st.sampled_from([0, 0, 1, 2.5])), st.permutations(range(4)), st.booleans()
)
def test_rows_and_columns_are_matched_by_label(matrix, order, numbered):
    names = [11, 12, 13, 14] if numbered else NAMES[:4]
    table = pd.DataFrame(matrix, index=names, columns=names).iloc[:, list(order)]
    graph, expected = read(table.to_csv(), "csv"), sg.from_adjacency(matrix, nodes=names)
    assert (graph.nodes, graph.edges(), graph.directed) == (names, expected.edges(), expected.directed)


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        (",a,b\na,0,2\nb,2,0", [("a", "b", 2)]),
        (",a,b,c\na,X,1,\nb,1,X,\nc,,,X", [("a", "b", 1)]),
        ("A,B,C,id\n0,2,0,a\n2,0,0,b\n0,0,0,c", [("a", "b", 2)]),
        (",golf,tea\nAnn,x,\nBo,,X", [("Ann", "golf", 1), ("Bo", "tea", 1)]),
        (",1,2,3\nAnn,1,0,0\nBo,0,0,1", [("Ann", 1, 1), ("Bo", 3, 1)]),
        ("id,golf,tea,jazz\n11,1,0,0\n12,0,1,0\n13,0,0,0", [(11, "golf", 1), (12, "tea", 1)]),
        ("A,B,C,D\n0,2,0,0\n2,0,0,0\n0,0,0,1\n0,0,1,0", [("A", "B", 2), ("C", "D", 1)]),
        ('"a" "b" "c"\n"a" 0 2 0\n"b" 2 0 0\n"c" 0 0 0', [("a", "b", 2)]),
    ],
)
def test_other_matrices(text, edges):
    assert read(text, "csv").edges() == edges


def test_options():
    text = ",a,b,c\na,,,\nb,4,,\nc,,-2,"
    with pytest.raises(sg.InputError, match=r"\('c', 'b'\) in line 4 .*signed=True"):
        read(text, "csv")
    assert "one half is empty" in repr(read(text, "csv", signed=True))
    assert read(text, "csv", signed=True, directed=False).edges() == [("a", "b", 4), ("b", "c", -2)]
    assert not read(text, "csv", weight=False).weighted
    assert read(text.replace("-", ""), "csv", length="weight").edges() == [("b", "a", 0.25), ("c", "b", 0.5)]
    graph = read(text, "csv", weight=False, node_data=pd.DataFrame({"id": ["c", "d"], "age": [3, 4]}))
    assert attributes(graph) == {"age": [None, None, 3, 4]}


def test_labels_that_are_partly_the_same_ask():
    text = ",Ann,Bo,Cy\nAnn,0,1,1\nBo,1,0,0"
    with pytest.raises(sg.FileFormatError, match="'Cy' is on one side only"):
        read(text, "csv")
    assert read(text, "csv", bipartite=False).edges() == [
        ("Ann", "Bo", 1),
        ("Ann", "Cy", 1),
        ("Bo", "Ann", 1),
    ]
    assert read(text, "csv", bipartite=True).n_nodes == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,1,1,0\n1,0,0,1\n1,0,0,0\n0,1,0,0", "matrix=True"),
        ("id,a,b,c\na,0,1,0\nb,1,0,l\nc,0,1,0", "line 3 .*column 'c' is 'l'"),
        (",a,b,Total\na,0,1,1\nb,1,0,1\nTotal,1,1,2", "Line 4 .*'Total'"),
        ("name,x,y,z\nAnn,0,l,1\nBo,1,0,1\nCy,1,0,0", "line 2 .*column 'y' is 'l'"),
        ("name,x,y,z,notes\nAnn,0,1,1,new\nBo,1,0,1,old\nCy,1,0,0,old", "column 'notes' is 'new'"),
        (",x,x,y\nAnn,0,1,1\nBo,1,0,1", "repeats the column label 'x'"),
        (",x,y,z\nAnn,0,1,1\nBo,1,0,l\nCy,1,0,0", "line 3 .*column 'z' is 'l'"),
        (",x,y,z\nAnn,0,1,1\nBo,1,0,1\nAnn,1,0,0", "Line 4 .*repeats the row label 'Ann'"),
    ],
)
def test_errors(text, message):
    with pytest.raises(sg.FileFormatError, match=message):
        read(text, "csv")


@pytest.mark.parametrize("text", [",a,b,w\n0,1,2,5\n1,2,3,4", "u,v,weight\na,1,1\nb,2,0.5", "a b 1\nb c 1"])
def test_lists_of_edges_stay_lists(text):
    assert read(text, "csv").n_edges == 2


def test_real_matrices(data):
    path = data / "field/media-user-matrix.csv"
    graph = sg.read_graph(path)
    assert (graph.n_nodes, graph.n_edges) == (30, 31)
    assert graph.edges() == sg.from_biadjacency(pd.read_csv(path, index_col=0)).edges()
