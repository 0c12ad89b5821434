"""Scoring a link predictor by how well it tells hidden edges from unlinked pairs."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, get_args

import numpy as np

from ...building.as_graph import as_graph
from ...core.arguments.options import as_generator, check_choice
from ...core.arrays import read_only, row_search
from ...core.display import cell
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.sides import sides_of
from ...core.threads.percent import metering
from ...core.types import Array, GraphLike, Progress, Seed
from .._recommend.results import PairScores
from ..engine.constraints import type_attribute
from ..hiding import call_followed, pair_keys, without_hidden
from .pairs import Method, pair_scores
from .results import LinkEvaluation


def evaluate_links(
    graph: GraphLike,
    scorer: Method | Callable[..., Any] | None = None,
    *,
    hide: float | Iterable[Any] = 0.1,
    rng: Seed = 0,
    progress: Progress = None,
) -> LinkEvaluation:
    """Hide some edges, and measure how well scores from the rest tell them from unlinked pairs.

    As many unlinked pairs as hidden edges are drawn at random; in a two-mode graph, only pairs with a node
    from each side. The same ``rng`` gives the same pairs, so scorers can be compared.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    scorer : str or callable, optional
        A ``method`` of `pair_scores`, by default "activation". Or a function ``scorer(graph, pairs)``, which
        gets the graph without the hidden edges and a shuffled list of ``(u, v)``. It returns a score for
        each pair, higher for a likelier link: in their order, or as a mapping by pair.
    hide : float, or rows or table of edges, default 0.1
        The share of the linked pairs to hide: the latest if the graph has times, and otherwise at random.
        A pair goes whole, in both directions and all types. Or the edges to hide, in any form that
        `Graph.without_edges` takes.
    rng : int or numpy.random.Generator, default 0
        The source of randomness.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one. It
        follows the work of `pair_scores`, but not that of a function of your own.

    Returns
    -------
    LinkEvaluation
        With ``auc``, ``average_precision`` and ``hits(k)``.

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.datasets.les_miserables()
    >>> sg.evaluate_links(graph).auc > 0.8
    True
    >>> sg.evaluate_links(graph, lambda graph, pairs: [1] * len(pairs)).auc
    0.5
    """
    graph, generator = as_graph(graph), as_generator(rng)
    if scorer is None or isinstance(scorer, str):
        method = "activation" if scorer is None else check_choice("scorer", scorer, get_args(Method))
        scorer = partial(pair_scores, method=method)
    if not callable(scorer):
        raise InputTypeError(
            f"scorer must be the name of a method or a function (graph, pairs), not {cell(repr(scorer))}."
        )
    rest = without_hidden(graph, hide, generator, times=graph._first_times())
    hidden = _distinct(generator.permutation(_lost_edges(graph, rest)), graph.n_nodes)  # either arrow of two
    if not hidden.size:
        raise InputError(
            "No two nodes lost all their edges to each other, so there is nothing to find. Change hide=."
        )
    unlinked = _unlinked_like(graph, hidden, generator)
    if not unlinked.size:
        raise InputError("Every two nodes that could be linked are, so there is nothing to compare with.")

    order = generator.permutation(len(hidden) + len(unlinked))
    asked = np.concatenate([hidden, unlinked])[order]
    first, second = (asked if graph.directed else np.sort(asked)).T  # or the order would tell them apart
    pairs = list(zip(graph.nodes.take(first), graph.nodes.take(second), strict=True))
    with metering(progress, "evaluation"):
        scores = _as_scores(call_followed(scorer, pair_scores, rest, list(pairs)), pairs)
    is_hidden = order < len(hidden)
    return LinkEvaluation(read_only(np.sort(scores[is_hidden])), read_only(np.sort(scores[~is_hidden])))


def _lost_edges(graph: Graph, rest: Graph) -> Array:
    """A row for each edge whose ends the rest does not link in any way."""
    source, target, _ = graph.pairs()
    ties = rest.matrix("both", False)
    lost = source != target
    if ties.nnz:
        lost &= ~row_search(ties, source, target)[1]
    return np.column_stack([source, target])[lost]


def _unlinked_like(graph: Graph, hidden: Array, generator: "np.random.Generator") -> Array:
    """Up to as many random unlinked pairs, which lead from the same sides as the hidden."""
    sides, ties = sides_of(graph, type_attribute(graph, {})), graph.matrix("both", False)
    left = right = np.arange(graph.n_nodes)
    if sides is not None:
        left, right = np.flatnonzero(sides.signs > 0), np.flatnonzero(sides.signs < 0)
    # So many distinct draws are enough even if they include every tie and loop, and each pair both ways.
    n_cells = len(left) * len(right)
    cells = generator.choice(n_cells, min(2 * len(hidden) + ties.nnz + graph.n_nodes, n_cells), replace=False)
    first, second = left[cells // len(right)], right[cells % len(right)]
    pairs = np.column_stack([first, second])[(first != second) & ~row_search(ties, first, second)[1]]
    pairs = _distinct(pairs[: 2 * len(hidden)], graph.n_nodes)[: len(hidden)]
    if sides is not None:
        pairs = np.where(sides.signs[hidden[: len(pairs), :1]] > 0, pairs, pairs[:, ::-1])
    return pairs


def _distinct(pairs: Array, n: int) -> Array:
    """The first row for each two nodes, in either order."""
    return pairs[np.sort(np.unique(pair_keys(pairs[:, 0], pairs[:, 1], n, False), return_index=True)[1])]


def _as_scores(answer: Any, pairs: list[tuple[Any, Any]]) -> Array:
    """A number for each pair, from what a scorer returned."""
    if isinstance(answer, PairScores) and answer.nodes == pairs:
        answer = answer.array
    elif isinstance(answer, Mapping) or (hasattr(answer, "iloc") and pairs[0] in answer.index):
        by_pair = dict(answer.items())
        answer = [by_pair.get(pair) for pair in pairs]
    wanted = f"The scorer must return a number for each of the {len(pairs):,} pairs"
    try:
        scores = np.array(list(answer), dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputTypeError(f"{wanted}, in their order or as {{pair: score}}: {error}.") from error
    if scores.shape != (len(pairs),):
        raise InputError(f"{wanted}, but its answer has the shape {scores.shape}.")
    if np.isnan(scores).any():
        raise InputError(f"{wanted}, but gave none for {pairs[np.isnan(scores).argmax()]!r}.")
    return scores
