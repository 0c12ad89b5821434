"""What ``find_communities`` returns."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from ...core.display import counted
from ...core.extras import require
from ...core.nodes import Nodes
from ...core.results.base import Preview, Result, json_ready
from ...core.results.partition import Partition
from ...core.types import Array

if TYPE_CHECKING:
    import pandas


class Scale(NamedTuple):
    """One row of ``Scales``.

    It has a ``resolution``, the ``n_clusters`` found there, the share of the weight that lies ``inside``
    them, their ``evidence`` in nats, whether they were passed over as ``blurred`` pieces of a continuum, and
    whether this is the scale that was ``chosen``.
    """

    resolution: float
    n_clusters: int
    inside: float
    evidence: float
    blurred: bool
    chosen: bool

    def to_dict(self) -> dict[str, Any]:
        """Give the row as plain values that ``json.dumps`` takes.

        Returns
        -------
        dict
        """
        return json_ready(self)


class Scales(Result, Sequence[Scale]):
    """A read-only list with a ``Scale`` for each resolution tried, coarsest first. It prints as a table.

    ``to_dict()`` maps each column's name to its values.
    """

    def __init__(self, rows: Sequence[Scale]) -> None:
        self._rows = sorted(map(tuple, rows))

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, position: int) -> Scale: ...
    @overload
    def __getitem__(self, position: slice) -> list[Scale]: ...
    def __getitem__(self, position: int | slice) -> Scale | list[Scale]:
        if isinstance(position, slice):
            return list(map(Scale._make, self._rows[position]))
        return Scale._make(self._rows[position])

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows as a DataFrame.

        Returns
        -------
        DataFrame
            A column for each field of ``Scale``.
        """
        return require("pandas", "pandas").DataFrame(self._content())

    def __repr__(self) -> str:
        rows = [Scale._fields, *self._cells()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)).rstrip() for row in rows)

    def _cells(self) -> list[tuple[str, ...]]:
        return [
            (
                *(f"{resolution:,.0f}" if resolution >= 100 else f"{resolution:.3g}", f"{n_clusters:,}"),
                *(f"{inside:.3f}", f"{evidence:,.1f}", "yes" if blurred else "", "yes" if chosen else ""),
            )
            for resolution, n_clusters, inside, evidence, blurred, chosen in self
        ]

    def _content(self) -> dict[str, list[Any]]:
        return {field: [getattr(row, field) for row in self] for field in Scale._fields}

    def _title(self) -> str:
        return f"Scales: {counted(len(self), 'resolution')}"

    def _preview(self) -> Preview:
        return Preview(Scale._fields, self._cells(), len(self))


class Communities(Partition):
    """A ``Partition`` from ``find_communities``, with the scale that was chosen and the evidence for it."""

    def __init__(self, nodes: Nodes, labels: Array, evidence: float, scales: Scales) -> None:
        super().__init__(nodes, labels, "community", objective=evidence)
        self._evidence, self._scales = float(evidence), scales

    @property
    def evidence(self) -> float:
        """By how many nats the communities shorten the description of the graph; 0 if they do not.

        The odds for them, against a random graph with the same degrees, are about ``exp(evidence)`` to 1.
        """
        return self._evidence

    @property
    def significant(self) -> bool:
        """Whether there is evidence of communities. If not, the clusters are just the components."""
        return self._evidence > 0

    @property
    def resolution(self) -> float:
        """The resolution of modularity at which the communities of the largest component were found."""
        return next(scale.resolution for scale in self._scales if scale.chosen)

    @property
    def scales(self) -> Scales:
        """The scales that were compared for the largest component, as a table."""
        return self._scales

    def _title(self) -> str:
        verdict = "not significant"
        if self.significant:
            verdict = f"resolution {self.resolution:.3g}, evidence {self._evidence:,.1f} nats"
        return f"Communities: {len(self):,} in {counted(self.n_clusters, 'cluster')}, {verdict}"
