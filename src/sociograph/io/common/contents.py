"""What a reader found in a file, in the same shape for every format."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Any

import numpy as np

from ...core.display import counted
from ...core.errors import FileFormatError, InputError
from ...core.types import Array
from ..limits import check_attribute_count
from ..values import brief
from .hints import Hints

Record = dict[str, Any]
Network = int | str | None


@dataclass
class Contents:
    """Nodes and edges as the file gives them. None in a column marks a missing value."""

    ids: Any  # distinct: a list of the file's ids, or an array of the final names
    source: Array  # positions in ids
    target: Array
    arcs: Array  # whether each edge is directed
    edge_line: Callable[[int], int] | None  # None in a binary file
    directed: bool = False  # what the file declares, which counts if it has no edges
    is_direction_open: bool = False  # whether it says nothing, so that directed=True takes edges as listed
    node_columns: Mapping[str, Any] = field(default_factory=dict)
    edge_columns: Mapping[str, Any] = field(default_factory=dict)
    label_keys: tuple[str, ...] = ()  # node columns that name the nodes better than the ids do
    graph_data: Mapping[str, Any] = field(default_factory=dict)
    roles: Mapping[str, str] = field(default_factory=dict)  # the edge columns that the format gives a role
    is_multigraph: bool = False  # whether the file says that it is, so that its parallel edges count
    repeats_weights: bool = False  # whether the records of a pair are one edge's spells, each with its weight
    is_matrix: bool = False
    skew: bool = False  # whether each edge also leads back, with the opposite weight
    ones_are_filler: bool = False  # whether the format writes a weight of 1 on unweighted edges
    missing_weight_is_one: bool = False  # whether the format says so, which then needs no remark
    hints: Hints | None = None
    n_added: int = 0  # how many of the last ids only edges mention
    remarks: list[str] = field(default_factory=list)  # for the repr: what was added, skipped or kept as text

    @property
    def declared_ids(self) -> Any:
        """The ids of the nodes that the file lists."""
        return self.ids[: len(self.ids) - self.n_added]


def find_key(columns: Mapping[str, Any], *wanted: str) -> str | None:
    """The first of the wanted keys that is there, if need be in another letter case."""
    for name in wanted:
        matches = [key for key in columns if str(key).strip().casefold() == name.casefold()]
        if matches or name in columns:
            return name if name in columns else matches[0]
    return None


class RecordColumns(Mapping[str, list[Any]]):
    """The columns of a list of records, each gathered when it is asked for."""

    def __init__(self, records: list[Record], defaults: Record | None = None) -> None:
        self._records = records
        self._defaults = dict.fromkeys(chain.from_iterable(records)) | (defaults or {})

    def __len__(self) -> int:
        return len(self._defaults)

    def __iter__(self) -> Iterator[str]:
        return iter(self._defaults)

    def __contains__(self, key: object) -> bool:
        return key in self._defaults

    def __getitem__(self, key: str) -> list[Any]:
        default = self._defaults[key]
        return [record.get(key, default) for record in self._records]


class Items:
    """Gathers one graph from a format that lists nodes and edges one by one: GML, GraphML or GEXF."""

    def __init__(self, name: str = "", directed: bool = False) -> None:
        self.name, self.directed = name, directed
        self.positions: dict[Any, int] = {}
        self.nodes: list[Record] = []
        self.edges: list[Record] = []
        self.data: Record = {}  # of the graph itself
        self._ends: list[Any] = []
        self._arcs: list[bool | None] = []
        self._lines: list[int] = []

    def add_node(self, node: Any, record: Record, line: int) -> None:
        """Add a node. Its record may still be filled in afterwards."""
        if node is None:
            raise FileFormatError(f"the node in line {line} has no id. Give it one.")
        if self.positions.setdefault(node, len(self.nodes)) != len(self.nodes):
            raise FileFormatError(
                f"the node in line {line} repeats the id {brief(node)}. Each node needs its own."
            )
        self.nodes.append(record)

    def add_edge(self, source: Any, target: Any, arc: bool | None, record: Record, line: int) -> None:
        """Add an edge, whose nodes may come later. With ``arc=None`` it follows the graph's direction."""
        if source is None or target is None:
            end = "source" if source is None else "target"
            raise FileFormatError(f"the edge in line {line} has no {end}. Give it one.")
        self._ends += (source, target)
        self._arcs.append(arc)
        self._lines.append(line)
        self.edges.append(record)

    def contents(self, size: int, defaults: Mapping[str, Record], *, add_nodes: bool = False) -> Contents:
        """The finished graph of a file of ``size`` characters, with defaults for "node" and "edge".

        An end of an edge that is no node is an error, unless ``add_nodes``.
        """
        ends = np.fromiter(map(self.positions.get, self._ends, repeat(-1)), np.int64, len(self._ends))
        n_declared = len(self.nodes)
        for place in np.flatnonzero(ends < 0).tolist():
            node = self._ends[place]
            if not add_nodes:
                raise FileFormatError(
                    f"the edge in line {self._lines[place // 2]} links {brief(node)}, but no node has that "
                    "id. Add the node, or correct the edge."
                )
            if node not in self.positions:
                self.add_node(node, {}, 0)
            ends[place] = self.positions[node]
        n_added = len(self.nodes) - n_declared
        node_columns = RecordColumns(self.nodes, defaults.get("node"))
        edge_columns = RecordColumns(self.edges, defaults.get("edge"))
        check_attribute_count(len(self.nodes), len(node_columns), size)
        check_attribute_count(len(self.edges), len(edge_columns), size, "edges")
        return Contents(
            ids=list(self.positions),
            source=ends[0::2],
            target=ends[1::2],
            arcs=np.array([self.directed if arc is None else arc for arc in self._arcs], dtype=bool),
            edge_line=self._lines.__getitem__,
            directed=self.directed,
            node_columns=node_columns,
            edge_columns=edge_columns,
            graph_data=self.data,
            n_added=n_added,
            remarks=[f"{counted(n_added, 'undeclared node')} added"] if n_added else [],
        )


