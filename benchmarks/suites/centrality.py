"""Centrality on every kind of graph. Each peer's answer is brought to our scaling, untimed, and compared."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np

import sociograph as sg

from .. import peers
from ..harness import OURS, Case, Entry, fresh
from ..inputs import load, with_lengths

SOCIAL = ["facebook_combined", "wiki-Vote", "LastFM", "ca-GrQc", "PGP", "polblogs"]
LONG = ["power", "Chicago", "lattice 150x150", "path 20,000"]
WEIGHTED = ["facebook_combined", "wiki-Vote", "ca-GrQc", "power", "Chicago", "lattice 70x70"]
LARGE = ["wiki-Vote", "email-Enron", "cit-hep-th", "tech-RL-caida", "NDwww", "generated 2M"]
NETWORKX_WORK = 1e8  # nodes times edges, beyond which NetworkX takes minutes

Contenders = dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]]  # library: (run, answer)


def cases() -> Iterator[Case]:
    for job in (closeness, harmonic, betweenness, edge_betweenness):
        for name in SOCIAL + LONG:
            label, graph = load(name)
            yield _case(
                job, "", label, sg.from_adjacency(graph.matrix(weighted=False), directed=graph.directed)
            )
    for job in (closeness, betweenness):
        for name in WEIGHTED:
            label, graph = load(name)
            yield _case(job, "weighted ", label, graph if graph.weighted else with_lengths(graph))
    for job in (pagerank, eigenvector):
        for name in LARGE + LONG[:3]:
            yield _case(job, "", *load(name))


def _case(job: Callable[[sg.Graph], Contenders], kind: str, label: str, graph: sg.Graph) -> Case:
    on_paths = job not in (pagerank, eigenvector)
    entries = {}
    for library, (run, answer) in job(graph).items():
        if library == OURS:
            entries[library] = Entry(fresh(graph), run, answer)
        elif library == "graph_tool" and not find_spec(library):  # it is on conda-forge, not on PyPI
            continue
        elif library != "networkx" or not on_paths or graph.n_nodes * graph.n_edges < NETWORKX_WORK:
            entries[library] = Entry(partial(getattr(peers, f"to_{library}"), graph, on_paths), run, answer)
    return Case(kind + job.__name__.replace("_", " "), label, entries)


def _array(scores: Any) -> np.ndarray:
    return np.array([scores[key] for key in sorted(scores.keys())] if hasattr(scores, "keys") else scores)


def _ours(
    function: Callable[..., sg.Scores], **options: Any
) -> tuple[Callable[[Any], Any], Callable[[Any], Any]]:
    return partial(function, **options), lambda scores: scores.array


def _weight(graph: sg.Graph) -> str | None:
    return "weight" if graph.weighted else None


def _graph_tool(name: str, **options: Any) -> Callable[[Any], Any]:
    def run(g: Any) -> Any:
        import graph_tool.centrality

        return g, getattr(graph_tool.centrality, name)(g, weight=g.ep.get("weight"), **options)

    return run


def closeness(graph: sg.Graph) -> Contenders:
    """Inward on directed graphs, the only way that all peers offer; NetworKit is given the reverse."""
    import networkit as nk
    import networkx as nx
    import rustworkx as rx

    def from_igraph(scores: Any) -> np.ndarray:
        return np.nan_to_num(scores) * sg.reach_centrality(graph, steps=None, direction="in").array

    def with_networkit(g: Any) -> Any:
        g = nk.graphtools.transpose(g) if graph.directed else g
        return nk.centrality.Closeness(g, True, nk.centrality.ClosenessVariant.GENERALIZED).run().scores()

    def with_rustworkx(g: Any) -> Any:
        if graph.weighted:
            return rx.newman_weighted_closeness_centrality(g, lambda length: 1 / length)
        return rx.closeness_centrality(g)

    return {
        OURS: _ours(sg.closeness_centrality, direction="in"),
        "igraph": (lambda g: g.closeness(mode="in", weights=_weight(graph)), from_igraph),
        "networkit": (with_networkit, _array),
        "rustworkx": (with_rustworkx, _array),
        "networkx": (partial(nx.closeness_centrality, distance=_weight(graph)), _array),
    }


def harmonic(graph: sg.Graph) -> Contenders:
    import networkit as nk

    return {
        OURS: _ours(sg.harmonic_centrality),
        "igraph": (lambda g: g.harmonic_centrality(mode="out", normalized=False), _array),
        "networkit": (lambda g: nk.centrality.HarmonicCloseness(g, False).run().scores(), _array),
    }


def betweenness(graph: sg.Graph) -> Contenders:
    import networkit as nk
    import networkx as nx
    import rustworkx as rx

    contenders: Contenders = {
        OURS: _ours(sg.betweenness_centrality, normalized=False),
        "igraph": (lambda g: g.betweenness(weights=_weight(graph)), _array),
        "networkit": (
            lambda g: nk.centrality.Betweenness(g).run().scores(),
            lambda scores: _array(scores) / (1 if graph.directed else 2),
        ),
        "graph_tool": (_graph_tool("betweenness", norm=False), lambda result: np.array(result[1][0].a)),
        "networkx": (partial(nx.betweenness_centrality, normalized=False, weight=_weight(graph)), _array),
    }
    if not graph.weighted:  # rustworkx has no weighted betweenness
        contenders["rustworkx"] = partial(rx.betweenness_centrality, normalized=False), _array
    return contenders


def edge_betweenness(graph: sg.Graph) -> Contenders:
    import networkit as nk
    import rustworkx as rx

    def with_networkit(g: Any) -> Any:
        g.indexEdges()
        return g, nk.centrality.Betweenness(g, computeEdgeCentrality=True).run().edgeScores()

    def from_networkit(result: Any) -> np.ndarray:
        ids = list(map(result[0].edgeId, *(ends.tolist() for ends in graph.pairs()[:2])))
        return np.array(result[1])[ids] / (1 if graph.directed else 2)

    return {
        OURS: _ours(sg.edge_betweenness_centrality, normalized=False),
        "igraph": (lambda g: g.edge_betweenness(), _array),
        "networkit": (with_networkit, from_networkit),
        "graph_tool": (_graph_tool("betweenness", norm=False), lambda result: np.array(result[1][1].a)),
        "rustworkx": (partial(rx.edge_betweenness_centrality, normalized=False), _array),
    }


def pagerank(graph: sg.Graph) -> Contenders:
    """Peers that iterate stop when a step changes the scores by 2e-10 in all: an error of 1e-9, as ours."""
    import networkit as nk
    import networkx as nx
    import rustworkx as rx

    def with_networkit(g: Any) -> Any:
        method = nk.centrality.PageRank(
            g, 0.85, 2e-10, distributeSinks=nk.centrality.SinkHandling.DistributeSinks
        )
        method.norm = nk.centrality.Norm.L1_NORM
        return method.run().scores()

    def with_rustworkx(g: Any) -> Any:
        return rx.pagerank(g, weight_fn=float if graph.weighted else None, **close)

    close = {"tol": 2e-10 / graph.n_nodes, "max_iter": 1000}
    contenders: Contenders = {
        OURS: _ours(sg.pagerank),
        "igraph": (lambda g: g.pagerank(weights=_weight(graph)), _array),
        "networkit": (with_networkit, _array),
        "graph_tool": (_graph_tool("pagerank", epsilon=2e-10), lambda result: np.array(result[1].a)),
        "networkx": (partial(nx.pagerank, **close), _array),
    }
    if graph.directed:  # rustworkx has it for directed graphs only
        contenders["rustworkx"] = with_rustworkx, _array
    return contenders


def eigenvector(graph: sg.Graph) -> Contenders:
    import networkit as nk
    import rustworkx as rx

    def unit(scores: Any) -> np.ndarray:
        return _array(scores) / np.linalg.norm(_array(scores))

    def with_igraph(g: Any) -> Any:
        with warnings.catch_warnings(action="ignore"):  # about disconnected graphs
            return g.eigenvector_centrality(weights=_weight(graph))

    def with_rustworkx(g: Any) -> Any:
        weight = float if graph.weighted else None
        return rx.eigenvector_centrality(g, weight_fn=weight, max_iter=100_000, tol=1e-8 / graph.n_nodes)

    return {
        OURS: _ours(sg.eigenvector_centrality),
        "igraph": (with_igraph, unit),
        "networkit": (lambda g: nk.centrality.EigenvectorCentrality(g, 1e-13).run().scores(), unit),
        "rustworkx": (with_rustworkx, unit),
    }
