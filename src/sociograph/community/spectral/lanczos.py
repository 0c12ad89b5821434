"""The lowest eigenvectors of a Laplacian by Lanczos's method on a Chebyshev polynomial of it.

The polynomial keeps the unwanted eigenvalues between -1 and 1 and lifts the lowest above that. The method
then needs about as many products as SciPy's ``eigsh``, but few vectors, whose orthogonalisation is most of
what ``eigsh`` costs. One run finds a repeated eigenvalue only once, and ``eigsh`` can miss the copies. Here
runs from new random vectors follow until one shows that nothing is left. This is worth its code while it
measures 1.5 times faster than ``eigsh``.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh_tridiagonal
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, with_values
from ...core.threads.stopping import checkpoint
from ...core.types import Array
from ...kernels.linalg.linear_systems import dot
from ...kernels.linalg.operator import MatrixOperator
from .bands import mixed

_SURVEY_STEPS = (24, 36, 54, 80, 120, 180, 270)  # a graph that needs more is long, and multigrid is quicker
_RESOLVED = 3  # Ritz values below the cutoff. With fewer, its place is a guess
_CROWDED = 8  # times the eigenvalues sought. A cutoff above more would leave them too close together
_ABOVE = 1.01  # times the last Ritz value, which is a little under the largest eigenvalue
_LIFT = 7.0  # the logarithm of the polynomial at the lowest eigenvalue: more wastes products, less vectors
_TRIVIAL_LIFT = 20.0  # the same at 0, where it magnifies the rounding errors along the trivial vector
_MINOR = 0.1  # of the work of a step's products. Orthogonalisation that is less need not be quick
_FLOAT32 = 1e-6  # of the largest eigenvalue: a residual that products in float32 still reach
_TIE = 0.1  # of the residual allowed. Eigenvalues closer than this are copies of one
_SPARE_CELLS = 2**26  # for the further steps that crowded eigenvalues need: half a gigabyte
_MISSED = 1e-8  # of a vector's mean weight in a random start. One start in 10,000 gives it less


@dataclass(frozen=True)
class _Filter:
    """The Chebyshev polynomial of an odd degree that is 1 at ``cutoff`` and -1 at ``top``."""

    doubled: MatrixOperator  # twice the matrix, mapped so that those two eigenvalues are 1 and -1
    degree: int
    cutoff: float
    top: float

    def apply(self, vector: Array) -> Array:
        previous = vector.astype(self.doubled.matrix.dtype, copy=False)
        current = self.doubled.multiply(previous) / 2
        for _ in range(self.degree - 1):
            checkpoint()
            following = self.doubled.multiply(current)
            following -= previous
            previous, current = current, following
        return current.astype(np.float64, copy=False)

    def eigenvalues(self, lifted: Array) -> Array:
        """The eigenvalues at which the polynomial has some values, or ``cutoff`` for those under 1."""
        beyond = np.cosh(np.arccosh(lifted.clip(min=1.0)) / self.degree) - 1
        return self.cutoff - beyond * (self.top - self.cutoff) / 2


def lanczos_vectors(
    laplacian: csr_array,
    trivial: Array,
    count: int,
    allowed: Callable[[Array], Array],
    report: Callable[[Array], object],
) -> Array | None:
    """The ``count`` lowest eigenvectors after ``trivial``, as columns; None where the method is unsuited.

    ``allowed`` gives the residual that each eigenvalue may have. ``report`` is told how many times that
    each residual still is.
    """
    generator = np.random.default_rng(0)
    # With rows of equal length together, the processor foresees where each ends, and products are quicker.
    order = np.argsort(-np.diff(laplacian.indptr), kind="stable")
    laplacian, locked = laplacian[order][:, order], trivial[None, order]
    polynomial = _fitted_filter(laplacian, locked[0], _random_start(locked, generator), count, allowed)
    if polynomial is None:
        return None
    lifted = np.zeros(0)
    for _ in range(count + 1):  # each run but the last finds a vector that is wanted
        found = _run(polynomial, locked, _random_start(locked, generator), lifted, count, allowed, report)
        if found is None:
            return None
        if not len(found[0]):
            best = 1 + np.argsort(-lifted, kind="stable")[:count]
            return locked[best].T[order.argsort()]
        lifted, locked = np.append(lifted, found[0]), np.vstack([locked, found[1]])
    return None


def _part_along(rows: Array, vector: Array, with_blas: bool) -> Array:
    """The part of a vector in the span of orthonormal rows.

    BLAS is quicker, but its threads then spin on the cores that the next sparse products need.
    """
    if with_blas:
        return (rows @ vector) @ rows
    return np.einsum("i,ij->j", np.einsum("ij,j->i", rows, vector), rows)


def _random_start(locked: Array, generator: "np.random.Generator") -> Array:
    vector: Array = generator.standard_normal(locked.shape[1:])
    vector -= _part_along(locked, vector, with_blas=False)
    return vector / math.sqrt(dot(vector, vector))


def _fitted_filter(
    laplacian: csr_array, trivial: Array, vector: Array, count: int, allowed: Callable[[Array], Array]
) -> _Filter | None:
    """A filter from a survey of the spectrum by plain Lanczos steps.

    A random vector's weight on a Ritz vector, times n, estimates how many eigenvalues lie near its value.
    """
    n, operator = len(vector), MatrixOperator(laplacian, symmetric=True)
    spare = 1.5 * count + 12  # an estimate so high is seldom reached by only ``count`` eigenvalues
    # A block method with multigrid costs about so many products a vector, most where rows are short.
    rival = (1.25 * count + 2) * (200 + 3000 * n / laplacian.nnz)
    highest_degree = rival / (3 * count + 25)  # a run takes about so many steps
    diagonal: list[float] = []
    couplings, previous = [0.0], np.zeros(n)
    for steps in _SURVEY_STEPS:
        while len(diagonal) < steps:
            checkpoint()
            image = operator.multiply(vector) - couplings[-1] * previous
            diagonal.append(dot(vector, image))
            image -= diagonal[-1] * vector
            image -= dot(trivial, image) * trivial  # or rounding would bring it back
            couplings.append(math.sqrt(dot(image, image)))
            if couplings[-1] < 1e-6 * diagonal[0]:  # few distinct eigenvalues, so each is much repeated
                return None
            previous, vector = vector, image / couplings[-1]
        values, rotation = eigh_tridiagonal(diagonal, couplings[1:-1])
        counts = (n * rotation[0] ** 2).cumsum()
        below = min(int(counts.searchsorted(spare)) + 1, steps - 1)
        # On a long graph the lowest value falls as 1 / steps^2, and its count at best as 1 / steps^3.
        if values[0] * steps**2 < 5 * values[-1] and counts[0] * (steps / _SURVEY_STEPS[-1]) ** 3 > spare:
            return None
        # More steps would only lower the cutoff, and so raise the degree.
        if _degree(values[0], values[max(below, _RESOLVED)], values[-1]) > highest_degree:
            return None
        if below >= _RESOLVED and counts[below] <= _CROWDED * spare:
            break
    if not _RESOLVED <= below < steps - 1:
        return None
    cutoff, top = values[below], _ABOVE * values[-1]
    degree = int(_degree(values[0], cutoff, values[-1])) | 1
    doubled = laplacian.data * (-4 / (top - cutoff))
    doubled[entry_rows(laplacian) == laplacian.indices] += 2 * (top + cutoff) / (top - cutoff)
    if allowed(values[:1])[0] > _FLOAT32 * top:
        doubled = doubled.astype(np.float32)
    return _Filter(MatrixOperator(with_values(laplacian, doubled), symmetric=True), degree, cutoff, top)


def _degree(lowest: float, cutoff: float, highest: float) -> float:
    """The degree that lifts the lowest of three Ritz values enough, and 0 not too much."""
    if cutoff - lowest < 1e-6 * highest:  # too close to tell apart
        return math.inf
    growths = np.arccosh(1 + 2 * (cutoff - np.array([lowest, 0.0])) / (_ABOVE * highest - cutoff))
    return float(min(_LIFT / growths[0], _TRIVIAL_LIFT / growths[1]))


def _run(
    polynomial: _Filter,
    locked: Array,
    start: Array,
    known: Array,
    count: int,
    allowed: Callable[[Array], Array],
    report: Callable[[Array], object],
) -> tuple[Array, Array] | None:
    """The eigenpairs of the filter that are among its ``count`` highest, and are not yet ``known``.

    The vectors are rows, orthogonal to ``locked``. None if they do not converge.
    """
    n, first = len(start), len(locked)
    # Most graphs need three steps a vector. Crowded eigenvalues get more, as far as memory is cheap.
    most_steps = min(6 * count + 50 + min(100, _SPARE_CELLS // n), n - first - 1)
    basis = np.empty((first + most_steps + 1, n))
    basis[:first], basis[first] = locked, start
    diagonal, couplings = np.zeros((2, most_steps))
    work = polynomial.degree * polynomial.doubled.matrix.nnz  # multiplications in the products of a step
    next_look = count - len(known)  # the step at which to test for convergence
    known_values = polynomial.eigenvalues(known)
    favored = known_values - _TIE * allowed(known_values)  # of two copies, the known one stays
    for step in range(most_steps):
        row = first + step
        image = polynomial.apply(basis[row])
        diagonal[step] = dot(image, basis[row])
        image -= diagonal[step] * basis[row] + couplings[step - 1] * basis[row - 1]
        image -= _part_along(basis[: row + 1], image, with_blas=row * n > _MINOR * work)
        couplings[step] = math.sqrt(dot(image, image))
        if couplings[step] < 1e-6:  # the space has closed, as only much repeated eigenvalues make it
            return None
        basis[row + 1] = image / couplings[step]
        if step < next_look:
            continue
        lifted, rotation = eigh_tridiagonal(diagonal[: step + 1], couplings[:step])
        lifted, rotation = lifted[::-1], rotation[:, ::-1]
        values = polynomial.eigenvalues(lifted)
        ranking = np.argsort(np.append(favored, values), kind="stable")
        wanted = np.count_nonzero(ranking[:count] >= len(known))
        if not wanted:
            # Another copy of the last wanted eigenvalue would change nothing.
            earlier = known[known_values < np.sort(favored)[count - 1]]
            if not len(earlier) or _would_have_met(earlier.min(), lifted, couplings[: step + 1], n):
                return lifted[:0], basis[:0]
            continue
        residuals = couplings[step] * np.abs(rotation[-1]) * polynomial.top / lifted.clip(min=1.0)
        excess = residuals / allowed(values)
        report(excess[:wanted])
        # A step seldom gains two digits, and in a long run a test costs more than a step.
        next_look = step + 1 + int(np.log10(excess[:wanted].max(initial=1.0)) / 2) + step // 64
        if excess[:wanted].max() <= 1 < lifted[wanted - 1]:
            done = (excess <= 1) & (lifted > 1)
            return lifted[done], mixed(basis[first : row + 1].T, rotation[:, done]).T
    return None


def _would_have_met(value: float, lifted: Array, couplings: Array, n: int) -> bool:
    """Whether a run whose Ritz values are all lower would have met an eigenvalue from ``value`` up.

    The start's weight on those is at most ``1 / p(value) ** 2``, for the run's last Lanczos polynomial p.
    """
    return bool(np.log((value - lifted) / couplings).sum() > math.log(n / _MISSED) / 2)
