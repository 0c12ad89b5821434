"""Global minimum cuts, of many graphs at once.

The lightest node seen so far bounds the cut. An edge can be contracted if it weighs as much as the bound or
is half of a node's strength (Padberg and Rinaldi, 1990), which whole arrays can test. That disposes of most
real networks. In what is left, each node in turn sends as much flow as the bound to the nodes before it,
or fails at a lighter cut. In random order those nodes are soon everywhere, so the searches stay short.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, keep_entries, without_loops
from ...core.threads.meter import paced, portion
from ...core.types import Array
from ...kernels.coarsening import contracted
from ...kernels.components import components, linked
from ...kernels.votes import best_of_rows
from ..scaling import summable

_ROUNDING = 1e-14  # of the flow to send: subtracting many paths can leave so much


def minimum_cuts(matrix: csr_array, blocks: Array, n_blocks: int) -> tuple[Array, Array]:
    """The minimum cut of each block, and a mask of the nodes on one side of their block's cut.

    The matrix is symmetric, has no diagonal, and links no two blocks. A block of one node has the cut 0.
    """
    if (safe := summable(matrix)) is not matrix:
        side, rows = minimum_cuts(safe, blocks, n_blocks)[1], entry_rows(matrix)
        return np.bincount(blocks[rows], matrix.data * (side[rows] & ~side[matrix.indices]), n_blocks), side
    component = components(matrix)
    sample = np.zeros(n_blocks, dtype=component.dtype)
    sample[blocks] = component
    side = component != sample[blocks]
    whole = (np.bincount(blocks, side, n_blocks) == 0) & (np.bincount(blocks, minlength=n_blocks) > 1)
    cuts = np.where(whole, np.inf, 0.0)
    matrix = keep_entries(matrix, whole[blocks].repeat(np.diff(matrix.indptr)))
    owner, current_blocks = np.arange(len(blocks)), blocks

    def record(nodes: Array) -> None:
        improved = np.isin(blocks, current_blocks[nodes], kind="table")
        side[improved] = np.isin(owner, nodes, kind="table")[improved]

    while matrix.nnz:  # each round takes a share of the nodes away
        strengths = matrix.sum(axis=1)
        live = np.flatnonzero(strengths)
        live = live[np.argsort(current_blocks[live], kind="stable")]
        lightest = live[best_of_rows(current_blocks[live], -strengths[live])]
        lightest = lightest[strengths[lightest] < cuts[current_blocks[lightest]]]
        cuts[current_blocks[lightest]] = strengths[lightest]
        record(lightest)
        source, target = _safe_edges(matrix, strengths, cuts[current_blocks])
        if 64 * len(source) < len(live):  # another pass over all edges would take too few nodes away
            record(_cuts_by_flow(matrix, strengths, current_blocks, cuts))
            break
        with portion(0.1):
            merged = linked(source, target, len(strengths))
            matrix, owner = without_loops(contracted(matrix, merged)), merged[owner]
        current_blocks = np.zeros(matrix.shape[0], dtype=blocks.dtype)
        current_blocks[owner] = blocks
    return cuts, side


def _safe_edges(matrix: csr_array, strengths: Array, bounds: Array) -> tuple[Array, Array]:
    """Edges whose contraction keeps the minimum cut, if that is under the bound."""
    rows = entry_rows(matrix)
    safe = matrix.data >= bounds[rows]
    heaviest = best_of_rows(rows, matrix.data)  # one edge a node: it can follow only one across a cut
    safe[heaviest[2 * matrix.data[heaviest] >= strengths[rows[heaviest]]]] = True
    return rows[safe], matrix.indices[safe]


def _cuts_by_flow(matrix: csr_array, strengths: Array, blocks: Array, cuts: Array) -> Array:
    """Lower ``cuts`` to the minimum cuts, and give the nodes on one side of those that fell."""
    network = _Network(matrix.sorted_indices())
    live = np.flatnonzero(strengths)
    # Any order gives the same cut. Strong nodes tend to come first, because they can take the most flow.
    order = live[np.argsort(-np.log(strengths[live]) - np.random.default_rng(0).gumbel(size=len(live)))]
    sides: dict[int, list[int]] = {}
    for node, block in paced(zip(order.tolist(), blocks[order].tolist(), strict=True), len(order)):
        while block in sides and (stuck := network.send(node, cuts.item(block))):
            border = matrix[stuck]
            cut = border.data[~np.isin(border.indices, stuck)].sum()
            if cut >= cuts[block]:
                break
            cuts[block], sides[block] = cut, stuck
        sides.setdefault(block, [])
        network.is_sink[node] = True
    return np.array([node for side in sides.values() for node in side], dtype=np.intp)


class _Network:
    """Holds its arrays as memory views, which give plain numbers several times faster."""

    def __init__(self, matrix: csr_array) -> None:
        self.indptr, self.indices = matrix.indptr.data, matrix.indices.data
        self.opposite = matrix.indices.argsort(kind="stable").data
        self.capacity, self.spare = matrix.data, matrix.data.copy()
        self.is_sink = [False] * matrix.shape[0]

    def send(self, source: int, amount: float) -> list[int]:
        """Send flow to the sinks. If not all of it fits, give the nodes that it can still reach."""
        used: list[int] = []
        reached: list[int] = []
        least = amount * _ROUNDING
        # Wide paths first: with uneven weights the shortest ones carry little, and there are very many.
        narrow = amount / (4 * (self.indptr[source + 1] - self.indptr[source]))
        while amount > least:  # each search fills an edge, or admits narrower ones
            left, reached = self._search(source, amount, max(narrow, least), used)
            if left == amount:
                if narrow <= least:
                    break
                narrow /= 16  # large steps, as each costs a search that may send nothing
            amount = left
        self.spare[used] = self.capacity[used]
        return reached if amount > least else []

    def _search(self, source: int, amount: float, narrow: float, used: list[int]) -> tuple[float, list[int]]:
        """One breadth-first search, which sends what it can whenever it meets a sink."""
        indptr, indices, opposite, is_sink = self.indptr, self.indices, self.opposite, self.is_sink
        spare: Any = self.spare.data
        parents, queue = {source: (-1, -1)}, [source]

        def path_to(node: int) -> list[int]:
            path = []
            while node != source:
                node, entry = parents[node]
                path.append(entry)
            return path

        branches: dict[int, int] = {}  # a branch is all that lies beyond one edge of the source
        closed = set()  # branches with a full edge wait for the next search
        for node in queue:
            branch = branches.get(node)
            if branch in closed:
                continue
            for entry in range(indptr[node], indptr[node + 1]):
                other = indices[entry]
                if other in parents or spare[entry] <= narrow:
                    continue
                if not is_sink[other]:
                    parents[other], branches[other] = (node, entry), other if branch is None else branch
                    queue.append(other)
                    continue
                path = path_to(node)
                sent = min(amount, spare[entry], *[spare[step] for step in path])
                for step in (entry, *path):
                    spare[step] -= sent
                    spare[opposite[step]] += sent
                    used += step, opposite[step]
                amount -= sent
                if not amount:
                    return amount, queue
                if any(spare[step] <= narrow for step in path):
                    closed.add(branch)
                    break
        return amount, queue
