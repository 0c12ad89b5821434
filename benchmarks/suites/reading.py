"""Reading an edge list, from a plain text file or a table of names, into each library's graph."""

import gzip
import hashlib
import io
import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

import sociograph as sg

from ..harness import OURS, Case, Entry
from ..inputs import REAL, data_file, social_edges

# A row of each file with text names. The third field is the weight.
NAMED = {
    "text names": "user{} user{}\n",
    "text names, weights, commas": "user{},user{},{}\n",
    "e-mail addresses, commas": "first.last{}@example.org,first.last{}@example.org\n",
    "URLs, weights": "https://example.org/wiki/{}/index.html https://example.org/wiki/{}/index.html {}\n",
    "non-ASCII names": "Zoë_Müller_{} Zoë_Müller_{}\n",
}
MILLION = 100_000, 1_060_000  # nodes, and rows that leave about a million edges


def _caida() -> bytes:
    path = data_file(REAL["tech-RL-caida"][0])
    return gzip.decompress(path.read_bytes()) if path else _generated("{} {}\n", 190_000, 620_000)


def _generated(row: str, n_nodes: int, n_edges: int) -> bytes:
    """Distinct edges, as the libraries differ on repeated ones."""
    source, target, _ = sg.from_edges(social_edges(n_nodes, n_edges)).pairs()
    generator = np.random.default_rng(0)
    order = generator.permutation(len(source))
    weights = generator.integers(1, 10_000, len(source)) / 100
    return "".join(map(row.format, source[order].tolist(), target[order].tolist(), weights.tolist())).encode()


def _entries(path: Callable[[], str], numbered: bool, weighted: bool) -> dict[str, Entry]:
    import igraph
    import networkit
    import networkx

    read_networkx = networkx.read_weighted_edgelist if weighted else networkx.read_edgelist
    # igraph's and NetworKit's quickest readers take numbers for positions, and keep no names.
    if numbered and not weighted:
        read_igraph = partial(igraph.Graph.Read_Edgelist, directed=False)
    else:
        read_igraph = partial(igraph.Graph.Read_Ncol, directed=False)
    return {
        OURS: Entry(path, sg.read_edgelist, lambda graph: graph.n_edges),
        "NetworkX": Entry(
            path, partial(read_networkx, nodetype=int if numbered else None), networkx.number_of_edges
        ),
        "igraph": Entry(path, read_igraph, igraph.Graph.ecount),
        "NetworKit": Entry(
            path,
            lambda file: networkit.graphio.EdgeListReader(" ", 0, continuous=numbered).read(file),
            lambda graph: graph.numberOfEdges(),
        ),
    }


def _named_entries(path: Callable[[], str], row: str) -> dict[str, Entry]:
    import igraph

    delimiter = "," if "," in row else " "
    entries = {
        OURS: Entry(path, sg.read_edgelist, _our_edges),
        "pandas + igraph": Entry(path, lambda file: _from_frame(_read_csv(file, delimiter)), _igraph_edges),
    }
    if delimiter == " ":  # Read_Ncol takes no commas
        entries["igraph"] = Entry(path, partial(igraph.Graph.Read_Ncol, directed=False), _igraph_edges)
    return entries


def _read_csv(file: Any, delimiter: str) -> Any:
    import pandas

    return pandas.read_csv(file, sep=delimiter, header=None).rename(
        columns={0: "source", 1: "target", 2: "weight"}
    )


def _from_frame(frame: Any) -> Any:
    import igraph

    return igraph.Graph.DataFrame(frame, directed=False, use_vids=False)


@cache
def _frame(dtype: str) -> Any:
    return _read_csv(io.BytesIO(_generated(NAMED["text names"], *MILLION)), " ").astype(dtype)


def _table_cases() -> Iterator[Case]:
    """igraph takes pandas only, so it gets the other libraries' tables as a DataFrame, free of charge."""
    tables: dict[str, tuple[str, Callable[[Any], Any]]] = {
        "pandas, Python strings": ("object", lambda frame: frame),
        "pandas, Arrow strings": ("string[pyarrow]", lambda frame: frame),
        "pandas, categorical": ("category", lambda frame: frame),
        "Arrow": ("string[pyarrow]", lambda frame: import_module("pyarrow").Table.from_pandas(frame)),
        "Polars": ("string[pyarrow]", lambda frame: import_module("polars").from_pandas(frame)),
    }
    for name, (dtype, convert) in tables.items():
        entries = {
            OURS: Entry(lambda dtype=dtype, to=convert: to(_frame(dtype)), sg.from_edges, _our_edges),
            "igraph": Entry(partial(_frame, dtype), _from_frame, _igraph_edges),
        }
        yield Case("from_edges", f"generated 1M, text names, {name}", entries, _same_edges)


def _our_edges(graph: sg.Graph) -> tuple[int, str]:
    edges = graph.edge_table()
    return _digest(list(graph.nodes), edges.source, edges.target, edges.strengths())


def _igraph_edges(graph: Any) -> tuple[int, str]:
    weights = graph.es["weight"] if graph.is_weighted() else np.ones(graph.ecount())
    return _digest(graph.vs["name"], *np.array(graph.get_edgelist()).T, np.asarray(weights))


def _digest(names: list[str], source: Any, target: Any, weights: Any) -> tuple[int, str]:
    """The number of edges, and a hash of them with their names and weights that ignores their order."""
    rank = np.argsort(np.argsort(names))
    rows = np.column_stack([np.sort([rank[source], rank[target]], axis=0).T, weights.round(9)])
    contents = "\n".join(sorted(names)).encode() + rows[np.lexsort(rows.T)].tobytes()
    return len(rows), hashlib.sha256(contents).hexdigest()


def _same_edges(answer: Any, ours: tuple[int, str]) -> str:
    if isinstance(answer, int):  # from a library that is compared by its count only
        return _judge(answer, ours[0])
    return f"{answer[0]:,} edges{'' if answer == ours else ': DIFFERS'}"


def _judge(n_edges: Any, ours: Any) -> str:
    return f"{n_edges:,} edges{'' if n_edges == ours else ': DIFFERS'}"


def _saved(contents: Callable[[], bytes], path: Path) -> str:
    if not path.exists():  # each library runs in a process of its own, and the first one writes it
        path.write_bytes(contents())
    return str(path)


def cases() -> Iterator[Case]:
    caida = "tech-RL-caida" if data_file("") else "generated, like tech-RL-caida"
    files = {
        caida: (_caida, True, False),
        "generated 1M, weights": (partial(_generated, "{} {} {}\n", *MILLION), True, True),
    }
    for number, (name, (contents, numbered, weighted)) in enumerate(files.items()):
        path = partial(_saved, contents, Path(_folder().name, f"{number}.txt"))
        yield Case("read_edgelist", name, _entries(path, numbered, weighted), _judge)
    for number, (name, row) in enumerate(NAMED.items()):
        path = partial(_saved, partial(_generated, row, *MILLION), Path(_folder().name, f"named{number}.txt"))
        entries = _named_entries(path, row)
        if number == 0:
            entries = _entries(path, False, False) | entries
        yield Case("read_edgelist", f"generated 1M, {name}", entries, _same_edges)
    yield from _table_cases()


@cache
def _folder() -> tempfile.TemporaryDirectory[str]:
    """Kept until the program ends, and then removed."""
    return tempfile.TemporaryDirectory()
