"""Lloyd's rounds of k-means, on arrays.

After Hamerly, each point remembers how much nearer its centre is than the next, and is looked at again
only when the centres have moved that far. In many dimensions a centre seldom moves straight at a point, so in
a large input most rounds count only part of each move. The last round counts all of it.
"""

import math
from typing import NamedTuple

import numpy as np

from ...core.arrays import one_hot
from ...core.display import counted
from ...core.errors import ConvergenceError
from ...core.threads.percent import Report, unreported
from ...core.types import Array
from .metrics import Space

_MANY_POINTS = 10_000  # with fewer, skipping points saves less than the extra rounds cost
_LEAST_SHARE = 0.1  # of the centres' moves that counts against a margin: less misses too many movers


class Fit(NamedTuple):
    """Clusters, their centres, and the total cost."""

    labels: Array
    centers: Array
    cost: float


def lloyd(space: Space, centers: Array, max_iter: int, report: Report = unreported) -> Fit:
    """Lloyd's rounds until no point moves."""
    n_clusters = len(centers)
    labels, _, margins = nearest_centers(space, centers)
    sums = sizes = None
    seen = set()
    drifts, share = np.zeros(len(space)), _likely_share(space)
    for _ in range(max_iter):
        exact = sums is None or sizes is None or not sizes.all()
        if exact:
            margins[_fill_empty(space, centers, labels)] = 0.0
            sums, sizes = space.sums(one_hot(labels, n_clusters).T), np.bincount(labels, minlength=n_clusters)
        assert sums is not None and sizes is not None
        before, centers = centers, space.means(sums, sizes, centers)
        moves = space.moves(before, centers)
        # Means do not minimise Jaccard costs, so there, or through rounding, the rounds can go in a circle.
        state = hash(labels.tobytes()) if exact or space.metric == "jaccard" else None
        if state in seen:
            break
        if state is not None:
            seen.add(state)
        steps = np.sqrt(moves)
        drifts += (steps + steps.max()).take(labels)
        movers, targets = _find_movers(space, centers, labels, margins, drifts, 1.0 if exact else share)
        report(1 - math.log1p(len(movers)) / math.log1p(len(space)))  # movers dwindle by a steady factor
        if len(movers):
            move_points(space.take(movers), labels[None, movers], targets[None], sums, sizes)
            labels[movers] = targets
        elif exact:
            break
        else:
            sums = None  # running sums gather rounding errors, so the last round starts afresh
            share = min(2 * share, 1.0)  # if that round finds movers, the share was too small
    else:
        raise ConvergenceError(
            f"k-means still moved points after {counted(max_iter, 'round')}. Raise max_iter."
        )
    return Fit(labels, centers, float(space.costs_to_labels(centers, labels).sum()))


def nearest_centers(space: Space, centers: Array, rows: Array | None = None) -> tuple[Array, Array, Array]:
    """For all points or some: the nearest centre, its cost, and by what distance it beats the next."""
    n = len(space) if rows is None else len(rows)
    labels = np.empty(n, dtype=np.int64)
    least, second = np.empty((2, n))
    for block in space.blocks(len(centers), n):
        costs = space.take(block if rows is None else rows[block]).costs(centers)
        labels[block], least[block] = least_costs(costs)
        costs.ravel()[labels[block] * costs.shape[1] + np.arange(costs.shape[1])] = np.inf
        second[block] = costs.min(axis=0)
    return labels, least, np.sqrt(second) - np.sqrt(least)


def least_costs(costs: Array) -> tuple[Array, Array]:
    """The row of each column's least cost, and that cost. This spoils the last few bits of all costs."""
    # Costs sort as their bits do. With the row's number in the last bits, min is a quick argmin.
    n_rows, keys = costs.shape[-2], costs.view(f"i{costs.itemsize}")
    low_bits = (1 << n_rows.bit_length()) - 1
    keys &= ~low_bits
    keys |= np.arange(n_rows, dtype=keys.dtype)[:, None]
    least = keys.min(axis=-2)
    return least & low_bits, (least & ~low_bits).view(costs.dtype)


def _likely_share(space: Space) -> float:
    """How much of a centre's move is likely to be towards or away from a given point."""
    if len(space) < _MANY_POINTS or space.metric == "jaccard":  # whose rounds may end without a last look
        return 1.0
    return max(1 / math.sqrt(max(space.points.shape[1], 1)), _LEAST_SHARE)


def _find_movers(
    space: Space, centers: Array, labels: Array, margins: Array, drifts: Array, share: float
) -> tuple[Array, Array]:
    """The points that now have a nearer centre, and those centres. Renews the margins that were used up."""
    doubtful = np.flatnonzero(margins <= share * drifts)
    if everyone := 3 * len(doubtful) > 2 * len(space):  # gathering so many would cost more than it saves
        doubtful = np.arange(len(space))
    targets, _, renewed = nearest_centers(space, centers, None if everyone else doubtful)
    margins[doubtful], drifts[doubtful] = renewed, 0.0
    moving = targets != labels[doubtful]
    return doubtful[moving], targets[moving]


def move_points(space: Space, sources: Array, targets: Array, sums: Array, sizes: Array) -> None:
    """Bring the clusters' sums and sizes from one labelling to another, in place.

    The labels have a row for each run, and each run has its block of clusters. A source of -1 is no cluster.
    """
    n_runs = len(sources)
    points, runs = np.divmod(np.flatnonzero((sources != targets).T), n_runs)
    movers = runs * len(space) + points
    clusters = np.column_stack([targets.take(movers), sources.take(movers)]).ravel()
    changes = np.flatnonzero(clusters >= 0)  # the even ones join, and the odd ones leave
    mover, signs = changes >> 1, 1.0 - 2 * (changes & 1)
    clusters = clusters[changes] + runs[mover] * (len(sizes) // n_runs)
    space.add_to(sums, clusters, points[mover], signs)
    sizes += np.bincount(clusters, signs, len(sizes)).astype(sizes.dtype)


def _fill_empty(space: Space, centers: Array, labels: Array) -> list[int]:
    """Give each empty cluster the worst-placed point that another can spare, and return those points."""
    sizes = np.bincount(labels, minlength=len(centers))
    if sizes.all():
        return []
    costs, moved = space.costs_to_labels(centers, labels), []
    for cluster in np.flatnonzero(sizes == 0):
        point = int(np.where(sizes[labels] > 1, costs, -1.0).argmax())
        sizes[labels[point]] -= 1
        labels[point], sizes[cluster] = cluster, 1
        moved.append(point)
    return moved
