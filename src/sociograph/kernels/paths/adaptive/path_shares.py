"""Each node's or edge's share of the shortest paths between a pair, once the two searches have met.

A *cell* is a node in the search of one pair, numbered pair * n + node. Paths are counted in logarithms, which
cannot overflow.
"""

from typing import NamedTuple

import numpy as np

from ....core.arrays import run_starts, sorted_with_order
from ....core.types import Array


class Edges(NamedTuple):
    """Edges between cells, each pointing away from the end of the pair whose search found it."""

    tails: Array
    heads: Array
    entries: Array


class Paths(NamedTuple):
    """Nodes or entries, once for each pair that uses them, with their share of that pair's shortest paths."""

    places: Array
    shares: Array
    edges_read: int
    n_steps: int


def path_shares(
    n: int, ends: Array, levels: list[Edges], bridge: Edges, on_edges: bool
) -> tuple[Array, Array]:
    """Count paths from the ends to the bridge, and let each pair's unit of credit flow back.

    No edge of ``levels`` leaves a cell before all that enter it. Each path takes one edge of the ``bridge``.
    """
    lists = [ends, *(cells for edges in [bridge, *levels] for cells in edges[:2])]
    cells, order = sorted_with_order(np.concatenate(lists))
    is_first, numbers = run_starts(cells), np.empty_like(order)
    numbers[order] = is_first.cumsum() - 1
    starts, near, far, *rest = np.split(numbers, np.cumsum([len(cells) for cells in lists[:-1]]))
    cells, links = cells.compress(is_first), list(zip(rest[::2], rest[1::2], strict=True))
    is_end = np.zeros(len(cells), dtype=bool)
    is_end[starts] = True
    log_paths = np.where(is_end, 0.0, -np.inf)
    for tails, heads in links:
        np.logaddexp.at(log_paths, heads, log_paths[tails])
    pair = bridge.tails // n
    across, log_totals = log_paths[near] + log_paths[far], np.full(len(ends) // 2, -np.inf)
    np.logaddexp.at(log_totals, pair, across)
    flows, through = [np.exp(across - log_totals[pair])], np.zeros(len(cells))
    np.add.at(through, np.append(near, far), np.tile(flows[0], 2))
    for tails, heads in reversed(links):
        shares = np.exp(log_paths[tails] - log_paths[heads])
        flows.append(through[heads] * shares)
        np.add.at(through, tails, flows[-1])
    if on_edges:
        return np.concatenate([edges.entries for edges in [bridge, *levels[::-1]]]), np.concatenate(flows)
    return cells[~is_end] % n, through[~is_end]
