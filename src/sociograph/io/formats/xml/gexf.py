"""GEXF, the XML format of Gephi."""

from collections.abc import Iterator
from typing import Any

from ...common.contents import Contents, Items, Network, Record, add_value
from ...common.document import Document
from ...limits import MAX_DEPTH, too_deep
from .declarations import Declaration, Declarations
from .dynamic import SPANS, TIMES, Span, spans_of, with_times, written_spans
from .events import GENERATED_ID, XmlReader, add_beside, without_namespaces
from .text import xml_head, xml_key, xml_type, xml_value
from .viz import VIZ_TAGS, drawn_columns, viz_elements, viz_values

_DIRECTED = {"directed": True, "undirected": False, "mutual": False}


def read_gexf(data: bytes | str, network: Network) -> Contents:
    """Positions, sizes and colours become attributes. An edge has a record for each of its spans of time."""
    contents = _Reader.read(data, network)
    ids = contents.declared_ids
    numbered = all(node.isdecimal() or GENERATED_ID.fullmatch(node) for node in ids)
    if contents.hints is None and (numbered or contents.node_columns.get("label", [])[: len(ids)] == ids):
        contents.label_keys = ("label",)
    contents.missing_weight_is_one = True
    return with_times(contents)


def gexf_lines(document: Document) -> Iterator[str]:
    """The file, with the node names as ids. Gephi shows a text attribute ``label``, and the drawing."""
    drawn = drawn_columns(document.columns)
    labelled = any((column.name, column.kind) == ("label", "text") for column in document.columns)
    native = [*drawn, *drawn.values(), *(["label"] if labelled else [])]
    columns = document.keyed_columns(xml_key, ("id", "label", *native), native)
    drawing = {part: columns[key].values for part, key in drawn.items()}
    filler = [] if labelled else ["label"]
    for part, key in drawn.items():
        # The drawing gives colours back in lower case, and a z for every position.
        is_lossy = part == "color" and any(color and color != color.lower() for color in drawing[part])
        if is_lossy or (part == "z" and drawing["z"].count(None) > drawing["x"].count(None)):
            filler.append(f"viz.{part}")
        else:
            del columns[key]
    if "x" in drawn and "z" not in drawn:
        filler.append("viz.z" if "z" in columns else "z")
    labels = columns.pop("label").values if labelled else document.names
    document.hints.filler = filler
    spans = written_spans(document)
    edge_keys = {key: kind for key, kind in document.edge_keys().items() if key != "weight"}
    document.key_edge_data(
        xml_key,
        ("id", "source", "target", "type", "kind", "label", *(TIMES if spans else ())),
        native=["label"],
    )
    edge_keys |= {
        key: xml_type(column, "integer") for key, column in document.edge_data.items() if key != "label"
    }
    # More programs read version 1.2, but only 1.3 lets several kinds of edge link one pair.
    version, namespace = ("1.3", "gexf.net/1.3") if document.types else ("1.2", "www.gexf.net/1.2draft")

    yield from xml_head(document)
    yield f'<gexf xmlns="http://{namespace}" xmlns:viz="http://{namespace}/viz" version="{version}">'
    mode = 'mode="static"' if spans is None else f'mode="dynamic" timeformat="{spans.format}"'
    yield f'  <graph {mode} defaultedgetype="{"directed" if document.directed else "undirected"}">'
    yield from _declarations("node", {key: xml_type(column, "integer") for key, column in columns.items()})
    yield from _declarations("edge", edge_keys)
    ids = list(map(xml_value, document.names))
    yield "    <nodes>"
    for i, label in enumerate(labels):
        values = _attvalues("node", [column.values[i] for column in columns.values()])
        viz = viz_elements({part: values[i] for part, values in drawing.items() if values[i] is not None})
        yield f'      <node id="{ids[i]}"{_optional("label", label)}>{values}{viz}</node>'
    yield from ("    </nodes>", "    <edges>")
    for k, (source, target, record) in enumerate(document.edge_records()):
        plain = _optional("weight", record.get("weight")) + _optional(
            "kind", record.get("edge_type") if document.types else None
        )
        plain += _optional("label", record.get("label"))
        plain += (
            "" if spans is None else _optional("start", spans.starts[k]) + _optional("end", spans.ends[k])
        )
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


class _Item:
    """An open node or edge. ``plain`` holds the XML attributes of the element itself."""

    __slots__ = ("id", "plain", "record", "tag")

    def __init__(self, tag: str, node: str | None, attributes: dict[str, str]) -> None:
        self.tag, self.id, self.plain = tag, node, without_namespaces(attributes)
        self.record: Record = self.plain.copy()


