"""Recommending on a two-mode graph by activation with inhibition.

Call the side that suggestions come from the items, and the other side the users. Three plain steps lead
from the query's items q to the users who share them, and on to those users' items: N' N q. Popular items
win, because many users say the same thing. Here users inhibit each other as far as they overlap, so that
their activation y settles at

    (N N' + lambda I) y = N q,        and the items score N' y.

That is ridge regression of the query on the users: the model of EASE (Steck 2019) without its zero
diagonal, solved for one query by a few steps of conjugate gradients, with nothing to train. N holds the
damped weights, scaled by powers of both ends' strengths, for only the users most like the query. Lambda
follows the data: see ``tuning``. The first query on a graph works out both.

A score is roughly the expected weight of the link, relative to the user's mean. Its reasons split it in
proportion to what each user, or each of the query's items, adds. Those that only inhibit are not listed.

The constants were chosen together on ratings, plays, shopping baskets, votes, citations, word associations,
friendships and generated cast lists.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg

from ...core.arrays import distinct, entry_rows, ranges, with_values, without_loops
from ...core.graph import Graph
from ...core.types import Array
from ..engine.rules import finite
from ..engine.sparse_vectors import EMPTY, SparseVector, added, summed
from .ranking import Ranking, Request, Selection
from .tuning import tuning_of

# Links are divided by both ends' strengths to these powers, so that busy users and popular items say less.
USER_EXPONENT, ITEM_EXPONENT = 0.25, 0.15
ITERATIONS = 6  # of conjugate gradients; twice as many leave the recall on MovieLens as it is
REGION = 150_000  # the most links that a query follows to the users, and again from them
_LEAST_USERS = 16  # no user takes more than this part of the region


class Scaling(NamedTuple):
    """``N[i, j]`` is ``factors[i] * matrix[i, j] * factors[j]``, and ``norms`` are its rows' lengths."""

    matrix: csr_array
    factors: Array
    norms: Array
    ridge: float


def scaling_of(graph: Graph, weighted: bool, sides: Array, side: int, attribute: Hashable) -> Scaling:
    """The scaled links for suggestions from one of the sides that an attribute gives, worked out once."""

    def compute() -> Scaling:
        matrix = without_loops(graph.matrix("both", weighted))
        if weighted and graph.weighted and matrix.nnz:
            # log(1 + w / the geometric mean): otherwise a few huge counts of plays would decide everything.
            logs = np.log(matrix.data)
            # The floor keeps the squares of the entries from underflowing.
            matrix = with_values(matrix, np.logaddexp(0, logs - logs.mean()).clip(min=1e-100))
        strengths = matrix @ np.ones(graph.n_nodes)
        factors = np.where(strengths > 0, strengths, 1.0) ** -np.where(
            sides == side, ITEM_EXPONENT, USER_EXPONENT
        )
        squares = factors**2 * (with_values(matrix, matrix.data**2) @ factors**2)
        ridge = tuning_of(graph).ridge * squares.sum() / max(matrix.nnz, 1)
        # The floor is for a node without links.
        return Scaling(matrix, factors, np.sqrt(squares).clip(min=1e-300), ridge)

    return graph.cached(("inhibition", bool(weighted), side, attribute), compute)


class Settled(NamedTuple):
    """One query's region once its activation has settled. Users and items are numbered within it."""

    query: SparseVector  # q, by node position
    to_users: csr_array  # N' for the query's items, by node position
    users: Array
    items: Array
    links: csr_array  # N
    excitation: Array  # N q
    activation: Array  # y
    scores: Array  # N' y


@dataclass(frozen=True)
class Inhibitor:
    """All that the queries of one call share."""

    scalings: dict[int, Scaling]
    selection: Selection
    by_first: bool

    @property
    def work(self) -> int:
        """About how many links one query visits."""
        return 2 * ITERATIONS * min(self.selection.links.matrix.nnz, REGION)

    def rank_all(self, requests: list[Request]) -> list[Ranking]:
        """The suggestions for each query."""
        with np.errstate(over="ignore", invalid="ignore"):
            return list(map(self._rank, requests))

    def _rank(self, request: Request) -> Ranking:
        selection, start = self.selection, request.start
        assert selection.sides is not None
        regions, scores, linked = [], EMPTY, EMPTY.nodes
        for side in sorted(selection.wanted_sides(request)):
            scaling, is_item = self.scalings[side], selection.sides[start.nodes] == side
            linked = np.append(linked, selection.links.neighbors(start.nodes[~is_item]))
            if (region := settle(scaling, start.where(is_item), start.where(~is_item))) is not None:
                regions.append(region)
                found = finite(SparseVector(region.items, region.scores / scaling.factors[region.items]))
                scores = SparseVector(*map(np.concatenate, zip(scores, found, strict=True)))
        best = selection.best(request, scores, linked)
        none = EMPTY.nodes, EMPTY.nodes, EMPTY.values
        parts = [none, *(_reasons(region, best.nodes, self.by_first) for region in regions)]
        places, reasons, shares = map(np.concatenate, zip(*parts, strict=True))
        order = np.lexsort((reasons, places))
        amounts = shares * (best.values / selection.discounts(best.nodes))[places]
        return selection.ranking(best, places[order], reasons[order], amounts[order])


