"""Names and attribute values as text, and back."""

import ast
import datetime
import math
import re
from collections.abc import Callable, Iterable
from html.entities import name2codepoint
from typing import Any

import numpy as np

from ..core.errors import InputError
from ..core.nodes import plain
from .limits import MAX_DEPTH

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,600}")
_REFERENCE = re.compile(r"&(?:#([0-9]{1,7})|#[xX]([0-9a-fA-F]{1,6})|([A-Za-z0-9]{2,8}));")
_ENTITIES = {**name2codepoint, "apos": 39}
_TRUTH = {"true": True, "1": True, "false": False, "0": False}
_NOT_FINITE = ("nan", "inf", "-inf")


def brief(value: Any) -> str:
    """A value for a message, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def integers_or_text(names: Iterable[Any]) -> list[Any]:
    """Names as integers if every one is spelled as Python spells integers, otherwise as text."""
    texts = list(map(str, names))
    return list(map(int, texts)) if all(map(_INTEGER.fullmatch, texts)) else texts


def number_or_text(word: str) -> Any:
    """The number that a bare word spells, or else the word."""
    if "_" not in word:
        for convert in (int, float):
            try:
                return convert(word)
            except ValueError:
                pass
    return word


def escape(text: str, unsafe: re.Pattern[str]) -> str:
    """The text with each unsafe character as a numeric reference such as ``&#34;``."""
    return unsafe.sub(lambda match: f"&#{ord(match[0])};", text)


def unescape(text: str) -> str:
    """The text with its references resolved. Unlike ``html.unescape``, this leaves ``?a=1&copy=2`` alone."""
    return _REFERENCE.sub(_referenced, text) if "&" in text else text


def _referenced(match: re.Match[str]) -> str:
    decimal, hexadecimal, name = match.groups()
    code = _ENTITIES.get(name) if name else int(decimal) if decimal else int(hexadecimal, 16)
    return match[0] if code is None or code > 0x10FFFF else chr(code)


def floats_if_mixed(values: list[Any]) -> list[Any]:
    """A mix of integers and floats as floats, where that changes no value: programs write 2.0 as 2."""
    mixed = set(map(type, values)) - {type(None)} == {int, float}
    if mixed and all(abs(value) <= 2**53 for value in values if type(value) is int):
        return [None if value is None else float(value) for value in values]
    return values


def kind_of(values: Iterable[Any]) -> str:
    """How a column is written: as "bool", "int", "float", "date" or "text", or else as Python "literal"s."""
    present = [value for value in values if value is not None]
    types = set(map(type, present))
    if types == {int}:
        return "int" if min(present) >= -(2**63) and max(present) < 2**63 else "literal"
    if types == {bool} or types == {float}:
        return types.pop().__name__
    if types and all(issubclass(kind, datetime.date) for kind in types):
        return "date"
    return "text" if all(issubclass(kind, str) for kind in types) else "literal"


def fits_json(value: Any, sequence: Any = list, depth: int = 0) -> bool:
    """Whether JSON gives a value back unchanged, if its arrays are read as lists, or else as flat tuples."""
    if type(value) is sequence and depth < (MAX_DEPTH if sequence is list else 1):
        return all(fits_json(item, sequence, depth + 1) for item in value)
    if type(value) is dict and sequence is list and depth < MAX_DEPTH:
        return all(type(key) is str and fits_json(item, list, depth + 1) for key, item in value.items())
    return value is None or type(value) in (str, int, bool) or (type(value) is float and math.isfinite(value))


def literal(value: Any, what: str) -> str:
    """A value as a Python literal that reads back as the same value."""
    try:
        built_in = _built_in(value)
        text = repr(built_in)
        if text in _NOT_FINITE or from_literal(text) == built_in:
            return text
    except (ValueError, RecursionError):
        pass
    raise InputError(
        f"{what} {brief(value)} is a {type(value).__name__} that this format cannot hold. "
        "Turn it into text, a number, or a tuple of those; or try an .npz file."
    )


def _built_in(value: Any) -> Any:
    value = value.tolist() if isinstance(value, np.ndarray) else plain(value)
    if isinstance(value, tuple | list):
        return (tuple if isinstance(value, tuple) else list)(map(_built_in, value))
    if isinstance(value, dict):
        return dict(map(_built_in, value.items()))
    return value


def from_literal(text: Any) -> Any:
    """The value of a Python literal. Nothing is run."""
    try:
        return float(text) if text in _NOT_FINITE else ast.literal_eval(str(text))
    except (SyntaxError, TypeError, MemoryError, RecursionError) as error:
        raise ValueError(text) from error


def to_bool(value: Any) -> bool:
    """True or false, in any letter case, or 1 or 0."""
    if (truth := _TRUTH.get(str(value).strip().lower())) is None:
        raise ValueError(value)
    return truth


def to_int(value: Any) -> int:
    """A whole number, which some programs write as ``3.0``."""
    number = number_or_text(str(value))
    if isinstance(number, str) or number % 1 != 0:
        raise ValueError(value)
    return int(number)


def to_float(value: Any) -> float:
    """A number. One too large for a float becomes infinite."""
    return value if isinstance(value, float) else float(str(value))


def to_date(value: Any) -> datetime.date:
    """A date, or a date with a time, from ISO 8601 text."""
    text = str(value)
    return (datetime.datetime if "T" in text else datetime.date).fromisoformat(text)


READERS: dict[str, Callable[[Any], Any]] = {
    "bool": to_bool,
    "int": to_int,
    "float": to_float,
    "date": to_date,
    "text": str,
    "literal": from_literal,
    "json": lambda value: value,
}
