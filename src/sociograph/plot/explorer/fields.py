"""The attributes and results that a page offers: each node's value as text, as a number and as a colour."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from ...centrality import strength
from ...core.arguments.partitions import is_groups, listed
from ...core.display import counted
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.nodes import is_missing, object_array
from ...core.results.cover import Cover
from ...core.results.partition import Partition
from ...core.types import Array
from ..classes import Classes, isolated_classes, node_classes
from ..colors import Coloring, by_number, cluster_colors, node_coloring, partition_coloring, reading_of
from ..palettes import GREY, PALETTE
from ..values import named_values

MAX_ATTRIBUTES = 50  # each adds a value for every node to the page
LONGEST_VALUE = 300  # characters; whole documents would swell the page
_MOST_GROUPS = 100  # classes with a checkbox of their own; nobody looks through a longer list
_ID_HEADING = re.compile(r"(^|[^A-Za-z])[iI][dD]$|[a-z]I[dD]$")  # id, user_id, movieId; but not paid


@dataclass(frozen=True)
class Field:
    """A value for each node. ``numbers`` and ``coloring`` are None if it cannot be shown that way."""

    title: str
    values: Array
    numbers: Array | None = None
    coloring: Coloring | None = None
    isolated: Array | None = None  # which classes are one isolated node each
    clusters: bool = False  # whether the classes are only numbers, so that a member should name each
    overlaps: Array | None = None  # ``{cluster: share}`` for a node in several clusters, else None

    def named(self, title: str) -> Field:
        return replace(self, title=title)

    def take(self, rows: Array) -> Field:
        """The values of some nodes, under the same key."""
        if (coloring := self.coloring) is not None:
            classes = coloring.classes and coloring.classes._replace(labels=coloring.classes.labels[rows])
            coloring = replace(coloring, colors=coloring.colors[rows], classes=classes)
        numbers = None if self.numbers is None else self.numbers[rows]
        overlaps = None if self.overlaps is None else self.overlaps[rows]
        return replace(self, values=self.values[rows], numbers=numbers, coloring=coloring, overlaps=overlaps)

    def repeats(self, other: Field) -> bool:
        """Whether two fields have one title and the same values."""
        return self.title.lower() == other.title.lower() and texts_of(self.values) == texts_of(other.values)

    def content(self) -> dict[str, Any]:
        """The field as the page reads it."""
        content: dict[str, Any] = {"title": self.title, "texts": texts_of(self.values)}
        if self.numbers is not None:
            known = np.flatnonzero(~np.isnan(self.numbers))
            content["ranked"] = known[np.argsort(-self.numbers[known], kind="stable")].tolist()
        if (coloring := self.coloring) is not None:
            content["colors"] = hex_colors(coloring.colors)
            if coloring.classes is not None:
                content |= self._groups(coloring.classes, content["colors"])
            elif coloring.scale is not None:
                content["scale"] = _scale(coloring)
        return content

    def _groups(self, classes: Classes, colors: list[str]) -> dict[str, Any]:
        """The checkboxes, and those that each node belongs to. Small classes share one."""
        isolated = np.zeros(len(classes.names), dtype=bool) if self.isolated is None else self.isolated
        overlaps = [] if self.overlaps is None else self.overlaps.tolist()
        shared = {node: shares for node, shares in enumerate(overlaps) if shares}
        further = np.array([cluster for shares in shared.values() for cluster in shares], dtype=int)
        colors = colors + hex_colors(cluster_colors(further))  # for clusters that are no node's strongest
        present, first, sizes = np.unique(
            np.append(classes.labels, further), return_index=True, return_counts=True
        )
        alone = np.append(isolated, False)[present]
        named = np.flatnonzero((present >= 0) & ~alone)
        listed = np.sort(named[np.argsort(-sizes[named], kind="stable")[:_MOST_GROUPS]])
        groups = [
            {"name": _text(classes.names[present[at]]), "color": colors[first[at]], "cluster": self.clusters}
            for at in listed
        ]
        group = np.zeros(len(present), dtype=int)
        group[listed] = np.arange(len(listed))
        for name, members in (
            (f"{len(named) - len(listed):,} more", np.setdiff1d(named, listed)),
            ("isolated nodes", np.flatnonzero(alone)),
            ("in no group" if self.clusters else "no value", np.flatnonzero(present < 0)),
        ):
            if len(members):
                group[members] = len(groups)
                groups.append({"name": name, "color": GREY})
        box = dict(zip(present.tolist(), group.tolist(), strict=True))
        return {
            "groups": groups,
            "group": group[present.searchsorted(classes.labels)].tolist(),
            "shares": {
                node: [[box[cluster], round(share, 4)] for cluster, share in shares.items()]
                for node, shares in shared.items()
            },
        }


def read_field(graph: Graph, given: Any, option: str) -> Field:
    """Read what ``draw`` takes as ``color=``. Numbers may also be NaN or infinite."""
    given = given if isinstance(given, str) else listed(given)
    if isinstance(given, Cover):
        return _cover_field(graph, given)
    if isinstance(given, Partition) or (isinstance(given, list) and is_groups(given)):
        return _colored_field(graph, given, clusters=True)
    if hasattr(getattr(given, "dtype", None), "categories") or (
        isinstance(given, str) and given not in graph.node_data
    ):
        return _colored_field(graph, given, clusters=False)
    values, title = named_values(graph, given, option)
    title, numbers = title or option, _numbers(values)
    if numbers is not None and reading_of(values, None) == "scale":
        return Field(title, values, numbers, _by_number(numbers))
    field = _colored_field(graph, given, clusters=False)
    if field.coloring and not field.coloring.classes and any(isinstance(value, str) for value in values):
        # Teams called "red" and "blue" have those colours, and are still classes to show or hide.
        field = replace(field, coloring=replace(field.coloring, classes=node_classes(graph, given, option)))
    return replace(field, title=title, values=values, numbers=numbers)


def read_size(graph: Graph, given: Any) -> Field:
    """Read the ``size=`` option."""
    values, title = named_values(graph, given, "size")
    if (numbers := _numbers(values)) is None:
        at = next(at for at, value in enumerate(values) if not _is_number(value))
        raise InputTypeError(f"size needs numbers, but node {graph.nodes[at]!r} has {values[at]!r}.")
    if isinstance(given, str):
        return read_field(graph, given, "size")
    return Field(title or "size", values, numbers, _by_number(numbers))


def attribute_fields(graph: Graph, asked: list[str]) -> tuple[list[Field], list[str]]:
    """The first node attributes apart from those ``asked`` for, and a note if there are more."""
    names = [name for name in graph.node_data if name not in asked]
    fields = [_attribute_field(graph, name) for name in names[:MAX_ATTRIBUTES]]
    more = len(names) - len(fields)
    return fields, [f"Left out: the last {counted(more, 'node attribute')}."] if more else []


def shown_edges_field(part: Graph) -> Field:
    """How many of each node's edges a part of the graph has."""
    return Field("edges shown", np.bincount(np.concatenate(part.pairs()[:2]), minlength=part.n_nodes))


