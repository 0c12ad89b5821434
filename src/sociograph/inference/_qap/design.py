"""From the arguments of ``qap`` to its terms, and the pairs that are left out for want of a value."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, issparse

from ...building.as_graph import as_graph
from ...building.edge_tables import from_edges
from ...building.matrices.arrays import from_adjacency
from ...building.matrices.labelled import labelled_matrix
from ...core.arguments.edge_types import one_or_many
from ...core.arguments.node_values import node_attribute
from ...core.arguments.options import check_direction
from ...core.arrays import with_values, without_loops
from ...core.display import cell, counted
from ...core.errors import InputError, InputTypeError, LimitError
from ...core.graph import Graph
from ...core.nodes import Nodes
from ...core.types import Array, GraphLike
from .terms import Difference, Ends, Relation, Same, Term

Attributes = Hashable | Iterable[Hashable]

# At each of these limits, a thousand permutations take from minutes to about an hour.
MAX_NODES = 50_000
MAX_LISTED = 5_000_000  # ties and missing pairs, counted each way; a permutation looks each one up
MAX_TERMS = 50  # each is permuted on its own, and set against all the others


class Variable(NamedTuple):
    """A term in a unit of its own: the user's value is ``unit * (term + offset)``."""

    name: Any
    term: Term
    unit: float = 1.0
    offset: float = 0.0


@dataclass(frozen=True)
class Design:
    """A regression among ``n`` nodes. The first predictor is the intercept.

    ``missing`` has a tie for each ordered pair that lacks some value.
    """

    n: int
    directed: bool
    outcome: Variable
    predictors: list[Variable]
    missing: Relation

    @property
    def terms(self) -> list[Term]:
        return [predictor.term for predictor in self.predictors]

    @property
    def n_pairs(self) -> int:
        return (self.n * (self.n - 1) - len(self.missing.values)) // (1 if self.directed else 2)


class Network(NamedTuple):
    """A graph, and in its order a matrix with an entry for each pair that was given as NaN."""

    graph: Graph
    gaps: csr_array
    is_named: bool


def as_network(given: Any) -> Network:
    """As ``as_graph``, but a matrix may hold negative numbers, and NaN for a missing value."""
    if isinstance(given, np.ma.MaskedArray):
        given = np.ma.filled(given.astype(np.float64), np.nan)
    is_plain = issparse(given) or isinstance(given, np.ndarray | list)
    is_table = not is_plain and (table := labelled_matrix(given)) is not None and table.is_matched()
    if isinstance(given, np.ndarray) and given.dtype.kind == "f":
        zeros, ones = (np.where(np.isnan(given), filler, given) for filler in (0, 1))
    elif is_table and hasattr(given, "fillna"):
        zeros, ones = (
            given.fillna(dict.fromkeys(given.columns[given.isna().any()], filler)) for filler in (0, 1)
        )
    else:
        graph = (
            from_adjacency(given, signed=True)
            if is_plain or is_table
            else as_graph(given, "qap", signed=True)
        )
        return Network(graph, csr_array(graph.adjacency.shape), not is_plain)
    graph = from_adjacency(zeros, signed=True)
    differences = from_adjacency(ones, signed=True).adjacency - graph.adjacency
    return Network(graph, (differences > 0.5).astype(np.float64), is_table)


