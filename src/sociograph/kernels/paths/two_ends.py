"""One path of fewest steps, searched from both of its ends.

In a small world the two searches meet after reading about the square root of the edges. On a long graph they
take many small steps, and give way to SciPy's search of everything.

Each side has a node's parent plus 1, or 0 if it has not seen the node. Its starting node has -1.
"""

import numpy as np
from scipy.sparse import csgraph, csr_array

from ...core.arrays import distinct, row_entries
from ...core.types import Array

_STEP_ENTRIES = 8_000  # that SciPy's search reads in the time of one step here
_FREE_STEPS = 8  # enough for most pairs of a small world
_LOOP_NODES, _LOOP_ENTRIES = 25, 200  # that a plain loop reads in the time of NumPy's calls for one step


def fewest_steps(forward: csr_array, backward: csr_array, start: int, end: int) -> list[int] | None:
    """The nodes of a path, or None if there is none. ``backward`` is the transpose of ``forward``."""
    if start == end:
        return [start]
    n, matrices = forward.shape[0], (forward, backward)
    parents = np.zeros(n, dtype=np.intp), np.zeros(n, dtype=np.intp)
    parents[0][start] = parents[1][end] = -1
    frontiers: list[list[int] | Array] = [[start], [end]]
    for _ in range(_FREE_STEPS + len(forward.indices) // _STEP_ENTRIES):
        side = int(len(frontiers[1]) < len(frontiers[0]))
        step = _step_in_loop if _is_small(matrices[side], frontiers[side]) else _step_in_arrays
        frontiers[side], met = step(matrices[side], frontiers[side], parents[side], parents[1 - side])
        if met >= 0:
            return _to_root(parents[0], met, 1)[:0:-1] + _to_root(parents[1], met, 1)
        if not len(frontiers[side]):
            return None
    return path_in_tree(csgraph.breadth_first_order(forward, start)[1], start, end)


def _is_small(matrix: csr_array, frontier: list[int] | Array) -> bool:
    if len(frontier) > _LOOP_NODES:
        return False
    starts, n_entries = matrix.indptr.data, 0
    for node in frontier:
        n_entries += starts[node + 1] - starts[node]
    return n_entries <= _LOOP_ENTRIES


def _step_in_loop(
    matrix: csr_array, frontier: list[int] | Array, parents: Array, opposite: Array
) -> tuple[list[int] | Array, int]:
    """The next frontier, and a node of it that the ``opposite`` side has seen, or -1."""
    starts, heads, seen, is_met = matrix.indptr.data, matrix.indices.data, parents.data, opposite.data
    reached: list[int] = []
    for node in frontier:
        for head in heads[starts[node] : starts[node + 1]]:
            if not seen[head]:
                seen[head] = node + 1
                if is_met[head]:
                    return reached, head
                reached.append(head)
    return reached, -1


def _step_in_arrays(
    matrix: csr_array, frontier: list[int] | Array, parents: Array, opposite: Array
) -> tuple[list[int] | Array, int]:
    """As ``_step_in_loop``."""
    frontier = np.asarray(frontier)
    entries, degrees = row_entries(matrix.indptr, frontier)
    if not len(entries):
        return [], -1
    tails, heads = frontier.repeat(degrees), matrix.indices.take(entries).astype(np.intp)
    meets = opposite.take(heads) != 0
    if meets[edge := meets.argmax()]:
        parents[heads[edge]] = tails[edge] + 1
        return [], int(heads[edge])
    is_new = parents.take(heads) == 0
    heads = heads[is_new]
    reached = distinct(heads, parents)  # whose scratch places are all set next
    parents[heads] = tails[is_new] + 1
    return reached, -1


def path_in_tree(parent: Array, start: int, end: int) -> list[int] | None:
    """The path to ``end`` by the predecessors that SciPy found from ``start``; None if there is none."""
    return _to_root(parent, end, 0)[::-1] if end == start or parent[end] >= 0 else None


def _to_root(parents: Array, node: int, offset: int) -> list[int]:
    path, above = [], parents.data
    while node >= 0:
        path.append(node)
        node = above[node] - offset
    return path
