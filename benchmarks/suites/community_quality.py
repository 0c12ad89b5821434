"""How well ``find_communities`` recovers known communities, beside Leiden and igraph's Leiden and Infomap.

``python -m benchmarks.suites.community_quality`` prints the tables of the manual. The suite's cases time it.
"""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

import sociograph as sg

from .. import labelled, peers
from ..harness import OURS, Case, Entry, fresh
from ..inputs import data_file, load

SEEDS = range(3)
GENERATED: dict[str, Callable[[], sg.Graph]] = {
    "LFR, 10,000 nodes, mixing 0.3": partial(labelled.lfr, 10_000, 0.3),
    "LFR, 10,000 nodes, mixing 0.6": partial(labelled.lfr, 10_000, 0.6),
    "ring of 100 cliques of 5": partial(labelled.ring_of_cliques, 100, 5),
    "ring of 1,000 cliques of 4": partial(labelled.ring_of_cliques, 1000, 4),
    "digits, 10 neighbours": labelled.digits,
    "digits, 5 neighbours": partial(labelled.digits, 5),
    "3 far blobs of 1,000 in 2 dimensions": partial(labelled.blobs, [1000] * 3, 2, 30),
    "3 far blobs of 1,000 in 10 dimensions": partial(labelled.blobs, [1000] * 3, 10, 30),
    "3 far blobs of 30 in 5 dimensions": partial(labelled.blobs, [30] * 3, 5, 30),
    "4 touching blobs in 5 dimensions": partial(labelled.blobs, [200, 400, 600, 300], 5, 5),
}


def _with_igraph(method: str, graph: sg.Graph, seed: int, **options: Any) -> Any:
    random.seed(seed)
    weights = {"edge_weights" if method == "infomap" else "weights": "weight" if graph.weighted else None}
    return getattr(peers.to_igraph(graph), f"community_{method}")(**weights, **options).membership


METHODS: dict[str, Callable[[sg.Graph, int], Any]] = {
    "`find_communities`": lambda graph, seed: sg.find_communities(graph, rng=seed).labels,
    "`leiden`": lambda graph, seed: sg.leiden(graph, rng=seed).labels,
    "igraph, Leiden": partial(_with_igraph, "leiden", objective_function="modularity"),
    "igraph, Infomap": partial(_with_igraph, "infomap", trials=1),
}


def cases() -> Iterator[Case]:
    names = ("LastFM", "facebook_combined", "ca-CondMat", "email-Enron", "tech-RL-caida", "power")
    planted = [(f"LFR 17,000, mixing {mixing}", labelled.lfr(17_000, mixing)) for mixing in (0.3, 0.6)]
    for label, graph in [*map(load, names), *planted]:
        one_run = Entry(fresh(graph), sg.leiden, lambda found: found.n_clusters)
        with_igraph = Entry(partial(peers.to_igraph, graph), lambda g: g.community_leiden("modularity"), len)
        for method, rivals in (sg.find_communities, {"igraph": with_igraph}), (sg.consensus_communities, {}):
            ours = Entry(fresh(graph), method, lambda found: found.n_clusters)
            entries = {OURS: ours, "one run of leiden": one_run, **rivals}
            yield Case(method.__name__, label, entries, lambda count, _: f"{count:,} communities")


def recovery() -> Iterator[list[str]]:
    yield ["graph", "classes", *METHODS]
    real = {name: partial(labelled.real, name) for name in labelled.REAL if data_file("")}
    for name, make in (real | GENERATED).items():
        graph = make()
        truth, cells = np.array(graph.node_data["truth"]), []
        for method in METHODS.values():
            runs = [method(graph, seed) for seed in SEEDS]
            score = np.mean([sg.adjusted_mutual_info(run, truth) for run in runs])
            cells.append(f"{score:.3f} ({np.mean([len(np.unique(run)) for run in runs]):,.0f})")
        yield [name, f"{len(np.unique(truth)):,}", *cells]


def false_alarms() -> Iterator[list[str]]:
    sizes = (200, 2000, 20_000)
    yield ["degrees", *(f"{n:,} nodes" for n in sizes)]
    for kind in ("uniform", "skewed", "regular"):
        yield [kind, *(f"{sum(_stays_whole(kind, n, seed) for seed in range(20))} of 20" for n in sizes)]


def _stays_whole(kind: str, n: int, seed: int) -> bool:
    graph = labelled.random_graph(kind, n, mean_degree=3 + seed % 10, rng=seed)
    found = sg.find_communities(graph)
    return not found.significant and found.n_clusters == sg.connected_components(graph).n_clusters


def steadiness() -> Iterator[list[str]]:
    yield ["graph", "`leiden`", "`consensus_communities`"]
    for label, graph in map(load, ("LastFM", "facebook_combined", "ca-GrQc", "power")):
        cells = []
        for method in (sg.leiden, sg.consensus_communities):
            pairs = combinations([method(graph, rng=seed) for seed in range(5)], 2)
            cells.append(f"{np.mean([1 - sg.adjusted_rand(a, b) for a, b in pairs]):.3f}")
        yield [label, *cells]


if __name__ == "__main__":
    for table in (recovery(), false_alarms(), steadiness()):
        header = next(table)
        print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
        for row in table:
            print(f"| {' | '.join(row)} |", flush=True)
