"""How time and memory grow with the graph. SOCIOGRAPH_HUGE=1 adds 50 million edges, which need 10 GB."""

import os
from collections.abc import Iterator
from functools import partial

import sociograph as sg

from ..harness import OURS, Case, Entry, fresh
from ..inputs import social_edges

JOBS = {
    "PageRank": sg.pagerank,
    "Leiden": sg.leiden,
    "eigenvector": sg.eigenvector_centrality,
    "MajorClust": sg.majorclust,
    "betweenness within 0.01": partial(sg.betweenness_centrality, error=0.01),
}


def cases() -> Iterator[Case]:
    for millions in (1, 10, 50) if os.environ.get("SOCIOGRAPH_HUGE") else (1, 10):
        rows = social_edges(millions * 100_000, millions * 1_210_000)  # a sixth are repeats
        graph = sg.from_edges(rows)
        label = f"generated, {graph.n_edges:,} edges"
        yield Case("building", label, {OURS: Entry(rows.view, sg.from_edges, repr)}, lambda *_: "")
        for job in list(JOBS)[: 2 if millions > 10 else None]:
            yield Case(job, label, {OURS: Entry(fresh(graph), JOBS[job], repr)}, lambda *_: "")
