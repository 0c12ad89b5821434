"""Recommendations and link scores by spreading activation."""

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal, Unpack

import numpy as np

from ...core.arguments.edge_types import Types
from ...core.arguments.graphs import as_graph
from ...core.arguments.labels import entries_of, is_collection
from ...core.arguments.options import check_choice, check_integer
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.nodes import Nodes, object_array
from ...core.threads.batches import count_workers, map_batches
from ...core.types import Direction, GraphLike, NodeSet, Progress, Sources
from ..engine.constraints import Constraints, returned_types, type_attribute
from ..engine.multipliers import pair_positions
from .batches import rank_batch, score_batch
from .ranking import Ranker, Spreading
from .requests import many_requests, one_request
from .results import PairScores, Recommendations, RecommendationsByQuery
from .sides import sides_of

_EDGES_A_BATCH = 200_000_000  # if every query covered the whole graph; bounds the wait after Ctrl-C
_QUERIES_A_BATCH = 256
_EXECUTOR_TASKS = 64
_EDGES_FOR_THREADS = 50_000  # a query on a smaller graph is mostly Python, which threads cannot share


def recommend(
    graph: GraphLike,
    sources: Sources,
    *,
    k: int = 10,
    node_types: Types | None = None,
    exclude: NodeSet | None = None,
    via: Literal["last", "first"] = "last",
    steps: int = 3,
    decay: float = 0.8,
    beta: float = 1.0,
    threshold: float = 0.0,
    step_weights: Iterable[float] | None = None,
    max_active: int | None = None,
    direction: Direction = "out",
    weighted: bool = True,
    **constraints: Unpack[Constraints],
) -> Recommendations:
    """The ``k`` nodes most worth linking to the sources, each with its reasons.

    Activation spreads as in ``spread_activation``, whose ``steps``, ``decay``, ``beta``, ``threshold``,
    constraints and weights all apply, so many paths beat one and a path through a hub counts little.
    The sources, their neighbours and ``exclude`` are left out; ``node_types`` keeps only some types.
    There are fewer than ``k`` suggestions if fewer nodes are reached.

    In a two-mode graph the suggestions are from the other side than the sources, such as films for a
    user, unless ``node_types`` says otherwise. If all its edges point to one side, they count both ways.

    Each suggestion has ``node``, ``score`` and ``via``, which splits the score by the last node on the
    way to it. With ``via="first"`` it is split by the first after a source: "because you liked ...".

    >>> import sociograph as sg
    >>> graph = sg.from_edges([("Ann", "Bo"), ("Ann", "Cy"), ("Bo", "Di"), ("Cy", "Di"), ("Cy", "Ed")])
    >>> sg.recommend(graph, "Ann")
    Recommendations: 2 nodes
      Di  0.2667  via Bo, Cy
      Ed  0.1067  via Cy
    """
    graph = as_graph(graph)
    request = one_request(graph.nodes, sources, exclude)
    spreading = Spreading(steps, decay, beta, threshold, step_weights, max_active)
    ranker = _recommender(graph, k, node_types, via, direction, weighted, spreading, constraints)
    return Recommendations(graph.nodes, ranker.rank(request))


def recommend_many(
    graph: GraphLike,
    queries: Iterable[Sources] | Mapping[Hashable, Sources] | None = None,
    *,
    k: int = 10,
    node_types: Types | None = None,
    exclude: NodeSet | Mapping[Any, NodeSet] | None = None,
    via: Literal["last", "first"] = "last",
    steps: int = 3,
    decay: float = 0.8,
    beta: float = 1.0,
    threshold: float = 0.0,
    step_weights: Iterable[float] | None = None,
    max_active: int | None = None,
    direction: Direction = "out",
    weighted: bool = True,
    workers: int | None = None,
    progress: Progress = None,
    executor: Any = None,
    **constraints: Unpack[Constraints],
) -> RecommendationsByQuery:
    """``recommend`` for many queries, as a mapping from each query to its recommendations.

    ``queries`` is a list of names, by default all nodes, or ``{label: sources}``. A list of names inside
    the list is one query, found under their tuple. ``exclude`` is the nodes to leave out of every query,
    or ``{query: nodes}``. ``executor`` is anything with ``submit``, such as a process pool or a Dask client.

    >>> import sociograph as sg
    >>> found = sg.recommend_many(sg.datasets.chain(5), [0, 2])
    >>> found[0].nodes, found[2].nodes
    ([2, 3], [0, 4])
    """
    graph = as_graph(graph)
    requests = many_requests(graph.nodes, queries, exclude)
    spreading = Spreading(steps, decay, beta, threshold, step_weights, max_active)
    ranker = _recommender(graph, k, node_types, via, direction, weighted, spreading, constraints)
    jobs = list(requests.values())
    batches = _in_batches(rank_batch, ranker, jobs, workers, progress, executor, "recommend")
    rankings = [ranking for batch in batches for ranking in batch]
    return RecommendationsByQuery(graph.nodes, dict(zip(requests, rankings, strict=True)))


