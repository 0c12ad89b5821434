"""A matrix is never read as a list of edges, and the call that its error suggests gives the graph."""

import re

import numpy as np
import pandas as pd
import pytest

import sociograph as sg

SQUARE = [[0, 4, 2, 0, 7], [3, 0, 5, 1, 0], [2, 6, 0, 3, 1], [0, 1, 4, 0, 2], [5, 0, 2, 8, 0]]
MATRICES = {
    "square": SQUARE,
    "three": [[0, 2, 1], [2, 0, 4], [3, 0, 0]],
    "dense": (np.array(SQUARE) + 1.5).tolist(),
    "wide": [[0, 2, 0, 1, 0, 3], [4, 0, 0, 0, 1, 0], [0, 0, 5, 2, 0, 0]],
    "tall": [[1, 0, 1], [0, 1, 1], [1, 1, 0], [0, 0, 1], [1, 0, 0]],
    "ratings": [[5, 3, 4, 2], [4, 4, 1, 5], [2, 5, 3, 3], [1, 2, 5, 4], [3, 3, 2, 1], [4, 1, 1, 2]],
}
LAYOUTS = {
    "commas": lambda rows: [",".join(row) for row in rows],
    "semicolons": lambda rows: [";".join(row).replace(".", ",") for row in rows],
    "tabs": lambda rows: ["\t".join(row) for row in rows],
    "spaces": lambda rows: ["  ".join(row) for row in rows],
    "title": lambda rows: ["Who met whom", "", *map(",".join, rows)],
    "margins": lambda rows: [",,", *("," + ",".join(row) + "," for row in rows), ",,"],
    "gaps": lambda rows: [line for row in rows for line in (",".join(row), "# note")],
    "blanks": lambda rows: [",".join("" if own == "0" else own for own in row) for row in rows],
    "dashes": lambda rows: [",".join("-" if own == "0" else own for own in row) for row in rows],
}


def advised(path):
    with pytest.raises(sg.FileFormatError, match=r"Line \d+ of .* matrix") as error:
        sg.read_edgelist(path)
    call = re.search(r"Use (read_graph\(.*?\));", str(error.value))[1]
    return eval(f"sg.{call}", {"sg": sg, "path": path})


@pytest.mark.parametrize("corner", [None, "", "name"])
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("kind", MATRICES)
def test_the_advice_for_a_matrix_gives_its_graph(kind, layout, corner, tmp_path):
    matrix = np.array(MATRICES[kind])
    height, width = matrix.shape
    rows = [[f"{own:g}" for own in row] for row in matrix]
    side = top = None
    if corner is not None:
        side = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"][:height]
        top = side if height == width else [f"E{i}" for i in range(width)]
        rows = [[corner, *top], *([name, *row] for name, row in zip(side, rows, strict=True))]
    path = tmp_path / "matrix.txt"
    path.write_text("\n".join(LAYOUTS[layout](rows)))
    if height == width:
        expected = sg.from_adjacency(matrix, nodes=side)
    else:
        expected = sg.from_biadjacency(matrix, rows=side, columns=top)
    assert advised(path).edges() == expected.edges()


@pytest.mark.parametrize(
    ("text", "n_nodes", "n_edges"),
    [
        (",a,b\na,0,2\nb,2,0", 2, 1),
        (",b,c,a\na,1,0,0\nb,0,2,1\nc,2,0,0", 3, 2),
        ("id,1,2,3\n1,0,5,1\n2,5,0,0\n3,1,0,0", 3, 2),
        (",golf,tea,jazz\nAnn,x,,x\nBo,,x,", 5, 3),
        (",golf,tea\nAnn,TRUE,FALSE\nBo,TRUE,TRUE", 4, 3),
        ("A,B,C,D\n0,2,1,0\n1,0,0,1\n1,0,0,0\n0,1,0,0", 4, 6),
        ("id,golf,tea,jazz\n11,1,0,1\n12,0,1,1\n13,0,1,0", 6, 5),
        ('"a" "b" "c"\n"a" 0 2 1\n"b" 2 0 0\n"c" 1 0 0', 3, 2),
        ("a,0,2,1\nb,2,0,0\nc,1,0,0", 3, 2),
        ("0.2,0.5,0.1\n0.7,0.3,0.4", 5, 6),
        (",a,b,c\na,,,\nb,2,,\nc,1,3,", 3, 3),
    ],
)
def test_other_matrices(text, n_nodes, n_edges, tmp_path):
    (tmp_path / "matrix.csv").write_text(text)
    graph = advised(tmp_path / "matrix.csv")
    assert (graph.n_nodes, graph.n_edges) == (n_nodes, n_edges)


@pytest.mark.parametrize("labelled", [False, True])
def test_a_matrix_larger_than_the_sample(labelled, tmp_path):
    matrix = np.random.default_rng(0).binomial(1, 0.02, (320, 320))
    pd.DataFrame(matrix).to_csv(tmp_path / "matrix.csv", header=labelled, index=labelled)
    edges = [(int(u), int(v), w) for u, v, w in advised(tmp_path / "matrix.csv").edges()]
    assert edges == sg.from_adjacency(matrix).edges()


def test_a_real_two_mode_matrix(data):
    graph = advised(data / "field/media-user-matrix.csv")
    assert (graph.n_nodes, graph.n_edges) == (30, 31)
