"""From the contents of a file to a graph: which names, which weights, which direction."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from ...core.build.attributes import attribute_array
from ...core.edges import EdgeTable, canonical, check_values
from ...core.errors import FileFormatError, InputError, InputTypeError
from ...core.graph import Graph
from ...core.nodes import Nodes, name_array, number_names, object_array, plain
from ...core.types import Array, Duplicates
from ..values import (
    READERS,
    brief,
    counted,
    floats_if_mixed,
    from_literal,
    integers_or_text,
    number_or_text,
    to_float,
)
from .contents import Contents, Repeated

Describe = Callable[[int], str]

_DIGIT = re.compile(r"[0-9]")
_NAMED_UNUSED = 3  # attributes in the repr; more only if they could be weights
_SEARCHED_UNUSED = 40  # attributes whose values are looked at


@dataclass(frozen=True)
class Choices:
    """The options of ``read_graph`` that mean the same in every format."""

    directed: bool | None
    weight: Any
    length: Any
    edge_type: Any
    names: str | None
    duplicates: Duplicates | None


def assemble(contents: Contents, choices: Choices) -> Graph:
    """The graph that a file describes."""
    columns = dict(contents.node_columns)
    nodes = _take_names(contents, columns, choices.names)

    def describe(row: int) -> str:
        source, target = nodes[contents.source[row]], nodes[contents.target[row]]
        return f"the edge ({brief(source)}, {brief(target)}) in line {contents.edge_line(row)}"

    value_key, is_length = _value_key(contents, choices)
    type_key = _edge_key(contents, "edge_type", choices.edge_type, contents.type_key)
    values = _edge_values(contents, value_key, is_length, describe)
    types = (None, ()) if choices.edge_type is False else _edge_types(contents, type_key)
    edges = EdgeTable(contents.source, contents.target, values, is_length, *types)
    check_values(edges, describe)
    directed = choices.directed
    if directed is None:
        directed = bool(contents.arcs.any()) if len(edges) else contents.directed
    if directed and contents.arcs.any() and (n_undirected := int((~contents.arcs).sum())):
        contents.remarks.append(f"{counted(n_undirected, 'undirected edge')} taken both ways")
    edges = _merged(edges, contents.arcs, len(nodes), directed, choices.duplicates, describe)
    meant = is_length or choices.weight or choices.duplicates or (contents.hints and contents.hints.values)
    if contents.ones_are_filler and not meant and edges.values is not None and (edges.values == 1).all():
        edges = replace(edges, values=None)
    note = _note(contents, edges, None if choices.duplicates == "count" else value_key, type_key)
    return Graph(nodes, edges, directed, _node_data(contents, columns), note, contents.remarks)


def _find(columns: Mapping[str, Any], *wanted: str) -> str | None:
    """The first of the wanted keys that is there, if need be in another letter case."""
    for name in wanted:
        matches = [key for key in columns if key.strip().casefold() == name.casefold()]
        if matches or name in columns:
            return name if name in columns else matches[0]
    return None


def _take_names(contents: Contents, columns: dict[str, Any], wanted: str | None) -> Nodes:
    """The node names. A column that gives them leaves ``columns``, and ids worth keeping join it."""
    ids, key = contents.ids, _name_key(contents, columns, wanted)
    if key is None and isinstance(ids, np.ndarray):
        return Nodes(ids)
    texts = ids if key is None else _labels(contents, columns.pop(key))
    if key is not None and not _only_count(contents.declared_ids) and texts != ids:
        columns["id" if "id" not in columns else "node_id"] = integers_or_text(ids)
    if contents.hints is None or wanted is not None:
        return Nodes(name_array(integers_or_text(texts)))
    names = _decoded(texts, contents.hints.names, "the name")
    return Nodes.of(names, "the file")


def _name_key(contents: Contents, columns: dict[str, Any], wanted: str | None) -> str | None:
    if wanted is None:
        keys = [key for own in contents.label_keys if (key := _find(columns, own)) is not None]
        key = next((key for key in keys if _can_name(_labels(contents, columns[key]))), None)
        if keys and key is None:
            contents.remarks.append(f"named by id as {brief(keys[0])} has gaps or repeats")
        return key
    if wanted == "id":
        return None
    key = _find(columns, wanted) if isinstance(wanted, str) else None
    if key is None:
        raise InputError(f"names={wanted!r} is no node attribute. Choose from {brief(['id', *columns])}.")
    if not _can_name(_labels(contents, columns[key])):
        raise InputError(f'names={wanted!r} is missing or repeated on some nodes. Pass names="id".')
    return key


def _labels(contents: Contents, column: Any) -> Any:
    """A node that only edges mention has no label, and goes by its id."""
    n = len(column) - contents.n_added
    return [*column[:n], *contents.ids[n:]] if contents.n_added else column


def _can_name(labels: Any) -> bool:
    return None not in labels and len(set(map(str, labels))) == len(labels)


def _only_count(ids: Any) -> bool:
    """Whether ids are 0, 1, ... or 1, 2, ... or n0, n1, ..., and so say nothing that the order does not."""
    if isinstance(ids, np.ndarray):
        return True
    numbers = [str(node).removeprefix("n") for node in ids]
    first = int(numbers[:1] == ["1"])
    return numbers == list(map(str, range(first, first + len(ids))))


def _decoded(values: Any, kind: str, what: str) -> list[Any]:
    read, decoded = READERS[kind], []
    for value in values:
        try:
            decoded.append(None if value is None else read(value))
        except ValueError:
            raise FileFormatError(
                f"{what} of node element {len(decoded) + 1} is {brief(plain(value))}, but the sociograph "
                f"comment at the top declares the kind {kind!r}. Correct it, or delete the comment."
            ) from None
    return decoded


def _node_data(contents: Contents, columns: dict[str, Any]) -> dict[Any, Array]:
    data = {}
    if hints := contents.hints:
        for key, (name, kind) in hints.attributes.items():
            values = columns.pop(key) if key in columns else [None] * len(contents.ids)
            data[from_literal(name)] = attribute_array(_decoded(values, kind, f"the {brief(key)} value"))
        columns = {key: values for key, values in columns.items() if key not in hints.filler}
    return data | {key: _attribute(values) for key, values in columns.items() if key not in data}


def _attribute(values: Any) -> Array:
    if not isinstance(values, np.ndarray):
        values = floats_if_mixed([list(value) if type(value) is Repeated else value for value in values])
    return attribute_array(values)


def _edge_key(contents: Contents, option: str, given: Any, *usual: str) -> str | None:
    """The edge attribute that an option names, or else the first of the usual ones."""
    if given is False:
        return None
    if given is not None and not isinstance(given, str | bool):
        raise InputTypeError(f"{option}= takes the name of an edge attribute in this format, not {given!r}.")
    key = _find(contents.edge_columns, *((given,) if isinstance(given, str) else usual))
    if key is None and given is not None and len(contents.source):
        raise InputError(
            f"{option}={given!r}, but no edge has that attribute. "
            f"Edges have {brief(list(contents.edge_columns))}."
        )
    return key


def _value_key(contents: Contents, choices: Choices) -> tuple[str | None, bool]:
    """The edge attribute that holds the numbers, and whether they are lengths."""
    if choices.length not in (None, False):
        if choices.weight not in (None, False):
            raise InputError("give weight= (strengths) or length= (distances), not both.")
        return _edge_key(contents, "length", choices.length, "length") or "length", True
    written = contents.hints.values if contents.hints else ""
    if written and choices.weight in (None, True) and choices.length is None:
        key = _find(contents.edge_columns, written, "weight")
        if key or not len(contents.source):
            return key or written, written == "length"
    key = _edge_key(contents, "weight", choices.weight, "weight", "value")
    if choices.weight is None and key and key.lower() == "value" and _only_words(contents.edge_columns[key]):
        return None, False
    return key, False


def _only_words(column: Any) -> bool:
    """Whether an attribute holds nothing like a number, not even one spelled 0,5."""
    return all(value is None or (isinstance(value, str) and not _DIGIT.search(value)) for value in column)


def _edge_values(contents: Contents, key: str | None, is_length: bool, describe: Describe) -> Array | None:
    if key is None:
        return None
    column = contents.edge_columns.get(key, [])
    if isinstance(column, np.ndarray):
        return column
    numbers: list[float] = []
    for value in column:
        if type(value) is Repeated and len(set(map(str, value))) == 1:  # the same at all times
            value = value[0]
        try:
            numbers.append(1.0 if value is None and not is_length else to_float(value))
        except ValueError:
            found = "missing" if value is None else f"{brief(value)}, not a number"
            ignore = "pass weight=False and no length=" if is_length else "pass weight=False"
            raise FileFormatError(
                f"the {brief(key)} of {describe(len(numbers))} is {found}. Correct it, choose another "
                f"attribute, or {ignore}."
            ) from None
    if not contents.missing_weight_is_one and (n_missing := column.count(None)):
        contents.remarks.append(f"{counted(n_missing, 'missing weight')} taken as 1")
    return np.array(numbers, dtype=np.float64)


def _edge_types(contents: Contents, key: str | None) -> tuple[Array | None, tuple[Any, ...]]:
    hinted = contents.hints.types if contents.hints and key in (None, contents.type_key) else {}
    if key is None and (len(contents.source) or not hinted):
        return None, ()
    texts = ["" if value is None else str(value) for value in contents.edge_columns.get(key or "", [])]
    (codes,), distinct = number_names([object_array(texts)])
    if hinted:
        written = {text: from_literal(value) for text, value in hinted.items()}
        found = [written.get(text, text) for text in distinct]
        types = Nodes(object_array(dict.fromkeys([*written.values(), *found])))
        return types.positions(found)[codes], tuple(types)
    (order,), types = number_names([name_array(integers_or_text(distinct))])
    return order[codes], tuple(types)


def _merged(
    edges: EdgeTable, arcs: Array, n: int, directed: bool, duplicates: Duplicates | None, describe: Describe
) -> EdgeTable:
    """The canonical table. In a directed graph an undirected edge leads both ways."""
    if not directed or arcs.all():
        return canonical(edges, n, directed, duplicates, describe)
    if not arcs.any():  # merged first, since the file may already list each edge both ways
        edges, duplicates = canonical(edges, n, False, duplicates, describe), None
        arcs = np.zeros(len(edges), dtype=bool)
    mirrored = np.flatnonzero(~arcs & (edges.source != edges.target))
    rows = np.concatenate([np.arange(len(edges)), mirrored])
    both = replace(
        edges.take(rows),
        source=np.concatenate([edges.source, edges.target[mirrored]]),
        target=np.concatenate([edges.target, edges.source[mirrored]]),
    )
    return canonical(both, n, True, duplicates, lambda row: describe(rows[row]))


def _note(contents: Contents, edges: EdgeTable, value_key: str | None, type_key: str | None) -> str:
    """What the repr says about the edge attributes that were taken, and those that were not."""
    skipped = {value_key, type_key, *(contents.hints.filler if contents.hints else ())}
    if contents.hints and edges.is_length:
        skipped.add("weight")  # only the reciprocal of the length
    unused = [key for key in contents.edge_columns if key not in skipped]
    numeric = [key for key in unused[:_SEARCHED_UNUSED] if _holds_numbers(contents.edge_columns[key])]
    named = list(dict.fromkeys([*numeric, *unused]))[: max(len(numeric), _NAMED_UNUSED)]
    if edges.values is None:
        note = "unweighted" if unused else ""
    elif value_key is None:
        note = "weights count the edges"
    else:
        note = f"{'lengths' if edges.is_length else 'weights'} from {brief(value_key)}"
    listed = ", ".join(map(brief, named)) + ", ..." * (len(unused) > len(named))
    return f"{note} (not used: {listed})" if unused else note


def _holds_numbers(column: Any) -> bool:
    """Whether an attribute could be the weight, by its first values. OSMnx declares its numbers as text."""
    first = islice((value for value in column if value is not None), 100)
    return any(not isinstance(number_or_text(str(value)), str) for value in first)
