"""Opening a file: of any format, or as a list of edges."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import fields
from typing import Any

from ..core.arguments.options import check_choice
from ..core.errors import InputTypeError
from ..core.graph import Graph
from ..core.threads.meter import portion
from ..core.threads.percent import metering
from ..core.types import ColumnName, Duplicates, MissingEnds, NodeTable, Progress
from .common.assemble import assemble
from .common.contents import Contents, Network, choose_network
from .extensions import format_of
from .formats.gml import read_gml
from .formats.json.read import read_node_link
from .formats.matrix_market import read_matrix_market
from .formats.metis import read_metis
from .formats.npz.read import read_npz
from .formats.pajek.read import read_pajek
from .formats.sif import read_sif
from .formats.ucinet.header import START
from .formats.ucinet.read import read_dl
from .formats.xml.gexf import read_gexf
from .formats.xml.graphml import read_graphml
from .limits import check_attribute_count
from .source import Source, Text, naming, read_contents, read_text, source_name
from .tables.options import FileOptions
from .tables.read import read_excel, read_table

_XML_READERS = {"graphml": read_graphml, "gexf": read_gexf}
_READERS: dict[str, Callable[[Any, Network], Contents]] = {
    **_XML_READERS,
    "gml": read_gml,
    "json": read_node_link,
    "pajek": read_pajek,
    "paj": read_pajek,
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
    weight: str | int | bool | list[str] | None = None,
    length: str | int | None = None,
    edge_type: str | int | bool | None = None,
    time: ColumnName | bool = None,
    end: ColumnName = None,
    time_unit: str | None = None,
    time_format: str | None = None,
    duplicates: Duplicates | None = None,
    signed: bool = False,
    edge_data: bool | list[str] | list[int] = True,
    missing_weight: float | None = None,
    names: str | None = None,
    network: int | str | None = None,
    sheet: int | str | None = None,
    matrix: bool | None = None,
    encoding: str | None = None,
    progress: Progress = None,
    **options: Any,
) -> Graph:
    """Read a graph from a file of any format, gzipped or not.

    It reads .npz, GraphML, GEXF, GML, node-link JSON, Pajek, UCINET DL, SIF, Matrix Market and METIS; and
    lists of edges, labelled matrices and survey rows, as text or in Excel workbooks. The graph's repr tells
    what was taken, added, merged or skipped.

    Parameters
    ----------
    path : path or open file
        Its extension gives the format. Files with other extensions are read as tables.
    format : str, optional
        The format, whatever the extension: "npz", "graphml", "gexf", "gml", "json", "pajek", "dl", "sif",
        "mtx", "metis", "excel", or "edgelist" for any table in a text file.
    directed : bool, optional
        By default the graph is directed if any edge is, and an undirected edge then leads both ways. A
        matrix is directed unless it is symmetric.
    weight : str, int, False or list, optional
        The edge attribute or column with the strengths: by default weight, or else value. A list gives an
        edge type for each.
    length : str or int, optional
        An edge attribute or column with distances, in place of ``weight``.
    edge_type : str, int or False, optional
        The edge attribute or column with the types: by default edge_type.
    time, end, time_unit, time_format : optional
        As in ``from_edges``. A dynamic GEXF file brings its own times, which ``time=False`` ignores.
    duplicates : str, optional
        How repeated edges merge, as in ``from_edges``.
    signed : bool, default False
        Allow negative weights. A file from ``write_graph`` does not need it.
    edge_data : bool or list, default True
        Which of the other edge attributes or columns to keep: all, none, or those listed.
    missing_weight : float, optional
        What a missing weight counts as. By default it is an error, unless the format says that it is 1.
    names : str, optional
        "id", or the attribute that names the nodes. By default they go by their labels where the ids only
        number them and each has its own label.
    network : int or str, optional
        One of several graphs in the file, by position or name.
    sheet : int or str, optional
        The sheet of a workbook that holds the network, by position or title.
    matrix : bool, optional
        Whether a table is a matrix. By default it is if its labels show it.
    encoding : str, optional
        By default UTF-8, or what an XML file declares.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.
    **options
        ``node_data``, and for a table the further options of ``read_edgelist``. In a workbook,
        ``node_data`` may also be the title of a sheet, or False.

    Returns
    -------
    Graph

    See Also
    --------
    read_edgelist, write_graph

    Examples
    --------
    >>> import io, sociograph as sg
    >>> file = io.StringIO('*Vertices 3\\n1 "Ann"\\n2 "Bo"\\n3 "Cy"\\n*Arcs\\n1 2 0.5\\n')
    >>> sg.read_graph(file, format="pajek")
    <Graph: 3 nodes, 1 edge, directed, weights from 'weight'>
    """
    if matrix and format is None and source_name(path) == "the file":  # an open file without a name
        format = "edgelist"
    name, format = source_name(path), format_of(path, format)
    given: dict[str, Any] = {"directed": directed, "weight": weight, "length": length, "edge_type": edge_type}
    given |= {"time": time, "end": end, "time_unit": time_unit, "time_format": time_format}
    given |= {
        "duplicates": duplicates,
        "signed": signed,
        "edge_data": edge_data,
        "missing_weight": missing_weight,
    }
    if format == "edgelist" and not options.keys() - {"node_data"}:
        path = Text(name, read_text(path, encoding or "utf-8-sig"))
        format = "dl" if START.match(path.text) else format  # UCINET's own files end in .dat or .txt
    is_table = format in ("edgelist", "excel")
    allowed = (
        {field.name for field in fields(FileOptions)} | {"matrix"}
        if is_table
        else {"names", "network", "node_data"}
    )
    others = {"names": names, "network": network, "sheet": sheet, "matrix": matrix}
    for option in [*options, *(key for key, value in others.items() if value is not None)]:
        if option not in allowed and (option, format) != ("sheet", "excel"):
            kind = "an edge list or another table" if is_table else f"a {format} file"
            raise InputTypeError(f"{option}= is not an option of read_graph for {name}, which is {kind}.")
    chosen = FileOptions(**given, **options, encoding=encoding or "utf-8-sig")
    with metering(progress, "reading"):
        if is_table:
            check_choice("matrix", matrix, (None, True, False))
            if format == "excel":
                return read_excel(path, sheet, chosen, matrix)
            return read_table(path, chosen, matrix=matrix, may_infer=True)
        return _read_document(path, format, chosen, names, network, encoding is not None)


def _read_document(
    path: Source, format: str, chosen: FileOptions, names: str | None, network: Network, is_decoded: bool
) -> Graph:
    """The graph in a file that is no table. XML declares its own encoding, unless it ``is_decoded`` here."""
    name = source_name(path)
    if format == "npz":
        with naming(name):
            choose_network([""], network)
            return read_npz(path, chosen, names)
    undecoded = format in _XML_READERS and not is_decoded
    data = read_contents(path) if undecoded else read_text(path, chosen.encoding)
    with naming(name):
        with portion(0.7):
            contents = _READERS[format](data, network)
        if contents.hints:
            check_attribute_count(len(contents.ids), len(contents.hints.attributes), len(data))
            check_attribute_count(len(contents.source), len(contents.hints.edge_kinds), len(data), "edges")
        return assemble(contents, chosen, names)


def read_edgelist(
    path: Source,
    *,
    delimiter: str | None = None,
    header: bool | None = None,
    encoding: str = "utf-8-sig",
    comments: str | None = None,
    decimal: str | None = None,
    skip_lines: int = 0,
    directed: bool | None = None,
    source: ColumnName = None,
    target: ColumnName | list[str] | list[int] = None,
    weight: ColumnName | bool | list[str] | list[int] = None,
    length: ColumnName = None,
    edge_type: ColumnName | bool = None,
    time: ColumnName = None,
    end: ColumnName = None,
    time_unit: str | None = None,
    time_format: str | None = None,
    nodes: Iterable[Hashable] | None = None,
    node_data: "NodeTable | Source | None" = None,
    edge_data: bool | list[str] | list[int] = True,
    bipartite: bool | None = None,
    duplicates: Duplicates | None = None,
    signed: bool = False,
    missing_weight: float | None = None,
    missing_ends: MissingEnds = "error",
    progress: Progress = None,
) -> Graph:
    """Read a graph from a text file with one edge a row.

    The layout is worked out from the file, and the graph's repr says what was inferred. Where the file is
    ambiguous, the error names the line and the option that settles it.

    Parameters
    ----------
    path : path or open file
        The file. It may be gzipped.
    delimiter : str, optional
        Any text. ``" "`` means any run of spaces and tabs.
    header : bool, optional
        Whether the first row, or a comment just above it, names the columns.
    encoding : str, default "utf-8-sig"
        The encoding of the text. It is never guessed.
    comments : str, optional
        The characters that start a comment line; ``""`` for none.
    decimal : {".", ","}, optional
        The decimal mark.
    skip_lines : int, default 0
        Lines to pass over at the top.
    directed : bool, optional
        By default as Gephi's Type column or a SNAP, KONECT or TNTP header says, and otherwise False.
    source, target : str, int or list, optional
        The columns of the ends, by name or by position in the file, from 0. Defaults as in ``from_edges``.
        A list of targets reads survey rows, which give a directed graph.
    weight : str, int, bool or list, optional
        The column of strengths: by default weight or value, or the third of three unnamed columns. False
        takes none, and a list gives an edge type for each.
    length, edge_type : str or int, optional
        A column of distances, in place of ``weight``, and a column that gives each edge a type.
    time, end : str or int, optional
        The column that says when each row happened or began, and the one that says when it ended. They may
        hold numbers, datetimes or typed dates. Rows with times are events, so repeats count.
    time_unit : {"D", "h", "m", "s", "ms", "us", "ns"}, optional
        What numbers count since 1970, as Unix times do. Without it they stay numbers.
    time_format : str, optional
        The form of typed dates, such as ``"%d/%m/%Y"``, where the dates themselves do not show it.
    nodes : iterable, optional
        All nodes in the order wanted, with any that have no edges.
    node_data : table, mapping, path or open file, optional
        Attributes as in ``from_edges``, or a file with a row for each node.
    edge_data : bool or list, default True
        Which of the other columns to keep: all, none, or those listed.
    bipartite : bool, optional
        True keeps the two columns' names apart, as ``(column, name)``. By default as a KONECT header says.
    duplicates : {"sum", "min", "max", "mean", "count", "first", "last", "error"}, optional
        How repeated edges merge, as in ``from_edges``.
    signed : bool, default False
        Allow negative weights, for ties such as distrust.
    missing_weight : float, optional
        What a missing weight counts as. By default it is an error.
    missing_ends : {"error", "skip", "name"}, default "error"
        What to do with a row in which an end is missing, or is a mark such as NA, as in ``from_edges``.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Graph
        Its names are text, unless every one is written as an integer.

    See Also
    --------
    read_graph : Also opens matrices and workbooks, and recognises survey rows.

    Examples
    --------
    >>> import io, sociograph as sg
    >>> sg.read_edgelist(io.StringIO("From;To;Weight\\nAnn;Bo;0,5\\nBo;Cy;2")).edges()
    [('Ann', 'Bo', 0.5), ('Bo', 'Cy', 2.0)]
    """
    options = FileOptions(
        delimiter=delimiter,
        header=header,
        encoding=encoding,
        comments=comments,
        decimal=decimal,
        skip_lines=skip_lines,
        directed=directed,
        source=source,
        target=target,
        weight=weight,
        length=length,
        edge_type=edge_type,
        time=time,
        end=end,
        time_unit=time_unit,
        time_format=time_format,
        nodes=nodes,
        node_data=node_data,
        edge_data=edge_data,
        bipartite=bipartite,
        duplicates=duplicates,
        signed=signed,
        missing_weight=missing_weight,
        missing_ends=missing_ends,
    )
    with metering(progress, "reading"):
        return read_table(path, options, matrix=False, may_infer=False)
