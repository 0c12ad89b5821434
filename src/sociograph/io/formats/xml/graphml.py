"""GraphML (Brandes, Eiglsperger, Herman, Himsolt and Marshall): XML, with typed attributes."""

from collections.abc import Iterator
from typing import Any

from ...common.contents import Contents, Items, Network, Record
from ...common.document import Document
from ...limits import MAX_DEPTH, too_deep
from .declarations import Declaration, Declarations
from .events import GENERATED_ID, XmlReader, add_beside, without_namespaces
from .text import xml_head, xml_key, xml_type, xml_value

_EDGE_DEFAULTS = {"directed": True, "undirected": False}
_DIRECTED = {"true": True, "false": False, "1": True, "0": False}
_LABELS = ("NodeLabel", "EdgeLabel")  # in a drawing of yEd


def read_graphml(data: bytes | str, network: Network) -> Contents:
    """Nested graphs are flattened, with the attribute ``parent``. Of yEd's drawing, labels are kept."""
    contents = _Reader.read(data, network)
    ids = contents.declared_ids
    from_cytoscape = list(map(str, contents.node_columns.get("SUID", [])))[: len(ids)] == ids
    if contents.hints is None and (from_cytoscape or all(map(GENERATED_ID.fullmatch, ids))):
        contents.label_keys = ("name", "label")
        # igraph keeps the ids of a GraphML file that it read in this attribute. Those of GML are numbers.
        if "id" in (columns := contents.node_columns) and set(map(type, columns["id"])) == {str}:
            contents.label_keys += ("id",)
    return contents


def graphml_lines(document: Document) -> Iterator[str]:
    """The file, with the node names as ids."""
    columns = document.keyed_columns(xml_key)
    document.key_edge_data(xml_key)
    edge_ids = {key: f"e{k}" for k, key in enumerate(document.edge_data)}
    yield from xml_head(document)
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for k, (key, column) in enumerate(columns.items()):
        kind = xml_type(column, "int")
        yield f'  <key id="d{k}" for="node" attr.name="{xml_value(key)}" attr.type="{kind}"/>'
    edge_types = document.edge_keys() | {
        key: xml_type(column, "int") for key, column in document.edge_data.items()
    }
    for key, kind in edge_types.items():
        key_id = edge_ids.get(key, key)
        yield f'  <key id="{key_id}" for="edge" attr.name="{xml_value(key)}" attr.type="{kind}"/>'
    graph_data = document.keyed_graph_data(xml_key)
    for k, (key, column) in enumerate(graph_data.items()):
        kind = xml_type(column, "int")
        yield f'  <key id="g{k}" for="graph" attr.name="{xml_value(key)}" attr.type="{kind}"/>'
    values = {f"g{k}": column.values[0] for k, column in enumerate(graph_data.values())}
    yield f'  <graph edgedefault="{"directed" if document.directed else "undirected"}">{_data(values)}'
    ids = list(map(xml_value, document.names))
    for i, node in enumerate(ids):
        values = {f"d{k}": column.values[i] for k, column in enumerate(columns.values())}
        yield f'    <node id="{node}">{_data(values)}</node>'
    for source, target, record in document.edge_records():
        values = {edge_ids.get(key, key): value for key, value in record.items()} if edge_ids else record
        yield f'    <edge source="{ids[source]}" target="{ids[target]}">{_data(values)}</edge>'
    yield from ("  </graph>", "</graphml>")


def _data(values: Record) -> str:
    return "".join(f'<data key="{key}">{xml_value(v)}</data>' for key, v in values.items() if v is not None)


