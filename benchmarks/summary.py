"""The tables and the chart of the performance page, from the rows that ``--json`` wrote.

python -m benchmarks.summary rows.json --chart docs/images/speed.png
"""

import argparse
import json
import math
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .harness import OURS
from .suites.centrality import LONG

COMPILED = ("igraph", "networkit", "rustworkx", "graph_tool")
TABLES = [
    ["closeness", "harmonic", "betweenness", "edge betweenness"],
    ["weighted closeness", "weighted betweenness"],
    ["pagerank", "eigenvector"],
    ["Louvain", "Leiden"],
]


@dataclass(frozen=True)
class Race:
    """Our time on one case, against the fastest compiled library that gave the same answer."""

    seconds: float
    speed_up: float
    peer: str
    answer: str

    def __str__(self) -> str:
        ratio = f"{self.speed_up:.{0 if self.speed_up >= 10 else 1 if self.speed_up >= 2 else 2}f}x"
        time = f"{self.seconds:.3g} s" if self.seconds >= 1 else f"{self.seconds * 1000:.3g} ms"
        quality = f", Q {self.answer.rpartition(' ')[2]}" if self.answer.startswith("modularity") else ""
        return f"{ratio if self.speed_up >= 1 else f'**{ratio}**'} {self.peer}, {time}{quality}"


def races(rows: list[dict[str, Any]]) -> dict[tuple[str, str], Race]:
    """By job and input."""
    ours = {(row["job"], row["input"]): row["seconds"] for row in rows if row["library"] == OURS}
    peers = defaultdict(list)
    for row in rows:
        if (
            row["library"] in COMPILED
            and math.isfinite(row["our speed-up"])
            and "DIFFERS" not in row["answer"]
        ):
            peers[row["job"], row["input"]].append((row["our speed-up"], row["library"], row["answer"]))
    return {case: Race(ours[case], *min(finished)) for case, finished in peers.items()}


def table(results: dict[tuple[str, str], Race], jobs: list[str]) -> str:
    inputs = dict.fromkeys(name for job, name in results if job in jobs)
    rows = [["graph", *jobs], ["---"] * (len(jobs) + 1)]
    rows += [[name, *(str(results.get((job, name), "")) for job in jobs)] for name in inputs]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def chart(results: dict[tuple[str, str], Race], path: Path) -> None:
    from matplotlib.figure import Figure

    jobs = [job for jobs in TABLES for job in jobs]
    figure = Figure(figsize=(8, 4.4), layout="constrained")
    ax = figure.subplots()
    kinds = {
        False: ("social, web and router graphs", "o", "#0072B2"),
        True: ("grids, roads and lattices", "s", "#E69F00"),
    }
    for is_long, (label, marker, color) in kinds.items():
        points = [
            (race.speed_up, jobs.index(job) + 0.3 * is_long - 0.15)
            for (job, name), race in results.items()
            if job in jobs
            and "path" not in name
            and any(kind in name for kind in [*LONG, "lattice"]) == is_long
        ]
        ax.scatter(*zip(*points, strict=True), marker=marker, color=color, alpha=0.8, label=label)
    ticks = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50]
    ax.axvspan(0.08, 1, color="0.92", zorder=0)
    ax.set(
        xscale="log",
        xlim=(0.08, 60),
        xlabel="speed-up over the fastest of igraph, NetworKit, rustworkx and graph-tool",
    )
    ax.set_xticks(ticks, [f"{tick:g}x" for tick in ticks])
    ax.set_yticks(range(len(jobs)), [job.replace("pagerank", "PageRank") for job in jobs])
    ax.invert_yaxis()
    ax.grid(axis="y", color="0.85")
    ax.set_axisbelow(True)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.summary", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--chart", type=Path, help="also draw the speed-ups into this file")
    options = parser.parse_args()
    results = races([row for file in options.files for row in json.loads(file.read_text())])
    print(*(table(results, jobs) for jobs in TABLES), sep="\n\n")
    if options.chart:
        chart(results, options.chart)


if __name__ == "__main__":
    main()
