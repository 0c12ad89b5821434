"""One function that opens a graph file of any format."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..core.arguments.options import check_choice
from ..core.errors import InputError, InputTypeError
from ..core.graph import Graph
from ..core.types import Duplicates
from .common.assemble import assemble
from .common.contents import Choices
from .edgelist.read import read_edgelist
from .extensions import format_of
from .formats.gml import read_gml
from .formats.matrix_market import read_matrix_market
from .formats.metis import read_metis
from .formats.node_link import read_node_link
from .formats.npz.read import read_npz
from .formats.pajek.read import read_pajek
from .formats.sif import read_sif
from .formats.ucinet.read import read_dl
from .formats.xml.gexf import read_gexf
from .formats.xml.graphml import read_graphml
from .limits import check_attribute_count
from .source import Source, read_contents, read_text, source_name

_XML_READERS = {"graphml": read_graphml, "gexf": read_gexf}
_READERS: dict[str, Any] = {
    **_XML_READERS,
    "gml": read_gml,
    "pajek": read_pajek,
    "paj": read_pajek,
    "json": read_node_link,
    "dl": read_dl,
    "sif": read_sif,
    "mtx": read_matrix_market,
    "metis": read_metis,
}


def read_graph(
    path: Source,
    *,
    format: str | None = None,
    directed: bool | None = None,
    weight: str | int | bool | None = None,
    length: str | int | None = None,
    edge_type: str | int | bool | None = None,
    duplicates: Duplicates | None = None,
    signed: bool = False,
    names: str | None = None,
    network: int | str | None = None,
    encoding: str | None = None,
    **options: Any,
) -> Graph:
    """Read GraphML, GEXF, GML, Pajek, Matrix Market, METIS or an edge list, gzipped or not.

    Nodes keep the file's order and attributes. The graph's repr tells which edge attributes were taken,
    and what was added, merged or skipped.

    Parameters
    ----------
    path : path or open file
        Its extension gives the format. Files with other extensions go to ``read_edgelist``.
    format : {"graphml", "gexf", "gml", "pajek", "mtx", "metis", "edgelist"}, optional
        The format, whatever the extension.
    directed : bool, optional
        By default the graph is directed if any edge is, and an undirected edge then leads both ways.
    weight : str or False, optional
        The edge attribute with the strengths: by default weight, or else value. An edge without it has 1.
    length : str, optional
        An edge attribute with distances, in place of ``weight``.
    edge_type : str or False, optional
        The edge attribute with the types.
    duplicates : str, optional
        How repeated edges merge, as in ``from_edges``.
    names : str, optional
        "id", or the attribute that names the nodes. By default they go by their labels where the ids only
        number them and each has its own label.
    network : int or str, optional
        One of several graphs in the file, by position or name.
    encoding : str, optional
        By default UTF-8, or what an XML file declares.
    **options
        Further options of ``read_edgelist``, for an edge list.

    Returns
    -------
    Graph

    Examples
    --------
    >>> import io, sociograph as sg
    >>> file = io.StringIO('*Vertices 3\\n1 "Ann"\\n2 "Bo"\\n3 "Cy"\\n*Arcs\\n1 2 0.5\\n')
    >>> sg.read_graph(file, format="pajek")
    <Graph: 3 nodes, 1 edge, directed, weights from 'weight'>
    """
    name, format = source_name(path), format_of(path, format)
    if format == "edgelist":
        if names is not None or network is not None:
            raise InputTypeError(f"names= and network= do not apply to {name}, which is an edge list.")
        shared: dict[str, Any] = {
            "directed": directed,
            "weight": weight,
            "length": length,
            "edge_type": edge_type,
        }
        shared |= {"duplicates": duplicates, "encoding": encoding, "signed": signed or None}
        return read_edgelist(path, **options, **{k: v for k, v in shared.items() if v is not None})
    if options:
        raise InputTypeError(f"{next(iter(options))}= is not an option of read_graph for a {format} file.")
    check_choice("directed", directed, (None, True, False))
    check_choice("signed", signed, (True, False))
    choices = Choices(directed, weight, length, edge_type, names, duplicates, signed)
    if format == "npz":
        with _naming(name):
            return read_npz(path, choices)
    # XML declares its own encoding.
    undecoded = format in _XML_READERS and encoding is None
    data = read_contents(path) if undecoded else read_text(path, encoding or "utf-8-sig")
    with _naming(name):
        contents = _READERS[format](data, network)
        if contents.hints:
            check_attribute_count(len(contents.ids), len(contents.hints.attributes), len(data))
        return assemble(contents, choices)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Put the file's name before the message of an error."""
    try:
        yield
    except InputError as error:
        if (message := str(error)).startswith("Cannot read"):
            raise
        raise type(error)(f"Cannot read {name}: {message[0].lower()}{message[1:]}") from None
