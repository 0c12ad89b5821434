"""Graphs with planted overlaps, and the plain way to find them that FuzzyMajorClust is compared with."""

import numpy as np

import sociograph as sg


def planted_overlaps(n_groups, size, p_in, p_out, *, weights=None, divided=False, rng=0):
    """A graph in which one node in ten has a second group, and a mask of those nodes.

    A shared node has a full set of ties in both groups or, if ``divided``, half in each. ``weights`` is
    "telling" (0.5 to 1.5 inside groups, 0.1 to 0.8 across) or "noisy" (log-normal everywhere).
    """
    generator = np.random.default_rng(rng)
    n = n_groups * size
    home, shared = np.arange(n) // size, generator.permutation(n) < n // 10
    members = np.eye(n_groups)[home]
    members[shared, (home[shared] + generator.integers(1, n_groups, shared.sum())) % n_groups] = 1
    members[shared] /= 2 if divided else 1
    inside = generator.random((n, n)) < p_in * np.minimum(members @ members.T, 1)
    matrix = (inside | (generator.random((n, n)) < p_out)).astype(float)
    if weights == "telling":
        matrix *= np.where(inside, generator.uniform(0.5, 1.5, (n, n)), generator.uniform(0.1, 0.8, (n, n)))
    elif weights == "noisy":
        matrix *= generator.lognormal(0, 0.7, (n, n))
    return sg.from_adjacency(np.triu(matrix, 1) + np.triu(matrix, 1).T), shared


def runner_up_shares(graph, labels):
    """The share of each node's strength that goes to its second cluster."""
    pull = graph.adjacency @ np.eye(max(labels) + 2)[labels]
    return np.sort(pull, axis=1)[:, -2] / np.maximum(pull.sum(axis=1), 1e-300)


def is_shared(cover):
    return np.diff(cover.memberships.indptr) > 1


def f1(found, truth):
    return 2 * np.sum(found & truth) / (found.sum() + truth.sum())
