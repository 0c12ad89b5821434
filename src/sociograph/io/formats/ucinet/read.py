"""From the header and the cells of a DL file to nodes and edges."""

import itertools

import numpy as np

from ....core.display import counted
from ....core.errors import FileFormatError
from ....core.nodes import name_array, object_array
from ....core.types import Array
from ...common.contents import Contents, Network, choose_network
from ...common.matrices import separate_sides, settle_direction
from ...limits import SPARE_NAMED_NODES, check_declared_nodes
from ...values import brief, integers_or_text
from .data import Cells, Ends, list_cells, matrix_cells
from .header import Header, read_header


def read_dl(text: str, network: Network) -> Contents:
    """The file stands for matrices, which become edge types; symmetric ones give an undirected graph."""
    header, body = read_header(text)
    check_declared_nodes(sum(header.sizes.values()), len(text), header.line, SPARE_NAMED_NODES)
    cells = (
        list_cells(header, body)
        if header.layout.startswith(("edge", "node"))
        else matrix_cells(header, body, text)
    )
    remarks: list[str] = []
    is_two_mode = _is_two_mode(header, cells)
    if is_two_mode:
        rows, (source,) = _nodes(header, {"row": cells.rows}, remarks)
        columns, (target,) = _nodes(header, {"col": cells.columns}, remarks)
    else:
        rows, (source, target) = _nodes(header, {"row": cells.rows, "col": cells.columns}, remarks)

    relations = header.labels.get("mat") or list(map(str, range(1, header.size("mat") + 1)))
    kept = (
        np.full(len(source), True) if network is None else cells.matrix == choose_network(relations, network)
    )
    if n_missing := int(np.count_nonzero(kept & np.isnan(cells.values))):
        remarks.append(f"{counted(n_missing, 'missing value')} taken as no edge")
    kept &= ~np.isnan(cells.values) & (cells.values != 0)
    arcs, lines = np.zeros(kept.sum(), dtype=bool), cells.lines[kept]
    contents = Contents(name_array(rows), source[kept], target[kept], arcs, lines.item, remarks=remarks)
    contents.edge_columns, contents.ones_are_filler = {"weight": cells.values[kept]}, True
    contents.is_matrix = True
    if len(relations) > 1 and network is None:
        contents.edge_columns["edge_type"] = object_array(integers_or_text(relations))[cells.matrix[kept]]
    if is_two_mode:
        separate_sides(contents, rows, columns)
    elif not header.layout.endswith("half"):
        settle_direction(contents, cells.matrix[kept])
    return contents


def _is_two_mode(header: Header, cells: Cells) -> bool:
    """Whether rows and columns are different things: by the layout, else their labels, else NR= and NC=."""
    is_square = header.size("row") == header.size("col")
    if header.layout.endswith(("1", "1b", "half")) and not is_square:
        raise FileFormatError(
            f"the header that ends in line {header.line} gives {header.layout} two different sizes. For two "
            "kinds of node, use fullmatrix, edgelist2 or nodelist2."
        )
    if header.layout != "fullmatrix" or not is_square:
        return header.layout.endswith("2") or not is_square
    rows, columns = (
        {label.casefold() for label in (header.listed(axis) if ends.words is None else ends.words)}
        for axis, ends in (("row", cells.rows), ("col", cells.columns))
    )
    if rows and columns and ("all" not in header.sizes or rows.isdisjoint(columns)):
        return rows != columns
    return "all" not in header.sizes


def _nodes(
    header: Header, axes: dict[str, Ends], remarks: list[str]
) -> tuple[list[int] | list[str], list[Array]]:
    """The names of one kind of node, and the node of each cell along the axes that hold that kind."""
    size = header.size(next(iter(axes)))
    listed = [label for axis in axes for label in header.listed(axis)]
    named = {axis: ends for axis, ends in axes.items() if _has_labels(header, axis, ends)}
    seen = [pair for ends in named.values() for pair in zip(ends.lines.tolist(), ends.words, strict=True)]  # type: ignore[arg-type]
    seen = [(header.line, label) for label in listed] + sorted(seen, key=lambda pair: pair[0])
    # UCINET ignores letter case. Only a list of labels from another program can tell two spellings apart.
    declared = {label for _, label in seen} if header.layout == "fullmatrix" else set(listed)
    spell = str if len({label.casefold() for label in declared}) < len(declared) <= size else str.casefold
    position: dict[str, int] = {}
    labels: list[str] = []
    for line, label in seen:
        if position.setdefault(spell(label), len(labels)) == len(labels):
            labels.append(label)
            if len(labels) > size:
                raise FileFormatError(
                    f"line {line} has {brief(label)}, which is one label more than the {size:,} that the "
                    "header declares. Correct the label or the header."
                )
    if 0 < len(labels) < size:
        remarks.append(f"{counted(size - len(labels), 'node')} without a label numbered")
    spare = (name for name in map(str, itertools.count(len(labels) + 1)) if name not in position)
    labels += itertools.islice(spare, size - len(labels))

    def cell_nodes(axis: str, ends: Ends) -> Array:
        if axis in named:
            return np.fromiter((position[spell(word)] for word in ends.words), np.int64)[ends.of_cells]  # type: ignore[union-attr]
        numbers = (
            ends.of_cells if ends.words is None else _numbered(ends.words, ends.lines, size)[ends.of_cells]
        )
        listed = header.listed(axis)  # rows and columns may list the same labels in different orders
        return np.array([position[spell(label)] for label in listed])[numbers] if listed else numbers

    return integers_or_text(labels), [cell_nodes(axis, ends) for axis, ends in axes.items()]


def _has_labels(header: Header, axis: str, ends: Ends) -> bool:
    """Whether the data gives labels rather than numbers. Listed labels may be used without saying so."""
    if ends.words is None or header.is_embedded(axis):
        return ends.words is not None
    return set(ends.words) <= set(header.listed(axis)) and not all(map(str.isdecimal, ends.words))


def _numbered(words: Array, lines: Array, size: int) -> Array:
    numbers = np.array(
        # A longer number might not fit 64 bits.
        [int(word) if word.isdecimal() and len(word) < 19 else 0 for word in words],
        dtype=np.int64,
    )
    if (wrong := (numbers < 1) | (numbers > size)).any():
        raise FileFormatError(
            f"line {lines[wrong.argmax()]} names node {brief(words[wrong.argmax()])}, but nodes are numbered "
            f"from 1 to {size:,}. Correct it, or add LABELS EMBEDDED to the header if it is a label."
        )
    return numbers - 1