class _Reader(XmlReader):
    root = "graphml"

    def __init__(self, declarations: Declarations) -> None:
        super().__init__(declarations)
        self._last_key = "", Declaration("")
        self._directions: list[bool] = []  # the edgedefault of each open graph
        self._items: list[tuple[Record, dict[str, str], str | None]] = []  # record, XML attributes, node id
        self._found: dict[str, dict[str, Declaration]] = {"node": {}, "edge": {}}  # by key
        self._data_depth = 0  # how many elements lie round the open <data> or <default>, if there is one
        self._data: Declaration | None = None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        path = self.path
        if len(path) >= MAX_DEPTH:
            raise too_deep(self.line)
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if self._data_depth:  # a drawing, or other XML that is not GraphML
            self._data = None
            if tag in _LABELS:
                self.collect_text()
        elif tag == "data":
            self._data_depth = len(path)
            try:
                self._data = self._found[path[-1]][attributes["key"]]
            except KeyError:
                self._data = self._find(path[-1], attributes.get("key", ""))
            self.text.clear()
            self.parser.CharacterDataHandler = self.add_text
        elif tag == "edge" and self._directions:
            arc = self._directions[-1]
            source, target = attributes.pop("source", None), attributes.pop("target", None)
            attributes.pop("id", None)
            if attributes:
                attributes = without_namespaces(attributes)
                if "directed" in attributes:
                    arc = self.choice(tag, "directed", attributes.pop("directed"), _DIRECTED)
            record = {**attributes}
            self._items.append((record, attributes, None))
            self.graphs[-1].add_edge(source, target, arc, record, self.parser.CurrentLineNumber)
        elif tag == "node" and self._directions:
            self._start_node(attributes)
        else:
            self._start_other(tag, attributes)
        path.append(tag)

    def end(self, _: str) -> None:
        path = self.path
        tag = path.pop()
        if not self._data_depth:
            if tag == "edge" or tag == "node":
                self._items.pop()
            elif tag == "graph":
                self._directions.pop()
        elif self._data_depth == len(path):
            self._data_depth, self.parser.CharacterDataHandler = 0, None
            if (declaration := self._data) is None:
                return
            name, text = declaration.name, "".join(self.text)
            try:
                value = declaration.reader(text)
            except ValueError:
                value = self.declarations.value(declaration, text)
            if tag == "default":
                self._set_default(name, value)
            elif path[-1] == "graph":
                self.graphs[-1].data[name] = value
            elif name not in (record := self._items[-1][0]):
                record[name] = value
            elif record[name] != value:  # Neo4j says its labels twice
                add_beside(record, self._items[-1][1], path[-1], name, text, value)
        elif tag in _LABELS and (label := self.collected_text().strip()) and self._items:
            self._items[-1][0].setdefault("label", label)

    def _start_node(self, attributes: dict[str, str]) -> None:
        node = attributes.pop("id", None)
        if attributes:
            attributes = without_namespaces(attributes)
        if self._items and (parent := self._items[-1][2]) is not None:
            attributes["parent"] = parent
        record = {**attributes}
        self._items.append((record, attributes, node))
        self.graphs[-1].add_node(node, record, self.parser.CurrentLineNumber)

    def _start_other(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "graph":
            default = attributes.get("edgedefault", "undirected")
            directed = self.choice(tag, "edgedefault", default, _EDGE_DEFAULTS)
            if not self._directions:
                self.graphs.append(Items(attributes.get("id", ""), directed))
            self._directions.append(directed)
        elif tag == "key":
            self._declare(attributes)
        elif tag == "default":
            self._data_depth, self._data = len(self.path), self._last_key[1]
            self.collect_text()
        elif tag in ("node", "edge"):
            raise self.error(tag, "is outside any <graph>. Move it inside.")
        elif tag in ("hyperedge", "locator"):
            raise self.error(tag, "cannot be read: a graph holds only listed edges between two nodes.")
        elif tag.lower() in ("node", "edge", "data"):
            raise self.error(tag, "must be in lower case.")

    def _declare(self, attributes: dict[str, str]) -> None:
        key, domain = attributes.get("id", ""), attributes.get("for", "all").lower()
        declaration = Declaration(attributes.get("attr.name", key), attributes.get("attr.type", "string"))
        self.declarations.declare(domain, key, declaration)
        self._last_key = domain, declaration
        for found in self._found.values():
            found.pop(key, None)

    def _find(self, owner: str, key: str) -> Declaration | None:
        """The declaration for a <data> of a node, an edge or the outermost graph. Others are not read."""
        if owner not in self._found and (owner != "graph" or len(self._directions) > 1):
            return None
        # Cytoscape uses the keys of nodes for edges too.
        declaration = self.declarations.find(owner, key, any_domain=True)
        if owner in self._found:
            self._found[owner][key] = declaration
        return declaration

    def _set_default(self, name: str, value: Any) -> None:
        for owner, defaults in self.defaults.items():
            if self._last_key[0] in (owner, "all"):
                defaults[name] = value
