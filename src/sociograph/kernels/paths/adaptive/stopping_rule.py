"""How many samples put the means of many variables in [0, 1] all within an error of their expectations.

For a variable X with expectation m and a bet b in [0, 1), the product of 1 + b (m - X) over the samples is a
martingale. By Ville's inequality it *ever* reaches 1/p with probability at most p, so the rule may be asked
after any sample at no cost (Waudby-Smith and Ramdas, "Estimating means of bounded random variables by
betting", 2024). The product grows with m. At m = mean + error, after t samples, its logarithm is at least

    t (b error - psi(b) (variance + error^2)),    psi(b) = -ln(1 - b) - b,

with the sample's own mean and variance (Fan, Grama and Liu, "Exponential inequalities for martingales with
applications", 2015). Once that reaches ln(1/p), an expectation above mean + error means that the unlikely has
happened; likewise below, with X - m. The risk is divided among the variables, the two sides and a fixed set
of bets, so the variables need not be independent of each other.
"""

import numpy as np

_LEAST_ERROR = 1e-100  # no sample is large enough for this, and its square is still a float


def samples_needed(variance: float, error: float, risk: float, n_variables: int) -> float:
    """The size from which a sample suffices, if no variable's variance in it is above ``variance``."""
    error = min(max(error, _LEAST_ERROR), 1.0)
    # The best bets for variance + error^2 = error^2, 2 error^2, 4 error^2... up to the largest possible.
    spreads = error * 2.0 ** np.arange(np.log2(1 + 0.25 / error**2) + 1)
    bets, psi = 1 / (1 + spreads), np.log1p(1 / spreads) - 1 / (1 + spreads)
    psi = np.maximum(psi, bets**2 / 2)  # which the subtraction loses for tiny bets
    growth = (bets * error - psi * (variance + error**2)).max()
    return float(np.log(2 * n_variables * len(bets) / risk) / growth)
