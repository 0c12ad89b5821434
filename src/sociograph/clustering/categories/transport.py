"""The best assignment of many rows to a few columns of limited size.

Each column has a price, and each row sits where its value less the price is greatest. A few rounds of
pricing come close; shortest paths over the columns then move the remaining rows, which is exact.

``scipy.optimize.linprog`` reaches the same totals, but took 9 times the CPU time on 1,000 rows of random
values in 10 columns that all fill, and 65 times on 5,000 rows.
"""

from itertools import pairwise

import numpy as np

from ...core.threads.percent import Report, stage, unreported
from ...core.types import Array

_PRICING_ROUNDS = 40  # prices need only come close, since the shortest paths finish exactly
_ROUNDING = 1e-13  # losses this close are equal: values are at most 1


def best_assignment(values: Array, least: Array, most: Array, report: Report = unreported) -> Array | None:
    """The column of each row, or -1, with the greatest total. None if the least sizes cannot be met.

    Values are at most 1, and minus infinity forbids a place.
    """
    n, k = values.shape
    values = np.column_stack([values, np.zeros(n)])  # the last column is for the rows that are left out
    least, most = np.append(least, [0]), np.append(most, [n + 1])
    prices = _rough_prices(values, least, most, stage(report, 0.0, 0.5))
    labels = (values - prices).argmax(axis=1)
    sizes = np.bincount(labels, minlength=k + 1)
    # A column with a price must be full, and one with a subsidy as small as it may be.
    quotas = np.select([prices > 0, prices < 0], [most, least], sizes.clip(least, most))
    # One more place, the reserve, trades quota with the columns at no cost.
    reserve, prices = k + 1, np.append(prices, [0.0])
    excess = np.append(sizes - quotas, quotas.sum() - n)
    costs = np.full((k + 2, k + 2), np.inf)
    stale, first_excess = list(range(k + 1)), np.abs(excess).sum()
    while excess.any():  # each turn lessens it
        report(1 - np.abs(excess).sum() / first_excess / 2)
        for column in set(stale) - {reserve}:
            rows = values[labels == column]
            costs[column, :reserve] = (rows[:, [column]] - rows).min(axis=0, initial=np.inf)
        costs[:reserve, reserve] = np.where(quotas < most, 0, np.inf)
        costs[reserve, :reserve] = np.where(quotas > least, 0, np.inf)
        stale = _cheapest_path(costs, prices, excess)
        if not stale:
            return None
        amount, moves = min(excess[stale[0]], -excess[stale[-1]]), []
        for source, target in pairwise(stale):
            if target == reserve:
                amount = min(amount, most[source] - quotas[source])
            elif source == reserve:
                amount = min(amount, quotas[target] - least[target])
            else:  # all rows that lose equally little can go at once
                rows = np.flatnonzero(labels == source)
                rows = rows[values[rows, source] - values[rows, target] <= costs[source, target] + _ROUNDING]
                amount = min(amount, len(rows))
                moves.append((rows, target))
        for rows, target in moves:
            labels[rows[-amount:]] = target
        for source, target in pairwise(stale):
            if reserve in (source, target):
                quotas[min(source, target)] += amount if target == reserve else -amount
        excess[[stale[0], stale[-1]]] += -amount, amount
    return np.where(labels == k, -1, labels)


def _rough_prices(values: Array, least: Array, most: Array, report: Report) -> Array:
    """Set each price, again and again, to what would bring its column within its limits."""
    n, k = values.shape
    prices, by_column = np.zeros(k), np.ascontiguousarray(values.T)
    for done in range(_PRICING_ROUNDS if n and k > 1 else 0):
        report(done / _PRICING_ROUNDS)
        net = values - prices
        best, labels = net.max(axis=1), net.argmax(axis=1)
        net[np.arange(n), labels] = -np.inf
        second, before = net.max(axis=1), prices.copy()
        for column in np.flatnonzero((least > 0) | (most < n)).tolist():
            # A row takes the column at any price below its offer.
            offers = by_column[column] - np.where(labels == column, second, best)
            wanted = np.count_nonzero(offers > 0)
            place = most[column] if wanted > most[column] else least[column] - 1
            limited = not least[column] <= wanted <= most[column] and place < n
            price = -np.partition(-offers, place)[place] if limited else 0.0
            prices[column] = price if np.isfinite(price) else 0.0
        if np.allclose(prices, before, rtol=0, atol=0.1 / n):  # n values from 0 to 1 lie about 1/n apart
            break
    return prices


def _cheapest_path(costs: Array, prices: Array, excess: Array) -> list[int]:
    """Dijkstra's search from the places with too many rows to one with too few. It updates the prices."""
    distances = np.where(excess > 0, 0.0, np.inf)
    previous, unseen = np.full(len(prices), -1), np.ones(len(prices), dtype=bool)
    for _ in range(len(prices)):
        place = int(np.where(unseen, distances, np.inf).argmin())
        if not unseen[place] or distances[place] == np.inf:
            break
        if excess[place] < 0:
            prices += (distances[place] - distances).clip(min=0)
            path = [place]
            while previous[path[-1]] >= 0:
                path.append(int(previous[path[-1]]))
            return path[::-1]
        unseen[place] = False
        through = distances[place] + np.maximum(costs[place] + prices - prices[place], 0)
        closer = unseen & (through < distances)
        distances[closer], previous[closer] = through[closer], place
    return []
