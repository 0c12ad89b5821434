"""Graphs whose communities are known: real ones from ``SOCIOGRAPH_DATA``, and generated ones.

Each comes with its classes as the node attribute "truth".
"""

import numpy as np

import sociograph as sg

from .inputs import data_file

# name: the file of the graph, and the attribute or the file that holds the classes
REAL = {
    "karate": ("classic/karate.gml", "gt"),
    "dolphins": ("classic/dolphins.gml", "group"),
    "football": ("classic/football.gml", "value"),
    "polblogs": ("classic/polblogs.gml.gz", "value"),
    "email-Eu-core": ("classic/email-Eu-core.txt.gz", "classic/email-Eu-core.clusters"),
    "LastFM": ("midsize/lastfm_asia_edges.csv.gz", "midsize/lastfm_asia_target.csv.gz"),
    "as-caida": ("midsize/as-caida2009.edges.gz", "midsize/as-caida2009.clusters.gz"),
}


def real(name: str, directed: bool = False) -> sg.Graph:
    """The largest component of a real graph, without weights or self-loops."""
    file, classes = REAL[name]
    if "/" in classes:
        graph = sg.read_edgelist(data_file(file), directed=directed)
        options = {"delimiter": ",", "skiprows": 1} if ".csv" in classes else {}
        truth = dict(np.loadtxt(data_file(classes), dtype=int, **options).tolist())
        graph = graph.with_node_data(truth={node: truth[node] for node in graph.nodes})
    else:
        graph = sg.read_graph(data_file(file))
        graph = graph.with_node_data(truth=graph.node_data[classes])
    graph = graph.without_loops().largest_component()
    matrix = graph.matrix("out" if directed else "both", weighted=False)
    return _with_truth(sg.from_adjacency(matrix, directed=directed), np.array(graph.node_data["truth"]))


def lfr(n: int, mixing: float, *, mean_degree: float = 20, rng: int = 0) -> sg.Graph:
    """A graph after Lancichinetti, Fortunato and Radicchi (2008), with power-law degrees and group sizes.

    Degrees have exponent 2 and reach 2.5 times their mean; sizes have exponent 1 and run from 20 to 100.
    Edge ends are paired at random, a share ``mixing`` of them across the whole graph. Loops and repeats
    are dropped.
    """
    generator = np.random.default_rng(rng)
    degrees = mean_degree / (0.4 + 1.6 * generator.random(n))
    inner = np.sort((degrees * (1 - mixing) + generator.random(n)).astype(int))
    outer = (np.sort(degrees) * mixing + generator.random(n)).astype(int)
    sizes = (20 * 5 ** generator.random(n // 20)).astype(int)
    sizes = sizes[: sizes.cumsum().searchsorted(n, side="right")]
    sizes[-1] += n - sizes.sum()
    places = np.arange(len(sizes)).repeat(sizes)
    # Nodes are in order of degree, and those of high degree get the places in large groups more often.
    truth = places[(sizes[places] * generator.uniform(0.3, 1, n)).argsort()]
    ends = generator.permutation(np.arange(n).repeat(inner))
    inside = _paired(ends[truth[ends].argsort(kind="stable")])
    between = _paired(generator.permutation(np.arange(n).repeat(outer)))
    return _simple(np.vstack([inside, between]), truth)


def ring_of_cliques(n_cliques: int, size: int) -> sg.Graph:
    """Cliques, each joined to the next by one edge."""
    starts = np.arange(n_cliques) * size
    inside = (starts[:, None, None] + np.column_stack(np.triu_indices(size, 1))).reshape(-1, 2)
    links = np.column_stack([starts + 1, np.roll(starts, -1)])
    return _simple(np.vstack([inside, links]), np.arange(n_cliques).repeat(size))


def random_graph(kind: str, n: int, mean_degree: int, rng: int = 0) -> sg.Graph:
    """A graph without communities, whose degrees are "uniform" (Poisson), "skewed" or "regular"."""
    generator, n_ends = np.random.default_rng(rng), n * mean_degree
    shares = np.arange(1, n + 1) ** (-2 / 3 if kind == "skewed" else 0.0)  # degrees of exponent 2.5
    if kind == "regular":
        ends = generator.permutation(n_ends) % n
    else:
        ends = generator.choice(n, n_ends, p=shares / shares.sum())
    return _simple(_paired(ends), np.zeros(n, dtype=int))


def blobs(sizes: list[int], n_features: int, distance: float, rng: int = 0) -> sg.Graph:
    """The ten nearest neighbours of points in Gaussian clouds of unit variance, ``distance`` apart."""
    truth = np.arange(len(sizes)).repeat(sizes)
    points = np.random.default_rng(rng).normal(size=(len(truth), n_features))
    angles = 2 * np.pi * truth / len(sizes)
    radius = distance / 2 / np.sin(np.pi / max(len(sizes), 2))
    points[:, :2] += radius * np.column_stack([np.cos(angles), np.sin(angles)])
    return _with_truth(sg.similarity_graph(points, n_neighbors=10, metric="euclidean"), truth)


def digits(n_neighbors: int = 10) -> sg.Graph:
    """The nearest neighbours of scikit-learn's 1,797 handwritten digits."""
    from sklearn.datasets import load_digits

    points, truth = load_digits(return_X_y=True)
    return _with_truth(sg.similarity_graph(points, n_neighbors=n_neighbors), truth)


def _paired(ends: np.ndarray) -> np.ndarray:
    return ends[: len(ends) // 2 * 2].reshape(-1, 2)


def _simple(edges: np.ndarray, truth: np.ndarray) -> sg.Graph:
    edges = edges[edges[:, 0] != edges[:, 1]]
    return _with_truth(sg.from_edges(edges, source=0, target=1, nodes=range(len(truth))), truth)


def _with_truth(graph: sg.Graph, truth: np.ndarray) -> sg.Graph:
    return graph.with_node_data(truth=truth)
