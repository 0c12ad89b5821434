"""Scoring a recommender by the hidden edges that it finds."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from ...building.as_graph import as_graph
from ...core.arguments.labels import is_collection
from ...core.arguments.node_sets import as_node_set
from ...core.arguments.options import as_generator, check_integer
from ...core.arrays import row_search, without_loops
from ...core.display import cell
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.results.base import Preview, Result
from ...core.sides import sides_of
from ...core.threads.percent import metering
from ...core.types import Array, Direction, GraphLike, NodeSet, Progress, Seed
from ..engine.constraints import type_attribute
from ..hiding import call_followed, without_hidden
from .queries import recommend_many
from .results import Recommendations

Suggestions: TypeAlias = Recommendations | Iterable[Hashable]
Recommender: TypeAlias = Callable[..., Mapping[Any, Suggestions] | Sequence[Suggestions]]


@dataclass(frozen=True, repr=False)
class Evaluation(Result):
    """How well a recommender found hidden edges.

    Attributes
    ----------
    recall : float
        The share of a query's hidden edges that were among its ``k`` suggestions, as a mean over queries.
    ndcg : float
        The mean normalised discounted cumulative gain: a hit at rank r counts ``1 / log2(r + 1)``, and 1
        is the best order possible.
    coverage : float
        ``n_suggested`` as a share of all nodes, or in a two-mode graph of the other side's.
    n_suggested : int
        The number of different nodes that were suggested.
    n_queries : int
        The number of nodes asked about.
    k : int
        The number of suggestions that each could have.
    """

    recall: float
    ndcg: float
    coverage: float
    n_suggested: int
    n_queries: int
    k: int

    def _content(self) -> Mapping[str, Any]:
        return vars(self)

    def _title(self) -> str:
        return (
            f"Evaluation: top {self.k} for {self.n_queries:,} {'query' if self.n_queries == 1 else 'queries'}"
        )

    def _detail(self) -> str:
        return f"recall {self.recall:.3f}, NDCG {self.ndcg:.3f}, coverage {self.coverage:.3f}"

    def _preview(self) -> Preview:
        return Preview(["measure", "value"], vars(self).items(), len(vars(self)))


def evaluate_recommender(
    graph: GraphLike,
    recommender: Recommender = recommend_many,
    *,
    queries: NodeSet | None = None,
    hide: float | Iterable[Any] = 0.2,
    k: int = 10,
    n_queries: int | None = None,
    rng: Seed = 0,
    progress: Progress = None,
) -> Evaluation:
    """Hide some edges, and measure how many of them a recommender finds from the rest.

    The same ``rng`` hides the same edges and asks the same queries, so recommenders can be compared.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    recommender : callable, default `recommend_many`
        Called once, as ``recommender(graph, queries, k=k)``, with the graph without the hidden edges and
        a list of names. It returns the suggested names for each query, best first: a mapping by query, or
        a list in the same order. For other options, pass ``functools.partial(sg.recommend_many, ...)``.
    queries : collection of names or mask, optional
        The nodes to ask about; by default all. An undirected two-mode graph needs it, to say which side
        the users are. Only nodes that lost an edge and kept one are asked.
    hide : float, or rows or table of edges, default 0.2
        The share of the linked pairs to hide at random, each in both directions and all types. Or the edges
        to hide, such as each user's latest, in any form that `Graph.without_edges` takes.
    k : int, default 10
        The number of suggestions that count for each query.
    n_queries : int, optional
        Ask only a random sample of this many.
    rng : int or numpy.random.Generator, default 0
        The source of randomness.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one. It
        follows the queries of `recommend_many`, but not those of a function of your own.

    Returns
    -------
    Evaluation
        With ``recall``, ``ndcg`` and ``coverage``.

    References
    ----------
    K. Järvelin and J. Kekäläinen, "Cumulated gain-based evaluation of IR techniques", ACM Transactions on
    Information Systems 20 (2002).

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.from_edges([("Ann", "Bo"), ("Bo", "Cy"), ("Cy", "Di"), ("Ann", "Cy")])
    >>> sg.evaluate_recommender(graph, hide=[("Ann", "Cy")], k=1)
    <Evaluation: top 1 for 2 queries; recall 1.000, NDCG 1.000, coverage 0.500>
    """
    graph, k, generator = as_graph(graph), check_integer("k", k, 1), as_generator(rng)
    if not callable(recommender):
        raise InputTypeError(
            f"recommender must be a function (graph, queries, k), not {cell(repr(recommender))}."
        )
    sides = sides_of(graph, type_attribute(graph, {}))
    if queries is None and sides is not None and not graph.directed:
        raise InputError(
            "The graph has two sides. Say which to ask about with queries=, as a list of the users or a mask "
            'such as graph.node_data["type"] == "user".'
        )
    direction: Direction = "both" if queries is not None and sides is not None and sides.one_way else "out"
    rest = without_hidden(graph, hide, generator)
    whole, kept = (without_loops(part.matrix(direction, False)) for part in (graph, rest))
    hidden = whole - kept

    asked = (
        np.arange(graph.n_nodes) if queries is None else np.sort(as_node_set(graph.nodes, queries, "queries"))
    )
    asked = asked[(np.diff(hidden.indptr)[asked] > 0) & (np.diff(kept.indptr)[asked] > 0)]
    if not len(asked):
        raise InputError("No node to ask about has both a hidden edge and one that was kept. Change hide=.")
    if n_queries is not None:
        asked = np.sort(generator.permutation(asked)[: check_integer("n_queries", n_queries, 1)])
    names = graph.nodes.take(asked)
    with metering(progress, "evaluation"):
        answer = call_followed(recommender, recommend_many, rest, list(names), k=k)
        lists = [found[:k] for found in _positions(graph, names, answer)]

    owners, suggested = np.arange(len(asked)).repeat(list(map(len, lists))), np.concatenate(lists)
    hits, n_hidden = row_search(hidden, asked[owners], suggested)[1], np.diff(hidden.indptr)[asked]
    gains = 1 / np.log2(np.arange(min(k, graph.n_nodes)) + 2)
    ranks = np.arange(len(owners)) - owners.searchsorted(owners)
    recall = np.bincount(owners, hits, len(asked)) / n_hidden
    ndcg = (
        np.bincount(owners, hits * gains[ranks], len(asked))
        / gains.cumsum()[n_hidden.clip(max=len(gains)) - 1]
    )
    n_suggested = len(np.unique(suggested))
    n_offered = graph.n_nodes if sides is None else int(np.isin(sides.signs, -sides.signs[asked]).sum())
    return Evaluation(
        float(recall.mean()), float(ndcg.mean()), n_suggested / n_offered, n_suggested, len(asked), k
    )


def _positions(graph: Graph, queries: list[Any], answer: Any) -> Iterator[Array]:
    """The distinct suggestions for each query, from what a recommender returned."""
    if isinstance(answer, Mapping):
        answer = [answer[query] for query in queries if query in answer]
    if (
        not is_collection(answer)
        or len(answer := list(answer)) != len(queries)
        or not all(map(is_collection, answer))
    ):
        raise InputError(
            f"The recommender must return a list of names for each of the {len(queries):,} queries, "
            "as {query: names} or in their order."
        )
    for found in answer:
        names = found.nodes if isinstance(found, Recommendations) else found
        positions = graph.nodes.positions(names, "the recommender's suggestions")
        yield positions[np.sort(np.unique(positions, return_index=True)[1])]
