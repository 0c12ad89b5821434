"""The picture of a network."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from ...building.as_graph import as_graph
from ...core.arguments.options import as_generator, check_choice, check_integer, check_number
from ...core.extras import require
from ...core.graph import Graph
from ...core.types import Array, GraphLike, NodeSet, NodeValues, PartitionLike, Progress, Seed
from ..canvas import as_axes
from ..colors import node_coloring
from ..layouts.layout import METHODS, check_drawable, layout
from ..layouts.ordered import side_attribute
from ..palettes import Color, Palette
from ..values import coordinates, node_numbers, shares_of
from .edges import EdgeValues, styled_edges
from .labels import chosen_labels
from .outlines import chosen_outlines
from .scene import FIGURE_SIZE, MAX_EDGES_DRAWN, Scene, render
from .shapes import node_shaping

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_IN_A_ROW = 150  # nodes whose names all fit round a circle or in two columns


def draw(
    graph: GraphLike,
    *,
    color: PartitionLike | Color | None = None,
    palette: Palette | None = None,
    size: float | NodeValues | None = None,
    shape: PartitionLike | None = None,
    labels: int | NodeSet | NodeValues | None = None,
    edge_color: EdgeValues | Color | None = None,
    edge_palette: Palette | None = None,
    edge_width: float | EdgeValues | None = None,
    arrows: bool | None = None,
    outline: bool | PartitionLike | None = None,
    outline_names: Mapping[Any, str] | None = None,
    pos: NodeValues | tuple[Hashable, Hashable] | None = None,
    legend: bool = True,
    max_edges: int = MAX_EDGES_DRAWN,
    weighted: bool = True,
    rng: Seed = 0,
    progress: Progress = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a network, with a key to its colours, shapes, sizes and widths.

    Node values are a result, the name of a node attribute, a dict or Series by name, or a list in node
    order. Edge values are scores of edges, a dict by ``(source, target)``, or a list in the order of
    ``graph.edges()`` or ``graph.to_pandas()``.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        The network. It may be signed.
    color : partition, Cover, node values or colour, optional
        Classes get a colour each, numbers a scale, and the shared members of a ``Cover`` a pie.
    palette : dict, list, str or matplotlib.colors.Colormap, optional
        The colours for ``color``: by class, in the order of the classes, or as a colour map.
    size : node values or float, optional
        Numbers that set each node's area, or one area in square points.
    shape : partition, node values or str, optional
        Up to eight classes, or shapes such as "square". By default the two kinds of node in a two-mode
        graph are circles and squares.
    labels : int, bool, nodes or node values, optional
        How many of the largest nodes to name, which ones, or their texts. By default 12, and all in a
        graph of up to 40 where the axes have room. A label that finds no room is left out.
    edge_color : {"type", "sign", "weight"}, column name, edge values, dict or colour, optional
        What the colour of an edge shows. A dict may also give colours by type or by sign. By default
        the sign in a signed graph, and else the type if there are two to eight.
    edge_palette : dict, list, str or matplotlib.colors.Colormap, optional
        The colours for ``edge_color``.
    edge_width : {"weight", "type", "sign"}, column name, edge values, dict or float, optional
        What the width of an edge shows, by default its strength. One number, or a dict by type or by
        sign, gives widths in points.
    arrows : bool, optional
        Whether directed edges have arrowheads. By default they do, unless the graph is too dense.
    outline : bool, partition or Cover, optional
        Communities to outline and name. True takes the classes of ``color``.
    outline_names : dict, optional
        A text for each class to outline. Other classes get no outline.
    pos : {"force", "circular", "two-mode"}, pair of str, Positions, dict or array, optional
        A method of ``layout``, the two node attributes that hold x and y, or each node's ``(x, y)``.
        By default the force layout, with nodes moved off each other.
    legend : bool, default True
        Whether to draw the key.
    max_edges : int, default 200,000
        Of more edges a random sample is drawn, and the picture says so.
    weighted : bool, default True
        Whether strengths count in the layout and the default widths.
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

    See Also
    --------
    layout : The positions alone, to share between pictures.

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.datasets.karate_club()
    >>> ax = sg.draw(graph, color="club", size=sg.pagerank(graph), labels=3)
    >>> [label.get_text() for label in ax.texts if label.get_gid() == "label"]
    ['33', '0', '32']
    >>> ax = sg.draw(sg.datasets.southern_women(), color="type", palette="Dark2", pos="two-mode")
    """
    graph = as_graph(graph, signed=True)
    check_drawable(graph)
    require("matplotlib", "plot")
    max_edges, generator = check_integer("max_edges", max_edges), as_generator(rng)
    check_choice("arrows", arrows, (None, True, False))
    pos = "force" if pos is None else pos
    method = pos if isinstance(pos, str) and pos in METHODS else None
    in_row = method in ("circular", "two-mode")

    coloring = node_coloring(graph, color, palette)
    if shape is None:  # a pie would hide the shape
        shape = (coloring.shares is None and side_attribute(graph)) or None
    shaping = node_shaping(graph, shape)
    sizes: Array | float | None = None
    sized_by, importance = None, _n_neighbors(graph)
    if isinstance(size, Real):
        sizes = check_number("size", size, above=0)
    elif size is not None:
        sized_by = node_numbers(graph, size)
        sizes = importance = shares_of(sized_by[0])
    if labels is None and in_row and graph.n_nodes <= _MOST_IN_A_ROW:
        labels = True
    texts = chosen_labels(graph, labels, importance)
    edges = styled_edges(graph, weighted, edge_color, edge_width, edge_palette)
    outlines = chosen_outlines(graph, outline, outline_names, color, coloring)

    if method is None:
        points = coordinates(graph, pos)
    else:
        groups = coloring.classes.labels if method == "circular" and coloring.classes else None
        options: dict[str, Any] = {"weighted": weighted, "rng": generator, "progress": progress}
        points = layout(graph, method=method, groups=groups, **options).array
    outward = np.exp(1j * np.angle(points @ [1, 1j * (method == "circular")])) if in_row else None
    scene = Scene(
        points,
        coloring,
        shaping,
        sizes,
        texts,
        edges,
        arrows=graph.directed and arrows,
        movable=method == "force",
        legend=legend,
        usual_labels=labels is None,
        sized_by=sized_by,
        outward=outward,
        on_circle=method == "circular",
        outlines=outlines,
    )
    return render(as_axes(ax, FIGURE_SIZE), scene, max_edges, generator)


def _n_neighbors(graph: Graph) -> Array:
    linked = graph.adjacency.astype(bool)
    return np.diff((linked + linked.T if graph.directed else linked).indptr)
