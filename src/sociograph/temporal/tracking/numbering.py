"""Lasting numbers for the communities of each layer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...core.results.partition import largest_first
from ...core.types import Array
from ...kernels.continuation import continuations, passed_on
from .layers import Layer


class Numbering(NamedTuple):
    """The number of each label of a layer, and a row for each earlier number and one that continues it."""

    numbers: Array
    links: Array


def numbered(layers: Sequence[Layer], labels: Sequence[Array], n: int) -> list[Numbering]:
    """Match each layer with where its nodes were last seen, so that a community outlasts their absence.

    A node that is alone is in no community, and gets -1.
    """
    last, n_numbers, result = np.full(n, -1), 0, []
    last_sizes = np.zeros(sum(int(clusters.max()) + 1 for clusters in labels), dtype=np.intp)
    for layer, clusters in zip(layers, labels, strict=True):
        sizes = np.bincount(clusters)
        sizes[sizes == 1] = 0
        links = continuations(
            last[layer.nodes], np.where(sizes[clusters] > 0, clusters, -1), last_sizes, sizes
        )
        by_size = largest_first(clusters)[0]  # new numbers go to the largest first
        ranks = by_size.argsort()
        numbers, n_numbers = passed_on(
            np.column_stack([links[:, 0], ranks[links[:, 1]]]), sizes[by_size], n_numbers
        )
        numbers = numbers[ranks]
        links[:, 1] = numbers[links[:, 1]]
        if len(absorbed := links[~np.isin(links[:, 0], numbers)][::-1]):  # absent members follow the others
            heirs = np.append(np.arange(n_numbers), [-1])
            heirs[absorbed[:, 0]] = absorbed[:, 1]
            last = heirs[last]
        last[layer.nodes], last_sizes[numbers[sizes > 0]] = numbers[clusters], sizes[sizes > 0]
        result.append(Numbering(numbers, links))
    return result
