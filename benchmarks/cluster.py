"""Measure on a local Dask cluster: ``python -m benchmarks.cluster``.

PageRank runs from Parquet under worker memory limits, on two numbers of edges among the same nodes. Its
client is a new process each time, apart from the scheduler, so that its peak memory is its own.
Betweenness runs on one worker and on two.
"""

import argparse
import multiprocessing
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import dask.dataframe as dd
import numpy as np
import pandas as pd
from distributed import Client, LocalCluster

import sociograph as sg

from .harness import _megabytes, _reset_peak, largest_difference
from .inputs import social_edges

ROWS_A_FILE = 1_000_000
REPEATS = 3  # of betweenness; the best counts


def local_cluster(n_workers: int, memory_limit: str) -> LocalCluster:
    """Worker processes of one thread each, reachable from this machine only."""
    return LocalCluster(
        n_workers=n_workers,
        threads_per_worker=1,
        memory_limit=memory_limit,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )


def write_edges(folder: Path, n_nodes: int, n_rows: int) -> list[str]:
    """Parquet files of directed edges with skewed in-degrees. The first rows give every node an edge."""
    names, files = np.random.default_rng(0).permutation(n_nodes), []
    for first in range(0, n_rows, ROWS_A_FILE):
        rows, generator = np.arange(first, min(first + ROWS_A_FILE, n_rows)), np.random.default_rng(first + 1)
        source = np.where(rows < n_nodes, rows, generator.integers(n_nodes, size=len(rows)))
        target = names[(generator.random(len(rows)) ** 2.5 * n_nodes).astype(np.int64)]
        files.append(str(folder / f"{n_rows}-{first}.parquet"))
        pd.DataFrame({"source": source, "target": target}).to_parquet(files[-1])
    return files


def rank_from_parquet(address: str, files: list[str]) -> tuple[list[str], np.ndarray]:
    """The cells of one row of the table, and the scores."""
    with Client(address) as client:
        workers = set(client.nthreads())
        before, started = _reset_peak(), time.perf_counter()
        graph = sg.from_dask(dd.read_parquet(files), directed=True)
        built = time.perf_counter()
        scores = sg.pagerank(graph)
        ranked, peak = time.perf_counter(), _megabytes("VmHWM")
        worker_peak = max(client.run(_megabytes, "VmHWM").values())
        restarts = len(workers - set(client.nthreads()))
    counts = [graph.n_nodes, graph.n_edges, round(peak), round(peak - before), round(worker_peak), restarts]
    seconds = [f"{built - started:.1f}", f"{ranked - built:.1f}"]
    return [f"{count:,}" for count in counts] + seconds, scores.array


def measure_pagerank(sizes: list[tuple[int, int]], memory_limit: str, check: bool) -> None:
    print(f"\n## PageRank from Parquet, two workers of {memory_limit} each\n")
    header = ["nodes", "edges", "client peak MB", "of which added by the run", "worker peak MB"]
    header += ["workers lost", "from_dask s", "pagerank s", "against one process"]
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for n_nodes, n_rows in sizes:
        with tempfile.TemporaryDirectory() as folder:
            files = write_edges(Path(folder), n_nodes, n_rows)
            with (
                local_cluster(2, memory_limit) as cluster,
                ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
            ):
                os.environ.pop(
                    "MALLOC_TRIM_THRESHOLD_", None
                )  # Dask set it for workers; the client is a plain one
                cells, scores = process.submit(rank_from_parquet, cluster.scheduler_address, files).result()
            verdict = "not compared"
            if check:
                expected = sg.pagerank(sg.from_edges(pd.read_parquet(files), directed=True))
                verdict = largest_difference(scores, expected.array)
        print(f"| {' | '.join(cells)} | {verdict} |", flush=True)


def measure_betweenness(n_nodes: int, memory_limit: str) -> None:
    graph = sg.from_edges(social_edges(n_nodes, 10 * n_nodes))
    print(f"\n## Betweenness of {graph.n_nodes:,} nodes and {graph.n_edges:,} edges\n")
    print("| run on | seconds | speed-up over one worker | against one process |\n|---|---|---|---|")
    started = time.perf_counter()
    expected = sg.betweenness_centrality(graph, workers=1)
    print(f"| one thread, no cluster | {time.perf_counter() - started:.2f} | | |", flush=True)
    best = {}
    for n_workers in (1, 2):
        with local_cluster(n_workers, memory_limit) as cluster, Client(cluster) as client:
            times = []
            for _ in range(REPEATS):
                started = time.perf_counter()
                scores = sg.betweenness_centrality(graph, executor=client, progress=False)
                times.append(time.perf_counter() - started)
        best[n_workers] = min(times)
        cells = f"{best[n_workers]:.2f} | {best[1] / best[n_workers]:.2f}"
        verdict = largest_difference(scores.array, expected.array)
        print(f"| {n_workers} worker{'s' * (n_workers > 1)} | {cells} | {verdict} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.cluster", description=__doc__)
    parser.add_argument("--edges", type=int, default=50_000_000, help="rows of the largest table")
    parser.add_argument("--nodes", type=int, help="its nodes (default: one for every 50 rows)")
    parser.add_argument("--betweenness-nodes", type=int, default=20_000)
    parser.add_argument("--memory-limit", default="1.5GB", help="for each worker")
    parser.add_argument("--only", choices=["pagerank", "betweenness"])
    parser.add_argument("--no-check", action="store_true", help="do not repeat PageRank in this process")
    options = parser.parse_args()
    if options.only != "betweenness":
        nodes, edges = options.nodes or max(options.edges // 50, 4), options.edges
        sizes = [(nodes // 4, edges // 5), (nodes, edges // 5), (nodes, edges)]
        measure_pagerank(sizes, options.memory_limit, not options.no_check)
    if options.only != "pagerank":
        measure_betweenness(options.betweenness_nodes, options.memory_limit)


if __name__ == "__main__":
    main()
