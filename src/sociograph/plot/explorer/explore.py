"""From a graph to the data of its page."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from ...building.as_graph import as_graph
from ...centrality import pagerank
from ...community import find_communities
from ...core.arguments.node_sets import as_node_set
from ...core.arguments.options import as_generator
from ...core.display import counted
from ...core.extras import require
from ...core.graph import Graph
from ...core.sides import sides_of
from ...core.threads.meter import portion
from ...core.threads.percent import metering
from ...core.types import Array, GraphLike, NodeSet, NodeValues, PartitionLike, Progress, Seed
from ..layouts.layout import METHODS, layout
from ..layouts.ordered import side_attribute
from ..network.spacing import radius_scale, separating_moves
from ..values import coordinates, shares_of
from .document import Explorer
from .edges import edge_content, published_columns
from .fields import (
    Field,
    attribute_fields,
    count_fields,
    distinct_titles,
    read_field,
    read_size,
    shown_edges_field,
)
from .leading import shown_part
from .names import name_content, names_and_labels

_ROOM = np.array([760.0, 760.0])  # the picture's size in pixels, for which positions and radii are given


def explore(
    graph: GraphLike,
    *,
    color: NodeValues | PartitionLike | None = None,
    size: NodeValues | None = None,
    pos: NodeValues | None = None,
    labels: NodeValues | None = None,
    foci: NodeSet | None = None,
    edge_data: bool | Hashable | Iterable[Hashable] = None,
    rng: Seed = 0,
    progress: Progress = None,
) -> Explorer:
    """Make a page in which to pan, zoom, search and filter a network, and to see what is related to a node.

    The page shows in a notebook, and ``save`` writes it as one HTML file that works offline. Clicking nodes
    spreads activation from them, as ``spread_activation`` does by default. Past 20,000 nodes or 250,000
    edges the page shows a connected part of up to 3,000 nodes, and says so. A graph with times gets a
    slider. It needs the extra ``explore``.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        The network. It may be signed. The page holds its node attributes, so add any further results
        with ``with_node_data``.
    color : Partition, Cover, Scores, node values or str, optional
        What colour shows at first, read as in ``draw``. By default the result of ``find_communities``, or
        one colour if that is not significant.
    size : Scores, node values or str, optional
        The numbers that area shows at first, and that rank the nodes. By default ``pagerank``.
    pos : str, Positions, dict or array, optional
        A method of ``layout``, by default "force"; or each node's ``(x, y)``, as in ``draw``.
    labels : str, dict or node values, optional
        What to call the nodes, such as the name of an attribute with titles. A node without a label keeps
        its name, and search finds both.
    foci : name, collection of names or mask, optional
        The nodes from which activation spreads when the page opens.
    edge_data : str, list of str or True, optional
        The edge attributes that the page holds and shows; True for all. By default it holds only the
        weights, the types, and the step of the slider in which each record lies.
    rng : int or numpy.random.Generator, default 0
        The seed of the communities and the layout.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Explorer

    See Also
    --------
    draw : A still picture.
    ambient_view : The nodes that some foci activate most, as a graph.

    Examples
    --------
    >>> import sociograph as sg
    >>> page = sg.explore(sg.datasets.karate_club(), color="club")
    >>> page
    <Explorer: 34 nodes, 78 edges>
    >>> page.save("club.html")
    """
    graph = as_graph(graph, signed=True)
    require("bokeh", "explore")
    require("matplotlib", "explore")  # for the colours of draw
    with metering(progress, "explorer"):
        return _explorer(graph, color, size, pos, labels, foci, edge_data, rng)


def _explorer(
    graph: Graph,
    color: NodeValues | PartitionLike | None,
    size: NodeValues | None,
    pos: NodeValues | None,
    labels: NodeValues | None,
    foci: NodeSet | None,
    edge_data: bool | Hashable | Iterable[Hashable],
    rng: Seed,
) -> Explorer:
    colored = None if color is None else read_field(graph, color, "color")
    of_positive = " of positive ties" if graph.signed else ""
    with portion(0.2):
        ranks = read_field(graph, pagerank(_positive(graph)), "size").named(f"PageRank{of_positive}")
    sized = ranks if size is None else read_size(graph, size)
    names, captions = names_and_labels(graph, labels)
    focused = np.zeros(0, dtype=np.intp) if foci is None else as_node_set(graph.nodes, foci, "foci")
    columns = published_columns(graph, edge_data)
    part, rows, notes = shown_part(graph, sized, focused)

    ties = _positive(part)
    with portion(0.3):
        partition = find_communities(ties, rng=rng)
    communities = None
    if partition.significant:
        communities = read_field(ties, partition, "color").named(f"community{of_positive}")
    roles = {
        "color": communities if colored is None else colored.take(rows),
        "size": (sized := sized.take(rows)),
        "communities": communities,
    }
    attributes, more_attributes = attribute_fields(
        part, [one for one in (color, size) if isinstance(one, str)]
    )
    usual = [field.take(rows) for field in (ranks, *count_fields(graph))]
    if part is not graph:
        usual.append(shown_edges_field(part))
    fields: list[Field] = []
    for field in (roles["color"], sized, *attributes, communities, *usual):
        if field is not None and not any(map(field.repeats, fields)):
            fields.append(field)

    pos = "force" if pos is None else pos
    with portion(0.8):
        if isinstance(pos, str) and pos == "force":
            points = _fitted(_lying(layout(part, rng=rng).array))
            points = _separated(points, _radii(points, sized.numbers))
        elif isinstance(pos, str) and pos in METHODS:
            points = _fitted(
                layout(part, method=pos, groups=partition if pos == "circular" else None, rng=rng).array
            )
        else:
            points = _fitted(coordinates(graph, pos)[rows])
    edges, more_records = edge_content(part, columns, partition.labels, as_generator(rng))
    summary = f"{counted(graph.n_nodes, 'node')}, {counted(graph.n_edges, 'edge')}"
    kinds = [kind for kind, applies in (("directed", graph.directed), ("signed", graph.signed)) if applies]
    shown = "" if part is graph else f"; {part.n_nodes:,} nodes shown"
    content = {
        "summary": ", ".join([summary, *kinds]) + shown,
        "notes": notes + more_attributes + more_records,
        **name_content(names, captions, rows),
        "foci": rows.searchsorted(focused).tolist(),
        "x": points[:, 0].round(3).tolist(),
        "y": points[:, 1].round(3).tolist(),
        "radii": _radii(points, None).round(2).tolist(),
        "sides": _sides(part),
        "fields": [_field_content(field, points) for field in distinct_titles(fields)],
        **{role: field and list(map(field.repeats, fields)).index(True) for role, field in roles.items()},
        "edges": edges,
    }
    return Explorer(content, summary + shown)


def _positive(graph: Graph) -> Graph:
    return graph.filter_edges(min_weight=0) if graph.signed else graph


def _lying(points: Array) -> Array:
    """The points, turned so that their long side is level, as that of a screen is."""
    return points[:, ::-1] if len(points) and np.ptp(points[:, 1]) > np.ptp(points[:, 0]) else points


def _fitted(points: Array) -> Array:
    """The points, centred and scaled to fill the room."""
    if not len(points):
        return points
    points = points - (points.min(axis=0) / 2 + points.max(axis=0) / 2)
    return points / (np.abs(points).max() or 1.0) * _ROOM / 2


def _radii(points: Array, numbers: Array | None) -> Array:
    """A node without a finite number gets the least size."""
    if not len(points):
        return np.zeros(0)
    if numbers is None:
        return radius_scale(points, None, _ROOM, False)(np.ones(len(points))).clip(min=1.5)
    known, shares = np.isfinite(numbers), np.zeros(len(points))
    shares[known] = shares_of(numbers[known])
    return radius_scale(points, shares, _ROOM, False)(shares).clip(min=1.5)


def _separated(points: Array, radii: Array) -> Array:
    if len(points) < 2:
        return points
    moves = separating_moves(points @ [1, 1j], radii, np.array([-0.55 * _ROOM, 0.55 * _ROOM]))
    return points + np.column_stack([moves.real, moves.imag])


def _field_content(field: Field, points: Array) -> dict[str, Any]:
    radii = None if field.numbers is None else _radii(points, field.numbers).round(2).tolist()
    return field.content() | {"radii": radii}


def _sides(graph: Graph) -> dict[str, Any] | None:
    """In a two-mode graph, which nodes are squares, and what circles and squares stand for."""
    if (sides := sides_of(graph)) is None or (attribute := side_attribute(graph)) is None:
        return None
    kinds = graph.node_data[attribute]
    circle, square = sorted((kinds[(sides.signs == sign).argmax()] for sign in (1, -1)), key=str)
    return {"names": [str(circle), str(square)], "square": [int(kind == square) for kind in kinds.tolist()]}
