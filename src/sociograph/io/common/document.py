"""A graph made ready for writing: its names and values as text, and the hints that bring them back."""

import itertools
import math
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ...building.exporting import Export, exported_records
from ...core.errors import InputError
from ...core.graph import Graph
from ...core.nodes import is_missing
from ..values import fits_json, floats_if_mixed, kind_of, literal
from .hints import Hints

_EDGES_AT_A_TIME = 2**16  # as Python objects they take some megabytes
_NOT_IN_A_WORD = re.compile(r"[^A-Za-z0-9_]+")


@dataclass(frozen=True)
class Column:
    """An attribute. Values of the kinds "text", "date" and "literal" are strings; None is missing."""

    name: Any
    kind: str
    values: list[Any]

    def is_coordinate(self) -> bool:
        """Whether this is x or y, with a finite float for every node."""
        return self.name in ("x", "y") and self.is_finite()

    def is_finite(self) -> bool:
        """Whether every node has a finite float."""
        return self.kind == "float" and all(v is not None and math.isfinite(v) for v in self.values)


class Document:
    """What every writer needs. Making one refuses the values that no format can hold."""

    def __init__(self, graph: Graph, format: str, each_record: bool) -> None:
        """In JSON, lists, dicts and mixed values stay as they are, if it can hold them."""
        is_json, records = format == "json", exported_records(graph, each_record)
        if format == "paj" and (codes := records.ties().type_codes) is not None:
            records = records.take(codes.argsort(kind="stable"))  # it has a section for each type
        self._export = export = Export(graph, records, one_number=format in ("pajek", "paj", "mtx"))
        self.records, self.directed, self.has_repeats = records, graph.directed, export.has_repeats
        self.is_multigraph = export.has_repeats or bool(graph.layers)
        number = export.standard.get("length", export.standard.get("weight"))
        values = None if number is None else number.values
        self.table = replace(records.ties(), values=values, is_length=graph.has_lengths)
        kind, names = _writable(list(graph.nodes), "The node name")
        self.names = list(map(str, names))
        self.ids: list[Any] = self.names  # the names as JSON holds them
        if is_json and all(fits_json(name, tuple) for name in graph.nodes):
            kind, self.ids = "json", list(graph.nodes)
        self.columns = [_column(name, values.tolist(), is_json) for name, values in graph.node_data.items()]
        self.further = [
            _column(name, column.array.tolist(), is_json) for name, column in export.further.items()
        ]
        self._graph_data = [_column(name, [value], is_json) for name, value in graph.graph_data.items()]
        self.edge_data: dict[str, Column] = {}
        self.types = list(map(str, _writable(list(self.table.types), "The edge type")[1]))
        self.hints = Hints(
            names=kind,
            directed=graph.directed,
            values="" if self.table.values is None else "length" if self.table.is_length else "weight",
            signed=graph.signed,
            edges=len(self.table),
            graph_data=[
                [literal(column.name, "The attribute name"), column.kind, *column.values]
                for column in self._graph_data
            ],
            types={
                text: literal(edge_type, "The edge type")
                for text, edge_type in zip(self.types, self.table.types, strict=True)
            },
        )

    def keyed_columns(
        self, spell: Callable[[str], str], reserved: Collection[str] = (), native: Collection[Any] = ()
    ) -> dict[str, Column]:
        """The attributes under distinct keys that a format allows, with their real names in the hints.

        A ``reserved`` key has a meaning in the format, so only the ``native`` attributes may take one.
        """
        keyed = _keyed(self.columns, spell, reserved, native)
        for key, column in keyed.items():
            self.hints.attributes[key] = [literal(column.name, "The attribute name"), column.kind]
        return keyed

    def key_edge_data(
        self, spell: Callable[[str], str], reserved: Collection[str] = (), native: Collection[Any] = ()
    ) -> None:
        """Fill ``edge_data``: the edge attributes under distinct keys that a format allows."""
        self.edge_data = _keyed(self.further, spell, (*self._export.reserved, *reserved), native)
        self.hints.edge_kinds = {key: column.kind for key, column in self.edge_data.items()}
        self.hints.memo = self._export.memo({column.name: key for key, column in self.edge_data.items()})

    def keyed_graph_data(
        self, spell: Callable[[str], str], reserved: Collection[str] = ()
    ) -> dict[str, Column]:
        """The graph's own attributes, as columns of one value, under distinct keys that a format allows."""
        return _keyed(
            [column for column in self._graph_data if column.values[0] is not None], spell, reserved, ()
        )

    def coordinates(self) -> list[str]:
        """The attributes x and y, if both give every node a place."""
        return ["x", "y"] if sum(column.is_coordinate() for column in self.columns) == 2 else []

    def edges(self) -> Iterator[tuple[int, int, Any, Any]]:
        """Each edge's two positions, its weight or length, and its type's position. None if it has none."""
        for start in range(0, len(self.table), _EDGES_AT_A_TIME):
            part = self.table.take(slice(start, start + _EDGES_AT_A_TIME))
            arrays = part.source, part.target, part.values, part.type_codes
            yield from zip(*([None] * len(part) if a is None else a.tolist() for a in arrays), strict=True)

    def edge_keys(self) -> dict[str, str]:
        """The graph's own keys in ``edge_records``, each with its XML type."""
        present = {"weight": self.table.values is not None, "length": self.table.is_length}
        keys = {key: "double" for key, is_present in present.items() if is_present}
        return keys | ({"edge_type": "string"} if self.types else {})

    def edge_records(self) -> Iterator[tuple[int, int, dict[str, Any]]]:
        """Each edge with its values by name. Beside a length goes its strength, which Gephi draws."""
        is_length = self.table.is_length
        for row, (source, target, value, code) in enumerate(self.edges()):
            record: dict[str, Any] = {}
            if value is not None:
                record = {"weight": 1 / value, "length": value} if is_length else {"weight": value}
            if code is not None:
                record["edge_type"] = self.types[code]
            for key, column in self.edge_data.items():
                record[key] = column.values[row]
            yield source, target, record


