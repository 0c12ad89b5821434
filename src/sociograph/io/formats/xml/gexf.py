"""GEXF, the XML format of Gephi."""

from collections.abc import Iterator
from typing import Any

from ...values import brief
from ..contents import Contents, Network, Record, Records, add_value
from ..document import Document
from .events import GENERATED_ID, Declaration, XmlReader
from .text import xml_head, xml_key, xml_type, xml_value

_DIRECTED = {"directed": True, "undirected": False, "mutual": False}
_DRAWING = ("position", "size", "color", "shape", "thickness")
_TIMES = ("start", "end", "timestamp")


def read_gexf(data: bytes | str, network: Network) -> Contents:
    """Positions, sizes and colours become attributes. Time is ignored: every node and edge is read."""
    contents = _Reader().read(data, network)
    numbered = all(node.isdecimal() or GENERATED_ID.fullmatch(node) for node in contents.ids)
    if contents.hints is None and (numbered or contents.node_columns.get("label") == contents.ids):
        contents.label_keys = ("label",)
    return contents


def gexf_lines(document: Document) -> Iterator[str]:
    """The file, with the node names as ids. Gephi shows a text attribute ``label``, and places by x and y."""
    native = document.coordinates()
    native += [column.name for column in document.columns if (column.name, column.kind) == ("label", "text")]
    columns = document.keyed_columns(xml_key, ("id", "label", *native), native)
    own = {key: columns.pop(key).values for key in native}
    document.hints.filler = [] if "label" in own else ["label"]
    edge_keys = {key: kind for key, kind in document.edge_keys().items() if key != "weight"}
    # More programs read version 1.2, but only 1.3 lets several kinds of edge link one pair.
    version, namespace = ("1.3", "gexf.net/1.3") if document.types else ("1.2", "www.gexf.net/1.2draft")

    yield from xml_head(document)
    yield f'<gexf xmlns="http://{namespace}" xmlns:viz="http://{namespace}/viz" version="{version}">'
    yield f'  <graph mode="static" defaultedgetype="{"directed" if document.directed else "undirected"}">'
    yield from _declarations("node", {key: xml_type(column, "integer") for key, column in columns.items()})
    yield from _declarations("edge", edge_keys)
    ids = list(map(xml_value, document.names))
    yield "    <nodes>"
    for i, label in enumerate(own.get("label", document.names)):
        values = _attvalues("node", [column.values[i] for column in columns.values()])
        place = f'<viz:position x="{own["x"][i]!r}" y="{own["y"][i]!r}"/>' if "x" in own else ""
        yield f'      <node id="{ids[i]}"{_optional("label", label)}>{values}{place}</node>'
    yield from ("    </nodes>", "    <edges>")
    for k, (source, target, record) in enumerate(document.edge_records()):
        plain = _optional("weight", record.get("weight")) + _optional("kind", record.get("edge_type"))
        values = _attvalues("edge", [record[key] for key in edge_keys])
        yield f'      <edge id="{k}" source="{ids[source]}" target="{ids[target]}"{plain}>{values}</edge>'
    yield from ("    </edges>", "  </graph>", "</gexf>")


def _declarations(owner: str, types: dict[str, str]) -> Iterator[str]:
    if types:
        yield f'    <attributes class="{owner}" mode="static">'
        for k, (key, kind) in enumerate(types.items()):
            yield f'      <attribute id="{owner[0]}{k}" title="{xml_value(key)}" type="{kind}"/>'
        yield "    </attributes>"


def _attvalues(owner: str, values: list[Any]) -> str:
    present = [(k, value) for k, value in enumerate(values) if value is not None]
    elements = "".join(f'<attvalue for="{owner[0]}{k}" value="{xml_value(value)}"/>' for k, value in present)
    return f"<attvalues>{elements}</attvalues>" if elements else ""


def _optional(key: str, value: Any) -> str:
    return "" if value is None else f' {key}="{xml_value(value)}"'


