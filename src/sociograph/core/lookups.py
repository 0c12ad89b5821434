"""Reading one node or one edge of a graph, at a cost that does not grow with the graph."""

from bisect import bisect_left
from collections.abc import Hashable, Mapping
from typing import Any

from scipy.sparse import csr_array

from .arguments.options import check_choice, check_direction
from .data.edge_data import EdgeData
from .network import Network
from .types import Array, Direction


class Lookups(Network):
    """The methods of ``Graph`` that a service calls for each request."""

    __slots__ = ()

    @property
    def n_records(self) -> int:
        """The number of rows that the edges were made from."""
        return len(self.records())

    @property
    def edge_data(self) -> Mapping[Any, Array]:
        """Each column of the records as a read-only array, with None for a missing value.

        ``edge_data[name][u, v]`` is the value for a pair that has one record.
        """
        return EdgeData(self._nodes, self.records(), self._records_between)

    def has_edge(self, source: Hashable, target: Hashable) -> bool:
        """Whether an edge leads from one node to another. It does not if either is no node.

        Parameters
        ----------
        source, target : name

        Returns
        -------
        bool
        """
        # These three methods spell out their steps, as each further call would add a fifth to their time.
        lookup, starts, targets, _ = self._cache.get("out") or self._rows("out")
        if (row := lookup(source)) is None or (column := lookup(target)) is None:
            row, column = self._nodes.find(source), self._nodes.find(target)
            if row < 0 or column < 0:
                return False
        end = starts[row + 1]
        entry = bisect_left(targets, column, starts[row], end)
        return entry < end and targets[entry] == column

    def weight(self, source: Hashable, target: Hashable) -> float:
        """The strength of the edge from one node to another, or 0 if there is none.

        Parameters
        ----------
        source, target : name

        Returns
        -------
        float
        """
        lookup, starts, targets, strengths = self._cache.get("out") or self._rows("out")
        if (row := lookup(source)) is None or (column := lookup(target)) is None:
            row, column = self._nodes.index(source), self._nodes.index(target)
        end = starts[row + 1]
        entry = bisect_left(targets, column, starts[row], end)
        return strengths[entry] if entry < end and targets[entry] == column else 0.0

    def neighbors(self, node: Hashable, *, direction: Direction = "out") -> list[Any]:
        """The names of the nodes that ``node`` is linked to.

        Parameters
        ----------
        node : name
        direction : {"out", "in", "both"}, default "out"
            Which way edges are followed.

        Returns
        -------
        list
        """
        lookup, starts, targets, _ = self._cache.get(direction) or self._rows(direction)
        if (row := lookup(node)) is None:
            row = self._nodes.index(node)
        return self._nodes.array.take(targets.obj[starts[row] : starts[row + 1]]).tolist()

    def node(self, name: Hashable) -> dict[Any, Any]:
        """The attributes of one node.

        Parameters
        ----------
        name : name

        Returns
        -------
        dict
            A value for each attribute, which is None where it is missing.

        Examples
        --------
        >>> import sociograph as sg
        >>> sg.datasets.karate_club().node(33)
        {'club': 'Officer'}
        """
        row = self._nodes.index(name)
        return {key: column.item(row) for key, column in self._node_data.columns.items()}

    def edge(self, source: Hashable, target: Hashable) -> list[dict[Any, Any]]:
        """The records of the edge from one node to another, in their order.

        Parameters
        ----------
        source, target : name

        Returns
        -------
        list of dict
            The columns of each record. The list is empty if the two are not linked.

        Examples
        --------
        >>> import sociograph as sg
        >>> calls = {"from": ["Ann", "Bo"], "to": ["Bo", "Ann"], "year": [2019, 2021]}
        >>> sg.from_edges(calls).edge("Ann", "Bo")
        [{'year': 2019}, {'year': 2021}]
        """
        rows, columns = self._records_between(source, target), self.records().columns
        values = {name: column.take(rows).compacted().array.tolist() for name, column in columns.items()}
        return [{name: column[i] for name, column in values.items()} for i in range(len(rows))]

    def _records_between(self, source: Hashable, target: Hashable) -> Array:
        ends = [self._nodes.index(source), self._nodes.index(target)]
        row, column = ends if self._directed else sorted(ends)
        key, (keys, rows) = row * self.n_nodes + column, self.listing().by_key
        return rows[keys.searchsorted(key) : keys.searchsorted(key, side="right")]

    def _steps(self, direction: Direction) -> csr_array:
        """The unweighted matrix, without the copy that ``matrix`` makes. Callers must not change it."""
        check_choice("direction", direction, ("out", "in", "both"))
        return self.cached(("steps", direction), lambda: self.matrix(direction, False))

    def _rows(self, direction: Direction) -> Any:
        """The matrix as views that give plain numbers, which is quicker than indexing an array."""
        check_direction(self, direction, usual="out")
        matrix = self.matrix(direction)
        views = [memoryview(array) for array in (matrix.indptr, matrix.indices, matrix.data)]
        return self._cache.setdefault(direction, (self._nodes.lookup, *views))
