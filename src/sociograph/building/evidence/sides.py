"""Whether the two ends are one kind of node."""

import re
from typing import Any

import numpy as np

from ...core.errors import InputError
from ...core.nodes import Nodes
from ...core.types import Array
from ..headings import LIKELY_ENDS, RELATIVE, end_columns
from ..tables import Table
from .values import FEW_ROWS

_UNLIKELY = 4.6  # the natural logarithm of a hundred to one
_ID = re.compile("(id|idx|index|key|no|number)$")


def check_one_mode(columns: Table, positions: tuple[int, int], ends: list[Array], nodes: Nodes) -> None:
    """Ask if two columns are headed like different things, and share numbers as two numberings would."""
    headings = [columns.names[i] for i in positions]
    if (
        nodes.array.dtype == object
        or min(len(_kind(heading)) for heading in headings) < 3
        or are_one_kind(*headings)
    ):
        return
    kinds = sorted(map(_kind, headings), key=len)
    if kinds[0] in kinds[1]:  # as in node and next_node
        return
    leaving, arriving = (np.bincount(end, minlength=len(nodes)).astype(np.float64) for end in ends)
    shared = ends[0][ends[0] == ends[1]]
    # Separate numberings give both ends of a row the same number by chance, and put either first.
    by_chance = leaving @ arriving / max(len(ends[0]), 1)
    # A dozen rows in one order are no chance, so the top of a long table will do.
    is_ordered = len(ends[0]) >= FEW_ROWS * 2 and len(set(np.sign(ends[0] - ends[1])[:1000].tolist())) == 1
    if not len(shared) and (by_chance > _UNLIKELY or is_ordered):
        return
    shared = shared if len(shared) else np.flatnonzero(leaving * arriving)
    if len(shared):
        name = nodes[shared.min()]
        raise InputError(
            f"Are {headings[0]} {name} and {headings[1]} {name} the same node? If the two columns number "
            "different things, pass bipartite=True to keep them apart. If not, pass bipartite=False."
        )


def _kind(heading: Any) -> str:
    """What a heading calls the things in its column: "user" for user_id or userId2."""
    return _ID.sub("", re.sub(r"[\W\d_]", "", heading.casefold())) if isinstance(heading, str) else ""


def are_one_kind(first: Any, second: Any) -> bool:
    """Whether two headings name the same things, as caller and callee do, or home team and away team."""
    if not (isinstance(first, str) and isinstance(second, str)):
        return False
    one, other = _kind(first), _kind(second)
    if end_columns([first, second]) or {(one, other), (other, one)} & set(LIKELY_ENDS):
        return True
    # They may differ in an ending of up to three letters, or in the word before a shared last one.
    shared = next(
        (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other))
    )
    is_alike = (shared >= 3 or one == other) and max(len(one), len(other)) - shared <= 3
    return is_alike or one[-4:] == other[-4:] or bool(RELATIVE.match(one) or RELATIVE.match(other))
