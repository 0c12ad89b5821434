"""Spreading activation: the cost of a query, local PageRank at equal error, and one-mode recall.

``python -m benchmarks.suites.activation`` prints only the recall figures, which do not depend on the machine.
"""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from scipy import sparse

import sociograph as sg

from ..harness import OURS, Case, Entry
from ..inputs import data_file, load
from ..peers import to_igraph, to_networkit

K = 10
DAMPING = 0.85
RECALL_INPUTS = ("LastFM", "facebook_combined", "ca-GrQc")
Lists = list[list[int]]


@dataclass(frozen=True)
class Split:
    """A graph on 0..n-1 without a tenth of its edges, and the nodes to ask about."""

    graph: sg.Graph
    hidden: sparse.csr_array
    queries: np.ndarray

    def recall(self, suggestions: Lists) -> float:
        """The mean share of a node's hidden edges that are among its suggestions."""
        rows = np.split(self.hidden[self.queries].indices, self.hidden[self.queries].indptr[1:-1])
        return float(
            np.mean([np.isin(row, found).mean() for row, found in zip(rows, suggestions, strict=True)])
        )


@cache
def hidden_links(name: str, n_queries: int | None = None, rng: int = 0) -> Split:
    """Hide each edge with chance 0.1, and ask about nodes that lost an edge and kept one."""
    graph, generator = load(name)[1], np.random.default_rng(rng)
    edges, n = graph.to_pandas(), graph.n_nodes
    edges["source"], edges["target"], _ = graph.pairs()
    edges = edges[edges.source != edges.target]
    hide = generator.random(len(edges)) < 0.1
    kept = sg.from_edges(edges[~hide], nodes=range(n))
    hidden = sg.from_edges(edges[hide], nodes=range(n)).adjacency
    asked = (np.diff(hidden.indptr) > 0) & (np.diff(kept.adjacency.indptr) > 0)
    return Split(kept, hidden, generator.permutation(np.flatnonzero(asked))[:n_queries])


def by_activation(split: Split) -> Lists:
    found = sg.recommend_many(split.graph, split.queries, k=K, progress=False)
    return [suggestions.nodes for suggestions in found.values()]


def by_adamic_adar(split: Split) -> Lists:
    links = split.graph.matrix(weighted=False)
    discounted = sparse.diags_array(1 / np.log(np.maximum(links.sum(axis=1), 2))) @ links
    scores = links[split.queries] @ discounted
    ends = scores.indptr[1:-1]
    rows = zip(split.queries, np.split(scores.indices, ends), np.split(scores.data, ends), strict=True)
    return [_best_unlinked(split, *row) for row in rows]


def _best_unlinked(split: Split, node: int, candidates: np.ndarray, scores: np.ndarray) -> list[int]:
    ranked = candidates[np.lexsort((candidates, -scores))]
    return ranked[~np.isin(ranked, [node, *split.graph.neighbors(node)])][:K].tolist()


def _label(name: str) -> str:
    return name if data_file("") else f"generated, like {name}"


def _recall_case(name: str) -> Case:
    def entry(method: Callable[[Split], Lists]) -> Entry:
        return Entry(lambda: hidden_links(name), method, lambda found: hidden_links(name).recall(found))

    entries = {OURS: entry(by_activation), "Adamic-Adar in SciPy": entry(by_adamic_adar)}
    return Case("recommend for all", _label(name), entries, lambda recall, _: f"recall@{K} {recall:.3f}")


@cache
def _copies(name: str, count: int) -> sg.Graph:
    """Copies side by side, on 0..n-1. A first query fills the graph's cache, as it does in a server."""
    graph = sg.from_adjacency(sparse.block_diag([load(name)[1].adjacency] * count, format="csr"))
    sg.recommend(graph, 0)
    sg.local_pagerank(graph, 0, tol=0.01)
    return graph


def _sources(name: str, count: int) -> list[int]:
    return np.random.default_rng(0).integers(load(name)[1].n_nodes, size=count).tolist()


def _query_case(function: Callable[..., Any], name: str) -> Case:
    """The seconds are for each library's whole sample. The answer compares the median queries."""

    def median(query: Callable[[int], Any], sources: list[int]) -> float:
        times = []
        for source in sources:
            started = time.perf_counter()
            query(source)
            times.append(time.perf_counter() - started)
        return statistics.median(times)

    def ours(count: int) -> Entry:
        return Entry(
            lambda: (partial(function, _copies(name, count)), _sources(name, 1001)), lambda job: median(*job)
        )

    def igraph() -> tuple[Callable[[int], Any], list[int]]:
        peer = to_igraph(load(name)[1])
        return lambda source: peer.personalized_pagerank(reset_vertices=[source]), _sources(name, 5)

    entries = {
        OURS: ours(1),
        f"{OURS}, ten copies": ours(10),
        "igraph PageRank, 5 queries": Entry(igraph, lambda job: median(*job)),
    }
    return Case(
        f"{function.__name__}, 1,001 queries",
        _label(name),
        entries,
        lambda seconds, our_seconds: (
            f"median {seconds * 1e3:.3f} ms, {seconds / our_seconds:,.2f} times ours"
        ),
    )


def _push_case(name: str, epsilon: float) -> Case:
    """Both fall short of the exact scores everywhere, so one minus the sum is the total error."""
    alpha = (1 - DAMPING) / (1 + DAMPING)  # NetworKit's walk is lazy; this gives the same PageRank

    @cache
    def peer() -> tuple[Any, list[int]]:
        return to_networkit(load(name)[1]), _sources(name, 20)

    def theirs(job: tuple[Any, list[int]]) -> list[Any]:
        import networkit

        return [networkit.scd.ApproximatePageRank(job[0], alpha, epsilon).run(source) for source in job[1]]

    def their_error(results: list[Any]) -> float:
        return statistics.mean(1 - sum(score for _, score in pairs) for pairs in results)

    def ours(job: tuple[float, list[int]]) -> float:
        graph = _copies(name, 1)
        return statistics.mean(sg.local_pagerank(graph, source, tol=job[0]).error for source in job[1])

    @cache
    def matched() -> tuple[float, list[int]]:
        """The largest tol, in steps of a tenth, at which our mean error is no more than theirs."""
        wanted, sources = their_error(theirs(peer())), peer()[1]
        return next(
            (tol, sources) for tol in 32 * epsilon * 0.9 ** np.arange(99) if ours((tol, sources)) <= wanted
        )

    entries = {OURS: Entry(matched, ours), "networkit": Entry(peer, theirs, their_error)}
    job = f"local_pagerank, 20 queries, epsilon {epsilon:g}"
    return Case(job, _label(name), entries, lambda error, _: f"mean total error {error:.4f}")


def cases() -> Iterator[Case]:
    yield _query_case(sg.spread_activation, "tech-RL-caida")
    yield _query_case(sg.recommend, "tech-RL-caida")
    for name in ("tech-RL-caida", "email-Enron"):
        for epsilon in (1e-4, 1e-5, 1e-6):
            yield _push_case(name, epsilon)
    yield from map(_recall_case, RECALL_INPUTS)


if __name__ == "__main__":
    for name in RECALL_INPUTS:
        splits = [hidden_links(name, rng=rng) for rng in range(3)]
        recalls = [[split.recall(way(split)) for split in splits] for way in (by_activation, by_adamic_adar)]
        print(f"{_label(name)}: recommend {np.mean(recalls[0]):.3f}, Adamic-Adar {np.mean(recalls[1]):.3f}")
