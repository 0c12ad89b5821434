"""Finding each row's nearest rows: by a k-d tree, by cells, or by comparing all pairs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import isqrt
from typing import Any

import numpy as np
from scipy.sparse import issparse

from ...core.threads.stopping import checkpoint
from ...core.types import Array
from .all_pairs import AllPairs, Nearest
from .cells import Cells
from .metrics import Space
from .rows import in_batches

_TREE_DIMENSIONS = 8  # up to here a k-d tree beats comparing all pairs
_ROWS_A_NEIGHBOR = 300  # with fewer, keeping shortlists costs more than cells save
_SPARE = 4  # places on a shortlist for points that rounding puts out of order
_BATCH_NEIGHBORS = 2**17  # sought in one batch, which bounds its memory and its time
_BLOCK_CELLS = 2**16  # coordinates gathered at once: they stay in the processor's cache
_TRIAL_ROWS = 128  # enough to tell whether screening settles most rows
_SAMPLE_ROWS = 1000  # they give the recall to within about half a percent
_RECALL = 0.95  # the promise of the approximate search
_SLACK = 0.002  # of recall, for what rounding loses
_CELL_ROWS = 250  # in smaller cells, the calls cost more than the products


@dataclass(frozen=True)
class Plan:
    """A search, the batches of rows that suit it, and its sampled recall unless it is exact."""

    nearest: Callable[[Array], Nearest]
    batches: list[Array]
    recall: float | None = None


def exact_plan(space: Space, k: int) -> Plan:
    """The quickest exact search for ``k`` neighbours."""
    n, pairs = len(space), AllPairs(space)
    if _suits_tree(space):
        from scipy.spatial import KDTree

        batches = in_batches(np.arange(n), _BATCH_NEIGHBORS // k + 1)
        return Plan(partial(_from_tree, space, KDTree(space.points), k), batches)
    if _suits_cells(space, k):
        cells = Cells(space.points, isqrt(n) // 2, np.float32, np.random.default_rng(0))
        # Where most rows have ties, or float32 cannot tell them apart, screening would only add work.
        if _screened(space, cells, k, cells.order[:: n // _TRIAL_ROWS + 1])[1].mean() > 0.5:
            return Plan(partial(_confirmed, pairs, cells, k), _batches(cells.order, k))
    return Plan(partial(pairs.nearest, k=k), in_batches(np.arange(n), pairs.block_size))


def approximate_plan(space: Space, k: int, rng: "np.random.Generator") -> Plan:
    """A search of the fewest cells that give the recall on a sample; exact if that is most of them."""
    if _suits_tree(space) or not _suits_cells(space, k):
        return exact_plan(space, k)
    n, truth = len(space), None
    sample = rng.choice(n, min(_SAMPLE_ROWS, n), replace=False)
    for dtype in (np.float32, np.float64):  # the second where rounding alone loses too many neighbours
        cells = Cells(space.points, min(2 * isqrt(n), n // _CELL_ROWS), dtype, rng)
        neighbors, closeness = truth = truth or _for_all(
            partial(_confirmed, AllPairs(space), cells, k), sample, k
        )
        needed = cells.probes_needed(sample, neighbors)
        n_probes = next(p for p in count(1) if _least_recall(needed <= p) >= _RECALL + _SLACK)
        if 2 * n_probes > len(cells):
            break
        nearest, last = partial(_probed, space, cells, k, n_probes), closeness.min(axis=1)
        # A point that ties with a true neighbour is as good.
        found = _for_all(nearest, sample, k)[1] >= (last - _rounding(space, sample, last))[:, None]
        if _least_recall(found) >= _RECALL:
            return Plan(nearest, _batches(cells.order, k), float(found.mean()))
    return exact_plan(space, k)


def _suits_tree(space: Space) -> bool:
    return _is_dense_euclidean(space) and space.points.shape[1] <= _TREE_DIMENSIONS


def _suits_cells(space: Space, k: int) -> bool:
    return _is_dense_euclidean(space) and len(space) >= _ROWS_A_NEIGHBOR * (k + 1 + _SPARE)


def _is_dense_euclidean(space: Space) -> bool:
    """Cosines count too: their points have unit length, so distances put them in the same order."""
    return space.metric != "jaccard" and not issparse(space.points)


def _batches(rows: Array, k: int) -> list[Array]:
    return in_batches(rows, _BATCH_NEIGHBORS // (k + 1 + _SPARE) + 1)


def _from_tree(space: Space, tree: Any, k: int, rows: Array) -> Nearest:
    distances, neighbors = tree.query(space.points[rows], k + 1)
    others = neighbors != rows[:, None]
    others[others.all(axis=1), -1] = False  # among many equal rows, a row need not find itself
    squared = distances[others].reshape(-1, k) ** 2
    return neighbors[others].reshape(-1, k), 1 - squared / 2 if space.metric == "cosine" else -squared


def _confirmed(pairs: AllPairs, cells: Cells, k: int, rows: Array) -> Nearest:
    """The true neighbours. A row that screening leaves in doubt is compared with all rows."""
    (neighbors, closeness), sure = _screened(pairs.space, cells, k, rows)
    neighbors[~sure], closeness[~sure] = pairs.nearest(rows[~sure], k)
    return neighbors, closeness


def _screened(space: Space, cells: Cells, k: int, rows: Array) -> tuple[Nearest, Array]:
    """The best of each row's shortlist, and whether every other point is surely less close."""
    shortlists, squares = cells.shortlists(rows, k + 1 + _SPARE)
    neighbors, closeness = _ranked(space, rows, shortlists)
    rival = np.maximum(closeness[:, k], 1 - squares / 2 if space.metric == "cosine" else -squares)
    last = closeness[:, k - 1]
    return (neighbors[:, :k], closeness[:, :k]), last - _rounding(space, rows, last) > rival


