"""Rewiring and projection, beside igraph, on graphs without weights or loops."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

import sociograph as sg
from sociograph.core.arrays import without_loops

from .. import peers
from ..harness import OURS, Case, Entry, fresh
from ..inputs import load

TRIALS_PER_EDGE = 10


def _plain(name: str) -> tuple[str, sg.Graph]:
    label, graph = load(name)
    return label, sg.from_adjacency(without_loops(graph.matrix(weighted=False)), directed=graph.directed)


def _rewire_igraph(graph: Any) -> Any:
    graph.rewire(n=TRIALS_PER_EDGE * graph.ecount())
    return graph


def _project_igraph(graph: Any) -> Any:
    half = graph.vcount() // 2
    return graph.bipartite_projection([False] * half + [True] * half, which=0)


def cases() -> Iterator[Case]:
    for name in ["power", "polblogs", "LastFM", "facebook_combined", "wiki-Vote", "tech-RL-caida"]:
        label, graph = _plain(name)
        entries = {  # the copies differ, so the answer is their degrees
            OURS: Entry(
                fresh(graph),
                partial(sg.rewire, trials_per_edge=TRIALS_PER_EDGE),
                lambda copy: sg.strength(copy).array,
            ),
            "igraph": Entry(partial(peers.to_igraph, graph), _rewire_igraph, lambda copy: copy.degree()),
        }
        yield Case("rewire", label, entries)
    for name in ["LastFM", "wiki-Vote"]:  # each node once as a sender and once as a receiver
        label, graph = _plain(name)
        graph = sg.from_biadjacency(graph.adjacency)
        entries = {
            OURS: Entry(fresh(graph), partial(sg.project, onto="row"), lambda ties: sg.strength(ties).array),
            "igraph": Entry(
                partial(peers.to_igraph, graph),
                _project_igraph,
                lambda ties: np.array(ties.strength(weights="weight")),
            ),
        }
        yield Case("project onto senders", label, entries)
