"""Partitions from the lowest eigenvectors of the Laplacian."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from ...building.as_graph import as_undirected
from ...clustering import kmeans
from ...core.arguments.options import as_generator, check_choice, check_integer
from ...core.arrays import entry_rows
from ...core.graph import Graph
from ...core.results.partition import Partition
from ...core.threads.percent import Report, reporting_percent, stage
from ...core.types import Array, GraphLike, Progress, Seed
from ..cuts import check_n_clusters, node_volumes, normalized_cut_of
from .eigensolver import TOLERANCE, lowest_pairs
from .embedding import Components, signed

_DIGITS = 9  # entries of a vector, or cuts, that agree in this many tie
_GAP_TOLERANCE = 0.01  # of a residual. Eigenvalues are then good to about its square
_GROUPING_TOLERANCE = 1e-4  # k-means needs only the span of the vectors, and few digits of that
_SWEEP_TOLERANCE = 1e-6  # a sweep needs only the order of the entries
_VECTORS_SHARE = 0.9  # of the progress bar. k-means takes the rest
_FIRST_GAP = 0.15  # the gap after the trivial eigenvalue is wide in any small world, so it counts for less


def spectral_bisection(
    graph: GraphLike,
    *,
    split: Literal["sweep", "zero", "median"] = "sweep",
    normalized: bool | None = None,
    weighted: bool = True,
    progress: Progress = None,
) -> Partition:
    """Two groups, from the order of the nodes along the ``fiedler_vector``.

    Equal entries go in node order. A disconnected graph is split into its largest component and the rest,
    except that "median" fills one half with the largest components, and splits the one that does not fit.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        An undirected graph.
    split : {"sweep", "zero", "median"}, default "sweep"
        Where to split. "sweep" tries every place and takes the least ``normalized_cut``; of equal cuts, the
        most even. "zero" separates the positive entries from the rest, and "median" the first half, rounded
        down.
    normalized : bool, optional
        Whether to use the normalised Laplacian. By default "zero" and "median" use the plain one, and
        "sweep" tries both.
    weighted : bool, default True
        Whether weights count, as strengths.
    progress : bool or callable, optional
        Whether to show a bar, or a function of ``(done, total)``.

    Returns
    -------
    Partition
        The two sides, with their ``normalized_cut`` as the ``objective``.

    References
    ----------
    J. Shi and J. Malik, "Normalized cuts and image segmentation", IEEE TPAMI 22 (2000).

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.spectral_bisection(sg.datasets.chain(6)).groups()
    [{0, 1, 2}, {3, 4, 5}]
    """
    graph = as_undirected(graph, "spectral_bisection")
    check_choice("split", split, ("sweep", "zero", "median"))
    check_choice("normalized", normalized, (None, True, False))
    components = Components(graph.matrix(weighted=weighted))
    matrix = components.matrix
    with reporting_percent(progress, "spectral bisection") as report:
        if split == "median":
            side = _first_half(components, bool(normalized), report)
        elif len(components) != 1 or graph.n_nodes == 1:
            side = components.labels == 0
        elif split == "zero":
            side = _levelled(_positions(matrix, bool(normalized), report)[:, 0]) > 0
        else:
            kinds = (False, True) if normalized is None else (normalized,)
            sweeps = [
                _best_sweep(matrix, kind, stage(report, done / len(kinds), (done + 1) / len(kinds)))
                for done, kind in enumerate(kinds)
            ]
            side = min(sweeps, key=lambda found: found[0])[1]
    return _labelled(graph, side.astype(np.intp), "side", weighted)


def spectral_communities(
    graph: GraphLike,
    n_clusters: int | None = None,
    *,
    max_clusters: int = 50,
    weighted: bool = True,
    rng: Seed = 0,
    progress: Progress = None,
) -> Partition:
    """Groups by k-means on the lowest eigenvectors of the normalised Laplacian.

    Components come first, and the remaining clusters go to those with the lowest eigenvalues. If there are
    more components than clusters, the smallest share the last one.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        An undirected graph.
    n_clusters : int, optional
        The number of groups. By default each component gets the number after which its eigenvalues jump the
        most.
    max_clusters : int, default 50
        The most groups for one component, when ``n_clusters`` is not given.
    weighted : bool, default True
        Whether weights count, as strengths.
    rng : int, Generator or None, default 0
        The seed of the random choices.
    progress : bool or callable, optional
        Whether to show a bar, or a function of ``(done, total)``.

    Returns
    -------
    Partition
        The groups, with their ``normalized_cut`` as the ``objective``.

    References
    ----------
    A. Ng, M. Jordan and Y. Weiss, "On spectral clustering: analysis and an algorithm", NIPS 14 (2001).

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.spectral_communities(sg.datasets.planted_partition(3, 20, 0.6, 0.02)).sizes.tolist()
    [20, 20, 20]
    """
    graph = as_undirected(graph, "spectral_communities")
    max_clusters = check_integer("max_clusters", max_clusters, 1)
    generator = as_generator(rng)
    components = Components(graph.matrix(weighted=weighted))
    with reporting_percent(progress, "spectral communities") as report:
        if n_clusters is None:
            labels = components.labels.copy()
            parts = _parts_by_gap(components, max_clusters, generator, report)
        else:
            n_clusters = check_n_clusters(n_clusters, graph.n_nodes)
            labels = components.labels.clip(max=n_clusters - 1)
            parts = _parts_by_count(components, max(n_clusters - len(components), 0), generator, report)
        unused = len(components)
        for nodes, groups in parts:
            labels[nodes] = unused + groups
            unused += groups.max() + 1
    return _labelled(graph, labels, "community", weighted)


def _labelled(graph: Graph, labels: Array, name: str, weighted: bool) -> Partition:
    objective = normalized_cut_of(graph.matrix(weighted=weighted), labels)
    return Partition(graph.nodes, labels, name, objective=objective)


def _parts_by_count(
    components: Components, count: int, generator: "np.random.Generator", report: Report
) -> Iterator[tuple[Array, Array]]:
    """The nodes of each component that has some of the ``count`` lowest eigenvalues, and their groups."""
    parts = components.lowest(count, True, stage(report, 0.0, _VECTORS_SHARE), _GROUPING_TOLERANCE)
    for done, (nodes, block, values, vectors) in enumerate(parts):
        report(_VECTORS_SHARE + (1 - _VECTORS_SHARE) * done / len(parts))
        yield nodes, _grouped(block, values, vectors, generator)


def _parts_by_gap(
    components: Components, most: int, generator: "np.random.Generator", report: Report
) -> Iterator[tuple[Array, Array]]:
    """The nodes of each component, and as many groups of them as its eigenvalues suggest."""
    known: dict[tuple[bytes, ...], Array] = {}  # small components come in few shapes, each solved once
    for nodes, block, report_block in components.reported_blocks(report):
        shape = tuple(part.tobytes() for part in (block.indptr, block.indices, block.data))
        if shape not in known:
            known[shape] = np.zeros(len(nodes), dtype=np.intp)
            if more := _count_by_gap(block, most, stage(report_block, 0.0, 0.5)) - 1:
                values, vectors = lowest_pairs(
                    block, more, True, _GROUPING_TOLERANCE, stage(report_block, 0.5, _VECTORS_SHARE)
                )
                known[shape] = _grouped(block, values[:more], vectors[:, :more], generator)
        yield nodes, known[shape]


def _grouped(matrix: csr_array, values: Array, vectors: Array, generator: "np.random.Generator") -> Array:
    """Labels for a connected graph, in one group more than there are vectors."""
    trivial = np.ones(matrix.shape[0]) / np.sqrt(matrix.sum())
    points = np.column_stack([trivial, _walk_vectors(matrix, values, vectors)])
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    return kmeans(points, points.shape[1], rng=generator, progress=False).labels


def _count_by_gap(matrix: csr_array, most: int, report: Report) -> int:
    """The number of clusters in a connected graph. An eigenvalue of 1 or more shows no cohesion at all."""
    values, _ = lowest_pairs(matrix, most, True, _GAP_TOLERANCE, report)
    gaps = np.diff(values[:most].clip(max=1.0), prepend=0.0)
    gaps[0] *= _FIRST_GAP
    return int(gaps.round(_DIGITS).argmax()) + 1


def _walk_vectors(matrix: csr_array, values: Array, vectors: Array) -> Array:
    """Eigenvectors of the normalised Laplacian as those of the random walk, ``L x = value * D x``."""
    strengths = matrix.sum(axis=1)[:, None]
    walks = vectors / np.sqrt(strengths)
    # That division blows rounding up at a node with only very weak ties, so its neighbours place it.
    faint = strengths < 1e-12 * strengths.max()
    if faint.any():
        from_neighbors = matrix @ (walks * ~faint) / strengths / (1 - values).clip(min=0.1)
        walks = np.where(faint & (np.abs(vectors) < 1e-6), from_neighbors, walks)
    return walks


def _positions(matrix: csr_array, normalized: bool, report: Report, tolerance: float = TOLERANCE) -> Array:
    """The Fiedler vector of a connected graph as a column, and a second if its eigenvalue all but repeats."""
    values, vectors = lowest_pairs(matrix, 1, normalized, tolerance, report)
    count = 2 if len(values) > 1 and values[1] - values[0] <= 1e-3 * values[0] else 1
    vectors = signed(vectors[:, :count])
    return _walk_vectors(matrix, values[:count], vectors) if normalized else vectors


def _levelled(vector: Array) -> Array:
    """A vector without the digits that only rounding decides."""
    return (vector / np.abs(vector).max()).round(_DIGITS)


def _falling(vector: Array) -> Array:
    return np.argsort(-_levelled(vector), kind="stable")


def _first_half(components: Components, normalized: bool, report: Report) -> Array:
    half = len(components.labels) // 2
    whole = int(components.sizes.cumsum().searchsorted(half, side="right"))
    side = components.labels < whole
    if missing := half - side.sum():
        nodes, block = next(islice(components.blocks(), whole, None))
        side[nodes[_falling(_positions(block, normalized, report)[:, 0])[:missing]]] = True
    return side


def _best_sweep(matrix: csr_array, normalized: bool, report: Report) -> tuple[tuple[float, int], Array]:
    """As ``_sweep``, along the Fiedler vector."""
    positions = _positions(matrix, normalized, report, _SWEEP_TOLERANCE)
    if positions.shape[1] == 1:
        return _sweep(matrix, positions[:, 0])
    # Every mix of the two is a Fiedler vector too. On a square grid, only two of them cut straight.
    angle = 0.0
    for step in np.pi / 8.0 ** np.arange(1, 4):
        angles = angle + step * np.array([0, 1, -1, 2, -2, 3, -3, 4, -4])
        sweeps = [_sweep(matrix, positions @ [np.cos(each), np.sin(each)]) for each in angles]
        angle, best = min(zip(angles, sweeps, strict=True), key=lambda pair: pair[1][0])
    return best


def _sweep(matrix: csr_array, vector: Array) -> tuple[tuple[float, int], Array]:
    """The best split of the nodes in a vector's order: its normalized cut and unevenness, and one side."""
    order = _falling(vector)
    n, rank = len(order), order.argsort()
    first, last = rank[entry_rows(matrix)], rank[matrix.indices]
    forward = first < last
    cuts = _covering_sums(first[forward], last[forward], matrix.data[forward], n - 1)
    volumes = node_volumes(matrix)[order]
    costs = cuts / volumes.cumsum()[:-1] + cuts / volumes[::-1].cumsum()[-2::-1]
    sizes = np.flatnonzero(costs <= costs.min() * (1 + 10.0**-_DIGITS)) + 1
    size = int(sizes[np.abs(2 * sizes - n).argmin()])
    return (float(f"{costs.min():.{_DIGITS}e}"), abs(2 * size - n)), rank < size


def _covering_sums(starts: Array, ends: Array, weights: Array, length: int) -> Array:
    """For each place, the total weight of the intervals ``[start, end)`` that cover it.

    A running sum would subtract, and lose a weak cut among strong ones. This adds each interval to the
    aligned blocks of 1, 2, 4, ... places that make it up.
    """
    sums = np.zeros(length)
    for level in range(length.bit_length()):
        n_blocks = (length >> level) + 1
        blocks = np.bincount(starts, weights * (starts & 1), n_blocks)
        blocks += np.bincount(ends - 1, weights * (ends & 1), n_blocks)
        sums += blocks[np.arange(length) >> level]
        starts, ends = (starts + 1) >> 1, ends >> 1
        left = starts < ends
        if not left.any():
            break
        starts, ends, weights = starts[left], ends[left], weights[left]
    return sums
