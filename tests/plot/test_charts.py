import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex

import sociograph as sg
from sociograph.plot.palettes import GREY, PALETTE
from tests.graphs import LINKS, SEVEN, SIX, parse
from tests.plot.looking import HOSTILE, ODD_GRAPHS, labels_of, legend_of, new_axes, part, purity, written

PICTURES = {
    "dendrogram": lambda graph, ax: sg.plot_dendrogram(sg.girvan_newman(graph), ax=ax),
    "fiedler": lambda graph, ax: sg.plot_fiedler(graph, ax=ax),
    "adjacency": lambda graph, ax: sg.plot_adjacency(graph, ax=ax),
    "memberships": lambda graph, ax: sg.plot_memberships(sg.fuzzy_majorclust(graph), ax=ax),
    "activation": lambda graph, ax: sg.plot_activation(
        graph, sg.spread_activation(graph, graph.nodes[:1]), ax=ax
    ),
}


def ticks(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


@pytest.mark.parametrize("picture", PICTURES)
def test_each_picture_uses_the_given_axes_and_keeps_names_as_text(picture):
    graph, ax = sg.from_edges([("hub", name) for name in HOSTILE]), new_axes()
    assert PICTURES[picture](graph, ax) is ax
    assert plt.get_fignums() == []
    assert set(HOSTILE) <= set(written(ax))


@pytest.mark.parametrize("picture", PICTURES)
@pytest.mark.parametrize("name", ODD_GRAPHS)
def test_odd_graphs(picture, name):
    graph = ODD_GRAPHS[name]
    assert set(map(str, graph.nodes[:1])) <= set(written(PICTURES[picture](graph, new_axes())))


def test_a_result_of_the_wrong_kind_names_the_function_to_call():
    with pytest.raises(sg.InputTypeError, match=r"girvan_newman\(\).*not a Partition"):
        sg.plot_dendrogram(sg.leiden(SEVEN))
    with pytest.raises(sg.InputTypeError, match=r"fuzzy_majorclust\(\)"):
        sg.plot_memberships(SEVEN)
    with pytest.raises(sg.InputTypeError, match=r"spread_activation\(\)"):
        sg.plot_activation(SEVEN, "A")
    with pytest.raises(sg.InputError, match="to_undirected"):
        sg.plot_fiedler(LINKS)
    with pytest.raises(sg.InputTypeError, match="each edge"):
        sg.draw(SEVEN, size=sg.edge_betweenness_centrality(SEVEN))


@pytest.mark.parametrize("graph", [sg.datasets.karate_club(), parse("0-1 1-2 2-3 4-5 5-6 7-7")])
def test_a_line_through_the_dendrogram_crosses_one_branch_a_cluster(graph):
    tree = sg.girvan_newman(graph)
    ax = sg.plot_dendrogram(tree)
    elbows = np.array(part(ax, "tree").get_segments())
    crossed = [np.sum((elbows[:, 1, 0] <= k) & (k < elbows[:, 0, 0])) for k in tree.levels]
    assert crossed == tree.levels.tolist()
    assert np.array_equal(ax.child_axes[0].lines[0].get_ydata(), tree.modularities)
    assert ax.lines[0].get_xdata()[0] == tree.best().n_clusters


def test_leaves_carry_their_names_and_the_colours_of_the_chosen_level():
    tree = sg.girvan_newman(SEVEN)
    ax = sg.plot_dendrogram(tree, n_clusters=3)
    branches = part(ax, "tree")
    for node, branch, color in zip(SEVEN, branches.get_segments(), branches.get_colors(), strict=False):
        assert ticks(ax.yaxis)[int(branch[0, 1])] == node
        assert to_hex(color) == PALETTE[tree.cut(3)[node]]


def test_a_dendrogram_may_be_deeper_than_python_recurses():
    n = 3_000
    parents = np.maximum(np.arange(n) - 1, 0)
    ax = sg.plot_dendrogram(sg.Hierarchy(sg.datasets.chain(n).nodes, np.arange(n), parents, np.zeros(n)))
    assert len(part(ax, "tree").get_segments()) == 2 * n - 1
    assert ticks(ax.yaxis) == []


def test_the_fiedler_vector_rises_and_is_split_between_the_triangles():
    ax = sg.plot_fiedler(SIX)
    dots = ax.collections[0]
    assert np.array(dots.get_offsets())[:, 1] * 12**0.5 == pytest.approx([-2, -1, -1, 1, 1, 2])
    assert set(ticks(ax.xaxis)[:3]) in ({"1", "2", "3"}, {"4", "5", "6"})
    assert part(ax, "split").get_xdata()[0] == 2.5
    assert len(set(map(to_hex, dots.get_facecolors()[:3]))) == 1


def test_a_partition_that_is_no_cut_of_the_order_gets_no_line():
    ax = sg.plot_fiedler(SIX, [{2, 6}, {1, 3, 4, 5}])
    assert [line.get_gid() for line in ax.lines] == [None]


def test_the_matrix_is_the_adjacency_in_the_order_of_its_labels():
    ax = sg.plot_adjacency(LINKS, [{"a", "f"}, {"b", "c", "d", "e"}])
    names, image = ticks(ax.yaxis), ax.images[0].get_array()
    assert names == ticks(ax.xaxis) == ["c", "d", "e", "b", "a", "f"]
    filled = {(names[row], names[column]) for row, column in np.argwhere(image[..., 3])}
    assert filled == {(u, v) for u, v, _ in LINKS.edges()}
    assert [to_hex(image[0, 1]), to_hex(image[4, 0])] == [PALETTE[1], "#000000"]


def test_a_stronger_edge_is_darker():
    graph = parse("0-1:5 1-2:1")
    opacity = sg.plot_adjacency(graph, [0, 0, 0]).images[0].get_array()[..., 3]
    assert opacity[0, 1] > opacity[0, 2] > 0


def test_a_large_matrix_is_binned_and_shows_its_blocks():
    graph = sg.datasets.planted_partition(2, 10_000, 0.001, 0.00002)
    ax = sg.plot_adjacency(graph, "group")
    opacity = ax.images[0].get_array()[..., 3]
    half = len(opacity) // 2
    assert len(opacity) < 1_000
    assert opacity[:half, :half].mean() > 10 * opacity[:half, half:].mean() > 0
    assert legend_of(ax) == ["0", "1"]


def test_memberships_are_stacked_with_the_purest_first():
    ax = sg.plot_memberships(sg.Cover(list("abcd"), [[0.6, 0.4], [0.1, 0.9], [1, 0], [0, 0]]))
    heights = [patch.get_data().values - patch.get_data().baseline for patch in ax.patches]
    assert ticks(ax.xaxis) == ["c", "a", "b", "d"]
    assert np.array(heights) == pytest.approx(np.array([[1, 0.6, 0.1, 0], [0, 0.4, 0.9, 0]]))


def test_binned_memberships_keep_each_clusters_area():
    cover = sg.Cover(range(2_500), np.random.default_rng(0).dirichlet(np.ones(25), 2_500))
    ax = sg.plot_memberships(cover)
    areas = [(top - base) @ np.diff(edges) for top, edges, base in (patch.get_data() for patch in ax.patches)]
    assert areas == pytest.approx([*cover.sizes[:20], cover.sizes[20:].sum()])
    assert to_hex(ax.patches[-1].get_facecolor()) == GREY


def test_activation_shows_the_sources_and_the_most_activated():
    activation = sg.spread_activation(SEVEN, "A")
    ax = sg.plot_activation(SEVEN, activation, max_nodes=3)
    assert [label.get_text() for label in labels_of(ax)] == ["A", "B", "C", "D"]
    nodes = part(ax, "nodes")
    assert np.array_equal(part(ax, "rings").get_offsets(), nodes.get_offsets()[:1])
    assert (np.diff(nodes.get_sizes()) < 0).all()
    assert "ringed: sources; the top 3 of 6 nodes reached" in written(ax)


def test_activation_takes_labels_and_positions_for_the_whole_graph():
    points, activation = np.arange(14.0).reshape(7, 2), sg.spread_activation(SEVEN, "G")
    ax = sg.plot_activation(SEVEN, activation, max_nodes=0, labels={"A": "far", "G": "here"}, pos=points)
    assert [label.get_text() for label in labels_of(ax)] == ["here"]
    assert np.array_equal(part(ax, "nodes").get_offsets(), points[-1:])


def test_facebook_communities_are_told_apart(data):
    graph = sg.read_edgelist(data / "midsize/facebook_combined.txt.gz")
    communities = sg.leiden(graph)
    nodes = part(sg.draw(graph, color=communities, size=sg.pagerank(graph)), "nodes")
    assert purity(nodes.get_offsets(), communities.labels) > 0.93
    assert len(set(map(to_hex, nodes.get_facecolors()))) == communities.n_clusters
