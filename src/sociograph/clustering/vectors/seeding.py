"""Good centres to start from: greedy k-means++ (Arthur and Vassilvitskii), restarts, and relocation."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from ...core.errors import InputError
from ...core.types import Array
from .lloyd import Fit, lloyd, nearest_centers
from .metrics import Space

_ROUGH = 1e-5  # a trial run ends when a round gains less than this share of the cost,
_ROUGH_ROUNDS = 300  # or after this many rounds
_MOST_RELOCATIONS = 30
_PATIENCE = 3  # relocations in a row that may fail
_SAMPLE = 10_000  # points on which the trials of a large input run,
_SAMPLE_PER_CLUSTER = 500  # or this many for each cluster if that is more


def too_few_distinct(n_clusters: int, n_distinct: int, noun: str) -> InputError:
    """The error for more clusters than there are different things to put in them."""
    found = f"is only 1 distinct {noun}" if n_distinct == 1 else f"are only {n_distinct:,} distinct {noun}s"
    return InputError(f"n_clusters is {n_clusters:,}, but there {found}. Ask for at most {n_distinct:,}.")


def kmeans_plusplus(
    costs_to: Callable[[Array], Array], n: int, n_clusters: int, generator: "np.random.Generator", noun: str
) -> Array:
    """The k-means++ choice of starts among ``n`` things. ``costs_to(some)`` gives a row of costs for each."""
    chosen = [generator.integers(n)]
    nearest = costs_to(np.array(chosen))[0]
    n_trials = 2 + int(np.log(n_clusters))
    while len(chosen) < n_clusters:
        running = nearest.cumsum()
        if not running[-1] > 0:
            raise too_few_distinct(n_clusters, len(chosen), noun)
        trials = running.searchsorted((1 - generator.random(n_trials)) * running[-1])
        costs = np.minimum(costs_to(trials), nearest)
        best = costs.sum(axis=1).argmin()
        chosen.append(trials[best])
        nearest = costs[best]
    return np.array(chosen)


def best_centers(
    space: Space,
    n_clusters: int,
    n_restarts: int,
    generator: "np.random.Generator",
    report: Callable[[int], object],
) -> Array:
    """The centres of the best trial run. Trials use a sample of many points, if it stands for them."""
    size = max(_SAMPLE, _SAMPLE_PER_CLUSTER * n_clusters)
    if len(space) > 3 * size:
        sample = space.take(np.sort(generator.choice(len(space), size, replace=False)))
        with suppress(InputError):  # the sample may lack the rare points
            fit = _best_trial(sample, n_clusters, n_restarts, generator, report)
            if _stands_for(space, fit):
                return fit.centers
    return _best_trial(space, n_clusters, n_restarts, generator, report).centers


def _stands_for(space: Space, sample_fit: Fit) -> bool:
    """Whether no cluster rests on a few sampled points, and no few far points carry much of the cost."""
    if np.bincount(sample_fit.labels).min() < 20:
        return False
    costs = nearest_centers(space, sample_fit.centers)[1]
    return bool(costs[costs > 12 * costs.mean()].sum() <= 0.003 * costs.sum())


def _best_trial(
    space: Space,
    n_clusters: int,
    n_restarts: int,
    generator: "np.random.Generator",
    report: Callable[[int], object],
) -> Fit:
    def costs_to(rows: Array) -> Array:
        return space.costs(space.dense(rows))

    def run(done: int) -> Fit:
        starts = kmeans_plusplus(costs_to, len(space), n_clusters, generator, space.noun)
        fit = lloyd(space, space.dense(starts), _ROUGH_ROUNDS, _ROUGH)
        report(done + 1)
        return fit

    best, failures = min(map(run, range(n_restarts)), key=lambda fit: fit.cost), 0
    for _ in range(_MOST_RELOCATIONS):
        if failures == min(_PATIENCE, n_clusters - 1):
            break
        fit = lloyd(space, _relocated(space, best.centers, failures, generator), _ROUGH_ROUNDS, _ROUGH)
        best, failures = (fit, 0) if fit.cost < best.cost * (1 - _ROUGH) else (best, failures + 1)
    return best


def _relocated(space: Space, centers: Array, attempt: int, generator: "np.random.Generator") -> Array:
    """The centres, with the one least missed moved to split a costly cluster, as in Fritzke's LBG-U.

    Lloyd's rounds cannot fix two centres in one group and one centre on two groups.
    """
    labels, costs, margins = nearest_centers(space, centers)
    losses = np.bincount(labels, (np.sqrt(costs) + margins) ** 2 - costs, len(centers))
    crowded = np.argsort(-np.bincount(labels, costs, len(centers)), kind="stable")[attempt]
    losses[crowded] = np.inf
    chances = np.where(labels == crowded, costs, 0.0).cumsum()
    member = space.dense([chances.searchsorted((1 - generator.random()) * chances[-1])])[0]
    moved = centers.copy()
    # Two centres close together cut the cluster through its middle.
    moved[[crowded, losses.argmin()]] = centers[crowded] + np.outer([-0.01, 0.01], member - centers[crowded])
    return space.means(moved, np.ones(len(moved)), centers)
