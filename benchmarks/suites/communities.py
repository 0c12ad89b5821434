"""Girvan-Newman and spectral partitions. ``python -m benchmarks.suites.communities`` prints their quality."""

from collections.abc import Iterator
from functools import partial

import numpy as np

import sociograph as sg

from ..harness import OURS, Case, Entry, fresh
from ..inputs import data_file, load
from ..peers import to_igraph, to_networkx


def _football() -> tuple[str, sg.Graph]:
    if path := data_file("classic/football.gml"):
        return "football", sg.read_graph(path)
    return "generated, like football", sg.datasets.planted_partition(12, 10, 0.8, 0.033)


def _networkx_hierarchy(peer):
    import networkx

    return peer, list(networkx.community.girvan_newman(peer))


def _networkx_best(result) -> float:
    import networkx

    return max(map(partial(networkx.community.modularity, result[0]), result[1]))


def _hierarchy(name: str, graph: sg.Graph, with_networkx: bool) -> Case:
    entries = {
        OURS: Entry(fresh(graph), sg.girvan_newman, lambda tree: tree.best().objective),
        "igraph": Entry(
            partial(to_igraph, graph),
            lambda peer: peer.community_edge_betweenness(),
            lambda tree: tree.as_clustering().modularity,
        ),
    }
    if with_networkx:
        entries["networkx"] = Entry(partial(to_networkx, graph), _networkx_hierarchy, _networkx_best)
    return Case("Girvan-Newman", name, entries, lambda best, ours: f"best modularity {best:.4f}")


def _scikit_learn(n_clusters: int):
    from sklearn.cluster import SpectralClustering

    return SpectralClustering(n_clusters, affinity="precomputed", random_state=0)


def _spectral(name: str, graph: sg.Graph, n_clusters: int) -> Case:
    def judge(labels, ours) -> str:
        cut = sg.normalized_cut(graph, labels)
        return f"modularity {sg.modularity(graph, labels):.3f}, normalized cut {cut:.3f}"

    entries = {
        OURS: Entry(fresh(graph), partial(sg.spectral_communities, n_clusters=n_clusters), np.array),
        "scikit-learn": Entry(
            lambda: (_scikit_learn(n_clusters), graph.adjacency.copy()),
            lambda pair: pair[0].fit_predict(pair[1]),
        ),
    }
    return Case(f"spectral, {n_clusters} clusters", name, entries, judge)


def _bisection(name: str) -> Case:
    label, graph = load(name)
    entry = Entry(
        fresh(graph.to_undirected()),
        sg.spectral_bisection,
        lambda sides: f"sides {sides.sizes.tolist()}, normalized cut {sides.objective:.2g}",
    )
    return Case("spectral bisection", label, {OURS: entry}, lambda answer, ours: answer)


def cases() -> Iterator[Case]:
    yield _hierarchy(*_football(), with_networkx=True)
    planted = sg.datasets.planted_partition(4, 50, 0.4, 0.048)
    yield _hierarchy(f"planted, 200 nodes, {planted.n_edges:,} edges", planted, with_networkx=False)
    yield _spectral(*load("facebook_combined"), 10)
    yield from map(_bisection, ["Chicago", "path 20,000", "tech-RL-caida"])


def print_quality() -> None:
    """Each method on the networks whose groups are known."""
    known = [("karate", sg.datasets.karate_club(), "club")]
    for name, attribute in [("dolphins", "group"), ("football", "value")]:
        if path := data_file(f"classic/{name}.gml"):
            known.append((name, sg.read_graph(path), attribute))
    print("| network | method | clusters | modularity | NMI |\n|---|---|---|---|---|")
    for name, graph, attribute in known:
        truth = graph.node_data[attribute]
        results = {
            "Girvan-Newman, best level": sg.girvan_newman(graph).best(),
            "spectral, number given": sg.spectral_communities(graph, len(set(truth))),
            "spectral, by eigengap": sg.spectral_communities(graph),
        }
        for method, found in results.items():
            scores = f"{sg.modularity(graph, found):.4f} | {sg.normalized_mutual_info(found, truth):.3f}"
            print(f"| {name} | {method} | {found.n_clusters} | {scores} |")


if __name__ == "__main__":
    print_quality()
