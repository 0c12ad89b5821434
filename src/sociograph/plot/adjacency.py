"""The picture of an adjacency matrix."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from ..community import leiden
from ..core.arguments.graphs import as_graph
from ..core.arrays import entry_rows, rescaled
from ..core.extras import require
from ..core.types import Array, GraphLike, PartitionLike
from .canvas import MOST_TICKS, add_legend, as_axes, ink, name_ticks, size_in_points
from .colors import PALETTE, cluster_colors, cluster_entries, named_clusters

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_adjacency(
    graph: GraphLike, partition: PartitionLike | None = None, *, weighted: bool = True, ax: Axes | None = None
) -> Axes:
    """Draw the adjacency matrix with its rows and columns ordered by cluster.

    The largest cluster comes first, and in each the node with most ties. Row i holds the edges from node i,
    darker for more strength. Where the nodes outnumber the pixels, a cell sums a block of the matrix.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        The network.
    partition : Partition, list of sets, node values or str, optional
        The clusters, or the name of a node attribute that holds them. By default ``leiden(graph)``.
    weighted : bool, default True
        Whether the strengths of the edges count.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes drawn on.

    Examples
    --------
    >>> import sociograph as sg
    >>> ax = sg.plot_adjacency(sg.datasets.karate_club(), "club")
    """
    graph = as_graph(graph)
    require("matplotlib", "plot")
    partition = leiden(graph, weighted=weighted) if partition is None else partition
    labels, names, title = named_clusters(graph, partition, "partition")
    matrix, n = graph.matrix("out", weighted), graph.n_nodes
    order = np.lexsort((-np.diff(matrix.indptr), labels, labels < 0))
    ax = as_axes(ax, (9.5, 8.5) if 40 < n <= MOST_TICKS else (7.5, 6.5))
    if n:
        n_cells = min(n, max(int(min(size_in_points(ax)) * 0.8), 1))
        image = _image(matrix, order, labels, n_cells)
        ax.imshow(image, extent=(0, n, n, 0), interpolation="nearest" if n_cells == n else "antialiased")
        _outline_blocks(ax, *np.unique(labels[labels >= 0], return_counts=True))
        add_legend(ax, cluster_entries(labels, names), title)
    if graph.directed:
        ax.set(xlabel="to", ylabel="from")
    name_ticks(ax, "xy", np.arange(n) + 0.5, graph.nodes.subset(order))
    return ax


def _image(matrix: csr_array, order: Array, labels: Array, n_cells: int) -> Array:
    """RGBA cells: a cluster's colour in its block, and more opaque for more strength."""
    from matplotlib.colors import to_rgba

    n = len(order)
    cell_of = np.empty(n, dtype=np.intp)
    cell_of[order] = np.arange(n) * n_cells // n
    cells = cell_of[entry_rows(matrix)] * n_cells + cell_of[matrix.indices]
    totals = np.bincount(cells, rescaled(matrix).data, n_cells**2).reshape(n_cells, n_cells)
    filled = np.bincount(cells, minlength=n_cells**2).reshape(n_cells, n_cells) > 0
    middle = labels[order[(2 * np.arange(n_cells) + 1) * n // (2 * n_cells)]]
    image = np.where((middle[:, None] == middle)[..., None], cluster_colors(middle), to_rgba(ink(), 0.7))
    full = (np.quantile(totals[filled], 0.95) if filled.any() else 0) or 1.0
    faintest = 0.25 if n_cells == n else 0.1
    image[..., 3] *= filled * (faintest + (1 - faintest) * (np.minimum(totals, full) / full) ** 0.6)
    return image


def _outline_blocks(ax: Axes, clusters: Array, sizes: Array) -> None:
    from matplotlib.patches import Rectangle

    count = len(PALETTE)
    for start, size, color in zip(
        sizes.cumsum() - sizes, sizes, cluster_colors(clusters[:count]), strict=False
    ):
        ax.add_patch(Rectangle((start, start), size, size, fill=False, edgecolor=color, linewidth=0.8))
