"""Medians and clusters of whole graphs."""

from typing import Any

import numpy as np

from ...core.arguments.options import as_generator, check_integer, check_number
from ...core.errors import InputError, InputTypeError
from ...core.graph import Graph
from ...core.nodes import Nodes
from ...core.results.cover import Cover
from ...core.results.partition import Partition
from ...core.types import Array, Seed
from ..vectors.cmeans import check_fuzziness
from ..vectors.lloyd import Fit
from .collection import Graphs, as_collection
from .distances import graph_distances
from .medians import best_medians, first_least, fuzzy_medians, softest_medians


def median_graph(graphs: Graphs, *, distances: Any = None, **options: Any) -> Graph:
    """The member of a list or dict of graphs with the least total distance to all; the first on a tie.

    ``options`` go to ``graph_distances``. If you have its result already, pass that as ``distances``.

    >>> import sociograph as sg
    >>> sg.median_graph([sg.document_graph(text) for text in ["a b", "a b c", "b c"]]).nodes
    ['a', 'b', 'c']
    """
    names, members = as_collection(graphs)
    if not members:
        raise InputError("An empty collection has no median graph.")
    return members[first_least(_distances(names, members, distances, options).sum(axis=1))]


def graph_kmeans(
    graphs: Graphs,
    n_clusters: int,
    *,
    n_restarts: int = 10,
    distances: Any = None,
    rng: Seed = 0,
    **options: Any,
) -> Partition:
    """Split a list or dict of graphs into clusters, each graph with the nearest of their median graphs.

    This is Schenker, Last, Bunke and Kandel's k-means for graphs. The best of ``n_restarts`` runs is then
    improved by swapping medians. ``centers`` holds the medians' positions, or their keys in a dict, and
    the ``objective`` is the total distance to them. ``distances`` and ``options`` are as in
    ``median_graph``.

    >>> import sociograph as sg
    >>> texts = {"ab": "a b", "abc": "a b c", "bc": "b c", "xy": "x y"}
    >>> clusters = sg.graph_kmeans({key: sg.document_graph(text) for key, text in texts.items()}, 2)
    >>> dict(clusters), clusters.centers.tolist()
    ({'ab': 0, 'abc': 0, 'bc': 0, 'xy': 1}, ['abc', 'xy'])
    """
    names, _, fit = _crisp_fit(graphs, n_clusters, n_restarts, distances, rng, options)
    return Partition(names, fit.labels, "graph k-means", centers=names.array[fit.centers], objective=fit.cost)


def fuzzy_graph_cmeans(
    graphs: Graphs,
    n_clusters: int,
    *,
    fuzziness: float | None = None,
    median_exponent: float | None = None,
    n_restarts: int = 10,
    distances: Any = None,
    rng: Seed = 0,
    **options: Any,
) -> Cover:
    """Give each graph a share in each of ``n_clusters`` clusters, starting from ``graph_kmeans``.

    With m the ``fuzziness`` and d the distance to a cluster's median, a share u is in proportion to
    ``d ** (-1 / (m - 1))``. The median is the graph with the least sum of ``u ** m * d``, and that sum over
    all clusters is the ``objective``. ``median_exponent=1`` finds medians by ``u * d`` instead.

    Documents are all nearly equally far apart, and there m = 2 makes all shares equal. So by default m is
    the highest of 2, 1.7, 1.5, ... 1.001 that leaves them uneven; the result's ``fuzziness`` says which.

    >>> import sociograph as sg
    >>> texts = ["a b c d", "a b c e", "a b c", "x y z w", "x y z v", "x y z", "a b x y"]
    >>> sg.fuzzy_graph_cmeans([sg.document_graph(text) for text in texts], 2).overlaps()
    {6: {0: 0.5, 1: 0.5}}
    """
    fuzziness = check_fuzziness(fuzziness)
    if median_exponent is not None:
        median_exponent = check_number("median_exponent", median_exponent, above=0)
    names, matrix, crisp = _crisp_fit(graphs, n_clusters, n_restarts, distances, rng, options)
    if fuzziness is None:
        fit, fuzziness = softest_medians(matrix, crisp.centers, median_exponent)
    else:
        fit = fuzzy_medians(matrix, crisp.centers, fuzziness, median_exponent)
    centers = names.array[fit.centers]
    return Cover(
        names, fit.labels.T, "fuzzy graph c-means", centers=centers, objective=fit.cost, fuzziness=fuzziness
    )


def _crisp_fit(
    graphs: Graphs, n_clusters: int, n_restarts: int, distances: Any, rng: Seed, options: dict[str, Any]
) -> tuple[Nodes, Array, Fit]:
    n_clusters, n_restarts = (
        check_integer("n_clusters", n_clusters, 1),
        check_integer("n_restarts", n_restarts, 1),
    )
    generator = as_generator(rng)
    names, members = as_collection(graphs)
    if n_clusters > len(members):
        raise InputError(
            f"n_clusters is {n_clusters:,}, but the collection has only {len(members):,} graphs."
        )
    matrix = _distances(names, members, distances, options)
    return names, matrix, best_medians(matrix, n_clusters, n_restarts, generator)


def _distances(names: Nodes, members: list[Graph], given: Any, options: dict[str, Any]) -> Array:
    if given is None:
        return graph_distances(dict(zip(names, members, strict=True)), None, **options)
    if options:
        raise InputError(f"{next(iter(options))}= has no effect when distances= is given. Leave one out.")
    try:
        matrix = np.ascontiguousarray(given, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputTypeError(f"distances must be a dense square matrix of numbers: {error}") from error
    if matrix.shape != (len(names), len(names)):
        raise InputError(f"distances has the shape {matrix.shape}, but there are {len(names):,} graphs.")
    for row, values in enumerate(matrix):  # a row at a time, since the matrix may fill much of the memory
        usable = (values >= 0) & (values < np.inf) & np.isclose(values, matrix[:, row], rtol=1e-9, atol=0)
        usable[row] &= values[row] == 0
        if not usable.all():
            column = int(usable.argmin())
            raise InputError(
                "distances must be finite, not negative, symmetric, and zero on the diagonal, but "
                f"[{row}, {column}] is {values[column]:g} and [{column}, {row}] is {matrix[column, row]:g}."
            )
    return matrix
