"""NetworkX's functions with and without our backend, conversion included."""

from collections.abc import Iterator
from functools import partial

from ..harness import OURS, Case, Entry
from ..inputs import load
from ..peers import to_networkx


def cases() -> Iterator[Case]:
    import networkx as nx

    label, graph = load("facebook_combined")
    prepare = partial(to_networkx, graph)
    for function in (nx.betweenness_centrality, nx.closeness_centrality):
        entries = {
            library: Entry(prepare, partial(function, backend=library), lambda scores: list(scores.values()))
            for library in (OURS, "networkx")
        }
        yield Case(f"nx.{function.__name__}", label, entries)
