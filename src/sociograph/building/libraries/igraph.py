"""From igraph graphs."""

from typing import Any

import numpy as np

from ...core.data.node_data import NodeData
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.nodes import Nodes
from ...core.threads.meter import portion
from ...core.threads.percent import metering
from ...core.types import Duplicates, IgraphGraph, Progress
from ..options import Declared, Options
from ..tables import Table
from .shared import build_other

NAMES = "sociograph_name"  # the vertex attribute with the names, where igraph has them as text
SIDES = "sociograph_sides"  # the graph attribute with the kinds of node that False and True stand for


def is_igraph(candidate: object) -> bool:
    """Whether this is an igraph graph, without importing igraph."""
    return hasattr(candidate, "get_edgelist") and hasattr(candidate, "vs")


def from_igraph(
    G: IgraphGraph,
    *,
    weight: str | bool | None = None,
    length: str | None = None,
    edge_type: str | bool | None = None,
    time: str | None = None,
    end: str | None = None,
    time_unit: str | None = None,
    time_format: str | None = None,
    names: str | bool | None = None,
    duplicates: Duplicates | None = None,
    signed: bool = False,
    edge_data: bool | list[str] = True,
    missing_weight: float | None = None,
    progress: Progress = None,
) -> Graph:
    """Build a graph from an igraph graph, with its vertex order and all its attributes.

    Parameters
    ----------
    G : igraph.Graph
        The result is directed if ``G`` is.
    weight : str or bool, optional
        The edge attribute that holds strengths; by default ``weight`` or ``value``, in any letter case.
        False takes none. igraph's path functions read weights as distances: if they are,
        pass ``length="weight"``.
    length : str, optional
        An edge attribute that holds distances, in place of ``weight``. Every edge needs it. The lengths
        that ``to_igraph`` wrote are taken without it.
    edge_type : str or bool, optional
        The edge attribute that gives each edge a type; by default ``edge_type``. False takes none.
    names : str or bool, optional
        The vertex attribute that names the nodes; by default ``name``. Without one, or with False, they
        are named by their indices.
    time, end, time_unit, time_format : str, optional
        The edge attributes that hold times, and how to read them, as in ``from_edges``.
    duplicates : str, optional
        How multiple edges merge, as in ``from_edges``. Without weights, their number is the strength.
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

    See Also
    --------
    to_igraph, from_networkx

    Examples
    --------
    >>> import igraph, sociograph as sg
    >>> sg.from_igraph(igraph.Graph.Formula("Ann-Bo-Cy")).edges()
    [('Ann', 'Bo', 1.0), ('Bo', 'Cy', 1.0)]
    """
    if not is_igraph(G):
        raise InputTypeError(f"from_igraph takes an igraph graph, not {type(G).__name__}.")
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
    with metering(progress, "from igraph"):
        return igraph_graph(G, options, names=names)


def igraph_graph(
    network: Any, options: Options, may_be_signed: bool = False, names: str | bool | None = None
) -> Graph:
    """The rest of ``from_igraph``."""
    node_data = {key: network.vs[key] for key in network.vs.attributes()}
    if list(map(str, real_names := node_data.pop(NAMES, []))) == node_data.get("name"):
        node_data["name"] = real_names
    graph_data = {key: network[key] for key in network.attributes()}
    nodes, sides = _vertex_names(node_data, names, network.vcount()), graph_data.pop(SIDES, None)
    if sides and {type(side) for side in node_data.get("type", ())} == {bool}:
        node_data["type"] = [sides[side] for side in node_data["type"]]
    columns = {key: network.es[key] for key in network.es.attributes()}
    with portion(0.7):
        source, target = np.array(network.get_edgelist(), dtype=np.int64).reshape(-1, 2).T
    declared = Declared(
        directed=network.is_directed(),
        ends=(source, target),
        node_data=NodeData(nodes, node_data),
        graph_data=graph_data,
        reading={"events": network.has_multiple(), "signed": may_be_signed},
    )
    fetch = [source, target, *columns.values()].__getitem__
    return build_other(
        Table([None, None, *columns], fetch, "edge {} of the igraph graph".format), options, declared
    )


def _vertex_names(node_data: dict[str, Any], wanted: str | bool | None, n: int) -> Nodes:
    """The names. The attribute that gives them leaves ``node_data``."""
    key = wanted if isinstance(wanted, str) else "name"
    if wanted is False or (wanted is None and key not in node_data):
        return Nodes.range(n)
    if key not in node_data:
        raise InputError(f"names={wanted!r} is no vertex attribute. Vertices have {list(node_data)}.")
    try:
        return Nodes.of(node_data.pop(key), f"The vertex attribute {key!r}")
    except InputError as error:
        raise type(error)(f"{error} To name the nodes by their indices, pass names=False.") from None