def settle(scaling: Scaling, items: SparseVector, users: SparseVector) -> Settled | None:
    """Solve for a query of some items and of the items of some users. None if it reaches no other user."""
    matrix, factors, n = scaling.matrix, scaling.factors, len(scaling.factors)
    query = added(items, _items_of(matrix, users), n)
    query = query.times(factors[query.nodes])
    to_users = _scaled_rows(scaling, query.nodes, _even_cap(_degrees(matrix, query.nodes), REGION))
    reached = summed(to_users.indices, to_users.data * query.values[entry_rows(to_users)], n)
    reached = _most_alike(scaling, reached.where(users.at(reached.nodes) == 0))
    if not reached.size:
        return None

    rows, slot = _scaled_rows(scaling, reached.nodes, REGION // _LEAST_USERS), np.empty(n, dtype=np.int32)
    region_items = distinct(np.concatenate([query.nodes, rows.indices]), slot)
    slot[region_items] = np.arange(len(region_items))
    links = csr_array((rows.data, slot.take(rows.indices), rows.indptr), (reached.size, len(region_items)))
    # Either product can lack links that a cap left out.
    dense_query = np.bincount(slot[query.nodes], query.values, len(region_items))
    excitation = finite(SparseVector(reached.nodes, np.maximum(links @ dense_query, reached.values))).values

    back, unit = links.T, excitation.max()
    system = LinearOperator(
        (reached.size,) * 2, lambda y: links @ (back @ y) + scaling.ridge * y, dtype=float
    )
    # The tolerance only ends a system that is already solved. Otherwise the iterations run out.
    activation = unit * cg(system, excitation / unit, rtol=1e-10, maxiter=ITERATIONS)[0]
    return Settled(
        query, to_users, reached.nodes, region_items, links, excitation, activation, back @ activation
    )


def _items_of(matrix: csr_array, users: SparseVector) -> SparseVector:
    """Each user's links, scaled so that their mean is that user's amount."""
    rows = matrix[users.nodes]
    owners = entry_rows(rows)
    means = np.bincount(owners, rows.data)[owners] / np.diff(rows.indptr)[owners]
    return summed(rows.indices, rows.data / means * users.values[owners], matrix.shape[0])


def _degrees(matrix: csr_array, nodes: Array) -> Array:
    return (matrix.indptr[nodes + 1] - matrix.indptr[nodes]).astype(np.int64)


def _even_cap(degrees: Array, total: int) -> int:
    """The largest cap on each of some degrees that keeps their sum within a total."""
    degrees = np.sort(degrees)
    return int(((total - degrees.cumsum() + degrees) // np.arange(len(degrees), 0, -1)).max(initial=1))


def _scaled_rows(scaling: Scaling, nodes: Array, cap: int) -> csr_array:
    """Some rows of N. One with more than ``cap`` entries keeps that many, evenly spaced."""
    matrix, degrees = scaling.matrix, _degrees(scaling.matrix, nodes)
    counts = np.minimum(degrees, cap)
    if (degrees <= cap).all():
        rows = matrix[nodes]
    else:
        offsets = ranges(0 * counts, counts) * (degrees / counts.clip(min=1)).repeat(counts)
        entries = matrix.indptr[nodes].repeat(counts) + offsets.astype(np.int64)
        parts = matrix.data[entries], matrix.indices[entries], np.append([0], counts.cumsum())
        rows = csr_array(parts, (len(nodes), matrix.shape[1]))
    rows.data *= scaling.factors[nodes].repeat(counts)
    rows.data *= scaling.factors.take(rows.indices)
    return rows


def _most_alike(scaling: Scaling, users: SparseVector) -> SparseVector:
    """The users whose rows have the highest cosine with the query, as many as fit in the region."""
    sizes = np.minimum(_degrees(scaling.matrix, users.nodes), REGION // _LEAST_USERS)
    if sizes.sum() <= REGION:
        return users
    order = np.argsort(-users.values / scaling.norms[users.nodes], kind="stable")
    return users.where(np.sort(order[sizes[order].cumsum() <= REGION]))


def _reasons(region: Settled, targets: Array, by_first: bool) -> tuple[Array, Array, Array]:
    """What excites each target in the region: the target's place, the user or query item, and its share.

    A score is the sum over users of ``N[u, j] y[u]``. It is also the sum over items of ``(N' N)[i, j]``
    times what is left unexplained of ``q[i]``, over lambda. The shares are those among the positive terms.
    """
    order = region.items.argsort()
    numbers = SparseVector(region.items[order], order)
    places = np.flatnonzero(numbers.at(targets, -1) >= 0)
    edges = region.links[:, numbers.at(targets[places], -1)]
    names, before, after = region.users, region.excitation, region.activation
    if by_first:
        names, before = region.query
        after = before - region.scores[numbers.at(names, -1)]
        edges = region.to_users[:, region.users] @ edges
    rows, columns = entry_rows(edges), edges.indices
    amounts = edges.data * after[rows].clip(min=0)
    # A target without a positive term is put down to what reached it before any inhibition.
    amounts = np.where(np.bincount(columns, amounts)[columns] > 0, amounts, edges.data * before[rows])
    used = amounts > 0
    return (
        places[columns[used]],
        names[rows[used]],
        amounts[used] / np.bincount(columns, amounts)[columns[used]],
    )
