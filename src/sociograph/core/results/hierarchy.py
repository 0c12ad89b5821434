"""Nested partitions, each with one more cluster than the last."""

from collections import deque
from typing import Any

import numpy as np

from ..arguments.options import check_integer
from ..arrays import read_only
from ..display import ROWS_SHOWN, counted
from ..errors import InputError
from ..extras import require
from ..nodes import Nodes
from ..types import Array
from .base import Preview, Result
from .partition import Partition

_SAME_MODULARITY = 1e-12  # a smaller difference is rounding


class Hierarchy(Result):
    """The levels of a divisive clustering, from the connected components down, one split at a time.

    Examples
    --------
    >>> import sociograph as sg
    >>> tree = sg.girvan_newman(sg.datasets.chain(4))
    >>> tree.levels.tolist(), tree.modularities.round(3).tolist()
    ([1, 2, 3, 4], [0.0, 0.167, -0.056, -0.278])
    >>> tree.best().groups(), tree.cut(3).groups()
    ([{0, 1}, {2, 3}], [{2, 3}, {0}, {1}])
    """

    def __init__(
        self, nodes: Nodes, labels: Array, parents: Array, modularities: Array, name: str = "cluster"
    ) -> None:
        """``labels`` is the finest level. Its clusters are numbered as they arose, the components first.

        Cluster ``k`` split off from ``parents[k]``; a component is its own parent.
        """
        self._nodes, self._name = nodes, name
        self._labels, self._parents = read_only(labels), read_only(parents)
        self._modularities = read_only(modularities)
        self._most = len(parents)
        self._fewest = self._most + 1 - len(modularities)

    @property
    def nodes(self) -> Nodes:
        """The names. Leaf ``i`` of ``linkage`` is ``nodes[i]``."""
        return self._nodes

    @property
    def name(self) -> str:
        """What was computed."""
        return self._name

    @property
    def levels(self) -> Array:
        """The number of clusters at each level, rising by one from the number of components."""
        return read_only(np.arange(self._fewest, self._most + 1))

    @property
    def modularities(self) -> Array:
        """The modularity of each level, as a read-only array in the order of ``levels``."""
        return self._modularities

    @property
    def linkage(self) -> Array:
        """A new linkage matrix for ``scipy.cluster.hierarchy``, with a row for each of the n - 1 merges.

        The last split has height 1, the one before it 2, and so on, so the level with k clusters lies just
        above height ``levels[-1] - k``. Nodes that were never separated join at 0, and components at the top.
        """
        n = len(self._nodes)
        rows: list[tuple[int, int, int, int]] = []
        sizes = [1] * n

        def join(branches: list[int], height: int) -> int:
            waiting = deque(branches)  # in turns, which keeps the tree shallow: SciPy draws it recursively
            while len(waiting) > 1:
                first, second = sorted([waiting.popleft(), waiting.popleft()])
                waiting.append(len(sizes))
                sizes.append(sizes[first] + sizes[second])
                rows.append((first, second, height, sizes[-1]))
            return waiting[0]

        members: list[list[int]] = [[] for _ in range(self._most)]
        for node, label in enumerate(self._labels.tolist()):
            members[label].append(node)
        tops = [join(group, 0) for group in members]
        for label in reversed(range(self._fewest, self._most)):
            parent = self._parents[label]
            tops[parent] = join([tops[parent], tops[label]], self._most - label)
        if n:
            join(tops[: self._fewest], len(self._modularities))
        return np.array(rows, dtype=np.float64).reshape(-1, 4)

    def cut(self, n_clusters: int) -> Partition:
        """The level with ``n_clusters`` clusters. Its ``objective`` is its modularity.

        Parameters
        ----------
        n_clusters : int
            One of ``levels``.

        Returns
        -------
        Partition
        """
        n_clusters = check_integer("n_clusters", n_clusters)
        if not self._fewest <= n_clusters <= self._most:
            if n_clusters < self._fewest:
                cause = f"the graph has {counted(self._fewest, 'connected component')}"
            else:
                stopped = self._most < len(self._nodes)
                cause = "the splitting was stopped early" if stopped else "there are not that many nodes"
            raise InputError(
                f"There is no level with {counted(n_clusters, 'cluster')}, because {cause}. "
                f"Choose from {self._fewest:,} to {self._most:,}."
            )
        ancestors = np.append(np.arange(n_clusters), self._parents[n_clusters:])
        for _ in range(self._most.bit_length()):  # each pass doubles the generations climbed
            ancestors = ancestors[ancestors]
        modularity = self._modularities[n_clusters - self._fewest]
        return Partition(self._nodes, ancestors[self._labels], self._name, objective=modularity)

    def best(self) -> Partition:
        """The level of highest modularity; among equals, the one with fewest clusters.

        Returns
        -------
        Partition
        """
        return self.cut(self._fewest + self._best_level())

    def to_pandas(self) -> Any:
        """The modularities as a Series, indexed by the number of clusters.

        Returns
        -------
        pandas.Series
        """
        pandas = require("pandas", "pandas")
        levels = pandas.Index(self.levels, name="n_clusters")
        return pandas.Series(self._modularities.copy(), index=levels, name="modularity")

    def _best_level(self) -> int:
        return int(np.argmax(self._modularities >= self._modularities.max() - _SAME_MODULARITY))

    def _content(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("nodes", "levels", "modularities", "linkage")}

    def _title(self) -> str:
        best = self._best_level()
        return (
            f"Hierarchy: {self._name}, {len(self._nodes):,} in {self._fewest:,} to {self._most:,} clusters; "
            f"best {self._fewest + best:,}, modularity {self._modularities[best]:.4g}"
        )

    def _preview(self) -> Preview:
        rows = zip(self.levels[:ROWS_SHOWN].tolist(), self._modularities[:ROWS_SHOWN].tolist(), strict=True)
        return Preview(["clusters", "modularity"], rows, len(self._modularities))
