"""Predicting links and classes: quality beside the classic methods, and speed beside the peers.

``python -m benchmarks.suites.predicting`` prints only the figures of quality, which do not depend on the
machine.
"""

import gzip
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

import sociograph as sg

from ..harness import OURS, Case, Entry, fresh
from ..inputs import data_file, load
from ..peers import to_networkit, to_networkx

LINKED = (
    "LastFM",
    "facebook_combined",
    "wiki-Vote",
    "PGP",
    "email-Enron",
    "ca-GrQc",
    "ca-CondMat",
    "cit-hep-th",
)
LABELLED = ("LastFM", "email-Eu-core")
# method: (NetworkX's function, NetworKit's class)
CLASSIC = {
    "adamic_adar": ("adamic_adar_index", "AdamicAdarIndex"),
    "resource_allocation": ("resource_allocation_index", "ResourceAllocationIndex"),
    "jaccard": ("jaccard_coefficient", "JaccardIndex"),
}
N_PAIRS = 1_000_000


def link_quality(name: str, method: str, splits: range) -> np.ndarray:
    """The mean AUC and hits@100 over some splits."""
    runs = [sg.evaluate_links(load(name)[1], method, rng=rng) for rng in splits]
    return np.mean([(run.auc, run.hits(100)) for run in runs], axis=0)


@cache
def labelled(name: str) -> tuple[str, sg.Graph, np.ndarray]:
    """The name to print, a graph on the names from 0, and each node's class."""
    if not data_file(""):
        graph = sg.datasets.planted_partition(20, 100, 0.08, 0.003)
        return f"generated, like {name}", graph, np.arange(graph.n_nodes) // 100
    if name == "LastFM":
        with gzip.open(data_file("midsize/lastfm_asia_target.csv.gz"), "rt") as file:
            return name, load(name)[1], np.loadtxt(file, int, delimiter=",", skiprows=1)[:, 1]
    graph = sg.read_edgelist(data_file("classic/email-Eu-core.txt.gz"), directed=True)
    classes = np.loadtxt(data_file("classic/email-Eu-core.clusters"), int)[:, 1]
    return name, graph.to_undirected(duplicates="max"), classes


def five_a_class(classes: np.ndarray, rng: int) -> dict[int, int]:
    generator = np.random.default_rng(rng)
    chosen = [generator.permutation(np.flatnonzero(classes == kind))[:5] for kind in np.unique(classes)]
    return {node: classes.item(node) for node in np.concatenate(chosen).tolist()}


def accuracy(found: Any, classes: np.ndarray, known: dict[int, int]) -> float:
    """On the nodes whose class was not given. One without a class counts as wrong."""
    return float(np.delete(np.asarray(found) == classes, list(known)).mean())


def with_labels(graph: sg.Graph, known: dict[int, int]) -> Any:
    peer = to_networkx(graph)
    peer.add_nodes_from((node, {"label": label}) for node, label in known.items())
    return peer


def by_networkx(peer: Any) -> list[int]:
    import networkx

    return networkx.node_classification.local_and_global_consistency(peer)


def _pairs_case(name: str, method: str) -> Case:
    """Random pairs. Each library gets its quickest form of them."""
    label, graph = load(name)
    graph = sg.from_adjacency(graph.without_loops().adjacency)
    pairs = np.random.default_rng(0).integers(graph.n_nodes, size=(N_PAIRS, 2))
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]

    def tuples() -> list[tuple[int, int]]:
        return list(map(tuple, pairs.tolist()))

    def by_function(job: tuple[Any, list[Any]]) -> list[float]:
        import networkx

        return [score for _, _, score in getattr(networkx, CLASSIC[method][0])(*job)]

    def by_class(job: tuple[Any, list[Any]]) -> Any:
        import networkit

        return getattr(networkit.linkprediction, CLASSIC[method][1])(job[0]).runOn(job[1])

    def in_our_order(found: Any) -> list[float]:
        return list(map(dict(found).__getitem__, tuples()))

    def ours(given: Any) -> Entry:
        return Entry(lambda: (fresh(graph)(), given()), lambda job: sg.pair_scores(*job, method=method).array)

    entries = {
        OURS: ours(lambda: pairs),
        f"{OURS}, from tuples": ours(tuples),
        "networkx": Entry(lambda: (to_networkx(graph), tuples()), by_function),
        "networkit": Entry(lambda: (to_networkit(graph), tuples()), by_class, in_our_order),
    }
    return Case(f"{method} of a million pairs", label, entries)


def _labels_case(name: str) -> Case:
    label, graph, classes = labelled(name)
    known = five_a_class(classes, 0)
    entries = {
        OURS: Entry(fresh(graph), lambda copy: sg.propagate_labels(copy, known)),
        "networkx": Entry(lambda: with_labels(graph, known), by_networkx),
    }
    return Case(
        "propagate_labels", label, entries, lambda found, _: f"accuracy {accuracy(found, classes, known):.3f}"
    )


def _evaluation_case(name: str) -> Case:
    """No peer spreads activation."""
    label, graph = load(name)
    return Case(
        "evaluate_links", label, {OURS: Entry(fresh(graph), lambda copy: sg.evaluate_links(copy).auc)}
    )


def cases() -> Iterator[Case]:
    for name in ("LastFM", "facebook_combined", "email-Enron"):
        yield from (_pairs_case(name, method) for method in CLASSIC)
    yield from map(_evaluation_case, ("email-Enron", "tech-RL-caida", "NDwww"))
    yield from map(_labels_case, LABELLED)


if __name__ == "__main__":
    for name in LINKED:
        for method in ("activation", "adamic_adar", "resource_allocation"):
            auc, hits = link_quality(name, method, range(10, 15))
            print(f"{load(name)[0]}: {method}: AUC {auc:.4f}, hits@100 {hits:.4f}", flush=True)
    for label, graph, classes in map(labelled, LABELLED):
        draws = [five_a_class(classes, rng) for rng in range(200, 300)]
        ours = [accuracy(sg.propagate_labels(graph, known), classes, known) for known in draws]
        theirs = [accuracy(by_networkx(with_labels(graph, known)), classes, known) for known in draws]
        print(
            f"{label}: accuracy {np.mean(ours):.3f} (sd {np.std(ours):.3f}), NetworkX {np.mean(theirs):.3f}"
        )
