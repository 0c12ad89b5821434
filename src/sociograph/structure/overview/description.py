"""The result of ``describe``."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ...core.extras import require
from ...core.results.base import Preview, Result

if TYPE_CHECKING:
    import pandas


class Description(Result, Mapping[str, Any]):
    """A read-only mapping from the name of each figure to its value. It prints as a table.

    Examples
    --------
    >>> import sociograph as sg
    >>> summary = sg.describe(sg.datasets.karate_club())
    >>> summary["n_edges"], summary["diameter"], summary.sampled
    (78, 5.0, [])
    """

    def __init__(self, kind: str, figures: dict[str, Any], notes: dict[str, str], sampled: list[str]) -> None:
        self._kind, self._figures, self._notes, self._sampled = kind, figures, notes, sampled

    @property
    def notes(self) -> dict[str, str]:
        """What to know about some figures, such as how they were sampled, by their names."""
        return dict(self._notes)

    @property
    def sampled(self) -> list[str]:
        """The names of the figures that are estimates or bounds. All others are exact."""
        return list(self._sampled)

    def to_pandas(self) -> "pandas.Series":
        """The figures as a Series. Those of several graphs join into a table with ``pandas.DataFrame``.

        Returns
        -------
        pandas.Series
        """
        return require("pandas", "pandas").Series(self._figures, dtype=object, name="value")

    def __getitem__(self, name: str) -> Any:
        if name not in self._figures:
            raise KeyError(f"There is no figure {name!r} for this graph. It has {', '.join(self)}.")
        return self._figures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def _content(self) -> dict[str, Any]:
        """An estimate must not pass for an exact figure once it is saved."""
        sampled = {name: self._notes[name] for name in self._sampled}
        return self._figures | ({"sampled": sampled} if sampled else {})

    def _title(self) -> str:
        return f"Description: {self._kind}"

    def _preview(self) -> Preview:
        rows = [(name, _text(value), self._notes.get(name, "")) for name, value in self.items()]
        return Preview(["figure", "value", "note"], rows, len(rows))

    def __repr__(self) -> str:
        rows = list(self._preview().rows)
        left, right = (max(len(str(row[column])) for row in rows) for column in (0, 1))
        lines = [f"  {name:{left}}  {value:>{right}}  {note}".rstrip() for name, value, note in rows]
        return "\n".join([self._title(), *lines])


def _text(value: float) -> str:
    if value != value:
        return "undefined"
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"
