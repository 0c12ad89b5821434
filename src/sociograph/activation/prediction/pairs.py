"""Scores for given pairs of nodes: how likely is a link between them?"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import Any, Literal, Unpack, get_args

import numpy as np

from ...building.as_graph import as_graph
from ...core.arguments.labels import entries_of, is_collection
from ...core.arguments.options import check_choice, check_direction
from ...core.arguments.unknown import Unknown, skips
from ...core.arrays import rescaled, without_loops
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.nodes import Nodes, first_missing, name_array, number_names
from ...core.threads.percent import metering
from ...core.threads.protocols import Executor
from ...core.types import Array, DenseMatrix, Direction, GraphLike, Progress
from ...kernels.shared_neighbors import shared_sums
from .._recommend.batches import in_batches
from .._recommend.by_spreading import Spreading
from .._recommend.results import PairScores
from ..engine.constraints import Constraints, given_options
from ..engine.links import summable
from ..engine.multipliers import check_pairs
from .meeting import is_worth_meeting, meeting_scores

Method = Literal["activation", "adamic_adar", "resource_allocation", "jaccard"]

# Without it, pairs in large dense groups crowd out the rest. Chosen on social and citation graphs.
_DEGREE_EXPONENT = 0.4
_AGAINST: dict[Direction, Direction] = {"out": "in", "in": "out", "both": "both"}


def pair_scores(
    graph: GraphLike,
    pairs: Iterable[Sequence[Hashable]] | DenseMatrix,
    *,
    method: Method = "activation",
    unknown: Unknown = "error",
    mutual: bool = False,
    steps: int = 3,
    decay: float = 0.8,
    beta: float = 1.0,
    threshold: float = 0.0,
    step_weights: Iterable[float] | None = None,
    max_active: int | None = None,
    direction: Direction = "both",
    weighted: bool = True,
    workers: int | None = None,
    progress: Progress = None,
    executor: Executor | None = None,
    **constraints: Unpack[Constraints],
) -> PairScores:
    """Score how likely a link is between each pair of nodes, on a scale that all pairs share.

    By default the score of ``(u, v)`` is the activation that spreads from u to v, times u's strength (in
    mean edge weights, to the power ``beta``), over the lesser of their degrees to the power 0.4. So many
    short paths beat one, and a path through a hub counts little.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    pairs : list of (u, v), or array or table of two columns
        The pairs to score.
    method : {"activation", "adamic_adar", "resource_allocation", "jaccard"}, default "activation"
        The other three count common neighbours: each as one over the logarithm of its degree, as one over
        its degree, or as a share of the neighbours of either node. They ignore weights and self-loops, and
        take none of the options of spreading.
    unknown : {"error", "skip"}, default "error"
        What to do with a name that is no node. Its pairs score 0, and it is listed in ``skipped``.
    mutual : bool, default False
        Give the mean of both ways, where ``direction`` or a constraint makes them differ.
    steps : int, default 3
        The number of steps.
    decay : float, default 0.8
        The share that is kept in each step.
    beta : float, default 1
        1 shares a node's activation among its edges, and 0 gives each edge all of it.
    threshold : float, default 0
        Arrivals below this are dropped.
    step_weights : list of float, optional
        A multiplier for each step.
    max_active : int, optional
        In each step, keep only this many of the strongest arrivals.
    direction : {"both", "out", "in"}, default "both"
        Which way to follow directed edges. With "out", only paths from u to v along the arrows count.
    weighted : bool, default True
        Whether edges count by their strength.
    workers : int, optional
        The number of threads for spreading; by default the available cores.
    progress : bool or callable, optional
        Whether to show a bar, or a function ``(done, total)``. By default a bar shows on long runs.
    executor : Executor or Dask client, optional
        Where to run the batches of spreading, such as a process pool.
    **constraints
        The constraints and multipliers of `spread_activation`.

    Returns
    -------
    PairScores
        Its ``array`` follows the order of ``pairs``.

    See Also
    --------
    evaluate_links : How well a method finds hidden edges of your graph.
    recommend : The best partners for one node.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.pair_scores(sg.datasets.chain(5), [(0, 2), (0, 4)]).array.round(2).tolist()
    [0.32, 0.0]
    >>> sg.pair_scores(sg.datasets.chain(5), [(0, 2)], method="jaccard")[0, 2]
    0.5
    """
    check_direction(graph, direction)
    graph, method = as_graph(graph), check_choice("method", method, get_args(Method))
    ends, names = _numbered(pairs)
    positions = graph.nodes.find_all(names) if skips(unknown) else graph.nodes.positions(names, "pairs")
    first, second = positions.take(ends[0]), positions.take(ends[1])
    skipped = tuple(names.take(positions < 0))
    known = (first >= 0) & (second >= 0) if skipped else slice(None)
    first, second = first[known], second[known]
    if mutual:
        first, second = np.concatenate([first, second]), np.concatenate([second, first])

    spreading = Spreading(steps, decay, beta, threshold, step_weights, max_active)
    if method == "activation":
        spreader = spreading.spreader(graph, direction, weighted, constraints)
        if is_worth_meeting(spreader, first):
            values = meeting_scores(spreader, first, second, workers, progress, executor)
        else:
            order, values = first.argsort(), np.zeros(len(first))
            origins, starts = np.unique(first[order], return_index=True)
            jobs = list(zip(origins.tolist(), np.split(second[order], starts)[1:], strict=True))
            found = in_batches(spreader.score_all, jobs, spreader.work, workers, progress, executor, "pairs")
            values[order] = np.concatenate([np.zeros(0), *found])
        values *= _to_common_scale(graph, direction, weighted, beta, first, second)
    else:
        _refuse_spreading(method, spreading, constraints)
        with metering(progress, "pairs"):
            values = _by_common_neighbors(graph, method, direction, first, second)
    scores = np.zeros(len(ends[0]))
    scores[known] = (values / 2).reshape(2, -1).sum(axis=0) if mutual else values
    return PairScores(names, ends, scores, method, skipped)


def _to_common_scale(
    graph: Graph, direction: Direction, weighted: bool, beta: float, first: Array, second: Array
) -> Array:
    """The factor on each pair's activation. A source divides its unit among its edges, which this undoes."""

    def measure() -> tuple[Array, Array, Array]:
        matrix = rescaled(summable(graph, direction).matrix(direction, weighted))
        strengths = matrix @ np.ones(graph.n_nodes) / (matrix.data.mean() if matrix.nnz else 1.0)
        return strengths, np.diff(matrix.indptr), np.bincount(matrix.indices, minlength=graph.n_nodes)

    strengths, leaving, arriving = graph.cached(("pair scale", direction, bool(weighted)), measure)
    lesser = np.minimum(leaving[first], arriving[second]).clip(min=1)
    return strengths[first] ** beta / lesser**_DEGREE_EXPONENT


