"""Results that are tables, as aligned text and as keys for JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..core.display import cell


def text_table(header: Sequence[object], rows: Sequence[Sequence[object]], total: int) -> str:
    """The first rows out of ``total``, in aligned columns."""
    texts = [list(map(cell, row)) for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    lines = ["  ".join(map(str.rjust, row, widths)) for row in texts]
    return "\n".join(lines + [f"and {total - len(rows):,} more"] * (total > len(rows)))


def json_keys(names: Iterable[Any]) -> list[Any]:
    """The names, with any that JSON cannot take as a key, such as a tuple, as its ``repr``."""
    return [name if isinstance(name, str | int | float) else repr(name) for name in names]
