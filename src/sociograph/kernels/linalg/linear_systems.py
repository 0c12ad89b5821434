"""Solving x = b + A (factor * x), the system behind PageRank, Katz and Bonacich.

A Krylov method does the work: conjugate gradients on a symmetric matrix, BiCGSTAB otherwise. Neither is
trusted: the true residual decides. Where they are slow, as on long chains, elimination takes over if its
fill is small. The last resort is plain repetition, which cannot fail while the series converges.

SciPy's ``cg`` and ``bicgstab`` are about as quick with BLAS held to one thread. Left to itself BLAS starts
threads for their dot products, which took five times the CPU time or more from 50,000 nodes, and makes the
last digits depend on the number of cores. The two here use only the threads that ``workers`` allows.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice

import numpy as np

from ...core.errors import ConvergenceError
from ...core.threads.meter import Convergence
from ...core.types import Array
from .operator import Operator

_MAX_STEPS = 100_000  # a guard only: thin graphs, which need the most, are eliminated instead
_SLOW_STEPS = 100  # after which elimination is considered; sooner, its plan would cost more than it saves
_PATIENCE = 40  # BiCGSTAB steps without a new least residual; it may rise for a while and still converge

Steps = Iterator[tuple[Array, Array]]


def dot(a: Array, b: Array) -> float:
    """A dot product on this thread. BLAS would start threads of its own, and spin beside ours."""
    return np.einsum("i,i->", a, b)


def solve(
    operator: Operator,
    factor: Array | float,
    start: Array,
    excess: Callable[[Array, Array], float],
    what: str,
) -> Array:
    """The solution for b = ``start``. It is good when ``excess(x, residual)`` is at most 1."""

    def residual_of(x: Array) -> Array:
        return start + operator.multiply(factor * x) - x

    def noted_excess(x: Array, residual: Array) -> float:
        convergence.note(now := excess(x, residual))
        return now

    convergence = Convergence()
    method = _conjugate_gradients if operator.symmetric else _bicgstab
    plan = cache(operator.elimination)

    def krylov(x: Array, residual: Array, limit: int = _MAX_STEPS) -> Array:
        steps = islice(method(operator, factor, x.copy(), residual.copy()), limit)
        return _run(steps, noted_excess, not operator.symmetric)

    def eliminate(x: Array, residual: Array, if_cheap: bool = False) -> Array:
        elimination = plan()
        if elimination is None or (if_cheap and not elimination.is_cheap):
            return x
        return in_range(x + elimination.solve(factor, residual), what)

    attempts: tuple[Callable[[Array, Array], Array], ...] = (
        partial(krylov, limit=_SLOW_STEPS),
        partial(eliminate, if_cheap=True),
        *[krylov] * 3,
        *[eliminate] * 2,
    )
    with np.errstate(all="ignore"):  # a breakdown shows as a residual that is not finite
        x, residual, stalled = np.zeros(len(start)), in_range(start, what), None
        for attempt in attempts:
            if attempt is stalled:
                continue
            trial = attempt(x, residual)
            trial_residual = residual_of(trial)
            if excess(trial, trial_residual) <= 1:
                return in_range(trial + trial_residual, what)
            if np.abs(trial_residual).sum() < np.abs(residual).sum():
                x, residual = trial, trial_residual
            else:
                stalled = attempt
        for _ in range(_MAX_STEPS + len(start)):
            x = x + residual
            residual = in_range(residual_of(x), what)
            if noted_excess(x, residual) <= 1:
                return x + residual
    raise ConvergenceError(
        f"{what} did not reach its tolerance in {_MAX_STEPS + len(start):,} steps. "
        "Raise tol, or move the parameter further from its bound."
    )


def in_range(vector: Array, what: str) -> Array:
    """The vector, or an error if it has overflowed."""
    if not np.isfinite(vector).all():
        raise ConvergenceError(f"{what} has values beyond the range of floating point on this graph.")
    return vector


def _run(steps: Steps, excess: Callable[[Array, Array], float], may_stall: bool) -> Array:
    least, since, next_look, previous = np.inf, 0, 0, (0, np.inf)
    for step, (x, residual) in enumerate(steps):
        if step < next_look:
            continue
        now = excess(x, residual)
        if now < least:
            least, since = now, step
        if not 1 < now < np.inf or (may_stall and step - since > _PATIENCE):
            break
        # Measuring costs as much as a few vector operations, so look again halfway to the expected end.
        rate = np.log(previous[1] / now) / max(step - previous[0], 1)
        next_look = step + (int(np.clip(np.log(now) / rate / 2, 1, 8)) if rate > 0 else 1)
        previous = step, now
    return x


def _conjugate_gradients(operator: Operator, factor: Array | float, x: Array, residual: Array) -> Steps:
    """The system is self-adjoint under the inner product that ``factor`` weights."""
    direction, scratch = residual.copy(), factor * residual
    size = dot(residual, scratch)
    while size:
        np.multiply(factor, direction, out=scratch)
        image = operator.multiply(scratch)
        np.subtract(direction, image, out=image)
        length = size / dot(scratch, image)
        x += np.multiply(direction, length, out=scratch)
        residual -= np.multiply(image, length, out=image)
        yield x, residual
        previous, size = size, dot(residual, np.multiply(factor, residual, out=scratch))
        direction *= size / previous
        direction += residual
    yield x, np.zeros(len(x))


def _bicgstab(operator: Operator, factor: Array | float, x: Array, residual: Array) -> Steps:
    scratch = np.empty(len(x))

    def apply(vector: Array) -> Array:
        image = operator.multiply(np.multiply(factor, vector, out=scratch))
        return np.subtract(vector, image, out=image)

    # The usual shadow, the residual itself, is often an eigenvector here and breaks the method at once.
    shadow, direction = np.random.default_rng(0).random(len(x)), residual.copy()
    size = dot(shadow, residual)
    while size:
        image = apply(direction)
        length = size / dot(shadow, image)
        x += np.multiply(direction, length, out=scratch)
        residual -= np.multiply(image, length, out=scratch)
        turned = apply(residual)
        weight = dot(turned, residual) / (dot(turned, turned) or 1.0)
        x += np.multiply(residual, weight, out=scratch)
        residual -= np.multiply(turned, weight, out=turned)
        yield x, residual
        previous, size = size, dot(shadow, residual)
        direction -= np.multiply(image, weight, out=image)
        direction *= (size / previous) * (length / weight)
        direction += residual
    yield x, np.zeros(len(x))


def entrywise(tol: float, start: Array) -> Callable[[Array, Array], float]:
    """An ``excess`` that wants each residual under ``tol`` times the largest b, or lost in rounding."""
    allowed = tol * (np.abs(start).max() or 1.0)
    return lambda x, residual: (np.abs(residual) / (allowed + 1e-13 * np.abs(x))).max()
