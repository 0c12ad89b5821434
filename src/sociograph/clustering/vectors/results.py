"""Results that remember their metric, so that new rows can be put into their clusters."""

from typing import Any

import numpy as np

from ...core.errors import InputError
from ...core.results.cover import Cover
from ...core.results.partition import Partition
from ...core.types import Array
from .cmeans import all_shares
from .lloyd import Fit, nearest_centers
from .metrics import Metric, Space
from .rows import Rows, Vectors, as_new_rows


class VectorPartition(Partition):
    """The ``Partition`` that ``kmeans`` returns.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.kmeans([0, 1, 2, 8, 9], 2).assign([3, 7]).tolist()
    [0, 1]
    """

    def __init__(self, rows: Rows, space: Space, fit: Fit) -> None:
        labels = _for_all_rows(fit.labels, space, len(rows.names), -1)
        centers, inertia = space.outward(fit.centers), space.outward_cost(fit.cost)
        super().__init__(rows.names, labels, "k-means", centers=centers, objective=inertia)
        self._metric, self._columns = space.metric, rows.columns

    def assign(self, X: Vectors) -> Array:
        """The cluster whose centre is nearest to each new row. The clusters do not change.

        Parameters
        ----------
        X : array, sparse matrix, table or dict
            New rows, or one row. Labelled columns are matched by name.

        Returns
        -------
        ndarray
            A cluster for each row; -1 for a row of zeros, unless the metric is Euclidean.
        """
        space, centers, n = _new_space(X, self.centers, self._metric, self._columns)
        return _for_all_rows(nearest_centers(space, centers)[0], space, n, -1)


class VectorCover(Cover):
    """The ``Cover`` that ``fuzzy_cmeans`` returns.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.fuzzy_cmeans([0, 1, 9, 10], 2).assign([5]).round(2).tolist()
    [[0.5, 0.5]]
    """

    def __init__(self, rows: Rows, space: Space, fit: Fit, fuzziness: float) -> None:
        super().__init__(
            rows.names,
            _for_all_rows(fit.labels.T, space, len(rows.names), 0.0),
            "fuzzy c-means",
            centers=space.outward(fit.centers),
            objective=space.outward_cost(fit.cost),
            fuzziness=fuzziness,
        )
        self._metric, self._columns = space.metric, rows.columns

    def assign(self, X: Vectors) -> Array:
        """The share of each new row in each cluster, as ``memberships``. The clusters do not change.

        Parameters
        ----------
        X : array, sparse matrix, table or dict
            New rows, or one row. Labelled columns are matched by name.

        Returns
        -------
        ndarray
            A row for each new row, and a column for each cluster.
        """
        assert self.fuzziness is not None
        space, centers, n = _new_space(X, self.centers, self._metric, self._columns)
        return _for_all_rows(all_shares(space, centers, self.fuzziness).T, space, n, 0.0)


def _new_space(
    X: Vectors, centers: Array, metric: Metric, columns: list[Any] | None
) -> tuple[Space, Array, int]:
    matrix = as_new_rows(X, centers.shape[1], columns)
    with np.errstate(over="ignore", invalid="ignore"):
        space = Space.of(matrix, metric, centers)
    if not (in_range := space.squares < 1e300).all():
        raise InputError(
            f"New row {space.kept[in_range.argmin()]} is vastly larger than the centres. Check its units."
        )
    return space, space.inward(centers), matrix.shape[0]


def _for_all_rows(values: Array, space: Space, n: int, unassigned: float) -> Array:
    """Values for the points of a space, with a filler for the rows that it left out."""
    filled = np.full((n, *values.shape[1:]), unassigned, dtype=values.dtype)
    filled[space.kept] = values
    return filled
