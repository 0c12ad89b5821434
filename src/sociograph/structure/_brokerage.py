"""Gould and Fernandez's brokerage roles: all paths of two edges by class, less those that are closed."""

from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Any

import numpy as np

from ..building.as_graph import as_graph
from ..core.arguments.options import check_choice
from ..core.arguments.partitions import as_labels
from ..core.arrays import one_hot, read_only, top_positions, without_loops
from ..core.display import ROWS_SHOWN, counted
from ..core.extras import require
from ..core.graph import Graph
from ..core.nodes import Nodes
from ..core.results.base import Preview, Result
from ..core.results.scores import Scores
from ..core.types import Array, GraphLike, PartitionLike, Progress
from ..kernels.triangles import Ties, triangle_steps

ROLES = ("coordinator", "gatekeeper", "representative", "consultant", "liaison")


class Brokerage(Result, Mapping[Any, dict[str, int]]):
    """A read-only mapping from each node to ``{role: count}``. A notebook shows the busiest brokers.

    Examples
    --------
    >>> import sociograph as sg
    >>> roles = sg.brokerage(sg.datasets.karate_club(), "club")
    >>> roles[2]["gatekeeper"], roles.scores("gatekeeper").top(1)
    (23, [(33, 40.0)])
    """

    roles = ROLES

    def __init__(self, nodes: Nodes, array: Array) -> None:
        self._nodes, self._array = nodes, read_only(array)

    @property
    def nodes(self) -> Nodes:
        """The node names, in the order of the rows."""
        return self._nodes

    @property
    def array(self) -> Array:
        """The counts as a read-only array, with a row for each node and a column for each of ``roles``."""
        return self._array

    def scores(self, role: str = "total") -> Scores:
        """Each node's count in one role, or in all together.

        Parameters
        ----------
        role : str
            One of the five roles, or "total".

        Returns
        -------
        Scores
        """
        if check_choice("role", role, (*ROLES, "total")) == "total":
            return Scores(self._nodes, self._array.sum(axis=1), name="brokerage")
        return Scores(self._nodes, self._array[:, ROLES.index(role)], name=role)

    def to_pandas(self) -> Any:
        """The counts as a DataFrame, indexed by node, with a column for each role.

        Returns
        -------
        pandas.DataFrame
        """
        pandas = require("pandas", "pandas")
        return pandas.DataFrame(self._array.copy(), index=self._nodes.to_pandas(pandas), columns=ROLES)

    def __getitem__(self, node: Any) -> dict[str, int]:
        return dict(zip(ROLES, self._array[self._nodes.index(node)].tolist(), strict=True))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def _title(self) -> str:
        return f"Brokerage: roles of {counted(len(self), 'node')}"

    def _detail(self) -> str:
        return ", ".join(f"{role} {total:,}" for role, total in zip(ROLES, self._array.sum(0), strict=True))

    def _preview(self) -> Preview:
        best = top_positions(self._array.sum(axis=1), ROWS_SHOWN)
        return Preview(
            ["node", *ROLES], [[self._nodes[i], *self._array[i].tolist()] for i in best], len(self)
        )


def brokerage(
    graph: GraphLike, classes: PartitionLike, *, workers: int | None = None, progress: Progress = None
) -> Brokerage:
    """How often each node is the b of a path a -> b -> c with no edge a -> c, by the classes of the three.

    A *coordinator* is in the class of both a and c, a *gatekeeper* in that of c alone, and a
    *representative* in that of a alone. A *consultant*, or itinerant broker, stands between two members of
    another class, and a *liaison* between two other classes.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        An undirected path counts once each way. Weights and self-loops are ignored.
    classes : attribute name, dict, Series, Partition, list of sets or sequence in node order
        The class of every node.
    workers : int, optional
        The number of threads.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Brokerage

    References
    ----------
    Gould and Fernandez (1989), "Structures of mediation: a formal approach to brokerage in transaction
    networks".

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.from_edges([("a", "b"), ("b", "c")], directed=True)
    >>> sg.brokerage(graph, {"a": "sales", "b": "legal", "c": "legal"})["b"]
    {'coordinator': 0, 'gatekeeper': 1, 'representative': 0, 'consultant': 0, 'liaison': 0}
    """
    graph = as_graph(graph)
    labels = as_labels(classes, graph, "classes")
    counts = _two_paths(graph, labels)
    ties = Ties(graph.adjacency, graph.directed, progress)
    linked, across = ties.strengths > 0, labels[ties.ends[0]] != labels[ties.ends[1]]

    def discount(broker: Array, comes_in: Array, goes_out: Array, ends_differ: Array) -> None:
        role = comes_in + np.uint8(2) * goes_out + (comes_in & goes_out & ends_differ)  # its place in ROLES
        np.subtract.at(counts.reshape(-1), broker * len(ROLES) + role, 1)

    mutual = linked.all(axis=0)
    for end in ties.ends:  # a -> b -> a
        discount(end[mutual], across[mutual], across[mutual], np.zeros(mutual.sum(), dtype=bool))
    for block in ties.triangles(workers):
        steps = triangle_steps(*block)
        leads = {step: linked[way].take(tie) for step, (way, tie) in steps.items()}
        for a, b, c in permutations("uvw"):
            closed = np.flatnonzero(leads[a, b] & leads[b, c] & leads[a, c])
            ab, bc, ac = (steps[step][1].take(closed) for step in [(a, b), (b, c), (a, c)])
            discount(ties.ends[steps[b, c][0]].take(bc), across.take(ab), across.take(bc), across.take(ac))
    return Brokerage(graph.nodes, counts)


def _two_paths(graph: Graph, labels: Array) -> Array:
    """Each node's pairs of an edge in and an edge out, by role."""
    members = one_hot(labels, labels.max(initial=0) + 1)
    into, out = (
        (without_loops(graph.matrix(way, False)) @ members).astype(np.int64) for way in ("in", "out")
    )
    own_in, own_out = (edges.multiply(members).sum(axis=1).astype(np.int64) for edges in (into, out))
    other_in, other_out = into.sum(axis=1) - own_in, out.sum(axis=1) - own_out
    one_other = into.multiply(out).sum(axis=1) - own_in * own_out
    return np.column_stack(
        [
            own_in * own_out,
            other_in * own_out,
            own_in * other_out,
            one_other,
            other_in * other_out - one_other,
        ]
    )
