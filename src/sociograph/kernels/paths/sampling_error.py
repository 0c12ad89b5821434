"""Standard errors of sums over distances that were estimated from a sample of nodes.

The spread of the sampled terms is the usual measure, but it is 0 for a node that reaches none of the sample,
or all of it at one distance. So no error is put below the part that one sampled node has in the estimate.
"""

import numpy as np
from scipy.sparse import csr_array

from ...core.types import Array
from .distance_sums import Totals


def closeness_error(lengths: csr_array, totals: Totals) -> Array:
    """To first order, the error of the square of the number of nodes reached over their summed distance."""
    reached, distance = totals.sums[0], totals.sums[1]
    value = reached * np.divide(reached, distance, out=np.zeros(len(reached)), where=reached > 0)
    return _scaled_up(totals, _error_in_sample(totals, value, 1, _nearest_term(lengths)))


def harmonic_error(lengths: csr_array, totals: Totals) -> Array:
    """The error of the sum of reciprocal distances."""
    value, nearest = totals.sums[-1], _nearest_term(lengths)
    # The nearest neighbour's term is known, and can dwarf all that were sampled.
    known = np.abs(nearest - value / totals.tried) * np.sqrt(totals.tried / totals.others)
    return _scaled_up(totals, np.maximum(_error_in_sample(totals, value, -1, nearest), known))


def _nearest_term(lengths: csr_array) -> Array:
    """One over the distance to each node's nearest neighbour; 0 if it has none, so that it is exact."""
    terms, rows = np.zeros(lengths.shape[0]), np.flatnonzero(np.diff(lengths.indptr))
    terms[rows] = 1 / np.minimum.reduceat(lengths.data, lengths.indptr[rows])
    return terms


def _error_in_sample(totals: Totals, value: Array, power: int, nearest: Array) -> Array:
    """The error of a ``value`` that is made of this power of the distances to the sample."""
    tried, reached = totals.tried, totals.sums[0]
    with np.errstate(all="ignore"):
        concentration = totals.sums[2 * power] / totals.sums[power] / totals.sums[power]
    # It is at most 1, which also stands in where the squares are past the range of floats.
    concentration = np.where(concentration > 0, concentration, 1.0).clip(max=1)
    spread = np.sqrt((tried * concentration - 1).clip(min=0) / np.maximum(tried - 1, 1))
    return np.where(reached > 0, value * np.maximum(spread, 1 / np.maximum(reached, 1)), nearest)


def _scaled_up(totals: Totals, error: Array) -> Array:
    """From the sample to all nodes. Drawn without replacement, a sample of them all leaves no error."""
    return error * (totals.others / totals.tried) * np.sqrt(1 - totals.tried / totals.others)
