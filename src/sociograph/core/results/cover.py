"""Shares in several clusters for each node."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from ..arguments.options import check_number
from ..arguments.partitions import is_groups
from ..arrays import entry_rows, keep_entries, run_starts, top_positions, with_values
from ..display import ROWS_SHOWN, cell, counted
from ..errors import InputError, InputTypeError
from ..extras import require
from ..nodes import Nodes, name_array, number_names
from ..types import Array
from .base import Preview, Result
from .comparisons import is_comparable
from .partition import Partition, largest_first

_ROUNDING = 1e-12  # shares this close, relatively, count as equal
_MOST_DENSE_CELLS = 10**7  # 80 MB


class Cover(Result, Mapping[Any, dict[int, float]]):
    """A read-only mapping from each name to its ``{cluster: share}``. A name's shares add up to 1.

    Clusters are numbered from 0, largest first, by how many members have their greatest share in them,
    so ``harden()`` keeps the numbers. A node in no cluster has ``{}``.

    Examples
    --------
    >>> import sociograph as sg
    >>> cover = sg.Cover(["a", "b", "c"], [[1, 0], [0.5, 0.5], [0, 1]])
    >>> cover["b"], cover.overlaps(), cover.harden()["c"]
    ({0: 0.5, 1: 0.5}, {'b': {0: 0.5, 1: 0.5}}, 1)
    """

    def __init__(
        self,
        nodes: Any,
        memberships: Any,
        name: str = "membership",
        *,
        centers: Any = None,
        objective: float | None = None,
        fuzziness: float | None = None,
    ) -> None:
        """``memberships`` is dense or sparse, a row a node; row ``k`` of ``centers`` belongs to column ``k``.

        Columns of zeros are dropped.
        """
        self._nodes, self._name = Nodes.of(nodes), name
        shares = _own_matrix(memberships)
        _check_shares(shares, self._nodes)
        totals = np.asarray(shares.sum(axis=0))
        strongest = _strongest(shares, totals)
        leading, _ = largest_first(strongest)
        by_total = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
        order = np.concatenate([leading, by_total[~np.isin(by_total, leading)]])
        number = np.full(len(totals) + 1, -1)  # the spare last place keeps -1 as -1
        number[order] = np.arange(len(order))
        self._shares = shares[:, order].sorted_indices() if issparse(shares) else shares.take(order, axis=1)
        self._labels, self._sizes = number[strongest], totals[order]
        self._centers = None if centers is None else centers[order]
        self._objective = None if objective is None else float(objective)
        self._fuzziness = None if fuzziness is None else float(fuzziness)
        self._lock()

    @staticmethod
    def from_groups(groups: Iterable[Collection[Any]], nodes: Any = None) -> "Cover":
        """A Cover from sets of names, in which a member has an equal share in each of its groups.

        Parameters
        ----------
        groups : iterable of sets
            They are numbered anew, largest first.
        nodes : iterable, optional
            All names, such as ``graph.nodes``, with those in no group. By default the members, sorted.

        Returns
        -------
        Cover

        Examples
        --------
        >>> import sociograph as sg
        >>> dict(sg.Cover.from_groups([{"a", "b", "c"}, {"c", "d"}], nodes=["a", "b", "c", "d", "e"]))
        {'a': {0: 1.0}, 'b': {0: 1.0}, 'c': {0: 0.5, 1: 0.5}, 'd': {1: 1.0}, 'e': {}}
        """
        groups = list(groups)
        if groups and not is_groups(groups):
            raise InputTypeError("groups must be a list of sets of names, such as [{'a', 'b'}, {'b', 'c'}].")
        names = name_array([name for group in groups for name in group])
        nodes = number_names([names])[1] if nodes is None else Nodes.of(nodes)
        columns = np.arange(len(groups)).repeat([len(group) for group in groups])
        entries = np.ones(len(names)), (nodes.positions(names, "groups"), columns)
        return Cover(nodes, equal_shares(csr_array(entries, shape=(len(nodes), len(groups)))))

    def __eq__(self, other: object) -> bool:
        if is_comparable(other) and not isinstance(other, Mapping):
            raise InputTypeError(
                "A Cover has shares in several clusters for each node. For a mask, compare cover.harden(); "
                "for sets of names, cover.groups()."
            )
        return super().__eq__(other)

    @property
    def nodes(self) -> Nodes:
        """The names, in the order of the rows."""
        return self._nodes

    @property
    def name(self) -> str:
        """What was computed."""
        return self._name

    @property
    def memberships(self) -> Any:
        """The read-only shares, a row a node and a column a cluster: sparse for the nodes of a graph."""
        return with_values(self._shares, self._shares.data) if issparse(self._shares) else self._shares

    @property
    def n_clusters(self) -> int:
        """The number of clusters."""
        return len(self._sizes)

    @property
    def sizes(self) -> Array:
        """The sum of the shares in each cluster."""
        return self._sizes

    @property
    def centers(self) -> Any:
        """The centre of each cluster, or None if the method has none."""
        return self._centers

    @property
    def objective(self) -> float | None:
        """The value of what the method optimised, or None."""
        return self._objective

    @property
    def fuzziness(self) -> float | None:
        """The exponent that fuzzy c-means used, or None for other methods."""
        return self._fuzziness

    def groups(self, threshold: float | None = None) -> list[set[Any]]:
        """The members of each cluster: those with a share of at least ``threshold`` in it.

        Without a threshold, every share counts where the method itself chose a node's clusters (sparse
        memberships). Where all have a share in all, as in c-means, a share counts if it is at least half
        of the member's greatest.

        Parameters
        ----------
        threshold : float, optional
            From 0 to 1.

        Returns
        -------
        list of set
        """
        columns = self.counted(threshold).tocsc()
        names = self._nodes.take(columns.indices)
        return [set(names[start:end]) for start, end in pairwise(columns.indptr.tolist())]

    def overlaps(self, threshold: float | None = None) -> dict[Any, dict[int, float]]:
        """``{name: {cluster: share}}`` for the members of more than one of ``groups(threshold)``.

        Parameters
        ----------
        threshold : float, optional
            As in ``groups``.

        Returns
        -------
        dict
        """
        shares = self.counted(threshold)
        rows = np.flatnonzero(np.diff(shares.indptr) > 1)
        return {
            name: _row(shares, row) for name, row in zip(self._nodes.take(rows), rows.tolist(), strict=True)
        }

    def intersections(self, threshold: float | None = None) -> dict[tuple[int, int], set[Any]]:
        """``{(a, b): names}`` for each two clusters that have members in common, the most members first.

        Parameters
        ----------
        threshold : float, optional
            As in ``groups``.

        Returns
        -------
        dict
        """
        common: dict[tuple[int, int], set[Any]] = {}
        for name, shares in self.overlaps(threshold).items():
            for pair in combinations(shares, 2):
                common.setdefault(pair, set()).add(name)
        return dict(sorted(common.items(), key=lambda item: (-len(item[1]), item[0])))

    def harden(self) -> Partition:
        """Each member in the cluster of its greatest share; on a tie, the one with more shares in all.

        Returns
        -------
        Partition
        """
        return Partition(self._nodes, self._labels, centers=self._centers)

    def to_pandas(self) -> Any:
        """The shares as a DataFrame, indexed by name, with a column for each cluster.

        The columns are sparse if the memberships are, and the table has over ten million cells.

        Returns
        -------
        pandas.DataFrame
        """
        pandas = require("pandas", "pandas")
        index, columns = self._nodes.to_pandas(pandas), pandas.RangeIndex(self.n_clusters, name="cluster")
        if not issparse(self._shares) or len(index) * len(columns) <= _MOST_DENSE_CELLS:
            return pandas.DataFrame(np.array(self), index=index, columns=columns)
        shares = self._shares.tocsc()
        arrays = {k: pandas.arrays.SparseArray.from_spmatrix(shares[:, [k]]) for k in columns}
        return pandas.DataFrame(arrays, index=index, columns=columns)

    def __getitem__(self, name: Any) -> dict[int, float]:
        return _row(self._shares, self._nodes.index(name))

    def __contains__(self, name: object) -> bool:
        return name in self._nodes

    def __iter__(self) -> Iterator[Any]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        dense = self._shares.toarray() if issparse(self._shares) else self._shares
        return np.array(dense, dtype=dtype, copy=copy)

    def counted(self, threshold: float | None = None) -> csr_array:
        """The shares that make a node a member.

        :meta private:
        """
        least: Any = 0.0 if threshold is None else check_number("threshold", threshold, at_least=0, at_most=1)
        if issparse(self._shares):
            return keep_entries(self._shares, self._shares.data >= least * (1 - _ROUNDING))
        if threshold is None:
            least = self._shares.max(axis=1, keepdims=True, initial=0.0) / 2
        return csr_array(np.where(self._shares >= least * (1 - _ROUNDING), self._shares, 0.0))

    def _title(self) -> str:
        clusters = counted(self.n_clusters, "cluster")
        counts = np.diff(self.counted().indptr)
        shared, outside = np.count_nonzero(counts > 1), np.count_nonzero(counts == 0)
        figures = {"fuzziness": self._fuzziness, "objective": self._objective}
        rest = "".join(f", {word} {value:.4g}" for word, value in figures.items() if value is not None)
        if outside:
            rest = f", {outside:,} in none{rest}"
        return f"Cover: {self._name}, {len(self):,} in {clusters}, {shared:,} in several{rest}"

    def _preview(self) -> Preview:
        rows = []
        for cluster, size in enumerate(self._sizes[:ROWS_SHOWN].tolist()):
            column = self._shares[:, [cluster]]
            shares = (column.toarray() if issparse(column) else column).ravel()
            count = int(np.count_nonzero(shares))
            members = self._nodes.take(top_positions(shares, min(count, 5)))
            rows.append((cluster, size, ", ".join(map(cell, members)) + (", ..." if count > 5 else "")))
        return Preview(["cluster", "size", "strongest members"], rows, self.n_clusters)


def equal_shares(members: csr_array) -> csr_array:
    """Shares from a matrix with an entry for each membership, and a row for each node."""
    counts = np.diff(members.indptr)
    return with_values(members, 1 / counts.repeat(counts))


def _own_matrix(memberships: Any) -> Any:
    if not issparse(memberships):
        return np.asarray(memberships, dtype=np.float64)  # copied when its columns are put in order
    shares = csr_array(memberships, dtype=np.float64, copy=True)
    shares.sum_duplicates()
    shares.eliminate_zeros()
    return shares


def _check_shares(shares: Any, nodes: Nodes) -> None:
    if shares.ndim != 2 or shares.shape[0] != len(nodes):
        raise InputError(f"memberships needs a row for each of {len(nodes):,} names, but is {shares.shape}.")
    sums = shares.sum(axis=1)
    # Shares that were stored as float32 miss 1 by rounding.
    usable = ((np.abs(sums - 1) < 1e-5) | (sums == 0)) & ((shares < 0).sum(axis=1) == 0)
    if not usable.all():
        raise InputError(
            f"The shares of {nodes[usable.argmin()]!r} must add up to 1 (or all be 0), with none negative."
        )


def _strongest(shares: Any, totals: Array) -> Array:
    """The column of each row's greatest share, the one of greatest total on a tie, or -1 for no share."""
    labels = np.full(shares.shape[0], -1)
    if issparse(shares):
        rows = entry_rows(shares)
        greatest = np.zeros(len(labels))
        np.maximum.at(greatest, rows, shares.data)
        tied = shares.data == greatest[rows]
        rows, columns = rows[tied], shares.indices[tied]
    else:
        rows, columns = np.nonzero((shares == shares.max(axis=1, keepdims=True, initial=0.0)) & (shares > 0))
    order = np.lexsort((-totals[columns], rows))
    first = order[run_starts(rows[order])]
    labels[rows[first]] = columns[first]
    return labels


def _row(shares: Any, row: int) -> dict[int, float]:
    if issparse(shares):
        entries = slice(*shares.indptr[row : row + 2])
        return dict(zip(shares.indices[entries].tolist(), shares.data[entries].tolist(), strict=True))
    return {cluster: share for cluster, share in enumerate(shares[row].tolist()) if share}
