"""Small graphs, where overhead is all: the import, and each function that NetworkX also has."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import sociograph as sg

from ..harness import OURS, Case, Entry, fresh
from ..peers import to_networkx

Call = Callable[[Any], Any]


def _jobs(n: int, weight: str | None) -> dict[str, tuple[Call, Call]]:
    """Ours and NetworkX's, on a graph whose edges have a "weight" and a "length"."""
    import networkx as nx

    length, half = weight and "length", set(range(n // 2))
    sides = [half, set(range(n)) - half]
    return {
        "degree": (sg.degree_centrality, nx.degree_centrality),
        "closeness": (sg.closeness_centrality, partial(nx.closeness_centrality, distance=length)),
        "harmonic": (sg.harmonic_centrality, partial(nx.harmonic_centrality, distance=length)),
        "betweenness": (sg.betweenness_centrality, partial(nx.betweenness_centrality, weight=length)),
        "edge betweenness": (
            sg.edge_betweenness_centrality,
            partial(nx.edge_betweenness_centrality, weight=length),
        ),
        "eigenvector": (sg.eigenvector_centrality, partial(nx.eigenvector_centrality, weight=weight)),
        "PageRank": (sg.pagerank, nx.pagerank),
        "local PageRank": (lambda g: sg.local_pagerank(g, 0), partial(nx.pagerank, personalization={0: 1})),
        "Katz": (
            partial(sg.katz_centrality, alpha=0.01),
            partial(nx.katz_centrality, alpha=0.01, weight=weight),
        ),
        "HITS": (sg.hits, nx.hits),
        "modularity": (lambda g: sg.modularity(g, sides), lambda g: nx.community.modularity(g, sides)),
        "Louvain": (sg.louvain, nx.community.louvain_communities),
        "Leiden, beside Louvain": (sg.leiden, nx.community.louvain_communities),
        "Girvan-Newman": (
            partial(sg.girvan_newman, weighted=False),
            lambda g: list(nx.community.girvan_newman(g)),
        ),
        "components": (sg.connected_components, lambda g: list(nx.connected_components(g))),
        "cut size": (lambda g: sg.cut_size(g, half), partial(nx.cut_size, S=half, weight=weight)),
        "conductance": (lambda g: sg.conductance(g, half), partial(nx.conductance, S=half, weight=weight)),
        "minimum cut": (sg.minimum_cut, nx.stoer_wagner),
        "Laplacian": (sg.laplacian, nx.laplacian_matrix),
        "Fiedler vector": (sg.fiedler_vector, nx.fiedler_vector),
        "spectral bisection": (sg.spectral_bisection, nx.spectral_bisection),
        "ego network": (lambda g: sg.ego_network(g, 0), lambda g: nx.ego_graph(g, 0)),
        "layout": (sg.layout, nx.spring_layout),
    }


def cases() -> Iterator[Case]:
    imports = {
        OURS: _importing("sociograph"),
        "scipy": _importing("scipy.sparse.csgraph, scipy.sparse.linalg"),
    }
    yield Case("starting Python and importing", "", imports, lambda *_: "")
    for label, named in {
        "karate": sg.datasets.karate_club(),
        "Les Miserables": sg.datasets.les_miserables(),
    }.items():
        graph = sg.from_adjacency(named.adjacency, nodes=np.arange(named.n_nodes))
        for job, (ours, theirs) in _jobs(graph.n_nodes, "weight" if graph.weighted else None).items():
            entries = {
                OURS: Entry(fresh(graph), ours, repr),
                "networkx": Entry(partial(_with_lengths, graph), theirs, repr),
            }
            yield Case(job, label, entries, lambda *_: "")


def _with_lengths(graph: sg.Graph) -> Any:
    peer = to_networkx(graph)
    for _, _, data in peer.edges(data=True):
        data["length"] = 1 / data["weight"]
    return peer


def _importing(modules: str) -> Entry:
    return Entry(lambda: [sys.executable, "-c", f"import {modules}"], subprocess.check_call)
