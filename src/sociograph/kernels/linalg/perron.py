"""The largest eigenvalue of a matrix of strengths, and its eigenvector, which has no negative entry.

Every method starts from the vector of ones and stays in its Krylov space. So where components tie for the
largest eigenvalue, the answer is the one that repeated multiplication tends to, and like ones score alike.
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
import scipy.linalg
from scipy.sparse import csr_array, eye_array
from scipy.sparse.linalg import splu

from ...core.errors import ConvergenceError
from ...core.types import Array
from .linear_systems import dot
from .operator import MatrixOperator, Operator

Multiply = Callable[[Array], Array]

_ROUNDING = 1e-14  # a residual below this share of the eigenvalue cannot be improved
_FLOOR = 1e-11  # a second eigenvalue as near as this, behind a residual as small, is a copy of the first
_ROUGH = 1e-3  # the tolerance for a vector that only checks another
_MAX_LANCZOS_STEPS = 200_000
_BASIS_BYTES = 1 << 28
_ARNOLDI_STEPS = 20
_MAX_RESTARTS = 300


def largest_eigenpair(operator: Operator, tol: float) -> tuple[float, Array]:
    """For a matrix that is symmetric, or has no entries between its strong components."""
    sums = operator.row_sums()
    scale = sums.max(initial=0.0)
    if not scale:
        return 0.0, np.ones(operator.n) / np.sqrt(max(operator.n, 1))
    scale = 1.0 if 1e-30 < scale < 1e30 else scale
    multiply = _scaled(operator, scale)
    start = (sums > 0).astype(np.float64)
    if operator.symmetric:
        value, vector = lanczos(multiply, start, tol)
    elif (pair := _checked_arnoldi(multiply, _scaled(operator.transposed(), scale), start, tol)) is not None:
        value, vector = pair
    elif isinstance(operator, MatrixOperator):
        value, vector = _inverse_iteration(operator.matrix / scale, start, tol)
    else:
        raise _no_convergence()
    return value * scale, vector


def spectral_radius(operator: Operator) -> float:
    """The largest eigenvalue of any matrix of strengths; exactly 0 if the graph has no cycle."""
    inside = operator if operator.symmetric else operator.within(operator.strong_components())
    return largest_eigenpair(inside, 1e-10)[0]


def lanczos(multiply: Multiply, start: Array, tol: float) -> tuple[float, Array]:
    """The top eigenpair of a symmetric matrix. The error of the vector is the residual over the gap."""
    value, vector, is_good = _lanczos_run(multiply, start, tol)
    return (value, vector) if is_good else _lanczos_run(multiply, vector, 0.0)[:2]


def _lanczos_run(multiply: Multiply, start: Array, tol: float) -> tuple[float, Array, bool]:
    """The best pair that one basis gives, and whether it meets the tolerance.

    The basis is not kept orthogonal, as that is lost only once the top pair has converged; a copy of the
    pair then grows, and only a new start can do better. If the basis outgrows its memory, it is made twice.
    """
    basis: list[Array] = []
    diagonal, beside, next_look, least = [], [], 0, np.inf
    for step, (vector, alpha, beta) in enumerate(islice(_lanczos_steps(multiply, start), _MAX_LANCZOS_STEPS)):
        if (step + 1) * vector.nbytes <= max(_BASIS_BYTES, 32 * vector.nbytes):
            basis.append(vector)
        diagonal.append(alpha)
        beside.append(beta)
        if step < next_look and beta > 1e-7 * diagonal[0]:
            continue
        values, vectors = scipy.linalg.eigh_tridiagonal(
            diagonal, beside[:-1], select="i", select_range=(max(step - 1, 0), step), check_finite=False
        )
        residual, gap = beta * abs(vectors[-1, -1]) / values[-1], 1 - values[0] / values[-1]
        if residual <= least:
            least, value, weights = residual, values[-1], vectors[:, -1]
        is_good = residual <= max(tol * gap, _ROUNDING)
        if is_good or (step and max(least, gap) < _FLOOR):
            break
        next_look = step + 2 + step // 24
    else:
        raise _no_convergence()
    again = basis if len(basis) >= len(weights) else (made[0] for made in _lanczos_steps(multiply, start))
    result = np.zeros(len(start))
    for weight, vector in zip(weights, again, strict=False):
        result += weight * vector
    return float(value), _unit(result), is_good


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


def _checked_arnoldi(
    multiply: Multiply, transposed: Multiply, start: Array, tol: float
) -> tuple[float, Array] | None:
    """Arnoldi's pair, or None if it cannot be trusted.

    The error is the residual over the overlap with the left eigenvector. Where the weights drift one way
    the two barely meet, and even a residual lost in rounding can belong to no eigenvalue at all.
    """

    def residual(value: float, vector: Array) -> Array:
        return np.abs(multiply(vector) / value - vector)

    right = _arnoldi(multiply, start, tol)
    if right is None or right[0] <= 0:
        return None
    if residual(*right).max() <= max(tol, 100 * _ROUNDING):
        left = _arnoldi(transposed, right[1], _ROUGH)
        if left is not None and dot(left[1], right[1]) > 10 * _ROUGH:
            return right
    right, left = _arnoldi(multiply, right[1], 0.0), _arnoldi(transposed, start, 0.0)
    if right is None or left is None or not abs(left[0] - right[0]) < 1e-10 * right[0]:
        return None
    return right if dot(left[1], residual(*right)) < 1e-10 * dot(left[1], right[1]) else None


def _arnoldi(multiply: Multiply, start: Array, tol: float) -> tuple[float, Array] | None:
    """Arnoldi's method with Stewart's Krylov-Schur restarts; None if it does not converge."""
    size = _ARNOLDI_STEPS
    basis, projected = np.empty((size + 1, len(start))), np.zeros((size + 1, size))
    basis[0], kept = start / np.sqrt(dot(start, start)), 0
    for _ in range(_MAX_RESTARTS):
        for step in range(kept, size):
            image, known = multiply(basis[step]), basis[: step + 1]
            before = np.sqrt(dot(image, image))
            for _ in range(2):  # a second pass mends what cancellation left of the first
                overlaps = known @ image
                image -= overlaps @ known
                projected[: step + 1, step] += overlaps
                projected[step + 1, step] = beta = np.sqrt(dot(image, image))
                if beta > 0.3 * before:
                    break
            if step % 5 == 4 or step == size - 1 or beta < 1e-7 * projected[0, 0]:
                values, vectors = np.linalg.eig(projected[: step + 1, : step + 1])
                top = values.real.argmax()
                gap = np.abs(np.delete(values, top) - values[top]).min(initial=abs(values[top]))
                residual = beta * abs(vectors[-1, top])
                if not values[top].imag and residual <= max(tol * gap / 10, _ROUNDING * values[top].real):
                    vector = vectors[:, top].real @ known
                    mixed_signs = min(vector.max(), -vector.min()) > 1e-6
                    return None if mixed_signs else (float(values[top].real), _unit(vector))
            if not beta:
                return None
            basis[step + 1] = image / beta
        cutoff = np.sort(values.real)[-size // 3] - 1e-9 * abs(values[top])
        triangle, rotation, kept = scipy.linalg.schur(
            projected[:size], sort=lambda real, _, c=cutoff: real > c
        )
        if kept >= size:
            return None
        coupling = projected[size] @ rotation[:, :kept]
        basis[:kept], basis[kept] = rotation[:, :kept].T @ basis[:size], basis[size]
        projected[:] = 0.0
        projected[:kept, :kept], projected[kept, :kept] = triangle[:kept, :kept], coupling
    return None


def _inverse_iteration(matrix: csr_array, start: Array, tol: float) -> tuple[float, Array]:
    """Noda's iteration, for long directed cycles: their eigenvalues crowd, but they factor cheaply."""
    vector, identity = _unit(start), eye_array(len(start), format="csr")
    for _ in range(500):
        alive = vector > 1e-280
        bound = ((matrix @ vector)[alive] / vector[alive]).max()  # never below the eigenvalue
        factors = splu((bound * (1 + 1e-13) * identity - matrix).tocsc(), diag_pivot_thresh=0.0)
        previous, vector = vector, _unit(factors.solve(vector))
        value = dot(vector, matrix @ vector)
        if np.abs(vector - previous).max() <= tol and bound - value <= 1e-9 * bound:
            return value, vector
    raise _no_convergence()


def _scaled(operator: Operator, scale: float) -> Multiply:
    return operator.multiply if scale == 1 else lambda vector: operator.multiply(vector / scale)


def _unit(vector: Array) -> Array:
    vector = np.abs(vector)
    return vector / np.sqrt(dot(vector, vector))


def _no_convergence() -> ConvergenceError:
    return ConvergenceError(
        "The largest eigenvalue is too close to the next ones for its eigenvector to be found. "
        "Raise tol, or use pagerank, which always converges."
    )
