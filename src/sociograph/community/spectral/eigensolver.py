"""The lowest eigenpairs of the Laplacian of a connected graph, after the trivial one.

Small graphs are solved densely. Others go first to Lanczos's method, which is the quickest unless the lowest
eigenvalues are tiny beside the largest, as in long thin graphs. Block LOBPCG (Knyazev) then checks its
vectors, or finds them where it gave up, with a multigrid preconditioner that makes such graphs as quick as
social ones. Both find repeated eigenvalues, which symmetric graphs have.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from scipy.sparse import csr_array, diags_array

from ...core.arrays import entry_rows, with_values, without_loops
from ...core.errors import ConvergenceError, LimitError
from ...core.threads.percent import Report, unreported
from ...core.threads.stopping import interruptibly
from ...core.types import Array
from .bands import mixed, overlaps
from .lanczos import lanczos_vectors
from .multigrid import Multigrid

DENSE_NODES = 400  # up to here LAPACK takes no longer than the sparse solvers
MAX_ITERATIONS = 3000  # a guard only: most graphs need under a hundred or two
MAX_VECTORS = 500  # from a component of over MAX_DENSE_NODES: the work grows as their square
MAX_DENSE_NODES = 3000  # LAPACK finds all vectors of so many in seconds
TOLERANCE = 1e-10  # of a residual, as a share of its eigenvalue: vectors a percent apart are good to 1e-8
_ROUNDING = 1e-14  # the least residual asked for, as a share of the largest diagonal entry
_STALLED = 1e-8  # the same, for an eigenvalue that has been all but 0 for _PATIENCE iterations
_PATIENCE = 60  # iterations, in which an eigenvalue that can be told from 0 has converged


def laplacian_of(matrix: csr_array, normalized: bool) -> csr_array:
    """``D - A``, or that scaled on both sides by the root of the row sums."""
    if not normalized:
        weights = without_loops(matrix)
        with np.errstate(over="ignore"):
            return (diags_array(weights.sum(axis=1), shape=matrix.shape) - weights).tocsr()
    # Each row is summed in a unit of its own, a power of four, so no scale of weights leaves the range.
    n, rows, columns = matrix.shape[0], entry_rows(matrix), matrix.indices
    largest = np.zeros(n)
    np.maximum.at(largest, rows, matrix.data)
    halves = np.frexp(largest)[1] // 2
    shares = np.ldexp(matrix.data, -2 * halves[rows])
    sums = np.where(largest > 0, np.bincount(rows, shares, n), 1.0)
    roots = np.sqrt(sums)
    values = np.ldexp(matrix.data, -halves[rows] - halves[columns]) / (roots[rows] * roots[columns])
    diagonal = diags_array(np.bincount(rows, shares * (rows != columns), n) / sums, shape=matrix.shape)
    return (diagonal - without_loops(with_values(matrix, values))).tocsr()


def lowest_pairs(
    matrix: csr_array,
    count: int,
    normalized: bool,
    tolerance: float = TOLERANCE,
    report: Report = unreported,
) -> tuple[Array, Array]:
    """Rising eigenvalues and their unit vectors, as columns.

    The first ``count`` meet the tolerance, or all that exist. After a single one, a rougher second follows.
    ``report`` is told what share of the work is done.
    """
    n = matrix.shape[0]
    size = min(count + max(2, count // 4), n - 1)  # spare vectors make the last wanted ones converge
    if count > MAX_VECTORS and n > MAX_DENSE_NODES:
        raise LimitError(
            f"That needs {count:,} eigenvectors of a component of {n:,} nodes; the limit is {MAX_VECTORS}. "
            "Ask for fewer, or use leiden()."
        )
    if n <= max(DENSE_NODES, 4 * size):
        values, vectors = _dense_pairs(matrix.toarray(), size, normalized)
    else:
        values, vectors = _sparse_pairs(matrix, count, size, normalized, tolerance, report)
    return values[: max(count, 2)].clip(min=0.0), vectors[:, : max(count, 2)]


def _sparse_pairs(
    matrix: csr_array, count: int, size: int, normalized: bool, tolerance: float, report: Report
) -> tuple[Array, Array]:
    n, generator = matrix.shape[0], np.random.default_rng(0)
    laplacian = laplacian_of(matrix, False)
    roots = np.sqrt(matrix.sum(axis=1))[:, None] if normalized else np.ones((n, 1))
    if normalized:  # the weights of a component are scaled already, so these products stay in range
        laplacian.data /= roots.repeat(np.diff(laplacian.indptr)) * roots.take(laplacian.indices)
    trivial, floor = roots / np.linalg.norm(roots), _ROUNDING * laplacian.diagonal().max()

    def report_digits(excess: Array) -> None:
        """From how many times its allowance each residual is."""
        report(1 - float((np.log(excess.clip(min=1.0)) / -np.log(tolerance)).clip(max=1.0).mean()))

    start = lanczos_vectors(
        laplacian,
        trivial[:, 0],
        max(count, 2),
        lambda values: np.maximum(tolerance * values, floor) / 2,  # half, since it only estimates residuals
        report_digits,
    )
    is_random = start is None
    if start is None:
        start = _orthonormal(generator.standard_normal((n, size)), [trivial])
    multigrid = cache(lambda: Multigrid(without_loops(matrix), generator))
    return _lobpcg(
        laplacian,
        lambda block: roots * multigrid().solve(roots * block),
        trivial,
        start,
        count,
        tolerance,
        report_digits,
        is_random,
    )


def _dense_pairs(weights: Array, size: int, normalized: bool) -> tuple[Array, Array]:
    n = len(weights)
    roots = np.sqrt(weights.sum(axis=1)) if normalized else np.ones(n)
    np.fill_diagonal(weights, 0.0)
    operator = (np.diag(weights.sum(axis=1)) - weights) / np.outer(roots, roots)
    # Lifting the trivial vector above all others keeps it apart from an eigenvalue that is almost 0.
    top = 3 * operator.diagonal().max()
    values, vectors = _heeding(np.linalg.eigh, operator + np.outer(roots, roots * (top / (roots @ roots))))
    # A repeated eigenvalue has no vectors of its own, so fixed probes choose them, not rounding.
    starts = np.flatnonzero(np.diff(values, prepend=-np.inf, append=np.inf) > _ROUNDING * top)
    for start, end in zip(starts[starts < size], starts[1:], strict=False):
        if end - start > 1:
            space = vectors[:, start:end]
            probes = np.random.default_rng(0).standard_normal((end - start, n)).T
            vectors[:, start:end] = space @ _heeding(np.linalg.qr, space.T @ probes)[0]
    return values[:size], vectors[:, :size]


def _lobpcg(
    operator: csr_array,
    precondition: Callable[[Array], Array],
    trivial: Array,
    vectors: Array,
    count: int,
    tolerance: float,
    report: Callable[[Array], object],
    is_random: bool,
) -> tuple[Array, Array]:
    """Improve orthonormal vectors within their span, their last steps and their preconditioned residuals."""
    size = vectors.shape[1]
    steps, among_steps = vectors[:, :0], np.zeros((0, 0))  # the second is steps.T @ operator @ steps
    scale = operator.diagonal().max()
    steps_near_zero = np.zeros(size, dtype=int)
    for iteration in range(MAX_ITERATIONS):
        images = operator @ vectors
        values = np.einsum("ij,ij->j", vectors, images)
        residuals = images - vectors * values
        errors = np.sqrt(np.einsum("ij,ij->j", residuals, residuals))
        # Among many eigenvalues that rounding cannot tell from 0, a residual stalls near its square root.
        steps_near_zero = np.where(values < 100 * _ROUNDING * scale, steps_near_zero + 1, 0)
        floors = scale * np.where(steps_near_zero > _PATIENCE, _STALLED, _ROUNDING)
        excess = errors / np.maximum(tolerance * values, floors)
        # Where one eigenvalue fills the spectrum, as in stars, any random vector has a small residual.
        if is_random and not iteration:
            excess[:] = np.inf
        report(excess[:count])
        active = excess > 1
        if not active[:count].any():
            order = values.argsort(kind="stable")
            return values[order], vectors.take(order, axis=1)
        known = np.hstack([vectors, steps])
        fresh = _orthonormal(precondition(residuals.compress(active, axis=1)), [trivial, known])
        basis = np.hstack([known, fresh])
        projected = np.zeros((basis.shape[1],) * 2)  # of which eigh reads the lower triangle
        projected[:, :size] = overlaps(basis, images)
        projected[size : known.shape[1], size : known.shape[1]] = among_steps
        projected[known.shape[1] :] = overlaps(operator @ fresh, basis)
        heights, rotation = _heeding(np.linalg.eigh, projected)
        best, others = rotation[:, :size], rotation[:, size:]
        # The steps just taken, made orthonormal in the small space, where it is cheap and stable.
        turn = np.linalg.qr(others[size:].T @ best[size:, active])[0]
        vectors, steps = mixed(basis, best), mixed(basis, others @ turn)
        among_steps = turn.T * heights[size:] @ turn
    raise ConvergenceError(
        f"The eigenvectors still have a residual of {errors[:count].max():.1e} after {MAX_ITERATIONS:,} "
        "iterations. The lowest eigenvalues are almost equal, so no split stands out. Try leiden()."
    )


def _orthonormal(block: Array, against: list[Array]) -> Array:
    """An orthonormal basis for what is new in a block. Directions lost in rounding are left out."""
    for _ in range(3):
        before = np.einsum("ij,ij->j", block, block).clip(min=1e-300) ** -0.5
        for known in against:
            block = block - mixed(known, overlaps(known, block))
        values, rotation = _heeding(np.linalg.eigh, before[:, None] * overlaps(block, block) * before)
        clear = values > 1e-14 * values.max(initial=0.0)
        block = mixed(block, before[:, None] * rotation[:, clear] / np.sqrt(values[clear]))
        if values.min(initial=1.0) > 0.05:  # little cancelled, so another pass would change nothing
            break
    return block


def _heeding(decompose: Callable[[Array], Any], square: Array) -> Any:
    """A dense decomposition that leaves Ctrl-C heard."""
    return interruptibly(lambda: decompose(square), len(square) > 2 * DENSE_NODES)
