"""What is inferred from a file, and how the repr tells it."""

import pytest

import sociograph as sg

from .test_layouts import PLAIN, read

SNAP = "# Directed graph (each unordered pair of nodes is saved once): x.txt\n# FromNodeId\tToNodeId\n"


def test_snap_is_directed_unless_every_edge_is_listed_both_ways():
    arcs = read(SNAP + "1\t2\n2\t1\n2\t3")
    assert (arcs.directed, arcs.n_edges) == (True, 3)
    assert "direction from a comment" in repr(arcs)
    mirrored = read(SNAP + "1\t2\n2\t1\n2\t2")
    assert (mirrored.directed, mirrored.n_edges) == (False, 2)
    assert "both ways" in repr(mirrored)
    assert read(SNAP + "1\t2\n2\t1", directed=True).directed
    assert not read(SNAP + "1\t2\n2\t3", directed=False).directed
    assert read("# by hand\n#directed network\na b 1\nb a 2").edges() == [("a", "b", 1), ("b", "a", 2)]
    assert not read("# Undirected graph\n1 2").directed


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("% asym positive\n% 3 2 2\n1 2\n1 2\n2 1", [(1, 2, 2), (2, 1, 1)]),
        ("% sym positive\n1 2 1 100\n2 1 1 200", [(1, 2, 2)]),
        ("% asym positive\n1 2\n2 3 4", [(1, 2, 1), (2, 3, 4)]),
        ("% asym positive\n1 2 3 100\n2\t3\n2 3 4", [(1, 2, 3), (2, 3, 5)]),
        ("% sym multiposweighted\n1 2 0.5\n2 1 0.5", [(1, 2, 1)]),
        ("% asym positive\n" + "1 2\n" * 400 + "2 3 4 100", [(1, 2, 400), (2, 3, 4)]),
        ("% asym posweighted\n" + "1 2\n" * 400 + "2 3 4", [(1, 2, 400), (2, 3, 4)]),
    ],
    ids=range(7),
)
def test_konect_repeats_count_and_a_missing_weight_is_one(text, edges):
    assert read(text).edges() == edges


def test_konect_options_still_rule():
    text = "% asym positive\n1 2\n1 2"
    assert read(text, weight=False).edges() == read(text, duplicates="max").edges() == [(1, 2, 1)]


@pytest.mark.parametrize("big", ["1e+05", "1.000000000000000000e+05"])
def test_an_exact_exponent_names_the_same_node_as_its_digits(big):
    assert read(f"99999,{big}\n100000,100001").nodes == [99_999, 100_000, 100_001]


@pytest.mark.parametrize("name", ["1.23457e+06", "1.23457E+11", "1e+17"])
def test_a_rounded_exponent_is_refused(name):
    with pytest.raises(sg.FileFormatError, match=r"line 2 .* rounded"):
        read(f"1,2\n2,{name}")


@pytest.mark.parametrize("first", ["left,right", "cook,guest"])
def test_a_first_row_is_judged_against_the_rows_below(first):
    unlike = read(f"{first}\nAnn,Bo\nBo,Cy")
    assert unlike.edges() == PLAIN and "line 1 taken as the header" in repr(unlike)
    alike = read(f"{first}\nhot,cold\nup,down")
    assert alike.n_edges == 3 and "line 1 taken as an edge" in repr(alike)
    with pytest.raises(sg.FileFormatError, match="header=True or header=False"):
        read(f"{first}\nann,bo\nbo,cy")


def test_a_list_of_opposites_is_read_whole():
    assert read("hot,cold\nleft,right\nparent,child\nstart,end\nup,down").n_edges == 5


@pytest.mark.parametrize("mark", ["#", "# ", "%"])
@pytest.mark.parametrize("gap", [",", "\t", " "])
@pytest.mark.parametrize("comments", [None, "#%", ""])
def test_a_header_behind_a_comment_mark(mark, gap, comments):
    if (mark, gap, comments) == ("# ", " ", ""):
        mark = "#"  # else the mark is a field of its own
    text = mark + "Cook,Guest\nAnn,Bo\nBo,Cy".replace(",", gap)
    for options in (
        {"header": True},
        {"header": True, "source": "Cook", "target": "Guest"},
        {"source": "Cook", "target": "Guest"},
        {"header": True, "source": f"{mark}Cook", "target": "Guest"},
    ):
        assert read(text, comments=comments, directed=True, **options).edges() == PLAIN


def test_a_comment_above_a_header_is_not_the_header():
    assert read("# my friends\nCook Guest\nAnn Bo\nBo Cy", header=True).edges() == PLAIN
    assert read("#my friends\nfrom to\nAnn Bo\nBo Cy", header=True).edges() == PLAIN


@pytest.mark.parametrize(
    "text", ['"from,to",\n"a,b",', '"a,b,1",,\n"b,c,2",,', '"a;b"\n"b;c"', '"a b"\n"b c"', 'a,b\n"b,c"\nc,d']
)
def test_whole_rows_in_one_cell(text):
    with pytest.raises(sg.FileFormatError, match=r"Line \d of the file .* quotes round the whole line"):
        read(text)


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Friends\n\nfrom,to\nAnn,Bo", "title above line 3 skipped"),
        ("from,to\nAnn,Bo\nfrom,to\nBo,Cy", "1 repeated header skipped"),
        (",from,to\n0,Ann,Bo", "row numbers skipped"),
    ],
)
def test_the_repr_tells_what_was_left_out(text, remark):
    assert remark in repr(read(text))


def test_an_evident_layout_needs_no_remark():
    for text in ("from,to\nAnn,Bo\nBo,Cy", "Ann,Bo\nBo,Cy", "1 2\n3 4"):
        assert "line" not in repr(read(text))


def test_two_ends_and_two_flags_make_no_matrix():
    assert read("6,5,1,0\n1,0,1,1\n1,2,1,0\n4,5,0,1").n_edges == 4
    assert read("x,y,old,new\n0,1,1,1\n5,0,0,0\n0,2,0,1").n_edges == 3


def test_x_and_y_do_not_continue_a_series_of_early_letters():
    with pytest.raises(sg.FileFormatError, match="header=True or header=False"):
        read("x,y\ne,a\nc,a\na,f")
    assert "line 1 taken as an edge" in repr(read("x y\ne a\nc a\na f"))


def test_small_counts_beside_zeros_and_ones_are_still_a_matrix():
    with pytest.raises(sg.FileFormatError, match="matrix"):
        read("2,0,1,0\n0,2,0,0\n0,0,0,1\n1,0,1,0\n0,1,0,1")
