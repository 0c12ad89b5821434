"""Our graphs in the form of each other library, with nodes as positions and edges in our order."""

from typing import Any

import numpy as np

import sociograph as sg


def _edges(graph: sg.Graph, lengths: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    source, target, entries = graph.pairs()
    strengths = graph.adjacency.data[entries]
    if lengths:
        return source, target, graph.edge_table().values if graph.has_lengths else 1 / strengths
    return source, target, strengths


def to_igraph(graph: sg.Graph, lengths: bool = False) -> Any:
    """The edge attribute "weight" holds strengths, or lengths."""
    import igraph

    source, target, values = _edges(graph, lengths)
    peer = igraph.Graph(graph.n_nodes, np.column_stack([source, target]), directed=graph.directed)
    if graph.weighted:
        peer.es["weight"] = values.tolist()
    return peer


def to_networkit(graph: sg.Graph, lengths: bool = False) -> Any:
    import networkit

    source, target, values = _edges(graph, lengths)
    peer = networkit.Graph(graph.n_nodes, weighted=graph.weighted, directed=graph.directed)
    peer.addEdges((values.copy(), (source.astype(np.uint64), target.astype(np.uint64))))
    return peer


def to_rustworkx(graph: sg.Graph, lengths: bool = False) -> Any:
    import rustworkx

    peer = rustworkx.PyDiGraph() if graph.directed else rustworkx.PyGraph()
    peer.add_nodes_from(range(graph.n_nodes))
    peer.add_edges_from(list(zip(*(column.tolist() for column in _edges(graph, lengths)), strict=True)))
    return peer


def to_graph_tool(graph: sg.Graph, lengths: bool = False) -> Any:
    import graph_tool
    import graph_tool.centrality  # loading it is slow, and no part of any job

    source, target, values = _edges(graph, lengths)
    peer = graph_tool.Graph(graph.n_nodes, directed=graph.directed)
    peer.add_edge_list(np.column_stack([source, target]))
    if graph.weighted:
        peer.ep["weight"] = peer.new_edge_property("double")
        peer.ep["weight"].a = values
    return peer


def to_networkx(graph: sg.Graph, lengths: bool = False) -> Any:
    import networkx

    peer = networkx.DiGraph() if graph.directed else networkx.Graph()
    peer.add_nodes_from(range(graph.n_nodes))
    peer.add_weighted_edges_from(zip(*(column.tolist() for column in _edges(graph, lengths)), strict=True))
    return peer
