"""Triangles, cores, structural holes and the triad census, beside igraph, on graphs without loops."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import sociograph as sg
from sociograph.core.arrays import without_loops

from .. import peers
from ..harness import OURS, Case, Entry, fresh
from ..inputs import load

UNDIRECTED = ["facebook_combined", "LastFM", "email-Enron", "tech-RL-caida"]


def _scores(result: Any) -> np.ndarray:
    """An undefined score becomes -1, so that it must be undefined for both."""
    return np.nan_to_num(np.asarray(result, dtype=float), nan=-1)


def _census(result: Any) -> np.ndarray:
    """Logarithms, or the count of empty triads would hide any other difference."""
    if isinstance(result, dict):
        return np.log1p([float(result[kind]) for kind in sorted(result)])
    return _census({kind: result[kind] for kind in sg.triad_census(sg.from_edges([]))})


def _positions(result: Any) -> np.ndarray:
    return np.array([len(result), *sorted(result)])


# job: (ours, igraph's, the answer, the graphs). igraph counts each node's triangles only for clustering.
JOBS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any], Callable[[Any], Any], list[str]]] = {
    "triangles (transitivity)": (sg.transitivity, lambda g: g.transitivity_undirected(), _scores, UNDIRECTED),
    "triangles (clustering)": (
        sg.clustering_coefficient,
        lambda g: g.transitivity_local_undirected(),
        _scores,
        UNDIRECTED,
    ),
    "cores": (sg.core_number, lambda g: g.coreness(), _scores, [*UNDIRECTED, "wiki-Vote", "path 20,000"]),
    "constraint": (sg.constraint, lambda g: g.constraint(), _scores, [*UNDIRECTED, "wiki-Vote"]),
    "triad census": (sg.triad_census, lambda g: g.triad_census(), _census, ["polblogs", "wiki-Vote"]),
    "articulation points": (
        sg.articulation_points,
        lambda g: g.articulation_points(),
        _positions,
        ["power", "tech-RL-caida"],
    ),
}


def cases() -> Iterator[Case]:
    for job, (ours, theirs, answer, names) in JOBS.items():
        for name in names:
            label, graph = load(name)
            graph = sg.from_adjacency(without_loops(graph.matrix(weighted=False)), directed=graph.directed)
            entries = {
                OURS: Entry(fresh(graph), ours, answer),
                "igraph": Entry(partial(peers.to_igraph, graph), theirs, answer),
            }
            yield Case(job, label, entries)