class _Reader(XmlReader):
    root = "gexf"

    def __init__(self) -> None:
        super().__init__()
        self._declared: dict[tuple[str, str], Declaration] = {}  # by class and id
        self._titles: set[tuple[str, str]] = set()
        self._class, self._last = "node", Declaration("", "")
        self._default_type = "undirected"
        self._owners: list[tuple[str, str | None, Record]] = []  # open nodes and edges: tag, id, values
        self._plain: Record = {}  # the open element's own XML attributes, which an <attvalue> overrides

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "edge" or tag == "node":
            if not self.graphs:
                raise self.error(tag, "is outside any <graph>. Move it inside.")
            (self._start_edge if tag == "edge" else self._start_node)(attributes)
        elif tag == "attvalue":
            self._add_attvalue(attributes)
        elif tag in _DRAWING and self._owners:
            self._add_drawing(tag, attributes)
        elif tag == "parent" and self._owners:
            add_value(self._owners[-1][2], "parent", attributes.get("for"))
        elif tag == "spell" and self._owners:
            for key in attributes.keys() & _TIMES:
                add_value(self._owners[-1][2], key, attributes[key])
        elif tag == "graph":
            self._default_type = attributes.get("defaultedgetype", "undirected")
            self.graphs.append(
                Records("", self.choice(tag, "defaultedgetype", self._default_type, _DIRECTED))
            )
        elif tag == "attributes":
            self._class = attributes.get("class", "node").lower()
        elif tag == "attribute":
            key = attributes.get("id", "")
            self._last = Declaration(attributes.get("title", key), attributes.get("type", "string"))
            self._declared[self._class, key] = self._last
            self._titles.add((self._class, self._last.name))
        elif tag == "default":
            self.collect_text()
        elif tag.lower() in ("node", "edge", "attvalue"):
            raise self.error(tag, "must be in lower case.")

    def end(self, tag: str) -> None:
        if tag == "edge" or tag == "node":
            self._owners.pop()
        elif tag == "default":
            value = self._last.value(self.collected_text(), self.line)
            self.defaults.get(self._class, {})[self._last.name] = value

    def _start_node(self, attributes: dict[str, str]) -> None:
        node = attributes.pop("id", None)
        parent = attributes.pop("pid", self._owners[-1][1] if self._owners else None)
        if parent is not None:
            attributes["parent"] = parent
        self.graphs[-1].add_node(node, self._open("node", node, attributes), self.line)

    def _start_edge(self, attributes: dict[str, str]) -> None:
        source, target = attributes.pop("source", None), attributes.pop("target", None)
        way = attributes.pop("type", self._default_type)
        arc = self.choice("edge", "type", way, _DIRECTED)
        attributes.pop("id", None)
        if "kind" in attributes:
            attributes["edge_type"] = attributes.pop("kind")
        self.graphs[-1].add_edge(source, target, arc, self._open("edge", None, attributes), self.line)

    def _open(self, tag: str, node: str | None, attributes: dict[str, str]) -> Record:
        record: Record = {key: value for key, value in attributes.items() if not key.startswith("xmlns")}
        self._plain = dict(record)
        self._owners.append((tag, node, record))
        return record

    def _add_attvalue(self, attributes: dict[str, str]) -> None:
        if not self._owners:
            return  # a value of the graph itself
        tag, _, record = self._owners[-1]
        key = attributes.get("for", attributes.get("id", ""))
        declaration = self._declared.get((tag, key))
        if declaration is None and (tag, key) == ("edge", "weight"):  # Gephi does not declare this one
            declaration = Declaration("weight", "double")
        if declaration is None or "value" not in attributes:
            raise self.error("attvalue", f"needs a value, and a declared {tag} attribute for {brief(key)}.")
        if self._plain.pop(declaration.name, None) is not None:
            record.pop(declaration.name, None)
        add_value(record, declaration.name, declaration.value(attributes["value"], self.line))

    def _add_drawing(self, tag: str, attributes: dict[str, str]) -> None:
        def number(key: str, kind: str = "double") -> Any:
            return Declaration(f"{tag} {key}", kind).value(attributes.get(key, ""), self.line)

        values: Record
        if tag == "position":
            values = {axis: number(axis) for axis in "xyz" if axis in attributes}
        elif tag == "color":
            channels = "".join(f"{number(channel, 'int') or 0:02x}" for channel in "rgb")
            values = {tag: attributes.get("hex", f"#{channels}")}
        else:
            values = {tag: attributes.get("value") if tag == "shape" else number("value")}
        owner, _, record = self._owners[-1]
        for key, value in values.items():
            record[f"viz.{key}" if (owner, key) in self._titles else key] = value
