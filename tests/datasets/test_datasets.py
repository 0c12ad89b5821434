import networkx as nx
import numpy as np
import pytest

import sociograph as sg
from sociograph import datasets


def ties(edges):
    return {frozenset((u, v)): weight for u, v, weight in edges}


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (datasets.karate_club(weighted=True), nx.karate_club_graph()),
        (datasets.les_miserables(), nx.les_miserables_graph()),
        (datasets.florentine_families(), nx.florentine_families_graph()),
        (datasets.southern_women(), nx.davis_southern_women_graph()),
        (datasets.star(6), nx.star_graph(5)),
        (datasets.chain(6), nx.path_graph(6)),
        (datasets.circle(6), nx.cycle_graph(6)),
        (datasets.lattice(3, 4), nx.convert_node_labels_to_integers(nx.grid_2d_graph(3, 4))),
    ],
)
def test_agrees_with_networkx(ours, theirs):
    assert (set(ours.nodes), ours.directed) == (set(theirs), False)
    assert ties(ours.edges()) == ties(theirs.edges(data="weight", default=1))


def test_known_groups():
    karate, women = datasets.karate_club(), datasets.southern_women()
    assert not karate.weighted
    assert dict(zip(karate, karate.node_data["club"], strict=True)) == dict(
        nx.karate_club_graph().nodes("club")
    )
    named = women.nodes.take(women.node_data["type"] == "woman")
    assert set(named) == set(nx.davis_southern_women_graph().graph["top"])


@pytest.mark.parametrize(
    "make", [datasets.star, datasets.chain, datasets.circle, lambda n: datasets.lattice(n, 1)]
)
def test_smallest_shapes(make):
    assert [(make(n).n_nodes, make(n).n_edges) for n in range(3)] == [(0, 0), (1, 0), (2, 1)]


def test_planted_partition_has_the_chances_asked_for():
    graph = datasets.planted_partition(3, [100, 200, 300], 0.2, 0.02)
    group = graph.node_data["group"]
    same = (group[:, None] == group)[np.triu_indices(600, 1)]
    linked = graph.adjacency.toarray()[np.triu_indices(600, 1)]
    assert np.bincount(group).tolist() == [100, 200, 300]
    assert [linked[same].mean(), linked[~same].mean()] == pytest.approx([0.2, 0.02], rel=0.07)
    assert not graph.adjacency.diagonal().any()


def test_planted_partition_follows_its_seed():
    first, again, other = (datasets.planted_partition(2, 20, 0.5, 0.1, rng=rng).edges() for rng in (1, 1, 2))
    assert first == again != other
    assert datasets.planted_partition(0, 5, 1, 1).n_nodes == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: datasets.star(-1), "n must be"),
        (lambda: datasets.lattice(10**6, 10**6), "generators stop"),
        (lambda: datasets.planted_partition(2, 10**5, 1, 1), "generators stop"),
        (lambda: datasets.planted_partition(2, 5, 1.5, 0), "p_in"),
        (lambda: datasets.planted_partition(2, [5], 1, 0), "group_size"),
    ],
)
def test_bad_sizes(call, message):
    with pytest.raises(sg.InputError, match=message):
        call()
