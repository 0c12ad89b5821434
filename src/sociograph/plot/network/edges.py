"""Which edges to draw, and what their colours and widths show."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...core.arguments.labels import entries_of, is_collection
from ...core.arguments.options import check_number
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.nodes import object_array
from ...core.results.labelled import EdgeNames
from ...core.types import Array
from ..canvas import short_text
from ..classes import Classes, classes_of
from ..colors import Coloring, by_class, by_number, one_color, palette_for, reading_of, spelled_colors
from ..palettes import EDGE_PALETTE, NEGATIVE, POSITIVE, Palette
from ..values import as_numbers, round_values

EdgeValues: TypeAlias = str | Mapping[Any, Any] | Iterable[Any]

SIGN_COLORS = {"positive": POSITIVE, "negative": NEGATIVE}
_MOST_TYPES = 8  # that are coloured without being asked for


class Widths(NamedTuple):
    """The width of each edge and a legend's ``(width, text)``: in points, or as multiples of the usual."""

    values: Array
    entries: list[tuple[float, str]]
    title: str = ""
    in_points: bool = False


@dataclass(frozen=True)
class Edges:
    """A row ``(source, target)`` for each line. Without a ``coloring``, lines take after their nodes."""

    ends: Array
    widths: Widths
    coloring: Coloring | None
    dashed: Array  # negative ties, where colour shows something else

    def take(self, rows: Array) -> Edges:
        """Some of the lines, under the same key."""
        coloring = self.coloring and replace(self.coloring, colors=self.coloring.colors[rows])
        widths = self.widths._replace(values=self.widths.values[rows])
        return Edges(self.ends[rows], widths, coloring, self.dashed[rows])


class _Rows:
    """The edges of a graph: one for each linked pair or, if ``typed``, for each type of each pair."""

    def __init__(self, graph: Graph, typed: bool) -> None:
        self.graph, self.types = graph, None
        if typed and graph.layers:
            table = graph.edge_table()
            self.source, self.target, self.strengths = table.source, table.target, table.strengths()
            assert table.type_codes is not None
            sizes = np.bincount(table.type_codes, minlength=len(table.types))
            self.types = Classes(table.type_codes, list(table.types), sizes, "edge type")
        else:
            self.source, self.target, entries = graph.pairs()
            self.strengths = graph.adjacency.data[entries]

    def classes(self, word: str, option: str) -> Classes:
        """The edges by "type" or by "sign"."""
        if word == "sign":
            labels = (self.strengths < 0).astype(int)
            return Classes(labels, list(SIGN_COLORS), np.bincount(labels, minlength=2), "tie")
        if self.types is None:
            raise InputError(f"{option}='type' needs edge types. Build the graph with edge_type=.")
        return self.types

    def values(self, given: Any, option: str) -> tuple[Array, str]:
        """One value a row, None or NaN where there is none, and what the values are called."""
        if _is(given, "weight"):
            return self.strengths, "weight"
        if not is_collection(given):
            raise InputTypeError(
                f"{option} must be 'type', 'sign', 'weight', scores of edges, a dict by (source, target), "
                f"one value an edge, or one {'colour' if option == 'edge_color' else 'width'}, not {given!r}."
            )
        entries, title = entries_of(given, option), getattr(given, "name", None)
        values, labels, title = entries.values, entries.labels, title if isinstance(title, str) else ""
        if entries.has_row_numbers:  # a column of graph.to_pandas(), in any order
            if not np.array_equal(np.sort(labels), np.arange(len(self.source))):
                raise InputError(f"The index of {option} must be that of graph.to_pandas(), or edges.")
            return values[np.argsort(labels)], title
        if labels is None and len(values) == len(self.source):
            return values, title
        if labels is None and len(values) != self.graph.n_edges:
            raise InputError(f"{option} has {len(values):,} values for {self.graph.n_edges:,} edges.")
        rows = self._find(EdgeNames(self.graph) if labels is None else labels, option)
        return np.append(values, [np.nan if entries.kind == "f" else None])[rows] if -1 in rows else values[
            rows
        ], title

    def _find(self, names: Any, option: str) -> Array:
        """The position of each row among named edges, or -1. Scores may be those of a larger graph."""
        nodes = self.graph.nodes
        if isinstance(names, EdgeNames):
            ends = nodes.find_all(names.nodes)[np.array([names.source, names.target])]
        elif all(isinstance(name, tuple) and len(name) == 2 for name in names):
            ends = np.array([nodes.positions([name[end] for name in names], option) for end in (0, 1)])
        else:
            raise InputTypeError(
                f"{option} needs values by edge, (source, target), not by {next(iter(names))!r}."
            )
        keys, wanted = (
            np.where(ends.min(axis=0) < 0, -1, self._keys(*ends)),
            self._keys(self.source, self.target),
        )
        if not isinstance(names, EdgeNames) and (unknown := ~np.isin(keys, wanted)).any():
            raise InputError(f"There is no edge {list(names)[unknown.argmax()]!r} (in {option}).")
        order = np.append(keys.argsort(), -1)
        rows = order[keys[order[:-1]].searchsorted(wanted)]
        rows[np.append(keys, -1)[rows] != wanted] = -1
        if isinstance(names, EdgeNames) and len(rows) and (rows < 0).all():
            raise InputError(f"{option} is a result for the edges of another graph.")
        return rows

    def _keys(self, source: Array, target: Array) -> Array:
        if not self.graph.directed:
            source, target = np.minimum(source, target), np.maximum(source, target)
        return source.astype(np.int64) * self.graph.n_nodes + target

    def __iter__(self) -> Any:
        return zip(self.graph.nodes.take(self.source), self.graph.nodes.take(self.target), strict=True)

    def __getitem__(self, row: int) -> tuple[Any, Any]:
        return self.graph.nodes[self.source[row]], self.graph.nodes[self.target[row]]


