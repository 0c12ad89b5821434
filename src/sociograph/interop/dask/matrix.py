"""A matrix in blocks of rows on the workers, as the client sees it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from operator import getitem
from typing import Any

import numpy as np

from ...core.edges import lists_each_twice
from ...core.types import Array
from . import blocks
from .blocks import Facts, Layout, Recipe
from .job import Future, Job

ENTRIES_A_BLOCK = 4_000_000  # 48 MB when built, and several times that while its rows are sorted


class Cluster:
    """What all matrices of one graph share: the client, the node names on the workers, and the layout."""

    def __init__(self, client: Any, names: Future, layout: Layout) -> None:
        self.client, self.names, self.layout = client, names, layout
        self.members = [layout.members(block) for block in range(layout.n_blocks)]


class BlockMatrix:
    """The futures of the blocks. The workers free them when this object goes."""

    def __init__(self, cluster: Cluster, futures: list[Future], facts: Facts | None = None) -> None:
        self.cluster, self.futures, self.facts = cluster, futures, facts

    def job(self) -> Job:
        """A new job on this matrix's cluster."""
        return Job(self.cluster.client)

    def by_row(self, function: Callable[..., Array], *vectors: Array) -> Array:
        """One value a node, from a function of a block and some vectors that gives one a row."""
        with self.job() as job:
            parts = job.gather(job.beside(function, self.futures, *map(job.upload, vectors)))
        result = np.empty(self.cluster.layout.n, dtype=parts[0].dtype)
        for nodes, part in zip(self.cluster.members, parts, strict=True):
            result[nodes] = part
        return result

    def merged(self, function: Callable[..., Any], merge: Callable[[list[Any]], Any]) -> Any:
        """A function of each block, merged into one result on the workers."""
        with self.job() as job:
            return job.merged(merge, job.beside(function, self.futures))

    def changed(self, function: Callable[..., blocks.Block], *values: Any) -> BlockMatrix:
        """The matrix of ``function(block, *values)``."""
        with self.job() as job:
            futures = job.beside(function, self.futures, *map(job.upload, values))
            job.gather(job.map(blocks.facts, futures))  # later tasks must know where the blocks are
        return BlockMatrix(self.cluster, futures)

    @cached_property
    def transposed(self) -> BlockMatrix:
        """The transpose. It takes one exchange of all entries, and as much memory again."""
        with self.job() as job:
            recipe = Recipe(self.cluster.layout, directed=True)
            return assemble(job, self.cluster, job.beside(blocks.entries, self.futures), recipe)


def count_blocks(n_entries: int, n_threads: int) -> int:
    """The fewest blocks of a bearable size that give every thread equally many."""
    return n_threads * max(-(-n_entries // (n_threads * ENTRIES_A_BLOCK)), 1)


def assemble(
    job: Job, cluster: Cluster, tables: list[Future], recipe: Recipe, may_be_mirrored: bool = False
) -> BlockMatrix:
    """Send each row of some tables to its blocks, and build those.

    Empties the list ``tables``: each stage must be let go as the next one starts, or the workers would
    hold the edges several times over.
    """
    n_blocks, threads = recipe.layout.n_blocks, job.threads()
    homes = [threads[number % len(threads)] for number in range(n_blocks)]
    tables[:] = job.map(blocks.deal, tables, [recipe] * len(tables))
    tables[:] = [
        job.submit(blocks.joined, job.map(getitem, tables, [number] * len(tables)), on=home)
        for number, home in enumerate(homes)
    ]
    mirrored = False
    if may_be_mirrored:
        counts = job.map(blocks.count_mirrored, tables, range(n_blocks), [recipe.layout] * n_blocks)
        mirrored = lists_each_twice(*map(sum, zip(*job.gather(counts), strict=True)))
    futures = [
        job.submit(blocks.build, tables[number], number, recipe, mirrored, cluster.names, on=home)
        for number, home in enumerate(homes)
    ]
    tables.clear()
    n_edges, n_kept, n_loops, largest, weighted = zip(
        *job.gather(job.map(blocks.facts, futures)), strict=True
    )
    facts = Facts(sum(n_edges), sum(n_kept), sum(n_loops), max(largest), any(weighted))
    return BlockMatrix(cluster, futures, facts)
