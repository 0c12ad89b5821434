import pickle

import numpy as np
import pytest
from hypothesis import given
from scipy.cluster import hierarchy

import sociograph as sg
from sociograph.community._girvan_newman import edge_removal as removal
from tests.graphs import BAR, LINKS, SEVEN, graphs, parse
from tests.reference.communities import girvan_newman_levels


def levels_of(tree):
    return [set(map(frozenset, tree.cut(count).groups())) for count in tree.levels]


def test_worked_values():
    best = sg.girvan_newman(SEVEN).best()
    assert best.groups() == [set("DEFG"), set("ABC")]
    assert best.objective == pytest.approx(59 / 162)
    ranked_once = sg.girvan_newman(SEVEN, recompute=False)
    assert ranked_once.cut(4).groups() == [set("EFG"), set("AC"), {"B"}, {"D"}]


def test_a_weak_tie_goes_before_a_central_one():
    graph = parse("0-1:10 1-2:10 2-3:10 3-4:1 4-5:10")
    assert sg.girvan_newman(graph).cut(2).groups() == [{0, 1, 2, 3}, {4, 5}]
    assert sg.girvan_newman(graph, weighted=False).cut(2).groups() == [{0, 1, 2}, {3, 4, 5}]


@pytest.mark.parametrize("recompute", [True, False])
@given(graph=graphs(directed=False))
def test_every_level_follows_the_definition(graph, recompute):
    tree = sg.girvan_newman(graph, recompute=recompute)
    assert levels_of(tree) == girvan_newman_levels(graph, recompute)
    assert tree.modularities == pytest.approx(
        [sg.modularity(graph, tree.cut(count)) for count in tree.levels]
    )


@pytest.mark.parametrize("graph", [sg.datasets.lattice(5, 6), sg.datasets.karate_club(weighted=True)])
@pytest.mark.parametrize(("name", "value"), [("DENSE_NODES", 0), ("_MOST_DENSE_LEVELS", 3)])
def test_the_sparse_kernel_breaks_ties_alike(graph, name, value, monkeypatch):
    dense = levels_of(sg.girvan_newman(graph))
    monkeypatch.setattr(removal, name, value)
    assert levels_of(sg.girvan_newman(graph)) == dense == girvan_newman_levels(graph)


@pytest.mark.parametrize(("name", "best"), [("karate", 0.4013), ("dolphins", 0.5194), ("football", 0.5996)])
def test_published_modularities(data, name, best):
    assert round(sg.girvan_newman(sg.read_graph(data / f"classic/{name}.gml")).best().objective, 4) == best


@pytest.mark.parametrize("scale", [1e-170, 1e170])
def test_the_scale_of_weights_does_not_matter(scale):
    assert sg.girvan_newman(BAR.adjacency * scale).best().objective == pytest.approx(5 / 14)


def test_stopping_early_gives_the_first_levels_and_reports_progress():
    club, reports = sg.datasets.karate_club(), []
    tree = sg.girvan_newman(club, n_clusters=3, progress=lambda *report: reports.append(report))
    assert levels_of(tree) == levels_of(sg.girvan_newman(club))[:3]
    assert reports == [(done, 78) for done in [*range(1, 15), 78]]
    with pytest.raises(sg.InputError, match="stopped early"):
        tree.cut(4)


def test_sampling_finds_planted_groups_repeatably():
    graph = sg.datasets.planted_partition(3, 150, 0.08, 0.0003)
    first, second = (sg.girvan_newman(graph, n_clusters=3, n_samples=24) for _ in range(2))
    assert sg.adjusted_rand(first.best(), graph.node_data["group"]) > 0.95
    assert levels_of(first) == levels_of(second)


@pytest.mark.parametrize("n_clusters", [None, 2])
@given(graph=graphs(directed=False, min_nodes=2))
def test_scipy_cuts_the_linkage_into_the_same_levels(graph, n_clusters):
    tree = pickle.loads(pickle.dumps(sg.girvan_newman(graph, n_clusters=n_clusters)))
    assert hierarchy.is_valid_linkage(tree.linkage) and hierarchy.is_monotonic(tree.linkage)
    for count in tree.levels:
        labels = hierarchy.fcluster(tree.linkage, tree.levels[-1] - count + 0.5, "distance")
        assert np.array_equal(sg.Partition(tree.nodes, labels).labels, tree.cut(count).labels)


def test_hierarchy_displays():
    tree = sg.girvan_newman(BAR)
    assert repr(tree) == "<Hierarchy: community, 6 in 1 to 6 clusters; best 2, modularity 0.3571>"
    assert tree.to_pandas().idxmax() == 2
    assert "0.357143" in tree._repr_html_()
    assert len(sg.girvan_newman(sg.from_edges([])).best()) == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sg.girvan_newman(LINKS), "to_undirected"),
        (lambda: sg.girvan_newman(BAR, n_clusters=7), "only 6 nodes"),
        (lambda: sg.girvan_newman(BAR, n_samples=0), "n_samples"),
        (lambda: sg.girvan_newman(parse("0-1 2-3")).cut(1), "2 connected components"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(sg.InputError, match=message):
        call()
