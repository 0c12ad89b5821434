"""What NetworkX's dispatcher asks of a backend: which calls we take, and conversion."""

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
from ...kernels.components import directed_components
from .signatures import graph_of, known_arguments, nx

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
    **dict.fromkeys(("eccentricity", "diameter", "radius", "average_shortest_path_length"), 150),
    **dict.fromkeys(("clustering", "average_clustering", "transitivity", "triadic_census", "bridges"), 300),
    **dict.fromkeys(("constraint", "effective_size", "reciprocity", "overall_reciprocity"), 300),
    **dict.fromkeys(("triangles", "core_number", "degree_assortativity_coefficient"), 1000),
    **dict.fromkeys(("attribute_assortativity_coefficient", "numeric_assortativity_coefficient"), 1000),
    **dict.fromkeys(("weighted_projected_graph", "collaboration_weighted_projected_graph"), 1000),
}


def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """True, or why we cannot give NetworkX's answer to this call."""
    try:
        given = known_arguments(name, args, kwargs)
    except NotImplementedError as reason:
        return str(reason)
    if given.get("metric", "cpm") not in ("cpm", "modularity"):
        return "the metric is unknown to this backend"
    if name == "hits" and given["method"] not in ("svd", "power_iteration"):
        return "the method is unknown to this backend"
    if "seed" in given and not 0 <= given.get("resolution", 0) < np.inf:
        return "the resolution must be finite and not negative"
    if callable(given.get("weight")) or callable(given.get("distance")):
        return "a function as the weight needs a Python call for each edge"
    if given.get("most_valuable_edge") is not None:
        return "most_valuable_edge works on NetworkX's own graph"
    # A threshold up to NetworkX's default asks for no early stop.
    if given.get("max_level") is not None or given.get("threshold", 1e-7) > 1e-7:
        return "max_level and threshold stop at levels that only NetworkX's own Louvain has"
    if 0 < given.get("max_iter", 0) < 10:
        return "whether so few steps suffice depends on NetworkX's own iteration"
    if name == "pagerank" and not 0 <= given["alpha"] < 1:
        return "PageRank without restarts depends on where the iteration starts"
    return True


def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """True, or why NetworkX would be at least as fast."""
    given = known_arguments(name, args, kwargs)
    G = graph_of(given)
    some_nodes = "B" not in given and any(given.get(key) is not None for key in ("u", "v", "nodes"))
    if name not in _LEAST_EDGES or some_nodes:
        return "converting the graph takes as long as NetworkX's whole job"
    edges = 0.0
    for _, neighbors in G.adjacency():  # stops early, where counting all edges would not
        edges += len(neighbors) if G.is_directed() else len(neighbors) / 2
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
    """Called by NetworkX's own test suite. Some of its tests expect what its order of visits finds."""
    seeded = {
        ("test_louvain.py", "test_karate_club_partition"),
        ("test_louvain.py", "test_undirected_selfloops"),
        ("test_louvain.py", "test_directed_partition"),
        ("test_louvain.py", "test_none_weight_param"),
        ("test_louvain.py", "test_multigraph"),  # wants one partition of two graphs whose weights differ
        ("test_louvain.py", "test_petersen"),
        ("test_leiden.py", "test_expected_stable_across_code_changes_cpm"),
        ("test_leiden.py", "test_expected_stable_across_code_changes_qmod"),
    }
    reason = "a seed gives our order of visits, not NetworkX's"
    for item in items:
        if (item.path.name, item.name) in seeded:
            item.add_marker(sys.modules["pytest"].mark.xfail(reason=reason, raises=AssertionError))


def read(G: Any, weight: Any = None, *, as_length: bool = False) -> Graph:
    """The graph on node positions. Parallel edges keep the least length, or add their weights."""
    position = dict(zip(G, range(len(G)), strict=True))
    rows = plain_rows(G)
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
    if not G.is_directed():
        if nx.is_frozen(G) and not _is_symmetric(edges):
            raise NotImplementedError("this undirected view shows an edge differently from its two ends")
        edges = edges.take(source <= target)
    return Graph(Nodes.range(len(G)), canonical(edges, len(G), G.is_directed()), G.is_directed())


def plain_rows(G: Any) -> dict[Any, Any]:
    """Each node's neighbours. A view's are copied, as its ``len`` may count the edges that it hides."""
    if not nx.is_frozen(G):
        return dict(G.adjacency())
    return {node: dict(row.items()) for node, row in G.adjacency()}


def positions(position: dict[Any, int], names: Iterable[Any]) -> Array:
    """The position of each name."""
    return np.fromiter(map(position.__getitem__, names), np.intp)


def by_node(G: Any, values: Array) -> dict[Any, float]:
    """An array in node order as NetworkX's dict."""
    return dict(zip(G, values.tolist(), strict=True))


def chosen(G: Any, values: Array, nodes: Any) -> Any:
    """The value of one node, or a dict for some or all, as NetworkX reads an argument ``nodes``."""
    named = by_node(G, values)
    if nodes is None:
        return named
    return named[nodes] if nodes in G else {node: named[node] for node in G.nbunch_iter(nodes)}


def is_connected(graph: Graph) -> bool:
    """Whether every node reaches every other."""
    return not directed_components(graph.adjacency, "strong").any()


def _checked(weights: list[Any], as_length: bool) -> Array:
    if all(issubclass(kind, Real) for kind in set(map(type, weights))):
        values = np.array(weights, dtype=np.float64)
        # The strength of a length is its reciprocal, which must be finite.
        if np.isfinite(values).all() and (values > 1e-300 if as_length else values >= 0).all():
            return values
    raise NotImplementedError("weights must be finite numbers, not negative, and as lengths not zero")


def _is_symmetric(edges: EdgeTable) -> bool:
    rows = np.array([edges.source, edges.target, edges.strengths()])
    turned = rows[[1, 0, 2]]
    return np.array_equal(rows[:, np.lexsort(rows)], turned[:, np.lexsort(turned)])
