"""One function that saves a graph, with results, in any format that can hold it."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..core.arguments.graphs import as_graph
from ..core.build.attributes import node_attributes, node_table, table_attributes
from ..core.errors import InputError, InputTypeError
from ..core.graph import Graph
from ..core.results.cover import Cover
from ..core.results.labelled import EdgeNames, Labelled
from ..core.types import Array, GraphLike
from .atomic import write_lines
from .extensions import format_of
from .formats.document import Document
from .formats.gml import gml_lines
from .formats.matrix_market import matrix_market_lines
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

    The extension (.graphml, .gexf, .gml, .net, .paj, .mtx) gives the format, unless ``format`` does; a
    further .gz compresses the file. ``path`` may also be an open file.

    ``node_data`` adds node attributes to the graph's own, and replaces any of the same name: a dict of
    results such as ``{"rank": scores}``, one result or a list of them (each under its own name), or a
    table with a row for each node. ``node_data=False`` writes no attributes at all.

    What the format cannot hold is an error. After any failure, a file that was at ``path`` is unchanged.

    >>> import sociograph as sg
    >>> graph = sg.from_edges([("Ann", "Bo", 2), ("Bo", "Cy", 1)])
    >>> sg.write_graph(graph, "friends.gexf", node_data={"ties": sg.strength(graph)})
    >>> sg.read_graph("friends.gexf").node_data["ties"].tolist()
    [2.0, 3.0, 1.0]
    """
    graph = as_graph(graph)
    writer = _WRITERS.get(format_of(path, format))
    if writer is None:
        raise InputError(
            f"write_graph writes {', '.join(_WRITERS)}. End the name in .graphml, .gexf, .gml, .net, .paj "
            "or .mtx, or pass one of those as format=. For an edge list, use graph.to_pandas().to_csv()."
        )
    attributes = {} if node_data is False else {**graph.node_data, **_added_attributes(graph, node_data)}
    write_lines(path, writer(Document(graph, attributes)))


def _added_attributes(graph: Graph, node_data: Any) -> dict[Any, Array]:
    if (table := node_table(node_data)) is not None:
        return table_attributes(graph.nodes, *table)
    results = node_data if isinstance(node_data, list | tuple) else [node_data]
    if all(isinstance(result, Mapping) and hasattr(result, "name") for result in results):
        node_data = {result.name: result for result in results}
        if len(node_data) < len(results):
            raise InputError("Two results have the same name. Pass a dict that gives each its own.")
    if isinstance(node_data, Mapping):
        node_data = dict(_node_results(node_data))
    return node_attributes(graph.nodes, node_data)


def _node_results(results: Mapping[Any, Any]) -> Iterator[tuple[Any, Any]]:
    for name, values in results.items():
        if isinstance(values, Labelled) and isinstance(values.nodes, EdgeNames):
            raise InputTypeError(f"node_data[{name!r}] scores edges, not nodes. Save it with to_pandas().")
        if isinstance(values, Cover):  # other programs can colour by one cluster a node, not by shares
            yield name, values.harden()
            name = f"{name}_shares"
        yield name, values
