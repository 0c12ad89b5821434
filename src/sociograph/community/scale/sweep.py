"""Partitions over a range of resolutions, good enough to choose among.

From resolution 1 the sweep climbs, one pass of Louvain a step, until the evidence falls. From the best of
those partitions it descends by merging whole communities, which costs little. Every component has its own
null model, so a resolution means the same to it whatever else the graph holds.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows
from ...core.types import Array
from ...kernels.coarsening import contracted
from .._leiden.level import compact
from .._leiden.maximize import first_groups, maximize
from .evidence import Fit, Judge

_MOST_CLIMBS = 7  # a guard: each step at least doubles the resolution, and real graphs take two to four
_MOST_PASSES = 5  # once the sweep has made this many, it descends by merging alone
# Evidence that falls by less than this share, or nats, may be the search's bad luck.
_FALL, _SLACK = 0.03, 10.0
_SAFE = 0.4  # a community without inner structure splits at about 0.6 times its rate of edges over chance
# A community that is still whole at this many times the likeliest resolution has so many edges between any
# of its parts that dividing it would lose evidence.
_OVERSHOOT = 2.0
# Short steps miss no scale that persists over a factor of 2; long ones only complete the table.
_STEP_DOWN, _LEAP_DOWN = 2**0.5, 8.0
_LOWEST = 1e-9  # below this resolution, all that is linked merges


class Trial(NamedTuple):
    """A partition of the whole graph, the resolution that gave it, and its fit in each component."""

    resolution: float
    labels: Array
    fit: Fit


class Sweep:
    """Finds and judges partitions of a graph without self-loops. ``trials`` lists those of the sweep."""

    def __init__(
        self,
        matrix: csr_array,
        directed: bool,
        judge: Judge,
        generator: "np.random.Generator",
        workers: int | None,
        layers: list[csr_array],
        step: Callable[[], object],
    ) -> None:
        self.matrix, self.directed, self.judge = matrix, directed, judge
        self.generator, self.workers, self.layers = generator, workers, layers
        self.step = step
        self.trials: list[Trial] = []

    def search(self, matrix: csr_array, labels: Array | None, resolution: float, refining: bool) -> Array:
        """What one pass of Louvain, or with ``refining`` of Leiden, makes of some labels."""
        labels = maximize(
            matrix,
            self.directed,
            self.generator,
            resolution=resolution,
            groups=self.judge.parts,
            layers=self.layers,
            initial=labels,
            n_iterations=1,
            refining=refining,
            workers=self.workers,
        )
        self.step()
        return labels

    def improved(self, labels: Array, resolution: float, refining: bool = False) -> Trial:
        """Search the whole graph, and judge the result."""
        return self.trial(resolution, self.search(self.matrix, labels, resolution, refining))

    def trial(self, resolution: float, labels: Array) -> Trial:
        """Judge some labels."""
        return Trial(resolution, labels.astype(self.matrix.indices.dtype), self.judge.fit(labels))

    def climb(self) -> None:
        """Try ever higher resolutions, while the evidence holds up in some component."""
        resolution, parts = 1.0, self.judge.parts
        start = first_groups(self.matrix, self.directed, self.generator, parts, self.layers, self.workers)
        best, rising = np.full(len(self.judge.sizes), -np.inf), self.judge.sizes > 1
        for _ in range(_MOST_CLIMBS):
            self.trials.append(trial := self.improved(start, resolution))
            fit = trial.fit
            rising &= (fit.evidence >= best - _FALL * np.abs(best)) & (2 * fit.n_clusters <= self.judge.sizes)
            if len(self.trials) > 2:  # nothing has changed over two steps
                rising &= fit.n_clusters != self.trials[-3].fit.n_clusters
            likeliest = fit.likeliest_resolutions()
            rising &= (likeliest == 0) | (resolution < _OVERSHOOT * likeliest)
            if not rising.any():
                break
            best, largest = np.maximum(best, fit.evidence), (self.judge.n_ties * rising).argmax()
            resolution = max(
                2 * resolution, _SAFE * fit.inside[largest] / max(fit.expected[largest], _LOWEST)
            )

    def descend(self, thorough: Array) -> None:
        """From the best trials, merge communities at ever lower resolutions until each component is one.

        Merging cannot move a boundary, so a search follows the first steps, while the evidence holds up.
        Once it has fallen the steps are long, but not while a component marked ``thorough`` is divided.
        """
        evidence, largest = self.evidence(), self.judge.n_ties.argmax()
        labels, best = self.combined(evidence.argmax(axis=0)), evidence.max(axis=0)
        resolution = self.trials[evidence[:, largest].argmax()].resolution
        merged, holding = contracted(self.matrix, labels), np.ones(len(best), dtype=bool)
        is_settled = np.count_nonzero(evidence[:, largest] == best[largest]) > 1  # found at two resolutions
        while highest := merging_resolutions(merged, homes := self.judge.homes(labels)).max():
            # Above the highest, nothing would merge.
            is_close = (holding | (thorough & (np.bincount(homes) > 1))).any()
            resolution = min(resolution, highest) / (_STEP_DOWN if is_close else _LEAP_DOWN)
            step = self._merges(merged, homes, resolution)
            labels, is_divided = step.take(labels), np.ptp(step[homes == largest]) > 0
            if is_divided and holding[largest] and not is_settled and len(self.trials) < _MOST_PASSES:
                trial = self.improved(labels, resolution)
                labels, merged = trial.labels, contracted(self.matrix, trial.labels)
            else:
                trial, merged = self.trial(resolution, labels), contracted(merged, step)
            self.trials.append(trial)
            best = np.maximum(best, trial.fit.evidence)
            holding = (trial.fit.evidence >= best - _FALL * best - _SLACK) & (trial.fit.n_clusters > 1)

    def evidence(self) -> Array:
        """A row for each trial, and a column for each component."""
        return np.array([trial.fit.evidence for trial in self.trials])

    def _merges(self, merged: csr_array, parts: Array, resolution: float) -> Array:
        if resolution < _LOWEST:
            return compact(parts)[0]
        # Read as directed, a symmetric matrix counts its diagonal once, as a contracted one needs.
        return maximize(
            merged, True, self.generator, resolution=resolution, groups=parts, n_iterations=1, refining=False
        )

    def combined(self, choices: Array) -> Array:
        """Labels from 0 that take each component's communities from the trial that it chose."""
        labels, chosen = np.empty(len(self.judge.parts), dtype=np.intp), choices.take(self.judge.parts)
        n_labels = 0
        for choice in np.unique(choices).tolist():
            here = chosen == choice
            labels[here] = self.trials[choice].labels[here] + n_labels
            n_labels = labels[here].max() + 1
        return compact(labels)[0]


def merging_resolutions(merged: csr_array, parts: Array) -> Array:
    """For each node of a contracted graph, the resolution below which it gains by joining a neighbour."""
    out, into = merged.sum(axis=1), merged.sum(axis=0)
    links = merged + merged.T
    rows, columns = entry_rows(links), links.indices
    leaving = out / np.bincount(parts, out).take(parts).clip(1e-300)
    expected = leaving[rows] * into[columns] + leaving[columns] * into[rows]
    highest = np.zeros(len(parts))
    np.maximum.at(highest, rows, np.where(rows != columns, links.data / expected.clip(1e-300), 0))
    return highest
