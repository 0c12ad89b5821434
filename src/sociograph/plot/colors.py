"""The colour of each node or edge, and what the key must say about it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ..core.arguments.labels import entries_of
from ..core.arguments.node_values import result_rows
from ..core.arguments.partitions import is_groups, listed
from ..core.display import counted
from ..core.errors import InputError
from ..core.graph import Graph
from ..core.nodes import Nodes, is_missing
from ..core.results.cover import Cover
from ..core.results.partition import Partition
from ..core.types import Array, PartitionLike
from .canvas import short_text
from .classes import Classes, isolated_classes, node_classes, whole_values
from .palettes import GREY, PALETTE, Palette, class_colors, color_map, is_for_classes
from .values import as_numbers, named_values

_MOST_STEPS = 7  # ordered values that a legend lists; more shades blur, and get a colour bar


@dataclass(frozen=True)
class Coloring:
    """An RGBA row for each item, with a legend's ``entries`` or a colour bar's ``scale``."""

    colors: Array
    title: str = ""
    entries: list[tuple[Any, str]] = field(default_factory=list)
    scale: Any = None
    dates: bool = False  # whether the scale counts days, as matplotlib does
    classes: Classes | None = None
    shares: csr_array | None = None  # for pies: a row for each node, a column for each of ``share_colors``
    share_colors: Array | None = None


def node_coloring(graph: Graph, color: Any, palette: Palette | None = None) -> Coloring:
    """Read the ``color=`` and ``palette=`` options of ``draw``."""
    from matplotlib.colors import is_color_like

    color = PALETTE[0] if color is None else color
    if isinstance(color, str | tuple) and is_color_like(color) and not _is_attribute(graph, color):
        if palette is not None:
            raise InputError("palette= colours classes or numbers. Say which with color=.")
        return one_color(color, graph.n_nodes)
    if isinstance(color, Cover):
        return _by_cover(color, graph.nodes, palette)
    if isinstance(color, str) and not _is_attribute(graph, color):
        raise InputError(
            f"color={color!r} is neither a colour nor a node attribute. "
            f"The attributes are {list(graph.node_data)}."
        )
    color = list(color) if isinstance(color, np.ndarray) and color.ndim == 2 else listed(color)
    grouped = isinstance(color, list) and is_groups(color)
    if isinstance(color, Partition) or (
        grouped and not (len(color) == len(graph) and all(map(_is_rgb, color)))
    ):
        return partition_coloring(graph, color, "color", palette)
    if hasattr(dtype := getattr(color, "dtype", None), "categories"):  # of pandas
        ordered = palette is None and getattr(dtype, "ordered", False)
        return partition_coloring(graph, color, "color", "viridis" if ordered else palette)
    values, title = named_values(graph, color, "color")
    if palette is None and (spelled := spelled_colors(values)):
        return spelled
    if isinstance(color, str) and graph.node_data.columns[color].meaning == "class":
        return partition_coloring(graph, color, "color", palette)
    whole = whole_values(graph, color)
    reading = reading_of(values if whole is None else whole, palette)
    if reading == "dates":
        return _by_date(values, title, palette)
    if reading == "scale":
        return by_number(as_numbers(values, graph.nodes, "color"), title, palette=palette)
    return partition_coloring(graph, color, "color", palette_for(reading, palette))


def partition_coloring(
    graph: Graph, partition: PartitionLike, option: str, palette: Palette | None = None
) -> Coloring:
    """A colour for each class of nodes, the same in every kind of picture."""
    classes = node_classes(graph, partition, option)
    return by_class(classes, palette, isolated_classes(graph, classes))


def one_color(color: Any, count: int) -> Coloring:
    """The same colour for all."""
    from matplotlib.colors import to_rgba_array

    return Coloring(to_rgba_array([color]).repeat(count, axis=0))


def spelled_colors(values: Array) -> Coloring | None:
    """The values as they are, if each is a colour or missing."""
    from matplotlib.colors import to_rgba_array

    if values.dtype == object and all(value is None or _is_spelled_color(value) for value in values):
        return Coloring(to_rgba_array([GREY if value is None else value for value in values]))
    return None


def reading_of(values: Array, palette: Palette | None) -> str:
    """Whether values are unordered "classes", a few ordered "steps", numbers on a "scale", or "dates".

    Integers are ordered unless they have two values, or count up from -1, 0 or 1 as cluster numbers do.
    """
    if values.dtype == object:
        present = [value for value in values if np.ndim(value) or not is_missing(value)]
        values = entries_of(present, "color").values
    if (
        len(values)
        and (palette is None or not is_for_classes(palette))
        and all(isinstance(value, date | np.datetime64) for value in values)
    ):
        return "dates"
    if values.dtype.kind not in "iuf" or hasattr(palette, "items"):
        return "classes"
    if values.dtype.kind == "f":
        return "scale"
    if is_for_classes(palette):
        return "classes"
    distinct = np.unique(values)
    if palette is None and (len(distinct) <= 2 or (abs(distinct[0]) <= 1 and (np.diff(distinct) == 1).all())):
        return "classes"
    return "steps" if len(distinct) <= min(_MOST_STEPS, len(values) / 2) else "scale"


def palette_for(reading: str, palette: Palette | None) -> Palette | None:
    """Ordered classes take their colours from a scale."""
    return "viridis" if palette is None and reading == "steps" else palette


def by_class(classes: Classes, palette: Palette | None = None, isolated: Array | None = None) -> Coloring:
    """A colour for each class. The ``isolated`` ones share grey and one entry of the legend."""
    isolated = np.zeros(len(classes.names), dtype=bool) if isolated is None else isolated
    colors = class_colors(classes, palette, isolated)
    table = _color_table(colors, len(classes.names))
    return Coloring(
        table[classes.labels], classes.title, _entries(classes, colors, isolated), classes=classes
    )


def _entries(classes: Classes, colors: dict[int, Any], isolated: Array) -> list[tuple[Any, str]]:
    present = classes.present
    entries = [(colors[at], short_text(classes.names[at])) for at in present.tolist() if at in colors]
    grey = present[~np.isin(present, list(colors))]
    n_isolated = int(isolated[grey].sum())
    rest = {
        f"{len(grey) - n_isolated:,} more": len(grey) > n_isolated,
        counted(n_isolated, "isolated node"): n_isolated,
        "none": (classes.labels < 0).any(),
    }
    if any(rest.values()):
        entries.append((GREY, ", or\n".join(text for text, applies in rest.items() if applies)))
    return entries


def by_number(
    numbers: Array, title: str, logarithmic: bool = False, palette: Palette | None = None
) -> Coloring:
    """Colours along a scale. NaN is grey."""
    from matplotlib import cm, colors

    known = numbers[~np.isnan(numbers)]
    if not len(known):
        return one_color(GREY, len(numbers))
    low, high = known.min(), known.max()
    if low == high:
        low, high, logarithmic = min(low, 0.0), max(high, 0.0) or float(low == 0), False
    scale = cm.ScalarMappable(
        (colors.LogNorm if logarithmic else colors.Normalize)(low, high),
        color_map("viridis" if palette is None else palette).with_extremes(bad=GREY),
    )
    return Coloring(scale.to_rgba(np.ma.masked_invalid(numbers)), title, scale=scale)


def cluster_colors(labels: Array) -> Array:
    """The default RGBA colour of each cluster number. -1 is no cluster."""
    return _color_table(dict(enumerate(PALETTE)), len(PALETTE))[np.minimum(labels, len(PALETTE))]


def cover_coloring(
    cover: Cover, labels: Array, shares: csr_array, palette: Palette | None = None
) -> Coloring:
    """Colours for some of a cover's rows. Clusters without a colour add up in one last column of shares."""
    classes = Classes(labels, range(cover.n_clusters), cover.sizes, cover.name)
    shown = classes._replace(labels=np.append(labels, shares.indices))
    colors = class_colors(shown, palette, np.zeros(cover.n_clusters, dtype=bool))
    column = np.full(cover.n_clusters, len(colors))
    column[list(colors)] = np.arange(len(colors))
    shape = len(labels), len(colors) + 1
    merged = csr_array((shares.data, column[shares.indices], shares.indptr), shape, copy=True)
    merged.sum_duplicates()
    return Coloring(
        _color_table(colors, cover.n_clusters)[labels],
        cover.name,
        _entries(shown, colors, np.zeros(cover.n_clusters, dtype=bool)),
        classes=classes,
        shares=merged,
        share_colors=_color_table(dict(enumerate(colors.values())), len(colors)),
    )


