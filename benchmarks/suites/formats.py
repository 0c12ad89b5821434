"""Reading graph files, beside NetworkX or an edge list. The answer counts the nodes and linked pairs."""

import gzip
import io
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import sociograph as sg

from ..harness import OURS, Case, Entry
from ..inputs import data_file, social_edges

# Published files that NetworkX reads correctly too.
REAL = {
    "gml": ["classic/netscience.gml.gz", "classic/power.gml.gz"],
    "graphml": ["formats/openflights_usa.graphml.gz"],
    "gexf": [],
    "pajek": ["midsize/cit-hep-th.net.gz"],
    "mtx": ["formats/netscience.mtx"],
}
GENERATED = "generated, 10,000 nodes, weighted"


def cases() -> Iterator[Case]:
    for format, files in REAL.items():
        for name in [*(file for file in files if data_file(file)), GENERATED]:
            opened = partial(_opened, name, format)
            entries = {
                OURS: Entry(opened, partial(sg.read_graph, format=format), lambda g: (g.n_nodes, g.n_edges)),
                "networkx": Entry(partial(_with_peer, opened), partial(_read_networkx, format), _peer_counts),
            }
            if format == "graphml":
                entries["igraph"] = Entry(partial(_on_disk, name), _read_igraph, _igraph_counts)
            yield Case(f"read {format}", name.rpartition("/")[2], entries, _judge)
    for names in ("integer", "text"):
        _folder(names)  # here, as the process of one timing would not remove it
        entries = {
            library: Entry(partial(_saved, names, file), sg.read_graph, lambda g: (g.n_nodes, g.n_edges))
            for library, file in ((OURS, "graph.npz"), ("sociograph, from CSV", "edges.csv"))
        }
        yield Case("read npz", f"generated, 200,000 nodes, {names} names", entries, _judge)
    entries = {
        OURS: Entry(_nodexl, partial(sg.read_graph, format="xlsx"), lambda g: (g.n_nodes, g.n_records)),
        "pandas": Entry(_nodexl, _read_sheets, lambda sheets: tuple(map(len, sheets.values()))),
    }
    yield Case("read NodeXL", "generated, 14,000 rows", entries, _judge)


def _nodexl() -> io.BytesIO:
    """A workbook with NodeXL's two rows of headings, and a dozen further columns."""
    import openpyxl
    import pandas  # noqa: F401 - so that its import is not timed

    ends = [[f"user{u}", f"user{v}"] for u, v in social_edges(3_000, 14_000).tolist()]
    names = [[name] for name in sorted({name for pair in ends for name in pair})]
    book, further = openpyxl.Workbook(write_only=True), [f"Column {i}" for i in range(12)]
    for title, headings, rows in [("Edges", ["Vertex 1", "Vertex 2"], ends), ("Vertices", ["Vertex"], names)]:
        sheet = book.create_sheet(title)
        sheet.append([None, None, "Visual Properties"])
        sheet.append(headings + further)
        for i, row in enumerate(rows):
            sheet.append(row + [i * 0.5, f"text {i}", None] * 4)
    book.save(file := io.BytesIO())
    return io.BytesIO(file.getvalue())


def _read_sheets(file: io.BytesIO) -> Any:
    import pandas

    return pandas.read_excel(file, sheet_name=["Vertices", "Edges"], header=1, engine="openpyxl")


def _on_disk(name: str) -> tuple[Any, Any]:
    import igraph

    file = TemporaryFile()  # noqa: SIM115 - it goes when the process of this timing ends
    file.write(_contents(name, "graphml"))
    file.seek(0)
    return igraph, file


def _read_igraph(prepared: tuple[Any, Any]) -> Any:
    igraph, file = prepared
    return igraph.Graph.Read_GraphML(file)


def _igraph_counts(peer: Any) -> tuple[int, int]:
    return peer.vcount(), len(set(peer.get_edgelist()))


@cache
def _folder(names: str) -> TemporaryDirectory[str]:
    """One graph as an edge list and as an .npz file. The folder goes when the process ends."""
    folder, prefix = TemporaryDirectory(), "user" if names == "text" else ""
    rows = (f"{prefix}{u},{prefix}{v}\n" for u, v in social_edges(200_000, 1_000_000).tolist())
    Path(folder.name, "edges.csv").write_text("source,target\n" + "".join(rows))
    sg.write_graph(sg.read_graph(Path(folder.name, "edges.csv")), Path(folder.name, "graph.npz"))
    return folder


def _saved(names: str, file: str) -> Path:
    return Path(_folder(names).name, file)


@cache
def _contents(name: str, format: str) -> bytes:
    if name != GENERATED:
        contents = data_file(name).read_bytes()
        return gzip.decompress(contents) if name.endswith(".gz") else contents
    graph, file = sg.from_edges(social_edges(10_000, 60_000), duplicates="count"), io.BytesIO()
    node_data = None if format == "mtx" else {"strength": graph.adjacency.sum(axis=1)}
    sg.write_graph(graph, file, format=format, node_data=node_data)
    return file.getvalue()


def _opened(name: str, format: str) -> io.BytesIO:
    return io.BytesIO(_contents(name, format))


def _with_peer(opened: Any) -> tuple[Any, Any, io.BytesIO]:
    """The imports happen here, outside the timing."""
    import networkx
    import scipy.io

    return networkx, scipy.io, opened()


def _read_networkx(format: str, prepared: tuple[Any, Any, io.BytesIO]) -> Any:
    networkx, scipy_io, file = prepared
    if format == "mtx":  # the way that NetworkX's manual gives
        return networkx.from_scipy_sparse_array(scipy_io.mmread(file))
    return (
        networkx.read_gml(file, label="id") if format == "gml" else getattr(networkx, f"read_{format}")(file)
    )


def _peer_counts(peer: Any) -> tuple[int, int]:
    return len(peer), len(set(peer.edges()))


def _judge(answer: tuple[int, int], ours: tuple[int, int]) -> str:
    return f"{answer[0]:,} nodes, {answer[1]:,} edges{'' if answer == ours else ' (DIFFERS)'}"
