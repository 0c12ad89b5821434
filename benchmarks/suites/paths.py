"""Single paths and ego networks, and the measures of paths on long graphs, beside igraph and KADABRA."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import sociograph as sg

from .. import peers
from ..harness import OURS, Case, Entry, fresh
from ..inputs import load
from .betweenness import CONFIDENCE, kadabra

QUERIED = ["facebook_combined", "LastFM", "wiki-Vote", "email-Enron", "tech-RL-caida", "power"]
QUERIES = 50  # one after another on one graph, as a single one says more of its nodes than of the library
NODES = 10_000  # in a long graph, where igraph's quadratic time is a few seconds
LADDER_ERROR = 0.02  # a quarter of the samples that 0.01 takes, which keeps the case short

_nodes = np.arange(NODES)
_CHAIN = np.column_stack([_nodes[:-1], _nodes[1:]])
_LADDER = np.vstack([np.column_stack([_nodes[:-2], _nodes[2:]]), _nodes.reshape(-1, 2)])
SHAPES = {
    "chain": (_CHAIN, False),
    "directed chain": (_CHAIN, True),
    "star": (_CHAIN * [0, 1], False),
    "ladder": (_LADDER, False),
    "directed ladder": (_LADDER, True),
    "ring": (np.column_stack([_nodes, np.roll(_nodes, -1)]), False),
}
# job: (ours, igraph's, the shapes)
LONG_JOBS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any], list[str]]] = {
    "reach": (
        lambda g: sg.reach_centrality(g, steps=None).array * (NODES - 1),
        lambda g: g.neighborhood_size(order=NODES, mode="out", mindist=1),
        ["directed chain", "directed ladder"],
    ),
    "closeness": (sg.closeness_centrality, lambda g: g.closeness(), ["chain", "star"]),
    "harmonic": (sg.harmonic_centrality, lambda g: g.harmonic_centrality(normalized=False), ["star"]),
    "betweenness": (
        partial(sg.betweenness_centrality, normalized=False),
        lambda g: g.betweenness(),
        ["directed chain", "ring", "ladder", "directed ladder"],
    ),
}
# job: (ours, igraph's), each from a graph and two nodes to a number that both must give
QUERY_JOBS: dict[str, tuple[Callable[..., int], Callable[..., int]]] = {
    "shortest paths": (
        lambda g, a, b: len(sg.shortest_path(g, g.nodes[a], g.nodes[b])),
        lambda g, a, b: len(g.get_shortest_path(a, b)),
    ),
    "ego networks": (
        lambda g, a, _: sg.ego_network(g, g.nodes[a]).n_edges,
        lambda g, a, _: g.induced_subgraph(g.neighborhood(a, mode="out")).ecount(),
    ),
}


def _shape(name: str) -> tuple[str, sg.Graph]:
    rows, directed = SHAPES[name]
    return f"{name} {NODES:,}", sg.from_edges(rows, directed=directed, nodes=range(NODES))


def _each(query: Callable[..., int], pairs: list[list[int]], graph: Any) -> list[int]:
    return [query(graph, *pair) for pair in pairs]


def _beside_igraph(
    graph: sg.Graph, ours: Callable[[Any], Any], theirs: Callable[[Any], Any]
) -> dict[str, Entry]:
    return {
        OURS: Entry(fresh(graph), ours, np.asarray),
        "igraph": Entry(partial(peers.to_igraph, graph), theirs, np.asarray),
    }


def cases() -> Iterator[Case]:
    for name in QUERIED:
        label, graph = load(name)
        graph = graph.largest_component()
        joined = graph.nodes.positions(graph.largest_component(kind="strong").nodes)
        pairs = np.random.default_rng(0).choice(joined, (QUERIES, 2)).tolist()
        for job, queries in QUERY_JOBS.items():
            ours, theirs = (partial(_each, query, pairs) for query in queries)
            yield Case(f"{QUERIES} {job}", label, _beside_igraph(graph, ours, theirs))
    for job, (ours, theirs, shapes) in LONG_JOBS.items():
        for label, graph in map(_shape, shapes):
            yield Case(job, label, _beside_igraph(graph, ours, theirs))
    label, graph = _shape("ladder")
    estimate = partial(sg.betweenness_centrality, error=LADDER_ERROR, confidence=CONFIDENCE)
    theirs = partial(kadabra, error=LADDER_ERROR)
    entries = {
        OURS: Entry(fresh(graph), estimate, np.asarray),
        # KADABRA's scores are twice the normalised ones.
        "networkit": Entry(partial(peers.to_networkit, graph), theirs, partial(np.multiply, 0.5)),
    }
    yield Case(
        f"betweenness within {LADDER_ERROR}",
        label,
        entries,
        lambda answer, ours: f"differs from ours by {abs(answer - ours).max():.4f}",
    )
