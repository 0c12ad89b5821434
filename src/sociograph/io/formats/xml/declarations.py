"""The names and types that GraphML and GEXF declare for attributes, and values that do not fit them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ...values import READERS, brief, number_or_text, to_int

_KINDS = {
    **dict.fromkeys(["boolean", "bool"], "bool"),
    **dict.fromkeys(["int", "integer", "long", "short", "byte", "biginteger"], "int"),
    **dict.fromkeys(["float", "double", "bigdecimal"], "float"),
}
_MISSING = ("", "null", "none", "na", "<na>", "nan")  # as Java, Python, R and pandas print it


def _integer(text: str) -> int:
    return int(text) if text.isdecimal() else to_int(text)


_READERS = READERS | {"float": float, "int": _integer}  # these save calls for each value


@dataclass(slots=True)
class Declaration:
    """The name and the type of an attribute, and what turns text into a value of that type."""

    name: str
    type: str = "string"
    reader: Callable[[str], Any] = field(init=False)

    def __post_init__(self) -> None:
        self.reader = _READERS[_KINDS.get(self.type.lower(), "text")]


class Declarations:
    """The attributes of a file, by id and then by what they are for: "node", "edge" or another domain."""

    def __init__(self, known: dict[str, dict[str, Declaration]] | None = None) -> None:
        self.known = known or {}
        self.came_late = False  # whether a value came before its declaration, so that it must be read again
        self._guessed: set[str] = set()
        self._as_text: dict[str, None] = {}

    def declare(self, domain: str, key: str, declaration: Declaration) -> None:
        """Add a declaration. Cytoscape repeats them; two that disagree leave the values as text."""
        domains = self.known.setdefault(key, {})
        self.came_late |= key in self._guessed
        if (first := domains.setdefault(domain, declaration)) != declaration:
            domains[domain] = Declaration(first.name if first.name == declaration.name else key)
            self._as_text[domains[domain].name] = None

    def find(self, domain: str, key: str, *, any_domain: bool = False) -> Declaration:
        """The declaration for a value. Without one, the value is text under the name of its key."""
        domains = self.known.get(key, {})
        if found := domains.get(domain) or domains.get("all"):
            return found
        self._guessed.add(key)
        return next(iter(domains.values())) if any_domain and domains else Declaration(key)

    def value(self, declaration: Declaration, text: str) -> Any:
        """The value that a text stands for. One that does not fit its type is kept as it is written."""
        try:
            return declaration.reader(text)
        except ValueError:
            if text.strip().lower() in _MISSING:
                return None
        # NetworkX declares the type of the first value, whatever the others are.
        if isinstance(value := number_or_text(text), str):
            self._as_text[declaration.name] = None
        return value

    def remarks(self) -> list[str]:
        """What the repr says about values that do not fit their type."""
        return [f"text kept in {brief(list(self._as_text))}"] if self._as_text else []
