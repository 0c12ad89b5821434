"""Maximal cliques, and the communities that chains of cliques form."""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ...building.as_graph import as_graph
from ...core.arguments.options import check_integer
from ...core.arrays import run_starts
from ...core.graph import Graph
from ...core.nodes import object_array
from ...core.results.cover import Cover, equal_shares
from ...core.threads.meter import advance, portion
from ...core.threads.percent import metering
from ...core.types import Array, GraphLike, Progress
from ...kernels.coarsening import members_of
from ...kernels.components import linked
from ...kernels.overlaps import Overlaps
from ...kernels.triangles import Ties
from ..trawling.limits import SearchLimit
from .bron_kerbosch import maximal_cliques

_FACES_AT_ONCE = 1 << 22  # Ctrl-C waits for their sort, which takes under a second
_PRODUCTS_A_FACE = 20  # listing and sorting a face takes about as long as so many steps of a sparse product


def cliques(
    graph: GraphLike, *, min_size: int = 3, limit: int | None = 1_000_000, progress: Progress = None
) -> list[tuple[Any, ...]]:
    """The maximal cliques: sets of nodes that are all linked to each other, and that no node can join.

    Weights, direction and self-loops are ignored. For cliques of mutual ties, pass
    ``graph.to_undirected(mutual=True)``.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Directed or undirected.
    min_size : int, default 3
        The fewest members. With 1, a node without neighbours is a clique too.
    limit : int or None, default 1,000,000
        The most cliques. A dense graph can have billions, and raises ``LimitError`` within seconds.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    list of tuple
        The names in each clique, in node order; the largest clique first.

    See Also
    --------
    clique_communities : Joins cliques that overlap.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.cliques(sg.datasets.karate_club(), min_size=5)
    [(0, 1, 2, 3, 7), (0, 1, 2, 3, 13)]
    """
    graph = as_graph(graph)
    with metering(progress, "cliques"):
        with portion(0.9):
            blocks = _cliques(graph, check_integer("min_size", min_size, 1), _limit(limit, "min_size"))
        # Tuples that share the names' objects take a fifth of the time and memory of sets.
        names = object_array(list(graph.nodes))
        found: list[tuple[Any, ...]] = []
        for block in blocks:
            found.extend(zip(*names.take(block.T).tolist(), strict=True))
    return found


def clique_communities(
    graph: GraphLike, k: int = 4, *, limit: int | None = 1_000_000, progress: Progress = None
) -> Cover:
    """Communities by clique percolation: cliques of ``k`` nodes belong together if they share ``k - 1``.

    Nodes in no clique of ``k`` are in no community. Weights, direction and self-loops are ignored.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Directed or undirected.
    k : int, default 4
        The size of the cliques, at least 2. A larger one gives smaller, denser communities.
    limit : int or None, default 1,000,000
        The most maximal cliques. It also bounds the work of comparing them. More is a ``LimitError``.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Cover
        A node has an equal share in each of its communities.

    See Also
    --------
    overlapping_communities : Needs no ``k``, and also finds groups that are not made of cliques.

    Examples
    --------
    >>> import sociograph as sg
    >>> [sorted(group) for group in sg.clique_communities(sg.datasets.karate_club()).groups()]
    [[0, 1, 2, 3, 7, 13], [23, 29, 32, 33], [8, 30, 32, 33]]
    """
    graph, k, cap = as_graph(graph), check_integer("k", k, 2), _limit(limit, "k")
    with metering(progress, "clique communities"):
        with portion(0.5):
            blocks = _cliques(graph, k, cap)
        if not blocks:
            return Cover(graph.nodes, csr_array((graph.n_nodes, 0)), "community")
        sizes = np.repeat([block.shape[1] for block in blocks], list(map(len, blocks)))
        members, starts = np.concatenate(blocks, axis=None), np.append([0], sizes.cumsum())
        matrix = csr_array((np.ones(len(members)), members, starts), (len(sizes), graph.n_nodes))
        labels = _percolated(blocks, matrix, k - 1, cap)
    groups = members_of(labels, labels.max() + 1) @ matrix
    return Cover(graph.nodes, equal_shares(groups.T.tocsr()), "community")


def _limit(limit: int | None, option: str) -> SearchLimit:
    return SearchLimit(limit, "maximal cliques", f"Raise {option} or take a part of the graph")


def _cliques(graph: Graph, min_size: int, limit: SearchLimit) -> list[Array]:
    """An array for each size, largest first, with a row of rising positions for each clique."""
    ties = Ties(graph.matrix("both", weighted=False), False, progress=None)
    members, sizes = maximal_cliques(ties, min_size, limit)
    starts, kinds = sizes.cumsum() - sizes, np.flatnonzero(np.bincount(sizes))[::-1]
    return [np.sort(members.take(starts[sizes == size, None] + np.arange(size))) for size in kinds]


def _percolated(blocks: list[Array], matrix: csr_array, shared: int, limit: SearchLimit) -> Array:
    """Labels that join the cliques that have ``shared`` nodes in common. ``matrix`` has a row for each.

    Many small cliques are matched by their faces, the subsets of that size. Few large ones have too many
    faces, and are compared in pairs.
    """
    n_cliques, counts = matrix.shape[0], np.bincount(matrix.indices)
    n_faces = sum(comb(block.shape[1], shared) * len(block) for block in blocks)
    pair_work, digit = int(counts @ counts) // _PRODUCTS_A_FACE, (counts > 0).cumsum()
    base = int(digit[-1]) + 1
    by_faces = n_faces < pair_work and base**shared < 2**63  # a face is packed into one integer
    if (n_faces if by_faces else pair_work) > 2 * limit.effort:
        raise limit.error(f"The {n_cliques:,} maximal cliques overlap too much to be compared")
    if by_faces:
        pairs = _sharing_faces(list(map(digit.take, blocks)), shared, base, n_faces // _FACES_AT_ONCE + 1)
    else:
        pairs = _overlapping(matrix, shared)
    labels = np.arange(n_cliques)
    for first, second in pairs:
        labels = linked(labels.take(first), labels.take(second), labels.max() + 1).take(labels)
    return labels


def _sharing_faces(
    blocks: list[Array], shared: int, base: int, n_batches: int
) -> Iterator[tuple[Array, Array]]:
    """Pairs that chain the cliques of each face. Equal faces have one first member, and so one batch."""
    starts = np.cumsum([0, *map(len, blocks[:-1])])
    for batch in range(n_batches):
        advance(batch / n_batches)
        faces, owners = [], []
        for start, digits in zip(starts, blocks, strict=True):
            size = digits.shape[1]
            for first in range(size - shared + 1):
                rows = np.flatnonzero(digits[:, first] % n_batches == batch)
                choices = np.array(
                    [(first, *rest) for rest in combinations(range(first + 1, size), shared - 1)]
                )
                chosen = digits.take(rows, axis=0)
                faces.append(sum(chosen[:, place] * base**i for i, place in enumerate(choices.T)))
                owners.append((start + rows).repeat(len(choices)))
        face = np.concatenate(faces, axis=None)
        order = face.argsort()
        owner = np.concatenate(owners).take(order)
        repeats = np.flatnonzero(~run_starts(face.take(order)))
        yield owner.take(repeats - 1), owner.take(repeats)


def _overlapping(matrix: csr_array, shared: int) -> Iterator[tuple[Array, Array]]:
    """The pairs of rows that have ``shared`` columns in common."""
    overlaps = Overlaps(matrix, matrix, False, shared, None)
    for rows in overlaps.blocks():
        advance(rows.start / matrix.shape[0])
        yield overlaps.entries(rows)[:2]
