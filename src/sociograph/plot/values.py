"""The many forms in which users give a value for each node, turned into arrays in node order."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from ..core.arguments.node_values import given_values, result_rows
from ..core.errors import InputError, InputTypeError
from ..core.graph import Graph
from ..core.nodes import Nodes, is_missing
from ..core.types import Array, NodeValues
from .layouts.positions import Positions


def named_values(graph: Graph, values: NodeValues, option: str) -> tuple[Array, str]:
    """One value a node, None or NaN where there is none, and what the values are called."""
    given = given_values(graph, values, option, any_graph=True)
    return given.spread(graph.n_nodes, np.nan if given.values.dtype.kind == "f" else None), given.title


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
    if hasattr(pos, "columns") and list(getattr(pos, "column_names", pos.columns)) == ["y", "x"]:
        pos = pos[["x", "y"]] if hasattr(pos, "iloc") else pos.select(["x", "y"])
    if hasattr(pos, "iloc"):
        pos = dict(zip(Nodes.of(pos.index, "pos"), pos.to_numpy(), strict=True))
    if isinstance(pos, Mapping):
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
