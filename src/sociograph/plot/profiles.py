"""Pictures that line the nodes up along one axis: the Fiedler vector, and memberships."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from ..building.as_graph import as_undirected
from ..community import fiedler_vector, spectral_bisection
from ..core.arrays import one_hot
from ..core.display import counted
from ..core.extras import require
from ..core.results.cover import Cover
from ..core.threads.meter import portion
from ..core.threads.percent import metering
from ..core.types import GraphLike, PartitionLike, Progress
from .canvas import MOST_SHAPES, add_legend, as_axes, ink, name_ticks, open_frame, paper
from .colors import cover_coloring, partition_coloring
from .values import check_result

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 1_000  # about one for each pixel


def plot_fiedler(
    graph: GraphLike,
    partition: PartitionLike | None = None,
    *,
    normalized: bool = False,
    weighted: bool = True,
    ax: Axes | None = None,
    progress: Progress = None,
) -> Axes:
    """Draw the entries of the Fiedler vector in rising order, coloured by side.

    A dashed line marks the split, if it is one cut of the order.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        An undirected network.
    partition : Partition, list of sets, node values or str, optional
        The sides, by default those of ``spectral_bisection`` along this vector. Another partition, or a
        node attribute's name, shows how well the vector explains it.
    normalized : bool, default False
        Whether to use the normalized Laplacian.
    weighted : bool, default True
        Whether the strengths of the edges count.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    matplotlib.axes.Axes
        The axes drawn on.

    Examples
    --------
    >>> import sociograph as sg
    >>> ax = sg.plot_fiedler(sg.datasets.karate_club())
    """
    graph = as_undirected(graph, "plot_fiedler")
    require("matplotlib", "plot")
    with metering(progress, "Fiedler vector"):
        with portion(0.5 if partition is None else 1.0):
            values, n = fiedler_vector(graph, normalized=normalized, weighted=weighted).array, graph.n_nodes
        if partition is None:
            partition = spectral_bisection(graph, normalized=normalized, weighted=weighted)
    coloring = partition_coloring(graph, partition, "partition")
    assert coloring.classes is not None
    labels = coloring.classes.labels
    # Equal entries go by side, so that a split among them is still one cut.
    order = np.lexsort((np.bincount(labels + 1, values)[labels + 1], values.round(12)))
    ax = as_axes(ax)
    ax.axhline(0, color=ink(), linewidth=0.5)
    area = float(np.clip(3000 / max(n, 1), 4, 45))
    colors = coloring.colors[order]
    ax.scatter(np.arange(n), values[order], area, colors, linewidths=0, zorder=3, rasterized=n > MOST_SHAPES)
    if len(changes := np.flatnonzero(np.diff(labels[order]))) == 1:
        ax.axvline(changes[0] + 0.5, color=ink(), linestyle="--", linewidth=0.8, gid="split")
    ax.set(xlabel=f"{counted(n, 'node')}, in order of their entries", ylabel="Fiedler vector")
    open_frame(ax)
    if n:
        add_legend(ax, coloring.entries, coloring.title)
    name_ticks(ax, "x", range(n), graph.nodes.subset(order))
    return ax


def plot_memberships(cover: Cover, *, ax: Axes | None = None) -> Axes:
    """Draw each member's shares as a stacked bar.

    Members are grouped by their strongest cluster, the purest first. The colours are those of ``draw``.
    Past 1,000 members, a bar is the mean of several that stand next to each other.

    Parameters
    ----------
    cover : Cover
        A result of ``overlapping_communities``, ``fuzzy_majorclust`` or ``fuzzy_cmeans``.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes drawn on.

    Examples
    --------
    >>> import sociograph as sg
    >>> ax = sg.plot_memberships(sg.Cover(["a", "b", "c"], [[1, 0], [0.5, 0.5], [0, 1]]))
    """
    check_result(cover, Cover, "fuzzy_majorclust() or fuzzy_cmeans()")
    ax = as_axes(ax)
    n, labels = len(cover), cover.harden().labels
    coloring = cover_coloring(cover, labels, csr_array(cover.memberships))
    assert coloring.shares is not None and coloring.share_colors is not None
    shares = coloring.shares
    ax.set(
        xlabel=f"{counted(n, 'member')}, by strongest cluster",
        ylabel="share",
        xlim=(0, max(n, 1)),
        ylim=(0, 1),
    )
    open_frame(ax)
    if not n:
        return ax
    order = np.lexsort((-shares.max(axis=1).toarray().ravel(), labels, labels < 0))
    n_bars = min(n, _MOST_BARS)
    bar_of = np.arange(n) * n_bars // n
    widths = np.bincount(bar_of)
    heights = (one_hot(bar_of, n_bars).T @ shares[order]).toarray() / widths[:, None]
    edges, tops = np.append([0], widths.cumsum()), heights.cumsum(axis=1)
    used = np.flatnonzero(heights.any(axis=0))
    for column, color in zip(used, coloring.share_colors[used], strict=True):
        top = tops[:, column]
        ax.stairs(top, edges, baseline=top - heights[:, column], fill=True, color=color, linewidth=0)
    if n <= 100:  # with more, the gaps would hide the bars
        ax.vlines(edges[1:-1], 0, 1, colors=[paper(ax)], linewidth=0.8)
    if coloring.entries:
        add_legend(ax, coloring.entries, "cluster")
    name_ticks(ax, "x", np.arange(n) + 0.5, cover.nodes.subset(order))
    return ax
