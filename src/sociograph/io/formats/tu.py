"""Collections of small graphs in the format of TUDataset (Morris et al., 2020)."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from ...core.arrays import read_only
from ...core.display import ROWS_SHOWN, counted
from ...core.edges import EdgeTable, canonical
from ...core.errors import FileFormatError, InputTypeError
from ...core.extras import require
from ...core.graph import Graph
from ...core.nodes import Nodes, object_array
from ...core.results.base import Preview, Result
from ...core.threads.meter import paced, portion
from ...core.threads.percent import metering
from ...core.types import Array, Progress
from ..common.number_lines import read_numbers
from ..source import read_text
from ..text.lines import line_at

if TYPE_CHECKING:
    import pandas

_SEPARATORS = str.maketrans(",;", "  ")
_NO_WHOLE_NUMBER = re.compile(r"(?<!\S)(?!-?[0-9]{1,15}(?:\.0*)?(?!\S))\S", re.ASCII)


@dataclass(frozen=True)
class _Table:
    """The whole numbers of one file, a row for each line that has any."""

    path: Path
    rows: Array
    lines: Array

    def check(self, wrong: Array, problem: str) -> None:
        if wrong.any():
            raise FileFormatError(f"Line {self.lines[wrong.argmax()]} of {self.path} {problem}. Correct it.")


class GraphCollection(Result, Sequence[Graph]):
    """A read-only sequence of graphs, with the class of each, as ``read_tu_collection`` gives it.

    A slice, a list of positions or a mask gives a smaller collection, with its classes.

    Parameters
    ----------
    graphs : sequence of Graph
    labels : numpy.ndarray or None
        The class of each graph.
    name : str
        What the collection is called.
    """

    def __init__(self, graphs: Sequence[Graph], labels: Array | None, name: str) -> None:
        self._graphs, self._name = tuple(graphs), name
        self._labels = None if labels is None else read_only(labels)

    @property
    def labels(self) -> Array | None:
        """The class of each graph as a read-only array, or None if the collection has no classes."""
        return self._labels

    def __len__(self) -> int:
        return len(self._graphs)

    def __iter__(self) -> Iterator[Graph]:
        return iter(self._graphs)

    @overload
    def __getitem__(self, position: int | np.integer[Any]) -> Graph: ...

    @overload
    def __getitem__(self, position: slice | Sequence[int] | Array) -> "GraphCollection": ...

    def __getitem__(self, position: Any) -> "Graph | GraphCollection":
        """One graph; or for a slice, a list of positions or a mask, a collection."""
        if isinstance(position, int | np.integer):
            return self._graphs[position]
        chosen = np.arange(len(self))[position]
        labels = None if self._labels is None else self._labels[chosen]
        return GraphCollection([self._graphs[i] for i in chosen], labels, self._name)

    def __reduce__(self) -> tuple[Any, ...]:
        return GraphCollection, (self._graphs, self._labels, self._name)

    def to_pandas(self) -> "pandas.DataFrame":
        """Give a table with a row for each graph: ``n_nodes``, ``n_edges`` and any ``label``.

        Returns
        -------
        pandas.DataFrame
        """
        return require("pandas", "pandas").DataFrame(self._content()).rename_axis("graph")

    def _content(self) -> dict[str, list[Any]]:
        sizes = {"n_nodes": [graph.n_nodes for graph in self], "n_edges": [graph.n_edges for graph in self]}
        return sizes if self._labels is None else sizes | {"label": self._labels.tolist()}

    def _title(self) -> str:
        classes = "" if self._labels is None else f", classes {Nodes(np.unique(self._labels))!r}"
        return f"GraphCollection: {self._name}, {counted(len(self), 'graph')}{classes}"

    def _preview(self) -> Preview:
        summary = self[:ROWS_SHOWN]._content()
        rows = zip(range(ROWS_SHOWN), *summary.values(), strict=False)
        return Preview(["graph", *summary], rows, len(self))


def read_tu_collection(folder: str | os.PathLike[str], *, progress: Progress = None) -> GraphCollection:
    """Read the graphs in a folder with ``NAME_A.txt`` and ``NAME_graph_indicator.txt``, gzipped or not.

    Each graph's nodes are numbered from 0. Node labels become the attribute ``label``, edge labels become
    edge types, and the graphs' classes ``.labels``. A label with several components is a tuple. The graphs
    are undirected, as the format lists each edge both ways; if any edge lacks its mirror, all are directed.
    The ``*_attributes`` files are not read.

    Parameters
    ----------
    folder : path
        The unpacked folder of one collection.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    GraphCollection

    References
    ----------
    C. Morris et al., "TUDataset: a collection of benchmark datasets for learning with graphs" (2020).

    Examples
    --------
    >>> import pathlib, tempfile, sociograph as sg
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     for part, text in {"A": "1, 2\\n2, 1", "graph_indicator": "1\\n1\\n2"}.items():
    ...         _ = pathlib.Path(folder, f"TOY_{part}.txt").write_text(text)
    ...     [graph.n_nodes for graph in sg.read_tu_collection(folder)]
    [2, 1]
    """
    with metering(progress, "reading"):
        return _collection(*_find_files(folder))


def _collection(name: str, files: dict[str, Path]) -> GraphCollection:
    indicator = _integers(files["graph_indicator"], 1)
    owner = indicator.rows[:, 0] - 1
    indicator.check((owner < 0) | (owner >= len(owner)), "is no graph number: they count from 1")
    pairs = _integers(files["A"], 2)
    source, target = pairs.rows.T - 1
    outside = (np.minimum(source, target) < 0) | (np.maximum(source, target) >= len(owner))
    pairs.check(outside, f"names a node outside 1 to {len(owner):,}")
    pairs.check(owner[source] != owner[target], "links nodes of two different graphs")

    n_graphs = int(owner.max(initial=-1)) + 1
    node_labels = _labels(files.get("node_labels"), len(owner), "nodes")
    edges = EdgeTable(source, target)
    if (edge_labels := _labels(files.get("edge_labels"), len(source), "rows of edges")) is not None:
        types, codes = np.unique(edge_labels, return_inverse=True)
        edges = replace(edges, type_codes=codes, types=tuple(types.tolist()))
    classes = _labels(files.get("graph_labels"), n_graphs, "graphs")
    return GraphCollection(list(paced(_split(edges, owner, n_graphs, node_labels), n_graphs)), classes, name)


def _find_files(folder: str | os.PathLike[str]) -> tuple[str, dict[str, Path]]:
    if not isinstance(folder, str | os.PathLike):
        raise InputTypeError(f"Expected the path of a folder, not {type(folder).__name__}.")
    if Path(folder).is_file():
        raise FileFormatError(f"{folder} is a file. Pass the folder with the collection's files, unpacked.")
    paths = {path.name.removesuffix(".gz"): path for path in sorted(Path(folder).iterdir(), reverse=True)}
    names = sorted(
        path.removesuffix("_A.txt") for path in paths if path.endswith("_A.txt") and path[0] != "."
    )
    if len(names) != 1:
        raise FileFormatError(
            f"{folder} must hold one file named NAME_A.txt, but it holds {len(names)}. "
            "Pass the folder with the files of one collection."
        )
    parts = ("A", "graph_indicator", "graph_labels", "node_labels", "edge_labels")
    files = {part: paths[file] for part in parts if (file := f"{names[0]}_{part}.txt") in paths}
    if "graph_indicator" not in files:
        raise FileFormatError(
            f"{folder} lacks {names[0]}_graph_indicator.txt, which gives each node's graph."
        )
    return names[0], files


def _integers(path: Path, width: int | None = None) -> _Table:
    """Without a ``width``, each line must be as wide as the first."""
    text = read_text(path).translate(_SEPARATORS)
    if odd := _NO_WHOLE_NUMBER.search(text):
        line = line_at(text, odd.start())
        raise FileFormatError(f"Line {line} of {path} holds something other than whole numbers. Correct it.")
    with portion(0.6 if width == 2 else 0.1):  # the file of edges is by far the longest
        numbers = read_numbers(text, 1)
    table = _Table(path, numbers.values, numbers.lines)
    width = width or int(numbers.counts[:1].sum()) or 1
    table.check(numbers.counts != width, f"should hold {counted(width, 'number')}")
    return replace(table, rows=numbers.values.reshape(-1, width).astype(np.int64))


def _labels(path: Path | None, count: int, what: str) -> Array | None:
    if path is None:
        return None
    rows = _integers(path).rows
    labels = rows[:, 0] if rows.shape[1] == 1 else object_array(map(tuple, rows.tolist()))
    if len(labels) != count:
        raise FileFormatError(
            f"{path} has {len(labels):,} labels for {count:,} {what}. It needs one for each."
        )
    return labels


def _split(edges: EdgeTable, owner: Array, n_graphs: int, node_labels: Array | None) -> Iterator[Graph]:
    """The graphs along the diagonal of one big matrix."""
    n = len(owner)
    edges = canonical(edges, n, True)
    mirror = canonical(replace(edges, source=edges.target, target=edges.source), n, True)
    directed = not (
        np.array_equal(edges.source, mirror.source) and np.array_equal(edges.target, mirror.target)
    )
    if not directed:
        edges = edges.take(edges.source <= edges.target)
    position = np.empty(n, dtype=np.int32)
    by_graph = zip(_groups(owner, n_graphs), _groups(owner[edges.source], n_graphs), strict=True)
    for members, rows in by_graph:
        position[members] = np.arange(len(members))
        part_edges = edges.take(rows)
        part_edges = replace(
            part_edges, source=position[part_edges.source], target=position[part_edges.target]
        )
        node_data = {} if node_labels is None else {"label": node_labels[members]}
        yield Graph(Nodes.range(len(members)), part_edges, directed, node_data)


def _groups(owner: Array, n_graphs: int) -> list[Array]:
    """The positions that belong to each graph, in order."""
    return np.split(owner.argsort(kind="stable"), np.bincount(owner, minlength=n_graphs).cumsum())[:-1]
