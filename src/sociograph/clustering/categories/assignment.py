"""Documents given to the categories that they fit best."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ...core.arguments.options import check_integer
from ...core.build.attributes import node_values
from ...core.errors import InputError
from ...core.nodes import Nodes, object_array
from ...core.results.cover import Cover
from ...core.results.partition import Partition
from ...core.types import Array
from .criteria import as_fitness, category_columns, cluster_categories, for_each, importances
from .transport import best_assignment


class Assignment(Partition):
    """A Partition whose clusters are categories, named in ``centers``. An unassigned document has -1."""

    def categories(self) -> dict[Any, Any]:
        """``{document: category}``, with None for a document that has none."""
        names = object_array([*self.centers, None])
        return dict(zip(self, names[self.labels].tolist(), strict=True))


class CategoryCover(Cover):
    """A Cover whose clusters are categories, named in ``centers``."""

    def harden(self) -> Assignment:
        """Each document in the category of its greatest share."""
        return Assignment(self.nodes, super().harden().labels, self.name, centers=self.centers)


def assign_categories(
    fitness: Any, *, max_size: Any = None, min_size: Any = 0, category_weights: Any = None
) -> Assignment:
    """Give each document at most one category, so that ``total_fitness``, the ``objective``, is greatest.

    ``fitness`` comes from ``category_fitness``, or is a DataFrame, a dict of dicts or an array of numbers
    from 0 to 1. ``max_size`` and ``min_size`` are one number for all categories, a list, or a dict for
    some. No document goes to a category that it does not fit at all, so some may stay unassigned. The
    result is exact.

    >>> import sociograph as sg
    >>> fitness = {"p": {"oil": 0.9, "gas": 0.8}, "q": {"oil": 0.7}, "r": {}}
    >>> sg.assign_categories(fitness, max_size=1).categories()
    {'p': 'gas', 'q': 'oil', 'r': None}
    """
    table = as_fitness(fitness)
    values = table.array
    weights = importances(category_weights, table.categories, "category_weights")
    least, most = _size_limits(min_size, max_size, table.categories, values)
    worth = values * (weights / (weights.max(initial=0.0) or 1.0))
    labels = best_assignment(np.where(values > 0, worth, -np.inf), least, most)
    if labels is None:
        raise InputError(
            "min_size cannot be met: several categories need the same documents, and too few fit them. "
            "Lower min_size."
        )
    total = _total(values, weights, np.arange(len(labels)), labels, 1.0)
    return Assignment(
        table.nodes, labels, "category", centers=object_array(table.categories), objective=total
    )


def total_fitness(fitness: Any, assignment: Any, *, category_weights: Any = None) -> float:
    """F = (100 / N) sum_jk v_k f_jk x_jk: the documents' mean fitness for their categories, in percent.

    ``assignment`` is ``{document: category}``, a category for each document in order (None for none), or the
    result of ``assign_categories`` or of ``multi_attribute_majorclust`` with a fitness, whose shares are x.
    ``category_weights`` (v) are numbers or words from "very weak" to "very strong", 1 by default; they
    are not scaled.

    >>> import sociograph as sg
    >>> round(sg.total_fitness([[0.9, 0.1], [0.1, 0.7], [0.5, 0.5]], [0, 1, 0]), 9)
    70.0
    """
    is_result = isinstance(assignment, Cover | Partition)
    table = as_fitness(fitness, assignment.nodes if is_result else None)
    weights = importances(category_weights, table.categories, "category_weights")
    rows, shares = np.arange(len(table)), np.ones(len(table))
    if not is_result:
        columns = category_columns(table, node_values(table.nodes, assignment, "assignment").tolist())
    elif (names := cluster_categories(assignment)) is None:
        raise InputError("These clusters are not categories. Pass {document: category} as the assignment.")
    elif isinstance(assignment, Cover):
        entries = csr_array(assignment.memberships)[
            assignment.nodes.positions(table.nodes, "fitness")
        ].tocoo()
        rows, columns, shares = entries.row, category_columns(table, names)[entries.col], entries.data
    else:
        labels = assignment.labels[assignment.nodes.positions(table.nodes, "fitness")]
        columns = category_columns(table, [*names, None])[labels]
    return _total(table.array, weights, rows, columns, shares)


def _total(values: Array, weights: Array, rows: Array, columns: Array, shares: Any) -> float:
    placed = columns >= 0
    rows, columns, shares = rows[placed], columns[placed], np.broadcast_to(shares, placed.shape)[placed]
    return float(100 * np.sum(values[rows, columns] * weights[columns] * shares) / max(len(values), 1))


def _size_limits(min_size: Any, max_size: Any, categories: Nodes, values: Array) -> tuple[Array, Array]:
    n = len(values)
    least = for_each(min_size, categories, "min_size", check_integer, 0)
    most = for_each(
        max_size,
        categories,
        "max_size",
        lambda what, size: n if size is None else check_integer(what, size),
        n,
    )
    for name, low, high, fitting in zip(categories, least, most, (values > 0).sum(axis=0), strict=True):
        if low > fitting:
            raise InputError(
                f"min_size for {name!r} is {low:,}, but only {fitting:,} of the documents fit it."
            )
        if low > high:
            raise InputError(f"min_size for {name!r} is {low:,}, above its max_size of {high:,}.")
    return np.array(least, dtype=np.int64), np.array([min(size, n) for size in most], dtype=np.int64)
