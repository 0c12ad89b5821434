"""The queries of a call, each with the nodes that it leaves out."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from ...core.arguments.labels import entries_of, is_collection, is_result
from ...core.arguments.node_sets import as_node_set
from ...core.errors import InputError, InputTypeError
from ...core.nodes import Nodes, plain
from ...core.types import Array, Sources
from ..engine.sources import source_vector
from ..engine.sparse_vectors import EMPTY
from .ranking import Request


def one_request(nodes: Nodes, sources: Sources, exclude: Any) -> Request:
    """The query of ``recommend``."""
    if _is_by_query(exclude, "exclude"):
        raise InputTypeError(
            "exclude must list the nodes to leave out. Pass list(exclude.keys()) if those are its keys; "
            "for {query: nodes}, pass exclude[query] or use recommend_many()."
        )
    return Request(source_vector(nodes, sources), _excluded(nodes, exclude, "exclude"))


def many_requests(nodes: Nodes, queries: Any, exclude: Any) -> dict[Hashable, Request]:
    """The queries of ``recommend_many``, by label."""
    labelled, own, shared = _labelled(nodes, queries), {}, EMPTY.nodes
    if _is_by_query(exclude, "exclude", labelled):
        for label, names in _by_label(exclude, "exclude").items():
            # One dict for all users may serve a call for some of them.
            if label not in labelled and label not in nodes:
                raise InputError(
                    f"exclude has nodes for {label!r}, which is neither a query nor a node. "
                    f"The queries are {Nodes.of(labelled)!r}."
                )
            own[label] = _excluded(nodes, names, f"exclude[{label!r}]")
    else:
        shared = _excluded(nodes, exclude, "exclude")
    return {
        label: Request(source_vector(nodes, sources, "queries"), own.get(label, shared))
        for label, sources in labelled.items()
    }


def _excluded(nodes: Nodes, names: Any, what: str) -> Array:
    return EMPTY.nodes if names is None else as_node_set(nodes, names, what)


def _is_by_query(given: Any, what: str, queries: Collection[Hashable] = ()) -> bool:
    """Whether this is a dict or Series with something for each query, rather than names or a mask."""
    if not hasattr(given, "items") or is_result(given) or getattr(given, "ndim", 1) != 1:
        return False
    entries = entries_of(given, what)
    if entries.kind == "b" or not len(entries.values):
        return False
    if not entries.is_series or any(isinstance(value, list | set | np.ndarray) for value in entries.values):
        return True
    if (entries.kind == "O" and not entries.has_row_numbers) or set(entries.labels) == set(queries):
        raise InputError(
            f"{what} is a Series whose index could label the queries. Pass series.tolist() to ignore the "
            "index, or series.groupby(level=0).agg(list) to use it."
        )
    return False


def _by_label(given: Any, what: str) -> dict[Hashable, Any]:
    return dict(zip(Nodes.of(given.keys(), what), (value for _, value in given.items()), strict=True))


def _labelled(nodes: Nodes, queries: Any) -> Mapping[Hashable, Sources]:
    if queries is None:
        queries = nodes
    elif not is_collection(queries):
        raise InputTypeError(f"queries must be a list or a dict, not {queries!r}. For one, use recommend().")
    elif _is_by_query(queries, "queries"):
        return queries if isinstance(queries, Mapping) else _by_label(queries, "queries")
    else:
        queries = queries if hasattr(queries, "__len__") else list(queries)
        if hasattr(queries, "items") or not any(map(is_collection, queries)):
            queries = nodes.take(as_node_set(nodes, queries, "queries"))
    labelled = {}
    for query in queries:
        if hasattr(query, "items"):
            raise InputTypeError("A query with amounts needs a label: pass {label: {name: amount}, ...}.")
        is_list = isinstance(query, Iterable) and not isinstance(query, Hashable)
        if is_list:
            query = nodes.take(as_node_set(nodes, query, "queries"))
        labelled[tuple(query) if is_list else plain(query)] = query
    return labelled
