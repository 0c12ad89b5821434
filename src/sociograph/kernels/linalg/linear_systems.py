"""Solving x = b + A (factor * x), the system behind PageRank, Katz and Bonacich.

A Krylov method does the work: conjugate gradients on a symmetric matrix, BiCGSTAB otherwise. Neither is
trusted: the true residual decides. Where they stall, as on long directed chains, plain repetition of the
equation takes over, which cannot fail while the series converges.
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from ...core.errors import ConvergenceError
from ...core.types import Array
from .operator import Operator

_MAX_STEPS = 100_000
_PATIENCE = 40  # BiCGSTAB steps without a new least residual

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

    method = _conjugate_gradients if operator.symmetric else _bicgstab
    with np.errstate(all="ignore"):  # a breakdown shows as a residual that is not finite
        x, residual = np.zeros(len(start)), start
        least = np.inf
        for _ in range(4):
            trial = _run(method(operator, factor, x.copy(), residual.copy()), excess, not operator.symmetric)
            trial_residual = residual_of(trial)
            now = excess(trial, trial_residual)
            if now <= 1:
                return trial + trial_residual
            if not now < least / 10 or not np.abs(trial_residual).sum() < np.abs(residual).sum():
                break
            x, residual, least = trial, trial_residual, now
        for _ in range(_MAX_STEPS + len(start)):
            x = x + residual
            residual = residual_of(x)
            now = excess(x, residual)
            if now <= 1:
                return x + residual
            if not np.isfinite(now):
                raise ConvergenceError(f"{what} has values beyond the range of floating point on this graph.")
    raise ConvergenceError(
        f"{what} did not reach its tolerance in {_MAX_STEPS + len(start):,} steps. "
        "Raise tol, or move the parameter further from its bound."
    )


def _run(steps: Steps, excess: Callable[[Array, Array], float], may_stall: bool) -> Array:
    least, since, next_look, previous = np.inf, 0, 0, (0, np.inf)
    for step, (x, residual) in enumerate(islice(steps, _MAX_STEPS)):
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
