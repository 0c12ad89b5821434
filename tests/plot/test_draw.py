import subprocess
import sys
from itertools import combinations

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

import sociograph as sg
from sociograph.plot.palettes import GREY, PALETTE
from tests.graphs import SEVEN, bow, parse
from tests.plot.looking import (
    HOSTILE,
    ODD_GRAPHS,
    colors_of,
    drawn,
    labels_of,
    legend_of,
    new_axes,
    part,
    written,
)

CHAIN = sg.from_edges([("a", "b"), ("b", "c")], node_data={"kind": ["x", "y", "y"], "age": [1.0, 2.0, 4.0]})
BLUE, ORANGE = PALETTE[:2]


def test_it_draws_on_the_given_axes_or_on_a_new_figure():
    ax = new_axes()
    assert sg.draw(SEVEN, ax=ax) is ax
    assert plt.get_fignums() == []
    assert sg.draw(SEVEN).figure is not sg.draw(nx.path_graph(3)).figure


def test_edges_join_the_nodes_of_the_layout():
    ax, positions = drawn(SEVEN), sg.layout(SEVEN)
    assert np.array_equal(part(ax, "nodes").get_offsets(), positions.array)
    assert np.array_equal(
        part(ax, "edges").get_segments(), [[positions[u], positions[v]] for u, v, _ in SEVEN.edges()]
    )


@pytest.mark.parametrize("name", ODD_GRAPHS)
def test_odd_graphs(name):
    graph = ODD_GRAPHS[name]
    ax = drawn(graph, color=list(graph), size=np.zeros(len(graph)), legend=False)
    assert sorted(written(ax)) == sorted(map(str, graph))


@pytest.mark.parametrize(
    "color",
    [
        "kind",
        ["x", "y", "y"],
        {"c": 70, "a": 50, "b": 70},
        [{"a"}, {"b", "c"}],
        (group for group in [["a"], ["c", "b"]]),
        pd.Series({"c": True, "b": True, "a": False}),
    ],
)
def test_every_form_of_partition_colours_the_classes_in_their_own_order(color):
    assert colors_of(drawn(CHAIN, color=color)) == [BLUE, ORANGE, ORANGE]


def test_a_partition_gives_the_largest_cluster_the_first_colour():
    assert colors_of(drawn(CHAIN, color=sg.Partition(CHAIN.nodes, np.array([0, 1, 1])))) == [
        ORANGE,
        BLUE,
        BLUE,
    ]


@pytest.mark.parametrize("color", ["red", (1, 0, 0), ["red", "#ff0000", "red"], np.array([[1.0, 0, 0]] * 3)])
def test_colours_are_taken_as_given(color):
    ax = drawn(CHAIN, color=color)
    assert colors_of(ax) == ["#ff0000"] * 3
    assert ax.get_legend() is None


def test_nodes_without_a_given_colour_are_grey():
    assert colors_of(drawn(CHAIN, color={"b": "red"})) == [GREY, "#ff0000", GREY]


def test_the_legend_names_the_classes_and_what_is_missing():
    ax = drawn(CHAIN, color={"a": "g", "b": "r"})
    assert legend_of(ax) == ["g", "r", "none"]
    assert colors_of(ax) == [BLUE, ORANGE, GREY]
    assert drawn(CHAIN, color="kind", legend=False).get_legend() is None


def test_clusters_past_the_palette_are_grey_and_counted():
    ax = drawn(sg.datasets.chain(25), color=range(25))
    assert colors_of(ax) == [*PALETTE, *[GREY] * 5]
    assert legend_of(ax)[-2:] == ["19", "5 more"]


def test_the_palette_survives_colour_blindness():
    # Protanopia, deuteranopia and tritanopia in linear RGB (Machado, Oliveira and Fernandes 2009).
    visions = [
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ]
    linear = np.array([list(bytes.fromhex(color[1:])) for color in PALETTE]) ** 2.2 / 255**2.2
    for seen in (linear @ np.transpose(visions, (0, 2, 1))).clip(0, 1) ** (1 / 2.2):
        assert min(np.linalg.norm(first - second) for first, second in combinations(seen, 2)) > 0.07


