"""Who is tied to whom: assortativity, the mixing matrix and the E-I index."""

import math
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from decimal import Decimal
from itertools import product
from numbers import Real
from typing import Any

import numpy as np

from ..building.as_graph import as_graph
from ..building.evidence.values import is_number
from ..core.arguments.labels import flat
from ..core.arguments.node_values import are_classes, as_node_values
from ..core.arguments.options import check_choice
from ..core.arguments.partitions import as_clusters, as_labels, is_groups, listed
from ..core.arrays import entry_rows, read_only, rescaled, without_loops
from ..core.display import ROWS_SHOWN, cell
from ..core.errors import InputError, LimitError, UnknownNodeError
from ..core.extras import require
from ..core.graph import Graph
from ..core.nodes import Nodes, is_missing, name_array, plain
from ..core.results.base import Preview, Result
from ..core.types import Array, GraphLike, PartitionLike

MAX_CLASSES = 5_000  # their dense table takes 200 MB


class MixingMatrix(Result, Mapping[tuple[Any, Any], float]):
    """A read-only mapping from ``(class, class)`` to the ties from the first to the second.

    ``to_dict()`` nests it, as ``{class: {class: value}}``.

    Examples
    --------
    >>> import sociograph as sg
    >>> mixing = sg.mixing_matrix(sg.datasets.karate_club(), "club", normalized=False)
    >>> mixing["Mr. Hi", "Officer"], mixing.classes
    (11.0, ['Mr. Hi', 'Officer'])
    """

    def __init__(self, classes: Nodes, array: Array) -> None:
        self._classes, self._array = classes, read_only(array)

    @property
    def classes(self) -> list[Any]:
        """The classes, in the order of the rows and columns."""
        return list(self._classes)

    @property
    def array(self) -> Array:
        """The matrix as a read-only array. Ties lead from a row's class to a column's."""
        return self._array

    def to_pandas(self) -> Any:
        """The matrix as a DataFrame, with the classes as index and columns.

        Returns
        -------
        pandas.DataFrame
        """
        pandas = require("pandas", "pandas")
        index = self._classes.to_pandas(pandas).set_names(None)
        return pandas.DataFrame(self._array.copy(), index=index, columns=index)

    def __getitem__(self, pair: tuple[Any, Any]) -> float:
        found = [self._classes.find(name) for name in pair] if isinstance(pair, tuple) else []
        if len(found) != 2 or min(found) < 0:
            raise UnknownNodeError(f"{pair!r} is not a pair of classes. The classes are {self._classes!r}.")
        return self._array.item(*found)

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        return product(self._classes, self._classes)

    def __len__(self) -> int:
        return self._array.size

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self._array, dtype=dtype, copy=copy)

    def _content(self) -> dict[Any, dict[Any, float]]:
        rows = (dict(zip(self._classes, row, strict=True)) for row in self._array.tolist())
        return dict(zip(self._classes, rows, strict=True))

    def _title(self) -> str:
        return f"MixingMatrix: {len(self._classes):,} by {len(self._classes):,} classes"

    def _preview(self) -> Preview:
        names, n = list(self._classes[:ROWS_SHOWN]), len(self._classes)
        more = ["..."] if n > ROWS_SHOWN else []
        rows = [[name, *self._array[i, :ROWS_SHOWN].tolist(), *more] for i, name in enumerate(names)]
        return Preview(["from / to", *names, *more], rows, n)

    def __repr__(self) -> str:
        header, rows, total = self._preview()
        texts = [list(map(cell, row)) for row in (header, *rows)]
        widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in texts]
        if total > ROWS_SHOWN:
            lines.append(f"and {total - ROWS_SHOWN:,} more")
        return "\n".join(lines)


