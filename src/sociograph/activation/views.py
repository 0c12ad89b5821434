"""Small graphs around a focus."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

import numpy as np

from ..building.as_graph import as_graph
from ..core.arguments.edge_types import Types
from ..core.arguments.options import check_direction, check_integer, check_number
from ..core.arguments.sources import parse_sources
from ..core.arguments.unknown import Unknown, parse_known
from ..core.edges import EdgeTable, canonical
from ..core.graph import Graph
from ..core.types import Array, Direction, GraphLike, Sources
from ..kernels.paths.balls import within_steps
from ._recommend.by_spreading import Spreader, Spreading
from .engine.constraints import Constraints, returned_types
from .engine.sources import known_sources
from .engine.sparse_vectors import SparseVector, distinct

STRONG = "strong connectivity"
PLAIN = "link"


def ego_network(
    graph: GraphLike,
    sources: Sources,
    *,
    radius: int = 1,
    center: bool = True,
    unknown: Unknown = "error",
    direction: Direction = "out",
) -> Graph:
    """Give the nodes within some edges of the sources, with all edges among them.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    sources : name, collection of names or mask
        The egos.
    radius : int, default 1
        The most edges between a source and a node that is kept.
    center : bool, default True
        Whether to keep the sources themselves.
    unknown : {"error", "skip"}, default "error"
        What to do with a source that is no node.
    direction : {"out", "in", "both"}, default "out"
        Which way to follow directed edges.

    Returns
    -------
    Graph
        With its weights, edge types and node data.

    Examples
    --------
    >>> import sociograph as sg
    >>> list(sg.ego_network(sg.datasets.chain(9), 4, radius=2))
    [2, 3, 4, 5, 6]
    """
    check_direction(graph, direction, usual="out")
    graph = as_graph(graph, signed=True)
    egos = parse_known(parse_sources, graph.nodes, sources, "sources", unknown)[0].positions
    members = within_steps(graph._steps(direction), egos, check_integer("radius", radius))
    return graph._induced(members if center else np.setdiff1d(members, egos))


def ambient_view(
    graph: GraphLike,
    sources: Sources,
    *,
    k: int = 20,
    strong: float = 0.5,
    node_types: Types | None = None,
    steps: int = 3,
    decay: float = 0.8,
    beta: float = 1.0,
    threshold: float = 0.0,
    step_weights: Iterable[float] | None = None,
    max_active: int | None = None,
    unknown: Unknown = "error",
    direction: Direction = "out",
    weighted: bool = True,
    **constraints: Unpack[Constraints],
) -> Graph:
    """Summarise the network around one or more foci, as in Troussov's ambient navigation.

    The view has the foci, the nodes that they activate most, and the edges among these. It gains an edge
    of the type "strong connectivity" from each focus to the nodes that it activates strongly but is not
    linked to. That edge's weight is the activation from one unit at the focus.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    sources : name, collection of names, mask, mapping or array of floats
        The foci: one unit at each node named, or the amounts given.
    k : int, default 20
        The number of other nodes.
    strong : float, default 0.5
        A node gets an added edge if it has at least this share of what the best such node has.
    node_types : type or list of types, optional
        Choose the other nodes from these types.
    steps : int, default 3
        The number of steps.
    decay : float, default 0.8
        The share that is kept in each step.
    beta : float, default 1
        1 shares a node's activation among its edges, and 0 gives each edge all of it.
    threshold : float, default 0
        Arrivals below this are dropped.
    step_weights : list of float, optional
        A multiplier for each step.
    max_active : int, optional
        In each step, keep only this many of the strongest arrivals.
    unknown : {"error", "skip"}, default "error"
        What to do with a source that is no node.
    direction : {"out", "in", "both"}, default "out"
        Which way to follow directed edges.
    weighted : bool, default True
        Whether edges count by their strength.
    **constraints
        The constraints and multipliers of `spread_activation`.

    Returns
    -------
    Graph
        With the node data ``activation`` and ``focus``. Edges without a type get the type "link". Other
        edge attributes are not kept.

    Examples
    --------
    >>> import sociograph as sg
    >>> view = sg.ambient_view(sg.datasets.chain(9), 0, k=3)
    >>> view.to_pandas().tail(2)
       source  target  weight            edge_type
    2       2       3    1.00                 link
    3       0       2    0.32  strong connectivity
    """
    check_direction(graph, direction, usual="out")
    graph = as_graph(graph)
    foci, k = known_sources(graph.nodes, sources, unknown)[0], check_integer("k", k)
    strong = check_number("strong", strong, at_least=0, at_most=1)
    spreading = Spreading(steps, decay, beta, threshold, step_weights, max_active)
    spreader = spreading.spreader(graph, direction, weighted, constraints)
    scores = spreader.spread(foci)[2]
    others = scores.where(foci.at(scores.nodes) == 0)
    if (returned := returned_types(graph, node_types, constraints)) is not None:
        others = others.where(returned[others.nodes] > 0)
    members = distinct(np.concatenate([foci.nodes, others.strongest(k).nodes]))
    view = graph.subgraph(graph.nodes.subset(members))
    shortcuts = _strong_edges(spreader, foci.nodes, members, strong)
    if direction == "in":
        shortcuts = replace(shortcuts, source=shortcuts.target, target=shortcuts.source)
    node_data = {**view.node_data, "activation": scores.at(members), "focus": foci.at(members) > 0}
    return Graph(view.nodes, _with_strong_edges(view, shortcuts), view.directed, node_data)


def _strong_edges(spreader: Spreader, foci: Array, members: Array, strong: float) -> EdgeTable:
    """The added edges, with their ends as places in ``members``."""
    parts = [(members[:0], members[:0], np.zeros(0))]
    for focus in foci[:, None]:
        scores = spreader.spread(SparseVector(focus, np.ones(1)))[2].at(members)
        scores[np.isin(members, np.append(spreader.flow.rows.neighbors(focus), focus))] = 0.0
        chosen = np.flatnonzero((scores > 0) & (scores >= strong * scores.max()))
        parts.append((members.searchsorted(focus).repeat(len(chosen)), chosen, scores[chosen]))
    source, target, values = map(np.concatenate, zip(*parts, strict=True))
    return EdgeTable(source, target, values)


def _with_strong_edges(view: Graph, added: EdgeTable) -> EdgeTable:
    edges = view.edge_table()
    types = tuple(dict.fromkeys([*(edges.types or [PLAIN]), STRONG]))
    codes = np.zeros(len(edges), dtype=np.int64) if edges.type_codes is None else edges.type_codes
    both = EdgeTable(
        np.concatenate([edges.source, added.source]),
        np.concatenate([edges.target, added.target]),
        np.concatenate([edges.strengths(), added.strengths()]),
        type_codes=np.concatenate([codes, np.full(len(added), types.index(STRONG))]),
        types=types,
    )
    return canonical(both, view.n_nodes, view.directed, "max")  # two foci may each add the edge between them
