"""Scores that come with a bound on their error."""

from ..core.display import counted
from ..core.nodes import Nodes
from ..core.results.labelled import EdgeNames
from ..core.results.scores import Scores
from ..core.types import Array


class EstimatedScores(Scores):
    """``Scores`` that are all within ``error`` of the truth, once normalised, with a stated probability.

    Where it was cheaper to compute them exactly, ``error`` is 0, ``confidence`` 1 and ``n_samples`` 0.

    Examples
    --------
    >>> import sociograph as sg
    >>> scores = sg.betweenness_centrality(sg.datasets.karate_club(), error=0.01)
    >>> scores.error, scores.confidence, scores.n_samples
    (0.0, 1.0, 0)
    """

    def __init__(
        self,
        nodes: Nodes | EdgeNames,
        array: Array,
        name: str = "score",
        error: float = 0.0,
        confidence: float = 1.0,
        n_samples: int = 0,
        unit: str | None = None,
    ) -> None:
        super().__init__(nodes, array, name)
        self._error, self._confidence = (error, confidence) if n_samples else (0.0, 1.0)
        self._n_samples, self._unit = n_samples, unit

    @property
    def error(self) -> float:
        """The bound on the absolute error of every normalised score."""
        return self._error

    @property
    def confidence(self) -> float:
        """The least probability that no score at all is past the bound."""
        return self._confidence

    @property
    def n_samples(self) -> int:
        """How many random pairs or sources were searched."""
        return self._n_samples

    @property
    def sample_unit(self) -> str | None:
        """What a sample was: ``"pair"`` or ``"source"``; None if the scores are exact."""
        return self._unit

    def _title(self) -> str:
        if self._unit is None:
            return f"{super()._title()}, exact"
        return (
            f"{super()._title()}, normalised error at most {self._error:g} with probability "
            f"{self._confidence}, from {counted(self._n_samples, self._unit)}"
        )
