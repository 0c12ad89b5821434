"""Powers of two that keep sums of extreme weights in range, and change no digit."""

import math

import numpy as np
from scipy.sparse import csr_array

from ..core.arrays import with_values
from ..core.types import Array


def safe_exponent(largest: float) -> int:
    """The power of two to multiply by. It scales down little, because that loses the tiniest weights."""
    if largest > 1e285:  # sums of many such weights would overflow
        return -64
    # Products of weights this small would underflow.
    return -math.frexp(largest)[1] if largest < 1e-200 else 0


def scaled(values: Array, exponent: int) -> Array:
    """Weights times ``2 ** exponent``. A positive one stays positive, and one too large becomes infinite."""
    if not exponent:
        return values
    with np.errstate(over="ignore", under="ignore"):
        return np.maximum(np.ldexp(values, exponent), np.finfo(np.float64).smallest_subnormal * (values > 0))


def summable(matrix: csr_array) -> csr_array:
    """The matrix, scaled only if sums of its entries could overflow or lose digits."""
    exponent = safe_exponent(matrix.data.max(initial=0.0))
    return with_values(matrix, scaled(matrix.data, exponent)) if exponent else matrix
