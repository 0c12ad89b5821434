"""Results that hold a row of numbers for each name, in columns that keep their labels."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_array

from ..core.arrays import read_only, with_values
from ..core.display import ROWS_SHOWN, cell, counted
from ..core.extras import require
from ..core.nodes import Nodes
from ..core.results.base import Preview, Result
from ..core.results.labelled import EdgeNames
from ..core.types import Array

if TYPE_CHECKING:
    import pandas


class _ScoreTable(Result, Mapping[Any, dict[Any, float]]):
    _row_word: str
    _column_words: tuple[str, str]

    def __init__(self, nodes: Nodes | EdgeNames, columns: Nodes, matrix: csr_array) -> None:
        matrix = matrix.copy()
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        self._nodes, self._columns, self._matrix = nodes, columns, matrix
        self._lock()

    @property
    def nodes(self) -> Any:
        """The names, in the order of the rows."""
        return self._nodes

    def to_pandas(self) -> "pandas.DataFrame":
        """The numbers as a DataFrame, indexed by name.

        Returns
        -------
        DataFrame
            A column for each cluster or category.
        """
        pandas = require("pandas", "pandas")
        columns = self._columns.to_pandas(pandas).rename(self._column_words[0])
        return pandas.DataFrame(np.array(self), index=self._nodes.to_pandas(pandas), columns=columns)

    def __getitem__(self, name: Any) -> dict[Any, float]:
        row = self._nodes.index(name)
        entries = slice(*self._matrix.indptr[row : row + 2])
        labels = self._columns.take(self._matrix.indices[entries])
        return dict(zip(labels, self._matrix.data[entries].tolist(), strict=True))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.asarray(self._matrix.toarray(), dtype=dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._nodes, self._columns, self._matrix)

    def _title(self) -> str:
        columns = f"{len(self._columns):,} {self._column_words[len(self._columns) != 1]}"
        return f"{type(self).__name__}: {counted(len(self), self._row_word)}, {columns}"

    def _preview(self) -> Preview:
        rows = [
            (name, ", ".join(f"{cell(label)} {value:.3g}" for label, value in self[name].items()))
            for name in self._nodes.take(slice(ROWS_SHOWN))
        ]
        return Preview([self._row_word, self._column_words[1]], rows, len(self))


class EdgeMemberships(_ScoreTable):
    """A read-only mapping from each edge ``(u, v)``, in either order, to its ``{cluster: share}``.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.edge_memberships(sg.from_edges([("a", "b")]), [{"a"}, {"b"}])["b", "a"]
    {0: 0.5, 1: 0.5}
    """

    _row_word, _column_words = "edge", ("cluster", "clusters")

    @property
    def memberships(self) -> csr_array:
        """The read-only sparse shares: a row for each of ``graph.edges()``, a column for each cluster."""
        return with_values(self._matrix, self._matrix.data)


class Fitness(_ScoreTable):
    """A read-only mapping from each document to its ``{category: fitness}``, from 0 to 1.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.category_fitness({"p": "Oil is up"}, {"energy": ["oil", "gas"]})["p"]
    {'energy': 0.5}
    """

    _row_word, _column_words = "document", ("category", "categories")

    @property
    def categories(self) -> Nodes:
        """The names of the categories, in the order of the columns."""
        return self._columns

    @property
    def array(self) -> Array:
        """The fitness as a read-only array: a row for each document, a column for each category."""
        return read_only(np.array(self))

    def __getitem__(self, name: Any) -> dict[Any, float]:
        return dict.fromkeys(self._columns, 0.0) | super().__getitem__(name)
