"""GraphML (Brandes, Eiglsperger, Herman, Himsolt and Marshall): XML, with typed attributes."""

from collections.abc import Iterator

from ...values import brief
from ..contents import Contents, Network, Record, Records, add_value
from ..document import Document
from .events import GENERATED_ID, Declaration, XmlReader
from .text import xml_head, xml_key, xml_type, xml_value

_EDGE_DEFAULTS = {"directed": True, "undirected": False}
_DIRECTED = {"true": True, "false": False, "1": True, "0": False}


def read_graphml(data: bytes | str, network: Network) -> Contents:
    """Nested graphs are flattened, with the attribute ``parent``. Of yEd's drawing, labels are kept."""
    contents = _Reader().read(data, network)
    if contents.hints is None and all(map(GENERATED_ID.fullmatch, contents.ids)):
        contents.label_keys = ("name", "label")
    return contents


def graphml_lines(document: Document) -> Iterator[str]:
    """The file, with the node names as ids."""
    columns = document.keyed_columns(xml_key)
    yield from xml_head(document)
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for k, (key, column) in enumerate(columns.items()):
        kind = xml_type(column, "int")
        yield f'  <key id="d{k}" for="node" attr.name="{xml_value(key)}" attr.type="{kind}"/>'
    for key, kind in document.edge_keys().items():
        yield f'  <key id="{key}" for="edge" attr.name="{key}" attr.type="{kind}"/>'
    yield f'  <graph edgedefault="{"directed" if document.directed else "undirected"}">'
    ids = list(map(xml_value, document.names))
    for i, node in enumerate(ids):
        values = {f"d{k}": column.values[i] for k, column in enumerate(columns.values())}
        yield f'    <node id="{node}">{_data(values)}</node>'
    for source, target, values in document.edge_records():
        yield f'    <edge source="{ids[source]}" target="{ids[target]}">{_data(values)}</edge>'
    yield from ("  </graph>", "</graphml>")


def _data(values: Record) -> str:
    return "".join(f'<data key="{key}">{xml_value(v)}</data>' for key, v in values.items() if v is not None)


class _Reader(XmlReader):
    root = "graphml"

    def __init__(self) -> None:
        super().__init__()
        self._keys: dict[tuple[str, str], Declaration] = {}  # by what they are for, and id
        self._last_key = "", Declaration("", "")
        self._directions: list[bool] = []  # the edgedefault of each open graph
        self._owners: list[tuple[str | None, Record]] = []  # the open nodes and edges, with a node's id
        self._data_depth = 0  # how many elements lie round the open <data> or <default>, if there is one
        self._data: Declaration | None = None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._data_depth:  # a drawing, or other XML that is not GraphML
            self._data = None
            if tag in ("NodeLabel", "EdgeLabel"):
                self.collect_text()
        elif tag == "data":
            self._start_data(attributes.get("key", ""))
        elif tag == "edge" or tag == "node":
            self._start_item(tag, attributes)
        elif tag == "graph":
            default = attributes.get("edgedefault", "undirected")
            directed = self.choice(tag, "edgedefault", default, _EDGE_DEFAULTS)
            if not self._directions:
                self.graphs.append(Records(attributes.get("id", ""), directed))
            self._directions.append(directed)
        elif tag == "key":
            self._declare(attributes)
        elif tag == "default":
            self._data_depth, self._data = len(self.path), self._last_key[1]
            self.collect_text()
        elif tag in ("hyperedge", "locator"):
            raise self.error(tag, "cannot be read: a graph holds only listed edges between two nodes.")
        elif tag.lower() in ("node", "edge", "data"):
            raise self.error(tag, "must be in lower case.")

    def end(self, tag: str) -> None:
        if self._data_depth == len(self.path) > 0:
            self._end_data(tag)
        elif self._data_depth:
            if (
                tag in ("NodeLabel", "EdgeLabel")
                and (label := self.collected_text().strip())
                and self._owners
            ):
                self._owners[-1][1].setdefault("label", label)
        elif tag == "edge" or tag == "node":
            self._owners.pop()
        elif tag == "graph":
            self._directions.pop()

    def _declare(self, attributes: dict[str, str]) -> None:
        key, domain = attributes.get("id", ""), attributes.get("for", "all").lower()
        if (domain, key) in self._keys:
            raise self.error("key", f"repeats the id {brief(key)}. Each key needs its own.")
        declaration = Declaration(attributes.get("attr.name", key), attributes.get("attr.type", "string"))
        self._keys[domain, key] = declaration
        self._last_key = domain, declaration

    def _start_item(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._directions:
            raise self.error(tag, "is outside any <graph>. Move it inside.")
        record: Record = {}
        node = None
        if tag == "node":
            node = attributes.pop("id", None)
            if self._owners and self._owners[-1][0] is not None:
                record["parent"] = self._owners[-1][0]
            self.graphs[-1].add_node(node, record, self.line)
        else:
            arc = self._directions[-1]
            if "directed" in attributes:
                arc = self.choice(tag, "directed", attributes.pop("directed"), _DIRECTED)
            ends = attributes.pop("source", None), attributes.pop("target", None)
            self.graphs[-1].add_edge(*ends, arc, record, self.line)
            attributes.pop("id", None)
        if attributes:  # such as the label or weight that some programs put on the element itself
            record |= {key: value for key, value in attributes.items() if ":" not in key and key != "xmlns"}
        self._owners.append((node, record))

    def _start_data(self, key: str) -> None:
        owner = self.path[-1]
        self._data_depth, self._data = len(self.path), None
        if owner == "edge" or owner == "node":
            self._data = self._keys.get((owner, key)) or self._keys.get(("all", key))
            if self._data is None:
                raise self.error(
                    "data", f"has the key {brief(key)}, but no <key> for {owner}s above has that id."
                )
            self.collect_text()

    def _end_data(self, tag: str) -> None:
        text, self._data_depth = self.collected_text(), 0
        if self._data is None:
            return
        value = self._data.value(text, self.line)
        if tag == "data":
            add_value(self._owners[-1][1], self._data.name, value)
            return
        for owner, defaults in self.defaults.items():
            if self._last_key[0] in (owner, "all"):
                defaults[self._data.name] = value
