"""Hiding edges, so that a recommender or a link predictor can be asked to find them."""

from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from ..core.arguments.options import check_number
from ..core.graph import Graph
from ..core.threads.meter import reporting_to
from ..core.types import Array


def without_hidden(
    graph: Graph, hide: Any, generator: "np.random.Generator", times: Array | None = None
) -> Graph:
    """The graph without the edges listed, or without a share of its linked pairs.

    A pair goes whole, in both directions and all types: one edge that stayed would give the others away.
    ``times`` holds when each of ``graph.pairs()`` was first linked. With them the latest pairs go, with
    every other edge from their time on. Otherwise the pairs are drawn at random, and self-loops stay.
    """
    if not isinstance(hide, Real):
        return graph.without_edges(hide)
    share, n = check_number("hide", hide, above=0, below=1), graph.n_nodes
    source, target, _ = graph.pairs()
    between = source != target
    keys = pair_keys(source[between], target[between], n, False)
    _, first_edges, tie_of = np.unique(keys, return_index=True, return_inverse=True)
    n_hidden = round(share * len(first_edges))
    if times is not None and (start := _start_of_latest(tie_of, times[between], n_hidden)) is not None:
        if (ranks := graph._time_ranks()) is not None:  # later records of the other pairs would tell too
            return graph._with_records(graph.records().take(ranks < start))
        hidden = times >= start
    else:
        hidden = np.zeros(len(source), dtype=bool)
        hidden[between] = np.isin(tie_of, generator.permutation(first_edges.argsort())[:n_hidden])
    edges, gone = graph.edge_table(), pair_keys(source[hidden], target[hidden], n, graph.directed)
    kept = ~np.isin(pair_keys(edges.source, edges.target, n, graph.directed), gone)
    return graph._with_edge_table(edges.take(kept))


def pair_keys(source: Array, target: Array, n: int, ordered: bool) -> Array:
    """One number for each pair of positions below ``n``; unless ``ordered``, the same both ways."""
    if not ordered:
        source, target = np.minimum(source, target), np.maximum(source, target)
    return source.astype(np.int64) * n + target


def _start_of_latest(ties: Array, times: Array, count: int) -> Any:
    """The time from which the number of new ties is nearest to ``count``. None if all are equally old."""
    order = times.argsort(kind="stable")
    first_times = times[order][np.unique(ties[order], return_index=True)[1]]
    moments, n_new = np.unique(first_times, return_counts=True)
    from_then_on = len(first_times) - n_new.cumsum()[:-1]
    return moments[1:][np.abs(from_then_on - count).argmin()] if len(moments) > 1 else None


def call_followed(function: Callable[..., Any], ours: object, *arguments: Any, **options: Any) -> Any:
    """Call the function that is to find the hidden edges. Only if it is ``ours`` does its progress count.

    Another may make many calls, of which the first to end would seem to be all of the work.
    """
    if getattr(function, "func", function) is ours:  # perhaps with options, through functools.partial
        return function(*arguments, **options)
    with reporting_to(None):
        return function(*arguments, **options)
