"""Pajek networks (.net) and projects (.paj), by Batagelj and Mrvar: sections that start with a star."""

import re
from collections import ChainMap
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ....core.display import counted
from ....core.errors import FileFormatError
from ....core.nodes import object_array
from ....core.threads.meter import portion
from ....core.types import Array
from ...common.contents import (
    Contents,
    Network,
    Record,
    RecordColumns,
    check_complete,
    choose_network,
    cut_off,
)
from ...common.hints import Hints, find_hints
from ...common.number_lines import header_numbers, node_positions, read_numbers, whole_if_possible
from ...limits import check_attribute_count, check_declared_nodes
from ...values import brief, unescape
from .lines import Links, Section, edge_links, list_links, matrix_links, vertex_records

_HEADER = re.compile(r"\n[^\S\n]*\*[^\S\n]*([A-Za-z]*)(.*)")
_RELATION = re.compile(r"(?::\s*|(?=[0-9]+\s*:))([0-9]{1,18})\s*:?\s*(.*)")  # :1 "name", or 1: name
_LINK_SECTIONS = ("arcs", "edges", "arcslist", "edgeslist", "matrix")
_NODE_VALUES = ("partition", "vector", "permutation")
_OBJECTS = ("network", *_NODE_VALUES, "cluster", "hierarchy")
_START = re.compile(
    rf"^[^\S\n]*\*[^\S\n]*(?:vertices|{'|'.join(_OBJECTS + _LINK_SECTIONS)})(?![a-z])", re.I | re.M
)


@dataclass
class _Object:
    """A network, partition, vector or the like: its title line, its *Vertices, and its links."""

    title: Section
    vertices: Section | None = None
    links: list[Section] = field(default_factory=list)


def read_pajek(text: str, network: Network) -> Contents:
    """Relations become edge types; coordinates, partitions and vectors become node attributes."""
    sections, remarks = _sections(text)
    objects = _objects(sections)
    networks = [item for item in objects if item.title.keyword == "network"]
    chosen = networks[choose_network([_title(item.title.rest) for item in networks], network)]
    vertices, hints = _vertices(chosen), find_hints(text)
    n, n_rows = _sizes(vertices, len(text))

    with portion(len(vertices.body) / len(text)):
        records = vertex_records(vertices, n, typed=hints is None)
    if not chosen.links and (hints or 0 < len(records) < n):
        raise cut_off(text, f"it lists {len(records):,} of {n:,} vertices, and no *Arcs or *Edges")
    columns = _vertex_columns(records, n, len(text))
    if n_rows:
        columns.setdefault("type", object_array(["row", "column"]).repeat([n_rows, n - n_rows]))
    skipped = []
    for item in objects:
        if item.title.keyword in _NODE_VALUES and _add_node_values(columns, item, n, n_rows):
            check_attribute_count(n, len(columns), len(text))
        elif item.title.keyword != "network":
            skipped.append(_title(item.title.rest) or item.title.keyword)
    if skipped:
        remarks.append(f"skipped {brief(skipped)}")

    contents = _joined(chosen.links, n, n_rows, len(text))
    contents = replace(contents, node_columns=columns, label_keys=("label",), hints=hints, remarks=remarks)
    if hints and hints.types and "edge_type" not in contents.edge_columns:
        given = contents.edge_columns.items()
        contents.edge_columns = {"edge_type" if key == "l" else key: values for key, values in given}
    check_complete(contents, text)
    _check_attributes(hints, columns, text)
    return contents


def _sections(text: str) -> tuple[list[Section], list[str]]:
    """The sections, and a remark on any free text above the first."""
    start = _START.search(text)
    parts = _HEADER.split("\n" + text[start.start() :])[1:] if start else []
    above = text[: start.start()] if start else text
    n_skipped = sum(line.strip()[:1] not in ("", "%", "#") for line in above.split("\n"))
    if n_skipped and not start:
        raise FileFormatError(
            'it has no *Vertices from line 1 to its end. If this is an edge list, pass format="edgelist".'
        )
    sections, line = [], above.count("\n") + 1
    for keyword, rest, body in zip(parts[0::3], parts[1::3], parts[2::3], strict=True):
        sections.append(Section(keyword.lower(), rest.strip(), line, body))
        line += body.count("\n") + 1
    return sections, [f"{counted(n_skipped, 'line')} of text at the top skipped"] if n_skipped else []


def _objects(sections: list[Section]) -> list[_Object]:
    objects: list[_Object] = []
    for section in sections:
        last = objects[-1] if objects else None
        if section.keyword in _OBJECTS:
            objects.append(_Object(section))
        elif section.keyword == "vertices":
            if last is None or last.vertices is not None:
                objects.append(_Object(Section("network", "", section.line, "")))
            objects[-1].vertices = section
        elif section.keyword not in _LINK_SECTIONS:
            raise FileFormatError(
                f"line {section.line} starts the section {brief('*' + section.keyword)}, which Pajek does "
                "not have. Use *Vertices, *Arcs, *Edges, *Arcslist, *Edgeslist or *Matrix."
            )
        elif last is None or last.vertices is None or last.title.keyword != "network":
            raise FileFormatError(
                f"line {section.line} starts links before their network's *Vertices line. Add that line."
            )
        else:
            last.links.append(section)
    return objects


def _title(text: str) -> str:
    return unescape(text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text)


