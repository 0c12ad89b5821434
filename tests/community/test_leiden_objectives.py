"""The constant Potts model, two-mode modularity and signed graphs."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csgraph, csr_array

import sociograph as sg
from sociograph.community._leiden import maximize
from sociograph.community._leiden.objectives import finest_level
from tests.graphs import BAR, parse
from tests.reference import objectives as reference

OBJECTIVES = ["modularity", "cpm", "two-mode"]
TRIANGLES = [{0, 1, 2}, {3, 4, 5}]


def random_graph(seed, n, objective, directed, signed, density=0.5):
    """The even and the odd nodes are the sides of a two-mode graph."""
    rng, side = np.random.default_rng(seed), np.arange(n) % 2
    weights = rng.choice([0.5, 1, 2, 3.3, *[-1, -2.5] * signed], (n, n)) * (rng.random((n, n)) < density)
    if objective == "two-mode":
        weights *= (side[:, None] != side) | np.eye(n, dtype=bool)
    weights = weights if directed else np.triu(weights) + np.triu(weights, 1).T
    return sg.from_adjacency(csr_array(weights), directed=directed, signed=signed).with_node_data(type=side)


def plain_score(graph, labels, objective, resolution, weighted=True):
    weights = graph.adjacency.toarray()
    given = (weights if weighted else np.sign(weights), labels, graph.directed, resolution)
    if objective == "two-mode":
        return reference.barber(*given, graph.node_data["type"] == 0)
    return (reference.constant_potts if objective == "cpm" else reference.modularity)(*given)


def held_by_positive_ties(graph, labels):
    labels, edges = np.asarray(labels), graph.adjacency.tocoo()
    keep = (edges.data > 0) & (labels[edges.row] == labels[edges.col])
    ties = csr_array((edges.data[keep], (edges.row[keep], edges.col[keep])), shape=edges.shape)
    return csgraph.connected_components(ties, directed=False)[0] == labels.max() + 1


KINDS = st.tuples(st.sampled_from(OBJECTIVES), st.booleans(), st.booleans())


@given(st.integers(0, 10**6), st.integers(1, 10), KINDS, st.sampled_from([0, 0.4, 1, 2]), st.booleans())
def test_scores_and_objectives_are_the_papers_sums(seed, n, kind, resolution, weighted):
    graph, options = (
        random_graph(seed, n, *kind),
        {"objective": kind[0], "resolution": resolution, "weighted": weighted},
    )
    labels, found = np.random.default_rng(seed).integers(3, size=n), sg.leiden(graph, **options)
    assert sg.modularity(graph, labels, **options) == pytest.approx(plain_score(graph, labels, **options))
    assert found.objective == pytest.approx(plain_score(graph, found.labels, **options))
    assert held_by_positive_ties(graph, found)


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("signed", [False, True])
class TestEachKindOfGraph:
    def test_the_search_ranks_partitions_as_the_objective_does(self, objective, directed, signed):
        graph = random_graph(1, 12, objective, directed, signed)
        level = finest_level(graph.adjacency, directed, objective, 0.7, 1 - 2 * (np.arange(12) % 2))
        tried = np.random.default_rng(0).integers(3, size=(8, 12))
        scores = [(level.score(labels), plain_score(graph, labels, objective, 0.7)) for labels in tried]
        assert np.corrcoef(np.transpose(scores))[0, 1] == pytest.approx(1, abs=1e-12)

    def test_a_sketch_is_as_good_a_start_as_a_full_pass(self, objective, directed, signed, monkeypatch):
        graph = random_graph(3, 150, objective, directed, signed, 0.04)

        def mean_objective(sketched_entries):
            monkeypatch.setattr(maximize, "_SKETCHED_ENTRIES", sketched_entries)
            runs = [sg.leiden(graph, objective=objective, resolution=0.7, rng=seed) for seed in range(3)]
            assert held_by_positive_ties(graph, runs[0])
            return np.mean([run.objective for run in runs])

        assert mean_objective(0) > 0.97 * mean_objective(np.inf) > 0

    def test_the_best_connected_partition_is_found(self, objective, directed, signed, kernel):
        graph = random_graph(2, 6, objective, directed, signed, 0.6)
        allowed = [labels for labels in reference.partitions(6) if held_by_positive_ties(graph, labels)]
        best = max(plain_score(graph, labels, objective, 0.7) for labels in allowed)
        found = [sg.leiden(graph, objective=objective, resolution=0.7, rng=seed) for seed in range(5)]
        assert max(partition.objective for partition in found) == pytest.approx(best)


@pytest.mark.parametrize(("weight", "sizes", "value"), [(0.1, [1] * 6, 0), (1, [3, 3], 3), (10, [6], 62.5)])
def test_the_constant_potts_model_depends_on_the_unit_of_weight(weight, sizes, value, kernel):
    found = sg.leiden(BAR.adjacency * weight, objective="cpm", resolution=0.5)
    assert (found.sizes.tolist(), found.objective) == (sizes, value)


@pytest.mark.parametrize(("weight", "n_clusters"), [(1e-320, 6), (1e300, 1)])
def test_the_constant_potts_model_takes_extreme_weights(weight, n_clusters):
    assert sg.leiden(BAR.adjacency * weight, objective="cpm").n_clusters == n_clusters


def test_barber_on_the_southern_women():
    found = max(
        sg.leiden(sg.datasets.southern_women(), objective="two-mode", rng=seed).objective for seed in range(5)
    )
    assert found == pytest.approx(0.3455, abs=1e-4)


def test_two_mode_modularity_needs_two_modes():
    with pytest.raises(sg.InputError, match="needs a two-mode graph"):
        sg.leiden(BAR, objective="two-mode")
    with pytest.raises(sg.InputError, match="with_node_data"):
        sg.modularity(sg.datasets.chain(4), [0, 0, 1, 1], objective="two-mode")
    assert (
        sg.leiden(sg.datasets.chain(4).with_node_data(type=list("abab")), objective="two-mode").n_clusters
        == 2
    )
    with pytest.raises(sg.InputError, match="objective must be one of"):
        sg.leiden(BAR, objective="potts")


@pytest.mark.parametrize("method", [sg.louvain, sg.leiden])
@pytest.mark.parametrize("scale", [1, 1e-170, 1e170])
def test_a_negative_bridge_parts_the_triangles(method, scale, kernel):
    bar = parse("0-1:1 0-2:1 1-2:1 3-4:1 3-5:1 4-5:1 2-3:-5", signed=True)
    graph = sg.from_adjacency(bar.adjacency * scale, signed=True)
    assert method(graph).groups() == TRIANGLES
    assert method(graph).objective == sg.modularity(graph, TRIANGLES) == pytest.approx(1 / 2)


@pytest.mark.parametrize("objective", ["modularity", "cpm"])
@pytest.mark.parametrize("weighted", [False, True])
def test_enemies_alone_make_no_community(objective, weighted, kernel):
    graph = parse("0-1:-1 0-2:-3 0-3:-1 1-2:-1 2-3:-2", signed=True)
    assert sg.leiden(graph, objective=objective, resolution=0.1, weighted=weighted).n_clusters == 4


def test_trust_ratings(data):
    graph = sg.read_edgelist(data / "field" / "bitcoinotc.csv.gz", directed=True, weight=2, signed=True)
    blind = sg.leiden(graph.filter_edges(min_weight=0))
    for method in (sg.louvain, sg.leiden):
        found = method(graph)
        assert held_by_positive_ties(graph, found)
        assert found.objective > sg.modularity(graph, blind) + 0.005


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("start", ["alone", "together"])
def test_a_hub_takes_only_as_many_leaves_as_pay(start, directed, seed):
    graph = sg.from_edges(
        [(hub, 8 + 500 * hub + leaf) for hub in range(8) for leaf in range(500)], directed=directed
    )
    initial = np.arange(graph.n_nodes) < graph.n_nodes - 1 if start == "together" else None
    cost = 0.05 if directed else 0.1  # so a tenth leaf gains nothing
    found = sg.leiden(graph, objective="cpm", resolution=cost, initial=initial, rng=seed)
    assert found.objective == pytest.approx(8 * 4.5)


def test_hubs_that_share_their_leaves_each_take_as_many_as_pay():
    hubs = np.random.default_rng(0).random((6000, 10)).argsort(axis=1)[:, :3]
    graph = sg.from_edges(np.column_stack([hubs.ravel(), np.arange(10, 6010).repeat(3)]))
    each_hub_with_99_leaves = 10 * (99 - 0.01 * 100 * 99 / 2)
    assert sg.leiden(graph, objective="cpm", resolution=0.01).objective >= each_hub_with_99_leaves