def design_of(
    outcome: Network,
    predictors: Mapping[Any, GraphLike] | None,
    attributes: dict[str, Attributes],
    missing: Any,
    weighted: bool,
) -> Design:
    """``attributes`` has the names given for "same", "difference", "sender" and "receiver"."""
    graph = outcome.graph
    if graph.n_nodes > MAX_NODES:
        raise LimitError(
            f"qap takes up to {MAX_NODES:,} nodes, and this graph has {graph.n_nodes:,}. Take a subgraph."
        )
    if predictors is not None and not isinstance(predictors, Mapping):
        raise InputTypeError('predictors must give each network a name, as in {"friendship": other_graph}.')
    matrices, gaps = {}, outcome.gaps + _listed_pairs(graph, missing)
    for name, given in (predictors or {}).items():
        network = as_network(given)
        nodes = _matched_nodes(network, graph, name)
        matrices[name] = _in_order(_values(network.graph, True), nodes, graph.nodes)
        if not graph.directed and (matrices[name] != matrices[name].T).nnz:
            raise InputError(
                f"The predictor {name!r} is directed, but the graph is not. Pass its to_undirected(), or "
                "build the graph with directed=True."
            )
        gaps = gaps + _in_order(network.gaps, nodes, graph.nodes)
    uses = [(role, name) for role, given in attributes.items() for name in _names(graph, role, given)]
    if not matrices and not uses:
        raise InputError("qap needs something to test: predictors, same=, difference=, sender= or receiver=.")
    if any(role in ("sender", "receiver") for role, _ in uses):
        check_direction(graph, "out")
    kept, unobserved = _observed(graph, uses, gaps)
    n = len(kept)
    variables = [Variable("intercept", Ends(np.ones(n), np.zeros(n)))]
    variables += [_relation(name, matrix, kept) for name, matrix in matrices.items()]
    variables += [variable for use in uses for variable in _of_attribute(graph, *use, kept)]
    response = _relation("the graph", _values(graph, weighted), kept)
    design = Design(n, graph.directed, response, variables, Relation.of(unobserved))
    _check(design)
    return design


def _names(graph: Graph, role: str, given: Attributes) -> list[Any]:
    if hasattr(given, "items") or isinstance(given, np.ndarray):
        raise InputTypeError(
            f"{role}= takes the name of a node attribute, or a list of names. To use these values, name "
            f'them first with graph.with_node_data(x=values), and pass {role}="x".'
        )
    names = one_or_many(given, graph.node_data)
    for name in names:
        node_attribute(graph, name, f"{role}=")
    return names


def _values(graph: Graph, weighted: bool) -> csr_array:
    """The numbers that the user gave: strengths, or declared lengths."""
    return graph.lengths() if graph.has_lengths and weighted else graph.matrix(weighted=weighted)


def _matched_nodes(network: Network, graph: Graph, name: Any) -> Nodes:
    """The predictor's nodes, which must be the graph's. A plain matrix is in the graph's order."""
    nodes = network.graph.nodes
    if not network.is_named:
        if len(nodes) != graph.n_nodes:
            raise InputError(f"The predictor {name!r} has {len(nodes):,} rows for {graph.n_nodes:,} nodes.")
        return graph.nodes
    for lacker, these, those in (
        (f"The predictor {name!r}", nodes, graph.nodes),
        ("The graph", graph.nodes, nodes),
    ):
        if (absent := these.find_all(those) < 0).any():
            raise InputError(
                f"{lacker} lacks the nodes {those.subset(absent)!r}, but the graph and the predictor "
                f"{name!r} need the same nodes. If these have no ties there, add them with with_nodes(). If "
                "they were not observed, remove them from the other with without_nodes()."
            )
    return nodes


def _in_order(matrix: csr_array, nodes: Nodes, wanted: Nodes) -> csr_array:
    return matrix if nodes == wanted else _among(matrix, nodes.find_all(wanted))


def _among(matrix: csr_array, positions: Array) -> csr_array:
    return matrix[positions][:, positions].sorted_indices()


def _listed_pairs(graph: Graph, missing: Any) -> csr_array:
    """The argument ``missing`` as a matrix in the graph's order."""
    if not isinstance(missing, Graph):
        missing = from_edges([] if missing is None else missing, directed=True, weight=False)
    position, entries = graph.nodes.positions(list(missing.nodes), "missing"), missing.adjacency.tocoo()
    ends = position[entries.row], position[entries.col]
    return csr_array((np.ones(entries.nnz), ends), shape=(graph.n_nodes, graph.n_nodes))


def _observed(graph: Graph, uses: list[tuple[str, Any]], gaps: csr_array) -> tuple[Array, csr_array]:
    """The nodes that are in some pair with all values, and the pairs among them that lack one."""
    no_row, no_column = np.zeros((2, graph.n_nodes), dtype=bool)
    for role, name in uses:
        lacking = graph.node_data.columns[name].gaps()
        no_row |= lacking & (role != "receiver" or not graph.directed)
        no_column |= lacking & (role != "sender" or not graph.directed)
    kept = np.flatnonzero(~(no_row & no_column))
    gaps = _among(gaps if graph.directed else gaps + gaps.T, kept)
    rows, columns, ones = no_row[kept, None], no_column[None, kept], np.ones((1, len(kept)))
    _check_listed(int(rows.sum() + columns.sum()) * len(kept))
    gaps = gaps + csr_array(rows) @ csr_array(ones) + csr_array(ones.T) @ csr_array(columns)
    gaps = without_loops(gaps.sign())
    seen = np.flatnonzero(gaps.sum(axis=0) + gaps.sum(axis=1) < 2 * (len(kept) - 1))
    return kept[seen], _among(gaps, seen)


