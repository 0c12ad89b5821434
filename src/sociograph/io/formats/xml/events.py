"""What GraphML and GEXF share: walking an XML file safely, and gathering its nodes and edges."""

import re
from typing import Any

from ....core.errors import FileFormatError, LimitError, SociographError
from ....core.threads.meter import advance
from ...common.contents import Contents, Items, Network, Record, add_value, choose_network
from ...common.hints import MARK, Hints, parse_hints
from ...text.lines import line_at
from ...values import brief
from .declarations import Declarations

_BLOCK = 2**24  # characters in one call of the parser, which takes under a second
_ENTITY = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!amp;|lt;|gt;|quot;|apos;)([^\s#&;<]+);", re.S
)
GENERATED_ID = re.compile(r"n[0-9]+(::n[0-9]+)*")  # as igraph, yEd and graph-tool number their nodes


def without_namespaces(attributes: dict[str, str]) -> dict[str, str]:
    """An element's XML attributes, less those that belong to XML itself or to another vocabulary."""
    return {key: value for key, value in attributes.items() if ":" not in key and key != "xmlns"}


def add_beside(record: Record, plain: dict[str, str], tag: str, name: str, text: str, value: Any) -> None:
    """Add a value to a node or an edge, whose record began as its XML attributes, ``plain``.

    One of those that has the same name stays, as ``node.name``, if it differs.
    """
    if name in plain:
        del record[name]
        if (written := plain.pop(name)) != text:
            record[f"{tag}.{name}"] = written
    add_value(record, name, value)


class XmlReader:
    """Has the parser call ``start`` and ``end`` for each element inside the root.

    Calls of Python functions are most of the time that a file takes, so those two see to the usual elements
    themselves, with as few further calls as they can.
    """

    root = ""

    def __init__(self, declarations: Declarations) -> None:
        from xml.parsers import expat

        self.parser = expat.ParserCreate(intern=None)  # looking names up costs more than it saves
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start_root
        self.parser.EndElementHandler = self.end
        self.parser.CommentHandler = self._comment
        self.parser.StartDoctypeDeclHandler = self._doctype
        self.path: list[str] = []  # the open elements, without the current one
        self.graphs: list[Items] = []
        self.declarations = declarations
        self.defaults: dict[str, Record] = {"node": {}, "edge": {}}
        self._hints: Hints | None = None
        self.text: list[str] = []
        self.add_text = self.text.append
        self._has_doctype = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        """An element opens, and must be put on ``path``, unless that is ``MAX_DEPTH`` long."""
        raise NotImplementedError

    def end(self, _: str) -> None:
        """An element closes, and must be taken off ``path``."""
        raise NotImplementedError

    @classmethod
    def read(cls, data: bytes | str, network: Network) -> Contents:
        """The wanted graph of a file."""
        reader = cls(Declarations())
        reader._walk(data)
        if reader.declarations.came_late:
            reader = cls(Declarations(reader.declarations.known))
            reader._walk(data)
        graph = reader.graphs[choose_network([graph.name for graph in reader.graphs], network)]
        contents = graph.contents(len(data), reader.defaults, add_nodes=True)
        contents.hints = reader._hints
        contents.remarks += reader.declarations.remarks()
        return contents

    def _walk(self, data: bytes | str) -> None:
        if not data or data.isspace():
            raise FileFormatError("it is empty from line 1 on. Copy or export it again.")
        for start in range(0, len(data), _BLOCK):
            advance(start / len(data))
            self._parse(data[start : start + _BLOCK], start + _BLOCK >= len(data))
        if self._has_doctype:
            _refuse_unknown_entities(data)

    def _parse(self, block: bytes | str, is_last: bool) -> None:
        from xml.parsers import expat

        try:
            self.parser.Parse(block, is_last)
        except SociographError:
            raise
        except expat.ExpatError as error:
            raise FileFormatError(
                f"line {error.lineno}, column {error.offset + 1} is not well-formed XML: "
                f"{expat.ErrorString(error.code)}. Correct it (& is written &amp;), copy the file again if "
                "it was cut off, or pass encoding= if it is not in the encoding it declares."
            ) from None
        except (LookupError, ValueError) as error:
            raise FileFormatError(f"line {self.line} cannot be decoded: {error}. Pass encoding=.") from error

    @property
    def line(self) -> int:
        """The line of the current element."""
        return self.parser.CurrentLineNumber

    def error(self, tag: str, problem: str) -> FileFormatError:
        """The error for the current element."""
        return FileFormatError(f"the <{tag[:60]}> in line {self.line} {problem}")

    def choice(self, tag: str, key: str, value: str, meanings: dict[str, bool]) -> bool:
        """What one of a few allowed words means."""
        if (meaning := meanings.get(value.strip().lower())) is None:
            raise self.error(tag, f"has {key}={brief(value)}. Use {' or '.join(meanings)}.")
        return meaning

    def collect_text(self) -> None:
        """Start to gather text. Between the values there is only white space, which needs no call."""
        self.text.clear()
        self.parser.CharacterDataHandler = self.add_text

    def collected_text(self) -> str:
        """Stop gathering text, and give it."""
        self.parser.CharacterDataHandler = None
        return "".join(self.text)

    def _start_root(self, tag: str, _attributes: dict[str, str]) -> None:
        if (tag := tag.rpartition(":")[2]) != self.root:
            advice = f'Pass format="{tag}"' if tag in ("graphml", "gexf") else "Export it as GraphML or GEXF"
            raise self.error(tag, f"should be <{self.root}>. {advice}.")
        self.path.append(tag)
        self.parser.StartElementHandler = self.start

    def _comment(self, text: str) -> None:
        if text.strip().startswith(f"{MARK} {{"):
            self._hints = parse_hints(text.strip().removeprefix(MARK), self.line)

    def _doctype(self, _name: str, _system: str | None, _public: str | None, has_subset: bool) -> None:
        self._has_doctype = True
        if has_subset:
            raise LimitError(
                f"the DOCTYPE in line {self.line} has declarations of its own. They are refused, because "
                "XML entities can expand without limit. Remove them, and write the entities out."
            )


def _refuse_unknown_entities(data: bytes | str) -> None:
    """Where a file names a DTD, which is never fetched, the parser drops unknown entities without a word."""
    text = data if isinstance(data, str) else data.replace(b"\0", b"").decode("latin-1")  # only ASCII matters
    for match in _ENTITY.finditer(text):
        if match[1]:
            line = line_at(text, match.start())
            raise FileFormatError(f"line {line} uses the unknown entity {brief(match[1])}. Write it out.")
