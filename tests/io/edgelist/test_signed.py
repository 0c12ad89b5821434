"""Negative ties are read on request, and never become positive ones unasked."""

import pytest

import sociograph as sg

from .test_advice import followed
from .test_layouts import read

SIGNED = [(1, 2, 3), (2, 3, -1)]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("1 2 3\n2 3 -1", "signed"),
        ("% sym signed\n1 2 3\n2 3 -1", "signed"),
        ("% asym multisigned\n1 2 1 100\n1 2 2 200\n2 3 -1 300", "signed"),
        ("# FromNodeId\tToNodeId\tSign\n1\t2\t3\n2\t3\t-1", "signed"),
        ("1,2,3,1600000000\n2,3,-1,1600000001", "weight=2"),
        ("1 2 3.0 1600000000\n2 3 -1.0 1600000001", "weight=2"),
        ("1;2;3,0;old\n2;3;-1,0;new", "weight=2"),
    ],
)
def test_negative_values_ask_for_signed(text, start):
    assert followed(text, start).edges() == SIGNED
    assert [edge[2] for edge in read(text, weight=False).edges()] == [1, 1]


def test_a_dash_for_a_missing_value_is_no_sign():
    assert read("1,2,-,old\n2,3,4,new").n_edges == 2


def test_real_ratings(data):
    path = data / "field/bitcoinotc.csv.gz"
    with pytest.raises(sg.FileFormatError, match="weight=2, signed=True"):
        sg.read_edgelist(path, directed=True)
    graph = sg.read_edgelist(path, signed=True, weight=2, directed=True)
    assert (graph.n_nodes, graph.n_edges, graph.signed) == (5_881, 35_592, True)
    assert sum(weight < 0 for _, _, weight in graph.edges()) == 3_563
