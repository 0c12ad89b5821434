"""The picture of the scales that ``find_communities`` compared."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..community import Communities
from .canvas import as_axes, ink, open_frame, paper, size_in_points
from .palettes import GREY, PALETTE
from .values import check_result

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_scales(communities: Communities, *, ax: Axes | None = None) -> Axes:
    """Draw the evidence at each resolution that ``find_communities`` compared.

    Each point is marked with its number of communities, where there is room, and the chosen one is ringed.
    Points above the dashed line describe the largest component better than a random graph does. Hollow
    ones were passed over for their blurred boundaries.

    Parameters
    ----------
    communities : Communities
        A result of ``find_communities``.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes drawn on.

    Examples
    --------
    >>> import sociograph as sg
    >>> ax = sg.plot_scales(sg.find_communities(sg.datasets.les_miserables()))
    """
    check_result(communities, Communities, "find_communities()")
    ax = as_axes(ax, (6, 3.8))
    resolution, n_clusters, _, evidence, blurred, chosen = map(
        np.array, zip(*communities.scales, strict=True)
    )
    ax.axhline(0, color=GREY, linestyle="--", linewidth=0.9)
    ax.plot(resolution, evidence, "o-", color=PALETTE[0], linewidth=1.2, markersize=4, gid="scales")
    ax.plot(resolution[blurred], evidence[blurred], "o", color=PALETTE[0], mfc=paper(ax), markersize=4.5)
    ring: dict[str, Any] = {"markersize": 11, "fillstyle": "none", "markeredgewidth": 1.5, "gid": "chosen"}
    ax.plot(resolution[chosen], evidence[chosen], "o", color=PALETTE[5], **ring)
    ax.set(xscale="log", xlabel="resolution", ylabel="evidence (nats)")
    ax.margins(0.08, 0.16)
    ax.xaxis.set_major_formatter("{x:g}")
    low, high = ax.get_xlim()
    if high < 100 * low:
        ticks = np.outer(10.0 ** np.arange(np.floor(np.log10(low)), np.log10(high)), [1, 2, 5]).ravel()
        ax.set_xticks(ticks[(ticks >= low) & (ticks <= high)])
    ax.xaxis.set_minor_formatter("")
    open_frame(ax)
    shares = (ax.transData + ax.transAxes.inverted()).transform(np.column_stack([resolution, evidence]))
    places = shares * size_in_points(ax)
    marked: list[int] = []
    for row in np.argsort(~chosen, kind="stable"):
        if (np.abs(places[marked] - places[row]) > (22, 11)).any(axis=1).all():
            marked.append(row)
            ax.annotate(
                f"{n_clusters[row]:,}",
                (resolution[row], evidence[row]),
                (0, 9 if chosen[row] else 6),
                textcoords="offset points",
                ha="center",
                size=9 if chosen[row] else 8,
                weight="bold" if chosen[row] else "normal",
                color=PALETTE[5] if chosen[row] else ink(),
                bbox={"facecolor": paper(ax), "edgecolor": "none", "pad": 0.5, "alpha": 0.8},
            )
    key = "numbers of communities; ringed: chosen"
    if blurred.any():
        key += "; hollow: blurred boundaries"
    ax.set_title(key, loc="right", size=8)
    return ax
