"""The communities on which many runs of Leiden agree."""

import numpy as np

from ..building.as_graph import as_graph
from ..core.arguments.options import as_generator, check_integer, check_number
from ..core.nodes import Nodes
from ..core.results.partition import Partition
from ..core.results.scores import Scores
from ..core.threads.meter import portion
from ..core.threads.percent import metering
from ..core.types import Array, GraphLike, Progress, Seed
from ..kernels.coarsening import coarse_graph
from ..kernels.components import linked
from ..kernels.votes import best_of_rows
from ._leiden.ensemble import Ensemble
from ._leiden.layers import layer_matrices
from ._modularity import modularity

_FRAGMENT = 4  # times its own size; a group that is over a quarter of its community can stand alone


class Consensus(Partition):
    """A ``Partition`` from ``consensus_communities``, with each node's ``confidence``."""

    def __init__(self, nodes: Nodes, labels: Array, confidence: Array, objective: float) -> None:
        super().__init__(nodes, labels, "community", objective=objective)
        self._confidence = Scores(nodes, confidence, "confidence")

    @property
    def confidence(self) -> Scores:
        """For each node, the share of its community's other members that a run puts with it, on average.

        For a node that is a community of its own, it is the share of the runs that leave it alone.
        """
        return self._confidence


def consensus_communities(
    graph: GraphLike,
    *,
    n_runs: int = 16,
    resolution: float = 1.0,
    weighted: bool = True,
    rng: Seed = 0,
    workers: int | None = None,
    progress: Progress = None,
) -> Consensus:
    """Find the communities on which many runs of ``leiden`` agree, and how sure each node's place is.

    Neighbours that every run puts together form groups, and Leiden runs as often again on the small graph of
    these. Linked groups then join if most runs put them together. Last, a fragment, which the runs place in
    communities of over four times its size, joins the neighbouring group that it is with most often. The
    result depends far less on the seed than one run does.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Directed or undirected, and possibly with layers.
    n_runs : int, default 16
        How many times Leiden runs. The time grows in proportion.
    resolution : float, default 1
        As for ``leiden``. ``find_communities(graph).resolution`` is the one that the evidence supports.
    weighted : bool, default True
        Whether weights count, as strengths.
    rng : int, Generator or None, default 0
        The seed of the random choices.
    workers : int, optional
        The number of threads. It does not change the result.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Consensus
        A ``Partition`` into connected communities, largest first, with their modularity as the
        ``objective`` and a ``confidence`` from 0 to 1 for each node.

    See Also
    --------
    find_communities : Whether there are communities at all.

    References
    ----------
    A. Lancichinetti and S. Fortunato, "Consensus clustering in complex networks", Scientific Reports 2
    (2012).

    Examples
    --------
    >>> import sociograph as sg
    >>> found = sg.consensus_communities(sg.datasets.karate_club())
    >>> found.sizes.tolist(), found.confidence[0]
    ([12, 11, 6, 5], 1.0)
    """
    graph, generator = as_graph(graph), as_generator(rng)
    n_runs = check_integer("n_runs", n_runs, 1)
    resolution = check_number("resolution", resolution, at_least=0)
    layers = layer_matrices(graph, weighted) or [graph.matrix("out", weighted)]
    ensemble = Ensemble(layers, graph.directed, resolution, workers)
    with metering(progress, "consensus"):
        with portion(0.75):
            runs = ensemble.runs(n_runs, generator)
        labels, (source, target, _) = runs[0], graph.pairs()
        if graph.n_edges and n_runs > 1:
            cores = _cores(runs, source, target)
            merged = [coarse_graph(layer, cores, graph.directed) for layer in layers]
            with portion(0.5):
                more = ensemble._replace(layers=merged).runs(n_runs, generator)
            labels = _agreed(runs + [found.take(cores) for found in more], cores, source, target)
        # Leiden settles a tie alike in most runs, which steadies the result but is no ground for trust.
        confidence = _confidence(ensemble.shaken(runs, generator), labels)
    objective = modularity(graph, labels, resolution=resolution, weighted=weighted)
    return Consensus(graph.nodes, labels, confidence, objective)


def _cores(runs: list[Array], source: Array, target: Array) -> Array:
    """Labels from 0 that join the ends of each edge that no run cuts."""
    always = _votes(runs, source, target) == len(runs)
    return linked(source[always], target[always], len(runs[0]))


def _agreed(runs: list[Array], labels: Array, source: Array, target: Array) -> Array:
    """Join linked groups that most runs put together, and then the fragments."""
    for fragments in (False, True):
        while True:
            apart = labels.take(source) != labels.take(target)
            source, target = source[apart], target[apart]
            joiners, hosts = _joins(runs, labels, labels.take(source), labels.take(target), fragments)
            if not len(joiners):
                break
            labels = linked(joiners, hosts, labels.max() + 1).take(labels)
    return labels


def _joins(
    runs: list[Array], labels: Array, one: Array, other: Array, fragments: bool
) -> tuple[Array, Array]:
    """The groups that join a neighbour, and which. A group is wherever a run puts most of its members."""
    sizes = np.bincount(labels)
    places = [_commonest(labels, run) for run in runs]
    pairs = np.unique(np.append(one, other).astype(np.int64) * len(sizes) + np.append(other, one))
    group, neighbor = np.divmod(pairs, len(sizes))
    votes = _votes(places, group, neighbor)
    if fragments:
        usual = np.median([np.bincount(run).take(place) for run, place in zip(runs, places, strict=True)], 0)
        may_join = (votes > 0) & (_FRAGMENT * sizes < usual).take(group)
    else:
        may_join = 2 * votes > len(runs)
    may_join &= sizes.take(group) <= sizes.take(neighbor)
    group, neighbor = group[may_join], neighbor[may_join]
    best = best_of_rows(group, votes[may_join] + sizes.take(neighbor) / (len(labels) + 1))
    return group[best], neighbor[best]


def _votes(runs: list[Array], one: Array, other: Array) -> Array:
    """In how many runs each pair is together."""
    votes = np.zeros(len(one), dtype=np.intp)
    for run in runs:
        votes += run.take(one) == run.take(other)
    return votes


def _commonest(labels: Array, run: Array) -> Array:
    """For each label, the commonest cluster of its members in a run."""
    cells, counts = np.unique(labels.astype(np.int64) * len(run) + run, return_counts=True)
    return cells[best_of_rows(cells // len(run), counts)] % len(run)


def _confidence(runs: list[Array], labels: Array) -> Array:
    fellows, total = np.bincount(labels).take(labels) - 1, np.zeros(len(labels))
    for run in runs:
        _, cell, counts = np.unique(
            labels.astype(np.int64) * len(run) + run, return_inverse=True, return_counts=True
        )
        total += np.where(fellows > 0, counts.take(cell) - 1, np.bincount(run).take(run) == 1)
    return total / len(runs) / np.maximum(fellows, 1)
