"""Raw betweenness to within a tolerance: count what is cheap to count, and sample the rest until it is sure.

An undirected graph is split into blocks, which settles all that articulation points and bridges carry. The
blocks (with direction, the components) that are cheaper to search in full are searched in full. The pairs of
the others form one population. A sample lies in one block, so it credits a node or edge at most once.

The score that varies most decides how many samples are needed. So the first samples name a few *leaders*,
which get half of the risk, and count only the later samples, as those had no part in the choice. The other
half is divided among all scores.

Batches are numbered, seeded by their number and added up in order, so the workers change nothing.
"""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ....core.arrays import keep_entries, top_positions, with_values
from ....core.threads.batches import count_workers, map_batches
from ....core.threads.progress import reporting
from ....core.threads.stopping import interruptibly
from ....core.types import Array, Progress
from ..biconnected import split_blocks
from ..brandes.banded import is_thin
from ..brandes.credits import comparable_lengths, searched_credits
from ..brandes.hanging_trees import without_trees
from ..extent.folding import nearly_forest
from ..single_source import is_large
from ..sources import SMALL, Reduction
from ..weak_components import weak_components
from .population import Pairs
from .samplers import Moments, PairSampler, SourceSampler, source_cost, trial_cost
from .stopping_rule import samples_needed

_PAIRS_A_SOURCE = 4  # about so many pairs tell as much as one source
_EXACT_COST = 1.0, 0.25  # of a source among all, beside a sampled one: one by one, and a level at a time
_QUICK = 2e8  # nanoseconds for exact scores that nobody would trade for an estimate
_LEADERS = 16  # scores that get half of the risk; in a small world the others vary far less than the first
_PILOT = 1 / 3  # of the fewest samples possible; a score as high as the error then shows about five times
_RANKING = 0.9  # over error squared: leaders save no samples below this, or lower scores would rank worse


class Estimate(NamedTuple):
    """Credits over ordered pairs. If no sample was used they are exact."""

    credits: Array
    n_samples: int
    unit: str | None


@dataclass(frozen=True)
class _Goal:
    tolerance: float  # in ordered pairs
    risk: float
    n_scores: int

    def samples(self, n_pairs: float, variance: float = 0.0) -> float:
        """How many to draw from a population of ``n_pairs``, at half of the risk."""
        return samples_needed(variance, self.tolerance / n_pairs, self.risk / 2, self.n_scores)

    def samples_with_leaders(self, n_pairs: float, variances: Array, leaders: Array, n_pilot: int) -> float:
        """The same for the variances of all scores, where the ``leaders`` do not count the pilot."""
        evenly = self.samples(n_pairs, variances.max())
        if not len(leaders):
            return evenly
        return max(
            self.samples(n_pairs, np.delete(variances, leaders).max(initial=0)),
            n_pilot + replace(self, n_scores=len(leaders)).samples(n_pairs, variances[leaders].max()),
            min(evenly, _RANKING * (n_pairs / self.tolerance) ** 2),
        )


class _Plan(NamedTuple):
    sampler: PairSampler | SourceSampler
    is_sampled: Array  # for each node of the reduced graph
    places: Array  # of the sampler's nodes or entries in the whole graph
    most_samples: float  # that cost as much as exact scores


