"""Back from the matrix that a query walked to the graph's own edges, with their types and directions."""

from typing import NamedTuple

import numpy as np

from ..core.graph import Graph
from ..core.results.steps import Step, crossed_edges, named_steps
from ..core.types import Array, Direction
from .engine.rules import Query
from .engine.sparse_vectors import SparseVector, Totals, ones_at


class Walked(NamedTuple):
    """A graph, which way a query followed its edges, and the query's multiplier on each edge type."""

    graph: Graph
    direction: Direction
    type_weights: Array | None

    def steps(self, paths: list[tuple[int, ...]]) -> list[tuple[Step, ...]]:
        """The steps of each path of node positions."""
        graph = self.graph
        nodes = np.array([node for path in paths for node in path], dtype=np.intp)
        ends = np.cumsum([len(path) for path in paths])
        # The pairs that span two paths are looked up too, and not used.
        codes, against = crossed_edges(graph, nodes[:-1], nodes[1:], self.direction, self.type_weights)
        names, types = graph.nodes.take(nodes), tuple(graph.layers)
        return [
            named_steps(names[i:j], codes[i : j - 1], against[i : j - 1], types, graph.directed)
            for i, j in zip(ends - list(map(len, paths)), ends, strict=True)
        ]

    def subgraph(self, members: Array, senders: Array, targets: Array) -> Graph:
        """Some nodes, by sorted positions, with the edges that moves from senders to targets could cross."""
        part = self.graph._induced(members)
        inside = np.isin(senders, members) & np.isin(targets, members)
        moves = members.searchsorted(senders[inside]) * len(members) + members.searchsorted(targets[inside])
        edges, direction = part.edge_table(), self.direction if part.directed else "both"
        along, against = (edges.source, edges.target), (edges.target, edges.source)
        ways = {"out": [along], "in": [against], "both": [along, against]}[direction]
        keys = [start.astype(np.int64) * len(members) + end for start, end in ways]
        used = np.isin(keys, moves).any(axis=0)
        if self.type_weights is not None:
            used &= self.type_weights[edges.type_codes] > 0
        return part._with_edge_table(edges.take(used))


def carrying_edges(query: Query, steps: int) -> tuple[Array, Array, SparseVector]:
    """Run a query again: the ends of each edge from a node that sent to one that received, and the scores."""
    run, buffers = query.begin(), query.flow.links.buffers
    sent, received = Totals(buffers), Totals(buffers)
    with np.errstate(over="ignore", invalid="ignore"):
        while run.steps < steps and run.can_move():
            run.advance()
            sent.add(run.sent.nonzero())
            received.add(run.passed())
        senders, targets, _ = query.flow.out_of(ones_at(sent.close().nodes))
    arrived = received.close().at(targets) > 0
    return senders[arrived], targets[arrived], run.close()
