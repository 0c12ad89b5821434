"""The result of a layout."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from ...core.display import ROWS_SHOWN, counted
from ...core.extras import require
from ...core.results.base import Preview
from ...core.results.labelled import Labelled
from ...core.types import Array

if TYPE_CHECKING:
    from pandas import DataFrame


class Positions(Labelled[tuple[float, float]]):
    """A read-only mapping from each node's name to its ``(x, y)``, as made by ``layout``.

    Pass it as ``pos=`` to ``draw``, or to NetworkX's drawing functions.

    Parameters
    ----------
    nodes : Nodes
        The names, as in ``graph.nodes``.
    values : ndarray of shape (n_nodes, 2)
        The coordinates.
    name : str
        What was computed.

    Examples
    --------
    >>> import sociograph as sg
    >>> x, y = sg.layout(sg.datasets.les_miserables())["Cosette"]
    """

    @property
    def array(self) -> Array:
        """The positions as a read-only array with a row for each node."""
        return self._values

    def __getitem__(self, name: Hashable) -> tuple[float, float]:
        x, y = self._values[self._nodes.index(name)].tolist()
        return x, y

    def values(self) -> list[tuple[float, float]]:  # type: ignore[override]
        """List the positions.

        Returns
        -------
        list of (float, float)
            Each node's ``(x, y)``, in node order.
        """
        return list(map(tuple, self._values.tolist()))

    def to_pandas(self) -> DataFrame:
        """Give the positions as a table.

        Returns
        -------
        pandas.DataFrame
            The columns ``x`` and ``y``, indexed by name.
        """
        pandas = require("pandas", "pandas")
        return pandas.DataFrame(self._values.copy(), self._nodes.to_pandas(pandas), ["x", "y"])

    def _title(self) -> str:
        return f"Positions of {counted(len(self), 'node')}"

    def _preview(self) -> Preview:
        rows = zip(self.nodes[:ROWS_SHOWN], *self._values[:ROWS_SHOWN].T.tolist(), strict=True)
        return Preview(["node", "x", "y"], rows, len(self))
