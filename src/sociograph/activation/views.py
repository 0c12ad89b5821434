"""Small graphs around a focus."""

from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from ..core.arguments.graphs import as_graph
from ..core.arguments.options import check_integer, check_number
from ..core.edges import EdgeTable, canonical
from ..core.graph import Graph
from ..core.types import Array, Direction, GraphLike, Sources
from ._recommend.queries import RankOptions, build_ranker
from ._recommend.ranking import Ranker
from .engine.constraints import returned_types
from .engine.flow import Flow
from .engine.links import links_of
from .engine.sources import as_wave
from .engine.sparse_vectors import Wave, distinct

STRONG = "strong connectivity"
PLAIN = "link"


def ego_network(
    graph: GraphLike, sources: Sources, *, radius: int = 1, center: bool = True, direction: Direction = "out"
) -> Graph:
    """The nodes within ``radius`` edges of one or more sources, with all edges among them.

    ``center=False`` leaves out the sources themselves. Weights, edge types and node data are kept.

    >>> import sociograph as sg
    >>> list(sg.ego_network(sg.datasets.chain(9), 4, radius=2))
    [2, 3, 4, 5, 6]
    """
    graph = as_graph(graph)
    egos = as_wave(graph.nodes, sources).nodes
    flow = Flow(links_of(graph, direction, False, shares=False))
    members = flow.reach(egos, check_integer("radius", radius)).nodes
    return graph.subgraph(graph.nodes.subset(members if center else np.setdiff1d(members, egos)))


def ambient_view(
    graph: GraphLike,
    sources: Sources,
    *,
    k: int = 20,
    strong: float = 0.5,
    node_types: Any = None,
    direction: Direction = "out",
    weighted: bool = True,
    **options: Unpack[RankOptions],
) -> Graph:
    """A summary of the network around one or more foci: Troussov's ambient navigation.

    The view has the foci, the ``k`` other nodes that they activate most, and the edges among these. It
    gains an edge of the type "strong connectivity" from each focus to every node of the view that is not
    its neighbour and gets at least ``strong`` times as much from it as the best such node does. That
    edge's weight is the activation from one unit at the focus. Edges without a type get the type "link".
    The node data gain ``activation`` and ``focus``. The other options are those of ``recommend``.

    >>> import sociograph as sg
    >>> view = sg.ambient_view(sg.datasets.chain(9), 0, k=3)
    >>> view.to_pandas().tail(2)
       source  target  weight            edge_type
    2       2       3    1.00                 link
    3       0       2    0.32  strong connectivity
    """
    graph = as_graph(graph)
    foci, k = as_wave(graph.nodes, sources), check_integer("k", k)
    strong = check_number("strong", strong, at_least=0, at_most=1)
    ranker = build_ranker(graph, direction, weighted, options)
    scores = ranker.spread(foci)[2]
    others = scores.where(foci.at(scores.nodes) == 0)
    if (returned := returned_types(graph, node_types, options)) is not None:
        others = others.where(returned[others.nodes] > 0)
    members = distinct(np.concatenate([foci.nodes, others.strongest(k).nodes]))
    view = graph.subgraph(graph.nodes.subset(members))
    shortcuts = _strong_edges(ranker, foci.nodes, members, strong)
    if direction == "in":
        shortcuts = replace(shortcuts, source=shortcuts.target, target=shortcuts.source)
    node_data = {**view.node_data, "activation": scores.at(members), "focus": foci.at(members) > 0}
    return Graph(view.nodes, _with_strong_edges(view, shortcuts), view.directed, node_data)


def _strong_edges(ranker: Ranker, foci: Array, members: Array, strong: float) -> EdgeTable:
    """The added edges, with their ends as places in ``members``."""
    parts = [(members[:0], members[:0], np.zeros(0))]
    for focus in foci[:, None]:
        scores = ranker.spread(Wave(focus, np.ones(1)))[2].at(members)
        scores[np.isin(members, np.append(ranker.flow.rows.neighbors(focus), focus))] = 0.0
        chosen = np.flatnonzero((scores > 0) & (scores >= strong * scores.max()))
        parts.append((members.searchsorted(focus).repeat(len(chosen)), chosen, scores[chosen]))
    source, target, values = map(np.concatenate, zip(*parts, strict=True))
    return EdgeTable(source, target, values)


def _with_strong_edges(view: Graph, added: EdgeTable) -> EdgeTable:
    own = view.edge_table()
    types = tuple(dict.fromkeys([*(own.types or [PLAIN]), STRONG]))
    codes = np.zeros(len(own), dtype=np.int64) if own.type_codes is None else own.type_codes
    both = EdgeTable(
        np.concatenate([own.source, added.source]),
        np.concatenate([own.target, added.target]),
        np.concatenate([own.strengths(), added.strengths()]),
        type_codes=np.concatenate([codes, np.full(len(added), types.index(STRONG))]),
        types=types,
    )
    return canonical(both, view.n_nodes, view.directed, "max")  # two foci may each add the edge between them
