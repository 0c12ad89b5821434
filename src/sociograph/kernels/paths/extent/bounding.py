"""The farthest node from each, found with few searches by the triangle inequality.

No path is longer than the detour through a pivot. So once the nodes far from a central pivot have been
searched, the other pairs cannot beat what was found, and are dropped. This joins the iFUB of Crescenzi et
al., "On computing the diameter of real-world undirected graphs" (2013), with the several pivots of Takes and
Kosters, "Computing the eccentricity distribution of large graphs" (2013). Where all nodes are alike, as on a
ring or in a random graph, few pairs are dropped and most nodes are searched, in batches.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ....core.threads.meter import portion
from ....core.types import Array
from ...components import directed_components
from ..distance_sums import farthest_sources
from ..single_source import distances_from, is_large
from ..sources import split_parts
from .folding import is_target

_LEAST_NODES = 1024  # in a component for which bounds pay
_CENTERS = 5  # central pivots; each costs whole searches, and later ones drop few more pairs
_FIRST_BATCH = 64  # sources, which fill one word of the bit search
_SEARCHES_A_PIVOT = 4  # of a limited number, so that pivots, which are not batched, take only a part


@dataclass
class Bounding:
    """``longest`` is the greatest distance so far; ``exact`` is False once a search was left out."""

    directed: bool
    most_searches: float  # in a component
    options: dict[str, Any]
    longest: float = 0.0
    exact: bool = True

    def farthest(self, lengths: csr_array, after: Array, before: Array | None) -> Array:
        """For each node v, the most of ``distance(v, t) + after[t]`` over the other t that it reaches.

        With ``before``, only the most of ``before[v]`` plus that is wanted, as ``longest``, and the values
        may be too low.
        """
        farthest, small = np.full(len(after), -np.inf), np.zeros(len(after), dtype=bool)
        n_left = len(after)
        for part in split_parts(lengths, self.directed, None):
            if len(part.sources) > 1 or part.n < _LEAST_NODES:
                small[part.nodes] = True
            else:
                lead = None if before is None else before[part.nodes]
                with portion(part.n / n_left):
                    farthest[part.nodes] = _Component(self, part.lengths, after[part.nodes], lead).solve()
                n_left -= part.n
        if small.any():
            found = farthest_sources(lengths, self.directed, small, after, **self.options)
            farthest[small] = found[small]
        if before is not None:
            self.longest = (before + farthest).max(initial=self.longest)
        return farthest


class _Component:
    """Only pairs of one of the ``sources`` and one of the ``targets`` can still change the answer."""

    def __init__(self, bounding: Bounding, lengths: csr_array, after: Array, before: Array | None) -> None:
        self.bounding, self.lengths, self.after, self.before = bounding, lengths, after, before
        self.directed = bounding.directed
        self.reverse = lengths.T.tocsr() if self.directed else lengths
        self.sources, self.targets = np.diff(lengths.indptr) > 0, is_target(lengths)
        self.farthest = np.full(len(after), -np.inf)
        self.spread = np.zeros(len(after))  # the most distance to or from a pivot; low at the centre
        self.detours: list[tuple[Array, Array]] = []  # to each central pivot, and on from it
        self.searches_left = bounding.most_searches

    def solve(self) -> Array:
        with portion(0.1):
            self._search_pivots()
        order, size = (-self.detours[-1][1]).argsort(kind="stable"), _FIRST_BATCH
        while self.targets.any() and self.searches_left >= 1:
            batch = order[self.targets[order]][: int(min(size, self.searches_left))]
            chosen = np.bincount(batch, minlength=len(order)) > 0
            options = self.bounding.options
            with portion(len(batch) / np.count_nonzero(self.targets)):
                found = farthest_sources(self.lengths, self.directed, chosen, self.after, **options)
            np.maximum(self.farthest, found, out=self.farthest)
            self.targets[batch] = False
            self.searches_left -= len(batch)
            size *= 4  # few rounds, as each prepares its searches anew
            self._drop_pairs()
        self.bounding.exact &= not self.targets.any()
        return self.farthest

    def _search_pivots(self) -> None:
        """In turn a node that seems central, and those farthest from it."""
        degrees = np.diff(self.lengths.indptr) * np.diff(self.reverse.indptr).astype(np.float64)
        if self.directed:  # only a node of the largest strong component lies between many pairs
            strong = directed_components(self.lengths, "strong")
            sizes = np.bincount(strong)
            self.spread[sizes[strong] < sizes.max()] = np.inf
        hurried = self.searches_left < np.inf and is_large(self.lengths)  # a pivot is as dear as a batch
        for turn in range(2 if hurried else _CENTERS):
            center = int(np.where(self.spread == self.spread.min(), degrees, -1).argmax())
            inward, onward = self._search(center)
            self.detours.append((inward, onward))
            self.spread[center] = np.inf
            if self.directed and not turn:
                self._solve_apart(np.isinf(inward), np.isinf(onward))
            ends = [(onward, self.targets), (inward, self.sources)]
            for distances, still_open in ends[: 1 + self.directed]:
                if (candidates := still_open & np.isfinite(distances)).any():
                    self._search(int(np.where(candidates, distances, -1).argmax()))
            self._drop_pairs()
            if not self.targets.any() or self.searches_left < 1:
                break

    def _search(self, pivot: int) -> tuple[Array, Array]:
        """Settle all pairs with one node. Gives the distances to it, and from it with ``after``."""
        outward = distances_from(self.lengths, pivot)
        inward = distances_from(self.reverse, pivot) if self.directed else outward
        to_pivot, from_pivot = (
            np.where(np.isfinite(way) & (way > 0), way, -np.inf) for way in (inward, outward)
        )
        np.maximum(self.farthest, to_pivot + self.after[pivot], out=self.farthest)
        self.farthest[pivot] = (from_pivot + self.after).max()
        np.maximum(self.spread, np.maximum(to_pivot, from_pivot), out=self.spread)
        self.sources[pivot] = self.targets[pivot] = False
        self.searches_left -= _SEARCHES_A_PIVOT * (1 + self.directed)
        return inward, outward + self.after

    def _solve_apart(self, cut_off: Array, unreached: Array) -> None:
        """The detour bounds no path from a node that is cut off from the pivot, or to one that it does not
        reach. But such a path stays among nodes of its kind, which are a smaller problem.
        """
        # Parts with nearly all the pairs are no smaller a problem.
        if cut_off.mean() ** 2 + unreached.mean() ** 2 > 0.9 or self.searches_left < 1:
            return
        self.searches_left /= 3  # for each of the two parts, and for the rest
        bounding = replace(self.bounding, most_searches=self.searches_left)
        for nodes in map(np.flatnonzero, (cut_off, unreached)):
            before = None if self.before is None else self.before[nodes]
            found = bounding.farthest(self.lengths[nodes][:, nodes], self.after[nodes], before)
            self.farthest[nodes] = np.maximum(self.farthest[nodes], found)
        self.bounding.exact &= bounding.exact
        self.sources &= ~cut_off
        self.targets &= ~unreached

    def _drop_pairs(self) -> None:
        to_beat = self.farthest
        if self.before is not None:
            self.bounding.longest = (self.before + self.farthest).max(initial=self.bounding.longest)
            to_beat = self.bounding.longest - self.before
        for inward, onward in 2 * self.detours:
            if self.before is not None and not self.directed:  # a pair is settled from either end
                self.sources &= self.targets
                self.targets &= self.sources
            if self.targets.any():
                self.sources &= inward + onward[self.targets].max() > to_beat
            if not self.sources.any():
                self.targets[:] = False
                return
            self.targets &= onward + (inward - to_beat)[self.sources].max() > 0
