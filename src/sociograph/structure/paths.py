"""A shortest path between two nodes."""

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csgraph

from ..building.as_graph import as_graph
from ..core.arguments.options import check_direction
from ..core.display import ROWS_SHOWN, cell, counted
from ..core.errors import InputError
from ..core.extras import require
from ..core.graph import Graph
from ..core.results.base import Preview, Result
from ..core.results.steps import Step, crossed_edges, named_steps, path_text
from ..core.types import Array, Direction, GraphLike
from ..kernels.components import directed_components
from ..kernels.paths.two_ends import fewest_steps, path_in_tree
from ._distances import Lengths

if TYPE_CHECKING:
    import pandas

_OPPOSITE: dict[Direction, Direction] = {"out": "in", "in": "out", "both": "both"}


class ShortestPath(Result):
    """A path and its length. Iterating gives its nodes, and ``str`` reads ``Ann -works_at-> Acme``.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.shortest_path(sg.datasets.chain(4), 3, 1)
    <ShortestPath: 2 steps, length 2; 3 -- 2 -- 1>
    """

    def __init__(self, graph: Graph, positions: Array, direction: Direction, length: float) -> None:
        self._nodes, self._length = graph.nodes.take(positions), length
        self._types, self._directed = tuple(graph.layers), graph.directed
        if self._types or (graph.directed and direction == "both"):
            self._codes, self._against = crossed_edges(graph, positions[:-1], positions[1:], direction)
        else:  # there is no choice of edges to look up
            self._codes = np.zeros(len(positions) - 1, dtype=np.intp)
            self._against = np.full(len(self._codes), graph.directed and direction == "in")

    @property
    def nodes(self) -> list[Any]:
        """The nodes from the source to the target."""
        return list(self._nodes)

    @property
    def length(self) -> float:
        """The sum of the lengths of its edges."""
        return self._length

    @property
    def steps(self) -> tuple[Step, ...]:
        """Each step's ``source``, ``target``, ``edge_type`` and ``direction``."""
        return self._first_steps(len(self._codes))

    @property
    def edge_types(self) -> list[Any]:
        """The type of each step's edge; None where edges have no types."""
        return [self._types[code] if self._types else None for code in self._codes.tolist()]

    def to_pandas(self) -> "pandas.DataFrame":
        """The steps as a DataFrame.

        Returns
        -------
        pandas.DataFrame
        """
        return require("pandas", "pandas").DataFrame(list(self.steps), columns=Step._fields)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def __eq__(self, other: object) -> bool:
        return self._content() == other._content() if isinstance(other, ShortestPath) else NotImplemented

    def __str__(self) -> str:
        return path_text(self._nodes[0], self.steps)

    def _first_steps(self, k: int) -> tuple[Step, ...]:
        codes, against = self._codes[:k].tolist(), self._against[:k].tolist()
        return named_steps(self._nodes[: k + 1], codes, against, self._types, self._directed)

    def _content(self) -> dict[str, Any]:
        return {"nodes": self._nodes, "length": self._length, "steps": self.steps}

    def _title(self) -> str:
        return f"ShortestPath: {counted(len(self._codes), 'step')}, length {cell(self._length)}"

    def _detail(self) -> str:
        more = f" ... {self._nodes[-1]}" if len(self._codes) > ROWS_SHOWN else ""
        return path_text(self._nodes[0], self._first_steps(ROWS_SHOWN)) + more

    def _preview(self) -> Preview:
        return Preview(Step._fields, self._first_steps(ROWS_SHOWN), len(self._codes))


def shortest_path(
    graph: GraphLike,
    source: Hashable,
    target: Hashable,
    *,
    direction: Direction = "out",
    weighted: bool = True,
) -> ShortestPath:
    """A shortest path from one node to another. Of several equally short ones it gives one.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    source, target : name
    direction : {"out", "in", "both"}, default "out"
        Which way edges are followed from the source.
    weighted : bool, default True
        An edge's length is 1/strength, or its declared length. False finds the fewest steps.

    Returns
    -------
    ShortestPath
        With ``nodes``, ``length``, and ``steps`` that give each edge's type and direction.

    Raises
    ------
    InputError
        If there is no path.

    See Also
    --------
    distances : How far every node is, with inf where there is no path.

    Examples
    --------
    >>> import sociograph as sg
    >>> facts = [("Ann", "Acme", "works_at"), ("Bo", "Acme", "founded")]
    >>> graph = sg.from_edges(facts, edge_type=2, directed=True)
    >>> path = sg.shortest_path(graph, "Ann", "Bo", direction="both")
    >>> path.nodes, path.length
    (['Ann', 'Acme', 'Bo'], 2.0)
    >>> print(path)
    Ann -works_at-> Acme <-founded- Bo
    """
    check_direction(graph, direction, usual="out")
    graph = as_graph(graph)
    start, end = _position(graph, source, "source"), _position(graph, target, "target")
    lengths = found = None
    if weighted and graph.weighs_paths:
        lengths = Lengths(graph, direction, True)
    if lengths is None or lengths.all_equal:
        path = fewest_steps(graph._steps(direction), graph._steps(_OPPOSITE[direction]), start, end)
    else:
        found, parent = csgraph.dijkstra(lengths.matrix, indices=start, return_predecessors=True)
        path = path_in_tree(parent, start, end)
    if path is None:
        raise _no_path(graph, start, end)
    length = len(path) - 1.0 if found is None else found[end]
    return ShortestPath(graph, np.array(path), direction, float(lengths.true(length) if lengths else length))


def _position(graph: Graph, name: Hashable, what: str) -> int:
    if (position := graph.nodes.find(name)) < 0:
        raise graph.nodes.unknown(name, what)
    return position


def _no_path(graph: Graph, start: int, end: int) -> InputError:
    component = directed_components(graph.adjacency, "weak")
    reason = (
        " in the direction of the edges. To follow them either way, pass direction='both'."
        if component[start] == component[end]
        else ": they are in different components."
    )
    return InputError(f"There is no path from {graph.nodes[start]!r} to {graph.nodes[end]!r}{reason}")
