"""The small results: lists of paths and of recommendations."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from ..core.display import ROWS_SHOWN, cell, html_table
from ..core.extras import require

Row = TypeVar("Row")


class Rows(Sequence[Row]):
    """A read-only list of records, each made when it is asked for, that can show itself as a table."""

    _columns: tuple[str, ...]

    def __getitem__(self, place: Any) -> Any:
        places = range(len(self))[place]
        return [self._row(i) for i in places] if isinstance(places, range) else self._row(places)

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Rows | list) else NotImplemented

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each record."""
        return require("pandas", "pandas").DataFrame(list(self), columns=list(self._columns))

    def __repr__(self) -> str:
        lines = ["  ".join(map(cell, self._cells(row))) for row in self[:ROWS_SHOWN]]
        more = [f"and {len(self) - ROWS_SHOWN:,} more"] if len(self) > ROWS_SHOWN else []
        return "\n  ".join([self._title(), *lines, *more])

    def _repr_html_(self) -> str:
        return html_table(self._title(), self._columns, map(self._cells, self[:ROWS_SHOWN]), len(self))

    def _row(self, place: int) -> Row:
        raise NotImplementedError

    def _title(self) -> str:
        raise NotImplementedError

    def _cells(self, row: Row) -> Sequence[object]:
        raise NotImplementedError


class Path(NamedTuple):
    """The ``nodes`` from a source on, the ``amount`` that came along them, and its ``share`` of the score."""

    nodes: tuple[Any, ...]
    amount: float
    share: float


@dataclass(frozen=True, repr=False, eq=False)
class Explanation(Rows[Path]):
    """The strongest paths to a ``node``, as a list of records with ``nodes``, ``amount`` and ``share``.

    Their amounts and ``rest``, which came by all other paths, add up to ``score``. ``proven`` is false
    only if a long diffusing or accumulating run had too many nearly equal paths to compare them all.
    """

    node: Any
    score: float
    paths: tuple[Path, ...]
    rest: float
    proven: bool = True

    _columns = Path._fields

    def __len__(self) -> int:
        return len(self.paths)

    def _row(self, place: int) -> Path:
        return self.paths[place]

    def _title(self) -> str:
        rest = f", {self.rest / self.score:.1%} of it by other paths" if self.rest else ""
        unproven = " (there may be stronger ones)" * (not self.proven)
        return f"Explanation: {cell(repr(self.node))} has {self.score:.4g}{rest}{unproven}"

    def _cells(self, row: Path) -> Sequence[object]:
        return joined(row.nodes, " > "), f"{row.amount:.4g}", f"{row.share:.1%}"


def joined(names: Iterable[Any], separator: str) -> str:
    """Names as one piece of text."""
    return separator.join(map(str, names))


def counted(count: int, noun: str) -> str:
    """A number and its noun."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
