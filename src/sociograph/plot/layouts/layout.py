"""Where to draw each node."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from ...building.as_graph import as_graph
from ...core.arguments.options import as_generator, check_choice
from ...core.arrays import entry_rows, keep_entries, run_starts, with_values, without_loops
from ...core.errors import InputError, LimitError
from ...core.graph import Graph
from ...core.threads.progress import reporting
from ...core.types import Array, GraphLike, PartitionLike, Progress, Seed
from ...kernels.components import components
from ..classes import node_classes
from .forces import force_positions
from .ordered import circular_positions, right_side, two_mode_positions
from .packing import packed
from .positions import Positions
from .stress import small_positions

METHODS = ("force", "circular", "two-mode")
MAX_NODES = 1_000_000  # about one for each pixel of a figure
MAX_EDGES = 10_000_000  # every step of the layout passes over them all
_SMALL = 200  # nodes; up to this size, dense matrices and their n^3 steps are affordable
_BATCH_ENTRIES = 200_000  # of those matrices at a time, which keeps each array to a few megabytes


def layout(
    graph: GraphLike,
    *,
    method: str = "force",
    groups: PartitionLike | None = None,
    weighted: bool = True,
    rng: Seed = 0,
    progress: Progress = None,
) -> Positions:
    """Place the nodes in the plane, with linked nodes close together and communities apart.

    Components of up to 200 nodes are laid out by stress majorization [1]_,
    larger ones by multilevel forces [2]_, and all are then packed side by side. A stronger edge is
    drawn shorter. Direction, self-loops and negative ties are ignored. It needs no matplotlib.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        The network. It may be signed.
    method : {"force", "circular", "two-mode"}, default "force"
        "circular" puts the nodes round a circle and "two-mode" in two columns, each in an order that
        keeps the edges short.
    groups : partition, node values or str, optional
        For "circular", classes that each get one arc. For "two-mode", the two columns: by default the
        graph's two kinds of node, or else any two sides that all edges run between.
    weighted : bool, default True
        Whether the strengths of the edges count.
    rng : int or numpy.random.Generator, default 0
        The seed. Another gives another layout.
    progress : bool or callable, optional
        Whether to show a progress bar, or a function of ``(done, total)``.

    Returns
    -------
    Positions
        Each node's ``(x, y)``, within -1 to 1.

    Raises
    ------
    LimitError
        Past 1,000,000 nodes or 10,000,000 edges.

    References
    ----------
    .. [1] E. R. Gansner, Y. Koren and S. North, "Graph drawing by stress majorization", Graph Drawing, 2004.
    .. [2] Y. Hu, "Efficient, high-quality force-directed graph drawing", The Mathematica Journal 10, 2005.

    Examples
    --------
    >>> import sociograph as sg
    >>> positions = sg.layout(sg.datasets.karate_club())
    >>> positions, positions.array.shape
    (<Positions of 34 nodes>, (34, 2))
    """
    graph = as_graph(graph, signed=True)
    check_drawable(graph)
    check_choice("method", method, METHODS)
    if groups is not None and method == "force":
        raise InputError('The force layout sees only the edges. groups= is for "circular" and "two-mode".')
    generator, points = as_generator(rng), np.zeros(graph.n_nodes, dtype=complex)
    labels = None if groups is None else node_classes(graph, groups, "groups").labels
    if graph.n_nodes > 1:
        on_right = right_side(graph, labels) if method == "two-mode" else None
        strengths = _attractions(graph, weighted)
        points = _force_layout(strengths, generator, progress)
        if on_right is not None:
            points = two_mode_positions(strengths, points, on_right)
        elif method == "circular":
            points = circular_positions(
                strengths, points, np.zeros(len(points)) if labels is None else labels
            )
    return Positions(graph.nodes, np.column_stack([points.real, points.imag]), "position")


def check_drawable(graph: Graph) -> None:
    """Refuse a graph that is too large to lay out or draw."""
    if graph.n_nodes > MAX_NODES or graph.n_edges > MAX_EDGES:
        raise LimitError(
            f"The graph has {graph.n_nodes:,} nodes and {graph.n_edges:,} edges, and pictures stop at "
            f"{MAX_NODES:,} nodes or {MAX_EDGES:,} edges. Draw a part of it, from subgraph() or "
            "ego_network(), or use plot_adjacency()."
        )


def _force_layout(strengths: csr_array, generator: "np.random.Generator", progress: Progress) -> Array:
    """Complex positions within -1 to 1, with the components side by side."""
    component = components(strengths)
    sizes = np.bincount(component)
    order = np.lexsort((component, -sizes[component]))
    sizes = np.sort(sizes)[::-1]
    with reporting(progress, len(order), "layout") as report:
        points = _component_positions(strengths[order][:, order], sizes, generator, report)
    coordinates = np.zeros((len(order), 2))
    coordinates[order] = packed(points, sizes)[:, None].view(np.float64)
    coordinates -= (coordinates.min(axis=0) + coordinates.max(axis=0)) / 2
    return (coordinates / np.abs(coordinates).max()).view(np.complex128).ravel()


def _attractions(graph: Graph, weighted: bool) -> csr_array:
    """Symmetric positive strengths near 1, so that no edge, however strong or weak, rules the picture."""
    matrix = without_loops(graph.adjacency)
    if graph.signed:
        matrix = keep_entries(matrix, matrix.data > 0)
    logs = np.log(matrix.data) if weighted else np.zeros(matrix.nnz)
    typical = np.median(logs) if matrix.nnz else 0.0
    tempered = with_values(matrix, np.exp((0.5 * (logs - typical)).clip(-2, 2)))
    return tempered.maximum(tempered.T).tocsr()


def _component_positions(
    strengths: csr_array, sizes: Array, generator: "np.random.Generator", report: Callable[[int], object]
) -> Array:
    """Lay out components that are runs of rows, largest first. Small ones of one size go together."""
    first_of_size = np.flatnonzero(run_starts(sizes))
    points, start = np.zeros(strengths.shape[0], dtype=complex), 0
    for size, count in zip(sizes[first_of_size], np.diff(first_of_size, append=len(sizes)), strict=True):
        # A component that gets a speck of the picture needs no polish.
        effort = float(np.clip(5 * np.sqrt(size / strengths.shape[0]), 0.15, 1))
        batch_size = 1 if size > _SMALL else _BATCH_ENTRIES // size**2
        for done in range(0, count, batch_size):
            rows = slice(start, start := start + int(size * min(batch_size, count - done)))
            block = strengths[rows, rows]
            if size > _SMALL:
                points[rows] = force_positions(block, effort, generator, partial(_report_share, report, rows))
            elif size > 2:
                stack = np.zeros((block.shape[0], size))
                stack[entry_rows(block), block.indices % size] = block.data
                points[rows] = small_positions(stack.reshape(-1, size, size), effort, generator).ravel()
            else:
                points[rows] = np.arange(block.shape[0]) % size
            report(rows.stop)
    return points


def _report_share(report: Callable[[int], object], rows: slice, share: float) -> None:
    report(rows.start + int(share * (rows.stop - rows.start)))