def styled_edges(
    graph: Graph, weighted: bool, color: Any = None, width: Any = None, palette: Palette | None = None
) -> Edges:
    """Read the options ``edge_color=``, ``edge_width=`` and ``edge_palette=`` of ``draw``."""
    color, width = (list(given) if hasattr(given, "__next__") else given for given in (color, width))
    if word := _keyed_by(graph, color):
        color, palette = word, color
    if color is None and graph.signed:
        color = "sign"
    elif color is None and graph.layers and (1 < len(graph.layers) <= _MOST_TYPES or palette is not None):
        color = "type"
    rows = _Rows(graph, graph.signed or _needs_types(graph, color) or _needs_types(graph, width))
    dashed = (rows.strengths < 0) & (not _is(color, "sign"))
    ends = np.column_stack([rows.source, rows.target])
    return Edges(
        ends, _widths(rows, width, weighted and graph.weighted), _coloring(rows, color, palette), dashed
    )


def _coloring(rows: _Rows, color: Any, palette: Palette | None) -> Coloring | None:
    from matplotlib.colors import is_color_like

    if color is None or (isinstance(color, str | tuple) and is_color_like(color)):
        if palette is not None:
            raise InputError("edge_palette= colours classes or numbers. Say which with edge_color=.")
        return None if color is None else one_color(color, len(rows.source))
    if _is(color, "type", "sign"):
        usual = SIGN_COLORS if color == "sign" else EDGE_PALETTE
        return by_class(rows.classes(color, "edge_color"), usual if palette is None else palette)
    if isinstance(color, np.ndarray) and color.ndim == 2:
        color = object_array(map(tuple, color))
    values, title = rows.values(color, "edge_color")
    if palette is None and (spelled := spelled_colors(values)):
        return spelled
    if (reading := reading_of(values, palette)) != "scale":
        return by_class(classes_of(values, "edge_color")._replace(title=title), palette_for(reading, palette))
    # Unlike viridis, this scale has no end that is too light for a thin line.
    scale = ["#9ecae1", "#6a51a3", "#a50f15"] if palette is None else palette
    return by_number(as_numbers(values, rows, "edge_color", "edge"), title, palette=scale)


def _widths(rows: _Rows, width: Any, weighted: bool) -> Widths:
    count = len(rows.source)
    if isinstance(width, Real):
        return Widths(np.full(count, check_number("edge_width", width, above=0)), [], in_points=True)
    if width is None and not weighted:
        return Widths(np.ones(count), [])
    if (word := _keyed_by(rows.graph, width)) or _is(width, "type", "sign"):
        classes = rows.classes(word or width, "edge_width")
        steps = np.geomspace(0.8, 3.5, len(classes.names))
        if word:
            steps = np.array(
                [check_number("edge_width", width.get(name, 1), above=0) for name in classes.names]
            )
        entries = [(steps[at], short_text(classes.names[at])) for at in classes.present]
        return Widths(steps[classes.labels], entries, classes.title, bool(word))
    values, title = rows.values("weight" if width is None else width, "edge_width")
    numbers = np.abs(as_numbers(values, rows, "edge_width", "edge"))
    if np.isnan(numbers).any():
        raise InputError(f"edge_width has no value for edge {rows[int(np.isnan(numbers).argmax())]!r}.")
    return _scaled_widths(numbers, "strength" if title == "weight" and rows.graph.has_lengths else title)


def _scaled_widths(numbers: Array, title: str) -> Widths:
    """A power of the numbers, such that the widest line is 3 to 10 times the thinnest."""
    logs = np.log(numbers[numbers > 0])
    if not len(logs) or (np.ptp(logs) < 1e-6 and numbers.all()):
        return Widths(np.ones(len(numbers)), [])
    low, high = np.quantile(logs, 0.05, method="lower"), logs.max()
    if high - low < 1e-6:  # nearly all have the highest value
        low = logs.min() if np.ptp(logs) >= 1e-6 else high - 1
    ratio = np.exp(np.clip(high - low, np.log(3), np.log(10)))

    def widths(values: Array) -> Array:
        shares = (np.log(np.maximum(values, np.exp(low))) - low) / (high - low)
        return ratio ** (shares - 0.25)

    shown = round_values(numbers[numbers >= np.exp(low) * (1 - 1e-9)])
    return Widths(
        widths(numbers),
        [(width, f"{value:,.6g}") for width, value in zip(widths(shown), shown, strict=True)],
        title,
    )


def _is(given: Any, *words: str) -> bool:
    return isinstance(given, str) and given in words


def _keyed_by(graph: Graph, given: Any) -> str | None:
    """Whether a dict gives its values by "type" or by "sign"."""
    if not isinstance(given, dict) or not given:
        return None
    if any(key in graph.layers for key in given):
        return "type"
    return "sign" if all(key in SIGN_COLORS for key in given) else None


def _needs_types(graph: Graph, given: Any) -> bool:
    """Whether an option tells apart the edges of several types between two nodes."""
    if not graph.layers or not is_collection(given):
        return _is(given, "type")
    return _keyed_by(graph, given) == "type" or len(given) == len(graph.edge_table())
