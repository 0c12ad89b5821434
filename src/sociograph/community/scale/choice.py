"""Choosing, for each component, among the partitions of a sweep.

The greatest evidence wins, except in a continuum, where it favours too fine a scale. A continuum that is
just one of several components already stands apart as a cluster, so it takes more to divide it than to divide
one that is most of the graph: all shared neighbours count as blur, and only great persistence outweighs it.
"""

import numpy as np

from ...core.types import Array
from ...kernels.coarsening import contracted
from .boundaries import Boundaries
from .continua import NEARLY_BEST, Continua
from .sweep import Sweep, merging_resolutions

# For a component that is most of the graph, and for any other. An even disc keeps its two halves over a ratio
# of 1.5 in resolution, a sample from one seldom keeps any parts over 2.5, and a line keeps them over 3.
_PERSISTENT = 2.6, 5.0
# The most blur of a real boundary within a continuum, and what it gains for each factor of e over which it
# persists. Chance gaps that persist over a ratio of 2 to 2.5 have a blur of 0.53 and more.
_SHARP, _LEEWAY = 0.48, 0.06


def eligible(sweep: Sweep, boundaries: Boundaries, continua: Continua) -> Array:
    """A mask of the partitions that count: a row for each trial, and a column for each component.

    In a continuum these are the whole component and, no finer than the partition of greatest evidence,
    those with sharp boundaries and the one that best persists as the resolution changes.
    """
    evidence, continuum, main = sweep.evidence(), continua.found, continua.main
    counts = np.array([trial.fit.n_clusters for trial in sweep.trials])
    finest = counts[evidence.argmax(axis=0), np.arange(len(main))]
    candidates = continuum & (evidence > 0) & (counts <= finest)
    # Where gaps arise by chance, coarse partitions persist too.
    candidates &= ~continua.porous | (evidence > NEARLY_BEST * evidence.max(axis=0))
    allowed, span = ~continuum | (counts == 1), np.ones(counts.shape)
    resolutions = np.array([[trial.resolution] for trial in sweep.trials])
    for row in np.flatnonzero(candidates.any(axis=1)):
        labels, here = sweep.trials[row].labels, candidates[row]
        highest = (resolutions * (counts == counts[row])).max(axis=0)
        span[row, here] = highest[here] / _lowest_resolutions(sweep, labels)[here]
        if (wanted := here & main & ~continua.featureless).any():
            most_blur = _SHARP + _LEEWAY * np.log(span[row].clip(1))
            allowed[row] |= wanted & (boundaries.blur(labels, wanted, main) <= most_blur)
    stability = evidence * np.log(span) * (span >= np.where(main, *_PERSISTENT))
    return allowed | ((stability > 0) & (stability == stability.max(axis=0)))


def _lowest_resolutions(sweep: Sweep, labels: Array) -> Array:
    """For each component, the resolution below which two of its communities would merge."""
    homes, lowest = sweep.judge.homes(labels), np.zeros(len(sweep.judge.sizes))
    np.maximum.at(lowest, homes, merging_resolutions(contracted(sweep.matrix, labels), homes))
    return lowest.clip(1e-300)
