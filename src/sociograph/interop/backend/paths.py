"""NetworkX's measures on shortest paths. Its weights are lengths, and its closeness looks inward."""

from typing import Any

import numpy as np
from scipy.sparse import csgraph

from ... import centrality
from ...core.arrays import entry_rows
from ...core.graph import Graph
from ...core.types import Array
from ...kernels.paths.brandes.credits import betweenness_credits, edge_credits
from ...kernels.paths.distance_sums import distance_totals
from .dispatch import by_node, read
from .signatures import VERSION, networkx_function, nx


@networkx_function
def closeness_centrality(G: Any, u: Any = None, distance: Any = None, wf_improved: bool = True) -> Any:
    graph = read(G, distance, as_length=True)
    if u is None:
        sums = distance_totals(graph.lengths("in"), graph.directed, (0, 1)).sums
        reached, total = sums[0], sums[1]
    elif u not in G:
        raise nx.NodeNotFound(f"Source {u} is not in G")
    else:
        distances = csgraph.dijkstra(graph.lengths("in"), indices=list(G).index(u))
        distances = distances[np.isfinite(distances)]
        reached, total = np.array([len(distances) - 1]), distances.sum(keepdims=True)
    scores = reached / np.where(reached > 0, total, 1.0)
    if wf_improved:
        scores *= reached / max(len(G) - 1, 1)
    return by_node(G, scores) if u is None else scores.item()


@networkx_function
def harmonic_centrality(G: Any, nbunch: Any = None, distance: Any = None, sources: Any = None) -> Any:
    graph = read(G, distance, as_length=True)
    if sources is None:
        scores = centrality.harmonic_centrality(graph, direction="in").array
    else:
        chosen = _mask(G, G.nbunch_iter(sources))
        scores = distance_totals(graph.lengths("in"), graph.directed, (-1,), sources=chosen).sums[-1]
    named = by_node(G, scores)
    return named if nbunch is None else {node: named[node] for node in G.nbunch_iter(nbunch)}


@networkx_function
def betweenness_centrality(
    G: Any,
    k: Any = None,
    normalized: bool = True,
    weight: Any = None,
    endpoints: bool = False,
    seed: Any = None,
) -> Any:
    graph, n = read(G, weight, as_length=True), len(G)
    chosen = None if k is None or k == n else _sample(G, k, seed)
    credits = betweenness_credits(graph.lengths(), graph.directed, False, sources=chosen)
    if endpoints:
        credits += _path_ends(graph, chosen)
    ends = n if endpoints else n - 1  # the nodes that can start a path which counts for a given node
    if ends >= 2:
        if k == 0:
            raise ZeroDivisionError("k must be at least 1")
        tried = ends if chosen is None else k if endpoints else k - chosen
        scale = 1 / (ends - 1) if normalized else ends / (1 if graph.directed else 2)
        credits *= scale / np.where(tried > 0, tried, np.nan)
    return by_node(G, credits)


@networkx_function
def edge_betweenness_centrality(
    G: Any, k: Any = None, normalized: bool = True, weight: Any = None, seed: Any = None
) -> Any:
    graph, n = read(G, weight, as_length=True), len(G)
    lengths = graph.lengths()
    credits = edge_credits(lengths, graph.directed, sources=None if k is None else _sample(G, k, seed))
    if n >= 2:
        tried = n if k is None or VERSION < (3, 6) else k  # older versions do not scale a sample up
        credits *= ((1 if graph.directed else 2) / (n - 1) if normalized else n) / tried
    names = np.fromiter(G, dtype=object, count=n)
    pairs = zip(names[entry_rows(lengths)].tolist(), names[lengths.indices].tolist(), strict=True)
    scores = dict(zip(pairs, credits.tolist(), strict=True))
    if not G.is_multigraph():
        return {edge: scores.get(edge, 0.0) for edge in G.edges}
    shared = dict.fromkeys(G.edges, 0.0)
    for u, v in dict.fromkeys(G.edges()):  # the shortest of parallel edges share their pair's score
        parallel = {key: data.get(weight, 1) for key, data in G[u][v].items()}
        shortest = [key for key, length in parallel.items() if length == min(parallel.values())]
        shared.update({(u, v, key): scores.get((u, v), 0.0) / len(shortest) for key in shortest})
    return shared


def _sample(G: Any, k: int, seed: Any) -> Array:
    """The sources that NetworkX would draw."""
    chosen = np.zeros(len(G), dtype=bool)
    chosen[seed.sample(range(len(G)), k)] = True  # by position, as NumPy's generators would convert names
    return chosen


def _mask(G: Any, nodes: Any) -> Array:
    return np.fromiter(map(set(nodes).__contains__, G), dtype=bool, count=len(G))


def _path_ends(graph: Graph, chosen: Array | None) -> Array:
    """How many paths from the chosen sources start or end at each node."""
    outward = graph.lengths("out", False)
    ends = distance_totals(graph.lengths("in", False), graph.directed, (0,), sources=chosen).sums[0]
    if chosen is None:
        return ends + (distance_totals(outward, True, (0,)).sums[0] if graph.directed else ends)
    for source in np.flatnonzero(chosen):
        ends[source] += len(csgraph.breadth_first_order(outward, source, return_predecessors=False)) - 1
    return ends
