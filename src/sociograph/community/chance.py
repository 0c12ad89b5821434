"""The mutual information that two partitions have by chance."""

import numpy as np

from ..core.arrays import ranges
from ..core.types import Array


def expected_mutual_info(first: Array, second: Array) -> float:
    """The mean, over all ways to deal nodes into clusters of these sizes, of the mutual information.

    The overlap of two clusters is hypergeometric (Vinh, Epps and Bailey, 2010). It depends only on their
    sizes, of which n nodes have at most sqrt(2n) distinct ones. Overlaps too far from the mean are left out:
    by Bernstein's inequality, their probability is under 1e-17.
    """
    from scipy.special import gammaln

    n, total = int(first.sum()), 0.0
    log_factorial = gammaln(np.arange(n + 1) + 1)
    sizes, repeats = np.unique(second, return_counts=True)
    for a, times in zip(*np.unique(first, return_counts=True), strict=True):
        mean = sizes * (a / n)
        reach = 9 * np.sqrt(mean) + 27  # where that inequality gives e^-40
        low = np.maximum(mean - reach, np.maximum(a + sizes - n, 0)).astype(np.intp)
        counts = np.minimum(mean + reach, np.minimum(a, sizes)).astype(np.intp) - low + 1
        shared, pair, starts = (
            ranges(low, counts),
            np.arange(len(sizes)).repeat(counts),
            counts.cumsum() - counts,
        )
        b = sizes.take(pair)
        logs = -sum(log_factorial.take(cell) for cell in (shared, a - shared, b - shared, n - a - b + shared))
        odds = np.exp(logs - np.maximum.reduceat(logs, starts).take(pair))
        information = shared / n * np.log(np.maximum(shared, 1) / mean.take(pair))
        total += times * (repeats @ (np.bincount(pair, odds * information) / np.bincount(pair, odds)))
    return float(total)
