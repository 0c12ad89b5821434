"""Good centres to start from: greedy k-means++ (Arthur and Vassilvitskii), restarts, and relocation."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from ...core.errors import InputError
from ...core.threads.percent import Report, stage, unreported
from ...core.types import Array
from .lloyd import nearest_centers
from .metrics import Space
from .rows import in_batches
from .trials import ROUGH, Trials

_MOST_RELOCATIONS = 30  # bounds the work where there are hundreds of clusters, and each gains little
_ATTEMPTS = 3  # the costliest clusters, each of which a relocation tries to split
_SAMPLE = 10_000  # points on which the trials of a large input run: enough to rank starts
_SAMPLE_PER_CLUSTER = 500  # for many clusters. So many place a centre to a twentieth of its spread
_FEWEST_SAMPLED = 20  # points of a cluster. A sample with fewer may have missed a like cluster
_FAR = 12  # times the mean cost: a point that normal noise almost never gives, from two dimensions up
_FAR_SHARE = 0.003  # of the cost. Such noise has far less in far points
_SEEDED, _STARTED = 0.2, 0.7  # of the trials' progress, after k-means++ and after the runs from its starts


def too_few_distinct(n_clusters: int, n_distinct: int, noun: str) -> InputError:
    """The error for more clusters than there are different things to put in them."""
    found = f"is only 1 distinct {noun}" if n_distinct == 1 else f"are only {n_distinct:,} distinct {noun}s"
    return InputError(f"n_clusters is {n_clusters:,}, but there {found}. Ask for at most {n_distinct:,}.")


def kmeans_plusplus(
    costs_to: Callable[[Array], Array],
    n: int,
    n_clusters: int,
    n_runs: int,
    generator: "np.random.Generator",
    noun: str,
    report: Report = unreported,
) -> Array:
    """A row of starts among ``n`` things for each run. ``costs_to(some)`` gives a row of costs for each."""
    n_trials, runs = 2 + int(np.log(n_clusters)), np.arange(n_runs)  # as many trials as in scikit-learn
    chosen, draws = (
        np.empty((n_runs, n_clusters), dtype=np.intp),
        np.empty((n_runs, n_clusters - 1, n_trials)),
    )
    for run in runs:  # a run's draws do not depend on how many runs are made at once
        chosen[run, 0], draws[run] = generator.integers(n), 1 - generator.random(draws.shape[1:])
    nearest = costs_to(chosen[:, 0])
    for done in range(1, n_clusters):
        running = nearest.cumsum(axis=1, dtype=np.float64)
        if not (running[:, -1] > 0).all():
            raise too_few_distinct(n_clusters, done, noun)
        marks = draws[:, done - 1] * running[:, -1:]
        trials = np.array(list(map(np.ndarray.searchsorted, running, marks)))
        costs = costs_to(trials.ravel()).reshape(n_runs, n_trials, n)
        best = np.minimum(costs, nearest[:, None], out=costs).sum(axis=2).argmin(axis=1)
        chosen[:, done], nearest = trials[runs, best], costs[runs, best]
        report(done / n_clusters)
    return chosen


def best_centers(
    space: Space,
    n_clusters: int,
    n_restarts: int,
    generator: "np.random.Generator",
    report: Report,
) -> Array:
    """The centres of the best trial run. Trials use a sample of many points, if it stands for them."""
    size = max(_SAMPLE, _SAMPLE_PER_CLUSTER * n_clusters)
    if len(space) > 3 * size:  # or a sample would save too little
        sample = space.take(np.sort(generator.choice(len(space), size, replace=False)))
        with suppress(InputError):  # the sample may lack the rare points
            centers = _best_trial(sample, n_clusters, n_restarts, generator, report)
            if _stands_for(space, sample, centers):
                return centers
    return _best_trial(space, n_clusters, n_restarts, generator, report)


def _stands_for(space: Space, sample: Space, centers: Array) -> bool:
    """Whether no cluster rests on a few sampled points, and no few far points carry much of the cost."""
    if np.bincount(nearest_centers(sample, centers)[0], minlength=len(centers)).min() < _FEWEST_SAMPLED:
        return False
    costs = nearest_centers(space, centers)[1]
    return bool(costs[costs > _FAR * costs.mean()].sum() <= _FAR_SHARE * costs.sum())


def _best_trial(
    space: Space,
    n_clusters: int,
    n_restarts: int,
    generator: "np.random.Generator",
    report: Report,
) -> Array:
    if space.metric != "jaccard":
        with suppress(InputError):  # float32 may take different points for one
            trials = Trials(space, in_float32=True)
            cost, centers = _best_start(trials, n_clusters, n_restarts, generator, report)
            if trials.is_precise(cost):
                cost, centers = _relocate(trials, cost, centers, generator, report)
            if trials.is_precise(cost):
                return centers
    trials = Trials(space, in_float32=False)
    cost, centers = _best_start(trials, n_clusters, n_restarts, generator, report)
    return _relocate(trials, cost, centers, generator, report)[1]


def _best_start(
    trials: Trials,
    n_clusters: int,
    n_restarts: int,
    generator: "np.random.Generator",
    report: Report,
) -> tuple[float, Array]:
    space, best, done = trials.space, (np.inf, np.zeros(0)), 0
    starts = np.empty((n_restarts, n_clusters), dtype=np.intp)
    # A step of k-means++ compares few centres, so more runs can share it than can share a round.
    for runs in in_batches(np.arange(n_restarts), trials.at_once(1)):
        part = stage(report, *(_SEEDED * end / n_restarts for end in (runs[0], runs[-1] + 1)))
        starts[runs] = kmeans_plusplus(
            trials.costs_to, len(space), n_clusters, len(runs), generator, space.noun, part
        )
    for rows in in_batches(starts, trials.at_once(n_clusters)):
        costs, centers = trials.run(space.dense(rows.ravel()).reshape(*rows.shape, -1))
        if costs.min() < best[0]:
            best = costs.min(), centers[costs.argmin()]
        done += len(rows)
        stage(report, _SEEDED, _STARTED)(done / n_restarts)
    return best


def _relocate(
    trials: Trials, cost: float, centers: Array, generator: "np.random.Generator", report: Report
) -> tuple[float, Array]:
    """Move the centre that is least missed to split a costly cluster, while that helps (Fritzke's LBG-U).

    Lloyd's rounds cannot fix two centres in one group and one centre on two groups.
    """
    space, n_clusters, at_once = trials.space, len(centers), trials.at_once(len(centers))
    for done in range(_MOST_RELOCATIONS):
        stage(report, _STARTED, 1.0)(done / _MOST_RELOCATIONS)
        labels, costs, margins = nearest_centers(space, centers)
        losses = np.bincount(labels, (np.sqrt(costs) + margins) ** 2 - costs, n_clusters)
        by_cost = np.argsort(-np.bincount(labels, costs, n_clusters), kind="stable")
        attempts = by_cost[: min(_ATTEMPTS, n_clusters - 1)]
        for batch in in_batches(attempts, at_once):
            starts = [
                _split(space, centers, crowded, costs * (labels == crowded), losses, generator)
                for crowded in batch.tolist()
            ]
            totals, results = trials.run(np.array(starts))
            if totals.min() < cost * (1 - ROUGH):
                cost, centers = totals.min(), results[totals.argmin()]
                break
        else:
            break
    return cost, centers


def _split(
    space: Space, centers: Array, crowded: int, costs: Array, losses: Array, generator: "np.random.Generator"
) -> Array:
    """The centres, with the one of least loss moved into a cluster, whose members have ``costs``."""
    spare = int(np.where(np.arange(len(centers)) == crowded, np.inf, losses).argmin())
    chances = costs.cumsum()
    member = space.dense(chances.searchsorted((1 - generator.random(1)) * chances[-1]))[0]
    moved = centers.copy()
    # Two centres close together cut the cluster through its middle.
    moved[[crowded, spare]] = centers[crowded] + np.outer([-0.01, 0.01], member - centers[crowded])
    return space.means(moved, np.ones(len(moved)), centers)
