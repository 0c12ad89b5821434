"""Matching a call of the installed NetworkX to our function, as its parameters change between versions."""

import inspect
import re
import sys
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from ...core.extras import require

nx = require("networkx", "networkx")

VERSION = tuple(map(int, re.findall(r"\d+", nx.__version__)[:2]))


def known_arguments(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    """The arguments of our function, from those of NetworkX's. Raises ``NotImplementedError`` to decline.

    A parameter that we do not know is left out while it has its default, unless that default is text:
    it then chooses among methods, as Leiden's ``metric="cpm"`` does, and may not choose ours.
    """
    theirs, ours = _signatures(name)
    try:
        call = theirs.bind(*args, **kwargs)
    except TypeError as error:
        raise NotImplementedError(str(error)) from error
    call.apply_defaults()
    known = {key: parameter.default for key, parameter in ours.parameters.items()}
    for key, value in call.arguments.items():
        if key in known:
            known[key] = value
        elif key != "backend" and not _is_neutral(theirs.parameters[key], value):
            raise NotImplementedError(f"the argument {key} is unknown to this backend")
    return known


def graph_of(arguments: dict[str, Any]) -> Any:
    """The graph among the known arguments. It comes first, as ``G`` or ``B``."""
    return next(iter(arguments.values()))


def networkx_function(function: Callable[..., Any]) -> Callable[..., Any]:
    """Make a function take the arguments of its namesake in NetworkX."""

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        arguments = known_arguments(function.__name__, args, kwargs)
        # NetworkX has cached the graph as our converted copy, and would warn next time that it may be stale.
        cached = getattr(graph_of(arguments), "__networkx_cache__", None) or {}
        cached.get("backends", {}).pop("sociograph", None)
        return function(**arguments)

    return call


@cache
def _signatures(name: str) -> tuple[inspect.Signature, inspect.Signature]:
    theirs = getattr(nx, name, None) or getattr(nx.community, name, None) or getattr(nx.bipartite, name)
    return inspect.signature(theirs), inspect.signature(getattr(sys.modules[__package__], name))


def _is_neutral(parameter: inspect.Parameter, value: Any) -> bool:
    if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
        return not value
    default = parameter.default
    return not isinstance(default, str) and type(value) is type(default) and value == default