def pair_scores(
    graph: GraphLike,
    pairs: Any,
    *,
    mutual: bool = False,
    steps: int = 3,
    decay: float = 0.8,
    beta: float = 1.0,
    threshold: float = 0.0,
    step_weights: Iterable[float] | None = None,
    max_active: int | None = None,
    direction: Direction = "out",
    weighted: bool = True,
    workers: int | None = None,
    progress: Progress = None,
    executor: Any = None,
    **constraints: Unpack[Constraints],
) -> PairScores:
    """How strongly each pair ``(u, v)`` is connected: should we introduce these two?

    The score is the activation that spreads from u to v, which is what ``recommend`` ranks by, and it
    takes the same options. ``mutual=True`` gives the mean of both ways. ``pairs`` is a list, or an array
    or table of two columns; ``.array`` follows its order.

    >>> import sociograph as sg
    >>> sg.pair_scores(sg.datasets.chain(5), [(0, 2), (0, 4)]).array.round(2).tolist()
    [0.32, 0.0]
    """
    graph = as_graph(graph)
    sources, targets = pair_positions(graph.nodes, _pair_rows(pairs), "pairs")
    names = Nodes(object_array(zip(graph.nodes.take(sources), graph.nodes.take(targets), strict=True)))
    if mutual:
        sources, targets = np.concatenate([sources, targets]), np.concatenate([targets, sources])
    order = sources.argsort()
    origins, firsts = np.unique(sources[order], return_index=True)
    jobs = list(zip(origins.tolist(), np.split(targets[order], firsts)[1:], strict=True))
    spreading = Spreading(steps, decay, beta, threshold, step_weights, max_active)
    ranker, scores = spreading.ranker(graph, direction, weighted, constraints), np.zeros(len(order))
    batches = _in_batches(score_batch, ranker, jobs, workers, progress, executor, "pair scores")
    scores[order] = np.concatenate([np.zeros(0), *batches])
    return PairScores(names, (scores / 2).reshape(2, -1).sum(axis=0) if mutual else scores, "activation")


def _recommender(
    graph: Graph,
    k: int,
    node_types: Types | None,
    via: str,
    direction: Direction,
    weighted: bool,
    spreading: Spreading,
    constraints: Constraints,
) -> Ranker:
    sides = sides_of(graph, type_attribute(graph, constraints))
    if sides is not None and sides.one_way and direction in ("out", "in"):
        direction = "both"  # along the arrows, every path ends at a neighbour
    ranker = spreading.ranker(graph, direction, weighted, constraints)
    if ranker.steps < 2:
        raise InputError(f"steps={ranker.steps} reaches only what is already linked. Take at least 2 steps.")
    if sides is not None and node_types is None:
        if ranker.steps < 3:
            raise InputError(
                "In a two-mode graph, steps=2 reaches nothing new on the other side. Pass steps=3, or "
                "node_types= with the type of the sources for suggestions from their own side."
            )
        ranker = replace(ranker, sides=sides.signs)
    return replace(
        ranker,
        k=check_integer("k", k),
        first_hop=check_choice("via", via, ("last", "first")) == "first",
        returned=returned_types(graph, node_types, constraints),
    )


def _pair_rows(pairs: Any) -> list[Any]:
    if not is_collection(pairs):
        raise InputTypeError(f"pairs must be a list of pairs (u, v), not {pairs!r}.")
    if not hasattr(pairs, "columns"):
        return pairs.tolist() if isinstance(pairs, np.ndarray) else list(pairs)
    names = list(getattr(pairs, "column_names", pairs.columns))
    if [str(name).casefold() for name in names] in (["target", "source"], ["to", "from"]):
        names.reverse()
    return list(zip(*(entries_of(pairs[name], "pairs").values.tolist() for name in names), strict=True))


def _in_batches(
    kernel: Callable[[Ranker, Any], Any],
    ranker: Ranker,
    jobs: list[Any],
    workers: int | None,
    progress: Progress,
    executor: Any,
    label: str,
) -> Iterator[Any]:
    n_entries = ranker.flow.rows.matrix.nnz
    size = min(max(_EDGES_A_BATCH // (n_entries * ranker.steps + 1), 1), _QUERIES_A_BATCH)
    batches = _split(jobs, size)
    # An executor is sent the matrix with every task, so it gets few tasks of many batches.
    tasks = _split(batches, 1 if executor is None else len(batches) // _EXECUTOR_TASKS + 1)
    threads = count_workers(workers, executor is not None or n_entries > _EDGES_FOR_THREADS)
    results = map_batches(
        _run_task, (kernel, ranker), tasks, workers=threads, executor=executor, progress=progress, label=label
    )
    return itertools.chain.from_iterable(results)


def _split(items: list[Any], size: int) -> list[list[Any]]:
    return [items[first : first + size] for first in range(0, len(items), size)]


def _run_task(shared: tuple[Callable[[Ranker, Any], Any], Ranker], batches: list[Any]) -> list[Any]:
    kernel, ranker = shared
    return [kernel(ranker, batch) for batch in batches]
