"""NetworkX's measures on degrees and walks.

We solve to our own tolerance, which is tighter than NetworkX's default, however many steps that takes. So
``max_iter`` matters only where it allows no step, and ``nstart`` only where it changes the limit.
"""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
from scipy.sparse import block_array

from ... import centrality
from ...core.arrays import entry_rows
from ...core.errors import ConvergenceError, InputError
from ...core.graph import Graph
from ...core.types import Array
from ...kernels.components import directed_components
from ...kernels.linalg.operator import operator_of
from ...kernels.linalg.walks import walk_sums
from .dispatch import by_node, is_connected, read
from .signatures import networkx_function, nx


@networkx_function
def degree_centrality(G: Any) -> Any:
    return _degree_shares(G, G.degree)


@networkx_function
def in_degree_centrality(G: Any) -> Any:
    return _degree_shares(G, G.in_degree)


@networkx_function
def out_degree_centrality(G: Any) -> Any:
    return _degree_shares(G, G.out_degree)


@networkx_function
def eigenvector_centrality(
    G: Any, max_iter: int = 100, tol: float = 1e-6, nstart: Any = None, weight: Any = None
) -> Any:
    _refuse_null_graph(G)
    if nstart is not None and not any(nstart.values()):
        raise nx.NetworkXError("initial vector cannot have all zero values")
    _refuse_no_steps(max_iter)
    _check_start(G, nstart)
    graph = read(G, weight or None)
    if nstart is not None and not is_connected(graph):
        raise NotImplementedError("on a graph that is not strongly connected the result depends on nstart")
    try:
        scores = centrality.eigenvector_centrality(graph, tol=_tolerance(tol), progress=False).array
    except InputError as error:
        raise NotImplementedError(
            "on an acyclic graph the result depends on when the iteration stops"
        ) from error
    return by_node(G, scores)


@networkx_function
def eigenvector_centrality_numpy(G: Any, weight: Any = None, max_iter: int = 50, tol: float = 0) -> Any:
    _refuse_null_graph(G)
    graph = read(G, weight)
    if not is_connected(graph):
        if is_connected(read(G)):
            raise NotImplementedError("only edges of weight zero connect this graph")
        raise nx.AmbiguousSolution(
            "`eigenvector_centrality_numpy` does not give consistent results for disconnected graphs"
        )
    return by_node(G, centrality.eigenvector_centrality(graph, tol=_tolerance(tol), progress=False).array)


@networkx_function
def katz_centrality(
    G: Any,
    alpha: float = 0.1,
    beta: Any = 1.0,
    max_iter: int = 1000,
    tol: float = 1e-6,
    nstart: Any = None,
    normalized: bool = True,
    weight: Any = None,
) -> Any:
    if not len(G):
        return {}
    start = _katz_start(G, beta)
    _check_start(G, nstart)
    _refuse_no_steps(max_iter)
    try:
        walks = _katz_walks(G, alpha, start, weight, tol)
    except (InputError, ConvergenceError) as error:
        raise nx.PowerIterationFailedConvergence(max_iter) from error
    return by_node(G, walks / (np.linalg.norm(walks) or 1.0) if normalized else walks)


@networkx_function
def katz_centrality_numpy(
    G: Any, alpha: float = 0.1, beta: Any = 1.0, normalized: bool = True, weight: Any = None
) -> Any:
    if not len(G):
        return {}
    start = _katz_start(G, beta)
    try:
        walks = _katz_walks(G, alpha, start, weight, 0)
    except (InputError, ConvergenceError) as error:
        raise NotImplementedError(
            "past its bound, alpha gives a solution that is no sum over walks"
        ) from error
    return by_node(G, walks / (np.sign(walks.sum()) * np.linalg.norm(walks)) if normalized else walks)


