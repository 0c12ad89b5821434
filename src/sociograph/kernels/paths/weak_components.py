"""The components of a graph without regard to direction, in steps short enough to heed Ctrl-C.

SciPy's search holds the interpreter, for seconds on millions of nodes. There each tree is hooked to its
lowest neighbour and then flattened, round after round, after Shiloach and Vishkin (1982).
"""

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows
from ...core.threads.stopping import checkpoint
from ...core.types import Array
from ..components import components, directed_components
from .single_source import is_large


def weak_components(matrix: csr_array, directed: bool) -> Array:
    """The component of each node, from 0."""
    if not is_large(matrix):
        return directed_components(matrix, "weak") if directed else components(matrix)
    tails, heads = entry_rows(matrix), matrix.indices
    nodes = np.arange(matrix.shape[0], dtype=heads.dtype)
    root = nodes.copy()
    while (across := tails != heads if directed else tails < heads).any():
        tails, heads = tails.compress(across), heads.compress(across)
        np.minimum.at(root, np.maximum(tails, heads), np.minimum(tails, heads))
        while not np.array_equal(above := root.take(root), root):
            checkpoint()
            root = above
        tails, heads, directed = root.take(tails), root.take(heads), True  # each edge is now listed once
    return ((root == nodes).cumsum() - 1).take(root)
