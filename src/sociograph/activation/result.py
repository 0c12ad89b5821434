"""The result of spreading: scores that are stored sparsely and can account for themselves."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..core.arguments.options import check_integer
from ..core.arrays import read_only, top_positions
from ..core.display import ROWS_SHOWN, html_table
from ..core.errors import LimitError
from ..core.extras import require
from ..core.nodes import Nodes
from ..core.results.scores import Scores
from ..core.types import Array
from .engine.flow import Factor
from .engine.rules import Query
from .engine.sources import named
from .engine.sparse_vectors import Wave, distinct
from .engine.stopping import Stop
from .engine.strongest_paths import MAX_RECORDED, strongest_paths
from .records import Explanation, Path, Rows, counted

MAX_PATHS = 100_000


class Activation(Scores):
    """``Scores`` that hold only the nodes reached. Every other node has 0.

    >>> import sociograph as sg
    >>> activation = sg.spread_activation(sg.from_edges([("a", "b"), ("b", "c"), ("x", "y")]), "a", steps=2)
    >>> activation
    <Activation: 3 of 5 nodes reached; top 'a' 1.32, 'b' 0.8, 'c' 0.32>
    >>> activation["x"], activation.sources, activation.reached
    (0.0, {'a': 1.0}, ['a', 'b', 'c'])
    """

    _nodes: Nodes

    def __init__(
        self, nodes: Nodes, scores: Wave, query: Query, steps: int, returned: Factor | None = None
    ) -> None:
        self._nodes, self._name = nodes, "activation"
        self._query, self._steps, self._returned = query, steps, returned
        self._scores = scores if returned is None else scores.where(returned[scores.nodes] > 0)

    @classmethod
    def of(cls, nodes: Nodes, query: Query, stop: Stop, returned: Factor | None = None) -> Activation:
        """Run a query to its end."""
        run = query.begin()
        return cls(nodes, run.finish(stop), query, run.steps, returned)

    @property
    def sources(self) -> dict[Any, float]:
        """The amount that each source started with."""
        return named(self._nodes, self._query.start)

    @property
    def steps(self) -> int:
        """The number of steps taken."""
        return self._steps

    @property
    def reached(self) -> list[Any]:
        """The names of the nodes with a score above zero, highest first."""
        return [name for name, _ in self.top(self._scores.size)]

    def top(self, k: int = 10) -> list[tuple[Any, float]]:
        """The ``k`` highest scores as ``(name, score)``, highest first. Nodes not reached are left out."""
        best = top_positions(self._scores.values, check_integer("k", k))
        return list(named(self._nodes, self._scores.where(best)).items())

    def explain(self, node: Hashable, *, k: int = 10) -> Explanation:
        """The ``k`` strongest paths by which activation came to a node, with their shares of its score.

        A path may visit a node more than once. Where a value was cut off at 1, all its paths lose alike.

        >>> import sociograph as sg
        >>> graph = sg.from_edges([("a", "b", 3), ("a", "c", 1), ("b", "d", 1), ("c", "d", 1)], directed=True)
        >>> sg.spread_activation(graph, "a").explain("d")
        Explanation: 'd' has 0.64
          a > b > d  0.48  75.0%
          a > c > d  0.16  25.0%
        """
        if check_integer("k", k) > MAX_PATHS:
            raise LimitError(f"An explanation lists at most {MAX_PATHS:,} paths, but k is {k:,}.")
        position, score = self._nodes.index(node), self[node]
        found, proven = strongest_paths(self._query, self._horizon(), position, k) if score else ([], True)
        paths = tuple(Path(tuple(self._nodes.take(list(way))), part, part / score) for way, part in found)
        rest = score - math.fsum(path.amount for path in paths)
        return Explanation(self._nodes[position], score, paths, rest * (rest > 1e-13 * score) + 0.0, proven)

    def history(self) -> History:
        """The activation at the start and after each step, found by running the steps again."""
        run, steps, size = self._query.begin(), self._horizon(), 0
        states = [Activation(self._nodes, run.scores(), self._query, 0, self._returned)]
        while run.steps < steps and run.can_move():
            with np.errstate(over="ignore", invalid="ignore"):
                run.advance()
            states.append(Activation(self._nodes, run.scores(), self._query, run.steps, self._returned))
            if (size := size + states[-1]._scores.size) > MAX_RECORDED:
                raise LimitError(
                    f"The history has more than {MAX_RECORDED:,} values. "
                    "Run fewer steps, or keep fewer nodes with threshold, max_active or node_types."
                )
        run.close()
        return History(self._nodes, states)

    def __getitem__(self, name: Any) -> float:
        return self._scores.at(np.array([self._nodes.index(name)])).item()

    @cached_property
    def _values(self) -> Array:  # type: ignore[override]
        return read_only(self._scores.dense(len(self._nodes)))

    def _horizon(self) -> int:
        """How many steps of the query give these scores."""
        return self._steps

    def _title(self) -> str:
        return f"{type(self).__name__}: {self._scores.size:,} of {counted(len(self), 'node')} reached"

    def _repr_html_(self) -> str:
        return html_table(self._title(), ["node", self._name], self.top(ROWS_SHOWN), self._scores.size)


class History(Rows[Activation]):
    """A list of ``Activation``: item 0 is the start, and item t the state after step t."""

    _columns = ("step", "nodes reached", "total")

    def __init__(self, nodes: Nodes, states: list[Activation]) -> None:
        self._nodes, self._states = nodes, states

    def __len__(self) -> int:
        return len(self._states)

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each step, and a column for each node that was ever reached."""
        pandas = require("pandas", "pandas")
        reached = distinct(np.concatenate([state._scores.nodes for state in self._states]))
        return pandas.DataFrame(
            np.array([state._scores.at(reached) for state in self._states]),
            index=pandas.RangeIndex(len(self), name="step"),
            columns=self._nodes.subset(reached).to_pandas(pandas),
        )

    def _row(self, place: int) -> Activation:
        return self._states[place]

    def _title(self) -> str:
        return f"History: the start and {counted(len(self) - 1, 'step')}"

    def _cells(self, row: Activation) -> Sequence[object]:
        return row.steps, counted(row._scores.size, "node"), float(row._scores.values.sum())
