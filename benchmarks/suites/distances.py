"""Distances beside igraph; ``describe``; and adding a few edges beside building the graph."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np

import sociograph as sg

from .. import peers
from ..harness import OURS, Case, Entry, fresh
from ..inputs import load, social_edges

GRAPHS = ["facebook_combined", "LastFM", "wiki-Vote", "power", "path 20,000"]
JOBS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "mean distance": (sg.mean_distance, lambda g: g.average_path_length()),
    "diameter": (sg.diameter, lambda g: g.diameter()),
    "eccentricity": (sg.eccentricity, lambda g: g.eccentricity(mode="out")),
}
LARGE = 1_000_000, 12_200_000  # nodes, and rows that leave about 10 million edges
ADDED = 1_000


@cache
def _rows(name: str) -> np.ndarray:
    return social_edges(*LARGE) if name == "generated 10M" else np.column_stack(load(name)[1].pairs()[:2])


def _built(name: str) -> sg.Graph:
    return sg.from_edges(_rows(name))


def _more_rows(name: str) -> np.ndarray:
    return np.random.default_rng(1).choice(_rows(name).ravel(), (ADDED, 2))


def _sampled(summary: sg.Description, _: Any) -> str:
    return f"{summary['n_edges']:,} edges; sampled: {', '.join(summary.sampled) or 'nothing'}"


def cases() -> Iterator[Case]:
    for job, (ours, theirs) in JOBS.items():
        for name in GRAPHS:
            label, graph = load(name)
            entries = {
                OURS: Entry(fresh(graph), ours, np.asarray),
                "igraph": Entry(partial(peers.to_igraph, graph), theirs, np.asarray),
            }
            yield Case(job, label, entries)
    # These graphs are made in the process that is timed, so a run that leaves them out does not pay for them.
    for name, label in ("tech-RL-caida", load("tech-RL-caida")[0]), ("generated 10M", "generated 10M"):
        yield Case("describe", label, {OURS: Entry(partial(_built, name), sg.describe)}, _sampled)
        entries = {
            OURS: Entry(
                lambda name=name: (_built(name), _more_rows(name)),
                lambda given: given[0].with_edges(given[1]),
                lambda graph: graph.n_edges,
            ),
            "building anew": Entry(
                lambda name=name: np.vstack([_rows(name), _more_rows(name)]),
                sg.from_edges,
                lambda graph: graph.n_edges,
            ),
        }
        yield Case(f"add {ADDED:,} edges", label, entries, lambda n_edges, _: f"{n_edges:,} edges")
