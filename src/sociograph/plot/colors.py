"""The colour of each node, and the key that explains it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ..core.arguments.labels import entries_of
from ..core.arguments.node_values import result_rows
from ..core.arguments.partitions import as_clusters, is_groups, listed
from ..core.errors import InputError
from ..core.graph import Graph
from ..core.nodes import Nodes, is_missing, name_array
from ..core.results.cover import Cover
from ..core.results.partition import Partition, largest_first
from ..core.types import Array, PartitionLike
from .canvas import short_text
from .values import as_numbers, named_values

# Six colours of Okabe and Ito; then, in turn, the colour farthest from all before it, in normal vision
# and under the three kinds of dichromacy as simulated by Machado, Oliveira and Fernandes (2009).
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#443300", "#112299", "#dd0044"),
    *("#00ee88", "#9988ff", "#880077", "#771133", "#bbaa55", "#aadd55", "#884400", "#99ddaa", "#446633"),
    *("#006666", "#ff6688"),
)
GREY = "#bbbbbb"  # for clusters past the palette, and for nodes without a value


@dataclass(frozen=True)
class Coloring:
    """An RGBA row for each node, with a legend's ``entries`` or a colour bar's ``scale``."""

    colors: Array
    title: str = ""
    entries: list[tuple[Any, str]] = field(default_factory=list)
    scale: Any = None
    shares: csr_array | None = None  # a row for each node and a column for each colour, where there are pies


def cluster_colors(labels: Array) -> Array:
    """The RGBA colour of each cluster number. -1 is no cluster."""
    from matplotlib.colors import to_rgba_array

    return to_rgba_array([*PALETTE, GREY])[np.minimum(labels, len(PALETTE))]


def cluster_entries(labels: Array, names: Sequence[Any]) -> list[tuple[Any, str]]:
    """A legend's ``(colour, text)`` for the clusters that occur among some labels."""
    clusters, unassigned = np.unique(labels[labels >= 0]), bool((labels < 0).any())
    colored = clusters[clusters < len(PALETTE)].tolist()
    entries = [(PALETTE[cluster], short_text(names[cluster])) for cluster in colored]
    rest = [f"{len(clusters) - len(colored):,} more"] * (len(clusters) > len(colored)) + ["none"] * unassigned
    return [*entries, (GREY, ", or ".join(rest))] if rest else entries


def shares_by_color(cover: Cover) -> csr_array:
    """The memberships, with all clusters past the palette added up in one last column."""
    shares = csr_array(cover.memberships)
    columns = np.minimum(shares.indices, len(PALETTE))
    merged = csr_array((shares.data, columns, shares.indptr), (len(cover), len(PALETTE) + 1), copy=True)
    merged.sum_duplicates()
    return merged


def node_coloring(graph: Graph, color: Any) -> Coloring:
    """Read the ``color=`` option of ``draw``."""
    from matplotlib.colors import is_color_like, to_rgba_array

    color = PALETTE[0] if color is None else color
    if isinstance(color, str | tuple) and is_color_like(color) and not _is_attribute(graph, color):
        return Coloring(to_rgba_array([color]).repeat(graph.n_nodes, axis=0))
    if isinstance(color, Cover):
        return _by_cover(color, graph.nodes)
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
        return _by_cluster(*named_clusters(graph, color, "color"))
    values, title = named_values(graph, color, "color")
    if values.dtype == object and all(value is None or _is_spelled_color(value) for value in values):
        return Coloring(to_rgba_array([GREY if value is None else value for value in values]))
    if _are_measurements(values):
        return by_number(as_numbers(values, graph.nodes, "color"), title)
    return _by_cluster(*named_clusters(graph, values, "color")[:2], title)


def named_clusters(graph: Graph, partition: PartitionLike, option: str) -> tuple[Array, Sequence[Any], str]:
    """Each node's cluster number or -1, the name of each cluster, and what they are clusters of.

    The largest cluster comes first. A Partition keeps its numbers, and so its colours in every picture.
    """
    partition = partition.harden() if isinstance(partition, Cover) else partition
    labels, names, title = as_clusters(partition, graph, option, any_graph=True)
    if isinstance(partition, Partition):
        return labels, names, title
    order, _ = largest_first(labels)
    number = np.full(len(names) + 1, -1)
    number[order] = np.arange(len(order))
    return number[labels], name_array(names)[order].tolist(), title


def by_number(numbers: Array, title: str, logarithmic: bool = False) -> Coloring:
    """Colours along a scale. NaN is grey."""
    from matplotlib import cm, colormaps, colors

    known = numbers[~np.isnan(numbers)]
    if not len(known):
        return Coloring(cluster_colors(np.full(len(numbers), -1)))
    low, high = known.min(), known.max()
    if low == high:
        low, high, logarithmic = min(low, 0.0), max(high, 0.0) or float(low == 0), False
    scale = cm.ScalarMappable(
        (colors.LogNorm if logarithmic else colors.Normalize)(low, high),
        colormaps["viridis"].with_extremes(bad=GREY),
    )
    return Coloring(scale.to_rgba(np.ma.masked_invalid(numbers)), title, scale=scale)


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


def _are_measurements(values: Array) -> bool:
    """Floats are; so are integers that outnumber the colours, unless they number classes from 0 or 1."""
    if values.dtype == object:
        present = [value for value in values if np.ndim(value) or not is_missing(value)]
        values = entries_of(present, "color").values
    if values.dtype.kind != "i":
        return values.dtype.kind == "f"
    distinct = np.unique(values)
    return len(distinct) > len(PALETTE) and not (abs(distinct[0]) <= 1 and (np.diff(distinct) == 1).all())


def _by_cluster(labels: Array, names: Sequence[Any], title: str) -> Coloring:
    entries = cluster_entries(labels, names)
    return Coloring(cluster_colors(labels), title, entries)


def _by_cover(cover: Cover, nodes: Nodes) -> Coloring:
    rows = result_rows(cover, nodes, "color")
    labels = np.append(cover.harden().labels, -1)[rows]
    clusters = csr_array(cover.memberships)[rows[rows >= 0]].indices
    entries = cluster_entries(np.append(labels, clusters), range(cover.n_clusters))
    shares = shares_by_color(cover)
    shares.resize(len(cover) + 1, shares.shape[1])  # an empty last row, for nodes that the cover lacks
    return Coloring(cluster_colors(labels), cover.name, entries, shares=shares[rows])
