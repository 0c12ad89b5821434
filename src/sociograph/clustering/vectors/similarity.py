"""From rows of numbers to a graph of the similar ones, a batch of rows at a time."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Literal

import numpy as np
from scipy.sparse import issparse

from ...core.arguments.options import as_generator, check_choice, check_integer, check_number
from ...core.edges import EdgeTable, canonical
from ...core.errors import InputError, LimitError
from ...core.graph import Graph
from ...core.threads.batches import count_workers, map_batches
from ...core.types import Array, Progress, Seed
from ...kernels.equal_rows import DISTINCT_ROW
from .all_pairs import AllPairs
from .copies import first_copies, with_copies
from .metrics import Metric, Space
from .neighbors import Plan, approximate_plan, exact_plan
from .rows import Vectors, as_rows, in_batches

_MOST_THREADS = 8  # unless asked for more, so that memory does not grow with the machine
_MOST_LINKS = 50_000_000  # they take 800 MB, and several times that while they are merged
_ROUNDING = 1e-12  # of a similarity: above the error of a sum of thousands of products

Links = tuple[Array, Array, Array]  # rows, their neighbours, and the similarities


def similarity_graph(
    X: Vectors,
    *,
    n_neighbors: int | None = None,
    metric: Metric = "cosine",
    threshold: float | None = None,
    mutual: bool = False,
    method: Literal["exact", "approximate"] = "exact",
    nodes: Iterable[Hashable] | None = None,
    rng: Seed = 0,
    workers: int | None = None,
    progress: Progress = None,
) -> Graph:
    """An undirected graph that links each row to its most similar rows, weighted by their similarity.

    The search is exact by default, and never holds all pairs at once.

    The similarity is the "cosine", the "jaccard" ``x.y / (x.x + y.y - x.y)``, or for "euclidean" ``1 / (1 +
    distance)``. One of zero or less makes no edge.

    Parameters
    ----------
    X : array, sparse matrix, table or dict
        A row of numbers for each item. A sparse matrix stays sparse. Rows that are dicts or Series are
        matched by their keys.
    n_neighbors : int, optional
        How many nearest rows each row chooses; 10 if there is no ``threshold`` either. Equal rows count
        as one: each later copy is linked to the first, and to three of the first's neighbours.
    metric : {"euclidean", "cosine", "jaccard"}, default "cosine"
        How rows are compared.
    threshold : float, optional
        The least similarity of an edge. With ``n_neighbors``, both must hold.
    mutual : bool, default False
        Whether both ends must choose an edge.
    method : {"exact", "approximate"}, default "exact"
        "approximate" compares each row only with the k-means clusters nearest to it, and takes enough of
        them to find at least 95% of the true neighbours of a random sample of rows. The graph's repr gives
        the share found, the recall. Weights are exact. It needs dense rows, ``n_neighbors``, and the cosine
        or Euclidean metric. Where it would save nothing, as on a few thousand rows, the search is exact.
    nodes : iterable, optional
        The rows' names; by default a pandas index, a dict's keys, or positions. Labelled rows are matched
        to these names, or to the index of a Series of names.
    rng : int, Generator or None, default 0
        The seed of the approximate search.
    workers : int, optional
        The number of threads; by default the available cores, on large input.
    progress : bool or callable, optional
        Whether to show a bar, or a function of ``(done, total)``.

    Returns
    -------
    Graph
        A node for each row. If there are copies, the attribute ``distinct_row`` has the position of the first
        equal row, by which `find_communities` and `overlapping_communities` count them as one too.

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
    check_choice("method", method, ("exact", "approximate"))
    generator = as_generator(rng)
    rows = as_rows(X, nodes)
    if len(rows.names) and not rows.matrix.shape[1]:
        raise InputError("The rows have no columns to compare.")
    space = Space.of(rows.matrix, metric)
    if method == "approximate" and (n_neighbors is None or metric == "jaccard" or issparse(space.points)):
        raise InputError(
            'method="approximate" needs dense rows, n_neighbors, and the cosine or Euclidean metric. '
            'For sparse rows, a threshold alone or the Jaccard similarity, use method="exact".'
        )
    first = np.arange(len(rows.names))
    if n_neighbors is not None:
        copy_of = first_copies(space)
        distinct = np.flatnonzero(copy_of == np.arange(len(space)))
        if n_neighbors < len(distinct) < len(space):
            first[space.kept] = space.kept[copy_of]
            space = space.take(distinct)
    if n_neighbors is None or n_neighbors >= len(space) - 1:
        plan = None
    elif method == "exact":
        plan = exact_plan(space, n_neighbors)
    else:
        plan = approximate_plan(space, n_neighbors, generator)
    source, target, similarities = _all_links(space, plan, least, workers, progress)
    edges = EdgeTable(space.kept[source], space.kept[target], similarities)
    merged = canonical(edges, len(rows.names), False, "max")
    if mutual and plan is not None:
        merged = merged.take(canonical(edges, len(rows.names), False, "count").strengths() == 2)
    note = f"weights from {metric} similarity"
    if plan is not None and plan.recall is not None:
        note += f", approximate neighbours with a sampled recall of {plan.recall:.3f}"
    if (first == np.arange(len(first))).all():
        return Graph(rows.names, merged, False, note=note)
    merged = canonical(with_copies(merged, first), len(first), False, "max")
    return Graph(rows.names, merged, False, note=note).with_node_data({DISTINCT_ROW: first})


