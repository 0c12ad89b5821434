"""Global minimum cuts, of many graphs at once, by contracting edges that no lighter cut can cross.

The lightest node seen so far bounds the cut. An edge is safe to contract if it weighs as much as the bound
or is half of a node's strength (Padberg and Rinaldi, 1990), which whole arrays can test. Where too few are,
a maximum-adjacency scan finds more (Nagamochi, Ono and Ibaraki, 1994).
"""

from heapq import heappop, heappush

import numpy as np
from scipy.sparse import csr_array

from ..core.arrays import entry_rows, keep_entries, without_loops
from ..core.types import Array
from .ties import best_of_rows, components, contracted, linked


def minimum_cuts(matrix: csr_array, blocks: Array, n_blocks: int) -> tuple[Array, Array]:
    """The minimum cut of each block, and a mask of the nodes on one side of their block's cut.

    The matrix is symmetric, has no diagonal, and links no two blocks. A block of one node has the cut 0.
    """
    component = components(matrix)
    sample = np.zeros(n_blocks, dtype=component.dtype)
    sample[blocks] = component
    side = component != sample[blocks]
    whole = (np.bincount(blocks, side, n_blocks) == 0) & (np.bincount(blocks, minlength=n_blocks) > 1)
    cuts = np.where(whole, np.inf, 0.0)
    matrix = keep_entries(matrix, whole[blocks].repeat(np.diff(matrix.indptr)))
    owner, current_blocks = np.arange(len(blocks)), blocks
    while matrix.nnz:  # each round contracts an edge of every block that has one
        strengths = matrix.sum(axis=1)
        live = np.flatnonzero(strengths)
        live = live[np.argsort(current_blocks[live], kind="stable")]
        lightest = live[best_of_rows(current_blocks[live], -strengths[live])]
        lightest = lightest[strengths[lightest] < cuts[current_blocks[lightest]]]
        if len(lightest):
            cuts[current_blocks[lightest]] = strengths[lightest]
            improved = np.isin(blocks, current_blocks[lightest], kind="table")
            side = np.where(improved, np.isin(owner, lightest, kind="table"), side)
        merged = _merged(matrix, strengths, cuts[current_blocks])
        matrix, owner = without_loops(contracted(matrix, merged)), merged[owner]
        current_blocks = np.zeros(matrix.shape[0], dtype=blocks.dtype)
        current_blocks[owner] = blocks
    return cuts, side


def _merged(matrix: csr_array, strengths: Array, bounds: Array) -> Array:
    """Labels that join nodes without losing any cut under the bounds."""
    rows, n = entry_rows(matrix), len(strengths)
    safe = matrix.data >= bounds[rows]
    heaviest = best_of_rows(rows, matrix.data)  # one edge a node: it can follow only one across a cut
    safe[heaviest[2 * matrix.data[heaviest] >= strengths[rows[heaviest]]]] = True
    if 8 * np.count_nonzero(safe) < len(heaviest):
        safe[_scan(matrix, strengths, bounds)] = True
    return linked(rows[safe], matrix.indices[safe], n)


def _scan(matrix: csr_array, strengths: Array, bounds: Array) -> list[int]:
    """Visit next the node most tied to those visited. The edge that takes a tie to the bound is safe.

    Ties are counted up to the bound only (Henzinger, Noe and Schulz, 2019), which spares most heap work.
    """
    indptr, indices, weights = (memoryview(array) for array in (matrix.indptr, matrix.indices, matrix.data))
    enough = (bounds * (1 - 1e-13)).tolist()
    ties, visited, safe = [0.0] * len(enough), (strengths == 0).tolist(), []
    last_entry = [-1] * len(enough)
    for root in np.argsort(-strengths, kind="stable").tolist():
        if visited[root]:
            continue
        heap, pushed, last = [(0.0, 0, root)], 0, root
        while heap:
            node = heappop(heap)[2]
            if visited[node]:
                continue
            visited[node], last = True, node
            for entry in range(indptr[node], indptr[node + 1]):
                other = indices[entry]
                if not visited[other] and ties[other] < enough[other]:
                    tie = ties[other] = min(ties[other] + weights[entry], enough[other])
                    last_entry[other] = entry
                    pushed += 1
                    heappush(heap, (-tie, pushed, other))
                    if tie == enough[other]:
                        safe.append(entry)
        safe.append(last_entry[last])  # its tie is its whole strength, even if rounding says otherwise
    return safe
