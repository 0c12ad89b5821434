"""The graphs to measure on: real ones from ``SOCIOGRAPH_DATA``, or generated ones of the same kind."""

import gzip
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

import sociograph as sg


def data_file(name: str) -> Path | None:
    """A file in the folder of real data, or None if there is no such folder."""
    folder = os.environ.get("SOCIOGRAPH_DATA")
    return Path(folder, name) if folder else None


def social_edges(n_nodes: int, n_edges: int, rng: int = 0) -> np.ndarray:
    """Edge rows with skewed degrees, four in five inside groups of about 200, and shuffled names."""
    generator = np.random.default_rng(rng)
    n_groups = max(n_nodes // 200, 1)
    groups = generator.integers(n_groups, size=n_edges)
    others = np.where(generator.random(n_edges) < 0.8, groups, generator.integers(n_groups, size=n_edges))
    ranks = (generator.random((2, n_edges)) ** 2.5 * (n_nodes // n_groups)).astype(np.int64)
    return generator.permutation(n_nodes)[ranks * n_groups + [groups, others]].T


def with_lengths(graph: sg.Graph) -> sg.Graph:
    """The graph with random whole lengths from 1 to 100, which every library adds exactly."""
    source, target, _ = graph.pairs()
    rows = np.column_stack([source, target, np.random.default_rng(0).integers(1, 101, len(source))])
    return sg.from_edges(rows, directed=graph.directed, length=2, nodes=range(graph.n_nodes))


def _social(n_nodes: int, n_edges: int, directed: bool = False) -> Callable[[], sg.Graph]:
    return lambda: sg.from_edges(social_edges(n_nodes, n_edges), directed=directed)


def _thinned_lattice(side: int, share: float) -> sg.Graph:
    rows = np.column_stack(sg.datasets.lattice(side, side).pairs()[:2])
    return sg.from_edges(rows[np.random.default_rng(0).random(len(rows)) < share])


def _roads(path: Path) -> sg.Graph:
    with gzip.open(path, "rt") as file:
        rows = np.loadtxt(file, comments=["<", "~"], usecols=(0, 1, 3))
    rows[:, 2] = np.round(rows[:, 2] * 100)  # hundredths of a mile, which every library adds exactly
    return sg.from_edges(rows, directed=True, length=2)


def _edge_list(directed: bool) -> Callable[[Path], sg.Graph]:
    return lambda path: sg.read_edgelist(path, directed=directed)


def _any_format(path: Path) -> sg.Graph:
    return sg.read_graph(path)


# name: (file, its reader, a stand-in)
REAL = {
    "facebook_combined": ("midsize/facebook_combined.txt.gz", _edge_list(False), _social(4_000, 100_000)),
    "wiki-Vote": ("midsize/wiki-Vote.txt.gz", _edge_list(True), _social(7_000, 110_000, True)),
    "LastFM": ("midsize/lastfm_asia_edges.csv.gz", _edge_list(False), _social(7_600, 28_000)),
    "ca-GrQc": ("midsize/ca-GrQc.txt.gz", _edge_list(False), _social(5_200, 14_500)),
    "ca-CondMat": ("midsize/ca-CondMat.csv.gz", _edge_list(False), _social(23_000, 95_000)),
    "email-Enron": ("midsize/email-Enron.txt.gz", _edge_list(False), _social(37_000, 190_000)),
    "tech-RL-caida": ("midsize/tech-RL-caida.edges.gz", _edge_list(False), _social(190_000, 620_000)),
    "PGP": ("midsize/PGPgiantcompo.graph.gz", _any_format, _social(10_700, 24_000)),
    "polblogs": ("classic/polblogs.gml.gz", _any_format, _social(1_500, 20_000, True)),
    "cit-hep-th": ("midsize/cit-hep-th.net.gz", _any_format, _social(28_000, 360_000, True)),
    "NDwww": ("midsize/NDwww.net.gz", _any_format, _social(326_000, 1_500_000, True)),
    "power": ("classic/power.gml.gz", _any_format, lambda: _thinned_lattice(70, 0.68)),
    "Chicago": (
        "midsize/ChicagoRegional_net.tntp.gz",
        _roads,
        lambda: with_lengths(_thinned_lattice(114, 0.8)),
    ),
}
GENERATED = {
    "lattice 150x150": lambda: sg.datasets.lattice(150, 150),
    "path 20,000": lambda: sg.datasets.chain(20_000),
    "lattice 70x70": lambda: sg.datasets.lattice(70, 70),
    "generated 2M": _social(200_000, 2_420_000),
}


@cache
def load(name: str) -> tuple[str, sg.Graph]:
    """A graph, and the name to print for it, which says if it is a stand-in."""
    if name in GENERATED:
        return name, GENERATED[name]()
    file, read, stand_in = REAL[name]
    path = data_file(file)
    return (name, read(path)) if path else (f"generated, like {name}", stand_in())
