"""NetworkX's projections of a two-mode graph. They link the ends of each path of two edges from ``nodes``."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, with_values
from .dispatch import positions, read
from .signatures import networkx_function, nx


@networkx_function
def projected_graph(B: Any, nodes: Any) -> Any:
    if B.is_multigraph():
        raise nx.NetworkXError("not defined for multigraphs")
    links = read(B).adjacency
    return _projection(B, nodes, links, links, weighted=False)


@networkx_function
def weighted_projected_graph(B: Any, nodes: Any, ratio: bool = False) -> Any:
    if (n_others := len(B) - len(nodes)) < 1:
        raise nx.NetworkXAlgorithmError(
            f"the size of the nodes to project onto ({len(nodes)}) is >= the graph size ({len(B)})."
        )
    links = read(B).adjacency.astype(np.int64)
    return _projection(B, nodes, links, links, divisor=n_others if ratio else None)


@networkx_function
def collaboration_weighted_projected_graph(B: Any, nodes: Any) -> Any:
    if B.is_directed():
        raise NotImplementedError("with direction NetworkX makes edges of weight zero")
    links = read(B).adjacency
    degrees = np.diff(links.indptr)
    return _projection(B, nodes, links, with_values(links, 1 / np.maximum(degrees - 1, 1).repeat(degrees)))


def _projection(
    B: Any, nodes: Any, first: csr_array, second: csr_array, weighted: bool = True, divisor: int | None = None
) -> Any:
    if iter(nodes) is nodes:
        raise NotImplementedError("NetworkX uses up an iterator of nodes before it links them")
    G = nx.DiGraph() if B.is_directed() else nx.Graph()
    G.graph.update(B.graph)
    G.add_nodes_from((node, B.nodes[node]) for node in nodes)
    rows = positions(dict(zip(B, range(len(B)), strict=True)), G)
    shared = first[rows] @ second
    tails, heads = rows[entry_rows(shared)], shared.indices
    kept = tails != heads if B.is_directed() else (tails < heads) | ~np.isin(heads, rows)
    names = np.fromiter(B, dtype=object, count=len(B))
    ends = names[tails[kept]].tolist(), names[heads[kept]].tolist()
    if weighted:
        weights = shared.data[kept] / divisor if divisor else shared.data[kept]
        G.add_weighted_edges_from(zip(*ends, weights.tolist(), strict=True))
    else:
        G.add_edges_from(zip(*ends, strict=True))
    return G
