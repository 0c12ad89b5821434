"""The graph whose edges stay on the workers, and how it is built."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, NoReturn, get_args

from ...core.arguments.graphs import needs_memory
from ...core.arguments.options import check_choice, check_integer
from ...core.arrays import read_only
from ...core.build.attributes import keyed_lists, node_attributes, node_table, table_attributes
from ...core.build.edge_tables import Column, Roles, column_roles, side_of_each, with_listed
from ...core.display import html_table
from ...core.errors import InputError, InputTypeError
from ...core.extras import require
from ...core.graph import Graph, Value
from ...core.nodes import Nodes
from ...core.threads.executors import is_dask_client
from ...core.types import Array, Direction, Duplicates
from ...kernels.linalg.operator import Operator, RemoteGraph
from . import blocks
from .blocks import Layout, Recipe
from .job import Job
from .matrix import BlockMatrix, Cluster, assemble, count_blocks
from .operator import BlockOperator
from .reading import read_pieces, renumber, table_columns, take_census


class DaskGraph(RemoteGraph):
    """A graph whose edges are on a Dask cluster, made by ``from_dask``.

    It has ``nodes``, ``node_data``, ``n_nodes``, ``n_edges``, ``directed`` and ``weighted`` as a ``Graph``
    has, and ``n_blocks``. The workers free its edges when nothing refers to it any more.
    """

    def __init__(
        self, nodes: Nodes, node_data: Mapping[Any, Array], inward: BlockMatrix, recipe: Recipe, roles: Roles
    ) -> None:
        assert inward.facts is not None
        self.nodes, self.n_nodes, self.directed = nodes, len(nodes), recipe.directed
        self.node_data = MappingProxyType({name: read_only(values) for name, values in node_data.items()})
        self.n_edges, self.weighted = inward.facts.n_edges, inward.facts.weighted
        self.n_blocks = recipe.layout.n_blocks
        counted = recipe.duplicates == "count" or (recipe.duplicates == "sum" and roles.value is None)
        self._note = "weights count the rows" if counted else roles.note
        self._has_lengths = roles.is_length and not counted
        self._has_values = counted or roles.value is not None
        self._has_types = roles.edge_type is not None
        self._inward = inward
        self._cache: dict[Hashable, Any] = {}

    def operator(self, direction: Direction, weighted: bool) -> Operator:
        matrix = self._matrix(direction)
        if not weighted and matrix.facts is not None and matrix.facts.weighted:
            matrix = matrix.changed(blocks.unweighted)
        return BlockOperator(matrix, not self.directed or direction == "both", turned=direction == "out")

    def largest_weight(self, direction: Direction) -> float:
        facts = self._matrix(direction).facts
        assert facts is not None
        return facts.largest

    def cached(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        return self._cache[key] if key in self._cache else self._cache.setdefault(key, compute())

    def _matrix(self, direction: Direction) -> BlockMatrix:
        check_choice("direction", direction, get_args(Direction))
        return self._undirected if self.directed and direction == "both" else self._inward

    @cached_property
    def _undirected(self) -> BlockMatrix:
        """Opposite edges merged as ``Graph.to_undirected`` merges them."""
        inward = self._inward
        # Blocks hold strengths, and the least length is the greatest strength.
        rule: Duplicates | None = "max" if self._has_lengths and not self._has_types else None
        with inward.job() as job:
            tables = job.beside(blocks.edges_of, inward.futures, self.weighted)
            recipe = Recipe(inward.cluster.layout, False, rule)
            return assemble(job, inward.cluster, tables, recipe, self._has_values and rule is None)

    def __len__(self) -> int:
        return self.n_nodes

    def __iter__(self) -> Iterator[Any]:
        return iter(self.nodes)

    def __contains__(self, node: object) -> bool:
        return node in self.nodes

    def __getattr__(self, name: str) -> NoReturn:
        if not name.startswith("_") and hasattr(Graph, name):
            raise AttributeError(str(needs_memory(f"graph.{name}")))
        raise AttributeError(f"'DaskGraph' object has no attribute {name!r}")

    def __reduce__(self) -> NoReturn:
        raise needs_memory("Pickling")

    def _title(self) -> str:
        counts = {"node": self.n_nodes, "edge": self.n_edges, "block": self.n_blocks}
        nodes, edges, parts = (f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
        kind = "directed" if self.directed else "undirected"
        weights = self._note or ("weighted" if self.weighted else "unweighted")
        return f"DaskGraph: {nodes}, {edges} in {parts}, {kind}, {weights}"

    def __repr__(self) -> str:
        return f"<{self._title()}>"

    def _repr_html_(self) -> str:
        return html_table(self._title(), ["node"], zip(self.nodes[:5]), self.n_nodes)


def from_dask(
    edges: Any,
    *,
    directed: bool = False,
    source: Column = None,
    target: Column = None,
    weight: Column | bool = None,
    length: Column = None,
    edge_type: Column = None,
    nodes: Iterable[Hashable] | None = None,
    node_data: Any = None,
    bipartite: bool = False,
    duplicates: Duplicates | None = None,
    client: Any = None,
    n_blocks: int | None = None,
) -> DaskGraph:
    """Build a graph from a Dask DataFrame, and leave its edges on the workers as sparse blocks.

    The options and conventions are those of ``from_edges``, applied to the whole table however it is
    partitioned. ``client`` defaults to the current Dask client. ``n_blocks`` defaults to a multiple of
    the cluster's threads that puts at most about four million entries in a block.

    The table is read and checked at once. Only node names, and vectors with one value a node, come to
    this process. ``degree_centrality``, ``strength``, ``pagerank``, ``eigenvector_centrality``,
    ``katz_centrality``, ``bonacich_power``, ``hits`` and the three rules of spreading activation take
    the graph. If a worker dies, Dask reads the table again, so leave its files as they are::

        client = Client()
        graph = sg.from_dask(dask.dataframe.read_parquet("links/"), directed=True)
        sg.pagerank(graph).top(10)
    """
    if not isinstance(edges, require("dask.dataframe", "dask").DataFrame):
        raise InputTypeError(
            f"from_dask takes a Dask DataFrame, not {type(edges).__name__}. Open files with "
            "dask.dataframe.read_parquet() or read_csv(), or pass a table in memory to from_edges()."
        )
    directed = bool(check_choice("directed", directed, (True, False, None)))
    check_choice("duplicates", duplicates, (None, *get_args(Duplicates)))
    n_blocks = None if n_blocks is None else check_integer("n_blocks", n_blocks, 1)
    roles = column_roles(table_columns(edges), source, target, weight, length, edge_type)
    with Job(_client(client)) as job:
        tables = read_pieces(job, edges, roles, bipartite)
        census = take_census(job, tables)
        names, attributes = _nodes_and_data(census.nodes, nodes, node_data, bipartite)
        n_blocks = n_blocks or count_blocks(census.n_rows * (1 if directed else 2), len(job.threads()))
        recipe = Recipe(Layout(len(names), n_blocks), directed, duplicates)
        cluster = Cluster(job.client, job.upload(names), recipe.layout)
        tables = job.beside(renumber, tables, cluster.names, job.upload(census.types))
        may_be_mirrored = not directed and duplicates is None and roles.value is not None
        inward = assemble(job, cluster, tables, recipe, may_be_mirrored)
    return DaskGraph(names, attributes, inward, recipe, roles)


def _client(client: Any) -> Any:
    if client is None:
        try:
            return require("distributed", "dask").get_client()
        except ValueError:
            raise InputError(
                "from_dask needs a Dask cluster, and no client is connected. Start one with "
                "dask.distributed.Client(), or connect to one with Client(address)."
            ) from None
    if not is_dask_client(client):
        raise InputTypeError(f"client must be a dask.distributed.Client, not {type(client).__name__}.")
    return client


def _nodes_and_data(
    found: Nodes, nodes: Iterable[Hashable] | None, node_data: Any, bipartite: bool
) -> tuple[Nodes, dict[Any, Array]]:
    """The graph's nodes and their attributes, given the names that were found in the edges."""
    listed = node_table(node_data if nodes is not None else keyed_lists(node_data, found))
    if nodes is not None:
        found = Nodes.of(nodes)
    elif listed is not None:
        found = with_listed(found, listed[0])
    attributes = node_attributes(found, node_data) if listed is None else table_attributes(found, *listed)
    if bipartite:
        attributes.setdefault("type", side_of_each(found))
    return found, attributes
