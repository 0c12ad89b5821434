"""Measures of structure straight from their definitions, on a dense matrix of strengths."""

from itertools import permutations

import numpy as np


def dense(graph, weighted=True):
    matrix = graph.matrix(weighted=weighted).toarray()
    np.fill_diagonal(matrix, 0)
    return matrix


def clustering(w):
    """Clemente and Grassi's formula: Barrat's on a symmetric matrix and Fagiolo's on a binary one."""
    a = (w > 0).astype(float)
    closed = np.diag((w + w.T) @ (a + a.T) @ (a + a.T)) / 2
    strength, degree = (w + w.T).sum(axis=1), (a + a.T).sum(axis=1)
    possible = strength * (degree - 1) - (a * a.T * (w + w.T)).sum(axis=1)
    return np.array([c / p if p else np.nan for c, p in zip(closed, possible, strict=True)])


def holes(w):
    """Burt's constraint and effective size."""
    w, n = w + w.T, len(w)
    constraint, size = np.full(n, np.nan), np.full(n, np.nan)
    for i in np.flatnonzero(w.any(axis=1)):
        contacts, p = np.flatnonzero(w[i]), w[i] / w[i].sum()
        constraint[i] = sum(
            (p[j] + sum(p[q] * w[q, j] / w[q].sum() for q in contacts)) ** 2 for j in contacts
        )
        size[i] = sum(1 - sum(p[q] * w[j, q] / w[j].max() for q in contacts) for j in contacts)
    return constraint, size


def cores(w, direction):
    counted = {"out": 1 * (w > 0), "in": 1 * (w.T > 0), "both": 1 * (w > 0) + (w.T > 0)}[direction]
    numbers, inside, k = np.zeros(len(w)), np.ones(len(w), dtype=bool), 1
    while inside.any():
        weak = inside & (counted @ inside < k)
        inside &= ~weak
        if not weak.any():
            numbers[inside], k = k, k + 1
    return numbers


def correlation(w, at_source, at_target):
    source, target = np.nonzero(w)
    x, y = np.asarray(at_source)[source], np.asarray(at_target)[target]
    if len(set(x)) < 2 or len(set(y)) < 2:
        return np.nan
    covariance = np.cov(x, y, aweights=w[source, target])
    return covariance[0, 1] / np.sqrt(covariance[0, 0] * covariance[1, 1])


def mixing(w, classes):
    members = np.equal.outer(classes, sorted(set(classes))).astype(float)
    return members.T @ w @ members


def brokerage(w, classes):
    roles = ["coordinator", "gatekeeper", "representative", "consultant", "liaison"]
    counts = {node: dict.fromkeys(roles, 0) for node in range(len(w))}
    for a, b, c in permutations(range(len(w)), 3):
        if w[a, b] and w[b, c] and not w[a, c]:
            if classes[a] == classes[c]:
                role = "coordinator" if classes[a] == classes[b] else "consultant"
            elif classes[b] == classes[c]:
                role = "gatekeeper"
            else:
                role = "representative" if classes[a] == classes[b] else "liaison"
            counts[b][role] += 1
    return counts
