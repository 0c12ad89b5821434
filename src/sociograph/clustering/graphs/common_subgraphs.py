"""From coded graphs to their common subgraphs and distances, by whichever way their labels allow."""

import math
import time
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from ...core.arguments.options import check_choice, check_number
from ...core.errors import LimitError
from ...core.graph import Graph
from ...core.threads.batches import count_workers, map_batches
from ...core.types import Array, Progress
from .beam_search import beam_matches
from .branch_and_bound import best_match
from .collection import Coded, encode, has_unique_labels
from .features import Features, feature_matrix, feature_sizes, shared_features
from .pattern import Pattern, common_size, completed

GraphMetric: TypeAlias = Literal["mcs", "wgu", "ugu"]
Method: TypeAlias = Literal["exact", "approximate"]

_MOST_NODES = 5_000  # in a graph with repeated labels
_FEW_STEPS = 200  # of the exact search, with which the approximate one ends
_BLOCK_CELLS = 2**18  # pairs in a batch of the sparse product
_BATCH_PAIRS = 256  # and of the searches


@dataclass(frozen=True)
class Comparison:
    """Coded graphs, and the rules for matching them."""

    graphs: list[Coded]
    is_unique: bool  # no graph repeats a label, so there is nothing to search
    clock: "_Clock | None"  # for the exact search; None asks for the approximate one

    @classmethod
    def of(
        cls,
        graphs: list[Graph],
        places: list[str],
        node_label: Hashable,
        node_weight: Hashable,
        weighted: bool,
        method: Method,
        time_limit: float | None,
    ) -> "Comparison":
        """Check the options and code the graphs. The time limit runs from now."""
        check_choice("method", method, get_args(Method))
        limit = math.inf if time_limit is None else check_number("time_limit", time_limit, above=0)
        coded = encode(graphs, places, node_label, node_weight, weighted)
        is_unique = node_label is None or all(map(has_unique_labels, coded))
        for graph, place in zip(graphs, places, strict=True):
            if not is_unique and graph.n_nodes > _MOST_NODES:
                raise LimitError(
                    f"With labels that repeat, a graph may have {_MOST_NODES:,} nodes, but {place} has "
                    f"{graph.n_nodes:,}. Match nodes by name, or by an attribute that does not repeat."
                )
        return cls(coded, is_unique, _Clock(limit, time.time()) if method == "exact" else None)

    def match(self, first: Pattern, second: Pattern) -> list[int]:
        """The partner of each node of the first graph in the second, or -1."""
        if self.is_unique:
            return completed(first, second, [-1] * first.n)
        if second.rank < first.rank:
            partners = {partner: node for node, partner in enumerate(self.match(second, first))}
            return [partners.get(node, -1) for node in range(first.n)]
        return _search(first, [second], self.clock)[0]

    def distances(
        self,
        metric: GraphMetric,
        n_left: int | None = None,
        workers: int | None = 1,
        executor: Any = None,
        progress: Progress = False,
    ) -> Array:
        """Distances from the first ``n_left`` graphs to the rest, or with None among all."""
        check_choice("metric", metric, get_args(GraphMetric))
        left, right = slice(n_left), slice(n_left, None)
        distances = np.zeros((len(self.graphs[left]), len(self.graphs[right])))
        threads = count_workers(workers, executor is not None or distances.size > _BLOCK_CELLS)
        if not distances.size:
            return distances
        if not self.is_unique and executor is None:
            threads = 1  # the searches hold the interpreter's lock, so threads would only slow them
        options = {"workers": threads, "executor": executor, "progress": progress, "label": "graph distances"}
        blocks = self._by_products if self.is_unique else self._by_search
        for place, common, own_sizes, other_sizes in blocks(left, right, distances.shape, options):
            distances[place] = _distances(metric, common, own_sizes, other_sizes)
            if n_left is None and not self.is_unique:
                distances[place[::-1]] = distances[place]
        return distances

    def _by_products(self, left: slice, right: slice, shape: Any, options: Any) -> Iterator[tuple[Any, ...]]:
        matrix = feature_matrix(self.graphs)
        sizes = feature_sizes(matrix)
        features = Features(matrix[left], matrix[right].T.tocsr(), bool((matrix.data != 1).any()))
        # A graph with many features takes long against each other graph, so its batches are smaller.
        size = max(_BLOCK_CELLS // (shape[1] + matrix.nnz // 1000), 1)
        batches = [slice(start, start + size) for start in range(0, shape[0], size)]
        for rows, common in zip(
            batches, map_batches(shared_features, features, batches, **options), strict=True
        ):
            yield rows, common, sizes[left][rows, None], sizes[right]

    def _by_search(self, left: slice, right: slice, shape: Any, options: Any) -> Iterator[tuple[Any, ...]]:
        patterns = list(map(Pattern, self.graphs))
        sizes = np.array([pattern.size for pattern in patterns])
        # Each pair is searched from its graph of lower rank, which meets many others at once.
        order = np.array(sorted(range(len(patterns)), key=lambda position: patterns[position].rank))
        among_all, n_left = left.stop is None, shape[0]
        batches = []
        for place, own in enumerate(order.tolist()):
            later = order[place + 1 :]
            if not among_all:
                later = later[(later < n_left) != (own < n_left)]
            batches += [(own, later[at : at + _BATCH_PAIRS]) for at in range(0, len(later), _BATCH_PAIRS)]
        jobs = [_Job(patterns[own], patterns, others) for own, others in batches]
        for (own, others), common in zip(
            batches, map_batches(_search_all, self.clock, jobs, **options), strict=True
        ):
            rows, columns = (own, others) if own < n_left else (others, own)
            yield (rows, columns - (right.start or 0)), common, sizes[rows], sizes[columns]


@dataclass(frozen=True)
class _Clock:
    limit: float
    started: float  # by the wall clock, which other processes share

    def steps(self) -> Iterator[None]:
        """Steps for a search, which end in an error when the time is up."""
        while time.time() - self.started <= self.limit:
            yield
        raise LimitError(
            f"The exact search for common subgraphs did not finish in {self.limit:g} seconds. Pass "
            'method="approximate" for a fast lower bound on the common subgraph, or raise time_limit.'
        )


@dataclass(frozen=True)
class _Job:
    """One graph against some chosen others. Only those are sent to another process."""

    graph: Pattern
    patterns: list[Pattern]
    chosen: Array

    def others(self) -> list[Pattern]:
        return [self.patterns[position] for position in self.chosen.tolist()]

    def __reduce__(self) -> tuple[Any, ...]:
        return _Job, (self.graph, self.others(), np.arange(len(self.chosen)))


def _search_all(clock: _Clock | None, job: _Job) -> Array:
    others = job.others()
    matches = _search(job.graph, others, clock)
    return np.array([common_size(job.graph, *pair) for pair in zip(others, matches, strict=True)])


def _search(first: Pattern, seconds: list[Pattern], clock: _Clock | None) -> list[list[int]]:
    """The match of a graph with each of some others, none of which ranks below it."""
    unlike = [second for second in seconds if second.rank != first.rank]
    starts = iter(beam_matches(first, unlike, clock.steps() if clock else repeat(None)))
    return [
        list(range(first.n))
        if second.rank == first.rank
        else best_match(first, second, next(starts), clock.steps() if clock else repeat(None, _FEW_STEPS))
        for second in seconds
    ]


def _distances(metric: GraphMetric, common: Array, own: Array, other: Array) -> Array:
    own_rest, other_rest = np.maximum(own - common, 0.0), np.maximum(other - common, 0.0)
    apart = np.maximum(own_rest, other_rest) if metric == "mcs" else own_rest + other_rest
    if metric == "ugu":
        return apart
    return np.divide(apart, apart + common, out=np.zeros_like(apart), where=apart > 0)