def test_numbers_get_a_scale_with_a_colour_bar():
    ax = drawn(CHAIN, color="age")
    assert colors_of(ax) == [to_hex(plt.get_cmap("viridis")(share)) for share in (0.0, 1 / 3, 1.0)]
    assert "age" in written(ax)
    assert colors_of(drawn(CHAIN, color={"a": 0.5, "b": 2}))[2] == GREY


@pytest.mark.parametrize("scale", [1, 1e-170, 1e170])
def test_area_is_in_proportion_to_size(scale):
    areas = part(drawn(CHAIN, size=CHAIN.node_data["age"] * scale), "nodes").get_sizes()
    assert areas / areas[0] == pytest.approx([1, 2, 4])


def test_negative_sizes_keep_their_order_and_one_number_is_an_area():
    areas = part(drawn(CHAIN, size=[-3, -1, 2]), "nodes").get_sizes()
    assert 0 < areas[0] < areas[1] < areas[2]
    assert part(drawn(CHAIN, size=50), "nodes").get_sizes() == pytest.approx(50)


def test_results_of_a_whole_graph_serve_for_a_part():
    parts = sg.Partition(SEVEN.nodes, np.array([0, 0, 0, 1, 1, 1, 1]))
    scores, positions = sg.Scores(SEVEN.nodes, np.arange(7.0)), sg.layout(SEVEN)
    ax = drawn(SEVEN.subgraph(["B", "C"]), color=parts, size=scores, pos=positions)
    assert colors_of(ax) == [ORANGE, ORANGE]
    assert legend_of(ax) == ["1"]
    assert np.array_equal(part(ax, "nodes").get_offsets(), [positions["B"], positions["C"]])


@pytest.mark.parametrize("scale", [1, 1e-9, 1e9])
def test_every_form_of_positions(scale):
    points = np.array([[0, 0], [1, 2], [3, 1]]) * scale
    by_name = dict(zip("cba", points[::-1], strict=True))
    for pos in (points, by_name, pd.DataFrame(by_name).T):
        ax = drawn(CHAIN, pos=pos)
        assert np.array_equal(part(ax, "nodes").get_offsets(), points)
        assert all(ax.bbox.contains(*point) for point in ax.transData.transform(points))


def test_a_shared_member_is_a_pie_of_its_shares():
    graph = bow(4)
    ax = drawn(graph, color=sg.Cover(graph.nodes, [[1, 0]] * 3 + [[0.75, 0.25]] + [[0, 1]] * 3))
    pies = part(ax, "pies")
    assert colors_of(ax, "pies") == [BLUE, ORANGE]
    assert np.array_equal(pies.get_offsets(), [sg.layout(graph)[3]] * 2)
    corners = [path.vertices @ [1, 1j] for path in pies.get_paths()]
    large, small = [abs((outline[:-1].conj() * outline[1:]).imag.sum()) for outline in corners]
    assert large / small == pytest.approx(3, rel=0.02)


def test_arrows_touch_the_rim_of_their_targets_and_point_at_them():
    graph = parse("0>1 1>2 2>0 2>3")
    ax, positions = drawn(graph, size=100), sg.layout(graph)
    arrows = part(ax, "arrows")
    for (u, v, _), anchor, head in zip(graph.edges(), arrows.get_offsets(), arrows.get_paths(), strict=True):
        span = np.subtract(positions[v], positions[u])
        assert tuple(anchor) == positions[v]
        assert head.vertices[0] == pytest.approx(-5 * span / np.linalg.norm(span))
        assert (head.vertices[1:3] @ span < head.vertices[0] @ span).all()
    assert "arrows" not in [artist.get_gid() for artist in drawn(SEVEN).collections]


def test_strength_shows_as_width_and_a_loop_as_a_ring():
    graph = parse("0-1:9 1-2:1 2-2:1")
    ax = drawn(graph)
    strong, weak = part(ax, "edges").get_linewidths()
    assert strong > 2 * weak
    assert np.array_equal(part(ax, "loops").get_offsets(), [sg.layout(graph)[2]])
    assert len(set(part(drawn(graph, weighted=False), "edges").get_linewidths())) == 1