@networkx_function
def pagerank(
    G: Any,
    alpha: float = 0.85,
    personalization: Any = None,
    max_iter: int = 100,
    tol: float = 1e-6,
    nstart: Any = None,
    weight: Any = "weight",
    dangling: Any = None,
) -> Any:
    if not len(G):
        return {}
    graph, restart = read(G, weight), _amounts(G, personalization)
    _refuse_no_steps(max_iter)
    scores = centrality.pagerank(
        graph, damping=alpha, personalization=restart, tol=_tolerance(tol), progress=False
    ).array
    if dangling is not None:
        if not any(dangling.get(node, 0) for node in G):
            raise NotImplementedError("dangling gives the sinks nowhere to lead")
        # Walks alternate between spells that began with a restart and spells that began at a sink.
        after_sink = centrality.pagerank(
            graph, damping=alpha, personalization=_amounts(G, dangling), tol=1e-10, progress=False
        ).array
        lost = alpha * scores[np.diff(graph.adjacency.indptr) == 0].sum()
        scores = ((1 - alpha) * scores + lost * after_sink) / (1 - alpha + lost)
    return by_node(G, scores)


@networkx_function
def hits(
    G: Any,
    max_iter: int = 100,
    tol: float = 1e-8,
    nstart: Any = None,
    normalized: bool = True,
    method: str = "svd",  # the only one before NetworkX 3.7
) -> Any:
    if not len(G):
        return {}, {}
    _refuse_no_steps(max_iter)
    _check_start(G, nstart)
    if nstart is not None and not any(nstart.values()):
        raise NotImplementedError("nstart is zero everywhere")
    graph = read(G, "weight")
    if not graph.n_edges:
        raise NotImplementedError("without edges NetworkX's solvers fail, each in its own way")
    if method == "power_iteration" and nstart is not None and _start_matters(graph, nstart):
        raise NotImplementedError("where hubs fall into separate groups the result may depend on nstart")
    hubs, authorities = (
        scores.array for scores in centrality.hits(graph, tol=_tolerance(tol), progress=False)
    )
    if not normalized and method == "svd":
        authorities = authorities / np.linalg.norm(authorities)
        hubs = graph.adjacency @ authorities
    elif not normalized:
        hubs, authorities = hubs / hubs.max(), authorities / authorities.max()
    return by_node(G, hubs), by_node(G, authorities)


def _start_matters(graph: Graph, nstart: Any) -> bool:
    """Whether HITS could reach another limit from these hub scores than from equal ones."""
    if len(set(nstart.values())) == 1:
        return False
    links = graph.adjacency
    labels = directed_components(block_array([[None, links], [links.T, None]]), "weak")
    return not all(nstart.values()) or len(np.unique(labels[entry_rows(links)])) > 1


def _check_start(G: Any, nstart: Any) -> None:
    if nstart is not None and (set(nstart.keys()) != set(G) or min(dict(nstart).values()) < 0):
        raise NotImplementedError("nstart must give each node a value that is not negative")


def _degree_shares(G: Any, degrees: Any) -> Any:
    """NetworkX holds the degrees already, so there is nothing to convert."""
    return {node: degree / (len(G) - 1) if len(G) > 1 else 1 for node, degree in degrees}


def _tolerance(tol: float) -> float:
    return min(max(tol, 1e-13), 1e-10)  # never looser than our default, nor finer than rounding allows


def _refuse_null_graph(G: Any) -> None:
    if not len(G):
        raise nx.NetworkXPointlessConcept("cannot compute centrality for the null graph")


def _refuse_no_steps(max_iter: int) -> None:
    if max_iter <= 0:
        raise nx.PowerIterationFailedConvergence(max_iter)


def _katz_start(G: Any, beta: Any) -> Array:
    if isinstance(beta, Real):
        return np.full(len(G), float(beta))
    if not isinstance(beta, Mapping | str):
        raise NotImplementedError("beta is neither a number nor a dictionary")
    if isinstance(beta, str) or set(beta) != set(G):
        raise nx.NetworkXError("beta must be a number, or a dictionary with a value for every node")
    return np.array([beta[node] for node in G], dtype=np.float64)


def _katz_walks(G: Any, alpha: float, start: Array, weight: Any, tol: float) -> Array:
    operator = operator_of(read(G, weight), "in", True)
    return walk_sums(operator, "alpha", alpha, start, _tolerance(tol)) * np.abs(start).max()


def _amounts(G: Any, amounts: Any) -> Array | None:
    if amounts is None:
        return None
    values = np.array([amounts.get(node, 0) for node in G], dtype=np.float64)
    if not values.sum():
        raise ZeroDivisionError
    if not (values >= 0).all():
        raise NotImplementedError("amounts of restart must not be negative")
    return values
