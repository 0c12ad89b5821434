"""A number for each node or edge."""

from typing import Any

import numpy as np

from ..arguments.options import check_integer
from ..arrays import read_only, top_positions
from ..display import ROWS_SHOWN, cell, counted
from ..nodes import Nodes
from ..types import Array
from .base import Preview
from .labelled import EdgeNames, Labelled


class Scores(Labelled[float]):
    """A read-only mapping from each node's name, or each edge's ``(u, v)``, to its score.

    A comparison with a number, such as ``scores > 0.1``, is a boolean mask in the order of ``array``.

    Examples
    --------
    >>> import sociograph as sg
    >>> scores = sg.strength(sg.from_edges([("a", "b", 2), ("b", "c", 1)]))
    >>> scores["c"], scores.top(2)
    (1.0, [('b', 3.0), ('a', 2.0)])
    """

    _standard_error: Array | None = None

    def __init__(
        self, nodes: Nodes | EdgeNames, array: Array, name: str = "score", standard_error: Array | None = None
    ) -> None:
        super().__init__(nodes, np.array(array, dtype=np.float64), name)
        if standard_error is not None:
            self._standard_error = read_only(np.array(standard_error, dtype=np.float64))

    @property
    def standard_error(self) -> Array | None:
        """The standard error of each score, from the measures of closeness (0 where exact); else None."""
        return self._standard_error

    @property
    def array(self) -> Array:
        """The scores as a read-only array, in the order of the graph's nodes or ``edges()``."""
        return self._values

    def top(self, k: int = 10) -> list[tuple[Any, float]]:
        """The ``k`` highest scores as ``(name, score)``, highest first; equal ones in node order.

        Undefined scores, which are NaN, are left out.

        Parameters
        ----------
        k : int, default 10

        Returns
        -------
        list of tuple
        """
        defined = ~np.isnan(self._values)
        best = top_positions(self._values[defined], check_integer("k", k))
        best = np.flatnonzero(defined)[best]
        return list(zip(self._nodes.take(best), self._values[best].tolist(), strict=True))

    def _kind(self) -> str:
        return "edge" if isinstance(self._nodes, EdgeNames) else "node"

    def _title(self) -> str:
        return f"{type(self).__name__}: {self._name} of {counted(len(self), self._kind())}"

    def _detail(self) -> str:
        best = ", ".join(f"{cell(repr(name))} {score:.4g}" for name, score in self.top(3))
        return best and f"top {best}"

    def _preview(self) -> Preview:
        return Preview([self._kind(), self._name], self.top(ROWS_SHOWN), len(self))