def _relation(name: Any, matrix: csr_array, kept: Array) -> Variable:
    matrix = without_loops(_among(matrix, kept))
    unit = float(np.abs(matrix.data).max(initial=0.0)) or 1.0
    return Variable(name, Relation.of(with_values(matrix, matrix.data / unit)), unit)


def _of_attribute(graph: Graph, role: str, name: Any, kept: Array) -> Iterator[Variable]:
    """One variable; or for the class of a sender or receiver, one for each class but the first."""
    column = graph.node_data.columns[name].take(kept)
    labels, classes = column.categories()
    if role == "same":
        yield Variable(f"same {name}", Same(np.unique(labels, return_inverse=True)[1].astype(np.int64)))
        return
    present, values = labels >= 0, classes.take(used := np.unique(labels[labels >= 0]))
    words = [value for value in values if not isinstance(value, Real | Decimal)]
    if role == "difference" and words:
        raise InputError(
            f"difference= needs numbers, but {name!r} has the value {cell(repr(words[0]))}. For classes, "
            f"pass same={name!r}."
        )
    if role != "difference" and (words or column.is_class):
        _check_terms(len(values) - 1, f", one for each class of {name!r} but the first")
        for label, value in zip(used[1:], values[1:], strict=True):
            yield _of_numbers(role, f"{name}={value}", 1.0 * (labels == label), present, graph.directed)
        if len(values) > 1:
            return
    numbers = np.zeros(len(kept))
    numbers[present] = 0 if words else column.array[present]
    if not np.isfinite(numbers).all():
        node = graph.nodes[kept[np.isfinite(numbers).argmin()]]
        raise InputError(f"The {name!r} of node {node!r} is infinite. Correct it, or make it None.")
    yield _of_numbers(role, name, numbers, present, graph.directed)


def _of_numbers(role: str, name: Any, numbers: Array, present: Array, directed: bool) -> Variable:
    """Centred, so that sums of squares lose no digits to numbers such as years."""
    middle = float(np.median(numbers[present])) if present.any() else 0.0
    numbers = (numbers - middle) * present
    unit = float(np.abs(numbers).max(initial=0.0)) or 1.0
    numbers, nothing = numbers / unit, np.zeros(len(numbers))
    if role == "difference":
        return Variable(f"difference {name}", Difference(numbers), unit)
    if not directed:
        return Variable(f"sum {name}", Ends(numbers, numbers), unit, 2 * middle / unit)
    term = Ends(numbers, nothing) if role == "sender" else Ends(nothing, numbers)
    return Variable(f"{role} {name}", term, unit, middle / unit)


def _check(design: Design) -> None:
    names = [predictor.name for predictor in design.predictors]
    _check_terms(len(names) - 1)
    terms = [design.outcome.term, design.missing, *design.terms]
    _check_listed(sum(len(term.values) for term in terms if isinstance(term, Relation)))
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"The term {repeated[0]!r} occurs twice. Leave one out, or rename the predictor.")
    if design.n_pairs <= len(names):
        raise InputError(
            f"The graph has {counted(design.n_pairs, 'pair')} with all values, too few to estimate "
            f"{len(names)} coefficients."
        )


def _check_terms(count: int, why: str = "") -> None:
    if count > MAX_TERMS:
        raise LimitError(f"qap takes up to {MAX_TERMS} predictors, and this model has {count:,}{why}.")


def _check_listed(count: int) -> None:
    if count > MAX_LISTED:
        raise LimitError(
            f"qap takes up to {MAX_LISTED:,} ties and missing pairs in all, counted each way, and this model "
            f"has {count:,}. Take a subgraph, or fewer predictors."
        )