def test_a_sample_of_edges_is_declared():
    ax = drawn(SEVEN, max_edges=4)
    assert len(part(ax, "edges").get_segments()) == 4
    assert "4 of 9 edges drawn" in written(ax)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (None, ["c", "b", "a"]),
        (1, ["c"]),
        (False, []),
        (["a", "b", "a"], ["a", "b"]),
        ({"a": "first"}, ["first"]),
        ("kind", ["y", "y", "x"]),
    ],
)
def test_choice_of_labels(labels, expected):
    assert [label.get_text() for label in labels_of(drawn(CHAIN, size="age", labels=labels))] == expected


@pytest.mark.parametrize("figure", [{}, {"figsize": (4, 3), "dpi": 200}, {"layout": "constrained"}])
@pytest.mark.parametrize("labels", [None, True])
def test_labels_and_legend_neither_overlap_nor_leave_the_axes(figure, labels):
    graph = sg.datasets.les_miserables()
    ax = sg.draw(graph, color=np.arange(77) % 25, labels=labels, ax=new_axes(**figure))
    ax.figure.draw_without_rendering()
    assert labels_of(ax)[0].get_text() == "Valjean"
    assert labels or len(labels_of(ax)) <= 12
    boxes = [artist.get_window_extent() for artist in [*labels_of(ax), ax.get_legend()]]
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))
    assert all(ax.bbox.padded(1).contains(*corner) for box in boxes for corner in box.corners())


def test_names_stay_text():
    graph = sg.from_edges([("hub", name) for name in HOSTILE], node_data={"$k$": ["_u"] * 4 + ["$v$"] * 3})
    texts = written(drawn(graph, color="$k$", size=pd.Series(1.0, list(graph), name="$s$")))
    assert {*HOSTILE, "$k$", "_u", "$v$", "$s$"} <= set(texts)
    assert "$c$" in written(drawn(CHAIN, color=sg.Scores(CHAIN.nodes, np.ones(3), "$c$")))


def test_control_characters_and_long_names_are_tamed():
    texts = written(drawn(sg.from_edges([("two\nlines", "nul\0"), ("nul\0", "x" * 500)])))
    assert sorted(texts) == ["nul\\x00", "two lines", "x" * 29 + "..."]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"color": "knid"}, r"neither a colour nor a node attribute.*'kind'"),
        ({"color": [1, 2]}, "2 values for 3 nodes"),
        ({"color": {"z": 1}}, "no node 'z'"),
        ({"color": 3}, "color must be"),
        ({"color": sg.Scores(SEVEN.nodes, np.ones(7))}, "result for other nodes"),
        ({"size": "kind"}, "node 'a' has 'x'"),
        ({"size": "height"}, "no node attribute 'height'"),
        ({"size": {"a": 1}}, "no finite value for node 'b'"),
        ({"size": [1, np.inf, 1]}, "infinite for node 'b'"),
        ({"size": -1}, "above 0"),
        ({"pos": {"a": (0, 0)}}, "no finite value for node 'b'"),
        ({"pos": np.zeros((3, 3))}, r"shape is \(3, 3\)"),
        ({"pos": "spring"}, "two numbers"),
        ({"labels": ["d"]}, "no node 'd'"),
        ({"labels": 1.5}, "labels must be"),
        ({"ax": [1, 2]}, "one matplotlib Axes"),
    ],
)
def test_bad_options_are_named_before_a_figure_is_opened(options, message):
    with pytest.raises(sg.SociographError, match=message):
        sg.draw(CHAIN, **options)
    assert plt.get_fignums() == []


def test_without_matplotlib_layout_works_and_draw_names_the_extra():
    script = (
        "import sys; sys.modules['matplotlib'] = None; import sociograph as sg\n"
        "print(sg.layout(sg.datasets.star(3))); sg.draw(sg.datasets.star(3))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert "Positions of 3 nodes" in run.stdout
    assert "sociograph[plot]" in run.stderr
