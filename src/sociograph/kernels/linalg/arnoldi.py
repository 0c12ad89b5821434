"""The rightmost eigenpair of a matrix that is not symmetric.

ARPACK draws random vectors when its basis closes early, as it does on regular graphs. This stays in the
Krylov space of its start, so unreached nodes score exactly 0 and like nodes exactly alike.
"""

from collections.abc import Callable

import numpy as np
import scipy.linalg

from ...core.threads.meter import Convergence
from ...core.types import Array
from .linear_systems import dot

Multiply = Callable[[Array], Array]

ROUNDING = 1e-14  # a residual below this share of the eigenvalue cannot be improved
_STEPS = 20  # vectors in the basis, as SciPy gives ARPACK for one eigenvalue


def arnoldi(multiply: Multiply, start: Array, tol: float, restarts: int) -> tuple[float, Array] | None:
    """Arnoldi's method with Stewart's Krylov-Schur restarts; None if it does not converge."""
    size, convergence = _STEPS, Convergence()
    basis, projected = np.empty((size + 1, len(start))), np.zeros((size + 1, size))
    basis[0], kept = start / np.sqrt(dot(start, start)), 0
    for _ in range(restarts):
        for step in range(kept, size):
            image, known = multiply(basis[step]), basis[: step + 1]
            before = np.sqrt(dot(image, image))
            for _ in range(2):  # a second pass removes what cancellation left of the first
                overlaps = known @ image
                image -= overlaps @ known
                projected[: step + 1, step] += overlaps
                projected[step + 1, step] = beta = np.sqrt(dot(image, image))
                if beta > 0.3 * before:  # little cancelled, so one pass was enough
                    break
            # The small eigenproblem is solved only now and then, or when the basis is about to close.
            if step % 5 == 4 or step == size - 1 or beta < 1e-7 * projected[0, 0]:
                values, vectors = np.linalg.eig(projected[: step + 1, : step + 1])
                top = values.real.argmax()
                gap = np.abs(np.delete(values, top) - values[top]).min(initial=abs(values[top]))
                residual = beta * abs(vectors[-1, top])
                allowed = max(tol * gap / 10, ROUNDING * values[top].real)  # the gap is only an estimate
                convergence.note(residual, allowed)
                if not values[top].imag and residual <= allowed:
                    vector = vectors[:, top].real @ known
                    mixed_signs = min(vector.max(), -vector.min()) > 1e-6  # beyond rounding
                    return None if mixed_signs else (float(values[top].real), unit(vector))
            if not beta:
                return None
            basis[step + 1] = image / beta
        # A restart keeps the best third of the basis. The margin keeps equal values together.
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


def unit(vector: Array) -> Array:
    """The sizes of the entries, scaled to length 1."""
    vector = np.abs(vector)
    return vector / np.sqrt(dot(vector, vector))
