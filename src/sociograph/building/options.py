"""What the caller asks for, and what a source says of itself. The first goes before the second."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, get_args

import numpy as np

from ..core.arguments.options import check_choice, check_number
from ..core.data.node_data import NodeData
from ..core.errors import InputError
from ..core.time.parsing import UNITS
from ..core.types import Array, Duplicates, MissingEnds

ROLES = ("source", "target", "weight", "length", "edge_type", "time", "end")


@dataclass(frozen=True)
class Options:
    """The options of ``from_edges``, which every way to make a graph shares."""

    directed: bool | None = None
    source: Any = None
    target: Any = None
    weight: Any = None
    length: Any = None
    edge_type: Any = None
    time: Any = None
    end: Any = None
    time_unit: str | None = None
    time_format: str | None = None
    nodes: Any = None
    node_data: Any = None
    edge_data: Any = True
    bipartite: bool | None = None
    duplicates: Duplicates | None = None
    signed: bool = False
    missing_weight: float | None = None
    missing_ends: MissingEnds = "error"

    def __post_init__(self) -> None:
        for name in ("directed", "bipartite", "signed"):  # the text "False" would count as true
            if not isinstance(flag := getattr(self, name), bool | np.bool_ | None):
                raise InputError(f"{name} must be one of True, False, None, not {flag!r}.")
        check_choice("duplicates", self.duplicates, (None, *get_args(Duplicates)))
        check_choice("missing_ends", self.missing_ends, get_args(MissingEnds))
        check_choice("time_unit", self.time_unit, (None, *UNITS))
        if not isinstance(self.time_format, str | None):
            raise InputError(f'time_format must be text such as "%d/%m/%Y", not {self.time_format!r}.')
        if self.missing_weight is not None:
            check_number("missing_weight", self.missing_weight)
        if "length" in self.columns() and self.weight is not None and self.weight is not False:
            raise InputError("Give weight= (strengths) or length= (distances), not both.")

    def for_spells(self) -> Self:
        """The options for rows that repeat an edge's one weight at each of its times: it is not summed."""
        is_open = self.duplicates is None and self.weight is not False
        return replace(self, duplicates="max") if is_open else self

    def columns(self) -> dict[str, Any]:
        """The options that name a column, by role."""
        given = {role: getattr(self, role) for role in ROLES}
        return {role: column for role, column in given.items() if not isinstance(column, bool | None)}

    @property
    def chooses_weights(self) -> bool:
        """Whether the caller has said which numbers to take, if any."""
        return not (self.weight is None or self.weight is True) or self.length is not None


@dataclass(frozen=True)
class Declared:
    """What a source says of itself, beside its table of edges."""

    roles: Mapping[str, int | None] = field(default_factory=dict)  # a column's position, or None for none
    plain: Collection[int] = ()  # columns whose headings give them no role
    directed: bool | None = None
    arcs: Array | None = None  # whether each row is directed, where a source may mix the two
    ends: tuple[Array, Array] | None = None  # as positions in node_data, whose order the nodes then keep
    node_data: NodeData | None = None
    graph_data: Mapping[Any, Any] = field(default_factory=dict)
    reading: Mapping[str, Any] = field(default_factory=dict)  # the fields of a Reading that it settles
    ones_are_filler: bool = False  # whether it gives a weight of 1 to edges that have none
    is_matrix: bool = False  # whether its rows are only the cells of a matrix, and need not be kept
    remarks: tuple[str, ...] = ()  # for the repr
