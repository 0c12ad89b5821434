"""What NetworkX's dispatcher asks of a backend: which calls we take, and conversion."""

import inspect
import sys
from collections.abc import Iterable
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np

from ...core.edges import EdgeTable, canonical
from ...core.graph import Graph
from ...core.nodes import Nodes
from ...core.types import Array

# The edges from which we are faster, conversion included. Other functions take NetworkX one pass over
# the edges, which is what conversion takes us.
_LEAST_EDGES = {
    "betweenness_centrality": 100,
    "edge_betweenness_centrality": 100,
    "closeness_centrality": 150,
    "harmonic_centrality": 150,
    "girvan_newman": 100,
    "louvain_communities": 200,
    "leiden_communities": 0,
    "eigenvector_centrality": 300,
    "eigenvector_centrality_numpy": 1000,
    "katz_centrality": 300,
    "katz_centrality_numpy": 1000,
    "pagerank": 1000,
    "hits": 1000,
}


def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """True, or why we cannot give NetworkX's answer to this call."""
    given = _arguments(name, args, kwargs)
    if given is None:
        return "an argument is unknown to this backend"
    if callable(given.get("weight")) or callable(given.get("distance")):
        return "a function as the weight needs a Python call for each edge"
    if given.get("most_valuable_edge") is not None:
        return "most_valuable_edge works on NetworkX's own graph"
    if given.get("max_level") is not None or given.get("threshold", 1e-7) > 1e-7:
        return "max_level and threshold stop at levels that only NetworkX's own Louvain has"
    if 0 < given.get("max_iter", 0) < 10:
        return "whether so few steps suffice depends on NetworkX's own iteration"
    if name == "pagerank" and not 0 <= given["alpha"] < 1:
        return "PageRank without restarts depends on where the iteration starts"
    return True


def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """True, or why NetworkX would be at least as fast."""
    given = _arguments(name, args, kwargs) or {}
    if name not in _LEAST_EDGES or given.get("u") is not None:
        return "converting the graph takes as long as NetworkX's whole job"
    edges = 0.0
    for _, neighbors in given["G"].adjacency():  # stops early, where counting all edges would not
        edges += len(neighbors) if given["G"].is_directed() else len(neighbors) / 2
        if edges >= _LEAST_EDGES[name]:
            return True
    return name == "leiden_communities" or "the graph is too small to gain"


def convert_from_nx(G: Any, *args: Any, **kwargs: Any) -> Any:
    """The graph itself. Each function reads it afresh, so no cached copy can go stale."""
    return G


def convert_to_nx(result: Any, **kwargs: Any) -> Any:
    """Our results are NetworkX's types already."""
    return result


def on_start_tests(items: list[Any]) -> None:
    """Called by NetworkX's own test suite. Four of its tests expect what its order of visits finds."""
    seeded = {
        "test_karate_club_partition",
        "test_undirected_selfloops",
        "test_directed_partition",
        "test_none_weight_param",
    }
    reason = "a seed gives our order of visits, not NetworkX's"
    for item in items:
        if item.name in seeded and item.path.name == "test_louvain.py":
            item.add_marker(sys.modules["pytest"].mark.xfail(reason=reason, raises=AssertionError))


def read(G: Any, weight: Any = None, *, as_length: bool = False) -> Graph:
    """The graph on node positions. Parallel edges keep the least length, or add their weights."""
    forget_cache(G)
    position = dict(zip(G, range(len(G)), strict=True))
    rows = dict(G.adjacency())
    degrees = np.fromiter(map(len, rows.values()), np.intp, len(rows))
    source = positions(position, rows).repeat(degrees)
    target = positions(position, chain.from_iterable(rows.values()))
    values = None
    if weight is not None or (G.is_multigraph() and not as_length):
        data = list(chain.from_iterable(row.values() for row in rows.values()))
        if G.is_multigraph():
            parallel = np.fromiter(map(len, data), np.intp, len(data))
            source, target = source.repeat(parallel), target.repeat(parallel)
            data = list(chain.from_iterable(keyed.values() for keyed in data))
        values = _checked([attributes.get(weight, 1) for attributes in data], as_length)
    edges = EdgeTable(source, target, values, as_length and values is not None)
    edges = edges if G.is_directed() else edges.take(source <= target)
    return Graph(Nodes.range(len(G)), canonical(edges, len(G), G.is_directed()), G.is_directed())


def forget_cache(G: Any) -> None:
    """Drop our entry from the graph's cache, or NetworkX would warn next time that it may be stale."""
    (getattr(G, "__networkx_cache__", None) or {}).get("backends", {}).pop("sociograph", None)


def positions(position: dict[Any, int], names: Iterable[Any]) -> Array:
    """The position of each name."""
    return np.fromiter(map(position.__getitem__, names), np.intp)


def by_node(G: Any, values: Array) -> dict[Any, float]:
    """An array in node order as NetworkX's dict."""
    return dict(zip(G, values.tolist(), strict=True))


def _checked(weights: list[Any], as_length: bool) -> Array:
    if all(issubclass(kind, Real) for kind in set(map(type, weights))):
        values = np.array(weights, dtype=np.float64)
        if np.isfinite(values).all() and (values > 1e-300 if as_length else values >= 0).all():
            return values
    raise NotImplementedError("weights must be finite numbers, not negative, and as lengths not zero")


def _arguments(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any] | None:
    try:
        bound = inspect.signature(getattr(sys.modules[__package__], name)).bind(*args, **kwargs)
    except TypeError:
        return None
    bound.apply_defaults()
    return bound.arguments
