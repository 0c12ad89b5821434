"""Checks of the options that the rules share."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ...core.arguments.labels import as_amounts
from ...core.arguments.options import check_integer, check_number
from ...core.arguments.sources import parse_sources
from ...core.errors import InputError, LimitError
from ...core.nodes import Nodes
from ...core.types import Sources
from .rules import Settings
from .sparse_vectors import SparseVector
from .stopping import MAX_STEPS, Stop


def check_steps(steps: object) -> int:
    """Return ``steps`` if it is a whole number within the limit."""
    if (count := check_integer("steps", steps)) > MAX_STEPS:
        raise LimitError(f"steps may be at most {MAX_STEPS:,}, not {count:,}. steps=None runs to the end.")
    return count


def build_stop(nodes: Nodes, steps: int | None, until: Sources, tol: float = 1e-9) -> Stop:
    """When to end. A target without an amount counts as reached by any amount."""
    target = None
    if until is not None:
        positions, amounts = parse_sources(nodes, until, "until")
        if not len(positions):
            raise InputError("until names no node to reach. Give a node, or leave the option out.")
        least = np.finfo(np.float64).smallest_subnormal
        target = SparseVector(positions, np.full(len(positions), least) if amounts is None else amounts)
    return Stop(None if steps is None else check_steps(steps), check_number("tol", tol, above=0), target)


def build_settings(
    decay: float, threshold: float, max_active: int | None, step_weights: Any = None, steps: int | None = None
) -> Settings:
    """The checked numbers of a rule."""
    weights = None
    if step_weights is not None:
        listed = isinstance(step_weights, Iterable) and not hasattr(step_weights, "keys")
        if not listed or len(step_weights := list(step_weights)) != steps:
            raise InputError(
                f"step_weights must be a list with a number for each step, but steps is {steps} and "
                f"step_weights is {step_weights!r}."
            )
        names = [f"step {step + 1}" for step in range(len(step_weights))]
        weights = tuple(as_amounts(step_weights, names, "step_weights").tolist())
    return Settings(
        check_number("decay", decay, at_least=0, at_most=1),
        check_number("threshold", threshold, at_least=0),
        None if max_active is None else check_integer("max_active", max_active, 1),
        weights,
    )
