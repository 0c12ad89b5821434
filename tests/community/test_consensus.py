import pickle
from itertools import combinations

import numpy as np
import pytest

import sociograph as sg
from benchmarks import labelled
from sociograph.community._leiden import ensemble


def test_consensus_runs_disagree_far_less_than_leiden_runs():
    graph = labelled.lfr(600, 0.55, mean_degree=12)

    def disagreement(method):
        runs = [method(graph, rng=seed) for seed in range(3)]
        return np.mean([1 - sg.adjusted_rand(a, b) for a, b in combinations(runs, 2)])

    assert disagreement(sg.consensus_communities) < disagreement(sg.leiden) / 2


def test_confidence_is_how_often_the_runs_put_a_node_with_its_community(monkeypatch):
    graph, runs, shaken = labelled.random_graph("uniform", 40, 3), [], ensemble.Ensemble.shaken
    monkeypatch.setattr(ensemble.Ensemble, "shaken", lambda *given: runs.extend(shaken(*given)) or runs)
    found = sg.consensus_communities(graph, n_runs=5)
    assert len(runs) == 5
    for node in graph.nodes:
        others = found.groups()[found[node]] - {node}
        together = [run[other] == run[node] for run in runs for other in others]
        alone = [sum(run == run[node]) == 1 for run in runs]
        assert found.confidence[node] == pytest.approx(np.mean(together or alone))
    assert found.confidence.array.min() < 0.9
    assert found.objective == pytest.approx(sg.modularity(graph, found))
    assert all(sg.connected_components(graph.subgraph(group)).n_clusters == 1 for group in found.groups())


def test_a_node_torn_between_two_cliques_joins_one_with_little_confidence():
    graph = sg.from_edges([*combinations("abcde", 2), *combinations("vwxyz", 2), ("a", "m"), ("m", "z")])
    found = pickle.loads(pickle.dumps(sg.consensus_communities(graph, n_runs=64)))
    assert found.sizes.tolist() == [6, 5]
    assert isinstance(found.confidence, sg.Scores)
    assert found.confidence["m"] < 0.8 < min(found.confidence[node] for node in "abcdevwxyz")


@pytest.mark.parametrize("batch_entries", [1, 2_000, 10**6])
def test_runs_are_as_good_and_varied_in_any_batches_and_on_any_threads(batch_entries, monkeypatch):
    monkeypatch.setattr(ensemble, "_BATCH_ENTRIES", batch_entries)
    graph = labelled.random_graph("uniform", 150, 4)
    runs, threaded = (
        ensemble.Ensemble([graph.adjacency], False, 1.0, workers).runs(7, np.random.default_rng(0))
        for workers in (1, 3)
    )
    assert np.array_equal(runs, threaded)
    assert len({tuple(run) for run in runs}) == 7
    single = np.mean([sg.leiden(graph, rng=seed).objective for seed in range(7)])
    assert np.mean([sg.modularity(graph, run) for run in runs]) == pytest.approx(single, rel=0.02)


def test_layers_stay_apart_as_in_leiden():
    rows = [(u, v, "team") for u, v in combinations(range(30), 2) if u // 5 == v // 5]
    rows += [(u, v, f"chat {k}") for u, v in combinations(range(0, 30, 5), 2) for k in range(4)]
    graph, teams = sg.from_edges(rows, edge_type=2), np.arange(30) // 5
    assert sg.adjusted_rand(sg.consensus_communities(graph).labels, teams) == 1
    assert sg.adjusted_rand(sg.consensus_communities(graph.combine_layers()).labels, teams) < 1


def test_options():
    graph = labelled.ring_of_cliques(40, 4)
    assert sg.consensus_communities(graph, n_runs=1) == sg.leiden(graph)
    assert sg.consensus_communities(graph, n_runs=2, resolution=10).n_clusters == 40
    with pytest.raises(sg.InputError, match="n_runs"):
        sg.consensus_communities(graph, n_runs=0)