class _Reader(XmlReader):
    root = "gexf"

    def __init__(self, declarations: Declarations) -> None:
        super().__init__(declarations)
        self._titles = {
            (owner, declaration.name)
            for owners in declarations.known.values()
            for owner, declaration in owners.items()
        }
        self._class, self._last = "node", Declaration("")
        self._items: list[_Item] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.path) >= MAX_DEPTH:
            raise too_deep(self.line)
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if tag == "edge" or tag == "node":
            if not self.graphs:
                raise self.error(tag, "is outside any <graph>. Move it inside.")
            (self._start_edge if tag == "edge" else self._start_node)(attributes)
        elif tag == "attvalue":
            self._add_attvalue(attributes)
        elif tag in VIZ_TAGS and self._items:
            item = self._items[-1]
            for key, value in viz_values(tag, attributes, self.declarations).items():
                item.record[f"viz.{key}" if (item.tag, key) in self._titles else key] = value
        elif tag == "parent" and self._items:
            add_value(self._items[-1].record, "parent", attributes.get("for"))
        elif tag == "spell" and self._items and self._items[-1].tag == "edge":
            self._spans().extend(spans_of(attributes))
        elif tag == "spell" and self._items:
            for key in filter(attributes.__contains__, TIMES):
                add_value(self._items[-1].record, key, attributes[key])
        elif tag == "graph":
            default = attributes.get("defaultedgetype", "undirected")
            self.graphs.append(Items("", self.choice(tag, "defaultedgetype", default, _DIRECTED)))
        elif tag == "attributes":
            self._class = attributes.get("class", "node").lower()
        elif tag == "attribute":
            key = attributes.get("id", "")
            self._last = Declaration(attributes.get("title", key), attributes.get("type", "string"))
            self.declarations.declare(self._class, key, self._last)
            self._titles.add((self._class, self._last.name))
        elif tag == "default":
            self.collect_text()
        elif tag.lower() in ("node", "edge", "attvalue"):
            raise self.error(tag, "must be in lower case.")
        self.path.append(tag)

    def end(self, _: str) -> None:
        tag = self.path.pop()
        if tag == "edge" or tag == "node":
            self._items.pop()
        elif tag == "default":
            value = self.declarations.value(self._last, self.collected_text())
            self.defaults.get(self._class, {})[self._last.name] = value

    def _start_node(self, attributes: dict[str, str]) -> None:
        node = attributes.pop("id", None)
        parent = attributes.pop("pid", self._items[-1].id if self._items else None)
        if parent is not None:
            attributes["parent"] = parent
        self._items.append(item := _Item("node", node, attributes))
        self.graphs[-1].add_node(node, item.record, self.parser.CurrentLineNumber)

    def _start_edge(self, attributes: dict[str, str]) -> None:
        source, target = attributes.pop("source", None), attributes.pop("target", None)
        # NetworkX writes any attribute named type here, such as "friend".
        if (arc := _DIRECTED.get(attributes.get("type", "").strip().lower())) is not None:
            del attributes["type"]
        attributes.pop("id", None)
        if "kind" in attributes:
            attributes["edge_type"] = attributes.pop("kind")
        spans = spans_of(attributes)
        self._items.append(item := _Item("edge", None, attributes))
        self.graphs[-1].add_edge(source, target, arc, item.record, self.parser.CurrentLineNumber)
        if spans:
            self._spans().extend(spans)

    def _spans(self) -> list[Span]:
        return self._items[-1].record.setdefault(SPANS, [])

    def _add_attvalue(self, attributes: dict[str, str]) -> None:
        if not self._items or "value" not in attributes:
            return  # a value of the graph itself, or a missing one
        item, text = self._items[-1], attributes["value"]
        declaration = self.declarations.find(item.tag, attributes.get("for", attributes.get("id", "")))
        # Gephi does not declare this one.
        if (item.tag, declaration.name, declaration.type) == ("edge", "weight", "string"):
            declaration = Declaration("weight", "double")
        value = self.declarations.value(declaration, text)
        has_more = len(attributes) > 2  # than its key and its value
        if item.tag == "edge" and has_more and (spans := spans_of(attributes)):
            self._spans().extend(span._replace(key=declaration.name, value=value) for span in spans)
        else:
            add_beside(item.record, item.plain, item.tag, declaration.name, text, value)
