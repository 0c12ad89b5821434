"""From the edge attributes of a file to weights or lengths, types, and a note on those left unused."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np

from ...core.display import counted
from ...core.edges import EdgeTable
from ...core.errors import FileFormatError, InputError, InputTypeError
from ...core.nodes import Nodes, name_array, number_names, object_array
from ...core.types import Array
from ..values import brief, from_literal, integers_or_text, number_or_text, to_float
from .contents import Choices, Contents, Repeated, find_key

Describe = Callable[[int], str]

_DIGIT = re.compile(r"[0-9]")
_NAMED_UNUSED = 3  # attributes in the repr; more only if they could be weights
_SEARCHED_UNUSED = 40  # attributes whose values are looked at


def choose_key(contents: Contents, option: str, given: Any, *usual: str) -> str | None:
    """The edge attribute that an option names, or else the first of the usual ones."""
    if given is False:
        return None
    if given is not None and not isinstance(given, str | bool):
        raise InputTypeError(f"{option}= takes the name of an edge attribute in this format, not {given!r}.")
    key = find_key(contents.edge_columns, *((given,) if isinstance(given, str) else usual))
    if key is None and given is not None and len(contents.source):
        raise InputError(
            f"{option}={given!r}, but no edge has that attribute. "
            f"Edges have {brief(list(contents.edge_columns))}."
        )
    return key


def choose_values(contents: Contents, choices: Choices) -> tuple[str | None, bool]:
    """The edge attribute that holds the numbers, and whether they are lengths."""
    if choices.length not in (None, False):
        if choices.weight not in (None, False):
            raise InputError("give weight= (strengths) or length= (distances), not both.")
        return choose_key(contents, "length", choices.length, "length") or "length", True
    written = contents.hints.values if contents.hints else ""
    if written and choices.weight in (None, True) and choices.length is None:
        key = find_key(contents.edge_columns, written, "weight")
        if key or not len(contents.source):
            return key or written, written == "length"
    key = choose_key(
        contents, "weight", choices.weight, *(["weight"] if contents.hints else contents.weight_keys)
    )
    if (
        choices.weight is None
        and isinstance(choices.edge_type, str)
        and key == find_key(contents.edge_columns, choices.edge_type)
    ):
        return None, False
    if choices.weight is None and key and key.lower() == "value" and _only_words(contents.edge_columns[key]):
        return None, False
    return key, False


def _only_words(column: Any) -> bool:
    """Whether an attribute holds nothing like a number, not even one spelled 0,5."""
    return all(value is None or (isinstance(value, str) and not _DIGIT.search(value)) for value in column)


def edge_values(contents: Contents, key: str | None, is_length: bool, describe: Describe) -> Array | None:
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


def edge_types(contents: Contents, key: str | None) -> tuple[Array | None, tuple[Any, ...]]:
    hinted = contents.hints.types if contents.hints and key in (None, contents.type_key) else {}
    if key is None and (len(contents.source) or not hinted):
        return None, ()
    column = contents.edge_columns.get(key or "", [])
    if isinstance(column, np.ndarray) and column.dtype == object:  # the final types
        (codes,), types = number_names([column])
        return codes, tuple(types)
    texts = ["" if value is None else str(value) for value in column]
    (codes,), distinct = number_names([object_array(texts)])
    if hinted:
        written = {text: from_literal(value) for text, value in hinted.items()}
        found = [written.get(text, text) for text in distinct]
        types = Nodes(object_array(dict.fromkeys([*written.values(), *found])))
        return types.positions(found)[codes], tuple(types)
    (order,), types = number_names([name_array(integers_or_text(distinct))])
    return order[codes], tuple(types)


def edge_note(contents: Contents, edges: EdgeTable, value_key: str | None, type_key: str | None) -> str:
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