def _all_links(
    space: Space, plan: Plan | None, least: float, workers: int | None, progress: Progress
) -> Links:
    """The links that a plan finds, or without one all that are similar enough."""
    # Rounding leaves orthogonal rows a cosine near zero, and equal rows one just under 1.
    least = max(least * (1 - _ROUNDING), 0.0 if space.metric == "euclidean" else _ROUNDING / 1000)
    kernel: Callable[[float, Array], Links]
    if plan is None:
        pairs = AllPairs(space)
        kernel, batches = partial(_similar_pairs, pairs), in_batches(np.arange(len(space)), pairs.block_size)
    else:
        kernel, batches = partial(_chosen_pairs, space, plan), plan.batches
    threads = count_workers(workers, len(batches) > 1)
    threads = min(threads, _MOST_THREADS) if workers is None else threads
    found, count = [(np.zeros(0, dtype=np.int32), np.zeros(0, dtype=np.int32), np.zeros(0))], 0
    for source, target, values in map_batches(
        kernel, least, batches, workers=threads, progress=progress, label="similarity"
    ):
        found.append((source.astype(np.int32), target.astype(np.int32), np.minimum(values, 1.0)))
        count += len(source)
        if count > _MOST_LINKS:
            raise LimitError(
                f"The graph would have more than {_MOST_LINKS:,} edges. Raise threshold or lower n_neighbors."
            )
    source, target, similarities = map(np.concatenate, zip(*found, strict=True))
    return source, target, similarities


def _similar_pairs(pairs: AllPairs, least: float, rows: Array) -> Links:
    """The links from a run of rows to later ones, so that each pair comes once."""
    values = _similarities(pairs.space, pairs.closeness(rows)[:, rows[0] :])
    source, target = np.nonzero(np.triu(values >= least, 1))
    return source + rows[0], target + rows[0], values[source, target]


def _chosen_pairs(space: Space, plan: Plan, least: float, rows: Array) -> Links:
    """The links from some rows to their nearest."""
    neighbors, closeness = plan.nearest(rows)
    values = _similarities(space, closeness)
    source, place = np.nonzero(values >= least)
    return rows[source], neighbors[source, place], values[source, place]


def _similarities(space: Space, closeness: Array) -> Array:
    if space.metric != "euclidean":
        return closeness
    with np.errstate(over="ignore"):
        return 1 / (1 + np.ldexp(np.sqrt(-closeness), space.exponent))
