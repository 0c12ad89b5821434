"""Names and values as XML text, for GraphML and GEXF."""

import re
from typing import Any

from ....core.errors import InputError
from ...common.document import Column, Document
from ...values import brief

_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# A parser would turn line breaks and tabs into spaces.
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
)
_NOT_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}  # as Gephi and Cytoscape read them


def xml_head(document: Document) -> list[str]:
    """The declaration and the hints."""
    return ['<?xml version="1.0" encoding="UTF-8"?>', f"<!-- {document.hints.comment()} -->"]


def xml_value(value: Any) -> str:
    """A value as it may stand between tags or in double quotes."""
    if not isinstance(value, str):
        text = repr(value).lower()
        return _NOT_FINITE.get(text, text)
    if forbidden := _FORBIDDEN.search(value):
        raise InputError(
            f"XML cannot hold the character {forbidden[0]!r} in {brief(value)}. Remove it, or write GML."
        )
    return value.translate(_ESCAPES)


def xml_key(name: str) -> str:
    """An attribute's name without the characters that XML cannot hold."""
    return _FORBIDDEN.sub("_", name) or "_"


def xml_type(column: Column, integer: str) -> str:
    """The type to declare for an attribute. ``integer`` is the format's word for 32 bits."""
    if column.kind == "int":
        return integer if all(value is None or abs(value) < 2**31 for value in column.values) else "long"
    return {"bool": "boolean", "float": "double"}.get(column.kind, "string")
