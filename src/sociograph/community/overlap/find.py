"""Overlapping communities with nothing to tune, or the finding that there are none."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from ...building.as_graph import as_graph
from ...core.arguments.options import as_generator
from ...core.arrays import rescaled, without_loops
from ...core.nodes import Nodes
from ...core.results.cover import Cover
from ...core.threads.progress import reporting
from ...core.types import Array, GraphLike, Progress, Seed
from ...kernels.components import components
from ...kernels.equal_rows import merged_copies
from ...kernels.votes import best_of_rows
from ..scale.find import find_communities
from ..scale.results import Communities
from . import moves
from .background import Background
from .members import Members
from .search import MOST_ROUNDS, search

_LEAST_EVIDENCE = 3.0  # nats, or odds of 20 to 1
_COARSE = 1.05  # tiles with this multiple of its evidence show that a partition was kept coarse
# In a continuum, overlaps multiply the evidence for tiles by about 1, plus 0.4 for each further group that a
# node has on average. Where groups truly overlap, it is plus 0.85 or more.
_OVER_TILES, _FOR_EACH_OVERLAP = 1.1, 0.6
_APART = 0.7  # the share of its members' edges from which a cluster stands apart
# Where more than this share of the nodes is in no group, so many of them can stand apart by chance.
_MANY_OUTSIDE, _BY_CHANCE = 0.2, 4
_CLOSE_KNIT = 8  # ties of the average member, from which a single one does not make a member


class OverlappingCommunities(Cover):
    """A ``Cover`` from ``overlapping_communities``, with the evidence for it."""

    def __init__(self, nodes: Nodes, shares: csr_array, evidence: float) -> None:
        super().__init__(nodes, shares, "community")
        self._evidence = float(evidence)

    @property
    def evidence(self) -> float:
        """The log-odds of the groups against a random graph with the same degrees, in nats; 0 without any."""
        return self._evidence

    @property
    def significant(self) -> bool:
        """Whether there is evidence of groups. If not, there are none and every node has ``{}``."""
        return self._evidence > 0

    def _title(self) -> str:
        verdict = f"evidence {self._evidence:,.0f} nats" if self.significant else "not significant"
        return f"{super()._title()}, {verdict}"


def overlapping_communities(
    graph: GraphLike,
    *,
    weighted: bool = True,
    rng: Seed = 0,
    workers: int | None = None,
    progress: Progress = None,
) -> OverlappingCommunities:
    """Find communities that may overlap, and their number, or find that there are none.

    A node can be in one group, in several or in none. Each group gives its members a share of their edges,
    and the other edges are stray. The search starts from ``find_communities``, and fits that model by belief
    propagation. It splits, merges and seeds groups, and keeps those that shorten the description of the
    graph.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        In a directed graph, a tie has the weight of its edges both ways. Self-loops are ignored.
    weighted : bool, default True
        Whether weights count. How much a heavier edge says about groups is learnt from the graph, so the
        unit does not matter.
    rng : int, Generator or None, default 0
        The seed of the random choices.
    workers : int, optional
        The number of threads for ``find_communities``. It does not change the result.
    progress : bool or callable, optional
        Whether to show a bar, or a function ``(done, total)`` that follows the rounds of the search.

    Returns
    -------
    OverlappingCommunities
        A ``Cover`` with ``significant`` and ``evidence``. A node's shares say how its ties divide among its
        groups, and ``groups()`` needs no threshold.

    See Also
    --------
    clique_communities : Groups of cliques that overlap, by a fixed rule.
    overlapping_nmi : How far two sets of groups agree.

    References
    ----------
    B. Ball, B. Karrer and M. E. J. Newman, "Efficient and principled method for detecting communities in
    networks", Physical Review E 84 (2011).

    Examples
    --------
    >>> import sociograph as sg
    >>> graph, groups = sg.datasets.planted_cover(300, 8, 40, 0.5, 0.005)
    >>> found = sg.overlapping_communities(graph)
    >>> found.n_clusters, sg.overlapping_nmi(found, groups) > 0.98
    (8, True)
    >>> sg.overlapping_communities(sg.rewire(graph)).significant
    False
    """
    graph, generator = as_graph(graph), as_generator(rng)
    nodes, (graph, places) = graph.nodes, merged_copies(graph)
    with reporting(progress, 2 * MOST_ROUNDS, "overlapping communities") as report:
        crisp = find_communities(graph, weighted=weighted, rng=generator, workers=workers, progress=False)
        links = rescaled(without_loops(graph.matrix("out", weighted)))
        links = (links + links.T).tocsr() if graph.directed else links
        # Nodes without ties are left out, and those of a cluster stand together, which reads memory in order.
        order = crisp.labels.argsort(kind="stable")
        order = order[np.diff(links.indptr).take(order) > 0]
        if not len(order):
            return OverlappingCommunities(nodes, csr_array((len(nodes), 0)), 0.0)
        links = links[order][:, order].sorted_indices()
        members, evidence = _groups(links, crisp.labels.take(order), crisp, generator, report)
        report(2 * MOST_ROUNDS)
    ties = members.ties.astype(np.float64)
    shares = ties / np.bincount(members.node, ties).take(members.node)
    matrix = csr_array((shares, (order.take(members.node), members.group)), (graph.n_nodes, members.n_groups))
    return OverlappingCommunities(nodes, matrix[places], evidence)


def _groups(
    links: csr_array,
    labels: Array,
    crisp: Communities,
    generator: "np.random.Generator",
    report: Callable[[int], object],
) -> tuple[Members, float]:
    """The memberships that hold, and their evidence. ``labels`` are those of ``crisp``, in matrix order."""

    def fitted(start: Array, done: int) -> tuple[Background, Members, float]:
        background = Background(links, start)
        first = moves.from_labels(background, start, background.counts)
        members, evidence = search(background, first, generator, lambda rounds: report(done + rounds))
        return background, _likely(members), evidence

    tiles = max((scale.evidence for scale in crisp.scales if scale.blurred), default=0.0)
    if tiles:  # that is the evidence in the largest component alone
        tiles *= links.nnz / np.bincount(components(links), np.diff(links.indptr)).max()
    # Overlaps can look like a continuum, and leave a partition whose few clusters would soak up all edges.
    is_whole = any(scale.chosen and scale.n_clusters == 1 for scale in crisp.scales)
    if is_whole or not crisp.significant or tiles > _COARSE * crisp.evidence:
        background, members, evidence = fitted(np.arange(len(labels)), 0)
        further = len(members.node) / max(len(np.unique(members.node)), 1) - 1
        needed = max(tiles, crisp.evidence) * (_OVER_TILES + _FOR_EACH_OVERLAP * further)
        if members.n_groups and evidence > max(needed, _LEAST_EVIDENCE):
            return members, evidence
        if not crisp.significant:
            return members.where(np.zeros(len(members.node), dtype=bool)), 0.0
    background, members, evidence = fitted(labels, MOST_ROUNDS)
    return _with_lost_clusters(background, members, labels), max(evidence, crisp.evidence)


def _likely(members: Members) -> Members:
    """The memberships that are more likely than not. A node that is likely in some group keeps its best."""
    keep, best = members.chance > 0.5, best_of_rows(members.node, members.chance)
    keep[best] = np.bincount(members.node, members.chance).take(members.node.take(best)) > 0.5
    members = members.where(keep)
    typical = members.by_group(members.ties) / np.bincount(members.group)
    members = members.where((members.ties > 1) | (typical < _CLOSE_KNIT).take(members.group))
    return members.where(np.bincount(members.group).take(members.group) > 1)


def _with_lost_clusters(background: Background, members: Members, labels: Array) -> Members:
    """Add the clusters of a significant partition that stand apart, but most of whose nodes are in no group.

    A partition is cheaper to name, so it shows groups that are too small or faint for the model with
    overlaps. If that model found none at all, every cluster is added.
    """
    clusters = moves.from_labels(background, labels, background.counts)
    is_out = np.bincount(members.node, minlength=background.n_nodes).take(clusters.node) == 0
    is_lost = 2 * clusters.by_group(is_out) > np.bincount(clusters.group)
    if members.n_groups:
        volumes = clusters.by_group(background.reach.take(clusters.node))
        ties = clusters.by_group(clusters.ties)
        has_cycle = ties >= 2 * np.bincount(clusters.group)  # a tree that hangs on a group is none itself
        is_lost &= (ties >= volumes) | (has_cycle & (ties >= _APART * volumes))
    if clusters.by_group(is_out) @ ~is_lost > _MANY_OUTSIDE * background.n_nodes:
        is_lost &= np.bincount(clusters.group) > _BY_CHANCE
    lost = clusters.where(is_lost.take(clusters.group))
    return members.joined(lost.node, lost.group + members.n_groups, lost.chance, lost.ties)
