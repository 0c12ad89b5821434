"""The many forms in which users give a value for each node, turned into arrays in node order."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from ..core.arguments.node_values import given_values, result_rows
from ..core.errors import InputError, InputTypeError
from ..core.graph import Graph
from ..core.nodes import Nodes, is_missing
from ..core.results.scores import Scores
from ..core.types import Array, NodeValues
from .layouts.positions import Positions


def named_values(graph: Graph, values: NodeValues, option: str) -> tuple[Array, str]:
    """One value a node, None or NaN where there is none, and what the values are called."""
    given = given_values(graph, values, option, any_graph=True)
    return given.spread(graph.n_nodes, np.nan if given.values.dtype.kind == "f" else None), given.title


def as_numbers(values: Array, names: Any, option: str, kind: str = "node") -> Array:
    """The values as floats, with NaN for a missing one. ``names`` say, in an error, whose they are."""
    if values.dtype == object:
        for name, value in zip(names, values, strict=True):
            if not isinstance(value, Real) and (np.ndim(value) or not is_missing(value)):
                raise InputTypeError(f"{option} needs numbers, but {kind} {name!r} has {value!r}.")
        values = np.array([value if isinstance(value, Real) else np.nan for value in values])
    numbers = values.astype(np.float64)
    if np.isinf(numbers).any():
        raise InputError(f"{option} is infinite for {kind} {names[np.isinf(numbers).argmax()]!r}.")
    return numbers


def node_numbers(graph: Graph, size: Any) -> tuple[Array, str]:
    """A finite size for each node, and what the numbers are called."""
    values, name = named_values(graph, size, "size")
    numbers = as_numbers(values, graph.nodes, "size")
    if isinstance(size, Scores):  # an undefined score, such as a leaf's clustering, gets the least size
        _check_complete(size.nodes.find_all(graph.nodes) < 0, graph.nodes, "size")
        numbers[np.isnan(numbers)] = np.nanmin(numbers, initial=0.0)
    _check_complete(np.isnan(numbers), graph.nodes, "size")
    return numbers, name


def shares_of(numbers: Array) -> Array:
    """Numbers scaled to at most 1, and measured from the lowest if some are negative."""
    numbers = numbers / (np.abs(numbers).max(initial=0.0) or 1.0)  # first, or the next line could overflow
    numbers -= numbers.min(initial=0.0)
    return numbers / (numbers.max(initial=0.0) or 1.0)


def round_values(numbers: Array) -> Array:
    """Up to three round numbers within the range of some, to show in a key."""
    distinct = np.unique(numbers)
    if len(distinct) <= 3:
        return np.array(sorted({float(f"{value:.3g}") for value in distinct}))
    low, high = distinct[[0, -1]]
    wanted = (
        # The smallest entry of a key must still be large enough to see.
        np.geomspace(max(low, high / 25), high, 3) if low >= 0 else np.array([low, low / 2 + high / 2, high])
    )
    if (distinct == distinct.round()).all():
        wanted = wanted.round()
    for digits in range(1, 7):
        units = 10.0 ** (np.floor(np.log10(np.abs(wanted) + (wanted == 0))) + 1 - digits)
        steps = wanted / units
        values = np.array([np.ceil(steps[0] - 1e-9), steps[1].round(), np.floor(steps[2] + 1e-9)]) * units
        if (np.diff(values) > 0).all() and high - values[2] <= 0.5 * high - 0.5 * low:
            break
    return np.unique(values + 0.0)


def coordinates(graph: Graph, pos: Any) -> Array:
    """As ``node_points``, but ``pos`` may also name an attribute of pairs, or the two for x and y."""
    if isinstance(pos, str):
        if pos not in graph.node_data:
            raise InputError(
                f"pos={pos!r} is no layout and no node attribute. Pass 'force', 'circular' or 'two-mode', "
                "the names of two attributes such as ('x', 'y'), or two numbers for each node."
            )
        pos = graph.node_data[pos].tolist()
    elif isinstance(pos, tuple | list) and len(pos) == 2 and all(isinstance(name, str) for name in pos):
        pos = np.column_stack([named_values(graph, name, "pos")[0] for name in pos])  # perhaps as text
    return node_points(graph.nodes, pos)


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
