"""The picture of a network."""

from __future__ import annotations

from numbers import Real
from typing import TYPE_CHECKING

import numpy as np

from ...core.arguments.graphs import as_graph
from ...core.arguments.options import as_generator, check_integer, check_number
from ...core.extras import require
from ...core.types import Array, GraphLike, NodeSet, NodeValues, PartitionLike, Progress, Seed
from ..canvas import as_axes, short_text
from ..colors import Coloring, node_coloring
from ..layouts._layout import check_drawable, layout
from ..values import node_points, node_sizes
from .labels import chosen_labels
from .scene import FIGURE_SIZE, MAX_EDGES_DRAWN, Scene, render

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw(
    graph: GraphLike,
    *,
    color: PartitionLike | None = None,
    size: float | NodeValues | None = None,
    labels: int | NodeSet | NodeValues | None = None,
    pos: NodeValues | None = None,
    legend: bool = True,
    max_edges: int = MAX_EDGES_DRAWN,
    weighted: bool = True,
    rng: Seed = 0,
    progress: Progress = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a network on ``ax``, or on a new figure, and return the axes.

    Stronger edges are wider, and directed ones have arrows. Of more than ``max_edges`` edges a random
    sample is drawn, and the picture says so.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        The network.
    color : partition, Cover, node values or colour, optional
        A colour for each class, a scale for numbers, or one colour.
    size : node values or float, optional
        Numbers that set each node's area, or one area in square points.
    labels : int, bool, nodes or node values, optional
        How many of the largest nodes to name, which ones, or their texts.
    pos : Positions, dict or array, optional
        Each node's ``(x, y)``. By default ``layout(graph)``.
    legend : bool, default True
        Whether to draw a key.
    max_edges : int, default 200,000
        The most edges to draw.
    weighted : bool, default True
        Whether the strengths of the edges count.
    rng : int or numpy.random.Generator, default 0
        The seed. Another gives another layout.
    progress : bool or callable, optional
        Whether to show a progress bar, or a function of ``(done, total)``.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes drawn on.

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.datasets.karate_club()
    >>> ax = sg.draw(graph, color="club", size=sg.pagerank(graph), labels=3)
    >>> [label.get_text() for label in ax.texts if label.get_gid() == "label"]
    ['33', '0', '32']
    """
    graph = as_graph(graph)
    check_drawable(graph)
    require("matplotlib", "plot")
    max_edges, generator = check_integer("max_edges", max_edges), as_generator(rng)
    coloring = node_coloring(graph, color)
    sizes: Array | float | None = None
    linked = graph.matrix("out", False)
    importance, notes = np.diff((linked + linked.T if graph.directed else linked).indptr), []
    if isinstance(size, Real):
        sizes = check_number("size", size, above=0)
    elif size is not None:
        importance, name = node_sizes(graph, size)
        sizes, notes = importance, [f"size: {short_text(name)}"] * bool(name and legend)
    texts = chosen_labels(graph, labels, importance)
    if pos is None:
        pos = layout(graph, weighted=weighted, rng=generator, progress=progress)
    coloring = coloring if legend else Coloring(coloring.colors, shares=coloring.shares)
    scene = Scene(node_points(graph.nodes, pos), coloring, sizes, texts, notes)
    return render(as_axes(ax, FIGURE_SIZE), graph, scene, weighted, max_edges, generator)
