"""The largest eigenvalue or singular value of a matrix of strengths, and its vectors.

Lanczos' method serves symmetric matrices and Arnoldi's the others. Where they are slow or cannot be
trusted, ``bracketing`` takes over. ARPACK's Lanczos is less exact here: where eigenvalues tie it returns
any mix of their vectors, and this returns the one that repeated multiplication tends to.
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
import scipy.linalg
from scipy.sparse import block_array

from ...core.threads.meter import Convergence, portion
from ...core.types import Array
from .arnoldi import ROUNDING, Multiply, arnoldi, unit
from .bracketing import Pair, bracketed_eigenpair, no_convergence
from .linear_systems import dot
from .operator import MatrixOperator, Operator

_TIE = 1e-11  # eigenvalues as near as this are equal, unless a product's rounding can be larger
_ROUGH = 1e-3  # the tolerance for a vector that only checks another
_SLOW_STEPS = 200  # of Lanczos' method, after which planning an elimination is worth its cost
_MOSTLY_EMPTY = 0.5  # the share of rows with entries below which shorter vectors repay cutting them out
_MAX_LANCZOS_STEPS = 200_000  # a guard only: thin graphs, which need the most, are factored instead
_BASIS_BYTES = 1 << 28  # a larger basis is made twice, which costs time and not memory
_RESTARTS = 12  # of Arnoldi's method, after which bracketing is the better way


def largest_eigenpair(operator: Operator, tol: float) -> Pair:
    """For a scaled matrix that is symmetric, or has no entries between its strong components.

    Each component that has the largest eigenvalue holds its own eigenvector, at some scale.
    """
    start = 1.0 * (operator.row_sums() > 0)
    if not start.any():
        return 0.0, np.ones(operator.n) / np.sqrt(max(operator.n, 1))
    if operator.symmetric:
        return _lanczos(operator.multiply, start, tol, lambda: _if_thin(operator, operator.n))
    if isinstance(operator, MatrixOperator):
        on_cycles = np.flatnonzero(np.diff(operator.matrix.indptr))
        if len(on_cycles) < _MOSTLY_EMPTY * operator.n:
            vector = np.zeros(operator.n)
            value, vector[on_cycles] = largest_eigenpair(operator.among(on_cycles), tol)
            return value, vector
    for finer in (1.0, 0.01):  # a smaller overlap will do where both vectors are that much more exact
        with portion(0.5):
            right = arnoldi(operator.multiply, start, tol * finer, _RESTARTS)
        if right is None:
            break
        with portion(0.5):
            # No residual is asked for that rounding would not allow.
            if _is_trusted(operator, *right, max(tol, 1e-12) * finer, _ROUGH * finer):
                return right
        start = right[1]
    value, vector = bracketed_eigenpair(operator, operator.elimination())
    return value, unit(vector)


def spectral_radius(operator: Operator) -> tuple[float, int]:
    """The largest eigenvalue of any matrix of strengths, as ``value * 2**exponent``; 0 without a cycle."""
    inside = operator if operator.symmetric else operator.within(operator.strong_components())
    exponent = inside.exponent()
    return largest_eigenpair(inside.scaled(exponent), 1e-10)[0], exponent


def largest_singular_pair(outward: Operator, inward: Operator, tol: float) -> Pair:
    """The largest singular value of a scaled matrix with entries, and its left vector.

    Where several tie, the vector is the limit of repeated multiplication from equal entries.
    """

    def shortcut() -> Pair | None:
        if not isinstance(outward, MatrixOperator):
            return None
        two_mode = block_array([[None, outward.matrix], [outward.matrix.T, None]], format="csr")
        pair = _if_thin(MatrixOperator(two_mode, True, 1), outward.n)
        return pair and (pair[0] ** 2, pair[1])

    start = 1.0 * (outward.row_sums() > 0)
    square, left = _lanczos(lambda x: outward.multiply(inward.multiply(x)), start, tol, shortcut)
    return np.sqrt(square), left


def _is_trusted(operator: Operator, value: float, vector: Array, tol: float, rough: float) -> bool:
    """The error of a pair is its residual over its overlap with the left eigenvector.

    Where the weights drift one way the two barely meet, and even a residual lost in rounding can belong to
    no eigenvalue at all.
    """
    if value <= 0 or np.abs(operator.multiply(vector) - value * vector).max() > value * tol:
        return False
    left = arnoldi(operator.transposed().multiply, vector, rough, _RESTARTS)
    return left is not None and dot(left[1], vector) > 10 * rough  # well above the left vector's error


def _if_thin(operator: Operator, n: int) -> Pair | None:
    """The top pair of a symmetric matrix that is cheap to factor, on its first ``n`` nodes."""
    elimination = operator.elimination()
    if elimination is None or not elimination.is_cheap:
        return None
    value, vector = bracketed_eigenpair(operator, elimination)
    vector, labels = vector[:n], operator.strong_components()[:n]
    # The part of the vector of ones that lies along each component's eigenvector.
    shares = np.bincount(labels, vector) / np.bincount(labels, vector**2).clip(min=1e-300)
    return value, unit(vector * shares[labels])


def _lanczos(multiply: Multiply, start: Array, tol: float, shortcut: Callable[[], Pair | None]) -> Pair:
    """The top eigenvalue of a symmetric matrix, and the part of ``start`` in its eigenspace.

    The vector's error is the residual over the gap. The basis is not kept orthogonal, as that is lost only
    once the top pair has converged; a copy of the pair then grows, and only a new start can do better. If
    the basis outgrows its memory, it is made twice.
    """
    tie = max(_TIE, 1e-16 * len(start))  # a sum may gather one rounding error for each node
    basis: list[Array] = []
    diagonal, beside, next_look, least = [], [], 0, np.inf
    review, reviewed, convergence = _SLOW_STEPS // 2, np.inf, Convergence()
    for step, (vector, alpha, beta) in enumerate(islice(_lanczos_steps(multiply, start), _MAX_LANCZOS_STEPS)):
        if step == review:  # on a thin graph, twice the steps only halve the residual
            is_slow = least > reviewed / 10
            if is_slow and (pair := shortcut()) is not None:
                return pair
            review, reviewed = 0 if is_slow else 2 * step, least
        # However large the graph, a quick run keeps its whole basis.
        if (step + 1) * vector.nbytes <= max(_BASIS_BYTES, 32 * vector.nbytes):
            basis.append(vector)
        diagonal.append(alpha)
        beside.append(beta)
        if step < next_look and beta > 1e-7 * diagonal[0]:  # a tiny beta shows that the basis has closed
            continue
        values, vectors = scipy.linalg.eigh_tridiagonal(
            diagonal, beside[:-1], select="i", select_range=(max(step - 3, 0), step), check_finite=False
        )
        # Rounding alone decides the vectors of values that tie, but not the part of the start in their span.
        tied = values >= (1 - tie) * values[-1]
        mix = vectors[:, tied] @ vectors[0, tied] if tied.sum() > 1 else vectors[:, -1]
        mix = mix / np.sqrt(dot(mix, mix))
        residual, gap = beta * abs(mix[-1]) / values[-1], 1 - values[~tied].max(initial=0.0) / values[-1]
        if residual <= least:
            least, value, weights = residual, values[-1], mix
        allowed = ROUNDING if tied.all() else max(tol * gap, ROUNDING)
        convergence.note(residual, allowed)
        is_good = residual <= allowed
        if is_good or (tied.sum() > 1 and least < tie):
            break
        next_look = step + 2 + step // 24  # a look costs more as the basis grows; few steps are wasted
    else:
        raise no_convergence()
    again = basis if len(basis) >= len(weights) else (made[0] for made in _lanczos_steps(multiply, start))
    result = np.zeros(len(start))
    for weight, vector in zip(weights, again, strict=False):
        result += weight * vector
    if is_good or not tol:
        return float(value), unit(result)
    return _lanczos(multiply, unit(result), 0.0, lambda: None)


def _lanczos_steps(multiply: Multiply, start: Array) -> Iterator[tuple[Array, float, float]]:
    previous, vector, beta = start, start / np.sqrt(dot(start, start)), 0.0
    scratch = np.empty(len(start))
    while True:
        image = multiply(vector)
        image -= np.multiply(previous, beta, out=scratch)
        alpha = dot(vector, image)
        image -= np.multiply(vector, alpha, out=scratch)
        beta = np.sqrt(dot(image, image))
        yield vector, alpha, beta
        image *= 1 / beta
        previous, vector = vector, image
