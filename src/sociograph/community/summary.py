"""A table that describes each community of a partition."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np
from scipy.sparse import csr_array

from ..building.as_graph import as_graph
from ..core.arguments.options import check_integer
from ..core.arrays import entry_rows, rescaled, row_entries, with_values, without_loops
from ..core.display import ROWS_SHOWN, cell, counted
from ..core.extras import require
from ..core.nodes import Nodes, plain
from ..core.results.base import Preview, Result, json_ready
from ..core.results.cover import Cover
from ..core.types import Array, GraphLike, PartitionLike
from .cuts import node_volumes, share
from .overlap.members import shared_groups
from .overlap.shares import as_shares

if TYPE_CHECKING:
    import pandas


class Community(NamedTuple):
    """One row of a ``CommunitySummary``.

    It has the ``cluster``'s label, its ``size``, the ``n_edges`` between members, their ``density``, the
    cluster's ``conductance``, and its ``leaders``. ``community_summary`` defines them.
    """

    cluster: Any
    size: int
    n_edges: int
    density: float
    conductance: float
    leaders: tuple[Any, ...]

    def to_dict(self) -> dict[str, Any]:
        """Give the row as plain values that ``json.dumps`` takes.

        Returns
        -------
        dict
        """
        return json_ready(self)


@dataclass(frozen=True, repr=False, eq=False)
class CommunitySummary(Result, Sequence[Community]):
    """A read-only list with a ``Community`` for each cluster. It prints as a table.

    ``to_dict()`` maps each cluster's label to its row.
    """

    _columns: tuple[Array, ...]  # all but the leaders
    _leaders: Nodes | Array  # a node may lead several clusters of a Cover
    _leader_starts: Array

    def __len__(self) -> int:
        return len(self._columns[0])

    @overload
    def __getitem__(self, position: int) -> Community: ...
    @overload
    def __getitem__(self, position: slice) -> list[Community]: ...
    def __getitem__(self, position: int | slice) -> Community | list[Community]:
        row = range(len(self))[position]
        if isinstance(row, range):
            return [self[each] for each in row]
        leaders = self._leaders[self._leader_starts[row] : self._leader_starts[row + 1]]
        return Community._make([*(column.item(row) for column in self._columns), tuple(map(plain, leaders))])

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows as a DataFrame, indexed by cluster.

        Returns
        -------
        DataFrame
            A column for each other field of ``Community``.
        """
        return (
            require("pandas", "pandas").DataFrame(list(self), columns=Community._fields).set_index("cluster")
        )

    def _first_rows(self) -> list[list[str]]:
        return [
            [*map(cell, row[:3]), f"{row.density:.3f}", f"{row.conductance:.3f}", _listing(row.leaders)]
            for row in self[:ROWS_SHOWN]
        ]

    def __repr__(self) -> str:
        rows = [list(Community._fields), *self._first_rows()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join([*map(str.rjust, row[:-1], widths), row[-1]]) for row in rows]
        if len(self) > ROWS_SHOWN:
            lines.append(f"and {len(self) - ROWS_SHOWN:,} more")
        return "\n".join(lines)

    def _content(self) -> dict[Any, Community]:
        return {row.cluster: row for row in self}

    def _title(self) -> str:
        return f"Communities: {counted(len(self), 'cluster')}"

    def _preview(self) -> Preview:
        return Preview(Community._fields, self._first_rows(), len(self))


def community_summary(
    graph: GraphLike, partition: PartitionLike | Cover, *, n_leaders: int = 3, weighted: bool = True
) -> CommunitySummary:
    """Each community's size, inner edges, density, conductance and leading members.

    Density is the share of the pairs of members that are linked, whatever the weights, and 0 for a single
    node. The leaders have the most weight to other members; equals go in node order. On a directed graph,
    pairs are ordered, and conductance and leaders count edges in both directions.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Directed or undirected.
    partition : Partition, Cover, list of sets, dict, Series, labels or str
        A cluster for every node: by name, in node order, or as the name of a node attribute. A member of
        several of a Cover's ``groups()`` counts whole in each.
    n_leaders : int, default 3
        How many leading members to list for each community.
    weighted : bool, default True
        Whether weights count, as strengths.

    Returns
    -------
    CommunitySummary
        A ``Community`` for each cluster.

    Examples
    --------
    >>> import sociograph as sg
    >>> club = sg.datasets.karate_club()
    >>> sg.community_summary(club, "club")
    cluster  size  n_edges  density  conductance  leaders
     Mr. Hi    17       35    0.257        0.147  0, 1, 2
    Officer    17       32    0.235        0.147  33, 32, 23
    """
    graph = as_graph(graph)
    n_leaders = check_integer("n_leaders", n_leaders)
    shares, names = as_shares(partition, graph)
    numbered = with_values(shares, np.arange(1, shares.nnz + 1))
    node, cluster, sizes = (
        entry_rows(shares),
        shares.indices,
        np.bincount(shares.indices, minlength=len(names)),
    )
    matrix = rescaled(graph.matrix(weighted=weighted))
    links = without_loops(matrix)
    edge, pair = shared_groups(numbered, np.stack([entry_rows(links), links.indices]))
    ordered_pairs = np.bincount(cluster[pair[0]], minlength=len(sizes))
    ties = np.bincount(pair.ravel(), np.tile(links.data[edge], 2), len(node))
    columns = (
        names,
        sizes,
        ordered_pairs if graph.directed else ordered_pairs // 2,
        share(ordered_pairs, sizes * (sizes - 1)),
        _conductances(_both_ways(matrix) if graph.directed else matrix, numbered),
    )
    ranks = np.arange(len(node)) - (sizes.cumsum() - sizes).repeat(sizes)
    leaders = node[np.lexsort((-ties, cluster))[ranks < n_leaders]]
    starts = np.append([0], np.minimum(sizes, n_leaders).cumsum())
    return CommunitySummary(columns, graph.nodes.array[leaders], starts)


def _conductances(matrix: csr_array, numbered: csr_array) -> Array:
    """The conductance of each column's members against all other nodes, in a symmetric matrix."""
    node, cluster, n_clusters = entry_rows(numbered), numbered.indices, numbered.shape[1]
    entries, counts = row_entries(matrix.indptr, node)
    homes, cuts = cluster.repeat(counts), np.zeros(n_clusters)
    if len(entries):
        leaves = numbered[matrix.indices[entries], homes] == 0
        cuts += np.bincount(homes[leaves], matrix.data[entries[leaves]], n_clusters)
    strengths = node_volumes(matrix)
    smaller = np.bincount(cluster, strengths[node], n_clusters)
    # Adding up the rest keeps digits that a difference would lose.
    for large in np.flatnonzero(2 * smaller > strengths.sum()):
        smaller[large] = np.delete(strengths, node[cluster == large]).sum()
    return np.minimum(share(cuts, smaller), 1.0)


def _both_ways(matrix: csr_array) -> csr_array:
    """A directed matrix plus its transpose, with each self-loop once."""
    both = (matrix + matrix.T).tocsr()
    both.data[entry_rows(both) == both.indices] /= 2
    return both


def _listing(names: tuple[Any, ...]) -> str:
    return cell(", ".join(map(str, names)))
