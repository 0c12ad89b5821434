"""The first look at a network."""

import math
from typing import Any

import numpy as np

from ...building.as_graph import as_graph
from ...core.arguments.options import as_generator
from ...core.arrays import without_loops
from ...core.edges import EdgeTable
from ...core.errors import InputError
from ...core.graph import Graph
from ...core.sides import sides_of
from ...core.threads.meter import advance, portion
from ...core.threads.percent import metering
from ...core.types import Array, GraphLike, Progress, Seed
from ...kernels.components import directed_components
from ...kernels.paths.extent.eccentricities import longest_distance
from ...kernels.paths.extent.folding import fold_trees
from ...kernels.paths.extent.mean_distance import mean_over_pairs, searches_needed
from ...kernels.paths.weak_components import weak_components
from .._distances import Lengths
from .._triangles import transitivity
from ..balance import structural_balance
from ..cohesion import density, reciprocity
from ..cores import core_number
from ..mixing import assortativity
from .description import Description
from .sampling import sample_size, sampled_mean_distance, sampled_triangles


def describe(
    graph: GraphLike,
    *,
    by_layer: bool = False,
    weighted: bool = True,
    rng: Seed = 0,
    workers: int | None = None,
    progress: Progress = None,
) -> Description:
    """The main figures of a network: its size, cohesion, degrees, clustering and distances.

    Each figure is what the function of its name gives, but distances count steps unless the graph has
    declared lengths. On a large graph the dear figures come from a sample, and the result says so and gives
    their standard errors. A sampled diameter is a lower bound.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        If it has negative ties, their share and the structural balance are given, and all figures from the
        density on are of the positive ties alone.
    by_layer : bool, default False
        Also describe each layer, in a column of its own and in the result's ``by_layer``.
    weighted : bool, default True
        Whether strengths count in the assortativity, and declared lengths in the distances.
    rng : int, Generator or None, default 0
        The seed of any sample.
    workers : int, optional
        The number of threads.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    Description
        A mapping with ``n_nodes``, ``n_edges``, ``n_loops``, ``density``, ``n_components``,
        ``largest_component``, ``n_isolates``, ``reciprocity``, ``min_degree``, ``median_degree``,
        ``mean_degree``, ``max_degree``, ``transitivity``, ``assortativity``, ``max_core``, ``mean_distance``
        and ``diameter``. Directed, two-mode, typed and signed graphs have a few more. What is undefined is
        NaN.

    Examples
    --------
    >>> import sociograph as sg
    >>> summary = sg.describe(sg.datasets.karate_club())
    >>> summary["n_components"], round(summary["mean_distance"], 2)
    (1, 2.41)
    """
    whole, generator = as_graph(graph, signed=True), as_generator(rng)
    if by_layer and not whole.layers:
        raise InputError("by_layer=True needs edges that have types. Build the graph with edge_type=.")
    with metering(progress, "description"):
        return _described(whole, by_layer, weighted, generator, workers)


def _described(
    whole: Graph, by_layer: bool, weighted: bool, generator: "np.random.Generator", workers: int | None
) -> Description:
    figures = _Figures()
    figures.add(n_nodes=whole.n_nodes, n_edges=whole.n_edges)
    figures.add(n_loops=int(np.count_nonzero(whole.adjacency.diagonal())))
    if whole.layers:
        figures.add(n_edge_types=len(whole.layers))
    with portion(0.1 if whole.signed else 0.0):
        graph = _add_signs(figures, whole, generator, workers) if whole.signed else whole
    n_of_all_ties = len(figures.values)
    weighted = weighted and graph.weighted
    with portion(0.5 if by_layer else 1.0):
        _add_cohesion(figures, graph, whole)
        _add_degrees(figures, graph)
        advance(0.1)
        with portion(0.2):
            _add_transitivity(figures, graph, generator, workers)
        note = "of degrees, edges by strength" if weighted else ""
        figures.add(note, assortativity=assortativity(graph, weighted=weighted))
        figures.add(max_core=int(core_number(graph).array.max(initial=0)))
        advance(0.2)
        _add_distances(figures, graph, weighted and graph.has_lengths, generator, workers)
    if whole.signed:
        for name in list(figures.values)[n_of_all_ties:]:
            figures.notes[name] = "; ".join(filter(None, ["positive ties", figures.notes.get(name)]))
    layers = {}
    for done, name in enumerate(whole.layers if by_layer else ()):
        with portion(1 / (len(whole.layers) - done)):
            layers[name] = _described(whole.layer(name), False, weighted, generator, workers)
    return Description(_kind(whole), figures.values, figures.notes, figures.sampled, figures.errors, layers)


class _Figures:
    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.notes: dict[str, str] = {}
        self.sampled: list[str] = []
        self.errors: dict[str, float] = {}

    def add(self, note: str = "", sample: str = "", **values: Any) -> None:
        self.values |= values
        if note or sample:
            self.notes |= dict.fromkeys(values, "; ".join(filter(None, [sample, note])))
        if sample:
            self.sampled += values

    def add_estimate(self, name: str, value: float, error: float, sample: str, note: str = "") -> None:
        self.add(note, f"sampled: {sample}, standard error {error:.2g}", **{name: float(value)})
        self.errors[name] = float(error)

    def add_share(self, name: str, hits: Array, what: str, note: str = "") -> None:
        """The share of a sample, of which ``hits`` is a mask."""
        share = hits.mean() if len(hits) else math.nan
        error = math.sqrt(share * (1 - share) / max(len(hits), 1))
        self.add_estimate(name, share, error, f"{len(hits):,} {what}", note)


