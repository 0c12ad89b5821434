"""One function that saves a graph, with results, in any format that can hold it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Literal

from ..building.as_graph import as_graph
from ..building.exporting import are_records_needed
from ..core.errors import InputError
from ..core.graph import Graph
from ..core.threads.meter import paced
from ..core.threads.percent import metering
from ..core.types import DenseMatrix, GraphLike, NodeTable, Progress
from .added_data import with_added_data
from .atomic import write_file, write_lines
from .common.document import Document
from .extensions import format_of
from .formats.gml import gml_lines
from .formats.json.write import node_link_lines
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
    "json": node_link_lines,
    "pajek": network_lines,
    "paj": project_lines,
    "mtx": matrix_market_lines,
}


def write_graph(
    graph: GraphLike,
    path: Source,
    *,
    format: str | None = None,
    node_data: NodeTable | Sequence[Mapping[Any, Any]] | Literal[False] | None = None,
    edge_data: Mapping[Any, Any]
    | Sequence[Mapping[Any, Any] | str]
    | DenseMatrix
    | Literal[False]
    | None = None,
    progress: Progress = None,
) -> None:
    """Save a graph, with any results, so that ``read_graph`` gives it back.

    Write .npz to keep a graph for sociograph, GEXF for Gephi, JSON for d3, and GraphML for other programs.

    Parameters
    ----------
    graph : Graph, matrix, NetworkX or igraph graph
        It may have negative ties.
    path : path or open file
        Its extension (.npz, .graphml, .gexf, .gml, .json, .net, .paj, .mtx) gives the format, and a further
        .gz compresses the file. After any failure, a file that was at the path is unchanged.
    format : {"npz", "graphml", "gexf", "gml", "json", "pajek", "paj", "mtx"}, optional
        The format, whatever the extension.
    node_data : dict, result, list of results, table or False, optional
        Node attributes to add to the graph's own, replacing any of the same name: ``{"rank": scores}``,
        results under their own names, or a table with a row for each node. Whatever has labels is matched
        by them. A layout gives ``x`` and ``y``. ``False`` writes no attributes at all.
    edge_data : dict, result, list, table or False, optional
        Edge attributes to add to the graph's own, such as ``{"betweenness": scores}``, in any form that
        ``with_edge_data`` takes. A list of names writes only those of the graph's own. ``False`` writes none,
        and merges the records of each edge.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Raises
    ------
    InputError
        If the format cannot hold a part of the graph.

    See Also
    --------
    read_graph

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.from_edges([("Ann", "Bo", 2), ("Bo", "Cy", 1)])
    >>> sg.write_graph(graph, "friends.gexf", node_data={"ties": sg.strength(graph)})
    >>> sg.read_graph("friends.gexf").node_data["ties"].tolist()
    [2.0, 3.0, 1.0]
    """
    graph, format = as_graph(graph, signed=True), format_of(path, format)
    if format != "npz" and format not in _WRITERS:
        direction = "Directed" if graph.directed else "Undirected"
        options = 'length="length"' if graph.has_lengths else "signed=True" if graph.signed else ""
        raise InputError(
            f"write_graph writes npz, {', '.join(_WRITERS)}. End the name in .npz, .graphml, .gexf, .gml, "
            ".json, .net, .paj or .mtx, or pass one of those as format=. "
            f'For a list of the edges alone, use graph.to_pandas().assign(Type="{direction}").to_csv(path, '
            f"index=False){f', and read it with {options}' if options else ''}."
        )
    graph = with_added_data(graph, node_data, edge_data)
    with metering(progress, "writing"):
        if format == "npz":
            write_file(path, partial(write_npz, graph))
        else:
            _write_text(graph, path, format, has_edge_data=edge_data is not False)


def _write_text(graph: Graph, path: Source, format: str, has_edge_data: bool) -> None:
    # Repeats that carry nothing, not even a weight of their own, are written once.
    are_weighed = graph.edge_table().values is not None and not graph.records().reading.mirrored
    each_record = has_edge_data and ((are_weighed and format != "mtx") or are_records_needed(graph))
    if format == "mtx" and not graph.records().further:
        each_record = False
    document = Document(graph, format, each_record)
    write_lines(path, paced(_WRITERS[format](document), graph.n_nodes + len(document.table)))
