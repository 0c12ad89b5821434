"""The immutable graph."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import fields, replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar, get_args

import numpy as np
from scipy.sparse import csr_array

from .arguments.options import check_choice
from .arrays import entry_rows, read_only, row_search, with_entries, with_values, without_loops
from .display import counted, html_table
from .edges import EdgeTable, canonical, to_matrix
from .edits import adding, removing, renaming, turning
from .errors import InputError, UnknownNodeError
from .extras import require
from .node_data import NodeData
from .nodes import Nodes, object_array
from .types import Array, Direction

if TYPE_CHECKING:
    import pandas

Value = TypeVar("Value")


class Graph:
    """An immutable network: a sparse matrix of strengths, and the names of its nodes.

    Make one with ``from_edges``, ``read_edgelist``, ``read_graph``, ``from_adjacency``,
    ``from_biadjacency`` or ``from_networkx``. Every edit returns a new graph, and keeps direction,
    lengths, edge types, attributes and isolated nodes.

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.from_edges([("Ann", "Bo", 2), ("Bo", "Cy", 1)])
    >>> graph
    <Graph: 3 nodes, 2 edges, undirected, weights from the third column>
    >>> graph.neighbors("Bo")
    ['Ann', 'Cy']
    """

    __slots__ = (
        "__weakref__",
        "_adjacency",
        "_cache",
        "_directed",
        "_lengths",
        "_n_edges",
        "_node_data",
        "_nodes",
        "_note",
        "_remarks",
        "_signed",
        "_typed_edges",
        "_weighted",
    )

    def __init__(
        self,
        nodes: Nodes,
        edges: EdgeTable,
        directed: bool,
        node_data: Mapping[Any, Array] | None = None,
        note: str = "",
        remarks: Iterable[str] = (),
    ) -> None:
        """Take over a canonical edge table and attribute arrays that nobody else holds.

        ``note`` says in the repr which weights were taken, and ``remarks`` what else was done to the input.
        """
        n = len(nodes)
        self._nodes, self._directed, self._note = nodes, bool(directed), note
        self._remarks = tuple(remarks)
        self._node_data = NodeData(nodes, node_data or {})
        self._cache: dict[Hashable, Any] = {}
        self._typed_edges = None if edges.type_codes is None else edges
        if self._typed_edges is not None:
            for array in (edges.source, edges.target, edges.values, edges.type_codes):
                if array is not None:
                    read_only(array)
        self._weighted = edges.values is not None
        self._signed = edges.values is not None and bool(edges.values.min(initial=0.0) < 0)
        pairs, strengths = edges, edges.strengths()
        if edges.type_codes is not None:
            summed = canonical(EdgeTable(edges.source, edges.target, strengths), n, True, "sum")
            pairs, strengths = summed, summed.strengths()
            self._weighted |= len(pairs) < len(edges)  # a pair linked in two ways counts twice
            if edges.is_length:
                pairs = canonical(replace(edges, type_codes=None, types=()), n, True)
        self._n_edges = len(pairs)
        self._adjacency = _locked(to_matrix(pairs, strengths, n, directed))
        self._lengths: Array | None = None
        if pairs.is_length and pairs.values is not None:
            self._lengths = read_only(to_matrix(pairs, pairs.values, n, directed).data)

    @property
    def adjacency(self) -> csr_array:
        """The read-only matrix of strengths: ``[i, j]`` is the edge from node i to node j."""
        return self.matrix()

    @property
    def nodes(self) -> Nodes:
        """The node names, in matrix order."""
        return self._nodes

    @property
    def n_nodes(self) -> int:
        """The number of nodes."""
        return len(self._nodes)

    @property
    def n_edges(self) -> int:
        """The number of linked pairs. An undirected edge counts once."""
        return self._n_edges

    @property
    def directed(self) -> bool:
        """Whether edges have a direction."""
        return self._directed

    @property
    def weighted(self) -> bool:
        """Whether edges have strengths or lengths."""
        return self._weighted

    @property
    def signed(self) -> bool:
        """Whether some ties are negative, which ``signed=True`` allows."""
        return self._signed

    @property
    def has_lengths(self) -> bool:
        """Whether the weights were declared as distances, with ``length=``."""
        return self._lengths is not None

    @property
    def node_data(self) -> NodeData:
        """Each node attribute as a read-only array in node order. None marks a missing value."""
        return self._node_data

    @property
    def layers(self) -> Mapping[Any, csr_array]:
        """Each edge type's own matrix, which add up to ``adjacency``. Empty if edges have no types."""
        return MappingProxyType({}) if self._typed_edges is None else _Layers(self, self._typed_edges)

    def neighbors(self, node: Hashable, *, direction: Direction = "out") -> list[Any]:
        """The names of the nodes that ``node`` is linked to.

        Parameters
        ----------
        node : name
        direction : {"out", "in", "both"}, default "out"
            Which way edges are followed.

        Returns
        -------
        list
        """
        matrix, row = self.matrix(direction), self._nodes.index(node)
        return self._nodes.take(matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]])

    def edges(self) -> list[tuple[Any, Any, float]]:
        """Every edge as ``(source, target, strength)``, an undirected one once.

        Returns
        -------
        list of tuple
        """
        source, target, entries = self.pairs()
        strengths = self._adjacency.data[entries].tolist()
        return list(zip(self._nodes.take(source), self._nodes.take(target), strengths, strict=True))

    with_edges = adding.with_edges
    with_nodes = adding.with_nodes
    with_node_data = adding.with_node_data
    subgraph = removing.subgraph
    largest_component = removing.largest_component
    without_nodes = removing.without_nodes
    without_edges = removing.without_edges
    without_loops = removing.without_loops
    filter_edges = removing.filter_edges
    relabel = renaming.relabel
    contract = renaming.contract
    to_undirected = turning.to_undirected
    reverse = turning.reverse

    def _induced(self, kept: Array) -> Graph:
        """The subgraph of the nodes at some sorted positions."""
        if self._typed_edges is None:
            values = self._declared_values()[kept][:, kept]
            source, target, entries = _pairs(values, self._directed)
            edges = self._untyped_table(source, target, values.data[entries])
        else:
            position = np.full(self.n_nodes, -1)
            position[kept] = np.arange(len(kept))
            typed = self._typed_edges
            edges = replace(typed, source=position[typed.source], target=position[typed.target])
            edges = edges.take((edges.source >= 0) & (edges.target >= 0))
        nodes = self._nodes.subset(kept)
        return Graph(nodes, edges, self._directed, self._node_data.subset(nodes, kept), self._note)

    def _with_edge_table(self, edges: EdgeTable, *, directed: bool | None = None, note: bool = True) -> Graph:
        """The same nodes with the edges of a canonical table."""
        directed = self._directed if directed is None else directed
        return Graph(self._nodes, edges, directed, self._node_data, self._note if note else "")

    def _with_names(self, nodes: Nodes, node_data: Mapping[Any, Array]) -> Graph:
        """The same edges, shared rather than copied, with other names or attributes."""
        graph = Graph.__new__(Graph)
        for slot in Graph.__slots__[1:]:
            setattr(graph, slot, getattr(self, slot))
        graph._nodes, graph._node_data, graph._cache = nodes, NodeData(nodes, node_data), {}
        return graph

    def _patched(self, nodes: Nodes, edges: EdgeTable, node_data: Mapping[Any, Array]) -> Graph:
        """This graph, which has no types or lengths, with a few edges set and perhaps more nodes."""
        graph = self._with_names(nodes, node_data)
        few = to_matrix(edges, edges.strengths(), len(nodes), self._directed)
        graph._adjacency, graph._remarks = _locked(with_entries(self._adjacency, few, not self._weighted)), ()
        graph._n_edges += int(np.count_nonzero(~row_search(self._adjacency, edges.source, edges.target)[1]))
        return graph

    def _stored(self) -> tuple[dict[str, Array], dict[str, Any]]:
        """The edges as they are held, for a binary file: arrays by name, and plain facts."""
        matrix, typed = self._adjacency, self._typed_edges
        arrays: dict[str, Any] = {
            "indptr": matrix.indptr,
            "indices": matrix.indices,
            "lengths": self._lengths,
        }
        arrays["data"] = matrix.data if self._weighted else None
        if typed is not None:
            arrays |= {name: getattr(typed, name) for name in ("source", "target", "values", "type_codes")}
        facts: dict[str, Any] = {"directed": self._directed, "signed": self._signed, "n_edges": self._n_edges}
        facts |= {
            "note": self._note,
            "remarks": self._remarks,
            "types": typed.types if typed is not None else (),
        }
        return {name: array for name, array in arrays.items() if array is not None}, facts

    @staticmethod
    def _from_stored(
        nodes: Nodes, node_data: Mapping[Any, Array], arrays: dict[str, Array], **facts: Any
    ) -> Graph:
        """The graph that ``_stored`` describes, which takes over the arrays: nothing is sorted or copied."""
        graph, n, get = Graph.__new__(Graph), len(nodes), {k: read_only(v) for k, v in arrays.items()}.get
        data = arrays["data"] if "data" in arrays else np.ones(len(arrays["indices"]))
        graph._adjacency = _locked(csr_array((data, arrays["indices"], arrays["indptr"]), shape=(n, n)))
        graph._nodes, graph._node_data, graph._cache = nodes, NodeData(nodes, node_data), {}
        graph._directed, graph._signed, graph._n_edges = facts["directed"], facts["signed"], facts["n_edges"]
        graph._note, graph._remarks = facts["note"], tuple(facts["remarks"])
        graph._weighted, graph._lengths, graph._typed_edges = "data" in arrays, get("lengths"), None
        if "type_codes" in arrays:
            ends, typing = (arrays["source"], arrays["target"]), (arrays["type_codes"], facts["types"])
            graph._typed_edges = EdgeTable(*ends, get("values"), "lengths" in arrays, *typing)
        return graph

    def to_pandas(self) -> pandas.DataFrame:
        """The edges as a DataFrame: ``source``, ``target``, and any ``weight``, ``length``, ``edge_type``.

        Returns
        -------
        pandas.DataFrame
        """
        edges = self.edge_table()
        columns = {"source": self._nodes.array[edges.source], "target": self._nodes.array[edges.target]}
        if edges.values is not None:
            columns["length" if edges.is_length else "weight"] = edges.values
        if edges.type_codes is not None:
            columns["edge_type"] = object_array(edges.types)[edges.type_codes]
        return require("pandas", "pandas").DataFrame(columns)

    # What kernels are given.

    def matrix(self, direction: Direction = "out", weighted: bool = True) -> csr_array:
        """The read-only strengths, with row i holding the edges that lead from node i in a direction.

        Parameters
        ----------
        direction : {"out", "in", "both"}, default "out"
            Which way edges are followed.
        weighted : bool, default True
            False gives every edge the value 1, or -1 if it is negative.

        Returns
        -------
        scipy.sparse.csr_array
        """
        check_choice("direction", direction, get_args(Direction))
        if not self._directed or direction == "out":
            matrix = self._adjacency
        elif direction == "in":
            matrix = self.cached("transpose", lambda: _locked(self._adjacency.T.tocsr()))
        elif weighted or not self._weighted or self._signed:
            return self.cached("undirected", self.to_undirected).matrix("out", weighted)
        else:  # unused weights must not add up to infinity
            return self.cached("strongest", lambda: self.to_undirected(duplicates="max")).matrix("out", False)
        if self._signed and not weighted:
            return with_values(matrix, np.sign(matrix.data))
        if self._weighted and not weighted:
            return with_values(matrix, self.cached("ones", lambda: read_only(np.ones(matrix.nnz))))
        return copy.copy(matrix)  # SciPy's in-place methods swap arrays, so each caller gets its own shell

    def lengths(self, direction: Direction = "out", weighted: bool = True) -> csr_array:
        """As ``matrix``, but with the length of each edge, and without self-loops.

        Parameters
        ----------
        direction : {"out", "in", "both"}, default "out"
            Which way edges are followed.
        weighted : bool, default True
            False gives every edge the value 1.

        Returns
        -------
        scipy.sparse.csr_array
        """
        matrix = self.matrix(direction, weighted and self._lengths is None)
        if not (weighted and self._weighted):
            return without_loops(matrix)
        if self._lengths is None:
            if matrix.data.min(initial=1.0) < np.finfo(np.float64).tiny:
                source, target, strength = min(self.edges(), key=lambda edge: edge[2])
                raise InputError(
                    f"The edge ({source!r}, {target!r}) has strength {strength:g}, too weak to have a "
                    "finite length. Remove it, or pass weighted=False."
                )
            return without_loops(with_values(matrix, 1 / matrix.data))
        if self._directed and direction == "both":
            return self.cached("undirected", self.to_undirected).lengths()
        lengths = self._declared_values()
        return without_loops(lengths.T.tocsr() if self._directed and direction == "in" else lengths)

    def pairs(self) -> tuple[Array, Array, Array | slice]:
        """The source and target positions of each edge, and where it stands in ``adjacency.data``.

        :meta private:
        """
        return _pairs(self._adjacency, self._directed)

    def edge_table(self) -> EdgeTable:
        """The canonical edge table, with one row for each edge of each type.

        :meta private:
        """
        if self._typed_edges is not None:
            return self._typed_edges
        source, target, entries = self.pairs()
        return self._untyped_table(source, target, self._declared_values().data[entries])

    def cached(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Something derived from this graph, computed once. Callers must not change it.

        :meta private:
        """
        if key not in self._cache:
            self._cache.setdefault(key, compute())
        return self._cache[key]

    def _declared_values(self) -> csr_array:
        return self._adjacency if self._lengths is None else with_values(self._adjacency, self._lengths)

    def _untyped_table(self, source: Array, target: Array, values: Array) -> EdgeTable:
        return EdgeTable(source, target, values if self._weighted else None, self.has_lengths)

    def __len__(self) -> int:
        return self.n_nodes

    def __iter__(self) -> Iterator[Any]:
        return iter(self._nodes)

    def __contains__(self, node: object) -> bool:
        return node in self._nodes

    def __getstate__(self) -> dict[str, Any]:
        edges = self.edge_table()
        return {
            "nodes": self._nodes.array,
            "edges": {field.name: getattr(edges, field.name) for field in fields(edges)},
            "directed": self._directed,
            "node_data": dict(self._node_data),
            "note": self._note,
            "remarks": self._remarks,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = state | {"nodes": Nodes(state["nodes"]), "edges": EdgeTable(**state["edges"])}
        Graph.__init__(self, **state)

    def _facts(self) -> list[str]:
        weights = "lengths" if self.has_lengths else "weighted" if self._weighted else "unweighted"
        facts = [
            counted(self.n_nodes, "node"),
            counted(self.n_edges, "edge"),
            "directed" if self._directed else "undirected",
            self._note or weights,
        ]
        if self._signed:
            facts.append(f"signed ({np.count_nonzero(self.edge_table().strengths() < 0):,} negative)")
        if n_loops := int(np.count_nonzero(self._adjacency.diagonal())):
            facts.append(counted(n_loops, "self-loop"))
        if n_types := len(self.layers):
            facts.append(counted(n_types, "edge type"))
        if self._node_data:
            facts.append(f"node data {Nodes(object_array(self._node_data))!r}")
        return [*facts, *self._remarks]

    def __repr__(self) -> str:
        return f"<Graph: {', '.join(self._facts())}>"

    def _repr_html_(self) -> str:
        ties = np.diff(self._adjacency.indptr[:6]).tolist()
        attributes = list(self._node_data)[:6]
        columns = [self._node_data[name][:5].tolist() for name in attributes]
        return html_table(
            f"Graph: {', '.join(self._facts())}",
            ["node", "out-ties" if self._directed else "ties", *attributes],
            zip(self._nodes[:5], ties, *columns, strict=True),
            self.n_nodes,
        )


class _Layers(Mapping[Any, csr_array]):
    """Builds a layer when it is asked for: a thousand edge types need no thousand row indexes."""

    def __init__(self, graph: Graph, edges: EdgeTable) -> None:
        self._graph, self._edges = graph, edges

    def __len__(self) -> int:
        return len(self._edges.types)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._edges.types)

    def __contains__(self, edge_type: object) -> bool:
        return edge_type in self._edges.types

    def __getitem__(self, edge_type: Any) -> csr_array:
        if edge_type not in self:
            raise UnknownNodeError(f"There is no edge type {edge_type!r}. The types are {self!r}.")
        assert self._edges.type_codes is not None
        code = self._edges.types.index(edge_type)
        layer = self._edges.take(slice(*self._edges.type_codes.searchsorted([code, code + 1])))
        return _locked(to_matrix(layer, layer.strengths(), self._graph.n_nodes, self._graph.directed))

    def __repr__(self) -> str:
        return repr(Nodes(object_array(self)))


def _pairs(matrix: csr_array, directed: bool) -> tuple[Array, Array, Array | slice]:
    rows = entry_rows(matrix)
    entries = slice(None) if directed else rows <= matrix.indices
    return rows[entries], matrix.indices[entries], entries


def _locked(matrix: csr_array) -> csr_array:
    matrix.has_canonical_format = True
    for array in (matrix.data, matrix.indices, matrix.indptr):
        read_only(array)
    return matrix
