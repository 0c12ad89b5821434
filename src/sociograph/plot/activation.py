"""The picture of activation around its sources."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..activation import Activation
from ..building.as_graph import as_graph
from ..core.arguments.labels import flat, is_collection
from ..core.arguments.node_sets import as_node_set
from ..core.arguments.options import as_generator, check_integer
from ..core.arrays import top_positions
from ..core.extras import require
from ..core.graph import Graph
from ..core.types import GraphLike, NodeSet, NodeValues, Seed
from .canvas import as_axes
from .colors import by_number
from .layouts.layout import layout
from .layouts.ordered import side_attribute
from .network.edges import styled_edges
from .network.labels import are_texts, chosen_labels
from .network.scene import FIGURE_SIZE, MAX_EDGES_DRAWN, Scene, render
from .network.shapes import node_shaping
from .values import check_result, coordinates, named_values, node_points

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_activation(
    graph: GraphLike,
    activation: Activation,
    *,
    max_nodes: int = 50,
    labels: int | NodeSet | NodeValues | None = 20,
    pos: NodeValues | None = None,
    weighted: bool = True,
    rng: Seed = 0,
    ax: Axes | None = None,
) -> Axes:
    """Draw the sources, ringed, and the other nodes that are most activated.

    Colour and size show the activation, on a logarithmic scale where it spans more than a factor of 30.
    Only this part is laid out, so the graph may be of any size.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        The network.
    activation : Activation
        A result of ``spread_activation`` or ``local_pagerank``.
    max_nodes : int, default 50
        How many nodes to show besides the sources.
    labels : int, bool, nodes or node values, default 20
        How many nodes to name, which ones, or their texts, as in ``draw``.
    pos : Positions, dict or array, optional
        Each node's ``(x, y)``. By default the ``layout`` of the part shown.
    weighted : bool, default True
        Whether the strengths of the edges count.
    rng : int or numpy.random.Generator, default 0
        The seed. Another gives another layout.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes drawn on.

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.datasets.les_miserables()
    >>> ax = sg.plot_activation(graph, sg.spread_activation(graph, "Cosette"), max_nodes=25)
    """
    graph = as_graph(graph)
    check_result(activation, Activation, "spread_activation() or local_pagerank()")
    require("matplotlib", "plot")
    generator, amounts = as_generator(rng), activation.array
    sources = activation.nodes.positions(list(activation.sources))
    others = np.setdiff1d(np.flatnonzero(amounts), sources)
    shown = others[top_positions(amounts[others], check_integer("max_nodes", max_nodes))]
    part = graph.subgraph(activation.nodes.take(np.append(sources, shown)))
    rows = activation.nodes.positions(part.nodes)
    amounts, is_source = amounts[rows], np.isin(rows, sources)

    highest = amounts.max(initial=0.0) or 1.0
    # Over a wider range, an even scale would give most nodes one colour.
    logarithmic = highest / 30 > amounts.min(where=amounts > 0, initial=highest)
    coloring = by_number(np.where(amounts > 0, amounts, np.nan), activation.name, logarithmic)
    sizes = (amounts / highest) ** (0.5 if logarithmic else 1)
    notes = ["ringed: sources"]
    if len(shown) < len(others):
        notes.append(f"the top {len(shown):,} of {len(others):,} nodes reached")
    texts = chosen_labels(part, _among(labels, graph, part), sizes + is_source)
    if isinstance(pos, list | np.ndarray):  # in the order of the whole graph
        pos = node_points(graph.nodes, pos)[graph.nodes.positions(part.nodes)]
    points = coordinates(part, layout(part, weighted=weighted, rng=generator) if pos is None else pos)
    shaping, edges = node_shaping(part, side_attribute(part)), styled_edges(part, weighted)
    arrows = None if part.directed else False
    scene = Scene(
        points, coloring, shaping, sizes, texts, edges, arrows, pos is None, notes=notes, ringed=is_source
    )
    return render(as_axes(ax, FIGURE_SIZE), scene, MAX_EDGES_DRAWN, generator)


def _among(labels: Any, graph: Graph, part: Graph) -> Any:
    """The ``labels=`` option without the nodes of the graph that are not shown."""
    if not is_collection(labels):
        return labels
    if are_texts(labels := flat(labels, "labels")):
        texts = named_values(graph, labels, "labels")[0]
        return dict(zip(part.nodes, texts[graph.nodes.positions(part.nodes)].tolist(), strict=True))
    return [name for name in graph.nodes.take(as_node_set(graph.nodes, labels, "labels")) if name in part]
