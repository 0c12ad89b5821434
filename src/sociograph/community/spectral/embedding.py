"""The Laplacian of a graph, and its lowest eigenvectors."""

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from ...building.as_graph import as_undirected
from ...core.arguments.options import check_integer
from ...core.arrays import entry_rows, read_only, with_values
from ...core.display import ROWS_SHOWN
from ...core.errors import InputError
from ...core.extras import require
from ...core.nodes import Nodes
from ...core.results.base import Preview
from ...core.results.labelled import Labelled
from ...core.results.partition import largest_first
from ...core.results.scores import Scores
from ...core.threads.percent import Report, reporting_percent, stage
from ...core.types import Array, GraphLike, Progress
from ...kernels.components import components
from .eigensolver import TOLERANCE, laplacian_of, lowest_pairs

if TYPE_CHECKING:
    import pandas

_WEAKEST = 1e-100  # beside a strongest edge of 1. Weaker ones change no digit, but their squares would vanish
_GIANT = 10  # beside a component so many times as large, the others are stragglers and no clusters


class Embedding(Labelled[tuple[float, ...]]):
    """A read-only mapping from each node's name to its coordinates."""

    def __init__(self, nodes: Nodes, array: Array, eigenvalues: Array) -> None:
        super().__init__(nodes, array, "spectral embedding")
        self._eigenvalues = read_only(eigenvalues)

    @property
    def array(self) -> Array:
        """The coordinates as a read-only array, with a row for each node."""
        return self._values

    @property
    def shape(self) -> tuple[int, ...]:
        """The number of nodes and of dimensions."""
        return self._values.shape

    @property
    def eigenvalues(self) -> Array:
        """The eigenvalue of each dimension, rising."""
        return self._eigenvalues

    def __getitem__(self, name: Hashable) -> tuple[float, ...]:
        return tuple(self._values[self._nodes.index(name)].tolist())

    def values(self) -> list[tuple[float, ...]]:  # type: ignore[override]
        """The coordinates, in node order.

        Returns
        -------
        list of tuple
        """
        return list(map(tuple, self._values.tolist()))

    def to_pandas(self) -> "pandas.DataFrame":
        """The coordinates as a DataFrame, indexed by name.

        Returns
        -------
        DataFrame
            A column for each dimension.
        """
        pandas = require("pandas", "pandas")
        return pandas.DataFrame(self._values.copy(), index=self._nodes.to_pandas(pandas))

    def _title(self) -> str:
        return (
            f"Embedding: {len(self):,} x {self.shape[1]}; eigenvalues {Nodes(self._eigenvalues.round(4))!r}"
        )

    def _preview(self) -> Preview:
        shown = self._values[:ROWS_SHOWN, :ROWS_SHOWN]
        rows = [(name, *row) for name, row in zip(self.nodes[:ROWS_SHOWN], shown.tolist(), strict=True)]
        return Preview(["node", *range(shown.shape[1])], rows, len(self))


def laplacian(graph: GraphLike, *, normalized: bool = False, weighted: bool = True) -> csr_array:
    """The sparse matrix ``L = D - A`` in node order, where ``D`` holds the row sums of ``A``.

    ``normalized`` gives ``D^-1/2 L D^-1/2``, with zeros for an isolated node. As in NetworkX, a self-loop
    cancels in ``L`` and counts once in ``D``.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        An undirected graph.
    normalized : bool, default False
        Whether to use the normalised Laplacian, ``D^-1/2 L D^-1/2``.
    weighted : bool, default True
        Whether weights count, as strengths.

    Returns
    -------
    csr_array
        Symmetric, with a row and a column for each node.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.laplacian(sg.datasets.chain(3)).toarray().tolist()
    [[1.0, -1.0, 0.0], [-1.0, 2.0, -1.0], [0.0, -1.0, 1.0]]
    """
    return laplacian_of(as_undirected(graph, "laplacian").matrix(weighted=weighted), normalized)


