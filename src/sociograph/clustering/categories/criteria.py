"""Weights, limits and tables of fitness, as users give them, turned into arrays."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import csr_array, issparse

from ...building.tables import frame_columns
from ...core.arguments.options import check_number
from ...core.display import counted
from ...core.errors import InputError, InputTypeError
from ...core.nodes import Nodes, is_missing, plain
from ...core.types import Array
from ..alignment import is_record
from ..score_tables import Fitness
from ..vectors.rows import ArrayLike, Vectors

FitnessLike: TypeAlias = Fitness | Vectors
Importances: TypeAlias = float | str | Sequence[float | str] | Mapping[Any, float | str] | ArrayLike

WORDS = {"very weak": 0.2, "weak": 0.4, "medium": 0.6, "strong": 0.8, "very strong": 1.0}


def for_each(
    values: Any, names: Nodes, what: str, check: Callable[[str, Any], Any], default: Any = None
) -> list[Any]:
    """A checked value for each name, from one for all, a dict or a list. Without a default, none may lack."""
    if hasattr(values, "items"):
        given = dict(zip(Nodes.of(values.keys(), what), (value for _, value in values.items()), strict=True))
        if unknown := [name for name in given if name not in names]:
            raise InputError(f"{what} names {unknown[0]!r}, which is not one of {names!r}.")
        if default is None and (absent := [name for name in names if name not in given]):
            raise InputError(f"{what} has no value for {absent[0]!r}. Give one for each of {names!r}.")
        return [check(f"{what}[{name!r}]", given[name]) if name in given else default for name in names]
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [check(what, values)] * len(names)
    if isinstance(values, Set):
        raise InputTypeError(f"{what} is a set, which has no order. Give a dict with the keys {names!r}.")
    values = list(values)
    if len(values) != len(names):
        raise InputError(f"{what} has {counted(len(values), 'value')}. Give one for each of {names!r}.")
    return [check(f"{what}[{place}]", value) for place, value in enumerate(values)]


def importances(weights: Any, names: Nodes, what: str) -> Array:
    """A weight for each name, from numbers or the words "very weak" to "very strong". None means ones."""
    return np.array(for_each(1.0 if weights is None else weights, names, what, _importance), dtype=np.float64)


def attribute_shares(weights: Any, attributes: Nodes) -> Array:
    """The weights of the attributes, scaled to add up to 1."""
    values = importances(weights, attributes, "attribute_weights")
    if len(values) and not values.any():
        raise InputError("attribute_weights are all 0. At least one attribute must count.")
    values /= values.max(initial=0.0)
    return values / values.sum()


def _importance(what: str, value: Any) -> float:
    if not isinstance(value, str):
        return check_number(what, value, at_least=0)
    word = " ".join(value.casefold().replace("_", " ").replace("-", " ").split())
    if word not in WORDS:
        raise InputError(f"{what} must be a number or one of {', '.join(map(repr, WORDS))}, not {value!r}.")
    return WORDS[word]


def as_fitness(fitness: Any, nodes: Nodes | None = None) -> Fitness:
    """From a Fitness, a DataFrame, ``{document: {category: fitness}}``, or an array in node order."""
    if isinstance(fitness, Fitness):
        return fitness
    categories = None
    if isinstance(fitness, Mapping) and not issparse(fitness) and all(map(is_record, fitness.values())):
        nodes, fitness = Nodes.of(fitness, "fitness"), list(fitness.values())
    if hasattr(fitness, "iloc") and fitness.ndim == 2:
        nodes, categories = Nodes.of(fitness.index, "fitness"), Nodes.of(fitness.columns, "The categories")
    elif (table := frame_columns(fitness)) is not None:
        categories = Nodes.of(table.names, "The categories")
        fitness = np.transpose([table.fetch(place) for place in range(len(categories))])
    elif isinstance(fitness, list | tuple) and all(map(is_record, fitness)):
        rows = [dict(row.items()) for row in fitness]
        categories = Nodes.of(dict.fromkeys(name for row in rows for name in row), "The categories")
        fitness = [[row.get(name, 0.0) for name in categories] for row in rows] or np.zeros((0, 0))
    values = number_array(fitness, 2, "fitness", "a row for each document and a column for each category")
    nodes = Nodes.range(len(values)) if nodes is None else nodes
    categories = Nodes.range(values.shape[1]) if categories is None else categories
    if len(values) != len(nodes):
        raise InputError(
            f"fitness has {counted(len(values), 'row')} for {counted(len(nodes), 'node')}. Give one a node."
        )
    # A weighted mean of ones may be rounded to just above 1.
    if len(bad := np.argwhere(~((values >= 0) & (values <= 1 + 1e-9)))):
        row, column = bad[0]
        raise InputError(
            f"The fitness of {nodes[row]!r} for {categories[column]!r} is {plain(values[row, column])!r}. "
            "It must be a number from 0 to 1."
        )
    return Fitness(nodes, categories, csr_array(values))


def number_array(values: Any, n_axes: int, what: str, layout: str) -> Array:
    """An array of floats with so many axes. ``layout`` says, in an error, what they stand for."""
    try:
        array = np.asarray(values.toarray() if issparse(values) else values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputTypeError(f"{what} must hold numbers, with {layout}: {error}.") from error
    if array.ndim != n_axes:
        raise InputError(f"{what} must have {layout}, not the shape {array.shape}.")
    return array


def fitness_by_node(fitness: Fitness, nodes: Nodes) -> Array:
    """The rows in node order. A node that the table does not name fits nothing."""
    values = np.zeros((len(nodes), len(fitness.categories)))
    values[nodes.positions(fitness.nodes, "fitness")] = fitness.array
    return values


def cluster_categories(clusters: Any) -> list[Any] | None:
    """The category of each cluster, if a result names them."""
    named = getattr(clusters, "name", None) == "category" and getattr(clusters, "centers", None) is not None
    return clusters.centers.tolist() if named else None


def category_columns(fitness: Fitness, names: list[Any]) -> Array:
    """The column of each category, and -1 for None."""
    columns = fitness.categories.find_all(names)
    for place in np.flatnonzero(columns < 0).tolist():
        if not is_missing(names[place]):
            raise InputError(f"There is no category {names[place]!r}. They are {fitness.categories!r}.")
    return columns
