"""To NetworkX and igraph graphs."""

from typing import TYPE_CHECKING, Any

from ...core.data.columns import free_name
from ...core.extras import require
from ...core.graph import Graph
from ...core.threads.meter import advance, paced
from ...core.threads.percent import metering
from ...core.types import GraphLike, Progress
from ..as_graph import as_graph
from .igraph import NAMES, SIDES
from .shared import for_other

if TYPE_CHECKING:
    import igraph
    import networkx


def to_networkx(
    graph: GraphLike, *, records: bool | None = None, progress: Progress = None
) -> "networkx.Graph":
    """The graph as a NetworkX graph, with all its attributes.

    Strengths become the edge attribute ``weight``, and declared distances ``length``. A graph with
    edge types becomes a multigraph, with the type as key and as the attribute ``edge_type``. So does one
    whose records repeat a pair. What NetworkX has no words for stands in ``G.graph["sociograph"]``.

    Parameters
    ----------
    graph : Graph, matrix or NetworkX graph
    records : bool, optional
        Whether each record becomes an edge of its own, or each edge is merged as it is here. By default the
        records do if they have further columns, or came from a multigraph.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    networkx.Graph, DiGraph, MultiGraph or MultiDiGraph

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.to_networkx(sg.from_edges([("a", "b", 2)])).edges["a", "b"]
    {'weight': 2.0}
    """
    nx = require("networkx", "networkx")
    graph = as_graph(graph, signed=True)
    export, columns, graph_data = for_other(graph, records)
    ends = [graph.nodes.take(export.records.source), graph.nodes.take(export.records.target)]
    if graph.layers or export.has_repeats:
        G = nx.MultiDiGraph() if graph.directed else nx.MultiGraph()
        ends += [] if export.has_repeats else [columns["edge_type"]]
    else:
        G = nx.DiGraph() if graph.directed else nx.Graph()
    G.graph.update(graph_data)
    G.add_nodes_from(graph.nodes)
    for name, values in graph.node_data.items():
        known = {node: v for node, v in zip(graph.nodes, values.tolist(), strict=True) if v is not None}
        nx.set_node_attributes(G, known, name)
    data: list[dict[Any, Any]] = [{} for _ in ends[0]]
    for key, column in columns.items():
        for attributes, value in zip(data, column, strict=True):
            if value is not None:
                attributes[key] = value
    with metering(progress, "to NetworkX"):
        G.add_edges_from(paced(zip(*ends, data, strict=True), len(data)))
    return G


def to_igraph(graph: GraphLike, *, records: bool | None = None, progress: Progress = None) -> "igraph.Graph":
    """Convert a graph to an igraph graph, with all its attributes.

    Names become the vertex attribute ``name``; an attribute of that name becomes ``name_1``. igraph
    looks up only text, so integers other than the indices become text, and stay in ``sociograph_name``.
    Strengths become the edge attribute ``weight``, declared distances ``length``, and types ``edge_type``,
    with one edge for each type. In a two-mode graph, ``type`` is False or True, as igraph needs it.

    Parameters
    ----------
    graph : Graph, matrix, NetworkX or igraph graph
    records : bool, optional
        Whether each record becomes an edge of its own, or each edge is merged as it is here. By default the
        records do if they have further columns, or came from a multigraph.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    igraph.Graph
        Its path functions read weights as distances, so give them ``weights="length"`` or reciprocals.

    See Also
    --------
    from_igraph, to_networkx

    Examples
    --------
    >>> import sociograph as sg
    >>> G = sg.to_igraph(sg.from_edges([("a", "b", 2)]))
    >>> G.vs["name"], G.es["weight"]
    (['a', 'b'], [2.0])
    """
    ig = require("igraph", "igraph")
    graph = as_graph(graph, signed=True)
    export, columns, graph_data = for_other(graph, records)
    with metering(progress, "to igraph"):
        ends = list(zip(export.records.source.tolist(), export.records.target.tolist(), strict=True))
        advance(0.5)
        graph_attrs = {str(name): value for name, value in graph_data.items()}
        G = ig.Graph(graph.n_nodes, ends, graph.directed, graph_attrs=graph_attrs, edge_attrs=columns)
    G.vs["name"] = names = list(graph.nodes)
    if any(type(name) is int and name != position for position, name in enumerate(names)):
        G.vs["name"], G.vs[NAMES] = list(map(str, names)), names  # igraph takes an integer for an index
    for name, values in graph.node_data.items():
        G.vs[free_name(str(name), G.vs.attributes())] = values.tolist()
    if (sides := _two_kinds(graph)) is not None:
        G[SIDES], G.vs["type"] = sides, [kind == sides[1] for kind in G.vs["type"]]
    return G


def _two_kinds(graph: Graph) -> list[str] | None:
    """The two words in the attribute ``type``, if every edge joins a node of each kind."""
    kinds = graph.node_data.get("type")
    if kinds is None or not all(isinstance(kind, str) for kind in kinds) or len(set(kinds)) != 2:
        return None
    source, target, _ = graph.pairs()
    if not len(source) or (kinds[source] == kinds[target]).any():
        return None
    return list(dict.fromkeys(kinds))