def fiedler_vector(
    graph: GraphLike, *, normalized: bool = False, weighted: bool = True, progress: Progress = None
) -> Scores:
    """The unit eigenvector of the second smallest eigenvalue of the ``laplacian``.

    Its first entry that is not zero is positive. On a disconnected graph the eigenvalue is 0, and the
    vector is the one that sets the largest component against the rest. A single node gets 0.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        An undirected graph.
    normalized : bool, default False
        Whether to use the normalised Laplacian, ``D^-1/2 L D^-1/2``.
    weighted : bool, default True
        Whether weights count, as strengths.
    progress : bool or callable, optional
        Whether to show a bar, or a function of ``(done, total)``.

    Returns
    -------
    Scores
        Each node's entry.

    References
    ----------
    M. Fiedler, "Algebraic connectivity of graphs", Czechoslovak Mathematical Journal 23 (1973).

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.fiedler_vector(sg.datasets.chain(4)).array.round(3).tolist()
    [0.653, 0.271, -0.271, -0.653]
    """
    graph = as_undirected(graph, "fiedler_vector")
    if graph.n_nodes < 2:
        return Scores(graph.nodes, np.zeros(graph.n_nodes), "fiedler")
    with reporting_percent(progress, "Fiedler vector") as report:
        _, vectors = _lowest_of_all(Components(graph.matrix(weighted=weighted)), 1, normalized, report)
    return Scores(graph.nodes, vectors[:, 0], "fiedler")


def spectral_embedding(
    graph: GraphLike,
    n_dimensions: int = 2,
    *,
    normalized: bool = False,
    weighted: bool = True,
    progress: Progress = None,
) -> Embedding:
    """Coordinates in which linked nodes lie close: the lowest eigenvectors of the ``laplacian``.

    The trivial one is left out, so the first column is the ``fiedler_vector``. Columns are orthonormal, and
    signed as it is. With c components, the first c - 1 each set one component against the smaller ones.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
        An undirected graph.
    n_dimensions : int, default 2
        The number of coordinates, less than the number of nodes.
    normalized : bool, default False
        Whether to use the normalised Laplacian, ``D^-1/2 L D^-1/2``.
    weighted : bool, default True
        Whether weights count, as strengths.
    progress : bool or callable, optional
        Whether to show a bar, or a function of ``(done, total)``.

    Returns
    -------
    Embedding
        Each node's coordinates, and the ``eigenvalues``.

    Raises
    ------
    InputError
        If the dimensions would go to telling components apart, and not their nodes: where there are over
        ``n_dimensions + 1`` components, or one that is over ten times as large as any other gets under half
        of the dimensions. Embed ``graph.largest_component()`` then.

    References
    ----------
    M. Belkin and P. Niyogi, "Laplacian eigenmaps for dimensionality reduction and data representation",
    Neural Computation 15 (2003).

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.spectral_embedding(sg.datasets.chain(3))
    <Embedding: 3 x 2; eigenvalues [1.0, 3.0]>
    """
    graph = as_undirected(graph, "spectral_embedding")
    n_dimensions = check_integer("n_dimensions", n_dimensions, 1)
    if n_dimensions >= graph.n_nodes:
        raise InputError(
            f"n_dimensions is {n_dimensions:,}, but must be less than the number of nodes, {graph.n_nodes:,}."
        )
    pieces = Components(graph.matrix(weighted=weighted))
    with reporting_percent(progress, "spectral embedding") as report:
        values, vectors = _lowest_of_all(pieces, n_dimensions, normalized, report)
    if len(pieces) > 1 and (largest := pieces.sizes[0]) > 1:
        n_within = np.count_nonzero(vectors[pieces.labels == 0, len(pieces) - 1 :].any(axis=0))
        is_giant = largest > _GIANT * pieces.sizes[1]
        if len(pieces) > n_dimensions + 1 or (is_giant and 2 * n_within < n_dimensions):
            raise InputError(
                f"The graph has {len(pieces):,} components, so only {n_within:,} of the {n_dimensions:,} "
                f"dimensions would tell the {largest:,} nodes of the largest apart. Embed one component at a "
                "time, as with graph.largest_component()."
            )
    return Embedding(graph.nodes, vectors, values)


