"""Matching labelled rows and columns by their labels."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from ..core.errors import InputError


def label_order(labels: Iterable[Hashable], wanted: Iterable[Hashable]) -> list[int] | None:
    """Where each wanted label is among ``labels``; None unless they are the same distinct labels."""
    labels, wanted = list(labels), list(wanted)
    if labels == wanted:
        return list(range(len(labels)))
    position = {label: place for place, label in enumerate(labels)}
    same = len(labels) == len(position) == len(wanted) and position.keys() == set(wanted)
    return [position[label] for label in wanted] if same else None


def is_default_index(labels: Iterable[Hashable]) -> bool:
    """Whether labels only count from 0, as those do that pandas gives to unlabelled data."""
    return all(label == place for place, label in enumerate(labels))


def is_record(row: object) -> bool:
    """Whether a row names its values: a dict or a pandas Series."""
    return isinstance(row, Mapping) or (hasattr(row, "iloc") and getattr(row, "ndim", None) == 1)


def record_values(records: list[Any]) -> tuple[list[list[Any]], list[Any]]:
    """The values of dicts or Series that have the same keys, in the order of the first; and those keys."""
    columns, rows = list(records[0].keys()), []
    for place, record in enumerate(records):
        keys, values = list(record.keys()), [value for _, value in record.items()]
        if (order := label_order(keys, columns)) is None:
            raise InputError(
                f"Row {place} has the columns {keys!r:.200}, but row 0 has {columns!r:.200}. "
                "Give every row the same columns, as pandas.DataFrame(rows).fillna(0) does for a list."
            )
        rows.append([values[column] for column in order])
    return rows, columns


def as_sections(document: Any) -> dict[Any, Any]:
    """A document as ``{section: text}``. A Series is a row of a table, or if numbered, a list of words."""
    named = is_record(document) and (isinstance(document, Mapping) or document.index.dtype.kind == "O")
    return dict(document.items()) if named else {"text": document}