def _kind(graph: Graph) -> str:
    weights = "with lengths" if graph.has_lengths else "weighted" if graph.weighted else "unweighted"
    words = ["directed" if graph.directed else "undirected", "signed" if graph.signed else weights]
    return ", ".join(words if sides_of(graph) is None else [*words, "two-mode"])


def _add_signs(
    figures: _Figures, graph: Graph, generator: "np.random.Generator", workers: int | None
) -> Graph:
    """Gives the graph of the pairs whose tie is positive."""
    source, target, entries = graph.pairs()
    strengths = graph.adjacency.data[entries]
    n_negative = int(np.count_nonzero(strengths < 0))
    figures.add(
        n_negative=n_negative, negative_share=n_negative / graph.n_edges if graph.n_edges else math.nan
    )
    note = "share of triangles with 0 or 2 negative ties"
    if (signs := sampled_triangles(graph, generator)) is None:
        figures.add(note, structural_balance=structural_balance(graph, workers=workers))
    else:
        figures.add_share("structural_balance", signs[signs != 0] > 0, "triangles", note)
    # A friendly edge of one type may be outweighed or cancelled by a hostile one of another.
    return graph._derived(EdgeTable(source, target, strengths).take(strengths > 0))


def _add_cohesion(figures: _Figures, graph: Graph, whole: Graph) -> None:
    figures.add(density=density(graph))
    if (sides := sides_of(whole)) is not None:
        small, large = sorted(int(np.count_nonzero(sides.signs == side)) for side in (1, -1))
        possible = small * large * (1 if sides.one_way else 2)  # entries of the matrix
        figures.add(
            f"among the {small:,} by {large:,} nodes that have ties",
            two_mode_density=without_loops(graph.adjacency).nnz / possible,
        )
    sizes = np.bincount(weak_components(graph.adjacency, graph.directed)) if graph.n_nodes else np.zeros(0)
    figures.add("weak" if graph.directed else "", n_components=len(sizes))
    figures.add("nodes", largest_component=int(sizes.max(initial=0)))
    figures.add(n_isolates=int(np.count_nonzero(sizes == 1)))
    if graph.directed:
        sizes = np.bincount(directed_components(graph.adjacency, "strong")) if graph.n_nodes else sizes
        figures.add(n_strong_components=len(sizes))
        figures.add("nodes", largest_strong_component=int(sizes.max(initial=0)))
    figures.add(reciprocity=reciprocity(graph if graph.directed else graph.to_undirected()))


def _add_degrees(figures: _Figures, graph: Graph) -> None:
    source, target, _ = graph.pairs()
    outward, inward = (np.bincount(end, minlength=graph.n_nodes) for end in (source, target))
    degrees = outward + inward if graph.n_nodes else np.array([math.nan])
    figures.add(
        "in plus out" if graph.directed else "",
        min_degree=degrees.min().item(),
        median_degree=float(np.median(degrees)),
        mean_degree=float(degrees.mean()),
        max_degree=degrees.max().item(),
    )
    if graph.directed:
        figures.add(max_in_degree=int(inward.max(initial=0)), max_out_degree=int(outward.max(initial=0)))


def _add_transitivity(
    figures: _Figures, graph: Graph, generator: "np.random.Generator", workers: int | None
) -> None:
    if "two_mode_density" in figures.values:
        ties = np.diff(without_loops(graph.matrix("both", False)).indptr)
        figures.add("two modes have no triangles", transitivity=0.0 if ties.max() > 1 else math.nan)
    elif (signs := sampled_triangles(graph, generator)) is None:
        figures.add(transitivity=transitivity(graph, workers=workers))
    else:
        figures.add_share("transitivity", signs != 0, "paths of two edges")


def _add_distances(
    figures: _Figures, graph: Graph, by_length: bool, generator: "np.random.Generator", workers: int | None
) -> None:
    lengths = Lengths(graph, "out", by_length)
    folded = fold_trees(lengths.matrix, lengths.directed).with_fewer_targets()
    size = sample_size(folded, lengths.all_equal)
    note = "by length" if by_length else "steps" if graph.weighted else ""
    if figures.values.get("n_strong_components", figures.values["n_components"]) > 1:
        note = "; ".join(filter(None, [note, "of connected pairs"]))
    with portion(0.7):
        if size is None or searches_needed(folded) <= size:
            figures.add(
                note,
                mean_distance=float(
                    lengths.true(mean_over_pairs(folded, None, workers=workers, progress=None)[0])
                ),
            )
        else:
            mean, error = lengths.true(np.array(sampled_mean_distance(folded, size, generator, workers)))
            figures.add_estimate("mean_distance", mean, error, f"the paths of {size:,} nodes", note)
    longest, exact = longest_distance(folded, math.inf if size is None else 2 * size, workers=workers)
    figures.add(note, "" if exact else "sampled: a lower bound", diameter=float(lengths.true(longest)))