class Repeated(list[Any]):
    """The values of a key that a record has more than once."""


def add_value(record: Record, key: str, value: Any) -> None:
    """Set a key. One that is already there collects its values in a list."""
    if key not in record:
        record[key] = value
    elif isinstance(record[key], Repeated):
        record[key].append(value)
    else:
        record[key] = Repeated([record[key], value])


def choose_network(names: Sequence[str], network: Network) -> int:
    """The position of the wanted graph among those of a file."""
    if not names:
        raise FileFormatError("it holds no graph from line 1 to its end. Check the file and its format.")
    if network is None and len(names) == 1:
        return 0
    if isinstance(network, str) and network in names:
        return names.index(network)
    if type(network) is int and 0 <= network < len(names):
        return network
    listed = ", ".join(f"{i} {brief(name)}" if name else str(i) for i, name in enumerate(names[:20]))
    problem = f"it holds {len(names)} networks" if network is None else f"it has no network {network!r}"
    raise InputError(f"{problem}. Choose one by position or name with network=: {listed}.")


def check_complete(contents: Contents, text: str) -> None:
    """Refuse a file of ours that was cut off, in a format that has no end mark."""
    if contents.hints and (len(contents.source) < contents.hints.edges or text.rstrip(" \t")[-1:] != "\n"):
        raise cut_off(
            text,
            f"it was written with {contents.hints.edges:,} edges and a final line break",
            "If you shortened it on purpose, correct the sociograph comment and end the last line.",
        )


def cut_off(text: str, reason: str, advice: str = "Copy it again, or correct its header.") -> FileFormatError:
    """The error for a file that ends too early."""
    line = text.rstrip().count("\n") + 1
    return FileFormatError(f"it seems cut off at line {line}: {reason}. {advice}")
