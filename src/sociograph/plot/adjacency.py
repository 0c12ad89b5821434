"""The picture of an adjacency matrix."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from ..building.as_graph import as_graph
from ..community import leiden
from ..core.arrays import entry_rows, run_starts, with_values
from ..core.extras import require
from ..core.graph import Graph
from ..core.types import Array, GraphLike, PartitionLike, Progress
from .canvas import MOST_TICKS, add_legend, as_axes, ink, name_ticks, size_in_points
from .colors import partition_coloring
from .palettes import NEGATIVE, PALETTE

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_adjacency(
    graph: GraphLike,
    partition: PartitionLike | None = None,
    *,
    weighted: bool = True,
    ax: Axes | None = None,
    progress: Progress = None,
) -> Axes:
    """Draw the adjacency matrix with its rows and columns ordered by cluster.

    The largest cluster comes first, and in each the node with most ties. Row i holds the edges from node i,
    darker for more strength. Where the nodes outnumber the pixels, a cell sums a block of the matrix.
    Negative ties are red, and the other cells of a signed graph are grey.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        The network. It may be signed.
    partition : Partition, list of sets, node values or str, optional
        The clusters, or the name of a node attribute that holds them. By default ``leiden(graph)``.
    weighted : bool, default True
        Whether the strengths of the edges count.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure.
    progress : bool or callable, optional
        As for ``leiden``, if it is to find the clusters.

    Returns
    -------
    matplotlib.axes.Axes
        The axes drawn on.

    Examples
    --------
    >>> import sociograph as sg
    >>> ax = sg.plot_adjacency(sg.datasets.karate_club(), "club")
    """
    graph = as_graph(graph, signed=True)
    to_rgb = require("matplotlib.colors", "plot").to_rgb
    if partition is None:
        partition = leiden(_positive_part(graph), weighted=weighted, progress=progress)
    coloring = partition_coloring(graph, partition, "partition")
    assert coloring.classes is not None
    labels, matrix, n = coloring.classes.labels, graph.adjacency, graph.n_nodes
    matrix = matrix if weighted else with_values(matrix, np.sign(matrix.data))
    order = np.lexsort((-np.diff(matrix.indptr), labels, -np.bincount(labels + 1)[labels + 1], labels < 0))
    ax = as_axes(ax, (9.5, 8.5) if 40 < n <= MOST_TICKS else (7.5, 6.5))
    if n:
        # A cell takes at least a point, so that none vanishes.
        n_cells = min(n, max(int(min(size_in_points(ax)) * 0.8), 1))
        image = _image(matrix, order, labels, None if graph.signed else coloring.colors, n_cells)
        ax.imshow(image, extent=(0, n, n, 0), interpolation="nearest" if n_cells == n else "antialiased")
        _outline_blocks(ax, labels[order], coloring.colors[order])
        signs = [((*to_rgb(ink()), 0.7), "positive tie"), (NEGATIVE, "negative tie")]
        add_legend(ax, coloring.entries + (signs if graph.signed else []), coloring.title)
    if graph.directed:
        ax.set(xlabel="to", ylabel="from")
    name_ticks(ax, "xy", np.arange(n) + 0.5, graph.nodes.subset(order))
    return ax


def _positive_part(graph: Graph) -> Graph:
    return graph.filter_edges(min_weight=0) if graph.signed else graph


def _image(matrix: csr_array, order: Array, labels: Array, colors: Array | None, n_cells: int) -> Array:
    """RGBA cells: the nodes' ``colors`` within a cluster, and more opaque for more strength."""
    from matplotlib.colors import to_rgba

    n = len(order)
    cell_of = np.empty(n, dtype=np.intp)
    cell_of[order] = np.arange(n) * n_cells // n
    cells = cell_of[entry_rows(matrix)] * n_cells + cell_of[matrix.indices]
    strengths = matrix.data / np.abs(matrix.data).max(initial=0.0)
    filled, totals, balance = (
        np.bincount(cells, values, n_cells**2).reshape(n_cells, n_cells)
        for values in (None, np.abs(strengths), strengths)
    )
    image = np.where((balance < 0)[..., None], to_rgba(NEGATIVE), to_rgba(ink(), 0.7))
    if colors is not None:
        middle = order[(2 * np.arange(n_cells) + 1) * n // (2 * n_cells)]
        image = np.where((labels[middle, None] == labels[middle])[..., None], colors[middle], image)
    # A few heavy cells must not fade all the others, and the faintest must still show.
    full = (np.quantile(totals[filled > 0], 0.95) if filled.any() else 0) or 1.0
    faintest = 0.25 if n_cells == n else 0.1
    image[..., 3] *= (filled > 0) * (faintest + (1 - faintest) * (np.minimum(totals, full) / full) ** 0.6)
    return image


def _outline_blocks(ax: Axes, labels: Array, colors: Array) -> None:
    """Frame the first clusters, which are runs of ``labels``."""
    from matplotlib.patches import Rectangle

    starts = np.flatnonzero(run_starts(labels))
    for start, size in zip(
        starts[: len(PALETTE)].tolist(), np.diff(starts, append=len(labels)).tolist(), strict=False
    ):
        if labels[start] >= 0:
            ax.add_patch(
                Rectangle((start, start), size, size, fill=False, edgecolor=colors[start], linewidth=0.8)
            )