class Components:
    """The connected components of a symmetric matrix, largest first.

    The weights of each are divided by two to the power of its entry in ``exponents``.
    """

    def __init__(self, matrix: csr_array) -> None:
        labels = components(matrix)
        order, self.sizes = largest_first(labels)
        self.labels = order.argsort()[labels]
        owners, largest = self.labels[entry_rows(matrix)], np.zeros(len(self))
        np.maximum.at(largest, owners, matrix.data)
        self.exponents = np.frexp(largest)[1] - 1
        self.matrix = with_values(matrix, np.ldexp(matrix.data, -self.exponents[owners]).clip(min=_WEAKEST))

    def __len__(self) -> int:
        return len(self.sizes)

    def blocks(self) -> Iterator[tuple[Array, csr_array]]:
        """The nodes and the matrix of each component of at least two nodes."""
        order = self.labels.argsort(kind="stable")
        arranged = self.matrix if len(self) == 1 else self.matrix[order][:, order]
        sizes = self.sizes[self.sizes > 1]
        for start, end in zip(sizes.cumsum() - sizes, sizes.cumsum(), strict=True):
            yield order[start:end], arranged[start:end, start:end]

    def reported_blocks(self, report: Report) -> Iterator[tuple[Array, csr_array, Report]]:
        """As ``blocks``, each with a part of the progress in proportion to its nodes."""
        done = 0.0
        for nodes, block in self.blocks():
            start, done = done, done + len(nodes) / len(self.labels)
            yield nodes, block, stage(report, start, done)
            report(done)

    def lowest(
        self, count: int, normalized: bool, report: Report, tolerance: float = TOLERANCE
    ) -> list[tuple[Array, csr_array, Array, Array]]:
        """The ``count`` lowest eigenpairs past the trivial ones, as nodes, matrix, values and vectors.

        Components that have none of them are left out.
        """
        if not count:
            return []
        solved = [
            (nodes, block, *lowest_pairs(block, count, normalized, tolerance, report_block))
            for nodes, block, report_block in self.reported_blocks(report)
        ]
        spectra = [values[:count] for _, _, values, _ in solved]
        owners = np.arange(len(solved)).repeat(list(map(len, spectra)))
        order = _rising(np.concatenate(spectra), self.exponents[owners] * (not normalized))
        shares = np.bincount(owners[order[:count]])
        return [
            (nodes, block, values[:share], vectors[:, :share])
            for (nodes, block, values, vectors), share in zip(solved, shares, strict=False)
            if share
        ]


def signed(vectors: Array) -> Array:
    """Each column turned so that its first entry that is clearly not zero is positive."""
    sizes = np.abs(vectors)
    first = (sizes > 1e-7 * sizes.max(axis=0)).argmax(axis=0)
    return vectors * np.sign(vectors[first, np.arange(len(first))]) + 0.0  # the sum turns -0.0 into 0.0


def _rising(values: Array, exponents: Array) -> Array:
    """The stable order of ``values * 2**exponents``, which need not be in the range of floating point."""
    digits, powers = np.frexp(values)
    return np.lexsort((digits, np.where(values > 0, powers + exponents, -np.inf)))


def _lowest_of_all(pieces: Components, count: int, normalized: bool, report: Report) -> tuple[Array, Array]:
    """Eigenvalues 2 to ``count + 1`` of a graph with any number of components, and their vectors."""
    n = len(pieces.labels)
    masses = pieces.matrix.sum(axis=1) if normalized else np.ones(n)
    if normalized and masses.any():
        powers = pieces.exponents[pieces.labels]
        relative = np.ldexp(masses, powers - powers[masses > 0].max())
        masses = np.where(masses > 0, relative.clip(min=_WEAKEST), 0.0)
    masses[masses == 0] = 1.0
    values, vectors = np.zeros(count), np.zeros((n, count))
    exponents = np.zeros(count, dtype=np.int32)
    filled = min(count, len(pieces) - 1)
    for column in range(filled):
        inside, rest = pieces.labels == column, pieces.labels > column
        contrast = np.sqrt(masses) * (inside / masses[inside].sum() - rest / masses[rest].sum())
        vectors[:, column] = contrast / np.linalg.norm(contrast)
    for nodes, _, block_values, block_vectors in pieces.lowest(count - filled, normalized, report):
        columns = slice(filled, filled := filled + len(block_values))
        values[columns], vectors[nodes, columns] = block_values, block_vectors
        piece = pieces.labels.item(nodes.item(0))
        exponents[columns] = 0 if normalized else pieces.exponents[piece]
    order = _rising(values, exponents)
    with np.errstate(over="ignore"):
        return np.ldexp(values, exponents)[order], signed(vectors[:, order])
