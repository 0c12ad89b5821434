"""One function that saves a graph, with results, in any format that can hold it."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from ..core.arguments.graphs import as_graph
from ..core.build.attributes import keyed_lists, node_attributes, node_table, table_attributes
from ..core.errors import InputError, InputTypeError
from ..core.graph import Graph
from ..core.results.cover import Cover
from ..core.results.labelled import EdgeNames, Labelled
from ..core.types import Array, GraphLike
from .atomic import write_file, write_lines
from .common.document import Document
from .extensions import format_of
from .formats.gml import gml_lines
from .formats.matrix_market import matrix_market_lines
from .formats.npz.write import write_npz
from .formats.pajek.write import network_lines, project_lines
from .formats.xml.gexf import gexf_lines
from .formats.xml.graphml import graphml_lines
from .source import Source

_WRITERS = {
    "graphml": graphml_lines,
    "gexf": gexf_lines,
    "gml": gml_lines,
    "pajek": network_lines,
    "paj": project_lines,
    "mtx": matrix_market_lines,
}


def write_graph(graph: GraphLike, path: Source, *, format: str | None = None, node_data: Any = None) -> None:
    """Save a graph as GraphML, GEXF, GML, Pajek or Matrix Market, so that ``read_graph`` gives it back.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    path : path or open file
        Its extension (.graphml, .gexf, .gml, .net, .paj, .mtx) gives the format, and a further .gz
        compresses the file. After any failure, a file that was at the path is unchanged.
    format : {"graphml", "gexf", "gml", "pajek", "paj", "mtx"}, optional
        The format, whatever the extension. Write GEXF for Gephi, and GraphML for other programs.
    node_data : dict, result, list of results, table or False, optional
        Node attributes to add to the graph's own, replacing any of the same name: ``{"rank": scores}``,
        results under their own names, or a table with a row for each node. Whatever has labels is matched
        by them. A layout gives ``x`` and ``y``. ``False`` writes no attributes at all.

    Raises
    ------
    InputError
        If the format cannot hold a part of the graph.

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.from_edges([("Ann", "Bo", 2), ("Bo", "Cy", 1)])
    >>> sg.write_graph(graph, "friends.gexf", node_data={"ties": sg.strength(graph)})
    >>> sg.read_graph("friends.gexf").node_data["ties"].tolist()
    [2.0, 3.0, 1.0]
    """
    graph = as_graph(graph, signed=True)
    format = format_of(path, format)
    if format not in (*_WRITERS, "npz"):
        raise InputError(
            f"write_graph writes {', '.join(_WRITERS)}. End the name in .graphml, .gexf, .gml, .net, .paj "
            "or .mtx, or pass one of those as format=. "
            "For an edge list, use graph.to_pandas().to_csv(path, index=False)."
        )
    attributes = {} if node_data is False else {**graph.node_data, **_added_attributes(graph, node_data)}
    if format == "npz":
        write_file(path, partial(write_npz, graph, attributes))
    else:
        write_lines(path, _WRITERS[format](Document(graph, attributes)))


def _added_attributes(graph: Graph, node_data: Any) -> dict[Any, Array]:
    table = node_table(keyed_lists(node_data, graph.nodes), graph.nodes)
    # Lists that are in node order anyway are all attributes, even the one with the names.
    if table is not None and not (isinstance(node_data, dict) and table[0] == graph.nodes):
        return table_attributes(graph.nodes, *table)
    results = node_data if isinstance(node_data, list | tuple) else [node_data]
    if all(hasattr(result, "items") and getattr(result, "name", None) is not None for result in results):
        node_data = {result.name: result for result in results}
        if len(node_data) < len(results):
            raise InputError("Two results have the same name. Pass a dict that gives each its own.")
    # Any other mapping stays as it is, since it may carry labels of its own.
    if isinstance(node_data, Mapping) and any(
        isinstance(own, Labelled | Cover) for own in node_data.values()
    ):
        node_data = dict(_node_results(node_data))
    return node_attributes(graph.nodes, node_data)


def _node_results(results: Mapping[Any, Any]) -> Iterator[tuple[Any, Any]]:
    placed = "x" in results or "y" in results
    for name, values in results.items():
        if isinstance(values, Labelled) and isinstance(values.nodes, EdgeNames):
            raise InputTypeError(f"node_data[{name!r}] scores edges, not nodes. Save it with to_pandas().")
        if isinstance(values, Cover):  # other programs can colour by one cluster a node, not by shares
            yield from ((name, values.harden()), (f"{name}_shares", values))
        elif isinstance(values, Labelled) and _is_layout(values):
            for i, axis in enumerate("xy"):
                key = f"{name}_{axis}" if placed else axis
                yield key, {node: place[i] for node, place in values.items()}
            placed = True
        else:
            yield name, values


def _is_layout(result: Labelled[Any]) -> bool:
    return result.name == "position" and all(isinstance(own, tuple) for own in result.values())
