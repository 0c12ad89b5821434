"""Many independent runs of Leiden on one graph.

On a small graph NumPy's calls cost more than their work, so copies of it lie side by side and share them. On
a large one each thread takes whole runs, and so never waits for another.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, side_by_side, with_values
from ...core.threads.batches import count_workers, map_batches
from ...core.threads.meter import advance
from ...core.threads.stopping import checkpoint
from ...core.types import Array
from .level import compact
from .maximize import maximize

_BATCH_ENTRIES = 1_000_000  # of the copies that share calls; with fewer, threads wait for Python's lock
_LIVE_ENTRIES = 40_000_000  # of the runs on all threads, which then hold under 2 GB
_TRACE = 1e-7  # far above rounding errors, and far below any difference in weight that is meant


class Ensemble(NamedTuple):
    """Leiden on the sum of some ``layers``, of which each has a null model of its own."""

    layers: Sequence[csr_array]
    directed: bool
    resolution: float
    workers: int | None

    def runs(self, n_runs: int, generator: "np.random.Generator") -> list[Array]:
        """The labels, from 0, of each run."""
        return self._in_batches([None] * n_runs, generator)

    def shaken(self, runs: list[Array], generator: "np.random.Generator") -> list[Array]:
        """The runs after chance has decided again wherever a node has equal ties."""
        return self._in_batches(runs, generator)

    def _in_batches(self, starts: Sequence[Array | None], generator: "np.random.Generator") -> list[Array]:
        n_entries = self.layers[0].shape[0] + sum(layer.nnz for layer in self.layers) + 1
        size = max(_BATCH_ENTRIES // n_entries, 1)
        parts = [starts[first : first + size] for first in range(0, len(starts), size)]
        generators = [generator, *map(np.random.default_rng, generator.integers(2**63, size=len(parts) - 1))]
        workers = count_workers(self.workers, len(starts) * n_entries > _BATCH_ENTRIES)
        at_once = min(workers, len(parts), _LIVE_ENTRIES // n_entries + 1)
        batches, found = list(zip(parts, generators, strict=True)), []
        for labels in map_batches(
            _batch, self._replace(workers=workers // at_once), batches, workers=at_once
        ):
            found += labels
            advance(len(found) / len(starts))
        return found


def _batch(job: Ensemble, batch: tuple[Sequence[Array | None], "np.random.Generator"]) -> list[Array]:
    starts, generator = batch
    n, layers = job.layers[0].shape[0], [side_by_side(layer, len(starts)) for layer in job.layers]
    copy = np.arange(len(starts)).repeat(n)
    run = partial(maximize, resolution=job.resolution, groups=copy, workers=job.workers, step=checkpoint)
    if starts[0] is not None:
        noise = 1 - _TRACE * generator.random(len(copy))
        layers = [_scaled(layer, noise) for layer in layers]
        run = partial(run, initial=np.array(starts).ravel() + copy * n, n_iterations=1, refining=False)
    labels = run(sum(layers[1:], layers[0]), job.directed, generator, layers=layers if layers[1:] else ())
    return [compact(row)[0] for row in labels.reshape(len(starts), n)]


def _scaled(matrix: csr_array, factors: Array) -> csr_array:
    """The matrix with each entry times the factors of its two ends."""
    return with_values(
        matrix, matrix.data * (factors.take(entry_rows(matrix)) * factors.take(matrix.indices))
    )
