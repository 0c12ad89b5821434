"""Complete bipartite subgraphs: groups of nodes that all link to the same others."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_array

from ...building.as_graph import as_graph
from ...core.arguments.labels import is_collection
from ...core.arguments.node_sets import as_node_set
from ...core.arguments.options import check_integer
from ...core.arrays import entry_rows, keep_entries, row_entries, without_loops
from ...core.display import cell
from ...core.errors import InputError
from ...core.extras import require
from ...core.graph import Graph
from ...core.nodes import Nodes, name_array, number_names
from ...core.results.base import Preview, Result
from ...core.threads.percent import Report, reporting_percent
from ...core.types import Array, GraphLike, NodeSet, Progress
from .baskets import pattern
from .bitsets import spans
from .limits import SearchLimit
from .mining import Goal, ordered_items, search

if TYPE_CHECKING:
    import pandas

_MEMBERS_AT_ONCE = 1 << 18  # bounds the memory, and the wait for the first result


class Biclique(Result):
    """Two sets of nodes, with an edge from each on the ``left`` to each on the ``right``.

    It unpacks as ``left, right``. It holds only positions, and makes a set of names when asked for one.

    Examples
    --------
    >>> import sociograph as sg
    >>> left, right = next(sg.trawl(sg.from_edges([(1, 3), (2, 3)], directed=True), 2, 1))
    >>> sorted(left), sorted(right)
    ([1, 2], [3])
    """

    __slots__ = ("_left", "_nodes", "_right")

    def __init__(self, nodes: Nodes, left: Array, right: Array) -> None:
        self._nodes, self._left, self._right = nodes, left, right

    @property
    def left(self) -> frozenset[Any]:
        """The nodes that link."""
        return frozenset(self._nodes.take(self._left))

    @property
    def right(self) -> frozenset[Any]:
        """The nodes that they all link to."""
        return frozenset(self._nodes.take(self._right))

    @property
    def shape(self) -> tuple[int, int]:
        """The number of nodes on the left and on the right."""
        return len(self._left), len(self._right)

    def to_pandas(self) -> "pandas.Series":
        """The side of each member, as a Series indexed by name.

        Returns
        -------
        Series
            "left" or "right".
        """
        pandas = require("pandas", "pandas")
        sides = np.repeat(["left", "right"], self.shape)
        return pandas.Series(sides, index=self._members().to_pandas(pandas), name="side")

    def _members(self) -> Nodes:
        return self._nodes.subset(np.append(self._left, self._right))

    def __iter__(self) -> Iterator[frozenset[Any]]:
        return iter((self.left, self.right))

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, Biclique) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Biclique, (self._members(), *np.split(np.arange(sum(self.shape)), self.shape[:1]))

    def _content(self) -> dict[str, frozenset[Any]]:
        return {"left": self.left, "right": self.right}

    def _title(self) -> str:
        return f"Biclique: {self._nodes.subset(self._left)!r} x {self._nodes.subset(self._right)!r}"

    def _preview(self) -> Preview:
        sides = {"left": self._left, "right": self._right}
        rows = [
            (name, len(side), ", ".join(map(cell, self._nodes.take(side[:40]))))
            for name, side in sides.items()
        ]
        return Preview(["side", "size", "members"], rows, 2)


def trawl(
    graph: GraphLike,
    s: int,
    t: int,
    *,
    left: NodeSet | None = None,
    limit: int | None = 1_000_000,
    progress: Progress = None,
) -> Iterator[Biclique]:
    """The maximal bicliques in which at least ``s`` nodes all link to the same ``t`` or more, lazily.

    Maximal means that no node can join either side. Weights and self-loops are ignored, so the sides never
    overlap; edges within a side are allowed. An undirected biclique is given once, turned so that it fits
    ``s`` and ``t``.

    Nodes with too few links are pruned first, and the rest is a search for closed itemsets. The output can be
    vast, as every split of a clique in two is a maximal biclique.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Directed edges lead from left to right.
    s : int
        The fewest nodes on the left.
    t : int
        The fewest nodes on the right.
    left : hashable, names or mask, optional
        The nodes that may stand on the left, the others standing on the right: a value of the node
        attribute ``type``, or the nodes themselves. In an undirected two-mode graph, where every edge joins
        the two values of ``type``, it defaults to the type of the first node, unless only the alphabetical
        order of ``(column, name)`` put that node first.
    limit : int or None, default 1,000,000
        More results than this raise ``LimitError``. So does a search that tries 25 times as many sets (at
        least 25 million). None lifts these caps.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``, as the results are taken. By default a slow search on a
        terminal shows one.

    Returns
    -------
    iterator of Biclique
        Found lazily, and not by size. Take the first few with ``itertools.islice``.

    References
    ----------
    R. Kumar, P. Raghavan, S. Rajagopalan and A. Tomkins, "Trawling the Web for emerging cyber-communities",
    Computer Networks 31 (1999).

    Examples
    --------
    >>> import sociograph as sg
    >>> links = sg.from_edges(map(tuple, ["ax", "ay", "bx", "by", "bz", "cz"]), directed=True)
    >>> list(sg.trawl(links, 2, 2))
    [<Biclique: ['a', 'b'] x ['x', 'y']>]
    """
    graph = as_graph(graph)
    s, t = check_integer("s", s, 1), check_integer("t", t, 1)
    budget = SearchLimit(limit, "bicliques", "Raise s or t")
    matrix = pattern(without_loops(graph.adjacency))
    on_left = _left_side(graph, left)
    if on_left is not None:
        matrix = keep_entries(matrix, on_left[entry_rows(matrix)] & ~on_left[matrix.indices])
    sides = bicliques(matrix, s, t, not graph.directed and on_left is None, budget, progress)
    return (Biclique(graph.nodes, *pair) for pair in sides)


def _left_side(graph: Graph, left: Any) -> Array | None:
    """A mask of the nodes that may stand on the left, or None if any may stand on either side."""
    if is_collection(left):
        return np.isin(np.arange(graph.n_nodes), as_node_set(graph.nodes, left, "left"))
    # NetworkX calls this attribute "bipartite".
    attribute = graph.node_data.get("type", graph.node_data.get("bipartite", np.zeros(0)))
    (codes,), types = number_names([name_array(attribute)])
    if left is None:
        return codes == codes[0] if len(types) == 2 and _has_first_mode(graph, codes, types) else None
    if left not in types:
        known = f"The types are {types!r}" if len(types) else "The nodes have no attribute 'type'"
        raise InputError(
            f"left={left!r} is not a type of node. {known}. A list of names or a mask works too."
        )
    return codes == types.index(left)


def _has_first_mode(graph: Graph, codes: Array, types: Nodes) -> bool:
    """Whether every edge joins the two types, and the order of the nodes says which type comes first."""
    source, target, _ = graph.pairs()
    first = graph.nodes[0]
    # Names of the form (column, name) are sorted, and the alphabet says nothing about which side is meant.
    alphabetical = isinstance(first, tuple) and isinstance(types[0], str) and first[:1] == (types[0],)
    return not (graph.directed or alphabetical) and bool(
        (codes[source] != codes[target])[source != target].all()
    )


def bicliques(
    matrix: csr_array, s: int, t: int, symmetric: bool, budget: SearchLimit, progress: Progress
) -> Iterator[tuple[Array, Array]]:
    """The rows and the columns of each maximal block of ones, of at least ``s`` by ``t``."""
    matrix = pruned(matrix, s, t)
    transpose = matrix.T.tocsr()
    # Support prunes a search far better than size does, so the larger threshold is made the support.
    turned = (t, _pair_work(matrix)) > (s, _pair_work(transpose))
    question = (transpose, t, s) if turned else (matrix, s, t)
    # A meter would stay open in the caller's code between results, so the search is handed its report.
    with reporting_percent(progress, "bicliques") as report:
        for rows, columns in _closed_blocks(*question, budget, report):
            if turned:
                rows, columns = columns, rows
            if symmetric and rows[0] > columns[0] and len(columns) >= s and len(rows) >= t:
                continue  # its mirror image fits too
            budget.find(1)
            yield rows, columns


def pruned(matrix: csr_array, s: int, t: int) -> csr_array:
    """What is left when rows with under ``t`` entries and columns with under ``s`` go, again and again."""
    sides = matrix, matrix.T.tocsr()
    spare = [np.diff(side.indptr).astype(np.int64) - least for side, least in zip(sides, (t, s), strict=True)]
    alive = [counts >= 0 for counts in spare]
    dropped = [np.flatnonzero(~mask) for mask in alive]
    while len(dropped[0]) or len(dropped[1]):  # each round drops something, and reads only what it drops
        touched = [
            side.indices[row_entries(side.indptr, gone)[0]] for side, gone in zip(sides, dropped, strict=True)
        ]
        for which, hit in enumerate(reversed(touched)):
            np.subtract.at(spare[which], hit, 1)
            dropped[which] = np.unique(hit[alive[which][hit] & (spare[which][hit] < 0)])
            alive[which][dropped[which]] = False
    return keep_entries(matrix, alive[0][entry_rows(matrix)] & alive[1][matrix.indices])


def _pair_work(matrix: csr_array) -> float:
    """The cost of counting the pairs in each row."""
    return float(np.square(np.diff(matrix.indptr), dtype=np.float64).sum())


def _closed_blocks(
    matrix: csr_array, min_support: int, min_size: int, budget: SearchLimit, report: Report
) -> Iterator[tuple[Array, Array]]:
    """The baskets and the items of each closed itemset that is large enough, both rising."""
    matrix, originals = ordered_items(matrix, min_support, merge_twins=True)
    goal = Goal(min_support, True, np.diff(originals.indptr), min_size)
    for found in search(matrix, goal, report):
        budget.visit(len(found.supports))
        sizes = found.members @ goal.weights
        large = np.flatnonzero(sizes >= min_size)
        for span in spans((sizes + found.supports)[large], _MEMBERS_AT_ONCE):
            sets = large[span]
            items = found.members[sets] @ originals
            items.sort_indices()
            baskets = _pieces(found.baskets_of(sets), np.append([0], found.supports[sets].cumsum()))
            yield from zip(baskets, _pieces(items.indices, items.indptr), strict=True)


def _pieces(values: Array, bounds: Array) -> list[Array]:
    return [values[start:end] for start, end in pairwise(bounds.tolist())]
