"""Structural balance: whether the enemy of an enemy is a friend."""

import math

import numpy as np

from ..building.as_graph import as_graph
from ..core.errors import InputError
from ..core.types import GraphLike, Progress
from ..kernels.triangles import Ties


def structural_balance(graph: GraphLike, *, workers: int | None = None, progress: Progress = None) -> float:
    """The share of the triangles that are balanced: those with no negative tie, or with two.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Build it with ``signed=True`` to have negative ties. Opposite edges add up to one tie, which has the
        sign of their sum and is no tie if that is 0. Self-loops are ignored.
    workers : int, optional
        The number of threads.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    float
        From 0 to 1; NaN if there are no triangles. If a share q of the ties were negative at random, it
        would be about ``(1 + (1 - 2 * q) ** 3) / 2``.

    References
    ----------
    Cartwright and Harary (1956), "Structural balance: a generalization of Heider's theory".

    Examples
    --------
    >>> import sociograph as sg
    >>> ties = [("a", "b", 1), ("a", "c", -1), ("b", "c", -1), ("b", "d", 1), ("c", "d", 1)]
    >>> sg.structural_balance(sg.from_edges(ties, signed=True))
    0.5
    """
    graph = as_graph(graph, signed=True)
    records = graph.records()
    for name in records.further if records.reading.weight is None else ():
        if (values := records.columns[name].values).dtype.kind in "if" and (values < 0).any():
            raise InputError(
                f"The graph has no signs, but its column {name!r} has negative numbers. If those are the "
                "signs, "
                f"pass graph.with_weights({name!r}, signed=True). If not, drop it with with_edge_data."
            )
    ties = Ties(
        graph.matrix("both") if graph.signed else graph.adjacency,
        graph.directed and not graph.signed,
        progress,
    )
    negative = ties.strengths[0] < 0
    n_triangles = n_unbalanced = 0
    for first, second, third in ties.triangles(workers):
        n_triangles += len(first)
        n_unbalanced += int(np.count_nonzero(negative[first] ^ negative[second] ^ negative[third]))
    return (n_triangles - n_unbalanced) / n_triangles if n_triangles else math.nan
