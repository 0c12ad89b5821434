"""Costs, fuzzy c-means and common subgraphs, straight from their definitions."""

from itertools import permutations

import numpy as np


def cost(x, center, metric):
    if metric == "euclidean":
        return ((x - center) ** 2).sum()
    if metric == "cosine":
        return 1 - x @ center / np.sqrt((x @ x) * (center @ center))
    return 1 - x @ center / (x @ x + center @ center - x @ center)


def costs(rows, centers, metric):
    return np.array([[cost(x, center, metric) for center in centers] for x in rows])


def means(rows, weights, metric):
    """A centre for each column of weights."""
    if metric != "cosine":
        return weights.T @ rows / weights.sum(axis=0)[:, None]
    sums = weights.T @ (rows / np.linalg.norm(rows, axis=1)[:, None])
    return sums / np.linalg.norm(sums, axis=1)[:, None]


def fuzzy_rounds(rows, shares, fuzziness, metric, rounds):
    for _ in range(rounds):
        closeness = costs(rows, means(rows, shares**fuzziness, metric), metric) ** (-1 / (fuzziness - 1))
        shares = closeness / closeness.sum(axis=1)[:, None]
    return shares


def parts(graph, rename=lambda node: node):
    """The weight of each node and typed edge of a graph."""
    names = [rename(node) for node in graph.nodes]
    found = dict(zip(names, graph.node_data.get("frequency", [1] * len(names)), strict=True))
    for kind, layer in (graph.layers or {None: graph.adjacency}).items():
        entries = layer.tocoo()
        for i, j, weight in zip(entries.row, entries.col, entries.data, strict=True):
            found[(names[i], names[j]) if graph.directed else frozenset([names[i], names[j]]), kind] = weight
    return found


def shared_size(own, other):
    return sum(min(weight, other.get(part, 0)) for part, weight in own.items())


def largest_common_size(a, b, attribute):
    """Tries every way to lay the smaller graph on the larger. A node on another label counts as unmatched."""
    a, b = sorted([a, b], key=len)
    own, other = (dict(zip(g.nodes, g.node_data[attribute], strict=True)) for g in (a, b))
    target, best = parts(b), 0
    for image in permutations(b.nodes, len(a)):
        names = {
            u: v if own[u] == other[v] else f"unmatched {u}" for u, v in zip(a.nodes, image, strict=True)
        }
        best = max(best, shared_size(parts(a, names.get), target))
    return best
