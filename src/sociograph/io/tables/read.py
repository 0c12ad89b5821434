"""Reading a table, whichever layout it has."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from ...core.build.columns import Column
from ...core.graph import Graph
from ...core.types import Duplicates, NodeTable
from ..edgelist.declarations import read_preamble
from ..edgelist.options import Options
from ..edgelist.read import edge_graph, edge_sheet
from ..source import Source, read_text, source_name
from .excel import read_workbook
from .matrix import is_labelled_matrix, read_matrix
from .survey import read_survey
from .workbook import choose_sheets, node_sheet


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
    source: Column = None,
    target: Column | list[str] | list[int] = None,
    weight: Column | bool = None,
    length: Column = None,
    edge_type: Column = None,
    nodes: Iterable[Hashable] | None = None,
    node_data: "NodeTable | Source | None" = None,
    bipartite: bool | None = None,
    duplicates: Duplicates | None = None,
    signed: bool = False,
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
    weight : str, int or bool, optional
        The column of strengths: by default weight, or the third of three unnamed columns. False takes none.
    length, edge_type : str or int, optional
        A column of distances, in place of ``weight``, and a column that gives each edge a type.
    nodes : iterable, optional
        All nodes in the order wanted, with any that have no edges.
    node_data : table, mapping, path or open file, optional
        Attributes as in ``from_edges``, or a file with a row for each node.
    bipartite : bool, optional
        True keeps the two columns' names apart, as ``(column, name)``. By default as a KONECT header says.
    duplicates : {"sum", "min", "max", "mean", "count", "first", "last", "error"}, optional
        How repeated edges merge, as in ``from_edges``.
    signed : bool, default False
        Allow negative weights, for ties such as distrust.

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
    layout = delimiter, header, encoding, comments, decimal, skip_lines
    columns = source, target, weight, length, edge_type
    options = Options(*layout, directed, *columns, nodes, node_data, bipartite, duplicates, signed)
    return read_table(path, options, matrix=False, may_infer=False)


def read_table(
    source: Source, options: Options, *, matrix: bool | None, may_infer: bool, remarks: tuple[str, ...] = ()
) -> Graph:
    """The graph of a list of edges, survey rows or a matrix. ``may_infer`` lets survey rows pass unasked."""
    file = source_name(source)
    if options.has_node_file() and source_name(options.node_data).lower().endswith((".xlsx", ".xlsm")):
        options = replace(options, node_data=node_sheet(read_workbook(options.node_data)).as_text())
    preamble = read_preamble(read_text(source, options.encoding), file, options.skip_lines)
    is_plain = preamble.konect_weights is None
    graph = read_survey(preamble, file, options, may_infer=may_infer) if is_plain and not matrix else None
    if graph is None:
        sheet, usual_weight = edge_sheet(
            preamble, file, replace(options, weight=None, length=None) if matrix else options
        )
        preamble = replace(preamble, text="")  # frees the text before the graph is built
        if matrix or (matrix is None and is_plain and is_labelled_matrix(sheet, options)):
            graph = read_matrix(sheet, options)
        else:
            graph = edge_graph(sheet, usual_weight, preamble, options)
    graph._remarks += remarks
    return graph


def read_excel(source: Source, sheet: int | str | None, options: Options, matrix: bool | None) -> Graph:
    """The graph of one sheet, with the attributes in another."""
    main, node_data, remarks = choose_sheets(read_workbook(source), sheet, options.node_data)
    options = replace(options, delimiter=",", node_data=node_data)
    return read_table(main.as_text(), options, matrix=matrix, may_infer=True, remarks=remarks)
