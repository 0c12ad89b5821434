"""The picture of a hierarchy of clusters."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.results.hierarchy import Hierarchy
from ..core.results.partition import Partition
from ..core.types import Array
from .canvas import MOST_TICKS, as_axes, ink, name_ticks, open_frame
from .colors import cluster_colors
from .values import check_result

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TREE_SHARE = 0.78  # of the height; the curve has the rest


def plot_dendrogram(hierarchy: Hierarchy, *, n_clusters: int | None = None, ax: Axes | None = None) -> Axes:
    """Draw a hierarchy as a tree, under the curve of its modularity.

    Both run along the number of clusters, on a logarithmic scale. A dashed line marks the level of
    highest modularity, or that of ``n_clusters``, and the branches have the colours that ``draw`` gives
    that level's clusters. The leaves are named where the names fit.

    Parameters
    ----------
    hierarchy : Hierarchy
        A result of ``girvan_newman``.
    n_clusters : int, optional
        The level to mark. By default that of highest modularity.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes drawn on.

    Examples
    --------
    >>> import sociograph as sg
    >>> ax = sg.plot_dendrogram(sg.girvan_newman(sg.datasets.karate_club()))
    """
    check_result(hierarchy, Hierarchy, "girvan_newman()")
    chosen = hierarchy.best() if n_clusters is None else hierarchy.cut(n_clusters)
    n = len(hierarchy.nodes)
    ax = as_axes(ax, (8, max(4.5, 1.5 + 0.14 * n) if n <= MOST_TICKS else 7))
    ax.set_xlabel("number of clusters")
    ax.spines[["top", "left", "right"]].set_visible(False)
    if not n:
        return ax
    fewest, most = hierarchy.levels[[0, -1]]
    leaf_level = (most + 0.5) * (most / fewest + 1) ** 0.02
    order = _add_tree(ax, hierarchy, chosen, leaf_level)
    ax.set(xscale="log", xlim=(0.97 * (fewest - 0.5 if fewest > 1 else 0.9), leaf_level))
    ax.set_ylim(n, n - (n + 1) / _TREE_SHARE)
    ticks = np.unique(np.geomspace(fewest, most, 10).round().astype(int))
    ax.set_xticks(ticks, list(map(str, ticks)))
    ax.minorticks_off()
    ax.axvline(chosen.n_clusters, color=ink(), linestyle="--", linewidth=0.8)
    _add_curve(ax, hierarchy, chosen)
    ax.yaxis.tick_right()
    name_ticks(ax, "y", range(n), hierarchy.nodes.take(order), _TREE_SHARE)
    return ax


def _add_tree(ax: Axes, hierarchy: Hierarchy, chosen: Partition, leaf_level: float) -> Array:
    """Draw the branches, and give the leaves from top to bottom. SciPy's own drawing recurses too deep."""
    from matplotlib.collections import LineCollection
    from matplotlib.colors import to_rgba
    from scipy.cluster.hierarchy import leaves_list

    n, linkage = len(hierarchy.nodes), hierarchy.linkage
    order = leaves_list(linkage) if n > 1 else np.arange(n)
    children = linkage[:, :2].astype(np.intp)
    # The split that makes k clusters lies between the levels k - 1 and k.
    levels = np.append(np.full(n, leaf_level), hierarchy.levels[-1] + 0.5 - linkage[:, 2])
    rows, labels = np.argsort(order).tolist(), chosen.labels.tolist()
    for first, second in children.tolist():
        rows.append((rows[first] + rows[second]) / 2)
        labels.append(labels[first])
    parents = np.arange(2 * n - 1)
    parents[children] = np.arange(n, 2 * n - 1)[:, None]
    start = np.append(levels[parents[:-1]], min(hierarchy.levels[0], levels[-1]))  # the root has a stem
    heights = np.array(rows)
    elbows: Any = np.array([[levels, heights], [start, heights], [start, heights[parents]]]).transpose(
        2, 0, 1
    )
    colors = np.where((levels > chosen.n_clusters)[:, None], cluster_colors(np.array(labels)), to_rgba(ink()))
    width = float(np.clip(150 / n, 0.3, 1.3))
    ax.add_collection(LineCollection(elbows, colors=colors, linewidths=width, gid="tree"), autolim=False)
    return order


def _add_curve(ax: Axes, hierarchy: Hierarchy, chosen: Partition) -> None:
    curve = ax.inset_axes((0, _TREE_SHARE + 0.02, 1, 0.98 - _TREE_SHARE), sharex=ax, facecolor="none")
    curve.plot(hierarchy.levels, hierarchy.modularities, color=ink(), linewidth=1)
    best = chosen.n_clusters, chosen.objective or 0.0
    curve.plot(*best, "o", color=ink())
    curve.annotate(f"{best[1]:.3f}", best, (5, 5), textcoords="offset points", size=9)
    curve.margins(y=0.3)
    curve.set_ylabel("modularity")
    curve.tick_params(which="both", bottom=False, labelbottom=False, labelsize=8)
    open_frame(curve)
