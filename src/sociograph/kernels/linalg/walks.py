"""Sums over walks of every length, each step discounted."""

import numpy as np

from ...core.arguments.options import check_number
from ...core.errors import InputError
from ...core.threads.meter import portion
from ...core.types import Array
from .linear_systems import entrywise, solve
from .operator import ORDINARY, Operator
from .perron import largest_singular_pair, spectral_radius

_DEFAULT_SHARE = 0.5  # of the bound on the discount: long walks then fade by half at each step


def walk_sums(operator: Operator, name: str, discount: float | None, start: Array, tol: float) -> Array:
    """The sum over k of (discount A)^k start, for a start scaled to at most 1. ``name`` is the option's."""
    tol = check_number("tol", tol, above=0, below=1)
    start = start / (np.abs(start).max(initial=0.0) or 1.0)
    with np.errstate(all="ignore"):  # the solver reports values that leave the range
        largest_row = operator.row_sums().max(initial=0.0)
        if not largest_row or discount == 0:
            return start
        if discount is None:
            with portion(0.7):
                radius, exponent = spectral_radius(operator)
                if not radius:
                    exponent = operator.exponent()
                    scaled = operator.scaled(exponent)
                    radius = largest_singular_pair(scaled, scaled.transposed(), tol)[0]
            factor, what = _DEFAULT_SHARE / radius, f"The sum over walks with the default {name}"
        else:
            if abs(discount) * largest_row > 0.99:  # no eigenvalue exceeds a row's sum
                with portion(0.5):
                    _check_bound(name, discount, *spectral_radius(operator))
            exponent = 0 if 1 / ORDINARY < abs(discount) < ORDINARY else -int(np.frexp(discount)[1])
            factor, what = np.ldexp(discount, exponent), f"The sum over walks with {name}={discount:g}"
        return solve(operator.scaled(exponent), factor, start, entrywise(tol, start), what)


def _check_bound(name: str, discount: float, radius: float, exponent: int) -> None:
    if radius and np.ldexp(abs(discount), exponent) * radius > 1 - 1e-9:  # a margin for the radius's error
        raise InputError(
            f"With {name}={discount:g} the sum over walks diverges: its size must be below "
            f"1/{np.ldexp(radius, exponent):.6g} = {np.ldexp(1 / radius, -exponent):.6g}, one over the "
            f"largest eigenvalue. Leave {name} out for a safe value."
        )
