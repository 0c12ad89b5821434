"""Small graphs with known answers, and Hypothesis strategies."""

from itertools import combinations

from hypothesis import strategies as st

import sociograph as sg


def parse(text, *, lengths=False, **options):
    """A graph on integers from text such as "0-1 1-2:5", or "0>1" for a directed one."""
    directed = ">" in text
    rows = []
    for edge in text.split():
        ends, _, value = edge.partition(":")
        source, target = map(int, ends.split(">" if directed else "-"))
        rows.append((source, target, float(value or 1)) if ":" in text else (source, target))
    return sg.from_edges(rows, directed=directed, length=2 if lengths else None, **options)


def by_nodes(graph):
    """The edges in the order of their nodes, whatever that of their rows."""
    position = {name: i for i, name in enumerate(graph.nodes)}
    edges = [
        (u, v, w) if graph.directed or position[u] <= position[v] else (v, u, w) for u, v, w in graph.edges()
    ]
    return sorted(edges, key=lambda edge: (position[edge[0]], position[edge[1]]))


def bow(k):
    """Two complete graphs of k nodes that share node k - 1."""
    return sg.from_edges([*combinations(range(k), 2), *combinations(range(k - 1, 2 * k - 1), 2)])


SEVEN = sg.from_edges(map(tuple, ["AB", "AC", "BC", "BD", "DE", "DF", "DG", "EF", "FG"]))
SIX = parse("1-2 1-3 1-5 2-3 3-4 4-5 4-6 5-6")
BAR = parse("0-1 0-2 1-2 3-4 3-5 4-5 2-3")
LINKS = sg.from_edges(
    map(tuple, ["ab", "ac", "ad", "bd", "cb", "cd", "ce", "cf", "de", "df", "eb", "ed"]), directed=True
)
WEIGHTS = st.sampled_from([0.25, 0.5, 1.0, 2.0, 4.0])


@st.composite
def graphs(draw, *, directed=None, weighted=None, loops=True, min_nodes=0, max_nodes=12):
    """Graphs on 0..n-1. Weights are powers of two, so that path lengths tie exactly."""
    n = draw(st.integers(min_nodes, max_nodes))
    directed = draw(st.booleans()) if directed is None else directed
    weighted = draw(st.booleans()) if weighted is None else weighted
    possible = [(u, v) for u in range(n) for v in range(n) if (directed or u <= v) and (loops or u != v)]
    size = draw(st.integers(0, min(len(possible), 3 * n)))
    rows = (
        draw(st.lists(st.sampled_from(possible), min_size=size, max_size=size, unique=True)) if size else []
    )
    if weighted:
        rows = [(*row, draw(WEIGHTS)) for row in rows]
    return sg.from_edges(rows, directed=directed, nodes=range(n))
