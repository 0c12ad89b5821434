"""Louvain and Leiden, each library with its defaults. The answer is the mean modularity of several seeds."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import sociograph as sg

from .. import peers
from ..harness import OURS, Case, Entry, fresh
from ..inputs import load

GRAPHS = [
    *("facebook_combined", "wiki-Vote", "ca-CondMat", "email-Enron", "cit-hep-th", "tech-RL-caida", "NDwww"),
    *("generated 2M", "power", "Chicago", "lattice 150x150"),
]
SEEDS = 5


def cases() -> Iterator[Case]:
    import networkit as nk

    def with_networkit(method: Any, g: Any, seed: int) -> Any:
        nk.setSeed(seed, True)
        return method(g).run().getPartition().getVector()

    def with_igraph(method: str, g: Any, seed: int, **options: Any) -> Any:
        random.seed(seed)
        return getattr(g, method)(weights="weight" if g.is_weighted() else None, **options).membership

    for name in GRAPHS:
        label, graph = load(name)
        graph = graph.to_undirected()
        louvain = {
            OURS: lambda g, seed: sg.louvain(g, rng=seed),
            "igraph": partial(with_igraph, "community_multilevel"),
            "networkit": partial(with_networkit, nk.community.PLM),
        }
        leiden = {
            OURS: lambda g, seed: sg.leiden(g, rng=seed),
            "igraph": partial(with_igraph, "community_leiden", objective_function="modularity"),
        }
        for job, runs in {"Louvain": louvain, "Leiden": leiden}.items():
            yield Case(
                job, label, {library: _entry(graph, library, run) for library, run in runs.items()}, _judge
            )


def _entry(graph: sg.Graph, library: str, run: Callable[[Any, int], Any]) -> Entry:
    prepare = fresh(graph) if library == OURS else partial(getattr(peers, f"to_{library}"), graph)

    def mean_modularity(first: Any) -> float:
        prepared = prepare()
        partitions = [first, *(run(prepared, seed) for seed in range(1, SEEDS))]
        return float(np.mean([sg.modularity(graph, np.asarray(labels)) for labels in partitions]))

    return Entry(prepare, lambda g: run(g, 0), mean_modularity)


def _judge(modularity: float, ours: float) -> str:
    return f"modularity {modularity:.4f}" + ("" if modularity is ours else f", ours {ours / modularity:.2%}")