def count_fields(graph: Graph) -> Iterator[Field]:
    """Each node's number of ties, whatever their sign, and in a weighted graph their strength."""
    source, target, _ = graph.pairs()
    outs, ins = (np.bincount(ends, minlength=graph.n_nodes) for ends in (source, target))
    counts = {"in-degree": ins, "out-degree": outs} if graph.directed else {"degree": ins + outs}
    if graph.weighted and not graph.signed:
        counts["strength"] = strength(graph).array
    for title, values in counts.items():
        yield Field(title, values, values.astype(float), _by_number(values.astype(float)))


def distinct_titles(fields: Iterable[Field]) -> Iterator[Field]:
    """The fields, with a number after each title that an earlier one has."""
    seen: Counter[str] = Counter()
    for field in fields:
        seen[key := field.title.lower()] += 1
        yield field if seen[key] == 1 else field.named(f"{field.title} ({seen[key]})")


def texts_of(values: Array) -> list[str | None]:
    """Each value as the page shows it, or None for a missing one."""
    return list(map(_text, values.tolist() if values.dtype.kind in "biuf" else values))


def hex_colors(colors: Array) -> list[str]:
    """RGBA rows as CSS colours."""
    return [f"#{code:06x}" for code in ((colors[:, :3] * 255).round().astype(int) @ [65536, 256, 1]).tolist()]


