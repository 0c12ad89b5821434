"""From a two-mode graph to the ties among the nodes of one side."""

from typing import Literal, get_args

import numpy as np
from scipy.sparse import csr_array

from ..building.as_graph import as_graph
from ..core.arguments.options import check_choice, check_integer, check_number
from ..core.arrays import entry_rows, with_values, without_loops
from ..core.edges import EdgeTable, canonical
from ..core.errors import InputError, LimitError
from ..core.graph import Graph
from ..core.sides import as_side
from ..core.threads.batches import count_workers, map_batches
from ..core.types import Array, GraphLike, NodeSet, Progress
from ..kernels.overlaps import Overlaps, row_maxima

Weights = Literal["count", "product", "newman", "jaccard", "cosine"]
_MOST_WORK = 2e10  # paths of two edges to follow: some minutes


def project(
    graph: GraphLike,
    onto: NodeSet,
    *,
    weights: Weights = "count",
    min_weight: float | None = None,
    top: int | None = None,
    weighted: bool = True,
    max_edges: int = 30_000_000,
    workers: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Link the nodes of one side of a two-mode graph that share a neighbour on the other.

    People who attend the same events, say, or films that the same people rated. Direction and self-loops
    are ignored. The work is done in blocks, so memory grows with the edges that are kept.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Every edge must join the two sides.
    onto : name of a side, or nodes
        A value of the node attribute ``type`` or ``bipartite``, such as "row", "userId" or 0; or the
        nodes of one side, as a collection of names or a mask. Where the attribute declares the sides,
        they may be just some nodes of one.
    weights : {"count", "product", "newman", "jaccard", "cosine"}, default "count"
        The weight of the tie between u and v, from their shared neighbours k:

        - "count": how many there are.
        - "product": the sum of ``w(u, k) * w(v, k)``.
        - "newman": the sum of ``1 / (degree(k) - 1)``, so that a small event counts more than a large one.
        - "jaccard": the count over the number of neighbours of either.
        - "cosine": the product over the Euclidean lengths of the two nodes' vectors of strengths.
    min_weight : float, optional
        Keep only the ties of at least this weight.
    top : int, optional
        Each node chooses this many of its strongest ties, equal ones in node order. A tie is kept if either
        end chooses it, so a node may have more.
    weighted : bool, default True
        False takes every strength as 1. Only "product" and "cosine" use strengths.
    max_edges : int, default 30,000,000
        Refuse a larger result.
    workers : int, optional
        The number of threads. By default all cores, if the work is large enough.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Graph
        Undirected, weighted and without self-loops. It has every node of ``onto``, with its attributes.

    Raises
    ------
    LimitError
        If the result has more than ``max_edges`` edges, or more than 20 billion paths of two edges would
        have to be followed.

    See Also
    --------
    backbone, from_biadjacency

    References
    ----------
    R. L. Breiger, "The duality of persons and groups", Social Forces 53 (1974).
    M. E. J. Newman, "Scientific collaboration networks. II. Shortest paths, weighted networks, and
    centrality", Physical Review E 64 (2001).

    Examples
    --------
    >>> import sociograph as sg
    >>> clubs = sg.from_biadjacency([[1, 1], [1, 1], [0, 1]], rows=["Ann", "Bo", "Cy"])
    >>> sg.project(clubs, "row").edges()
    [('Ann', 'Bo', 2.0), ('Ann', 'Cy', 1.0), ('Bo', 'Cy', 1.0)]
    """
    graph = as_graph(graph)
    check_choice("weights", weights, get_args(Weights))
    min_weight = None if min_weight is None else check_number("min_weight", min_weight)
    top = None if top is None else check_integer("top", top, 1)
    max_edges = check_integer("max_edges", max_edges)
    kept = np.flatnonzero(as_side(graph, onto, "onto", whole=False))
    ties = without_loops(graph.matrix("both", weighted and weights in ("product", "cosine")))
    left, right = _factors(ties[kept], np.diff(ties.indptr), weights)
    members = np.bincount(left.indices, minlength=graph.n_nodes)

    def refusal(size: str, advice: str) -> LimitError:
        hub = int(members.argmax())
        return LimitError(
            f"This projection {size}. The largest hub, {graph.nodes[hub]!r}, alone links {members[hub]:,} "
            f"nodes in {members[hub] * (members[hub] - 1) // 2:,} pairs. {advice}. To drop a hub, use "
            "graph.without_nodes(...)."
        )

    def check_size(n_edges: int) -> None:
        if n_edges > max_edges:
            raise refusal(
                f"has at least {n_edges:,} edges, more than max_edges={max_edges:,}",
                "Keep fewer ties with top= or min_weight=, or raise max_edges= if memory allows",
            )

    if top is None and min_weight is None:  # a node is tied at least to all in its largest event
        check_size(int(row_maxima(with_values(left, members[left.indices] - 1)).sum()) // 2)
    overlaps = Overlaps(left, right, weights == "jaccard", min_weight, top)
    if (work := overlaps.work.sum()) > _MOST_WORK:
        raise refusal(
            f"must follow {work:,.0f} paths of two edges, and the limit is {_MOST_WORK:,.0f}",
            "Try top= or a higher min_weight=, or project onto fewer nodes",
        )
    blocks, found = [], 0
    for block in map_batches(
        Overlaps.entries,
        overlaps,
        overlaps.blocks(),
        # Less is only a few blocks, too few to share among threads.
        workers=count_workers(workers, work > 1e7),
        progress=progress,
        label="projection",
    ):
        blocks.append(block)
        found += len(block[0])
        check_size(found if top is None else found // 2)
    source, target, values = map(np.concatenate, zip(*blocks, strict=True))
    del blocks
    edges = EdgeTable(source, target, values.clip(max=1) if weights == "cosine" else values)
    if top is not None:
        edges = canonical(edges, len(kept), False, "max")
        check_size(len(edges))
    node_data = graph.node_data.subset(graph.nodes.subset(kept), kept)
    return graph._derived(edges, node_data=node_data, directed=False, note=f"projected by {weights}")


def _factors(rows: csr_array, degrees: Array, weights: Weights) -> tuple[csr_array, csr_array]:
    """Two matrices whose rows' dot products are the weights, or for Jaccard's index the counts."""
    if weights == "newman":
        return with_values(rows, 1 / np.maximum(degrees[rows.indices] - 1, 1)), rows
    if weights == "cosine":
        row = entry_rows(rows)
        shares = rows.data / row_maxima(rows)[row]
        rows = with_values(rows, shares / np.sqrt(np.bincount(row, shares**2))[row])
    with np.errstate(over="ignore"):  # no product exceeds the larger of two rows' sums of squares
        squares = rows.data[degrees[rows.indices] > 1] ** 2
        if np.isinf(squares.sum()) or not squares.all():
            raise InputError(
                f"With weights={weights!r} the products of these strengths are outside the range of floats. "
                "Bring the weights nearer to 1, or pass weighted=False."
            )
    return rows, rows
