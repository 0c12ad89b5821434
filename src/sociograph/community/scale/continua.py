"""Recognising a continuum, in which every region looks like a community.

The main sign is that the best partition has blurred boundaries. Clouds of noise in many dimensions, sparse
geometric graphs and lattices lack it, as their edges share too few neighbours. But all have even degrees,
which social networks do not, and one of two other signs. Either a second search draws other boundaries, or
the communities lie side by side as on a map. The thresholds were set on such graphs, on planted partitions
and on the real networks of the benchmarks.
"""

from typing import NamedTuple

import numpy as np

from ...core.arrays import entry_rows, keep_entries
from ...core.types import Array
from ...kernels.coarsening import contracted
from .boundaries import Boundaries
from .sweep import Sweep

_MOST_OF_THE_GRAPH = 0.75  # of the ties; with less, another component may be a cluster of like size
_BLURRED = 0.4  # between what social networks show and what a continuum does
# The least blur, chance included, of noise in many dimensions and of points scattered on a map.
_HAZY, _FAINT = 0.33, 0.18
_EVEN, _REGULAR = 1.35, 0.7  # variance of the degrees over their mean: 1 at random, near 0 in a lattice
_LEAKY = 0.6  # the share of the weight inside communities; in many dimensions, tiles hold less
_FRAGMENTS = 8  # components; fewer may be clusters that lie far apart
_REPEATABLE = 0.78  # correlation of the cut edges of two searches; planted partitions show over 0.85
_NEIGHBORS_ON_A_MAP = 6.25  # a region of a map has at most six on average
_NOT_ALL = 0.8  # of the other communities; a few communities that all touch are no map
# The density of cliques, in a component that is most of the graph and in any other. Tiles have less.
_CLIQUES = 0.82, 0.95
_APART = 0.6  # the share of the weight in them; with less, the whole graph is dense
NEARLY_BEST = 0.85  # of the greatest evidence
_THIN = 0.025  # the share of nodes with at most half the mean degree, from which gaps open by chance


class Continua(NamedTuple):
    """Masks of the components: those that are a continuum; those of them in which no boundary stands out for
    being sharp; those that are so sparse that gaps arise by chance; and the one that is most of the graph.
    A graph is ``fragmented`` if even its components are apart by chance."""

    found: Array
    featureless: Array
    porous: Array
    main: Array
    fragmented: bool


def find_continua(sweep: Sweep, boundaries: Boundaries) -> Continua:
    """Judge each component by its best communities so far."""
    judge, choices = sweep.judge, sweep.evidence().argmax(axis=0)
    labels, main = sweep.combined(choices), judge.n_ties > _MOST_OF_THE_GRAPH * judge.n_ties.sum()
    wanted = (np.bincount(judge.homes(labels)) > 1) & ~_has_cliques(sweep, np.where(main, *_CLIQUES))
    blur, haze = (boundaries.blur(labels, wanted, beyond_chance) for beyond_chance in (main, ~wanted))
    mean = (judge.sum_by_part(judge.parts, boundaries.degrees) / judge.sizes).clip(1)
    dispersion = judge.sum_by_part(judge.parts, boundaries.degrees**2) / judge.sizes / mean - mean
    is_thin = 2 * boundaries.degrees <= mean.take(judge.parts)
    is_even, is_map = dispersion < _EVEN, wanted & _is_map(sweep, labels)
    scattered = (
        is_map & is_even & (haze > _FAINT) & (judge.sum_by_part(judge.parts, is_thin) > _THIN * judge.sizes)
    )
    lattice = is_map & (dispersion < _REGULAR) & (haze <= _FAINT)
    noise = wanted & is_even & (haze > _HAZY) & (blur > 0) & (judge.fit(labels).inside < _LEAKY)
    if (doubtful := lattice | noise).any():
        resolution = sweep.trials[choices[(judge.n_ties * doubtful).argmax()]].resolution
        doubtful &= _is_arbitrary(sweep, labels, resolution, doubtful)
    porous = scattered | (lattice & doubtful)
    is_shattered = len(main) >= _FRAGMENTS and judge.n_ties @ scattered > judge.n_ties.sum() / 3
    fragmented = bool(is_shattered or (scattered & main).any())
    if fragmented:  # the other components are more of the same
        porous |= is_even
    featureless = porous | doubtful
    return Continua((blur > _BLURRED) | featureless, featureless, porous, main, fragmented)


def _has_cliques(sweep: Sweep, density: Array) -> Array:
    """Whether one of the best partitions is into cliques, whose shared nodes blur the boundaries."""
    judge, best = sweep.judge, sweep.evidence().max(axis=0)
    found = np.zeros(len(best), dtype=bool)
    for _, labels, fit in sweep.trials:
        if (good := (fit.evidence > NEARLY_BEST * best) & (fit.inside > _APART)).any():
            sizes = np.bincount(labels)
            n_pairs = judge.sum_by_part(judge.homes(labels), sizes * (sizes - 1) / 2)
            found |= good & (judge.sum_by_part(judge.part_of_tie, ~judge.is_cut(labels)) > density * n_pairs)
    return found


def _is_map(sweep: Sweep, labels: Array) -> Array:
    """Whether each community touches few others."""
    homes, merged = sweep.judge.homes(labels), contracted(sweep.matrix, labels)
    merged = merged + merged.T
    rows, counts = entry_rows(merged), np.bincount(homes)
    neighbors = sweep.judge.sum_by_part(homes.take(rows), rows != merged.indices) / counts
    return neighbors < np.minimum(_NEIGHBORS_ON_A_MAP, _NOT_ALL * (counts - 1))


def _is_arbitrary(sweep: Sweep, labels: Array, resolution: float, wanted: Array) -> Array:
    """For each ``wanted`` component, whether a fresh search cuts other edges than some labels do."""
    judge = sweep.judge
    matrix = keep_entries(sweep.matrix, wanted.take(judge.parts).take(sweep.matrix.indices))
    first, second = judge.is_cut(labels), judge.is_cut(sweep.search(matrix, None, resolution, refining=True))
    a, b, both = (
        judge.sum_by_part(judge.part_of_tie, cut) / judge.n_ties.clip(1)
        for cut in (first, second, first & second)
    )
    agreement = (both - a * b) / np.sqrt(a * (1 - a) * b * (1 - b)).clip(1e-12)
    return agreement < _REPEATABLE