def _probed(space: Space, cells: Cells, k: int, n_probes: int, rows: Array) -> Nearest:
    """The best in each row's nearest cells. A row whose cells hold too few points searches them all."""
    shortlists = cells.shortlists(rows, k + 1, n_probes)[0]
    if (short := shortlists[:, -1] < 0).any():
        shortlists[short] = cells.shortlists(rows[short], k + 1, len(cells))[0]
    neighbors, closeness = _ranked(space, rows, shortlists)
    return neighbors[:, :k], closeness[:, :k]


def _ranked(space: Space, rows: Array, shortlists: Array) -> Nearest:
    """Shortlists by their closeness in double precision, with the row itself last."""
    closeness = np.empty(shortlists.shape)
    size = _BLOCK_CELLS // (shortlists.shape[1] * space.points.shape[1]) + 1
    for start in range(0, len(rows), size):
        checkpoint()
        block = slice(start, start + size)
        queries, others = space.points[rows[block]], space.points.take(shortlists[block], axis=0)
        if space.metric == "cosine":
            closeness[block] = np.einsum("ijk,ik->ij", others, queries)
        else:
            others -= queries[:, None]
            closeness[block] = -np.einsum("ijk,ijk->ij", others, others)
    closeness[shortlists == rows[:, None]] = -np.inf
    order = np.argsort(-closeness, axis=1)
    return np.take_along_axis(shortlists, order, 1), np.take_along_axis(closeness, order, 1)


def _rounding(space: Space, rows: Array, closeness: Array) -> Array:
    """How far apart double precision can put two equal values of closeness that come from products."""
    error = 10 * (space.points.shape[1] + 8) * np.finfo(np.float64).eps
    return error * (space.squares[rows] + np.abs(closeness)) + np.finfo(np.float64).tiny


def _for_all(nearest: Callable[[Array], Nearest], rows: Array, k: int) -> Nearest:
    neighbors, closeness = zip(*map(nearest, _batches(rows, k)), strict=True)
    return np.concatenate(neighbors), np.concatenate(closeness)


def _least_recall(found: Array) -> float:
    """Three standard errors below the recall of a sample, from a mask of its rows by their neighbours."""
    shares = found.mean(axis=1)
    return shares.mean() - 3 * shares.std() / np.sqrt(len(shares))
