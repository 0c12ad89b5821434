"""From a table of edges to a graph."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any

from ..core.graph import Graph
from ..core.threads.meter import advance
from ..core.threads.percent import metering
from ..core.types import ColumnName, Duplicates, EdgesLike, MissingEnds, NodeTable, Progress
from .builder import build
from .matrices.labelled import refuse_matrix_as_edges
from .options import ROLES, Declared, Options
from .surveys.nominations import build_survey, chosen_survey
from .tables import Table, edge_columns

_WIDEST = 1_000  # columns that a position may stand for where there are no rows to count them


def from_edges(
    edges: EdgesLike,
    *,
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
    node_data: NodeTable | None = None,
    edge_data: bool | list[str] | list[int] = True,
    bipartite: bool | None = None,
    duplicates: Duplicates | None = None,
    signed: bool = False,
    missing_weight: float | None = None,
    missing_ends: MissingEnds = "error",
    progress: Progress = None,
) -> Graph:
    """Build a graph from ``(u, v)`` or ``(u, v, w)`` rows, an array, or a table with named columns.

    The graph keeps the rows as its records, with all their columns. Where the table could be read in two
    ways, the error shows both and the option for each. The graph's repr says which columns were taken, and
    which rows were merged.

    Parameters
    ----------
    edges : rows, array, dict of columns, or pandas, Polars or Arrow table
        One edge a row. The named levels of a pandas index count as columns.
    directed : bool, optional
        Whether each edge leads from its source to its target only. By default survey rows do, and rows that
        have Directed in a column called Type.
    source, target : str, int or list, optional
        The columns of the two ends, by label or else by position. The default is a pair named source and
        target, from and to, or the like, and otherwise the first two. A list of targets reads survey rows:
        each row links its respondent to all that it names, blanks are skipped, and the other columns
        become node attributes.
    weight : str, int, bool or list, optional
        The column of strengths. The default is the one named weight or value, or the third of three unnamed
        columns. False takes none. A list of columns gives an edge type for each.
    length : str or int, optional
        A column of distances, in place of ``weight``.
    edge_type : str, int or False, optional
        A column that gives each edge a type, such as a relation. The default is the one named edge_type.
    time, end : str or int, optional
        The column that says when each row happened or began, and the one that says when it ended. They may
        hold numbers, datetimes or typed dates. Rows with times are events, so repeats count.
    time_unit : {"D", "h", "m", "s", "ms", "us", "ns"}, optional
        What numbers count since 1970, as Unix times do. Without it they stay numbers.
    time_format : str, optional
        The form of typed dates, such as ``"%d/%m/%Y"``, where the dates themselves do not show it.
    nodes : iterable, optional
        All nodes in the order wanted, with any that have no edges. By default they are sorted by name.
    node_data : table or mapping, optional
        A table with a row for each node, named by its index or its id, node, name or first column;
        another graph's ``node_data``; ``{attribute: {node: value}}``; or ``{attribute: values}`` in
        node order.
    edge_data : bool or list, default True
        Which of the other columns to keep: all, none, or those listed.
    bipartite : bool, optional
        True keeps the two columns' names apart, as ``(column, name)``, and records the column as the
        attribute ``type``. False says that equal names are one node.
    duplicates : {"sum", "min", "max", "mean", "count", "first", "last", "error"}, optional
        How repeated edges merge. By default they collapse if they have no weights, strengths add up and
        lengths keep the least; an undirected table that lists every edge both ways holds each once.
    signed : bool, default False
        Allow negative weights, for ties such as distrust or negative correlation.
    missing_weight : float, optional
        What a missing weight counts as. By default it is an error.
    missing_ends : {"error", "skip", "name"}, default "error"
        What to do with a row in which an end is missing, or is a mark such as NA or #REF!. "skip" keeps its
        other end as a node, and "name" takes such marks as names.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Graph

    See Also
    --------
    read_edgelist, from_adjacency, from_networkx

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.from_edges({"from": ["a", "b"], "to": ["b", "c"], "km": [3, 4]}, length="km")
    <Graph: 3 nodes, 2 edges, undirected, lengths from column 'km', ends in columns 'from' and 'to'>
    >>> answers = {"name": ["Ann", "Bo"], "friend1": ["Bo", "Ann"], "friend2": ["Cy", None]}
    >>> sg.from_edges(answers, source="name", target=["friend1", "friend2"]).edges()
    [('Ann', 'Bo', 1.0), ('Ann', 'Cy', 1.0), ('Bo', 'Ann', 1.0)]
    """
    options = Options(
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
    with metering(progress, "building"):
        table = edge_columns(edges)
        if source is None and target is None and weight is None and length is None:
            refuse_matrix_as_edges(edges)
        advance(0.2)
        is_label = table is not None and isinstance(target, tuple) and target in list(table.names)
        if isinstance(target, Iterable) and not isinstance(target, str) and not is_label:
            if table is not None:
                return build_survey(table, chosen_survey(table, source, list(target)), options)
            options = replace(options, source=None, target=None)
        return build(*(without_rows(options) if table is None else (table, options)), Declared())


def without_rows(options: Options) -> tuple[Table, Options]:
    """A table for input that has neither rows nor columns, with the columns that the options speak of.

    The graph then reads later rows as these would have been read.
    """
    given = {role: name for role, name in options.columns().items() if not isinstance(name, list)}
    names: list[Any] = [name for name in given.values() if isinstance(name, str)]
    if names:
        ends = [given.get(role, role) for role in ("source", "target")]
        names = list(dict.fromkeys([*map(str, ends), *names]))
        given = {role: name for role, name in given.items() if isinstance(name, str)}
    else:
        given = {role: position for role, position in given.items() if 0 <= position < _WIDEST}
        names = [None] * max(2 + len(given.keys() - {"source", "target"}), max(given.values(), default=0) + 1)
    unset: dict[str, Any] = {role: given.get(role) for role in ROLES if getattr(options, role) is not False}
    return Table(names, lambda _: []), replace(options, edge_data=options.edge_data is True, **unset)
