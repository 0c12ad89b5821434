"""A whole first study in a fresh process: imports, a CSV file, five centralities, Leiden and a table."""

import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ..harness import OURS, Case, Entry, largest_difference
from ..inputs import load

SCRIPTS = {
    OURS: """
import sys
import sociograph as sg

graph = sg.read_graph(sys.argv[1])
table = sg.table(
    degree=sg.degree_centrality(graph),
    closeness=sg.closeness_centrality(graph),
    betweenness=sg.betweenness_centrality(graph),
    eigenvector=sg.eigenvector_centrality(graph),
    pagerank=sg.pagerank(graph),
    community=sg.leiden(graph),
)
table.sort_index().to_csv(sys.stdout)
""",
    "pandas with igraph": """
import sys
import igraph
import pandas

graph = igraph.Graph.DataFrame(pandas.read_csv(sys.argv[1]), directed=False, use_vids=False)
columns = {
    "degree": graph.degree(),
    "closeness": graph.closeness(),
    "betweenness": graph.betweenness(),
    "eigenvector": graph.eigenvector_centrality(),
    "pagerank": graph.pagerank(),
    "community": graph.community_leiden("modularity").membership,
}
pandas.DataFrame(columns, index=graph.vs["name"]).sort_index().to_csv(sys.stdout)
""",
}


def _centralities(output: bytes) -> Any:
    """The five columns of scores, each scaled to a largest value of 1."""
    scores = np.loadtxt(io.BytesIO(output), delimiter=",", skiprows=1, usecols=range(1, 6))
    return scores / scores.max(axis=0)


def cases() -> Iterator[Case]:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("LastFM", "facebook_combined"):
            label, graph = load(name)
            path = Path(folder, f"{name}.csv")
            graph.without_loops().largest_component().to_pandas().to_csv(path, index=False)
            commands = {library: [sys.executable, "-c", script, path] for library, script in SCRIPTS.items()}
            entries = {
                library: Entry(command.copy, subprocess.check_output, _centralities)
                for library, command in commands.items()
            }
            yield Case("a whole study", label, entries, largest_difference)