def assortativity(
    graph: GraphLike,
    values: PartitionLike | None = None,
    *,
    categorical: bool | None = None,
    weighted: bool = True,
) -> float:
    """How far edges join nodes that are alike: 1 if always, 0 if as by chance, negative if less.

    For numbers it is the Pearson correlation between the two ends of an edge. For classes it is the share
    of edges within classes, less that expected by chance, over the most that this could be.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Self-loops are ignored.
    values : attribute name, dict, Series, result or sequence in node order, optional
        A number or class for every node. The default is the degree, which counts edges; on a directed graph,
        the source's out-degree and the target's in-degree.
    categorical : bool, optional
        Whether the values are classes. By default numbers and times are not, and all else is, including a
        Partition and a pandas categorical. Pass True for classes that are coded as numbers.
    weighted : bool, default True
        Whether an edge counts by its strength.

    Returns
    -------
    float
        From -1 to 1; NaN if there are no edges, or the values at their ends do not vary.

    References
    ----------
    Newman (2003), "Mixing patterns in networks".

    Examples
    --------
    >>> import sociograph as sg
    >>> club = sg.datasets.karate_club()
    >>> round(sg.assortativity(club), 3), round(sg.assortativity(club, "club"), 3)
    (-0.476, 0.718)
    """
    graph = as_graph(graph)
    check_choice("categorical", categorical, (None, True, False))
    source, target, strengths = _edges(graph, weighted)
    if values is None:
        at_source, at_target = (np.bincount(end, minlength=graph.n_nodes) for end in (source, target))
    else:
        values = flat(listed(values), "values")
        numbers = None if categorical else _numbers(graph, values, required=categorical is not None)
        categorical = numbers is None
        at_source = at_target = as_labels(values, graph, "values") if numbers is None else numbers
    if not len(strengths):
        return math.nan
    measure = _agreement if categorical else _correlation
    return float(np.clip(measure(at_source[source], at_target[target], strengths / strengths.sum()), -1, 1))


def mixing_matrix(
    graph: GraphLike, classes: PartitionLike, *, normalized: bool = True, weighted: bool = True
) -> MixingMatrix:
    """The share of the ties that lead from each class to each class.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        An undirected edge counts once each way, so twice within a class. Self-loops are ignored.
    classes : attribute name, dict, Series, Partition, list of sets or sequence in node order
        The class of every node. There may be 5,000 classes at most.
    normalized : bool, default True
        False gives totals in place of shares.
    weighted : bool, default True
        Whether an edge counts by its strength.

    Returns
    -------
    MixingMatrix
        Shares add up to 1, or are all 0 if there are no edges.

    References
    ----------
    Newman (2003), "Mixing patterns in networks".

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.mixing_matrix(sg.datasets.karate_club(), "club", normalized=False)
    from / to  Mr. Hi  Officer
       Mr. Hi      70       11
      Officer      11       64
    """
    graph = as_graph(graph)
    found = as_clusters(classes, graph, "classes")
    used, labels = np.unique(found.complete(graph.nodes, "classes"), return_inverse=True)
    if (k := len(used)) > MAX_CLASSES:
        raise LimitError(
            f"There are {k:,} classes, and a mixing matrix takes at most {MAX_CLASSES:,}. Merge some, or use "
            "assortativity or ei_index, which take any number."
        )
    source, target, strengths = _edges(graph, weighted, rescale=normalized)
    totals = np.bincount(labels[source] * k + labels[target], strengths, k * k).reshape(k, k)
    divisor = (strengths.sum() or 1.0) if normalized else 1.0
    return MixingMatrix(Nodes(name_array(found.names)[used]), totals / divisor)


def ei_index(graph: GraphLike, classes: PartitionLike, *, weighted: bool = True) -> float:
    """The E-I index: the ties between classes less those within them, as a share of all.

    It makes no allowance for the sizes of the classes, as ``assortativity`` does.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Each directed edge counts. Self-loops are ignored.
    classes : attribute name, dict, Series, Partition, list of sets or sequence in node order
        The class of every node.
    weighted : bool, default True
        Whether an edge counts by its strength.

    Returns
    -------
    float
        From -1, if all ties are within classes, to 1; NaN without edges.

    References
    ----------
    Krackhardt and Stern (1988), "Informal networks and organizational crises: an experimental simulation".

    Examples
    --------
    >>> import sociograph as sg
    >>> round(sg.ei_index(sg.datasets.karate_club(), "club"), 3)
    -0.718
    """
    graph = as_graph(graph)
    labels = as_labels(classes, graph, "classes")
    source, target, strengths = _edges(graph, weighted)
    internal, external = np.bincount(labels[source] != labels[target], strengths, 2).tolist()
    return (external - internal) / (external + internal) if len(strengths) else math.nan