def _by_cover(cover: Cover, nodes: Nodes, palette: Palette | None) -> Coloring:
    rows = result_rows(cover, nodes, "color")
    shares = csr_array(cover.memberships, copy=True)
    shares.resize(len(cover) + 1, cover.n_clusters)  # an empty last row, for nodes that the cover lacks
    labels = np.append(cover.harden().labels, [-1])[rows]
    return cover_coloring(cover, labels, shares[rows], palette)


def _by_date(values: Array, title: str, palette: Palette | None) -> Coloring:
    from matplotlib.dates import date2num

    days = np.array([np.nan if is_missing(value) else date2num(value) for value in values])
    return replace(by_number(days, title, palette=palette), dates=True)


def _color_table(colors: dict[int, Any], count: int) -> Array:
    """An RGBA row for each of ``count`` classes, and a last one for no class."""
    from matplotlib.colors import to_rgba_array

    table = one_color(GREY, count + 1).colors
    table[list(colors)] = to_rgba_array(list(colors.values()))
    return table


def _is_attribute(graph: Graph, name: object) -> bool:
    return isinstance(name, str) and name in graph.node_data


def _is_rgb(value: Any) -> bool:
    from matplotlib.colors import is_color_like

    return isinstance(value, tuple | list | np.ndarray) and is_color_like(value)


def _is_spelled_color(value: Any) -> bool:
    """Whether a value can only be meant as a colour. "b", "C1" and "0" are more likely names of classes."""
    from matplotlib.colors import CSS4_COLORS, is_color_like

    if isinstance(value, str):
        return (value in CSS4_COLORS or value.startswith(("#", "tab:"))) and is_color_like(value)
    return _is_rgb(value)