def _vertices(item: _Object) -> Section:
    if item.vertices is None:
        raise FileFormatError(
            f"the {item.title.keyword} in line {item.title.line} has no *Vertices line. "
            "Add it, or copy the file again if it was cut off."
        )
    return item.vertices


def _sizes(vertices: Section, size: int) -> tuple[int, int]:
    """The number of vertices, and how many are of the first mode: 0 in a one-mode network."""
    words = vertices.rest.partition("%")[0].split()
    n, n_rows = [*header_numbers(words, range(1, 3), vertices.line, "the number of vertices"), 0][:2]
    check_declared_nodes(n, size, vertices.line)
    if n_rows > n:
        raise FileFormatError(
            f"line {vertices.line} puts {n_rows:,} of {n:,} vertices in the first mode. Give the total first."
        )
    return n, n_rows


def _vertex_columns(records: dict[int, Record], n: int, size: int) -> dict[str, Any]:
    listed = RecordColumns(list(records.values()))
    check_attribute_count(n, len(listed), size)
    columns = {}
    for key, values in listed.items():
        column = np.full(n, None)
        column[list(records)] = object_array(values)
        columns[key] = column.tolist()
    return columns


def _add_node_values(columns: dict[str, Any], item: _Object, n: int, n_rows: int) -> bool:
    """Add a partition or vector if it fits the network, or one of its two modes, and say whether it does."""
    section, kind = _vertices(item), item.title.keyword
    declared, _ = _sizes(section, len(section.body))
    with portion(0.05):
        values = read_numbers(section.body, section.line).values
    if len(values) != declared:
        raise FileFormatError(
            f"the {kind} in line {item.title.line} declares {declared:,} values, but has {len(values):,}. "
            "Correct it, or copy the file again if it was cut off."
        )
    column: Any = values if kind == "vector" else whole_if_possible(values)
    if declared != n:
        if declared not in (n_rows, n - n_rows):
            return False
        gap = [None] * (n - declared)
        column = column.tolist() + gap if declared == n_rows else gap + column.tolist()
    name = _title(item.title.rest) or kind
    columns[f"{name} (line {item.title.line})" if name in columns else name] = column
    return True


def _check_attributes(hints: Hints | None, columns: dict[str, Any], text: str) -> None:
    """Partitions and vectors come last, so a file of ours that lacks one has lost its end."""
    for key, (_, kind) in hints.attributes.items() if hints else ():
        if kind in ("int", "float") and key not in columns:
            raise cut_off(text, f"{brief(key)} is gone", "Copy it again, or delete the sociograph comment.")


def _links(section: Section, n: int, n_rows: int) -> Links:
    if section.keyword == "matrix":
        return matrix_links(section, n, n_rows)
    links = list_links(section) if section.keyword.endswith("list") else edge_links(section)
    if section.keyword in ("arcs", "edges") and section.rest.isdecimal():
        (declared,) = header_numbers([section.rest], range(1, 2), section.line, "the number of links")
        if len(links.lines) < declared:
            raise FileFormatError(
                f"line {section.line} declares {declared:,} links, but {len(links.lines):,} follow. "
                "Correct it, or copy the file again if it was cut off."
            )
    return links


def _joined(sections: list[Section], n: int, n_rows: int, size: int) -> Contents:
    """The links of all sections as one table."""
    parts, left = [], sum(len(section.body) for section in sections)
    for section in sections:
        with portion(len(section.body) / max(left, 1)):
            parts.append(_links(section, n, n_rows))
        left -= len(section.body)
    counts = [len(part.lines) for part in parts]
    are_arcs = [s.keyword.startswith("arcs") or (s.keyword == "matrix" and not n_rows) for s in sections]

    def join(arrays: list[Array], dtype: type = np.float64) -> Array:
        return np.concatenate([np.zeros(0, dtype), *arrays])

    lines = join([part.lines for part in parts], np.int64)
    columns: dict[str, Any] = {}
    if any(part.weights is not None for part in parts):
        columns["weight"] = join([np.ones(len(p.lines)) if p.weights is None else p.weights for p in parts])
    if (relations := _relations(sections, parts)) is not None:
        columns["edge_type"] = relations
    extras: Any = {}
    if any(part.records for part in parts):
        extras = RecordColumns([record for p in parts for record in p.records or [{}] * len(p.lines)])
        check_attribute_count(len(lines), len(extras), size, "edges")
    return Contents(
        ids=np.arange(1, n + 1),
        source=node_positions(join([part.source for part in parts]), n, lines),
        target=node_positions(join([part.target for part in parts]), n, lines),
        arcs=np.array(are_arcs, dtype=bool).repeat(counts),
        edge_line=lines.item,
        directed=bool(sections) and all(are_arcs),
        edge_columns=ChainMap(columns, extras),
        ones_are_filler=True,
    )


def _relations(sections: list[Section], parts: list[Links]) -> list[str] | None:
    """The relation of each link: its name if it has one, else its number, which is 0 if none is given."""
    headers = [_RELATION.match(section.rest) for section in sections]
    if not any(headers) and not any(part.relations for part in parts):
        return None
    names = {int(header[1]): _title(header[2]) for header in headers if header and header[2]}
    relations = []
    for header, part in zip(headers, parts, strict=True):
        number = int(header[1]) if header else 0
        column = [names.get(number, str(number))] * len(part.lines)
        for row, relation in part.relations.items():
            column[row] = names.get(relation, str(relation))
        relations += column
    return relations
