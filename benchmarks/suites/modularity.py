"""Louvain and Leiden, each library with its defaults. The answer is the mean modularity of several seeds."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import sociograph as sg

from .. import peers
from ..harness import OURS, Case, Entry, fresh
from ..inputs import data_file, load

GRAPHS = [
    *("facebook_combined", "wiki-Vote", "ca-CondMat", "email-Enron", "cit-hep-th", "tech-RL-caida", "NDwww"),
    *("generated 2M", "power", "Chicago", "lattice 150x150"),
]
SEEDS = 5


def cases() -> Iterator[Case]:
    yield from _flat_cases()
    yield _tree_case()


def _tree_case(max_size: int = 10) -> Case:
    """``community_tree``, and the same recursion in igraph, which stops where modularity finds no split."""
    path = data_file("semantic/usf-PairsFSG.net.gz")
    label, graph = ("free association", sg.read_graph(path)) if path else load("LastFM")
    graph = graph.to_undirected()

    def with_igraph(g: Any) -> list[int]:
        random.seed(0)
        waiting, sizes = [g], []
        while waiting:
            part = waiting.pop()
            found = part.community_leiden("modularity", weights="weight" if g.is_weighted() else None)
            for members in found:
                if len(members) > max_size and len(found) > 1:
                    waiting.append(part.induced_subgraph(members))
                else:
                    sizes.append(len(members))
        return sizes

    entries = {
        OURS: Entry(fresh(graph), lambda g: sg.community_tree(g, max_size=max_size).leaves.sizes, np.asarray),
        "igraph": Entry(partial(peers.to_igraph, graph), with_igraph, np.asarray),
    }
    return Case(
        "community tree", label, entries, lambda sizes, _: f"{len(sizes):,} leaves, largest {sizes.max()}"
    )


def _flat_cases() -> Iterator[Case]:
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
