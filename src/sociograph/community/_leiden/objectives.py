"""Each objective as links and masses, which is all that the search knows of it."""

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import rescaled, with_values, without_loops
from ...core.types import Array
from .level import Level


def finest_level(
    matrix: csr_array,
    directed: bool,
    objective: str = "modularity",
    resolution: float = 1.0,
    sides: Array | None = None,
) -> Level:
    """The level with a node for each row of a matrix that has at least one entry."""
    if objective == "cpm":
        scale = matrix.data.max()
        matrix = with_values(matrix, matrix.data / scale)
        links = without_loops((matrix + matrix.T) / 2 if directed else matrix)
        return Level(links, np.full(matrix.shape[0], np.sqrt(resolution / scale)))
    matrix = rescaled(_as_counts(matrix))
    links = without_loops(matrix + matrix.T if directed else matrix)
    strength = matrix @ np.ones(matrix.shape[0])
    if sides is not None and objective == "two-mode":
        strength = links @ np.ones(matrix.shape[0])
        return Level(links, strength * np.where(sides > 0, 1, 1j) * np.sqrt(2 * resolution / strength.sum()))
    if directed:
        return Level(links, (strength + 1j * matrix.sum(axis=0)) * np.sqrt(resolution / strength.sum()))
    strength += matrix.diagonal()
    return Level(links, strength * np.sqrt(resolution / strength.sum()))


def _as_counts(matrix: csr_array) -> csr_array:
    """Weights that are whole multiples of the least, as those whole numbers.

    Such weights tie often, and their sums are then exact, so the unit of weight decides no tie.
    """
    least = float(matrix.data.min())
    if least == 1 or not float(matrix.data.max()) < 1e9 * least:
        return matrix
    for weights in (matrix.data[:100], matrix.data):  # the first few rule out most other graphs
        counts = (ratios := weights / least).round()
        if (np.abs(ratios - counts) > 1e-14 * counts).any():
            return matrix
    return with_values(matrix, counts)
