"""The rules of activation on dense matrices and on single paths, written straight from their definitions."""

from collections import defaultdict

import numpy as np


def transfer(weights, beta=1.0):
    out = weights.sum(axis=1, keepdims=True)
    return weights / np.where(out > 0, out, 1.0) ** beta


def spread(matrix, start, steps, threshold=0.0, accumulate=False):
    scores, frontier = start.copy(), start.copy()
    for _ in range(steps):
        if accumulate:
            scores = scores + scores @ matrix
            scores[scores < threshold] = 0
        else:
            frontier = frontier @ matrix
            frontier[frontier < threshold] = 0
            scores = scores + frontier
    return scores


def fire(weights, start, threshold, decay):
    levels, fired = start.copy(), np.zeros(len(start), dtype=bool)
    while (firing := (levels > threshold) & ~fired).any():
        levels = np.clip(levels + decay * (levels * firing) @ weights, 0, 1)
        fired |= firing
    return levels


def diffuse(weights, start, steps, retention, loss, threshold, injections):
    keeps = np.where(weights.any(axis=1), retention, 1.0)
    held = start.copy()
    for step in range(1, steps + 1):
        held = (held * keeps + (held * (1 - keeps)) @ transfer(weights)) * (1 - loss)
        held[held < threshold] = 0
        held = held + injections.get(step, 0)
    return held


def personalised_pagerank(weights, start, damping):
    restart = start / start.sum()
    walk = np.where(weights.any(axis=1, keepdims=True), transfer(weights), restart)
    return np.linalg.solve(np.eye(len(start)) - damping * walk.T, (1 - damping) * restart)


def path_amounts(matrix, start, steps, keeps=None):
    """The amount on every path. With ``keeps``, that share waits at each node, and only the end counts."""
    parcels = {(int(node),): start[node] for node in np.flatnonzero(start)}
    arrived = dict(parcels)
    for _ in range(steps):
        moved = defaultdict(float)
        for path, amount in parcels.items():
            if keeps is not None and keeps[path[-1]]:
                moved[path] += amount * keeps[path[-1]]
            for node in np.flatnonzero(matrix[path[-1]]).tolist():
                moved[(*path, node)] += amount * matrix[path[-1], node]
        parcels = dict(moved)
        arrived.update(parcels)
    return arrived if keeps is None else parcels


def inhibition(weights, basket, without=None):
    """Ridge regression of a basket of items on the users (the rows of ``weights``), solved directly."""
    linked = weights > 0
    damped = np.log1p(weights / np.exp(np.log(weights[linked]).mean()))
    per_user, per_item = (
        np.where(total > 0, total, 1.0) for total in (damped.sum(axis=1), damped.sum(axis=0))
    )
    scaled = damped / np.outer(per_user**0.25, per_item**0.15)
    ridge = 200 * (scaled[linked] ** 2).mean()
    if without is not None:
        basket = damped[without] / damped[without][linked[without]].mean()
    near = linked @ basket > 0
    rows = scaled[near & (np.arange(len(near)) != without)]
    users = np.linalg.solve(rows @ rows.T + ridge * np.eye(len(rows)), rows @ (basket / per_item**0.15))
    return users @ rows * per_item**0.15, rows.any(axis=0) & (basket == 0)