def _by_common_neighbors(
    graph: Graph, method: str, direction: Direction, first: Array, second: Array
) -> Array:
    """A common neighbour is one on a path of two edges from the first node to the second."""
    ties = without_loops(graph.matrix("both", False))
    left = right = ties
    if check_choice("direction", direction, _AGAINST) != "both" and graph.directed:
        left, right = (without_loops(graph.matrix(way, False)) for way in (direction, _AGAINST[direction]))
    if method == "jaccard":
        shared = shared_sums(left, right, np.ones(graph.n_nodes), first, second)
        some = np.flatnonzero(shared)
        shared[some] /= np.diff(left.indptr)[first[some]] + np.diff(right.indptr)[second[some]] - shared[some]
        return shared
    degrees = np.diff(ties.indptr)
    # Only a node and itself can share a neighbour of degree 1, whose logarithm is 0.
    costs = np.log(degrees.clip(min=2)) if method == "adamic_adar" else degrees.clip(min=1)
    return shared_sums(left, right, 1 / costs, first, second)


def _refuse_spreading(method: str, spreading: Spreading, constraints: Constraints) -> None:
    usual = Spreading._field_defaults
    given = [name for name, value in spreading._asdict().items() if not np.array_equal(value, usual[name])]
    if given := [*given, *given_options(constraints, Constraints.__annotations__)]:
        raise InputError(
            f'{given[0]}= is an option of method="activation", and {method!r} has no use for it.'
        )


def _numbered(pairs: Any) -> tuple[list[Array], Nodes]:
    """The first and the second names of the pairs, as positions among their distinct names."""
    ends, names = number_names(_columns(pairs))
    for column in ends:
        if (row := first_missing(names, column)) is not None:
            raise InputError(f"pairs lacks a name in row {row}.")
    return ends, names


def _columns(pairs: Any) -> list[Array]:
    if not is_collection(pairs):
        raise InputTypeError(f"pairs must be a list of pairs (u, v), not {pairs!r}.")
    if hasattr(pairs, "columns"):
        headings = list(getattr(pairs, "column_names", pairs.columns))
        if len(headings) != 2:
            raise InputTypeError(f"pairs must be a table of two columns, but has the columns {headings!r}.")
        if [str(heading).casefold() for heading in headings] in (["target", "source"], ["to", "from"]):
            headings.reverse()
        return [name_array(entries_of(pairs[heading], "pairs").values) for heading in headings]
    if isinstance(pairs, np.ndarray) and pairs.shape[1:] == (2,):
        return [name_array(column) for column in np.ascontiguousarray(pairs.T)]
    rows = check_pairs(pairs.tolist() if isinstance(pairs, np.ndarray) else list(pairs), "pairs")
    flat = name_array(list(chain.from_iterable(rows)))
    return [flat[::2], flat[1::2]]
