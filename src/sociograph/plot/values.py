"""The many forms in which users give a value for each node, turned into arrays in node order."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from ..core.build.attributes import node_values
from ..core.errors import InputError, InputTypeError
from ..core.graph import Graph
from ..core.nodes import Nodes, is_missing
from ..core.results.cover import Cover
from ..core.results.labelled import EdgeNames, Labelled
from ..core.results.scores import Scores
from ..core.types import Array
from .positions import Positions


def result_rows(result: Labelled[Any] | Cover, nodes: Nodes, option: str) -> Array:
    """The row of each node in a result, or -1. The result may come from a larger or smaller graph."""
    if isinstance(result.nodes, EdgeNames):
        raise InputTypeError(
            f"{option} needs a value for each node, but {result.name} has one for each edge."
        )
    if result.nodes == nodes:
        return np.arange(len(nodes))
    rows = result.nodes.find_all(nodes)
    if len(nodes) and (rows < 0).all():
        raise InputError(
            f"{option} is a result for other nodes: {result.nodes!r}, where the graph has {nodes!r}."
        )
    return rows


def named_values(graph: Graph, values: Any, option: str) -> tuple[Array, str]:
    """One value a node, None or NaN where there is none, and what the values are called."""
    if isinstance(values, str):
        if values not in graph.node_data:
            raise InputError(
                f"{option}={values!r} is not a node attribute. The attributes are {list(graph.node_data)}."
            )
        return graph.node_data[values], values
    if isinstance(values, Labelled) and not isinstance(values, Positions):
        array = values.array if isinstance(values, Scores) else np.asarray(values)
        return np.append(array, np.nan)[result_rows(values, graph.nodes, option)], values.name
    name = getattr(values, "name", None)
    return node_values(graph.nodes, values, option), name if isinstance(name, str) else ""


def as_numbers(values: Array, nodes: Nodes, option: str) -> Array:
    """The values as floats, with NaN for a missing one."""
    if values.dtype == object:
        for node, value in zip(nodes, values, strict=True):
            if not isinstance(value, Real) and (np.ndim(value) or not is_missing(value)):
                raise InputTypeError(f"{option} needs numbers, but node {node!r} has {value!r}.")
        values = np.array([value if isinstance(value, Real) else np.nan for value in values])
    numbers = values.astype(np.float64)
    if np.isinf(numbers).any():
        raise InputError(f"{option} is infinite for node {nodes[np.isinf(numbers).argmax()]!r}.")
    return numbers


def node_sizes(graph: Graph, size: Any) -> tuple[Array, str]:
    """Each node's size from 0 to 1, and what it shows."""
    values, name = named_values(graph, size, "size")
    numbers = as_numbers(values, graph.nodes, "size")
    _check_complete(np.isnan(numbers), graph.nodes, "size")
    numbers /= np.abs(numbers).max(initial=0.0) or 1.0  # first, so that the next line cannot overflow
    numbers -= numbers.min(initial=0.0)
    return numbers / (numbers.max(initial=0.0) or 1.0), name


def node_points(nodes: Nodes, pos: Any) -> Array:
    """A row ``(x, y)`` for each node."""
    if isinstance(pos, Positions):
        rows = result_rows(pos, nodes, "pos")
        _check_complete(rows < 0, nodes, "pos")
        return pos.array[rows]
    if hasattr(pos, "iloc") and pos.ndim == 2:
        pos = dict(zip(pos.index, pos.to_numpy(), strict=True))
    if isinstance(pos, Mapping) or hasattr(pos, "iloc"):
        _check_complete(np.array([node not in pos for node in nodes], dtype=bool), nodes, "pos")
        pos = [pos[node] for node in nodes]
    wanted = f"pos must give two numbers (x, y) for each of the {len(nodes):,} nodes"
    try:
        points = np.array(pos, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"{wanted}: {error}.") from error
    if points.shape != (len(nodes), 2) and (len(nodes) or points.size):
        raise InputError(f"{wanted}, but its shape is {points.shape}.")
    points = points.reshape(-1, 2)
    _check_complete(~np.isfinite(points).all(axis=1), nodes, "pos")
    return points


def listed_names(nodes: Nodes, names: Iterable[Any], option: str) -> Array:
    """The positions of some names, each once, in the order given."""
    return np.array(list(dict.fromkeys(nodes.positions(names, option).tolist())), dtype=np.intp)


def check_result(value: object, kind: type, source: str) -> None:
    """Refuse anything but the result type that a picture is made for."""
    if not isinstance(value, kind):
        raise InputTypeError(
            f"This picture shows the {kind.__name__} that {source} returns, not a {type(value).__name__}."
        )


def _check_complete(missing: Any, nodes: Nodes, option: str) -> None:
    if missing.any():
        raise InputError(
            f"{option} has no finite value for node {nodes[missing.argmax()]!r}. Every node needs one."
        )
