"""Random copies of a graph that keep its degrees, its density, its strengths or its shape."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Literal, get_args

import numpy as np

from ..building.as_graph import as_graph
from ..core.arguments.options import as_generator, check_choice, check_integer
from ..core.data.records import Records
from ..core.edges import EdgeTable, canonical, row_keys
from ..core.errors import InputError
from ..core.graph import Graph
from ..core.sides import sides_of, two_mode_option
from ..core.threads.meter import portion
from ..core.threads.percent import metering
from ..core.types import Array, GraphLike, Progress, Seed
from ..kernels.edge_swaps import random_edges, random_signed_edges, shuffled_within
from ..kernels.random_ties import matched_ends, random_pairs

Null = Literal["degrees", "density", "strengths", "nodes"]


def rewire(
    graph: GraphLike,
    *,
    null: Null = "degrees",
    trials_per_edge: int = 10,
    rng: Seed = 0,
    progress: Progress = None,
) -> Graph:
    """Draw a random graph that is like this one in some respect, by default in every node's degree.

    Each layer is drawn on its own, and a two-mode graph keeps its declared sides. Node names and attributes
    stay as they are, and no self-loop is made. An edge takes its weight and its records with it, with all
    their columns; records that make no edge, such as those of weight 0, are left out.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        It may have negative ties.
    null : {"degrees", "density", "strengths", "nodes"}, default "degrees"
        What each layer keeps.

        - "degrees": each node's number of ties of each sign, in and out. Pairs of edges swap ends, and with
          enough trials all such graphs are about equally likely.
        - "density": the number of ties of each sign, which go to random pairs.
        - "strengths": each node's strength, in and out. Ties are cut and joined, so there may be twice as
          many, and they have no further columns. Without weights this is "degrees".
        - "nodes": its whole shape, in which the nodes change places at random.
    trials_per_edge : int, default 10
        How many swaps to try for each edge, for "degrees".
    rng : int or numpy.random.Generator, default 0
        The same number gives the same graph. For several copies, pass one Generator to every call.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Graph

    See Also
    --------
    null_test

    References
    ----------
    S. Maslov and K. Sneppen, "Specificity and stability in topology of protein networks", Science 296 (2002).
    B. K. Fosdick, D. B. Larremore, J. Nishimura and J. Ugander, "Configuring random graph models with fixed
    degree sequences", SIAM Review 60 (2018).

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.datasets.karate_club()
    >>> copy = sg.rewire(graph)
    >>> len(copy.neighbors(0)), len(graph.neighbors(0)), copy.neighbors(0) == graph.neighbors(0)
    (16, 16, False)
    """
    graph, generator = as_graph(graph, signed=True), as_generator(rng)
    check_choice("null", null, get_args(Null))
    check_integer("trials_per_edge", trials_per_edge, 1)
    with metering(progress, "rewiring"):
        return _rewired(graph, null, trials_per_edge, generator)


def _rewired(graph: Graph, null: Null, trials_per_edge: int, generator: "np.random.Generator") -> Graph:
    edges, signs = graph.edge_table(), side_signs(graph)
    if signs.any() and not graph.directed:  # so that all edges lead from one side
        edges = _turned(edges, signs[edges.source] < 0)
    if null == "strengths" and edges.values is not None:
        return _with_strengths(graph, edges, signs, generator)
    source, target = edges.source.copy(), edges.target.copy()
    if null == "nodes":
        for rows in _layers(edges):
            place = shuffled_within(signs, generator)
            source[rows], target[rows] = place[source[rows]], place[target[rows]]
        return _moved(graph, edges, source, target)
    n, directed, negative = graph.n_nodes, graph.directed or bool(signs.any()), edges.strengths() < 0
    rows_left = len(edges)
    for rows in _groups(edges, signs):
        ends = source[rows], target[rows]
        with portion(len(rows) / rows_left):
            if null == "density":
                senders, receivers = (np.flatnonzero(signs == signs[end[0]]) for end in ends)
                ends = random_pairs(senders, receivers, len(rows), directed, generator)
            elif negative[rows].any() and not negative[rows].all():
                ends = random_signed_edges(*ends, negative[rows], n, directed, trials_per_edge, generator)
            else:
                ends = random_edges(*ends, n, directed, trials_per_edge, generator)
        source[rows], target[rows] = ends
        rows_left -= len(rows)
    return _moved(graph, edges, source, target)


def side_signs(graph: Graph) -> Array:
    """Each node's side as 1 or -1, also if it has no ties; 0 if it has no side, as in a one-mode graph."""
    if (sides := sides_of(graph)) is None:
        return np.zeros(graph.n_nodes, dtype=np.int8)
    try:
        return 2 * np.asarray(two_mode_option(graph, True)) - 1
    except InputError:  # some nodes without ties are of a third kind, or of none
        return sides.signs


