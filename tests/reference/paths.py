"""Betweenness from its definition, in exact fractions."""

from collections import defaultdict
from fractions import Fraction
from itertools import permutations

import networkx as nx


def betweenness(n, lengths, directed):
    """Raw node scores from {(u, v): length}, by listing every shortest path."""
    graph = nx.empty_graph(n, nx.DiGraph if directed else nx.Graph)
    graph.add_weighted_edges_from((u, v, Fraction(length)) for (u, v), length in lengths.items())
    scores = defaultdict(Fraction)
    for source, target in permutations(range(n), 2):
        if nx.has_path(graph, source, target):
            paths = list(nx.all_shortest_paths(graph, source, target, weight="weight"))
            for path in paths:
                for node in path[1:-1]:
                    scores[node] += Fraction(1, len(paths) * (1 if directed else 2))
    return [float(scores[node]) for node in range(n)]
