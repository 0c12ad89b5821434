"""MajorClust beside label propagation, and the minimum cut.

``python -m benchmarks.suites.majorclust`` prints the quality tables of the manual.
"""

import random

import numpy as np

import sociograph as sg

from .. import peers
from ..harness import OURS, Case, Entry, fresh
from ..inputs import data_file, load
from ..overlaps import f1, is_shared, planted_overlaps, runner_up_shares

NETWORKS = ["tech-RL-caida", "LastFM", "email-Enron", "generated 2M", "lattice 150x150", "path 20,000"]
SEEDS = range(20)
# groups, their size, and the chance of an edge inside and across
LAYOUTS = [(4, 30, 0.5, 0.02), (20, 30, 0.4, 0.005), (10, 25, 0.3, 0.01), (5, 100, 0.15, 0.02)]
SHARES = [0.15, 0.2, 0.25, 0.3, 0.35, 0.4]


def label_propagation(peer, seed=0):
    random.seed(seed)  # igraph draws from Python's generator
    return peer.community_label_propagation(weights="weight" if peer.is_weighted() else None).membership


def parallel_label_propagation(peer):
    import networkit

    return networkit.community.PLP(peer).run().getPartition().getVector()


def _clusters_case(name):
    name, graph = load(name)

    def judge(labels, _):
        return f"modularity {sg.modularity(graph, labels):.3f}, {len(set(labels)):,} clusters"

    entries = {
        OURS: Entry(fresh(graph), sg.majorclust, lambda parts: parts.labels.tolist()),
        "igraph": Entry(lambda: peers.to_igraph(graph), label_propagation),
        "networkit": Entry(lambda: peers.to_networkit(graph), parallel_label_propagation),
    }
    return Case("majorclust", name, entries, judge)


def _cut_case(name, graph):
    entries = {
        OURS: Entry(fresh(graph), sg.minimum_cut, lambda cut: cut.objective),
        "igraph": Entry(lambda: peers.to_igraph(graph), lambda peer: peer.mincut_value()),
    }
    return Case("minimum cut", name, entries)


def cases():
    for name in NETWORKS:
        yield _clusters_case(name)
    yield _cut_case(*load("LastFM"))
    yield _cut_case("planted groups, 2,000 nodes", sg.datasets.planted_partition(4, 500, 0.06, 0.002))


def _with_classes():
    """Networks whose true classes are known."""
    if football := data_file("classic/football.gml"):
        graph = sg.read_graph(football)
        yield "football", graph, graph.node_data["value"]
        for name, edges, classes, options in [
            ("email-Eu-core", "classic/email-Eu-core.txt.gz", "classic/email-Eu-core.clusters", {}),
            (
                "LastFM",
                "midsize/lastfm_asia_edges.csv.gz",
                "midsize/lastfm_asia_target.csv.gz",
                {"delimiter": ",", "skiprows": 1},
            ),
        ]:
            graph = sg.read_edgelist(data_file(edges))
            truth = dict(np.loadtxt(data_file(classes), int, **options).tolist())
            yield name, graph, [truth[node] for node in graph]
    for layout in [(8, 32, 0.3, 0.03), (20, 50, 0.15, 0.004)]:
        graph = sg.datasets.planted_partition(*layout)
        yield f"planted {layout}", graph, graph.node_data["group"]


def print_agreement():
    print("| network | MajorClust | its worst seed | igraph's label propagation | Leiden |")
    print("|---|---|---|---|---|")
    for name, graph, truth in _with_classes():
        peer = peers.to_igraph(graph).simplify(combine_edges="sum")
        runs = [
            (sg.majorclust(graph, rng=seed), label_propagation(peer, seed), sg.leiden(graph, rng=seed))
            for seed in SEEDS
        ]
        scores = np.array([[sg.normalized_mutual_info(found, truth) for found in run] for run in runs])
        ours, theirs, leiden = scores.mean(axis=0)
        print(f"| {name} | {ours:.3f} | {scores[:, 0].min():.3f} | {theirs:.3f} | {leiden:.3f} |")


def _overlap_scores(layout, weights, divided):
    """Mean F1 of FuzzyMajorClust, then of Leiden with each least share."""
    rows = []
    for seed in range(100, 105):
        graph, shared = planted_overlaps(*layout, weights=weights, divided=divided, rng=seed)
        second = runner_up_shares(graph, sg.leiden(graph).labels)
        found = [is_shared(sg.fuzzy_majorclust(graph)), *(second >= share - 1e-12 for share in SHARES)]
        rows.append([f1(mask, shared) for mask in found])
    return np.mean(rows, axis=0)


def print_overlaps():
    print("| groups | weights | shared ties | FuzzyMajorClust | Leiden, share 0.25 | Leiden, best share |")
    print("|---|---|---|---|---|---|")
    rows = []
    for layout in LAYOUTS:
        for weights, divided in [(None, False), (None, True), ("telling", False), ("noisy", False)]:
            ours, *plain = _overlap_scores(layout, weights, divided)
            rows.append([ours, plain[SHARES.index(0.25)], max(plain), *plain])
            figures = " | ".join(f"{score:.2f}" for score in rows[-1][:3])
            print(f"| {layout} | {weights or 'none'} | {'divided' if divided else 'full'} | {figures} |")
    means = np.mean(rows, axis=0)
    print(f"| mean | | | {' | '.join(f'{score:.3f}' for score in means[:3])} |")
    print("\nLeiden's mean by share:", dict(zip(SHARES, means[3:].round(3).tolist(), strict=True)))


if __name__ == "__main__":
    print_agreement()
    print()
    print_overlaps()
