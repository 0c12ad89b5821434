"""GML, the Graph Modelling Language (Himsolt): keys with values, in nested square brackets."""

import re
from collections.abc import Iterator
from typing import Any

from ...core.errors import FileFormatError
from ...core.threads.meter import paced
from ..common.contents import Contents, Items, Network, Record, Repeated, add_value, choose_network, cut_off
from ..common.document import Document, as_word
from ..common.hints import find_hints
from ..limits import MAX_DEPTH, too_deep
from ..text.lines import line_at
from ..values import brief, escape, number_or_text, to_bool, unescape

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<key>[^\W\d][\w.-]{0,255})(?![\w.-]) \s* (?:\#.*\n\s*)*
            (?: (?P<open>\[) | "(?P<text>[^"]*)" | (?P<word>[^\s\[\]"\#]+) )
        | (?P<close>\]) | \#.* | (?P<stray>\S.{0,60}) | \Z
    )""",
    re.VERBOSE,
)
# Gephi writes one key a line and escapes nothing: ids go without quotes, and labels keep theirs.
_LINE_TOKEN = re.compile(
    r"""\s*(?:
        (?P<key>[^\s\[\]"\#]{1,256})
            (?: \s*(?P<open>\[)[ \t]*$
              | [ \t]+ (?: "(?P<text>.*(?="[ \t]*$)|[^"]*)"[ \t]*$ | (?P<word>\S(?:.*\S)?) ) )
        | (?P<close>\]) | \#.* | (?P<stray>\S.{0,60}) | \Z
    )""",
    re.VERBOSE | re.MULTILINE,
)
_BY_GEPHI = re.compile(r'^[ \t]*Creator "Gephi[^"\n]*"[ \t]*$', re.M)
_SHARED_LINE = re.compile(r"^[ \t]*(?:(?:graph|node|edge)[ \t]*)?\[[ \t]*\S", re.M)
_YES_OR_NO = {"y": 1, "yes": 1, "n": 0, "no": 0}  # as Cytoscape gives direction
_NETWORKX_LIST = "_networkx_list_start"  # stands before the only item of a list
_UNSAFE = re.compile(rf'[^ -~]|["&\\]|^(?={_NETWORKX_LIST})_')
_NOT_FINITE = {"nan": '"NaN"', "inf": '"Infinity"', "-inf": '"-Infinity"'}  # Cytoscape refuses them bare


def read_gml(text: str, network: Network) -> Contents:
    """Nested lists become dotted attributes, such as ``graphics.x``, and repeated keys become lists."""
    graphs: list[Items] = []
    graph, multigraphs = Items(), []
    for key, record, line in paced(_records(text), text.count("[")):
        if key == "node":
            graph.add_node(_take_id(record, "id", line), record, line)
        elif key == "edge":
            source, target = _take_id(record, "source", line), _take_id(record, "target", line)
            graph.add_edge(source, target, _take_direction(record, line), record, line)
        else:
            graph.directed = bool(_take_direction(record, line))
            graph.name = str(record.get("name", record.get("label", "")))
            multigraphs.append(str(_take(record, "multigraph")) == "1")
            graph.data = record
            graphs.append(graph)
            graph = Items()
    chosen = choose_network([graph.name for graph in graphs], network)
    contents = graphs[chosen].contents(len(text), {})
    contents.is_multigraph = multigraphs[chosen]
    if contents.is_multigraph and all(type(value) is int for value in contents.edge_columns.get("key", ())):
        # NetworkX numbers the parallel edges of a pair.
        contents.edge_columns = {key: column for key, column in contents.edge_columns.items() if key != "key"}
    contents.label_keys, contents.hints = ("label", "name"), find_hints(text)
    return contents


def _records(text: str) -> Iterator[tuple[str, Record, int]]:
    """Each node, edge and graph as it closes, with its values and the line where it opened."""
    # For each open list: what it is, the record that takes its values, their prefix, and its line.
    stack: list[tuple[str, Record, str, int]] = []
    role, record, prefix, opened = "file", dict[str, Any](), "", 0
    line, counted = 1, 0
    # Gephi names itself at the top.
    by_line = _BY_GEPHI.search(text, 0, 1000) and not _SHARED_LINE.search(text)
    verbatim = ("label", "id", "source", "target") if by_line else ("label",)  # the label 007 is not 7
    for match in (_LINE_TOKEN if by_line else _TOKEN).finditer(text):
        kind, key = match.lastgroup, match["key"]
        if kind == "word" or kind == "text":
            is_bare = kind == "word" and key not in verbatim
            value = number_or_text(match[kind]) if is_bare else unescape(match[kind])
            if role == "graph" and key.lower() in ("node", "edge"):
                raise _unexpected(text, match.start("key"))
            add_value(record, prefix + key, Repeated() if match[kind] == _NETWORKX_LIST else value)
        elif kind == "open":
            line += text.count("\n", counted, match.start("key"))
            counted = match.start("key")
            stack.append((role, record, prefix, opened))
            if len(stack) > MAX_DEPTH:
                raise too_deep(line)
            name = key.lower()
            if (role, name) in (("graph", "edge"), ("graph", "node"), ("file", "graph")):
                role, record, prefix, opened = name, {}, "", line
            elif name in ("node", "edge"):
                raise FileFormatError(
                    f"the {name} in line {line} is not directly inside graph [ ]. Check the brackets."
                )
            else:
                role, prefix, opened = "list", f"{prefix}{key}.", line
        elif kind == "close" and stack:
            if role != "list":
                yield role, record, opened
            role, record, prefix, opened = stack.pop()
        elif kind is not None:
            raise _unexpected(text, match.start(kind))
    if stack:
        raise cut_off(text, f"the [ of line {opened} is never closed", "Copy it again, or add the ].")


def _unexpected(text: str, position: int) -> FileFormatError:
    line, found = line_at(text, position), text[position : position + 80].split("\n")[0]
    return FileFormatError(
        f"line {line} has {brief(found)} where GML needs a key and its value. Check the quotes and "
        "brackets up to there, and that the file is not cut off."
    )


def _take(record: Record, key: str) -> Any:
    """Remove a key of the format's own, in any letter case, and give its value."""
    if key not in record:
        key = next((spelling for spelling in record if spelling.lower() == key), key)
    return record.pop(key, None)


def _take_id(record: Record, key: str, line: int) -> str | None:
    value = _take(record, key)
    if isinstance(value, list):
        raise FileFormatError(f"the list in line {line} has more than one {key}. Keep one.")
    return None if value is None else str(value)


def _take_direction(record: Record, line: int) -> bool | None:
    value = _take(record, "directed") if record else None
    if isinstance(value, Repeated) and len(set(map(str, value))) == 1:
        value = value[0]
    try:
        return None if value is None else to_bool(_YES_OR_NO.get(str(value).lower(), value))
    except ValueError:
        raise FileFormatError(f"the list in line {line} has directed {brief(value)}. Use 0 or 1.") from None


def gml_lines(document: Document) -> Iterator[str]:
    """The file, in ASCII: other characters become references such as ``&#233;``."""
    columns = document.keyed_columns(as_word, reserved=("id", "label"))
    document.key_edge_data(as_word, reserved=("id", "source", "target", "directed", "key", "value"))
    yield from (f"# {document.hints.comment()}", "graph [", f"  directed {document.directed:d}")
    if document.is_multigraph:
        yield "  multigraph 1"
    for key, column in document.keyed_graph_data(as_word, ("directed", "multigraph", "node", "edge")).items():
        yield f"  {key} {_value(column.values[0])}"
    for i, name in enumerate(document.names):
        values = {"id": i, "label": name} | {key: column.values[i] for key, column in columns.items()}
        yield _list("node", values)
    for source, target, values in document.edge_records():
        yield _list("edge", {"source": source, "target": target, **values})
    yield "]"


def _list(key: str, values: Record) -> str:
    # Gephi and Cytoscape expect each key on a line of its own.
    lines = "".join(f"    {name} {_value(value)}\n" for name, value in values.items() if value is not None)
    return f"  {key} [\n{lines}  ]"


def _value(value: Any) -> str:
    if isinstance(value, str):
        # igraph knows these two by name only.
        text = escape(value, _UNSAFE).replace("&#34;", "&quot;").replace("&#38;", "&amp;")
        return f'"{text}"'
    if not isinstance(value, float):  # an integer has 32 bits, and a real is exact up to 53
        return (
            str(int(value)) if abs(value) < 2**31 else f"{value}.0" if abs(value) <= 2**53 else f'"{value}"'
        )
    text = repr(value)
    return text if "." in text else _NOT_FINITE.get(text, text.replace("e", ".0e"))  # a real needs a point
