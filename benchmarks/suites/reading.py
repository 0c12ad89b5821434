"""Reading an edge list from a plain text file into each library's graph."""

import gzip
import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

import sociograph as sg

from ..harness import OURS, Case, Entry
from ..inputs import REAL, data_file, social_edges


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
        "generated 1M, weights": (partial(_generated, "{} {} {}\n", 100_000, 1_060_000), True, True),
        "generated 1M, text names": (
            partial(_generated, "user{} user{}\n", 100_000, 1_060_000),
            False,
            False,
        ),
    }
    for number, (name, (contents, numbered, weighted)) in enumerate(files.items()):
        path = partial(_saved, contents, Path(_folder().name, f"{number}.txt"))
        yield Case("read_edgelist", name, _entries(path, numbered, weighted), _judge)


@cache
def _folder() -> tempfile.TemporaryDirectory[str]:
    """Kept until the program ends, and then removed."""
    return tempfile.TemporaryDirectory()
