"""From NetworkX graphs."""

from itertools import chain
from typing import Any

import numpy as np

from ...core.data.node_data import NodeData
from ...core.errors import InputTypeError
from ...core.graph import Graph
from ...core.nodes import Nodes
from ...core.threads.meter import paced, portion
from ...core.threads.percent import metering
from ...core.types import Duplicates, NetworkXGraph, Progress
from ..options import Declared, Options
from ..tables import Table
from .shared import build_other


def is_networkx(candidate: object) -> bool:
    """Whether this is a NetworkX graph, without importing NetworkX."""
    return hasattr(candidate, "is_multigraph") and hasattr(candidate, "adj")


def from_networkx(
    G: NetworkXGraph,
    *,
    weight: str | bool | None = None,
    length: str | None = None,
    edge_type: str | bool | None = None,
    time: str | None = None,
    end: str | None = None,
    time_unit: str | None = None,
    time_format: str | None = None,
    duplicates: Duplicates | None = None,
    signed: bool = False,
    edge_data: bool | list[str] = True,
    missing_weight: float | None = None,
    progress: Progress = None,
) -> Graph:
    """Build a graph from a NetworkX graph, with its node order and all its attributes.

    Parameters
    ----------
    G : NetworkX graph
        Of any class. It is directed if ``G`` is.
    weight : str or bool, optional
        The edge attribute that holds strengths; by default ``weight`` or ``value``, in any letter case.
        False takes none.
    length : str, optional
        An edge attribute that holds distances, in place of ``weight``. Every edge needs it.
    edge_type : str or False, optional
        The edge attribute that gives each edge a type; by default ``edge_type``. Every edge needs it.
    time, end, time_unit, time_format : str, optional
        The edge attributes that hold times, and how to read them, as in ``from_edges``.
    duplicates : str, optional
        How parallel edges merge, as in ``from_edges``. Without weights, their number is the strength.
    signed : bool, default False
        Allow negative weights, for ties such as distrust or negative correlation.
    edge_data : bool or list, default True
        Which of the other edge attributes to keep: all, none, or those listed.
    missing_weight : float, optional
        What an edge without a weight counts as, where others have one. By default it is an error.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Graph

    Examples
    --------
    >>> import networkx as nx, sociograph as sg
    >>> sg.from_networkx(nx.path_graph(3)).edges()
    [(0, 1, 1.0), (1, 2, 1.0)]
    """
    if not is_networkx(G):
        raise InputTypeError(f"from_networkx takes a NetworkX graph, not {type(G).__name__}.")
    options = Options(
        weight=weight,
        length=length,
        edge_type=edge_type,
        time=time,
        end=end,
        time_unit=time_unit,
        time_format=time_format,
        duplicates=duplicates,
        signed=signed,
        edge_data=edge_data,
        missing_weight=missing_weight,
    )
    with metering(progress, "from NetworkX"):
        return networkx_graph(G, options)


def networkx_graph(network: Any, options: Options, may_be_signed: bool = False) -> Graph:
    """The rest of ``from_networkx``."""
    is_multigraph = network.is_multigraph()
    edges = network.edges(data=True, keys=True) if is_multigraph else network.edges(data=True)
    with portion(0.6):
        rows = list(paced(edges, network.number_of_edges()))
    data = [row[-1] for row in rows]
    columns = {
        key: [attributes.get(key) for attributes in data] for key in dict.fromkeys(chain.from_iterable(data))
    }
    keys = [row[2] for row in rows] if is_multigraph else []
    if any(type(key) is not int for key in keys) and keys not in columns.values():
        columns.setdefault("key", keys)  # keys that do more than number the parallel edges
    position = dict(zip(network, range(len(network)), strict=True))
    source, target = (np.array([position[row[end]] for row in rows], dtype=np.int64) for end in (0, 1))
    of_nodes = [attributes for _, attributes in network.nodes(data=True)]
    node_data = {
        key: [of_node.get(key) for of_node in of_nodes]
        for key in dict.fromkeys(chain.from_iterable(of_nodes))
    }
    declared = Declared(
        directed=network.is_directed(),
        ends=(source, target),
        node_data=NodeData(Nodes.of(list(network)), node_data),
        graph_data=network.graph,
        reading={"events": is_multigraph, "signed": may_be_signed},
    )
    table = Table(
        [None, None, *columns],
        [source, target, *columns.values()].__getitem__,
        lambda _: "the NetworkX graph",
    )
    return build_other(table, options, declared)