def _layers(edges: EdgeTable) -> Iterator[Array]:
    """The rows of each layer."""
    cuts = [] if edges.type_codes is None else (np.flatnonzero(np.diff(edges.type_codes)) + 1).tolist()
    return (np.arange(start, stop) for start, stop in pairwise([0, *cuts, len(edges)]))


def _groups(edges: EdgeTable, signs: Array) -> Iterator[Array]:
    """The rows that may exchange ends: those of one layer that start on one side. Loops stay."""
    for rows in _layers(edges):
        rows = rows[edges.source[rows] != edges.target[rows]]
        yield from filter(len, (rows[signs[edges.source[rows]] == side] for side in (1, -1, 0)))


def _turned(edges: EdgeTable, turn: Array) -> EdgeTable:
    source, target = np.where(turn, edges.target, edges.source), np.where(turn, edges.source, edges.target)
    return replace(edges, source=source, target=target)


def _moved(graph: Graph, edges: EdgeTable, source: Array, target: Array) -> Graph:
    """The graph in which each row of ``edges``, and each of its records, has new ends."""

    moved = replace(edges, source=source, target=target)
    moved = moved if graph.directed else _turned(moved, source > target)
    keys = row_keys(moved, graph.n_nodes, True)

    def moved_records(records: Records) -> Records:
        edge = graph.listing(by_type=True).edge_of
        rows = np.flatnonzero(edge >= 0)
        if not records.further:  # nothing need line up with the user's table, so sort them as a matrix does
            rows = rows[keys[edge[rows]].argsort(kind="stable")]
        records, edge = records.take(rows), edge[rows]
        ends = _turned(EdgeTable(source[edge], target[edge]), records.source != edges.source[edge])
        return replace(records, source=ends.source, target=ends.target)

    return graph._derived(moved.take(keys.argsort()), graph._later(moved_records))


def _with_strengths(graph: Graph, edges: EdgeTable, signs: Array, generator: "np.random.Generator") -> Graph:
    if not graph.directed and not signs.any():
        edges = _turned(edges, generator.integers(2, size=len(edges), dtype=bool))
    strengths, loops = edges.strengths(), np.flatnonzero(edges.source == edges.target)
    parts = [(loops, edges.source[loops], edges.target[loops], strengths[loops])]
    for group in _groups(edges, signs):
        for sign in (1, -1):
            if len(rows := group[sign * strengths[group] > 0]):
                ends = edges.source[rows], edges.target[rows]
                source, target, sizes = matched_ends(*ends, sign * strengths[rows], generator)
                parts.append((np.full(len(sizes), rows[0]), source, target, sign * sizes))
    rows, source, target, strengths = map(np.concatenate, zip(*parts, strict=True))
    pieces = replace(edges.take(rows), source=source, target=target, values=strengths, is_length=False)
    ties = canonical(pieces, graph.n_nodes, graph.directed)
    return graph._derived(replace(ties, values=ties.lengths(), is_length=True) if edges.is_length else ties)
