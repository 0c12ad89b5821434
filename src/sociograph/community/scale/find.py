"""Communities at the scale that the evidence supports, or none."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from ...building.as_graph import as_graph
from ...core.arguments.options import as_generator
from ...core.arrays import with_values, without_loops
from ...core.graph import Graph
from ...core.sides import sides_of
from ...core.threads.batches import count_workers
from ...core.threads.percent import stepping
from ...core.types import Array, GraphLike, Progress, Seed
from ...kernels.components import components
from ...kernels.equal_rows import merged_copies
from ...kernels.modularity import across
from .._leiden.layers import layer_matrices
from .boundaries import Boundaries
from .choice import eligible
from .continua import find_continua
from .evidence import Judge
from .results import Communities, Scale, Scales
from .sweep import Sweep, Trial

_USUAL_PASSES = 7  # of the search; it only scales the bar
# Another pass of Leiden follows one that raised the evidence by this share. Each gains about a third of what
# the last did, so a few are enough.
_WORTHWHILE, _MOST_POLISHES = 0.02, 3


def find_communities(
    graph: GraphLike,
    *,
    weighted: bool = True,
    rng: Seed = 0,
    workers: int | None = None,
    progress: Progress = None,
) -> Communities:
    """Find communities at the scale that the evidence supports, or find that there are none.

    Modularity is maximised over a range of resolutions. The partition that gives the shortest description
    of the graph is kept, and the Leiden algorithm improves it. The description names each node's community,
    and then the edges by a degree-corrected planted partition. Each component is judged on its own, and
    stays whole if no partition of it beats a random graph with the same degrees.

    In a continuum, such as the neighbour graph of a cloud of points, every region looks like a community.
    It is recognised by edges between communities whose ends share many neighbours, or by even degrees
    with boundaries that change from run to run. It is divided only at sharp boundaries, or into communities
    that persist over a range of resolutions.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        Directed or undirected. A two-mode graph whose sides are declared, by the attribute ``type`` or
        ``bipartite``, gets Barber's null model. Self-loops are ignored. With layers, the search gives each
        a null model of its own, as ``leiden`` does, and the evidence is that of their sum. The equal rows
        of a ``similarity_graph`` count as one node.
    weighted : bool, default True
        Whether weights count, as strengths. Their unit does not matter. If they show no communities, the
        bare edges are tried.
    rng : int, Generator or None, default 0
        The seed of the random choices.
    workers : int, optional
        The number of threads. By default graphs of over about 100,000 edges use several. It does not change
        the result.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Communities
        A ``Partition`` into connected communities, largest first. ``significant`` and ``evidence`` say how
        sure it is, ``resolution`` is the scale chosen, and ``scales`` lists those compared.

    See Also
    --------
    leiden : Communities at a resolution that you choose.
    consensus_communities : How sure the community of each node is.
    plot_scales

    References
    ----------
    M. E. J. Newman, "Equivalence between modularity optimization and maximum likelihood methods for community
    detection", Physical Review E 94 (2016).

    L. Zhang and T. P. Peixoto, "Statistical inference of assortative community structures", Physical Review
    Research 2 (2020).

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.datasets.planted_partition(40, 6, 1.0, 0.005)
    >>> sg.find_communities(graph).n_clusters
    40
    >>> sg.find_communities(sg.rewire(graph))
    <Communities: 240 in 1 cluster, not significant; sizes [240]>
    """
    graph, generator = as_graph(graph), as_generator(rng)
    count_workers(workers, False)
    distinct, places = merged_copies(graph)
    with stepping(progress, _USUAL_PASSES, "communities") as step:
        found, is_structured = _search(distinct, weighted, generator, workers, step)
        if not is_structured and weighted and graph.weighted:  # weights that are noise can hide communities
            bare, is_structured = _search(distinct, False, generator, workers, step)
            if is_structured and bare.evidence > found.evidence:
                found = bare
    if distinct is graph:
        return found
    return Communities(graph.nodes, found.labels.take(places), found.evidence, found.scales)


def _search(
    graph: Graph,
    weighted: bool,
    generator: "np.random.Generator",
    workers: int | None,
    step: Callable[[], object],
) -> tuple[Communities, bool]:
    """The communities, and whether any partition of the largest component had evidence."""
    matrix, directed, two_mode = _ties(graph, weighted)
    if not matrix.nnz:
        only = Scale(1.0, min(graph.n_nodes, 1), 1.0, 0.0, False, True)
        return Communities(graph.nodes, np.arange(graph.n_nodes), 0.0, Scales([only])), False
    links = matrix + matrix.T if directed else matrix
    judge = Judge(matrix, directed, two_mode, components(links).astype(np.intp))
    largest = int(judge.n_ties.argmax())
    layers = list(map(without_loops, layer_matrices(graph, True))) if weighted and not two_mode else []
    sweep = Sweep(matrix, directed, judge, generator, workers, layers, step)
    boundaries = Boundaries(links, judge, generator)
    sweep.climb()
    continua = find_continua(sweep, boundaries)
    sweep.descend(thorough=continua.found)
    allowed = eligible(sweep, boundaries, continua)
    choices = np.where(allowed, sweep.evidence(), -np.inf).argmax(axis=0)
    compared, row = list(zip(sweep.trials, allowed[:, largest], strict=True)), choices[largest]
    choices = _polished(sweep, choices, continua.found)
    if (chosen := sweep.trials[choices[largest]]).resolution != compared[row][0].resolution:
        compared.append((chosen, True))
    else:
        compared[row] = chosen, True
    labels = sweep.combined(choices)
    evidence = judge.fit(labels).evidence.sum()
    if not continua.fragmented:
        evidence += _evidence_of_components(matrix, directed, two_mode, judge)
    found = Communities(graph.nodes, labels, evidence, _table(compared, chosen, largest))
    return found, any(scale.evidence > 0 for scale in found.scales)


def _ties(graph: Graph, weighted: bool) -> tuple[csr_array, bool, bool]:
    """The matrix without loops and in a unit of its own, whether it is directed, and whether two-mode."""
    matrix, sides = without_loops(graph.matrix("out", weighted)), sides_of(graph)
    if matrix.nnz and weighted and graph.weighted:
        # Rounding takes off the last digits, which depend on the unit and would decide ties.
        fractions, exponents = np.frexp((matrix.data / matrix.data.max()).clip(1e-100))
        matrix = with_values(matrix, np.ldexp(fractions.astype(np.float32).astype(np.float64), exponents))
    if sides is None:
        return matrix, graph.directed, False
    both_ways = matrix + matrix.T if graph.directed else matrix
    return across(both_ways, False, sides.signs), True, True


def _polished(sweep: Sweep, choices: Array, continuum: Array) -> Array:
    """Run Leiden from the chosen communities while it pays. Components that gain choose the new trial."""
    for _ in range(_MOST_POLISHES):
        labels = sweep.combined(choices)
        fit = sweep.judge.fit(labels)
        if not (divided := fit.n_clusters > 1).any():
            break
        largest = int((sweep.judge.n_ties * divided).argmax())
        resolution = sweep.trials[choices[largest]].resolution
        if not continuum[largest]:
            resolution = float(fit.likeliest_resolutions()[largest]) or resolution
        sweep.trials.append(trial := sweep.improved(labels, resolution, refining=True))
        better = divided & (trial.fit.evidence > fit.evidence)
        better &= ~continuum | (trial.fit.n_clusters <= fit.n_clusters)
        choices = np.where(better, len(sweep.trials) - 1, choices)
        if (trial.fit.evidence - fit.evidence) @ better <= _WORTHWHILE * fit.evidence.sum():
            break
    return choices


def _evidence_of_components(matrix: csr_array, directed: bool, two_mode: bool, judge: Judge) -> float:
    """The evidence that the components are communities themselves, or 0. Isolated nodes have no say."""
    if np.count_nonzero(judge.n_ties) < 2:
        return 0.0
    isolated = judge.sizes.take(judge.parts) == 1
    return max(Judge(matrix, directed, two_mode, isolated.astype(np.intp)).fit(judge.parts).evidence[0], 0.0)


def _table(trials: list[tuple[Trial, bool]], chosen: Trial, part: int) -> Scales:
    """The trials, each with whether it counted, in one component; without steps down that left it alone."""
    rows: list[Scale] = []
    for trial, counted in trials:
        resolution, _, fit = trial
        figures = int(fit.n_clusters[part]), float(fit.inside[part]), float(fit.evidence[part])
        scale = Scale(float(resolution), *figures, not counted, trial is chosen)
        if scale.chosen or not rows or scale[1:4] != rows[-1][1:4] or resolution > rows[-1].resolution:
            rows.append(scale)
    return Scales(rows)