def _edges(graph: Graph, weighted: bool, rescale: bool = True) -> tuple[Array, Array, Array]:
    """The source, target and strength of each edge but the loops; an undirected one both ways."""
    matrix = without_loops(graph.matrix(weighted=weighted))
    return entry_rows(matrix), matrix.indices, (rescaled(matrix) if rescale else matrix).data


def _numbers(graph: Graph, given: Any, required: bool) -> Array | None:
    """The values as floats, up to a shift and a scale; None if they are classes."""
    if not required and (are_classes(graph, given) or (isinstance(given, list) and is_groups(given))):
        return None
    values = as_node_values(graph, given)
    if values.dtype == bool and not required:
        return None
    if values.dtype == object:
        kinds = Real, Decimal, date, timedelta, np.datetime64, np.timedelta64
        missing = np.fromiter(map(is_missing, values), bool)
        usable = np.fromiter((isinstance(value, kinds) for value in values), bool)
        if not required and not missing.any() and not usable.any():
            # Numbers with a stray word reach us as text, as pandas reads them.
            usable = np.array([isinstance(value, str) and is_number(value) for value in values], dtype=bool)
            if usable.all() or len(set(values[usable])) <= max(len(set(map(str, values[~usable]))), 2):
                return None
    else:
        usable, missing = np.isfinite(values), np.isnan(values)
    if missing.any():
        raise InputError(
            f"Node {graph.nodes[missing.argmax()]!r} has no value in values. Every node needs one: fill it "
            "in, or take the subgraph of those that have one."
        )
    if not usable.all():
        place = usable.argmin()
        raise InputError(
            f"Node {graph.nodes[place]!r} has the value {cell(repr(plain(values[place])))}, which is not a "
            "finite number. Correct it, or pass categorical=True if the values are classes."
        )
    if values.dtype.kind == "f" or not len(values):
        return np.ldexp(values.astype(np.float64), -np.frexp(np.abs(values).max(initial=0.0))[1])
    if values.dtype.kind in "biu":  # shifted first, as a float may not hold every digit
        return (values.astype(np.uint64) - values.min().astype(np.uint64)).astype(np.float64)
    try:
        shifted = values - values.min(keepdims=True)
    except TypeError as error:
        raise InputError(f"values must all be of one kind, such as numbers or dates: {error}.") from error
    return (shifted / shifted.max()).astype(np.float64) if shifted.max() else np.zeros(len(values))


def _correlation(x: Array, y: Array, shares: Array) -> float:
    x, y = _standardized(x, shares), _standardized(y, shares)
    return float(x @ y)


def _standardized(values: Array, shares: Array) -> Array:
    """Weighted deviations from the mean, as a vector of length 1; NaN if there are none."""
    values = values - values[shares.argmax()]  # exact for near values, so that equal ones give just 0
    deviations = (values - values @ shares) * np.sqrt(shares)
    with np.errstate(invalid="ignore"):
        deviations /= np.abs(deviations).max()
    return deviations / np.linalg.norm(deviations)


def _agreement(x: Array, y: Array, shares: Array) -> float:
    """One less the share of edges between classes over its expected value. No near sums are subtracted."""
    k = max(x.max(), y.max()) + 1
    leaving, arriving = np.bincount(x, shares, k), np.bincount(y, shares, k)
    expected = leaving[1:] @ arriving.cumsum()[:-1] + arriving[1:] @ leaving.cumsum()[:-1]
    return float(1 - shares[x != y].sum() / expected) if expected else math.nan
