"""The steps of a path: which edge each one crosses, and which way."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays import entries_at, ranges
from ..edges import EdgeTable
from ..graph import Graph
from ..types import Array, Direction
from .base import json_ready

_ARROWS = {"out": ("-", "->"), "in": ("<-", "-"), "both": ("-", "-")}
_UNTYPED_ARROWS = {"out": "->", "in": "<-", "both": "--"}


class Step(NamedTuple):
    """One step of a path. As text it reads ``Alice -works_at-> Acme`` or ``Acme <-founded- Bob``.

    Attributes
    ----------
    source : node name
        The node that the step leaves.
    target : node name
        The node that the step arrives at.
    edge_type : hashable or None
        The type of the edge crossed, or None if edges have no types. Where several edges join the two
        nodes, it is that of the strongest one that the path could use.
    direction : {"out", "in", "both"}
        "out" if the edge points from ``source`` to ``target``, "in" if the step goes against its arrow,
        and "both" in an undirected graph.

    Examples
    --------
    >>> import sociograph as sg
    >>> print(sg.Step("Acme", "Bob", "founded", "in"))
    Acme <-founded- Bob
    """

    source: Any
    target: Any
    edge_type: Hashable | None
    direction: Direction

    def to_dict(self) -> dict[str, Any]:
        """Give the step as plain values that ``json.dumps`` takes.

        Returns
        -------
        dict
        """
        return json_ready(self)

    def __str__(self) -> str:
        return path_text(self.source, [self])


def path_text(first: Any, steps: Sequence[Step]) -> str:
    """A path from the node ``first`` as ``Alice -works_at-> Acme <-founded- Bob``."""
    words = [str(first)]
    for _, target, edge_type, direction in steps:
        arrow = _UNTYPED_ARROWS[direction] if edge_type is None else str(edge_type).join(_ARROWS[direction])
        words += [arrow, str(target)]
    return " ".join(words)


def named_steps(
    names: Sequence[Any], codes: Array, against: Array, types: Sequence[Hashable], directed: bool
) -> tuple[Step, ...]:
    """The steps between successive names, from what ``crossed_edges`` says of them."""
    return tuple(
        Step(source, target, types[code] if types else None, "in" if back else "out" if directed else "both")
        for source, target, code, back in zip(names[:-1], names[1:], codes, against, strict=True)
    )


def crossed_edges(
    graph: Graph, sources: Array, targets: Array, direction: Direction, type_weights: Array | None = None
) -> tuple[Array, Array]:
    """For each step, the type code of its strongest edge, and whether it goes against that edge's arrow."""
    if not graph.directed:
        ways = [(np.minimum(sources, targets), np.maximum(sources, targets))]
    else:
        ways = [(sources, targets), (targets, sources)]
    found = np.array([_strongest(graph, *ends, type_weights) for ends in ways])
    strengths, codes = found[:, 0], found[:, 1].astype(np.intp)
    if graph.directed and direction != "both":
        against = np.full(len(sources), direction == "in")
    else:
        against = strengths[-1] > strengths[0]
    return np.where(against, codes[-1], codes[0]), against


def _strongest(graph: Graph, sources: Array, targets: Array, type_weights: Array | None) -> Array:
    """Two rows: the strength of the strongest edge of each pair, or 0 if it has none, and its type code."""
    best = np.zeros((2, len(sources)))
    if not graph.layers:
        best[0] = entries_at(graph.adjacency, sources, targets)
        return best
    edges = graph.edge_table()
    keys, rows = graph.cached("typed edges by pair", lambda: _by_pair(edges, graph.n_nodes))
    wanted = sources.astype(np.int64) * graph.n_nodes + targets
    starts = keys.searchsorted(wanted)
    counts = keys.searchsorted(wanted, side="right") - starts
    parallel, pairs = edges.take(rows[ranges(starts, counts)]), np.arange(len(wanted)).repeat(counts)
    assert parallel.type_codes is not None
    strengths = parallel.strengths() * (1.0 if type_weights is None else type_weights[parallel.type_codes])
    chosen = np.lexsort((-strengths, pairs))[(counts.cumsum() - counts)[counts > 0]]
    best[:, counts > 0] = strengths[chosen], parallel.type_codes[chosen]
    return best


def _by_pair(edges: EdgeTable, n: int) -> tuple[Array, Array]:
    keys = edges.source.astype(np.int64) * n + edges.target
    rows = keys.argsort(kind="stable")
    return keys[rows], rows
