"""Communities over time."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from ...building.as_graph import as_graph
from ...community import Matching
from ...core.arguments.options import as_generator, check_number
from ...core.arrays import without_loops
from ...core.errors import InputTypeError
from ...core.graph import Graph
from ...core.nodes import number_names
from ...core.results.partition import Partition
from ...core.threads.progress import reporting
from ...core.types import Array, GraphLike, Progress, Seed
from .chains import refined
from .layers import Layer, divided, layers_of
from .model import without_idle_divisions
from .numbering import Numbering, numbered
from .results import Tracking
from .timing import carried_through, regrouped

_FINER = 2.0  # times the resolution; at 1, modularity hides the halves of a small community
_PASSES = 2  # the second starts from better labels, and so times events better
_NO_LINKS = np.zeros((0, 2), dtype=np.intp)


def track_communities(
    snapshots: Mapping[Hashable, GraphLike] | Iterable[GraphLike],
    *,
    resolution: float = 1.0,
    weighted: bool = True,
    rng: Seed = 0,
    progress: Progress = None,
) -> Tracking:
    """Find the communities of each snapshot, with its neighbours in time as evidence, and follow their lives.

    The Leiden algorithm first divides each snapshot together with the five before and after it, whose
    weights fall with each step. Divisions with less smoothing propose merges and splits. Each is moved to
    the step at which the snapshots' own ties show it, or dropped if they do not. Last, each node's community
    is taken as a Markov chain, and its likeliest course is found under a planted partition.

    Communities are matched by the rule of ``match_communities``, against where their members were last seen.
    So they keep their numbers through empty snapshots, and while their members are away. Like ``leiden``, it
    divides even a random graph.

    Parameters
    ----------
    snapshots : Snapshots, or dict or list of graphs
        In the order of time. Nodes are matched by name, and may come and go. Direction and self-loops are
        ignored.
    resolution : float, default 1
        That of modularity. Higher values give smaller communities.
    weighted : bool, default True
        Whether weights count. They do so by their logarithm, so that a few heavy pairs do not decide.
    rng : int, Generator or None, default 0
        The seed of the random choices.
    progress : bool or callable, optional
        Whether to show a progress bar, or a function ``(done, total)``.

    Returns
    -------
    Tracking
        With ``partitions``, ``events`` and ``lifecycles``.

    See Also
    --------
    plot_timeline, plot_alluvial

    Examples
    --------
    >>> import sociograph as sg
    >>> apart = sg.datasets.planted_partition(3, 10, 0.9, 0.02)
    >>> joined = apart.with_edges([(u, v) for u in range(10) for v in range(10, 20)])
    >>> sg.track_communities({2021: apart, 2022: apart, 2023: joined}, weighted=False).events
    [Event(time=2023, kind='merged', before=(0, 1), after=(0,))]
    """
    times, graphs = _listed(snapshots)
    resolution, generator = check_number("resolution", resolution, above=0), as_generator(rng)
    positions, nodes = number_names([graph.nodes.array for graph in graphs])
    steps = [step for step, graph in enumerate(graphs) if without_loops(graph.adjacency).nnz]
    if not steps:
        return Tracking(times, [_partition(graph, np.full(len(graph), -1)) for graph in graphs])
    with reporting(progress, 3 * len(steps) + _PASSES, "tracking") as report:
        layers = layers_of([graphs[t] for t in steps], [positions[t] for t in steps], len(nodes), weighted)
        labels = _labels(layers, len(nodes), resolution, generator, report)
    numberings = numbered(layers, labels, len(nodes))
    found = dict(zip(steps, zip(layers, labels, numberings, _ends(numberings), strict=True), strict=True))
    partitions, last, n_numbers = [], np.full(len(nodes), -1), 0
    for step, (graph, places) in enumerate(zip(graphs, positions, strict=True)):
        if step not in found:
            partitions.append(_partition(graph, np.full(len(graph), -1), n_numbers=n_numbers))
            continue
        layer, clusters, (numbers, links), ended = found[step]
        if not n_numbers:  # the first communities continue themselves, since nothing shows their birth
            links = np.column_stack([numbers, numbers])[numbers >= 0]
        last[layer.nodes], n_numbers = numbers[clusters], max(n_numbers, int(numbers.max()) + 1)
        # A node without ties stays where it was, as long as that community is there.
        now = np.where(np.isin(last[places], numbers), last[places], -1)
        partitions.append(_partition(graph, now, ended, links, n_numbers))
    return Tracking(times, partitions)


def _listed(snapshots: Any) -> tuple[list[Any], list[Graph]]:
    is_graph = isinstance(snapshots, Graph) or issparse(snapshots) or hasattr(snapshots, "is_directed")
    if is_graph or isinstance(snapshots, str) or not isinstance(snapshots, Iterable):
        raise InputTypeError(
            'track_communities needs a series of graphs, such as graph.snapshots("1D") or a list, not '
            f"{type(snapshots).__name__}."
        )
    named = snapshots if isinstance(snapshots, Mapping) else dict(enumerate(snapshots))
    return list(named), [as_graph(graph, "track_communities") for graph in named.values()]


def _labels(
    layers: list[Layer],
    n: int,
    resolution: float,
    generator: "np.random.Generator",
    report: Callable[[int], object],
) -> list[Array]:
    done = count(1)

    def communities(matrices: list[csr_array], resolution: float) -> Iterator[Array]:
        for clusters in divided(matrices, resolution, generator):
            report(next(done))
            yield clusters

    blurred = [layer._replace(ties=layer.near) for layer in layers]
    labels = list(communities([layer.wide for layer in layers], resolution))
    # Smoothing hides what lasts only a few steps, so less of it, and none, propose merges and splits.
    finer = map(
        without_idle_divisions, blurred, communities([layer.near for layer in layers], _FINER * resolution)
    )
    labels = list(map(partial(regrouped, is_fitted=True), blurred, labels, finer))
    alone = list(communities([layer.ties for layer in layers], resolution))
    for _ in range(_PASSES):
        labels = list(map(without_idle_divisions, blurred, labels))
        labels = list(map(partial(regrouped, is_fitted=True), layers, labels, alone))
        labels = carried_through(layers, labels, n)
        labels = carried_through(layers[::-1], labels[::-1], n)[::-1]
        labels = refined(layers, labels, [numbers for numbers, _ in numbered(layers, labels, n)], n)
        report(next(done))
    return labels


def _ends(numberings: Sequence[Numbering]) -> list[Array]:
    """For each layer, the communities of the one before that nothing ever continues."""
    last_link = np.full(max(int(numbers.max()) for numbers, _ in numberings) + 2, -1)
    for step, (_, links) in enumerate(numberings):
        last_link[links[:, 0]] = step
    ends = [_NO_LINKS[:, 0]]
    for step, (numbers, _) in enumerate(numberings[:-1]):
        ends.append(numbers[(numbers >= 0) & (last_link[numbers] <= step)])
    return ends


def _partition(
    graph: Graph, labels: Array, ended: Array = _NO_LINKS[:, 0], links: Array = _NO_LINKS, n_numbers: int = 0
) -> Matching:
    clusters = Partition(graph.nodes, labels, "community")
    numbers = np.zeros(clusters.n_clusters, dtype=np.int64)
    numbers[clusters.labels[labels >= 0]] = labels[labels >= 0]
    return Matching(clusters, numbers, ended, links, n_numbers)