def as_word(name: str) -> str:
    """A name as an ASCII letter followed by letters, digits and underscores."""
    word = _NOT_IN_A_WORD.sub("_", name)[:100]
    return word if word[:1].isalpha() else f"a{word}"


def _keyed(
    columns: list[Column], spell: Callable[[str], str], reserved: Collection[str], native: Collection[Any]
) -> dict[str, Column]:
    keyed: dict[str, Column] = {}
    taken, suffixes = set(reserved), itertools.count(1)
    for column in columns:
        key = stem = spell(str(column.name))
        while column.name not in native and key.lower() in taken:
            key = f"{stem}_{next(suffixes)}"
        taken.add(key.lower())
        keyed[key] = column
    return keyed


def _writable(values: list[Any], what: str) -> tuple[str, list[Any]]:
    kind = kind_of(values)
    if kind == "literal":
        values = [None if value is None else literal(value, what) for value in values]
    elif kind == "date":
        for value in (value for value in values if getattr(value, "nanosecond", 0)):
            raise InputError(f"{what} {value} has nanoseconds, which this format cannot hold. Round it.")
        values = [None if value is None else value.isoformat() for value in values]
    elif kind == "text":  # str() would give the name of an enumeration's member, not its text
        values = [None if value is None else str.__str__(value) for value in values]
    return kind, values


def _column(name: Any, values: list[Any], is_json: bool) -> Column:
    # A float NaN is a value of its own, which files can hold; pandas' NA and NaT are missing values.
    values = [None if not isinstance(value, float) and is_missing(value) else value for value in values]
    if is_json and all(map(fits_json, values)):
        return Column(name, "json", values)
    return Column(name, *_writable(floats_if_mixed(values), f"In the attribute {name!r}, the value"))
