"""From rows of numbers to a graph of the similar ones, a block of rows at a time."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import issparse

from ...core.arguments.options import check_integer, check_number
from ...core.edges import EdgeTable, canonical
from ...core.errors import InputError, LimitError
from ...core.graph import Graph
from ...core.threads.batches import count_workers, map_batches
from ...core.types import Array, Progress
from .metrics import Metric, Space
from .rows import Matrix, Vectors, as_rows

_BLOCK_CELLS = 2**23  # similarities that one thread holds: 64 MB
_MOST_THREADS = 8  # unless asked for more, so that memory does not grow with the machine
_MOST_LINKS = 50_000_000
_TREE_DIMENSIONS = 8  # up to here a k-d tree beats comparing all pairs
_ROUNDING = 1e-12

Links = tuple[Array, Array, Array]  # rows, their neighbours, and the similarities


@dataclass(frozen=True)
class _Search:
    space: Space
    columns: Matrix  # the points, transposed once for all blocks
    n_neighbors: int | None
    least: float
    tree: Any


def similarity_graph(
    X: Vectors,
    *,
    n_neighbors: int | None = None,
    metric: Metric = "cosine",
    threshold: float | None = None,
    mutual: bool = False,
    nodes: Iterable[Hashable] | None = None,
    workers: int | None = None,
    progress: Progress = None,
) -> Graph:
    """An undirected graph that links each row to its most similar rows, weighted by their similarity.

    The search is exact, and never holds all pairs at once.

    The similarity is the "cosine", the "jaccard" ``x.y / (x.x + y.y - x.y)``, or for "euclidean" ``1 / (1 +
    distance)``. One of zero or less makes no edge.

    Parameters
    ----------
    X : array, sparse matrix, table or dict
        A row of numbers for each item. A sparse matrix stays sparse. Rows that are dicts or Series are
        matched by their keys.
    n_neighbors : int, optional
        How many nearest rows each row chooses; 10 if there is no ``threshold`` either.
    metric : {"euclidean", "cosine", "jaccard"}, default "cosine"
        How rows are compared.
    threshold : float, optional
        The least similarity of an edge. With ``n_neighbors``, both must hold.
    mutual : bool, default False
        Whether both ends must choose an edge.
    nodes : iterable, optional
        The rows' names; by default a pandas index, a dict's keys, or positions. Labelled rows are matched
        to these names, or to the index of a Series of names.
    workers : int, optional
        The number of threads; by default the available cores, on large input.
    progress : bool or callable, optional
        Whether to show a bar, or a function of ``(done, total)``.

    Returns
    -------
    Graph
        A node for each row.

    Examples
    --------
    >>> import sociograph as sg
    >>> rows = {"a": [1, 1, 0], "b": [1, 1, 1], "c": [0, 0, 1]}
    >>> [(u, v, round(w, 3)) for u, v, w in sg.similarity_graph(rows, n_neighbors=1).edges()]
    [('a', 'b', 0.816), ('b', 'c', 0.577)]
    """
    if n_neighbors is not None or threshold is None:
        n_neighbors = check_integer("n_neighbors", 10 if n_neighbors is None else n_neighbors, 1)
    least = 0.0 if threshold is None else check_number("threshold", threshold, at_least=0, at_most=1)
    rows = as_rows(X, nodes)
    if len(rows.names) and not rows.matrix.shape[1]:
        raise InputError("The rows have no columns to compare.")
    space = Space.of(rows.matrix, metric)
    source, target, similarities = _all_links(space, n_neighbors, least, workers, progress)
    edges = EdgeTable(space.kept[source], space.kept[target], similarities)
    merged = canonical(edges, len(rows.names), False, "max")
    if mutual and n_neighbors is not None and n_neighbors < len(space) - 1:
        merged = merged.take(canonical(edges, len(rows.names), False, "count").strengths() == 2)
    return Graph(rows.names, merged, False, note=f"weights from {metric} similarity")


def _all_links(
    space: Space, n_neighbors: int | None, least: float, workers: int | None, progress: Progress
) -> Links:
    n = len(space)
    search = _prepare(space, None if n_neighbors is None or n_neighbors >= n - 1 else n_neighbors, least)
    size = max(_BLOCK_CELLS // max(n, 1), 1) if search.tree is None else 2**17 // (n_neighbors or 1) + 1
    blocks = [slice(start, min(start + size, n)) for start in range(0, n, size)]
    threads = count_workers(workers, len(blocks) > 1)
    threads = min(threads, _MOST_THREADS) if workers is None else threads
    found, count = [(np.zeros(0, dtype=np.int32), np.zeros(0, dtype=np.int32), np.zeros(0))], 0
    for links in map_batches(_links, search, blocks, workers=threads, progress=progress, label="similarity"):
        found.append(links)
        count += len(links[0])
        if count > _MOST_LINKS:
            raise LimitError(
                f"The graph would have more than {_MOST_LINKS:,} edges. Raise threshold or lower n_neighbors."
            )
    source, target, similarities = map(np.concatenate, zip(*found, strict=True))
    return source, target, similarities


def _prepare(space: Space, n_neighbors: int | None, least: float) -> _Search:
    points, tree = space.points, None
    if (
        n_neighbors
        and space.metric != "jaccard"
        and not issparse(points)
        and points.shape[1] <= _TREE_DIMENSIONS
    ):
        from scipy.spatial import KDTree

        tree = KDTree(points)
    # Rounding leaves orthogonal rows a cosine near zero, and equal rows one just under 1.
    least = max(least * (1 - _ROUNDING), 0.0 if space.metric == "euclidean" else _ROUNDING / 1000)
    return _Search(space, points.T.tocsr() if issparse(points) else points.T, n_neighbors, least, tree)


def _links(search: _Search, block: slice) -> Links:
    """The neighbours that some rows choose."""
    space, rows = search.space, np.arange(block.start, block.stop)
    if search.n_neighbors is None:  # each pair once, from its first row
        values = _similarities(space, _closeness(search, block)[:, block.start :])
        source, target = np.nonzero(np.triu(values >= search.least, 1))
        values, source, target = values[source, target], source + block.start, target + block.start
    else:
        if search.tree is None:
            neighbors, closeness = _largest(_closeness(search, block), search.n_neighbors)
        else:
            neighbors, closeness = _from_tree(search, rows, search.n_neighbors)
        values = _similarities(space, closeness)
        source, place = np.nonzero(values >= search.least)
        values, source, target = values[source, place], rows[source], neighbors[source, place]
    return source.astype(np.int32), target.astype(np.int32), np.minimum(values, 1.0)


def _closeness(search: _Search, block: slice) -> Array:
    """The similarity of some rows to all others, or for Euclidean rows minus the squared distance."""
    space, part = search.space, search.space.take(block)
    closeness = part.points @ search.columns
    closeness = closeness.toarray() if issparse(closeness) else closeness
    if space.metric == "jaccard":
        union = space.squares + np.maximum(part.squares, np.finfo(np.float64).tiny)[:, None]
        union -= closeness
        closeness /= union
    elif space.metric == "euclidean":
        closeness *= -2.0
        closeness = space.costs_from(closeness, part.points)
        np.negative(closeness, out=closeness)
    np.fill_diagonal(closeness[:, block], -np.inf)
    return closeness


def _similarities(space: Space, closeness: Array) -> Array:
    if space.metric != "euclidean":
        return closeness
    with np.errstate(over="ignore"):
        return 1 / (1 + np.ldexp(np.sqrt(-closeness), space.exponent))


def _largest(values: Array, k: int) -> tuple[Array, Array]:
    """The columns and values of the ``k`` largest in each row."""
    n_rows, n = values.shape
    depth = int(np.sqrt(n / k) / 2)
    if depth < 2:
        columns = np.argpartition(values, -k, axis=1)[:, -k:]
        return columns, np.take_along_axis(values, columns, 1)
    # Taking maxima is far quicker than selecting, and the k largest lie in the k groups of largest maximum.
    n_groups = n // depth
    maxima = values[:, : depth * n_groups].reshape(n_rows, depth, n_groups).max(axis=1)
    groups = np.argpartition(maxima, -k, axis=1)[:, -k:]
    members = (groups[:, :, None] + n_groups * np.arange(depth)).reshape(n_rows, -1)
    candidates = np.hstack([members, np.tile(np.arange(depth * n_groups, n), (n_rows, 1))])
    places, largest = _largest(np.take_along_axis(values, candidates, 1), k)
    return np.take_along_axis(candidates, places, 1), largest


def _from_tree(search: _Search, rows: Array, k: int) -> tuple[Array, Array]:
    distances, neighbors = search.tree.query(search.space.points[rows], k + 1)
    others = neighbors != rows[:, None]
    others[others.all(axis=1), -1] = False  # among many equal rows, a row need not find itself
    squared = distances[others].reshape(-1, k) ** 2
    return neighbors[others].reshape(-1, k), 1 - squared / 2 if search.space.metric == "cosine" else -squared