def _attribute_field(graph: Graph, name: Any) -> Field:
    values = graph.node_data[name]
    with suppress(InputError, OverflowError):  # values such as lists have no colours, but still show as text
        are_codes = graph.node_data.columns[name].is_class or _ID_HEADING.search(str(name))
        if are_codes and _numbers(values) is not None:  # they are no quantities
            field = Field(str(name), values, None, partition_coloring(graph, values, "color"))
        else:
            field = read_field(graph, values, "color").named(str(name))
        classes = field.coloring and field.coloring.classes
        if (
            not classes
            or field.numbers is not None
            or len(classes.present) <= max(len(PALETTE), len(values) / 2)
        ):
            return field
    return Field(str(name), values)


def _cover_field(graph: Graph, cover: Cover) -> Field:
    field, shared = _colored_field(graph, cover, clusters=True), cover.overlaps()
    overlaps = object_array(map(shared.get, graph.nodes))
    values = object_array(
        ", ".join(f"{cluster} ({share:.0%})" for cluster, share in shares.items()) if shares else value
        for value, shares in zip(field.values, overlaps, strict=True)
    )
    return replace(field, values=values, overlaps=overlaps, isolated=None)


def _colored_field(graph: Graph, given: Any, clusters: bool) -> Field:
    coloring = node_coloring(graph, given)
    if (classes := coloring.classes) is None:
        return Field(coloring.title or "color", np.full(graph.n_nodes, None), None, coloring)
    values = object_array([*classes.names, None])[classes.labels]
    return Field(
        coloring.title or "color", values, None, coloring, isolated_classes(graph, classes), clusters
    )


def _by_number(numbers: Array) -> Coloring:
    """Skewed positive numbers, as centralities are, would be nearly all one colour on an even scale."""
    known = numbers[np.isfinite(numbers)]
    logarithmic = (
        len(known) > 0 and known.min() > 0 and known.max() / 20 > np.quantile(known, 0.5, method="lower")
    )
    return by_number(np.where(np.isfinite(numbers), numbers, np.nan), "", logarithmic)


def _scale(coloring: Coloring) -> dict[str, Any]:
    from matplotlib.colors import LogNorm
    from matplotlib.dates import num2date

    norm = coloring.scale.norm
    ends = [num2date(end).date() if coloring.dates else float(end) for end in (norm.vmin, norm.vmax)]
    return {
        "colors": hex_colors(coloring.scale.cmap(np.linspace(0, 1, 9))),
        "ends": list(map(_text, ends)),
        "logarithmic": isinstance(norm, LogNorm),
    }


def _numbers(values: Array) -> Array | None:
    """The values as floats, if each is a number or missing."""
    if values.dtype == object and all(map(_is_number, values)):
        return np.array([value if isinstance(value, Real) else np.nan for value in values], dtype=float)
    return values.astype(float) if values.dtype.kind in "biuf" else None


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) or _is_absent(value)


def _is_absent(value: Any) -> bool:
    return not hasattr(value, "__len__") and is_missing(value)


def _text(value: Any) -> str | None:
    if _is_absent(value):
        return None
    if isinstance(value, float | np.floating):
        # An id in a column with gaps is a float, and may be as long as a 64-bit integer.
        return f"{value:.0f}" if 1e5 <= abs(float(value)) < 2**64 else f"{value:.6g}"
    text = str(value)
    return text if len(text) <= LONGEST_VALUE else text[: LONGEST_VALUE - 3] + "..."