def estimate_credits(
    lengths: csr_array,
    directed: bool,
    on_edges: bool,
    tolerance: float,
    risk: float,
    generator: "np.random.Generator",
    *,
    workers: int | None = None,
    executor: Any = None,
    progress: Progress = False,
) -> Estimate:
    """The credit of each node or entry. The chance that any is off by over ``tolerance`` is at most ``risk``.

    Both entries of an undirected edge get its credit for the two directions together.
    """
    lengths, seed = comparable_lengths(lengths), int(generator.integers(2**63))
    score = _first_entries(lengths) if on_edges and not directed else None
    size = lengths.nnz if on_edges else lengths.shape[0]
    goal = _Goal(tolerance, risk, size if score is None else size // 2)
    with reporting(progress, 100, "betweenness") as report:
        percent = _Percent(report)
        reduced = interruptibly(lambda: _reduce(lengths, directed, workers), is_large(lengths))
        plan = interruptibly(lambda: _plan(reduced, directed, on_edges, goal), is_large(lengths))
        estimate = None
        if plan is not None:
            plan = plan if score is None else plan._replace(places=score[plan.places])
            estimate = _sample(plan, goal, size, seed, count_workers(workers), executor, percent.up_to(90))
        rest = reduced if plan is None or estimate is None else _restricted(reduced, ~plan.is_sampled)
        searched = searched_credits(
            rest.lengths,
            directed,
            on_edges,
            rest.shares,
            rest.weights,
            workers=workers,
            executor=executor,
            progress=percent.up_to(99),
        )
        report(100)
    credits = np.bincount(rest.entries if on_edges else rest.original, searched, size).astype(np.float64)
    credits += reduced.entry_credits if on_edges else reduced.node_credits
    estimate = estimate or Estimate(np.zeros(size), 0, None)
    credits += estimate.credits
    return estimate._replace(credits=credits if score is None else np.bincount(score, credits)[score])


def _first_entries(lengths: csr_array) -> Array:
    """For each entry of a symmetric matrix, the earlier of itself and its mirror image."""
    entries = np.arange(lengths.nnz)
    return np.minimum(entries, with_values(lengths, entries).T.tocsr().data)


def _reduce(lengths: csr_array, directed: bool, workers: int | None) -> Reduction:
    n = lengths.shape[0]
    if not directed and n > SMALL:
        return split_blocks(lengths)
    if directed and (folded := nearly_forest(lengths)) is not None:
        return without_trees(folded, workers)
    ones, entries = np.ones(n), np.arange(lengths.nnz)
    return Reduction(lengths, np.arange(n), ones, ones, entries, np.zeros(n), np.zeros(lengths.nnz))


def _restricted(reduced: Reduction, keep: Array) -> Reduction:
    """Some whole components of a reduced graph."""
    if keep.all():
        return reduced
    nodes, kept = np.flatnonzero(keep), keep.repeat(np.diff(reduced.lengths.indptr))
    rows = keep_entries(reduced.lengths, kept)
    heads = (keep.cumsum(dtype=rows.indices.dtype) - 1).take(rows.indices)
    return replace(
        reduced,
        lengths=csr_array(
            (rows.data, heads, rows.indptr[np.append([0], nodes + 1)]), shape=(len(nodes),) * 2
        ),
        original=reduced.original[nodes],
        shares=reduced.shares[nodes],
        weights=reduced.weights[nodes],
        entries=reduced.entries[kept],
    )


def _plan(reduced: Reduction, directed: bool, on_edges: bool, goal: _Goal) -> _Plan | None:
    """What to sample and how; None if it is cheaper to search everything."""
    lengths = reduced.lengths
    unit = bool((lengths.data == 1).all())
    if not lengths.nnz or lengths.shape[0] * source_cost(lengths) * _EXACT_COST[unit] < _QUICK:
        return None
    exact_share = _EXACT_COST[unit and not is_thin(lengths, directed)]
    component, degrees = weak_components(lengths, directed), np.diff(lengths.indptr)
    shares, weights = reduced.shares * (degrees > 0), reduced.weights
    if directed:
        weights = weights * (np.bincount(lengths.indices, minlength=len(weights)) > 0)
    n_pairs = np.bincount(component, Pairs(component, shares, weights).from_source)
    sizes, n_entries = np.bincount(component, degrees > 0), np.bincount(component, degrees)
    # A component adds samples in proportion to its pairs. The search for a pair reads some tens of times
    # the square root of its entries, or all of them.
    searches = n_pairs * goal.samples(n_pairs.max()) / n_pairs.max()
    searches *= np.minimum(25 / np.sqrt(n_entries + 1), 1)
    is_sampled = ((sizes * exact_share > searches) & (sizes > SMALL))[component]
    if not is_sampled.any():
        return None
    part = _restricted(reduced, is_sampled)
    component = np.unique(component[is_sampled], return_inverse=True)[1]
    pairs = Pairs(component, shares[is_sampled], weights[is_sampled])
    sizes = np.bincount(component, degrees[is_sampled] > 0)
    exact_cost = source_cost(part.lengths) * (sizes**2).sum() / sizes.sum() * exact_share
    one_source = source_cost(part.lengths) * np.bincount(component, pairs.from_source).max() / pairs.total
    least = goal.samples(pairs.total)
    sampler: PairSampler | SourceSampler | None = None
    if _PAIRS_A_SOURCE * trial_cost(part.lengths, directed) < least * one_source:
        sampler = PairSampler(part.lengths, directed, on_edges, pairs)
    if sampler is None or _PAIRS_A_SOURCE * sampler.cost > one_source:
        if least * one_source > exact_cost:
            return None
        sampler = SourceSampler(part.lengths, directed, on_edges, pairs, int(2 * least))
    return _Plan(sampler, is_sampled, part.entries if on_edges else part.original, exact_cost / sampler.cost)


def _sample(
    plan: _Plan,
    goal: _Goal,
    size: int,
    seed: int,
    workers: int,
    executor: Any,
    progress: Callable[[float, float], None],
) -> Estimate | None:
    """Draw until the goal is met; None as soon as exact scores look cheaper than the samples still needed."""
    sampler, n_pairs = plan.sampler, plan.sampler.pairs.total
    needed = goal.samples(n_pairs)
    if needed > plan.most_samples:
        return None
    most = min(needed * _PILOT + goal.samples(n_pairs, 0.25), 2 * plan.most_samples)
    n_batches = int(most / sampler.size) + 2
    batches = map_batches(_draw, (sampler, seed), range(n_batches), workers=workers, executor=executor)
    sums, squares = np.zeros((2, size))
    leaders = np.empty(0, dtype=np.intp)
    n_samples, n_pilot, next_check = 0, 0, needed * _PILOT
    with closing(batches):  # type: ignore[type-var]
        for moments in batches:
            places = plan.places.take(moments.places)
            np.add.at(sums, places, moments.sums)
            np.add.at(squares, places, moments.squares)
            n_samples += sampler.size
            if n_samples >= next_check or n_samples == n_batches * sampler.size:
                counts = np.full(size, n_samples)
                counts[leaders] -= n_pilot
                means = sums / counts
                variances = squares / counts - means**2
                needed = goal.samples_with_leaders(n_pairs, variances, leaders, n_pilot)
                if n_samples >= needed:
                    return Estimate(means * n_pairs, n_samples, sampler.unit)
                if needed - n_samples > plan.most_samples:
                    break
                if not n_pilot:
                    leaders, n_pilot = top_positions(variances, min(_LEADERS, goal.n_scores)), n_samples
                    sums[leaders] = squares[leaders] = 0.0
                next_check = min(needed, 2 * n_samples)
            progress(n_samples, needed)
    return None


def _draw(shared: tuple[PairSampler | SourceSampler, int], batch: int) -> Moments:
    sampler, seed = shared
    return sampler.draw(np.random.default_rng([seed, batch]))


class _Percent:
    """One report that never goes back, over stages whose lengths are not known beforehand."""

    def __init__(self, report: Callable[[int], object]) -> None:
        self.report, self.done = report, 0

    def up_to(self, end: int) -> Callable[[float, float], None]:
        """The ``progress`` of the next stage."""
        start = self.done

        def progress(done: float, total: float) -> None:
            self.done = max(self.done, int(start + (end - start) * min(done / total, 1)))
            self.report(self.done)

        return progress
