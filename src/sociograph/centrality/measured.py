"""Scores that may be estimates."""

import numpy as np

from ..core.arrays import read_only
from ..core.nodes import Nodes
from ..core.scores import Scores
from ..core.types import Array


class MeasuredScores(Scores):
    """``Scores`` with the standard error of each."""

    def __init__(self, nodes: Nodes, array: Array, name: str, standard_error: Array | None) -> None:
        super().__init__(nodes, array, name)
        self.standard_error = read_only(np.zeros(len(array)) if standard_error is None else standard_error)
