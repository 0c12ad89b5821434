"""Which edges to draw, and what their colours and widths show."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...core.arguments.edge_values import GivenEdgeValues, edge_values
from ...core.arguments.labels import is_collection
from ...core.arguments.options import check_number
from ...core.data.listing import Listing
from ...core.edges import EdgeTable
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.nodes import object_array
from ...core.types import Array
from ..canvas import short_text
from ..classes import Classes, classes_of
from ..colors import Coloring, by_class, by_number, one_color, palette_for, reading_of, spelled_colors
from ..palettes import EDGE_PALETTE, NEGATIVE, POSITIVE, Palette
from ..values import as_numbers, round_values

EdgeValues: TypeAlias = str | Mapping[Any, Any] | Iterable[Any]

SIGN_COLORS = {"positive": POSITIVE, "negative": NEGATIVE}
_MOST_TYPES = 8  # that are coloured without being asked for; more colours of thin lines blur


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
    """The lines to draw: one for each linked pair, for each type of each pair, or for each record.

    The fewest are taken that show all that the options say.
    """

    def __init__(self, graph: Graph, typed: bool, shown: list[GivenEdgeValues]) -> None:
        self.graph, self.types = graph, None
        by_type = bool(graph.layers) and (
            typed or not all(_is_even(graph.listing(), column) for column in shown)
        )
        if by_type:
            table = graph.edge_table()
        else:
            source, target, entries = graph.pairs()
            table = EdgeTable(source, target, graph.adjacency.data[entries])
        if shown:
            listing = graph.listing(by_type=by_type)
            self._records = listing.first_of
            if not all(_is_even(listing, column) for column in shown):
                self._records = np.flatnonzero(listing.edge_of >= 0)
                table = table.take(listing.edge_of[self._records])
        self.source, self.target, self.strengths = table.source, table.target, table.strengths()
        if table.type_codes is not None:
            sizes = np.bincount(table.type_codes, minlength=len(table.types))
            self.types = Classes(table.type_codes, list(table.types), sizes, "edge type")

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
        if not isinstance(given, GivenEdgeValues):
            one = "colour" if option == "edge_color" else "width"
            raise InputTypeError(
                f"{option} must be 'type', 'sign', 'weight', the name of an edge attribute, scores of edges, "
                f"a dict by (source, target), one value an edge, or one {one}, not {given!r}."
            )
        return given.values.take(given.places[self._records]).array, given.title

    def __iter__(self) -> Any:
        return zip(self.graph.nodes.take(self.source), self.graph.nodes.take(self.target), strict=True)

    def __getitem__(self, row: int) -> tuple[Any, Any]:
        return self.graph.nodes[self.source[row]], self.graph.nodes[self.target[row]]


def styled_edges(
    graph: Graph, weighted: bool, color: Any = None, width: Any = None, palette: Palette | None = None
) -> Edges:
    """Read the options ``edge_color=``, ``edge_width=`` and ``edge_palette=`` of ``draw``."""
    color, width = _matched(graph, color, "edge_color"), _matched(graph, width, "edge_width")
    if word := _keyed_by(graph, color):
        color, palette = word, color
    if color is None and graph.signed:
        color = "sign"
    elif color is None and graph.layers and (1 < len(graph.layers) <= _MOST_TYPES or palette is not None):
        color = "type"
    typed = graph.signed or _is(color, "type") or _is(width, "type") or _keyed_by(graph, width) == "type"
    rows = _Rows(graph, typed, [given for given in (color, width) if isinstance(given, GivenEdgeValues)])
    dashed = (rows.strengths < 0) & (not _is(color, "sign"))
    ends = np.column_stack([rows.source, rows.target])
    return Edges(
        ends, _widths(rows, width, weighted and graph.weighted), _coloring(rows, color, palette), dashed
    )


def _coloring(rows: _Rows, color: Any, palette: Palette | None) -> Coloring | None:
    from matplotlib.colors import is_color_like

    if color is None or (type(color) in (str, tuple) and is_color_like(color)):
        if palette is not None:
            raise InputError("edge_palette= colours classes or numbers. Say which with edge_color=.")
        return None if color is None else one_color(color, len(rows.source))
    if _is(color, "type", "sign"):
        usual = SIGN_COLORS if color == "sign" else EDGE_PALETTE
        return by_class(rows.classes(color, "edge_color"), usual if palette is None else palette)
    values, title = rows.values(color, "edge_color")
    if palette is None and (spelled := spelled_colors(values)):
        return spelled
    is_class = isinstance(color, GivenEdgeValues) and color.values.is_class
    if (reading := "classes" if is_class else reading_of(values, palette)) != "scale":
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
    low, high = np.quantile(logs, 0.05, method="lower"), logs.max()  # a few tiny ones must not set the scale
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


def _matched(graph: Graph, given: Any, option: str) -> Any:
    """Values for the edges, matched with the records. A word, one colour or one width stays as it is."""
    from matplotlib.colors import is_color_like

    if isinstance(given, str):
        is_word = (
            given == "weight" or (given == "type" and graph.layers) or (given == "sign" and graph.signed)
        )
        return edge_values(graph, given, option) if not is_word and given in graph.edge_data else given
    if (
        not is_collection(given)
        or _keyed_by(graph, given)
        or (isinstance(given, tuple) and is_color_like(given))
    ):
        return given
    if isinstance(given, np.ndarray) and given.ndim == 2:
        given = object_array(map(tuple, given))
    return edge_values(graph, given, option)


def _is_even(listing: Listing, given: GivenEdgeValues) -> bool:
    """Whether all records of each edge have the same value."""
    places, firsts = (
        given.places[listing.edge_of >= 0],
        listing.first_of[listing.edge_of[listing.edge_of >= 0]],
    )
    differing = places != given.places[firsts]
    return bool(
        given.values.take(places[differing]).equals(given.values.take(given.places[firsts][differing])).all()
    )
