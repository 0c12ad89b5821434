"""The three rules of spreading activation."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any, Unpack

import numpy as np

from ..core.arguments.edge_types import Types
from ..core.arguments.labels import as_amounts
from ..core.arguments.options import check_direction, check_integer, check_number
from ..core.arguments.unknown import Unknown
from ..core.errors import ConvergenceError, InputError, InputTypeError
from ..core.graph import Graph
from ..core.nodes import Nodes
from ..core.threads.meter import reporting_to
from ..core.threads.percent import metering
from ..core.types import Direction, GraphLike, NodeValues, Progress, Sources
from ..kernels.linalg.operator import RemoteGraph, as_operable
from .edges import Walked
from .engine.constraints import Constraints, build_flow, returned_types
from .engine.flow import Factor, Listed
from .engine.multipliers import node_multiplier
from .engine.options import build_settings, build_stop, check_steps
from .engine.rules import Accumulate, Diffuse, Fire, Query, Spread
from .engine.sources import known_sources, source_vector
from .engine.sparse_vectors import EMPTY, SparseVector
from .engine.stopping import NO_LIMIT, Stop
from .result import Activation

_FEW_STEPS = 10  # need no bar, and making one ready would add about a sixth to a small query
_RETENTION = 0.5  # the default, and what a node keeps if a mapping leaves it out


def spread_activation(
    graph: GraphLike,
    sources: Sources,
    *,
    steps: int | None = 3,
    decay: float = 0.8,
    beta: float = 1.0,
    threshold: float = 0.0,
    accumulate: bool = False,
    step_weights: Iterable[float] | None = None,
    max_active: int | None = None,
    until: Sources | None = None,
    tol: float = 1e-9,
    node_types: Types | None = None,
    unknown: Unknown = "error",
    direction: Direction = "out",
    weighted: bool = True,
    progress: Progress = None,
    **constraints: Unpack[Constraints],
) -> Activation:
    """Rank the nodes around some sources by the activation that spreads to them.

    An edge carries ``M_ij = decay * w_ij / out(i)**beta``, where ``out`` is the out-strength. Each step
    forwards what has just arrived, ``p <- pM``, and adds it to the scores. The first query on a graph
    prepares a few arrays, and later ones touch only the region that they reach.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    sources : name, collection of names, mask, mapping or array of floats
        Where activation starts: one unit at each node named, however often, or the amounts given.
    steps : int or None, default 3
        At most 100,000. None runs to the limit. With ``beta=1`` and no sinks, ``1 - decay`` times that limit
        is personalised PageRank.
    decay : float, default 0.8
        The share that is kept in each step.
    beta : float, default 1
        1 shares a node's activation among its edges, and 0 gives each edge all of it.
    threshold : float, default 0
        Arrivals below this are dropped.
    accumulate : bool, default False
        Use Troussov's rule ``a <- a + aM``, which grows without bound and suits few steps.
    step_weights : list of float, optional
        A multiplier for each step.
    max_active : int, optional
        In each step, keep only this many of the strongest arrivals.
    until : name, collection of names or mapping, optional
        End as soon as all these nodes are reached, or have the amounts given.
    tol : float, default 1e-9
        With ``steps=None``, a bound on the total error, relative to the sources' total.
    node_types : type or list of types, optional
        Return only nodes of these types.
    unknown : {"error", "skip"}, default "error"
        What to do with a source that is no node. Skipped names are listed in the result's ``skipped``.
    direction : {"out", "in", "both"}, default "out"
        Which way to follow directed edges.
    weighted : bool, default True
        Whether edges count by their strength.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.
    **constraints
        These multiply into M and leave ``out`` as it is.

        - ``max_hops``: only nodes this near to a source receive.
        - ``max_fanout``, ``relay_types``: a node with more edges, or of another type, does not send
          unless it is a source. ``type_attribute`` names the attribute that holds the types of nodes:
          by default ``type``, or else NetworkX's ``bipartite``.
        - ``edge_types``: the types to follow, or ``{type: multiplier}``.
        - ``edge_weights``: ``{(u, v): multiplier}``.
        - ``node_weights`` multiply what a node receives, and ``trust`` (0 to 1) what it passes on. Each is
          a dict, a Series, a result, the name of an attribute, or one number a node.
        - ``context``: nodes to favour; all others receive ``off_context`` (0.5) times as much.
        - ``subsumption``: the edge type of a hierarchy, or True for all edges; see `subsumption_weights`.

    Returns
    -------
    Activation

    Raises
    ------
    ConvergenceError
        If the activation diverges or overflows.

    Notes
    -----
    The literature names the constraints distance (``max_hops``), fan-out (``max_fanout``), path
    (``edge_types``) and concept type (``relay_types``, ``node_types``). Its grammatical and semantic weights
    are ``edge_types``, its node and edge importance ``node_weights`` and ``edge_weights``, and its weight of
    path length ``step_weights``.

    References
    ----------
    F. Crestani, "Application of spreading activation techniques in information retrieval", Artificial
    Intelligence Review 11 (1997).

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.spread_activation(sg.datasets.chain(5), 0, decay=0.5, beta=0, steps=2).top()
    [(0, 1.25), (1, 0.5), (2, 0.25)]
    """
    check_direction(graph, direction, usual="out")
    graph = as_operable(graph)
    start, skipped = known_sources(graph.nodes, sources, unknown)
    stop = build_stop(graph.nodes, steps, until, tol)
    if accumulate and steps is None:
        raise InputError("accumulate=True grows without bound, so it has no limit. Give a number of steps.")
    settings = build_settings(decay, threshold, max_active, step_weights, steps)
    flow = build_flow(graph, direction, weighted, beta, constraints).starting_at(start.nodes, steps)
    symmetric, hindered = not graph.directed or direction == "both", threshold or max_active or constraints
    endless = steps is None and until is None and decay == beta == 1 and symmetric and not hindered
    if endless and flow.links.strengths[start.nodes].any():
        # The run would find this too, but only once the activation had mixed, which can take very long.
        raise ConvergenceError(NO_LIMIT)
    query = Query(Accumulate if accumulate else Spread, flow, start, settings)
    return _run(
        graph, direction, query, stop, returned_types(graph, node_types, constraints), skipped, progress
    )


def fire_activation(
    graph: GraphLike,
    sources: Sources,
    *,
    threshold: float = 0.1,
    decay: float = 0.85,
    beta: float = 0.0,
    steps: int | None = None,
    max_active: int | None = None,
    until: Sources | None = None,
    node_types: Types | None = None,
    unknown: Unknown = "error",
    direction: Direction = "out",
    weighted: bool = True,
    progress: Progress = None,
    **constraints: Unpack[Constraints],
) -> Activation:
    """Spread activation by letting each node fire once, when it passes a threshold.

    In each round all such nodes fire together: ``a_j <- min(1, a_j + decay * sum_i a_i w_ij)``.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    sources : name, collection of names, mask, mapping or array of floats
        Where activation starts: one unit at each node named, or the amounts given, which are at most 1.
    threshold : float, default 0.1
        A node fires when it has more than this.
    decay : float, default 0.85
        The share that is kept in each step.
    beta : float, default 0
        0 needs weights of at most 1. 1 takes any weights, as shares of their node's out-strength.
    steps : int, optional
        The most rounds. By default the run ends when no node can fire.
    max_active : int, optional
        In each step, keep only this many of the strongest arrivals.
    until : name, collection of names or mapping, optional
        End as soon as all these nodes are reached, or have the amounts given.
    node_types : type or list of types, optional
        Return only nodes of these types.
    unknown : {"error", "skip"}, default "error"
        What to do with a source that is no node. Skipped names are listed in the result's ``skipped``.
    direction : {"out", "in", "both"}, default "out"
        Which way to follow directed edges.
    weighted : bool, default True
        Whether edges count by their strength.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.
    **constraints
        The constraints and multipliers of `spread_activation`.

    Returns
    -------
    Activation

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.from_edges([("a", "b", 0.5), ("b", "c", 0.5), ("c", "d", 0.5)], directed=True)
    >>> sg.fire_activation(graph, "a", threshold=0.35).array.round(6).tolist()
    [1.0, 0.425, 0.180625, 0.0]
    """
    check_direction(graph, direction, usual="out")
    graph = as_operable(graph)
    start, skipped = known_sources(graph.nodes, sources, unknown)
    stop = build_stop(graph.nodes, steps, until)
    as_amounts(start.values, graph.nodes.subset(start.nodes), "sources", at_most=1.0)
    settings = build_settings(decay, check_number("threshold", threshold, at_least=0, below=1), max_active)
    flow = build_flow(graph, direction, weighted, beta, constraints).starting_at(start.nodes, steps)
    if beta < 1 and weighted:
        _check_weights_to_one(graph, direction)
    if steps is None:
        stop = replace(stop, steps=graph.n_nodes)  # every round uses up a node
    query = Query(Fire, flow, start, settings)
    return _run(
        graph, direction, query, stop, returned_types(graph, node_types, constraints), skipped, progress
    )


def diffuse_activation(
    graph: GraphLike,
    sources: Sources,
    *,
    steps: int | None = 10,
    retention: float | NodeValues = _RETENTION,
    loss: float = 0.0,
    threshold: float = 0.0,
    injections: Mapping[int, Sources] | None = None,
    max_active: int | None = None,
    until: Sources | None = None,
    tol: float = 1e-9,
    node_types: Types | None = None,
    unknown: Unknown = "error",
    direction: Direction = "out",
    weighted: bool = True,
    progress: Progress = None,
    **constraints: Unpack[Constraints],
) -> Activation:
    """Let a fixed amount of activation diffuse, as in Siew's R package spreadr.

    In each step a node keeps a share and divides the rest by the weights of its edges; a node that cannot
    send keeps all. Then ``loss``, ``threshold`` and ``injections`` apply, in that order.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    sources : name, collection of names, mask, mapping or array of floats
        Where activation starts: one unit at each node named, or the amounts given.
    steps : int or None, default 10
        None runs to the steady state.
    retention : float, attribute name, mapping or array, default 0.5
        The share that each node keeps. A node that is not in a mapping keeps 0.5.
    loss : float, default 0
        The share of all activation that is lost in each step.
    threshold : float, default 0
        Values below this are dropped.
    injections : mapping, optional
        ``{step: sources}`` to add, with steps counted from 1.
    max_active : int, optional
        In each step, keep only this many of the largest values.
    until : name, collection of names or mapping, optional
        End as soon as all these nodes are reached, or have the amounts given.
    tol : float, default 1e-9
        With ``steps=None``, the estimated distance from the steady state, relative to the total given.
    node_types : type or list of types, optional
        Return only nodes of these types.
    unknown : {"error", "skip"}, default "error"
        What to do with a source that is no node. Skipped names are listed in the result's ``skipped``.
    direction : {"out", "in", "both"}, default "out"
        Which way to follow directed edges.
    weighted : bool, default True
        Whether edges count by their strength.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.
    **constraints
        The constraints and multipliers of `spread_activation`.

    Returns
    -------
    Activation
        What each node holds at the end.

    Raises
    ------
    ConvergenceError
        If ``steps`` is None and the activation swings for ever.

    References
    ----------
    C. S. Q. Siew, "spreadr: An R package to simulate spreading activation in a network", Behavior Research
    Methods 51 (2019).

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.from_edges([(1, 2)], directed=True)
    >>> [state.array.tolist() for state in sg.diffuse_activation(graph, {1: 10, 2: 10}, steps=2).history()]
    [[10.0, 10.0], [5.0, 15.0], [2.5, 17.5]]
    """
    check_direction(graph, direction, usual="out")
    graph = as_operable(graph)
    start, skipped = known_sources(graph.nodes, sources, unknown)
    stop = build_stop(graph.nodes, steps, until, tol)
    timed = _injections(graph.nodes, {} if injections is None else injections, steps)
    settings = build_settings(1 - check_number("loss", loss, at_least=0, at_most=1), threshold, max_active)
    settings = replace(settings, retention=_retention(graph, retention), injections=timed)
    origins = np.concatenate([vector.nodes for vector in (start, *timed.values())])
    flow = build_flow(graph, direction, weighted, 1.0, constraints).starting_at(origins, steps)
    query = Query(Diffuse, flow, start, settings)
    return _run(
        graph, direction, query, stop, returned_types(graph, node_types, constraints), skipped, progress
    )


def _run(
    graph: Graph | RemoteGraph,
    direction: Direction,
    query: Query,
    stop: Stop,
    returned: Factor | None,
    skipped: tuple[Any, ...],
    progress: Progress,
) -> Activation:
    run = query.begin()
    walked = Walked(graph, direction, query.flow.type_weights) if isinstance(graph, Graph) else None
    is_brief = progress in (None, False) and stop.steps is not None and stop.steps <= _FEW_STEPS
    with reporting_to(None) if is_brief else metering(progress, "activation"):
        scores = run.finish(stop)
    return Activation(graph.nodes, scores, query, run.steps, walked, returned, skipped)


def _check_weights_to_one(graph: Graph | RemoteGraph, direction: Direction) -> None:
    if isinstance(graph, RemoteGraph):
        if (largest := graph.largest_weight(direction)) > 1:
            raise _too_heavy("an edge", largest)
        return
    walked = graph.cached("undirected", graph._both_ways) if graph.directed and direction == "both" else graph
    if walked.cached("largest weight", lambda: walked.adjacency.data.max(initial=0.0)) > 1:
        source, target, entries = walked.pairs()
        weights = walked.adjacency.data[entries]
        worst = weights.argmax()
        raise _too_heavy(
            f"the edge ({graph.nodes[source[worst]]!r}, {graph.nodes[target[worst]]!r})", weights[worst]
        )


def _too_heavy(edge: str, weight: float) -> InputError:
    return InputError(
        f"fire_activation takes weights up to 1, but {edge} has {weight:g}. Pass beta=1 to use each weight "
        "as a share of its node's total, or weighted=False, or scale the weights down."
    )


def _retention(graph: Graph | RemoteGraph, retention: Any) -> Factor:
    if isinstance(retention, Real):
        return Listed(EMPTY, check_number("retention", retention, at_least=0, at_most=1))
    return node_multiplier(graph, retention, "retention", others=_RETENTION, at_most=1.0)[0]


def _injections(
    nodes: Nodes, injections: Mapping[int, Sources], steps: int | None
) -> dict[int, SparseVector]:
    if not isinstance(injections, Mapping):
        raise InputTypeError(f"injections must be a dict {{step: sources}}, not {type(injections).__name__}.")
    timed = {}
    for key, sources in injections.items():
        step = check_steps(check_integer("A step in injections", key, 1))
        if steps is not None and step > steps:
            raise InputError(f"injections has step {step}, but the run ends after step {steps}. Raise steps.")
        timed[step] = source_vector(nodes, sources, f"injections[{step}]")
    return timed
