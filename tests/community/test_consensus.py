import pickle
from itertools import combinations

import numpy as np
import pytest

import sociograph as sg
from benchmarks import labelled
from sociograph.community import consensus


def test_consensus_runs_disagree_far_less_than_leiden_runs():
    graph = labelled.lfr(600, 0.55, mean_degree=12)

    def disagreement(method):
        runs = [method(graph, rng=seed) for seed in range(3)]
        return np.mean([1 - sg.adjusted_rand(a, b) for a, b in combinations(runs, 2)])

    assert disagreement(sg.consensus_communities) < disagreement(sg.leiden) / 2


def test_confidence_is_how_often_the_runs_put_a_node_with_its_community(monkeypatch):
    graph, labellings, run = labelled.random_graph("uniform", 40, 3), [], consensus.maximize
    monkeypatch.setattr(
        consensus, "maximize", lambda *given, **more: labellings.append(run(*given, **more)) or labellings[-1]
    )
    found = sg.consensus_communities(graph, n_runs=5)
    runs = labellings[-5:]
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


def test_options():
    graph = labelled.ring_of_cliques(40, 4)
    assert sg.consensus_communities(graph, n_runs=1) == sg.leiden(graph)
    assert sg.consensus_communities(graph, n_runs=2, resolution=10).n_clusters == 40
    with pytest.raises(sg.InputError, match="n_runs"):
        sg.consensus_communities(graph, n_runs=0)
