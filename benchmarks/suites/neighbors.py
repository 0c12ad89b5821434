"""Graphs of each row's ten nearest rows. SOCIOGRAPH_HUGE=1 adds a million rows.

pynndescent is asked for more neighbours than are kept, since that is how its recall is raised to ours.
"""

import os
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np
from scipy.sparse import csr_array

import sociograph as sg

from ..harness import OURS, Case, Entry
from .clustering import blobs, imported, sklearn_neighbors

K = 10
CHECKED_ROWS = 500

Rows = Callable[[], np.ndarray]


@cache
def surface(n: int) -> np.ndarray:
    """Rows on a curved surface of 12 dimensions in 50."""
    generator = np.random.default_rng(0)
    return np.tanh(generator.normal(size=(n, 12)) @ generator.normal(size=(12, 50)) / 3)


@cache
def noise(n: int) -> np.ndarray:
    """Rows without structure, of which no search can leave many out."""
    return np.random.default_rng(0).normal(size=(n, 50))


def groups(n: int) -> np.ndarray:
    return blobs(n, 50, 10, 1.0)


def cases() -> Iterator[Case]:
    for kind in (noise, surface, groups):
        rows = partial(kind, 60_000)
        entries = {
            OURS: Entry(rows, sg.similarity_graph, lambda graph, rows=rows: recall(rows, graph.adjacency)),
            "scikit-learn": Entry(
                imported("sklearn.neighbors", rows), sklearn_neighbors, partial(recall, rows)
            ),
        }
        yield Case("exact neighbours", f"60,000 x 50, {kind.__name__}", entries, _describe)
    for n in (100_000, 1_000_000) if os.environ.get("SOCIOGRAPH_HUGE") else (100_000,):
        for kind, widths in {surface: (11, 15), groups: (11, 30)}.items():
            rows, ours = partial(kind, n), partial(sg.similarity_graph, method="approximate")
            entries = {OURS: Entry(rows, ours, lambda graph, rows=rows: recall(rows, graph.adjacency))}
            for width in widths:
                run = partial(with_pynndescent, width=width)
                entries[f"pynndescent, {width} neighbours"] = Entry(warmed(rows), run, partial(recall, rows))
            yield Case("approximate neighbours", f"{n:,} x 50, {kind.__name__}", entries, _describe)


def with_pynndescent(rows: np.ndarray, width: int) -> csr_array:
    from pynndescent import NNDescent

    found = NNDescent(rows, metric="cosine", n_neighbors=width, random_state=0).neighbor_graph[0][:, : K + 1]
    chosen = csr_array(
        (np.ones(found.size), found.ravel(), np.arange(0, found.size + 1, K + 1)), (len(rows),) * 2
    )
    return chosen + chosen.T


def warmed(rows: Rows) -> Rows:
    """A ``prepare`` that also has pynndescent compile its code, so that this is not timed."""

    def prepare() -> np.ndarray:
        with_pynndescent(rows()[:5000], K + 1)
        return rows()

    return prepare


def recall(rows: Rows, adjacency: Any) -> float:
    """The share of the first rows' true neighbours to which they are linked, whichever end chose."""
    unit, found = rows() / np.linalg.norm(rows(), axis=1, keepdims=True), 0
    for start in range(0, CHECKED_ROWS, 20):
        cosines = unit[start : start + 20] @ unit.T
        np.fill_diagonal(cosines[:, start:], -np.inf)
        nearest = np.argpartition(cosines, -K, axis=1)[:, -K:]
        found += np.count_nonzero(np.take_along_axis(adjacency[start : start + 20].toarray(), nearest, 1))
    return found / (CHECKED_ROWS * K)


def _describe(answer: float, ours: float) -> str:
    return f"recall {answer:.3f}"
